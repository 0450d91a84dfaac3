//! Runs mutants on inputs that the original passes, to see which are caught.

use crate::execute::Output;
use crate::inputs::Sample;
use crate::judging::{Assessment, Executor, Prepared, Trial};
use crate::mutation::{Mutant, Mutants};
use crate::oracle::Oracle;
use crate::project::Case;
use anyhow::{Result, bail};
use judge_base::interrupt::cancelled;
use judge_base::progress::Progress;
use judge_base::verdict::Verdict;
use rayon::prelude::*;
use std::time::Duration;

/// A mutant is stopped after so many times what the unchanged code takes, and this much more.
const TIME_FACTOR: u32 = 4;
const SPARE_TIME: Duration = Duration::from_millis(60);
/// Small cases are read and run together, up to so many and so many bytes each.
const BATCH_CASES: usize = 32;
const BATCH_BYTES: u64 = 2000;
/// Where a run alone takes longer than this, a worker gets a whole batch.
const SLOW_START: Duration = Duration::from_millis(5);

/// An input with its answer, which the unchanged code passes within `limit`.
pub struct Test {
    pub sample: Sample,
    pub answer: Option<Output>,
    limit: Duration,
}

impl Test {
    /// Or how the unchanged code fails it.
    pub fn new(
        mutants: &Mutants,
        sample: Sample,
        answer: Option<Output>,
    ) -> Result<Self, Box<Assessment>> {
        let unchanged = mutants.get(0);
        let time_limit = Some(unchanged.time_limit() * 2 * TIME_FACTOR);
        let run = unchanged.assess(Trial { time_limit, ..sample.trial(answer.as_ref()) });
        if !run.verdict.is_pass() {
            return Err(Box::new(run));
        }
        Ok(Self { limit: run.cpu() * TIME_FACTOR + SPARE_TIME, sample, answer })
    }

    fn trial(&self) -> Trial<'_> {
        Trial { time_limit: Some(self.limit), ..self.sample.trial(self.answer.as_ref()) }
    }

    pub fn run(&self, mutant: &Mutant) -> Assessment {
        mutant.assess(self.trial())
    }
}

/// For each trial that a worker got to, whether the mutant passes it there.
fn warm_passes(mutant: &Mutant, tests: &[Test]) -> Vec<bool> {
    let trials: Vec<Trial> = tests.iter().map(Test::trial).collect();
    let passes = |(output, trial): (&Option<Output>, &Trial)| {
        let Some(output) = output else { return false };
        mutant.compare(*trial, output).is_ok_and(|it| it.verdict.is_pass())
    };
    mutant.quick_outputs(&trials).iter().zip(&trials).map(passes).collect()
}

/// The project's cases, as tests of one solution's mutants.
pub struct Suite<'s, 'a> {
    pub original: &'s Prepared<'a>,
    pub mutants: &'s Mutants<'a>,
    pub oracle: &'s Oracle<'a>,
    pub progress: &'s dyn Progress,
}

impl Suite<'_, '_> {
    /// Those of `alive` that pass every case. The smallest cases come first.
    pub fn survivors(&self, mut alive: Vec<u64>) -> Result<Vec<u64>> {
        let mut cases: Vec<(u64, &Case)> =
            self.original.judge.problem.cases.iter().map(|it| (it.input_size(), it)).collect();
        cases.sort_by_key(|(size, _)| *size);
        let batches = cases
            .chunk_by(|_, (next_size, _)| *next_size <= BATCH_BYTES)
            .flat_map(|run| run.chunks(BATCH_CASES));
        for batch in batches.take_while(|_| !cancelled()) {
            let mut tests: Vec<Test> =
                batch.par_iter().map(|(_, case)| self.test(case)).collect::<Result<_>>()?;
            // A short input may still take long, and most mutants fail the first that they meet.
            tests.sort_by_key(|test| test.limit);
            let (unchanged, started) = (self.mutants.get(0), std::time::Instant::now());
            let is_slow = tests.len() > 1
                && tests[0].run(&unchanged).verdict.is_pass()
                && started.elapsed() > SLOW_START;
            let is_warm = is_slow && warm_passes(&unchanged, &tests) == vec![true; tests.len()];
            let survives = |number: &u64| {
                let mutant = self.mutants.get(*number);
                let warm = if is_warm { warm_passes(&mutant, &tests) } else { Vec::new() };
                let is_caught = warm.contains(&false)
                    || tests[warm.len()..].iter().any(|it| it.run(&mutant).verdict.is_fault());
                self.progress.advance(is_caught.into());
                !is_caught
            };
            alive = alive.into_par_iter().with_max_len(1).filter(survives).collect();
        }
        Ok(alive)
    }

    fn test(&self, case: &Case) -> Result<Test> {
        let sample = Sample::of_case(case, self.original.judge.read_mode())?;
        let answer = self.oracle.answer(&sample).into_output();
        let run = match Test::new(self.mutants, sample.clone(), answer) {
            Ok(test) => return Ok(test),
            Err(run) => run,
        };
        let own = self.original.assess(sample.trial(self.oracle.answer(&sample).output()));
        let (name, case) = (&self.original.solution.name, &case.name);
        match own.verdict {
            Verdict::Je => bail!(own.message.unwrap_or_default()),
            verdict if verdict.is_fault() => bail!(
                "{name} gets {verdict} on {case}; mutate needs a solution that passes every case"
            ),
            _ => bail!(
                "{name} gets {} on {case} once its mutants are built in; name another solution\n{}",
                run.verdict,
                run.message.unwrap_or_default()
            ),
        }
    }
}
