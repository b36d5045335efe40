//! A breadth-first search of an explicit graph, whose memory is reused.

use crpuzzle_core::{Cancel, Result};

use super::arcs::Arcs;

/// A layer is wide if it has one node in this many.
const WIDE_SHARE: usize = 512;
/// The arcs of this many nodes are fetched together, so that their cache misses overlap.
const FETCHED_TOGETHER: usize = 256;

pub(super) struct Sweep {
    /// A bit for each node that has been reached.
    seen: Vec<u64>,
    /// The nodes reached, nearest first.
    order: Vec<u32>,
    /// Where each layer begins in `order`, and where the last ends.
    starts: Vec<u32>,
}

impl Sweep {
    pub(super) fn new(nodes: u32) -> Self {
        Self {
            seen: vec![0; nodes.div_ceil(64) as usize],
            order: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// Goes at most `radius` moves from `source`.
    pub(super) fn run(
        &mut self,
        arcs: &Arcs,
        source: u32,
        radius: u32,
        cancel: &Cancel,
    ) -> Result<()> {
        self.seen.fill(0);
        self.order.clear();
        self.starts.clear();
        self.mark(source);
        self.order.push(source);
        self.starts.extend([0, 1]);
        let mut layer = 0..1;
        while self.farthest() < radius {
            cancel.check()?;
            if layer.len() > FETCHED_TOGETHER.max(arcs.nodes() as usize / WIDE_SHARE) {
                self.follow_wide(arcs, layer.start);
            } else {
                for place in layer.clone() {
                    for &target in arcs.from(self.order[place]) {
                        if !self.has_reached(target) {
                            self.mark(target);
                            self.order.push(target);
                        }
                    }
                }
            }
            layer = layer.end..self.order.len();
            if layer.is_empty() {
                break;
            }
            self.starts.push(layer.end as u32);
        }
        Ok(())
    }

    /// Marks the targets of the nodes from `first` on, and then lists those that are new. That needs
    /// no branch for each arc, and leaves the next layer in the order of its arcs in memory.
    fn follow_wide(&mut self, arcs: &Arcs, first: usize) {
        let before = self.seen.clone();
        let mut lists = Vec::new();
        for nodes in self.order[first..].chunks(FETCHED_TOGETHER) {
            lists.clear();
            lists.extend(nodes.iter().map(|&node| arcs.from(node)));
            // Reading both ends of each list brings it into the cache. No branch may wait for them.
            let ends = lists
                .iter()
                .filter_map(|list| Some(list.first()? ^ list.last()?));
            std::hint::black_box(ends.fold(0, |all, one| all ^ one));
            for &target in lists.iter().copied().flatten() {
                self.seen[target as usize / 64] |= 1 << (target % 64);
            }
        }
        for (word, (now, before)) in (0..).zip(self.seen.iter().zip(before)) {
            let mut new = now & !before;
            while new != 0 {
                self.order.push(64 * word + new.trailing_zeros());
                new &= new - 1;
            }
        }
    }

    #[inline]
    fn mark(&mut self, node: u32) {
        self.seen[node as usize / 64] |= 1 << (node % 64);
    }

    #[inline]
    pub(super) fn has_reached(&self, node: u32) -> bool {
        self.seen[node as usize / 64] >> (node % 64) & 1 == 1
    }

    /// The number of nodes reached, with any that were left out.
    pub(super) fn reached(&self) -> u64 {
        self.seen
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    /// From now on, [`nodes`](Self::nodes) leaves out those that are flagged.
    pub(super) fn leave_out(&mut self, flagged: &[bool]) {
        let mut kept = 0;
        let mut first = 0;
        for end in &mut self.starts[1..] {
            for place in first..*end as usize {
                let node = self.order[place];
                self.order[kept] = node;
                kept += usize::from(!flagged[node as usize]);
            }
            first = std::mem::replace(end, kept as u32) as usize;
        }
    }

    /// The distance of the last layer.
    pub(super) fn farthest(&self) -> u32 {
        self.starts.len() as u32 - 2
    }

    /// Each node reached with its distance, nearest first.
    pub(super) fn nodes(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> {
        self.starts
            .windows(2)
            .enumerate()
            .flat_map(|(distance, ends)| {
                let layer = &self.order[ends[0] as usize..ends[1] as usize];
                layer.iter().map(move |&node| (node, distance as u32))
            })
    }
}
