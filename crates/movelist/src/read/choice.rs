//! Chooses the run that is the answer. The choice never depends on the verdict that it leads to.
//!
//! The last `moves = [...]` is the answer. Otherwise the longest run is, of those after the last
//! "final answer". A later run must then be a repeat of it, or a short excerpt.

use crpuzzle_core::{Encoding, Result};

use super::line::{Kind, Wording};
use super::run::{Gap, Run};
use crate::entry::{Entry, Findings, Flaw, Phrase, Said};
use crate::exercise::Exercise;

/// A recap may pick out this many moves from here and there.
const MAX_HIGHLIGHTS: usize = 12;
/// So few moves among other text may be a plan or an example.
const FEW: usize = 3;

/// Takes out the answer, and notes what the text around it means for it.
pub(super) fn take_answer(
    runs: &mut Vec<Run>,
    first_text: Option<u64>,
    findings: &mut Findings,
    exercise: &Exercise<'_>,
) -> Result<Option<Run>> {
    let encoding = exercise.definition.encoding();
    let Some(index) = choose(runs, exercise) else {
        // One piece is a list, where that is enough to say a move.
        return Ok(runs.pop_if(|run| run.lone_number().is_some()));
    };
    let mut answer = runs.remove(index);
    findings.lines = Some([answer.first.line, answer.last.line]);
    answer.doubt_beginning(&runs[..index], first_text);
    let mut gap = Gap::None;
    for run in &runs[index..] {
        exercise.cancel.check()?;
        gap = gap.max(run.gap);
        let line = run.first.line;
        let is_rival = || !run.is_figures(encoding) && answer.is_rivalled_by(run, gap);
        let may_go_on = || {
            let follows = answer.is_followed_by(run, exercise.size.given());
            !answer.is_assigned() && follows.unwrap_or(run.is_list() && !run.is_figures(encoding))
        };
        match run.kind {
            kind if kind < Kind::Loose => {}
            _ if gap <= Gap::Blank && answer.is_echoed_by(run) => {}
            _ if answer.is_repeated_by(run) => answer.take_pieces_from(run),
            _ if is_rival() => findings.report(line, Flaw::SecondList),
            _ if gap == Gap::None && run.first.layout == answer.last.layout => {
                answer.push(line, Said::SKIPPED)
            }
            _ if may_go_on() => answer.push(line, Said::SEAM),
            _ => {}
        }
        gap = gap.max(Gap::Prose);
    }
    Ok(Some(answer))
}

fn choose(runs: &[Run], exercise: &Exercise<'_>) -> Option<usize> {
    let last = runs.iter().rposition(Run::is_list)?;
    let is_marked = |run: &Run| run.is_assigned() || run.marker.is_heading;
    let first = runs[..=last].iter().rposition(is_marked).unwrap_or(0);
    if runs[first].is_assigned() {
        return Some(first);
    }
    let rank = |run: &Run| {
        let is_moves = !run.is_figures(exercise.definition.encoding());
        let fits = is_moves && !run.is_larger_example(exercise);
        (run.is_released, fits, run.moves())
    };
    // Of equals, the first is the last that this meets.
    let lists = (first..=last).rev().filter(|&index| runs[index].is_list());
    lists.max_by_key(|&index| rank(&runs[index]))
}

impl Run {
    fn is_assigned(&self) -> bool {
        self.marker.is_assignment && self.is_list()
    }

    /// Whether it is more likely figures than moves, as in "fewest moves: 3 -> 7, 4 -> 15".
    fn is_figures(&self, encoding: &Encoding) -> bool {
        let entries = self.entries.iter();
        let possible = entries.filter(|entry| entry.said.is_possible(encoding));
        let is_numbers = self.wording == Wording::PIECES && encoding.is_stacking();
        is_numbers || (!self.is_single() && 2 * possible.count() <= self.moves())
    }

    /// Whether it is headed anew, and moves a piece that this size lacks.
    fn is_larger_example(&self, exercise: &Exercise<'_>) -> bool {
        let pieces = self.phrases().filter_map(|phrase| phrase.piece.number());
        let sizes = pieces.max().zip(exercise.size.given());
        self.gap > Gap::Blank && sizes.is_some_and(|(highest, size)| highest as usize > size)
    }

