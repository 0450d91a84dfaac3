//! Who says what is right during a search: the reference, and beyond it a vote.

use super::supply::Sample;
use crate::check::{Arena, Assessment, Contestant, Input, Oracle, Tally, Trial};
use crate::execute::Output;
use crate::process::cancelled;
use crate::text::quote;
use crate::text::units::grouped;
use crate::verdict::Verdict;
use anyhow::{Result, bail, ensure};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// What a batch may take before it is tried one by one, and a brute force before it is let off.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Panel<'a> {
    pub arena: &'a Arena<'a>,
    reference: Option<&'a Contestant>,
    is_brute_force: bool,
    /// Knows the accepted solutions, who vote where the reference cannot answer.
    oracle: Option<&'a Oracle<'a>>,
    entrants: &'a [&'a Contestant],
    /// Whether a crash of the reference is its own fault, and not the input's.
    pub(super) trusts_inputs: bool,
    /// The largest size that the reference can take.
    reach: AtomicU64,
    pub(super) has_compared: AtomicBool,
    failures: Mutex<Failures>,
}

/// The inputs on which the reference itself has failed.
#[derive(Default)]
struct Failures {
    count: u64,
    smallest: Option<Find>,
}

/// A confirmed result on one input.
pub struct Find {
    pub input: Input,
    pub answer: Option<Output>,
    pub answered_by: Option<String>,
    pub is_by_reference: bool,
    /// Whether as many solutions gave another answer.
    pub is_tied: bool,
    pub assessment: Assessment,
}

pub enum Ruling {
    Reference(Output),
    Vote(Tally),
    /// Nobody can answer, so only a crash or a time-out shows.
    Open,
    /// The reference fails on it.
    Void,
}

impl Ruling {
    pub(super) fn answer(&self) -> Option<&Output> {
        match self {
            Self::Reference(output) | Self::Vote(Tally { output, .. }) => Some(output),
            _ => None,
        }
    }
}

/// How a batch is to be tried.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// Only this verdict counts as a failure.
    pub verdict: Option<Verdict>,
    pub time_limit: Option<Duration>,
    pub deadline: Option<Instant>,
}

impl Terms {
    pub fn counts(&self, verdict: Verdict) -> bool {
        verdict.is_failure() && self.verdict.is_none_or(|wanted| wanted == verdict)
    }

    pub fn is_over(&self) -> bool {
        cancelled() || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

impl<'a> Panel<'a> {
    /// Nobody answers, so only a crash or a time-out shows.
    pub fn empty(arena: &'a Arena<'a>) -> Self {
        Self {
            arena,
            reference: None,
            is_brute_force: false,
            oracle: None,
            entrants: &[],
            trusts_inputs: true,
            reach: AtomicU64::new(u64::MAX),
            has_compared: AtomicBool::new(false),
            failures: Mutex::default(),
        }
    }

    /// One solution answers, and where it fails the input is void.
    pub fn trusting(arena: &'a Arena<'a>, authority: &'a Contestant) -> Self {
        Self { reference: Some(authority), trusts_inputs: false, ..Self::empty(arena) }
    }

    /// The oracle's reference answers. `may_be_slow` lets it off sooner than a time limit would.
    pub fn of(
        oracle: &'a Oracle<'a>,
        entrants: &'a [&'a Contestant],
        may_be_slow: bool,
        trusts_inputs: bool,
    ) -> Self {
        Self {
            reference: oracle.reference().and_then(|built| built.as_ref().ok()),
            is_brute_force: may_be_slow || oracle.is_brute_force(),
            oracle: Some(oracle),
            entrants,
            trusts_inputs,
            ..Self::empty(oracle.arena)
        }
    }

    pub fn has_compared(&self) -> bool {
        self.has_compared.load(Relaxed) || self.arena.problem.interactor.is_some()
    }

    fn failures(&self) -> MutexGuard<'_, Failures> {
        self.failures.lock().expect("no panic holds the lock")
    }

    /// The reference's smallest failure, where the input is known to be valid.
    pub fn reference_failure(&self) -> Option<(&'a Contestant, Find)> {
        self.reference.zip(self.failures().smallest.take().filter(|_| self.trusts_inputs))
    }

