//! The quick ways to run a solution, which a search uses to look for a failure and never to prove one.

use super::{Executor, Prepared, Trial};
use crate::execute::{Call, Input, Output, Trace};

use judge_languages::Variant;
use judge_sandbox::Limits;
use std::time::Duration;

/// One slow input would hold up the rest of its batch, so a batch gives up soon.
const PATIENCE: Duration = Duration::from_millis(400);
const EXAMPLES: usize = 2;
const LARGEST_EXAMPLE: u64 = 1000;

impl Prepared<'_> {
    /// For a batch that begins with this trial.
    fn quick_limits(&self, first: &Trial) -> Limits {
        let cpu = PATIENCE.min(first.time_limit.unwrap_or(self.time_limit()));
        self.runner.limits.with_time(cpu).until(first.deadline)
    }

    pub(super) fn call_for(&self, trial: &Trial) -> Option<Call> {
        match self.runner.entry() {
            Some(entry) => {
                self.call(entry, trial.input, self.judge.expected(*trial).ok()?.as_deref()).ok()
            }
            None => Call::of_text(&trial.input.text()),
        }
    }

    /// Each example runs twice in the worker, which shows state that is kept between inputs.
    pub(super) fn agrees_with_worker(&self) -> bool {
        if self.runner.artifact.server.is_none() || self.judge.problem.interactor.is_some() {
            return false;
        }
        let cases =
            self.judge.problem.cases.iter().filter(|case| case.input_size() < LARGEST_EXAMPLE);
        let mut inputs: Vec<Input> =
            cases.filter_map(|case| self.judge.input_of(case).ok()).take(EXAMPLES).collect();
        inputs.extend(self.judge.generated_sample.clone());
        let calls: Vec<Call> =
            inputs.iter().chain(&inputs).filter_map(|it| Call::of_text(&it.text())).collect();
        let cold = |input| {
            self.assess(Trial::new(input, None))
                .into_output()
                .and_then(|it| Some(it.text().ok()?.into_owned()))
        };
        let warm = self.runner.run_many(&calls, &self.runner.limits);
        let expected: Vec<Option<Vec<u8>>> = inputs.iter().map(cold).collect();
        warm.iter().eq(expected.iter().chain(&expected))
    }

    /// A function's results, with their times. None if anything went wrong.
    pub(super) fn make_calls(
        &self,
        calls: &[Call],
        trials: &[Trial],
        limits: &Limits,
    ) -> Option<Vec<(Output, Duration)>> {
        let results = self.runner.call_many(calls, limits).ok()??;
        let output = |((mut returned, cpu), trial): (_, &Trial)| {
            self.convert_result(*trial, &mut returned);
            (Output::Value(returned), cpu)
        };
        Some(results.into_iter().zip(trials).map(output).collect())
    }

    /// For as many of the first trials as can be called.
    fn untimed_calls(&self, trials: &[Trial]) -> Vec<Call> {
        let mut calls: Vec<Call> = trials.iter().map_while(|it| self.call_for(it)).collect();
        calls.iter_mut().for_each(Call::skip_timing);
        calls
    }

    pub fn warm_outputs(&self, trials: &[Trial]) -> Vec<Option<Output>> {
        if trials.is_empty() || !self.is_warm() {
            return Vec::new();
        }
        let (calls, limits) = (self.untimed_calls(trials), self.quick_limits(&trials[0]));
        if calls.is_empty() {
            Vec::new()
        } else if self.is_function() {
            let results = self.make_calls(&calls, trials, &limits).unwrap_or_default();
            results.into_iter().map(|(output, _)| Some(output)).collect()
        } else {
            let printed = self.runner.run_many(&calls, &limits);
            printed.into_iter().map(|it| it.map(Output::Text)).collect()
        }
    }

    pub(super) fn traced_runs(&self, trials: &[Trial]) -> Option<Vec<Trace>> {
        let build = || Some(self.judge.variant_of(&self.solution, Variant::Traced)?.runner);
        if !self.is_warm() {
            return None;
        }
        let runner = self.traced.get_or_init(build).as_ref()?;
        Some(runner.trace_many(&self.untimed_calls(trials), &self.quick_limits(trials.first()?)))
    }
}
