//! Classes and their evidence, with a proof and without one.

use crpuzzle::proof::Figure;
use crpuzzle::render::facts;
use crpuzzle::report::{
    Class, Classification, Counting, Doubt, Evidence, Extras, Obstruction, Side,
};
use crpuzzle::{Engine, Limits, Solver};
use serde_json::json;

use crate::support::{as_file, built_in, from_file, from_text, run, run_with_input, with_work};

/// The class as it is by default, and as it is fitted where there is no proof.
fn both_ways(solver: &Solver) -> [Classification; 2] {
    [Engine::Auto, Engine::Symbolic]
        .map(|engine| solver.clone().engine(engine).classify(200).unwrap())
}

fn text(class: &Classification) -> String {
    let lines = facts(class)
        .into_iter()
        .map(|fact| format!("{}: {}\n", fact.label, fact.text));
    lines.collect()
}

#[test]
fn a_negative_root_of_the_same_size_does_not_hide_the_base() {
    for class in both_ways(&from_file("golden.toml")) {
        assert_eq!(class.fit.growth.exact.unwrap(), "(1+sqrt(5))/2");
        assert_eq!(class.fit.recurrence.unwrap().coefficients.len(), 6);
    }
}

#[test]
fn a_rule_whose_solutions_end_is_unsolvable_from_there() {
    for class in both_ways(&from_file("dies.toml")) {
        assert_eq!(
            (&class.fit.class, class.fit.unsolvable_from),
            (&Class::Unsolvable, Some(4))
        );
        assert!(
            !text(&class).contains("on the solution"),
            "{}",
            text(&class)
        );
    }
}

#[test]
fn a_pattern_that_forgets_the_end_piece_is_named() {
    let forgotten = |moves: &str| {
        let rules = format!("positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [{moves}]");
        from_text(&rules)
            .classify(200)
            .unwrap()
            .obstruction
            .unwrap()
    };
    let held = |is_stuck, side, text: &str| Obstruction::Piece {
        piece: 1,
        is_stuck,
        pattern: Some((side, text.to_owned())),
    };
    assert_eq!(
        forgotten("{ between = [0, 2], lower = '20*' }"),
        held(true, Side::Lower, "20*")
    );
    assert_eq!(
        forgotten("{ between = [0, 1] }, { between = [2, 1], higher = '2*0' }"),
        held(false, Side::Higher, "2*0")
    );
}

#[test]
fn a_polynomial_is_never_estimated_as_an_exponential() {
    let class = from_file("quadratic.toml").classify(200).unwrap();
    assert_eq!(class.fit.closed_form.unwrap(), "m^2 + 5*m - 2");
    let few = from_file("quadratic.toml")
        .engine(Engine::Symbolic)
        .classify(12)
        .unwrap();
    assert!(
        text(&few).contains("on the solution: of degree 2 so far"),
        "{}",
        text(&few)
    );
}

#[test]
fn residues_that_grow_differently_are_each_given() {
    for class in both_ways(&from_file("parity.toml")) {
        assert_eq!(
            class.fit.growth.to_string(),
            "Θ(2^m) for even m, Θ(m) for odd m"
        );
        assert_eq!(
            (class.fit.class, class.fit.growth.base),
            (Class::Binary, Some(2.0))
        );
    }
}

#[test]
fn a_rule_that_changes_its_ways_late_is_not_classed_by_its_beginning() {
    for class in both_ways(&from_file("late.toml")) {
        assert_eq!(
            (class.fit.class, class.fit.growth.degree),
            (Class::Polynomial, Some(1))
        );
    }
    // With too little work to get there, nothing is claimed.
    let short = with_work(4000, from_file("late.toml"))
        .classify(200)
        .unwrap()
        .fit;
    assert!(short.class == Class::Unknown && short.trend.is_none());
    assert!(matches!(short.doubt, Some(Doubt::PatternsCountTo(200..))));
}

#[test]
fn a_fit_is_withdrawn_when_a_larger_length_contradicts_it() {
    let solver = from_file("crossover-73.toml").engine(Engine::Symbolic);
    assert_eq!(
        solver.classify(60).unwrap().fit.evidence,
        Evidence::Confirmed
    );
    let class = solver.clone().pieces(100).classify(60).unwrap();
    assert_eq!(
        (class.fit.doubt, class.fit.closed_form),
        (Some(Doubt::WrongAt(100)), None)
    );
    let comparison = crpuzzle::compare(&[solver], 50..=100, 60).unwrap();
    assert!(
        comparison
            .classes()
            .all(|class| class.fit.class == Class::Unknown)
    );
}

