//! The diameter, from far fewer searches than there are nodes.
//!
//! A node is *settled* once nothing is known to be farther from it than the longest path yet found.
//! A search from one node settles it. If its farthest node falls short of that longest path by s,
//! it also settles every node within s moves, and a symmetry settles their images.

use crpuzzle_core::{Budget, Cancel, Progress, Result, Rules, Symmetry, Task};
use rayon::prelude::*;

use super::arcs::Arcs;
use super::reach::Reach;
use super::sweep::Sweep;

/// Following an arc is this many times as quick as a step of work.
const ARCS_PER_STEP: u64 = 100;
/// The pace is first judged after one part in this of the work, and this many searches.
const FIRST_REVIEW_PARTS: u64 = 64;
const FIRST_REVIEW_SEARCHES: u64 = 6;
/// The last nodes often settle together, so the pace must be this many times too slow to give up.
const PATIENCE: u64 = 4;

/// A graph whose diameter has yet to be found. That takes longer than all its other figures.
#[derive(Debug)]
pub struct PendingDiameter {
    pub(super) reach: Reach,
    pub(super) rules: Rules,
}

impl PendingDiameter {
    /// The longest of all shortest paths; `None` if that would take more than the work allowed.
    pub fn find(self, budget: &Budget) -> Result<Option<u32>> {
        let Self { reach, rules } = &self;
        let cancel = &budget.limits().cancel;
        let nodes = reach.arcs.nodes();
        let mut open = OpenNodes::new(reach, rules, cancel)?;
        let mut review = WorkReview::new(budget.limits().work.saturating_mul(ARCS_PER_STEP), nodes);
        let mut progress = Progress::new(Task::Diameter, None);
        let mut sweeps = [Sweep::new(nodes), Sweep::new(nodes)];
        let mut sources = vec![0];
        while !sources.is_empty() {
            let searches = sweeps.par_iter_mut().zip(&sources);
            searches.try_for_each(|(sweep, &source)| {
                let searched = sweep.run(&reach.arcs, source, u32::MAX, cancel);
                searched.map(|()| sweep.leave_out(&open.is_settled))
            })?;
            for (sweep, &source) in sweeps.iter().zip(&sources) {
                let work = open.learn_from(source, sweep, cancel)?;
                if open.count > 0 && !review.may_go_on(work, open.count.into()) {
                    return Ok(None);
                }
            }
            progress.depth = open.longest.into();
            progress.states = (nodes - open.count).into();
            budget.report(progress);
            // A node in the middle settles many, and one on the rim may lengthen the longest path.
            let remote = open.farthest(&sweeps[0]).map(|(node, _)| node);
            sources = open
                .most_central(&sweeps[0])
                .into_iter()
                .chain(remote)
                .collect();
            sources.dedup();
        }
        Ok(Some(open.longest))
    }
}

/// The nodes that are not yet settled, and what it takes to settle them.
struct OpenNodes<'a> {
    reach: &'a Reach,
    longest: u32,
    is_settled: Vec<bool>,
    /// The number of nodes that are not settled.
    count: u32,
    /// For each of those, a guess from below at the distance to its farthest node.
    extents: Vec<u32>,
    /// The renamings of the positions that map the graph onto itself, other than the identity.
    symmetries: Vec<Vec<u8>>,
    /// If some move cannot be undone, the reversed arcs and a search along them.
    inward: Option<(Arcs, Sweep)>,
}

impl<'a> OpenNodes<'a> {
    fn new(reach: &'a Reach, rules: &Rules, cancel: &Cancel) -> Result<Self> {
        let nodes = reach.arcs.nodes();
        let mut symmetries = Symmetry::of(rules, &[]).permutations()[1..].to_vec();
        // If the start's image is reached, so is the image of all that the start reaches.
        symmetries.retain(|renamed| image(reach, 0, renamed, &mut Vec::new()).is_some());
        let mut inward = None;
        if !reach.is_reversible() {
            inward = Some((reach.arcs.reversed(cancel)?, Sweep::new(nodes)));
        }
        Ok(Self {
            reach,
            longest: 0,
            is_settled: vec![false; nodes as usize],
            count: nodes,
            extents: vec![0; nodes as usize],
            symmetries,
            inward,
        })
    }

