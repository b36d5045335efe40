//! From rules and wishes to mazes, and from mazes to the outlines to cut.

use crpuzzle::render::Cut;
use crpuzzle::report::Layout;
use crpuzzle::{Definition, ErrorKind, Solver};

use crate::cells;
use crate::mazes::{counts, random_slider, slider_file};
use crate::support::{
    built_in, from_text, lengths, number, random_cases, run, run_in, run_with_input,
};

/// The steps of a layout by a search cell by cell, which its file must read back to.
fn steps(layout: &Layout) -> Option<usize> {
    let by_cells = match layout.kind {
        "slider" => cells::slider(&layout.pictures),
        _ => cells::chain(&layout.pictures[0], layout.pieces),
    };
    assert_eq!(
        counts(&from_text(&layout.rules)),
        by_cells,
        "{}",
        layout.rules
    );
    by_cells[0]
}

fn assert_same_length(solver: &Solver, layout: &Layout) {
    let rules = solver.definition().to_toml();
    assert_eq!(
        steps(layout),
        number(&solver.length().unwrap().length),
        "{rules}"
    );
}

#[test]
fn built_in_rules_read_back_to_their_lengths() {
    for (name, kind) in [
        ("kugellager", "slider"),
        ("kugellager:7", "slider"),
        ("gray:5", "slider"),
        ("linear-hanoi", "slider"),
        ("ziggu", "chain"),
    ] {
        for pieces in 1..=3 {
            let solver = built_in(name).pieces(pieces);
            assert_same_length(&solver, &solver.mazes().unwrap());
        }
        let rules = Definition::new(built_in(name).definition().plain().unwrap()).unwrap();
        let layout = Solver::new(rules).pieces(12).mazes().unwrap();
        let drawn = from_text(&layout.rules);
        assert_eq!(layout.kind, kind);
        assert_eq!(
            lengths(&drawn, 6, "steps"),
            lengths(&built_in(name), 6, "steps")
        );
    }
    let between = built_in("kugellager")
        .starting_at("130")
        .unwrap()
        .ending_at("022")
        .unwrap();
    assert_same_length(&between, &between.mazes().unwrap());
}

#[test]
fn random_rules_read_back_to_their_lengths() {
    let (mut sliders, mut chains, mut cases) = (0, 0, 0);
    for mut random in random_cases(600) {
        let positions = random.u8(2..=4);
        let has_far_sets = random.bool();
        let mut set = |tenths: u8| match random.u8(..10) < tenths {
            true => format!("[{}{}]", random.u8(..positions), random.u8(..positions)),
            false => ".".to_owned(),
        };
        let far = if has_far_sets { 3 } else { 0 };
        // Sometimes the moves close a ring of positions.
        let joins = (0..positions - u8::from(cases % 5 > 0)).map(|from| {
            let to = (from + 1) % positions;
            let higher = format!("({}*{})?", set(far), set(4));
            let lower = format!("({}{}*)?", set(7), set(far));
            format!("[[move]]\nbetween = [{from}, {to}]\nhigher = '{higher}'\nlower = '{lower}'\n")
        });
        let moves: String = joins.collect();
        let (start, goal) = (random.u8(..positions), random.u8(..positions));
        let file =
            format!("positions = {positions}\nstart = '{start}*'\ngoal = '{goal}*'\n{moves}");
        let solver = from_text(&file).pieces(random.usize(1..=4));
        cases += 1;
        match solver.mazes() {
            Ok(layout) => {
                assert_same_length(&solver, &layout);
                sliders += usize::from(layout.kind == "slider" && layout.pieces > 2);
                chains += usize::from(layout.kind == "chain");
            }
            Err(refusal) => assert_eq!(refusal.kind(), ErrorKind::Unsolvable, "{file}"),
        }
    }
    assert!(
        sliders > cases / 20 && chains > cases / 100,
        "{sliders} {chains}"
    );
}

#[test]
fn the_rules_of_random_mazes_are_laid_out_again() {
    let (mut found, mut cases) = (0, 0);
    for mut random in random_cases(150) {
        let drawn = from_text(&slider_file(&random_slider(&mut random)));
        let solver = Solver::new(Definition::new(drawn.definition().plain().unwrap()).unwrap());
        if let Ok(layout) = solver.mazes() {
            assert_same_length(&solver, &layout);
            found += 1;
        }
        cases += 1;
    }
    assert!(found > cases / 3, "{found}");
}

