//! Who says what is right during a search, and the trying of a batch of inputs on one solution.
//!
//! For speed a function runs a whole batch in one life of its globals. That only raises suspicion:
//! a failure counts once it has been repeated alone, against an answer that was given alone.

use super::supply::Sample;
use crate::check::{Arena, Assessment, Contestant, Input, Oracle, Trial};
use crate::execute::Output;
use crate::process::cancelled;
use crate::text::units::grouped;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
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
    trusts_inputs: bool,
    /// The largest size that the reference can take.
    reach: AtomicU64,
    has_compared: AtomicBool,
    reference_failure: Mutex<Option<Find>>,
}

/// A confirmed result on one input.
pub struct Find {
    pub input: Input,
    pub answer: Option<Output>,
    pub answered_by: Option<String>,
    pub is_by_reference: bool,
    pub assessment: Assessment,
}

pub enum Ruling {
    Reference(Output),
    Vote(Output, String),
    /// Nobody can answer, so only a crash or a time-out shows.
    Open,
    /// The reference fails on it.
    Void,
}

impl Ruling {
    fn answer(&self) -> Option<&Output> {
        if let Self::Reference(output) | Self::Vote(output, _) = self { Some(output) } else { None }
    }
}

/// What a batch showed of one solution.
#[derive(Default)]
pub struct Examined {
    pub find: Option<(usize, Find)>,
    pub leaks_state: bool,
    /// False if time ran out first.
    pub is_complete: bool,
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
    pub fn is_over(&self) -> bool {
        cancelled() || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

impl<'a> Panel<'a> {
    pub fn new(
        arena: &'a Arena<'a>,
        reference: Option<&'a Contestant>,
        is_brute_force: bool,
        oracle: Option<&'a Oracle<'a>>,
        entrants: &'a [&'a Contestant],
        trusts_inputs: bool,
    ) -> Self {
        Self {
            arena,
            reference,
            is_brute_force,
            oracle,
            entrants,
            trusts_inputs,
            reach: AtomicU64::new(u64::MAX),
            has_compared: AtomicBool::new(false),
            reference_failure: Mutex::new(None),
        }
    }

    pub fn has_compared(&self) -> bool {
        self.has_compared.load(Relaxed) || self.arena.problem.interactor.is_some()
    }

    pub fn reference_failure(&self) -> Option<Find> {
        self.reference_failure.lock().expect("no panic holds the lock").take()
    }

    pub fn notes(&self) -> Vec<String> {
        let reach = self.reach.load(Relaxed);
        let beyond = if self.voters().len() > 1 {
            "the solutions were compared with each other"
        } else {
            "only crashes and time-outs could show"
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

    fn in_bulk(&self, contestant: &Contestant, trials: &[Trial]) -> Option<Vec<Output>> {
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
        if self.arena.problem.interactor.is_some() {
            return Ok(rulings);
        }
        let trials = |places: &[usize]| {
            places.iter().map(|&place| Trial::new(&samples[place].input, None)).collect::<Vec<_>>()
        };
        if let Some(reference) = self.reference {
            let places: Vec<usize> = (0..samples.len())
                .filter(|&place| samples[place].size <= self.reach.load(Relaxed))
                .collect();
            match self.in_bulk(reference, &trials(&places)) {
                Some(outputs) => places
                    .iter()
                    .zip(outputs)
                    .for_each(|(&place, output)| rulings[place] = Ruling::Reference(output)),
                None => {
                    let mut spent = Duration::ZERO;
                    for &place in &places {
                        rulings[place] = if terms.is_over() {
                            Ruling::Void
                        } else {
                            self.ask_reference(reference, &samples[place], &mut spent)?
                        };
                    }
                }
            }
        }
        let open: Vec<usize> =
            (0..samples.len()).filter(|&place| matches!(rulings[place], Ruling::Open)).collect();
        let voters = if open.is_empty() { Vec::new() } else { self.voters() };
        if voters.len() > 1 {
            let trials = trials(&open);
            let alone = |voter: &Contestant| {
                trials
                    .iter()
                    .map(|trial| {
                        (!terms.is_over())
                            .then(|| self.arena.assess(voter, *trial).into_output())
                            .flatten()
                    })
                    .collect()
            };
            let of_voter = |voter: &&Contestant| {
                self.in_bulk(voter, &trials)
                    .map_or_else(
                        || alone(voter),
                        |outputs| outputs.into_iter().map(Some).collect::<Vec<_>>(),
                    )
                    .into_iter()
            };
            let mut ballots: Vec<_> = voters.iter().map(of_voter).collect();
            for (&place, trial) in open.iter().zip(&trials) {
                let cast = voters
                    .iter()
                    .zip(&mut ballots)
                    .filter_map(|(voter, outputs)| Some((*voter, outputs.next()??)));
                let winner = self.arena.tally(trial.input, cast.collect());
                rulings[place] = winner.map_or(Ruling::Open, |tally| {
                    Ruling::Vote(tally.output, tally.voters.join(", "))
                });
            }
        }
        Ok(rulings)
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
        // Starting a runtime costs every input the same, and says nothing about size.
        *spent += Some(assessment.cpu())
            .filter(|cpu| *cpu > PATIENCE / 4 || reference.runner.entry().is_some())
            .unwrap_or_default();
        if self.is_brute_force && *spent > 2 * PATIENCE && assessment.cpu() > PATIENCE / 40
            || matches!(assessment.verdict, Verdict::Tle | Verdict::Mle)
        {
            self.reach.fetch_min(sample.size.saturating_sub(1), Relaxed);
        }
        Ok(match assessment.verdict {
            Verdict::Tle | Verdict::Mle => Ruling::Open,
            Verdict::Je if self.trusts_inputs => bail!(
                "the reference cannot be run on a generated input: {}",
                assessment.message.unwrap_or_default()
            ),
            Verdict::Ran => Ruling::Reference(assessment.into_output().unwrap_or_default()),
            verdict => {
                let mut first = self.reference_failure.lock().expect("no panic holds the lock");
                let is_smaller = |first: &Find| {
                    (sample.input.text().len(), sample.input.text())
                        < (first.input.text().len(), first.input.text())
                };
                if verdict.is_fault()
                    && self.trusts_inputs
                    && first.as_ref().is_none_or(is_smaller)
                    && self.arena.objection(&sample.input)?.is_none()
                {
                    *first = Some(self.find(sample, Ruling::Void, assessment));
                }
                Ruling::Void
            }
        })
    }

    /// One input, alone, against an answer given alone. None if the input is void.
    pub fn confirm(
        &self,
        contestant: &Contestant,
        sample: &Sample,
        time_limit: Option<Duration>,
    ) -> Result<Option<Find>> {
        let is_own = self.is_reference(contestant);
        let ruling = self.rulings(std::slice::from_ref(sample), Terms::default())?.remove(0);
        if (matches!(ruling, Ruling::Void) && !is_own)
            || self.arena.objection(&sample.input)?.is_some()
        {
            return Ok(None);
        }
        let assessment = self
            .arena
            .assess(contestant, Trial { time_limit, ..Trial::new(&sample.input, ruling.answer()) });
        Ok(Some(self.find(sample, ruling, assessment)))
    }

    /// The first of the samples that the contestant fails.
    pub fn examine(
        &self,
        contestant: &Contestant,
        samples: &[Sample],
        rulings: &[Ruling],
        terms: Terms,
    ) -> Result<Examined> {
        let is_own = self.is_reference(contestant);
        let places: Vec<usize> = (0..samples.len())
            .filter(|&place| {
                is_own && self.trusts_inputs || !matches!(rulings[place], Ruling::Void)
            })
            .collect();
        let trials: Vec<Trial> = places
            .iter()
            .map(|&place| Trial {
                time_limit: terms.time_limit,
                ..Trial::new(&samples[place].input, rulings[place].answer())
            })
            .collect();
        self.has_compared
            .fetch_or(!is_own && trials.iter().any(|trial| trial.answer.is_some()), Relaxed);
        let outputs = (terms.verdict != Some(Verdict::Tle))
            .then(|| self.in_bulk(contestant, &trials))
            .flatten();
        let counts = |verdict: Verdict| {
            verdict.is_failure() && terms.verdict.is_none_or(|wanted| wanted == verdict)
        };
        let mut examined = Examined::default();
        for (index, (&place, trial)) in places.iter().zip(&trials).enumerate() {
            let together = outputs
                .as_ref()
                .filter(|_| !examined.leaks_state)
                .map(|outputs| self.arena.compare(contestant, *trial, &outputs[index]))
                .transpose()?;
            if together.as_ref().is_some_and(|assessment| !counts(assessment.verdict)) {
                continue;
            } else if terms.is_over() {
                return Ok(examined);
            }
            let alone = self.arena.assess(contestant, *trial);
            examined.leaks_state |= together.is_some() && alone.verdict.is_pass();
            let find = match alone.verdict {
                // An input that a solution's types cannot hold is no finding where it may be invalid.
                Verdict::Je if !self.trusts_inputs && alone.execution.is_none() => None,
                Verdict::Wa => self.confirm(contestant, &samples[place], terms.time_limit)?,
                // Only a wrong answer depends on the answer, and a time-out is dear to repeat.
                verdict if counts(verdict) && self.arena.objection(trial.input)?.is_none() => {
                    Some(self.find(&samples[place], Ruling::Open, alone))
                }
                _ => None,
            };
            if let Some(find) = find.filter(|find| counts(find.assessment.verdict)) {
                return Ok(Examined { find: Some((place, find)), is_complete: true, ..examined });
            }
        }
        Ok(Examined { is_complete: !terms.is_over() || outputs.is_some(), ..examined })
    }

    /// Adds the answer to a crash or a time-out that was found without one.
    pub fn with_answer(&self, find: Find, sample: &Sample) -> Result<Find> {
        let ruling = self.rulings(std::slice::from_ref(sample), Terms::default())?.remove(0);
        Ok(self.find(sample, ruling, find.assessment))
    }

    fn find(&self, sample: &Sample, ruling: Ruling, assessment: Assessment) -> Find {
        let is_by_reference =
            matches!(ruling, Ruling::Reference(_)) || self.arena.problem.interactor.is_some();
        let (answer, answered_by) = match ruling {
            Ruling::Reference(output) => {
                (Some(output), self.reference.map(|reference| reference.solution.name.clone()))
            }
            Ruling::Vote(output, voters) => (Some(output), Some(voters)),
            _ => (None, None),
        };
        Find { input: sample.input.clone(), answer, answered_by, is_by_reference, assessment }
    }

    fn is_reference(&self, contestant: &Contestant) -> bool {
        self.reference.is_some_and(|reference| reference.solution.path == contestant.solution.path)
    }
}
