//! What only a whole run shows about its bare numbers: whether they are steps, pieces or a count.

use crpuzzle_core::Base;

use super::line::{Kind, Wording};
use super::run::Run;
use crate::entry::{Entry, Place, Said, Which};
use crate::exercise::Exercise;

impl Run {
    /// The number on a line that holds nothing else. It may be a piece, or a count.
    pub fn lone_number(&self) -> Option<Entry> {
        let is_lone = self.kind == Kind::Bare
            && self.is_single()
            && self.phrases().all(|phrase| phrase.to.is_none());
        self.entries.first().copied().filter(|_| is_lone)
    }

    /// Whether the numbers before its moves only rise, and are too many to be pieces.
    pub fn has_steps_for_leads(&self, pieces: Option<usize>) -> bool {
        /// No list of unknown size moves its pieces in order for longer.
        const USUAL_RISE: usize = 2;
        /// So many in a row settle it.
        const LONG_RISE: usize = 64;
        let most = pieces.unwrap_or(USUAL_RISE);
        let leads = self
            .phrases()
            .take(most + LONG_RISE)
            .filter_map(|phrase| match phrase.piece {
                Which::Lead(lead) => Some(lead),
                _ => None,
            });
        self.leads_are_steps || (leads.clone().is_sorted_by(|a, b| a < b) && leads.count() > most)
    }
}

pub(super) fn settle(run: &mut Run, exercise: &Exercise<'_>) {
    run.leads_are_steps = run.has_steps_for_leads(exercise.size.given());
    if run.leads_are_steps {
        let phrases = run.entries.iter_mut().filter_map(Entry::phrase_mut);
        let led = phrases.filter(|phrase| matches!(phrase.piece, Which::Lead(_)));
        led.for_each(|phrase| phrase.piece = Which::Unsaid);
    }
    // With two positions, `1 2 1` is three pieces unless it stands among other such rows.
    let may_be_pieces =
        exercise.definition.positions() == 2 && exercise.notation.base != Some(Base::One);
    let has_pieces = || run.phrases().any(|phrase| phrase.to.is_none());
    if run.wording == Wording::PIECES && ((may_be_pieces && run.is_single()) || has_pieces()) {
        run.entries = run.entries.iter().flat_map(as_pieces).collect();
    }
}

fn as_pieces(entry: &Entry) -> Vec<Entry> {
    let phrase = entry.said.phrase().unwrap_or_default();
    match (phrase.piece, phrase.from, phrase.to) {
        (Which::Lead(a), Some(Place::Numbered(b @ 1..)), Some(Place::Numbered(c @ 1..))) => {
            let pieces = [a, b.into(), c.into()].map(Said::piece);
            pieces.map(|said| Entry::new(entry.line, said)).into()
        }
        _ => vec![*entry],
    }
}

/// Takes out the lone numbers beside the lists, and returns one as the count of the moves.
pub(super) fn take_count(runs: &mut Vec<Run>, exercise: &Exercise<'_>) -> Option<Entry> {
    let is_piece = runs.len() == 1 && !exercise.definition.encoding().is_stacking();
    let lone = runs.extract_if(.., |run| run.lone_number().is_some() && !is_piece);
    let count = lone.last().and_then(|run| run.lone_number());
    count.or_else(|| runs.iter_mut().find_map(take_from_pieces))
}

/// Among pieces, a count stands on the first or last line by itself, and is larger than any.
fn take_from_pieces(run: &mut Run) -> Option<Entry> {
    let others = run.entries.len().saturating_sub(1);
    let is_count = |&index: &usize| {
        let Entry { line, said } = run.entries[index];
        let rest = run.entries.iter().filter(|entry| entry.line != line);
        let pieces = rest.filter_map(|entry| entry.said.phrase()?.piece.number());
        let smaller = pieces.filter(|&piece| (piece as usize) < others);
        said == Said::piece(others as u32) && smaller.count() == others
    };
    let may_have_count = run.wording == Wording::PIECES && others > 0 && !run.is_released;
    let index = may_have_count.then(|| [0, others].into_iter().find(is_count))??;
    Some(run.entries.remove(index))
}
