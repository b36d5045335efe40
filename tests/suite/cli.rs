//! The program, run as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{command, finish, run, run_with_input};

#[test]
fn json_has_the_promised_fields_and_types() {
    for (arguments, pointer, expected) in [
        ("list", "/puzzles/0/name", json!("hanoi")),
        ("show tern-key", "/published/0/reproduced", json!(false)),
        (
            "length odd-only.toml -m 1..2",
            "/lengths/1/length",
            json!(null),
        ),
        (
            "length hanoi:5 -m 10",
            "/lengths/0",
            json!({"pieces": 10, "length": "31", "optimal": false, "engine": "plugin"}),
        ),
        (
            "gray spinout -m 3",
            "/code",
            json!({"radix": 2, "relation": "run"}),
        ),
        (
            "gray elephant -m 3 --skip 16 --take 1",
            "/rows/0/rank",
            json!("20"),
        ),
        (
            "classify hanoi",
            "/recurrence",
            json!({"coefficients": ["3", "-2"], "from": 3}),
        ),
        ("classify cyclic-hanoi", "/growth/exact", json!("1+sqrt(3)")),
        ("classify odd-only.toml", "/solvable", json!("some")),
        (
            "classify hanoi --terms 8 --engine plugin",
            "/evidence",
            json!("conjectured"),
        ),
        ("compare", "/puzzles/5/structure", json!("5-ary")),
        (
            "stats hanoi -m 2 --layers",
            "/layers",
            json!(["1", "2", "2", "4"]),
        ),
        (
            "stats hanoi -m 1..3",
            "/sizes/2/total_distance",
            json!("126"),
        ),
        ("stats hanoi -m 1", "/mean_distance", json!("2/3")),
        (
            "stats elephant -m 4 --detail",
            "/first_dead_ends/2",
            json!("1000"),
        ),
        ("hint chinese-rings 111111001", "/from_start", json!("4")),
        ("hint chinese-rings 111111101", "/to_goal", json!("342")),
        (
            "hint chinese-rings 111111001 --to start",
            "/next",
            json!(["111111011"]),
        ),
        (
            "hint hanoi 3 1 1 --base 1 --lowest-first",
            "/state",
            json!("002"),
        ),
        (
            "scramble hanoi -m 2 --distance 1 --number 5",
            "/states",
            json!(["20", "21"]),
        ),
        ("length kugellager", "/reconstruction", json!(true)),
        ("gray hanoi -m 3 --to 1*", "/code/relation", json!("parity")),
        ("gray hanoi -m 2 --skip 1e70000", "/rows", json!([])),
        ("walk hanoi -m 2", "/approx", json!("2.133333333e1")),
        ("walk hanoi --from 22", "/expected", json!("0")),
        (
            "drunken -m 3 --room 20 --rods 4,9,17",
            "/expected",
            json!("2358"),
        ),
    ] {
        let run = run(&format!("{arguments} --json"));
        assert_eq!(
            (run.status, run.json().pointer(pointer)),
            (0, Some(&expected)),
            "{arguments}"
        );
    }
}

#[test]
fn each_failure_has_its_status_and_names_its_cause() {
    for (arguments, status, cause) in [
        ("solve odd-only.toml -m 2", 1, "unsolvable"),
        ("length odd-only.toml -m 200", 1, "unsolvable"),
        ("scramble hanoi -m 3 --distance 8", 1, "no state"),
        ("solve hanio", 2, "did you mean `hanoi`"),
        ("solve missing.toml", 2, "cannot read missing.toml"),
        ("solve odd-only.toml", 2, "-m"),
        ("solve hanoi -m 0", 2, "at least 1"),
        ("solve hanoi -m 1..3", 2, "one size"),
        ("solve hanoi --from 013", 2, "no position 3"),
        ("solve hanoi --from 01 --to 222", 2, "has 3 discs, not 2"),
        ("solve hanoi --from [01]*", 2, "one tuple"),
        ("solve hanoi --json", 2, "jsonl"),
        ("solve kugellager:4", 2, "odd"),
        ("length hanoi -m 5..2", 2, "empty"),
        ("length hanoi --count hand", 2, "steps, turns"),
        ("length ziggu --engine plugin", 2, "no solver of its own"),
        ("hint hanoi 012 -m 4", 2, "not 4"),
        ("graph hanoi -o x.png", 2, ".svg, .dot or .graphml"),
        ("graph hanoi -o no/such/folder.svg", 2, "cannot write"),
        ("drunken -m 2 --room 4 --rods 1,3,5", 2, "square 5"),
    ] {
        let run = run(arguments);
        assert_eq!((run.status, &*run.out), (status, ""), "{arguments}");
        assert!(run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_verdict_sets_the_status() {
    for (list, status) in [
        ("A C", 0),
        ("A B\nB C", 0),
        ("A B", 1),
        ("B C", 1),
        ("1 2", 2),
    ] {
        assert_eq!(
            run_with_input("check hanoi -m 1 -", list).status,
            status,
            "{list}"
        );
    }
}

#[test]
fn skipping_far_past_the_end_prints_only_a_header() {
    for command in ["solve --format table", "gray"] {
        let run = run(&format!("{command} hanoi -m 2 --skip 1e70000"));
        assert_eq!((run.status, run.out.lines().count()), (0, 1), "{}", run.err);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "solve hanoi -m 64",
        "gray hanoi -m 64 --json",
        "length hanoi -m 1..3000",
        "graph hanoi -m 9",
    ] {
        let mut child = command(arguments).spawn().unwrap();
        assert!(
            !BufReader::new(child.stdout.take().unwrap())
                .fill_buf()
                .unwrap()
                .is_empty()
        );
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}"
        );
    }
}

#[test]
fn a_failed_job_leaves_an_existing_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.svg");
    fs::write(&path, "precious").unwrap();
    assert_eq!(
        finish(command("graph hanoi -m 20 -o").arg(&path), "").status,
        3
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert_eq!(
        finish(command("graph hanoi -m 2 -o").arg(&path), "").status,
        0
    );
    assert!(fs::read_to_string(&path).unwrap().starts_with("<svg"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = fs::OpenOptions::new()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let run = finish(command("length hanoi").stdout(full), "");
    assert!(
        run.status == 2 && run.err.contains("No space left"),
        "{}",
        run.err
    );
}

#[test]
fn colour_is_left_out_of_pipes_and_for_no_color() {
    let is_styled = |variables: &[(&str, &str)]| {
        finish(
            command("list").env_clear().envs(variables.iter().copied()),
            "",
        )
        .out
        .contains('\x1b')
    };
    assert!(is_styled(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_styled(&[]) && !is_styled(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn every_command_has_an_example_a_completion_and_a_line_in_the_man_page() {
    let (help, completions, man) = (
        run("--help").out,
        run("completions bash").out,
        run("man").out,
    );
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(names.len(), 22);
    for name in names {
        assert!(
            run(&format!("{name} --help"))
                .out
                .contains(&format!("\n  crpuzzle {name}")),
            "{name}"
        );
        assert!(completions.contains(name) && man.contains(name), "{name}");
    }
}

#[test]
fn a_man_page_shows_the_values_of_its_options() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        finish(command("man --into").arg(folder.path()), "").status,
        0
    );
    let page = fs::read_to_string(folder.path().join("crpuzzle-solve.1")).unwrap();
    let synopsis = page
        .split(".SH")
        .find(|section| section.starts_with(" SYNOPSIS"))
        .unwrap();
    assert!(
        synopsis.contains(r"[\-\-skip <K>]") && synopsis.contains("<PUZZLE>"),
        "{synopsis}"
    );
}
