//! Looks for an input on which a solution fails, and makes it small. [`Search::run`] tries the
//! project's cases and then the schedule, on all threads. Each solution's failure is that of its
//! lowest-numbered trial, whichever thread gets there first.

mod aimed;
mod counterexample;
mod examine;
mod guide;
mod minimise;
mod queues;
mod standing;
#[cfg(test)]
mod tests;
mod vouching;

pub use counterexample::Counterexample;
pub use examine::Failure;
pub use standing::{Leak, Shortfall, Standing};

use crate::inputs::{Chunk, Sample, Trials, Validity};
use crate::judging::{Executor, Prepared};
use crate::oracle::Source;
use crate::oracle::{Answer, Oracle};
use crate::project::{Case, ReadMode};
use anyhow::{Result, bail};
use examine::Criteria;
use judge_base::interrupt::Deadline;
use judge_base::progress::Progress;
use judge_base::verdict::Verdict;
use queues::Queues;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub trials: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    /// When this share of the time, counted from now, is used.
    pub fn deadline(self, share: f64) -> Deadline {
        self.time.map_or(Deadline::NONE, |time| Deadline::after(time.mul_f64(share)))
    }
}

pub struct Search<'a, 'o, E = Prepared<'o>> {
    pub trials: &'a Trials<'a>,
    pub oracle: &'a Oracle<'o, E>,
    pub progress: &'a dyn Progress,
    /// That of the part of the work that is in hand. Each public method sets its own.
    deadline: Deadline,
    /// When all of its work ends, shrinking too.
    pub end: Deadline,
    /// The longest that one failure is shrunk for.
    pub shrinking_time: Duration,
    /// Whether it may ask for traces, which cost a build.
    pub traces: bool,
    /// How long it goes on past its budget, for the corners that it has not got to.
    pub overtime: Duration,
}

#[derive(Default)]
pub struct Searched {
    /// One for each solution.
    pub standings: Vec<Standing>,
    /// The reference's own first failure on a valid input, with the trial's number.
    pub reference_failure: Option<(u64, Failure)>,

    pub first_dropped: Option<Dropped>,
    pub cases_tried: usize,
    /// Whether time ran out, so that some trials before a failure may not have been made.
    pub was_cut_short: bool,
    /// The chunks of corners that have not been tried.
    pub corners_left: Vec<Chunk>,
}

/// An input on which the reference failed.
pub struct Dropped {
    pub trial: u64,
    pub sample: Sample,
    pub how: String,
}

/// What the threads of one search share.
struct Run<'a, 'o, E> {
    search: &'a Search<'a, 'o, E>,
    solutions: &'a [&'a E],
    searched: Mutex<Searched>,
    criteria: Criteria,
    error: OnceLock<anyhow::Error>,
}

impl<'a, 'o, E: Executor> Search<'a, 'o, E> {
    pub fn new(
        trials: &'a Trials<'a>,
        oracle: &'a Oracle<'o, E>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self {
            trials,
            oracle,
            progress,
            deadline: Deadline::NONE,
            end: Deadline::NONE,
            shrinking_time: minimise::SHRINKING_TIME,
            traces: true,
            overtime: Duration::ZERO,
        }
    }

    pub fn until(&self, deadline: Deadline) -> Self {
        Self { deadline: deadline.or_sooner(self.end), ..*self }
    }

    /// The cases come first, smallest first, for at most half the time.
    pub fn run(
        &self,
        solutions: &[&E],
        cases: (&[&Case], ReadMode),
        budget: Budget,
    ) -> Result<Searched> {
        self.run_with(solutions, cases, budget, Criteria::default())
    }

    /// The same, but only crashes count.
    pub fn run_for_crashes(
        &self,
        solution: &E,
        cases: (&[&Case], ReadMode),
        budget: Budget,
    ) -> Result<Searched> {
        self.run_with(
            &[solution],
            cases,
            budget,
            Criteria { verdict: Some(Verdict::Re), ..Criteria::default() },
        )
    }

    fn run_with(
        &self,
        solutions: &[&E],
        cases: (&[&Case], ReadMode),
        budget: Budget,
        criteria: Criteria,
    ) -> Result<Searched> {
        let search = &self.until(budget.deadline(1.0));
        let half_time = budget.deadline(0.5);
        let standings = solutions.iter().map(|_| Standing::default()).collect();
        let corners_left = self.trials.corners(budget.trials.unwrap_or(u64::MAX));
        let searched = Mutex::new(Searched { standings, corners_left, ..Searched::default() });
        let mut run = Run { search, solutions, searched, criteria, error: OnceLock::new() };

        let (mut cases, mode) = (cases.0.to_vec(), cases.1);
        cases.sort_by_cached_key(|case| case.input_size());
        let has_time = |_: &_| !half_time.has_passed();
        let cases = Mutex::new((0..).zip(cases).take_while(has_time));
        run.on_all_threads(|run| {
            let next = || cases.lock().expect("no panic holds the lock").next();
            while let Some((number, case)) =
                next().filter(|(number, _)| run.is_wanted(*number) && !run.should_stop())
            {
                // `run` and `check` report a case that cannot be read.
                let Ok(sample) = self.trials.inputs.of_case(case, mode) else { continue };
                run.try_batch(&[number], &mut [sample])?;
                run.searched().cases_tried += usize::from(!run.is_late());
            }
            Ok(())
        })?;
        for (standing, solution) in run.searched().standings.iter_mut().zip(solutions) {
            standing.start_trials();
            if standing.failure.as_ref().is_some_and(|it| it.source() != Some(Source::Reference)) {
                self.oracle.voters.exclude(solution.solution());
            }
        }
        if let Some((number, _)) = &mut run.searched().reference_failure {
            *number = 0;
        }

        let is_on_trial = solutions.iter().any(|it| self.oracle.is_reference(it));
        let reference = if is_on_trial { None } else { self.oracle.reference.as_deref() };
        let queues = Queues::new(self, solutions, reference, budget);
        run.on_all_threads(|run| run.work_through(&queues))?;
        run.searched().was_cut_short = run.is_late();
        let in_overtime = self.until(Deadline::after(self.overtime));
        let mut run = Run { search: &in_overtime, ..run };
        // Overtime is only for saying that nothing was found.
        if run.searched().standings.iter().any(|standing| standing.failure.is_none()) {
            let left = Mutex::new(Box::new(run.searched().corners_left.clone().into_iter()) as _);
            run.on_all_threads(|run| run.finish(&left))?;
        }
        Ok(std::mem::take(&mut *run.searched()))
    }
}

