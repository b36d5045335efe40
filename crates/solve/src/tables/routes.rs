//! The routes that some solutions use, read off an upper table from the top down.

use crpuzzle_core::num::UBig;
use crpuzzle_core::plan::{Item, Procedures};
use crpuzzle_core::{Budget, Plan, Result, Rules, State};
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::stops::Stops;
use super::upper::{Part, Trip, UpperTable};

/// For each level, some trips with their routes. Every lower trip in a route is here too.
#[derive(Clone, Debug)]
pub(super) struct Routes {
    pub(super) levels: Vec<IndexMap<Trip, Vec<Part>, RandomState>>,
}

impl Routes {
    pub(super) fn new(pieces: usize) -> Self {
        Self {
            levels: vec![IndexMap::default(); pieces + 1],
        }
    }

    /// Adds a trip, and all that it needs below. False if it has no route.
    pub(super) fn add(
        &mut self,
        distances: &mut UpperTable,
        height: usize,
        trip: Trip,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut wanted = vec![(height, trip)];
        while let Some((height, trip)) = wanted.pop() {
            if self.levels[height].contains_key(&trip) {
                continue;
            }
            let Some(route) = distances.route(height, trip, budget)? else {
                return Ok(false);
            };
            budget.spend(route.len() as u64)?;
            wanted.extend(lower_trips(&route).map(|lower| (height - 1, lower)));
            self.levels[height].insert(trip, route);
        }
        Ok(true)
    }

    /// The routes that one trip needs, with that trip on top. `None` if one is missing.
    pub(super) fn below(&self, height: usize, trip: Trip) -> Option<Self> {
        let mut needed = Self::new(height);
        let mut wanted = vec![(height, trip)];
        while let Some((height, trip)) = wanted.pop() {
            let route = self.levels[height].get(&trip)?;
            if needed.levels[height].insert(trip, route.clone()).is_none() {
                wanted.extend(lower_trips(route).map(|lower| (height - 1, lower)));
            }
        }
        Some(needed)
    }

    /// The costs of the trips of a level, in their order, given those of level `below`.
    pub(super) fn costs(
        &self,
        rules: &Rules,
        height: usize,
        below: usize,
        costs: &[UBig],
    ) -> Vec<UBig> {
        let add = |total: UBig, part: &Part| match *part {
            Part::Lower(trip) => total + &costs[self.index(below, trip)],
            Part::Move { rule, .. } => total + rules.all()[rule].cost,
        };
        let total = |route: &Vec<Part>| route.iter().fold(UBig::ZERO, add);
        self.levels[height].values().map(total).collect()
    }

    pub(super) fn index(&self, height: usize, trip: Trip) -> usize {
        let index = self.levels[height].get_index_of(&trip);
        index.expect("every lower trip of a route has its own")
    }

    /// The cost of the first trip of the top level.
    pub(super) fn cost(&self, rules: &Rules) -> UBig {
        let up = |costs: Vec<UBig>, height| self.costs(rules, height, height - 1, &costs);
        (1..self.levels.len()).fold(Vec::new(), up).swap_remove(0)
    }

    /// For each stop, whether a route begins, ends or lands there.
    pub(super) fn visits(&self, stops: &Stops) -> Vec<Vec<bool>> {
        let none = |height| vec![false; stops.level(height).len()];
        let mut visits: Vec<Vec<bool>> = (0..self.levels.len()).map(none).collect();
        for (height, level) in self.levels.iter().enumerate() {
            for (trip, route) in level {
                visits[height][trip.from] = true;
                visits[height][trip.to] = true;
                for part in route {
                    if let Part::Move { landing, .. } = *part {
                        visits[height - 1][landing] = true;
                    }
                }
            }
        }
        visits
    }

    /// The first trip of the top level as a plan, in the puzzle's own order and moves.
    pub(super) fn plan(&self, rules: &Rules, start: State, is_mirrored: bool) -> Plan {
        let pieces = start.pieces();
        let mut procedures = Procedures::default();
        let mut below = Vec::new();
        for height in 1..=pieces {
            let mut level = Vec::new();
            for route in self.levels[height].values() {
                let mut items = Vec::new();
                for part in route {
                    match *part {
                        Part::Lower(trip) => {
                            items.push(Item::Call(below[self.index(height - 1, trip)], 0))
                        }
                        Part::Move { rule, .. } => {
                            let width = rules.arrows()[rule].step.width();
                            let piece = if is_mirrored {
                                pieces - height + width
                            } else {
                                height
                            };
                            items.extend(rules.steps(rule, piece).map(Item::Move));
                        }
                    }
                }
                level.push(procedures.add(items));
            }
            below = level;
        }
        procedures.into_plan(start, below[0])
    }
}

pub(super) fn lower_trips(route: &[Part]) -> impl Iterator<Item = Trip> {
    route.iter().filter_map(|part| match *part {
        Part::Lower(trip) => Some(trip),
        Part::Move { .. } => None,
    })
}
