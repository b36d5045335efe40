//! The tables engine: good solutions at any size, and proofs and bounds for every size.

use std::sync::Arc;

use crpuzzle_analysis::theorem::Theorem;
use crpuzzle_core::{Budget, Engine, Result, Rules, Target};
use crpuzzle_proof::Subject;

use crate::backend::{Backend, Question, Registration, SharedSolution, decline, is_declined};
use crate::problem::{Answer, Lengths};
use crate::tables::{Bounded, Tables, bound_by_tables, prove_by_tables};

pub(crate) const TABLES: Registration = Registration {
    limit: "tables",
    engine: Engine::Tables,
    set_up: |materials, unit, budget| {
        let rules = materials.rules(unit, budget)?;
        Ok(Box::new(LatestTables {
            rules,
            kept: None,
            has_no_proof: false,
        }))
    },
};

struct LatestTables {
    rules: Rules,
    kept: Option<(TablesKey, Tables)>,
    /// Whether more work would not find the proof that it was set up for.
    has_no_proof: bool,
}

/// All that decides the tables. An answer does not depend on what was asked before.
#[derive(PartialEq)]
struct TablesKey {
    start: Target,
    goal: Target,
    largest: usize,
    work: u64,
}

impl LatestTables {
    fn solve(
        &mut self,
        question: &Question<'_>,
        budget: &mut Budget,
    ) -> Result<Answer<Option<Bounded>>> {
        question.start()?;
        let key = TablesKey {
            start: question.problem.start.clone(),
            goal: question.problem.goal.clone(),
            largest: question.largest,
            work: budget.left(),
        };
        let mut tables = match self.kept.take() {
            Some((kept, tables)) if kept == key => tables,
            _ => {
                let mut tables = Tables::new(&self.rules, &key.start, &key.goal, budget)?;
                // The smaller sizes of a range are solved on the way to its largest.
                if question.pieces < question.largest {
                    tables.solve(question.largest, &mut budget.clone())?;
                }
                tables
            }
        };
        let found = tables.solve(question.pieces, budget)?;
        let is_unsolvable = tables.is_unsolvable(question.pieces);
        self.kept = Some((key, tables));
        if found.is_none() && !is_unsolvable {
            return Err(decline(
                "the tables found no solution, which does not show that there is none",
            ));
        }
        Ok(Answer {
            optimal: found.as_ref().is_none_or(|found| found.is_optimal),
            engine: Engine::Tables,
            value: found,
        })
    }
}

impl Backend for LatestTables {
    fn lengths(&mut self, question: &Question<'_>, budget: &mut Budget) -> Result<Answer<Lengths>> {
        Ok(self
            .solve(question, budget)?
            .map(|found| found.map(|found| found.cost).into()))
    }

    fn solution(
        &mut self,
        question: &Question<'_>,
        budget: &mut Budget,
    ) -> Result<Answer<SharedSolution>> {
        Ok(self
            .solve(question, budget)?
            .map(|found| found.map(|found| Arc::new(found.plan) as _)))
    }

    fn prove(&mut self, subject: &Subject, budget: &mut Budget) -> Result<Theorem> {
        if self.has_no_proof {
            return Err(decline("the tables do not meet"));
        }
        prove_by_tables(subject, budget).inspect_err(|why| self.has_no_proof = is_declined(why))
    }

    fn prove_bound(&mut self, subject: &Subject, budget: &mut Budget) -> Result<Theorem> {
        bound_by_tables(subject, budget)
    }
}
