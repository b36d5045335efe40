//! Turns the scan's verdicts into findings.
//!
//! The first rule with each sequence of lengths is classified. If a class or base is asked for,
//! that says nothing of the others, since they may part from it later. They wait until the scan
//! has finished, and are then taken up in further passes, the most promising first.

use std::collections::BTreeMap;

use crpuzzle_analysis::growth::Evidence;
use crpuzzle_core::{Limits, Result};
use crpuzzle_find::{
    Findings, Found, Precedents, Query, RuleRange, RuleVerdict, Stop, later_length,
};
use rayon::prelude::*;

use super::catalogue::Catalogue;
use super::describe::{cost, describe};
use super::event::Event;

/// Rules are classified side by side, and they vary, so each thread is given several.
const RULES_PER_THREAD: usize = 6;
/// A result waits for others for no more than this many of the scan's steps on each thread.
const PATIENCE: u64 = 8_000_000;
/// More rules than this could never be classified, so they are only counted.
const MOST_WAITING: usize = 1 << 20;
/// Comparing a rule with the precedents takes about this many of the scan's steps.
const STEPS_TO_COMPARE: u64 = 300;

type Listener<'a> = &'a mut dyn FnMut(Event<'_>) -> Result<()>;

/// A rule that has passed the scan.
struct CandidateRule {
    number: u128,
    /// Its steps from m = 1, as far as they have been measured.
    lengths: Vec<u32>,
}

/// Which of the rules that no precedent decides are classified.
#[derive(Clone, Copy, PartialEq, Eq)]
enum JudgingPass {
    /// The first with each sequence, as the scan gives them.
    Scan,
    /// The first with each sequence, once the rules have been measured at this size too.
    Later(usize),
    /// All those whose sequence's first rule was proved. The others would seldom be.
    Provable,
}

/// One search of one space, as far as it has come.
pub(super) struct SpaceSearch<'a> {
    limits: &'a Limits,
    query: &'a Query,
    catalogue: &'a Catalogue,
    listener: Listener<'a>,
    allowance: u64,
    work: u64,
    findings: Findings,
    unsolvable: u128,
    /// The index of the result that has each sequence of lengths.
    results: BTreeMap<Vec<u32>, usize>,
    /// For each sequence of which a rule has been classified, whether its class was proved.
    classified: BTreeMap<Vec<u32>, bool>,
    /// The rules that were classified side by side before their turn, by number.
    prepared: BTreeMap<u128, Found>,
    precedents: Precedents<'a>,
    waiting: Vec<CandidateRule>,
}

impl<'a> SpaceSearch<'a> {
    pub(super) fn new(
        limits: &'a Limits,
        query: &'a Query,
        catalogue: &'a Catalogue,
        allowance: u64,
        listener: Listener<'a>,
    ) -> Self {
        Self {
            limits,
            query,
            catalogue,
            listener,
            allowance,
            work: 0,
            findings: Findings::new(query),
            unsolvable: 0,
            results: BTreeMap::new(),
            classified: BTreeMap::new(),
            prepared: BTreeMap::new(),
            precedents: Precedents::new(query),
            waiting: Vec::new(),
        }
    }

    /// The findings, and the work that they took.
    pub(super) fn run(
        mut self,
        verdicts: impl Iterator<Item = Result<RuleRange>>,
    ) -> Result<(Findings, u64)> {
        self.take_verdicts(verdicts)?;
        for pieces in self.query.later_sizes() {
            self.take_waiting(JudgingPass::Later(pieces))?;
        }
        self.take_waiting(JudgingPass::Provable)?;
        let stop = self.stop();
        let mut findings = self.findings;
        findings.complete = findings.examined == findings.total;
        if findings.examined + findings.undecided + findings.unclassified < findings.total {
            // Verdicts that end early are those of parts that ran out of work.
            findings.stopped_by = stop.or(Some(Stop::Work));
        } else if findings.unclassified > 0 {
            findings.stopped_by = stop;
        }
        if self.query.wish().is_census() {
            findings.take_census(self.unsolvable);
        }
        Ok((findings, self.work))
    }

