//! What a long job tells its caller.

use std::fmt;

/// A part of a job that may be long. It displays as the subject of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// The search engine is visiting states.
    Search,
    /// The explicit graph is being built.
    Graph,
    /// The explicit graph's diameter is being found.
    Diameter,
    /// A range of sizes or distances is being gone through. Its progress counts parts in place of states.
    Range,
    /// A solution is being replayed. Its progress counts moves in place of states.
    Replay,
}

/// What version 0.1 called an [`Activity`].
#[doc(hidden)]
pub type Task = Activity;

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Search => "the search",
            Self::Graph => "building the graph",
            Self::Diameter => "finding the diameter",
            Self::Range => "the range",
            Self::Replay => "the replay",
        })
    }
}

/// How far an activity has come. Each reports as it begins, and then every second or sooner.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub task: Activity,
    /// The distance reached. For a length that is sought by doors, no solution is shorter.
    pub depth: u64,
    /// The states dealt with so far.
    pub states: u64,
    /// The most states that there can be, if the activity may well go through them all.
    pub most: Option<u64>,
}

impl Progress {
    /// The report of an activity that has just begun.
    pub fn new(task: Activity, most: Option<u64>) -> Self {
        Self {
            task,
            depth: 0,
            states: 0,
            most,
        }
    }
}
