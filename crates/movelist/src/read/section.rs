//! The text between two tags. Each line is a table's row, a state, or else read by itself.

use std::mem::{replace, take};

use super::join::join;
use super::label::{self, Layout, Site};
use super::line::{Kind, Reading, Scanner, Wording};
use super::run::{Gap, Marker, Run};
use super::states::{Stage, States};
use super::table::{self, Table};
use crate::entry::{Said, Which};
use crate::exercise::Exercise;

#[derive(Default)]
pub(super) struct Section {
    /// Until they are joined, each has only lines that are alike and evenly spaced.
    pub runs: Vec<Run>,
    /// The lines and moves that have come since the runs were last joined.
    pub unjoined: usize,
    /// The first line that says anything.
    pub first_text: Option<u64>,
    /// What has come since the last run.
    gap: Gap,
    /// The marker that the next run will bear.
    marker: Marker,
    /// The piece that the last line named, with no move.
    piece_above: Which,
    /// The square brackets that are open, and whether `moves =` opens them.
    depth: isize,
    is_assigning: bool,
    states: Option<States>,
    table: Option<Table>,
    /// Room for a table's row, and for the moves between states.
    sentence: String,
    changes: Vec<Said>,
}

impl Section {
    /// The size that a list of states shows.
    pub fn pieces(&self) -> Option<usize> {
        let is_list = |states: &&States| states.stage == Stage::Begun || self.runs.is_empty();
        Some(self.states.as_ref().filter(is_list)?.start.pieces())
    }

