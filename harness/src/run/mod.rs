//! `judge run`: every chosen solution on every chosen case.

mod answers;
mod merge;
mod on_site;
mod one_input;
mod problem;
mod queue;
mod record;
mod reuse;
mod shard;
mod solution;

pub use merge::merge;
pub use one_input::on_input;
pub use record::{CaseRecord, ProblemRecord, RunReport, SolutionRecord};
pub use shard::Shard;

use crate::build::Builder;
use crate::judging::Judge;
use judge_base::files;
use solution::SolutionRun;

use crate::project::{Case, Selection, Solution};
use anyhow::{Context, Result, ensure};
use judge_base::interrupt::interrupted;
use judge_base::progress::Progress;
use judge_base::text::units::{show_limit, to_millis};
use judge_base::verdict::{Expectation, Verdict};
use problem::{Built, ProblemRun};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::time::Duration;

#[derive(Default, Clone)]
pub struct Options {
    pub case_patterns: Vec<String>,

    pub fail_fast: bool,
    /// Whether a group's cases stop once it can earn nothing. A comparison of runs needs them all.
    pub ends_lost_groups: bool,
    pub strict: bool,
    pub reuses: bool,
    /// Whether a case that passes keeps what it printed.
    pub keeps_logs: bool,
    /// A new process for every case, in place of warm workers.
    pub cold: bool,
    pub shard: Option<Shard>,
    /// The flags that a command needs to mean the same when it is typed again.
    pub again_flags: Vec<String>,
    /// Cases to judge before the others, as their problem and name.
    pub first: Vec<(String, String)>,
    /// The cases on which a time-out ends a solution's run.
    pub final_time_outs: BTreeSet<String>,
}

impl Options {
    pub fn failing_fast() -> Self {
        Self { fail_fast: true, ..Self::default() }
    }
}

