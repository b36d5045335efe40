//! Finds where a plan passes through a state, without making its moves.
//!
//! The plan is run backward. A call is entered only if the pieces that it leaves alone are already
//! where the state has them, and is otherwise undone in one step.

use foldhash::HashSet;

use super::program::Item;
use crate::{Budget, Move, Plan, Result, Solution, State, num::UBig};

/// Going through this many pieces is about one step of work.
const PIECES_PER_STEP: usize = 16;

/// Where each piece that a procedure moves is before it runs, from piece 1 up.
type Origins = Vec<Option<u8>>;

impl Plan {
    /// The most moves after which the plan is in `state`, which has its size; `None` if it never is.
    pub fn locate(&self, state: &State, budget: &mut Budget) -> Result<Option<UBig>> {
        let items: usize = self.fold(|items, _| items.len()).into_iter().sum();
        budget.spend((items * state.pieces() / PIECES_PER_STEP) as u64)?;
        let origins = self.fold(origins);
        let wanted: Vec<u8> = state.digits().iter().rev().copied().collect();
        let mut moves = self.length().clone();
        let mut now: Vec<u8> = self
            .state_after(&moves)
            .digits()
            .iter()
            .rev()
            .copied()
            .collect();
        let mut stack = vec![self.end_of(self.main(), 0)];
        // A call that did not pass through the state will not do so the next time.
        let mut entered = HashSet::default();
        while now != wanted {
            budget.spend(1 + (now.len() / PIECES_PER_STEP) as u64)?;
            let Some(item) = self.step_back(&mut stack) else {
                return Ok(None);
            };
            match item {
                Item::Move(step) => {
                    for change in step.moving() {
                        now[index_of(change)] = change.from;
                    }
                    moves -= 1u8;
                }
                Item::Call(callee, offset) => {
                    let before = || raised(&origins[callee.index()], offset);
                    let mut pieces = now.iter().zip(&wanted).zip(before());
                    if pieces.all(|((now, wanted), origin)| origin.is_some() || now == wanted)
                        && entered.insert((callee, offset))
                    {
                        stack.push(self.end_of(callee, offset));
                        continue;
                    }
                    for (position, origin) in now.iter_mut().zip(before()) {
                        *position = origin.unwrap_or(*position);
                    }
                    moves -= self.length_of(callee);
                }
            }
        }
        Ok(Some(moves))
    }
}

fn origins(items: &[Item], of_callees: &[Origins]) -> Origins {
    let mut origins = Origins::new();
    let mut note = |index: usize, origin: Option<u8>| {
        origins.resize(origins.len().max(index + 1), None);
        origins[index] = origins[index].or(origin);
    };
    for item in items {
        match *item {
            Item::Move(step) => {
                for change in step.moving() {
                    note(index_of(change), Some(change.from));
                }
            }
            Item::Call(callee, offset) => {
                for (index, &origin) in (offset.into()..).zip(&of_callees[callee.index()]) {
                    note(index, origin);
                }
            }
        }
    }
    origins
}

/// The origin of every piece, for a call with this offset.
fn raised(origins: &Origins, offset: u16) -> impl Iterator<Item = Option<u8>> {
    let below = std::iter::repeat_n(None, offset.into());
    below
        .chain(origins.iter().copied())
        .chain(std::iter::repeat(None))
}

fn index_of(change: Move) -> usize {
    usize::from(change.piece) - 1
}
