//! Answers a [`Problem`] within a [`Budget`], by whichever engine suits it.
//!
//! The [`table`] says who is asked when, and a [`workspace`] gives the engines their turns. What a
//! question learns is kept for the next.

mod audit;
mod distances;
mod memo;
mod proofs;
mod table;
mod workspace;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crpuzzle_core::num::UBig;
use crpuzzle_core::{
    Budget, Cache, Engine, KnownClass, Pool, Puzzle, Result, Sample, Sampler, Solution, State,
    Survey, Unit,
};
use crpuzzle_proof::{ClaimRelation, Figure};

use crate::backend::{Backend, OracleUse, Question, SharedSolution, is_declined};
use crate::problem::{Answer, Bounds, Layers, Lengths, Problem, Proof};
use distances::Oracles;
use memo::{Memo, copy, recall};
use proofs::ProofKey;
pub use table::Share;
use table::{ANSWERS, FROM_RULES, PLUGIN_ALONE, Turn};
use workspace::{Put, Workspace};

/// The engines of one puzzle, and all that they have learned about it.
///
/// Jobs may share it across threads. Each takes a workspace that is idle, so none waits for another.
pub struct Scheduler {
    puzzle: Arc<dyn Puzzle>,
    /// Whether the plug-in's claims are known to be true without a check.
    is_tested: bool,
    workspaces: Pool<(Workspace, Oracles)>,
    /// By the problem, the sizes, and the count in which a proof may answer.
    lengths: Memo<(Problem, RangeInclusive<usize>, Option<String>), Answer<Lengths>>,
    /// By the problem, the size, and the number of turns in the table that was used.
    solutions: Memo<(Problem, usize, usize), Answer<SharedSolution>>,
    /// Each with the work that its search was allowed.
    proofs: Arc<Cache<ProofKey, (Proof, u64)>>,
}

impl Scheduler {
    /// For any puzzle. Its own solver is checked against its rules before it is first used.
    pub fn new(puzzle: Arc<dyn Puzzle>) -> Self {
        Self {
            puzzle,
            is_tested: false,
            workspaces: Pool::default(),
            lengths: Memo::default(),
            solutions: Memo::default(),
            proofs: Arc::default(),
        }
    }

    /// For a puzzle whose own solver has tests that check it against its rules.
    pub fn tested(puzzle: Arc<dyn Puzzle>) -> Self {
        Self {
            is_tested: true,
            ..Self::new(puzzle)
        }
    }

