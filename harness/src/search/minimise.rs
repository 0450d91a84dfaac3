//! Makes a failure smaller, and confirms the result in a new process.

use super::Search;
use super::examine::{Criteria, Failure};
use crate::inputs::{Inputs, Origin, Sample, Space, Validity};
use crate::judging::{Executor, Trial};
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_base::verdict::Verdict;
use judge_space::constraint::Instance;
use judge_space::shrink::{FreshTries, shrink};
use rayon::prelude::*;
use std::time::Duration;

pub const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// Every attempt on a time-out costs the limit itself, so those get only one part in so many.
const SHARE_OF_TIME_OUTS: u32 = 4;
/// Fresh inputs seldom help and may each be slow, so a try at them gets one part in so many.
const SHARE_OF_FRESH_TRIES: u32 = 5;
/// How many more seeds a generator gets for a smaller input, and within what time.
const MORE_SEEDS: u64 = 300;
const TIME_FOR_SEEDS: Duration = Duration::from_secs(3);

impl<E: Executor> Search<'_, '_, E> {
    /// The smallest input found with the same verdict. `trials` is how many the search has used.
    pub fn minimise(&self, solution: &E, mut failure: Failure, trials: u64) -> Result<Failure> {
        self.progress.stage(&format!("shrinking for {}", solution.solution().name), None);
        if matches!(failure.sample.origin, Origin::Generator) {
            let search = self.until(Deadline::after(TIME_FOR_SEEDS));
            failure = search.try_more_seeds(solution, failure, trials);
        }
        if let Some(space) = self.trials.inputs.usable_space()
            && let Ok(instance) = space.instance(&failure.sample.input)
            && space.model.is_valid(&instance)
        {
            failure = self.shrink(space, solution, instance, failure)?;
        }
        if failure.answer.is_none() {
            let (answer, sample) = (self.oracle.answer(&failure.sample), failure.sample.clone());
            let answered = Failure::new(sample, Some(answer), failure.assessment);
            failure = Failure { case: failure.case, is_minimal: failure.is_minimal, ..answered };
        }
        Ok(failure)
    }

    /// A generator's own output is valid, where a part of it may not be.
    fn try_more_seeds(&self, solution: &E, mut best: Failure, first: u64) -> Failure {
        let criteria = Criteria { verdict: Some(best.assessment.verdict), ..Criteria::default() };
        let weight = |sample: &Sample| (sample.size, sample.input.text().into_owned());
        let seeds: Vec<u64> = (first..first + MORE_SEEDS).collect();
        for wave in seeds.chunks(rayon::current_num_threads()) {
            if self.deadline.has_passed() {
                break;
            }
            let attempt = |&trial: &u64| {
                let sample = self.trials.generated(trial, self.deadline).ok()?;
                if sample.validity != Validity::Valid || weight(&sample) >= weight(&best.sample) {
                    return None;
                }
                let mut smaller = [sample];
                let answers = self.answers(&mut smaller);
                self.examine(solution, &smaller, &answers, criteria).ok()?.failure
            };
            let found = wave.par_iter().filter_map(attempt);
            let trusted = found.filter(|it| it.answer.is_none() || it.source() == best.source());
            best = trusted.min_by_key(|it| weight(&it.sample)).unwrap_or(best);
            self.progress.advance(wave.len() as u64);
        }
        best
    }

