//! Rules that were made to catch an engine out. Each file in `tests/puzzles` says how.

use crpuzzle::Solver;
use crpuzzle::report::{Class, Verdict};
use serde_json::{Value, json};

use crate::support::{as_file, from_file, lengths, number, with_work};

fn cases() -> impl Iterator<Item = (Solver, Value)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../puzzles/expected.json")).unwrap();
    cases
        .into_iter()
        .map(|case| (from_file(case["file"].as_str().unwrap()), case))
}

#[test]
fn lengths_are_right() {
    for (solver, case) in cases() {
        assert_eq!(
            lengths(&solver, 30, "steps").join(" "),
            case["lengths"],
            "{solver:?}"
        );
    }
}

#[test]
fn classes_bases_and_recurrences_are_right() {
    for (solver, case) in cases() {
        let fit = solver.classify(200).unwrap().fit;
        assert_eq!(fit.class.to_string().as_str(), case["class"], "{solver:?}");
        assert!((fit.growth.base.unwrap() - case["base"].as_f64().unwrap()).abs() < 1e-12);
        if let Some(recurrence) = case.get("recurrence") {
            assert_eq!(&json!(fit.recurrence), recurrence, "{solver:?}");
        }
    }
}

#[test]
fn walks_are_right() {
    for (solver, case) in cases() {
        for (index, expected) in case["walk"].as_array().into_iter().flatten().enumerate() {
            assert_eq!(
                &json!(solver.clone().pieces(index + 1).walk().unwrap())["expected"],
                expected
            );
        }
    }
}

#[test]
fn the_compressible_ones_are_solved_hinted_and_checked_at_301_pieces() {
    for (solver, _) in
        cases().filter(|(solver, _)| !solver.definition().name().starts_with("short"))
    {
        let solver = solver.pieces(301);
        let solved = solver.solve().unwrap();
        let half = solved.length() / 2u8;
        let hint = solver.hint(&solved.state_after(&half)).unwrap();
        assert!(
            hint.on_solution && hint.to_goal == Some(solved.length() - half),
            "{solver:?}"
        );
        let list: Vec<String> = solved
            .states()
            .take(20)
            .map(|state| state.to_string())
            .collect();
        let grade = solver.check(list.join("\n").as_bytes()).unwrap();
        assert_eq!(
            (grade.verdict, grade.first_wasted),
            (Verdict::Unfinished, None),
            "{solver:?}"
        );
        assert_eq!(grade.to_goal, Some(solved.length() - 19u8));
    }
}

#[test]
fn the_largest_disc_may_move_twice() {
    let solver = as_file("hanoi")
        .starting_at("022")
        .unwrap()
        .ending_at("200")
        .unwrap();
    assert_eq!(number(&solver.length().unwrap().length), Some(5));
}

#[test]
fn six_pegs_are_not_called_linear() {
    let class = with_work(1_000_000, as_file("hanoi:6"))
        .classify(200)
        .unwrap();
    assert!(class.limited && class.fit.terms >= 5 && class.fit.class == Class::Unknown);
}
