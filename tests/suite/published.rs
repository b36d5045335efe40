//! Figures that others have published.

use crpuzzle::num::UBig;
use crpuzzle::render::Window;
use crpuzzle::report::{Evidence, Extras};
use crpuzzle::{Engine, Solver};

use crate::support::{as_file, built_in, from_file, lengths};

fn oeis(entry: &str) -> Vec<String> {
    let line = include_str!("../published.txt")
        .lines()
        .find(|line| line.starts_with(entry));
    line.unwrap().split(' ').skip(1).map(String::from).collect()
}

fn assert_sequence(entry: &str, terms: impl Iterator<Item = impl ToString>) {
    assert_eq!(
        terms
            .take(oeis(entry).len())
            .map(|term| term.to_string())
            .collect::<Vec<_>>(),
        oeis(entry)
    );
}

#[test]
fn lengths_match_the_oeis() {
    for (entry, name, convention) in [
        ("A000975", "chinese-rings", "steps"),
        ("A055622", "three-colour-hanoi", "steps"),
        ("A000975", "spinout", "steps"),
        ("A051049", "chinese-rings", "paired"),
        ("A024023", "linear-hanoi", "steps"),
        ("A005666", "cyclic-hanoi", "steps"),
        ("A007664", "hanoi:4", "steps"),
        ("A007665", "hanoi:5", "steps"),
        ("A183118", "magnetic-hanoi", "steps"),
        ("A341579", "exchanging-hanoi", "steps"),
        ("A101946", "ziggu", "states"),
    ] {
        assert_sequence(entry, lengths(&built_in(name), 30, convention).into_iter());
    }
    let row = from_file("four-pegs-in-a-row.toml");
    assert_eq!(lengths(&row, 11, "steps"), oeis("A160002")[..11]);
}

#[test]
fn moves_and_words_match_the_oeis() {
    assert_sequence(
        "A001511",
        built_in("hanoi")
            .solve()
            .unwrap()
            .moves()
            .map(|step| step.piece),
    );
    let value =
        |state: crpuzzle::State, radix| u32::from_str_radix(&state.to_string(), radix).unwrap();
    assert_sequence(
        "A128173",
        built_in("linear-hanoi")
            .solve()
            .unwrap()
            .states()
            .map(|state| value(state, 3)),
    );
    assert_sequence(
        "A003188",
        built_in("hanoi")
            .gray()
            .unwrap()
            .rows(&Window::default())
            .map(|row| value(row.word, 2)),
    );
}

#[test]
fn random_walks_match_the_oeis() {
    let walk = |m| {
        as_file("hanoi")
            .pieces(m)
            .walk()
            .unwrap()
            .expected
            .value()
            .unwrap()
            * UBig::from(3u8).pow(m - 1)
    };
    assert_sequence("A134939", (1..).map(walk));
}

#[test]
fn four_pegs_match_the_oeis() {
    for (index, (length, farthest)) in oeis("A007664")
        .iter()
        .zip(oeis("A382111"))
        .take(12)
        .enumerate()
    {
        let stats = as_file("hanoi:4")
            .pieces(index + 1)
            .engine(Engine::Search)
            .stats(Extras::default())
            .unwrap();
        assert_eq!(
            (
                &stats.length.unwrap().to_string(),
                stats.farthest.distance.to_string()
            ),
            (length, farthest)
        );
    }
}

#[test]
fn fifteen_discs_on_four_pegs_go_one_past_the_goal() {
    let stats = built_in("hanoi:4")
        .pieces(15)
        .engine(Engine::Search)
        .stats(Extras {
            layers: true,
            detail: false,
        })
        .unwrap();
    assert_eq!(
        (stats.length, stats.farthest.distance),
        (Some(129u8.into()), 130u8.into())
    );
    assert_eq!(
        (stats.farthest.count, stats.layers.into_iter().max()),
        (588u16.into(), Some(48_286_104u32.into()))
    );
}

#[test]
fn ziggu_is_4_ary_ternary_and_binary() {
    let stats = built_in("ziggu")
        .pieces(300)
        .stats(Extras::default())
        .unwrap();
    assert_eq!(stats.reachable, (UBig::from(3u8).pow(301) - 1u8) / 2u8);
    let class = built_in("ziggu").classify(200).unwrap();
    assert_eq!(
        [class.structure, class.reachable.class, class.fit.class].map(|class| class.to_string()),
        ["4-ary", "ternary", "binary"]
    );
}

