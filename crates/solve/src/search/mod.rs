//! The search engine, for rules that do not compress: it visits the states in order of distance.
//!
//! A [`forecast`], and if need be some [`trials`], say whether the search fits in memory. Then a
//! [`wave`] spreads from one end, in a [`table`] while it is small and in [`tiles`] after that. A
//! [`meeting`] of waves gives a length or a plan, and a wave that runs to its end gives a
//! [`survey`](mod@survey). Where the rules have few [`doors`], a length needs only those.

mod allowance;
mod course;
mod distances;
mod doors;
mod forecast;
mod meeting;
mod survey;
mod table;
mod tiles;
mod trials;
mod wave;

use std::sync::Arc;

use crpuzzle_core::num::UBig;
use crpuzzle_core::{
    Budget, Dfa, Language, Move, Plan, Result, Rules, State, Survey, Symmetry, Target,
};

use allowance::SearchBudget;
use course::Course;
pub use distances::Distances;
use doors::DoorAnswer;
pub(crate) use doors::has_few_doors;
use forecast::{Forecast, Needs, Product};
use meeting::PathSearch;
use trials::SizedSearch;
use wave::Wave;

/// Visits the states of a puzzle, on every core.
///
/// Every answer is exact. No answer, refusal or count of work depends on the number of threads, and
/// no question takes more than 32 MB on top of [`Limits::memory`](crpuzzle_core::Limits::memory).
///
/// ```
/// use crpuzzle_core::{Budget, Definition, State};
/// use crpuzzle_solve::Search;
///
/// let text = "positions = 2\nstart = '0*'\ngoal = '1*'\n\
///             move = [{ between = [0, 1], lower = '(10*)?' }]";
/// let rings = Definition::parse(text, "rings")?;
/// let search = Search::new(rings.rules());
/// let length = search.length(&State::uniform(5, 0), rings.goal(), &mut Budget::default())?;
/// assert_eq!(length, Some(21u8.into()));
/// # Ok::<(), crpuzzle_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    rules: Rules,
}

