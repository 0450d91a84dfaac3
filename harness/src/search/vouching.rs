//! Whether an input may blame a solution, by the constraints, the validator and the answer together.

use super::Search;

use crate::inputs::{Sample, Space, Validity};
use crate::judging::Executor;
use crate::oracle::Answer;
use anyhow::Result;

impl<E: Executor> Search<'_, '_, E> {
    fn space(&self) -> Option<&Space> {
        self.trials.inputs.space.as_ref()
    }

    /// The oracle's answers. It notes in each sample what its answer tells of it.
    pub fn answers(&self, samples: &mut [Sample]) -> Vec<Answer> {
        let mut answers = self.oracle.answers(samples, self.deadline.or_sooner(self.end));
        let Some(space) = self.space() else { return answers };
        for (sample, answer) in samples.iter_mut().zip(&mut answers) {
            let (Some(output), None) = (answer.output(), sample.case()) else { continue };
            if sample.validity == Validity::Unverified && space.unusual_answer(output).is_some() {
                sample.is_usual = false;
            }
            if space.answer_complaint(output).is_some() {
                sample.validity = Validity::Invalid;
                *answer = Answer::Invalid;
            }
        }
        answers
    }

    /// For one input, alone.
    pub fn answer(&self, sample: &mut Sample) -> Answer {
        self.answers(std::slice::from_mut(sample)).remove(0)
    }

    /// With the validator's word and, if a line speaks of it, the answer's. Both may cost a process.
    pub fn validate(&self, sample: &Sample) -> Result<Validity> {
        let validity = self.trials.inputs.validate(sample, self.deadline)?;
        let restricted = self.space().filter(|space| space.model.restricts_answer());
        let is_settled = validity == Validity::Invalid || sample.case().is_some();
        // A search without answers only gathers crashes, for another search to vouch for.
        let (Some(space), false) = (restricted, is_settled || self.oracle.is_silent()) else {
            return Ok(validity);
        };
        Ok(match self.answer(&mut sample.clone()) {
            Answer::Invalid => Validity::Invalid,
            _ if self.oracle.overflows(space, sample) => Validity::Invalid,
            answer if answer.output().is_none() => Validity::Unverified,
            _ => validity,
        })
    }
}
