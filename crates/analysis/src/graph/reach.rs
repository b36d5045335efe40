//! Every state that a start reaches and every move between them, in the least memory.

use crpuzzle_core::num::UBig;
use crpuzzle_core::{
    Budget, Cancel, Ceiling, Limit, MoveFinder, Progress, Reason, Result, Rules, State, StateTable,
    Target, Task,
};

use super::arcs::Arcs;
use super::numbering::Numbering;

const MEMORY_LIMIT: &str = "graph memory";
/// Nodes and arcs are numbered in 32 bits.
const MOVES: Ceiling = Ceiling::new("graph size", "an explicit graph", 4_000_000_000, "moves");
/// The moves between two reports of progress, with few pieces: well under a second.
const REPORT_INTERVAL: usize = 1 << 18;
/// The bytes allowed on top of the limit, for what has been learned about the rules.
const OVERHEAD: usize = 8 << 20;

/// The bytes that a job on a graph takes, beyond those that number its states.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub(super) per_piece: u64,
    pub(super) per_state: u64,
    pub(super) per_move: u64,
}

impl Footprint {
    fn bytes(self, states: f64, moves: f64, pieces: usize) -> f64 {
        let own = self.per_state + self.per_piece * pieces as u64;
        let each = StateTable::bytes_per_state(pieces) + own;
        states * each as f64 + moves * self.per_move as f64
    }

    /// Refuses this many states, each with about `moves` moves, if they cannot fit in `memory`.
    pub(super) fn check(
        self,
        states: &UBig,
        moves: usize,
        pieces: usize,
        memory: u64,
    ) -> Result<()> {
        let states = states.to_f64().value();
        let needed = self.bytes(states, states * moves as f64, pieces);
        if needed <= memory as f64 {
            return Ok(());
        }
        let reason = Reason::Memory {
            needed: Some(needed),
            allowed: memory,
        };
        Err(Limit::new(MEMORY_LIMIT, reason).into())
    }
}

/// Nodes are in breadth-first order, so the start is node 0 and each layer is a range.
#[derive(Debug)]
pub(super) struct Reach {
    pub(super) states: Numbering,
    pub(super) arcs: Arcs,
    /// In order.
    pub(super) goals: Vec<u32>,
    /// The number of arcs that another undoes.
    pub(super) undone: usize,
}

impl Reach {
    /// Visits the states, for a job that will take this `footprint`.
    pub(super) fn explore(
        rules: &Rules,
        start: &State,
        goal: &Target,
        footprint: Footprint,
        budget: &Budget,
    ) -> Result<Self> {
        let pieces = start.pieces();
        let mut states = Numbering::new(rules.positions(), start.digits(), budget.limits().memory);
        let mut arcs = Arcs::new();
        let mut goals = Vec::new();
        let mut finder = MoveFinder::new(rules);
        let mut progress = Progress::new(
            Task::Graph,
            u64::from(rules.positions()).checked_pow(pieces as u32),
        );
        let mut next_report = 0;
        let mut end_of_layer = 1;
        let mut digits = start.digits().to_vec();
        while arcs.nodes() < states.len() {
            let node = arcs.nodes();
            if node == end_of_layer {
                end_of_layer = states.len();
                progress.depth += 1;
            }
            digits.copy_from_slice(states.get(node));
            if goal.contains(&digits) {
                goals.push(node);
            }
            let moves = finder.moves(&digits);
            states.follow(&mut digits, moves, |target| arcs.push(target));
            arcs.end_list();

            let bytes = footprint.bytes(states.len().into(), arcs.len() as f64, pieces) as u64;
            let learned = finder.bytes().saturating_sub(OVERHEAD) as u64;
            budget.check_memory(MEMORY_LIMIT, bytes + states.extra_bytes() + learned)?;
            budget.check_learning(finder.learning())?;
            MOVES.admit(arcs.len())?;
            if arcs.len() >= next_report {
                next_report = arcs.len() + REPORT_INTERVAL / pieces.div_ceil(16);
                progress.states = node.into();
                budget.report(progress);
            }
        }
        let mut undone = arcs.len();
        if !rules.is_two_way() {
            arcs.for_each(&budget.limits().cancel, |source, target| {
                undone -= usize::from(!arcs.from(target).contains(&source));
            })?;
        }
        Ok(Self {
            states,
            arcs,
            goals,
            undone,
        })
    }

    pub(super) fn is_reversible(&self) -> bool {
        self.undone == self.arcs.len()
    }

    /// The nodes with one neighbour in either direction, other than the start and the goals.
    pub(super) fn dead_ends(&self, cancel: &Cancel) -> Result<Vec<u32>> {
        const NONE: u32 = u32::MAX;
        const SEVERAL: u32 = u32::MAX - 1;
        let mut neighbours = vec![NONE; self.arcs.nodes() as usize];
        self.arcs.for_each(cancel, |source, target| {
            for (node, neighbour) in [(source, target), (target, source)] {
                let known = &mut neighbours[node as usize];
                *known = if [NONE, neighbour].contains(known) {
                    neighbour
                } else {
                    SEVERAL
                };
            }
        })?;
        for &end in self.goals.iter().chain(&[0]) {
            neighbours[end as usize] = SEVERAL;
        }
        let nodes = 0..self.arcs.nodes();
        Ok(nodes
            .filter(|&node| neighbours[node as usize] != SEVERAL)
            .collect())
    }
}