    fn shrink(
        &self,
        space: &Space,
        solution: &E,
        start: Instance,
        failure: Failure,
    ) -> Result<Failure> {
        let verdict = failure.assessment.verdict;
        // With nothing to vouch for the result, it should stay as plausible as it is.
        let keeps_usual =
            self.trials.inputs.doubt().is_some() && space.model_for(true).is_valid(&start);
        let model = space.model_for(keeps_usual);
        let fresh_tries = self.fresh_tries(solution, verdict);
        for time_limit in time_limits(space, solution, verdict) {
            let time = if time_limit.is_some() {
                self.shrinking_time / SHARE_OF_TIME_OUTS
            } else {
                self.shrinking_time
            };
            let deadline = Deadline::after(time).or_sooner(self.end);
            let criteria = Criteria {
                verdict: Some(verdict),
                time_limit,
                is_only_usual: keeps_usual && failure.sample.is_usual,
                is_tentative: !solution.is_function(),
            };
            let mut test = |candidates: &[Instance], deadline| {
                self.progress.advance(candidates.len() as u64);
                self.until(deadline).first_failing(space, solution, candidates, criteria)
            };
            let (smallest, is_minimal) =
                shrink(model, start.clone(), &mut test, deadline, fresh_tries);
            let is_same = smallest == model.settled(start.clone());
            if is_same && (verdict == Verdict::Tle || failure.case.is_some()) {
                return Ok(Failure { is_minimal, ..failure });
            }
            solution.rest();
            let sample =
                if is_same { failure.sample.clone() } else { Inputs::of_instance(space, smallest) };
            let confirmed = self.confirm(solution, &sample, None)?;
            if let Some(confirmed) = confirmed.filter(|it| it.assessment.verdict == verdict) {
                return Ok(Failure { is_minimal, case: failure.case, ..confirmed });
            }
        }
        Ok(failure)
    }

    fn fresh_tries(&self, solution: &E, verdict: Verdict) -> FreshTries {
        // Without a worker, each try costs a process.
        let usual = match solution.is_warm() {
            _ if self.trials.inputs.uses_generator() || verdict == Verdict::Tle => 0.0,
            true if solution.is_function() => 6000.0,
            true => 1000.0,
            false => 150.0,
        };
        FreshTries {
            count: (usual * self.shrinking_time.div_duration_f64(SHRINKING_TIME)) as usize,
            time: self.shrinking_time / SHARE_OF_FRESH_TRIES,
        }
    }

    /// A worker takes a batch at once. Other programs are started side by side, and the first in order
    /// wins.
    fn first_failing(
        &self,
        space: &Space,
        solution: &E,
        candidates: &[Instance],
        criteria: Criteria,
    ) -> Option<usize> {
        let is_batched = solution.is_warm() && criteria.time_limit.is_none();
        let together = if is_batched { candidates.len() } else { 1 };
        let examine = |(part, candidates): (usize, &[Instance])| {
            let all: Vec<Sample> =
                candidates.iter().map(|it| Inputs::of_instance(space, it.clone())).collect();
            let validities = self.trials.inputs.validate_quickly(all.iter(), self.deadline).ok()?;
            let (places, mut samples): (Vec<usize>, Vec<Sample>) = all
                .into_iter()
                .enumerate()
                .filter(|(place, _)| validities[*place] != Validity::Invalid)
                .unzip();
            let answers = self.answers(&mut samples);
            let examined = self.examine(solution, &samples, &answers, criteria).ok()?;
            examined.failure.map(|_| part * together + places[examined.passed])
        };
        let parts: Vec<(usize, &[Instance])> = candidates.chunks(together).enumerate().collect();

        parts
            .chunks(rayon::current_num_threads())
            .find_map(|wave| wave.par_iter().copied().find_map_first(examine))
    }
}

/// The limits to shrink under, in turn. An endless loop shows under a few times what the solution
/// takes to start and do nothing. A slow solution is shrunk only as far as it stays clearly slow,
/// so that the saved case fails on every run.
fn time_limits(space: &Space, solution: &impl Executor, verdict: Verdict) -> Vec<Option<Duration>> {
    const LEAST: Duration = Duration::from_millis(20);
    const MOST: Duration = Duration::from_millis(500);
    if verdict != Verdict::Tle {
        return vec![None];
    }
    let simplest = judge_space::generate::tiny(&space.model, 1).pop().map(|it| space.input(it));
    let idle = simplest
        .map(|it| solution.assess(Trial { time_limit: Some(MOST), ..Trial::new(&it, None) }));
    let short =
        idle.filter(|it| it.verdict.is_pass()).map_or(MOST, |it| (it.cpu() * 3).clamp(LEAST, MOST));
    vec![Some(short.min(solution.time_limit())), Some(solution.time_limit() * 5 / 4)]
}
