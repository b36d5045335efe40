//! Tables: their solutions are legal, their bounds hold, and what they prove is true.

use std::cell::Cell;
use std::collections::BTreeMap;

use crpuzzle_analysis::theorem::{Theorem, check};
use crpuzzle_core::num::UBig;
use crpuzzle_core::{Budget, Definition, Error, Moves, Result, State, Target, Unit};
use crpuzzle_proof::table::{ListedStep, LowerBound, TableProof};
use crpuzzle_proof::{Argument, Certificate, ClaimRelation, Decimal, Figure, Rejection, Subject};
use crpuzzle_solve::{Bounded, Tables, bound_by_tables, prove_by_tables};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::mutants::{assert_harmless, mutants_refused, restated, with_other_rules};
use crate::plain::{assert_true, distances};
use crate::theorems::{assert_enough, puzzle, seeded, sizes_agreed};
use crate::{file, hanoi, mixed};

const COUNTS: &[&str] = &["steps", "turns", "pairs", "cost", "long"];

fn by(
    prover: fn(&Subject, &mut Budget) -> Result<Theorem>,
    text: &str,
    count: &str,
    work: u64,
) -> Option<Theorem> {
    let budget = &mut Budget::default();
    let subject = Subject::new(text, count, Figure::Length, budget).unwrap();
    let outcome = prover(&subject, &mut budget.apart("test", work));
    // The search may fail, but what it finds must be sound.
    let check = |why: &Error| assert!(!why.to_string().contains("accepted"), "{why}\n{text}");
    outcome.inspect_err(check).ok()
}

fn pegs(goal: &str, edges: &[[u8; 2]]) -> String {
    let edge = |[a, b]: &[u8; 2]| format!("between = [{a}, {b}], lower = '[^{a}{b}]*'");
    file(4, goal, &edges.iter().map(edge).collect::<Vec<_>>())
}

fn row() -> String {
    pegs("3*", &[[0, 1], [1, 2], [2, 3]])
}

/// Odd discs may not use peg 2, and even ones may not use peg 1.
fn parity(goal: &str) -> String {
    let moves = [
        "between = [0, 1], lower = '[^01]([^01][^01])*'",
        "between = [0, 2], lower = '([^02][^02])*'",
        "between = [0, 3], lower = '[^03]*'",
        "between = [1, 3], lower = '[^13]([^13][^13])*'",
        "between = [2, 3], lower = '([^23][^23])*'",
    ];
    file(4, goal, &moves)
}

/// The puzzle's only solvable sizes are even, and a move looks at the higher pieces.
fn even_only() -> String {
    let moves = [
        "between = [0, 1], lower = '(10*)?'",
        "from = 0, to = 1, lower = '1*', higher = '(..)*', cost = 3",
    ];
    file(2, "(11)*", &moves)
}

/// Replays a solution against the rules, and requires that it is as long as it says.
fn assert_legal(definition: &Definition, found: &Bounded, start: State, unit: Unit) {
    let mut state = start;
    let mut cost = 0u32;
    let priced = if unit == Unit::Cost {
        unit
    } else {
        Unit::Steps
    };
    let rules = definition
        .rules_for(priced, &mut Budget::default())
        .unwrap();
    for step in Moves::new(&found.plan, &UBig::ZERO) {
        let rule = rules.cheapest(&state, step).expect("the move is legal");
        cost += rules.all()[rule].cost;
        state.apply(step);
    }
    assert!(definition.goal().contains(state.digits()));
    if unit == priced {
        assert_eq!(found.cost, cost.into());
    }
}

fn solve(text: &str, pieces: usize, work: u64) -> Bounded {
    let definition = Definition::parse(text, "test").unwrap();
    let budget = &mut Budget::default().apart("test", work);
    let mut tables = Tables::new(
        definition.rules(),
        definition.start(),
        definition.goal(),
        budget,
    )
    .unwrap();
    let found = tables.solve(pieces, budget).unwrap().unwrap();
    if found.cost < UBig::from(100_000u32) {
        let start = definition.start().as_start(pieces).unwrap();
        assert_legal(&definition, &found, start, Unit::Steps);
    }
    found
}

