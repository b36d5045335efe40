//! Shares a search among machines.
//!
//! The parts only scan. Most sequences turn up in many parts, and which rule stands for one is not
//! known until they are merged, so that is when rules are classified.

use std::collections::{BTreeMap, BTreeSet};

use crpuzzle_core::{Ceiling, Error, Result};
use crpuzzle_find::{Findings, Part, Query, RuleRange, RuleVerdict, Wish};
use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;
use super::search::SpaceSearch;
use super::{Event, Finder};

const PARTS: Ceiling = Ceiling::new("parts", "a shared search", 100_000, "parts");

/// What the scan found in one part of a space. It can be serialised, and read back, for
/// [`Finder::merge`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Partial {
    wish: Wish,
    rejected: u128,
    unsolvable: u128,
    undecided: u128,
    /// If a class or base is asked for, each is of one rule, since each must be judged by itself.
    sequences: Vec<SiftedRules>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SiftedRules {
    /// The number of the simplest rule that has it.
    first: u128,
    rules: u128,
    lengths: Vec<u32>,
}

impl Finder {
    /// The wish for each of this many parts. Give each to [`sift`](Self::sift), anywhere.
    ///
    /// ```
    /// use crpuzzle::{Finder, Wish};
    ///
    /// let finder = Finder::new(Wish::new(3).with_lengths([2, 8, 22]))?;
    /// let mut partials = Vec::new();
    /// for wish in finder.split(4)? {
    ///     partials.push(Finder::new(wish)?.sift()?);
    /// }
    /// let merged = finder.merge(partials)?;
    /// assert!(merged.complete);
    /// assert_eq!(merged.results[0].file, finder.find()?.results[0].file);
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn split(&self, parts: usize) -> Result<Vec<Wish>> {
        self.whole_query()?;
        if parts == 0 {
            return Err(Error::input("a search needs at least 1 part"));
        }
        let of = PARTS.admit(parts)? as u32;
        let wish = |index| {
            let mut wish = self.wish.clone();
            wish.part = Some(Part { index, of });
            wish
        };
        Ok((1..=of).map(wish).collect())
    }

    /// Scans the wish's part of the space, within this finder's limits, and classifies nothing.
    pub fn sift(&self) -> Result<Partial> {
        let query = Query::new(&self.wish)?;
        // Where every sequence is a result, none after a part's first few is among the first few.
        let enough = self.wish.number.filter(|_| !query.asks_for_growth());
        let mut partial = Partial {
            wish: self.wish.clone(),
            ..Partial::default()
        };
        let mut places: BTreeMap<Vec<u32>, usize> = BTreeMap::new();
        let mut left = self.allowance();
        for range in self.scan(&query) {
            let RuleRange {
                verdict,
                rules,
                work,
            } = range?;
            match verdict {
                RuleVerdict::Rejected => partial.rejected += rules,
                RuleVerdict::Unsolvable => partial.unsolvable += rules,
                RuleVerdict::Undecided => partial.undecided += rules,
                RuleVerdict::Fits {
                    number: first,
                    lengths,
                } => match places.get(&lengths) {
                    Some(&place) if !query.asks_for_growth() => {
                        partial.sequences[place].rules += rules;
                    }
                    _ => {
                        places.insert(lengths.clone(), partial.sequences.len());
                        partial.sequences.push(SiftedRules {
                            first,
                            rules,
                            lengths,
                        });
                    }
                },
            }
            left = left.saturating_sub(work);
            if left == 0 || Some(places.len()) == enough {
                break;
            }
        }
        Ok(partial)
    }

    /// The findings of all the parts together, in whatever order they are given.
    ///
    /// If they cover the space, these are exactly the findings of one complete search. With a
    /// number of results, the results are those of one search, but more rules have been examined.
    /// A part that is missing or ran out of work leaves the findings incomplete. One that is given
    /// twice, or belongs to another search, is an error.
    pub fn merge(&self, partials: impl IntoIterator<Item = Partial>) -> Result<Findings> {
        let query = self.whole_query()?;
        let mut whole = Partial::default();
        let mut parts = None;
        let mut merged = BTreeSet::new();
        for partial in partials {
            self.limits.cancel.check()?;
            let part = self.part_of(&partial, &query)?;
            if *parts.get_or_insert(part.of) != part.of || !merged.insert(part.index) {
                return Err(Error::input(format!("part {part} overlaps another")));
            }
            whole.rejected += partial.rejected;
            whole.unsolvable += partial.unsolvable;
            whole.undecided += partial.undecided;
            whole.sequences.extend(partial.sequences);
        }
        whole.sequences.sort_by_key(|sequence| sequence.first);
        let allowance = self.allowance().saturating_mul(merged.len() as u64);
        let catalogue = Catalogue::new(&self.limits)?;
        let listener = &mut |_: Event<'_>| Ok(());
        let search = SpaceSearch::new(&self.limits, &query, &catalogue, allowance, listener);
        let (mut findings, _) = search.run(whole.verdicts().map(Ok))?;
        findings.built_in = self.built_in(&catalogue)?;
        Ok(findings)
    }

    fn whole_query(&self) -> Result<Query> {
        match self.wish.part {
            Some(part) if part != Part::WHOLE => Err(Error::input(format!(
                "only a whole space is split or merged, and this is part {part}"
            ))),
            _ => Query::new(&self.wish),
        }
    }

    /// The part that was sifted. It has come from elsewhere, so it is checked against the space.
    fn part_of(&self, partial: &Partial, query: &Query) -> Result<Part> {
        let part = partial.wish.part.unwrap_or(Part::WHOLE).checked()?;
        let mut whole = partial.wish.clone();
        whole.part = self.wish.part;
        if whole != self.wish {
            return Err(Error::input(format!("part {part} is of another search")));
        }
        let space = query.space();
        let size = space.size();
        let mut counts = partial.clone().verdicts().map(|range| range.rules);
        let unexamined = counts.try_fold(space.size_of(part), u128::checked_sub);
        let is_foreign = |one: &SiftedRules| one.first >= size || one.rules == 0;
        if unexamined.is_none() || partial.sequences.iter().any(is_foreign) {
            return Err(Error::input(format!(
                "part {part} is damaged: it has rules that its space has not"
            )));
        }
        Ok(part)
    }
}

impl Partial {
    /// All its verdicts, with the sequences last and simplest first.
    fn verdicts(self) -> impl Iterator<Item = RuleRange> {
        let others = [
            (RuleVerdict::Rejected, self.rejected),
            (RuleVerdict::Unsolvable, self.unsolvable),
            (RuleVerdict::Undecided, self.undecided),
        ];
        let fitting = self.sequences.into_iter().map(|sequence| {
            let verdict = RuleVerdict::Fits {
                number: sequence.first,
                lengths: sequence.lengths,
            };
            (verdict, sequence.rules)
        });
        let verdicts = others.into_iter().chain(fitting);
        verdicts.map(|(verdict, rules)| RuleRange {
            verdict,
            rules,
            work: 0,
        })
    }
}