    /// How many inputs were dropped as invalid since the reference failed on them, and how it
    /// failed.
    pub fn dropped(&self) -> Option<(u64, String)> {
        let failures = self.failures();
        let find = failures.smallest.as_ref().filter(|_| !self.trusts_inputs)?;
        let input = find.input.text();
        let how = find.assessment.message.as_deref().unwrap_or_default();
        Some((failures.count, format!("on {}: {how}", quote(input.trim_ascii_end()))))
    }

    pub fn notes(&self) -> Vec<String> {
        let reach = self.reach.load(Relaxed);
        let beyond = match self.voters().len() {
            ..2 => "only crashes and time-outs could show".to_owned(),
            voters => format!("the problem's {voters} solutions were compared with each other"),
        };
        match self.reference {
            _ if self.arena.problem.interactor.is_some() => Vec::new(),
            None => vec![format!("there is no reference, so {beyond}; --reference FILE names one")],
            Some(_) if reach < u64::MAX => vec![format!(
                "the reference is too slow above size {}; beyond that {beyond}",
                grouped(reach)
            )],
            Some(_) => Vec::new(),
        }
    }

    /// Those who are not on trial come first, and so win a tie.
    fn voters(&self) -> Vec<&Contestant> {
        let is_entrant = |other: &&Contestant| {
            self.entrants.iter().any(|entrant| entrant.solution.path == other.solution.path)
        };
        let others =
            self.oracle.into_iter().flat_map(Oracle::accepted).filter(|other| !is_entrant(other));
        others.chain(self.entrants.iter().copied()).collect()
    }

    pub(super) fn in_bulk(&self, contestant: &Contestant, trials: &[Trial]) -> Option<Vec<Output>> {
        let trials: Vec<Trial> = trials
            .iter()
            .map(|trial| Trial {
                time_limit: Some(PATIENCE.min(contestant.runner.limits.cpu)),
                ..*trial
            })
            .collect();
        let outputs = Some(&trials)
            .filter(|trials| trials.len() > 1)
            .and_then(|trials| self.arena.outputs_in_bulk(contestant, trials))?;
        Some(outputs.into_iter().map(|(output, _)| output).collect())
    }

    pub fn rulings(&self, samples: &[Sample], terms: Terms) -> Result<Vec<Ruling>> {
        let mut rulings: Vec<Ruling> = samples.iter().map(|_| Ruling::Open).collect();
        if self.arena.problem.interactor.is_none() {
            if let Some(reference) = self.reference {
                self.consult(reference, samples, &mut rulings, terms)?;
            }
            self.vote(samples, &mut rulings, terms);
        }
        Ok(rulings)
    }

    /// For one input, alone.
    pub(super) fn ruling(&self, sample: &Sample) -> Result<Ruling> {
        Ok(self.rulings(std::slice::from_ref(sample), Terms::default())?.remove(0))
    }

    fn consult(
        &self,
        reference: &Contestant,
        samples: &[Sample],
        rulings: &mut [Ruling],
        terms: Terms,
    ) -> Result<()> {
        let reach = self.reach.load(Relaxed);
        let asked: Vec<_> =
            samples.iter().zip(rulings).filter(|(it, _)| it.size <= reach).collect();
        let trials: Vec<Trial> = asked.iter().map(|(it, _)| Trial::new(&it.input, None)).collect();
        let mut outputs = self.in_bulk(reference, &trials).into_iter().flatten();
        let mut spent = Duration::ZERO;
        for (sample, ruling) in asked {
            *ruling = match outputs.next() {
                Some(output) => Ruling::Reference(output),
                None if terms.is_over() => Ruling::Void,
                None => self.ask_reference(reference, sample, &mut spent)?,
            };
        }
        Ok(())
    }