impl Search {
    /// An engine for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
        }
    }

    /// The least cost of any path from `start` to `goal`; `None` if there is none.
    pub fn length(
        &self,
        start: &State,
        goal: &Target,
        budget: &mut Budget,
    ) -> Result<Option<UBig>> {
        let job: SizedSearch<_> = &|start, goal, forecast, allowance| {
            let length = match self.by_doors(start, goal, allowance)? {
                DoorAnswer::Length(length) => Some(length),
                DoorAnswer::NoPath => None,
                DoorAnswer::Declined => {
                    let meeting = PathSearch::new(start, goal, forecast).meet(allowance)?;
                    meeting.map(|meeting| meeting.length())
                }
            };
            Ok(length.map(UBig::from))
        };
        self.between(start, goal, Product::Figures, budget, job)
    }

    fn by_doors(
        &self,
        start: &State,
        goal: &Target,
        allowance: &mut SearchBudget,
    ) -> Result<DoorAnswer> {
        let Target::State(goal) = goal else {
            return Ok(DoorAnswer::Declined);
        };
        let symmetry = |state: &State| self.symmetry(&[&state.clone().into()]);
        doors::length(&self.rules, [start, goal], symmetry, allowance)
    }

    /// A path of the least cost, in the puzzle's own moves; `None` if there is none.
    pub fn plan(&self, start: &State, goal: &Target, budget: &mut Budget) -> Result<Option<Plan>> {
        let job: SizedSearch<_> = &|start, goal, forecast, allowance| {
            let Some(meeting) = PathSearch::new(start, goal, forecast).meet(allowance)? else {
                return Ok(None);
            };
            let moves = meeting.moves(allowance)?;
            let cancel = &allowance.budget.limits().cancel;
            let moves = moves.into_iter().take_while(|_| !cancel.is_cancelled());
            let plan = Plan::of_moves(start.clone(), self.own_moves(start.clone(), moves));
            cancel.check()?;
            Ok(Some(plan))
        };
        self.between(start, goal, Product::Plan, budget, job)
    }

    /// The whole space that `start` reaches.
    pub fn survey(
        &self,
        start: &State,
        goal: &Target,
        with_layers: bool,
        budget: &mut Budget,
    ) -> Result<Survey> {
        let source = Target::from(start.clone());
        // A symmetry of the start keeps distances, so any image of a goal state may stand for it.
        let mut symmetry = self.symmetry(&[&source]);
        let mut goal = goal.clone();
        match goal
            .dfa(self.rules.positions())
            .under_any(symmetry.permutations())
        {
            Some(images) => {
                goal = Target::Pattern {
                    text: String::new(),
                    dfa: Arc::new(images),
                };
            }
            None => symmetry = self.symmetry(&[&source, &goal]),
        }
        let product = if with_layers {
            Product::Layers
        } else {
            Product::Figures
        };
        let job: SizedSearch<_> = &|start, goal, forecast, allowance| {
            let pieces = start.pieces();
            let course = Course {
                goal: Some(goal.clone()),
                ..Course::new(&self.rules, start.clone().into(), pieces, product.keep())
            };
            allowance.progress.most = u64::from(self.rules.positions()).checked_pow(pieces as u32);
            survey::survey(Wave::new(course, forecast), with_layers, allowance)
        };
        let forecast = self.forecast(start.pieces(), symmetry, product, budget);
        trials::run(forecast, start, &goal, budget, job)
    }

    /// The distances from `source`. The search goes only as far as the questions need.
    pub fn distances(&self, source: &Target, pieces: usize, budget: &Budget) -> Distances {
        let product = Product::Distances;
        let forecast = self.forecast(pieces, self.symmetry(&[source]), product, budget);
        Distances::new(
            Course::new(&self.rules, source.clone(), pieces, product.keep()),
            forecast,
        )
    }

    fn forecast(
        &self,
        pieces: usize,
        symmetry: Symmetry,
        product: Product,
        budget: &Budget,
    ) -> Forecast {
        let needs = Needs {
            rules: self.rules.clone(),
            symmetry,
            product,
            memory: budget.limits().memory,
        };
        Forecast::new(needs, pieces, budget)
    }

    /// Runs a job that looks for a path of the least cost.
    fn between<T>(
        &self,
        start: &State,
        goal: &Target,
        product: Product,
        budget: &mut Budget,
        job: SizedSearch<Option<T>>,
    ) -> Result<Option<T>> {
        let pieces = start.pieces();
        let some_goals: Vec<State> = goal.states(pieces).take(2).collect();
        let goal = match &some_goals[..] {
            [] => return Ok(None),
            [only] => only.clone().into(),
            _ => goal.clone(),
        };
        let symmetry = self.symmetry(&[&start.clone().into(), &goal]);
        let forecast = self.forecast(pieces, symmetry, product, budget);
        trials::run(forecast, start, &goal, budget, job)
    }

    /// The puzzle's own moves behind a path from `state`, whose moves may be derived.
    fn own_moves(
        &self,
        mut state: State,
        path: impl Iterator<Item = Move>,
    ) -> impl Iterator<Item = Move> {
        path.flat_map(move |step| {
            let rule = self
                .rules
                .cheapest(&state, step)
                .expect("a wave makes only legal moves");
            state.apply(step);
            self.rules.steps(rule, step.piece.into())
        })
    }

    /// A symmetry of the rules that preserves each of `fixed`.
    fn symmetry(&self, fixed: &[&Target]) -> Symmetry {
        let automata: Vec<Arc<Dfa>> = fixed
            .iter()
            .map(|end| end.dfa(self.rules.positions()))
            .collect();
        let automata: Vec<&Dfa> = automata.iter().map(Arc::as_ref).collect();
        Symmetry::of(&self.rules, &automata)
    }
}
