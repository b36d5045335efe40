//! Follows the procedures that `explain` prints, as a reader would, at sizes other than their own.

use std::collections::{HashMap, HashSet};

use crpuzzle::report::{Explanation, Form};
use crpuzzle::{Definition, Engine, Solver};
use proptest::prelude::*;
use regex::Regex;

use crate::oracle::Oracle;
use crate::random_rules::case;
use crate::support::{built_in, from_file, from_text, number, seeded, with_work};

/// The puzzle's rules, without any words of its own.
fn plain(solver: &Solver) -> Solver {
    let mut spec = solver.definition().spec().clone();
    spec.piece = None;
    spec.say.clear();
    spec.moves.iter_mut().for_each(|rule| rule.say = None);
    Solver::new(Definition::new(spec).unwrap())
}

/// A procedure as it is printed.
struct Printed {
    parameters: Vec<String>,
    lines: Vec<String>,
    special_case: Option<(usize, Vec<String>)>,
}

/// What each parameter stands for.
type Arguments = HashMap<String, String>;

struct Reader {
    procedures: HashMap<String, Printed>,
    names: Vec<String>,
    call: Regex,
    change: Regex,
}

fn lines_of(text: &str) -> Vec<String> {
    let lines = text.split("; ").filter(|&line| line != "nothing");
    lines.map(String::from).collect()
}

impl Reader {
    fn new(solver: &Solver, explanation: &Explanation) -> Self {
        let text = explanation.lines.join("\n").replace("\n  ", "; ");
        let procedure = Regex::new(r"(?m)^(P\d+)\(k(.*?)\).*?: take [^:;]*[:;] (.*?)(?:; but at k = (\d+), just this: (.*))?$").unwrap();
        let printed = |found: regex::Captures| {
            let printed = Printed {
                parameters: found[2].split(", ").skip(1).map(String::from).collect(),
                lines: lines_of(&found[3]),
                special_case: found
                    .get(4)
                    .map(|k| (k.as_str().parse().unwrap(), lines_of(&found[5]))),
            };
            (found[1].to_owned(), printed)
        };
        Self {
            procedures: procedure.captures_iter(&text).map(printed).collect(),
            names: solver.encoding().names().to_vec(),
            call: Regex::new(r"^(P\d+)\([km](?:-(\d+))?(.*)\)$").unwrap(),
            change: Regex::new(r"^move piece (\S+) from (.+) to (.+?)(?: together)?$").unwrap(),
        }
    }

    fn run(&self, line: &str, k: usize, arguments: &Arguments, states: &mut Vec<String>) {
        let meaning = |word: &str| arguments.get(word).map_or(word, String::as_str).to_owned();
        let Some(call) = self.call.captures(line) else {
            return states.push(self.after(states.last().unwrap(), line, k, meaning));
        };
        let k = k.saturating_sub(
            call.get(2)
                .map_or(0, |fewer| fewer.as_str().parse().unwrap()),
        );
        let callee = &self.procedures[&call[1]];
        let passed = call[3].split(", ").skip(1).map(meaning);
        let arguments = callee.parameters.iter().cloned().zip(passed).collect();
        let lines = match &callee.special_case {
            _ if k == 0 => return,
            Some((level, moves)) if *level == k => moves,
            _ => &callee.lines,
        };
        lines
            .iter()
            .for_each(|line| self.run(line, k, &arguments, states));
    }

    fn after(&self, state: &str, line: &str, k: usize, meaning: impl Fn(&str) -> String) -> String {
        let mut digits: Vec<char> = state.chars().collect();
        let digit = |word: &str| {
            let position = self.names.iter().position(|name| *name == meaning(word));
            crpuzzle::digit_char(position.unwrap() as u8)
        };
        for change in line
            .split(" and ")
            .map(|part| self.change.captures(part).unwrap())
        {
            let sum = change[1]
                .replace('k', &k.to_string())
                .replace('m', &state.len().to_string());
            let piece: isize = sum
                .replace('-', "+-")
                .split('+')
                .map(|n| n.parse::<isize>().unwrap())
                .sum();
            let place = &mut digits[state.len() - piece as usize];
            assert_eq!(
                std::mem::replace(place, digit(&change[3])),
                digit(&change[2])
            );
        }
        digits.into_iter().collect()
    }
}

/// The lines that the opening of an explanation gives for one size.
fn first_lines(text: &str, pieces: usize) -> Vec<String> {
    let small = Regex::new(&format!(r"But for {pieces} pieces?, just do this: (.*)\.")).unwrap();
    if let Some(moves) = small.captures(text) {
        return lines_of(&moves[1]);
    }
    let entries =
        Regex::new(r"(P\d+\(m.*?\)) for (even m|odd m|m mod (\d+) = (\d+(?: or \d+)*))").unwrap();
    let entry = entries.captures_iter(text).find(|entry| match &entry[2] {
        "even m" => pieces.is_multiple_of(2),
        "odd m" => pieces % 2 == 1,
        _ => entry[4]
            .split(" or ")
            .any(|own| own == (pieces % entry[3].parse::<usize>().unwrap()).to_string()),
    });
    let only = Regex::new(r"do (P\d+)\((?:\d+|m)(.*?)\)")
        .unwrap()
        .captures(text)
        .unwrap();
    vec![
        entry.map_or(format!("{}(m{})", &only[1], &only[2]), |entry| {
            entry[1].to_owned()
        }),
    ]
}

