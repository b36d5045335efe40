//! The limits that a caller sets, and the budget that holds one job to them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Limit, Progress, Reason, Result};

/// A job looks for a cancellation this often: well under a millisecond of work.
const STEPS_BETWEEN_CHECKS: u64 = 2048;

/// The limit that the whole of a job runs into.
const WHOLE: &str = "work";

/// Stops jobs from another thread. Clones share one switch, which stays off once it is thrown.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every job that holds this switch end with [`Error::Cancelled`], within a tenth of a
    /// second.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails once [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}

/// The limits that a caller can change. Write the ones wanted, and `..Limits::default()`.
#[derive(Clone)]
pub struct Limits {
    /// The steps allowed to a job whose cost is not known in advance. A step is about one table
    /// look-up. The default, 20 million, is a few seconds' worth.
    pub work: u64,
    /// The bytes that a search or an explicit graph may hold; 4 GiB by default.
    pub memory: u64,
    /// If set, the steps allowed to all of a job's searches. By default, a search that fits in
    /// memory runs to its end.
    pub search_work: Option<u64>,
    /// Called now and then during a long [`Task`](crate::Task).
    pub progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Keep a clone of this to stop the job.
    pub cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            work: 20_000_000,
            memory: 4 << 30,
            search_work: None,
            progress: None,
            cancel: Cancel::default(),
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("work", &self.work)
            .field("memory", &self.memory)
            .field("search_work", &self.search_work)
            .finish_non_exhaustive()
    }
}

/// What one job may still do. It is the only thing that counts work.
///
/// Searches are counted apart from other work, because one that fits in memory has a known end.
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    /// The limit that an error names.
    name: &'static str,
    allowed: u64,
    spent: u64,
    /// Until `spent` passes this, there is nothing to check.
    next_check: u64,
    /// The steps left to searches; `None` if they may run to their end.
    search_left: Option<u64>,
}

/// All that decides whether a question is refused. With equal room, it is refused again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    work: u64,
    left: u64,
    search_left: Option<u64>,
    memory: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(&Limits::default())
    }
}

impl Budget {
    /// The whole of the limits.
    pub fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            name: WHOLE,
            allowed: limits.work,
            spent: 0,
            next_check: 0,
            search_left: limits.search_work,
        }
    }

    /// The limits of the whole job.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Whether this is a job's own budget, and not a part of it.
    pub fn is_whole(&self) -> bool {
        self.name == WHOLE
    }

    /// Counts `steps`. Fails once they pass the allowance, or the job is cancelled.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.next_check {
            return self.check();
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        self.limits.cancel.check()?;
        if self.spent > self.allowed {
            return Err(self.exhausted());
        }
        self.next_check = self
            .allowed
            .min(self.spent.saturating_add(STEPS_BETWEEN_CHECKS));
        Ok(())
    }

    /// The steps counted so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The steps not yet spent.
    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    /// What is left of each limit.
    pub fn room(&self) -> Room {
        Room {
            work: self.limits.work,
            left: self.left(),
            search_left: self.search_left,
            memory: self.limits.memory,
        }
    }

    /// The error for running out.
    #[cold]
    pub fn exhausted(&self) -> Error {
        let allowed = self.limits.work;
        Limit::new(self.name, Reason::Work { allowed }).into()
    }

    /// Refuses to hold more bytes than are allowed, under the limit `name`.
    #[inline]
    pub fn check_memory(&self, name: &'static str, bytes: u64) -> Result<()> {
        let allowed = self.limits.memory;
        if bytes > allowed {
            let needed = None;
            return Err(Limit::new(name, Reason::Memory { needed, allowed }).into());
        }
        Ok(())
    }

    /// Refuses a job whose [`MoveFinder`](crate::MoveFinder) has done too much work, or that is
    /// cancelled.
    #[inline]
    pub fn check_learning(&self, steps: u64) -> Result<()> {
        let allowed = self.limits.work;
        if steps > allowed {
            return Err(Limit::new("pattern work", Reason::Work { allowed }).into());
        }
        self.limits.cancel.check()
    }

    /// Runs `job` on at most `steps` of what is left, and charges this budget for what it used.
    /// Its searches are held to `steps` too. If it runs out, the error names the limit `name`.
    pub fn lend<T>(
        &mut self,
        name: &'static str,
        steps: u64,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut part = self.apart(name, steps);
        part.allowed = steps.min(self.left());
        let for_searches = part.search_left;
        let result = job(&mut part);
        self.spent = self.spent.saturating_add(part.spent);
        self.charge_searches(for_searches.unwrap_or(0) - part.search_left.unwrap_or(0));
        result
    }

    /// A budget of `steps` that this one is not charged for: for a stage with an allowance of its
    /// own, or for another thread. Its searches are held to `steps` too.
    pub fn apart(&self, name: &'static str, steps: u64) -> Self {
        Self {
            name,
            allowed: steps,
            search_left: Some(self.search_left.map_or(steps, |left| left.min(steps))),
            ..Self::new(&self.limits)
        }
    }

    /// Runs a search, on all that searches may still do.
    pub fn search<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = self.apart("search", self.search_left.unwrap_or(u64::MAX - 1));
        let result = job(&mut part);
        self.charge_searches(part.spent);
        result
    }

    fn charge_searches(&mut self, steps: u64) {
        self.search_left = self.search_left.map(|left| left.saturating_sub(steps));
    }

    /// Tells the caller how far a long task has come.
    pub fn report(&self, progress: Progress) {
        if let Some(listener) = &self.limits.progress {
            listener(progress);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(work: u64) -> Budget {
        Budget::new(&Limits {
            work,
            ..Limits::default()
        })
    }

    #[test]
    fn a_loan_is_charged_to_the_lender() {
        let mut whole = budget(100);
        assert!(whole.lend("part", 30, |part| part.spend(30)).is_ok());
        assert_eq!(whole.left(), 70);
        let Err(Error::Limit(limit)) = whole.lend("part", 1000, |part| part.spend(71)) else {
            panic!("a loan is no larger than what is left");
        };
        assert_eq!(
            (limit.name, limit.reason),
            ("part", Reason::Work { allowed: 100 })
        );
    }

    #[test]
    fn only_a_loan_bounds_a_search() {
        let mut whole = budget(100);
        assert!(whole.search(|search| search.spend(1 << 40)).is_ok());
        whole.lend("part", 50, |part| {
            assert!(part.search(|search| search.spend(40)).is_ok());
            assert!(part.search(|search| search.spend(11)).is_err());
        });
        assert_eq!(whole.left(), 100);
    }

    #[test]
    fn a_cancellation_reaches_every_part() {
        let mut whole = budget(u64::MAX);
        whole.limits().cancel.cancel();
        let result = whole.lend("part", 1 << 40, |part| part.spend(1));
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}
