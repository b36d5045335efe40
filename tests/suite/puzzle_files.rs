//! Puzzle files are read rightly, or refused at the place of their fault.

use crpuzzle::{Definition, Move, Remedy};

use crate::support::{built_in, fault, from_text, lengths, run, run_with_input};

fn file(positions: &str, rule: &str) -> String {
    format!("positions = {positions}\nstart = '0*'\ngoal = '1*'\n[[move]]\n{rule}\n")
}

#[test]
fn faults_are_placed_and_explained() {
    for (positions, rule, line, column, reason) in [
        (
            "12",
            "between = [9, 'a']",
            5,
            15,
            "write 10 for the digit a, or 0",
        ),
        (
            "['1', '2', '3']",
            "between = [1, 2]",
            5,
            12,
            r#"write "1" for the position with that name, or "2""#,
        ),
        (
            "['1', '2', '3']",
            "between = ['2', 3]",
            5,
            17,
            r#"write "3""#,
        ),
        (
            "2",
            "between = [0, 1]\nsay = 'push {peice}'",
            6,
            13,
            "`{peice}` is not a placeholder",
        ),
        ("2", "between = [0, 1]\nlower = '(?u).*'", 6, 12, "flag `u`"),
        (
            "2",
            "between = [[0,0,0,0,0], [1,1,1,1,1]]",
            5,
            12,
            "1 to 4 pieces",
        ),
        ("2", "between = [[0, 0], [1]]", 5, 20, "these have 2 and 1"),
        ("2", "from = [0, 0]\nto = 1", 6, 6, "these have 2 and 1"),
        (
            "2",
            "between = [[0, 0], [0, 1]]",
            5,
            21,
            "the first piece of a window must move",
        ),
        (
            "2",
            "between = [[0, 0], [1, 0]]",
            5,
            24,
            "the last piece of a window must move",
        ),
        ("2", "between = [[], []]", 5, 12, "1 to 4 pieces"),
        ("2", "between = [0, 1]\ncost = 0", 6, 8, "from 1"),
        ("2", "between = [0, 1]\ncost = -3", 6, 8, "from 1"),
        ("2", "between = [0, 1]\ncost = 1e3", 6, 8, "whole number"),
        ("2", "between = [0, 1]\ncost = 99999999999", 6, 8, "at most"),
    ] {
        let found = fault(file(positions, rule));
        assert!(
            (found.0, found.1) == (line, column) && found.2.contains(reason),
            "{rule}: {found:?}"
        );
    }
    let latin = [
        b"name = 'G\xf6tz'\n",
        file("2", "between = [0, 1]").as_bytes(),
    ]
    .concat();
    assert_eq!(
        fault(latin),
        (
            1,
            10,
            "this character is not UTF-8; save the file as UTF-8".into()
        )
    );
    assert_eq!(
        fault(format!(
            "say = ['{{to}} {{form}}']\n{}",
            file("2", "between = [0, 1]")
        ))
        .1,
        14
    );
}

#[test]
fn windows_count_toward_the_size_of_the_patterns() {
    let rule = "between = [[0, 1], [1, 0]]\nlower = '(.{3000})*'\n[[move]]\n";
    let rules = |count| file("2", &(rule.repeat(count) + "between = [0, 1]"));
    assert!(Definition::parse(&rules(2), "test").is_ok());
    assert!(fault(rules(5000)).2.contains("pattern size"));
}

#[test]
fn what_has_one_meaning_still_loads() {
    let step = |positions, rule| {
        from_text(&file(positions, rule))
            .definition()
            .written_rules()[0]
            .step
    };
    assert_eq!(
        step("['1', '2', '3']", "between = ['1', '2']"),
        Move::new(1, 0, 1)
    );
    assert_eq!(
        step(
            "['1', '2', '3']",
            "between = [1, 2]\n[[move]]\nbetween = [0, 1]"
        ),
        Move::new(1, 1, 2)
    );
    assert_eq!(step("12", "between = [9, 'A']"), Move::new(1, 9, 0));
    assert_eq!(step("3", "between = ['a', 'c']"), Move::new(1, 0, 2));
    let own_cost = file("2", "between = [0, 1]\n[[count]]\nname = 'cost'\ntimes = 5");
    assert_eq!(lengths(&from_text(&own_cost), 2, "cost"), ["5", "10"]);
}

