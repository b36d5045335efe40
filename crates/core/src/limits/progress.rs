//! What a long job tells its caller.

use std::fmt;

/// A part of a job that may be long. It displays as the subject of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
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

impl fmt::Display for Task {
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

/// How far a task has come. Each task reports as it begins, and then every second or sooner.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub task: Task,
    /// The distance reached. For a length that is sought by doors, no solution is shorter.
    pub depth: u64,
    /// The states dealt with so far.
    pub states: u64,
    /// The most states that there can be, if the task may well go through them all.
    pub most: Option<u64>,
}

impl Progress {
    /// The report of a task that has just begun.
    pub fn new(task: Task, most: Option<u64>) -> Self {
        Self {
            task,
            depth: 0,
            states: 0,
            most,
        }
    }
}
