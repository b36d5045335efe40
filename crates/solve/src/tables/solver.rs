//! Shares the work between fixed shapes, the local search and the lower table.

use crpuzzle_core::num::{IBig, UBig};
use crpuzzle_core::{Budget, Journey, Plan, Result, Rules, Target};

use super::allowance::Allowance;
use super::local::{LocalSearch, Solutions};
use super::lower::{MAX_CLASS_DIGITS, lower_tables};
use super::oriented::{Oriented, SharedRoutes};
use super::shape::{Shape, Shapes};
use super::stops::Stops;
use crate::unless_limit;

/// A shape is also tried at the sizes up to this, from which the local search sets out.
const SEEDED_SIZES: usize = 32;
/// For each pass of the local search, the stops on a level and the rounds at each size. The last is
/// repeated, since many short searches do better than a few long ones.
const PASSES: [(usize, usize); 5] = [(40, 1), (48, 2), (56, 4), (64, 4), (72, 4)];
/// The shapes get one part in this many of the work, and the lower tables one in that many.
const PARTS_FOR_SHAPES: u64 = 5;
const PARTS_FOR_LOWER: u64 = 16;
/// The sizes of a range that the local search did not reach are solved this many to a table.
const SIZES_PER_TABLE: usize = 64;
/// However small the puzzle, the search goes on for this many steps after its last gain.
const LEAST_PATIENCE: u64 = 200_000;

/// Whether a shape has no solution, and then that solution's cost.
type Score = (bool, Option<UBig>);

/// The shapes and the lower tables that are still to be tried.
struct Trials {
    /// The work that had been spent before the search.
    began: u64,
    shapes: Shapes<Score>,
    for_shapes: Allowance,
    /// The top digits that the next lower table tells apart.
    digits: usize,
    for_lower: Allowance,
}

/// A legal solution, which may not be the shortest.
#[derive(Clone, Debug)]
pub struct Bounded {
    /// The solution, in the puzzle's own moves.
    pub plan: Plan,
    /// The sum of its moves' costs.
    pub cost: UBig,
    /// Whether a lower table shows that no solution costs less.
    pub is_optimal: bool,
}

/// What the lower tables say of one size. The later in this order, the more it says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Floor {
    Unknown,
    AtLeast(IBig),
    NoSolution,
}

/// Finds good solutions between two ends, at any size. More work never gives a longer one.
pub struct Tables {
    search: LocalSearch,
    best: Solutions,
    /// The shape that has done best.
    shape: Shape,
    /// The size that was last worked on, and the work that it was allowed.
    prepared: (usize, u64),
    /// The largest size that the local search has come to.
    reached: usize,
    /// The solutions that were last read off a table.
    latest: Option<SharedRoutes>,
    /// By size.
    floors: Vec<Floor>,
}

impl Tables {
    /// For these rules and ends.
    pub fn new(rules: &Rules, start: &Target, goal: &Target, budget: &mut Budget) -> Result<Self> {
        Ok(Self {
            search: LocalSearch::new(Oriented::new(rules, start, goal, budget)?),
            best: Solutions::default(),
            shape: Shape::UNIFORM,
            prepared: (0, 0),
            reached: 0,
            latest: None,
            floors: Vec::new(),
        })
    }

    /// The best solution that the work finds, at a size for which the start is one state. `None`
    /// does not show that there is none, but [`is_unsolvable`](Self::is_unsolvable) may.
    ///
    /// The smaller sizes are solved on the way, so ask for the largest of a range first.
    pub fn solve(&mut self, pieces: usize, budget: &mut Budget) -> Result<Option<Bounded>> {
        let work = budget.left();
        if pieces > self.prepared.0 || work > self.prepared.1 {
            unless_limit(self.improve(pieces, budget))?;
            self.prepared = (pieces, work);
            self.latest = None;
        }
        // Reading a solution off its stops takes less than finding them did.
        let budget = &mut budget.apart("tables", budget.limits().work.max(work));
        let sizes = self.solved_with(pieces);
        let shared = match self.latest.take() {
            Some(shared) if shared.sizes == sizes => shared,
            _ => {
                let stops = self.stops_for(&sizes, budget)?;
                self.search.oriented.solve_together(stops, sizes, budget)?
            }
        };
        let planned = self.search.oriented.plan(&shared, pieces);
        self.latest = Some(shared);
        Ok(planned.map(|(plan, cost)| Bounded {
            is_optimal: self.is_least(pieces, &cost),
            plan,
            cost,
        }))
    }

    /// The sizes that share a table with this one. Past the reach of the local search a table is
    /// dear, so in a range it serves many. Which they are does not depend on what was asked before.
    fn solved_with(&self, pieces: usize) -> Vec<usize> {
        let beyond = self.reached + 1..self.prepared.0;
        if !beyond.contains(&pieces) {
            return vec![pieces];
        }
        let first = pieces - (pieces - beyond.start) % SIZES_PER_TABLE;
        (first..beyond.end).take(SIZES_PER_TABLE).collect()
    }

    /// The stops of the best solutions of these sizes, and for want of one, those of the best shape.
    fn stops_for(&mut self, sizes: &[usize], budget: &mut Budget) -> Result<Stops> {
        let (search, last) = (&mut self.search, sizes[sizes.len() - 1]);
        let mut stops = match sizes.iter().all(|&size| self.best.cost(size).is_some()) {
            true => search.oriented.no_stops(last),
            false => search.oriented.stops_of(self.shape, last, budget)?,
        };
        for &size in sizes {
            self.best.add_to(&mut stops, size);
        }
        if self.reached < last {
            // What the local search found still shortens the low levels.
            let mut low = search.oriented.no_stops(self.reached);
            self.best.add_to(&mut low, self.reached);
            search.add_images(&mut low, budget)?;
            stops.add_all(&low);
        }
        Ok(stops)
    }

