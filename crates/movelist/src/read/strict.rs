//! Reads a text, or its last `<answer>` block, that is one list in one form and nothing else.

use std::io::Read;
use std::mem::take;

use crpuzzle_core::{Encoding, Result};
use serde_json::value::RawValue;

use super::line::{self, Scanner, Token};
use super::lines;
use super::run::Gap;
use super::states::{Stage, States};
use super::table::{self, Table};
use crate::entry::{Entry, Findings, Flaw, Part, Place, Said, Which};
use crate::entry::{MAX_HELD, MAX_HELD_UNSIZED, Sink};
use crate::exercise::Exercise;

/// No triple is longer, however it is indented.
const MAX_TRIPLE_BYTES: usize = 1 << 10;

/// Reads `input`, and gives the list to `sink` in one or more parts.
pub(crate) fn strictly(
    input: impl Read,
    scanner: &mut Scanner,
    exercise: Exercise<'_>,
    sink: Sink<'_>,
) -> Result<Findings> {
    let most = exercise.size.given().map_or(MAX_HELD_UNSIZED, |_| MAX_HELD);
    let mut list = List::default();
    let mut is_released = false;
    lines::for_each(input, |line, mut text| {
        exercise.cancel.check()?;
        if let Some((_, inside)) = text.rsplit_once("<answer>") {
            text = inside;
            list = List::default();
            list.open_block = Some(line);
            list.findings.flaw = is_released.then_some((line, Flaw::TooManyLists));
        }
        list.read(line, text, scanner, &exercise);
        if list.entries.len() > most {
            is_released = true;
            list.release(false, sink)?;
        }
        Ok(())
    })?;
    let open_array = list
        .findings
        .lines
        .filter(|_| matches!(list.form, Form::Triples(_)));
    if let Some(line) = open_array.map(|[_, last]| last).or(list.open_block) {
        list.findings.report(line, Flaw::CutOff);
    }
    list.release(true, sink)?;
    Ok(list.findings)
}

#[derive(Default)]
struct List {
    form: Form,
    entries: Vec<Entry>,
    findings: Findings,
    /// The line of an `<answer>` that has not been closed.
    open_block: Option<u64>,
    is_past_block: bool,
    /// One that `solve` prints, with a move or a state in each row.
    table: Option<Table>,
}

#[derive(Default)]
enum Form {
    #[default]
    Unknown,
    /// A move to a line.
    Moves,
    States(States),
    /// A JSON array, with its text since the last whole triple.
    Triples(String),
    /// The array has ended.
    Closed,
}

impl List {
    fn release(&mut self, is_last: bool, sink: Sink<'_>) -> Result<()> {
        let pieces = match &self.form {
            Form::States(states) => Some(states.start.pieces()),
            _ => None,
        };
        let entries = &take(&mut self.entries);
        sink(Part {
            entries,
            pieces,
            is_last,
        })
    }

    fn read(&mut self, line: u64, text: &str, scanner: &Scanner, exercise: &Exercise<'_>) {
        let end = self.open_block.and_then(|_| text.find("</answer>"));
        let text = text[..end.unwrap_or(text.len())].trim();
        if !text.is_empty() && !self.is_past_block && self.findings.flaw.is_none() {
            let mut room = String::new();
            let row = self
                .table
                .as_ref()
                .map_or(Some(text), |table| table.row(text, &mut room));
            match row.and_then(|row| self.moves(line, row, scanner, exercise)) {
                Some(moves) => self
                    .entries
                    .extend(moves.into_iter().map(|said| Entry::new(line, said))),
                None => self.findings.report(line, Flaw::NotStrict),
            }
            self.findings.lines.get_or_insert([line; 2])[1] = line;
        }
        self.is_past_block |= self.open_block.take_if(|_| end.is_some()).is_some();
    }

    /// The moves on a line; `None` if it does not keep to the form.
    fn moves(
        &mut self,
        line: u64,
        text: &str,
        scanner: &Scanner,
        exercise: &Exercise<'_>,
    ) -> Option<Vec<Said>> {
        let mut moves = Vec::new();
        let one_move = |text: &str| {
            scanner
                .saying(text)
                .or_else(|| plain_move(text, exercise.definition.encoding()))
        };
        match &mut self.form {
            Form::Unknown => {
                if let Some(table) = Table::printed(text) {
                    self.table = Some(table);
                    return Some(moves);
                }
                let start = States::opening(line, text, exercise).filter(|_| is_state(text));
                let array = text.trim_start_matches("moves = ").strip_prefix('[');
                let (form, text) = match (start, array) {
                    (Some(states), _) => (Form::States(states), text),
                    (None, Some("]")) => (Form::Closed, ""),
                    // With a comma before it, the first triple is like the others.
                    (None, Some(rest)) => (Form::Triples(",".to_owned()), rest),
                    (None, None) => (Form::Moves, text),
                };
                self.form = form;
                return self.moves(line, text, scanner, exercise);
            }
            Form::States(states) => {
                let is_read =
                    is_state(text) && states.read(line, text, Gap::None, exercise, &mut moves);
                states.stage = Stage::Begun;
                return (is_read && moves.len() == usize::from(line > states.line))
                    .then_some(moves);
            }
            Form::Moves => match table::printed_record(text).unwrap_or(text) {
                // The start, as JSON Lines and CSV have it.
                "" | ",," => {}
                text => moves.push(one_move(text)?),
            },
            Form::Triples(item) => {
                let mut parts = text.split_inclusive(']');
                while let Some(part) = parts.next() {
                    item.push_str(part.trim());
                    if item == "]" {
                        self.form = Form::Closed;
                        return parts.next().is_none().then_some(moves);
                    } else if item.ends_with(']') || item.len() > MAX_TRIPLE_BYTES {
                        let triple = item.strip_prefix(',')?;
                        let cells: [&RawValue; 3] = serde_json::from_str(triple).ok()?;
                        let cells = cells.map(|cell| cell.get().trim_matches('"'));
                        moves.push(one_move(&cells.join(","))?);
                        item.clear();
                    }
                }
            }
            Form::Closed => return text.is_empty().then_some(moves),
        }
        Some(moves)
    }
}

/// Whether a line is a word or a bracket, with no label, comment or arrow.
fn is_state(text: &str) -> bool {
    let is_in_state = |c: char| c.is_alphanumeric() || "()[],".contains(c);
    text.split(", ").all(|part| part.chars().all(is_in_state))
}

/// The move `1 0 2`, `1,A,C` or "move disc 1 from A to C".
fn plain_move(text: &str, encoding: &Encoding) -> Option<Said> {
    let name = |cell| Some(Token::Name(Place::Named(encoding.position_named(cell)?)));
    let number = |cell: &str| Some(Token::Number(cell.parse().ok()?, cell.len() as u8));
    let value = |cell| number(cell).or_else(|| name(cell));
    let (piece, from, to) =
        if let Some(rest) = text.strip_prefix("move ").or(text.strip_prefix("Move ")) {
            let (piece, route) = rest.strip_prefix(encoding.piece())?.split_once(" from ")?;
            let (from, to) = route.split_once(" to ")?;
            (piece.trim_start(), name(from)?, name(to)?)
        } else {
            let (piece, route) = text.split_once([' ', ','])?;
            let (from, to) = route.split_once([' ', ','])?;
            (piece, value(from)?, value(to)?)
        };
    line::said(Which::Number(piece.parse().ok()?), Some(from), to, encoding)
}
