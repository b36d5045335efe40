//! A plain breadth-first search over strings. It reads the rules as they were written, and shares
//! no code with the engines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use crpuzzle::plugin::{Patterns, Position, Spec};
use crpuzzle::{Solver, digit_char};
use regex::Regex;

pub struct Oracle {
    positions: u8,
    rules: Vec<Rule>,
    goal: Regex,
}

struct Rule {
    from: String,
    to: String,
    higher: Regex,
    lower: Regex,
    cost: usize,
}

struct Edge {
    next: String,
    /// Where the move is, if it is of one piece.
    place: Option<usize>,
    cost: usize,
}

fn digits(end: &Position) -> String {
    match end {
        Position::Number(number) => digit_char(*number as u8).into(),
        Position::Window(pieces) => pieces.iter().map(digits).collect(),
        other => panic!("{other:?} is not a number"),
    }
}

pub type Distances = BTreeMap<String, usize>;

fn whole(pattern: &str) -> Regex {
    Regex::new(&format!("^(?:{})$", pattern.replace(' ', ""))).unwrap()
}

impl Oracle {
    pub fn new(solver: &Solver) -> Self {
        let Spec { moves, goal, .. } = &solver.definition().plain().unwrap();
        let mut rules = Vec::new();
        for rule in moves {
            let ends = match rule.between.as_deref() {
                Some([a, b]) => vec![(a, b), (b, a)],
                _ => vec![(rule.from.as_ref().unwrap(), rule.to.as_ref().unwrap())],
            };
            let [higher, lower] = [&rule.higher, &rule.lower].map(|side| match side {
                Some(Patterns::One(pattern)) => whole(pattern),
                None => whole(".*"),
                Some(other) => panic!("{other:?} is not plain"),
            });
            rules.extend(ends.into_iter().map(|(a, b)| Rule {
                from: digits(a),
                to: digits(b),
                higher: higher.clone(),
                lower: lower.clone(),
                cost: rule.cost.unwrap_or(1) as usize,
            }));
        }
        Self {
            positions: solver.definition().positions(),
            rules,
            goal: whole(goal),
        }
    }

    pub fn is_goal(&self, state: &str) -> bool {
        self.goal.is_match(state)
    }

    fn edges(&self, state: &str) -> Vec<Edge> {
        let mut found = Vec::new();
        for index in 0..state.len() {
            let (left, rest) = state.split_at(index);
            for rule in &self.rules {
                if let Some(right) = rest.strip_prefix(&rule.from)
                    && rule.lower.is_match(right)
                    && rule.higher.is_match(left)
                {
                    found.push(Edge {
                        next: format!("{left}{}{right}", rule.to),
                        place: (rule.to.len() == 1).then_some(index),
                        cost: rule.cost,
                    });
                }
            }
        }
        found
    }

    pub fn neighbours(&self, state: &str) -> BTreeSet<String> {
        self.edges(state)
            .into_iter()
            .map(|edge| edge.next)
            .collect()
    }

    /// The least `steps`, `turns`, `pairs` or `cost` of any solution, by Dijkstra's method over a
    /// state and the move that led to it.
    pub fn least(&self, count: &str, start: &str) -> Option<usize> {
        let mut heap = BinaryHeap::from([Reverse((0, start.to_owned(), None))]);
        let mut done = BTreeSet::new();
        while let Some(Reverse((total, state, last))) = heap.pop() {
            if self.is_goal(&state) {
                return Some(total);
            } else if !done.insert((state.clone(), last)) {
                continue;
            }
            for Edge { next, place, cost } in self.edges(&state) {
                let step =
                    place.map(|at| (state.len() - at, state.as_bytes()[at], next.as_bytes()[at]));
                let (price, remembered) = match (count, last.zip(step)) {
                    ("cost", _) => (cost, None),
                    ("turns", Some(((a, _, _), (b, _, _)))) if a == b => (0, step),
                    ("pairs", Some(((a, w, x), (b, y, z)))) if a + b == 3 && (w, x) == (y, z) => {
                        (0, None)
                    }
                    ("turns" | "pairs", _) => (1, step),
                    _ => (1, None),
                };
                heap.push(Reverse((total + price, next, remembered)));
            }
        }
        None
    }

    pub fn tuples(&self, pieces: usize) -> Vec<String> {
        let extend = |tuple: String| {
            (0..self.positions).map(move |digit| format!("{tuple}{}", digit_char(digit)))
        };
        (0..pieces).fold(vec![String::new()], |tuples, _| {
            tuples.into_iter().flat_map(extend).collect()
        })
    }

    pub fn distances_from(&self, start: &str) -> Distances {
        search(vec![start.to_owned()], |state| {
            self.neighbours(state).into_iter().collect()
        })
    }

    pub fn distances_to_goal(&self, pieces: usize) -> Distances {
        let mut sources = BTreeMap::<String, Vec<String>>::new();
        for tuple in self.tuples(pieces) {
            self.neighbours(&tuple)
                .into_iter()
                .for_each(|next| sources.entry(next).or_default().push(tuple.clone()));
        }
        let goals = self
            .tuples(pieces)
            .into_iter()
            .filter(|tuple| self.is_goal(tuple));
        search(goals.collect(), |state| {
            sources.get(state).cloned().unwrap_or_default()
        })
    }

    pub fn length(&self, distances: &Distances) -> Option<usize> {
        distances
            .iter()
            .filter(|(state, _)| self.is_goal(state))
            .map(|(_, &distance)| distance)
            .min()
    }

    /// Whether each state follows from the last by a legal move, and the last is a goal.
    pub fn accepts(&self, states: &[String]) -> bool {
        states
            .windows(2)
            .all(|pair| self.neighbours(&pair[0]).contains(&pair[1]))
            && self.is_goal(states.last().unwrap())
    }
}

fn search(sources: Vec<String>, onward: impl Fn(&str) -> Vec<String>) -> Distances {
    let mut distances: Distances = sources.iter().map(|source| (source.clone(), 0)).collect();
    let mut queue = VecDeque::from(sources);
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state] + 1;
        for next in onward(&state) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance
            });
        }
    }
    distances
}
