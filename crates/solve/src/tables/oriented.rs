//! A puzzle as it is read from one of its ends, and the best solution over given stops.

use std::collections::BTreeMap;

use crpuzzle_core::num::UBig;
use crpuzzle_core::{Budget, Journey, Plan, Random, Result, Rules, State, Summaries, Target};
use crpuzzle_proof::table::Matches;

use super::lower::{GLANCE_SIZE, best_reading};
use super::routes::Routes;
use super::shape::Shape;
use super::stops::Stops;
use super::upper::{Trip, UpperTable};

/// Moves are made to differ in cost by up to this part, so that ties fall a new way each time.
const TIE_BREAKER: f64 = 1e-9;

/// A solution, held as the few stops that it needs.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) cost: UBig,
    pub(super) stops: Stops,
}

/// The solutions of several sizes, from one table.
pub(super) struct SharedRoutes {
    pub(super) sizes: Vec<usize>,
    /// The top trip of each size that has a solution.
    wholes: BTreeMap<usize, Trip>,
    routes: Routes,
}

pub(super) struct Oriented {
    pub(super) rules: Rules,
    pub(super) start: Target,
    pub(super) goal: Target,
    is_mirrored: bool,
    /// For the gates, and then each end that is a pattern.
    pub(super) matches: Matches,
    contexts: Summaries,
}

impl Oriented {
    pub(super) fn new(
        rules: &Rules,
        start: &Target,
        goal: &Target,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mirror = || Some((rules.mirrored()?, start.mirrored()?, goal.mirrored()?));
        let [from, to] = [start, goal].map(|end| match (end, some_state(end, GLANCE_SIZE)) {
            (Target::State(_), Some(low)) => Target::State(low).dfa(rules.positions()),
            _ => end.dfa(rules.positions()),
        });
        let sample = Journey {
            rules: rules.clone(),
            start: from,
            goal: to,
        };
        let mirrored = best_reading(&sample, budget)?
            .0
            .mirrored
            .then(mirror)
            .flatten();
        let is_mirrored = mirrored.is_some();
        let (rules, start, goal) =
            mirrored.unwrap_or_else(|| (rules.clone(), start.clone(), goal.clone()));
        let patterns = [&start, &goal].into_iter().filter_map(|end| match end {
            Target::Pattern { dfa, .. } => Some(dfa),
            Target::State(_) => None,
        });
        Ok(Self {
            matches: Matches::new(rules.gates().iter().chain(patterns).cloned().collect()),
            contexts: Summaries::of_higher(&rules),
            rules,
            start,
            goal,
            is_mirrored,
        })
    }

    pub(super) fn no_stops(&self, pieces: usize) -> Stops {
        Stops::new(self.rules.positions(), pieces)
    }

    pub(super) fn stops_of(
        &mut self,
        shape: Shape,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<Stops> {
        shape.stops(self.rules.positions(), pieces, &mut self.matches, budget)
    }

    /// The best solution of each of `sizes` over these stops, to which it adds the ends.
    pub(super) fn solve(
        &mut self,
        stops: &mut Stops,
        sizes: &[usize],
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Option<Candidate>>> {
        let surcharge = || TIE_BREAKER * random.fraction();
        let mut all = Vec::new();
        let add = |distances: &mut UpperTable, pieces, whole, budget: &mut Budget| {
            let mut routes = Routes::new(pieces);
            let is_solved = match whole {
                Some(trip) => routes.add(distances, pieces, trip, budget)?,
                None => false,
            };
            all.push(is_solved.then_some(routes));
            Ok(())
        };
        self.for_each_whole(stops, sizes, surcharge, budget, add)?;
        let candidate = |routes: Routes| {
            let visits = routes.visits(stops);
            let mut needed = self.no_stops(visits.len() - 1);
            needed.add_some(stops, |height, index| visits[height][index]);
            Candidate {
                cost: routes.cost(&self.rules),
                stops: needed,
            }
        };
        Ok(all.into_iter().map(|it| it.map(candidate)).collect())
    }

    /// The best solutions of these sizes, with no tie broken at random.
    pub(super) fn solve_together(
        &mut self,
        mut stops: Stops,
        sizes: Vec<usize>,
        budget: &mut Budget,
    ) -> Result<SharedRoutes> {
        let mut routes = Routes::new(stops.pieces());
        let mut wholes = BTreeMap::new();
        let add = |distances: &mut UpperTable, pieces, whole, budget: &mut Budget| {
            if let Some(trip) = whole {
                routes.add(distances, pieces, trip, budget)?;
                wholes.insert(pieces, trip);
            }
            Ok(())
        };
        self.for_each_whole(&mut stops, &sizes, || 0.0, budget, add)?;
        Ok(SharedRoutes {
            sizes,
            wholes,
            routes,
        })
    }

    /// One of those solutions as a plan, with its cost.
    pub(super) fn plan(&self, shared: &SharedRoutes, pieces: usize) -> Option<(Plan, UBig)> {
        let routes = shared.routes.below(pieces, *shared.wholes.get(&pieces)?)?;
        let mut start = some_state(&self.start, pieces)?;
        if self.is_mirrored {
            start = start.mirrored();
        }
        let plan = routes.plan(&self.rules, start, self.is_mirrored);
        Some((plan, routes.cost(&self.rules)))
    }

    /// Adds the ends to the stops, and shows `visit` the cheapest trip between them at each size.
    fn for_each_whole(
        &mut self,
        stops: &mut Stops,
        sizes: &[usize],
        surcharge: impl FnMut() -> f64,
        budget: &mut Budget,
        mut visit: impl FnMut(&mut UpperTable, usize, Option<Trip>, &mut Budget) -> Result<()>,
    ) -> Result<()> {
        let mut ends = Vec::new();
        for &pieces in sizes {
            budget.spend(4 * pieces as u64)?;
            let mut add = |end| {
                let add = |state: State| stops.add_tuple(state.digits(), &mut self.matches, budget);
                some_state(end, pieces).map(add).transpose()
            };
            ends.push(add(&self.start)?.zip(add(&self.goal)?));
        }
        let (stops, matches) = (&*stops, &self.matches);
        let mut distances = UpperTable::new(
            &self.rules,
            stops,
            matches,
            &mut self.contexts,
            surcharge,
            budget,
        )?;
        for (&pieces, ends) in sizes.iter().zip(ends) {
            let mut whole = None;
            if let Some((start, goal)) = ends {
                let level = stops.level(pieces);
                let is_goal = |&stop: &usize| match self.goal {
                    Target::Pattern { .. } => matches.accepts(level[stop].matches, matches.last()),
                    Target::State(_) => stop == goal,
                };
                whole = distances.whole(pieces, start, (0..level.len()).filter(is_goal), budget)?;
            }
            visit(&mut distances, pieces, whole, budget)?;
        }
        Ok(())
    }
}

/// A state of an end at any size. A single state is stood in for by its low digits.
fn some_state(end: &Target, pieces: usize) -> Option<State> {
    match end {
        Target::State(state) => Some(State::new(
            &state.digits()[state.pieces().checked_sub(pieces)?..],
        )),
        Target::Pattern { .. } => end.states(pieces).next(),
    }
}
