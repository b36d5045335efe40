//! Distances as a product of matrices, for rules whose decision diagrams grow exponentially.
//!
//! [`Distances::check`] confirms that an [`Automaton`] holds the distances from one end at every
//! size. The figures of a claim are then sums of its values, and such sums obey a recurrence.
//! `docs/arguments.md` has the argument in full.

mod automaton;
mod cases;
mod distances;
mod effects;
mod figures;
mod span;
mod transducer;

use crpuzzle_rules::{Dfa, Meter};
use serde::{Deserialize, Serialize};

use crate::Metered;
use crate::Subject;
pub use automaton::{Automaton, add_to, dot};
pub use cases::{Case, Link};
pub use distances::Distances;
pub use effects::RuleCases;
pub use figures::Sums;
pub(crate) use figures::check;
pub use span::words;

/// The argument: an automaton whose value at each state is one more than its distance from an end,
/// or 0 if there is no way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighted {
    /// Where distances are measured from.
    pub end: Origin,
    /// The automaton.
    pub automaton: Automaton,
}

/// An end of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The start.
    Start,
    /// The nearest goal state.
    Goal,
}

impl Origin {
    /// The tuples of this end of `subject`.
    pub fn of(self, subject: &Subject) -> &Dfa {
        match self {
            Self::Start => subject.start(),
            Self::Goal => subject.goal(),
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Start => Self::Goal,
            Self::Goal => Self::Start,
        }
    }
}

/// Charges for products of machine words. Huge weights thus use up the work, and not the clock.
fn spend_products(meter: &mut dyn Meter, products: u64) -> Metered<()> {
    /// Most of the products counted have a factor of zero, and are skipped.
    const PRODUCTS_PER_STEP: u64 = 16;
    meter.spend(1 + products / PRODUCTS_PER_STEP)
}