/// Follows the explanation at each small size that it claims, and holds it to the least length.
fn follow(solver: &Solver, explanation: &Explanation) {
    let reader = Reader::new(solver, explanation);
    let oracle = Oracle::new(solver);
    let claim = explanation.optimal_for.as_ref().unwrap();
    let text = explanation.lines.join("\n");
    for pieces in (claim.from..=claim.to.unwrap_or(12).min(12)).filter(|&m| claim.sizes.contains(m))
    {
        let sized = solver.clone().engine(Engine::Symbolic).pieces(pieces);
        let least = number(&sized.length().unwrap().length).unwrap();
        if least > 3000 {
            break;
        }
        let mut states = vec![sized.start().unwrap().to_string()];
        for line in first_lines(&text, pieces) {
            reader.run(&line, pieces, &Arguments::new(), &mut states);
        }
        assert!(oracle.accepts(&states), "m = {pieces}\n{text}");
        assert_eq!(states.len() - 1, least, "m = {pieces}\n{text}");
    }
    let heading = |line: &str| {
        Some(
            line.strip_prefix('P')?
                .split_once('(')?
                .1
                .splitn(3, ':')
                .take(2)
                .collect(),
        )
    };
    let headings: Vec<String> = text.lines().filter_map(heading).collect();
    assert_eq!(
        HashSet::<&String>::from_iter(&headings).len(),
        headings.len(),
        "{text}"
    );
}

#[test]
fn symmetry_leaves_cyclic_hanoi_two_procedures_and_two_distances() {
    let text = built_in("cyclic-hanoi").explain().unwrap().lines.join("\n");
    assert_eq!(text.matches("take the first k").count(), 2, "{text}");
    assert!(
        text.contains("No solution is shorter")
            && text.contains("D2(k) = ")
            && !text.contains("D3")
    );
}

#[test]
fn procedures_that_share_an_equation_are_named() {
    let text = |name| built_in(name).explain().unwrap().lines.join("\n");
    assert!(text("chinese-rings").contains("counted as one: clear and fill."));
    assert!(!text("cyclic-hanoi").contains("counted as one"));
}

#[test]
fn procedures_with_one_job_say_what_sets_them_apart() {
    let solver = plain(&built_in("three-colour-hanoi"));
    let explanation = solver.explain().unwrap();
    let text = explanation.lines.join("\n");
    assert!(
        text.contains(", where the larger pieces let piece k"),
        "{text}"
    );
    assert!(text.matches("take the first k").count() <= 20, "{text}");
    follow(&solver, &explanation);
}

#[test]
fn the_catalogue_has_procedures_for_every_size() {
    for name in [
        "hanoi",
        "elephant",
        "cyclic-hanoi",
        "ziggu",
        "magnetic-hanoi",
        "exchanging-hanoi",
    ] {
        let solver = plain(&built_in(name));
        let explanation = solver.explain().unwrap();
        let claim = explanation.optimal_for.as_ref().expect(name);
        assert!(claim.to.is_none() && claim.sizes.period == 1, "{name}");
        follow(&solver, &explanation);
    }
}

#[test]
fn procedures_are_given_with_the_sizes_that_they_hold_for() {
    let open = |name| plain(&from_file(name));
    for name in [
        "explain-parity.toml",
        "parity.toml",
        "counter-fast-end-first.toml",
    ] {
        for engine in [Engine::Auto, Engine::Symbolic] {
            let solver = open(name).engine(engine).pieces(7);
            let explanation = solver.explain().unwrap();
            assert_eq!(
                explanation.optimal_for.as_ref().unwrap().sizes.period,
                1,
                "{name}"
            );
            follow(&solver, &explanation);
        }
    }
    let early = open("late.toml").pieces(7).explain().unwrap();
    assert!(early.optimal_for.unwrap().to.is_some_and(|to| to <= 201));
}

#[test]
fn procedures_that_hold_until_a_late_change_are_claimed_for_every_size_before_it() {
    let text = "positions = 2\nstart = '0*'\ngoal = '10*'\n\
                move = [{ between = [0, 1], lower = '(10*)?' }, { between = [0, 1], lower = '.{72,}' }]";
    let sizes = from_text(text).explain().unwrap().optimal_for.unwrap();
    assert_eq!((sizes.sizes.period, sizes.from, sizes.to), (1, 1, Some(72)));
}

#[test]
fn no_claim_is_made_for_a_size_too_small_to_have_a_solution() {
    let text = "positions = 2\nstart = '0*'\ngoal = '.*1'\n\
                move = [{ from = [0, 0], to = [1, 1], lower = '' }]";
    let solver = from_text(text).pieces(7);
    let explanation = solver.explain().unwrap();
    assert_eq!(explanation.optimal_for.as_ref().unwrap().from, 2);
    follow(&solver, &explanation);
}

#[test]
fn procedures_from_random_rules_are_legal_and_optimal() {
    let config = seeded(150);
    let followed = std::cell::Cell::new(0);
    proptest!(config.clone(), |(case in case(2, 100))| {
        let solver = with_work(2_000_000, from_text(&case.rules)).pieces(7);
        if let Ok(explanation) = solver.explain() && explanation.form == Form::Folded {
            follow(&solver, &explanation);
            followed.set(followed.get() + 1);
        }
    });
    assert!(
        5 * followed.get() >= config.cases,
        "only {followed:?} were followed"
    );
}
