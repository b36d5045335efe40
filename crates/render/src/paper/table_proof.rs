//! The whole proof by a lower table, for a reader with a pencil.

use crpuzzle_analysis::explain::{ClassNote, ContextNote, Inequality, Place, Route, Sum};
use crpuzzle_analysis::explain::{Value, WholeNote, WrittenRow, WrittenTable};
use crpuzzle_analysis::growth::{Formula, Residues};
use crpuzzle_core::digit_char;
use crpuzzle_core::num::IBig;

use super::tex::{code, formula, table, text};
use super::{Article, VERSION};
use crate::procedures::sum_terms;
use crate::words::list;

pub(super) fn section(article: &Article<'_>, table: &WrittenTable) -> String {
    let proof = TableSection {
        table,
        piece: text(article.encoding.piece()),
        pieces: text(article.encoding.plural()),
        has_contexts: table.contexts.len() > 1,
    };
    let upper = match article.method {
        Some(_) => {
            "\\paragraph{The upper bound.} By induction on $k$, each procedure makes only legal moves, and \
             ends where its heading says. The equations after them count their moves.\n\n"
        }
        None => "",
    };
    let parts = [
        proof.classes(),
        proof.contexts(),
        proof.lemma(),
        proof.values(),
        proof.inequalities(),
    ];
    format!(
        "\\section{{The proof}}\n{upper}{}\n{}",
        parts.join("\n"),
        proof.conclusion(article)
    )
}

struct TableSection<'a> {
    table: &'a WrittenTable,
    piece: String,
    pieces: String,
    has_contexts: bool,
}

