//! Tries a batch of inputs on one solution.
//!
//! For speed a warm worker runs a whole batch, a function's in one life of its globals. That only raises suspicion:
//! a failure counts once it has been repeated alone, against an answer that was given alone.

use super::Search;
use crate::inputs::{Sample, Validity};
use crate::judging::{Assessment, Executor, Trial};
use crate::oracle::{Answer, Known, Source};
use anyhow::{Result, ensure};

use judge_base::text::{clip, escape_line};
use judge_base::verdict::Verdict;
use std::time::Duration;

/// On an input of at most this size, a time-out is no matter of the runtime's speed.
const ENDLESS_BELOW: u64 = 6;

/// A confirmed result on one input, which the validator has seen.
pub struct Failure {
    pub sample: Sample,
    pub answer: Option<Known>,
    pub assessment: Assessment,
    /// The project's case that it is, or was shrunk from.
    pub case: Option<String>,
    /// Whether no single step makes it smaller.
    pub is_minimal: bool,
}

impl Failure {
    pub fn new(sample: Sample, answer: Option<Answer>, assessment: Assessment) -> Self {
        let answer = if let Some(Answer::Known(known)) = answer { Some(known) } else { None };
        let case = sample.case().map(|case| case.name.clone());
        Self { sample, answer, assessment, case, is_minimal: false }
    }

    /// Whether its input is valid, or at least like the problem's cases.
    pub fn has_likely_input(&self) -> bool {
        self.sample.validity == Validity::Valid || self.sample.is_usual
    }

    /// Whether it is a time-out that the site's faster runtime may not have.
    pub fn is_only_slow(&self, solution: &impl Executor) -> bool {
        self.assessment.verdict == Verdict::Tle
            && self.sample.size > ENDLESS_BELOW
            && self.sample.case().is_none()
            && solution.has_faster_runtime()
    }

    pub fn source(&self) -> Option<Source> {
        self.answer.as_ref().map(|known| known.source)
    }

    /// One line, for showing at once.
    pub(super) fn summary(&self) -> String {
        let text = self.sample.input.text();
        let text = text.trim_ascii_end();
        let lines = text[..text.len().min(300)].split(|&byte| byte == b'\n');
        let input = clip(&lines.map(escape_line).collect::<Vec<_>>().join(" ⏎ "), 50);
        let doubt =
            if self.sample.validity == Validity::Valid { "" } else { ", which may be invalid" };
        format!("{} on {input}{doubt}", self.assessment.verdict)
    }
}

/// Which failures count, and how the solution is run.
#[derive(Clone, Copy, Default)]
pub struct Criteria {
    pub verdict: Option<Verdict>,
    pub time_limit: Option<Duration>,
    pub is_only_usual: bool,
    /// Whether a worker's wrong answer counts without a run alone, since the caller confirms it.
    pub is_tentative: bool,
}

impl Criteria {
    fn counts(&self, verdict: Verdict) -> bool {
        verdict.is_failure() && self.verdict.is_none_or(|wanted| wanted == verdict)
    }
}

/// What a batch showed of one solution.
#[derive(Default)]
pub struct Examined {
    /// How many inputs it got through, before its failure or the deadline.
    pub passed: usize,
    pub failure: Option<Failure>,
    /// The inputs up to one that it fails only after the others.
    pub leak: Option<Vec<Sample>>,
    /// Whether any output was another than the answer, with no checker to say if it is right.
    pub differs: bool,
}

