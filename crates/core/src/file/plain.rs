//! A puzzle with its shorthand and its mazes written out, as a certificate holds it.

use crpuzzle_rules::plain::{MAX_BYTES, PlainPuzzle};
use foldhash::HashMap;

use crate::{Condition, Convention, Definition, Journey, Move, MoveSpec, Position, Positions};
use crate::{Spec, State, Unit, WrittenRule};

/// Writes each distinct condition out once, and gives up when they could no longer fit in a file.
#[derive(Default)]
struct Speller {
    known: HashMap<String, String>,
    bytes: usize,
}

impl Speller {
    fn spell(&mut self, condition: &Condition) -> Option<String> {
        if !self.known.contains_key(&condition.text) {
            self.known
                .insert(condition.text.clone(), condition.plain()?);
        }
        let text = &self.known[&condition.text];
        self.bytes += text.len();
        (self.bytes <= MAX_BYTES).then(|| text.clone())
    }
}

impl Definition {
    /// The same puzzle with one move in each rule and one plain pattern on each side, and without
    /// published figures. `None` if a list of patterns, or one with `!`, is too hard to write so.
    pub fn plain(&self) -> Option<Spec> {
        let spec = self.spec();
        let rules = self.written_rules().iter();
        let mut speller = Speller::default();
        let usual = Convention::all_with(&[]);
        let mut conventions = self.plain_conventions();
        conventions.retain(|count| !usual.contains(count));
        Some(Spec {
            positions: match self.mazes() {
                Some(_) => Positions::Count(self.positions().into()),
                None => spec.positions.clone(),
            },
            start: self.start().to_string(),
            goal: self.goal().to_string(),
            moves: rules
                .map(|rule| self.table(rule, &mut speller))
                .collect::<Option<_>>()?,
            slider: None,
            chain: None,
            conventions,
            published: Vec::new(),
            ..spec.clone()
        })
    }

    /// Whether the checker's own reading of a file is this very puzzle.
    pub fn is(&self, plain: &PlainPuzzle) -> bool {
        let journey = Journey {
            rules: self.priced_rules().clone(),
            start: self.start().dfa(self.positions()),
            goal: self.goal().dfa(self.positions()),
        };
        plain.journey == journey && plain.conventions == self.plain_conventions()
    }

    /// All but a count that needs the mazes themselves.
    fn plain_conventions(&self) -> Vec<Convention> {
        let mut conventions = self.conventions();
        conventions.retain(|count| count.unit != Unit::Hand);
        conventions
    }

    fn table(&self, rule: &WrittenRule, speller: &mut Speller) -> Option<MoveSpec> {
        let [from, to] = [Move::before, Move::after].map(|end| self.end(&end(rule.step)));
        let table = if rule.is_two_way {
            MoveSpec::between(from, to)
        } else {
            MoveSpec::one_way(from, to)
        };
        let unless_open = |text: String| (text != ".*").then(|| text.into());
        Some(MoveSpec {
            higher: unless_open(speller.spell(&rule.higher)?),
            lower: unless_open(speller.spell(&rule.lower)?),
            cost: (rule.cost != 1).then_some(rule.cost.into()),
            say: rule.say.clone(),
            ..table
        })
    }

    /// By number, unless that is the name of another position.
    fn end(&self, window: &State) -> Position {
        let encoding = self.encoding();
        let position = |&digit: &u8| match encoding.position_named(&digit.to_string()) {
            Some(other) if other != digit => Position::Name(encoding.name(digit).to_owned()),
            _ => digit.into(),
        };
        match window.digits() {
            [digit] => position(digit),
            digits => Position::Window(digits.iter().map(position).collect()),
        }
    }
}
