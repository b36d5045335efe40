//! Runs a plan. Short procedures are unrolled once, and handed out again at each later call.

use foldhash::{HashMap, HashSet};

use super::program::{Frame, Item, ProcedureId};
use crate::{Move, Plan, Run, Runs, Solution, State, num::UBig};

/// Past this many unrolled moves, the cache starts afresh.
const MAX_CACHED_MOVES: usize = 1 << 20;

/// A procedure with under this fraction of a run's moves is not worth a key.
const SHORTEST_KEYED_SHARE: usize = 32;
/// What an entry of the cache costs besides its moves, in moves.
const ENTRY_OVERHEAD: usize = 16;

impl Solution for Plan {
    fn start(&self) -> &State {
        &self.start
    }

    fn length(&self) -> &UBig {
        self.length_of(self.main())
    }

    /// Runs the program backward: a piece is where its latest move put it. A procedure that was
    /// already run backward can tell nothing new, so the cost is the plan's size.
    fn state_after(&self, moves: &UBig) -> State {
        let mut state = self.start.clone();
        let mut placed = vec![false; state.pieces() + 1];
        let mut stack = self.stack_after(moves);
        let callers = stack.len() - 1;
        for frame in &mut stack[..callers] {
            frame.next -= 1;
        }
        let mut visited = HashSet::default();
        while let Some(item) = self.step_back(&mut stack) {
            match item {
                Item::Move(step) => {
                    for change in step.changes() {
                        if !std::mem::replace(&mut placed[usize::from(change.piece)], true) {
                            state.apply(change);
                        }
                    }
                }
                Item::Call(procedure, offset) => {
                    if visited.insert((procedure, offset)) {
                        stack.push(self.end_of(procedure, offset));
                    }
                }
            }
        }
        state
    }

    fn runs(&self, skip: &UBig, run_length: usize) -> Box<dyn Runs + '_> {
        Box::new(PlanCursor::new(self, skip, run_length))
    }

    fn plan(&self) -> Option<&Plan> {
        Some(self)
    }
}

struct PlanCursor<'a> {
    plan: &'a Plan,
    stack: Vec<Frame>,
    run_length: usize,
    /// Moves that are too few to be worth a key.
    loose: Vec<Move>,
    unrolled: HashMap<(ProcedureId, u16), Vec<Move>>,
    cached_moves: usize,
}

impl<'a> PlanCursor<'a> {
    fn new(plan: &'a Plan, skip: &UBig, run_length: usize) -> Self {
        Self {
            plan,
            stack: plan.stack_after(skip),
            run_length: run_length.max(1),
            loose: Vec::new(),
            unrolled: HashMap::default(),
            cached_moves: 0,
        }
    }

    fn unroll(&mut self, procedure: ProcedureId, offset: u16) -> &[Move] {
        if self.cached_moves > MAX_CACHED_MOVES {
            self.unrolled.clear();
            self.cached_moves = 0;
        }
        self.unrolled.entry((procedure, offset)).or_insert_with(|| {
            let moves = moves_of(self.plan, procedure, offset);
            self.cached_moves += moves.len() + ENTRY_OVERHEAD;
            moves
        })
    }
}

/// The moves of a short procedure. A call that comes again is copied, and not run.
fn moves_of(plan: &Plan, procedure: ProcedureId, offset: u16) -> Vec<Move> {
    let count = |procedure| usize::try_from(plan.length_of(procedure)).expect("it is short");
    let mut moves = Vec::with_capacity(count(procedure));
    let mut beginnings = HashMap::default();
    let mut stack = vec![Frame::entering(procedure, offset)];
    while let Some(item) = peek(plan, &mut stack) {
        advance(&mut stack);
        match item {
            Item::Move(step) => moves.push(step),
            Item::Call(callee, offset) => match beginnings.insert((callee, offset), moves.len()) {
                // No procedure calls itself, so the earlier call is over.
                Some(first) => moves.extend_from_within(first..first + count(callee)),
                None => stack.push(Frame::entering(callee, offset)),
            },
        }
    }
    moves
}

/// The next item, with the offsets of its callers applied.
fn peek(plan: &Plan, stack: &mut Vec<Frame>) -> Option<Item> {
    loop {
        let frame = stack.last()?;
        match plan.items(frame.procedure).get(frame.next) {
            Some(item) => return Some(item.raised(frame.offset)),
            None => stack.pop(),
        };
    }
}

fn advance(stack: &mut [Frame]) {
    if let Some(frame) = stack.last_mut() {
        frame.next += 1;
    }
}

impl Runs for PlanCursor<'_> {
    fn next_run(&mut self) -> Option<Run<'_>> {
        self.loose.clear();
        while self.loose.len() < self.run_length {
            match peek(self.plan, &mut self.stack) {
                None => break,
                Some(Item::Move(step)) => {
                    advance(&mut self.stack);
                    self.loose.push(step);
                }
                Some(Item::Call(procedure, offset)) => {
                    let length =
                        usize::try_from(self.plan.length_of(procedure)).unwrap_or(usize::MAX);
                    let has_key = (self.run_length / SHORTEST_KEYED_SHARE..=self.run_length)
                        .contains(&length);
                    if has_key && !self.loose.is_empty() {
                        break;
                    }
                    advance(&mut self.stack);
                    if has_key {
                        let key = Some((procedure.index() as u64) << 16 | u64::from(offset));
                        return Some(Run {
                            moves: self.unroll(procedure, offset),
                            key,
                        });
                    } else if length > self.run_length {
                        self.stack.push(Frame::entering(procedure, offset));
                    } else {
                        let mut loose = std::mem::take(&mut self.loose);
                        loose.extend_from_slice(self.unroll(procedure, offset));
                        self.loose = loose;
                    }
                }
            }
        }
        (!self.loose.is_empty()).then_some(Run {
            moves: &self.loose,
            key: None,
        })
    }
}
