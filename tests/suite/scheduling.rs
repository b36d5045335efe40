//! Ranges of sizes, the sizes that refusals name, and the work that each engine gets.

use crpuzzle::report::{Counting, Direction};
use crpuzzle::{Engine, Error, Limits, Result, Solver};

use crate::support::{as_file, built_in, from_file, lengths, run};

fn within(work: u64, solver: Solver) -> Solver {
    solver.limits(Limits {
        work,
        memory: 64 << 10,
        ..Limits::default()
    })
}

fn named<T>(result: Result<T>) -> Option<usize> {
    match result {
        Err(Error::Limit(limit)) => limit.fits,
        _ => panic!("the job should be refused"),
    }
}

#[test]
fn a_range_keeps_the_sizes_that_it_answered() {
    let limits = "-m 1..30 --max-work 300000 --max-memory 64K";
    let text = run(&format!("length four-pegs-in-a-cycle.toml {limits}"));
    let last = text.out.lines().count();
    assert!(text.out.starts_with("1 2\n2 8\n3 18\n4 36\n") && last > 8);
    assert_eq!(text.status, 3);
    assert!(
        text.err.contains(&format!("m = {last} fits")),
        "{}",
        text.err
    );

    for (command, field) in [("length", "lengths"), ("stats", "sizes")] {
        let json = run(&format!(
            "{command} four-pegs-in-a-cycle.toml {limits} --json"
        ));
        assert_eq!(
            (json.status, &json.json()[field][3]["length"]),
            (3, &"36".into())
        );
    }
}

#[test]
fn a_range_of_lengths_may_begin_at_zero() {
    assert_eq!(run("length hanoi -m 0..3").out, "0 0\n1 1\n2 3\n3 7\n");
    assert!(
        run("length kugellager -m 0..1 --count hand")
            .out
            .starts_with("0 0\n")
    );
    assert_eq!(
        run("length odd-only.toml -m 0..1").out,
        "0 unsolvable\n1 1\n"
    );
    for refused in [
        "length hanoi -m 0",
        "stats hanoi -m 0..3",
        "compare hanoi -m 0..3",
    ] {
        assert_eq!(run(refused).status, 2, "{refused}");
    }
}

#[test]
fn a_range_is_not_searched_where_an_engine_can_learn_all_of_it() {
    let file = as_file("kugellager:13");
    let found = file.lengths(1..=60, Counting::default()).unwrap();
    assert!(found.iter().all(|length| length.engine != Engine::Search));
    assert_eq!(lengths(&file, 3, "steps"), ["12", "168", "2196"]);
}

#[test]
fn the_size_that_a_refusal_names_is_near_the_largest() {
    let cycle = || from_file("four-pegs-in-a-cycle.toml");
    let length = |size| within(2_000_000, cycle()).pieces(size).length();
    let size = named(length(40)).unwrap();
    assert!(length(size).is_ok() && length(size + 4).is_err(), "{size}");
}

#[test]
fn a_refusal_names_only_a_size_that_the_puzzle_has() {
    let length = |start: &str| {
        let file = as_file("hanoi:4").starting_at(start).unwrap();
        named(within(100_000, file).pieces(31).length())
    };
    assert_eq!(length("0(000)*").map(|size| size % 3), Some(1));
    assert_eq!(length("0{31}"), None);
}

#[test]
fn a_cheap_proof_is_found_by_default() {
    let towers = from_file("two-towers.toml");
    let proof = towers.prove(crpuzzle::proof::Figure::Length).unwrap();
    assert_eq!(proof.theorem().unwrap().term(10), Some(4745u16.into()));
}

#[test]
fn past_the_limits_a_hint_is_read_from_the_solution() {
    let solver = within(50_000, built_in("hanoi:4").pieces(15));
    let solved = solver.solve().unwrap();
    let state = solved.state_after(&40u8.into());
    let hint = solver.hint(&state).unwrap();
    assert!(hint.optimal && hint.on_solution && !hint.complete);
    assert_eq!(
        (hint.from_start, hint.to_goal),
        (Some(40u8.into()), Some(89u8.into()))
    );
    assert_eq!(hint.next, [solved.state_after(&41u8.into())]);
    let directions = Vec::from_iter(hint.moves.iter().map(|choice| choice.direction));
    assert_eq!(
        directions[..3],
        [Direction::Forward, Direction::Back, Direction::Unknown]
    );

    let back = solver
        .clone()
        .ending_at("start")
        .unwrap()
        .hint(&state)
        .unwrap();
    assert_eq!(back.to_goal, Some(40u8.into()));
    assert_eq!(back.ahead[4].state, solved.state_after(&35u8.into()));
    assert!(solver.hint(&"012301230123012".parse().unwrap()).is_err());

    let five = within(50_000, built_in("hanoi:5").pieces(30));
    let bound = five.hint(&five.start().unwrap()).unwrap();
    assert!(!bound.optimal && !bound.on_solution);
}
