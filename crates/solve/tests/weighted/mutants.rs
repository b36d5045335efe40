//! Damaged certificates. A mutant may be accepted only if its claim is still true.

use crpuzzle_analysis::theorem::{Theorem, check};
use crpuzzle_core::{Budget, Limits};
use crpuzzle_proof::weighted::{Automaton, Origin, Weighted};
use crpuzzle_proof::{Argument, Certificate, Figure, Rejection};
use serde_json::Value;

use crate::plain;
use crate::puzzles::{FIVE, Kugellager, file, parse, prove};

const FIGURES: [Figure; 4] = [
    Figure::Length,
    Figure::Reachable,
    Figure::Farthest,
    Figure::TotalDistance,
];

fn certificates() -> Vec<Certificate> {
    // Of these two, only some states are reached, and the first is solvable only at even sizes.
    let pairs = file(
        2,
        "0*",
        "1*",
        "{ between = [[0, 0], [1, 1]], higher = '(..)*' }",
    );
    let ziggu = file(
        4,
        "0*",
        "3*",
        "
        { between = [0, 1], higher = '(.*[^3])?', lower = '3*' },
        { between = [1, 2], higher = '(.*[^3])?', lower = '(0.*)?' },
        { between = [2, 3], higher = '(.*[^3])?', lower = '3*' }",
    );
    let subjects = [
        (FIVE.text(), Figure::Length),
        (pairs, Figure::Length),
        (ziggu.clone(), Figure::Length),
        (ziggu, Figure::Reachable),
    ];
    let certificate =
        |(text, figure): (String, _)| prove(&text, "steps", figure).unwrap().certificate().clone();
    subjects.map(certificate).into()
}

fn verify(certificate: Certificate) -> Result<Theorem, Rejection> {
    check(certificate, &mut Budget::default())
}

fn assert_true(theorem: &Theorem) {
    let claim = theorem.claim();
    let puzzle = parse(&claim.rules);
    for pieces in 1..=6 {
        let searched = plain::figure(&puzzle, puzzle.rules(), claim.of, pieces);
        assert_eq!(theorem.term(pieces), searched, "m = {pieces} of {claim:?}");
    }
}

/// Each copy of `value` with one number changed, or one entry of a list dropped or doubled.
fn mutations(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            all.extend([number + 1, number - 1, i64::MIN].map(Value::from));
        }
        Value::String(text) => all.extend(
            text.parse::<i64>()
                .map(|number| (number + 1).to_string().into()),
        ),
        Value::Null => all.push("0".into()),
        Value::Array(entries) => {
            for (index, entry) in entries.iter().enumerate() {
                let with = |middle: &[Value]| {
                    [&entries[..index], middle, &entries[index + 1..]]
                        .concat()
                        .into()
                };
                all.extend([with(&[]), with(&[entry.clone(), entry.clone()])]);
                all.extend(mutations(entry).into_iter().map(|changed| with(&[changed])));
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                for changed in mutations(field) {
                    all.push(value.clone());
                    all.last_mut().unwrap()[name] = changed;
                }
            }
        }
        Value::Bool(_) => {}
    }
    all
}

#[test]
fn no_changed_number_or_list_proves_a_false_claim() {
    for certificate in certificates() {
        assert_true(&verify(certificate.clone()).unwrap());
        let mutants = mutations(&serde_json::to_value(&certificate).unwrap());
        let read = mutants
            .iter()
            .filter_map(|mutant| Certificate::read(mutant.to_string().as_bytes()).ok());
        for theorem in read.filter_map(|mutant| verify(mutant).ok()) {
            assert_true(&theorem);
            // A learned automaton is minimal, so each of its weights matters.
            assert_eq!(argument(theorem.certificate()), argument(&certificate));
        }
    }
}

fn argument(certificate: &Certificate) -> &Weighted {
    match &certificate.argument {
        Argument::Weighted(weighted) => weighted,
        other => panic!("{other:?} is of another kind"),
    }
}

#[test]
fn no_changed_rule_end_or_figure_proves_a_false_claim() {
    for certificate in certificates() {
        let text = &certificate.claim.rules;
        let mut mutants = Vec::new();
        for (place, _) in
            text.match_indices(|character: char| character.is_ascii_digit() || character == '*')
        {
            for replacement in ["", "0", "1", "2", "3", "4", ".", "+", "{0,3}"] {
                let mut mutant = certificate.clone();
                mutant.claim.rules.replace_range(place..=place, replacement);
                mutants.push(mutant);
            }
        }
        for (of, end) in FIGURES
            .into_iter()
            .flat_map(|of| [(of, Origin::Start), (of, Origin::Goal)])
        {
            let mut mutant = certificate.clone();
            mutant.claim.of = of;
            mutant.argument = Argument::Weighted(Weighted {
                end,
                ..argument(&certificate).clone()
            });
            mutants.push(mutant);
        }
        for theorem in mutants.into_iter().filter_map(|mutant| verify(mutant).ok()) {
            assert_true(&theorem);
        }
    }
}

#[test]
fn a_move_added_or_lost_only_at_large_sizes_is_seen() {
    let certificate = &certificates()[0];
    let added = Kugellager {
        extra: "{ between = [0, 4], higher = '', lower = '0{300}' }",
        ..FIVE
    };
    let lost = FIVE.text().replace("lower = '[0]*'", "lower = '0{0,300}'");
    let one_way = FIVE.text().replace("between = [2, 3]", "from = 2, to = 3");
    for rules in [added.text(), lost, one_way] {
        let mut mutant = certificate.clone();
        mutant.claim.rules = rules;
        assert!(matches!(verify(mutant), Err(Rejection::Argument { .. })));
    }
}

#[test]
fn the_manual_shows_a_valid_argument() {
    let manual = include_str!("../../../../docs/arguments.md");
    let example = manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("json");
    let rings = file(2, "1*", "0*", "{ between = [0, 1], lower = '(10*)?' }");
    let mut certificate = prove(&rings, "steps", Figure::Length)
        .unwrap()
        .certificate()
        .clone();
    certificate.argument = serde_json::from_str(example).unwrap();
    assert_eq!(verify(certificate).unwrap().term(9), Some(341u16.into()));
}

#[test]
fn huge_weights_use_up_the_budget() {
    let mut certificate = certificates().remove(0);
    let dimension = Automaton::MAX_DIMENSION;
    let weight = |seed: usize| (seed as i64 + 1).wrapping_pow(77) | 1 << 62;
    let row = |seed: usize| {
        (0..dimension)
            .map(|column| weight(seed * dimension + column))
            .collect()
    };
    let matrix = |digit: usize| {
        (0..dimension)
            .map(|index| row(digit * dimension + index))
            .collect()
    };
    let automaton = Automaton {
        first: row(1000),
        matrices: (0..5).map(matrix).collect(),
        last: row(1001),
    };
    certificate.argument = Argument::Weighted(Weighted {
        end: Origin::Start,
        automaton,
    });
    let limits = Limits {
        work: 1_000_000,
        ..Limits::default()
    };
    assert!(check(certificate, &mut Budget::new(&limits)).is_err());
}
