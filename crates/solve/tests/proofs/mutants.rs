//! Damaged certificates. Each is also given the claim that its own argument leads to, since that
//! is the one that a flaw in the checker would let through.

use std::cell::Cell;

use crpuzzle_analysis::theorem::{Theorem, certify, check};
use crpuzzle_core::Budget;
use crpuzzle_core::num::IBig;
use crpuzzle_proof::Subject;
use crpuzzle_proof::induction::{Induction, Level};
use crpuzzle_proof::{Argument, Certificate, ClaimRelation, Decimal, Figure, Rejection};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::plain::assert_true;
use crate::theorems::{assert_enough, puzzle, seeded};
use crate::{hanoi, mixed, prove, wide_gate};

fn samples() -> Vec<Theorem> {
    let subjects = [
        (hanoi(), "steps", Figure::Length),
        (hanoi(), "steps", Figure::TotalDistance),
        (wide_gate(), "steps", Figure::Length),
        (mixed(), "cost", Figure::Length),
        (mixed(), "cost", Figure::Farthest),
        (mixed(), "steps", Figure::Reachable),
    ];
    subjects
        .map(|(text, count, figure)| prove(&text, count, figure, 5_000_000).unwrap())
        .into()
}

fn budget() -> Budget {
    Budget::default().apart("test", 1_000_000)
}

/// The theorem that a certificate's argument gives for its rules, whatever it claims.
pub fn restated(certificate: Certificate) -> Result<Theorem, Rejection> {
    let claim = &certificate.claim;
    let subject = Subject::new(&claim.rules, &claim.count, claim.of, &mut budget())?;
    certify(&subject, certificate.argument, &mut budget())
}

/// Whatever a mutant is accepted as proving must be true. Returns the verdict on its argument.
pub fn assert_harmless(mutant: Certificate, original: &Theorem) -> Result<(), Rejection> {
    let verdicts = [check(mutant.clone(), &mut budget()), restated(mutant)];
    for theorem in verdicts.iter().flatten() {
        let [new, old] = [theorem, original].map(Theorem::claim);
        let are_exact = [new, old]
            .iter()
            .all(|claim| claim.relation == ClaimRelation::Equals);
        if are_exact && (&new.rules, &new.count, new.of) == (&old.rules, &old.count, old.of) {
            assert!((1..200).all(|pieces| theorem.term(pieces) == original.term(pieces)));
        } else {
            assert_true(theorem, 800);
        }
    }
    let [_, restated] = verdicts;
    restated.map(drop)
}

