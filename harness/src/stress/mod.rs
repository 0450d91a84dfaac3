//! `judge stress`: searches for an input on which a solution fails, and makes it small.

mod advice;
mod checked;
mod kept_state;
mod last_find;
mod problem;
mod record;
mod slowest;

pub use last_find::last_find;
pub use problem::ProblemStress;
pub use record::{SearchSummary, StressReport, Stressed};

use crate::build::{Builder, Unbuilt};
use crate::execute::State;
use crate::inputs::{Inputs, Trials};
use crate::judging::{Executor, Judge, Prepared};
use crate::oracle::{Oracle, Policy};
use crate::project::{Selection, Solution};
use crate::search::{Budget, Search};
use anyhow::{Result, bail};
use judge_base::interrupt::{cancelled, interrupted};
use judge_base::progress::Progress;
use judge_base::verdict::{Clause, Verdict};
use rayon::prelude::*;

use std::time::Duration;

pub const USUAL_TRIALS: u64 = 100_000;
const USUAL_TIME: Duration = Duration::from_secs(10);
/// The usual time is for up to so many solutions, and grows in proportion beyond that.
const USUAL_SOLUTIONS: usize = 4;
/// So many times as long again is for corners that a slow solution or a busy machine has left over.
const OVERTIME: u32 = 2;

#[derive(Default)]
pub struct Options {
    pub seed: u64,
    /// None for the usual one.
    pub budget: Option<Budget>,
    /// None saves only what can be trusted.
    pub saves: Option<bool>,
    pub slowest: bool,
    pub strict: bool,
    pub group: Option<String>,
    pub again_flags: Vec<String>,
    /// Those that named the reference and the generators. None where `why` is not to be suggested.
    pub source_flags: Option<Vec<String>>,
}

pub fn stress(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<StressReport> {
    let mut report =
        StressReport { seed: options.seed, strict: options.strict, ..StressReport::default() };
    for selection in selections.iter().take_while(|_| !cancelled()) {
        let Selection { problem, .. } = selection;
        let reference = problem.reference.as_ref().map(|reference| reference.name.clone());
        let mut summary =
            SearchSummary { name: problem.name.clone(), reference, ..SearchSummary::default() };
        match stress_problem(selection, builder, options, &mut summary, progress) {
            Ok(solutions) => report.solutions.extend(solutions),
            Err(_) if cancelled() => {}
            // One problem's trouble must not hide what the others show.
            Err(error) if selections.len() > 1 => summary.error = Some(format!("{error:#}")),
            Err(error) => return Err(error),
        }
        report.problems.push(summary);
    }
    Ok(StressReport { interrupted: interrupted(), ..report })
}

fn stress_problem(
    selection: &Selection,
    builder: &Builder,
    options: &Options,
    summary: &mut SearchSummary,
    progress: &dyn Progress,
) -> Result<Vec<Stressed>> {
    let (problem, chosen) = (&selection.problem, choose(selection, options));
    if let Some(reason) = &problem.skip {
        let skipped = Unbuilt::new(Verdict::Skip, reason);
        let record =
            |it| Stressed { conclusive: true, ..Stressed::new(&problem.name, it, Some(&skipped)) };
        return Ok(chosen.into_iter().map(record).collect());
    }
    progress.stage(&format!("building {}", problem.name), None);
    let group = options.group.as_ref().map(|name| problem.group(name)).transpose()?;
    let judge = Judge::new(selection, builder).within(group).with_generated_sample()?;
    let inputs = Inputs::new(&judge)?;
    let policy = Policy::for_search(problem.reference.as_ref(), inputs.uses_generator());
    let build = |solution: &&Solution| judge.prepare(solution, State::Fresh);
    let (oracle, built): (_, Vec<_>) = rayon::join(
        || Oracle::new(&judge, policy, chosen.clone()),
        || chosen.par_iter().with_max_len(1).map(build).collect(),
    );
    if let Some(unbuilt) = &oracle.unbuilt {
        bail!("the reference of {} cannot be run: {}", problem.name, unbuilt.message);
    }
    // What is built later would be built on the search's time.
    judge.helpers.verdict_keys();
    if oracle.reference.is_none() {
        oracle.voters.eligible();
    }

    let all: Vec<&Prepared> = built.iter().flatten().chain(oracle.reference.as_deref()).collect();
    all.par_iter().take(USUAL_SOLUTIONS + 1).for_each(|it| _ = it.is_warm());
    // Equal files are searched once, so that they get equal verdicts.
    let mut distinct: Vec<&Prepared> = Vec::new();
    for prepared in built.iter().flatten() {
        if !distinct.iter().any(|known| known.is_twin(prepared)) {
            distinct.push(prepared);
        }
    }
    let budget = options.budget.unwrap_or_else(|| usual_budget(distinct.len(), summary));
    let trials = Trials::new(&inputs, options.seed, budget.trials);
    let mut search = Search::new(&trials, &oracle, progress);
    if options.budget.is_none() {
        search.overtime = budget.time.unwrap_or_default() * OVERTIME;
    }
    let stress = ProblemStress { judge: &judge, search, options, budget };
    let mut searched = match distinct[..] {
        [] => Vec::new(),
        _ if options.slowest => stress.slowest(&distinct, summary)?,
        _ => stress.failures(&distinct, summary)?,
    };
    let record = |(solution, built): (&&Solution, &Result<Prepared, _>)| match built {
        Err(unbuilt) => Stressed::new(&problem.name, solution, Some(unbuilt)),
        Ok(prepared) => {
            let twin = distinct.iter().position(|known| known.is_twin(prepared));
            Stressed {
                name: solution.name.clone(),
                ..searched[twin.expect("it was searched")].clone()
            }
        }
    };
    let mut records: Vec<Stressed> = chosen.iter().zip(&built).map(record).collect();
    records.extend(searched.split_off(distinct.len()));
    if !inputs.uses_generator() {
        summary.covered.extend(inputs.doubt().map(str::to_owned));
    }
    Ok(records)
}

fn usual_budget(solutions: usize, summary: &mut SearchSummary) -> Budget {
    let time = USUAL_TIME * solutions.max(USUAL_SOLUTIONS) as u32 / USUAL_SOLUTIONS as u32;
    if time > USUAL_TIME {
        let seconds = time.as_secs_f64();
        summary.covered.push(format!(
            "{solutions} solutions get up to {seconds} s; --time sets another limit"
        ));
    }
    Budget { trials: Some(USUAL_TRIALS), time: Some(time) }
}

/// The solutions that should be accepted, or any that are named. The reference is tried only where
/// it is alone, or for its time.
fn choose<'a>(selection: &'a Selection, options: &Options) -> Vec<&'a Solution> {
    let must_pass =
        |it: &Clause| Some(&it.source) == options.group.as_ref() && it.required.is_empty();
    let is_wanted = |it: &&Solution| {
        selection.is_explicit
            || it.expectation.is_accepted()
            || it.expectation.clauses.iter().any(must_pass)
    };
    let mut chosen: Vec<&Solution> = selection.solutions.iter().filter(is_wanted).collect();
    if chosen.iter().any(|it| !selection.problem.is_reference(it)) && !options.slowest {
        chosen.retain(|it| !selection.problem.is_reference(it));
    }
    chosen
}