    fn stop(&self) -> Option<Stop> {
        if Some(self.results.len()) == self.query.wish().number {
            return Some(Stop::Number);
        }
        (self.work >= self.allowance).then_some(Stop::Work)
    }

    fn charge(&mut self, work: u64) {
        self.work = self.work.saturating_add(work);
    }

    fn report(&mut self) -> Result<()> {
        self.limits.cancel.check()?;
        (self.listener)(Event::Progress {
            examined: self.findings.examined,
            total: self.findings.total,
            results: self.results.len(),
        })
    }

    fn take_verdicts(
        &mut self,
        mut verdicts: impl Iterator<Item = Result<RuleRange>>,
    ) -> Result<()> {
        loop {
            let batch = self.gather(&mut verdicts)?;
            if batch.is_empty() {
                return Ok(());
            }
            for range in batch {
                self.take(range)?;
                if self.stop().is_some() {
                    return Ok(());
                }
            }
            self.report()?;
        }
    }

    /// Takes verdicts until there are enough new sequences for every thread, or it is time to
    /// speak, and classifies the first rule of each.
    fn gather(
        &mut self,
        verdicts: &mut impl Iterator<Item = Result<RuleRange>>,
    ) -> Result<Vec<RuleRange>> {
        let threads = rayon::current_num_threads();
        let wanted = self
            .query
            .wish()
            .number
            .map(|number| number - self.results.len());
        let enough = match wanted {
            Some(wanted) if self.query.asks_for_growth() => wanted.saturating_mul(threads),
            wanted => wanted.unwrap_or(usize::MAX),
        };
        let enough = enough.min(RULES_PER_THREAD * threads);
        let mut patience = (PATIENCE * threads as u64).min(self.allowance - self.work);
        let mut batch = Vec::new();
        let mut firsts = BTreeMap::new();
        for range in verdicts {
            let range = range?;
            if let RuleVerdict::Fits { number, lengths } = &range.verdict
                && !self.classified.contains_key(lengths)
                && self.precedents.decide(*number) != Some(false)
            {
                firsts.entry(lengths.clone()).or_insert(*number);
            }
            patience = patience.saturating_sub(range.work);
            batch.push(range);
            if patience == 0 || firsts.len() == enough {
                break;
            }
        }
        self.prepare(firsts.into_values().collect())?;
        Ok(batch)
    }

    fn prepare(&mut self, numbers: Vec<u128>) -> Result<()> {
        let (query, limits) = (self.query, self.limits);
        let numbers = numbers.into_par_iter().with_max_len(1);
        let described = numbers.map(|number| Ok((number, describe(query, number, limits)?)));
        self.prepared = described.collect::<Result<_>>()?;
        Ok(())
    }

    fn take(&mut self, range: RuleRange) -> Result<()> {
        self.charge(range.work);
        match range.verdict {
            RuleVerdict::Rejected => self.findings.examined += range.rules,
            RuleVerdict::Unsolvable => {
                self.findings.examined += range.rules;
                self.unsolvable += range.rules;
            }
            RuleVerdict::Undecided => self.findings.undecided += range.rules,
            RuleVerdict::Fits { number, lengths } => {
                let rule = CandidateRule { number, lengths };
                // Lengths that end early show that a rule is unsolvable, as was asked.
                if !self.query.asks_for_growth() || rule.lengths.len() < self.query.compared_to() {
                    return self.accept(&rule, range.rules, None);
                }
                self.findings.unclassified += range.rules;
                self.judge(rule, JudgingPass::Scan)?;
            }
        }
        Ok(())
    }

