//! The fast writer against one that formats each line by itself.

use crpuzzle::render::{Format, Window};
use crpuzzle::{Move, State};

use crate::support::{FORMATS, as_file, built_in, from_file, printed, run};

fn plain(format: Format, step: usize, state: &State, last: Option<Move>) -> String {
    let triple = |step: Move| {
        if step.tail.is_empty() {
            return format!("{} {} {}", step.piece, step.from, step.to);
        }
        format!("{} {} {}", step.piece, step.before(), step.after())
    };
    match (format, last) {
        (Format::Tuples, _) => state.tuple(),
        (Format::Digits, _) => state.to_string(),
        (Format::Moves, _) => last.map(triple).unwrap_or_default(),
        (Format::Csv, None) => format!("{step},{state},,,"),
        (Format::Csv, Some(last)) => format!("{step},{state},{}", triple(last).replace(' ', ",")),
        (Format::Jsonl, None) => format!(r#"{{"step":"{step}","state":"{state}"}}"#),
        (Format::Jsonl, Some(last)) => {
            let fields = serde_json::to_string(&last).unwrap();
            format!(r#"{{"step":"{step}","state":"{state}",{}"#, &fields[1..])
        }
        _ => format!("{step} {state}"),
    }
}

#[test]
fn every_window_of_every_format_is_right() {
    let solvers = [
        as_file("linear-hanoi").pieces(10),
        built_in("hanoi").pieces(16),
        built_in("hanoi").pieces(3),
        built_in("exchanging-hanoi").pieces(18),
        built_in("elephant").pieces(40),
        built_in("hanoi:4").pieces(90),
        built_in("hanoi:13").pieces(300),
        built_in("kugellager").pieces(7),
        built_in("kugellager:7").pieces(9),
        built_in("kugellager:13").pieces(4),
        built_in("gray:12").pieces(4),
        built_in("gray:11").pieces(14),
        built_in("kugellager:3").pieces(11),
        from_file("counter-fast-end-first.toml").pieces(15),
    ];
    for solver in solvers {
        let solved = solver.solve().unwrap();
        let moves = [None].into_iter().chain(solved.moves().map(Some));
        let steps: Vec<_> = solved.states().zip(moves).take(70_001).collect();
        for format in FORMATS {
            let all = steps
                .iter()
                .enumerate()
                .map(|(step, (state, last))| plain(format, step, state, *last));
            let all: Vec<String> = all.skip((format == Format::Moves).into()).collect();
            for (skip, take) in [
                (0, 70_000),
                (0, 0),
                (1, 1),
                (7, 5),
                (8, 5),
                (98, 20_000),
                (9_999, 3),
                (31_234, 30_000),
            ] {
                let text = printed(
                    &solved,
                    format,
                    &Window {
                        skip: skip.into(),
                        take: Some(take.into()),
                    },
                );
                let lines = text
                    .lines()
                    .skip(matches!(format, Format::Csv | Format::Table).into());
                let lines = lines.map(|line| match format {
                    Format::Table => line
                        .split_whitespace()
                        .take(2)
                        .collect::<Vec<_>>()
                        .join(" "),
                    _ => line.to_owned(),
                });
                assert!(
                    lines.eq(all.iter().skip(skip).take(take).cloned()),
                    "{solver:?} {format:?} {skip} {take}"
                );
            }
        }
    }
}

#[test]
fn a_tally_counts_a_plan_of_any_length_and_replays_other_solutions() {
    let hanoi = run("solve hanoi -m 50 --tally --json").json();
    let from_a_to_b = serde_json::json!({ "from": 0, "to": 1, "moves": "250199979298369" });
    assert_eq!(hanoi["by_move"][0], from_a_to_b);
    assert_eq!(hanoi["by_piece"][49], "1");
    // Its calls are for the larger discs alone, with their numbers raised.
    let pegs = run("solve hanoi:4 -m 6 --tally --json").json();
    assert_eq!(
        pegs["by_piece"],
        serde_json::json!(["4", "4", "2", "4", "2", "1"])
    );
    assert_eq!(
        run("solve kugellager --tally --json").json()["length"],
        "624"
    );
    assert!(
        run("solve kugellager -m 50 --tally")
            .err
            .contains("m = 13 fits")
    );
}
