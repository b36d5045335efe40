//! Text as LaTeX that plain pdflatex sets with its own fonts.

use std::fmt::Display;

use crpuzzle_analysis::growth::{Binding, Formula};

use crate::formula::latex;

/// A fraction with more text than this is written on the line, where it can be broken.
const MAX_FRACTION_CHARS: usize = 100;

/// Words from anywhere, which stay words. What stands between backticks is set as code.
pub(super) fn text(words: impl Display) -> String {
    let words = words.to_string();
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.chars().map(character).collect(),
        _ => code(part),
    };
    words.split('`').enumerate().map(part).collect()
}

/// The same in a typewriter's letters, with a place to break the line after each bracket.
pub(super) fn code(words: impl Display) -> String {
    let breakable = |of: char| {
        character(of)
            + if ")]|".contains(of) {
                r"\allowbreak{}"
            } else {
                ""
            }
    };
    format!(
        r"\texttt{{{}}}",
        String::from_iter(words.to_string().chars().map(breakable))
    )
}

fn character(of: char) -> String {
    match of {
        '#' | '%' | '&' => format!(r"\{of}"),
        '\\' | '{' | '}' | '^' | '~' | '_' | '|' | '<' | '>' | '"' | '$' | '`' => {
            format!(r"\texttt{{\symbol{{{}}}}}", u32::from(of))
        }
        // These could join in a ligature, or be taken for a command's option.
        '-' | '[' | ']' | '\'' | '*' => format!("{{{of}}}"),
        _ if of.is_whitespace() || of.is_control() => " ".to_owned(),
        _ if of.is_ascii() || "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĆćČčĚěŁłŃńŐőŒœŘřŚśŠšŰűŹźŻżŽž–—‘’“”…".contains(of) => of.to_string(),
        // The standard fonts have no other letters.
        _ => format!("{{[U+{:04X}]}}", u32::from(of)),
    }
}

/// A formula for mathematics mode. Its outer brackets do not keep a line from being broken.
pub(super) fn formula(formula: &Formula) -> String {
    let written = match formula {
        Formula::Quotient(above, below) if formula.to_string().len() > MAX_FRACTION_CHARS => {
            let [open, close] = if below.binding() < Binding::Power {
                ["[", "]"]
            } else {
                [""; 2]
            };
            format!("[{}] / {open}{}{close}", latex(above), latex(below))
        }
        _ => latex(formula),
    };
    written
        .replace(r"\left(", "(")
        .replace(r"\right)", ")")
        .replace(r" \cdot a(", r"\,a(")
}

/// Mathematics on lines of its own, which may be several.
pub(super) fn display(mathematics: &str) -> String {
    format!("\\begin{{center}}$\\displaystyle {mathematics}$\\end{{center}}\n")
}

/// A table that may run over several pages. Each column has a title and a width, as a part of the
/// line's. The widths are fixed so that one run of pdflatex is enough.
pub(super) fn table(columns: &[(&str, f64)], rows: impl Iterator<Item = Vec<String>>) -> String {
    let heading = Vec::from_iter(columns.iter().map(|&(title, _)| title)).join(" & ");
    let columns = String::from_iter(columns.iter().map(|(_, width)| format!("P{{{width}}}")));
    let body: String = rows
        .map(|row| row.join(" & ") + " \\tabularnewline\n")
        .collect();
    format!(
        "{{\\small\\begin{{longtable}}{{{columns}}}\n{heading} \\tabularnewline \\hline \\endhead\n{body}\\end{{longtable}}}}\n"
    )
}
