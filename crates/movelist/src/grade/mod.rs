//! Grades a list: `infer` settles its size and numbering, `resolve` finds each move, `replay`
//! makes them, and `progress` measures them against the shortest way.

mod infer;
mod progress;
mod replay;
mod report;
mod request;
mod resolve;

use crpuzzle_core::Result;

use crate::entry::{Entry, Findings, Flaw, Part};
use crate::exercise::Exercise;
use progress::Tracker;
pub use progress::{Distances, Trace};
use replay::Replay;
pub use report::{Fault, Grade, TraceRow, Verdict};
pub use request::{Meaning, Request};

/// A list that is being graded, a part at a time.
pub(crate) struct Grading<'a, 't> {
    exercise: Exercise<'a>,
    progress: Tracker<'a>,
    trace: Option<Trace<'t>>,
    /// `None` before the first part.
    replay: Option<Replay<'a>>,
    notes: Vec<String>,
}

impl<'a, 't> Grading<'a, 't> {
    pub fn new(
        exercise: Exercise<'a>,
        distances: &'a mut dyn Distances,
        trace: Option<Trace<'t>>,
    ) -> Self {
        let progress = Tracker::new(distances, exercise.goal, exercise.definition.encoding());
        Self {
            exercise,
            progress,
            trace,
            replay: None,
            notes: Vec::new(),
        }
    }

    pub fn take(&mut self, part: Part<'_>) -> Result<()> {
        let replay = if let Some(replay) = &mut self.replay {
            self.progress
                .look_for_waste(&replay.made, &replay.board.state)?;
            replay.made.clear();
            replay.play(part.entries);
            replay
        } else {
            let (replay, note) = infer::play(self.exercise, &part)?;
            self.notes.extend(note);
            self.replay.insert(replay)
        };
        match &mut self.trace {
            Some(trace) => self
                .progress
                .trace(&replay.made, &replay.board.state, trace),
            None => Ok(()),
        }
    }

    pub fn finish(mut self, findings: Findings) -> Result<Grade> {
        let replay = self.replay.expect("every list has a last part");
        let moves = replay.moves;
        let unclear = findings
            .flaw
            .map(|(line, flaw)| Fault::new(moves + 1, line, flaw));
        let unreadable = unclear.or(replay.unreadable.clone()).or(replay.doubt());
        let optimum = self.progress.optimum(&replay.board.start)?;
        let as_read = if replay.illegal.is_some() {
            Verdict::Illegal
        } else if !replay.is_solved() {
            Verdict::Unfinished
        } else if optimum == Some(moves.into()) {
            Verdict::Optimal
        } else {
            Verdict::Solved
        };
        let verdict = unreadable.as_ref().map_or(as_read, |_| Verdict::Unreadable);
        let is_read = replay.unreadable.is_none()
            && matches!(findings.flaw, None | Some((_, Flaw::SecondList)));
        if verdict != Verdict::Optimal {
            self.progress
                .look_for_waste(&replay.made, &replay.board.state)?;
        }
        let to_goal = self.progress.distance(&replay.board.state)?;
        let limit = self.progress.limit.filter(|_| verdict != Verdict::Optimal);
        let mut notes = self.notes;
        notes.extend(remarks(&findings, &replay));
        if unreadable.is_some() {
            notes.clear();
        }
        if let Some(limit) = &limit {
            notes.push(format!(
                "legality was checked, but distances are unknown: {limit}"
            ));
        }
        Ok(Grade {
            verdict,
            as_read: (is_read && unreadable.is_some()).then_some(as_read),
            moves,
            pieces: replay.board.start.pieces(),
            lines: findings.lines,
            optimum,
            first_illegal: replay.illegal.as_ref().map(|fault| fault.number),
            first_wasted: self.progress.wasted.as_ref().map(|fault| fault.number),
            end_state: replay.board.state,
            to_goal,
            illegal: replay.illegal,
            wasted: self.progress.wasted,
            unreadable,
            distances_known: limit.is_none(),
            notes,
        })
    }
}

/// What the writer should know about the text around the moves.
fn remarks(findings: &Findings, replay: &Replay<'_>) -> impl Iterator<Item = String> {
    let moves = replay.moves;
    let skipped = replay.skipped.as_ref().map(|fault| fault.line);
    let skipped = skipped.map(|line| format!("line {line} resembles a move, and was passed over"));
    let count = findings.count.and_then(|Entry { line, said }| {
        let count = said.phrase()?.piece.number()?;
        let remark = format!("line {line} gives the length as {count}, but the list has {moves}");
        (u64::from(count) != moves).then_some(remark)
    });
    skipped.into_iter().chain(count)
}
