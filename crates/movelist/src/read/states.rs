//! Lists of states. One begins with the start, and each later state is read as the move to it.

use crpuzzle_core::{Base, Move, Notation, State};

use super::run::Gap;
use crate::entry::Said;
use crate::exercise::Exercise;

/// The ways to cut a line into states.
const CUTTINGS: [fn(&str) -> Vec<&str>; 5] = [
    |text| vec![text.trim_matches([' ', '.', '*', '`', '|'])],
    |text| groups(text, "]]"),
    |text| groups(text, if text.contains('(') { ")" } else { "]" }),
    |text| words(text),
    // After the number of the step.
    |text| words(text).into_iter().skip(1).collect(),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// Only the start has been shown.
    Opened,
    /// The start may be something else, so that only a move away from it begins the list.
    Doubtful,
    Begun,
    /// Something else has followed the start, so that any more states are only pictures.
    Pictures,
}

/// A list of states that has shown the start.
#[derive(Debug)]
pub(super) struct States {
    pub start: State,
    /// Where the start was shown.
    pub line: u64,
    pub stage: Stage,
    notation: Notation,
    has_stacks: bool,
    last: Vec<u8>,
    next: Vec<u8>,
}

impl States {
    /// The list that opens on this line, if it shows the start.
    pub fn opening(line: u64, text: &str, exercise: &Exercise<'_>) -> Option<Self> {
        let size = exercise.size.given();
        let is_start = |start: &State| {
            size.is_none_or(|size| size == start.pieces())
                && exercise.start.contains(start.digits())
        };
        let in_base = |base| {
            let mut notation = exercise.notation;
            notation.base = notation.base.or(Some(base));
            let mut starts = readings(text, notation, exercise).map(|mut all| all.remove(0));
            Some((notation, starts.find(is_start)?))
        };
        // A lone 1 is more likely a piece than a state that counts from 1.
        let may_count_from_one = text.len() > 1 || size.is_some();
        let (notation, start) =
            in_base(Base::Zero).or_else(|| in_base(Base::One).filter(|_| may_count_from_one))?;
        Some(Self {
            last: start.digits().to_vec(),
            next: Vec::new(),
            start,
            line,
            stage: Stage::Opened,
            notation,
            has_stacks: has_stacks(text),
        })
    }

    /// The states on a line that holds nothing else but a label.
    pub fn parse(&self, text: &str, exercise: &Exercise<'_>) -> Option<Vec<State>> {
        let fits = |all: &Vec<State>| all.iter().all(|state| state.pieces() == self.last.len());
        readings(text, self.notation, exercise)
            .find(fits)
            .filter(|_| has_stacks(text) || !self.has_stacks)
    }

    /// Adds the moves to the states on this line. False if it holds anything else.
    #[inline]
    pub fn read(
        &mut self,
        line: u64,
        text: &str,
        gap: Gap,
        exercise: &Exercise<'_>,
        moves: &mut Vec<Said>,
    ) -> bool {
        let is_begun = self.stage == Stage::Begun;
        let is_apart = gap > Gap::Blank;
        if is_begun
            && !is_apart
            && self.read_plain(text.as_bytes(), exercise.definition.positions())
        {
            moves.push(change(&self.last, &self.next));
            std::mem::swap(&mut self.last, &mut self.next);
            return true;
        }
        // After prose, the start begins another list.
        let is_anew = |all: &Vec<State>| is_begun && is_apart && all[0] == self.start;
        let Some(all) = self.parse(text, exercise).filter(|all| !is_anew(all)) else {
            return false;
        };
        // "000 -> 002" and "Final state: 222" show again where the list stands.
        let is_echo =
            all[0].digits() == self.last && (all.len() > 1 || text.contains(':') || !is_begun);
        for state in &all[usize::from(is_echo)..] {
            let said = change(&self.last, state.digits());
            let has_windows = exercise.definition.rules().has_windows();
            let is_step = matches!(said, Said::Exact(step) if has_windows || step.tail.is_empty());
            let is_next = self.stage == Stage::Opened && line <= self.line + 1;
            if self.stage != Stage::Begun && !is_step && !is_next {
                self.stage = Stage::Pictures;
                return false;
            }
            self.stage = Stage::Begun;
            moves.push(said);
            self.last.copy_from_slice(state.digits());
        }
        true
    }

