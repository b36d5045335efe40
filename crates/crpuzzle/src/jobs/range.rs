//! Ranges of sizes. They are answered from the smallest size up, and share one budget.

use std::ops::RangeInclusive;

use crpuzzle_core::{Budget, Error, Progress, Reason, Result, Task, check_pieces};

use crate::Solver;

/// The limit on a range whose sizes could each be answered alone.
pub(super) const RANGE_LIMIT: &str = "range size";

/// How far a job has come through a range.
pub(super) struct Range {
    pub(super) budget: Budget,
    sizes: RangeInclusive<usize>,
    /// The first size that has not been dealt with.
    next: usize,
    /// The last size that was answered.
    answered: Option<usize>,
    /// What the earlier sizes had spent when the next was begun.
    spent_before: u64,
}

impl Range {
    pub(super) fn new(sizes: RangeInclusive<usize>, budget: Budget) -> Self {
        Self {
            budget,
            next: *sizes.start(),
            sizes,
            answered: None,
            spent_before: 0,
        }
    }

    /// The sizes that are still to do.
    pub(super) fn rest(&self) -> RangeInclusive<usize> {
        self.next..=*self.sizes.end()
    }

    /// The next size, if there is one. The caller hears how many are done.
    pub(super) fn begin_next(&mut self) -> Option<usize> {
        let next = self.rest().next()?;
        let (first, last) = self.sizes.clone().into_inner();
        report_range(next - first, last - first + 1, &self.budget);
        self.spent_before = self.budget.spent();
        Some(next)
    }

    /// Passes over the next size, which the puzzle does not have.
    pub(super) fn skip(&mut self) {
        self.next += 1;
    }

    pub(super) fn finish(&mut self, pieces: usize) {
        self.answered = Some(pieces).filter(|&pieces| pieces > 0);
        self.next = pieces + 1;
    }

    /// Names in a refusal the size at which the range can end. If none was answered, it is one at
    /// which `job` succeeds.
    pub(super) fn name_a_size<T>(
        &self,
        solver: &Solver,
        refusal: Error,
        job: impl Fn(&Solver) -> Result<T>,
    ) -> Error {
        match refusal {
            Error::Limit(mut limit) if self.answered.is_some() => {
                let was_shared = self.spent_before > self.budget.limits().work / 2;
                if was_shared && matches!(limit.reason, Reason::Work { .. }) {
                    limit.name = RANGE_LIMIT;
                }
                limit.fits = self.answered;
                Error::Limit(limit)
            }
            // The range itself is too large, and none of its sizes was tried.
            Error::Limit(limit) if limit.name == "pieces" => Error::Limit(limit),
            other => solver.clone().pieces(self.next).with_a_size(other, job),
        }
    }
}

impl Solver {
    /// For each size from 0, whether it has a start. A start with several states is an error.
    pub(crate) fn sizes_with_a_start(&self, sizes: &RangeInclusive<usize>) -> Result<Vec<bool>> {
        let (first, last) = check_sizes(sizes)?;
        // An end that is one state has one size.
        for size in [first, last] {
            self.clone().pieces(size).size()?;
        }
        let counts = self.start.counts(last);
        if let Some(size) = sizes.clone().find(|&size| counts[size] > 1) {
            self.start_at(size)?;
        }
        if !counts[first..].contains(&1) {
            self.start_at(last)?;
        }
        Ok(counts.into_iter().map(|count| count == 1).collect())
    }
}

/// Tells the caller how many of a range's parts are done. One part is no range.
pub(super) fn report_range(done: usize, all: usize, budget: &Budget) {
    if all > 1 {
        let mut progress = Progress::new(Task::Range, Some(all as u64));
        progress.states = done as u64;
        budget.report(progress);
    }
}

/// The first and the last size of a range that is in order, and within the limits on pieces.
pub(super) fn check_sizes(sizes: &RangeInclusive<usize>) -> Result<(usize, usize)> {
    check_order(sizes)?;
    Ok((check_pieces(*sizes.start())?, check_pieces(*sizes.end())?))
}

/// Refuses a range that is empty.
pub(super) fn check_order(sizes: &RangeInclusive<usize>) -> Result<()> {
    let (first, last) = sizes.clone().into_inner();
    if first > last {
        return Err(Error::input(format!(
            "the range {first}..{last} is empty; put the smaller size first"
        )));
    }
    Ok(())
}
