//! What a search or an explicit graph may hold, and what it says on the way.

use std::sync::{Arc, Mutex};

use crpuzzle::report::Extras;
use crpuzzle::{Engine, Error, Limits, Progress, Solver};

use crate::support::{as_file, built_in, with_work};

const DETAIL: Extras = Extras {
    layers: false,
    detail: true,
};

/// The exit status of the program, and the most bytes that it was seen to hold.
#[cfg(target_os = "linux")]
fn peak_memory(arguments: &str) -> (i32, u64) {
    let mut child = crate::support::command(arguments)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut kibibytes = 0;
    loop {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        if let Some((_, rest)) = status.split_once("VmHWM:") {
            kibibytes = rest.split_whitespace().next().unwrap().parse().unwrap();
        }
        if let Some(exit) = child.try_wait().unwrap() {
            return (exit.code().unwrap(), kibibytes << 10);
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn peak_memory_stays_within_the_limit_and_32_mb() {
    for (job, mebibytes) in [
        ("length hanoi:36 -m 5", 20),
        ("length hanoi:36 -m 40", 20),
        ("length hanoi:4 -m 40", 20),
        ("stats hanoi:16 -m 7", 20),
        ("solve hanoi:9 -m 11", 20),
        ("stats hanoi:5 -m 14", 8),
        ("stats gray:36 -m 4 --layers", 8),
        ("stats cyclic-hanoi -m 500", 40),
        ("solve kugellager -m 9", 20),
        ("hint hanoi:4 0123012301230123", 40),
    ] {
        let arguments = format!("{job} --engine search --max-memory {mebibytes}M --max-work 1e12");
        let (status, peak) = peak_memory(&arguments);
        assert!([0, 3].contains(&status), "{job}");
        assert!(peak <= (mebibytes << 20) + 32_000_000, "{job}: {peak}");
    }
}

fn watched(solver: Solver) -> (Solver, Arc<Mutex<Vec<Progress>>>) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let log = reports.clone();
    let limits = Limits {
        progress: Some(Arc::new(move |report| log.lock().unwrap().push(report))),
        ..Limits::default()
    };
    (solver.limits(limits), reports)
}

#[test]
fn each_long_task_says_how_far_it_is() {
    let (solver, reports) = watched(as_file("cyclic-hanoi").pieces(12).engine(Engine::Search));
    solver.stats(Extras::default()).unwrap();
    let (solver, more) = watched(built_in("hanoi").pieces(11));
    assert_eq!(
        solver.stats(DETAIL).unwrap().detail.unwrap().diameter,
        Some(2047)
    );
    for (task, reports, most) in [
        ("the search", &reports, 531_441),
        ("building the graph", &more, 177_147),
        ("finding the diameter", &more, 177_147),
    ] {
        let reports = reports.lock().unwrap();
        let reports: Vec<&Progress> = reports
            .iter()
            .filter(|report| report.task.to_string() == task)
            .collect();
        assert!(reports.is_sorted_by_key(|report| report.states));
        let last = reports.last().unwrap();
        assert!(
            last.most.is_none_or(|told| told == most) && (most / 2..=most).contains(&last.states),
            "{last:?}"
        );
    }
}

#[test]
fn a_graph_and_its_diameter_can_be_cancelled() {
    for task in ["building the graph", "finding the diameter"] {
        let mut limits = Limits::default();
        let cancel = limits.cancel.clone();
        limits.progress = Some(Arc::new(move |report| {
            assert!(!cancel.is_cancelled(), "the task went on");
            if report.task.to_string() == task {
                cancel.cancel();
            }
        }));
        let outcome = built_in("hanoi").pieces(11).limits(limits).stats(DETAIL);
        assert!(matches!(outcome, Err(Error::Cancelled)));
    }
}

#[test]
fn a_diameter_that_takes_too_much_work_is_left_out() {
    let solver = with_work(1000, built_in("hanoi").pieces(8));
    let detail = solver.stats(DETAIL).unwrap().detail.unwrap();
    assert_eq!((detail.edges, detail.diameter), (9840, None));
}

#[test]
fn the_other_figures_do_not_wait_for_the_diameter() {
    let (solver, reports) = watched(built_in("hanoi:4").pieces(8));
    let mut previewed = None;
    let stats = solver.stats_with(DETAIL, |early| {
        let tasks = reports.lock().unwrap();
        assert!(
            tasks
                .iter()
                .all(|it| it.task.to_string() != "finding the diameter")
        );
        previewed = early.detail.as_ref().map(|detail| detail.edges);
        Ok(())
    });
    let detail = stats.unwrap().detail.unwrap();
    assert_eq!((Some(detail.edges), detail.diameter), (previewed, Some(33)));
}

#[test]
fn a_long_search_says_so_to_a_pipe() {
    use std::io::{BufRead, BufReader};

    let job = "stats cyclic-hanoi -m 21 --engine search --max-memory 20G";
    let mut child = crate::support::command(job).spawn().unwrap();
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let note = note.unwrap().unwrap();
    assert!(
        note.starts_with("note: the search will be long: so far depth "),
        "{note}"
    );
    assert!(
        note.ends_with(" states of at most 10,460,353,203"),
        "{note}"
    );
}

#[test]
fn a_refusal_from_any_engine_names_a_size_that_works() {
    type Job = fn(&Solver) -> crpuzzle::Result<()>;
    let length: Job = |solver| solver.length().map(drop);
    let solve: Job = |solver| solver.solve().map(drop);
    let layers: Job = |solver| {
        solver
            .stats(Extras {
                layers: true,
                detail: false,
            })
            .map(drop)
    };
    let scramble: Job = |solver| solver.scramble(&3u8.into(), 1, 0).map(drop);
    let walk: Job = |solver| solver.walk().map(drop);
    let simulate: Job = |solver| solver.simulate(10, 0).map(drop);
    let pegs = |engine| as_file("hanoi:4").engine(engine);
    let jobs = [Engine::Auto, Engine::Symbolic]
        .into_iter()
        .flat_map(|engine| [length, solve, layers, scramble].map(|job| (pegs(engine), job)));
    let more = [
        (pegs(Engine::Auto), walk),
        (built_in("hanoi"), simulate),
        (built_in("kugellager"), layers),
    ];
    for (index, (solver, job)) in jobs.chain(more).enumerate() {
        let limits = Limits {
            work: 300_000,
            memory: 4 << 20,
            ..Limits::default()
        };
        let solver = solver.limits(limits);
        let Err(Error::Limit(limit)) = job(&solver.clone().pieces(40)) else {
            // The states near a goal are few.
            assert_eq!(index, 3);
            continue;
        };
        let size = limit.fits.unwrap_or_else(|| panic!("{index}: {limit}"));
        assert!(job(&solver.pieces(size)).is_ok(), "{index}: {limit}");
    }
}
