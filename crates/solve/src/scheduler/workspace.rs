//! The engines that serve one job at a time, and the loop that gives them their turns.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use crpuzzle_core::{Budget, Engine, Error, MAX_PIECES, Puzzle, Reason, Result, Unit};
use foldhash::HashMap;

use super::table::{Situation, Turn, Work};
use crate::backend::{Backend, Materials, Question, Registration, is_declined, unsupported};
use crate::problem::Bounds;

/// Puts a question to one engine.
pub(super) trait Put<T>:
    FnMut(&mut (dyn Backend + 'static), &Question<'_>, &mut Budget) -> Result<T>
{
}

impl<T, F> Put<T> for F where
    F: FnMut(&mut (dyn Backend + 'static), &Question<'_>, &mut Budget) -> Result<T>
{
}

pub(super) struct Workspace {
    pub(super) materials: Materials,
    backends: HashMap<(&'static str, Unit), Box<dyn Backend>>,
}

impl Workspace {
    pub(super) fn new(puzzle: Arc<dyn Puzzle>, is_sound: Option<bool>) -> Self {
        Self {
            materials: Materials {
                puzzle,
                is_sound,
                derived: HashMap::default(),
            },
            backends: HashMap::default(),
        }
    }

    /// Gives the engines their turns, until one answers. A forced engine has only its own turns,
    /// and all the work in the last of them.
    pub(super) fn ask<T>(
        &mut self,
        table: &[Turn],
        mut question: Question<'_>,
        budget: &mut Budget,
        mut put: impl Put<T>,
    ) -> Result<T> {
        self.trim(budget.limits().work);
        let forced = forced_engine(&question);
        let mut situation = Situation {
            rules: self.materials.puzzle.definition().rules().clone(),
            is_for_steps: question.is_for_length && question.problem.unit == Unit::Steps,
            pieces: question.largest,
            work: budget.limits().work,
            left: budget.left(),
            has_learned: false,
            accepts_bound: question.problem.bounds == Bounds::Any,
        };
        question.largest = question.largest.min(MAX_PIECES);
        let mut failures = Failures::default();
        for (place, &(engine, work)) in table.iter().enumerate() {
            if forced.is_some_and(|forced| forced != engine.engine) {
                continue;
            }
            let later = &table[place + 1..];
            question.is_last_turn = later.iter().all(|(next, _)| next.engine != engine.engine);
            let backend = self.backend(engine, question.problem.unit, budget)?;
            situation.has_learned = backend.has_learned();
            let steps = match work {
                Work::Lent(_) if forced.is_some() && question.is_last_turn => u64::MAX,
                Work::Lent(steps) | Work::Apart(steps) => steps(&situation),
                Work::Unmetered => 0,
            };
            let mut turn = |budget: &mut Budget| put(&mut **backend, &question, budget);
            let outcome = match work {
                Work::Unmetered => turn(budget),
                _ if steps == 0 => continue,
                Work::Lent(_) => budget.lend(engine.limit, steps, turn),
                Work::Apart(_) => turn(&mut budget.apart(engine.limit, steps)),
            };
            match outcome {
                Err(error) if is_left_to_others(&error) => failures.add(engine, steps, error),
                settled => return settled,
            }
        }
        Err(failures.into_error())
    }

    fn backend(
        &mut self,
        engine: &Registration,
        unit: Unit,
        budget: &mut Budget,
    ) -> Result<&mut Box<dyn Backend>> {
        Ok(match self.backends.entry((engine.limit, unit)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert((engine.set_up)(&mut self.materials, unit, budget)?),
        })
    }

    /// Drops what the engines keep once it took more than `work`, so that memory does not grow with
    /// the number of jobs.
    fn trim(&mut self, work: u64) {
        let held = self.backends.values().map(|backend| backend.work_held());
        if held.sum::<u64>() > work {
            self.backends.retain(|_, backend| backend.work_held() == 0);
        }
    }
}

/// A recurrence gives only lengths, so forcing it leaves other questions to any engine.
fn forced_engine(question: &Question<'_>) -> Option<Engine> {
    match question.problem.engine {
        Engine::Auto => None,
        Engine::Proof if question.prove.is_none() => None,
        engine => Some(engine),
    }
}

/// A fixed limit holds for every engine.
fn is_left_to_others(error: &Error) -> bool {
    match error {
        Error::Limit(limit) => !matches!(limit.reason, Reason::Fixed { .. }),
        other => is_declined(other),
    }
}

/// Why no engine answered.
#[derive(Default)]
struct Failures {
    /// That of the turn with the most steps, and their number.
    main: Option<(u64, Error)>,
    /// The search's, which has a remedy of its own.
    search: Option<Error>,
}

impl Failures {
    fn add(&mut self, engine: &Registration, steps: u64, error: Error) {
        if engine.engine == Engine::Search {
            self.search = Some(error);
        } else if self.main.as_ref().is_none_or(|(most, _)| steps >= *most) {
            self.main = Some((steps, error));
        }
    }

    fn into_error(self) -> Error {
        match (self.main, self.search) {
            (Some((_, Error::Limit(mut limit))), Some(Error::Limit(search))) => {
                limit.fits = limit.fits.max(search.fits);
                limit.search = Some(search);
                Error::Limit(limit)
            }
            (Some((_, error)), _) | (None, Some(error)) => error,
            (None, None) => unsupported(),
        }
    }
}