    /// Rules on the inputs that are still open.
    fn vote(&self, samples: &[Sample], rulings: &mut [Ruling], terms: Terms) {
        let open: Vec<_> =
            samples.iter().zip(rulings).filter(|(_, it)| matches!(it, Ruling::Open)).collect();
        let voters = if open.is_empty() { Vec::new() } else { self.voters() };
        if voters.len() < 2 {
            return;
        }
        let trials: Vec<Trial> = open.iter().map(|(it, _)| Trial::new(&it.input, None)).collect();
        let mut ballots: Vec<Vec<_>> = trials.iter().map(|_| Vec::new()).collect();
        for voter in voters {
            let mut outputs = self.in_bulk(voter, &trials).into_iter().flatten();
            for (trial, ballots) in trials.iter().zip(&mut ballots) {
                let alone =
                    || (!terms.is_over()).then(|| self.arena.assess(voter, *trial))?.into_output();
                ballots.extend(outputs.next().or_else(alone).map(|output| (voter, output)));
            }
        }
        for ((sample, ruling), ballots) in open.into_iter().zip(ballots) {
            if let Some(winner) = self.arena.tally(&sample.input, ballots) {
                *ruling = Ruling::Vote(winner);
            }
        }
    }

    /// `spent` is what the reference has used of this batch's time.
    fn ask_reference(
        &self,
        reference: &Contestant,
        sample: &Sample,
        spent: &mut Duration,
    ) -> Result<Ruling> {
        if sample.size > self.reach.load(Relaxed) {
            return Ok(Ruling::Open);
        }
        let time_limit = self.is_brute_force.then_some(PATIENCE.min(reference.runner.limits.cpu));
        let assessment =
            self.arena.assess(reference, Trial { time_limit, ..Trial::new(&sample.input, None) });
        let cpu = assessment.cpu();
        // Starting a runtime costs every input the same, and says nothing about size.
        if cpu > PATIENCE / 4 || reference.runner.entry().is_some() {
            *spent += cpu;
        }
        let is_dragging = self.is_brute_force && *spent > 2 * PATIENCE && cpu > PATIENCE / 40;
        if is_dragging || matches!(assessment.verdict, Verdict::Tle | Verdict::Mle) {
            self.reach.fetch_min(sample.size.saturating_sub(1), Relaxed);
        }
        Ok(match assessment.verdict {
            Verdict::Tle | Verdict::Mle => Ruling::Open,
            Verdict::Je if self.trusts_inputs => bail!(
                "the reference cannot be run on a generated input: {}",
                assessment.message.unwrap_or_default()
            ),
            Verdict::Ran => Ruling::Reference(assessment.into_output().unwrap_or_default()),
            _ => self.note_failure(sample, assessment).map(|()| Ruling::Void)?,
        })
    }

    fn note_failure(&self, sample: &Sample, assessment: Assessment) -> Result<()> {
        if !assessment.verdict.is_fault() || self.arena.objection(&sample.input)?.is_some() {
            return Ok(());
        }
        let mut failures = self.failures();
        let weight = |input: &Input| (input.text().len(), input.text().into_owned());
        failures.count += 1;
        if failures.smallest.as_ref().is_none_or(|it| weight(&sample.input) < weight(&it.input)) {
            failures.smallest = Some(self.find(sample, Ruling::Void, assessment));
        }
        Ok(())
    }

    pub(super) fn find(&self, sample: &Sample, ruling: Ruling, assessment: Assessment) -> Find {
        let is_by_reference =
            matches!(ruling, Ruling::Reference(_)) || self.arena.problem.interactor.is_some();
        let is_tied = matches!(ruling, Ruling::Vote(Tally { is_tied: true, .. }));
        let (answer, answered_by) = match ruling {
            Ruling::Reference(output) => {
                (Some(output), self.reference.map(|reference| reference.solution.name.clone()))
            }
            Ruling::Vote(tally) => (Some(tally.output), Some(tally.voters.join(", "))),
            _ => (None, None),
        };
        let input = sample.input.clone();
        Find { input, answer, answered_by, is_by_reference, is_tied, assessment }
    }

    pub(super) fn is_reference(&self, contestant: &Contestant) -> bool {
        self.reference.is_some_and(|reference| reference.solution.path == contestant.solution.path)
    }
}

/// A JE on a generated input ends a search, since nothing can be learnt from more of them.
pub(super) fn refuse_trouble(contestant: &Contestant, assessment: &Assessment) -> Result<()> {
    ensure!(
        assessment.verdict != Verdict::Je,
        "{} cannot be judged on a generated input: {}",
        contestant.solution.name,
        assessment.message.as_deref().unwrap_or_default()
    );
    Ok(())
}