#[test]
fn a_comment_in_a_pattern_ends_with_its_line() {
    let rule =
        "between = [0, 1]\nlower = '''(?x)\n (1 0*)? # the rings' rule\n | 1+ # or all on\n'''";
    let solver = from_text(&file("2", rule))
        .starting_at("1*")
        .unwrap()
        .ending_at("0*")
        .unwrap();
    assert_eq!(lengths(&solver, 5, "steps"), ["1", "2", "3", "4", "5"]);
}

#[test]
fn a_typed_state_with_two_meanings_is_refused() {
    for text in ["(a,1)", "a 1", "(ab)"] {
        let message = built_in("gray:12").state(text).unwrap_err().to_string();
        assert!(message.contains("`a` is ambiguous"), "{text}: {message}");
    }
    let numerals = from_text(&file("['1', '2', '3']", "between = [0, 1]"));
    assert_eq!(
        numerals.state("112").unwrap_err().remedies(),
        [Remedy::GiveBase]
    );
    assert_eq!(numerals.state("123").unwrap().to_string(), "012");
    assert_eq!(numerals.state("012").unwrap().to_string(), "012");
}

#[test]
fn only_declared_towers_are_drawn_and_worded_as_towers() {
    let out = |arguments| run(arguments).out;
    assert!(out("hint hanoi 0120").contains("A | 4 1") && out("show hanoi").contains("smaller"));
    assert!(!out("hint gray 0120").contains('|'));
    for arguments in ["show kugellager", "show rudenko-clips"] {
        assert!(!out(arguments).contains("smaller"), "{arguments}");
    }
}

#[test]
fn a_move_of_several_pieces_has_words() {
    let swap = Move::window(3, &[0, 1], &[1, 0]).unwrap();
    let own = built_in("exchanging-hanoi").encoding().say(swap.reversed());
    assert_eq!(own, "exchange disc 3 on B with the next smaller on A");
    let plain = built_in("chinese-rings").encoding().say(swap);
    assert_eq!(plain, "put ring 3 on and take ring 2 off together");
}

#[test]
fn a_puzzle_may_come_from_stdin_once() {
    let rules = file("2", "between = [0, 1]");
    assert_eq!(run_with_input("length - -m 5", &rules).out, "5\n");
    for arguments in ["compare - -", "check - - -m 1"] {
        let run = run_with_input(arguments, &rules);
        assert!(
            run.status == 2 && run.err.contains("only one"),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn the_usual_slips_are_told_what_to_do() {
    let good = file("2", "between = [0, 1]");
    let late = good.replace("goal = '1*'\n", "") + "goal = '1*'";
    let twice = format!("{good}[move]\nbetween = [1, 0]");
    for (text, place, advice) in [
        (late, (5, 1), "move it above the first `[[move]]`"),
        (
            format!("{good}  pieces = 3"),
            (6, 3),
            "`pieces` belongs to the whole puzzle",
        ),
        (
            format!("{good}say = ['go']"),
            (6, 1),
            "`say` belongs to the whole puzzle",
        ),
        (
            good.replace("[[move]]", "[move]"),
            (4, 1),
            "write `[[move]]`",
        ),
        (
            twice.replace("[[move]]", "[ move ] # one"),
            (4, 1),
            "write `[[move]]`",
        ),
        (twice, (6, 1), "write `[[move]]`"),
        (String::new(), (1, 1), "a puzzle needs `positions`"),
    ] {
        let found = fault(&text);
        assert!(
            (found.0, found.1) == place && found.2.contains(advice),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_start_of_several_tuples_is_refused_at_its_place() {
    let rules = file("2", "between = [0, 1]").replace("'0*'", "'0*1+'");
    for arguments in [
        "length - -m 3",
        "solve - -m 3",
        "classify -",
        "stats - -m 1..3",
    ] {
        let run = run_with_input(arguments, &rules);
        let is_placed =
            run.err.contains("stdin:2:9") && run.err.contains("say where each piece is");
        assert!(run.status == 2 && is_placed, "{arguments}: {}", run.err);
    }
    for (arguments, length) in [("length - -m 1", "0\n"), ("length - --from 001", "2\n")] {
        assert_eq!(run_with_input(arguments, &rules).out, length);
    }
}