    pub fn joined(&mut self, exercise: &Exercise<'_>) -> &mut Vec<Run> {
        self.unjoined = 0;
        self.runs = join(take(&mut self.runs), exercise.size.given());
        &mut self.runs
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    #[inline]
    pub fn read(&mut self, line: u64, text: &str, scanner: &mut Scanner, exercise: &Exercise<'_>) {
        let mut sentence = take(&mut self.sentence);
        let table = self.table.as_ref();
        let row = table.and_then(|table| table.row(text, &mut sentence));
        let (site, mut words) = match row.or_else(|| table::printed_record(text)) {
            Some(row) => (Site::plain(line), row),
            None => label::split(line, text),
        };
        if !self.take_states(site, words, exercise) {
            let is_below_move = self.gap == Gap::None && self.runs.last().is_some_and(Run::is_list);
            if row.is_none() && !words.is_empty() && (!is_below_move || self.table.is_some()) {
                let is_move = scanner.read(words).kind >= Kind::Bare;
                self.table = Table::of_header(if is_move { "" } else { text }, scanner);
                words = if self.table.is_some() { "" } else { words };
            }
            let reading = scanner.read(words);
            if is_below_move || !self.take_start(site, words, reading, exercise) {
                self.push(site, reading);
            }
        }
        self.sentence = sentence;
    }

    /// Looks for the start. True if the line is surely that, and no move.
    fn take_start(
        &mut self,
        site: Site,
        text: &str,
        reading: &Reading,
        exercise: &Exercise<'_>,
    ) -> bool {
        let Some(mut states) = States::opening(site.line, text, exercise) else {
            return false;
        };
        let encoding = exercise.definition.encoding();
        let could_be_move = matches!(reading.said[..], [said] if said.is_possible(encoding))
            && !exercise.goal.contains(states.start.digits());
        if could_be_move || text.contains(':') {
            states.stage = Stage::Doubtful;
        }
        self.states = Some(states);
        // More states may follow on the same line.
        self.take_states(site, text, exercise);
        !could_be_move || !self.changes.is_empty()
    }

    /// Takes a line of states: the next of a list, or a picture below a move in words.
    #[inline]
    fn take_states(&mut self, site: Site, text: &str, exercise: &Exercise<'_>) -> bool {
        let Some(states) = &mut self.states else {
            return false;
        };
        let start = Some(states.line).filter(|_| states.stage != Stage::Begun);
        let last = self.runs.last();
        if start
            .zip(last)
            .is_some_and(|(start, run)| run.last.line > start && run.is_list())
        {
            states.stage = Stage::Pictures;
        }
        if states.stage == Stage::Pictures {
            let is_below_words =
                self.gap == Gap::None && last.is_some_and(|run| run.kind == Kind::Sure);
            return is_below_words && states.parse(text, exercise).is_some();
        }
        self.changes.clear();
        let is_taken = states.read(site.line, text, self.gap, exercise, &mut self.changes);
        if !self.changes.is_empty() {
            // The start may have been taken for a move.
            let mistaken = self.runs.pop_if(|run| Some(run.first.line) == start);
            let marker = mistaken
                .map(|run| run.marker)
                .filter(|marker| marker.is_set());
            self.marker = marker.unwrap_or(self.marker);
            let reading = Reading::new(Kind::Bare, Wording::STATES, take(&mut self.changes));
            self.push(Site::plain(site.line), &reading);
            self.changes = reading.said;
            if let Some((run, start)) = self.runs.last_mut().zip(start) {
                run.first.line = start;
            }
        }
        is_taken
    }

    #[inline]
    fn push(&mut self, mut site: Site, reading: &Reading) {
        let is_enclosed = self.depth > 0 || self.is_assigning;
        // A piece right below a move that names none belongs to it, unless it heads the next.
        let above = replace(&mut self.piece_above, reading.piece);
        if reading.piece != Which::Unsaid && self.gap == Gap::None && !site.layout.is_heading {
            self.piece_above = self.give_piece(reading.piece);
        }
        if reading.is_heading || reading.is_assignment {
            self.marker.is_heading |= reading.is_heading;
            self.marker.is_right_above |= reading.is_final;
            self.marker.is_assignment = reading.is_assignment;
            self.is_assigning = reading.is_assignment;
            self.depth = 0;
        } else if is_enclosed && site.layout.is_comment && reading.said != [Said::ELLIPSIS] {
            return;
        }
        // In brackets, the layout means nothing.
        if is_enclosed || reading.depth > 0 || reading.wording == Wording::FIELDS {
            site.layout = Layout::default();
        }
        let last = self.runs.last().map(|run| run.last);
        match reading.kind {
            Kind::Blank if is_enclosed => {}
            Kind::Blank => self.widen_gap(Gap::Blank),
            Kind::Retry => self.widen_gap(Gap::Retry),
            // With the next number, prose stands where a move should.
            Kind::Prose if !last.is_some_and(|last| site.is_numbered_after(last)) => {
                self.widen_gap(Gap::Prose)
            }
            _ => self.add(site, reading),
        }
        if above != Which::Unsaid && reading.said.len() == 1 {
            self.give_piece(above);
        }
        if reading.kind != Kind::Blank {
            self.marker.is_right_above &= reading.is_heading || reading.is_assignment;
            self.first_text.get_or_insert(site.line);
        }
        let was_open = self.depth > 0;
        if was_open || reading.kind != Kind::Prose {
            self.depth = (self.depth + reading.depth).max(0);
        }
        if self.is_assigning && self.depth == 0 && (was_open || reading.kind != Kind::Blank) {
            self.is_assigning = false;
            self.marker = Marker::default();
            self.widen_gap(Gap::End);
        }
    }

    /// Makes a piece the remark on the last move, if nothing names its own; or else returns it.
    fn give_piece(&mut self, mut piece: Which) -> Which {
        let last = self.runs.last_mut().and_then(Run::last_phrase);
        if let Some(phrase) = last.filter(|last| [last.piece, last.remark] == [Which::Unsaid; 2]) {
            phrase.remark = take(&mut piece);
        }
        piece
    }

    #[inline]
    fn add(&mut self, site: Site, reading: &Reading) {
        let gap = take(&mut self.gap);
        let marker = (reading.kind >= Kind::Flawed).then(|| take(&mut self.marker));
        let marker = marker.unwrap_or_default();
        self.unjoined += reading.said.len().max(1);
        match self.runs.last_mut() {
            Some(run) if !marker.is_set() && run.is_just_like(site, gap, reading) => {
                run.add(site, gap, reading)
            }
            last => {
                let mut run = Run::new(site, gap, reading);
                run.marker = marker;
                if let Some(last) = last {
                    run.pace.1 = site.line - last.last.line;
                    last.is_continued = last.has_form(reading.wording, site);
                }
                self.runs.push(run);
            }
        }
    }
}
