//! Solution lengths, at one size or over a range, in any convention.

use std::ops::RangeInclusive;

use crpuzzle_core::num::{BitTest, UBig, as_optional_text};
use crpuzzle_core::{Budget, Ceiling, Convention, Error, MAX_PIECES, Moves, Result, check_pieces};
use crpuzzle_solve::{Answer, Lengths, Problem};
use serde::Serialize;

use super::range::{RANGE_LIMIT, Range, check_order};
use crate::{Engine, Solver};

const PROVED_PIECES: Ceiling = Ceiling::new("pieces", "a proved length", 1_000_000, "pieces");
const UNPROVED_PIECES: Ceiling = Ceiling::new(
    "pieces",
    "a length that does not come from a proof",
    MAX_PIECES as u64,
    "pieces",
);
/// Making and printing this many bits of a proved length is about one step of work.
const BITS_PER_STEP: usize = 16;
/// About what it costs, for each piece, to read a solution off finished tables.
const TABLE_STEPS_PER_PIECE: u64 = 400;

/// The length of a solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The size.
    pub pieces: usize,
    /// `None` if there is no solution.
    #[serde(serialize_with = "as_optional_text")]
    pub length: Option<UBig>,
    /// False for an upper bound.
    pub optimal: bool,
    /// The engine that answered.
    pub engine: Engine,
}

/// How moves are counted.
#[derive(Clone, Copy, Debug)]
pub struct Counting<'a> {
    /// `steps`, `turns`, `cost`, or a convention of the puzzle's own.
    pub convention: &'a str,
    /// Whether to make every move, and check it against the rules.
    pub measure: bool,
}

impl<'a> Counting<'a> {
    pub(super) fn by(convention: &'a str) -> Self {
        Self {
            convention,
            measure: false,
        }
    }
}

impl Default for Counting<'_> {
    fn default() -> Self {
        Self::by("steps")
    }
}

impl Solver {
    /// The least count of any solution: of steps, unless [`counting`](Self::counting) chose another.
    /// It is exact unless it says that it is only an upper bound.
    ///
    /// ```
    /// let rings = crpuzzle::Solver::open("chinese-rings")?;
    /// assert_eq!(rings.pieces(9).length()?.length, Some(341u16.into()));
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn length(&self) -> Result<Length> {
        // A length may be asked for at a larger size than any other job.
        let size = self.pieces.map_or_else(|| self.size(), Ok)?;
        check_pieces(size.min(MAX_PIECES))?;
        let counting = Counting::by(&self.convention.name);
        Ok(self.lengths(size..=size, counting)?.remove(0))
    }

    /// The length at each size, in the count that `counting` names. A range may begin at 0.
    ///
    /// Where the engines are slow or past a limit, and none is forced, a proved recurrence answers,
    /// up to a million pieces. A recurrence that was only fitted never does.
    pub fn lengths(
        &self,
        sizes: RangeInclusive<usize>,
        counting: Counting<'_>,
    ) -> Result<Vec<Length>> {
        let mut lengths = Vec::new();
        self.for_each_length(sizes, counting, |length| {
            lengths.push(length);
            Ok(())
        })?;
        Ok(lengths)
    }

    /// Like [`lengths`](Self::lengths), but hands over each length as soon as it is found, smallest
    /// size first. So those that were found are not lost if a later one is refused.
    ///
    /// ```
    /// let mut found = Vec::new();
    /// let ended = crpuzzle::Solver::open("hanoi:4")?.for_each_length(1..=20_000, Default::default(), |length| {
    ///     found.push(length);
    ///     Ok(())
    /// });
    /// assert!(ended.is_err() && found.len() == 10_000);
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn for_each_length(
        &self,
        sizes: RangeInclusive<usize>,
        counting: Counting<'_>,
        mut receive: impl FnMut(Length) -> Result<()>,
    ) -> Result<()> {
        let mut range = Range::new(sizes, self.budget());
        let found = self.find_lengths(&mut range, counting, &mut receive);
        found.map_err(|refusal| {
            let refusal = self.offering_a_bound(refusal);
            range.name_a_size(self, refusal, |smaller| smaller.try_length(counting))
        })
    }

    /// The lengths within a part of a job's budget, and never from tables.
    pub(crate) fn lengths_within(
        &self,
        sizes: RangeInclusive<usize>,
        counting: Counting<'_>,
        budget: Budget,
    ) -> Result<Vec<Length>> {
        let mut lengths = Vec::new();
        self.clone().or_bound(false).find_lengths(
            &mut Range::new(sizes, budget),
            counting,
            &mut |length| {
                lengths.push(length);
                Ok(())
            },
        )?;
        Ok(lengths)
    }

