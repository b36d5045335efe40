//! Procedures in k, and the number of moves that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use crpuzzle_core::num::UBig;
use crpuzzle_core::{Move, Recursion, Routine, State, Step};
use foldhash::HashMap;

use super::Outline;
use crate::growth::{Residues, least_common_multiple};

/// A recursive solver.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Method {
    /// Which procedure solves which sizes.
    pub entries: Vec<Entry>,
    /// The procedures. Each works on the k pieces at the fast end.
    pub procedures: Vec<Procedure>,
    /// The k at which they follow [`Procedure::base`]. With k at 0 or less, there is nothing to do.
    pub base_level: usize,
    /// The solutions of the first sizes, from 1, which the entries are not for.
    pub small: Vec<Option<Vec<Priced>>>,
    /// Whether the fast end is that of the highest piece.
    pub is_mirrored: bool,
}

/// The procedure that solves some sizes, with k = m.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The sizes.
    pub sizes: Residues,
    /// The procedure.
    pub call: Call,
}

/// A procedure in k.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Procedure {
    /// Its name.
    pub name: String,
    /// What it does.
    pub purpose: Purpose,
    /// The values of k with which it is called.
    pub levels: Residues,
    /// What sets it apart from the other procedures that do the same.
    pub needs: Vec<Need>,
    /// Positions of the slower pieces, from the slowest, with which it is used.
    pub example: State,
    /// How it does it.
    pub lines: Vec<Line>,
    /// Its moves at [`Method::base_level`], where its lines do not hold. They are numbered as if
    /// those pieces were the only ones.
    pub base: Option<Vec<Priced>>,
}

/// What a procedure does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// In a plug-in's words.
    Stated(String),
    /// It takes its pieces from one tuple to another.
    Takes(Outline, Outline),
}

/// A move that the slower pieces must allow, or a procedure cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The move, as the lowest pieces would make it.
    pub step: Move,
    /// Where those of the k pieces are that are slower than it, from the k-th on.
    pub above: State,
}

/// One line of a procedure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A move of the k-th piece from the fast end, alone or with some nearer to that end. It is
    /// given as the lowest pieces would make it.
    Move(Priced),
    /// A call on fewer pieces.
    Call(Call),
}

/// A move, and what it adds to the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Priced {
    /// The move.
    pub step: Move,
    /// 1 if steps are counted. It is 0 for a step that counts with the one before.
    pub cost: u32,
}

/// A use of a procedure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Call {
    /// The procedure's index.
    pub procedure: usize,
    /// How many fewer pieces it is for.
    pub fewer: usize,
    /// The caller's position that each of the procedure's own stands for; none if they are the same.
    pub images: Vec<u8>,
}

impl Call {
    pub(super) fn new(procedure: usize, fewer: usize, images: Vec<u8>) -> Self {
        Self {
            procedure,
            fewer,
            images: if images.is_sorted() {
                Vec::new()
            } else {
                images
            },
        }
    }

    /// What one of the procedure's own positions stands for.
    pub fn image(&self, position: u8) -> u8 {
        *self.images.get(usize::from(position)).unwrap_or(&position)
    }
}

impl Priced {
    /// What some moves add to the length.
    pub fn total(moves: &[Self]) -> u64 {
        moves.iter().map(|priced| u64::from(priced.cost)).sum()
    }
}

/// The number of moves of a procedure, from those of the procedures that it calls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Equation {
    /// The procedures that it is for, which must be equally long.
    pub procedures: Vec<usize>,
    /// Its own moves.
    pub moves: u64,
    /// For each (fewer, procedure), how often that is called.
    pub calls: BTreeMap<(usize, usize), usize>,
}

impl Method {
    /// The number of moves at each size from 1 to `largest`; `None` for one that it does not solve.
    pub fn lengths(&self, largest: usize) -> Vec<Option<UBig>> {
        let mut levels = vec![vec![UBig::ZERO; self.procedures.len()]];
        for level in 1..=largest {
            let add = |total: UBig, line: &Line| match line {
                Line::Move(priced) => total + priced.cost,
                Line::Call(call) => {
                    total + &levels[level.saturating_sub(call.fewer)][call.procedure]
                }
            };
            let length = |of: &Procedure| match &of.base {
                Some(moves) if level == self.base_level => Priced::total(moves).into(),
                _ => of.lines.iter().fold(UBig::ZERO, add),
            };
            levels.push(self.procedures.iter().map(length).collect());
        }
        let length = |size: usize| match self.small.get(size - 1) {
            Some(moves) => Some(Priced::total(moves.as_ref()?).into()),
            None => Some(levels[size][self.entry(size)?.call.procedure].clone()),
        };
        (1..=largest).map(length).collect()
    }