    /// A scheduler whose engines have learned nothing yet. It shares only the proofs.
    pub fn afresh(&self) -> Self {
        Self {
            is_tested: self.is_tested,
            proofs: self.proofs.clone(),
            ..Self::new(self.puzzle.clone())
        }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &dyn Puzzle {
        &*self.puzzle
    }

    /// The least count of any solution, at a size for which the start is one state.
    pub fn length(
        &self,
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Answer<Option<UBig>>> {
        let answer = self.lengths(problem, pieces..=pieces, None, budget)?;
        Ok(answer.map(Lengths::into_first))
    }

    /// Like [`length`](Self::length), but never an upper bound.
    pub fn optimum(
        &self,
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        let problem = Problem {
            bounds: Bounds::None,
            ..problem.clone()
        };
        Ok(self.length(&problem, pieces, budget)?.value)
    }

    /// The length at the first of the sizes, and at as many of the next as come with it. If the name
    /// of a `count` in the problem's unit is given, a proof in that count may answer.
    pub fn lengths(
        &self,
        problem: &Problem,
        sizes: RangeInclusive<usize>,
        count: Option<&str>,
        budget: &mut Budget,
    ) -> Result<Answer<Lengths>> {
        let prove = count.map(|count| {
            move |budget: &mut Budget| match self.known_class(problem) {
                Some(_) => Ok(Proof::NotFound("they have no recurrence".to_owned())),
                None => self.prove(problem, count, Figure::Length, budget),
            }
        });
        let question = Question {
            is_for_length: true,
            prove: prove.as_ref().map(|prove| prove as _),
            ..Question::in_range(problem, &sizes)
        };
        let key = (problem.clone(), sizes, count.map(str::to_owned));
        let find = |budget: &mut _| self.ask(ANSWERS, question, budget, <dyn Backend>::lengths);
        recall(&self.lengths, key, budget, find, copy)
    }

    /// The plug-in's lengths for each size from 1 to `largest`; none unless it lists them at once.
    pub fn own_lengths(
        &self,
        problem: &Problem,
        largest: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Answer<Option<UBig>>>> {
        let question = Question::in_range(problem, &(1..=largest));
        let own = self.ask(PLUGIN_ALONE, question, budget, <dyn Backend>::lengths);
        let answers = unless_declined(own)?.and_then(|own| match &own.value {
            Lengths::Listed(all) if all.len() == largest => {
                let answer = |length: &Option<UBig>| own.clone().map(|_| length.clone());
                Some(all.iter().map(answer).collect())
            }
            _ => None,
        });
        Ok(answers.unwrap_or_default())
    }

    /// A solution with the least count, in the puzzle's own moves; `None` if there is none.
    pub fn solution(
        &self,
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Answer<Option<Arc<dyn Solution>>>> {
        self.solution_by(ANSWERS, problem, pieces, budget)
    }

    /// The solution from the rules alone.
    pub fn derived_solution(
        &self,
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Answer<Option<Arc<dyn Solution>>>> {
        self.solution_by(FROM_RULES, problem, pieces, budget)
    }

    /// The plug-in's solution, if it has one for these ends that suits the count.
    pub fn own_solution(
        &self,
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Option<Answer<Arc<dyn Solution>>>> {
        let own = unless_declined(self.solution_by(PLUGIN_ALONE, problem, pieces, budget))?;
        Ok(own.and_then(|own| own.value.clone().map(|found| own.map(|_| found))))
    }

    /// The number of states that the start reaches, at a size for which it is one state.
    pub fn reachable(&self, problem: &Problem, pieces: usize, budget: &mut Budget) -> Result<UBig> {
        let question = Question::new(problem, pieces);
        self.ask(ANSWERS, question, budget, <dyn Backend>::reachable)
    }

    /// The whole space that the start reaches, at the first of the sizes. The others will follow.
    pub fn survey(
        &self,
        problem: &Problem,
        sizes: RangeInclusive<usize>,
        layers: Layers,
        budget: &mut Budget,
    ) -> Result<Answer<Survey>> {
        let question = Question::in_range(problem, &sizes);
        let mut answer = self.ask(ANSWERS, question, budget, |backend, question, budget| {
            backend.survey(question, layers, budget)
        })?;
        // A plug-in's survey knows no goal.
        if answer.engine == Engine::Plugin {
            answer.value.length = self.optimum(problem, question.pieces, budget)?;
        }
        Ok(answer)
    }

    /// The fewest steps from the start, which is one state of this size, to `state`.
    pub fn distance_from_start(
        &self,
        problem: &Problem,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        self.with_workspace(problem, budget, |engines, oracles, budget| {
            oracles.distance(engines, problem, OracleUse::FromStart(state), state, budget)
        })
    }

    /// The fewest steps from `state` to the goal.
    pub fn distance_to_goal(
        &self,
        problem: &Problem,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        self.with_workspace(problem, budget, |engines, oracles, budget| {
            oracles.distance(engines, problem, OracleUse::ToGoal(state), state, budget)
        })
    }

    /// Of the states that are exactly `distance` steps from the goal, those that `sampler` picks.
    /// Earlier questions do not change the choice.
    pub fn sample(
        &self,
        problem: &Problem,
        pieces: usize,
        distance: &UBig,
        sampler: &Sampler,
        budget: &mut Budget,
    ) -> Result<Sample> {
        let question = Question::new(problem, pieces);
        self.with_workspace(problem, budget, |engines, oracles, budget| {
            oracles.sample(engines, question, distance, sampler, budget)
        })
    }

    /// Proves a figure of the problem at every size, in the count called `count`, from the rules
    /// alone. Running out of work is an answer; only a cancellation is an error.
    pub fn prove(
        &self,
        problem: &Problem,
        count: &str,
        figure: Figure,
        budget: &mut Budget,
    ) -> Result<Proof> {
        let key = ProofKey::new(problem, count, figure, ClaimRelation::Equals);
        self.settle(key, budget)
    }

    /// Like [`prove`](Self::prove), for an upper bound on the length. The theorem's terms are not
    /// the lengths, and it says nothing of a size with no term.
    pub fn prove_bound(
        &self,
        problem: &Problem,
        count: &str,
        budget: &mut Budget,
    ) -> Result<Proof> {
        let key = ProofKey::new(problem, count, Figure::Length, ClaimRelation::AtMost);
        self.settle(key, budget)
    }

    fn settle(&self, key: ProofKey, budget: &mut Budget) -> Result<Proof> {
        budget.limits().cancel.check()?;
        let work = budget.left();
        if let Some((proof, tried)) = self.proofs.get(&key)
            && (proof.theorem().is_some() || tried >= work)
        {
            return Ok(proof);
        }
        let proof = key.seek(&self.puzzle, budget);
        budget.limits().cancel.check()?;
        self.proofs.insert(key, (proof.clone(), work));
        Ok(proof)
    }

    /// A cited result, by which the problem's lengths have no recurrence to prove.
    pub fn known_class(&self, problem: &Problem) -> Option<KnownClass> {
        let definition = self.puzzle.definition();
        let is_usual = problem.unit == Unit::Steps && problem.has_usual_ends(definition);
        self.puzzle.known_class().filter(|_| is_usual)
    }

    fn solution_by(
        &self,
        table: &[Turn],
        problem: &Problem,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Answer<SharedSolution>> {
        let question = Question::new(problem, pieces);
        let key = (problem.clone(), pieces, table.len());
        let find = |budget: &mut _| self.ask(table, question, budget, <dyn Backend>::solution);
        recall(&self.solutions, key, budget, find, copy)
    }

    fn ask<T>(
        &self,
        table: &[Turn],
        question: Question<'_>,
        budget: &mut Budget,
        put: impl Put<T>,
    ) -> Result<T> {
        self.with_workspace(question.problem, budget, |engines, _, budget| {
            engines.ask(table, question, budget, put)
        })
    }

    /// Lends `job` a workspace, whose plug-in has been checked if the problem may reach it.
    fn with_workspace<T>(
        &self,
        problem: &Problem,
        budget: &mut Budget,
        job: impl FnOnce(&mut Workspace, &Oracles, &mut Budget) -> Result<T>,
    ) -> Result<T> {
        let new = || {
            let engines = Workspace::new(self.puzzle.clone(), self.is_tested.then_some(true));
            (engines, Oracles::default())
        };
        self.workspaces.lend(new, |(engines, oracles)| {
            let may_ask = matches!(
                problem.engine,
                Engine::Auto | Engine::Plugin | Engine::Proof
            );
            if may_ask && engines.materials.is_sound.is_none() {
                engines.materials.is_sound = Some(audit::is_sound(&self.puzzle, budget)?);
            }
            job(engines, oracles, budget)
        })
    }
}

fn unless_declined<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if is_declined(&error) => Ok(None),
        other => other.map(Some),
    }
}

impl std::fmt::Debug for Scheduler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Scheduler({})", self.puzzle.definition().name())
    }
}
