//! Procedures in k, line by line.

use crpuzzle_analysis::explain::{Call, Entry, Equation, Line, Method, Need, Outline, Priced};
use crpuzzle_analysis::explain::{Procedure, Purpose};
use crpuzzle_core::{Encoding, Move, State, digit_char};

use crate::words;

/// Procedures that take more lines than this are written one to a line.
const MAX_LISTING_LINES: usize = 36;
/// Equations share lines, so that they take no more than this.
const MAX_EQUATION_LINES: usize = 6;
/// The parameters of a procedure are the last of these.
const LETTERS: &str = "αβγδεζηθικλμνabcdefghijlnopqrstuvwxyz";

/// The lines that tell a person how to follow a method with this many pieces, or any other number.
pub fn listing(method: &Method, encoding: &Encoding, pieces: usize) -> Vec<String> {
    let writer = Writer::new(method, encoding);
    let entry = method.entry(pieces).filter(|_| pieces > method.small.len());
    let opening = entry.map(|entry| {
        let call = writer.first_call(&entry.call, &pieces.to_string());
        format!("To solve {}, do {call}.", encoding.count(pieces))
    });
    let has_cases = opening.is_none() || method.entries.iter().any(|entry| entry.sizes.period > 1);
    let general = has_cases.then(|| format!("In general, do {}.", writer.cases()));
    writer.lines(opening.into_iter().chain(general).collect())
}

/// The same, with no size in particular.
pub fn general_listing(method: &Method, encoding: &Encoding) -> Vec<String> {
    let writer = Writer::new(method, encoding);
    writer.lines(vec![format!(
        "To solve m {}, do {}.",
        encoding.plural(),
        writer.cases()
    )])
}

