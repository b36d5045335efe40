//! Holds a running search to its limits, and tells the caller how far it is.

use crpuzzle_core::{Budget, Progress, Result, Task};

pub(super) const MEMORY_LIMIT: &str = "search memory";

/// The bytes allowed on top of the limit, for what does not grow with the number of states: mail,
/// compiled rules, and the table that a search begins with.
pub(super) const OVERHEAD: u64 = 8 << 20;
/// The steps between two reports of progress: well under a second.
const REPORT_INTERVAL: u64 = 200_000;

pub(super) struct SearchBudget<'a> {
    pub(super) budget: &'a mut Budget,
    /// The bytes that the job holds outside the wave that is advancing.
    pub(super) held_elsewhere: u64,
    /// The bytes of the limit that it may not use.
    reserved: u64,
    /// The most bytes that it has held.
    pub(super) peak: u64,
    /// Whether a wave has moved to tiles.
    pub(super) is_in_tiles: bool,
    pub(super) progress: Progress,
    next_report: u64,
}

impl<'a> SearchBudget<'a> {
    pub(super) fn new(budget: &'a mut Budget, reserved: u64) -> Self {
        Self {
            budget,
            held_elsewhere: 0,
            reserved,
            peak: 0,
            is_in_tiles: false,
            progress: Progress::new(Task::Search, None),
            next_report: 0,
        }
    }

    /// For a trial at another size, whose progress would be taken for that of the question.
    pub(super) fn silent(self) -> Self {
        Self {
            next_report: u64::MAX,
            ..self
        }
    }

    /// Counts `work`, and checks the `bytes` that the wave now holds.
    #[inline]
    pub(super) fn charge(&mut self, work: u64, bytes: u64) -> Result<()> {
        self.budget.spend(work)?;
        if self.budget.spent() >= self.next_report {
            self.next_report = self.budget.spent() + REPORT_INTERVAL;
            self.budget.report(self.progress);
        }
        self.peak = self.peak.max(bytes + self.held_elsewhere);
        let counted = (bytes + self.held_elsewhere)
            .saturating_add(self.reserved)
            .saturating_sub(OVERHEAD);
        self.budget.check_memory(MEMORY_LIMIT, counted)
    }

    /// Notes a finished layer, for the next report.
    #[inline]
    pub(super) fn note_layer(&mut self, depth: u64, states: u64) {
        self.progress.depth = self.progress.depth.max(depth);
        self.progress.states = self.progress.states.saturating_add(states);
    }
}