    /// The positions that the procedures have as parameters, since some call renames them.
    pub fn parameters(&self) -> Vec<u8> {
        let lines = self
            .procedures
            .iter()
            .flat_map(|procedure| &procedure.lines);
        let inner = lines.filter_map(|line| match line {
            Line::Call(call) => Some(call),
            Line::Move(_) => None,
        });
        let calls = inner.chain(self.entries.iter().map(|entry| &entry.call));
        let pairs = calls.flat_map(|call| (0..).zip(&call.images));
        let renamed = pairs.filter(|&(position, &image)| position != image);
        BTreeSet::from_iter(renamed.map(|(position, _)| position))
            .into_iter()
            .collect()
    }

    /// The sizes that have an entry.
    pub fn sizes(&self) -> Residues {
        Residues::new(self.period(), |remainder| self.entry(remainder).is_some())
    }

    /// A period with which the choice of entry repeats.
    pub(super) fn period(&self) -> usize {
        let periods = self.entries.iter().map(|entry| entry.sizes.period);
        periods.fold(1, least_common_multiple)
    }

    /// The entry for one size.
    pub fn entry(&self, size: usize) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.sizes.contains(size))
    }

    /// The recurrence for the number of moves. Of procedures that must be equally long, only the
    /// first has an equation, and it stands for them all.
    pub fn equations(&self) -> BTreeMap<usize, Equation> {
        let equation = |index: usize, firsts: &[usize]| {
            let mut equation = Equation::default();
            for line in &self.procedures[index].lines {
                match line {
                    Line::Move(priced) => equation.moves += u64::from(priced.cost),
                    Line::Call(call) => {
                        let callee = (call.fewer, firsts[call.procedure]);
                        *equation.calls.entry(callee).or_default() += 1;
                    }
                }
            }
            equation
        };
        let firsts = first_alike(self.procedures.len(), |index, firsts| {
            let base = self.procedures[index].base.as_deref();
            (equation(index, firsts), base.map(Priced::total))
        });
        let mut equations = BTreeMap::new();
        for (index, &first) in firsts.iter().enumerate() {
            let shared = equations
                .entry(first)
                .or_insert_with(|| equation(first, &firsts));
            shared.procedures.push(index);
        }
        equations
    }
}

/// For each of `count` things, the first that is like it. Things are alike until `key`, which is
/// told which ones still are, tells them apart.
pub(super) fn first_alike<K: Hash + Eq>(
    count: usize,
    key: impl Fn(usize, &[usize]) -> K,
) -> Vec<usize> {
    let mut firsts = vec![0; count];
    loop {
        let mut seen = HashMap::default();
        let first = |index| *seen.entry(key(index, &firsts)).or_insert(index);
        let finer: Vec<usize> = (0..count).map(first).collect();
        if finer == firsts {
            return firsts;
        }
        firsts = finer;
    }
}

impl From<&Recursion> for Method {
    fn from(recursion: &Recursion) -> Self {
        let every = || Residues::new(1, |_| true);
        let line = |step: &Step| match *step {
            Step::Move { from, to } => Line::Move(Priced {
                step: Move::new(1, from, to),
                cost: 1,
            }),
            Step::Call { routine, fewer } => Line::Call(Call::new(routine, fewer, Vec::new())),
        };
        let procedure = |routine: &Routine| Procedure {
            name: routine.name.clone(),
            purpose: Purpose::Stated(routine.purpose.clone()),
            levels: every(),
            lines: routine.steps.iter().map(line).collect(),
            needs: Vec::new(),
            example: State::uniform(0, 0),
            base: None,
        };
        Self {
            entries: vec![Entry {
                sizes: every(),
                call: Call::new(0, 0, Vec::new()),
            }],
            procedures: recursion.routines.iter().map(procedure).collect(),
            base_level: 0,
            small: Vec::new(),
            is_mirrored: false,
        }
    }
}