    fn find_lengths(
        &self,
        range: &mut Range,
        counting: Counting<'_>,
        receive: &mut dyn FnMut(Length) -> Result<()>,
    ) -> Result<()> {
        let solver = self.clone().counting(counting.convention)?;
        solver.check_range(&range.rest(), counting)?;
        let mut printing = range.budget.apart(RANGE_LIMIT, self.limits.work);
        let mut follows_bound = false;
        while let Some(first) = range.begin_next() {
            let answer = match (first, solver.with_slider(first)?) {
                (0, _) => solver.length_of_no_pieces(),
                (_, Some(larger)) => larger.length(counting.measure)?.map(Lengths::from),
                _ if counting.measure => solver.measure(first, &mut range.budget)?,
                _ => solver.next_lengths(range, follows_bound)?,
            };
            let convention = (first > 0).then_some(&*solver.convention);
            for (pieces, length) in range
                .rest()
                .zip(self.totals(&answer.value, first, convention))
            {
                let length = length?;
                if answer.engine == Engine::Proof {
                    let bits = length.as_ref().map_or(0, BitTest::bit_len);
                    printing.spend(1 + (bits / BITS_PER_STEP) as u64)?;
                }
                let optimal = match &length {
                    Some(total) => solver.is_optimal(&answer, pieces, total)?,
                    None => answer.optimal,
                };
                receive(Length {
                    pieces,
                    length,
                    optimal,
                    engine: answer.engine,
                })?;
                range.finish(pieces);
            }
            if answer.engine == Engine::Tables && !range.rest().is_empty() {
                follows_bound = true;
                printing.spend(TABLE_STEPS_PER_PIECE * first as u64)?;
            }
        }
        Ok(())
    }

    /// Refuses a range that is out of order or too large, or has a size with no start.
    fn check_range(&self, sizes: &RangeInclusive<usize>, counting: Counting<'_>) -> Result<()> {
        check_order(sizes)?;
        let (first, mut last) = ((*sizes.start()).max(1), *sizes.end());
        let may_prove = matches!(self.engine, Engine::Auto | Engine::Proof);
        if may_prove && !counting.measure && self.has_every_size() {
            last = PROVED_PIECES.admit(last)?.min(MAX_PIECES);
        }
        if first > last {
            return Ok(());
        }
        let has_start = self.sizes_with_a_start(&(first..=last))?;
        match (first..=last).find(|&size| !has_start[size]) {
            Some(size) => self.start_at(size).map(drop),
            None => Ok(()),
        }
    }

    /// The length at the range's next size, and any more that come with it.
    fn next_lengths(&self, range: &mut Range, follows_bound: bool) -> Result<Answer<Lengths>> {
        let sizes = range.rest();
        let mut ask = |engine| {
            let problem = Problem {
                engine,
                ..self.problem_or_bound()
            };
            let count = Some(self.convention.name.as_str());
            self.engines()
                .lengths(&problem, sizes.clone(), count, &mut range.budget)
        };
        if *sizes.start() > MAX_PIECES {
            return ask(Engine::Proof).map_err(|error| match error {
                Error::Cancelled => error,
                _ => UNPROVED_PIECES.passed(),
            });
        }
        // If a smaller size was past the limits, so is this one. But it may have no solution.
        if follows_bound && let Ok(bound) = ask(Engine::Tables) {
            return Ok(bound);
        }
        ask(self.engine)
    }

    /// The lengths from the size `first` on. Listed ones are in units, which `convention` counts.
    fn totals<'a>(
        &self,
        lengths: &'a Lengths,
        first: usize,
        convention: Option<&'a Convention>,
    ) -> Box<dyn Iterator<Item = Result<Option<UBig>>> + 'a> {
        let total = move |units: UBig| match convention {
            Some(convention) => convention.total(units),
            None => units,
        };
        match lengths {
            Lengths::Listed(all) => {
                Box::new(all.iter().map(move |units| Ok(units.clone().map(total))))
            }
            Lengths::Proved(theorem) => {
                Box::new(theorem.try_terms_from(first, self.limits.cancel.clone()))
            }
        }
    }

    /// With no pieces there is one tuple, the empty one, and no move to make in any count.
    fn length_of_no_pieces(&self) -> Answer<Lengths> {
        let is_solved = self.start.contains(&[]) && self.goal.contains(&[]);
        Answer::exact(is_solved.then_some(UBig::ZERO).into(), Engine::Search)
    }

    /// The length at one size, found by making every move against the rules.
    fn measure(&self, pieces: usize, budget: &mut Budget) -> Result<Answer<Lengths>> {
        let problem = self.problem_or_bound();
        let answer = self.engines().solution(&problem, pieces, budget)?;
        let start = self.start_at(pieces)?;
        let count = answer.value.as_ref().map(|solution| {
            let cancel = &self.limits.cancel;
            let definition = self.definition();
            definition.replay(&**solution, &start, &self.goal, problem.unit, cancel)
        });
        let count = count.transpose()?;
        Ok(answer.map(|_| count.into()))
    }

    /// Succeeds if there is a length at this size. A solution to be measured is not replayed.
    fn try_length(&self, counting: Counting<'_>) -> Result<()> {
        let solver = self.clone().counting(counting.convention)?;
        if counting.measure {
            return Moves::replay(&*solver.solve()?.solution).map(drop);
        }
        let found = solver.length()?;
        found
            .length
            .map(drop)
            .ok_or_else(|| self.unsolvable(found.pieces))
    }
}
