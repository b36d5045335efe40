//! Where a state lies, and the way from it to either end.

use crpuzzle::report::{GrayTable, Hint};
use crpuzzle::{Error, Result, Solver, num};
use serde::{Deserialize, Serialize};

use super::failure::if_any;
use super::play::Choice;
use super::source::{PIECES, read_state};
use super::{Job, Source};

/// The end that hints lead to.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Aim {
    Goal,
    Start,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GuideRequest {
    source: Source,
    state: String,
    aim: Aim,
}

/// Help for one state. Numbers of moves are strings, since they can be huge.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Guidance {
    /// The moves to the end that is aimed at, if a way is known.
    distance: Option<String>,
    /// If not, the distance is an upper bound.
    is_exact: bool,
    /// The first of those moves.
    next: Option<Choice>,
    /// Why there is no next move.
    way: &'static str,
    /// Whether the state is on the solution, in words.
    place: &'static str,
    /// The moves of the solution that lead here.
    step: Option<String>,
    /// The length of the solution, and whether none is shorter.
    length: Option<String>,
    optimal: bool,
    /// The state's Gray word.
    word: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SeekRequest {
    source: Source,
    pieces: usize,
    /// As it was typed: `1,000`, `1e9` or `2^63`.
    step: String,
}

/// The state after some moves of the solution; past its end, the last.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sought {
    state: String,
    step: String,
}

/// The solution at the solver's size, as an earlier request left it, but with this job's switch.
fn solution(job: &Job<'_>, source: Source, solver: &Solver) -> Result<Option<GrayTable>> {
    let key = (source, solver.size()?);
    let mut solution = job
        .service
        .solutions
        .get_or_make(key, || if_any(solver.gray()))?;
    if let Some(table) = &mut solution {
        table.solved = table.solved.clone().cancelled_by(&job.cancel);
    }
    Ok(solution)
}

pub(super) fn guide(job: &Job<'_>, request: GuideRequest) -> Result<Guidance> {
    let solver = job.solver(&request.source)?;
    let state = read_state(&solver, &request.state)?;
    let solver = solver.pieces(state.pieces()).or_bound(true);
    let solution = solution(job, request.source, &solver)?;
    let solved = solution.as_ref().map(|table| &table.solved);

    let mut hint = solver.quick_hint(&state)?;
    let located = solved.map(|solved| solved.locate(&state)).transpose()?;
    // The state may be on another solution that is as short.
    let on_another = hint.as_ref().filter(|hint| hint.on_solution);
    let step = located.flatten().or_else(|| on_another?.from_start.clone());
    let place = match &hint {
        _ if step.is_some() => "on the solution",
        Some(Hint { to_goal: None, .. }) => "cut off from the goal",
        Some(_) => "off the solution",
        None => "too large to work out here",
    };

    if let Aim::Start = request.aim {
        hint = solver
            .clone()
            .ending_at(solver.start()?)?
            .quick_hint(&state)?;
    }
    let distance = hint.as_ref().and_then(|hint| hint.to_goal.as_ref());
    let way = match (request.aim, distance, &hint) {
        (Aim::Goal, Some(_), _) => "it is already solved",
        (Aim::Start, Some(_), _) => "it is already at the start",
        (Aim::Goal, None, Some(_)) => "no legal moves lead to the goal",
        (Aim::Start, None, Some(_)) => "no legal moves lead to the start",
        _ if solved.is_some() => "at this size, the way is known only along the solution",
        _ => "at this size, the way is too much for this page to work out",
    };
    let next = hint.as_ref().and_then(|hint| hint.ahead.first());
    let can_enter = |step: &&_| solved.is_some_and(|solved| solved.prepare_skip(step).is_ok());
    let entered = step.as_ref().filter(can_enter);
    let word = solution
        .as_ref()
        .and_then(|table| table.word(&state, entered));
    Ok(Guidance {
        distance: distance.map(ToString::to_string),
        is_exact: distance.is_some() && hint.as_ref().is_some_and(|hint| hint.optimal),
        next: next.map(|next| Choice::new(&solver, &state, next.step)),
        way,
        place,
        step: step.map(|step| step.to_string()),
        length: solved.map(|solved| solved.length().to_string()),
        optimal: solved.is_some_and(|solved| solved.optimal),
        word: word.map(|word| word.to_string()),
    })
}

pub(super) fn seek(job: &Job<'_>, request: SeekRequest) -> Result<Sought> {
    let step = num::parse(&request.step.replace([',', ' '], ""))?;
    let solver = job
        .solver(&request.source)?
        .pieces(PIECES.admit(request.pieces)?)
        .or_bound(true);
    let Some(GrayTable { solved, .. }) = solution(job, request.source, &solver)? else {
        return Err(Error::input("no solution is known at this size"));
    };
    let step = step.min(solved.length().clone());
    solved.prepare_skip(&step)?;
    Ok(Sought {
        state: solved.state_after(&step).to_string(),
        step: step.to_string(),
    })
}
