//! Several classifications side by side.

use std::ops::RangeInclusive;

use crpuzzle_analysis::classify::{Classification, Compared, UpperBound};
use crpuzzle_analysis::growth::{Class, Doubt, Evidence};
use crpuzzle_core::num::{UBig, shorten};

use super::words::{big_o, closed_form, duration, growth, tuples};
use crate::phrase::Phrase;
use crate::report::Table;

/// A column's heading, and how a puzzle fills it.
type Column<Cell> = (&'static str, fn(&Classification) -> Cell);

const CLASSES: [Column<Phrase>; 9] = [
    ("puzzle", name),
    ("by structure", |class| class.structure.to_string().into()),
    ("by length", |class| class.class_in_words().into()),
    ("tuples", |class| tuples(class.positions)),
    ("reachable", |class| growth(&class.reachable)),
    ("solution", solution),
    ("m", |class| or_dash(class.pieces.map(|m| m.to_string()))),
    ("length", |class| {
        or_dash(class.length.as_ref().map(|moves| length(class, moves)))
    }),
    ("at 1 a second", |class| {
        or_dash(class.length.as_ref().map(duration))
    }),
];

const FORMULAS: [Column<Phrase>; 3] = [
    ("puzzle", name),
    ("length", formula),
    ("evidence", evidence),
];

const DATA: [Column<String>; 16] = [
    ("name", |class| class.name.clone()),
    ("positions", |class| class.positions.to_string()),
    ("structure", |class| class.structure.to_string()),
    ("class", |class| class.fit.class.to_string()),
    ("base", |class| or_blank(class.fit.growth.base)),
    ("degree", |class| or_blank(class.fit.growth.degree)),
    ("reachable_base", |class| {
        or_blank(class.reachable.growth.base)
    }),
    ("recurrence", |class| {
        or_blank(class.fit.recurrence.as_ref())
    }),
    ("closed_form", |class| or_blank(closed_form(&class.fit))),
    ("evidence", |class| class.fit.evidence.to_string()),
    ("terms", |class| class.fit.terms.to_string()),
    ("optimal", |class| class.optimal.to_string()),
    ("reconstruction", |class| class.reconstruction.to_string()),
    ("pieces", |class| or_blank(class.pieces)),
    ("length", |class| or_blank(class.length.as_ref())),
    ("at_most", |class| {
        or_blank(class.at_most.as_ref().map(big_o))
    }),
];

/// Tables for a reader, each with its title. Long numbers are shortened.
pub fn tables(puzzles: &[Compared], sizes: &RangeInclusive<usize>) -> Vec<(String, Table<Phrase>)> {
    let row = |(index, pieces): (usize, usize)| {
        let cell = |puzzle: &Compared| match puzzle.lengths.get(index).map(|at| &at.length) {
            Some(Some(moves)) => length(&puzzle.class, moves),
            Some(None)
                if puzzle.class.fit.class == Class::OneSize && pieces != puzzle.class.fit.terms =>
            {
                "-".to_owned()
            }
            Some(None) => "none".to_owned(),
            None => "?".to_owned(),
        };
        let cells = [pieces.to_string()]
            .into_iter()
            .chain(puzzles.iter().map(cell));
        cells.map(Phrase::from).collect()
    };
    let names = puzzles.iter().map(|puzzle| &*puzzle.class.name);
    let headings: Vec<&str> = ["m"].into_iter().chain(names).collect();
    let by_size = Table::new(&headings, sizes.clone().enumerate().map(row));
    vec![
        ("Classes".to_owned(), by_puzzle(&CLASSES, puzzles)),
        ("Formulas".to_owned(), by_puzzle(&FORMULAS, puzzles)),
        ("Lengths".to_owned(), by_size),
    ]
}

/// What the marks in the [`tables`] mean.
pub fn footnotes(puzzles: &[Compared], sizes: &RangeInclusive<usize>) -> Vec<&'static str> {
    let mut notes = Vec::new();
    if puzzles.iter().any(|puzzle| puzzle.class.reconstruction) {
        notes.push("* The rule is a reconstruction.");
    }
    if puzzles.iter().any(|puzzle| !puzzle.class.optimal) {
        notes.push("≤ An upper bound.");
    }
    let wanted = sizes.clone().count();
    if puzzles.iter().any(|puzzle| puzzle.lengths.len() < wanted) {
        notes.push("? Past a limit.");
    }
    notes
}

/// One row for each puzzle, with every number in full, for [`Table::to_csv`].
pub fn data(puzzles: &[Compared], sizes: &RangeInclusive<usize>) -> Table {
    let mut table = by_puzzle(&DATA, puzzles);
    for (index, pieces) in sizes.clone().enumerate() {
        table.headings.push(format!("length_{pieces}"));
        for (row, puzzle) in table.rows.iter_mut().zip(puzzles) {
            let length = puzzle.lengths.get(index).and_then(|at| at.length.as_ref());
            row.push(or_blank(length));
        }
    }
    table
}

fn by_puzzle<Cell: ToString>(columns: &[Column<Cell>], puzzles: &[Compared]) -> Table<Cell> {
    let headings: Vec<&str> = columns.iter().map(|&(heading, _)| heading).collect();
    let row = |puzzle: &Compared| {
        columns
            .iter()
            .map(|(_, cell)| cell(&puzzle.class))
            .collect()
    };
    Table::new(&headings, puzzles.iter().map(row))
}

fn name(class: &Classification) -> Phrase {
    Phrase::from(&*class.name) + if class.reconstruction { " *" } else { "" }
}

fn length(class: &Classification, moves: &UBig) -> String {
    let bound = if class.optimal { "" } else { "≤ " };
    format!("{bound}{}", shorten(moves))
}

fn solution(class: &Classification) -> Phrase {
    match &class.at_most {
        Some(bound) => growth(&class.fit) + "; proved " + big_o(bound),
        None if class.fit.only_term.is_some() && !class.optimal => {
            Phrase::from("≤ ") + growth(&class.fit)
        }
        None => growth(&class.fit),
    }
}

/// The proved bound, where there is no recurrence to give.
fn bound_for_formula(class: &Classification) -> Option<&UpperBound> {
    class
        .at_most
        .as_ref()
        .filter(|_| class.fit.class == Class::Unknown)
}

fn formula(class: &Classification) -> Phrase {
    if let Some(bound) = bound_for_formula(class) {
        return big_o(bound);
    }
    match class.fit.unsolvable_from {
        Some(from) => format!("none from m = {from}").into(),
        None if class.fit.class == Class::OneSize => solution(class),
        None if !class.fit.residue_forms.is_empty() => "one for each residue of m".into(),
        None => or_dash(closed_form(&class.fit)),
    }
}

fn evidence(class: &Classification) -> Phrase {
    let fit = &class.fit;
    match (fit.evidence, &fit.source) {
        (Evidence::Proved, _) => "proved for every m".into(),
        _ if bound_for_formula(class).is_some() => "an upper bound, proved for every m".into(),
        (Evidence::Computed, _) => "computed at its one size".into(),
        (evidence, _) if matches!(fit.doubt, Some(Doubt::MayPayLater(_))) => format!(
            "{evidence} on m = 1 to {}; a costly move may pay later",
            fit.terms
        )
        .into(),
        (_, Some(source)) => format!("known: {source}").into(),
        (evidence, None) => format!("{evidence} on m = 1 to {}", fit.terms).into(),
    }
}

fn or_dash(value: Option<impl Into<Phrase>>) -> Phrase {
    value.map_or("-".into(), Into::into)
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}
