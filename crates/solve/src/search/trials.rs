//! Decides on a search that is not sure to fit, by asking the same question at smaller sizes.
//!
//! A real search mostly holds a small part of what it could. The trials show how much, and how that
//! grows. If it should fit, the search runs, and stops only on what it really holds.

use crpuzzle_core::{Budget, Error, Result, State, Target};

use super::allowance::{OVERHEAD, SearchBudget};
use super::forecast::{Forecast, MemoryFit, Product};

/// The trials begin at the largest size with at most this many tuples.
const FIRST_TUPLES: u32 = 4096;
const MOST_TRIALS: usize = 24;
/// The steps allowed to all the trials: under a second.
const TRIALS_WORK: u64 = 10_000_000;
/// They hold at most this many bytes, and a quarter of the limit. The allocator may keep what they
/// give back, so the search itself does without it.
const TRIALS_BYTES: u64 = 96 << 20;
/// An answer may be near, so one part in this of the limit on work is spent before any trial.
const FIRST_TRY_PARTS: u64 = 64;
/// A trial of this many steps is large enough to show that a search will easily fit.
const TELLING_WORK: f64 = 300_000.0;
/// Growth is uneven, so it is averaged over this many sizes.
const SIZES_AVERAGED: usize = 4;
/// A search is begun unless it is expected to need this many times the memory.
const MEMORY_DOUBT: f64 = 1.25;
/// It is given up after this many times the work that was expected.
const WORK_DOUBT: f64 = 8.0;

/// A search between two ends of any size.
pub(super) type SizedSearch<'a, T> =
    &'a dyn Fn(&State, &Target, &Forecast, &mut SearchBudget) -> Result<T>;

/// What a search of a smaller size took.
struct TrialRun {
    pieces: usize,
    states: f64,
    bytes: f64,
    work: f64,
    is_in_tiles: bool,
}

/// What a search of a larger size should take.
struct Estimate {
    /// If memory grows as it has.
    bytes: f64,
    /// If memory grows as fast as the states do.
    most_bytes: f64,
    work: f64,
}

/// Runs `job`, for as long as the forecast, or else the trials, say that it deserves.
pub(super) fn run<T>(
    mut forecast: Forecast,
    start: &State,
    goal: &Target,
    budget: &mut Budget,
    job: SizedSearch<T>,
) -> Result<T> {
    let attempt = |forecast: &Forecast, budget: &mut Budget| {
        forecast.run(budget, |allowance| job(start, goal, forecast, allowance))
    };
    let work = budget.limits().work;
    let may_be_long = budget.search(|search| search.left() > work);
    if forecast.room == MemoryFit::Sure || !may_be_long {
        return attempt(&forecast, budget);
    }
    let trials_bytes = TRIALS_BYTES.min(forecast.needs.memory / 4);
    forecast.reserved = (forecast.needs.memory - trials_bytes).saturating_add(OVERHEAD);
    forecast.room = MemoryFit::Doubtful((work / FIRST_TRY_PARTS).min(TRIALS_WORK));
    match attempt(&forecast, budget) {
        Err(Error::Limit(_)) => forecast.room = MemoryFit::Doubtful(work),
        outcome => return outcome,
    }
    let trials = budget.search(|search| {
        let steps = TRIALS_WORK.min(work / 2);
        search.lend("search", steps, |loan| {
            try_smaller(&forecast, start, goal, loan, job)
        })
    })?;
    // Once it has been given large blocks back, the allocator also copies a small table as it grows.
    let stays_in_table = forecast.needs.for_tiles(forecast.pieces).is_infinite();
    forecast.reserved = match stays_in_table {
        true => TRIALS_BYTES.min(forecast.needs.memory / 2),
        false => trials_bytes,
    };
    revise(&mut forecast, &trials, work);
    attempt(&forecast, budget)
}