/// Each piece is carried to the lowest place, until a move of this cost is the cheaper way.
fn with_a_dear_move(cost: u32) -> Solver {
    let text = format!(
        "positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [{{ between = [0, 1], lower = '' }}, \
         {{ between = [[0, 1], [1, 0]] }}, {{ from = 1, to = 2, higher = '2*' }}, \
         {{ from = 0, to = 2, cost = {cost} }}]"
    );
    from_text(&text).counting("cost").unwrap()
}

#[test]
fn a_recurrence_that_begins_late_is_proved() {
    let class = with_a_dear_move(3000).pieces(5000).classify(200).unwrap();
    assert_eq!(class.fit.evidence, Evidence::Proved);
    assert_eq!(class.fit.growth.to_string(), "Θ(m)");
    assert_eq!(class.length, Some(10_504_499u32.into()));
}

#[test]
fn a_move_that_has_been_too_dear_so_far_leaves_a_conjecture() {
    let fitted = |cost| {
        let solver = with_a_dear_move(cost).engine(Engine::Symbolic);
        solver.classify(70).unwrap()
    };
    let class = fitted(1_000_000);
    assert_eq!(class.fit.evidence, Evidence::Conjectured);
    assert!(text(&class).contains("the move that costs 1000000 may pay later"));
    assert_eq!(fitted(5).fit.evidence, Evidence::Confirmed);
}

#[test]
fn a_puzzle_of_one_size_has_its_length_for_a_class() {
    let rings = |start: &str, goal: &str, lower: &str| {
        from_text(&format!(
            "positions = 2\nstart = '{start}'\ngoal = '{goal}'\n\
             move = [{{ between = [0, 1], lower = '{lower}' }}]"
        ))
    };
    for (start, goal) in [("0000000", "1111111"), ("0{7}", "1*"), ("0*", "1{7}")] {
        let solver = rings(start, goal, "(10*)?");
        let class = solver.classify(5).unwrap();
        assert_eq!((&class.fit.class, class.pieces), (&Class::OneSize, Some(7)));
        assert_eq!(class.length, Some(85u8.into()));
        assert!(text(&class).contains("reachable: 128 at m = 7"));
        let table = crpuzzle::compare(&[solver], 6..=9, 5).unwrap().data();
        assert_eq!(table.rows[0][3], "one-size");
        assert!(table.rows[0].ends_with(&["", "85", "", ""].map(String::from)));
    }
    let stuck = rings("0{7}", "1{7}", "10*").classify(200).unwrap();
    assert_eq!(stuck.fit.class, Class::Unsolvable);
    assert!(text(&stuck).contains("at m = 7, piece 1 can never move"));
}

#[test]
fn other_figures_and_counts_are_those_of_each_size() {
    let solver = as_file("cyclic-hanoi");
    for engine in [Engine::Auto, Engine::Symbolic] {
        let solver = solver.clone().engine(engine);
        let term = |figure| {
            solver.classify_figure(figure, 30).unwrap().terms[8]
                .clone()
                .unwrap()
        };
        let stats = solver.clone().pieces(9).stats(Extras::default()).unwrap();
        assert_eq!(term(Figure::Reachable), stats.reachable);
        assert_eq!(term(Figure::Farthest), stats.farthest.distance);
        assert_eq!(
            stats.mean_distance * stats.reachable,
            term(Figure::TotalDistance).into()
        );
    }
    let total = run("classify hanoi --of total-distance --json").json();
    assert_eq!(total["closed_form"], "(2*6^m - 2*3^m)/3");
    assert_eq!(total["first_terms"][2], "126");
    let turns = run("classify elephant --count turns --json").json();
    assert_eq!(
        (&turns["length"], &turns["count"]),
        (&json!("83"), &json!("turns"))
    );
}

#[test]
fn a_forced_engine_never_answers_from_a_proof() {
    let forced = built_in("hanoi").engine(Engine::Symbolic);
    assert_eq!(
        forced.classify(200).unwrap().fit.evidence,
        Evidence::Confirmed
    );
    assert!(forced.pieces(10_001).length().is_err());
}

mod proved {
    use crpuzzle::num::UBig;
    use crpuzzle::{Base, Notation};

    use super::*;
    use crate::support::{command, finish};

    #[test]
    fn every_built_in_puzzle_is_proved() {
        // The star's lengths have no recurrence.
        let unproved = ["star-hanoi"];
        let puzzles = crpuzzle::list().unwrap().into_iter();
        for puzzle in puzzles.filter(|puzzle| !unproved.contains(&puzzle.name)) {
            let class = built_in(puzzle.name).classify(200).unwrap();
            assert_eq!(
                class.fit.evidence,
                Evidence::Proved,
                "{}: {:?}",
                puzzle.name,
                class.unproved
            );
        }
    }