pub fn run(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<RunReport> {
    let mut chosen = Vec::new();
    for selection in selections {
        let is_wanted = case_filter(&options.case_patterns, &selection.problem.cases)?;
        let cases: Vec<&Case> =
            selection.problem.cases.iter().filter(|it| is_wanted(&it.name)).collect();
        if !cases.is_empty() || options.case_patterns.is_empty() {
            if selection.problem.supply.is_some() {
                progress.stage(&format!("making the cases of {}", selection.problem.name), None);
            }
            let mut judge = Judge::new(selection, builder);
            let note = derive_time_limit(&mut judge, progress);
            chosen.push((judge, cases, note));
        }
    }
    let mut problems = Vec::new();
    for (judge, cases, note) in &chosen {
        let mut run =
            ProblemRun { cases: cases.clone(), ..ProblemRun::new(judge, judge.solutions, options) };
        run.notes.extend(note.clone());
        problems.push(run);
    }
    ensure!(
        !problems.is_empty() || selections.is_empty(),
        "no case matches `{}`; a case's name is its path below the problem, without the extension",
        options.case_patterns.join("` or `")
    );
    let solutions = judge_problems(&problems, options, progress);
    let flags = format!("{} {}", options.fail_fast, options.strict);
    let terms = [flags].into_iter().chain(problems.iter().flat_map(ProblemRun::terms));
    Ok(RunReport {
        interrupted: interrupted(),
        shard: options.shard,
        fingerprint: options.shard.map(|_| files::digest(terms)),
        problems: problems.iter().map(ProblemRun::describe).collect(),
        solutions,
    })
}

/// Some solutions of one problem on all its cases, for the jobs that build on a run.
pub fn judge_all(
    judge: &Judge,
    solutions: &[Solution],
    options: &Options,
    progress: &dyn Progress,
) -> Vec<SolutionRecord> {
    judge_problems(&[ProblemRun::new(judge, solutions, options)], options, progress)
}

fn judge_problems(
    problems: &[ProblemRun],
    options: &Options,
    progress: &dyn Progress,
) -> Vec<SolutionRecord> {
    let solutions: Vec<(usize, &Solution)> = (0..problems.len())
        .flat_map(|at| problems[at].solutions.iter().map(move |solution| (at, solution)))
        .collect();
    progress.stage("building", Some(solutions.len() as u64));
    let build = |&(at, solution): &(usize, &Solution)| {
        progress.doing(&solution.name);
        let built = problems[at].prepare(solution);
        problems[at].judge.helpers.verdict_keys();
        progress.advance(1);
        built
    };
    let built: Vec<Built> = solutions.par_iter().with_max_len(1).map(build).collect();
    let answers: Vec<_> = problems.iter().map(|problem| problem.answers(progress)).collect();
    let mut runs = Vec::new();
    for (&(at, _), built) in solutions.iter().zip(&built) {
        runs.extend(built.iter().map(|prepared| problems[at].start(prepared, &answers[at])));
    }
    queue::work_through(&runs, options, progress);
    progress.stage("judging as the site does", None);
    runs.par_iter_mut().with_max_len(1).for_each(SolutionRun::judge_as_on_site);

    let mut runs = runs.into_iter();
    let mut records = Vec::new();
    for (&(at, solution), built) in solutions.iter().zip(&built) {
        let mut record = problems[at].record(solution, built);
        if built.is_ok() {
            problems[at].complete(&mut record, runs.next().expect("each that was built has a run"));
        }
        records.push(record);
    }
    records
}

/// A pattern matches a case's whole name, or a folder that it lies in. One that is a case's very
/// name has no wildcards.
fn case_filter(patterns: &[String], cases: &[Case]) -> Result<impl Fn(&str) -> bool> {
    let mut globs = globset::GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.trim_end_matches('/');
        let is_case = |name: &&str| cases.iter().any(|case| case.name == *name);
        let name = [pattern].into_iter().chain(pattern.strip_suffix(".in")).find(is_case);
        let whole = if name.is_some() { globset::escape(pattern) } else { pattern.to_owned() };
        let folders = [whole.clone(), globset::escape(pattern)].map(|it| format!("{it}/*"));
        let spellings = [&[name.map_or(whole, globset::escape)], &folders[..]].concat();
        for glob in spellings.iter().filter_map(|spelling| globset::Glob::new(spelling).ok()) {
            globs.add(glob);
        }
    }
    let globs = globs.build().context("--case is not a pattern that can be matched")?;
    Ok(move |name: &str| patterns.is_empty() || globs.is_match(name))
}

/// A package that states no time limit gets it from the submissions that must not be too slow.
/// Returns a note that says so.
fn derive_time_limit(judge: &mut Judge, progress: &dyn Progress) -> Option<String> {
    let problem = judge.problem;
    let derivation = problem.package.as_ref()?.derivation.as_ref()?;
    // Only running out of the provisional time is a reason to stop timing a submission.
    let permitted = Verdict::FAULTS.into_iter().filter(|fault| *fault != Verdict::Tle).collect();
    let expectation = Expectation { permitted, ..Expectation::default() };
    let options = Options::failing_fast();
    let mut times: Vec<(f64, String)> = Vec::new();
    for (cases, solutions) in &derivation.timed {
        let mut solutions = solutions.clone();
        solutions.iter_mut().for_each(|solution| solution.expectation = expectation.clone());
        let mut timing = ProblemRun::new(judge, &solutions, &options);
        timing.cases.retain(|case| cases.contains(&case.name));
        for record in judge_problems(&[timing], &options, progress) {
            let ended = record.cases.iter().filter(|case| case.verdict != Verdict::Tle);
            let slowest = ended.filter_map(|case| case.cpu_ms).reduce(f64::max);
            times.extend(slowest.map(|millis| (millis, record.name)));
        }
    }
    let slowest = times.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let seconds = slowest.as_ref().map_or(0.0, |(millis, _)| millis / 1000.0);
    let limit = derivation.limit(Duration::from_secs_f64(seconds));
    judge.limits = problem.limits.with_time(limit);
    let limit = show_limit(to_millis(limit));
    Some(match slowest {
        Some((_, name)) => format!("the time limit of {limit} is derived from {name}"),
        None => format!(
            "no submission gives a time limit, so it is {limit}; add an accepted one, or state the limit"
        ),
    })
}
