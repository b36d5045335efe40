//! Grades a move list.

use std::io::Read;

use crpuzzle_core::{Move, Result, State, Target, num::UBig};
use crpuzzle_movelist::{
    Distances, Exercise, Grade, Meaning, Request, Size, Trace, TraceRow, grade_moves,
};

use crate::Solver;

impl Solver {
    /// Sets whether a text that is checked must be one list in the manual's strict grammar, or
    /// have one as its last `<answer>` block. Any other text is then `Unreadable`.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Finds the move list in a text, and replays it against the rules. Memory does not grow with
    /// its length. A list that cannot be understood gets the verdict `Unreadable`, and is no error.
    ///
    /// If this solver has no size, and the list does not fit the usual one, it is graded at the
    /// size that it solves.
    ///
    /// ```
    /// use crpuzzle::{Solver, report::Verdict};
    ///
    /// let answer = "First the small disc.\n1. A -> B\n2. A -> C\n3. B -> C\n";
    /// let grade = Solver::open("hanoi")?.check(answer.as_bytes())?;
    /// assert_eq!((grade.verdict, grade.pieces, grade.lines), (Verdict::Optimal, 2, Some([2, 4])));
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn check(&self, list: impl Read) -> Result<Grade> {
        self.grade(list, Size::Inferred, None)
    }

    /// Like [`check`](Self::check), for a text that is in memory.
    pub fn check_text(&self, text: &str) -> Result<Grade> {
        self.check(text.as_bytes())
    }

    /// Like [`check`](Self::check), and calls `trace` for each legal move.
    pub fn check_and_trace(
        &self,
        list: impl Read,
        mut trace: impl FnMut(TraceRow) -> Result<()>,
    ) -> Result<Grade> {
        self.grade(list, Size::Inferred, Some(&mut trace))
    }

    /// Like [`check`](Self::check), for moves that need no reading. A fault's `line` is its place
    /// in the slice, from 1.
    ///
    /// ```
    /// use crpuzzle::{Move, Solver};
    ///
    /// let moves = [Move::new(1, 0, 1), Move::new(2, 0, 1)];
    /// let grade = Solver::open("hanoi")?.pieces(2).check_moves(&moves)?;
    /// assert_eq!(grade.first_illegal, Some(2));
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn check_moves(&self, moves: &[Move]) -> Result<Grade> {
        grade_moves(moves, self.exercise(Size::Inferred)?, &mut ToGoal(self))
    }

    /// The legal move that a request means in `state`, or why there is none.
    pub fn interpret(&self, request: Request, state: &State) -> Result<Meaning> {
        self.check_state("state", state, state.pieces())?;
        Ok(request.meaning(self.definition(), state))
    }

    /// `if_open` says what is done with the usual size where none is given.
    pub(super) fn grade(
        &self,
        list: impl Read,
        if_open: fn(Option<usize>) -> Size,
        trace: Option<Trace<'_>>,
    ) -> Result<Grade> {
        let exercise = self.exercise(if_open)?;
        self.memory
            .with_reader(|reader| reader.grade(list, exercise, &mut ToGoal(self), trace))
    }

    fn exercise(&self, if_open: fn(Option<usize>) -> Size) -> Result<Exercise<'_>> {
        let has_state = [&self.start, &self.goal]
            .iter()
            .any(|end| matches!(end, Target::State(_)));
        let size = match self.size_if_any()? {
            Some(pieces) if self.pieces.is_some() || has_state => Size::Given(pieces),
            usual => if_open(usual),
        };
        Ok(Exercise {
            definition: self.definition(),
            start: &self.start,
            goal: &self.goal,
            size,
            notation: self.notation,
            is_strict: self.is_strict,
            cancel: &self.limits.cancel,
        })
    }
}

/// Asks the engines, which keep what they find.
struct ToGoal<'a>(&'a Solver);

impl Distances for ToGoal<'_> {
    fn to_goal(&mut self, state: &State) -> Result<Option<UBig>> {
        let solver = self.0;
        solver
            .engines()
            .distance_to_goal(&solver.problem(), state, &mut solver.budget())
    }

    /// A plug-in may know the optimum at sizes where the other distances are past a limit.
    fn optimum(&mut self, start: &State) -> Result<Option<UBig>> {
        let solver = self.0;
        let own = solver.engines().own_solution(
            &solver.problem(),
            start.pieces(),
            &mut solver.budget(),
        )?;
        match own {
            Some(own) if own.optimal => Ok(Some(own.value.length().clone())),
            _ => self.to_goal(start),
        }
    }
}
