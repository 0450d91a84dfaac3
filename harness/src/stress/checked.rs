//! Looks for errors that a checked build shows and the plain one hides. That needs no answer, so it
//! reaches inputs that are too large for the reference.

use super::problem::ProblemStress;

use crate::inputs::{Sample, Trials};
use crate::judging::{Executor, Prepared};
use crate::oracle::{Answer, Known, Oracle, Source};
use crate::search::{Budget, Counterexample, Failure, Search};
use anyhow::Result;
use judge_base::progress::Silent;
use judge_base::verdict::Verdict;
use judge_languages::{CrashKind, Variant};

/// Of the search's time.
pub const SHARE: f64 = 0.2;
pub const SHARE_UNANSWERED: f64 = 0.4;
/// Few enough that large inputs come early among them.
const MOST_TRIALS: u64 = 1500;
const FEWEST_TRIALS: u64 = 100;
/// A checked trial costs several plain ones, so its share of a count is less than that of the time.
const PLAIN_PER_CHECKED: u64 = 20;

impl<'o> ProblemStress<'_, 'o> {
    pub fn has_checked_build(&self, solution: &Prepared) -> bool {
        let is_plain = self.judge.builder.variant() == Variant::Plain
            && self.judge.problem.interactor.is_none();
        is_plain && solution.runner.artifact.setup.language.builds(Variant::Checked)
    }

    pub fn check(&self, plain: &Prepared<'o>, budget: Budget) -> Result<Option<Counterexample>> {
        let count = budget.trials.map_or(MOST_TRIALS, |trials| {
            (trials / PLAIN_PER_CHECKED).clamp(FEWEST_TRIALS.min(trials), MOST_TRIALS)
        });
        let trials = Trials::new(self.search.trials.inputs, self.options.seed, Some(count));
        let oracle = Oracle::silent();
        let mut search = Search::new(&trials, &oracle, self.search.progress);
        (search.end, search.shrinking_time) = (self.search.end, self.search.shrinking_time);
        let cases = self.judge.cases();
        for variant in [Variant::Checked, Variant::Wrapping] {
            search.progress.stage(&format!("checking {}", plain.solution.name), None);
            let Some(checked) = self.judge.variant_of(&plain.solution, variant) else { break };
            let mut quiet = Search::new(&trials, &oracle, &Silent);
            (quiet.end, quiet.traces) = (search.end, false);
            let budget = Budget { trials: Some(count), ..budget };
            let mut outcome =
                quiet.run_for_crashes(&checked, (&cases, self.judge.read_mode()), budget)?;
            let Some(failure) = outcome.standings.remove(0).failure else { break };
            let failure = search.minimise(&checked, failure, count)?;
            let crash = failure.assessment.crash();
            let Some(own) = self.answered(plain, &failure.sample)? else { break };
            let (verdict, is_on_site) = (own.assessment.verdict, plain.site_stops_at(crash));
            // An overflow counts where it changes the answer, or the site's build stops at it.
            let may_be_harmless = crash == Some(CrashKind::IntegerOverflow) && !is_on_site;
            // The checks make stack frames several times larger.
            if crash == Some(CrashKind::StackOverflow) {
                break;
            } else if verdict.is_fault() && !verdict.is_out_of_resources() {
                let failure = self.search.minimise(plain, own, count)?;
                return Ok(Some(self.saved(self.example(plain, &failure)?, plain, &failure, &[])));
            } else if may_be_harmless && verdict == Verdict::Ac {
                continue;
            }
            let mut failure = Failure { sample: own.sample, answer: own.answer, ..failure };
            let mut flags = Vec::new();
            if is_on_site {
                failure.assessment = plain.blame_sanitizers(failure.assessment);
            } else {
                flags.push("--sanitize".to_owned());
            }
            let example = Counterexample {
                only_checked: true,
                only_on_site: is_on_site,
                may_be_harmless,
                ..self.example(&checked, &failure)?
            };
            return Ok(Some(self.saved(example, &checked, &failure, &flags)));
        }
        Ok(None)
    }

    /// The plain build's run. For this one input the reference gets its whole time limit.
    fn answered(&self, plain: &Prepared<'o>, sample: &Sample) -> Result<Option<Failure>> {
        let Some(own) = self.search.confirm(plain, sample, None)? else { return Ok(None) };
        if own.answer.is_none()
            && let Some(reference) = &self.search.oracle.reference
            && let Some(output) = reference.assess(sample.trial(None)).into_output()
        {
            let run = plain.assess(sample.trial(Some(&output)));
            let by = vec![reference.solution.name.clone()];
            let answer =
                Answer::Known(Known { output, source: Source::Reference, by, is_tied: false });
            return Ok(Some(Failure::new(own.sample, Some(answer), run)));
        }
        Ok(Some(own))
    }
}
