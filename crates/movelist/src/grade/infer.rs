//! Works out from a list what the exercise leaves open: how positions are numbered, and the size.

use crpuzzle_core::{Base, Error, MAX_PIECES, Remedy, Result};

use super::replay::Replay;
use super::report::Fault;
use crate::entry::{Part, Place, Said, Which};
use crate::exercise::{Exercise, Size};

/// A list that names no pieces is tried at sizes up to this.
const MAX_TRIED_SIZE: usize = 64;

/// Plays the first part of a list at the size that suits it, and says which that is if it was open.
pub(super) fn play<'a>(
    exercise: Exercise<'a>,
    part: &Part<'_>,
) -> Result<(Replay<'a>, Option<String>)> {
    let usual = match exercise.size {
        Size::Given(pieces) => return Ok((play_at(exercise, part, pieces)?, None)),
        Size::Inferred(usual) | Size::Usual(usual) => usual,
    };
    let own = match (part.pieces, usual) {
        (Some(pieces), _) => Some(pieces),
        _ if part.is_last => own_size(exercise, part, usual)?,
        (_, Some(usual)) if play_at(exercise, part, usual)?.is_sound() => None,
        _ => {
            let reason = "a list this long is graded only at a given size";
            return Err(Error::mendable(reason, Remedy::GiveSize));
        }
    };
    let name = exercise.definition.name();
    let pieces = own.or(usual).ok_or_else(|| {
        let reason = format!("{name} has no usual size, and the list does not show one");
        Error::mendable(reason, Remedy::GiveSize)
    })?;
    let mut replay = play_at(exercise, part, pieces)?;
    let count = exercise.definition.encoding().count(pieces);
    let mut note = format!("no size was given, so the list is graded with the usual {count}");
    if Some(pieces) != usual {
        note = format!(
            "no size was given, so the list is graded with {count}, which it is written for"
        );
        if matches!(exercise.size, Size::Usual(_)) {
            let reason =
                format!("no size is given, and the list seems to be for {count}; give the size");
            let line = part.entries.first().map_or(1, |entry| entry.line);
            replay.give_up(Fault::new(1, line, reason).mended_by(Remedy::GiveSize));
        }
    }
    let is_plain = Some(pieces) == usual && (own.is_some() || replay.is_solved());
    Ok((replay, Some(note).filter(|_| !is_plain)))
}

/// The size that the list solves; or else that of its highest piece, if the usual one lacks that.
fn own_size(
    exercise: Exercise<'_>,
    part: &Part<'_>,
    usual: Option<usize>,
) -> Result<Option<usize>> {
    let phrases = part.entries.iter().filter_map(|entry| entry.said.phrase());
    let highest = phrases.filter_map(|phrase| phrase.piece.number()).max();
    let highest = highest.map(|piece| piece as usize);
    let highest = highest.filter(|piece| (1..=MAX_PIECES).contains(piece));
    let least = highest.unwrap_or(1);
    let most = (least + 1).clamp(MAX_TRIED_SIZE, MAX_PIECES);
    let sizes = usual.into_iter().chain(least..=most);
    for pieces in sizes.filter(|_| !part.entries.is_empty()) {
        if exercise.start.only_state(pieces).is_none() {
            continue;
        }
        let replay = play_at(exercise, part, pieces)?;
        let mut made = replay.made.iter();
        let is_top_at_rest = made.all(|(_, step)| usize::from(step.piece) < pieces);
        if replay.is_solved() {
            return Ok(Some(pieces));
        } else if replay.is_sound() && is_top_at_rest && Some(pieces) != usual {
            // More pieces would only stand by too.
            break;
        }
    }
    let is_beyond_usual =
        |&piece: &usize| Some(piece) > usual && exercise.start.only_state(piece).is_some();
    Ok(highest.filter(is_beyond_usual))
}

fn play_at<'a>(exercise: Exercise<'a>, part: &Part<'_>, pieces: usize) -> Result<Replay<'a>> {
    let start = exercise.start.as_start(pieces)?;
    let play = |base| {
        exercise.cancel.check()?;
        let mut replay = Replay::new(exercise, start.clone(), base);
        replay.play(part.entries);
        Ok::<_, Error>(replay)
    };
    let positions = exercise.definition.positions();
    let mut numbers = part
        .entries
        .iter()
        .flat_map(|entry| numbers(entry.said).map(|number| (entry.line, number)))
        .peekable();
    let first_line = numbers.peek().map(|&(line, _)| line);
    let telling = numbers.find(|&(_, number)| number == 0 || number >= positions);
    let shown = telling.map(|(_, number)| if number == 0 { Base::Zero } else { Base::One });
    let base = exercise.notation.base.or(shown);
    let (None, Some(line)) = (base, first_line) else {
        return play(base.unwrap_or(Base::Zero));
    };
    // Whole moves that solve the puzzle show their numbering, and an illegal list may be so in both.
    let mut phrases = part.entries.iter().filter_map(|entry| entry.said.phrase());
    let are_whole_moves = part.is_last
        && phrases.all(|phrase| phrase.piece != Which::Unsaid && phrase.from.is_some());
    let [from_zero, from_one] = [play(Base::Zero)?, play(Base::One)?];
    Ok(match (&from_zero.illegal, &from_one.illegal) {
        _ if are_whole_moves && from_zero.is_solved() => from_zero,
        _ if are_whole_moves && from_one.is_solved() => from_one,
        (Some(zero), Some(one)) if part.is_last && one.number > zero.number => from_one,
        (Some(_), Some(_)) if part.is_last => from_zero,
        _ => {
            let mut replay = Replay::new(exercise, start, Base::Zero);
            let reason = format!(
                "neither 0 nor {positions} appears, so positions may count from 0 or from 1"
            );
            replay.give_up(Fault::new(1, line, reason).mended_by(Remedy::GiveBase));
            replay
        }
    })
}

/// The numbers that an entry gives to positions.
fn numbers(said: Said) -> impl Iterator<Item = u8> {
    let window = match said {
        Said::Digits(step) => Some(step.tail.pairs().flat_map(|(from, to)| [from, to])),
        _ => None,
    };
    let phrase = said.phrase().unwrap_or_default();
    let places = [phrase.from, phrase.to].into_iter();
    let numbered = places.filter_map(|place| match place {
        Some(Place::Numbered(number)) => Some(number),
        _ => None,
    });
    numbered.chain(window.into_iter().flatten())
}
