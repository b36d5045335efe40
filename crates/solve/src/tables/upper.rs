//! The upper table: the least costs between stops, if the lower pieces rest only at stops.
//!
//! The top piece makes a few moves, and between them the lower pieces go from one stop to another
//! at the cost that the level below gives. A row is worked out when it is first needed. Every entry
//! is a real procedure, so the costs only choose among legal routes, and need not be exact.

use crpuzzle_core::{Budget, Result, Rules, Summaries};
use crpuzzle_proof::table::Matches;
use multiversion::multiversion;

use super::stops::Stops;

/// What a move of cost 1 counts as: 2^-1000, which leaves room for lengths up to about 2^2000.
const UNIT: f64 = f64::from_bits(23 << 52);
/// Larger entries are cut to this, so that their sums stay finite. Routes above that level are
/// chosen for having few calls.
const LARGEST: f64 = 1e300;
/// This many numbers are added or compared in one step of work.
const SUMS_PER_STEP: usize = 320;
/// Finding a row or a rule's exits takes as long as this many sums, and so does trying an exit.
const SUMS_PER_LOOK_UP: usize = 40;
const SUMS_PER_EXIT: usize = 4;
/// A place in the index of rows is paid for as memory, since with many contexts most stay empty.
const SUMS_PER_SLOT: usize = 160;
const STACK_LEFT: usize = 64 << 10;
const STACK_ADDED: usize = 1 << 20;

/// Two stops of one level, and the context in which the way between them is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Trip {
    pub(super) context: u32,
    pub(super) from: usize,
    pub(super) to: usize,
}

/// One part of a trip's route.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// A trip of the lower pieces.
    Lower(Trip),
    /// A move of the top piece, which leaves the lower pieces at the stop `landing`.
    Move { rule: usize, landing: usize },
}

/// A lower stop at which a rule may be used.
#[derive(Clone, Copy, Debug)]
struct Exit {
    stop: u32,
    landing: u32,
    cost: f64,
}

/// The top piece has come to `position`, with the lower pieces at `stop`.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    position: u8,
    stop: usize,
    cost: f64,
    /// The rule, and the stop at which it was used. The first arrival has none.
    by: Option<(usize, usize)>,
}

#[derive(Default)]
struct UpperLevel {
    /// For each rule, where a piece on top of this level may use it.
    exits: Vec<Vec<Exit>>,
    /// For each context and stop, where its row begins in `entries`.
    rows: Vec<Option<usize>>,
    entries: Vec<f64>,
    scratch: Scratch,
}

/// What the search for one row leaves behind.
#[derive(Default)]
struct Scratch {
    /// For each position of the top piece and each lower stop.
    least: Vec<f64>,
    arrivals: Vec<Arrival>,
}

pub(super) struct UpperTable<'a> {
    rules: &'a Rules,
    stops: &'a Stops,
    contexts: &'a mut Summaries,
    levels: Vec<UpperLevel>,
    sums: usize,
    bytes: usize,
}

impl<'a> UpperTable<'a> {
    /// A move costs more by the `surcharge` of each stop that it leaves below, from the lowest up.
    /// So tiny random ones break ties, and in favour of stops that share their low digits.
    pub(super) fn new(
        rules: &'a Rules,
        stops: &'a Stops,
        matches: &Matches,
        contexts: &'a mut Summaries,
        mut surcharge: impl FnMut() -> f64,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut levels = Vec::new();
        let mut bytes = 0;
        let mut factors = vec![1.0];
        for height in 0..=stops.pieces() {
            let level = stops.level(height);
            budget.spend((rules.all().len() * (1 + level.len() / 16)) as u64)?;
            factors = level
                .iter()
                .map(|stop| factors[stop.below] + surcharge())
                .collect();
            let mut exits = Vec::new();
            for rule in rules.all() {
                let tail: Vec<u8> = rule.tail.pairs().map(|(_, to)| to).collect();
                let gates =
                    (0..level.len()).filter(|&at| matches.accepts(level[at].matches, rule.gate));
                let exit = |stop: usize| {
                    Some(Exit {
                        stop: stop as u32,
                        landing: stops.rewritten(height, stop, &tail)? as u32,
                        cost: f64::from(rule.cost) * UNIT * factors[stop],
                    })
                };
                exits.push(gates.filter_map(exit).collect::<Vec<_>>());
            }
            bytes += exits
                .iter()
                .map(|exits| size_of_val(&exits[..]))
                .sum::<usize>();
            budget.check_memory("tables", bytes as u64)?;
            levels.push(UpperLevel {
                exits,
                ..UpperLevel::default()
            });
        }
        Ok(Self {
            rules,
            stops,
            contexts,
            levels,
            sums: 0,
            bytes,
        })
    }