fn try_smaller<T>(
    forecast: &Forecast,
    start: &State,
    goal: &Target,
    budget: &mut Budget,
    job: SizedSearch<T>,
) -> Result<Vec<TrialRun>> {
    let first = FIRST_TUPLES.ilog(forecast.needs.rules.positions().into()) as usize;
    let mut trials = Vec::new();
    for pieces in (first..forecast.pieces).take(MOST_TRIALS) {
        let goal = match goal {
            Target::State(state) => shortened(state, pieces).into(),
            pattern => pattern.clone(),
        };
        let smaller = Forecast::new(forecast.needs.clone(), pieces, budget);
        let spent = budget.spent();
        let mut allowance = SearchBudget::new(budget, forecast.reserved).silent();
        match job(&shortened(start, pieces), &goal, &smaller, &mut allowance) {
            Err(Error::Limit(_)) => break,
            outcome => outcome?,
        };
        let work = (allowance.budget.spent() - spent) as f64;
        trials.push(TrialRun {
            pieces,
            states: allowance.progress.states.max(1) as f64,
            bytes: allowance.peak.max(1) as f64,
            work,
            is_in_tiles: allowance.is_in_tiles,
        });
        let is_easy = |it: Estimate| it.most_bytes.max(it.work) <= forecast.needs.memory as f64;
        if work >= TELLING_WORK && estimate(forecast, &trials, forecast.pieces).is_some_and(is_easy)
        {
            break;
        }
    }
    Ok(trials)
}

/// Leaves out pieces from the middle, since ends are mostly special at the top or the bottom.
fn shortened(state: &State, pieces: usize) -> State {
    let digits = state.digits();
    State::new(
        [
            &digits[..pieces.div_ceil(2)],
            &digits[digits.len() - pieces / 2..],
        ]
        .concat(),
    )
}

/// `None` if the trials are too few. The size must be at least that of the last.
fn estimate(forecast: &Forecast, trials: &[TrialRun], pieces: usize) -> Option<Estimate> {
    let [earlier, _, .., last] = &trials[trials.len().saturating_sub(SIZES_AVERAGED + 1)..] else {
        return None;
    };
    let spans = (pieces - last.pieces) as f64 / (last.pieces - earlier.pieces) as f64;
    let growth = |then: f64, now: f64| (now / then).max(1.0).powf(spans);
    let of_states = growth(earlier.states, last.states);
    let of_bytes = growth(earlier.bytes, last.bytes);
    let floor = if last.is_in_tiles {
        forecast.needs.for_tiles(pieces)
    } else {
        0.0
    };
    Some(Estimate {
        bytes: (last.bytes * of_bytes.min(of_states)).max(floor * MEMORY_DOUBT),
        most_bytes: (last.bytes * of_bytes.max(of_states)).max(floor * MEMORY_DOUBT),
        work: last.work * of_states,
    })
}

/// Puts what the trials show in place of the worst case.
///
/// A thin search can go on for ever in little memory. So it may take only a step for each byte that
/// is allowed, as the longest that is sure to fit does, unless the limit on `work` is higher.
fn revise(forecast: &mut Forecast, trials: &[TrialRun], work: u64) {
    let (Some(expected), Some(last)) = (estimate(forecast, trials, forecast.pieces), trials.last())
    else {
        return;
    };
    let memory = (forecast.needs.memory - forecast.reserved) as f64;
    let most_work = memory.max(work as f64);
    let is_safe = |it: &Estimate| it.most_bytes <= memory && it.work <= most_work;
    // If this size looks safe and still fails, the trials are no guide to any other. Nor do they
    // foresee the ceiling on layers.
    if !is_safe(&expected) && forecast.needs.product != Product::Layers {
        let fits =
            |&pieces: &usize| estimate(forecast, trials, pieces).is_some_and(|it| is_safe(&it));
        forecast.fits = forecast
            .fits
            .max((last.pieces..forecast.pieces).take_while(fits).last());
    }
    if expected.bytes > memory * MEMORY_DOUBT {
        forecast.shortfall = forecast.shortfall.map(|worst| worst.min(expected.bytes));
        return;
    }
    forecast.shortfall = None;
    if expected.work <= most_work {
        forecast.room = MemoryFit::Likely(work.max((expected.work * WORK_DOUBT) as u64));
    }
}
