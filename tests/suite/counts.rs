//! Every count is the least that any solution achieves, from every engine.

use crpuzzle::report::Counting;
use crpuzzle::{Engine, State};
use proptest::prelude::*;

use crate::oracle::Oracle;
use crate::random_rules::case;
use crate::support::{built_in, from_file, from_text, lengths, number, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn counts_agree_with_a_plain_search(case in case(1, 400)) {
        let oracle = Oracle::new(&case.solver());
        let size = case.start.len();
        for count in ["steps", "turns", "pairs", "cost"] {
            let least = oracle.least(count, &case.start);
            for engine in [Engine::Symbolic, Engine::Search] {
                let solver = case.solver().engine(engine).counting(count).unwrap();
                prop_assert_eq!(number(&solver.length().unwrap().length), least, "{} by {:?}", count, engine);
                let measured = solver.lengths(size..=size, Counting { convention: count, measure: true });
                prop_assert_eq!(number(&measured.unwrap()[0].length), least, "{} by {:?}", count, engine);
                if let Ok(solved) = solver.solve() {
                    let states: Vec<String> = solved.states().map(|state: State| state.to_string()).collect();
                    prop_assert!(oracle.accepts(&states));
                }
            }
        }
    }
}

#[test]
fn the_fewest_turns_need_not_lie_on_a_shortest_solution() {
    let row = from_file("four-pegs-in-a-row.toml");
    for engine in [Engine::Auto, Engine::Symbolic, Engine::Search] {
        assert_eq!(lengths(&row.clone().engine(engine), 7, "turns")[6], "73");
    }
    assert_eq!(lengths(&built_in("rudenko-clips"), 7, "turns")[6], "1457");
    assert_eq!(
        lengths(&built_in("elephant"), 5, "turns"),
        ["1", "5", "15", "37", "83"]
    );
}

#[test]
fn costs_count_only_when_they_are_asked_for() {
    let solver = from_text(
        "positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [
            { between = [0, 1], lower = '2*' },
            { between = [0, 2], lower = '1*', cost = 3 },
            { between = [1, 2], lower = '0*' },
        ]",
    );
    assert_eq!(lengths(&solver, 5, "steps"), ["1", "3", "7", "15", "31"]);
    assert_eq!(lengths(&solver, 5, "cost"), ["2", "5", "11", "23", "47"]);
}

#[test]
fn a_window_may_lead_out_of_every_lower_pattern() {
    let solver = from_text(
        "positions = 3\nstart = '0*'\ngoal = '2*'
        move = [{ between = [0, 2], lower = '2*' }, { from = [0, 0], to = [2, 2], lower = '' }]",
    );
    assert_eq!(lengths(&solver, 6, "steps"), ["1", "1", "2", "3", "4", "5"]);
}
