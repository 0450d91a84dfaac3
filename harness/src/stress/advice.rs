//! Says what a search covered, what it could not, and what would help.

use super::problem::ProblemStress;
use super::record::{SearchSummary, Unanswered};
use crate::judging::Prepared;
use crate::search::Dropped;
use crate::search::{Searched, Shortfall, Standing};
use anyhow::{Result, ensure};
use judge_base::hint;
use judge_base::text::units::grouped;
use judge_base::text::{count, quote};
use judge_languages::solve_head;

impl ProblemStress<'_, '_> {
    pub fn describe(&self, searched: &Searched, summary: &mut SearchSummary) -> Result<()> {
        let all = searched.standings.iter();
        let made = |standing: &Standing| {
            if searched.was_cut_short {
                standing.trials.min(standing.passed + 1)
            } else {
                standing.trials
            }
        };
        summary.trials = all.clone().map(made).max().unwrap_or(0);
        // Threads run ahead of a failure, so only a solution with none has counts that hold.
        let furthest = all.clone().filter(|it| it.failure.is_none()).max_by_key(|it| it.trials);
        let failed = all.filter_map(|it| Some(it.failure.as_ref()?.sample.size)).max();
        let largest = furthest.map(|it| it.largest).or(failed).unwrap_or(0);
        let lines = &mut summary.covered;
        if summary.trials > 0 {
            lines.push(self.search.trials.describe(summary.trials, largest));
        }
        lines.extend(self.answerers());
        let Some(standing) = furthest else { return Ok(()) };
        let cases = self.judge.cases();
        if searched.cases_tried < cases.len() {
            let (tried, all) = (searched.cases_tried, count(cases.len(), "case"));
            lines.push(format!("only the smallest {tried} of the problem's {all} were tried"));
        }
        let left = searched.corners_left.iter().map(|chunk| chunk.trials.end - chunk.trials.start);
        if let left @ 1.. = left.sum::<u64>() {
            let left = count(left as usize, "corner");
            lines.push(format!("time ran out before {left}; {} searches longer", self.longer()));
        }
        if let Some(input) = self.search.oracle.reach.first_hang() {
            lines.push(format!(
                "the reference does not finish on some small inputs, such as {input}; \
         if it loops there, the constraints lack a rule"
            ));
        }
        if let Some(Dropped { sample, how, .. }) = &searched.first_dropped
            && standing.dropped > 0
        {
            let how = format!("on {}: {how}", quote(sample.input.text().trim_ascii_end()));
            let is_doubtful =
                self.search.trials.inputs.doubt().is_some() && self.search.trials.space.is_some();
            ensure!(
                standing.dropped < standing.trials || !is_doubtful,
                "the reference fails on every input, so nothing was compared; {how}"
            );
            summary.dropped = standing.dropped;
            let inputs = count(standing.dropped as usize, "input");
            let fate = if searched.reference_failure.is_some() { "" } else { " as invalid" };
            lines
                .push(format!("the reference failed on {inputs}, which were dropped{fate}; {how}"));
        }
        Ok(())
    }

    /// Who answered, where the reference did not.
    fn answerers(&self) -> Option<String> {
        let oracle = self.search.oracle;
        let others = |least: usize| match oracle.voters.eligible().len() {
            voters if voters < least => "only crashes and time-outs could show".to_owned(),
            voters => format!("the problem's {voters} solutions were compared with each other"),
        };
        let unit = if self.search.trials.space.is_some() { "size" } else { "a length of" };
        match (&oracle.reference, oracle.reach.limit()) {
            _ if self.judge.problem.interactor.is_some() => None,
            (None, _) if oracle.has_lone_checker() => Some("the checker judged alone".to_owned()),
            (_, _) if oracle.has_lone_checker() => None,
            (None, _) => {
                Some(format!("there is no reference, so {}; --reference FILE names one", others(2)))
            }
            (_, u64::MAX) => None,
            // A solution is outvoted only by two others.
            (_, limit) => Some(format!(
                "the reference is too slow above {unit} {}; beyond that {}",
                grouped(limit),
                others(3)
            )),
        }
    }

    pub fn unanswered(&self, solutions: &[&Prepared]) -> Unanswered {
        let checked = if solutions.iter().any(|solution| self.has_checked_build(solution)) {
            "crashes, time-outs, memory and overflows"
        } else {
            "crashes, time-outs and memory"
        };
        let head = match &self.search.trials.inputs.space {
            Some(space) if space.model.is_design() => None,
            Some(space) if space.is_function() => {
                Some(format!("def solve({}):", space.names.join(", ")))
            }
            _ => self.judge.problem.input_format().as_ref().map(solve_head),
        };
        let sources = self.options.source_flags.as_deref().unwrap_or_default();
        let flags =
            [&self.options.again_flags, sources, &hint::flag("--reference", "brute.py")].concat();
        let again = self.judge.problem.hint("stress", &solutions[0].solution, &flags);
        Unanswered { checked: checked.to_owned(), head, again }
    }

    /// Why a search that found nothing is inconclusive, if it is, and what would help.
    pub fn advice(&self, standing: &Standing, is_reference: bool) -> Option<String> {
        let (trials, has_reference) = (self.search.trials, self.search.oracle.reference.is_some());
        if is_reference {
            return Some(
                "it is the reference, so nothing was compared; add another solution".to_owned(),
            );
        }
        let fewer = match trials.space {
            Some(_) => "write the missing constraint, or a generator",
            None => "mend the generator",
        };
        Some(match standing.shortfall(trials)? {
            Shortfall::NoChecker => {
                let checker = self.judge.helpers.blank_checker().unwrap_or_default();
                format!("some answers differ, and may be right too; fill in {checker}")
            }
            Shortfall::MostDropped => {
                format!(
                    "the reference failed on most inputs, a sign of an unread rule; {fewer}, or mend the reference"
                )
            }
            Shortfall::MostRefused if !trials.inputs.has_validator() => {
                format!("nearly all answers break a constraint; {fewer}")
            }
            Shortfall::CornersLeft => {
                format!("some corners were not tried; {} searches longer", self.longer())
            }
            Shortfall::FewTrials | Shortfall::OnlyTiny | Shortfall::NothingCompared
                if self.search.oracle.reach.first_hang().is_some() =>
            {
                format!(
                    "the reference hangs on small inputs, a sign of an unread rule; {fewer}, or name a faster one"
                )
            }
            Shortfall::MostRefused => format!("the validator refuses nearly all inputs; {fewer}"),
            Shortfall::NothingCompared if !has_reference => {
                "nothing was compared; --reference FILE names a brute force".to_owned()
            }
            Shortfall::SameInputs => {
                "the generator repeats itself; seed it with its last argument".to_owned()
            }
            Shortfall::FewTrials if 2 * standing.answered >= standing.trials => {
                format!("too few trials; {} searches longer", self.longer())
            }
            Shortfall::NoneLarge => {
                format!(
                    "it got only to size {}; {} searches longer",
                    grouped(standing.largest),
                    self.longer()
                )
            }
            _ => "the reference answered only the smallest inputs; name a faster one".to_owned(),
        })
    }

    pub fn longer(&self) -> String {
        match self.budget.time {
            Some(time) => format!("--time {}s", time.as_secs().saturating_mul(6).clamp(60, 86_400)),
            None => "--trials 1000".to_owned(),
        }
    }
}
