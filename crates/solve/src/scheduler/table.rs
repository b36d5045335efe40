//! Which engine is asked when, and with how much work.
//!
//! The turns of a table are taken in order, until an engine answers. No turn's work shrinks when
//! the limit grows, so more work never gives less.

use crpuzzle_core::{Budget, Rules};

use crate::backend::Registration;
use crate::backends::plugin::PLUGIN;
use crate::backends::recurrence::RECURRENCE;
use crate::backends::search::SEARCH;
use crate::backends::symbolic::{STATE_BY_STATE, SYMBOLIC};
use crate::backends::tables::TABLES;
use crate::backends::weighted::WEIGHTED;
use crate::search::has_few_doors;
use Work::{Apart, Lent, Unmetered};

/// An engine, and the work that it gets.
pub(super) type Turn = (&'static Registration, Work);

/// For every question about one size. An engine declines the kinds that it does not know.
pub(super) const ANSWERS: &[Turn] = &[
    (&PLUGIN, Unmetered),
    (&RECURRENCE, Apart(if_many_pieces)),
    (&WEIGHTED, Lent(if_learned)),
    (&SYMBOLIC, Lent(for_a_linear_diagram)),
    (&WEIGHTED, Lent(for_learning)),
    (&STATE_BY_STATE, Lent(unless_a_search_is_quick)),
    (&SYMBOLIC, Lent(until_a_search_is_better)),
    (&WEIGHTED, Lent(if_learned)),
    (&RECURRENCE, Apart(if_a_search_is_long)),
    (&SEARCH, Unmetered),
    (&SYMBOLIC, Lent(|_| u64::MAX)),
    (
        &RECURRENCE,
        Apart(|situation| Share::Proof.of_work(situation.work)),
    ),
    (
        &TABLES,
        Apart(|situation| only_if(situation.accepts_bound, situation.work.max(1))),
    ),
];

pub(super) const PLUGIN_ALONE: &[Turn] = ANSWERS.split_at(1).0;
pub(super) const FROM_RULES: &[Turn] = ANSWERS.split_at(1).1;

/// For a proof about every size. A table's certificate is by far the smallest, and half of them are
/// found in the first turn. Most weighted automata are found in a moment or not at all.
pub(super) const PROOFS: &[Turn] = &[
    (&TABLES, Lent(|situation| (situation.left / 8).min(60_000))),
    (&WEIGHTED, Lent(for_a_small_automaton)),
    (&TABLES, Lent(|situation| (situation.left / 8).min(400_000))),
    (&SYMBOLIC, Lent(|situation| situation.left / 4 * 3)),
    (&TABLES, Apart(|situation| situation.left / 5 * 2)),
    (&WEIGHTED, Lent(|situation| situation.left / 8)),
];

/// For an upper bound at every size.
pub(super) const BOUNDS: &[Turn] = &[(&TABLES, Lent(for_a_bound))];

/// The work of a turn. A turn with no steps is left out.
#[derive(Clone, Copy)]
pub(super) enum Work {
    /// So many steps of the question's budget, as far as it goes.
    Lent(fn(&Situation) -> u64),
    /// So many steps besides that budget, for an engine that must have its chance after the others.
    Apart(fn(&Situation) -> u64),
    /// What it needs: a plug-in is quick, and a search is held by the limit on memory.
    Unmetered,
}

/// What the work of a turn depends on.
pub(super) struct Situation {
    pub(super) rules: Rules,
    /// Whether only a number of steps is wanted.
    pub(super) is_for_steps: bool,
    /// The question's size; in a range, the largest, since what is learned serves them all.
    pub(super) pieces: usize,
    /// The job's limit on work.
    pub(super) work: u64,
    /// What was left of it when the question was asked.
    pub(super) left: u64,
    /// Whether the engine whose turn it is can answer at once.
    pub(super) has_learned: bool,
    /// Whether a solution will do that may not be the shortest.
    pub(super) accepts_bound: bool,
}

/// Symbolic work that is always worth a try: a few milliseconds.
const SMALL_WORK: u64 = 50_000;

impl Situation {
    /// The steps that take as long as a search of all the tuples, at its best.
    fn search_time(&self) -> u64 {
        const TUPLES_PER_STEP: u64 = 512;
        u64::from(self.rules.positions()).saturating_pow(self.pieces as u32) / TUPLES_PER_STEP
    }

    /// The same, allowing for a search by doors, whose time grows only as the tuples to the power
    /// of two thirds. Counting the doors takes too long for the early turns.
    fn quickest_search_time(&self) -> u64 {
        /// As measured on four pegs in a star, the quickest of their kind.
        const DOOR_STEPS: u64 = 16;
        let whole = self.search_time();
        if !self.is_for_steps || whole < SMALL_WORK || !has_few_doors(&self.rules, self.pieces) {
            return whole;
        }
        whole.min(DOOR_STEPS << (whole.ilog2() * 2 / 3))
    }

    /// The work after which a search would have been the better choice. Between two ends, a search
    /// seldom visits even half of the tuples.
    fn worth_a_search(&self) -> u64 {
        self.search_time() / 2 + SMALL_WORK
    }

    fn for_weights(&self) -> u64 {
        self.search_time().min(self.work / 4)
    }
}

fn only_if(is_wanted: bool, steps: u64) -> u64 {
    if is_wanted { steps } else { 0 }
}

/// With thousands of pieces, a diagram takes far longer than most proofs do.
fn if_many_pieces(situation: &Situation) -> u64 {
    only_if(
        situation.pieces > 2000,
        Share::Glance.of_work(situation.work),
    )
}

fn if_learned(situation: &Situation) -> u64 {
    only_if(situation.has_learned, situation.for_weights())
}

fn for_learning(situation: &Situation) -> u64 {
    only_if(!situation.has_learned, situation.for_weights())
}

fn for_a_linear_diagram(situation: &Situation) -> u64 {
    /// What it may take to settle on an orientation, however few the pieces.
    const TO_BEGIN: u64 = 8 * SMALL_WORK;
    /// Sixteen times what a linear diagram usually takes.
    const PER_PIECE: u64 = 1600;
    let ample = TO_BEGIN + PER_PIECE * situation.pieces as u64;
    ample
        .min(situation.work / 2)
        .min(situation.worth_a_search())
}

fn unless_a_search_is_quick(situation: &Situation) -> u64 {
    let worth = situation.worth_a_search();
    only_if(worth > 4 * SMALL_WORK, worth.min(situation.work / 8))
}

fn until_a_search_is_better(situation: &Situation) -> u64 {
    let worth = situation.quickest_search_time() / 2 + SMALL_WORK;
    worth.saturating_sub(for_a_linear_diagram(situation))
}

fn if_a_search_is_long(situation: &Situation) -> u64 {
    let is_long = situation.quickest_search_time() / 16 > situation.work;
    only_if(is_long, Share::Proof.of_work(situation.work))
}

/// A few milliseconds, and more by the cube of the positions: enough for Kugellager with 15 levels.
fn for_a_small_automaton(situation: &Situation) -> u64 {
    (20_000 + 400 * u64::from(situation.rules.positions()).pow(3)).min(situation.left / 2)
}

/// The search for a bound uses all that it gets, and a million steps seldom leave a rule without one.
fn for_a_bound(situation: &Situation) -> u64 {
    Share::Glance
        .of_work(situation.work)
        .max(1_000_000)
        .min(situation.work / 2)
}

/// A part of a job's work, for a job that asks several questions. A search within it is bounded too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// All of it, for the one question that the job is about.
    Whole,
    /// A half. A rule that reaches one engine's limit mostly reaches the other's too, so a job
    /// that goes on until it is stopped gives each this much.
    Main,
    /// A half, for a proof. Most that fail give up long before they have used it.
    Proof,
    /// A third, in place of the main half, once a proof has been sought in vain.
    AfterProof,
    /// An eighth, for a figure that a report can do without.
    Aside,
    /// A sixteenth, for a trial that is repeated.
    Glance,
    /// A two-hundredth, for a figure beside a quick answer: a few hundredths of a second.
    Moment,
}

impl Share {
    /// A budget of this share of the job's limits.
    pub fn of(self, budget: &Budget) -> Budget {
        budget.apart("search", self.of_work(budget.limits().work))
    }

    fn of_work(self, work: u64) -> u64 {
        let parts = match self {
            Self::Whole => 1,
            Self::Main | Self::Proof => 2,
            Self::AfterProof => 3,
            Self::Aside => 8,
            Self::Glance => 16,
            Self::Moment => 200,
        };
        work / parts
    }
}