/// Changes one thing: a number, a flag, an optional part, or a list's length or order.
fn mutate(value: &mut Value, random: &mut impl FnMut(usize) -> usize) {
    match value {
        _ if random(40) == 0 => *value = Value::Null,
        Value::Object(fields) => {
            let index = random(fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let [one, other] = [random(items.len()), random(items.len())];
            match random(12) {
                0 => drop(items.remove(one)),
                1 => items[one] = items[other].clone(),
                2 => items.swap(one, other),
                _ => mutate(&mut items[one], random),
            }
        }
        Value::Number(number) => {
            let old = number.as_u64().unwrap();
            *value =
                json!([0, old.saturating_sub(1), old + 1, old + 2, u32::MAX.into()][random(5)]);
        }
        Value::String(text) => {
            if let Ok(old) = text.parse::<IBig>() {
                *text = [&old + 1, &old - 1, &old * 2, -&old][random(4)].to_string();
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Null | Value::Array(_) => *value = json!(0),
    }
}

/// Damages a certificate whose argument is of this kind in many ways, each of which must be
/// harmless. Returns how many of them were read, and refused for their argument.
pub fn mutants_refused(
    theorem: &Theorem,
    kind: &str,
    random: &mut impl FnMut(usize) -> usize,
) -> usize {
    let mut refused = 0;
    let original = serde_json::to_value(theorem.certificate()).unwrap();
    let argument = format!("/argument/{kind}");
    for part in ["", &argument, &format!("{argument}/levels")] {
        for _ in 0..150 {
            let mut mutant = original.clone();
            mutate(mutant.pointer_mut(part).unwrap(), random);
            if let Ok(mutant) = serde_json::from_value(mutant) {
                let verdict = assert_harmless(mutant, theorem);
                refused += usize::from(matches!(verdict, Err(Rejection::Argument { .. })));
            }
        }
    }
    refused
}

/// The theorem's certificate once for each place, with the digit of its rules there replaced.
pub fn with_other_rules(theorem: &Theorem, places: &[Index]) -> Vec<Certificate> {
    let digits: Vec<_> = theorem
        .claim()
        .rules
        .match_indices(['0', '1', '2'])
        .collect();
    let changed = |(place, digit): (&Index, &str)| {
        let (at, _) = *place.get(&digits);
        let mut mutant = theorem.certificate().clone();
        mutant.claim.rules.replace_range(at..=at, digit);
        mutant
    };
    let replacements = ["0", "1", "2", "."].into_iter().cycle();
    places.iter().zip(replacements).map(changed).collect()
}

#[test]
fn no_mutant_proves_a_falsehood() {
    let mut draws = crpuzzle_core::Random::new(13);
    let mut random = |bound: usize| usize::try_from(draws.below(&bound.into())).unwrap();
    for theorem in samples() {
        let refused = mutants_refused(&theorem, "induction", &mut random);
        assert!(
            refused >= 100,
            "only {refused} damaged arguments were followed"
        );
    }
}

/// The theorem's certificate, with a change to its induction.
fn changed(theorem: &Theorem, change: impl FnOnce(&mut Induction)) -> Certificate {
    let mut certificate = theorem.certificate().clone();
    let Argument::Induction(induction) = &mut certificate.argument else {
        panic!("an induction was asked for");
    };
    change(induction);
    certificate
}

fn assert_unsound(certificate: Certificate, change: &str) {
    let verdict = restated(certificate).map(drop);
    assert!(
        matches!(verdict, Err(Rejection::Argument { .. })),
        "{change}: {verdict:?}"
    );
}

#[test]
fn each_part_of_a_repeating_level_is_needed() {
    let theorem = prove(&hanoi(), "steps", Figure::Length, 1_000_000).unwrap();
    type Change = fn(&mut Level);
    let changes: [(&str, Change); 7] = [
        ("no excesses", |level| level.excesses.clear()),
        ("no whole", |level| level.whole = None),
        ("a dropped arrival", |level| {
            _ = level.closures[0].arrivals.pop()
        }),
        ("no first arrival", |level| {
            _ = level.closures[0].arrivals.remove(0)
        }),
        ("arrivals in reverse", |level| {
            level.closures[0].arrivals.reverse()
        }),
        ("no result", |level| level.closures[0].result = None),
        ("care sets shrunk to sources", |level| {
            for closure in &mut level.closures[1..] {
                closure.care = closure.source;
            }
        }),
    ];
    for (name, change) in changes {
        assert_unsound(
            changed(&theorem, |it| change(it.levels.last_mut().unwrap())),
            name,
        );
    }
    assert_unsound(changed(&theorem, |it| it.cones.clear()), "no cones");
    assert_unsound(changed(&theorem, |it| it.strands = 0), "no strands");
    let zero = Decimal(IBig::ZERO);
    assert_unsound(
        changed(&theorem, |it| it.recurrence.resize(70_000, zero)),
        "a long recurrence",
    );
}

#[test]
fn a_gate_may_not_lose_a_tuple_that_is_needed_or_gain_one() {
    let theorem = prove(&wide_gate(), "steps", Figure::Length, 1_000_000).unwrap();
    assert_unsound(
        changed(&theorem, |it| it.gates[0].accepting.clear()),
        "an empty gate",
    );
    assert_unsound(
        changed(&theorem, |it| it.gates[0].accepting.extend(0..99)),
        "an open gate",
    );
}

#[test]
fn a_false_claim_is_found_at_its_first_size() {
    let theorem = prove(&hanoi(), "steps", Figure::Length, 1_000_000).unwrap();
    let mut certificate = theorem.certificate().clone();
    certificate.claim.unsolvable.period = 1000;
    certificate.claim.unsolvable.residues = vec![999];
    assert!(matches!(
        check(certificate, &mut budget()),
        Err(Rejection::False(999))
    ));
}

/// The argument is sound for a puzzle that is nearly the same, so only fine checks tell.
#[test]
fn an_argument_proves_nothing_false_of_other_rules() {
    let config = seeded(40);
    let [accepted, refused] = [Cell::new(0), Cell::new(0)];
    proptest!(config.clone(), |(text in puzzle(), places in any::<[Index; 12]>())| {
        if let Ok(theorem) = prove(&text, "cost", Figure::Length, 200_000) {
            for mutant in with_other_rules(&theorem, &places) {
                let is_changed = mutant.claim.rules != text;
                match assert_harmless(mutant, &theorem) {
                    Ok(()) if is_changed => accepted.update(|count| count + 1),
                    Err(Rejection::Argument { .. }) => refused.update(|count| count + 1),
                    _ => {}
                }
            }
        }
    });
    assert_enough("changed rules with a theorem", &accepted, 50, &config);
    assert_enough("arguments refused", &refused, 150, &config);
}
