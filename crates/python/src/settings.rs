//! What is asked of a puzzle, beside its size.

use crpuzzle::{Base, Notation, Solver};
use pyo3::prelude::*;

use crate::convert::{GivenLimits, GivenState, member};
use crate::error::exception;

/// The settings, as a dict with every key. `None` leaves the puzzle's own.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    start: Option<GivenState>,
    goal: Option<GivenState>,
    count: Option<String>,
    counts_from_one: Option<bool>,
    lowest_first: bool,
    strict: bool,
    or_bound: bool,
    engine: String,
    pub(crate) limits: GivenLimits,
}

impl Settings {
    pub(crate) fn applied_to(&self, mut solver: Solver) -> PyResult<Solver> {
        let base = |from_one| if from_one { Base::One } else { Base::Zero };
        let notation = Notation {
            base: self.counts_from_one.map(base),
            lowest_first: self.lowest_first,
        };
        solver = solver.notation(notation).limits(self.limits.limits());
        solver = solver.strict(self.strict).or_bound(self.or_bound);
        solver = solver.engine(member(&self.engine)?);
        if let Some(start) = &self.start {
            solver = solver.starting_at(start.end()).map_err(exception)?;
        }
        if let Some(goal) = &self.goal {
            solver = solver.ending_at(goal.end()).map_err(exception)?;
        }
        if let Some(count) = &self.count {
            solver = solver.counting(count).map_err(exception)?;
        }
        Ok(solver)
    }
}
