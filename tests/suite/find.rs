//! `find`, from the library and from the command line. The scan has its own tests beside it.

use std::collections::BTreeSet;
use std::fs;

use crpuzzle::report::{Class, Evidence, Findings, Found, Stop};
use crpuzzle::{Cancel, Error, Event, Finder, Limits, Partial, Solver, Wish};
use serde_json::json;

use crate::oracle::Oracle;
use crate::support::{command, finish, from_text, run};

fn text(findings: &Findings) -> String {
    serde_json::to_string(findings).unwrap()
}

fn two_sided(positions: usize) -> Wish {
    let mut wish = Wish::new(positions);
    wish.two_sided = true;
    wish
}

/// The least count at one size, by a plain search of a puzzle file.
fn least(file: &str, count: &str, pieces: usize) -> Option<usize> {
    Oracle::new(&from_text(file)).least(count, &"0".repeat(pieces))
}

#[test]
fn the_census_of_three_positions() {
    let findings = Finder::new(Wish::new(3)).unwrap().find().unwrap();
    let results = &findings.results;
    assert!(findings.complete);
    assert_eq!((findings.total, results.len()), (3136, 131));
    assert_eq!(results.iter().map(|found| found.alike).sum::<u128>(), 2401);

    let mut to_seven = BTreeSet::new();
    let is_first = |found: &&Found| to_seven.insert(found.lengths[..7].to_vec());
    let firsts: Vec<&Found> = results.iter().filter(is_first).collect();
    let is_proved = |found: &&&Found| found.classification.fit.evidence == Evidence::Proved;
    assert_eq!(firsts.len(), 119);
    assert!(firsts.iter().filter(is_proved).count() >= 80);

    for found in results {
        let lengths = found.lengths.iter().map(|length| length.map(Into::into));
        assert_eq!(found.classification.terms[..11], Vec::from_iter(lengths));
        crate::pictures::assert_well_formed(&found.classification);
        let plain = least(&found.file, "steps", 4);
        assert_eq!(plain, found.lengths[3].map(|length| length as usize));
    }

    let chart = crpuzzle::render::find::census_chart(&findings).to_string();
    let in_manual = fs::read_to_string("docs/census.svg").unwrap();
    assert!(
        in_manual.trim_end().lines().eq(chart.trim_end().lines()),
        "the chart is out of date; docs/find.md has the command that makes it"
    );

    let census = findings.census.unwrap();
    assert_eq!(census.iter().map(|row| row.rules).sum::<u128>(), 3136);
    let ternary = census
        .iter()
        .find(|row| row.class == Class::Ternary)
        .unwrap();
    assert_eq!(ternary.sequences, 1);
    assert_eq!(results[ternary.simplest.unwrap()].lengths[6], Some(2186));
    let [root2, root3, root5] = [2.0, 3.0, 5.0].map(f64::sqrt);
    for base in [2.0, root2, root3, (1.0 + root5) / 2.0, 1.0 + root2] {
        let mut bases = census.iter().filter_map(|row| row.base);
        assert!(bases.any(|own| (own - base).abs() < 1e-9), "{base}");
    }
}

