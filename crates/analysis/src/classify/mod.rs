//! A puzzle's two classes, and what its rules alone say about them.

mod bound;
mod horizon;
mod obstruction;

use crpuzzle_core::Definition;
use crpuzzle_core::mazes::Mazes;
use crpuzzle_core::num::{UBig, as_optional_text};
pub use crpuzzle_proof::{ClaimRelation, Figure};
use serde::{Serialize, Serializer};

use crate::growth::{Class, Evidence, Fit};
pub use bound::{UpperBound, rounded_up};
pub use horizon::{horizon, only_size};
pub use obstruction::{Obstruction, Side};

/// JSON has this many of the terms: enough for an entry in the OEIS.
pub const TERMS_IN_JSON: usize = 40;

/// The classes of a puzzle, and the evidence for them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Classification {
    /// The puzzle's name.
    pub name: String,
    /// What a piece is called.
    #[serde(skip)]
    pub piece: String,
    /// Whether its rule is a reconstruction.
    pub reconstruction: bool,
    /// For mazes whose rule was continued to other sizes, the number that are drawn.
    pub continued_from: Option<usize>,
    /// The positions of each piece.
    pub positions: u8,
    /// The class by structure: binary, ternary, 4-ary and so on.
    pub structure: Class,
    /// The figure that is classified.
    pub of: Figure,
    /// The way in which moves are counted.
    pub count: String,
    /// The figure's class, with its recurrence and closed form.
    #[serde(flatten)]
    pub fit: Fit,
    /// What stopped the proof, as a clause.
    pub unproved: Option<String>,
    /// Where the length is not proved, an upper bound on it that is.
    pub at_most: Option<UpperBound>,
    /// Why the first of the sizes with no solution has none, where the rules make that plain.
    pub obstruction: Option<Obstruction>,
    /// How the number of reachable states grows.
    pub reachable: Fit,
    /// False if the lengths are upper bounds, which are never fitted.
    pub optimal: bool,
    /// Whether a limit ended the terms early.
    pub limited: bool,
    /// The size that was asked for, or the usual one.
    pub pieces: Option<usize>,
    /// The figure at that size; `None` if it has no solution, or is past a limit.
    #[serde(serialize_with = "as_optional_text")]
    pub length: Option<UBig>,
    /// The figure at each size that was examined, from m = 1.
    #[serde(rename = "first_terms", serialize_with = "as_first_terms")]
    pub terms: Vec<Option<UBig>>,
}

impl Classification {
    /// The classes of a puzzle whose exact lengths, in steps, are `terms` and have this `fit`.
    pub fn new(definition: &Definition, fit: Fit, terms: Vec<Option<UBig>>) -> Self {
        Self {
            name: definition.name().to_owned(),
            piece: definition.encoding().piece().to_owned(),
            reconstruction: definition.spec().reconstruction,
            continued_from: match definition.mazes() {
                Some(Mazes::Slider(slider)) if slider.is_uniform() => Some(slider.pieces()),
                _ => None,
            },
            positions: definition.positions(),
            structure: Class::of_arity(definition.positions().into()),
            of: Figure::Length,
            count: "steps".to_owned(),
            fit,
            unproved: None,
            at_most: None,
            obstruction: None,
            reachable: Fit::unfitted(&[]),
            optimal: true,
            limited: false,
            pieces: None,
            length: None,
            terms,
        }
    }

    /// Both classes in a phrase: "ternary by structure, binary by length".
    pub fn summary(&self) -> String {
        if let (Evidence::Computed, Some(pieces)) = (self.fit.evidence, self.pieces) {
            let (structure, class) = (&self.structure, &self.fit.class);
            return format!("{structure} by structure, {class}, with m = {pieces} only");
        }
        let figure = match self.of {
            _ if self.fit.class == Class::Unsolvable => String::new(),
            Figure::Length if self.count == "steps" => " by length".to_owned(),
            Figure::Length => format!(" by the count {}", self.count),
            Figure::Reachable => " by reachable states".to_owned(),
            Figure::Farthest => " by farthest distance".to_owned(),
            Figure::TotalDistance => " by total distance".to_owned(),
        };
        let from = (self.fit.unsolvable_from).map_or(String::new(), |m| format!(" from m = {m}"));
        let (structure, class) = (&self.structure, self.class_in_words());
        format!("{structure} by structure, {class}{figure}{from}")
    }

    /// The figure's class or, if that is unknown, what a proved bound settles of it.
    pub fn class_in_words(&self) -> String {
        match (&self.fit.class, &self.at_most) {
            (Class::Unknown, Some(bound)) if bound.is_below(2) => {
                "neither binary nor ternary".to_owned()
            }
            (class, _) => class.to_string(),
        }
    }

    /// A size at which the state graph is easy to read and, if there is one, that has a solution.
    pub fn size_to_draw(&self) -> usize {
        if self.fit.evidence == Evidence::Computed {
            return self.fit.terms;
        }
        const MAX_TUPLES: usize = 256;
        let largest = (MAX_TUPLES.ilog(self.positions.into()) as usize).clamp(2, 6);
        let is_solvable = |&pieces: &usize| self.terms.get(pieces - 1).is_some_and(Option::is_some);
        let mut sizes = (1..=largest).rev().chain(largest..largest + 3);
        sizes.find(is_solvable).unwrap_or(largest)
    }
}

fn as_first_terms<S: Serializer>(terms: &[Option<UBig>], serializer: S) -> Result<S::Ok, S::Error> {
    as_terms(&terms[..terms.len().min(TERMS_IN_JSON)], serializer)
}

/// Serialises terms as decimal strings, with null where there is no solution.
pub fn as_terms<S: Serializer>(terms: &[Option<UBig>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(terms.iter().map(|term| term.as_ref().map(UBig::to_string)))
}

/// A puzzle in a comparison.
#[derive(Clone, Debug, Serialize)]
pub struct Compared {
    /// Its classes.
    #[serde(flatten)]
    pub class: Classification,
    /// Its lengths over the comparison's range of sizes, as far as the limits allow.
    pub lengths: Vec<SizedLength>,
}

/// The length at one size.
#[derive(Clone, Debug, Serialize)]
pub struct SizedLength {
    /// The size.
    pub pieces: usize,
    /// `None` if there is no solution.
    #[serde(serialize_with = "as_optional_text")]
    pub length: Option<UBig>,
}
