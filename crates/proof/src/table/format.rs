//! The argument as a certificate writes it. `docs/arguments.md` specifies each field.

use crpuzzle_rules::Orientation;
use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use crate::Decimal;
use crate::rounds::Cone;

/// A solution for every size, and perhaps the reason why none is shorter.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableProof {
    /// How the puzzle is read.
    pub orientation: Orientation,
    /// The levels from 1. Level 0 has the empty tuple, and no procedure.
    pub levels: Vec<ListedLevel>,
    /// How many of the last levels repeat for ever.
    pub period: usize,
    /// Without this, the solution's length is only an upper bound.
    pub lower: Option<LowerBound>,
}

/// Some tuples of k digits, and procedures that lead from one to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedLevel {
    /// Each is a top digit, and the index of a tuple one level lower.
    pub tuples: Vec<(u8, usize)>,
    /// The ways to move the lowest k pieces.
    pub procedures: Vec<ListedProcedure>,
    /// The procedure that solves the puzzle of k pieces.
    pub whole: Option<usize>,
}

/// A way from one tuple of a level to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListedProcedure {
    /// Higher digits, below which it is legal.
    pub above: Vec<u8>,
    /// The tuple at which it begins.
    pub from: usize,
    /// The tuple at which it ends.
    pub to: usize,
    /// What it does, in order.
    pub steps: Vec<ListedStep>,
}

/// One line of a procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ListedStep {
    /// The procedure with this index, one level lower.
    Call(usize),
    /// A move of the top piece, by the rule with this index.
    Move(usize),
}

/// Which lower table to work out, and why its entries keep their pattern for ever.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LowerBound {
    /// How many top digits the tuples of one class share.
    pub digits: usize,
    /// The last level before those that repeat.
    pub base: usize,
    /// The number of levels in a round.
    pub period: usize,
    /// What every number of the table obeys, from round to round.
    pub recurrence: Vec<Decimal<IBig>>,
    /// Each comparison is cut into so many sequences, by the residue of the round.
    pub strands: usize,
    /// Every one of those sequences enters one of these.
    pub cones: Vec<Cone>,
}
