//! The count `hand`, where it does not follow from the steps: the slider's column joins the state.
//!
//! The column is two more digits at the fast end, since there may be more columns than positions.
//! They are `00` while the slider travels. Setting out and arriving cost 1 each, and a pin's run
//! along a shaft costs 2, so the least cost is twice the fewest moves by hand.

use foldhash::HashMap;

use super::slider::Slider;
use crate::num::UBig;
use crate::{Ceiling, Move, MoveSpec, Moves, Plan, Positions, Result, Solution, Spec, State};

const TRAVELLING: [u8; 2] = [0, 0];
const MOVES: Ceiling = Ceiling::new(
    "maze size",
    "a solution by hand, where shafts share a column,",
    20_000_000,
    "moves",
);
/// A run joins any two channels of one shaft, and each becomes a rule.
const RUNS: Ceiling = Ceiling::new(
    "maze size",
    "a slider that is counted by hand, where shafts share a column,",
    1_000,
    "pairs of channels that a shaft joins",
);

/// A maze puzzle between two states, with its slider as a part of the state.
#[derive(Debug)]
pub struct ByHand<'a> {
    slider: &'a Slider,
    /// Those at which the slider has a reason to stand, in order.
    columns: Vec<usize>,
    /// The positions of each digit.
    positions: u8,
    /// The start and the goal. Away from the mazes' own, the slider is at no column.
    ends: [(State, Option<usize>); 2],
}

impl<'a> ByHand<'a> {
    /// For two states that have a digit for each maze.
    pub fn new(slider: &'a Slider, start: State, goal: State) -> Result<Self> {
        let pairs = |count: usize| count * (count - 1) / 2;
        let shafts = slider.usable_shafts();
        let runs: usize = shafts.map(|(_, shaft)| pairs(shaft.channels.len())).sum();
        RUNS.check(&runs.into())?;
        let [start_column, goal_column] = slider.end_columns();
        let shafts = slider.usable_shafts().map(|(_, shaft)| shaft.column);
        let mut columns: Vec<usize> = shafts.chain([start_column, goal_column]).collect();
        columns.sort();
        columns.dedup();
        let start_column = (start == slider.start()).then_some(start_column);
        let goal_column = (goal == slider.goal()).then_some(goal_column);
        let to_spell_a_column = (columns.len() - 1).isqrt() as u8 + 2;
        Ok(Self {
            slider,
            positions: slider.positions().max(to_spell_a_column),
            columns,
            ends: [(start, start_column), (goal, goal_column)],
        })
    }

    /// The two digits for a column. Neither is 0, since both pieces of a window must move.
    fn digits(&self, column: usize) -> [u8; 2] {
        let index = self.columns.partition_point(|&other| other < column);
        let radix = usize::from(self.positions) - 1;
        [index / radix, index % radix].map(|digit| digit as u8 + 1)
    }

    /// The puzzle whose least `cost` gives the count.
    pub fn spec(&self) -> Spec {
        let pins_at = |column| -> String {
            let sets = self.slider.permits(column).into_iter();
            sets.map(|set| set.pattern(self.positions)).collect()
        };
        let slide = |&column: &usize| {
            MoveSpec::between(TRAVELLING, self.digits(column))
                .higher(pins_at(column))
                .lower("")
        };
        let mut moves: Vec<MoveSpec> = self.columns.iter().map(slide).collect();
        for (place, shaft) in self.slider.usable_shafts() {
            let below = self.slider.pieces() - 1 - place;
            let lower = format!(".{{{below}}}{}", State::new(self.digits(shaft.column)));
            for (index, &from) in shaft.channels.iter().enumerate() {
                let run = |&to: &u8| MoveSpec::between(from, to).lower(&lower).cost(2);
                moves.extend(shaft.channels[index + 1..].iter().map(run));
            }
        }
        let [start, goal] = self.ends.each_ref().map(|(pins, column)| {
            let slider = column.map_or(TRAVELLING, |column| self.digits(column));
            format!("{pins}{}", State::new(slider))
        });
        Spec {
            positions: Positions::Count(self.positions.into()),
            pieces: Some(self.slider.pieces() + TRAVELLING.len()),
            start,
            goal,
            moves,
            ..Spec::default()
        }
    }

    /// The moves by hand in a solution of that puzzle. At an end with no column, one is half made.
    pub fn count(&self, cost: UBig) -> UBig {
        let halves = self.ends.iter().filter(|(_, column)| column.is_none());
        (cost + halves.count()) / 2u8
    }

    /// The pieces' steps in a solution of that puzzle.
    pub fn steps(&self, solution: &dyn Solution) -> Result<Plan> {
        // Each slide is two moves there, and there is a run between any two slides.
        if solution.length() * 2u8 / 3u8 > MOVES.most.into() {
            return Err(MOVES.passed());
        }
        let columns = self.columns.iter();
        let column_at: HashMap<_, _> = columns
            .map(|&at| (State::new(self.digits(at)), at))
            .collect();
        let (start, mut column) = self.ends[0].clone();
        let mut steps = Vec::new();
        for step in Moves::replay(solution)? {
            if step.width() > 1 {
                column = column_at.get(&step.after()).copied();
                continue;
            }
            let piece = usize::from(step.piece) - TRAVELLING.len();
            let track = &self.slider.tracks[self.slider.pieces() - piece];
            let shaft =
                column.and_then(|at| track.shaft_between(step.from, step.to, &(at..at + 1)));
            let mut channels = shaft.expect("a pin moves in a shaft").channels.clone();
            let index = |end| channels.iter().position(|&other| other == end);
            if index(step.from) > index(step.to) {
                channels.reverse();
            }
            let pairs = channels.windows(2).skip_while(|pair| pair[0] != step.from);
            let pairs = pairs.take_while(|pair| pair[0] != step.to);
            steps.extend(pairs.map(|pair| Move::new(piece, pair[0], pair[1])));
        }
        Ok(Plan::of_moves(start, steps))
    }
}
