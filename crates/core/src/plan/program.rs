//! A solution as a program: procedures of moves and calls, with equal procedures shared.
//!
//! A procedure is added after those that it calls, so a total over a plan is one pass over its
//! procedures, and nothing here recurses.

use crate::{Move, State, num::UBig};

/// A procedure's place in its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProcedureId(u32);

impl ProcedureId {
    /// The index of this procedure's value in the result of [`Plan::fold`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One line of a procedure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// Make a move.
    Move(Move),
    /// Run another procedure, with every piece number raised by the offset.
    Call(ProcedureId, u16),
}

impl Item {
    /// The same, with every piece number raised by `offset`.
    #[inline]
    pub(super) fn raised(self, offset: u16) -> Self {
        match self {
            Self::Move(step) => Self::Move(step.raised(offset)),
            Self::Call(procedure, own) => Self::Call(procedure, own + offset),
        }
    }
}

#[derive(Clone, Debug)]
struct Procedure {
    items: Box<[Item]>,
    length: UBig,
}

/// The procedures of a plan that is being built.
#[derive(Clone, Debug, Default)]
pub struct Procedures(Vec<Procedure>);

impl Procedures {
    /// Adds a procedure. Calls that make no move are left out of it.
    pub fn add(&mut self, items: impl IntoIterator<Item = Item>) -> ProcedureId {
        let mut length = UBig::ZERO;
        let items = items.into_iter().filter(|item| {
            let moves = self.length_of(item);
            length += moves;
            !moves.is_zero()
        });
        let items = items.collect();
        self.0.push(Procedure { items, length });
        ProcedureId(self.0.len() as u32 - 1)
    }

    /// The plan that runs `main` from `start`.
    pub fn into_plan(self, start: State, main: ProcedureId) -> Plan {
        Plan {
            start,
            procedures: self,
            main,
        }
    }

    fn length_of(&self, item: &Item) -> &UBig {
        static ONE: UBig = UBig::ONE;
        match item {
            Item::Move(_) => &ONE,
            Item::Call(procedure, _) => &self.0[procedure.index()].length,
        }
    }
}

/// A place inside a running procedure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) procedure: ProcedureId,
    pub(crate) offset: u16,
    /// The index of the first item not yet begun.
    pub(crate) next: usize,
}

impl Frame {
    /// The place before a procedure's first item.
    pub(crate) fn entering(procedure: ProcedureId, offset: u16) -> Self {
        Self {
            procedure,
            offset,
            next: 0,
        }
    }
}

/// A solution made of procedures.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) start: State,
    procedures: Procedures,
    main: ProcedureId,
}

impl Plan {
    /// The plan that is just a list of moves.
    pub fn of_moves(start: State, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut procedures = Procedures::default();
        let main = procedures.add(moves.into_iter().map(Item::Move));
        procedures.into_plan(start, main)
    }

    /// The procedure that is the whole solution.
    pub fn main(&self) -> ProcedureId {
        self.main
    }

    /// The lines of a procedure.
    pub fn items(&self, procedure: ProcedureId) -> &[Item] {
        &self.procedures.0[procedure.index()].items
    }

    /// The number of moves that a procedure makes.
    pub fn length_of(&self, procedure: ProcedureId) -> &UBig {
        &self.procedures.0[procedure.index()].length
    }

    /// A value for every procedure, each made from its items and the values before it.
    pub fn fold<T>(&self, mut value: impl FnMut(&[Item], &[T]) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.procedures.0.len());
        for procedure in &self.procedures.0 {
            values.push(value(&procedure.items, &values));
        }
        values
    }

    /// The call stack just after `moves` moves.
    pub(crate) fn stack_after(&self, moves: &UBig) -> Vec<Frame> {
        let mut left = moves.clone();
        let mut stack = Vec::new();
        let mut frame = Frame::entering(self.main, 0);
        while !left.is_zero()
            && let Some(item) = self.items(frame.procedure).get(frame.next)
        {
            frame.next += 1;
            match (item, self.procedures.length_of(item)) {
                (&Item::Call(procedure, offset), length) if *length > left => {
                    stack.push(frame);
                    frame = Frame::entering(procedure, frame.offset + offset);
                }
                (_, length) => left -= length,
            }
        }
        stack.push(frame);
        stack
    }

    /// The place after a procedure's last item.
    pub(super) fn end_of(&self, procedure: ProcedureId, offset: u16) -> Frame {
        Frame {
            procedure,
            offset,
            next: self.items(procedure).len(),
        }
    }

    /// Goes back over one item, and gives it with the offsets of its callers applied. A call is not
    /// entered.
    #[inline]
    pub(super) fn step_back(&self, stack: &mut Vec<Frame>) -> Option<Item> {
        while stack.last()?.next == 0 {
            stack.pop();
        }
        let frame = stack.last_mut()?;
        frame.next -= 1;
        Some(self.items(frame.procedure)[frame.next].raised(frame.offset))
    }
}