    /// Settles all that the search from `source` can, and returns the work that both took.
    fn learn_from(&mut self, source: u32, outward: &Sweep, cancel: &Cancel) -> Result<u64> {
        let arcs = &self.reach.arcs;
        let farthest = outward.farthest();
        self.longest = self.longest.max(farthest);
        if self.longest + 1 == arcs.nodes() {
            // No path is longer than one through every node.
            self.is_settled.fill(true);
            self.count = 0;
            return Ok(0);
        }

        let mut visited = outward.reached();
        let farthest_open = self.farthest(outward).map_or(0, |(_, distance)| distance);
        let (near, slack) = match &mut self.inward {
            Some((reversed, inward)) => {
                inward.run(reversed, source, self.longest - farthest, cancel)?;
                visited += inward.reached();
                (&*inward, self.longest - farthest)
            }
            // A path to a settled node is also one from it, so only the open nodes count.
            None => (outward, self.longest - farthest_open),
        };
        let mut digits = Vec::new();
        for (node, _) in near.nodes().take_while(|&(_, distance)| distance <= slack) {
            cancel.check()?;
            // A node that the source does not reach may lead where the source does not.
            if self.is_settled[node as usize] || !outward.has_reached(node) {
                continue;
            }
            let images = self.symmetries.iter();
            let images = images.flat_map(|renamed| image(self.reach, node, renamed, &mut digits));
            for settled in images.chain([node]) {
                let was_settled = std::mem::replace(&mut self.is_settled[settled as usize], true);
                self.count -= u32::from(!was_settled);
            }
        }

        outward.nodes().for_each(|(node, distance)| {
            if !self.is_settled[node as usize] {
                let extent = &mut self.extents[node as usize];
                *extent = distance.max(farthest - distance).max(*extent);
            }
        });
        let nodes = u64::from(arcs.nodes());
        Ok(visited * arcs.len() as u64 / nodes + nodes)
    }

    /// Of the open nodes that a search reached, if it reached any.
    fn most_central(&self, sweep: &Sweep) -> Option<u32> {
        let is_open = |node: &u32| !self.is_settled[*node as usize];
        let reached = sweep.nodes().map(|(node, _)| node).filter(is_open);
        let central = reached.min_by_key(|&node| self.extents[node as usize]);
        central.or_else(|| (0..self.reach.arcs.nodes()).find(is_open))
    }

    /// The open node that is farthest from a search's source, with its distance.
    fn farthest(&self, sweep: &Sweep) -> Option<(u32, u32)> {
        sweep
            .nodes()
            .rfind(|&(node, _)| !self.is_settled[node as usize])
    }
}

/// The node that a renaming makes of another. `digits` is room to spell it in.
fn image(reach: &Reach, node: u32, renamed: &[u8], digits: &mut Vec<u8>) -> Option<u32> {
    digits.clear();
    digits.extend(
        reach
            .states
            .get(node)
            .iter()
            .map(|&digit| renamed[usize::from(digit)]),
    );
    reach.states.find(digits)
}

/// Decides when to give up: at the limit, or as soon as it is plain that the limit will be passed.
struct WorkReview {
    allowed: u64,
    spent: u64,
    searches: u64,
    /// The work spent and the nodes open at the last review.
    spent_then: u64,
    open_then: u64,
}

impl WorkReview {
    fn new(allowed: u64, nodes: u32) -> Self {
        Self {
            allowed,
            spent: 0,
            searches: 0,
            spent_then: 0,
            open_then: nodes.into(),
        }
    }

    /// Counts a search, after which `open` nodes are left.
    fn may_go_on(&mut self, work: u64, open: u64) -> bool {
        self.spent += work;
        self.searches += 1;
        let review_at = (self.spent_then * 3 / 2).max(self.allowed / FIRST_REVIEW_PARTS);
        if self.spent < review_at || self.searches < FIRST_REVIEW_SEARCHES {
            return self.spent <= self.allowed;
        }
        let work_per_node = (self.spent - self.spent_then) as f64 / (self.open_then - open) as f64;
        self.spent_then = self.spent;
        self.open_then = open;
        let left = self.allowed.saturating_sub(self.spent);
        work_per_node * open as f64 <= left.saturating_mul(PATIENCE) as f64
    }
}
