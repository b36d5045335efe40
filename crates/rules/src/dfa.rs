//! Minimal automata over a puzzle's digits.
//!
//! States are numbered in breadth-first order from the start, so two automata are equal exactly
//! when they accept the same tuples.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::minimise::equivalence_classes;

/// A state of a mirror image holds a flag for each state of its original.
const MAX_MIRROR_FLAGS: usize = 1 << 20;

/// A minimal deterministic automaton that reads digits from the highest piece to the lowest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dfa {
    positions: u8,
    next: Vec<u32>,
    accepting: Vec<bool>,
    /// The state that rejects whatever follows, or `u32::MAX`.
    dead: u32,
    /// The state that accepts whatever follows, or `u32::MAX`.
    universal: u32,
}

impl Dfa {
    /// The state before any digit.
    pub const START: u32 = 0;
    /// The most states in one pattern's automaton: enough to spell out 10,000 pieces.
    pub const MAX_STATES: usize = 12_000;
    /// The most states in an automaton that is derived from others. A mirror image can be
    /// exponentially larger than its original, and is never needed for a right answer.
    pub const MAX_DERIVED_STATES: usize = 2048;

    /// The minimal automaton of a machine whose states are values of any type, unless the machine
    /// has more than `limit` of them.
    pub fn explore<K: Hash + Eq>(
        positions: u8,
        limit: usize,
        start: K,
        step: impl Fn(&K, u8) -> K,
        accepts: impl Fn(&K) -> bool,
    ) -> Option<Self> {
        let raw = Self::number(positions, limit, start, step, accepts)?;
        let class = equivalence_classes(positions.into(), &raw.next, &raw.accepting);
        let mut member = vec![0; class.len()];
        for (state, &class) in (0..).zip(&class) {
            member[class as usize] = state;
        }
        let step = |&of: &u32, digit| class[raw.step(member[of as usize], digit) as usize];
        let accepts = |&of: &u32| raw.is_accepting(member[of as usize]);
        Self::number(positions, limit, class[0], step, accepts)
    }

    /// Like [`explore`](Self::explore), but equivalent states are not merged.
    fn number<K: Hash + Eq>(
        positions: u8,
        limit: usize,
        start: K,
        step: impl Fn(&K, u8) -> K,
        accepts: impl Fn(&K) -> bool,
    ) -> Option<Self> {
        let mut keys: IndexSet<K, RandomState> = [start].into_iter().collect();
        let mut dfa = Self {
            positions,
            next: vec![],
            accepting: vec![],
            dead: u32::MAX,
            universal: u32::MAX,
        };
        while dfa.size() < keys.len() {
            let state = dfa.size();
            let mut stays = true;
            for digit in 0..positions {
                let (next, _) = keys.insert_full(step(&keys[state], digit));
                dfa.next.push(next as u32);
                stays &= next == state;
            }
            dfa.accepting.push(accepts(&keys[state]));
            if stays && dfa.accepting[state] {
                dfa.universal = state as u32;
            } else if stays {
                dfa.dead = state as u32;
            }
            if keys.len() > limit {
                return None;
            }
        }
        Some(dfa)
    }

    /// The automaton that accepts one tuple.
    pub fn of_digits(positions: u8, digits: &[u8]) -> Self {
        let step = |read: &Option<usize>, digit| {
            read.filter(|&read| digits.get(read) == Some(&digit))
                .map(|read| read + 1)
        };
        let accepts = |&read: &Option<usize>| read == Some(digits.len());
        Self::number(positions, usize::MAX, Some(0), step, accepts).expect("no limit was set")
    }

    /// The automaton that accepts every tuple.
    pub fn everything(positions: u8) -> Self {
        Self::number(positions, 1, (), |_, _| (), |_| true).expect("it has one state")
    }

    /// The number of digits.
    pub fn positions(&self) -> u8 {
        self.positions
    }

    /// The number of states.
    pub fn size(&self) -> usize {
        self.accepting.len()
    }

    /// The state after one more digit.
    #[inline]
    pub fn step(&self, state: u32, digit: u8) -> u32 {
        self.next[state as usize * usize::from(self.positions) + usize::from(digit)]
    }

    /// The state after several digits.
    #[inline]
    pub fn run(&self, mut state: u32, digits: &[u8]) -> u32 {
        for &digit in digits {
            if self.is_dead(state) || self.is_universal(state) {
                break;
            }
            state = self.step(state, digit);
        }
        state
    }

