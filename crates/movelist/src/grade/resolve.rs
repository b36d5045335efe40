//! Turns what an entry says into the move that it means in a state.

use crpuzzle_core::{Base, Move, State, Unit};

use super::request::{Meaning, Request, refusal};
use crate::entry::{Flaw, Phrase, Place, Said, Which};
use crate::exercise::Exercise;

/// Why an entry is not played.
pub(super) enum Refusal {
    Illegal(String),
    Unreadable(String),
    /// Unreadable, unless positions are counted another way.
    Misnumbered(u8),
}

type Result<T> = std::result::Result<T, Refusal>;

fn vague() -> Refusal {
    Refusal::Unreadable(Flaw::VaguePiece.to_string())
}

/// All that gives an entry its meaning.
pub(super) struct Board<'a> {
    pub exercise: Exercise<'a>,
    pub base: Base,
    pub start: State,
    /// The state after the last legal move.
    pub state: State,
    /// The first unknown words that stood where a piece would.
    pub wording: Option<u32>,
}

impl Board<'_> {
    /// The legal move that is meant.
    #[inline]
    pub fn resolve(&mut self, said: Said) -> Result<Move> {
        let definition = self.exercise.definition;
        let step = match said {
            Said::Exact(step) => step,
            Said::Digits(step) => {
                for number in step.changes().flat_map(|change| [change.from, change.to]) {
                    self.position(Place::Numbered(number))?;
                }
                step.renamed(|digit| digit - self.base.first())
            }
            Said::Worded(example) => {
                let say = |step| definition.encoding().say(step);
                let words = say(example);
                let piece = Some(example.piece.into());
                let request = Request {
                    piece,
                    ..Request::default()
                };
                return self.only(request, |step| say(step) == words);
            }
            Said::Phrase(phrase) => {
                let request = self.request(phrase)?;
                match (phrase.piece, request.piece, request.from.zip(request.to)) {
                    (Which::Several(highest, lowest), ..) => {
                        return self.window(request, highest, lowest);
                    }
                    (_, Some(piece @ ..=0xffff), Some((from, to))) => Move::new(piece, from, to),
                    _ => {
                        let step = self.only(request, |step| step.tail.is_empty())?;
                        return self.check_remark(phrase.remark, step);
                    }
                }
            }
            Said::Jump(Some([highest, lowest])) => return Err(self.too_many(highest, lowest)),
            Said::Jump(None) => {
                return Err(Refusal::Illegal(
                    "the state is the same as the one before".into(),
                ));
            }
            Said::Broken(flaw) => return Err(Refusal::Unreadable(flaw.to_string())),
            Said::Doubt(_) => unreachable!("a doubt is noted, and never played"),
        };
        if definition.rules().allows(&self.state, step) {
            Ok(step)
        } else if step.width() > 1 && !definition.rules().has_windows() {
            Err(self.too_many(step.piece, step.piece + 1 - step.width() as u16))
        } else {
            Err(Refusal::Illegal(refusal(definition, &self.state, step)))
        }
    }

    /// Refuses a move whose remark names another piece, or may do so.
    fn check_remark(&mut self, remark: Which, step: Move) -> Result<Move> {
        let agrees = match remark {
            // Words that are the same for every move name no piece.
            Which::Unknown(words) => *self.wording.get_or_insert(words) == words,
            _ => self
                .piece(remark)?
                .is_none_or(|piece| piece == usize::from(step.piece)),
        };
        agrees.then_some(step).ok_or_else(vague)
    }

    /// The two steps in "take rings 1 and 2 off", where the puzzle counts them as a pair.
    pub fn pair(&mut self, said: Said) -> Option<[Said; 2]> {
        let phrase = said
            .phrase()
            .filter(|phrase| phrase.piece == Which::Several(2, 1))?;
        let counts = self.exercise.definition.conventions();
        counts.iter().find(|count| count.unit == Unit::Pairs)?;
        let alone = |piece| Said::Phrase(Phrase { piece, ..phrase });
        let [lower, higher] = [1, 2].map(Which::Number).map(alone);
        // Piece 2 moves while piece 1 stands where it allows that: before its own move, or after.
        Some(match self.resolve(higher) {
            Ok(_) => [higher, lower],
            Err(_) => [lower, higher],
        })
    }

    /// The one legal move of all these pieces at once.
    fn window(&self, request: Request, highest: u16, lowest: u16) -> Result<Move> {
        if !self.exercise.definition.rules().has_windows() && highest > lowest {
            return Err(self.too_many(highest, lowest));
        }
        let fits = |asked: Option<u8>, position| asked.is_none_or(|asked| asked == position);
        self.only(request, |step| {
            let mut changes = step.changes();
            step.width() == usize::from(highest - lowest) + 1
                && changes
                    .all(|change| fits(request.from, change.from) && fits(request.to, change.to))
        })
    }

    fn too_many(&self, highest: u16, lowest: u16) -> Refusal {
        let pieces = self.exercise.definition.encoding().plural();
        let reason = format!("no rule lets {pieces} {lowest} and {highest} move at once");
        Refusal::Illegal(reason)
    }

    /// The one legal move that fits.
    fn only(&self, request: Request, wanted: impl Fn(Move) -> bool) -> Result<Move> {
        let definition = self.exercise.definition;
        match request.meaning_among(definition, &self.state, wanted) {
            Meaning::Legal(step) => Ok(step),
            Meaning::Illegal(reason) => Err(Refusal::Illegal(reason)),
            Meaning::Ambiguous(moves) => {
                let [first, second] = [0, 1].map(|index| definition.encoding().say(moves[index]));
                let advice = "give the piece and its destination";
                let reason = format!("this could mean \"{first}\" or \"{second}\"; {advice}");
                Err(Refusal::Unreadable(reason))
            }
        }
    }

    #[inline]
    fn request(&self, phrase: Phrase) -> Result<Request> {
        let piece = self.piece(phrase.piece)?;
        let position = |place| self.position(place);
        let from = phrase.from.map(position).transpose()?;
        let to = phrase.to.map(position).transpose()?;
        for place in [phrase.from, phrase.to] {
            if let (Some(Place::Upon(support)), Some(piece)) = (place, piece) {
                self.check_support(piece, support.into())?;
            }
        }
        Ok(Request { piece, from, to })
    }

    #[inline]
    fn piece(&self, which: Which) -> Result<Option<usize>> {
        let pieces = self.state.pieces();
        let number = which.number().map(|number| number as usize);

        match which {
            Which::Largest { below, .. } => {
                let piece = pieces.saturating_sub(below.into());
                let is_clear = piece > 0 && number.is_none_or(|number| number == piece);
                is_clear.then_some(Some(piece)).ok_or_else(vague)
            }
            Which::Among(_, all) if pieces != usize::from(all) => Err(vague()),
            Which::Vague | Which::Unknown(_) => Err(vague()),
            _ if number == Some(0) => {
                let why = "pieces are numbered from 1, and a list of states begins with the start";
                Err(Refusal::Unreadable(why.into()))
            }
            _ => Ok(number),
        }
    }

    /// Refuses to put a piece on one, or take it off one, that another covers.
    fn check_support(&self, piece: usize, support: usize) -> Result<()> {
        let covers = |&other: &usize| self.state.position(other) == self.state.position(support);
        let Some(cover) = (piece.saturating_add(1)..support).find(covers) else {
            return Ok(());
        };
        let noun = self.exercise.definition.encoding().piece();
        let reason = format!("{noun} {cover} lies on {noun} {support}");
        Err(Refusal::Illegal(reason))
    }

    #[inline]
    fn position(&self, place: Place) -> Result<u8> {
        let found = match place {
            Place::Named(position) => Some(position),
            Place::Numbered(number) => {
                let positions = self.exercise.definition.positions();
                let position = self.base.position(number.into(), positions.into());
                return position.ok_or(Refusal::Misnumbered(number));
            }
            Place::Upon(piece) => {
                let exists = (1..=self.state.pieces()).contains(&piece.into());
                exists.then(|| self.state.position(piece.into()))
            }
            Place::Source => self.ends().map(|[source, _]| source),
            Place::Target => self.ends().map(|[_, target]| target),
            // Three positions add up to 3.
            Place::Spare if self.exercise.definition.positions() == 3 => {
                self.ends().map(|[source, target]| 3 - source - target)
            }
            Place::Spare => None,
        };
        found.ok_or_else(|| Refusal::Unreadable("it is not clear which position this means".into()))
    }

    /// The source and the target, if one tower goes to another.
    fn ends(&self) -> Option<[u8; 2]> {
        let goal = self.exercise.goal.only_state(self.start.pieces())?;
        let ends = [self.start.common_position()?, goal.common_position()?];
        (ends[0] != ends[1]).then_some(ends)
    }
}
