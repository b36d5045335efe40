//! The length of a shortest path, for rules that let the high pieces move only at a few doors.
//!
//! The lowest pieces make a tile, and a **door** is a tuple of theirs at which a higher piece may
//! move. With four pegs, one tuple in a hundred is a door, or fewer. The distances between doors
//! are the same in every tile, so they are found once, and a [`wave`] holds only the [`labels`] of
//! each tile's doors.
//!
//! A wave has sent on every label below its radius. So once the radii of two waves add up to more
//! than a path's length, both have crossed one of its moves between tiles, and the later to cross
//! has seen the other's label.

mod labels;
mod tiling;
mod wave;

use crpuzzle_core::{Result, Rules, State, Symmetry};

use super::allowance::SearchBudget;
use tiling::{DoorPermutation, DoorTiling};
use wave::{DoorWave, Opposite};

/// The distances between doors are found by this many visits to tuples in one step of work.
const VISITS_PER_STEP: u64 = 8;

pub(super) enum DoorAnswer {
    Length(u64),
    NoPath,
    /// The rules, the ends or the work that is left do not suit this kind of search.
    Declined,
}

/// Whether the rules suit this kind of search at this size.
pub(crate) fn has_few_doors(rules: &Rules, pieces: usize) -> bool {
    DoorTiling::new(rules, pieces).is_some()
}

/// Each wave has its own `symmetry`: that which preserves its end.
pub(super) fn length(
    rules: &Rules,
    [start, goal]: [&State; 2],
    symmetry: impl Fn(&State) -> Symmetry,
    allowance: &mut SearchBudget,
) -> Result<DoorAnswer> {
    let Some(tiling) = DoorTiling::new(rules, start.pieces()) else {
        return Ok(DoorAnswer::Declined);
    };
    let set_up = tiling.doors.len() as u64 * u64::from(tiling.tuples) / VISITS_PER_STEP;
    let shares_tile = tiling.split(start).0 == tiling.split(goal).0;
    if shares_tile || set_up > allowance.budget.left() / 2 {
        return Ok(DoorAnswer::Declined);
    }
    allowance.charge(set_up, tiling.set_up_bytes())?;
    let cancel = allowance.budget.limits().cancel.clone();
    let Some(forward) = DoorWave::new(tiling, start, &symmetry(start), None, &cancel)? else {
        return Ok(DoorAnswer::Declined);
    };
    let mirror = Symmetry::mirror(rules, start, goal);
    let mut waves = vec![forward];
    if mirror.is_none() {
        let tiling = DoorTiling::new(&rules.reversed(), start.pieces());
        let tiling = tiling.expect("the reverse of a rule has the same doors");
        match DoorWave::new(tiling, goal, &symmetry(goal), Some(&waves[0]), &cancel)? {
            Some(backward) => waves.push(backward),
            None => return Ok(DoorAnswer::Declined),
        }
    }
    meet(&mut waves, mirror.as_deref(), allowance)
}

/// Advances the smaller wave, until no path can be shorter than the best. With a mirror, there is
/// one wave, whose image comes from the goal.
fn meet(
    waves: &mut [DoorWave],
    mirror: Option<&[u8]>,
    allowance: &mut SearchBudget,
) -> Result<DoorAnswer> {
    let views: Vec<Vec<DoorPermutation>> = waves.iter().map(|wave| wave.views(mirror)).collect();
    let last = waves.len() - 1;
    let mut best = u64::MAX;
    while let (Some(near), Some(far)) = (waves[0].radius(), waves[last].radius())
        && near + far <= best
    {
        let mover = if waves[last].held() < waves[0].held() {
            last
        } else {
            0
        };
        let batch = waves[mover].relax_nearest();
        let opposite = Opposite {
            wave: &waves[last - mover],
            views: &views[mover],
        };
        let (messages, shortest) = waves[mover].messages(&batch, opposite);
        best = best.min(shortest);
        let states = waves[mover].deliver(messages);
        allowance.note_layer(near + far, states << u8::from(mirror.is_some()));
        allowance.charge(batch.work, waves.iter().map(DoorWave::bytes).sum())?;
    }
    Ok(match best {
        u64::MAX => DoorAnswer::NoPath,
        length => DoorAnswer::Length(length),
    })
}
