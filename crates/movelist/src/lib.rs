//! Finds the move list in a text as people and language models write it, and grades it.
//!
//! `read` turns the text into entries, knowing the puzzle's words but not its rules. `grade` plays
//! them, knowing nothing of the text. Memory does not grow with the length of a list.
//! Most programs call this through `Solver::check` in the `crpuzzle` crate.

mod entry;
mod exercise;
mod grade;
mod read;

use std::io::Read;

use crpuzzle_core::{Definition, Move, Result};

use entry::{Entry, Findings, Part, Said};
pub use exercise::{Exercise, Size};
use grade::Grading;
pub use grade::{Distances, Fault, Grade, Meaning, Request, Trace, TraceRow, Verdict};
use read::Scanner;

/// Reads one puzzle's move lists. It remembers the lines that it has met, so keep it for the next.
#[derive(Debug)]
pub struct Reader(Scanner);

impl Reader {
    /// A reader that knows this puzzle's words.
    pub fn new(definition: &Definition) -> Self {
        Self(Scanner::new(definition))
    }

    /// Grades the list in a text of UTF-8 or marked UTF-16, and calls `trace` after each legal move.
    /// A list that cannot be understood is a verdict, and no error.
    pub fn grade(
        &mut self,
        input: impl Read,
        exercise: Exercise<'_>,
        distances: &mut dyn Distances,
        trace: Option<Trace<'_>>,
    ) -> Result<Grade> {
        let mut grading = Grading::new(exercise, distances, trace);
        let read = if exercise.is_strict {
            read::strictly
        } else {
            read::read
        };
        let findings = read(input, &mut self.0, exercise, &mut |part| grading.take(part))?;
        grading.finish(findings)
    }
}

/// Grades moves that need no reading. A fault's `line` is its place in the slice, from 1.
pub fn grade_moves(
    moves: &[Move],
    exercise: Exercise<'_>,
    distances: &mut dyn Distances,
) -> Result<Grade> {
    let entry = |(line, &step)| Entry::new(line, Said::Exact(step));
    let entries: Vec<Entry> = (1..).zip(moves).map(entry).collect();
    let mut grading = Grading::new(exercise, distances, None);
    grading.take(Part {
        entries: &entries,
        pieces: None,
        is_last: true,
    })?;
    grading.finish(Findings::default())
}
