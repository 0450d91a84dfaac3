//! Builds an edited solution as the site would, and holds it to the cases and to a search.

use super::probes::Probe;
use super::record::Fix;
use crate::inputs::Sample;
use crate::judging::{Executor, Prepared};
use crate::mutation::Edit;
use crate::oracle::Answer;
use crate::search::{Budget, Failure, Search};
use anyhow::Result;
use judge_base::verdict::Verdict;
use rayon::prelude::*;
use std::time::Duration;

/// The search's time for one edit, and for each further one beside it.
const FIRST_TIME: Duration = Duration::from_millis(1200);
const FURTHER_TIME: Duration = Duration::from_millis(300);
const MOST_TRIALS: u64 = 20_000;

pub enum Finding {
    Holds(Fix),
    /// With an input that it fails, and that other edits may fail too.
    Refuted(Box<Probe>),
    /// It does not build, fails what is known, or time ran out.
    Dropped,
}

#[derive(Clone, Copy)]
pub struct Vetter<'s, 'a> {
    pub original: &'s Prepared<'a>,
    pub search: &'s Search<'s, 'a>,
    /// The smallest failing input.
    pub first: &'s Probe,
}

impl<'a> Vetter<'_, 'a> {
    /// The edits share the reference's answers. `known` are inputs that have refuted others.
    pub fn vet(&self, edits: &[&Edit], known: &[Probe]) -> Result<Vec<Finding>> {
        let built: Vec<_> = edits.par_iter().map(|edit| self.passing_build(edit, known)).collect();
        let solutions: Vec<&Prepared> = built.iter().flatten().map(|(build, _)| build).collect();
        let time = FIRST_TIME + FURTHER_TIME * solutions.len().saturating_sub(1) as u32;
        let has_inputs = self.search.trials.inputs.has_source() && !solutions.is_empty();
        let budget =
            Budget { trials: Some(if has_inputs { MOST_TRIALS } else { 0 }), time: Some(time) };
        let searched =
            self.search.run(&solutions, (&[], self.original.judge.read_mode()), budget)?;
        let mut standings = searched.standings.into_iter();
        let mut findings = Vec::new();
        for (edit, built) in edits.iter().zip(&built) {
            let Some((_, cases)) = built else {
                findings.push(Finding::Dropped);
                continue;
            };
            let mut standing = standings.next().expect("each build has a standing");
            findings.push(
                match standing.failure.take().and_then(|failure| self.refutation(failure)) {
                    Some(probe) => Finding::Refuted(Box::new(probe)),
                    None if self.search.end.has_passed() => Finding::Dropped,
                    None => Finding::Holds(Fix {
                        cases: *cases,
                        trials: standing.trials,
                        compared: standing.answered,
                        ..fix_of(edit, self.original.source())
                    }),
                },
            );
        }
        Ok(findings)
    }

    /// With the number of cases that it has passed.
    fn passing_build(&self, edit: &Edit, known: &[Probe]) -> Option<(Prepared<'a>, usize)> {
        let (judge, end) = (self.original.judge, self.search.end);
        let mut build =
            self.original.with_source(&fix_of(edit, self.original.source()).source).ok()?;
        build.solution.name = format!("{} with an edit", build.solution.name);
        let passes = |probe: &Probe| build.assess(probe.trial().until(end)).verdict.is_pass();
        let first = if self.first.is_dear {
            self.first.trial().until(end)
        } else {
            self.first.hurried_trial(end)
        };
        if !build.assess(first).verdict.is_pass() || !known.iter().all(passes) {
            return None;
        }
        let cases = judge.cases();
        for case in &cases {
            let sample = Sample::of_case(case, judge.read_mode()).ok()?;
            let answer = self.search.oracle.answer_by(&sample, end);
            if !build.assess(sample.trial(answer.output()).until(end)).verdict.is_pass() {
                return None;
            }
        }
        Some((build, cases.len()))
    }

    /// None where the input is unlike the cases and may be invalid, or is too much for the original too.
    fn refutation(&self, failure: Failure) -> Option<Probe> {
        if !failure.has_likely_input() {
            return None;
        }
        let is_only_slow = failure.is_only_slow(self.original);
        let Failure { sample, answer, assessment, .. } = failure;
        let answer = answer
            .map_or_else(|| self.search.oracle.answer_by(&sample, self.search.end), Answer::Known);
        let is_excused = is_only_slow
            && !self.first.is_dear
            && self.original.assess(sample.trial(None).until(self.search.end)).verdict
                == Verdict::Tle;
        (!is_excused)
            .then(|| Probe::of_run(self.original, sample, answer.into_output(), &assessment))
    }
}

/// As yet tried on nothing. A line that the edit leaves blank goes.
fn fix_of(edit: &Edit, source: &str) -> Fix {
    let start = source[..edit.range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = source[edit.range.end..]
        .find('\n')
        .map_or(source.len(), |length| edit.range.end + length + 1);
    let changed = edit.applied(source, start..end);
    let after = if changed.trim().is_empty() { "" } else { &changed };
    Fix {
        line: edit.line,
        before: source[start..end].trim_end().to_owned(),
        after: after.trim_end().to_owned(),
        change: edit.change.clone(),
        source: [&source[..start], after, &source[end..]].concat(),
        cases: 0,
        trials: 0,
        compared: 0,
    }
}