impl TableSection<'_> {
    fn classes(&self) -> String {
        let (piece, base) = (&self.piece, self.table.base);
        let mirror = match self.table.is_mirrored {
            true => format!(
                "From here on the {} are numbered from the other end, and tuples are written that way. ",
                self.pieces
            ),
            false => String::new(),
        };
        let digits = match self.table.digits {
            0 => String::new(),
            digits => format!(", and their first {digits} digits are the same"),
        };
        let sharing = match self.table.classes.iter().all(|class| class.is_single) {
            true => "Each class here is one tuple.".to_owned(),
            false => format!(
                "Two tuples are in one class if no digits in front of them let a rule or an end tell them apart{digits}."
            ),
        };
        let row = |(index, note): (usize, &ClassNote)| {
            let example = format!(
                "{}{}",
                if note.is_single { "" } else { "such as " },
                code(&note.example)
            );
            let parts = note.parts.iter().map(|&part| format!("${}$", place(part)));
            let mut row = vec![
                format!("${}${}", class(index), sizes_after(",", &note.sizes)),
                example,
                list(parts),
            ];
            row.extend(
                (!self.has_contexts).then(|| list(note.opens.iter().map(|&ends| arrow(ends)))),
            );
            row
        };
        let opens = format!("the {piece} above may move");
        let columns = match self.has_contexts {
            true => &[("class", 0.16), ("tuples", 0.26), ("made of", 0.5)][..],
            false => &[
                ("class", 0.14),
                ("tuples", 0.22),
                ("made of", 0.28),
                (opens.as_str(), 0.28),
            ],
        };
        format!(
            "\\paragraph{{Classes.}} {mirror}Each {piece} can move only while the digits below it are one of certain tuples. \
             These are the classes of $m$ digits, for $m > {base}$, that lead to a move or to the goal and that can occur. \
             {sharing} We write $dX$ for the digit $d$ in front of a tuple of class $X$.\n{}",
            table(columns, self.table.classes.iter().enumerate().map(row))
        )
    }

    fn contexts(&self) -> String {
        if !self.has_contexts {
            return String::new();
        }
        let row = |(index, note): (usize, &ContextNote)| {
            let over = |(ends, classes): &((u8, u8), Vec<usize>)| {
                let classes = Vec::from_iter(classes.iter().map(|&index| class(index)))
                    .join(",\\allowbreak ");
                format!("{} over ${classes}$", arrow(*ends))
            };
            let next =
                Vec::from_iter(note.next.iter().map(|&next| context(next))).join(",\\allowbreak ");
            let example = if index == 0 {
                "none".to_owned()
            } else {
                code(&note.example)
            };
            vec![
                format!("${}$", context(index)),
                example,
                format!("${next}$"),
                Vec::from_iter(note.moves.iter().map(over)).join("; "),
            ]
        };
        let columns = [
            ("context", 0.08),
            ("higher digits", 0.13),
            ("below $0, 1, \\ldots$", 0.2),
            ("moves", 0.5),
        ];
        format!(
            "\\paragraph{{Contexts.}} All that the rules can tell about the digits above any {} is its context. For \
             each we give an example, the context below each further digit, and the moves that it allows over each class.\n{}",
            self.piece,
            table(&columns, self.table.contexts.iter().enumerate().map(row))
        )
    }

    fn lemma(&self) -> String {
        let Self { piece, pieces, .. } = self;
        let base = self.table.base;
        let columns = [
            ("from", 0.11),
            ("to", 0.05),
            ("value", 0.06),
            ("routes", 0.46),
            ("their costs, at $m-1$", 0.22),
        ];
        let renaming = |images: &Vec<u8>| {
            code(String::from_iter(
                images.iter().map(|&image| digit_char(image)),
            ))
        };
        let symmetry = match &self.table.symmetries[..] {
            [] => String::new(),
            symmetries => format!(
                " The rules stay the same if the digits {} are renamed {}, and the other rows are these, renamed so.",
                renaming(&Vec::from_iter(0..symmetries[0].len() as u8)),
                Vec::from_iter(symmetries.iter().map(renaming)).join(" or "),
            ),
        };
        let within = if self.has_contexts {
            ", in the context given,"
        } else {
            ""
        };
        format!(
            "\\begin{{lemma}}\nLet $m \\geq {base}$. From a class in this table{within} the lowest $m$ {pieces} reach no \
             other class but those listed, and each at no less than its value at $m$.{symmetry}\n\\end{{lemma}}\n{}\
             \\noindent\\emph{{Proof.}} For $m = {base}$ this is a finite check. For a larger $m$, cut a path at the moves \
             of {piece} $m$, written $\\to$. Between them the lower {pieces} go from class to class, written $\\leadsto$, \
             which by induction costs at least a value at $m-1$. So the path costs at least as much as some route. The \
             table has every route, except those whose cost has all the terms of a listed one. It remains to see that no \
             listed route costs less than its value.\n",
            table(
                &columns,
                self.table.rows.iter().flat_map(|row| self.lines(row))
            )
        )
    }

    /// A line of the lemma's table for each route of a row.
    fn lines(&self, row: &WrittenRow) -> Vec<Vec<String>> {
        let mut from = format!("${}$", class(row.from));
        if self.has_contexts {
            from += &format!(" in ${}$", context(row.context));
        }
        if row.distances.is_empty() {
            return vec![vec![from, "none".to_owned()]];
        }
        let mut lines = Vec::new();
        for distance in &row.distances {
            let to = format!("${}$", class(distance.to));
            let mut head = [from.clone(), to, format!("${}$", value(distance.value))];
            for route in &distance.routes {
                // Only a distance's first line names it.
                let mut line = Vec::from(std::mem::take(&mut head));
                line.push(format!("${}$", path(route)));
                line.push(format!("${}$", sum(&route.sum, "")));
                lines.push(line);
            }
        }
        lines
    }

    fn values(&self) -> String {
        let row = |(index, of): (usize, &Value)| {
            let name = value(index);
            let first = of
                .terms
                .first()
                .filter(|(height, _)| *height == self.table.base);
            vec![
                match &of.definition {
                    Some(route) => format!("${name}(m) = {}$", sum(route, "(m-1)")),
                    None => format!("${name}(m)$, whose cheapest route varies"),
                } + &sizes_after(",", &of.sizes),
                first.map_or(String::new(), |(height, term)| {
                    format!("${name}({height}) = {term}$")
                }),
                sequence(&of.closed_form, of.terms.iter().map(|(_, term)| term)),
            ]
        };
        if self.table.values.is_empty() {
            return String::new();
        }
        let columns = [("value", 0.42), ("first", 0.14), ("that is", 0.37)];
        format!(
            "\nA value is the cost of a route that is listed first for it:\n{}",
            table(&columns, self.table.values.iter().enumerate().map(row))
        )
    }

    fn inequalities(&self) -> String {
        let row = |of: &Inequality| {
            let inequality = format!("${}(m) \\leq {}$", value(of.value), sum(&of.sum, "(m-1)"));
            vec![inequality, sequence(&of.closed_form, of.slack.iter())]
        };
        if self.table.inequalities.is_empty() {
            return "\\noindent Every other listed route has all the terms of that one, so the lemma holds. \\qed\n".to_owned();
        }
        let columns = [("inequality", 0.52), ("the right side less the left", 0.43)];
        let period = self.table.period;
        let earlier = |back: usize| {
            Formula::Applied(
                'u',
                Box::new(Formula::shifted('m', -IBig::from(back * period))),
            )
        };
        let terms = self
            .table
            .recurrence
            .coefficients
            .iter()
            .cloned()
            .zip((1..).map(earlier));
        format!(
            "\\noindent The other routes need these inequalities, for $m > {}$:\n{}\\noindent Every value and every \
             difference obeys $u(m) = {}$, which continues the terms given. No difference is ever negative, so the \
             lemma holds. \\qed\n",
            self.table.base,
            table(&columns, self.table.inequalities.iter().map(row)),
            formula(&Formula::combination(terms)),
        )
    }

    fn conclusion(&self, article: &Article<'_>) -> String {
        let case = |whole: &WholeNote| {
            let goals = &whole.goals;
            let values = Vec::from_iter(goals.iter().map(|&(_, of)| format!("{}(m)", value(of))))
                .join(",\\allowbreak ");
            let classes = list(goals.iter().map(|&(goal, _)| format!("${}$", class(goal))));
            let sizes = sizes_after(" for", &whole.sizes);
            let start = format!("The start is in ${}${sizes}", class(whole.start));
            match goals.len() {
                0 => format!(
                    "{start}, which reaches no class of the goal, so there is no solution. "
                ),
                1 => format!(
                    "{start}, and the goal is {classes}, so a solution costs at least ${values}$. "
                ),
                _ => format!(
                    "{start}, and it reaches the goal in {classes}, so a solution costs at least $\\min({values})$. "
                ),
            }
        };
        let agreement = match article.method {
            Some(_) => {
                "This bound, the solver's count and the theorem's $a(m)$ all obey linear recurrences, and agree \
                 on more terms than their orders add up to, so they agree for ever. "
            }
            None => "",
        };
        let scaled = match (article.count.times, article.count.plus) {
            (1, 0) => String::new(),
            (times, plus) => format!("A cost $c$ counts as ${times}c {plus:+}$ in $a(m)$. "),
        };
        format!(
            "\\paragraph{{The lower bound.}} {}{scaled}{agreement}The sizes up to ${}$ are a finite check. All of this was \
             checked in exact arithmetic by crpuzzle {VERSION}. \\qed\n",
            String::from_iter(self.table.wholes.iter().map(case)),
            self.table.base,
        )
    }
}

