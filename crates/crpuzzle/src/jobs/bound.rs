//! Upper bounds, where the optimum is out of reach.

use crpuzzle_core::num::UBig;
use crpuzzle_core::{Error, Reason, Remedy, Result};
use crpuzzle_proof::Figure;
use crpuzzle_solve::{Answer, Bounds, Problem, Proof, Share};

use super::range::RANGE_LIMIT;
use crate::{Engine, Solver};

impl Solver {
    /// Lets [`length`](Self::length), [`solve`](Self::solve) and [`hint`](Self::hint) give the best
    /// solution found, where the optimum is past a limit. It then says that it is not `optimal`.
    ///
    /// ```
    /// use crpuzzle::{Limits, Solver};
    ///
    /// let limits = Limits { work: 300_000, ..Limits::default() };
    /// let pegs = Solver::open("hanoi:4")?.starting_at("10*")?.pieces(40).limits(limits);
    /// assert!(pegs.length().is_err());
    /// assert!(pegs.or_bound(true).length()?.length.is_some());
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn or_bound(self, or_bound: bool) -> Self {
        Self { or_bound, ..self }
    }

    /// Looks for a proof of an upper bound on the length at every size. Its theorem's terms are
    /// that bound, and its claim has the relation [`AtMost`](crate::proof::ClaimRelation::AtMost).
    pub fn prove_bound(&self) -> Result<Proof> {
        self.engines()
            .prove_bound(&self.problem(), &self.convention.name, &mut self.budget())
    }

    pub(super) fn accepts_bound(&self) -> bool {
        self.or_bound || self.engine == Engine::Tables
    }

    /// What is asked, by a job whose report can say that it is only an upper bound.
    pub(super) fn problem_or_bound(&self) -> Problem {
        let mut problem = self.counted_problem();
        if self.accepts_bound() {
            problem.bounds = Bounds::Any;
        }
        problem
    }

    /// Adds to the refusal of an optimum that a bound could be had.
    pub(super) fn offering_a_bound(&self, mut refusal: Error) -> Error {
        if let Error::Limit(limit) = &mut refusal
            && !matches!(limit.reason, Reason::Fixed { .. })
            && limit.name != RANGE_LIMIT
            && self.engine == Engine::Auto
            && !self.or_bound
        {
            limit.alternative = Some(Remedy::AcceptBound);
        }
        refusal
    }

    /// Whether an answer at this size, which counts `total`, is known to be the optimum. A solution
    /// from tables is, if it is as short as a quick proof of the length says.
    pub(super) fn is_optimal<T>(
        &self,
        answer: &Answer<T>,
        pieces: usize,
        total: &UBig,
    ) -> Result<bool> {
        let may_prove = self.has_every_size() && !self.is_trial;
        if answer.optimal || answer.engine != Engine::Tables || !may_prove {
            return Ok(answer.optimal);
        }
        let proof = self.prove_within(Figure::Length, Share::Glance)?;
        let least = proof.theorem().and_then(|theorem| theorem.term(pieces));
        Ok(least.as_ref() == Some(total))
    }
}
