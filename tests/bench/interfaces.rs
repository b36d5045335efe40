//! Every job through the library, the command line and the web, on rules that nothing was tuned to.

use std::{fs, hint::black_box, io};

use crpuzzle::num::UBig;
use crpuzzle::proof::Figure;
use crpuzzle::render::{Cut, Format, GraphFormat, Window};
use crpuzzle::report::{Counting, Extras};
use crpuzzle::{Engine, Limits, Result, Solver, drunken};
use serde_json::json;

use crate::client::Server;
use crate::timing::{Bench, best, duration, random_state, table};

/// A job as the library does it, given the file's solver and the size.
type Job<'a> = &'a dyn Fn(Solver, usize) -> Result<()>;

fn done<T>(result: Result<T>) -> Result<()> {
    result.map(|value| drop(black_box(value)))
}

pub fn run(bench: &Bench) {
    let unit = bench.time("bfs4 12");
    let print = |job: &str, library: Option<f64>, slowest: f64| {
        println!(
            "| {job} | {} | {} | {:.3} |",
            library.map_or(String::new(), duration),
            duration(slowest),
            slowest / unit
        );
    };
    table(&["job", "library", "command line", "over `bfs4 12`"]);
    print("start-up (`--version`)", None, bench.time("--version"));
    print(
        "`list`",
        Some(best(|| done(crpuzzle::list()).unwrap())),
        bench.time("list"),
    );

    // In `rest`, STATE and OTHER stand for random states.
    let row = |command: &str, file: &str, sizes: &[usize], rest: &str, job: Job| {
        for &size in sizes {
            let line = format!("{command} {file}.toml -m {size} {rest}")
                .trim_end()
                .to_owned();
            let filled = line
                .replace("STATE", &random_state(5, size, 1))
                .replace("OTHER", &random_state(5, size, 2));
            let open = || {
                Solver::open(bench.path(&format!("{file}.toml")))
                    .unwrap()
                    .pieces(size)
            };
            print(
                &format!("`{line}`"),
                Some(best(|| job(open(), size).unwrap())),
                bench.time(&filled),
            );
        }
    };
    let window = Window {
        skip: UBig::ZERO,
        take: Some(1000u16.into()),
    };
    let solve = |solver: Solver, _| {
        done(
            solver
                .solve()
                .map(|solved| solved.write(Format::Tuples, &window, io::sink())),
        )
    };
    row("show", "dials", &[5], "", &|solver, _| {
        done(solver.describe())
    });
    row("length", "dials", &[5, 1000, 10_000], "", &|solver, _| {
        done(solver.length())
    });
    row("length", "star", &[5, 14, 17], "", &|solver, _| {
        done(solver.length())
    });
    row("length", "ratchet", &[100, 300], "", &|solver, _| {
        done(solver.length())
    });
    row("length", "dials", &[13], "--measure", &|solver, m| {
        done(solver.lengths(
            m..=m,
            Counting {
                measure: true,
                ..Counting::default()
            },
        ))
    });
    row(
        "length",
        "star",
        &[5, 200],
        "--engine tables",
        &|solver, _| done(solver.engine(Engine::Tables).length()),
    );
    row("length", "slider", &[5], "--count hand", &|solver, _| {
        done(solver.counting("hand")?.length())
    });
    row("mazes", "slider", &[5], "-o plate.svg", &|solver, _| {
        done(
            solver
                .mazes()?
                .plate(Cut::default())
                .map(|it| it.to_string()),
        )
    });
    row("solve", "dials", &[5, 1000], "--tally", &|solver, _| {
        done(solver.solve()?.tally())
    });
    row("solve", "dials", &[5, 1000], "--take 1000", &solve);
    row("solve", "star", &[14], "--take 1000", &solve);
    row(
        "solve",
        "dials",
        &[1000],
        "--from STATE --to OTHER --take 1000",
        &|solver, m| {
            solve(
                solver
                    .starting_at(&random_state(5, m, 1))?
                    .ending_at(&random_state(5, m, 2))?,
                m,
            )
        },
    );
    row("gray", "dials", &[5, 1000], "--take 1000", &|solver, _| {
        done(solver.gray().map(|table| table.rows(&window).count()))
    });
    row("explain", "dials", &[5, 1000], "", &|solver, _| {
        done(solver.explain())
    });
    row("classify", "dials", &[5], "", &|solver, _| {
        done(solver.classify(200))
    });
    row("classify", "star", &[5], "", &|solver, _| {
        done(solver.classify(200))
    });
    for file in ["dials", "star"] {
        row("paper", file, &[5], "", &|solver, _| {
            done(solver.paper(Figure::Length, 200))
        });
        bench.time(&format!(
            "classify {file}.toml --or-bound --proof {file}.json"
        ));
        let certificate = || fs::File::open(bench.path(&format!("{file}.json"))).unwrap();
        let verify = || done(crpuzzle::verify(certificate(), &Limits::default())).unwrap();
        let line = format!("verify {file}.json");
        print(&format!("`{line}`"), Some(best(verify)), bench.time(&line));
    }
    row(
        "compare",
        "dials",
        &[5],
        "--html report.html",
        &|solver, _| done(crpuzzle::compare(&[solver], 1..=10, 200).map(|all| all.html())),
    );
    row("stats", "dials", &[5, 1000], "", &|solver, _| {
        done(solver.stats(Extras::default()))
    });
    row("stats", "star", &[14], "", &|solver, _| {
        done(solver.stats(Extras::default()))
    });
    row("stats", "dials", &[5, 10], "--detail", &|solver, _| {
        done(solver.stats(Extras {
            detail: true,
            layers: false,
        }))
    });
    row("graph", "dials", &[3, 7], "--format svg", &|solver, _| {
        solver.write_graph(GraphFormat::Svg, io::sink())
    });
    row("graph", "dials", &[8], "--format graphml", &|solver, _| {
        solver.write_graph(GraphFormat::GraphMl, io::sink())
    });
    row("hint", "dials", &[5, 1000], "STATE", &|solver, m| {
        done(solver.hint(&random_state(5, m, 1).parse()?))
    });
    for size in [4, 12] {
        bench.time(&format!(
            "solve dials.toml -m {size} --format moves -o list.txt"
        ));
        row("check", "dials", &[size], "list.txt", &|solver, _| {
            done(solver.check(fs::File::open(bench.path("list.txt")).unwrap()))
        });
    }
    row(
        "scramble",
        "dials",
        &[8, 1000],
        "--distance 1000 --number 100",
        &|solver, _| done(solver.scramble(&1000u16.into(), 100, 0)),
    );
    row("walk", "dials", &[4, 100], "", &|solver, _| {
        done(solver.walk())
    });
    row("walk", "dials", &[2], "--simulate 1000", &|solver, _| {
        done(solver.simulate(1000, 0))
    });
    print(
        "`drunken --euler 10000`",
        Some(best(|| done(drunken::euler_series(10_000)).unwrap())),
        bench.time("drunken --euler 10000"),
    );

    println!();
    web(bench, unit);
}

