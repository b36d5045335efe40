//! Finds the list in a text, and hands on its moves as they were written.
//!
//! 1. `lines` cuts the text, and `tags` parts thinking from answers.
//! 2. In each `section`, a line loses its `label`, and is read as a row of a `table`, as `states`, or
//!    as a `line` by itself. Adjacent lines that are alike make a `run`.
//! 3. `join` puts together the runs that are one list, and `choice` picks the answer.
//!
//! A `strict` reading does none of this: the text is one list in a short grammar, or is refused.
//!
//! Two rules keep a wrong guess from becoming a wrong verdict. So that no wrong list passes, a move
//! inside the answer is played, and a later list that differs makes it unreadable. So that no right
//! list fails, each guess leaves a `Doubt` in its place.

mod choice;
mod join;
mod label;
mod line;
mod lines;
mod numbers;
mod run;
mod section;
mod states;
mod strict;
mod table;
mod tags;

use std::io::Read;

use crpuzzle_core::Result;

use crate::entry::{Entry, Findings, Flaw, MAX_HELD, MAX_HELD_UNSIZED, Part, Said, Sink};
use crate::exercise::Exercise;
pub(crate) use line::Scanner;
use section::Section;
pub(crate) use strict::strictly;
use tags::Sections;

/// The last moves of a part stay, to tell whether the next line follows on.
const KEPT: usize = 1 << 10;
/// The most runs in one text.
const MAX_RUNS: usize = 10_000;

/// Reads `input`, and gives the list to `sink` in one or more parts.
pub(crate) fn read(
    input: impl Read,
    scanner: &mut Scanner,
    exercise: Exercise<'_>,
    sink: Sink<'_>,
) -> Result<Findings> {
    let mut sections = Sections::default();
    let mut output = Output {
        exercise,
        sink,
        released: None,
        findings: Findings::default(),
    };
    lines::for_each(input, |number, mut line| {
        exercise.cancel.check()?;
        loop {
            let tagged = tags::split(line);
            let is_stopped = output.findings.flaw.is_some();
            if let Some(section) = sections.current().filter(|_| !is_stopped) {
                let text = tagged.map_or(line, |(before, ..)| before);
                section.read(number, text, scanner, &exercise);
                if section.unjoined > MAX_HELD {
                    output.release(number, section)?;
                }
            }
            let Some((_, tag, after)) = tagged else {
                return Ok(());
            };
            sections.pass(number, tag);
            line = after;
        }
    })?;
    output.finish(sections.into_answer())
}

struct Output<'a, 'b> {
    exercise: Exercise<'a>,
    sink: Sink<'b>,
    /// The first line of the run that is being handed on.
    released: Option<u64>,
    findings: Findings,
}

impl Output<'_, '_> {
    /// Hands on a list that is too long to hold.
    fn release(&mut self, line: u64, section: &mut Section) -> Result<()> {
        let pieces = section.pieces();
        let is_sized = self.exercise.size.given().or(pieces).is_some() || self.released.is_some();
        let most = if is_sized { MAX_HELD } else { MAX_HELD_UNSIZED };
        let runs = section.joined(&self.exercise);
        let held: usize = runs.iter().map(|run| run.entries.len()).sum();
        if runs.len() > MAX_RUNS || held > 3 * most {
            self.findings.report(line, Flaw::TooManyLists);
        }
        let Some(run) = runs.iter_mut().rfind(|run| run.entries.len() > most) else {
            return Ok(());
        };
        if *self.released.get_or_insert(run.first.line) != run.first.line {
            self.findings.report(run.first.line, Flaw::SecondList);
            return Ok(());
        }
        run.is_released = true;
        numbers::settle(run, &self.exercise);
        let count = run.entries.len() - KEPT;
        (self.sink)(Part {
            entries: &run.entries[..count],
            pieces,
            is_last: false,
        })?;
        run.entries.drain(..count);
        Ok(())
    }

    fn finish(mut self, mut section: Section) -> Result<Findings> {
        let pieces = section.pieces();
        let first_text = section.first_text;
        let runs = section.joined(&self.exercise);
        runs.iter_mut()
            .for_each(|run| numbers::settle(run, &self.exercise));
        self.findings.count = numbers::take_count(runs, &self.exercise);
        let answer = choice::take_answer(runs, first_text, &mut self.findings, &self.exercise)?;
        let line = answer.as_ref().map(|answer| answer.first.line);
        if self.released.is_some() && self.released != line {
            self.findings
                .report(line.or(first_text).unwrap_or(1), Flaw::SecondList);
        }
        // An empty text has no moves, and nor has a list of states that stops at the start.
        let no_list = first_text.map(|line| Entry::new(line, Said::Broken(Flaw::NoList)));
        let entries = answer.map_or(Vec::from_iter(no_list), |answer| answer.entries);
        (self.sink)(Part {
            entries: &entries,
            pieces,
            is_last: true,
        })?;
        Ok(self.findings)
    }
}
