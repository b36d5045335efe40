//! The count `hand` of mazes in which it does not follow from the steps. The slider then joins the
//! pieces in a larger puzzle, which is solved as any other is.

use std::sync::Arc;

use crpuzzle_core::mazes::{ByHand, Mazes};
use crpuzzle_core::{Definition, Error, Result, Unit, num::UBig};
use crpuzzle_solve::Answer;

use crate::Solver;
use crate::report::{Counting, Solved};

/// A puzzle with its slider as a part of the state.
pub(super) struct WithSlider<'a> {
    original: &'a Solver,
    pieces: usize,
    by_hand: ByHand<'a>,
    solver: Solver,
}

impl Solver {
    /// The larger puzzle, if the count needs it and the mazes of this size are drawn.
    pub(super) fn with_slider(&self, pieces: usize) -> Result<Option<WithSlider<'_>>> {
        let slider = match (self.convention.unit, self.definition().mazes()) {
            (Unit::Hand, Some(Mazes::Slider(slider))) if slider.pieces() == pieces => slider,
            _ => return Ok(None),
        };
        let goal = self.goal.only_state(pieces).ok_or_else(|| {
            Error::input("to count these mazes by `hand`, the goal must be one tuple")
        })?;
        let by_hand = ByHand::new(slider, self.start_at(pieces)?, goal)?;
        let larger = Self::new(Definition::new(by_hand.spec())?).counting("cost")?;
        let solver = Self {
            memory: larger.memory,
            start: larger.start,
            goal: larger.goal,
            convention: larger.convention,
            pieces: None,
            // It has one size, so a refusal can name no other.
            is_trial: true,
            ..self.clone()
        };
        Ok(Some(WithSlider {
            original: self,
            pieces,
            by_hand,
            solver,
        }))
    }
}

/// An engine foresees sizes of the larger puzzle, and the mazes have none of those.
fn without_a_size(mut refusal: Error) -> Error {
    if let Error::Limit(limit) = &mut refusal {
        limit.fits = None;
    }
    refusal
}

impl WithSlider<'_> {
    pub(super) fn length(&self, measure: bool) -> Result<Answer<Option<UBig>>> {
        let size = self.solver.size()?;
        let counting = Counting {
            convention: "cost",
            measure,
        };
        let cost = self
            .solver
            .lengths(size..=size, counting)
            .map_err(without_a_size)?
            .remove(0);
        let count = cost.length.map(|cost| self.by_hand.count(cost));
        let mut answer = Answer::exact(count, cost.engine);
        answer.optimal = cost.optimal;
        Ok(answer)
    }

    pub(super) fn solve(&self) -> Result<Solved> {
        let solved = match self.solver.solve() {
            Err(Error::Unsolvable(_)) => return Err(self.original.unsolvable(self.pieces)),
            solved => solved.map_err(without_a_size)?,
        };
        Ok(Solved {
            solution: Arc::new(self.by_hand.steps(&*solved.solution)?),
            solver: self.original.clone(),
            ..solved
        })
    }
}