#[test]
fn every_condition_of_the_space_has_words_of_its_own() {
    for positions in 2..=4u8 {
        let set = |bits: u8| (0..positions).filter(move |digit| bits >> digit & 1 == 1);
        let any_of = |bits| {
            format!(
                "[{}]",
                String::from_iter(set(bits).map(crpuzzle::digit_char))
            )
        };
        let mut moves = Vec::new();
        for next in (1..1 << positions).map(any_of) {
            let beyond = (1..1 << positions).map(|bits| any_of(bits) + "*");
            for beyond in beyond.chain([String::new()]) {
                moves.push(json!({"between": [0, 1], "lower": format!("({next}{beyond})?")}));
                moves.push(json!({"between": [0, 1], "higher": format!("({beyond}{next})?")}));
            }
        }
        let file = json!({"positions": positions, "start": "0*", "goal": "1*", "move": moves});
        let sentences = BTreeSet::from_iter(from_text(&file.to_string()).rules_in_words());
        // The condition that allows anything is the same on both sides.
        assert_eq!(sentences.len(), moves.len() - 1);
        assert!(sentences.iter().all(|sentence| !sentence.contains('`')));
    }
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    let line = "find --positions 3 --two-sided --lengths 2,8,22 --max-work 1e5 --json";
    let [one, five] = ["1", "5"].map(|n| finish(command(line).env("RAYON_NUM_THREADS", n), ""));
    assert_eq!(one.out, five.out);
    let findings = one.json();
    assert_eq!((one.status, &findings["complete"]), (0, &json!(false)));
    assert_eq!(findings["stopped_by"], "work");
    assert!(findings["examined"].as_u64() < findings["total"].as_u64());
}

#[test]
fn results_are_handed_out_in_order_and_a_number_stops_them() {
    let mut wish = Wish::new(3).with_lengths([2, 8]);
    wish.number = Some(3);
    let mut heard = Vec::new();
    let findings = Finder::new(wish).unwrap().find_with(|event| {
        if let Event::Found(found) = event {
            heard.push(found.file.clone());
        }
        Ok(())
    });
    let findings = findings.unwrap();
    assert_eq!(heard.len(), 3);
    assert!(findings.results.iter().map(|found| &found.file).eq(&heard));
    assert_eq!(findings.stopped_by, Some(Stop::Number));
}

fn sift_elsewhere(wish: Wish) -> Partial {
    let sent = serde_json::to_string(&wish).unwrap();
    let finder = Finder::new(serde_json::from_str(&sent).unwrap()).unwrap();
    serde_json::from_str(&serde_json::to_string(&finder.sift().unwrap()).unwrap()).unwrap()
}

#[test]
fn parts_merge_into_the_findings_of_one_search() {
    let mut binary = Wish::new(3).with_lengths([2, 8, 22]);
    binary.class = Some("binary".to_owned());
    for (wish, parts) in [(two_sided(2), 5), (two_sided(2), 200), (binary, 3)] {
        let finder = Finder::new(wish).unwrap();
        let wishes = finder.split(parts).unwrap();
        let merged = finder.merge(wishes.into_iter().rev().map(sift_elsewhere));
        assert_eq!(text(&merged.unwrap()), text(&finder.find().unwrap()));
    }
}

