//! Says on stderr that a job is long, and how far it has come: on a terminal in one line that is
//! rewritten, and elsewhere in a note now and then.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use crpuzzle::{Progress, Task};
use indicatif::{HumanBytes, HumanCount, HumanDuration, ProgressBar};

/// A task that ends sooner than this shows nothing on a terminal.
const TERMINAL_DELAY: Duration = Duration::from_millis(500);
/// The same for a pipe or a file. After that, each pause between notes is as long as all before it.
const NOTE_DELAY: Duration = Duration::from_secs(3);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// A task that follows others in silence waits no longer than this for its first note.
const LEAST_DELAY: Duration = Duration::from_secs(1);

/// When the command began its work.
static BEGUN: LazyLock<Instant> = LazyLock::new(Instant::now);
static HAS_SPOKEN: AtomicBool = AtomicBool::new(false);
static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Decides when a task's progress is worth telling.
pub(crate) struct Pace {
    is_terminal: bool,
    begun: Instant,
    next_note: Duration,
}

impl Pace {
    pub(crate) fn begin() -> Self {
        let mut next_note = NOTE_DELAY;
        if !HAS_SPOKEN.load(Ordering::Relaxed) {
            next_note = next_note.saturating_sub(BEGUN.elapsed()).max(LEAST_DELAY);
        }
        Self {
            is_terminal: io::stderr().is_terminal(),
            begun: Instant::now(),
            next_note,
        }
    }

    /// Shows the message for the time so far, if one is due.
    pub(crate) fn tell(&mut self, message: impl FnOnce(Duration) -> String) {
        let elapsed = self.begun.elapsed();
        if self.is_terminal && elapsed > TERMINAL_DELAY {
            show(message(elapsed));
        } else if elapsed >= self.next_note {
            self.next_note = elapsed + elapsed.clamp(NOTE_DELAY, LONGEST_PAUSE);
            HAS_SPOKEN.store(true, Ordering::Relaxed);
            crate::output::note(message(elapsed));
        }
    }
}

/// A file that says how large it has grown, if it takes long to write.
pub(crate) struct Watched<'a, W> {
    file: W,
    path: &'a Path,
    bytes: u64,
    /// It begins with the first bytes, since the work before them reports for itself.
    pace: Option<Pace>,
}

impl<'a, W> Watched<'a, W> {
    pub(crate) fn new(file: W, path: &'a Path) -> Self {
        Self {
            file,
            path,
            bytes: 0,
            pace: None,
        }
    }
}

impl<W: Write> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.bytes += written as u64;
        self.pace.get_or_insert_with(Pace::begin).tell(|_| {
            let name = self.path.display();
            format!(
                "writing {name} will be long: so far {}",
                HumanBytes(self.bytes)
            )
        });
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The latest task of one kind.
struct LatestTask {
    last: Progress,
    pace: Pace,
}

/// Follows the tasks of one command. Each kind has its own pace, since a range holds searches.
pub(crate) fn listener() -> impl Fn(Progress) + Send + Sync {
    LazyLock::force(&BEGUN);
    let watches: Mutex<Vec<LatestTask>> = Mutex::default();
    move |progress| {
        let Ok(mut watches) = watches.lock() else {
            return;
        };
        let place = watches
            .iter()
            .position(|watch| watch.last.task == progress.task);
        let earlier = place.map(|place| watches.swap_remove(place));
        let goes_on = |watch: &LatestTask| {
            watch.last.most == progress.most && watch.last.states <= progress.states
        };
        let mut pace = earlier
            .filter(goes_on)
            .map_or_else(Pace::begin, |watch| watch.pace);
        pace.tell(|elapsed| describe(&progress, elapsed));
        watches.push(LatestTask {
            last: progress,
            pace,
        });
    }
}

fn describe(progress: &Progress, elapsed: Duration) -> String {
    let Progress {
        task,
        depth,
        states,
        ..
    } = *progress;
    let so_far = format!(
        "depth {} and {} states",
        HumanCount(depth),
        HumanCount(states)
    );
    let Some(most) = progress.most.filter(|&most| most > states) else {
        return format!("{task} will be long: so far {so_far}");
    };
    let share = states as f64 / most as f64;
    let percent = format!("{task} will be long: so far {:.1}%", 100.0 * share);
    // Only a replay knows its end and keeps one pace, so any other forecast could be far out.
    match (
        task,
        Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share - 1.0)),
    ) {
        (Task::Replay, Ok(left)) => format!("{percent}; about {} more", HumanDuration(left)),
        (Task::Replay | Task::Range, _) => percent,
        _ => format!(
            "{task} will be long: so far {so_far} of at most {}",
            HumanCount(most)
        ),
    }
}

fn show(message: String) {
    if let Ok(mut spinner) = SPINNER.lock() {
        let spinner = spinner.get_or_insert_with(|| {
            let style = indicatif::ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is sound"))
        });
        spinner.set_message(message);
        spinner.tick();
    }
}

/// Wipes the line, before anything else is printed.
pub(crate) fn clear() {
    if let Some(spinner) = SPINNER.lock().ok().and_then(|mut spinner| spinner.take()) {
        spinner.finish_and_clear();
    }
}