    #[test]
    fn other_ends_are_proved_in_any_notation() {
        let notation = Notation {
            base: Some(Base::One),
            lowest_first: true,
        };
        let typed = built_in("cyclic-hanoi")
            .notation(notation)
            .ending_at("2*3")
            .unwrap();
        let plain = built_in("cyclic-hanoi").ending_at("21*").unwrap();
        let exact = plain
            .clone()
            .engine(Engine::Symbolic)
            .classify(40)
            .unwrap()
            .terms;
        for solver in [typed, plain] {
            let class = solver.classify(40).unwrap();
            assert_eq!(
                (class.fit.evidence, &class.terms),
                (Evidence::Proved, &exact)
            );
        }
    }

    #[test]
    fn a_proof_gives_lengths_up_to_a_million_pieces() {
        let hanoi = as_file("hanoi");
        let found = hanoi.clone().pieces(1_000_000).length().unwrap();
        assert!(
            found.length == Some((UBig::ONE << 1_000_000) - 1u8) && found.engine == Engine::Proof
        );
        assert!(hanoi.clone().pieces(1_000_001).length().is_err());
        assert!(hanoi.lengths(1..=1_000_000, Counting::default()).is_err());
        assert_eq!(run("length odd-only.toml -m 20000").status, 1);
        assert_eq!(run("length hanoi:4 -m 20000").status, 3);
    }

    #[test]
    fn large_sizes_come_from_a_proof_unless_a_plug_in_has_them() {
        let lengths = |solver: Solver| solver.lengths(2_499..=2_501, Counting::default()).unwrap();
        let proved = lengths(built_in("cyclic-hanoi"));
        let derived = lengths(built_in("cyclic-hanoi").engine(Engine::Symbolic));
        for (proved, derived) in proved.iter().zip(&derived) {
            assert_eq!(
                (proved.engine, &proved.length),
                (Engine::Proof, &derived.length)
            );
        }
        assert_eq!(lengths(built_in("hanoi"))[0].engine, Engine::Plugin);
    }

    #[test]
    fn a_certificate_is_verified_and_a_changed_one_is_not() {
        let certificate = run("classify elephant --proof -").json();
        let verify = |text: String| run_with_input("verify - --json", &text);
        let valid = verify(certificate.to_string());
        assert_eq!((valid.status, &valid.json()["valid"]), (0, &json!(true)));

        let mut changed = certificate.clone();
        changed["lengths"][1] = json!("9");
        let invalid = verify(changed.to_string());
        assert_eq!(
            (invalid.status, &invalid.json()["valid"]),
            (1, &json!(false))
        );
        assert_eq!(verify(certificate.to_string()[..100].to_owned()).status, 2);
    }

    /// The certificate of linear Hanoi with these names for its pegs, and this count.
    fn linear_hanoi(names: &str, count: &str) -> serde_json::Value {
        let solver = from_text(&format!(
            "positions = {names}\nstart = '0*'\ngoal = '2*'\n\
             move = [{{ between = [0, 1], lower = '2*' }}, {{ between = [1, 2], lower = '0*' }}]\n\
             count = [{{ name = 'short', times = 2, plus = -1 }}]"
        ));
        let proof = solver
            .counting(count)
            .unwrap()
            .prove(Figure::Length)
            .unwrap();
        json!(proof.theorem().unwrap().certificate())
    }

    #[test]
    fn verify_says_exactly_what_was_proved() {
        let certificate = linear_hanoi("['A', 'C', 'B']", "short");
        let rules = certificate["rules"].as_str().unwrap();
        let certificate = certificate.to_string();
        let said = run_with_input("verify -", &certificate).out;
        assert!(said.contains("0 = A, 1 = C, 2 = B"), "{said}");
        assert!(said.contains("(2 * steps - 1)") && said.contains("3, 15, 51"));
        let verified = run_with_input("verify - --json", &certificate).json();
        let shown = run_with_input("show - --json", rules).json();
        for field in ["positions", "position_names", "rules", "start", "goal"] {
            assert_eq!(verified[field], shown[field]);
        }
    }

    #[test]
    fn rules_that_would_be_described_otherwise_than_checked_are_refused() {
        let mut certificate = linear_hanoi("3", "steps");
        // A file's names lose their spaces, and the checker takes `c` for the third letter.
        certificate["rules"] = json!(
            "positions = ['0', 'c ', 'x']\nstart = '0*'\ngoal = '2*'\n\
             move = [{ between = [0, 1], lower = '2*' }, { between = ['c', 0], lower = '1*' }]"
        );
        let verdict = crpuzzle::verify(certificate.to_string().as_bytes(), &Limits::default());
        assert!(verdict.unwrap().fault.unwrap().ends_with("in two ways"));
    }

    #[test]
    fn without_a_proof_no_file_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("proof.json");
        let mut classify =
            command("classify four-pegs-in-a-row.toml --max-work 1e6 --json --proof");
        let ran = finish(classify.arg(&path), "");
        assert!(ran.status == 1 && !path.exists() && ran.json()["unproved"].is_string());
    }
}