    /// Whether a lower table has shown that this size has no solution.
    pub fn is_unsolvable(&self, pieces: usize) -> bool {
        self.floors.get(pieces) == Some(&Floor::NoSolution)
    }

    /// The steps without a gain after which an answer is left as it is: as many as it would take
    /// to try every rule on every tuple.
    fn patience(&self, pieces: usize) -> u64 {
        if self.cost(pieces).is_none() && !self.is_unsolvable(pieces) {
            return u64::MAX;
        }
        let rules = &self.search.oriented.rules;
        let tuples = u64::from(rules.positions()).saturating_pow(pieces as u32);
        LEAST_PATIENCE.max(tuples.saturating_mul(rules.all().len() as u64))
    }

    /// Goes through the sizes again and again, until the solution is known to be the shortest, or
    /// has not changed for as much work as is left, or as its size deserves.
    fn improve(&mut self, pieces: usize, budget: &mut Budget) -> Result<()> {
        let mut trials = Trials {
            began: budget.spent(),
            shapes: Shapes::new(),
            for_shapes: Allowance::new(),
            digits: 0,
            for_lower: Allowance::new(),
        };
        let (mut best, mut gained_at) = (None, budget.spent());
        for pass in 0.. {
            // A search soon settles on one kind of solution, so every other late pass forgets them.
            let is_afresh = pass >= 3 && pass % 2 == 1;
            let mut afresh = Solutions::default();
            for size in 1..=pieces {
                self.make_trials(&mut trials, pieces, budget)?;
                if self.cost(pieces) != best.as_ref() {
                    (best, gained_at) = (self.cost(pieces).cloned(), budget.spent());
                }
                let idle = budget.spent() - gained_at;
                let is_stale = pass > 0 && idle > self.patience(pieces).min(budget.left());
                if is_stale
                    || best
                        .as_ref()
                        .is_some_and(|cost| self.is_least(pieces, cost))
                {
                    return Ok(());
                }
                let (width, rounds) = PASSES[pass.min(PASSES.len() - 1)];
                let known = if is_afresh {
                    &mut afresh
                } else {
                    &mut self.best
                };
                self.search.inherit(size, width, known, budget)?;
                for _ in 0..rounds {
                    self.search.vary(size, width, known, budget)?;
                }
                if is_afresh {
                    self.search.merge(size, &afresh, &mut self.best, budget)?;
                }
                self.reached = size.max(self.reached);
            }
        }
        Ok(())
    }

    /// Tries the shapes and the lower tables that their parts of the work so far allow. Until there
    /// is some solution, the shapes come first.
    fn make_trials(
        &mut self,
        trials: &mut Trials,
        pieces: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        while let Some(shape) = trials.shapes.next() {
            let work = match self.cost(pieces) {
                Some(_) => (budget.spent() - trials.began) / PARTS_FOR_SHAPES,
                None => budget.left() / 2,
            };
            if !trials.for_shapes.is_within(work) {
                break;
            }
            let trial = |loan: &mut Budget| self.try_shape(shape, pieces, loan);
            if let Some(score) = trials.for_shapes.attempt(budget, trial)? {
                trials.shapes.rate(score);
            }
        }
        while trials.digits <= MAX_CLASS_DIGITS
            && trials
                .for_lower
                .is_within((budget.spent() - trials.began) / PARTS_FOR_LOWER)
        {
            let trial = |loan: &mut Budget| self.try_lower(trials.digits, pieces, loan);
            trials.digits += usize::from(trials.for_lower.attempt(budget, trial)?.is_some());
        }
        Ok(())
    }

    fn try_shape(&mut self, shape: Shape, pieces: usize, budget: &mut Budget) -> Result<Score> {
        let stops = self.search.oriented.stops_of(shape, pieces, budget)?;
        let sizes: Vec<usize> = (1..pieces.min(SEEDED_SIZES)).chain([pieces]).collect();
        let before = self.cost(pieces).cloned();
        let cost = self
            .search
            .try_stops(stops, &sizes, &mut self.best, budget)?;
        if self.cost(pieces) != before.as_ref() {
            self.shape = shape;
        }
        Ok((cost.is_none(), cost))
    }

    fn try_lower(&mut self, digits: usize, pieces: usize, budget: &mut Budget) -> Result<()> {
        let Oriented {
            rules, start, goal, ..
        } = &self.search.oriented;
        let [start, goal] = [start, goal].map(|end| end.dfa(rules.positions()));
        let rules = rules.clone();
        let tables = lower_tables(&Journey { rules, start, goal }, digits, pieces, budget)?;
        let sizes = self.floors.len().max(pieces + 1);
        self.floors.resize(sizes, Floor::Unknown);
        let levels = tables.iter().flat_map(|tables| tables.levels());
        for (floor, table) in self.floors.iter_mut().zip(levels).skip(1) {
            let found = table
                .whole
                .clone()
                .map_or(Floor::NoSolution, Floor::AtLeast);
            *floor = found.max(floor.clone());
        }
        Ok(())
    }

    fn cost(&self, pieces: usize) -> Option<&UBig> {
        self.best.cost(pieces)
    }

    fn is_least(&self, pieces: usize, cost: &UBig) -> bool {
        self.floors.get(pieces) == Some(&Floor::AtLeast(cost.clone().into()))
    }
}
