//! Grading through the library and the command. The reader's own tests are in its crate.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use crpuzzle::render::{Format, Window};
use crpuzzle::report::BatchResult;
use crpuzzle::report::Verdict::{self, *};
use crpuzzle::{Base, Cancel, Error, Move, Solver};
use serde_json::{Value, json};

use crate::support::{
    FORMATS, built_in, command, finish, from_text, number, printed, run, run_with_input,
};

const EXCHANGING: &str = "positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [
    { between = [0, 1], lower = '' }, { between = [0, 2], lower = '' }, { between = [1, 2], lower = '' },
    { between = [[0, 1], [1, 0]], lower = '2*' },
    { between = [[0, 2], [2, 0]], lower = '1*', say = 'swap {piece} and the one below' },
    { between = [[1, 2], [2, 1]], lower = '0*', say = 'swap {piece} and the one below' }]";

fn named(positions: &str, piece: &str) -> Solver {
    from_text(&format!(
        "positions = {positions}\npiece = '{piece}'\nstart = '0*'\ngoal = '2*'\n\
         move = [{{between = [0, 1], lower = '2*'}}, {{between = [1, 2], lower = '(02*)?'}}]"
    ))
}

fn batch(solver: &Solver, records: &str) -> Vec<BatchResult> {
    let mut results = Vec::new();
    let keep = |result| {
        results.push(result);
        Ok(())
    };
    solver.check_batch(records.as_bytes(), keep).unwrap();
    results
}

fn verdicts(results: &[BatchResult]) -> Vec<Verdict> {
    results.iter().map(|result| result.verdict).collect()
}

#[test]
fn every_sample_answer_gets_its_grade() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/answers");
    let cases: Vec<Value> = serde_json::from_str(include_str!("../answers/expected.json")).unwrap();
    for case in cases {
        let file = case["file"].as_str().unwrap();
        let arguments = case["arguments"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str);
        let grade = finish(
            command("check --json")
                .args(arguments)
                .arg(folder.join(file)),
            "",
        )
        .json();
        for (key, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(&grade[key], expected, "{file}: {grade}");
        }
    }
}

#[test]
fn whatever_the_program_prints_is_read() {
    let awkward = [
        named("['far left', 'Größe 2', '3rd to last']", "glass bead 7"),
        named("['↑', 'half-way', '上']", "Würfel"),
        named("['10', '2', '1']", "dial"),
        from_text(EXCHANGING),
        from_text(
            "positions = 12\nstart = '0*'\ngoal = 'b*'\n\
             move = [{ between = [0, 11], lower = '' }, { between = [[0, 0], [11, 11]] }, { between = [[0, 1, 0], [10, 1, 10]] }]",
        ),
    ];
    let known = [
        "hanoi",
        "hanoi:12",
        "gray:15",
        "chinese-rings",
        "spinout",
        "elephant",
        "brain",
    ];
    for solver in known.map(built_in).into_iter().chain(awkward) {
        for solver in (1..=4).map(|pieces| solver.clone().pieces(pieces)) {
            let solved = solver.solve().unwrap();
            let said: Vec<String> = solved
                .moves()
                .map(|step| solver.encoding().say(step))
                .collect();
            let formats = FORMATS.into_iter().chain([Format::Stacks]);
            let texts = formats.map(|format| printed(&solved, format, &Window::default()));
            let texts = texts.flat_map(|text| [(text.clone(), false), (text, true)]);
            for (text, is_strict) in texts.chain([(said.join("\n"), false)]) {
                let grade = solver.clone().strict(is_strict).check_text(&text).unwrap();
                assert_eq!(
                    grade.verdict,
                    Optimal,
                    "{solver:?}\n{}\n{grade:?}",
                    &text[..text.len().min(400)]
                );
            }
        }
    }
}

#[test]
fn solutions_can_be_printed_as_benchmarks_have_them() {
    let printed = |options: &str| run(&format!("solve hanoi -m 2 {options}")).out;
    assert_eq!(
        printed("--format stacks"),
        "[[2,1],[],[]]\n[[2],[1],[]]\n[[],[1],[2]]\n[[],[],[2,1]]\n"
    );
    assert_eq!(
        printed("--format moves --output-base 1"),
        "1 1 2\n2 1 3\n1 2 3\n"
    );
    assert_eq!(printed("--format digits --base 1"), "00\n01\n21\n22\n");
}

