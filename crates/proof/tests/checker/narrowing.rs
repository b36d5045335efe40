//! The tuples that a narrowed gate must keep, against their definition in `docs/arguments.md`.

use std::sync::Arc;

use crpuzzle_proof::induction::{Orientation, OrientedSubject};
use crpuzzle_proof::{Figure, Subject};
use crpuzzle_rules::{Dfa, Rule, pattern};

use crate::{read, stored};

/// Whether `rule` may be used above `lower` in a path in which no two moves can be swapped.
fn is_needed(problem: &OrientedSubject, gates: &[Arc<Dfa>], rule: &Rule, lower: &[u8]) -> bool {
    let rules = &problem.rules;
    let own = &rules.gates()[rule.gate];
    let after = |dfa: &Dfa, state, digit, rest| dfa.run(dfa.step(state, digit), rest);
    let has_suffix = |dfa: &Arc<Dfa>| {
        (0..dfa.size() as u32).any(|state| dfa.is_accepting(after(dfa, state, rule.from, lower)))
    };
    let cannot_swap = |last: &Rule, between| {
        let state = own.run(Dfa::START, between);
        let higher = &rules.highers()[last.higher];
        let allows = |state, digit| higher.is_accepting(after(higher, state, digit, between));
        own.step(state, last.from) != own.step(state, last.to)
            || (0..higher.size() as u32).any(|q| allows(q, rule.from) && !allows(q, rule.to))
    };
    let may_be_last = |(last, gate): (&Rule, &Arc<Dfa>)| {
        let is_below = |place: usize| {
            lower[place] == last.to
                && gate.accepts(&lower[place + 1..])
                && cannot_swap(last, &lower[..place])
        };
        (last.to == rule.from && gate.accepts(lower)) || (0..lower.len()).any(is_below)
    };
    own.accepts(lower)
        && (gates.iter().chain([&problem.source]).any(has_suffix)
            || rules.all().iter().zip(gates).any(may_be_last))
}

#[test]
fn a_gate_needs_just_the_tuples_of_its_definition() {
    let text = "positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [\n\
                { from = 0, to = 1, higher = '.*0.' },\n\
                { from = 1, to = 2, lower = '(.2.*)?', higher = '[^2]*' },\n\
                { from = 2, to = 0, lower = '[01]*' }]";
    let meter = &mut 1_000_000;
    let subject = Subject::new(text, "steps", Figure::Length, meter).unwrap();
    let problem = OrientedSubject::new(&subject, Orientation::default()).unwrap();
    let gates = ["0?", "22", "10*"].map(|text| Arc::new(pattern::compile(text, 0..3).unwrap().dfa));
    let mut verdicts = [0, 0];
    for rule in problem.rules.all() {
        let needed = problem.needed(rule, &gates, meter).unwrap().unwrap();
        for size in 0..=5 {
            for number in 0..3u8.pow(size) {
                let lower: Vec<u8> = (0..size).map(|place| number / 3u8.pow(place) % 3).collect();
                let expected = is_needed(&problem, &gates, rule, &lower);
                assert_eq!(needed.accepts(&lower), expected, "{rule:?} above {lower:?}");
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 40), "{verdicts:?}");
}

#[test]
fn gates_are_never_narrowed_beside_windows() {
    let claim = read(&stored("released/windows-cost")).claim;
    let subject = Subject::new(&claim.rules, "cost", Figure::Length, &mut 1_000_000).unwrap();
    let problem = OrientedSubject::new(&subject, Orientation::default()).unwrap();
    let own = problem
        .rules
        .all()
        .iter()
        .map(|rule| problem.rules.gates()[rule.gate].clone());
    let narrowed = problem.narrowed(&own.collect::<Vec<_>>(), &mut 1_000_000);
    assert!(narrowed.unwrap().is_none());
}
