//! Output never costs the user a file.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use crate::support::run_in;

const RULES: &str =
    "positions = 2\npieces = 2\nstart = '0*'\ngoal = '1*'\nmove = [{ between = [0, 1] }]\n";

/// Runs a line of shell, in which `$0` is the program.
fn shell(folder: &Path, line: &str) -> Child {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line, env!("CARGO_BIN_EXE_crpuzzle")])
        .current_dir(folder);
    shell.spawn().unwrap()
}

#[test]
fn a_puzzle_file_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("mine.toml", RULES),
        ("mine.txt", RULES),
        ("unfinished.toml", "positions ="),
        (
            "draft.json",
            "\u{feff}{\n  \"positons\": 2\n  \"start\": \"0*\",",
        ),
        ("draft", "# An idea\n[[move]]\nbetwen = [0, 1"),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    symlink("mine.toml", folder.path().join("link.svg")).unwrap();
    for arguments in [
        "compare hanoi --html mine.toml",
        "show hanoi --svg mine.toml",
        "show hanoi --svg unfinished.toml",
        "classify hanoi --proof draft.json",
        "solve hanoi -o draft",
        "solve mine.toml -o mine.toml",
        "solve mine.txt -o ./mine.txt",
        "graph hanoi -m 2 -o link.svg",
    ] {
        let run = run_in(folder.path(), arguments);
        assert!(
            run.status == 2 && run.err.contains("is a puzzle file"),
            "{arguments}: {}",
            run.err
        );
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "classify hanoi --proof proof.json",
        "solve hanoi -m 2 --format jsonl -o moves.json",
        "graph hanoi -m 2 -o graph.dot",
        "graph cyclic-hanoi -m 2 -o graph.dot",
        "compare hanoi --html page.html",
        "show hanoi --svg start.svg",
    ] {
        for _ in 0..2 {
            let run = run_in(folder.path(), arguments);
            assert_eq!(run.status, 0, "{arguments}: {}", run.err);
        }
    }
}

#[test]
fn no_picture_is_written_under_the_name_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "show hanoi --svg x.png",
        "find --positions 2 --chart x.png",
        "graph hanoi -m 2 --format svg -o x.PDF",
    ] {
        let run = run_in(folder.path(), arguments);
        assert!(
            run.status == 2 && run.err.contains(".svg"),
            "{arguments}: {}",
            run.err
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_stream_that_appends_keeps_its_file() {
    let folder = tempfile::tempdir().unwrap();
    for redirection in [
        "/dev/stdout >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/7 7>> log",
        "log >> log",
    ] {
        fs::write(folder.path().join("log"), "before\n").unwrap();
        let line = format!("$0 solve hanoi -m 1 -o {redirection}");
        assert!(shell(folder.path(), &line).wait().unwrap().success());
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert_eq!(log, "before\n(0)\n(2)\n", "{redirection}");
    }
}

#[test]
fn a_link_is_written_through_even_if_it_dangles() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("deep")).unwrap();
    symlink("deep/second", folder.path().join("first")).unwrap();
    symlink("real", folder.path().join("deep/second")).unwrap();
    assert_eq!(run_in(folder.path(), "solve hanoi -m 1 -o first").status, 0);
    assert!(folder.path().join("first").is_symlink());
    assert_eq!(
        fs::read_to_string(folder.path().join("deep/real")).unwrap(),
        "(0)\n(2)\n"
    );

    symlink("loop", folder.path().join("loop")).unwrap();
    assert_eq!(run_in(folder.path(), "solve hanoi -m 1 -o loop").status, 2);
}

#[test]
fn a_signal_removes_the_draft_unless_it_is_ignored() {
    const SIGTERM: i32 = 15;
    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(folder.path()).unwrap().count();
    // A slow stream, so that the draft stays small.
    let mut child = shell(
        folder.path(),
        "trap '' HUP; exec $0 graph hanoi -m 14 -o big.dot",
    );
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let line = format!("kill -HUP {0}; sleep 0.05; kill -TERM {0}", child.id());
    shell(folder.path(), &line).wait().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!(files(), 0);
}
