//! Gives a verdict on every rule of a space, in order, using every core.
//!
//! A task is a range of rules. It stops after a fixed amount of work, and what it leaves is cut
//! into new tasks. So the tasks, their verdicts and their work depend on the query alone. The
//! number of threads decides only how many tasks are done before their turn.

mod bound;
mod measure;
mod stages;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::VecDeque;
use std::ops::Range;

use crpuzzle_core::{Budget, Limits, Result, Unit};
use rayon::prelude::*;

use crate::space::RuleBranch;
use crate::{Query, Space};
use measure::Measurer;
use stages::Stages;
pub use stages::{ENGINE_STEP, FarCheck};
pub use verdict::{RuleRange, RuleVerdict};

/// The steps after which a task stops: a few milliseconds.
const TASK_WORK: u64 = 200_000;
/// What a task leaves is cut into this many.
const PIECES_OF_TASK: u128 = 8;
/// Tasks vary, so a thread needs several to keep it busy until the others are done.
const TASKS_PER_THREAD: usize = 16;

/// The steps of a rule at one of the query's later sizes, and the work of finding them.
pub fn later_length(
    query: &Query,
    number: u128,
    pieces: usize,
    limits: &Limits,
) -> Result<(Option<u32>, u64)> {
    let budget = &mut Budget::new(limits).apart("rule space", u64::MAX);
    let rule = query.space.rule(number);
    let mut measurer = Measurer::new(rule.positions, query.goal());
    let length = measurer.length(&rule, pieces, Unit::Steps, u32::MAX, budget)?;
    Ok((length, budget.spent()))
}

/// The verdicts on a query's rules. It works on for as long as it is asked, and its only error is a
/// cancellation.
#[derive(Debug)]
pub struct Scan<'a> {
    query: &'a Query,
    far_check: FarCheck,
    limits: &'a Limits,
    /// All the rules that have not been handed out, in order.
    queue: VecDeque<Queued>,
}

#[derive(Debug)]
enum Queued {
    Pending(Range<u128>),
    Done(RuleRange),
}

impl<'a> Scan<'a> {
    /// The limits bound only what the engines may do for one rule.
    pub fn new(query: &'a Query, far_check: FarCheck, limits: &'a Limits) -> Self {
        Self {
            query,
            far_check,
            limits,
            queue: query
                .space
                .stripes(query.part)
                .map(Queued::Pending)
                .collect(),
        }
    }

    /// Replaces the first few tasks by what they give.
    fn advance(&mut self) -> Result<()> {
        let mut tasks = TASKS_PER_THREAD * rayon::current_num_threads();
        let mut front = Vec::new();
        while tasks > 0
            && let Some(entry) = self.queue.pop_front()
        {
            tasks -= usize::from(matches!(entry, Queued::Pending(_)));
            front.push(entry);
        }
        let ranges: Vec<&Range<u128>> = front.iter().filter_map(Queued::task).collect();
        // Without the bound, a thread would be dealt a run of neighbours, which are all slow or
        // all quick.
        let outcomes = ranges.into_par_iter().with_max_len(1);
        let outcomes = outcomes.map(|rules| self.run(rules.clone()));
        let mut outcomes: Vec<Vec<Queued>> = outcomes.collect::<Result<_>>()?;
        for entry in front.into_iter().rev() {
            if entry.task().is_none() {
                self.queue.push_front(entry);
                continue;
            }
            let outcome = outcomes.pop().expect("each task has an outcome");
            for entry in outcome.into_iter().rev() {
                self.queue.push_front(entry);
            }
        }
        Ok(())
    }

    /// The verdicts on the first of these rules, and tasks for the rest.
    fn run(&self, rules: Range<u128>) -> Result<Vec<Queued>> {
        let mut task = TreeWalk {
            space: &self.query.space,
            stages: Stages::new(self.query, self.far_check, self.limits),
            rules,
            verdicts: Vec::new(),
            charged: 0,
        };
        for tree in self.query.space.trees() {
            task.visit(&tree)?;
        }
        let Range { start, end } = task.rules;
        let width = (end - start).div_ceil(PIECES_OF_TASK);
        let edge = |piece: u128| end.min(start + piece * width);
        let rest = (0..PIECES_OF_TASK).map(|piece| edge(piece)..edge(piece + 1));
        let rest = rest.filter(|rules| !rules.is_empty()).map(Queued::Pending);
        Ok((task.verdicts.into_iter().map(Queued::Done).chain(rest)).collect())
    }
}

impl Iterator for Scan<'_> {
    type Item = Result<RuleRange>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.queue.pop_front()? {
                Queued::Done(range) => return Some(Ok(range)),
                task => self.queue.push_front(task),
            }
            if let Err(error) = self.advance() {
                self.queue.clear();
                return Some(Err(error));
            }
        }
    }
}

impl Queued {
    fn task(&self) -> Option<&Range<u128>> {
        match self {
            Self::Pending(rules) => Some(rules),
            Self::Done(_) => None,
        }
    }
}

/// A walk through the branches that hold a range of rules.
struct TreeWalk<'a> {
    space: &'a Space,
    stages: Stages<'a>,
    /// The rules that have no verdict yet.
    rules: Range<u128>,
    verdicts: Vec<RuleRange>,
    /// The work of all the verdicts.
    charged: u64,
}

impl TreeWalk<'_> {
    fn visit(&mut self, branch: &RuleBranch) -> Result<()> {
        if self.is_over() || !branch.rules.contains(&self.rules.start) {
            return Ok(());
        }
        if let Some(verdict) = self.stages.verdict(branch)? {
            self.record(verdict, branch.rules.end.min(self.rules.end));
            return Ok(());
        }
        for child in self.space.children(branch) {
            self.visit(&child)?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.rules.is_empty() || self.charged >= TASK_WORK
    }

    /// Gives the verdict to all the rules before `end`.
    fn record(&mut self, verdict: RuleVerdict, end: u128) {
        let rules = end - self.rules.start;
        let work = self.stages.work() - self.charged;
        self.rules.start = end;
        self.charged += work;
        match self.verdicts.last_mut() {
            Some(last) if last.verdict == verdict => {
                last.rules += rules;
                last.work += work;
            }
            _ => self.verdicts.push(RuleRange {
                verdict,
                rules,
                work,
            }),
        }
    }
}
