//! Writes an automaton as a pattern again, by taking out its states one at a time.

use std::collections::BTreeMap;

use super::pattern::compile;
use super::set::PositionSet;
use crate::{Base, Dfa};

/// A pattern can be exponentially longer than its automaton, so both are bounded.
const MAX_STATES: usize = 300;
const MAX_CHARACTERS: usize = 100_000;

/// The patterns that lead from state to state. A state past the last is the entry and the exit.
type Edges = BTreeMap<(usize, usize), Vec<String>>;

/// A pattern for an automaton, unless it would be too long.
pub(super) fn pattern_of(dfa: &Dfa) -> Option<String> {
    if dfa.is_dead(Dfa::START) {
        return Some(PositionSet::NONE.pattern(dfa.positions()));
    }
    // A condition on the higher pieces is often far simpler when it is read from the other end.
    let backward = dfa.mirrored_within(MAX_STATES).and_then(|mirror| {
        let turned = |((from, to), ways)| ((to, from), ways);
        let edges = edges(&mirror)?.into_iter().map(turned).collect();
        eliminate(edges, mirror.size())
    });
    let forward = edges(dfa).and_then(|edges| eliminate(edges, dfa.size()));
    let mut patterns = Vec::from_iter(forward.into_iter().chain(backward));
    patterns.sort_by_key(String::len);
    // The shorter may nest its groups more deeply than a pattern is allowed to.
    let is_readable = |pattern: &String| compile(pattern, dfa.positions(), Base::Zero).is_ok();
    patterns.into_iter().find(is_readable)
}

fn edges(dfa: &Dfa) -> Option<Edges> {
    let outside = Some(dfa.size()).filter(|&size| size <= MAX_STATES)?;
    let mut edges = Edges::from([((outside, Dfa::START as usize), vec![String::new()])]);
    for state in 0..outside as u32 {
        for (next, digits) in PositionSet::leaving(dfa, state) {
            let pattern = digits.pattern(dfa.positions());
            edges.insert((state as usize, next as usize), vec![pattern]);
        }
        if dfa.is_accepting(state) {
            edges.insert((state as usize, outside), vec![String::new()]);
        }
    }
    Some(edges)
}

fn eliminate(mut edges: Edges, outside: usize) -> Option<String> {
    while let Some(state) = cheapest(&edges, outside) {
        let staying = match edges.remove(&(state, state)).as_deref() {
            None => String::new(),
            Some([digit]) if is_one_digit(digit) => format!("{digit}*"),
            Some(ways) => format!("({})*", ways.join("|")),
        };
        let (touching, others): (Edges, Edges) =
            (edges.into_iter()).partition(|&((from, to), _)| from == state || to == state);
        edges = others;
        let (entering, leaving): (Edges, Edges) =
            touching.into_iter().partition(|&((_, to), _)| to == state);
        let mut characters: usize = edges.values().flatten().map(String::len).sum();
        for ((from, _), first) in &entering {
            for ((_, to), last) in &leaving {
                let way = format!("{}{staying}{}", any_of(first), any_of(last));
                characters += way.len();
                if characters > MAX_CHARACTERS {
                    return None;
                }
                edges.entry((*from, *to)).or_default().push(way);
            }
        }
    }
    edges.get(&(outside, outside)).map(|ways| ways.join("|"))
}

/// The state whose removal copies the fewest patterns.
fn cheapest(edges: &Edges, outside: usize) -> Option<usize> {
    let mut degrees = vec![(0, 0); outside + 1];
    for &(from, to) in edges.keys().filter(|(from, to)| from != to) {
        degrees[from].0 += 1;
        degrees[to].1 += 1;
    }
    let states = (0..outside).filter(|&state| degrees[state] != (0, 0));
    states.min_by_key(|&state| degrees[state].0 * degrees[state].1)
}

fn is_one_digit(pattern: &str) -> bool {
    pattern.len() == 1 || (pattern.starts_with('[') && pattern.find(']') == Some(pattern.len() - 1))
}

fn any_of(ways: &[String]) -> String {
    match ways {
        [only] => only.clone(),
        _ => format!("({})", ways.join("|")),
    }
}
