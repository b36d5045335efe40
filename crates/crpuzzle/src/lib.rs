//! Solve, measure and classify CR-recursive puzzles: m similar pieces, n positions each, and one
//! uniform move condition.
//!
//! Everything begins with a [`Solver`], which holds a puzzle and what is asked of it.
//!
//! ```
//! use crpuzzle::Solver;
//!
//! let hanoi = Solver::open("hanoi")?;
//! let length = hanoi.clone().pieces(64).length()?;
//! assert_eq!(length.length.unwrap().to_string(), "18446744073709551615");
//!
//! let states: Vec<String> = hanoi.pieces(2).solve()?.states().map(|s| s.tuple()).collect();
//! assert_eq!(states, ["(0,0)", "(0,1)", "(2,1)", "(2,2)"]);
//! # Ok::<(), crpuzzle::Error>(())
//! ```
//!
//! A puzzle of your own needs only its rules. The solver, the length and the class are derived,
//! and proved.
//!
//! ```
//! use crpuzzle::report::{Class, Evidence};
//! use crpuzzle::{Definition, Solver};
//!
//! let rules = r#"
//!     positions = ["up", "right", "down"]
//!     start = "0*"
//!     goal = "2*"
//!     move = [{ between = [0, 1], lower = "2*" }, { between = [1, 2], lower = "(02*)?" }]
//! "#;
//! let class = Solver::new(Definition::parse(rules, "elephants")?).classify(200)?;
//! assert_eq!((class.structure, class.fit.class), (Class::Ternary, Class::Binary));
//! assert_eq!(class.fit.evidence, Evidence::Proved);
//! assert_eq!(class.fit.closed_form.unwrap(), "2^(m+2) - 2*m - 4");
//! # Ok::<(), crpuzzle::Error>(())
//! ```
//!
//! To add a solver, a Gray view or a drawing of your own, implement [`plugin::Puzzle`].

mod jobs;
mod memory;
mod smaller;
mod solver;

pub use crpuzzle_core::{
    Base, Cache, Cancel, Ceiling, Definition, Encoding, End, Error, ErrorKind, Limit, Limits, Move,
    Notation,
};
pub use crpuzzle_core::{
    MAX_PIECES, Progress, Reason, Remedy, Result, State, Tail, Target, Task, digit_char,
};
pub use crpuzzle_find::{Goal, LengthAt, Part, Wish};
pub use crpuzzle_puzzles::{VARIANTS, drunken};
pub use crpuzzle_solve::Engine;
pub use jobs::find::{Event, Finder, Partial};
pub use jobs::mazes::nested_mazes;
pub use jobs::{compare::compare, list::list, list::names, prove::verify};
pub use petgraph;
pub use solver::Solver;

/// Big integers and fractions.
pub mod num {
    pub use crpuzzle_analysis::walk::scientific;
    pub use crpuzzle_core::num::{IBig, RBig, UBig, parse, shorten};
}

/// What the jobs return. Reports serialise to the JSON that the command line prints.
pub mod report {
    pub use crpuzzle_analysis::classify::{Classification, Obstruction, Side, UpperBound};
    pub use crpuzzle_analysis::description::{Description, PublishedFigure};
    pub use crpuzzle_analysis::explain::{Explanation, Form, Optimal};
    pub use crpuzzle_analysis::graph::{Detail, Link, Node, StateGraph};
    pub use crpuzzle_analysis::gray::{GrayRow, Skipped};
    pub use crpuzzle_analysis::growth::{Arity, Class, Doubt, Evidence, Fit, Solvable, Trend};
    pub use crpuzzle_analysis::growth::{Binding, Formula, Recurrence, ResidueForm};
    pub use crpuzzle_analysis::growth::{Growth, Rate, ResidueRate, Residues};
    pub use crpuzzle_analysis::hint::{Choice, Direction, Hint};
    pub use crpuzzle_analysis::stats::{Extras, Farthest, Stats};
    pub use crpuzzle_analysis::tally::{MoveTally, Tally};
    pub use crpuzzle_analysis::walk::{Expectation, Simulation, Walk};
    pub use crpuzzle_find::{BuiltIn, CensusRow, Findings, Found, Stop};
    pub use crpuzzle_movelist::{Fault, Grade, Meaning, Request, TraceRow, Verdict};
    pub use crpuzzle_puzzles::Group;
    pub use crpuzzle_render::classes::{Verification, Verified};
    pub use crpuzzle_render::paper::{Paper, ProofForm};

    pub use crate::jobs::batch::BatchResult;
    pub use crate::jobs::compare::Comparison;
    pub use crate::jobs::gray::GrayTable;
    pub use crate::jobs::length::{Counting, Length};
    pub use crate::jobs::list::Listing;
    pub use crate::jobs::mazes::Layout;
    pub use crate::jobs::scramble::Scramble;
    pub use crate::jobs::solve::{Solved, SolvedMoves, SolvedStates};
    pub use crate::jobs::tasks::Task;
}

/// Claims about every size, and their certificates. [`Solver::prove`] finds them.
pub mod proof {
    pub use crpuzzle_analysis::theorem::{Theorem, check};
    pub use crpuzzle_proof::{Certificate, Claim, ClaimRelation, Figure, Rejection, Unreadable};
    pub use crpuzzle_solve::Proof;
}

/// Formats for solutions, graphs, tables and pictures.
pub mod render {
    pub use crpuzzle_render::classes::{Fact, claim_facts, facts, verdict};
    pub use crpuzzle_render::find;
    pub use crpuzzle_render::formula::{latex, mathml};
    pub use crpuzzle_render::phrase::Phrase;
    pub use crpuzzle_render::picture::Svg;
    pub use crpuzzle_render::plate::{Cut, Plate};
    pub use crpuzzle_render::procedures::origin;
    pub use crpuzzle_render::report::{STYLE, Table};
    pub use crpuzzle_render::stream::{Format, Window};
    pub use crpuzzle_render::text;

    pub use crate::jobs::graph::GraphFormat;
}

/// What it takes to add a puzzle in code. `examples/own_puzzle.rs` shows how.
pub mod plugin {
    pub use crpuzzle_core::{Arrow, Budget, Condition, Dfa, Obstacle, Rule, Rules, WrittenRule};
    pub use crpuzzle_core::{Convention, MoveSpec, Position, Positions, Published, Spec, Unit};
    pub use crpuzzle_core::{DistanceMap, Sample, Sampler, Survey, drawing};
    pub use crpuzzle_core::{Edges, Patterns, mazes};
    pub use crpuzzle_core::{GrayCode, GrayEntry, GrayView, Reflected, Relation};
    pub use crpuzzle_core::{KnownClass, OwnLength, OwnSolution, Puzzle, Recursion, Routine, Step};
    pub use crpuzzle_core::{Language, Plan, Run, Runs, Solution, plan};
}
