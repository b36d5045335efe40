//! Files that draw mazes: their lengths against a search cell by cell, their faults and their limits.

use crpuzzle::plugin::Unit;
use crpuzzle::report::Evidence;
use crpuzzle::{Definition, ErrorKind, Solver, State};

use crate::cells::{self, Counts, random_picture};
use crate::support::{built_in, fault, from_text, lengths, number, random_cases, run_with_input};

/// A loop, a dead end, a shaft through three channels, and shafts that share a column.
const LOOPS: [&str; 2] = [
    "..#.....G\n#.#.###.#\n#.....#.#\n#.###.#.#\nS...#...#\n",
    "###.#...G\n###.#.###\n#.......#\n#.#.#####\nS.....###\n",
];

pub fn slider_file(pictures: &[impl AsRef<str>]) -> String {
    let quoted = pictures
        .iter()
        .map(|p| format!("'''\n{}''',\n", p.as_ref()));
    format!("slider = [\n{}]\n", quoted.collect::<String>())
}

pub fn counts(solver: &Solver) -> Counts {
    let length = |count| solver.clone().counting(count).unwrap().length().unwrap();
    ["steps", "hand"].map(|count| number(&length(count).length))
}

pub fn random_slider(random: &mut fastrand::Rng) -> Vec<String> {
    if random.bool() {
        tangled(random)
    } else {
        nearly_nested(random)
    }
}

/// Nested mazes, which have long solutions and may be uniform, with a few cells changed.
fn nearly_nested(random: &mut fastrand::Rng) -> Vec<String> {
    let levels = Vec::from_iter((0..random.usize(2..=4)).map(|_| [3, 3, 3, 5][random.usize(..4)]));
    let mut pictures = crpuzzle::nested_mazes(&levels).unwrap().pictures;
    for _ in 0..random.usize(..8) {
        let picture = &mut pictures[random.usize(..levels.len())];
        let at = random.usize(..picture.len());
        let (before, after) = picture.split_at(at);
        let other = match after.as_bytes()[0] {
            b'#' => '.',
            b'.' if random.u8(..4) == 0 => '#',
            _ => continue,
        };
        let changed = format!("{before}{other}{}", &after[1..]);
        if !cells::has_a_room(&changed) {
            *picture = changed;
        }
    }
    pictures
}

fn tangled(random: &mut fastrand::Rng) -> Vec<String> {
    let width = random.usize(3..=11);
    let columns = [random.usize(..width), random.usize(..width)];
    let picture = |random: &mut fastrand::Rng| {
        let height = 2 * random.usize(1..=3) + 1;
        let mut ends = [(columns[0], 0), (columns[1], height - 1)];
        // Some ends lie in the middle of a shaft, and some goals in a lower row.
        ends[random.usize(..2)].1 = random.usize(1..height - 1);
        random_picture(random, (width, height), ends, (9, 4))
    };
    (0..random.usize(1..=4)).map(|_| picture(random)).collect()
}

#[test]
fn random_sliders_agree_with_a_search_cell_by_cell() {
    let (mut solved, mut with_the_slider, mut cases) = (0, 0, 0);
    for mut random in random_cases(300) {
        let pictures = random_slider(&mut random);
        let file = slider_file(&pictures);
        let (solver, expected) = (from_text(&file), cells::slider(&pictures));
        assert_eq!(counts(&solver), expected, "{file}");
        cases += 1;
        if expected[0].is_none() {
            continue;
        }
        let hand = solver.definition().convention("hand").unwrap();
        solved += 1;
        with_the_slider += usize::from(hand.unit == Unit::Hand);
        let mut state = solver.start().unwrap();
        let by_hand = solver.clone().counting("hand").unwrap().solve().unwrap();
        for step in by_hand.moves() {
            state = solver.apply(&state, step).unwrap();
        }
        assert!(solver.goal().contains(state.digits()), "{file}");
    }
    let by_steps = solved - with_the_slider;
    assert!(
        with_the_slider > cases / 5 && by_steps > cases / 10,
        "{solved} {by_steps}"
    );
}

