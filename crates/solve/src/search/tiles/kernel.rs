//! The inner loops of the tiled search, compiled for several vector widths and chosen at run time.

use multiversion::multiversion;

/// 512 tuples, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [u64; LANES]);

/// The words in a block.
pub(super) const LANES: usize = 8;
/// The tuples in a block.
pub(super) const BLOCK_BITS: usize = 64 * LANES;
/// The most blocks in a tile. So a byte has a flag for each.
pub(super) const MAX_BLOCKS: usize = 8;
/// The most words in a tile.
pub(super) const MAX_WORDS: usize = LANES * MAX_BLOCKS;

/// The words of one tile, with a margin so that a block can be read at any offset that fits a byte.
#[repr(align(64))]
pub(super) struct Padded([u64; 256 + LANES]);

impl Padded {
    /// The index of the tile's first word.
    const MARGIN: usize = LANES;

    pub(super) fn new() -> Self {
        Self([0; 256 + LANES])
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64; MAX_WORDS] {
        self.0[Self::MARGIN..]
            .first_chunk()
            .expect("a tile fits with its margin")
    }

    /// Moves a tile's tuples here, and leaves it empty.
    pub(super) fn take_from(&mut self, tile: &mut [Block]) {
        let blocks = self.0[Self::MARGIN..].as_chunks_mut::<LANES>().0;
        for (words, block) in blocks.iter_mut().zip(tile) {
            *words = std::mem::take(block).0;
        }
    }
}

/// Eight words of a padded tile, from `source` on, with the bits of each moved along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shift {
    source: u8,
    /// How far: to the left, to the right or round, as the shift's group has it.
    amount: u8,
    /// Marks the end of a group. With a count instead, the compiler vectorises across shifts with
    /// gathers, which is four times as slow.
    pub(super) is_last: bool,
}

/// The groups of shifts into one block. Most moves are short, so they are skipped together where a
/// part of the tile is empty. Few processors can rotate a vector, so those go one way or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ShiftGroup {
    NearLeft,
    NearRight,
    Far,
}

impl Shift {
    /// The shift that takes the bit `from` of a tile to its place in the block that holds `to`.
    pub(super) fn between(from: usize, to: usize) -> (ShiftGroup, Self) {
        let is_far = (from / 64).abs_diff(to / 64) >= LANES / 2;
        let (group, amount) = if is_far {
            (ShiftGroup::Far, to.wrapping_sub(from) % 64)
        } else if to % 64 >= from % 64 {
            (ShiftGroup::NearLeft, to % 64 - from % 64)
        } else {
            (ShiftGroup::NearRight, from % 64 - to % 64)
        };
        let shift = Self {
            source: (Padded::MARGIN + from / 64 - to / 64 % LANES) as u8,
            amount: amount as u8,
            is_last: false,
        };
        (group, shift)
    }
}

/// Every move within a tile: each output block is a union of shifts, each under its own mask.
#[derive(Debug, Default)]
pub(super) struct Shifts {
    pub(super) shifts: Vec<Shift>,
    pub(super) masks: Vec<Block>,
    /// For each output block, where each of its groups begins. No group is empty.
    pub(super) starts: [[u32; 3]; MAX_BLOCKS],
    /// For each output block, a flag for each block that its near shifts read.
    pub(super) sources: [u8; MAX_BLOCKS],
    /// False if the far shifts move only whole words, as with 2, 4 or 8 positions.
    pub(super) rotates: bool,
}

impl Shifts {
    /// Adds to `union` the tuples that one group of shifts puts into a block.
    #[inline(always)]
    fn gather(
        &self,
        (block, group): (usize, ShiftGroup),
        fresh: &Padded,
        mut union: [u64; LANES],
        moved: impl Fn(u64, u32) -> u64,
    ) -> [u64; LANES] {
        let first = self.starts[block][group as usize] as usize;
        for (shift, mask) in self.shifts[first..].iter().zip(&self.masks[first..]) {
            let words = &fresh.0[usize::from(shift.source)..][..LANES];
            let amount = u32::from(shift.amount);
            union =
                std::array::from_fn(|lane| union[lane] | moved(words[lane], amount) & mask.0[lane]);
            if shift.is_last {
                break;
            }
        }
        union
    }
}

/// How many tuples a tile holds, and a flag for each block that has any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BitCount {
    pub(super) tuples: u16,
    pub(super) blocks: u8,
}

/// Moves into `fresh` the `candidates` not yet `seen`, and marks them seen. Only the flagged
/// `blocks` hold candidates, and they are left empty.
#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
pub(super) fn keep_unseen(
    candidates: &mut [Block],
    blocks: u8,
    seen: &mut [Block],
    fresh: &mut Padded,
) -> BitCount {
    let fresh = &mut fresh.0[Padded::MARGIN..][..MAX_WORDS];
    fresh.fill(0);
    let fresh = fresh.as_chunks_mut::<LANES>().0;
    for block in bits(blocks.into()) {
        let found = std::mem::take(&mut candidates[block]).0;
        let known = seen[block].0;
        fresh[block] = std::array::from_fn(|lane| found[lane] & !known[lane]);
        seen[block].0 = std::array::from_fn(|lane| found[lane] | known[lane]);
    }
    // Few processors can count the bits of a vector, so counting above would keep that loop scalar.
    let mut count = BitCount::default();
    for block in bits(blocks.into()) {
        let tuples: u32 = fresh[block].iter().map(|word| word.count_ones()).sum();
        count.tuples += tuples as u16;
        count.blocks |= u8::from(tuples > 0) << block;
    }
    count
}