    /// The costs from one stop to every stop of its level; infinite where there is no route.
    fn row(
        &mut self,
        height: usize,
        context: u32,
        from: usize,
        budget: &mut Budget,
    ) -> Result<&[f64]> {
        if height == 0 {
            return Ok(&[0.0]);
        }
        let width = self.stops.level(height).len();
        let slot = context as usize * width + from;
        let begin = match self.levels[height].rows.get(slot) {
            Some(&Some(begin)) => begin,
            _ => stacker::maybe_grow(STACK_LEFT, STACK_ADDED, || {
                self.add_row(height, context, from, budget)
            })?,
        };
        Ok(&self.levels[height].entries[begin..begin + width])
    }

    fn add_row(
        &mut self,
        height: usize,
        context: u32,
        from: usize,
        budget: &mut Budget,
    ) -> Result<usize> {
        self.search(height, context, from, budget)?;
        let stops = self.stops.level(height);
        let lower = self.stops.level(height - 1).len();
        let level = &mut self.levels[height];
        let begin = level.entries.len();
        level.entries.extend(stops.iter().map(|stop| {
            let cost = level.scratch.least[usize::from(stop.digit) * lower + stop.below];
            if cost.is_finite() {
                cost.min(LARGEST)
            } else {
                cost
            }
        }));
        let slots = level.rows.len().max((context as usize + 1) * stops.len());
        let added = slots - level.rows.len();
        self.bytes += size_of::<f64>() * stops.len() + size_of::<Option<usize>>() * added;
        self.sums += SUMS_PER_SLOT * added.saturating_sub(stops.len());
        level.rows.resize(slots, None);
        level.rows[context as usize * stops.len() + from] = Some(begin);
        budget.check_memory("tables", (self.bytes + self.contexts.bytes()) as u64)?;
        Ok(begin)
    }

    /// The context of the pieces below one at `position`. A new one is paid for.
    fn context_below(&mut self, context: u32, position: u8) -> u32 {
        let before = self.contexts.work();
        let below = self.contexts.extend(context, position);
        self.sums += SUMS_PER_STEP * (self.contexts.work() - before) as usize;
        below
    }