#[test]
fn a_rule_without_mazes_is_told_why() {
    for (arguments, reason) in [
        ("chinese-rings", "every order of the shafts"),
        ("elephant -m 60", "every order of the shafts"),
        ("hanoi", "every order of the shafts"),
        ("cyclic-hanoi", "cannot always be taken back"),
        ("exchanging-hanoi", "several pieces"),
        ("magnetic-hanoi", "not one tuple"),
    ] {
        let refusal = run(&format!("mazes {arguments}"));
        let is_told = refusal.status == 1 && refusal.out.is_empty() && refusal.err.contains(reason);
        assert!(is_told, "{arguments}: {}", refusal.err);
    }
    let rule = |keys| {
        format!("positions = 2\nstart = '0*'\ngoal = '1*'\n[[move]]\nbetween = [0, 1]\n{keys}")
    };
    for (keys, reason) in [("cost = 2", "costs"), ("lower = '0*(10*10*)*'", "combined")] {
        let refusal = from_text(&rule(keys)).pieces(8).mazes().unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}

#[test]
fn a_rule_too_wide_for_a_slider_is_past_a_limit() {
    let refusal = built_in("kugellager:35").pieces(15).mazes().unwrap_err();
    assert!(refusal.to_string().contains("1000 cells"), "{refusal}");
    assert!(built_in("kugellager:35").pieces(14).mazes().is_ok());
}

#[test]
fn nested_mazes_pass_through_every_state() {
    for levels in [&[3][..], &[7, 5, 3], &[3, 9, 5], &[3, 3, 3, 3]] {
        let layout = crpuzzle::nested_mazes(levels).unwrap();
        let states: usize = levels.iter().product();
        assert_eq!(steps(&layout), Some(states - 1));
        assert_eq!(cells::slider(&layout.pictures)[1], Some(2 * states - 1));
    }
    let large = run("mazes --levels 9,9,9,9,9,9,9,9,9,9,9,9").out;
    let by_hand = run_with_input("length - --count hand", &large).out;
    assert_eq!(by_hand.trim(), (2 * 9u64.pow(12) - 1).to_string());
    let [too_many, too_large] = [&["3"; 65][..], &["35"; 64]].map(|levels| levels.join(","));
    for (levels, status) in [
        ("4,3", 2),
        ("1", 2),
        ("3,x", 2),
        ("37", 3),
        (&*too_many, 3),
        (&*too_large, 3),
    ] {
        assert_eq!(
            run(&format!("mazes --levels {levels}")).status,
            status,
            "{levels}"
        );
    }
}

/// The corners of each outline of one part.
fn outlines(svg: &str, part: &str) -> Vec<Vec<(f64, f64)>> {
    let group = svg.split(&format!(r#"<g id="{part}">"#)).nth(1).unwrap();
    let paths = group.split("</g>").next().unwrap().split(" d=\"M").skip(1);
    let point = |point: &str| {
        let (x, y) = point.split_once(' ').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let corners = |path: &str| {
        path.split_once('Z')
            .unwrap()
            .0
            .split('L')
            .map(point)
            .collect()
    };
    paths.map(corners).collect()
}

/// Whether a point is inside an odd number of outlines, all of whose sides are level or upright.
fn is_material(outlines: &[Vec<(f64, f64)>], (x, y): (f64, f64)) -> bool {
    let sides = outlines.iter().flat_map(|corners| {
        let next = corners.iter().cycle().skip(1);
        corners.iter().zip(next)
    });
    let sides = sides.inspect(|(a, b)| assert!((a.0 == b.0) != (a.1 == b.1)));
    sides
        .filter(|(a, b)| a.0 > x && (a.1 > y) != (b.1 > y))
        .count()
        % 2
        == 1
}

#[test]
fn a_plate_has_the_channels_of_its_mazes_less_the_kerf() {
    let (pitch, kerf) = (4.0, 0.5);
    let mut islands = 0;
    for mut random in random_cases(40) {
        let pictures = random_slider(&mut random);
        let layout = from_text(&slider_file(&pictures)).mazes().unwrap();
        let plate = layout.plate(Cut { pitch, kerf }).unwrap();
        let svg = plate.to_string();
        let (slider, cover) = (outlines(&svg, "slider"), outlines(&svg, "cover"));
        assert!(svg.contains(&format!(r#"width="{}mm""#, plate.width)));
        assert_eq!(cover.len(), pictures.len() + 1);
        islands += plate.islands;
        let mut top = 4.0 * pitch;
        for (picture, slot) in pictures.iter().zip(&cover) {
            let rows: Vec<&[u8]> = picture.lines().map(str::as_bytes).collect();
            let is_open = |x: f64, y: f64| {
                let row = rows.get(y as usize).filter(|_| x >= 0.0 && y >= 0.0);
                row.and_then(|row| row.get(x as usize))
                    .is_some_and(|&c| c != b'#')
            };
            let points = |cells: usize| {
                (0..cells).flat_map(|c| [0.03, 0.1, 0.9, 0.97].map(|d| c as f64 + d))
            };
            for (x, y) in
                points(rows[0].len()).flat_map(|x| points(rows.len()).map(move |y| (x, y)))
            {
                // A point is inside a hole's outline if the whole beam would fit in the channel.
                let reach = [-kerf, kerf].map(|width| width / 2.0 / pitch);
                let is_waste = reach
                    .iter()
                    .all(|dx| reach.iter().all(|dy| is_open(x + dx, y + dy)));
                let point = ((4.0 + x) * pitch, top + y * pitch);
                assert_eq!(is_material(&slider, point), !is_waste, "{x} {y}\n{picture}");
            }
            let height = rows.len() as f64 * pitch;
            assert_eq!(slot[2].0 - slot[0].0, pitch - kerf);
            assert_eq!(
                (slot[0].1, slot[2].1),
                (top + kerf / 2.0, top + height - kerf / 2.0)
            );
            top += height + 2.0 * pitch;
        }
    }
    assert!(islands > 0);
}

#[test]
fn the_command_writes_a_plate_only_when_it_can_be_cut() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    for arguments in [
        "--levels 3,3 -o a.svg --pitch 0",
        "--levels 3,3 -o a.svg --pitch nan",
        "--levels 3,3 -o a.svg --kerf 5",
        "--levels 3,3 -o a.svg --kerf -1",
        "--levels 3,3 -o a.png",
        "--levels 3,3 --pitch 4",
        "--levels 3,3 gray",
        "ziggu -o a.svg",
    ] {
        assert_eq!(run(&format!("mazes {arguments}")).status, 2, "{arguments}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(run("mazes --levels 7,5,3 -o design.toml").status, 0);
    assert_eq!(run("length design.toml --count hand").out, "209\n");
    let report = run("mazes design.toml -o plate.svg --pitch 2 --json").json();
    // Two parts of 15 cells, each with margins of 2, and waste of 2 between them and round them.
    assert_eq!(report["plate"]["width"], 88.0);
    assert!(folder.path().join("plate.svg").exists());
}