    /// Whether it is too short to be meant in place of the other.
    fn is_dwarfed_by(&self, other: &Self) -> bool {
        3 * self.moves() < 2 * other.moves()
    }

    /// A repeat may say which pieces move, where this run did not.
    fn take_pieces_from(&mut self, repeat: &Self) {
        let own = self.entries.iter_mut().filter_map(Entry::phrase_mut);
        for (phrase, again) in own.zip(repeat.phrases()) {
            if again.to.and(again.piece.number()).is_some() {
                phrase.complete(Phrase::of(again.piece));
            }
        }
    }

    /// Leaves a doubt where the answer may have lost its first moves, or be no answer at all.
    fn doubt_beginning(&mut self, earlier: &[Self], first_text: Option<u64>) {
        let line = self.first.line;
        let moves = self.moves();
        let is_plan = self
            .phrases()
            .next()
            .is_some_and(|first| first.piece.is_several());
        let is_aside =
            (moves <= FEW && first_text < Some(line - 1)) || (is_plan && first_text < Some(line));
        // A list that is numbered from 1 can only be a later stage of another.
        let may_begin_it = |run: &Self| match run.kind {
            _ if self.is_fresh => run.is_list() && !run.is_single(),
            Kind::Plan => self.gap <= Gap::Blank,
            kind => kind > Kind::Plan,
        };
        let is_anew = self.gap >= Gap::Retry && self.is_fresh;
        let is_preceded = !is_anew && earlier.iter().any(may_begin_it);
        let is_marked = self.marker.is_set() && self.kind != Kind::Loose;
        // "The first three moves = [...]" only quotes a list, but "final answer" is taken at its word.
        let is_final = self.marker.is_right_above && is_marked;
        let quotes = |run: &Self| self.is_dwarfed_by(run) && (moves < FEW || run.contains(self));
        let is_quote = !is_final && earlier.iter().any(quotes);
        if !self.is_released && (is_quote || (!is_marked && (is_aside || is_preceded))) {
            self.entries.insert(0, Entry::new(line, Said::SEAM));
        }
        if is_quote {
            self.push(line, Said::SEAM);
        }
    }

    /// Whether a later run, which is no repeat of this one, could be meant in its place.
    fn is_rivalled_by(&self, later: &Self, gap: Gap) -> bool {
        let is_few = later.kind == Kind::Bare && later.moves() < FEW;
        if self.is_assigned() {
            return self.is_superseded_by(later, gap);
        } else if (later.kind == Kind::Loose || is_few) && later.wording != self.wording {
            return gap == Gap::None && later.kind == self.kind;
        }
        let is_apart = gap > Gap::Blank || (later.kind != Kind::Sure && !self.has_form_of(later));
        !(is_apart && gap != Gap::Retry && self.is_quoted_by(later))
    }

    /// A quotation is short, and is a stretch of the list or a few moves from here and there.
    fn is_quoted_by(&self, later: &Self) -> bool {
        let is_own = |other: Phrase| self.phrases().any(|phrase| phrase.agrees_with(other));
        let may_pick = later.moves() <= MAX_HIGHLIGHTS && !self.opens_like(later);
        let is_picked = may_pick && later.phrases().all(is_own);
        later.is_dwarfed_by(self) && (is_picked || self.contains(later))
    }

    /// What follows `moves = [...]` is most often a walk through it, and may be careless. Not so a
    /// far longer list, one after "wait", or another list of lists that is whole or adds to it.
    fn is_superseded_by(&self, later: &Self, gap: Gap) -> bool {
        let is_short = later.is_dwarfed_by(self);
        let is_anew = self.is_dwarfed_by(later) || (gap == Gap::Retry && later.moves() >= FEW);
        let is_whole = later.nested == 1 && !is_short;
        let is_added = later.nested > 0 && later.first.line == self.last.line + 1;
        is_whole || ((is_anew || is_added) && !self.contains(later))
    }
}