    /// Lets the top piece move until no move gains anything. An arrival that is no cheaper than
    /// the way already known to its stop is no cheaper to any other, so most are passed over.
    fn search(
        &mut self,
        height: usize,
        context: u32,
        from: usize,
        budget: &mut Budget,
    ) -> Result<()> {
        let rules = self.rules;
        let width = self.stops.level(height - 1).len();
        let source = self.stops.level(height)[from];
        let Scratch {
            mut least,
            arrivals: mut offers,
        } = std::mem::take(&mut self.levels[height].scratch);
        least.clear();
        least.resize(usize::from(rules.positions()) * width, f64::INFINITY);
        offers.clear();
        offers.push(Arrival {
            position: source.digit,
            stop: source.below,
            cost: 0.0,
            by: None,
        });
        self.sums += 4 * SUMS_PER_LOOK_UP + 2 * least.len();
        let place = |position: u8, stop: usize| usize::from(position) * width + stop;
        // The offers before `taken` are the arrivals. A bit of `changed` stands for a position.
        let (mut taken, mut changed) = (0, 0u64);
        loop {
            offers[taken..].sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
            let fresh = taken..offers.len();
            for index in fresh {
                let offer = offers[index];
                if offer.cost < least[place(offer.position, offer.stop)] {
                    let below = self.context_below(context, offer.position);
                    let row = self.row(height - 1, below, offer.stop, budget)?;
                    lower_to(
                        &mut least[place(offer.position, 0)..][..width],
                        offer.cost,
                        row,
                    );
                    self.sums += SUMS_PER_LOOK_UP + width;
                    changed |= 1 << offer.position;
                    offers[taken] = offer;
                    taken += 1;
                }
            }
            offers.truncate(taken);
            budget.spend((self.sums / SUMS_PER_STEP) as u64)?;
            self.sums %= SUMS_PER_STEP;
            if changed == 0 {
                break;
            }
            let position = changed.trailing_zeros() as u8;
            changed &= changed - 1;
            for rule in rules.leaving(position) {
                if !self.contexts.satisfies(context, rule) {
                    continue;
                }
                let (to, exits) = (rules.all()[rule].to, &self.levels[height - 1].exits[rule]);
                let before = offers.len();
                for exit in exits {
                    let cost = least[place(position, exit.stop as usize)] + exit.cost;
                    if cost < least[place(to, exit.landing as usize)] {
                        offers.push(Arrival {
                            position: to,
                            stop: exit.landing as usize,
                            cost,
                            by: Some((rule, exit.stop as usize)),
                        });
                    }
                }
                self.sums +=
                    SUMS_PER_LOOK_UP * (1 + offers.len() - before) + SUMS_PER_EXIT * exits.len();
            }
        }
        self.levels[height].scratch = Scratch {
            least,
            arrivals: offers,
        };
        Ok(())
    }

    /// The cheapest trip of all the pieces of a level, from a stop to one of `goals`.
    pub(super) fn whole(
        &mut self,
        height: usize,
        from: usize,
        goals: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Result<Option<Trip>> {
        let context = Summaries::EMPTY;
        let row = self.row(height, context, from, budget)?;
        let reached = goals.filter(|&to| row[to].is_finite());
        let nearest = reached.min_by(|&a, &b| row[a].total_cmp(&row[b]));
        Ok(nearest.map(|to| Trip { context, from, to }))
    }

    /// A cheapest route for a trip, if it has one.
    pub(super) fn route(
        &mut self,
        height: usize,
        trip: Trip,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Part>>> {
        self.search(height, trip.context, trip.from, budget)?;
        let mut arrivals = std::mem::take(&mut self.levels[height].scratch.arrivals);
        let end = self.stops.level(height)[trip.to];
        let (mut position, mut to) = (end.digit, end.below);
        let mut parts = Vec::new();
        loop {
            let context = self.context_below(trip.context, position);
            let mut best = (f64::INFINITY, 0);
            for (index, arrival) in arrivals.iter().enumerate() {
                if arrival.position == position {
                    let cost =
                        arrival.cost + self.row(height - 1, context, arrival.stop, budget)?[to];
                    if cost < best.0 {
                        best = (cost, index);
                    }
                }
            }
            self.sums += SUMS_PER_EXIT * arrivals.len();
            if best.0.is_infinite() {
                return Ok(None);
            }
            let Arrival { stop: from, by, .. } = arrivals[best.1];
            if from != to {
                parts.push(Part::Lower(Trip { context, from, to }));
            }
            let Some((rule, exit)) = by else {
                parts.reverse();
                return Ok(Some(parts));
            };
            parts.push(Part::Move {
                rule,
                landing: from,
            });
            // An arrival rests only on earlier ones, so this ends even where costs are rounded away.
            arrivals.truncate(best.1);
            (position, to) = (self.rules.all()[rule].from, exit);
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn lower_to(least: &mut [f64], paid: f64, row: &[f64]) {
    for (least, entry) in least.iter_mut().zip(row) {
        let cost = paid + entry;
        *least = if cost < *least { cost } else { *least };
    }
}
