//! `edges`, `arcs`, `{from}`, `{to}`, lists of patterns and `!`, against a reading by `regex`.

use std::collections::BTreeSet;

use crpuzzle::proof::Figure;
use crpuzzle::{Definition, ErrorKind, State};
use regex::Regex;

use crate::support::{built_in, fault, from_text, random_cases};

const PATTERNS: [&str; 10] = [
    "[^{from}{to}]*",
    "[^{to}]*",
    "({from}.*)?",
    "(.*{to})?",
    "(..)*",
    ".* {to} ([^{to}]{2})*",
    "{from}*{to}*",
    ".*0.",
    "1*",
    ".*",
];

fn file(rule: &str) -> String {
    format!("positions = 3\nstart = '0*'\ngoal = '2*'\n[[move]]\n{rule}\n")
}

/// The tuples of four pieces that each side's list allows a piece to go to.
fn reading(sides: &[Vec<String>; 2], from: char, to: char) -> impl Fn(&str) -> Vec<String> + use<> {
    let compiled = sides.each_ref().map(|list| {
        let compile = |written: &String| {
            let text = written.replace("{from}", &from.to_string());
            let text = text
                .replace("{to}", &to.to_string())
                .replace(['!', ' '], "");
            (
                Regex::new(&format!("^({text})$")).unwrap(),
                !written.contains('!'),
            )
        };
        Vec::from_iter(list.iter().map(compile))
    });
    move |tuple| {
        let sides = tuple
            .match_indices(from)
            .map(|(at, _)| [&tuple[..at], &tuple[at + 1..]]);
        let allows = |(list, digits): (&Vec<(Regex, bool)>, &&str)| {
            list.iter()
                .all(|(regex, wanted)| regex.is_match(digits) == *wanted)
        };
        let allowed = sides.filter(|digits| compiled.iter().zip(digits).all(allows));
        allowed
            .map(|[higher, lower]| format!("{higher}{to}{lower}"))
            .collect()
    }
}

#[test]
fn random_shorthand_allows_the_moves_that_it_says() {
    let mut moves = 0;
    for mut random in random_cases(100) {
        let sides = [(); 2].map(|()| {
            let pattern = |random: &mut fastrand::Rng| {
                let negation = if random.u8(..3) == 0 { " ! " } else { "" };
                format!("{negation}{}", random.choice(PATTERNS).unwrap())
            };
            Vec::from_iter((0..random.u8(..3)).map(|_| pattern(&mut random)))
        });
        let forms = [
            ("edges = 'all'", "01 02 10 12 20 21"),
            ("arcs = 'all'", "01 02 10 12 20 21"),
            ("edges = [[0, 1], ['C', 'B']]", "01 10 12 21"),
            ("arcs = [[0, 1], [2, 0]]", "01 20"),
            ("edges = [[0, 2]]\narcs = [[1, 0]]", "02 20 10"),
            ("between = [1, 2]", "12 21"),
        ];
        let (ends, arcs) = random.choice(forms).unwrap();
        let text = file(&format!(
            "{ends}\nhigher = {:?}\nlower = {:?}",
            sides[0], sides[1]
        ));
        let arc = |arc: &str| reading(&sides, arc.as_bytes()[0].into(), arc.as_bytes()[1].into());
        let arcs: Vec<_> = arcs.split(' ').map(arc).collect();
        let solver = from_text(&text);
        for number in 0..81 {
            let state = State::new([27, 9, 3, 1].map(|power| number / power % 3));
            let expected = arcs.iter().flat_map(|arc| arc(&state.to_string()));
            let legal = solver.legal_moves(&state).unwrap();
            let found = legal.iter().map(|&step| state.after(step).to_string());
            assert_eq!(
                BTreeSet::from_iter(found),
                BTreeSet::from_iter(expected),
                "{text}"
            );
            moves += legal.len();
        }
        let definition = solver.definition();
        for written in [definition.to_toml(), definition.plain().unwrap().to_toml()] {
            let again = Definition::parse(&written, "again").unwrap();
            assert!(again.rules() == definition.rules(), "{text}{written}");
        }
    }
    assert!(moves > 0);
}

#[test]
fn a_certificate_holds_plain_rules() {
    for name in ["three-colour-hanoi", "ziggu", "die-welle"] {
        let proof = built_in(name).prove(Figure::Length).unwrap();
        let certificate = proof.theorem().unwrap().certificate();
        let rules = &certificate.claim.rules;
        let is_shorthand = |mark: &&str| rules.contains(mark);
        assert_eq!(
            ["edges", "{to}", "!", "#"].into_iter().find(is_shorthand),
            None
        );
        assert!(from_text(rules).definition().rules() == built_in(name).definition().rules());
    }
}

#[test]
fn shorthand_is_written_out_only_if_it_can_be_read_again() {
    let plain = |rule: &str| from_text(&file(rule)).definition().plain();
    let deep = |ones| plain(&format!("edges = 'all'\nhigher = '! 1{{{ones}}}'"));
    assert!(Definition::new(deep(60).unwrap()).is_ok());
    assert!(deep(120).is_none());
    let many = "arcs = 'all'\nhigher = '! 1{60}'\n[[move]]\n".repeat(380);
    assert!(plain(&(many + "edges = 'all'")).is_none());
}

#[test]
fn a_fault_in_shorthand_is_shown_where_it_was_typed() {
    for (rule, line, column, reason) in [
        (
            "edges = 'all'\nlower = '! {from} {to} 3'",
            6,
            24,
            "`3` is not a position",
        ),
        (
            "edges = 'all'\nlower = ['{to}*', '[^{form}]']",
            6,
            22,
            "`{form}` is not a placeholder",
        ),
        (
            "edges = 'all'\nlower = '0 {ot}'",
            6,
            12,
            "`{ot}` is not a placeholder",
        ),
        (
            "edges = 'all'\nhigher = ['0*', '{to}(1']",
            6,
            22,
            "broken pattern",
        ),
        (
            "edges = 'all'\nlower = '0!'",
            6,
            11,
            "`!` is not a position",
        ),
        ("edges = 'all'\nlower = 2", 6, 9, "a pattern in quotes"),
        ("arcs = [[0, 1], [1, 3]]", 5, 21, "no position 3"),
        ("edges = [[0, 1], [1, 1]]", 5, 22, "two different positions"),
        ("edges = [[0, 1, 2]]", 5, 10, "two positions"),
        ("edges = [0, 1]", 5, 9, "a list of pairs"),
        ("edges = 'any'", 5, 9, "or \"all\""),
        ("edges = 'all'\nbetween = [0, 1]", 4, 1, "one of these"),
    ] {
        let found = fault(file(rule));
        let is_right = (found.0, found.1) == (line, column) && found.2.contains(reason);
        assert!(is_right, "{rule}: {found:?}");
    }
}

#[test]
fn shorthand_cannot_grow_without_bound() {
    let many = |rule: &str, times| {
        let text = file(rule).replace("= 3", "= 36") + &format!("[[move]]\n{rule}\n").repeat(times);
        Definition::parse(&text, "test").unwrap_err()
    };
    let long = format!("arcs = 'all'\nlower = '{{to}}{}'", " ".repeat(20_000));
    for error in [many("arcs = 'all'", 100), many(&long, 0)] {
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
    }
}
