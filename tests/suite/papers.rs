//! An article says what is known, and calls each thing what it is. `.ci/run` compiles a few.

use crpuzzle::Solver;
use crpuzzle::proof::Figure;
use crpuzzle::report::{Paper, ProofForm};
use regex::Regex;

use crate::support::{built_in, from_file, with_work};

fn paper(solver: &Solver) -> Paper {
    solver.paper(Figure::Length, 200).unwrap()
}

#[test]
fn five_families_have_their_whole_proof() {
    for name in [
        "hanoi",
        "linear-hanoi",
        "chinese-rings",
        "spinout",
        "elephant",
    ] {
        let paper = paper(&built_in(name));
        assert_eq!(paper.argument, Some(ProofForm::Table), "{name}");
        for part in [
            r"\begin{theorem}",
            "generating function",
            r"\section{The solver}",
            r"\begin{lemma}",
        ] {
            assert!(paper.latex.contains(part), "{name} lacks {part}");
        }
    }
}

/// Works the printed values out from their printed definitions, as a reader would.
#[test]
fn the_printed_table_gives_the_lengths() {
    let definition =
        Regex::new(r"(?m)^\$D_\{(\d+)\}\(m\) = (.*?)\$ & \$D_\{\d+\}\((\d+)\) = (\d+)\$").unwrap();
    let inequality = Regex::new(r"(?m)^\$D_\{(\d+)\}\(m\) \\leq (.*?)\$").unwrap();
    let term = Regex::new(r"^(\d*)(?:D_\{(\d+)\}\(m-1\))?$").unwrap();
    let whole = Regex::new(r"costs at least \$D_\{(\d+)\}\(m\)\$").unwrap();
    for name in ["cyclic-hanoi", "elephant", "chinese-rings", "ziggu"] {
        let solver = built_in(name);
        let latex = paper(&solver).latex;
        let index = |digits: &str| digits.parse::<usize>().unwrap() - 1;
        let sum = |text: &str, lower: &[u128]| -> u128 {
            let value = |of: regex::Captures| {
                of[1].parse().unwrap_or(1) * of.get(2).map_or(1, |at| lower[index(at.as_str())])
            };
            text.split(" + ")
                .map(|part| value(term.captures(part).unwrap()))
                .sum()
        };
        let rows: Vec<_> = definition.captures_iter(&latex).collect();
        let mut values: Vec<u128> = rows.iter().map(|row| row[4].parse().unwrap()).collect();
        for _ in index(&rows[0][3]) + 1..40 {
            let next: Vec<u128> = rows.iter().map(|row| sum(&row[2], &values)).collect();
            assert!(
                inequality
                    .captures_iter(&latex)
                    .all(|row| next[index(&row[1])] <= sum(&row[2], &values))
            );
            values = next;
        }
        let least = values[index(&whole.captures(&latex).unwrap()[1])];
        assert_eq!(
            solver.pieces(40).length().unwrap().length,
            Some(least.into()),
            "{name}"
        );
    }
}

#[test]
fn a_proof_by_computer_names_its_argument_and_commands() {
    let by_weights = paper(&built_in("kugellager"));
    let of_reachable = built_in("hanoi").paper(Figure::Reachable, 200).unwrap();
    for (paper, part) in [
        (by_weights, "a weighted automaton"),
        (of_reachable, "{-}{-}of reachable"),
    ] {
        assert_eq!(paper.argument, Some(ProofForm::Certificate));
        assert!(paper.latex.contains(part) && paper.latex.contains("crpuzzle verify proof.json"));
        assert!(
            paper.latex.contains(env!("CARGO_PKG_VERSION"))
                && !paper.latex.contains(r"\begin{lemma}")
        );
    }
}

#[test]
fn an_unproved_length_has_only_a_bound_for_a_theorem() {
    let paper = paper(&with_work(4_000_000, from_file("four-pegs-in-a-row.toml")));
    assert_eq!(paper.argument, None);
    assert_eq!(paper.latex.matches(r"\begin{theorem}").count(), 1);
    for part in [
        "No formula for $a(m)$ has been proved",
        "[An upper bound]",
        "or{-}bound",
    ] {
        assert!(paper.latex.contains(part), "{part}");
    }
    let growth = Regex::new(r"So \$a\(m\) = O\(1\.\d+\^\{m\}\)\$").unwrap();
    assert!(growth.is_match(&paper.latex));
}

#[test]
fn a_bound_at_one_size_is_not_called_the_length() {
    let latex = |name| {
        let solver = built_in(name).starting_at("0{40}").unwrap();
        paper(&solver).latex
    };
    assert!(latex("hanoi").contains("$a(m) = 1099511627775$"));
    assert!(latex("hanoi:5").contains(r"$a(m) \leq 511$"));
}

#[test]
fn names_stay_text() {
    let latex = paper(&from_file("odd-names.toml")).latex;
    assert!(latex.contains("input") && !latex.contains(r"\input"));
    assert_eq!(latex.matches(r"\end{document}").count(), 1);
}
