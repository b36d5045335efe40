//! Upper bounds: solutions from tables, and bounds for every size.

use crpuzzle::report::{Counting, Evidence};
use crpuzzle::{Engine, Limits, Remedy, Solver};

use crate::oracle::Oracle;
use crate::support::{
    as_file, built_in, from_file, from_text, number, run, run_with_input, with_work,
};

const SMALL: &str = "--max-work 1e6 --max-memory 2M";

fn with_small_limits(solver: Solver) -> Solver {
    solver.limits(Limits {
        work: 1_000_000,
        memory: 2 << 20,
        ..Limits::default()
    })
}

#[test]
fn the_refusal_of_an_optimum_offers_a_bound() {
    let pegs = with_small_limits(as_file("hanoi:4").pieces(30));
    for refusal in [pegs.length().unwrap_err(), pegs.solve().unwrap_err()] {
        assert!(refusal.remedies().contains(&Remedy::AcceptBound));
    }
    let found = pegs.clone().or_bound(true).length().unwrap();
    let frame_stewart = built_in("hanoi:4").pieces(30).length().unwrap().length;
    assert_eq!(
        (found.length, found.optimal, found.engine),
        (frame_stewart, false, Engine::Tables)
    );
    assert!(pegs.or_bound(true).pieces(5).length().unwrap().optimal);

    let refused = run(&format!("length four-pegs-in-a-cycle.toml -m 40 {SMALL}"));
    assert!(refused.status == 3 && refused.err.contains("--or-bound"));
    let solved = run(&format!(
        "solve four-pegs-in-a-cycle.toml -m 40 {SMALL} --or-bound --take 2"
    ));
    assert!(solved.out.lines().count() == 2 && solved.err.contains("upper bound"));
}

#[test]
fn a_solution_from_tables_is_legal_and_optimal_only_if_it_is_proved() {
    let row = from_file("four-pegs-in-a-row.toml");
    let row = with_small_limits(row.pieces(6));
    let solved = row.clone().engine(Engine::Tables).solve().unwrap();
    let states = Vec::from_iter(solved.states().map(|state| state.to_string()));
    assert!(Oracle::new(&row).accepts(&states));
    assert!(Some(solved.length()) >= row.length().unwrap().length.as_ref());

    let cyclic = with_small_limits(as_file("cyclic-hanoi").pieces(50));
    let found = cyclic.clone().engine(Engine::Tables).length().unwrap();
    assert!(found.optimal && found.length == cyclic.length().unwrap().length);
}

#[test]
fn a_range_goes_on_with_bounds_where_the_optimum_ends() {
    let pegs = with_small_limits(as_file("hanoi:4")).or_bound(true);
    let found = pegs.lengths(1..=30, Counting::default()).unwrap();
    assert!(found[5].optimal && !found[29].optimal);
    assert_eq!(number(&found[29].length), Some(1025));
}

#[test]
fn a_range_from_tables_passes_the_sizes_that_have_no_solution() {
    let text = "positions = 2\nstart = '0*'\ngoal = '(11)*'\n\
                move = [{ between = [0, 1], lower = '(10*)?' }]";
    let even = from_text(text);
    let lengths = |engine| {
        let found = even
            .clone()
            .engine(engine)
            .lengths(1..=7, Counting::default());
        Vec::from_iter(found.unwrap().into_iter().map(|it| (it.length, it.optimal)))
    };
    assert_eq!(lengths(Engine::Tables), lengths(Engine::Search));
}

#[test]
fn a_bound_is_not_offered_for_a_range_that_is_too_long_to_print() {
    let hanoi = with_work(1_000_000, as_file("hanoi"));
    let refusal = hanoi.lengths(10_001..=20_000, Counting::default());
    assert_eq!(refusal.unwrap_err().remedies(), [Remedy::MoreWork]);
}

#[test]
fn the_work_of_the_tables_bounds_their_memory() {
    let text = "positions = 36\nstart = '0*'\ngoal = '1*'\n\
                move = [{ arcs = 'all', higher = '! .*{from}.{3}{to}' }]";
    for work in [0, 1_000_000] {
        let solver = from_text(text).pieces(6).engine(Engine::Tables);
        let limits = Limits {
            work,
            memory: 48 << 20,
            ..Limits::default()
        };
        let refusal = solver.limits(limits).length().unwrap_err();
        assert_eq!(refusal.remedies(), [Remedy::MoreWork], "{refusal}");
    }
}

#[test]
fn hints_that_are_bounds_lead_to_the_goal() {
    let pegs = with_small_limits(as_file("hanoi:4")).or_bound(true);
    let mut hint = pegs.hint(&"0000001111122223".parse().unwrap()).unwrap();
    assert!(!hint.optimal && hint.from_start.is_none());
    while let Some(next) = hint.next.first() {
        let after = pegs.quick_hint(next).unwrap().unwrap();
        assert!(after.to_goal < hint.to_goal);
        hint = after;
    }
    assert!(pegs.goal().contains(hint.state.digits()));
}

#[test]
fn an_unproved_length_has_a_proved_bound() {
    let star = with_small_limits(built_in("star-hanoi"));
    let class = star.classify(200).unwrap();
    let bound = class.at_most.as_ref().unwrap();
    assert!(bound.is_below(2) && bound.evidence == Evidence::Proved);
    assert!(class.terms.len() > 5);
    for (exact, most) in class.terms.iter().zip(&bound.first_terms) {
        assert!(most.is_none() || exact <= most);
    }
    assert!(built_in("hanoi").classify(200).unwrap().at_most.is_none());
    let tables = crpuzzle::compare(&[star], 1..=3, 200).unwrap().tables();
    let cell = |table: usize, column: usize| tables[table].1.rows[0][column].to_string();
    assert_eq!(cell(0, 2), "neither binary nor ternary");
    assert!(cell(0, 5).contains("proved O(") && cell(1, 1).starts_with("O(1."));
    assert_eq!(cell(1, 2), "an upper bound, proved for every m");
}

#[test]
fn the_certificate_of_a_bound_is_written_only_when_asked_for() {
    let classify = format!("classify star-hanoi {SMALL}");
    assert!(run(&classify).out.contains("neither: it is O("));
    assert_eq!(run(&format!("{classify} --proof -")).status, 1);
    let certificate = run(&format!("{classify} --or-bound --proof -")).out;
    let verdict = run_with_input("verify - --json", &certificate).json();
    assert_eq!(
        (&verdict["valid"], &verdict["relation"]),
        (&true.into(), &"at-most".into())
    );
}

#[test]
fn no_other_job_takes_a_bound_for_the_optimum() {
    let pegs = with_small_limits(as_file("hanoi:4")).or_bound(true);
    assert!(pegs.classify(200).unwrap().optimal);
    let forced = pegs.engine(Engine::Tables);
    let far = ["0000", "3333"].map(|state| state.parse().unwrap());
    assert!(forced.classify(200).is_err() && forced.distance(&far[0], &far[1]).is_err());
}