#[test]
fn a_merge_notices_parts_that_do_not_belong() {
    let finder = Finder::new(two_sided(2)).unwrap();
    let part = |index: usize, of| sift_elsewhere(finder.split(of).unwrap().remove(index));
    assert!(!finder.merge([part(0, 2)]).unwrap().complete);
    assert_eq!(finder.merge([]).unwrap().examined, 0);
    let mut damaged = serde_json::to_value(part(1, 2)).unwrap();
    damaged["rejected"] = json!(1000);
    for (other, words) in [
        (part(0, 2), "overlaps"),
        (part(1, 3), "overlaps"),
        (sift_elsewhere(Wish::new(2)), "another search"),
        (serde_json::from_value(damaged).unwrap(), "damaged"),
    ] {
        let error = finder.merge([part(0, 2), other]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_search_is_cancelled_from_another_thread() {
    let cancel = Cancel::default();
    let finder = Finder::new(two_sided(6).with_lengths([5, 35])).unwrap();
    let finder = finder.limits(Limits {
        work: u64::MAX,
        cancel: cancel.clone(),
        ..Limits::default()
    });
    let (begun, has_begun) = std::sync::mpsc::channel();
    let search = std::thread::spawn(move || {
        finder.find_with(|_| {
            _ = begun.send(());
            Ok(())
        })
    });
    has_begun.recv().unwrap();
    cancel.cancel();
    assert!(matches!(search.join().unwrap(), Err(Error::Cancelled)));
}

#[test]
fn each_filter_finds_its_rule() {
    let linear = "2,8,26,80,242,728,2186";
    let elephants = "2,8,22,52,114,240,494";
    for (options, lengths) in [
        ("3 --lengths 2,8,22,52", elephants),
        ("3 --length 3=22 --length 5=114", elephants),
        (
            "3 --lengths 1,5,15,37 --count turns --length 5=83 --class binary",
            elephants,
        ),
        (
            "3 --lengths 2,8,26 --length 40=12157665459056928800",
            linear,
        ),
        ("3 --lengths 2,8,26 --class ternary", linear),
        ("3 --lengths 2,8,26 --base 3", linear),
        ("3 --length 4=51..53 --length 5=113..114", elephants),
        (
            "5 --length 3=124 --number 1",
            "4,24,124,624,3124,15624,78124",
        ),
        ("2 --length 9=256 --count pairs", "1,2,5,10,21,42,85"),
        (
            "4 --lengths 3,15,63,255 --number 1",
            "3,15,63,255,1023,4095,16383",
        ),
    ] {
        let findings = run(&format!("find --json --positions {options}")).json();
        let expected: Vec<&str> = lengths.split(',').collect();
        let results = findings["results"].as_array().unwrap();
        let mut all = results
            .iter()
            .map(|found| found["lengths"].as_array().unwrap());
        assert!(all.any(|lengths| lengths[..7] == expected[..]), "{options}");
    }
}

#[test]
fn rules_with_no_solution_are_results_only_on_request() {
    let census = run("find --positions 2 --two-sided --json").json();
    assert_eq!(census["results"].as_array().unwrap().len(), 2);
    assert_eq!(census["census"][0]["rules"], 144 - 35);
    let asked = run("find --positions 2 --two-sided --class unsolvable --json").json();
    let results = asked["results"].as_array().unwrap();
    let alike = results.iter().map(|found| found["alike"].as_u64().unwrap());
    assert_eq!(alike.sum::<u64>(), 144 - 35);
}

#[test]
fn a_recorded_solution_is_read_as_people_save_it() {
    let states = run("solve elephant -m 4").out;
    let backward: String = states
        .lines()
        .rev()
        .map(|line| format!("{line}\r"))
        .collect();
    let windows = format!("\u{feff}# by hand\r\n\r\n{}", states.replace('\n', " \r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("states.txt");
    let line = "find --positions 3 --json --states";
    let clean = finish(command(line).arg("-"), &states);
    assert_eq!(clean.json()["results"][0]["lengths"][4], "114");
    for bytes in [backward.into_bytes(), windows.into_bytes(), wide] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(finish(command(line).arg(&path), "").out, clean.out);
    }
    for (states, status, words) in [
        ("00\n01\nnext", 2, "line 3"),
        ("00\n013", 2, "line 2"),
        ("00\n001", 2, "line 2 of the states has m = 3"),
        ("# nothing", 2, "no states"),
        ("00\n02\n22", 1, "line 2 goes from 00 to 02"),
        ("00\n01", 1, "lead from 00 to 01"),
        ("0\n1\n0\n1\n2", 1, "exactly 2"),
    ] {
        let run = finish(&mut command("find --positions 3 --states -"), states);
        assert_eq!(run.status, status, "{states}");
        assert!((run.out + &run.err).contains(words), "{states}");
    }
}

#[test]
fn results_are_written_as_files_that_load() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("new/rules");
    let line = "find --positions 3 --length 4=11 --count turns --number 2 --json -o";
    let findings = finish(command(line).arg(&rules), "").json();
    assert_eq!(fs::read_dir(&rules).unwrap().count(), 2);
    for found in findings["results"].as_array().unwrap() {
        let path = rules.join(format!("{}.toml", found["name"].as_str().unwrap()));
        let file = fs::read_to_string(&path).unwrap();
        assert_eq!(found["file"], file);
        assert_eq!(least(&file, "turns", 4), Some(11));
        assert_eq!(
            found["rules"],
            json!(Solver::open(path).unwrap().rules_in_words())
        );
    }
}

#[test]
fn a_result_that_was_edited_is_left_and_the_search_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let line = "find --positions 3 --lengths 2,8 --number 2 -o";
    let first = finish(command(line).arg(folder.path()), "");
    let files = fs::read_dir(folder.path()).unwrap();
    let mut files = Vec::from_iter(files.map(|file| file.unwrap().path()));
    files.sort();
    fs::write(&files[0], "# mine").unwrap();
    fs::remove_file(&files[1]).unwrap();
    let again = finish(command(line).arg(folder.path()), "");
    assert_eq!((again.status, again.out), (0, first.out));
    assert!(again.err.contains("is left as it is"), "{}", again.err);
    assert_eq!(fs::read_to_string(&files[0]).unwrap(), "# mine");
    assert!(files[1].is_file());
}

#[test]
fn a_base_is_found_in_a_rule_that_parts_late_from_simpler_ones() {
    let line = "find --positions 4 --lengths 3,8,15,24,39,64,103,160 --base 1.587 --number 1";
    let findings = run(&format!("{line} --json")).json();
    let found = &findings["results"][0];
    assert_eq!(found["first_terms"][8], "263");
    assert!((found["growth"]["base"].as_f64().unwrap() - 4f64.cbrt()).abs() < 1e-9);
    assert_eq!(
        (&found["alike"], &findings["complete"]),
        (&json!(1), &json!(false))
    );
    assert!(findings["unclassified"].as_u64() > Some(0));
}

#[test]
fn the_rules_that_fit_a_class_are_those_that_have_it_themselves() {
    let mut wish = Wish::new(3).with_lengths([2, 8, 22]);
    let all = Finder::new(wish.clone()).unwrap().find().unwrap();
    let sets = ["0", "1", "2", "01", "02", "12", "012"];
    let guards = sets.map(|next| sets.map(|beyond| format!("([{next}][{beyond}]*)?")));
    let guards = guards.as_flattened();
    let pairs = guards
        .iter()
        .flat_map(|a| guards.iter().map(move |b| (a, b)));
    let solvers = pairs.map(|(a, b)| {
        let moves = json!([{"between": [0, 1], "lower": a}, {"between": [1, 2], "lower": b}]);
        from_text(&json!({"positions": 3, "start": "0*", "goal": "2*", "move": moves}).to_string())
    });
    let has_lengths = |solver: &Solver| {
        let oracle = Oracle::new(solver);
        oracle.least("steps", "00") == Some(8) && oracle.least("steps", "000") == Some(22)
    };
    let class = |solver: Solver| solver.classify(200).unwrap().fit.class;
    let classes = Vec::from_iter(solvers.filter(has_lengths).map(class));
    let alike = |findings: &Findings| findings.results.iter().map(|it| it.alike).sum::<u128>();
    assert_eq!(alike(&all), classes.len() as u128);

    wish.class = Some("binary".to_owned());
    let binary = Finder::new(wish).unwrap().find().unwrap();
    let expected = classes
        .iter()
        .filter(|&class| *class == Class::Binary)
        .count();
    assert!(binary.complete && expected >= 9);
    assert_eq!(alike(&binary), expected as u128);
}

#[test]
fn a_rule_of_unknown_class_leaves_the_answer_open() {
    let line = "find --positions 3 --two-sided --goal highest --length 4=66 --class binary";
    let open = run(line);
    assert_eq!(open.status, 3);
    assert!(
        open.out.contains("is not known for 1 rule."),
        "{}",
        open.out
    );

    let ternary = run("find --positions 3 --class ternary --json").json();
    assert_eq!(ternary["complete"], true);
    assert_eq!(ternary["results"][0]["alike"], 1);
    assert_eq!(ternary["results"][0]["layout"], "slider");
}

#[test]
fn the_catalogue_comes_first_in_every_count() {
    let hanoi = run("find --positions 3 --lengths 1,3,7,15");
    assert!(hanoi.out.starts_with("Built-in puzzles that fit: hanoi"));
    let turns = run("find --positions 3 --lengths 1,5,15,37,83 --json").json();
    let elephants = json!({"name": "elephant", "count": "turns"});
    assert!(turns["built_in"].as_array().unwrap().contains(&elephants));
    let ternary = run("find --positions 3 --lengths 1,3,7,15 --class ternary --json").json();
    assert_eq!(ternary["built_in"], json!([]));
}

#[test]
fn without_positions_each_space_that_could_fit_is_tried() {
    for (filters, positions, goal, others) in [
        ("--lengths 1,3,7,15", 2, "highest", 0),
        ("--lengths 2,8,22,52", 3, "all", 0),
        ("--class ternary", 3, "all", 0),
        ("--length 3=26", 3, "all", 0),
        ("--lengths 3,15,63", 4, "highest", 0),
    ] {
        let findings = run(&format!("find {filters} --number 1 --json")).json();
        assert_eq!(findings["positions"], positions, "{filters}");
        assert_eq!(findings["results"][0]["goal"], goal, "{filters}");
        assert_eq!(findings["also_searched"].as_array().unwrap().len(), others);
    }
    for (filters, status, words) in [
        ("--lengths 2,4,26", 1, "the others back to 0, none fits."),
        (
            "--lengths 2,7",
            1,
            "with 3 positions, the number of steps at m = 2 is even",
        ),
        (
            "--length 3=30 --part 1/2",
            2,
            "needs the number of positions",
        ),
        ("", 2, "needs the number of positions"),
    ] {
        let run = run(&format!("find {filters}"));
        assert_eq!(run.status, status, "{filters}");
        assert!((run.out + &run.err).contains(words), "{filters}");
    }
}

#[test]
fn the_status_says_whether_the_answer_is_no() {
    for (options, status, words) in [
        ("3 --lengths 2,4,26", 1, "None fits."),
        ("6 --two-sided --length 3=16", 1, "is odd"),
        ("4 --lengths 3,15 --goal all", 1, "is even"),
        ("4 --length 4=254 --max-work 100", 3, "Incomplete"),
        ("3 --class 4-ary", 1, "no base is above 3"),
        ("6 --two-sided --base 6.5", 1, "no base is above 6"),
        ("6 --base 0.5", 1, "at least 1"),
        ("6 --class binary --base 1.618", 1, "no rule of that class"),
        ("3 --length 4=81..90", 1, "below the number of tuples"),
        (
            "3 --length 4=20..30 --length 4=32..40",
            1,
            "not 20 to 30 at m = 4 and 32 to 40",
        ),
        ("3 --length 4=30..20", 2, "the range is empty"),
        ("3 --length 4=30..", 2, "at m = 4"),
        ("7", 3, "at most 6 positions"),
        ("1", 2, "at least 2"),
        ("3 --lengths 2,,22", 2, "at m = 2"),
        ("3 --length 52", 2, "4=52"),
        ("3 --length 0=0", 2, "at least 1 piece"),
        ("3 --class tertiary", 2, "not a class"),
        ("3 --base phi", 2, "not a base"),
        ("3 --length 4=75 --count hand", 2, "no count `hand`"),
        ("3 --count turns", 2, "there are none"),
        ("3 --part 0/4", 2, "no part 0/4"),
        ("3 --part 5/4", 2, "no part 5/4"),
        ("3 --number 0", 2, "at least 1"),
        ("3 --class binary --chart x.svg", 2, "--chart"),
    ] {
        let run = run(&format!("find --positions {options}"));
        assert_eq!(run.status, status, "{options}");
        assert!((run.out + &run.err).contains(words), "{options}");
    }
}
