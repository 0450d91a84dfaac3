//! Answers for inputs that have none: from the reference, and beyond a brute force's reach from
//! two accepted solutions that agree.

use super::{Arena, Assessment, Contestant, Input, Trial};
use crate::build::Unbuilt;
use crate::execute::{Output, State};
use crate::project::Solution;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::sync::{Mutex, MutexGuard, OnceLock};

/// After so many time-outs in a row, a brute force is spared much larger inputs.
const PATIENCE: usize = 2;

pub enum Answer {
    Known(Output),
    /// Nobody can say, for this reason.
    Unknown(String),
    /// The reference is broken.
    Failed(String),
}

pub struct Oracle<'a> {
    pub arena: &'a Arena<'a>,
    reference: OnceLock<Option<Result<Contestant, Unbuilt>>>,
    accepted: OnceLock<Vec<Contestant>>,
    reach: Mutex<Reach>,
}

/// What a brute force's time-outs have shown.
#[derive(Default)]
struct Reach {
    in_a_row: usize,
    /// The bytes of the input at which the row began.
    size: usize,
    was_passed: bool,
}

impl Reach {
    /// A longer input is surely harder only when it is much longer.
    fn covers(&self, size: usize) -> bool {
        self.in_a_row < PATIENCE || size <= 2 * self.size + 100
    }

    fn note(&mut self, size: usize, is_too_much: bool) {
        self.in_a_row = if is_too_much { self.in_a_row + 1 } else { 0 };
        self.was_passed |= is_too_much;
        if self.in_a_row == 1 {
            self.size = size;
        }
    }
}

impl<'a> Oracle<'a> {
    pub fn new(arena: &'a Arena<'a>) -> Self {
        Self {
            arena,
            reference: OnceLock::new(),
            accepted: OnceLock::new(),
            reach: Mutex::default(),
        }
    }

    pub fn reference(&self) -> Option<&Result<Contestant, Unbuilt>> {
        self.reference
            .get_or_init(|| {
                self.arena.reference().map(|reference| self.arena.prepare(reference, State::Fresh))
            })
            .as_ref()
    }

    pub fn is_brute_force(&self) -> bool {
        self.arena.reference().is_some_and(|reference| reference.expectation.is_too_slow())
    }

    /// The solutions other than the reference that should be accepted and can be built.
    pub fn accepted(&self) -> &[Contestant] {
        self.accepted.get_or_init(|| {
            let is_other = |solution: &&Solution| !self.arena.is_reference(solution);
            let accepted = self
                .arena
                .problem
                .solutions
                .iter()
                .filter(is_other)
                .filter(|solution| solution.expectation.is_accepted());
            accepted
                .filter_map(|solution| self.arena.prepare(solution, State::Fresh).ok())
                .collect()
        })
    }

    /// The reference if it can run here, and an error if it is broken.
    pub fn sound_reference(&self) -> Result<Option<&Contestant>> {
        match self.reference() {
            Some(Err(unbuilt)) if unbuilt.verdict != Verdict::Skip => bail!(
                "the reference of {} cannot be built: {}",
                self.arena.problem.name,
                unbuilt.message
            ),
            other => Ok(other.and_then(|built| built.as_ref().ok())),
        }
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no panic holds the lock")
    }

    /// Whether some input was too much for a brute force.
    pub fn was_outgrown(&self) -> bool {
        self.reach().was_passed
    }

    /// Does some work with the reference on each item, in parallel. A brute force gets them one by
    /// one and smallest first, so that where it gives up does not depend on the threads.
    pub fn for_each<T: Sync, R: Send>(
        &self,
        items: &[T],
        size: impl Fn(&T) -> u64,
        work: impl Fn(&T) -> R + Send + Sync,
    ) -> Vec<R> {
        if !self.is_brute_force() {
            return items.par_iter().with_max_len(1).map(work).collect();
        }
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_cached_key(|&index| size(&items[index]));
        let mut results: Vec<_> =
            order.into_iter().map(|index| (index, work(&items[index]))).collect();
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Runs the reference. None where it is a brute force and the input is too much for it.
    pub fn assess(&self, reference: &Contestant, trial: Trial) -> Option<Assessment> {
        if !self.is_brute_force() {
            return Some(self.arena.assess(reference, trial));
        }
        let size = trial.input.text().len();
        if !self.reach().covers(size) {
            return None;
        }
        let assessment = self.arena.assess(reference, trial);
        let is_too_much = matches!(assessment.verdict, Verdict::Tle | Verdict::Mle);
        self.reach().note(size, is_too_much);
        (!is_too_much).then_some(assessment)
    }

    /// The reference's own answer. None where it is a brute force and runs out of time.
    pub fn ask_reference(&self, trial: Trial) -> Option<Answer> {
        let reference = match self.reference() {
            Some(Ok(reference)) => reference,
            Some(Err(unbuilt)) if unbuilt.verdict == Verdict::Skip => {
                return Some(Answer::Unknown(format!(
                    "the reference is skipped: {}",
                    unbuilt.message
                )));
            }
            Some(Err(unbuilt)) => {
                return Some(Answer::Failed(format!(
                    "the reference cannot be built: {}",
                    unbuilt.message
                )));
            }
            None => return Some(Answer::Unknown("the problem has no reference".to_owned())),
        };
        let assessment = self.assess(reference, Trial { answer: None, ..trial })?;
        let reason = assessment.message.clone().unwrap_or_default();
        Some(match assessment.verdict {
            Verdict::Skip => Answer::Unknown(reason),
            Verdict::Je => Answer::Failed(reason),
            verdict if verdict.is_fault() => Answer::Failed(format!(
                "the reference {} gets {verdict}: {reason}",
                reference.solution.name
            )),
            _ => Answer::Known(assessment.into_output().unwrap_or_default()),
        })
    }

    /// The output that more accepted solutions share than any other, if at least two do.
    pub fn consensus(&self, input: &Input) -> Option<Output> {
        let run = |contestant| {
            Some((
                contestant,
                self.arena.assess(contestant, Trial::new(input, None)).into_output()?,
            ))
        };
        let tally = self.arena.tally(input, self.accepted().iter().filter_map(run).collect())?;
        (tally.voters.len() >= 2 && !tally.is_tied).then_some(tally.output)
    }

    fn beyond_reach(&self, input: &Input) -> Answer {
        let reason = "it is too large for the reference, and no two accepted solutions agree on it";
        self.consensus(input).map_or_else(|| Answer::Unknown(reason.to_owned()), Answer::Known)
    }

    pub fn answer(&self, trial: Trial) -> Answer {
        self.ask_reference(trial).unwrap_or_else(|| self.beyond_reach(trial.input))
    }
}