#[test]
fn random_chains_agree_with_a_search_cell_by_cell() {
    let (mut solved, mut cases) = (0, 0);
    for mut random in random_cases(200) {
        let side = random.usize(2..=9);
        let start = random.usize(..side);
        let goal = (start + random.usize(1..side)) % side;
        let ends = [(start, start), (goal, goal)];
        let picture = random_picture(&mut random, (side, side), ends, (6, 6));
        let pieces = random.usize(1..=4);
        let solver = from_text(&format!("chain = '''\n{picture}'''")).pieces(pieces);
        let expected = cells::chain(&picture, pieces);
        assert_eq!(counts(&solver), expected, "{pieces}\n{picture}");
        solved += usize::from(expected[0].is_some() && pieces > 1);
        cases += 1;
    }
    assert!(solved > cases / 8, "{solved}");
}

#[test]
fn shafts_that_share_a_column_save_moves_by_hand() {
    let solver = from_text(&slider_file(&LOOPS));
    assert_eq!(counts(&solver), [Some(4), Some(8)]);
    // From any other start, the slider stands at no shaft.
    let near_the_goal = solver.solve().unwrap().state_after(&3u8.into());
    assert_eq!(
        counts(&solver.clone().starting_at(near_the_goal).unwrap())[0],
        Some(1)
    );
    let run = |arguments| run_with_input(arguments, &slider_file(&LOOPS));
    assert_eq!(run("length - --count hand --measure").out, "8\n");
    let class = run("classify - --count hand --json").json();
    assert_eq!(
        (&class["class"], &class["length"]),
        (&"one-size".into(), &"8".into())
    );
}

#[test]
fn a_count_that_needs_the_mazes_is_refused_where_they_are_not_drawn() {
    // The start is moved to the first shaft of piece 1, which saves a move.
    let nested = crpuzzle::nested_mazes(&[3, 3, 3]).unwrap().pictures;
    let moved = |picture: &String| picture.replace("S........", "........S");
    let solver = from_text(&slider_file(&Vec::from_iter(nested.iter().map(moved))));
    assert_eq!(counts(&solver), [Some(26), Some(52)]);
    assert_eq!(lengths(&solver, 4, "steps"), ["2", "8", "26", "80"]);
    let by_hand = solver.counting("hand").unwrap();
    let larger = by_hand.clone().pieces(4);
    for refusal in [
        larger.length().err(),
        larger.solve().err(),
        by_hand.classify(50).err(),
    ] {
        assert!(refusal.unwrap().to_string().contains("size that is drawn"));
    }
}

#[test]
fn a_count_by_hand_is_refused_before_its_rules_are_made() {
    let ladder = |shafts: usize| {
        let channel = ".".repeat(2 * shafts);
        let between = format!("{}#\n.{channel}\n", "#.".repeat(shafts));
        let last = format!("{}#\nS{channel}\n", "#.".repeat(shafts));
        let picture = format!("{channel}G\n{}{last}", between.repeat(3));
        let solver = from_text(&slider_file(&[&picture, &picture]));
        solver.counting("hand").unwrap().length()
    };
    assert_eq!(number(&ladder(50).unwrap().length), Some(4));
    let refusal = ladder(51).unwrap_err().to_string();
    assert!(
        refusal.ends_with("a shaft joins, and this has 1020"),
        "{refusal}"
    );
}

#[test]
fn a_layout_of_too_many_mazes_names_a_size() {
    let refusal = built_in("linear-hanoi").pieces(70).mazes().unwrap_err();
    assert!(refusal.to_string().ends_with("m = 64 fits"), "{refusal}");
}

