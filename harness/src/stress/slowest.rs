//! `--slowest`: climbs towards the input on which a solution takes longest.

use super::problem::ProblemStress;
use super::record::{SearchSummary, Stressed};
use crate::inputs::{Sample, Validity};
use crate::judging::{Assessment, Executor, Prepared};
use crate::search::{Budget, Failure};
use anyhow::{Result, ensure};
use judge_base::interrupt::{Deadline, interrupted};
use judge_base::text::units::{show_millis, to_millis};
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use judge_space::constraint::Instance;

/// The shares of the time at which climbing ends, and at which the reference must have answered.
const CLIMBING: f64 = 0.85;
const ANSWERING: f64 = 1.1;

struct Slowest {
    sample: Sample,
    instance: Option<Instance>,
    run: Assessment,
}

impl<'o> ProblemStress<'_, 'o> {
    pub fn slowest(
        &self,
        solutions: &[&Prepared<'o>],
        summary: &mut SearchSummary,
    ) -> Result<Vec<Stressed>> {
        let budget =
            Budget { time: self.budget.time.map(|it| it / solutions.len() as u32), ..self.budget };
        let mut records = Vec::new();
        for solution in solutions {
            self.search.progress.stage(&format!("climbing for {}", solution.solution.name), None);
            let (mut record, end) = (self.blank(solution), budget.deadline(ANSWERING));
            let slowest = self.climb(solution, &mut record.trials, budget.deadline(CLIMBING))?;
            summary.trials += record.trials;
            record.verdict = Verdict::Ran;
            record.conclusive = slowest.as_ref().is_some_and(|it| it.run.verdict != Verdict::Skip);
            record.message = (!record.conclusive)
                .then(|| format!("time ran out; {} searches longer", self.longer()));
            if let Some(slowest) = slowest {
                let failure = self.answer(solution, slowest, end);
                let example =
                    self.saved(self.example(solution, &failure)?, solution, &failure, &[]);
                record.verdict = example.verdict;
                let place = if example.verdict.is_fault() {
                    &mut record.counterexample
                } else {
                    &mut record.slowest
                };
                record.conclusive &=
                    !example.verdict.is_fault() || example.outcome(true) == Outcome::Failed;
                *place = Some(example);
            }
            records.push(record);
        }
        Ok(records)
    }

    /// The first input that it fails, or else the slowest.
    fn climb(
        &self,
        solution: &Prepared,
        trials: &mut u64,
        deadline: Deadline,
    ) -> Result<Option<Slowest>> {
        let (inputs, mut best) = (self.search.trials.inputs, None::<Slowest>);
        while *trials < self.budget.trials.unwrap_or(u64::MAX) && !deadline.has_passed() {
            let parent = best.as_ref().and_then(|best| best.instance.as_ref());
            let candidate = inputs.slow_candidate(parent, self.options.seed, *trials, deadline);
            *trials += 1;
            let candidate = if deadline.has_passed() { None } else { candidate? };
            let Some((sample, instance)) = candidate else { continue };
            self.search.progress.advance(1);
            let trial = sample.trial(None).until(deadline);
            let mut run = solution.assess(trial);
            let (name, how) = (&solution.solution.name, run.message.as_deref().unwrap_or_default());
            ensure!(
                run.verdict != Verdict::Je,
                "{name} cannot be judged on a generated input: {how}"
            );
            // A run that the deadline ended has still shown how long it takes at least.
            if run.verdict == Verdict::Skip && run.cpu() > solution.time_limit() {
                (run.verdict, run.message) =
                    (Verdict::Tle, Some("used more than the time limit".to_owned()));
            }
            let is_slower =
                |run: &Assessment| best.as_ref().is_none_or(|best| run.cpu() > best.run.cpu());
            // Noise only ever adds time, so a challenger is timed by its best of three.
            for _ in 0..2 {
                if !run.verdict.is_pass() || !is_slower(&run) {
                    break;
                }
                let again = solution.assess(trial);
                if again.verdict.is_pass() && again.cpu() < run.cpu() {
                    run = again;
                }
            }
            if interrupted() || !(run.verdict.is_fault() || is_slower(&run)) {
                continue;
            }
            let validity = self.search.validate(&sample)?;
            if validity != Validity::Invalid {
                self.search.progress.doing(&show_millis(to_millis(run.cpu())));
                let is_fault = run.verdict.is_fault();
                best = Some(Slowest { sample: Sample { validity, ..sample }, instance, run });
                if is_fault {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// Judges the run that was made, since another would cost as much again.
    fn answer(&self, solution: &Prepared, slowest: Slowest, deadline: Deadline) -> Failure {
        let Slowest { sample, mut run, .. } = slowest;
        let answer = self.search.oracle.answer_by(&sample, deadline);
        if run.verdict == Verdict::Ran
            && let Some(output) = run.output()
            && let Ok(compared) = solution.compare(sample.trial(answer.output()), output)
        {
            (run.verdict, run.message) = (compared.verdict, compared.message);
        }
        if run.verdict == Verdict::Skip {
            run.verdict = Verdict::Ran;
        }
        Failure::new(sample, Some(answer), run)
    }
}