struct Writer<'a> {
    method: &'a Method,
    encoding: &'a Encoding,
    /// The positions that procedures call by letters.
    parameters: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn new(method: &'a Method, encoding: &'a Encoding) -> Self {
        Self {
            parameters: method.parameters(),
            method,
            encoding,
        }
    }

    fn lines(&self, mut lines: Vec<String>) -> Vec<String> {
        let method = self.method;
        for (size, moves) in (1..).zip(&method.small) {
            let moves = moves
                .as_ref()
                .map(|moves| self.listed(moves, |step| self.encoding.say(step)));
            lines.extend(moves.map(|moves| {
                format!(
                    "But for {}, just do this: {moves}.",
                    self.encoding.count(size)
                )
            }));
        }
        if method.is_mirrored {
            let pieces = self.encoding.plural();
            lines.push(format!(
                "The fast end is on the left, so P(k) works on the k highest of the m {pieces}."
            ));
        }
        let needs = || method.procedures.iter().flat_map(|of| &of.needs);
        if let Some(Need { above, .. }) = needs().find(|need| need.above.pieces() > 0) {
            let (digits, pieces) = (self.digits(above), self.encoding.plural());
            lines.push(format!("\"Under {digits}\" gives the positions of those of the k {pieces} that come before it."));
        }
        lines.push(String::new());
        let height: usize = method.procedures.iter().map(|of| of.lines.len() + 2).sum();
        for procedure in &method.procedures {
            let heading = self.heading(procedure);
            let body = self.body(procedure);
            if height > MAX_LISTING_LINES && !self.context(procedure).is_empty() {
                lines.extend([heading, format!("  {}", body.join("; "))]);
            } else if height > MAX_LISTING_LINES {
                let separator = if heading.ends_with(':') { "" } else { ":" };
                lines.push(format!("{heading}{separator} {}", body.join("; ")));
            } else {
                lines.push(heading);
                lines.extend(body.iter().map(|line| format!("  {line}")));
            }
        }
        if method.base_level <= 1 {
            lines.push("With k at 0 or less, there is nothing to do.".to_owned());
        }
        lines.push(String::new());
        lines.extend(self.equations());
        lines
    }

    fn name(&self, procedure: usize) -> &str {
        &self.method.procedures[procedure].name
    }

    fn letter(&self, position: u8) -> Option<char> {
        let index = self
            .parameters
            .iter()
            .position(|&other| other == position)?;
        LETTERS.chars().nth_back(self.parameters.len() - 1 - index)
    }

    /// What a procedure calls a position.
    fn place(&self, position: u8) -> String {
        self.letter(position)
            .map_or_else(|| self.encoding.name(position).to_owned(), String::from)
    }

    fn call(&self, name: &str, size: &str, argument: impl Fn(u8) -> String) -> String {
        let arguments = self
            .parameters
            .iter()
            .map(|&position| format!(", {}", argument(position)));
        format!("{name}({size}{})", String::from_iter(arguments))
    }

    fn first_call(&self, call: &Call, size: &str) -> String {
        let argument = |position| self.encoding.name(call.image(position)).to_owned();
        self.call(self.name(call.procedure), size, argument)
    }

    fn cases(&self) -> String {
        let case = |entry: &Entry| match entry.sizes.period {
            1 => self.first_call(&entry.call, "m"),
            _ => format!("{} for {}", self.first_call(&entry.call, "m"), entry.sizes),
        };
        Vec::from_iter(self.method.entries.iter().map(case)).join(", and ")
    }

    fn digits(&self, digits: &State) -> String {
        let digit = |&position: &u8| self.letter(position).unwrap_or(digit_char(position));
        digits.digits().iter().map(digit).collect()
    }

    fn heading(&self, procedure: &Procedure) -> String {
        let end = if self.method.is_mirrored {
            "highest"
        } else {
            "first"
        };
        let tuple = |of: &Outline| format!("{}..{}", self.digits(&of.left), self.digits(&of.right));
        let purpose = match &procedure.purpose {
            Purpose::Stated(words) => words.clone(),
            Purpose::Takes(from, to) => {
                format!("take the {end} k from {} to {}", tuple(from), tuple(to))
            }
        };
        let levels = match procedure.levels.period {
            1 => String::new(),
            _ => format!(", for {}", procedure.levels.of('k')),
        };
        let call = self.call(&procedure.name, "k", |position| self.place(position));
        format!("{call}{levels}: {purpose}{}", self.context(procedure))
            .trim_end()
            .to_owned()
    }

    /// What sets a procedure apart from the others that have its job.
    fn context(&self, procedure: &Procedure) -> String {
        let slower = match (self.method.is_mirrored, self.encoding.has_towers()) {
            (true, _) => "other",
            (false, true) => "larger",
            (false, false) => "higher",
        };
        let others = format!("the {slower} {}", self.encoding.plural());
        let need = |Need { step, above, .. }: &Need| {
            let piece = self.label(*step, step.piece, above.pieces());
            let [from, to] = [step.from, step.to].map(|position| self.place(position));
            let words = format!("{} {piece} go from {from} to {to}", self.encoding.piece());
            match above.pieces() {
                0 => words,
                _ => format!("{words} under {}", self.digits(above)),
            }
        };
        let is_rival = |other: &&Procedure| {
            other.name != procedure.name
                && (&other.purpose, &other.levels) == (&procedure.purpose, &procedure.levels)
        };
        let rivals: Vec<&Procedure> = self.method.procedures.iter().filter(is_rival).collect();
        let needs: Vec<String> = procedure.needs.iter().map(need).collect();
        let choosy = rivals.iter().filter(|other| !other.needs.is_empty());
        let choosy: Vec<&str> = choosy.map(|other| other.name.as_str()).collect();
        let mut words = match (&needs[..], &choosy[..]) {
            ([], []) => String::new(),
            ([], _) => format!(", where {others} rule out {}", choosy.join(" and ")),
            _ => format!(", where {others} let {}", needs.join(", and ")),
        };
        // Two rules can allow one move, and then only an example tells their contexts apart.
        if rivals.iter().any(|other| other.needs == procedure.needs)
            && matches!(procedure.purpose, Purpose::Takes(..))
        {
            words += &match procedure.example.pieces() {
                0 => format!(", as when there are no {slower} {}", self.encoding.plural()),
                _ => format!(", as when {others} are {}", self.digits(&procedure.example)),
            };
        }
        words
    }

    fn body(&self, procedure: &Procedure) -> Vec<String> {
        let line = |line: &Line| match line {
            Line::Move(priced) => self.say(priced.step, |piece| self.label(priced.step, piece, 0)),
            Line::Call(call) => {
                let argument = |position| self.place(call.image(position));
                self.call(self.name(call.procedure), &less('k', call.fewer), argument)
            }
        };
        let mut lines: Vec<String> = procedure.lines.iter().map(line).collect();
        if lines.is_empty() {
            lines.push("nothing".to_owned());
        }
        if let Some(moves) = &procedure.base {
            let moves = self.listed(moves, |step| self.base_move(step));
            lines.push(format!(
                "but at k = {}, just this: {moves}",
                self.method.base_level
            ));
        }
        lines
    }

    fn listed(&self, moves: &[Priced], say: impl Fn(Move) -> String) -> String {
        if moves.is_empty() {
            return "nothing".to_owned();
        }
        Vec::from_iter(moves.iter().map(|priced| say(priced.step))).join("; ")
    }

    /// A move in the puzzle's own words, unless those would have to name a parameter.
    fn say(&self, step: Move, label: impl Fn(u16) -> String) -> String {
        if self.parameters.is_empty() {
            return self.encoding.say_with(step, label);
        }
        let alone = |change: Move| {
            let [from, to] = [change.from, change.to].map(|position| self.place(position));
            format!(
                "move {} {} from {from} to {to}",
                self.encoding.piece(),
                label(change.piece)
            )
        };
        let changes: Vec<String> = step.moving().map(alone).collect();
        changes.join(" and ") + if changes.len() > 1 { " together" } else { "" }
    }

    /// A piece of a move, if that is made `depth` places nearer to the fast end than the k-th.
    fn label(&self, step: Move, piece: u16, depth: usize) -> String {
        match self.method.is_mirrored {
            true => format!("m+{}-k", usize::from(piece) + depth),
            false => less('k', usize::from(step.piece - piece) + depth),
        }
    }

    fn base_move(&self, step: Move) -> String {
        self.say(step, |piece| match self.method.is_mirrored {
            true => less('m', self.method.base_level - usize::from(piece)),
            false => piece.to_string(),
        })
    }

    fn equations(&self) -> Vec<String> {
        let equations = self.method.equations();
        let name = |procedure: usize| match equations.len() {
            1 => "T".to_owned(),
            _ => format!("T_{}", self.name(procedure)),
        };
        let call = |(&(fewer, procedure), &times): (&(usize, usize), &usize)| match times {
            1 => format!("{}(k-{fewer})", name(procedure)),
            _ => format!("{times}*{}(k-{fewer})", name(procedure)),
        };
        let text = |(&procedure, equation): (&usize, &Equation)| {
            let mut terms: Vec<String> = equation.calls.iter().map(call).collect();
            if equation.moves > 0 || terms.is_empty() {
                terms.push(equation.moves.to_string());
            }
            format!("{}(k) = {}", name(procedure), terms.join(" + "))
        };
        let mut texts: Vec<String> = equations.iter().map(text).collect();
        let base = |&procedure: &usize| {
            let moves = Priced::total(self.method.procedures[procedure].base.as_ref()?);
            Some(format!(
                "{}({}) = {moves}",
                name(procedure),
                self.method.base_level
            ))
        };
        let bases: Vec<String> = equations.keys().filter_map(base).collect();
        if !bases.is_empty() {
            texts.push(format!("but {}", bases.join(", ")));
        }
        let labels = ["Moves:"].into_iter().chain(std::iter::repeat(""));
        let rows = texts.chunks(texts.len().div_ceil(MAX_EQUATION_LINES).max(1));
        let line = |(label, row): (&str, &[String])| format!("{label:6} {}", row.join(";  "));
        let lines = labels.zip(rows).map(line);
        lines
            .chain(self.counted_as_one(equations.values()))
            .collect()
    }

    /// Names the procedures that share an equation, if any do.
    fn counted_as_one<'e>(&self, equations: impl Iterator<Item = &'e Equation>) -> Option<String> {
        let names = |equation: &Equation| {
            words::list(
                equation
                    .procedures
                    .iter()
                    .map(|&of| self.name(of).to_owned()),
            )
        };
        let shared = equations.filter(|equation| equation.procedures.len() > 1);
        let groups = Vec::from_iter(shared.map(names)).join("; ");
        (!groups.is_empty()).then(|| format!("Equally long, and so counted as one: {groups}."))
    }
}

/// `k`, `k-1`, `k-2`.
fn less(letter: char, fewer: usize) -> String {
    match fewer {
        0 => letter.to_string(),
        _ => format!("{letter}-{fewer}"),
    }
}