    /// Reads `0120` or `(0,1,2,0)` into `next`, as a million lines must be read.
    #[inline]
    fn read_plain(&mut self, text: &[u8], positions: u8) -> bool {
        let zero = b'0' + self.notation.base.map_or(0, Base::first);
        self.next.clear();
        if let [b'(', cells @ .., last, b')'] = text {
            let digit = |&[digit, sign]: &[u8; 2]| if sign == b',' { digit } else { 0 };
            self.next.extend(cells.as_chunks().0.iter().map(digit));
            self.next.push(if cells.len() % 2 == 0 { *last } else { 0 });
        } else {
            self.next.extend(text);
        }
        self.next
            .iter_mut()
            .for_each(|digit| *digit = digit.wrapping_sub(zero));
        let fits = self.next.len() == self.last.len() && !self.notation.lowest_first;
        fits && self.next.iter().copied().max() < Some(positions.min(b':' - zero))
    }
}

/// Each way in which the line is states, and nothing else but a label.
fn readings(
    text: &str,
    notation: Notation,
    exercise: &Exercise<'_>,
) -> impl Iterator<Item = Vec<State>> {
    /// A longer label may be a move.
    const MAX_LABEL_WORDS: usize = 3;
    let is_label =
        |text: &str| text.split(' ').count() <= MAX_LABEL_WORDS && !text.contains(['[', '>', '→']);
    let text = text.split('#').next().unwrap_or_default();
    let labelled = text
        .split_once([':', '='])
        .filter(|(label, _)| is_label(label));
    let text = labelled.map_or(text, |(_, rest)| rest);
    // Most lines are no states, and a failure to read one is slow.
    let encoding = exercise.definition.encoding();
    let names = encoding.names();
    let is_in_state = |letter: u8| {
        let is_same = |other: u8| other.eq_ignore_ascii_case(&letter);
        (b'a'..=b'z').take(names.len()).any(is_same)
            || names.iter().any(|name| name.bytes().any(is_same))
    };
    let is_long_enough = text.len() >= exercise.size.given().unwrap_or(1);
    let is_possible = is_long_enough
        && text
            .bytes()
            .filter(u8::is_ascii_alphabetic)
            .all(is_in_state);
    let cuttings = CUTTINGS.iter().filter(move |_| is_possible);
    cuttings.filter_map(move |cut| {
        let is_one = |part: &str| part.matches(['[', '(']).nth(names.len() + 1).is_none();
        let state = |part| is_one(part).then(|| notation.state(part, encoding).ok())?;
        let all: Vec<State> = cut(text).into_iter().map(state).collect::<Option<_>>()?;
        Some(all).filter(|all| !all.is_empty())
    })
}

fn has_stacks(text: &str) -> bool {
    text.matches('[').nth(1).is_some()
}

/// The parts that end in `close`, each from the brackets that it closes.
fn groups<'t>(text: &'t str, close: &str) -> Vec<&'t str> {
    let is_between = |c: char| !c.is_alphanumeric() && !"[(?".contains(c);
    let parts = text
        .split_inclusive(close)
        .map(|part| part.trim_start_matches(is_between));
    let own = |part: &'t str| {
        let opened = part.len() - part.trim_start_matches(['[', '(']).len();
        &part[opened.saturating_sub(close.len())..]
    };
    parts.filter(|part| !part.is_empty()).map(own).collect()
}

/// The words of a line, unless they are the digits of one state.
fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '?');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let are_states = words.iter().skip(1).all(|word| word.len() > 1);
    if are_states { words } else { Vec::new() }
}

/// The move from one state to another of the same size.
#[inline]
fn change(old: &[u8], new: &[u8]) -> Said {
    let differs = |(old, new): (&u8, &u8)| old != new;
    let Some(last) = old.iter().zip(new).rposition(differs) else {
        return Said::Jump(None);
    };
    let piece = |index: usize| old.len() - index;
    if old[..last] == new[..last] {
        return Said::Exact(Move::new(piece(last), old[last], new[last]));
    }
    let first = old.iter().zip(new).position(differs).unwrap_or(last);
    let window = Move::window(piece(first), &old[first..=last], &new[first..=last]);
    let jump = Said::Jump(Some([piece(first) as u16, piece(last) as u16]));
    window.map_or(jump, Said::Exact)
}
