//! Expands a layer that has only a few tuples in each tile, a tuple at a time and on one thread.

use crpuzzle_core::Result;

use super::circuit::{Circuit, NO_TUPLES};
use super::kernel;
use super::program::Word;
use super::shard::Shard;
use super::tally::LayerTally;
use super::tiling::Place;

/// A visit to a tile's bitmaps takes about as long as this many single tuples.
const TUPLES_PER_VISIT: u64 = 12;
/// A layer with more tuples than this is worth the threads that only bitmaps can use.
const MOST_TUPLES: u64 = 1024;
/// A list is given up only when it is this many times too long, so that forms do not alternate.
const LEEWAY: u64 = 4;
/// The limits are checked after this much work.
const WORK_BETWEEN_CHARGES: u64 = 1024;

/// A tuple of a live tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) live: u32,
    pub(super) shard: u16,
    pub(super) bit: u16,
}

impl Spot {
    fn shares_tile(&self, other: &Self) -> bool {
        (self.shard, self.live) == (other.shard, other.live)
    }
}

/// The candidates for the next layer, as a list. While it has any, the shards have none.
#[derive(Debug, Default)]
pub(super) struct Thin {
    pub(super) candidates: Vec<Spot>,
    /// The candidates for the layer after.
    next: Vec<Spot>,
    /// A tuple of each tile whose last tuple is in this layer.
    finished: Vec<Spot>,
    /// The work done and not yet charged.
    work: u64,
}

impl Thin {
    /// Whether the layer after one with this tally is likely to be quicker as a list.
    pub(super) fn suits(last: &LayerTally) -> bool {
        last.tuples <= MOST_TUPLES.min(TUPLES_PER_VISIT * last.tiles)
    }

    /// Whether the next layer would be much quicker as bitmaps.
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        let tuples = self.candidates.len() as u64 / LEEWAY;
        let tiles = || self.candidates.chunk_by(Spot::shares_tile).count() as u64;
        tuples > TUPLES_PER_VISIT && tuples > MOST_TUPLES.min(TUPLES_PER_VISIT * tiles())
    }

    pub(super) fn take_over(&mut self, shards: &mut [Shard]) {
        for (shard, owner) in (0..).zip(shards) {
            owner.drain_candidates(|live, bit| {
                let bit = bit as u16;
                self.candidates.push(Spot { live, shard, bit });
            });
        }
    }

    pub(super) fn hand_back(&mut self, shards: &mut [Shard]) {
        for spot in self.candidates.drain(..) {
            shards[usize::from(spot.shard)].add_candidates(spot.live, Word::of(spot.bit.into()));
        }
    }

    /// Finds which candidates are in `layer`, and replaces them by their neighbours. Now and then
    /// it has `charge` count its work and check the memory.
    #[inline]
    pub(super) fn advance(
        &mut self,
        layer: u64,
        shards: &mut [Shard],
        circuit: &Circuit,
        mut charge: impl FnMut(u64, &mut [Shard]) -> Result<()>,
    ) -> Result<LayerTally> {
        let mut tally = LayerTally::NONE;
        for index in 0..self.candidates.len() {
            let spot = self.candidates[index];
            let is_fresh = self.visit(
                spot,
                layer,
                &mut shards[usize::from(spot.shard)],
                circuit,
                &mut tally,
            );
            if is_fresh && kernel::has(&circuit.doors, spot.bit.into()) {
                self.take_exits(spot, shards, circuit);
            }
            self.work += 1;
            if self.work >= WORK_BETWEEN_CHARGES {
                charge(std::mem::take(&mut self.work), shards)?;
            }
        }
        while let Some(last) = self.finished.pop() {
            self.next.retain(|spot| !spot.shares_tile(&last));
            shards[usize::from(last.shard)]
                .store
                .close_if_finished(last.live);
        }
        std::mem::swap(&mut self.candidates, &mut self.next);
        self.next.clear();
        Ok(tally)
    }

    /// Marks a candidate as seen and makes its moves within the tile, unless it was seen before.
    #[inline(always)]
    fn visit(
        &mut self,
        spot: Spot,
        layer: u64,
        shard: &mut Shard,
        circuit: &Circuit,
        tally: &mut LayerTally,
    ) -> bool {
        let bit = usize::from(spot.bit);
        let tile = &mut shard.store.live[spot.live as usize];
        let seen = &mut shard.store.seen[tile.seen];
        if kernel::has(seen, bit) {
            return false;
        }
        Word::of(bit).add_to(seen);
        for &target in circuit.programs[tile.wiring.program as usize].targets(bit) {
            if !kernel::has(seen, target.into()) {
                self.next.push(Spot {
                    bit: target,
                    ..spot
                });
            }
        }
        tile.unseen -= 1;
        if tile.unseen == 0 {
            self.finished.push(spot);
        }

        let place = Place::new(tile.index, bit);
        tally.states += u64::from(tile.wiring.weight);
        tally.least = tally.least.min(place);
        let goals = tile.wiring.goal_mask;
        if goals != NO_TUPLES && circuit.masks[goals as usize].has(bit) {
            tally.least_goal = tally.least_goal.min(place);
        }
        if let Some(depths) = &mut shard.store.depths {
            depths.record(tile.index, layer, [Word::of(bit)].into_iter());
        }
        true
    }

    #[inline(never)]
    fn take_exits(&mut self, spot: Spot, shards: &mut [Shard], circuit: &Circuit) {
        // Entering another tile may move this one's record, so the exits are taken out of it.
        let exits_of = |shards: &mut [Shard], exits| {
            let tile = &mut shards[usize::from(spot.shard)].store.live[spot.live as usize];
            std::mem::replace(&mut tile.wiring.exits, exits)
        };
        let exits = exits_of(shards, Box::default());
        let deal = shards[0].store.deal;
        for exit in &exits {
            if !circuit.masks[exit.mask as usize].has(spot.bit.into()) {
                continue;
            }
            let shard = deal.owner(exit.tile);
            let store = &mut shards[shard].store;
            if let Some(live) = store.enter(exit.tile, circuit) {
                self.next.push(Spot {
                    live,
                    shard: shard as u16,
                    bit: exit.landing(circuit, spot.bit.into()) as u16,
                });
            }
            self.work += std::mem::take(&mut store.work);
        }
        exits_of(shards, exits);
    }
}
