//! Random walks against a dense solve over fractions.

use crpuzzle::ErrorKind;
use crpuzzle::num::{RBig, UBig, scientific};
use crpuzzle::report::Expectation;
use proptest::prelude::*;

use crate::oracle::Oracle;
use crate::random_rules::case;
use crate::support::{as_file, built_in, seeded, with_work};

/// Solves (moves)·E(s) - sum of E(neighbours) = moves, by Gauss-Jordan elimination.
fn dense(oracle: &Oracle, start: &str) -> Option<RBig> {
    let (to_goal, mut states) = (
        oracle.distances_to_goal(start.len()),
        vec![start.to_owned()],
    );
    let mut onward: Vec<Vec<usize>> = Vec::new();
    while let Some(state) = states.get(onward.len()).cloned() {
        let is_goal = *to_goal.get(&state)? == 0;
        let mut index_of = |next| {
            states
                .iter()
                .position(|known| *known == next)
                .unwrap_or_else(|| {
                    states.push(next);
                    states.len() - 1
                })
        };
        onward.push(
            oracle
                .neighbours(&state)
                .into_iter()
                .filter(|_| !is_goal)
                .map(&mut index_of)
                .collect(),
        );
    }
    let size = states.len();
    let mut rows = vec![vec![RBig::ZERO; size + 1]; size];
    for (index, (row, onward)) in rows.iter_mut().zip(onward).enumerate() {
        (row[index], row[size]) = (onward.len().max(1).into(), onward.len().into());
        onward.into_iter().for_each(|next| row[next] -= RBig::ONE);
    }
    for column in (0..size).rev() {
        let pivot: Vec<RBig> = rows[column]
            .iter()
            .map(|value| value / &rows[column][column])
            .collect();
        for row in rows[..column]
            .iter_mut()
            .filter(|row| !row[column].is_zero())
        {
            let factor = row[column].clone();
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(value, pivot)| *value -= pivot * &factor);
        }
        rows[column] = pivot;
    }
    rows[0].pop()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn elimination_agrees_with_a_dense_solve(case in case(1, 130)) {
        let expected = dense(&Oracle::new(&case.solver()), &case.start);
        prop_assert_eq!(case.solver().walk().unwrap().expected, expected.map_or(Expectation::Infinite, Expectation::Exact));
    }
}

fn hanoi_formula(m: usize) -> RBig {
    let power = |base: u8, exponent| UBig::from(base).pow(exponent);
    RBig::from_parts(
        ((power(3, m) - 1u8) * (power(5, m) - power(3, m))).into(),
        power(3, m - 1) * 2u8,
    )
}

#[test]
fn hanoi_is_exact_at_a_thousand_discs() {
    assert_eq!(
        as_file("hanoi").pieces(1000).walk().unwrap().expected,
        Expectation::Exact(hanoi_formula(1000))
    );
}

#[test]
fn past_the_limit_ten_digits_are_right() {
    let solver = with_work(6_000_000, as_file("hanoi").pieces(3000));
    let walk = solver.walk().unwrap();
    assert!(matches!(walk.expected, Expectation::Approximate(_)));
    assert_eq!(walk.approx, Some(scientific(&hanoi_formula(3000))));
}

/// With one-way moves, an error in a low level is doubled at each level above it.
#[test]
fn ten_digits_are_right_where_plain_floats_would_drift() {
    for (name, little_work) in [("cyclic-hanoi", 1_200_000), ("elephant", 40_000)] {
        let within = |work| with_work(work, as_file(name).pieces(180)).walk().unwrap();
        let (exact, rough) = (within(100_000_000), within(little_work));
        assert!(matches!(exact.expected, Expectation::Exact(_)), "{name}");
        assert!(
            matches!(rough.expected, Expectation::Approximate(_)),
            "{name}"
        );
        assert_eq!(rough.approx, exact.approx, "{name}");
    }
}

#[test]
fn a_path_takes_the_square_of_its_length() {
    assert_eq!(
        built_in("kugellager").walk().unwrap().expected,
        Expectation::Exact((624 * 624).into())
    );
}

#[test]
fn simulation_comes_near_and_knows_when_not_to_try() {
    let simulation = built_in("hanoi")
        .pieces(3)
        .simulate(5000, 1)
        .unwrap()
        .simulation
        .unwrap();
    assert!((simulation.mean - 1274.0 / 9.0).abs() < 4.0 * simulation.standard_error.unwrap());
    assert_eq!(
        built_in("hanoi")
            .pieces(30)
            .simulate(1, 1)
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
}
