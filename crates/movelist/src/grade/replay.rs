//! Plays a list's entries against the rules, up to the first that is illegal or cannot be read.

use crpuzzle_core::{Base, Move, Remedy, State};

use super::report::Fault;
use super::resolve::{Board, Refusal};
use crate::entry::{Doubt, Entry, Said};
use crate::exercise::Exercise;

/// A list that was cut or joined wrongly goes wrong within this many moves.
const SEAM_REACH: u64 = 3;

pub(super) struct Replay<'a> {
    pub board: Board<'a>,
    /// The number of moves read, legal or not.
    pub moves: u64,
    /// The legal moves that have not been taken away, each with its line.
    pub made: Vec<(u64, Move)>,
    pub illegal: Option<Fault>,
    pub unreadable: Option<Fault>,
    /// The first line that resembles a move and was passed over, before any illegal move.
    pub skipped: Option<Fault>,
    /// The last seam or guess before any illegal move.
    seam: Option<Fault>,
    /// Whether reading has come to a broken entry.
    is_over: bool,
}

impl<'a> Replay<'a> {
    pub fn new(exercise: Exercise<'a>, start: State, base: Base) -> Self {
        Self {
            board: Board {
                exercise,
                base,
                state: start.clone(),
                start,
                wording: None,
            },
            moves: 0,
            made: Vec::new(),
            illegal: None,
            unreadable: None,
            skipped: None,
            seam: None,
            is_over: false,
        }
    }

    /// Makes the list unreadable, whatever its moves are.
    pub fn give_up(&mut self, fault: Fault) {
        self.unreadable = Some(fault);
        self.is_over = true;
    }

    pub fn is_sound(&self) -> bool {
        self.illegal.is_none() && self.unreadable.is_none()
    }

    pub fn is_solved(&self) -> bool {
        self.is_sound() && self.board.exercise.goal.contains(self.board.state.digits())
    }

    /// The place in the text that the reader may have misjudged, if the list goes wrong after it.
    pub fn doubt(&self) -> Option<Fault> {
        let illegal = self.illegal.as_ref();
        let wrong_at = illegal.map_or(self.moves + 1, |fault| fault.number);
        let is_near = |seam: &Fault| wrong_at < seam.number + SEAM_REACH;
        let doubt = self.skipped.clone().or(self.seam.clone().filter(is_near));
        doubt.filter(|_| !self.is_solved())
    }

    pub fn play(&mut self, entries: &[Entry]) {
        self.made.reserve(entries.len());
        for &Entry { line, said } in entries {
            match said {
                _ if self.is_over => return,
                // After an illegal move, the rest are only counted.
                Said::Broken(_) if self.illegal.is_some() => self.is_over = true,
                _ if self.illegal.is_some() => self.moves += u64::from(said.phrase().is_some()),
                Said::Doubt(doubt) => self.note(line, doubt),
                _ => match self.board.resolve(said) {
                    Ok(step) => {
                        self.board.state.apply(step);
                        self.made.push((line, step));
                        self.moves += 1;
                    }
                    Err(refusal) => self.refuse(line, said, refusal),
                },
            }
        }
    }

    fn note(&mut self, line: u64, doubt: Doubt) {
        let fault = Fault::new(self.moves + 1, line, doubt);
        match doubt {
            Doubt::Skipped => _ = self.skipped.get_or_insert(fault),
            Doubt::Seam | Doubt::Guess => self.seam = Some(fault),
        }
    }

    #[cold]
    fn refuse(&mut self, line: u64, said: Said, refusal: Refusal) {
        if let Some([first, second]) = self.board.pair(said) {
            self.play(&[Entry::new(line, first)]);
            if self.is_sound() {
                self.play(&[Entry::new(line, second)]);
            }
            return;
        }
        let next = self.moves + 1;
        match refusal {
            Refusal::Illegal(reason) => {
                self.moves = next;
                self.illegal = Some(Fault::new(next, line, reason));
            }
            Refusal::Unreadable(reason) => self.give_up(Fault::new(next, line, reason)),
            Refusal::Misnumbered(number) => {
                let first = self.board.base.first();
                let reason = format!("there is no position {number} when they count from {first}");
                self.give_up(Fault::new(next, line, reason).mended_by(Remedy::GiveBase));
            }
        }
    }
}