#[test]
fn what_is_printed_from_one_is_read() {
    let known = ["hanoi", "chinese-rings", "elephant", "gray:11"].map(built_in);
    for solver in known.into_iter().chain([from_text(EXCHANGING)]) {
        let solver = solver.pieces(3);
        let solved = solver.solve().unwrap().printed_from(Base::One);
        for text in FORMATS.map(|format| printed(&solved, format, &Window::default())) {
            for solver in [false, true].map(|is_strict| solver.clone().strict(is_strict)) {
                assert_eq!(solver.check_text(&text).unwrap().verdict, Optimal, "{text}");
            }
        }
    }
}

#[test]
fn a_window_is_printed_with_all_its_digits() {
    let solver = from_text(EXCHANGING)
        .starting_at("02")
        .unwrap()
        .ending_at("20")
        .unwrap();
    let solved = solver.solve().unwrap();
    let last_line = |format| {
        printed(&solved, format, &Window::default())
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(last_line(Format::Moves), "2 02 20");
    assert_eq!(last_line(Format::Csv), "1,20,2,02,20");
    assert_eq!(
        serde_json::from_str::<Move>(&last_line(Format::Jsonl)).ok(),
        solved.moves().next()
    );
}

#[test]
fn solve_makes_a_count_least() {
    let rules = "positions = 3\nstart = '0'\ngoal = '2'\n\
                 move = [{ between = [0, 1] }, { between = [1, 2] }, { between = [0, 2], cost = 3 }]";
    let solve = |count: &str| {
        run_with_input(&format!("solve - --format digits --count {count}"), rules).out
    };
    assert_eq!([solve("steps"), solve("cost")], ["0\n2\n", "0\n1\n2\n"]);
}

#[test]
fn a_trace_has_a_row_for_each_legal_move() {
    let mut rows = Vec::new();
    let text = "Moves:\nA->B\n\nA->C\nB->A\nC->A\n";
    let grade = built_in("hanoi")
        .pieces(2)
        .check_and_trace(text.as_bytes(), |row| {
            rows.push((
                row.number,
                row.line,
                row.state.to_string(),
                number(&row.to_goal).unwrap(),
            ));
            Ok(())
        });
    assert_eq!(grade.unwrap().first_illegal, Some(4));
    assert_eq!(
        rows,
        [
            (1, 2, "01".into(), 2),
            (2, 4, "21".into(), 1),
            (3, 5, "20".into(), 1)
        ]
    );
}

#[test]
fn one_bad_record_does_not_stop_a_batch() {
    let records = r#"{"id": "first", "moves": ["A->B", "A->C", "B->C"]}
not JSON

{"pieces": 1.0, "n": 17, "moves": [[1, 0, 1]]}
{"puzzle": "no such puzzle", "moves": ""}
{"puzzle": "chinese-rings", "rules": "Take them off.", "pieces": 3, "moves": [1, 3, 1, 2, 1]}
{"from": "1", "to": "0", "base": 0, "moves": "2 0"}
{"id": 8}"#;
    let results = batch(&built_in("hanoi").pieces(2), records);
    let lines: Vec<u64> = results.iter().map(|result| result.line).collect();
    assert_eq!(lines, [1, 2, 4, 5, 6, 7, 8]);
    assert_eq!(
        verdicts(&results),
        [
            Optimal, Unreadable, Unfinished, Unreadable, Optimal, Illegal, Unreadable
        ]
    );
    let id = |index: usize| results[index].id.as_ref().unwrap().get();
    assert_eq!([id(0), id(6)], ["\"first\"", "8"]);
}

#[test]
fn an_id_is_copied_as_it_is() {
    let ids = [
        "18446744073709551617",
        "18446744073709551618",
        "1.10",
        "1e400",
        r#"{"b": 1, "a": "\ud83d"}"#,
    ];
    let records = ids.map(|id| {
        format!(
            "{{\"id\": {}, \"answer\": \"A->C\"}}",
            id.replace(", ", ",\n ")
        )
    });
    let records = format!("[{}]", records.join(","));
    let out = run_with_input("check hanoi -m 1 --batch -", &records).out;
    assert_eq!(out.lines().count(), ids.len());
    for (result, id) in out.lines().zip(ids) {
        assert!(result.starts_with(&format!("{{\"id\":{id},")), "{result}");
    }
}

#[test]
fn what_python_writes_is_a_record() {
    let records = r#"{"id": "a \"NaN\"", "score": NaN, "range": [-Infinity, Infinity], "answer": "A->C"}
{"start": NaN, "answer": "A->C"}
{"note": "\ud83d", "answer": "A->C\nDone \ud83d"}
{"answer": ["A->C", "\udc00"]}"#;
    let results = batch(&built_in("hanoi").pieces(1), records);
    assert_eq!(verdicts(&results), [Optimal; 4]);
    assert_eq!(results[0].id.as_ref().unwrap().get(), r#""a \"NaN\"""#);
}

#[test]
fn a_batch_can_be_strict() {
    let records = "{\"answer\": [[1, 0, 2]]}\n{\"answer\": \"So: A->C\"}";
    let out = run_with_input("check hanoi -m 1 --batch --strict -", records).out;
    let verdict = |line| serde_json::from_str::<Value>(line).unwrap()["verdict"].clone();
    assert_eq!(
        Vec::from_iter(out.lines().map(verdict)),
        ["optimal", "unreadable"]
    );
}

#[test]
fn a_record_gives_its_size_under_many_names_or_is_asked_for_it() {
    let records = ["n", "size", "disks", "discs", "num_disks", "layers"]
        .map(|key| json!({key: 2, "answer": "AB AC BC"}));
    let results = batch(
        &built_in("hanoi"),
        &serde_json::to_string_pretty(&records).unwrap(),
    );
    assert_eq!(
        verdicts(&results),
        [Optimal, Optimal, Optimal, Optimal, Optimal, Unreadable]
    );
    let fault = results[5].grade.clone().unwrap().unreadable.unwrap();
    assert!(fault.reason.contains("give the size"), "{fault:?}");
}

#[test]
fn a_task_with_an_answer_is_a_record() {
    for solver in [
        from_text(EXCHANGING),
        named("['1', '2', '3']", "dial"),
        built_in("hanoi").ending_at("2.*").unwrap(),
    ] {
        let solver = solver.pieces(4);
        let scramble = solver
            .scramble_within(2u8.into()..=5u8.into(), 6, 1)
            .unwrap();
        for task in solver.tasks(&scramble).unwrap() {
            let solved = solver
                .clone()
                .starting_at(task.start.clone())
                .unwrap()
                .solve()
                .unwrap();
            assert_eq!(solved.length(), &task.optimum);
            let said: Vec<String> = solved
                .moves()
                .map(|step| solver.encoding().say(step))
                .collect();
            let mut record = json!(task);
            record["answer"] = format!("<answer>\n{}\n</answer>", said.join("\n")).into();
            let result = built_in("spinout")
                .strict(true)
                .check_record(&record.to_string())
                .unwrap();
            assert_eq!(result.verdict, Optimal, "{record}\n{result:?}");
        }
    }
}

#[test]
fn a_range_of_distances_is_covered_evenly() {
    let distances = |options: &str| {
        run(&format!("scramble hanoi -m 3 --json {options}")).json()["distances"].clone()
    };
    assert_eq!(
        distances("--distance 0..2 --number 4"),
        json!(["0", "1", "2", "2"])
    );
    assert_eq!(
        distances("--distance 6..1e30 --number 4"),
        json!(["6", "6", "7", "7"])
    );
    assert_eq!(
        distances("--distance 0..1 --number 9"),
        json!(["0", "1", "1"])
    );
    assert_eq!(distances("--distance 8..9"), json!([]));
}

#[test]
fn a_batch_answers_each_record_before_the_next_comes() {
    let mut child = command("check hanoi -m 1 --batch -").spawn().unwrap();
    let mut records = child.stdin.take().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    for (answer, verdict) in [("A->C", "optimal"), ("B->C", "illegal")] {
        writeln!(records, "{}", json!({"answer": answer})).unwrap();
        assert!(results.next().unwrap().unwrap().contains(verdict));
    }
    drop(records);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_status_outlives_a_closed_pipe() {
    for (options, input) in [
        ("", "A->B\nA->B"),
        ("--trace", "A->B\nA->B"),
        ("--batch", r#"{"answer": "B->C"}"#),
    ] {
        let mut child = command(&format!("check hanoi -m 2 - {options}"))
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(1), "{options}");
    }
}

#[test]
fn grading_and_printing_can_be_cancelled() {
    let cancel = Cancel::default();
    let solver = built_in("hanoi").pieces(64).cancelled_by(&cancel);
    let solved = solver.solve().unwrap();
    cancel.cancel();
    assert!(matches!(
        solver.check(std::io::repeat(b'\n')),
        Err(Error::Cancelled)
    ));
    let error = solved
        .write(Format::Digits, &Window::default(), std::io::sink())
        .unwrap_err();
    assert!(matches!(error.downcast(), Ok(Error::Cancelled)));
}