#[test]
fn four_pegs_get_the_known_optimum_but_no_claim_to_it() {
    let all = pegs("3*", &[[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
    let star = pegs("1*", &[[0, 1], [0, 2], [0, 3]]);
    // OEIS A007664, A291877 and A160002.
    for (text, pieces, length) in [(all, 25, 577u32), (star, 22, 1428), (row(), 12, 572)] {
        let found = solve(&text, pieces, 3_000_000);
        assert_eq!((found.cost, found.is_optimal), (length.into(), false));
    }
}

#[test]
fn more_work_gives_a_shorter_solution() {
    let costs = [20_000, 200_000, 2_000_000].map(|work| solve(&row(), 18, work).cost);
    assert!(
        costs.is_sorted_by(|a, b| a >= b) && costs[2] < costs[0],
        "{costs:?}"
    );
}

#[test]
fn the_sizes_of_a_range_get_legal_solutions_in_any_order() {
    let definition = Definition::parse(&row(), "test").unwrap();
    let costs = |sizes: [usize; 5]| {
        let budget = || Budget::default().apart("test", 300_000);
        let (rules, start, goal) = (definition.rules(), definition.start(), definition.goal());
        let mut tables = Tables::new(rules, start, goal, &mut budget()).unwrap();
        let costs = sizes.map(|pieces| {
            let found = tables.solve(pieces, &mut budget()).unwrap().unwrap();
            if pieces <= 30 {
                let start = start.as_start(pieces).unwrap();
                assert_legal(&definition, &found, start, Unit::Steps);
            }
            (pieces, found.cost)
        });
        BTreeMap::from(costs)
    };
    assert_eq!(costs([150, 3, 29, 30, 120]), costs([150, 120, 30, 3, 29]));
}

#[test]
fn a_small_size_does_not_take_all_the_work() {
    let definition = Definition::parse(&row(), "test").unwrap();
    let budget = &mut Budget::default();
    let (rules, start, goal) = (definition.rules(), definition.start(), definition.goal());
    let mut tables = Tables::new(rules, start, goal, budget).unwrap();
    assert_eq!(tables.solve(7, budget).unwrap().unwrap().cost, 123u8.into());
    assert!(budget.spent() < budget.left() / 10);
}

#[test]
fn a_lower_table_shows_that_a_solution_is_the_shortest() {
    for pieces in [1, 40, 500] {
        let found = solve(&hanoi(), pieces, 5_000_000);
        assert_eq!(
            (found.cost, found.is_optimal),
            ((UBig::ONE << pieces) - 1u8, true)
        );
    }
}

#[test]
fn lengths_past_any_float_still_get_a_solution() {
    assert_eq!(
        solve(&hanoi(), 3000, 1_000_000).cost,
        (UBig::ONE << 3000) - 1u8
    );
}

#[test]
fn random_rules_get_legal_solutions_from_any_state() {
    let config = seeded(150);
    let [solvable, least, claimed, refuted] = [(); 4].map(|()| Cell::new(0));
    let units = select(&[Unit::Steps, Unit::Cost, Unit::Turns, Unit::Pairs][..]);
    let digits = prop::option::of(prop::collection::vec(any::<Index>(), 5));
    proptest!(config.clone(), |(text in puzzle(), unit in units, digits in digits)| {
        let definition = Definition::parse(&text, "test").unwrap();
        let digit = |index: &Index| index.index(definition.positions().into()) as u8;
        let state = |digits: Vec<Index>| State::new(digits.iter().map(digit).collect::<Vec<_>>());
        let start = digits.map(state).map_or(definition.start().clone(), Target::State);
        let budget = &mut Budget::default().apart("test", 60_000);
        let rules = definition.rules_for(unit, &mut Budget::default()).unwrap();
        let known = distances(&rules, start.as_start(5).unwrap());
        let goals = known.iter().filter(|(state, _)| definition.goal().contains(state.digits()));
        let optimum = goals.map(|(_, &distance)| UBig::from(distance)).min();
        solvable.update(|count| count + usize::from(optimum.is_some()));
        let mut tables = Tables::new(&rules, &start, definition.goal(), &mut Budget::default()).unwrap();
        let found = tables.solve(5, budget).unwrap();
        if tables.is_unsolvable(5) {
            prop_assert_eq!(&optimum, &None);
            refuted.update(|count| count + 1);
        }
        if let Some(found) = found {
            assert_legal(&definition, &found, start.as_start(5).unwrap(), unit);
            let optimum = optimum.unwrap();
            prop_assert!(found.cost == optimum || found.cost > optimum && !found.is_optimal);
            least.update(|count| count + usize::from(found.cost == optimum));
            claimed.update(|count| count + usize::from(found.is_optimal));
        }
    });
    assert!(
        10 * least.get() >= 9 * solvable.get(),
        "{least:?} of {solvable:?}"
    );
    assert_enough("solutions shown to be shortest", &claimed, 5, &config);
    assert_enough("sizes shown to have none", &refuted, 5, &config);
}

#[test]
fn random_rules_get_true_theorems_and_bounds() {
    let config = seeded(150);
    let [proved, compared, bounded] = [(); 3].map(|()| Cell::new(0));
    proptest!(config.clone(), |(text in puzzle(), count in select(COUNTS))| {
        if let Some(theorem) = by(prove_by_tables, &text, count, 150_000) {
            prop_assert_eq!(theorem.claim().relation, ClaimRelation::Equals);
            assert_true(&theorem, 1100);
            proved.update(|count| count + 1);
            compared.update(|count| count + sizes_agreed(&theorem, [13, 61], 100_000));
        }
        if let Some(bound) = by(bound_by_tables, &text, count, 60_000) {
            prop_assert_eq!(bound.claim().relation, ClaimRelation::AtMost);
            assert_true(&bound, 1100);
            bounded.update(|count| count + 1);
        }
    });
    assert_enough("theorems", &proved, 25, &config);
    assert_enough("large sizes", &compared, 45, &config);
    assert_enough("bounds", &bounded, 15, &config);
}

#[test]
fn parity_hanoi_is_proved() {
    for (goal, at_24) in [("3*", 15779u32), ("3?(13)*", 11692)] {
        let theorem = by(prove_by_tables, &parity(goal), "steps", 5_000_000).unwrap();
        assert_true(&theorem, 4096);
        assert_eq!(theorem.term(24), Some(at_24.into()));
    }
}

#[test]
fn a_rule_that_has_no_proof_has_a_bound() {
    assert!(by(prove_by_tables, &row(), "steps", 5_000_000).is_none());
    let bound = by(bound_by_tables, &row(), "steps", 300_000).unwrap();
    assert_true(&bound, 4096);
    assert!(bound.term(1000).unwrap() < UBig::ONE << 700);
}

fn samples() -> [Theorem; 5] {
    let mirrored = hanoi().replace("lower", "higher");
    [
        by(prove_by_tables, &hanoi(), "steps", 1_000_000).unwrap(),
        by(prove_by_tables, &even_only(), "cost", 1_000_000).unwrap(),
        by(prove_by_tables, &mirrored, "steps", 1_000_000).unwrap(),
        by(bound_by_tables, &mixed(), "cost", 100_000).unwrap(),
        by(bound_by_tables, &row(), "steps", 150_000).unwrap(),
    ]
}

#[test]
fn no_altered_table_proves_a_falsehood() {
    let mut draws = crpuzzle_core::Random::new(26);
    for theorem in samples() {
        let refused = mutants_refused(&theorem, "table", &mut |count| draws.index(count));
        assert!(refused >= 80, "only {refused} damaged tables were followed");
    }
}

#[test]
fn a_table_proves_nothing_false_of_other_rules() {
    let config = seeded(60);
    let refused = Cell::new(0);
    proptest!(config.clone(), |(text in puzzle(), places in any::<[Index; 12]>())| {
        let theorem = by(prove_by_tables, &text, "cost", 100_000);
        for theorem in theorem.iter().chain(&by(bound_by_tables, &text, "cost", 60_000)) {
            for mutant in with_other_rules(theorem, &places) {
                if let Err(Rejection::Argument { .. }) = assert_harmless(mutant, theorem) {
                    refused.update(|count| count + 1);
                }
            }
        }
    });
    assert_enough("arguments refused", &refused, 60, &config);
}

fn fault(theorem: &Theorem, change: impl FnOnce(&mut TableProof)) -> String {
    let mut certificate = theorem.certificate().clone();
    let Argument::Table(table) = &mut certificate.argument else {
        panic!("a table was asked for");
    };
    change(table);
    restated(certificate).map_or_else(|fault| fault.to_string(), |_| "none".into())
}

#[test]
fn each_condition_on_a_table_refuses_something() {
    fn lower(table: &mut TableProof) -> &mut LowerBound {
        table.lower.as_mut().unwrap()
    }
    let [hanoi, ..] = samples();
    type Change = fn(&mut TableProof);
    let changes: [(Change, &str); 14] = [
        (|it| it.period = 0, "the period does not fit the levels"),
        (
            |it| it.levels[1].tuples[0].0 = 3,
            "a tuple is not of the puzzle",
        ),
        (
            |it| it.levels[1].procedures[0].to = 9,
            "a procedure names no tuple",
        ),
        (
            |it| it.levels[1].procedures[0].above = vec![3],
            "a higher digit is not a position",
        ),
        (
            |it| it.levels[1].procedures[0].steps.reverse(),
            "a step cannot be made",
        ),
        (
            |it| it.levels[0].procedures[0].steps = vec![ListedStep::Call(0)],
            "a step cannot be made",
        ),
        (
            |it| _ = it.levels[1].procedures[0].steps.pop(),
            "a procedure ends at another tuple",
        ),
        (
            |it| it.levels[1].whole = it.levels[1].whole.map(|at| at ^ 1),
            "the whole is not a solution",
        ),
        (
            |it| it.levels[1].tuples.push((1, 0)),
            "the tuples' matches do not repeat",
        ),
        (|it| it.levels[1].whole = None, "the two bounds differ"),
        (|it| lower(it).period = 0, "a round has no levels"),
        (|it| lower(it).base = 0, "the classes do not repeat"),
        (
            |it| lower(it).recurrence = vec![Decimal(1.into())],
            "an entry does not obey the recurrence",
        ),
        (
            |it| lower(it).cones.clear(),
            "no cone holds one of the comparisons",
        ),
    ];
    for (change, expected) in changes {
        let found = fault(&hanoi, change);
        assert!(found.ends_with(expected), "{found}, not {expected}");
    }
}

/// The shortcut begins to pay long after the levels that the tables are first worked out to.
#[test]
fn a_late_shortcut_is_not_missed() {
    let rings = "between = [0, 1], lower = '(10*)?'";
    let with = |late: &str| file(2, "1*", &[rings, &format!("between = [0, 1], {late}")]);
    let dear = with("lower = '1*', cost = 100000000");
    let theorem = by(prove_by_tables, &dear, "cost", 5_000_000).unwrap();
    assert_eq!(sizes_agreed(&theorem, [20, 30, 200], 5_000_000), 3);
    let early = fault(&theorem, |table| {
        let lower = table.lower.as_mut().unwrap();
        lower.base = 4;
        lower.recurrence = [2, 1, -2].map(|c| Decimal(c.into())).into();
    });
    assert!(
        early.ends_with("no cone holds one of the comparisons"),
        "{early}"
    );
    if let Some(theorem) = by(
        prove_by_tables,
        &with("lower = '1{90}1*'"),
        "cost",
        3_000_000,
    ) {
        assert_eq!(sizes_agreed(&theorem, [30, 95, 200], 5_000_000), 3);
    }
}

#[test]
fn a_bound_is_never_read_as_an_equality() {
    let [.., bound] = samples();
    let verdict = |change: serde_json::Value| {
        let mut file = serde_json::to_value(bound.certificate()).unwrap();
        file.as_object_mut()
            .unwrap()
            .extend(change.as_object().unwrap().clone());
        let certificate =
            Certificate::read(file.to_string().as_bytes()).map_err(|fault| fault.to_string())?;
        check(certificate, &mut Budget::default())
            .map(drop)
            .map_err(|fault| fault.to_string())
    };
    assert_eq!(
        verdict(json!({ "format": 2, "relation": "at-most" })),
        Ok(())
    );
    for change in [
        json!({ "relation": "equals" }),
        json!({ "relation": null }),
        json!({ "format": 1 }),
        json!({ "format": 1, "relation": null }),
    ] {
        assert!(verdict(change).unwrap_err().contains("relation"));
    }
}