#[test]
fn uniform_mazes_have_every_size_and_a_proof() {
    let file = built_in("kugellager").mazes().unwrap().rules;
    let solver = from_text(&file);
    assert_eq!(counts(&solver), [Some(624), Some(1249)]);
    assert_eq!(
        solver.rules_in_words(),
        built_in("kugellager").rules_in_words()
    );
    for (count, formula) in [("steps", "5^m - 1"), ("hand", "2*5^m - 1")] {
        let fit = solver
            .clone()
            .counting(count)
            .unwrap()
            .classify(50)
            .unwrap()
            .fit;
        assert_eq!(fit.evidence, Evidence::Proved);
        assert_eq!(fit.closed_form.unwrap(), formula);
    }
    let run = |arguments| run_with_input(arguments, &file);
    assert_eq!(run("show - --json").json()["every_size"], true);
    assert!(run("show -").out.contains("which the other sizes continue"));
    assert!(run("classify -").out.contains("continuation"));
}

#[test]
fn other_mazes_have_one_size() {
    for levels in [&[7, 5, 3][..], &[5, 5]] {
        let file = crpuzzle::nested_mazes(levels).unwrap().rules;
        let run = |arguments| run_with_input(arguments, &file);
        assert_eq!(run("show - --json").json()["every_size"], false);
        assert_eq!(run("classify - --json").json()["class"], "one-size");
        let refusal = run("length - -m 4");
        assert!(
            refusal.status == 2 && refusal.err.contains("one size"),
            "{}",
            refusal.err
        );
        assert!(fault(format!("pieces = 4\n{file}")).2.contains("only size"));
    }
}

#[test]
fn mazes_with_no_solution_get_no_advice_about_patterns() {
    let file = slider_file(&["..G\n.##\nS..\n", "..G\n###\nS..\n"]);
    let out = run_with_input("classify -", &file).out;
    assert!(
        out.contains("piece 1 can never move") && !out.contains("would allow"),
        "{out}"
    );
}

#[test]
fn channels_are_numbered_outward_from_the_start() {
    let upside_down = from_text(&slider_file(&["S..\n##.\n...\n.##\n..G\n"]));
    assert_eq!(upside_down.goal().to_string(), "2");
    let from_the_middle = from_text(&slider_file(&["..G\n.##\n.S.\n##.\n...\n"]));
    let moves = from_the_middle.legal_moves(&State::new([0])).unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|step| step.to)), [1, 2]);
    assert_eq!(from_the_middle.goal().to_string(), "2");
}

#[test]
fn a_file_of_mazes_is_written_as_mazes_however_it_was_saved() {
    let file = slider_file(&LOOPS);
    let written = from_text(&file).definition().to_toml();
    assert!(written.contains(LOOPS[0]) && !written.contains("positions"));
    let json = serde_json::json!({ "slider": LOOPS }).to_string();
    let spaced = file.replace('\n', " \r\n\r\n\t");
    for text in [&written, &json, &spaced] {
        assert_eq!(from_text(text).definition().to_toml(), written);
    }
}

