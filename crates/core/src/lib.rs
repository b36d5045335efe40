//! The vocabulary of crpuzzle: states, uniform rules, plans, puzzle files and the three traits.
//!
//! A [`Puzzle`] says what is legal, a [`Solution`] is a path of any length that can be measured,
//! entered anywhere and streamed, and a [`DistanceMap`] says how far any state is from one end.
//! Most programs depend on the `crpuzzle` crate, which re-exports what they need from here.

mod automata;
mod cache;
mod engine;
mod error;
mod file;
mod limits;
pub mod mazes;
mod meter;
mod model;
pub mod num;
pub mod plan;
mod plugin;
mod random;

pub use automata::Language;
pub use cache::{Cache, Pool};
pub use crpuzzle_rules::{Arrow, Convention, Dfa, Journey, Orientation, Rule, Rules, Unit};
pub use crpuzzle_rules::{MAX_WINDOW, Move, State, Tail, digit_char};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Remedy, Result, excerpt};
pub use file::{Condition, Definition, WrittenRule};
pub use file::{Edges, MoveSpec, Patterns, Position, Positions, Published, Spec};
pub use limits::{Budget, Cancel, Ceiling, Limit, Limits, Reason, Room};
pub use limits::{MAX_PIECES, Progress, Task, check_layers, check_pieces, check_positions};
pub use model::{Base, Encoding, End, Notation, StateTable, Target};
pub use model::{MoveFinder, Obstacle, Summaries, Symmetry};
pub use plan::program::Plan;
pub use plan::recursion::{Recursion, Routine, Step};
pub use plan::solution::{Moves, Run, Runs, Solution};
pub use plugin::{DistanceMap, Sample, Sampler, Survey, drawing};
pub use plugin::{GrayCode, GrayEntry, GrayView, Reflected, Relation};
pub use plugin::{KnownClass, OwnLength, OwnSolution, Puzzle};
pub use random::Random;