impl<E: Executor> Run<'_, '_, E> {
    fn searched(&self) -> MutexGuard<'_, Searched> {
        self.searched.lock().expect("no panic holds the lock")
    }

    fn is_wanted(&self, trial: u64) -> bool {
        self.searched().standings.iter().any(|standing| standing.wants(trial, true))
    }

    fn is_late(&self) -> bool {
        self.search.deadline.has_passed()
    }

    fn should_stop(&self) -> bool {
        self.is_late() || self.error.get().is_some()
    }

    fn on_all_threads(&mut self, work: impl Fn(&Self) -> Result<()> + Sync) -> Result<()> {
        // A helper that was stopped has not misbehaved.
        let attempt = || {
            if let Err(error) = work(self)
                && !self.is_late()
            {
                let _ = self.error.set(error);
            }
        };
        rayon::broadcast(|_| attempt());
        self.error.take().map_or(Ok(()), Err)
    }

    /// Returns the answers.
    fn try_batch(&self, numbers: &[u64], samples: &mut [Sample]) -> Result<Vec<Answer>> {
        let answers = self.search.answers(samples);
        for ((&number, sample), answer) in numbers.iter().zip(&*samples).zip(&answers) {
            if let Answer::Failed(_, run) = answer {
                self.note_dropped(number, sample, run.message.as_deref().unwrap_or_default())?;
            }
        }
        for (index, solution) in self.solutions.iter().enumerate().take_while(|_| !self.is_late()) {
            // After an unusual input has failed, the usual ones behind it are still to be tried.
            let mut from = 0;
            while let Some(&first) = numbers.get(from) {
                let wants = |is_usual| self.searched().standings[index].wants(first, is_usual);
                if !wants(true) {
                    break;
                }
                let criteria = Criteria { is_only_usual: !wants(false), ..self.criteria };
                let examined =
                    self.search.examine(solution, &samples[from..], &answers[from..], criteria)?;
                let standing = &mut self.searched().standings[index];
                if let Some(inputs) = examined.leak
                    && solution.is_function()
                {
                    standing.note_leak(first, inputs);
                }
                standing.differs |= examined.differs;
                let tried = from..from + examined.passed;
                samples[tried.clone()]
                    .iter()
                    .zip(&answers[tried])
                    .for_each(|(sample, answer)| standing.count(sample, answer));
                let Some(failure) = examined.failure else { break };
                let is_likely = failure.has_likely_input() && !failure.is_only_slow(*solution);
                if standing.failure.is_none() || (is_likely && !standing.is_likely) {
                    self.search.progress.found(&solution.solution().name, &failure.summary());
                }
                standing.fail(numbers[from + examined.passed], failure, is_likely);
                from += examined.passed + 1;
            }
        }
        Ok(answers)
    }

    /// The reference has failed on this input. That is its own fault only if the input is valid.
    fn note_dropped(&self, number: u64, sample: &Sample, how: &str) -> Result<()> {
        let mut searched = self.searched();
        if searched.first_dropped.as_ref().is_none_or(|first| number < first.trial) {
            searched.first_dropped =
                Some(Dropped { trial: number, sample: sample.clone(), how: how.to_owned() });
        }
        let is_first = |searched: &Searched| {
            searched.reference_failure.as_ref().is_none_or(|(earliest, _)| number < *earliest)
        };
        let (Some(reference), true) = (&self.search.oracle.reference, is_first(&searched)) else {
            return Ok(());
        };
        drop(searched);
        if self.search.trials.inputs.validate(sample, self.search.deadline)? != Validity::Valid {
            return Ok(());
        }
        let run = reference.assess(sample.trial(None).until(self.search.deadline));
        if run.verdict == Verdict::Je && sample.case().is_none() {
            bail!("the reference cannot be run on a generated input: {how}");
        }
        let mut searched = self.searched();
        // With no answer, nothing shows that the input meets the lines on it.
        let is_vouched_for =
            sample.case().is_some() || !self.search.trials.inputs.restricts_answer();
        let is_hang = run.verdict.is_out_of_resources() && sample.case().is_none();
        if run.verdict.is_fault() && is_vouched_for && !is_hang && is_first(&searched) {
            let sample = Sample { validity: Validity::Valid, ..sample.clone() };
            searched.reference_failure = Some((number, Failure::new(sample, None, run)));
        }
        Ok(())
    }
}