#[test]
fn a_faulty_picture_is_refused_at_its_place() {
    let good = "..G\n.##\nS..\n";
    let second = |picture| slider_file(&[good, picture]);
    let chain = |picture| format!("chain = '''\n{picture}'''");
    for (file, line, column, reason) in [
        (second("..G\n.#\nS..\n"), 9, 1, "ragged"),
        (second("...\n.##\nS..\n"), 8, 1, "no `G`"),
        (second("..G\n.##\n  ...\n"), 8, 1, "no `S`"),
        (second("..G\n.##\n  S.G\n"), 10, 5, "a second `G`"),
        (second("..G\n.##\n.S.\n"), 10, 2, "`S` is out of line"),
        (second(".G.\n.##\nS..\n"), 8, 2, "`G` is out of line"),
        (second("..G#\n.###\nS..#\n"), 8, 4, "equally wide"),
        (second("#.G\n#..\nS.#\n"), 8, 2, "open room"),
        (second("..G\n. #\nS..\n"), 9, 2, "` ` is not a cell"),
        (second("..G\n.█#\nS..\n"), 9, 2, "`█` is not a cell"),
        (chain("..G\nS##\n"), 2, 3, "square"),
        (chain(".G.\n.##\nS..\n"), 2, 2, "diagonal"),
        (
            format!("goal = '1*'\n{}", chain(good)),
            1,
            8,
            "in place of `goal`",
        ),
        (
            format!("{}{}", second(good), chain(good)),
            13,
            9,
            "not both",
        ),
        (
            format!("{}\n[[count]]\nname = 'Hand'", chain(good)),
            7,
            8,
            "another name",
        ),
        ("slider = []".to_owned(), 1, 10, "at least one picture"),
        (
            format!("slider = '''\n{good}'''"),
            1,
            10,
            "list of pictures",
        ),
    ] {
        for text in [file.clone(), file.replace('\n', "\r\n")] {
            let found = fault(&text);
            let is_right = (found.0, found.1) == (line, column) && found.2.contains(reason);
            assert!(is_right, "{file}: {found:?}");
        }
    }
    let json = r#"{"chain": "..G\n.#x\nS.."}"#;
    assert_eq!(fault(json).1, json.find('x').unwrap() + 1);
}

#[test]
fn pictures_are_limited_in_size_and_number() {
    let refusal = |text: String| {
        let error = Definition::parse(&text, "test").err()?;
        assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        Some(fault(text).2)
    };
    let is_the_limit = |file: &dyn Fn(usize) -> String, most, words| {
        assert_eq!(refusal(file(most)), None);
        assert!(refusal(file(most + 1)).unwrap().contains(words));
    };
    let wide = |cells: usize| slider_file(&[format!("S{}G\n", ".".repeat(cells - 2))]);
    is_the_limit(&wide, 1000, "1000 cells");
    let tall = |cells: usize| slider_file(&[format!("S\n{}G\n", ".\n".repeat(cells - 2))]);
    is_the_limit(&tall, 1000, "1000 cells");
    is_the_limit(
        &|mazes| slider_file(&vec!["#G\nS.\n"; mazes]),
        64,
        "64 mazes",
    );
    let ladder =
        |channels: usize| slider_file(&[format!("G\n#\n{}S\n", ".\n#\n".repeat(channels - 2))]);
    is_the_limit(&ladder, 36, "36 level channels");
    let stairs = |side: usize| {
        let row = |y: usize| {
            let mut cells = vec!["#"; side];
            cells[y.saturating_sub(1)] = ".";
            cells[y] = [["S", "."], ["G", "G"]][usize::from(y == side - 1)][y.min(1)];
            cells.concat() + "\n"
        };
        format!(
            "chain = '''\n{}'''",
            String::from_iter((0..side).rev().map(row))
        )
    };
    is_the_limit(&stairs, 36, "36 places");
    let comb = format!("S{}\n{}.\nG{0}\n", ".".repeat(998), ".#".repeat(499));
    is_the_limit(&|mazes| slider_file(&vec![&comb; mazes]), 10, "5000 shafts");
}

#[test]
fn a_maze_puzzle_is_drawn_as_its_mazes() {
    let picture = |solver: &Solver, state: &str| {
        let svg = solver.draw(&state.parse().unwrap()).unwrap();
        svg.playable().to_string()
    };
    let drawn = from_text(&built_in("kugellager").mazes().unwrap().rules);
    let shapes = |svg: String| svg.split_once("</desc>").unwrap().1.to_owned();
    for state in ["0000", "2413", "04", "44444"] {
        let own = picture(&built_in("kugellager"), state);
        assert!(own.contains("data-slide"), "{state}");
        assert_eq!(shapes(own), shapes(picture(&drawn, state)));
    }
    for name in ["kugellager", "holzweg", "ziggu", "die-welle"] {
        let solver = built_in(name);
        let drawing = solver.definition().draw_as_mazes(&solver.start().unwrap());
        assert!(drawing.unwrap().note.unwrap().contains("reconstruction"));
    }
}