/// The sizes after some words that lead to them, or nothing if they are all the sizes.
fn sizes_after(words: &str, sizes: &Residues) -> String {
    match (sizes.period, sizes.remainders[0]) {
        (1, _) => String::new(),
        (2, 0) => format!("{words} even $m$"),
        (2, _) => format!("{words} odd $m$"),
        (period, remainder) => format!("{words} $m \\bmod {period} = {remainder}$"),
    }
}

fn sequence<'a>(closed_form: &Option<Formula>, terms: impl Iterator<Item = &'a IBig>) -> String {
    match closed_form {
        Some(closed_form) => format!("${}$", formula(closed_form)),
        None => format!(
            "${}, \\ldots$",
            Vec::from_iter(terms.map(IBig::to_string)).join(",\\allowbreak ")
        ),
    }
}

fn class(index: usize) -> String {
    format!("X_{{{}}}", index + 1)
}

fn context(index: usize) -> String {
    format!("C_{{{}}}", index + 1)
}

fn value(index: usize) -> String {
    format!("D_{{{}}}", index + 1)
}

fn place((top, below): Place) -> String {
    format!("\\mathtt{{{}}}{}", digit_char(top), class(below))
}

fn arrow((from, to): (u8, u8)) -> String {
    format!(
        "$\\mathtt{{{}}}{{\\to}}\\mathtt{{{}}}$",
        digit_char(from),
        digit_char(to)
    )
}

fn path(route: &Route) -> String {
    let onward = |pair: &[Place]| {
        let arrow = if pair[0].0 == pair[1].0 {
            "leadsto"
        } else {
            "to"
        };
        format!(" \\{arrow} {}", place(pair[1]))
    };
    place(route.places[0]) + &String::from_iter(route.places.windows(2).map(onward))
}

fn sum(sum: &Sum, argument: &str) -> String {
    sum_terms(sum, "", |index| value(index) + argument)
}
