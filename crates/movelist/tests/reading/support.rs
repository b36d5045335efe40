//! A grader over a plain search, and one solution to write in many forms.

use std::sync::Arc;

use crpuzzle_core::num::UBig;
use crpuzzle_core::{
    Base, Cancel, Definition, MoveFinder, Notation, Puzzle, Result, State, Target,
};
use crpuzzle_movelist::{Distances, Exercise, Grade, Reader, Size, Verdict};

/// The shortest solution for three discs: disc, from and to.
pub const SOLUTION: [[usize; 3]; 7] = [
    [1, 0, 2],
    [2, 0, 1],
    [1, 2, 1],
    [3, 0, 2],
    [1, 1, 0],
    [2, 1, 2],
    [1, 0, 2],
];
pub const SENTENCE: &str = "Move disk $d from $F to $T";

/// A line for each move. `$i` is its number and `$d` its disc. The pegs are `$F` and `$T` as
/// letters, `$f` and `$t` from 0, and `$1` and `$2` from 1.
pub fn written(template: &str, moves: &[[usize; 3]]) -> Vec<String> {
    let line = |(index, &[disc, from, to]): (usize, &[usize; 3])| {
        let numbers = [
            ("$i", index),
            ("$d", disc),
            ("$f", from),
            ("$t", to),
            ("$1", from + 1),
            ("$2", to + 1),
        ];
        let fill =
            |line: String, (key, value): (&str, usize)| line.replace(key, &value.to_string());
        let line = numbers.into_iter().fold(template.to_owned(), fill);
        line.replace("$F", &"ABC"[from..=from])
            .replace("$T", &"ABC"[to..=to])
    };
    (1..).zip(moves).map(line).collect()
}

pub fn lines(template: &str) -> Vec<String> {
    written(template, &SOLUTION)
}

pub fn list(template: &str) -> String {
    lines(template).join("\n")
}

#[derive(Clone)]
pub struct Grader {
    pub puzzle: Arc<dyn Puzzle>,
    pub size: Size,
    pub base: Option<Base>,
    pub is_strict: bool,
}

pub fn built_in(name: &str, pieces: usize) -> Grader {
    let puzzle = crpuzzle_puzzles::find(name).unwrap();
    Grader {
        puzzle,
        size: Size::Given(pieces),
        base: None,
        is_strict: false,
    }
}

pub fn from_text(rules: &str, pieces: usize) -> Grader {
    let puzzle = Arc::new(Definition::parse(rules, "test").unwrap());
    Grader {
        puzzle,
        size: Size::Given(pieces),
        base: None,
        is_strict: false,
    }
}

impl Grader {
    pub fn try_grade(&self, bytes: &[u8]) -> Result<Grade> {
        let definition = self.puzzle.definition();
        let exercise = Exercise {
            definition,
            start: definition.start(),
            goal: definition.goal(),
            size: self.size,
            notation: Notation {
                base: self.base,
                lowest_first: false,
            },
            is_strict: self.is_strict,
            cancel: &Cancel::default(),
        };
        let mut search = PlainSearch(MoveFinder::new(definition.rules()), definition.goal());
        Reader::new(definition).grade(bytes, exercise, &mut search, None)
    }

    pub fn grade(&self, text: &str) -> Grade {
        self.try_grade(text.as_bytes()).unwrap()
    }

    /// Checks many texts, and shows all that get another verdict or number of moves.
    #[track_caller]
    pub fn expect(
        &self,
        texts: impl IntoIterator<Item: AsRef<str>>,
        verdict: Verdict,
        moves: Option<u64>,
    ) {
        let mut failures = String::new();
        for text in texts {
            let grade = self.grade(text.as_ref());
            if grade.verdict != verdict || moves.is_some_and(|moves| moves != grade.moves) {
                let Grade {
                    verdict,
                    moves,
                    illegal,
                    unreadable,
                    ..
                } = grade;
                failures += &format!(
                    "\n{}\n=> {verdict:?} {moves} {illegal:?} {unreadable:?}\n",
                    text.as_ref()
                );
            }
        }
        assert!(failures.is_empty(), "expected {verdict:?}:{failures}");
    }
}

#[track_caller]
pub fn expect_optimal(texts: impl IntoIterator<Item: AsRef<str>>) {
    built_in("hanoi", 3).expect(texts, Verdict::Optimal, Some(7));
}

struct PlainSearch<'a>(MoveFinder, &'a Target);

impl Distances for PlainSearch<'_> {
    fn to_goal(&mut self, state: &State) -> Result<Option<UBig>> {
        // Noise may name any size, and only its verdict matters.
        if state.pieces() > 5 {
            return Ok(None);
        }
        let next = |state: &State| {
            self.0
                .neighbours(state)
                .map(|(_, next)| next)
                .collect::<Vec<_>>()
        };
        let path = pathfinding::prelude::bfs(state, next, |state| self.1.contains(state.digits()));
        Ok(path.map(|path| (path.len() - 1).into()))
    }
}
