//! Tries a batch of inputs on one solution.
//!
//! For speed a function runs a whole batch in one life of its globals. That only raises suspicion:
//! a failure counts once it has been repeated alone, against an answer that was given alone.

use super::panel::{Find, Panel, Ruling, Terms};
use super::supply::Sample;
use crate::check::{Assessment, Contestant, Trial};
use crate::verdict::Verdict;
use anyhow::Result;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// What a batch showed of one solution.
#[derive(Default)]
pub struct Examined {
    pub find: Option<(usize, Find)>,
    pub leaks_state: bool,
    /// False if time ran out first.
    pub is_complete: bool,
}

impl Panel<'_> {
    /// The first of the samples that the contestant fails.
    pub fn examine(
        &self,
        contestant: &Contestant,
        samples: &[Sample],
        rulings: &[Ruling],
        terms: Terms,
    ) -> Result<Examined> {
        let is_own = self.is_reference(contestant);
        let is_tried = |place: &usize| {
            (is_own && self.trusts_inputs) || !matches!(rulings[*place], Ruling::Void)
        };
        let places: Vec<usize> = (0..samples.len()).filter(is_tried).collect();
        let trial = |&place: &usize| Trial {
            time_limit: terms.time_limit,
            ..Trial::new(&samples[place].input, rulings[place].answer())
        };
        let trials: Vec<Trial> = places.iter().map(trial).collect();
        self.has_compared.fetch_or(!is_own && trials.iter().any(|it| it.answer.is_some()), Relaxed);
        let outputs = match terms.verdict {
            Some(Verdict::Tle) => None,
            _ => self.in_bulk(contestant, &trials),
        };
        let mut examined = Examined::default();
        for (index, (&place, &trial)) in places.iter().zip(&trials).enumerate() {
            let output = outputs.as_ref().filter(|_| !examined.leaks_state).map(|it| &it[index]);
            let together =
                output.map(|it| self.arena.compare(contestant, trial, it)).transpose()?;
            if together.as_ref().is_some_and(|assessment| !terms.counts(assessment.verdict)) {
                continue;
            } else if terms.is_over() {
                return Ok(examined);
            }
            let alone = self.arena.assess(contestant, trial);
            examined.leaks_state |= together.is_some() && alone.verdict.is_pass();
            if let Some(find) = self.establish(contestant, &samples[place], alone, terms)? {
                return Ok(Examined { find: Some((place, find)), is_complete: true, ..examined });
            }
        }
        Ok(Examined { is_complete: !terms.is_over() || outputs.is_some(), ..examined })
    }

    /// The find that a run on its own amounts to, if any.
    fn establish(
        &self,
        contestant: &Contestant,
        sample: &Sample,
        alone: Assessment,
        terms: Terms,
    ) -> Result<Option<Find>> {
        let find = match alone.verdict {
            // An input that a solution's types cannot hold is no finding where it may be invalid.
            Verdict::Je if !self.trusts_inputs && alone.execution.is_none() => None,
            Verdict::Wa => self.confirm(contestant, sample, terms.time_limit)?,
            // Only a wrong answer depends on the answer, and a time-out is dear to repeat.
            verdict if terms.counts(verdict) && self.arena.objection(&sample.input)?.is_none() => {
                Some(self.find(sample, Ruling::Open, alone))
            }
            _ => None,
        };
        Ok(find.filter(|find| terms.counts(find.assessment.verdict)))
    }

    /// One input, alone, against an answer given alone. None if the input is void.
    pub fn confirm(
        &self,
        contestant: &Contestant,
        sample: &Sample,
        time_limit: Option<Duration>,
    ) -> Result<Option<Find>> {
        let ruling = self.ruling(sample)?;
        let is_void = matches!(ruling, Ruling::Void) && !self.is_reference(contestant);
        if is_void || self.arena.objection(&sample.input)?.is_some() {
            return Ok(None);
        }
        let trial = Trial { time_limit, ..Trial::new(&sample.input, ruling.answer()) };
        let assessment = self.arena.assess(contestant, trial);
        Ok(Some(self.find(sample, ruling, assessment)))
    }

    /// A crash or a time-out, with the answer that it was found without.
    pub fn with_answer(&self, sample: &Sample, assessment: Assessment) -> Result<Find> {
        Ok(self.find(sample, self.ruling(sample)?, assessment))
    }
}
