//! The one trait through which the scheduler asks an engine.
//!
//! An engine answers a question, or runs into a limit, or [declines](decline) it. It keeps what it
//! learns on the way, so that its next turn goes on from there.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crpuzzle_analysis::theorem::Theorem;
use crpuzzle_core::num::UBig;
use crpuzzle_core::{
    Budget, Engine, Error, Puzzle, Remedy, Result, Rules, Sample, Sampler, Solution, State, Survey,
    Target, Unit,
};
use crpuzzle_proof::Subject;
use foldhash::HashMap;

use crate::problem::{Answer, Layers, Lengths, Problem, Proof};

/// A solution that can be kept and shared; `None` if there is none.
pub(crate) type SharedSolution = Option<Arc<dyn Solution>>;

/// An engine, set up for one puzzle and one unit. It declines what it does not implement.
pub(crate) trait Backend: Send {
    /// The length at the question's size, and at any later sizes that come for next to nothing.
    fn lengths(&mut self, _: &Question<'_>, _: &mut Budget) -> Result<Answer<Lengths>> {
        Err(unsupported())
    }

    /// A solution, in the puzzle's own moves.
    fn solution(&mut self, _: &Question<'_>, _: &mut Budget) -> Result<Answer<SharedSolution>> {
        Err(unsupported())
    }

    /// The number of states that the start reaches.
    fn reachable(&mut self, _: &Question<'_>, _: &mut Budget) -> Result<UBig> {
        Err(unsupported())
    }

    /// The whole space that the start reaches.
    fn survey(&mut self, _: &Question<'_>, _: Layers, _: &mut Budget) -> Result<Answer<Survey>> {
        Err(unsupported())
    }

    /// The distances between one end and any state.
    fn oracle(
        &mut self,
        _: &Question<'_>,
        _: OracleUse<'_>,
        _: &mut Budget,
    ) -> Result<Box<dyn Oracle>> {
        Err(unsupported())
    }

    /// A theorem about every size.
    fn prove(&mut self, _: &Subject, _: &mut Budget) -> Result<Theorem> {
        Err(unsupported())
    }

    /// A theorem that the length at every size is at most its terms.
    fn prove_bound(&mut self, _: &Subject, _: &mut Budget) -> Result<Theorem> {
        Err(unsupported())
    }

    /// Whether it has learned enough to answer at once, at any size.
    fn has_learned(&self) -> bool {
        false
    }

    /// The work that went into what it keeps, which is a measure of its memory.
    fn work_held(&self) -> u64 {
        0
    }
}

/// What the scheduler's table knows of an engine.
pub(crate) struct Registration {
    /// What tells it from the others, and names the limit when its work runs out.
    pub(crate) limit: &'static str,
    /// The setting that forces it.
    pub(crate) engine: Engine,
    pub(crate) set_up: SetUp,
}

type SetUp = fn(&mut Materials, Unit, &mut Budget) -> Result<Box<dyn Backend>>;

/// What engines are set up from.
pub(crate) struct Materials {
    pub(crate) puzzle: Arc<dyn Puzzle>,
    /// Whether the plug-in's claims are true; `None` until they have been checked.
    pub(crate) is_sound: Option<bool>,
    pub(crate) derived: HashMap<Unit, Rules>,
}

impl Materials {
    /// The rules whose costs add up to the unit. They are derived when they are first needed.
    pub(crate) fn rules(&mut self, unit: Unit, budget: &mut Budget) -> Result<Rules> {
        if !self.derived.contains_key(&unit) {
            let rules = self.puzzle.definition().rules_for(unit, budget)?;
            self.derived.insert(unit, rules);
        }
        Ok(self.derived[&unit].clone())
    }
}

/// A problem at one size.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) pieces: usize,
    /// The last size of the range that this one belongs to.
    pub(crate) largest: usize,
    /// Whether it asks only for the least count, and not for a solution or for distances.
    pub(crate) is_for_length: bool,
    /// Looks for a proof of the lengths, if one may answer.
    pub(crate) prove: Option<Prover<'a>>,
    /// Whether the engine has no later turn. Until then it may hold back a second-best answer.
    pub(crate) is_last_turn: bool,
}

type Prover<'a> = &'a dyn Fn(&mut Budget) -> Result<Proof>;

impl<'a> Question<'a> {
    pub(crate) fn new(problem: &'a Problem, pieces: usize) -> Self {
        Self::in_range(problem, &(pieces..=pieces))
    }

    /// The question at the first of the sizes.
    pub(crate) fn in_range(problem: &'a Problem, sizes: &RangeInclusive<usize>) -> Self {
        Self {
            problem,
            pieces: *sizes.start(),
            largest: *sizes.end(),
            is_for_length: false,
            prove: None,
            is_last_turn: false,
        }
    }

    /// The start, which must be one state at this size.
    pub(crate) fn start(&self) -> Result<State> {
        self.problem.start.as_start(self.pieces)
    }
}

/// What an oracle is wanted for.
#[derive(Clone, Copy)]
pub(crate) enum OracleUse<'a> {
    /// The distances from the start, beginning with this state's.
    FromStart(&'a State),
    /// The distances to the goal, beginning with this state's.
    ToGoal(&'a State),
    /// Picking states by their distance to the goal.
    Sampling,
}

impl OracleUse<'_> {
    /// Whether moves are followed backward, from the goal.
    pub(crate) fn is_backward(self) -> bool {
        !matches!(self, Self::FromStart(_))
    }

    /// The end that distances are measured from.
    pub(crate) fn end(self, problem: &Problem) -> &Target {
        if self.is_backward() {
            &problem.goal
        } else {
            &problem.start
        }
    }
}

/// A distance oracle: it tells the distance between one end and any state of one size. It may do
/// its work as the questions come, and after an error it is dropped.
pub(crate) trait Oracle: Send {
    fn distance(&mut self, state: &State, budget: &mut Budget) -> Result<Option<UBig>>;

    /// Of the states at exactly this distance, those that the sampler picks.
    fn sample(&mut self, _: &UBig, _: &Sampler, _: &mut Budget) -> Result<Sample> {
        Err(unsupported())
    }

    /// For an oracle that counts against the limit on memory, the bytes that it holds.
    fn bytes(&self) -> Option<Bytes> {
        None
    }
}

pub(crate) struct Bytes {
    pub(crate) now: u64,
    pub(crate) at_most: u64,
}

/// The error by which an engine leaves a question to the others.
pub(crate) fn decline(why: impl Into<String>) -> Error {
    Error::mendable(why, Remedy::AnyEngine)
}

pub(crate) fn is_declined(error: &Error) -> bool {
    matches!(error, Error::Mendable { remedy, .. } if *remedy == Remedy::AnyEngine)
}

pub(crate) fn unsupported() -> Error {
    decline("that engine does not answer this kind of request")
}

/// An exact solution, ready to be kept.
pub(crate) fn optimal(
    solution: Option<impl Solution + 'static>,
    by: Engine,
) -> Answer<SharedSolution> {
    Answer::exact(solution.map(|solution| Arc::new(solution) as _), by)
}
