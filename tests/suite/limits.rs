//! Each limit, from just below and from far above.

use std::sync::{Arc, Mutex};

use crpuzzle::render::Window;
use crpuzzle::report::{Counting, Extras};
use crpuzzle::{
    Cancel, Definition, Engine, Error, ErrorKind, Limits, Progress, Result, Solver, Task,
};

use crate::support::{as_file, built_in, from_text, run, with_work};

fn limit<T>(result: Result<T>) -> String {
    let error: Error = result.err().expect("the job should be refused");
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    error.to_string()
}

fn with_little_work(solver: Solver) -> Solver {
    with_work(400_000, solver)
}

fn file(positions: usize, rules: &str) -> String {
    format!("positions = {positions}\nstart = '0*'\ngoal = '1*'\nmove = [{rules}]\n")
}

#[test]
fn the_program_names_each_limit() {
    for (arguments, name) in [
        ("length hanoi -m 1000001", "pieces"),
        ("length hanoi:4 -m 10001", "pieces"),
        ("length hanoi -m 1..1000000", "range size"),
        ("solve hanoi -m 99999999999999999999999", "pieces"),
        ("classify hanoi --terms 1e9", "pieces"),
        ("drunken --euler 1e9", "pieces"),
        ("length gray:37", "positions"),
        ("stats hanoi:4 -m 30 --max-work 1e5", "search memory"),
        ("stats hanoi -m 100 --detail", "graph memory"),
        ("stats kugellager -m 100 --layers", "layers"),
        ("graph hanoi -m 11 --format svg", "picture size"),
        ("gray hanoi -m 64 -o never.svg", "picture size"),
        ("solve hanoi -m 64 -o never.txt", "output file"),
        ("length hanoi -m 64 --measure", "replay"),
        (
            "scramble hanoi -m 100 --distance 1267650600228229401496703205375 --number 1e9",
            "scramble size",
        ),
        ("walk hanoi:4 -m 20 --max-work 1e5", "walk size"),
        ("walk hanoi -m 20 --simulate 10", "simulation"),
    ] {
        let run = run(arguments);
        assert!(
            run.status == 3 && run.err.contains(&format!("the {name} limit")),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_refused_replay_names_the_largest_size_that_fits() {
    for (puzzle, largest) in [("hanoi", 30), ("linear-hanoi", 19)] {
        let message = run(&format!("length {puzzle} -m 64 --measure")).err;
        assert!(
            message.contains(&format!("m = {largest} fits")),
            "{message}"
        );
    }
}

#[test]
fn a_solution_that_is_too_long_names_the_largest_size_that_is_not() {
    for (arguments, largest) in [
        ("solve hanoi -m 64 -o never.txt", 29),
        ("solve linear-hanoi -m 64 -o never.txt", 18),
        ("gray hanoi -m 64 -o never.svg", 16),
        ("gray hanoi -m 64 --skip 40000 -o never.svg", 17),
    ] {
        let message = run(arguments).err;
        let size = format!("m = {largest} fits");
        assert!(
            message.contains(&size) && message.contains("--take"),
            "{message}"
        );
    }
}

#[test]
fn refused_layers_name_the_largest_size_that_can_be_listed() {
    let layers = Extras {
        layers: true,
        detail: false,
    };
    let fits = |solver: &Solver| match solver.clone().pieces(30).stats(layers) {
        Err(Error::Limit(limit)) => limit.fits.unwrap(),
        _ => panic!("{solver:?} should be refused"),
    };
    assert_eq!(fits(&built_in("hanoi")), 24);

    // Here it is the work of adding them up that runs out, and not their number.
    let solver = with_little_work(as_file("hanoi").engine(Engine::Symbolic));
    let largest = fits(&solver);
    assert!(solver.clone().pieces(largest).stats(layers).is_ok());
    assert!(limit(solver.pieces(largest + 1).stats(layers)).contains("layers limit"));
}

#[test]
fn a_range_and_a_gray_table_name_a_size_that_works() {
    type Job = fn(&Solver, usize) -> Result<()>;
    let lengths: Job = |solver, last| solver.lengths(1..=last, Counting::default()).map(drop);
    let surveys: Job = |solver, last| solver.stats_over(1..=last, Extras::default()).map(drop);
    let gray: Job = |solver, pieces| solver.clone().pieces(pieces).gray().map(drop);
    for (job, solver, too_large) in [
        (lengths, with_little_work(as_file("hanoi")), 1_000_000),
        (surveys, with_little_work(built_in("hanoi")), 10_000),
        (gray, with_little_work(as_file("kugellager")), 100),
    ] {
        let Err(Error::Limit(limit)) = job(&solver, too_large) else {
            panic!("{solver:?} should be refused");
        };
        assert!(job(&solver, limit.fits.unwrap()).is_ok(), "{limit}");
    }
}

#[test]
fn a_scramble_over_many_distances_is_refused_before_it_counts_them() {
    let cancel = Cancel::default();
    let switch = cancel.clone();
    let stop_if_long = move |report: Progress| {
        if report.states > 10 {
            switch.cancel();
        }
    };
    let solver = built_in("hanoi").pieces(1000).limits(Limits {
        progress: Some(Arc::new(stop_if_long)),
        cancel,
        ..Limits::default()
    });
    for farthest in [20_000u32, 1_000_000] {
        let refusal = limit(solver.scramble_within(1u8.into()..=farthest.into(), 1 << 30, 0));
        assert!(refusal.contains("at most 20000 states"), "{refusal}");
    }
}

#[test]
fn a_range_says_how_far_it_is() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = reports.clone();
    let listener = move |report: Progress| {
        if report.task == Task::Range {
            log.lock()
                .unwrap()
                .push((report.states, report.most.unwrap()));
        }
    };
    let solver = as_file("spinout").limits(Limits {
        progress: Some(Arc::new(listener)),
        ..Limits::default()
    });
    solver.length().unwrap();
    solver.lengths(4..=6, Counting::default()).unwrap();
    solver.stats_over(4..=5, Extras::default()).unwrap();
    assert_eq!(
        *reports.lock().unwrap(),
        [(0, 3), (1, 3), (2, 3), (0, 2), (1, 2)]
    );
}

#[test]
fn files_and_patterns_have_a_size() {
    let parse = |text: &str| Definition::parse(text, "test");
    let with_lower = |pattern: &str| {
        parse(&file(
            2,
            &format!("{{ between = [0, 1], lower = '{pattern}' }}"),
        ))
    };
    let padded = |bytes: usize| parse(&(file(2, "") + &"\n".repeat(bytes)));
    assert!(
        padded(1_000_000).is_ok()
            && with_lower(".*0.{10}").is_ok()
            && with_lower(&"0".repeat(10_000)).is_ok()
    );
    assert!(limit(padded(2_000_000)).contains("file size"));
    for pattern in [".*0.{40}", "((0{1000}){1000}){1000}"] {
        assert!(limit(with_lower(pattern)).contains("pattern size"));
    }
    assert_eq!(
        with_lower(&"(".repeat(100_000)).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn rules_that_defeat_both_engines_are_refused_by_every_job() {
    let solver = with_little_work(as_file("hanoi:4").pieces(40));
    let message = limit(solver.length());
    assert!(
        ["diagram size", "search memory", " fits"]
            .iter()
            .all(|part| message.contains(part)),
        "{message}"
    );
    limit(solver.solve());
    limit(solver.explain());
    limit(solver.stats(Extras::default()));
    limit(solver.hint(&"0123".repeat(10).parse().unwrap()));
    limit(solver.scramble(&100u8.into(), 1, 0));
    limit(solver.graph());
    limit(solver.walk());
    assert!(solver.classify(200).unwrap().limited);
    assert!(
        !solver
            .check_and_trace("A B\nA C".as_bytes(), |_| Ok(()))
            .unwrap()
            .distances_known
    );
}

#[test]
fn a_search_keeps_to_its_memory() {
    let within = |memory| {
        as_file("hanoi:4")
            .pieces(11)
            .engine(Engine::Search)
            .limits(Limits {
                memory,
                work: 1000,
                ..Limits::default()
            })
    };
    assert!(within(4 << 20).stats(Extras::default()).is_ok());
    assert!(limit(within(100 << 10).stats(Extras::default())).contains("m = 10 fits"));
}

#[test]
fn thousands_of_patterns_cannot_stall_a_search() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut rule = |from: usize| {
        let word: String = (0..7).map(|_| random.digit(4)).collect();
        format!(
            "{{ between = [{}, {}], higher = '.*{word}.*|0*' }},",
            from % 4,
            (from + 1) % 4
        )
    };
    let solver = from_text(&file(4, &(0..2000).map(&mut rule).collect::<String>()));
    assert_eq!(
        solver.clone().pieces(3).length().unwrap().length,
        Some(3u8.into())
    );
    assert!(
        limit(with_little_work(solver.pieces(12).engine(Engine::Search)).stats(Extras::default()))
            .contains("pattern work")
    );
}

#[test]
fn a_file_works_at_ten_thousand_pieces_on_a_small_stack() {
    let job = || {
        let solver = as_file("spinout").pieces(10_000);
        let solved = solver.solve().unwrap();
        assert_eq!(
            solver
                .hint(&solved.state_after(&7u8.into()))
                .unwrap()
                .to_goal,
            Some(solved.length() - 7u8)
        );
        assert_eq!(
            solver.stats(Extras::default()).unwrap().length.as_ref(),
            Some(solved.length())
        );
        assert!(solver.explain().unwrap().lines.len() < 59);
        assert_eq!(
            solver
                .gray()
                .unwrap()
                .rows(&Window {
                    skip: solved.length().clone(),
                    take: None
                })
                .count(),
            1
        );
    };
    std::thread::Builder::new()
        .stack_size(512 << 10)
        .spawn(job)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn thirty_six_positions_work_at_ten_thousand_pieces() {
    let lengths = built_in("gray:36")
        .lengths(9_999..=10_000, Counting::default())
        .unwrap();
    assert_eq!(
        lengths[1].length,
        Some(crpuzzle::num::UBig::from(36u8).pow(10_000) - 1u8)
    );
    assert_eq!(
        built_in("kugellager:35")
            .pieces(10_000)
            .solve()
            .unwrap()
            .moves()
            .take(100)
            .count(),
        100
    );
}