    /// Whether the digits read so far match.
    #[inline]
    pub fn is_accepting(&self, state: u32) -> bool {
        self.accepting[state as usize]
    }

    /// Whether nothing matches from this state on.
    #[inline]
    pub fn is_dead(&self, state: u32) -> bool {
        state == self.dead
    }

    /// Whether everything matches from this state on.
    #[inline]
    pub fn is_universal(&self, state: u32) -> bool {
        state == self.universal
    }

    /// Whether the whole of `digits` matches.
    #[inline]
    pub fn accepts(&self, digits: &[u8]) -> bool {
        self.is_accepting(self.run(Self::START, digits))
    }

    /// The automaton that accepts `prefix` followed by a tuple that this one accepts.
    pub(crate) fn prefixed(&self, prefix: &[u8]) -> Self {
        // The digits of the prefix that have been read, and this automaton's state.
        let step = |at: &Option<(usize, u32)>, digit| {
            let (read, state) = (*at)?;
            match prefix.get(read) {
                Some(&wanted) => (digit == wanted).then_some((read + 1, state)),
                None => Some((read, self.step(state, digit))),
            }
        };
        let accepts = |at: &Option<(usize, u32)>| {
            at.is_some_and(|(read, state)| read == prefix.len() && self.is_accepting(state))
        };
        let start = Some((0, Self::START));
        Self::explore(self.positions, usize::MAX, start, step, accepts).expect("no limit was set")
    }

    /// The automaton that accepts a tuple when this one accepts it followed by `last`.
    pub(crate) fn followed_by(&self, last: u8) -> Self {
        let step = |&state: &u32, digit| self.step(state, digit);
        let accepts = |&state: &u32| self.is_accepting(self.step(state, last));
        Self::explore(self.positions, usize::MAX, Self::START, step, accepts)
            .expect("no limit was set")
    }

    /// The automaton that accepts what both accept, if it is small enough.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let step = |&(a, b): &(u32, u32), digit| (self.step(a, digit), other.step(b, digit));
        let accepts = |&(a, b): &(u32, u32)| self.is_accepting(a) && other.is_accepting(b);
        let start = (Self::START, Self::START);
        Self::explore(self.positions, Self::MAX_STATES, start, step, accepts)
    }

    /// Whether `other` is sure to accept all that this accepts. False if that is too hard to tell.
    pub fn is_within(&self, other: &Self) -> bool {
        if other.is_universal(Self::START) {
            return true;
        }
        let step = |&(a, b): &(u32, u32), digit| (self.step(a, digit), other.step(b, digit));
        let differs = |&(a, b): &(u32, u32)| self.is_accepting(a) && !other.is_accepting(b);
        let start = (Self::START, Self::START);
        Self::number(self.positions, Self::MAX_STATES, start, step, differs)
            .is_some_and(|difference| !difference.accepting.contains(&true))
    }

    /// The automaton that reads the same tuples from the other end, if it is small enough.
    pub fn mirrored(&self) -> Option<Self> {
        self.mirrored_within(Self::MAX_DERIVED_STATES)
    }

    /// The same, if it takes no more than `most` states.
    pub fn mirrored_within(&self, most: usize) -> Option<Self> {
        // The states from which this automaton accepts the digits read so far.
        let before = |accepting: &Vec<bool>, digit| {
            (0..self.size() as u32)
                .map(|state| accepting[self.step(state, digit) as usize])
                .collect()
        };
        let limit = most.min(MAX_MIRROR_FLAGS / self.size());
        let start = self.accepting.clone();
        Self::explore(self.positions, limit, start, before, |set| set[0])
    }

    /// For each length from 0, without end, how many tuples match from each state: 0, 1, or 2 for
    /// more. Each list of counts determines the next.
    pub fn tuple_counts(&self) -> impl Iterator<Item = Vec<u8>> {
        let states = 0..self.size() as u32;
        // A literal of 10,000 digits has one live digit in each state, not 36.
        let live_steps = |state| {
            let steps = (0..self.positions()).map(|digit| self.step(state, digit));
            steps.filter(|&next| !self.is_dead(next)).collect()
        };
        let live: Vec<Vec<u32>> = states.clone().map(live_steps).collect();
        let empty = states
            .map(|state| u8::from(self.is_accepting(state)))
            .collect();
        let longer = move |counts: &Vec<u8>| {
            let total = |row: &Vec<u32>| row.iter().map(|&next| counts[next as usize]).sum::<u8>();
            Some(live.iter().map(|row| total(row).min(2)).collect())
        };
        std::iter::successors(Some(empty), longer)
    }
}