    fn take_waiting(&mut self, pass: JudgingPass) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.waiting).into_iter();
        while waiting.len() > 0 && self.stop().is_none() {
            let size = RULES_PER_THREAD * rayon::current_num_threads();
            let mut batch = Vec::from_iter(waiting.by_ref().take(size));
            let (query, limits, precedents) = (self.query, self.limits, &self.precedents);
            let is_open = |rule: &CandidateRule| precedents.decide(rule.number).is_none();
            let measure = |rule: &mut CandidateRule| {
                let (JudgingPass::Later(pieces), true) = (pass, is_open(rule)) else {
                    return Ok(0);
                };
                let (length, work) = later_length(query, rule.number, pieces, limits)?;
                rule.lengths.extend(length);
                Ok(work)
            };
            let work: Vec<u64> = batch.par_iter_mut().map(measure).collect::<Result<_>>()?;
            let due = batch
                .iter()
                .filter(|rule| is_open(rule) && self.is_due(rule, pass));
            let mut due = Vec::from_iter(due);
            due.dedup_by(|a, b| pass != JudgingPass::Provable && a.lengths == b.lengths);
            self.prepare(due.iter().map(|rule| rule.number).collect())?;
            for (rule, work) in batch.into_iter().zip(work) {
                if self.stop().is_some() {
                    break;
                }
                // On fewer threads, a rule that has since been decided would not have been measured.
                if self.precedents.decide(rule.number).is_none() {
                    self.charge(work);
                }
                self.judge(rule, pass)?;
            }
            self.report()?;
        }
        Ok(())
    }

    fn is_due(&self, rule: &CandidateRule, pass: JudgingPass) -> bool {
        let is_proved = self.classified.get(&rule.lengths);
        is_proved.is_none_or(|&is_proved| is_proved && pass == JudgingPass::Provable)
    }

    /// Settles whether a rule has the class and base that are asked for, or leaves it waiting.
    /// Only a proof counts against a rule.
    fn judge(&mut self, rule: CandidateRule, pass: JudgingPass) -> Result<()> {
        self.charge(STEPS_TO_COMPARE);
        let mut found = None;
        let fits = match self.precedents.decide(rule.number) {
            Some(fits) => fits,
            None if self.is_due(&rule, pass) => {
                let class = &found.insert(self.classify(&rule)?).classification;
                self.precedents.add(rule.number, class);
                match (
                    self.query.accepts(&class.fit),
                    self.precedents.decide(rule.number),
                ) {
                    (true, _) => true,
                    (false, Some(fits)) => fits,
                    (false, None) => return Ok(()),
                }
            }
            None => {
                if self.waiting.len() < MOST_WAITING {
                    self.waiting.push(rule);
                }
                return Ok(());
            }
        };
        self.findings.unclassified -= 1;
        if fits {
            return self.accept(&rule, 1, found);
        }
        self.findings.examined += 1;
        Ok(())
    }

    fn classify(&mut self, rule: &CandidateRule) -> Result<Found> {
        let found = match self.prepared.remove(&rule.number) {
            Some(found) => found,
            None => describe(self.query, rule.number, self.limits)?,
        };
        let fit = &found.classification.fit;
        self.charge(cost(fit));
        let is_proved = fit.evidence == Evidence::Proved;
        self.classified
            .entry(rule.lengths.clone())
            .or_insert(is_proved);
        Ok(found)
    }

    /// Counts some rules that fit. If their lengths are new, `rule` becomes a result.
    fn accept(&mut self, rule: &CandidateRule, rules: u128, found: Option<Found>) -> Result<()> {
        let compared = &rule.lengths[..rule.lengths.len().min(self.query.compared_to())];
        if !self.results.contains_key(compared) {
            let mut found = found.map_or_else(|| self.classify(rule), Ok)?;
            let sizes = 0..self.query.compared_to();
            found.lengths = sizes.map(|index| compared.get(index).copied()).collect();
            found.like = self.catalogue.like(&found)?;
            (self.listener)(Event::Found(&found))?;
            self.results.insert(compared.to_vec(), self.results.len());
            self.findings.results.push(found);
        }
        self.findings.results[self.results[compared]].alike += rules;
        self.findings.examined += rules;
        Ok(())
    }
}