impl<E: Executor> Search<'_, '_, E> {
    pub(super) fn examine(
        &self,
        solution: &E,
        samples: &[Sample],
        answers: &[Answer],
        criteria: Criteria,
    ) -> Result<Examined> {
        let is_tried = |place: &usize| match &answers[*place] {
            _ if criteria.is_only_usual && !samples[*place].is_usual => false,
            Answer::Failed(..) => criteria.verdict.is_some() && self.oracle.is_reference(solution),
            // It has just given this answer itself.
            Answer::Known(it) => {
                it.source != Source::Vote || !it.by.contains(&solution.solution().name)
            }
            Answer::Unknown(_) => true,
            Answer::Invalid => false,
        };
        let places: Vec<usize> = (0..samples.len()).filter(is_tried).collect();
        let trial = |&place: &usize| Trial {
            time_limit: criteria.time_limit,
            deadline: self.deadline,
            ..samples[place].trial(answers[place].output())
        };
        let trials: Vec<Trial> = places.iter().map(trial).collect();
        let outputs = if criteria.verdict == Some(Verdict::Tle) {
            Vec::new()
        } else {
            solution.quick_outputs(&trials)
        };
        let (mut leak, mut differs) = (None, false);
        for (index, (&place, &trial)) in places.iter().zip(&trials).enumerate() {
            let output =
                if leak.is_some() { None } else { outputs.get(index).and_then(Option::as_ref) };
            let together = output.map(|output| solution.compare(trial, output)).transpose()?;
            differs |= together.as_ref().is_some_and(Assessment::differs);
            if together
                .as_ref()
                .is_some_and(|it| it.verdict != Verdict::Skip && !criteria.counts(it.verdict))
            {
                continue;
            }
            let mut failure = None;
            if let Some(warm) =
                together.as_ref().filter(|it| criteria.is_tentative && it.verdict == Verdict::Wa)
            {
                failure = self.vouch(&samples[place], Assessment::new(warm.verdict, None))?;
            } else if !self.deadline.has_passed() {
                let alone = solution.assess(trial);
                differs |= alone.differs();
                if together.is_some() && alone.verdict.is_pass() {
                    leak = Some(
                        places[..=index].iter().map(|&place| samples[place].clone()).collect(),
                    );
                }
                failure = self.establish(solution, &samples[place], alone, criteria)?;
            }
            if failure.is_some() || self.deadline.has_passed() {
                return Ok(Examined { passed: place, failure, leak, differs });
            }
        }
        Ok(Examined { passed: samples.len(), failure: None, leak, differs })
    }

    /// The failure that a run on its own amounts to, if any.
    fn establish(
        &self,
        solution: &E,
        sample: &Sample,
        alone: Assessment,
        criteria: Criteria,
    ) -> Result<Option<Failure>> {
        if !criteria.counts(alone.verdict) {
            return Ok(None);
        } else if alone.verdict == Verdict::Wa {
            let confirmed = self.confirm(solution, sample, criteria.time_limit)?;
            return Ok(confirmed.filter(|it| it.assessment.verdict == Verdict::Wa));
        }
        if alone.verdict == Verdict::Je {
            let validity = self.validate(sample)?;
            // An input that a solution's types cannot hold is no news where it may be invalid.
            let is_excused = validity != Validity::Valid && alone.execution.is_none();
            ensure!(
                is_excused || validity == Validity::Invalid || sample.case().is_some(),
                "{} cannot be judged on a generated input: {}",
                solution.solution().name,
                alone.message.unwrap_or_default()
            );
            return Ok(None);
        }
        // Only a wrong answer depends on the answer, and a time-out is dear to repeat.
        self.vouch(sample, alone)
    }

    /// A failure, unless the validator refuses its input.
    fn vouch(&self, sample: &Sample, assessment: Assessment) -> Result<Option<Failure>> {
        let validity = self.validate(sample)?;
        Ok((validity != Validity::Invalid)
            .then(|| Failure::new(Sample { validity, ..sample.clone() }, None, assessment)))
    }

    /// One input, alone, against an answer given alone. None if it is invalid or dropped.
    pub fn confirm(
        &self,
        solution: &E,
        sample: &Sample,
        time_limit: Option<Duration>,
    ) -> Result<Option<Failure>> {
        let mut sample = Sample { validity: self.validate(sample)?, ..sample.clone() };
        let answer = self.answer(&mut sample);
        let is_dropped =
            matches!(answer, Answer::Failed(..)) && !self.oracle.is_reference(solution);
        if is_dropped || sample.validity == Validity::Invalid {
            return Ok(None);
        }
        let trial = sample.trial(answer.output()).until(self.deadline);
        let assessment = solution.assess(Trial { time_limit, ..trial });
        Ok(Some(Failure::new(sample, Some(answer), assessment)))
    }
}
