//! What a search has shown of one solution, and whether that is enough to mean anything.

use super::Failure;
use crate::inputs::{Sample, Trials, Validity};
use crate::oracle::Answer;
use std::collections::HashSet;

/// Fewer answered trials than this say little of a large space.
const ENOUGH_TRIALS: u64 = 100;
/// The tiny inputs go up to about this size.
const TINY: u64 = 6;
/// A generator that gives fewer different inputs than this probably ignores its seed.
const ENOUGH_VARIETY: usize = 5;

#[derive(Default)]
pub struct Standing {
    pub failure: Option<Failure>,
    /// Whether that failure is one that a search may end on.
    pub(super) is_likely: bool,
    /// With a failure, its trial's number from 1, or 0 for one of the project's cases.
    pub trials: u64,
    /// How many trials it has passed, those after a failure too.
    pub passed: u64,
    pub leak: Option<Leak>,
    /// Whether the search got as far as trying the largest size.
    pub has_reached_largest: bool,
    pub lacks_corners: bool,
    pub differs: bool,
    /// Of the trials that it passed: those with an answer, and those that the reference failed on.
    pub answered: u64,
    pub dropped: u64,
    /// The largest size that it passed, and the largest with an answer.
    pub largest: u64,
    pub largest_answered: u64,
    /// How many inputs the validator was shown, and how many of them it accepted.
    checked: u64,
    accepted: u64,
    /// The inputs that a validating function or their answer kept from being tried.
    refused: u64,
    /// The first few different inputs.
    variety: HashSet<Vec<u8>>,
}

/// Calls in one life of a function's globals. It fails the last, and passes that alone.
pub struct Leak {
    first_trial: u64,
    pub inputs: Vec<Sample>,
}

/// Why a search that found nothing is inconclusive.
#[derive(Debug, PartialEq)]
pub enum Shortfall {
    NoChecker,
    MostDropped,
    NothingCompared,
    MostRefused,
    SameInputs,
    FewTrials,
    OnlyTiny,
    NoneLarge,
    CornersLeft,
}

impl Standing {
    pub fn failed(trials: u64, failure: Failure) -> Self {
        Self { trials, failure: Some(failure), ..Self::default() }
    }

    /// Whether a trial could still give a better failure: an earlier or a more plausible one.
    pub(super) fn wants(&self, trial: u64, is_usual: bool) -> bool {
        match &self.failure {
            None => true,
            Some(_) if self.is_likely => is_usual && trial < self.trials,
            Some(_) => is_usual || trial < self.trials,
        }
    }

    pub(super) fn fail(&mut self, trial: u64, failure: Failure, is_likely: bool) {
        if self.wants(trial, is_likely) {
            (self.trials, self.failure, self.is_likely) = (trial + 1, Some(failure), is_likely);
        }
    }

    /// The project's cases are no trials, so counting starts again after them.
    pub(super) fn start_trials(&mut self) {
        let Self { is_likely, differs, .. } = *self;
        *self = Self { failure: self.failure.take(), is_likely, differs, ..Self::default() };
    }

    /// Notes an input that it passed.
    pub(super) fn count(&mut self, sample: &Sample, answer: &Answer) {
        if let Answer::Invalid = answer {
            return self.note_refusal(Validity::Invalid);
        }
        self.passed += 1;
        self.trials += u64::from(self.failure.is_none());
        self.largest = self.largest.max(sample.size);
        match answer {
            Answer::Known(_) => {
                self.answered += 1;
                self.largest_answered = self.largest_answered.max(sample.size);
            }
            Answer::Failed(..) => self.dropped += 1,
            Answer::Unknown(_) | Answer::Invalid => {}
        }
        if self.variety.len() < ENOUGH_VARIETY {
            self.variety.insert(sample.input.text().into_owned());
        }
    }

    pub(super) fn note_leak(&mut self, first_trial: u64, inputs: Vec<Sample>) {
        if self.leak.as_ref().is_none_or(|known| first_trial < known.first_trial) {
            self.leak = Some(Leak { first_trial, inputs });
        }
    }

    pub(super) fn note_refusal(&mut self, validity: Validity) {
        self.refused += u64::from(validity == Validity::Invalid);
    }

    pub(super) fn note_spot_check(&mut self, validity: Validity) {
        self.checked += 1;
        self.accepted += u64::from(validity == Validity::Valid);
    }

    pub fn shortfall(&self, trials: &Trials) -> Option<Shortfall> {
        let needed = trials.space.map_or(ENOUGH_TRIALS, |it| it.count_bound().min(ENOUGH_TRIALS));
        let (checked, accepted) = (self.checked, self.accepted);
        let is_repeated =
            self.variety.len() < ENOUGH_VARIETY && self.trials >= 2 * ENOUGH_VARIETY as u64;
        let largest_allowed = trials.space.map_or(0, |space| space.model.sizes().high as u64);
        let beyond_tiny = (largest_allowed / 2).min(TINY);
        let rules = [
            (self.differs, Shortfall::NoChecker),
            (2 * self.dropped > self.trials, Shortfall::MostDropped),
            (self.answered < needed && self.refused > 4 * self.trials, Shortfall::MostRefused),
            (self.answered == 0 && self.trials > 0, Shortfall::NothingCompared),
            (
                self.answered >= needed && self.answered * accepted < needed * checked,
                Shortfall::MostRefused,
            ),
            (is_repeated && trials.space.is_none(), Shortfall::SameInputs),
            (self.trials >= needed && self.largest_answered < beyond_tiny, Shortfall::OnlyTiny),
            (self.answered < needed, Shortfall::FewTrials),
            (!self.has_reached_largest && self.largest < largest_allowed / 2, Shortfall::NoneLarge),
            (self.lacks_corners, Shortfall::CornersLeft),
        ];
        rules.into_iter().find_map(|(applies, shortfall)| applies.then_some(shortfall))
    }
}