#[test]
fn every_printed_figure_but_one_is_reproduced() {
    let names = crpuzzle::list()
        .unwrap()
        .into_iter()
        .map(|puzzle| puzzle.name)
        .chain(["kugellager:7", "linear-hanoi:4", "cyclic-hanoi:4"]);
    let figures: Vec<_> = names
        .flat_map(|name| built_in(name).describe().unwrap().published)
        .collect();
    let with = |reproduced| {
        figures
            .iter()
            .filter(move |figure| figure.reproduced == reproduced)
            .map(|figure| figure.published)
    };
    assert_eq!(with(false).collect::<Vec<_>>(), [134]);
    for figure in [
        u64::MAX,
        341,
        256,
        85,
        165,
        1250,
        4802,
        170,
        75,
        64,
        124,
        176,
        400,
    ] {
        assert!(with(true).any(|found| found == figure), "{figure}");
    }
}

#[test]
fn classes_and_closed_forms_are_those_of_the_literature() {
    for (name, class, formula) in [
        ("hanoi", "binary", "2^m - 1"),
        ("linear-hanoi", "ternary", "3^m - 1"),
        ("chinese-rings", "binary", "(2^(m+2) - (-1)^m - 3)/6"),
        ("elephant", "binary", "2^(m+2) - 2*m - 4"),
        ("kugellager", "5-ary", "5^m - 1"),
        (
            "cyclic-hanoi",
            "non-integer",
            "((3+2*sqrt(3))*(1+sqrt(3))^m + (3-2*sqrt(3))*(1-sqrt(3))^m - 6)/6",
        ),
    ] {
        let fit = built_in(name).classify(200).unwrap().fit;
        assert_eq!(
            (
                fit.class.to_string().as_str(),
                fit.closed_form.unwrap().to_string()
            ),
            (class, formula.to_owned())
        );
    }
    let fit = built_in("hanoi:4").classify(200).unwrap().fit;
    assert_eq!(
        (fit.class.to_string().as_str(), fit.evidence),
        ("subexponential", Evidence::Known)
    );
}

/// The figures are from https://www.jaapsch.net/puzzles/hexadec.htm.
#[test]
fn other_keys_of_the_hexadecimal_puzzle_take_their_published_moves() {
    for (keys, moves) in [
        ("1111", 8u8),
        ("0111", 16),
        ("0000", 20),
        ("1011", 26),
        ("1110", 170),
    ] {
        let described = built_in(&format!("hexadecimal:{keys}")).describe().unwrap();
        assert_eq!(described.published[0].published, u64::from(moves));
        assert_eq!(described.published[0].computed, Some(moves.into()));
    }
    assert!(
        built_in("hexadecimal:0101")
            .describe()
            .unwrap()
            .published
            .is_empty()
    );
    for keys in ["111", "1112", "11111", ""] {
        assert!(Solver::built_in(&format!("hexadecimal:{keys}")).is_err());
    }
}

#[test]
fn the_star_and_the_cycle_match_the_oeis() {
    for (entry, solver) in [
        ("A291876", Ok(built_in("star-hanoi"))),
        ("A338089", Ok(built_in("cyclic-hanoi:4"))),
        ("A291877", built_in("star-hanoi").starting_at("0*")),
        ("A292764", built_in("cyclic-hanoi:4").ending_at("2*")),
    ] {
        assert_sequence(entry, lengths(&solver.unwrap(), 10, "steps").iter());
    }
}

#[test]
fn a_catalogue_file_loads_as_any_file_does() {
    for file in std::fs::read_dir("puzzles/catalog").unwrap() {
        let path = file.unwrap().path();
        let own = built_in(path.file_stem().unwrap().to_str().unwrap());
        let copy = Solver::open(&path).unwrap();
        assert_eq!(copy.definition().to_toml(), own.definition().to_toml());
        assert_eq!(lengths(&copy, 6, "steps"), lengths(&own, 6, "steps"));
    }
}