fn web(bench: &Bench, unit: f64) {
    let [dials, star, slider] = ["dials.toml", "star.toml", "slider.toml"]
        .map(|name| json!({ "rules": fs::read_to_string(bench.path(name)).unwrap() }));
    let families: Vec<_> = crpuzzle::names(crpuzzle::report::Group::Family)
        .map(|name| json!({ "puzzle": name }))
        .collect();
    table(&["request", "the first time", "over `bfs4 12`", "again"]);
    for (job, endpoint, body) in [
        ("the list of puzzles", "puzzles", json!(null)),
        (
            "play dials, m = 5",
            "play",
            json!({ "source": dials, "pieces": 5, "action": { "touch": { "piece": 1 } } }),
        ),
        (
            "play dials, m = 200",
            "play",
            json!({ "source": dials, "state": random_state(5, 200, 1) }),
        ),
        (
            "guide dials, m = 200",
            "guide",
            json!({ "source": dials, "state": random_state(5, 200, 1), "aim": "goal", "near": "0" }),
        ),
        (
            "scrub Hanoi, m = 64",
            "seek",
            json!({ "source": { "puzzle": "hanoi" }, "pieces": 64, "step": "9e18" }),
        ),
        (
            "guide star, m = 10",
            "guide",
            json!({ "source": star, "state": random_state(4, 10, 1), "aim": "goal", "near": "0" }),
        ),
        ("design dials", "design", dials),
        ("design star", "design", star),
        ("design slider", "design", slider),
        ("compare the six families", "compare", json!(families)),
    ] {
        // A server remembers its solvers, so each first request has a new one.
        let server = Server::start();
        let ask = || assert_eq!(server.call(endpoint, &body).0, 200);
        let began = std::time::Instant::now();
        ask();
        let first = began.elapsed().as_secs_f64();
        println!(
            "| {job} | {} | {:.3} | {} |",
            duration(first),
            first / unit,
            duration(best(ask))
        );
    }
}