/// Adds to `next` the unseen tuples one move from those in `fresh`, of which only the flagged
/// `blocks` hold any. Flags the blocks added to.
#[multiversion(targets("x86_64+avx512f+avx512vpopcntdq", "x86_64+avx2+popcnt"))]
pub(super) fn spread(
    moves: &Shifts,
    fresh: &Padded,
    blocks: u8,
    seen: &[Block],
    next: &mut [Block],
) -> u8 {
    let mut reached = [[0; LANES]; MAX_BLOCKS];
    // Flags are collected and then read, since a branch on each would often be mispredicted.
    let mut unfinished = 0;
    for (block, seen) in seen.iter().enumerate() {
        unfinished |= u8::from(has_any(&seen.0.map(|word| !word))) << block;
    }
    let mut near = 0;
    let mut touched = 0;
    for block in bits(unfinished.into()) {
        let reached = &mut reached[block];
        let far = (block, ShiftGroup::Far);
        *reached = if moves.rotates {
            moves.gather(far, fresh, *reached, u64::rotate_left)
        } else {
            moves.gather(far, fresh, *reached, |word, _| word)
        };
        touched |= u8::from(has_any(reached)) << block;
        near |= u8::from(moves.sources[block] & blocks != 0) << block;
    }
    for block in bits(near.into()) {
        let union = moves.gather(
            (block, ShiftGroup::NearLeft),
            fresh,
            reached[block],
            u64::wrapping_shl,
        );
        reached[block] = moves.gather(
            (block, ShiftGroup::NearRight),
            fresh,
            union,
            u64::wrapping_shr,
        );
    }
    let mut added = 0;
    for block in bits((near | touched).into()) {
        let unseen = std::array::from_fn(|lane| reached[block][lane] & !seen[block].0[lane]);
        next[block].0 = std::array::from_fn(|lane| next[block].0[lane] | unseen[lane]);
        added |= u8::from(has_any(&unseen)) << block;
    }
    added
}

#[inline(always)]
fn has_any(words: &[u64; LANES]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// Asks for an item to be brought into the cache. A large search takes a fifth longer without this.
#[inline(always)]
#[allow(unsafe_code, reason = "the standard library has no safe prefetch")]
pub(super) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}

/// One word of a tile.
#[inline]
pub(super) fn word(tile: &[Block], index: usize) -> u64 {
    tile[index / LANES].0[index % LANES]
}

#[inline]
pub(super) fn word_mut(tile: &mut [Block], index: usize) -> &mut u64 {
    &mut tile[index / LANES].0[index % LANES]
}

/// Whether a tile holds the tuple at `bit`.
#[inline]
pub(super) fn has(tile: &[Block], bit: usize) -> bool {
    word(tile, bit / 64) >> (bit % 64) & 1 == 1
}

/// The words of a tile, in order.
#[inline]
pub(super) fn words(tile: &[Block]) -> impl Iterator<Item = u64> {
    tile.iter().flat_map(|block| block.0)
}

/// The indexes of the set bits of a word.
#[inline]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(bit)
    })
}

/// The indexes of the set bits of several words.
#[inline]
pub(super) fn all_bits(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let words = words.into_iter().enumerate();
    words.flat_map(|(index, word)| bits(word).map(move |bit| 64 * index + bit))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::program::Program;
    use super::*;

    const TILE_BITS: usize = 64 * MAX_WORDS;

    fn tile(tuples: impl IntoIterator<Item = usize>) -> [Block; MAX_BLOCKS] {
        let mut tile = [Block::default(); MAX_BLOCKS];
        for bit in tuples {
            *word_mut(&mut tile, bit / 64) |= 1 << (bit % 64);
        }
        tile
    }

    fn padded(tuples: impl IntoIterator<Item = usize>) -> Padded {
        let mut fresh = Padded::new();
        keep_unseen(&mut tile(tuples), u8::MAX, &mut tile([]), &mut fresh);
        fresh
    }

    #[test]
    fn only_unseen_candidates_are_fresh() {
        let mut candidates = tile([0, 63, 64, 700, 4095]);
        let mut seen = tile([63, 700]);
        let mut fresh = padded([1000]);
        let count = keep_unseen(&mut candidates, 0b1000_0011, &mut seen, &mut fresh);
        assert_eq!((count.tuples, count.blocks), (3, 0b1000_0001));
        let fresh: Vec<usize> = all_bits(fresh.words().iter().copied()).collect();
        assert_eq!(fresh, [0, 64, 4095]);
        assert_eq!(seen, tile([0, 63, 64, 700, 4095]));
        assert_eq!(candidates, tile([]));
    }

    #[test]
    fn spreading_makes_every_move_of_any_length() {
        let lengths = [1, -1, 63, -65, 512, 4095, -4095, 1234];
        let moves: Vec<(usize, usize)> = (0..TILE_BITS)
            .flat_map(|from| lengths.map(|length| (from, from.wrapping_add_signed(length))))
            .filter(|&(from, to)| to < TILE_BITS && (from + 2 * to) % 7 != 3)
            .collect();
        let program = Program::new(TILE_BITS, &moves);
        for stride in [5, 819, 4095] {
            let sources = (0..TILE_BITS).step_by(stride);
            let expected: BTreeSet<usize> = moves
                .iter()
                .filter(|&&(from, to)| from % stride == 0 && to % 3 != 1)
                .map(|&(_, to)| to)
                .collect();
            let seen = tile((1..TILE_BITS).step_by(3));
            let mut next = tile([1]);
            let blocks = spread(
                &program.shifts,
                &padded(sources.clone()),
                sources.fold(0, |all, bit| all | 1 << (bit / BLOCK_BITS)),
                &seen,
                &mut next,
            );
            assert_eq!(next, tile(expected.iter().copied().chain([1])));
            let flags = expected.iter().map(|bit| 1 << (bit / BLOCK_BITS));
            assert_eq!(blocks, flags.fold(0, |all, flag| all | flag));
        }
    }
}
