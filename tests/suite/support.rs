//! Small helpers that several test modules share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crpuzzle::num::UBig;
use crpuzzle::render::{Format, Window};
use crpuzzle::report::{Counting, Solved};
use crpuzzle::{Definition, Error, Limits, Solver};
use proptest::test_runner::{Config, RngSeed};

pub fn puzzle_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/puzzles")
        .join(name)
}

pub fn built_in(name: &str) -> Solver {
    Solver::built_in(name).unwrap()
}

pub fn from_file(name: &str) -> Solver {
    Solver::open(puzzle_file(name)).unwrap()
}

pub fn with_work(work: u64, solver: Solver) -> Solver {
    solver.limits(Limits {
        work,
        ..Limits::default()
    })
}

pub fn from_text(text: &str) -> Solver {
    Solver::new(Definition::parse(text, "test").unwrap())
}

/// The line, the column and the message of a file's fault.
pub fn fault(bytes: impl AsRef<[u8]>) -> (usize, usize, String) {
    match Definition::read(bytes.as_ref(), "test.toml") {
        Err(Error::InFile {
            line,
            column,
            cause,
            ..
        }) => (line, column, cause.to_string()),
        other => panic!("{other:?}"),
    }
}

/// A built-in puzzle's rules, without its plug-in.
pub fn as_file(name: &str) -> Solver {
    from_text(&built_in(name).definition().to_toml())
}

pub fn number(value: &Option<UBig>) -> Option<usize> {
    value.as_ref().map(|value| value.try_into().unwrap())
}

/// The lengths from m = 1, as text.
pub fn lengths(solver: &Solver, largest: usize, convention: &str) -> Vec<String> {
    let found = solver
        .lengths(
            1..=largest,
            Counting {
                convention,
                measure: false,
            },
        )
        .unwrap();
    found
        .iter()
        .map(|found| found.length.as_ref().map_or("none".into(), UBig::to_string))
        .collect()
}

pub fn printed(solved: &Solved, format: Format, window: &Window) -> String {
    let mut bytes = Vec::new();
    solved.write(format, window, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub const FORMATS: [Format; 6] = [
    Format::Tuples,
    Format::Digits,
    Format::Moves,
    Format::Table,
    Format::Csv,
    Format::Jsonl,
];

/// A seeded run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it longer, or different.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config {
        failure_persistence: None,
        ..Config::default()
    };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(497);
    }
    config
}

/// A generator for each case of a [`seeded`] run, for a test that counts what its cases covered.
pub fn random_cases(cases: u32) -> impl Iterator<Item = fastrand::Rng> {
    let config = seeded(cases);
    let RngSeed::Fixed(seed) = config.rng_seed else {
        unreachable!("a seeded run has a seed");
    };
    let mut seeds = fastrand::Rng::with_seed(seed);
    (0..config.cases).map(move |_| seeds.fork())
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

/// The program, with these arguments, in the folder of the test puzzles.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crpuzzle"));
    command
        .args(arguments.split_whitespace())
        .current_dir(puzzle_file(""));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(arguments: &str) -> Run {
    run_with_input(arguments, "")
}

pub fn run_with_input(arguments: &str, input: &str) -> Run {
    finish(&mut command(arguments), input)
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    finish(command(arguments).current_dir(folder), "")
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // The program may refuse its arguments before it reads.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}
