//! Takes one problem's solutions from the search to their records.

use super::record::{SearchSummary, Stressed};
use super::{Options, checked, last_find};
use crate::judging::{Judge, Prepared};
use crate::oracle::Source;
use crate::search::{Budget, Counterexample, Failure, Search, Standing};
use anyhow::Result;
use judge_base::hint;
use judge_base::interrupt::cancelled;
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use std::time::{Duration, Instant};

pub struct ProblemStress<'a, 'o> {
    pub judge: &'o Judge<'o>,
    pub search: Search<'a, 'o>,
    pub options: &'a Options,
    pub budget: Budget,
}

impl<'o> ProblemStress<'_, 'o> {
    /// A record for each solution, and then one for the reference if it failed itself.
    pub fn failures(
        &self,
        solutions: &[&Prepared<'o>],
        summary: &mut SearchSummary,
    ) -> Result<Vec<Stressed>> {
        let (Self { judge, search, budget, .. }, started) = (self, Instant::now());
        search.progress.stage(&format!("stressing {}", judge.problem.name), None);
        if search.trials.inputs.doubt().is_some() {
            search.oracle.refuse_crashing_reference(budget.deadline(0.5))?;
        }
        let checked = solutions.iter().filter(|it| self.has_checked_build(it)).count();
        let can_answer = search.oracle.can_answer();
        let share = if can_answer { checked::SHARE } else { checked::SHARE_UNANSWERED };
        let for_each_check = Budget {
            time: budget.time.map(|time| time.mul_f64(share) / checked.max(1) as u32),
            ..*budget
        };
        let check = |solution: &Prepared<'o>| {
            if self.has_checked_build(solution) && !cancelled() {
                self.check(solution, for_each_check)
            } else {
                Ok(None)
            }
        };
        // With no answers, the checked builds show the most.
        let mut early = Vec::new();
        if !can_answer {
            early = solutions.iter().map(|solution| check(solution)).collect::<Result<_>>()?;
        }
        let is_proof = |found: &Option<Counterexample>| {
            found.as_ref().is_some_and(|it| it.outcome(false) == Outcome::Failed)
        };
        let reserved = if can_answer {
            for_each_check.time.unwrap_or_default() * checked as u32
        } else {
            Duration::ZERO
        };
        let mut left = Budget {
            time: budget.time.map(|it| it.saturating_sub(started.elapsed() + reserved)),
            ..*budget
        };
        if !early.is_empty() && early.iter().all(is_proof) {
            left.trials = Some(0);
        } else if !can_answer {
            // A slow build must not use up the plain search.
            left.time = left.time.max(budget.time.map(|time| time / 2));
        }
        let cases = judge.cases();
        let mut outcome = search.run(solutions, (&cases, judge.read_mode()), left)?;
        let was_short_of_time = budget.time.is_some_and(|time| started.elapsed() > time / 2);
        self.describe(&outcome, summary)?;
        // Whoever sets the time has chosen how deep to search, and is only told what was left.
        if self.options.budget.is_none() && !outcome.corners_left.is_empty() {
            outcome.standings.iter_mut().for_each(|standing| standing.lacks_corners = true);
        }

        let mut searched: Vec<_> = solutions.iter().copied().zip(outcome.standings).collect();
        if let Some((reference, (trial, failure))) =
            search.oracle.reference.as_ref().zip(outcome.reference_failure.take())
        {
            let own = searched.iter().position(|(it, _)| search.oracle.is_reference(it));
            let standing = Standing::failed(own.map_or(0, |_| trial + 1), failure);
            match own {
                Some(place) => searched[place].1 = standing,
                None => searched.push((reference, standing)),
            }
        }
        let (mut records, mut early) = (Vec::new(), early.into_iter());
        for (solution, standing) in searched {
            let (mut record, found_early) = (self.record(solution, standing)?, early.next());
            if record.counterexample.is_none()
                && let Some(example) = found_early.map_or_else(|| check(solution), Ok)?
            {
                record = self.with_example(record, example);
            }
            if record.counterexample.is_some() || !cancelled() {
                last_find::remember(judge, &solution.solution, record.counterexample.as_ref());
            }
            if let (Some(example), Some(sources)) =
                (&record.counterexample, &self.options.source_flags)
            {
                let mut flags = [&self.options.again_flags[..], sources].concat();
                // A case that was saved in the project fails on any seed.
                if example.saved.is_none() || judge.problem.is_loose() {
                    flags.extend(hint::flag("--seed", &self.options.seed.to_string()));
                }
                record.why = Some(judge.problem.hint("why", &solution.solution, &flags));
            }
            records.push(record);
        }
        if !can_answer && records.iter().any(|record| !record.conclusive) {
            summary.unanswered = Some(self.unanswered(solutions));
        }
        let mut examples = records.iter().filter_map(|record| record.counterexample.as_ref());
        if was_short_of_time && examples.any(|example| example.unsaved.is_some()) {
            summary
                .covered
                .push(format!("a repeat may stop before its find; give it {}", self.longer()));
        }
        Ok(records)
    }

    fn record(&self, solution: &Prepared<'o>, mut standing: Standing) -> Result<Stressed> {
        let (trials, leaks_state) = (standing.trials, standing.leak.is_some());
        let record = Stressed { trials, leaks_state, ..self.blank(solution) };
        let Some(failure) = standing.failure.take() else {
            if let Some(leak) = &standing.leak
                && let Some(example) = self.failure_by_kept_state(solution, leak)?
            {
                return Ok(self.with_example(record, example));
            }
            let is_own = self.search.oracle.is_reference(solution)
                && self.judge.problem.interactor.is_none();
            let message = self.advice(&standing, is_own);
            let verdict = if standing.answered > 0 && !is_own && !standing.differs {
                Verdict::Ac
            } else {
                Verdict::Ran
            };
            return Ok(Stressed { verdict, conclusive: message.is_none(), message, ..record });
        };
        if failure.source() == Some(Source::Reference) {
            self.search.oracle.refuse_refuted_reference(solution)?;
        }
        let failure = self.search.minimise(solution, failure, trials)?;
        let example = self.example(solution, &failure)?;
        Ok(self.with_example(record, self.saved(example, solution, &failure, &[])))
    }

    pub fn with_example(&self, record: Stressed, example: Counterexample) -> Stressed {
        Stressed {
            // Nothing that can be trusted was compared with.
            verdict: if example.doubt.is_some() { Verdict::Ran } else { example.verdict },
            conclusive: example.outcome(self.search.oracle.reference.is_some()) == Outcome::Failed,
            message: None,
            counterexample: Some(example),
            ..record
        }
    }

    pub fn blank(&self, solution: &Prepared) -> Stressed {
        Stressed::new(&self.judge.problem.name, &solution.solution, None)
    }

    /// The failure for the report, with any doubt about the reference that answered it.
    pub fn example(&self, solution: &Prepared, failure: &Failure) -> Result<Counterexample> {
        let mut example = Counterexample::new(solution, failure, self.search.trials.inputs)?;
        if let (Verdict::Wa, Some(known), Some(output)) =
            (example.verdict, &failure.answer, failure.assessment.output())
            && known.source == Source::Reference
        {
            example.doubt =
                self.search.oracle.doubt(&failure.sample, &known.output, solution, output);
        }
        Ok(example)
    }

    /// Saves it if that is sound or was asked for. `flags` are those that show it again.
    pub fn saved(
        &self,
        mut example: Counterexample,
        solution: &Prepared,
        failure: &Failure,
        flags: &[String],
    ) -> Counterexample {
        let flags = &[&self.options.again_flags, flags].concat();
        match (failure.sample.case(), self.options.saves, example.obstacle()) {
            (Some(case), ..) => example.stored(solution, &case.input, &case.name, flags),
            (_, Some(false), _) => {}
            (_, None, Some(obstacle)) => example.unsaved = Some(obstacle.to_owned()),
            _ => {
                let source = example.source.filter(|source| *source != Source::Vote);
                let prefix = if self.options.slowest { "slowest-" } else { "" };
                example.save(solution, prefix, example.expected.clone().zip(source), flags);
            }
        }
        example
    }
}
