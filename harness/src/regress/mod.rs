//! `judge regress`: each changed solution beside its earlier self, now and on this machine.

pub mod baseline;
mod behaviour;
mod changes;
mod git;
mod record;
mod snapshot;
mod timing;

pub use record::{Compared, Ratio, RegressReport};
pub use snapshot::Earlier;

use crate::build::Builder;
use crate::check::{Arena, Input};
use crate::execute::State;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Project, Selection, Solution};
use crate::run::{self, SolutionRecord};
use crate::stress::Supply;
use crate::verdict::Verdict;
use anyhow::{Context, Result};
use changes::Pairing;
use snapshot::ProblemSnapshot;

pub struct Options {
    pub threshold: f64,
    pub seed: u64,
    pub trials: u64,
    pub run: run::Options,
    /// Whether no target was named, so that a problem that is gone is news too.
    pub is_whole_project: bool,
}

pub fn regress(
    project: &Project,
    selections: &[Selection],
    earlier: &Earlier,
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<RegressReport> {
    let names: Vec<&str> =
        selections.iter().map(|selection| selection.problem.name.as_str()).collect();
    let (since, mut snapshot) =
        earlier.read(project.root()?, (!options.is_whole_project).then_some(&names))?;
    let mut report =
        RegressReport { since, threshold: options.threshold, ..RegressReport::default() };
    for selection in selections.iter().take_while(|_| !cancelled()) {
        let problem = &selection.problem;
        let (old, new) = (
            snapshot.remove(&problem.name).unwrap_or_default(),
            ProblemSnapshot::of(project, problem)?,
        );
        let pairing = Pairing::new(&old, &new, &project.languages);
        report.changes.extend(pairing.changes(&problem.name));
        let folder = old.write_out()?;
        for solution in &selection.solutions {
            let mut compared = Compared::new(&problem.name, &solution.name);
            match pairing.earlier_name(&solution.name) {
                None => compared.status = "added".to_owned(),
                Some(name) if pairing.is_changed(name, &solution.name) && !cancelled() => {
                    compared.status = "changed".to_owned();
                    let before = Solution { path: folder.path().join(name), ..solution.clone() };
                    compare(
                        &Arena::new(problem, builder),
                        [&before, solution],
                        &mut compared,
                        options,
                        progress,
                    )
                    .with_context(|| format!("cannot compare {}", solution.name))?;
                }
                Some(_) => {}
            }
            report.solutions.push(compared);
        }
    }
    let nothing = ProblemSnapshot::default();
    report.changes.extend(
        snapshot
            .iter()
            .filter(|_| !cancelled())
            .flat_map(|(name, old)| Pairing::new(old, &nothing, &project.languages).changes(name)),
    );
    Ok(RegressReport { interrupted: interrupted(), ..report })
}

fn compare(
    arena: &Arena,
    [before, now]: [&Solution; 2],
    compared: &mut Compared,
    options: &Options,
    progress: &dyn Progress,
) -> Result<()> {
    let records = run::judge_all(
        arena.problem,
        arena.builder,
        &[before.clone(), now.clone()],
        &options.run,
        progress,
    );
    let [old, new] = &records[..] else { unreachable!("each solution has a record") };
    compare_verdicts(old, new, compared);
    let (Ok(old_build), Ok(new_build)) =
        (arena.prepare(before, State::Fresh), arena.prepare(now, State::Fresh))
    else {
        return Ok(());
    };
    let supply =
        (options.trials > 0).then(|| Supply::new(arena, options.seed, Some(options.trials)));
    let supply = supply.and_then(|supply| {
        supply
            .inspect_err(|error| {
                compared.notes.push(format!("no inputs could be generated: {error:#}"))
            })
            .ok()
    });
    if let Some(supply) =
        supply.as_ref().filter(|_| compared.regressions.is_empty() && now.expectation.is_accepted())
    {
        behaviour::compare(
            arena,
            supply,
            options.trials,
            [&old_build, &new_build],
            compared,
            progress,
        )?;
    }
    let mut passed: Vec<_> = old
        .cases
        .iter()
        .zip(&new.cases)
        .zip(&arena.problem.cases)
        .filter(|((old, new), _)| old.verdict.is_pass() && new.verdict.is_pass())
        .collect();
    passed.sort_by(|((_, a), _), ((_, b), _)| {
        b.cpu_ms.unwrap_or(0.0).total_cmp(&a.cpu_ms.unwrap_or(0.0))
    });
    let hungriest = passed.iter().max_by_key(|((_, new), _)| new.memory_kib).copied();
    let cases = passed.into_iter().take(timing::CANDIDATES).chain(hungriest);
    let mut inputs: Vec<(String, Input)> = cases
        .filter_map(|(_, case)| {
            Some((case.name.clone(), Input::Text(case.read_input(arena.problem.raw).ok()?)))
        })
        .collect();
    inputs.extend(
        supply
            .iter()
            .filter(|_| now.expectation.is_accepted())
            .flat_map(|supply| supply.largest(arena)),
    );
    timing::compare(arena, [&old_build, &new_build], inputs, options.threshold, compared, progress);
    Ok(())
}

fn compare_verdicts(old: &SolutionRecord, new: &SolutionRecord, compared: &mut Compared) {
    compared.verdict = new.verdict;
    for (old, new) in old.cases.iter().zip(&new.cases) {
        if old.verdict.is_pass() && new.verdict.is_fault() {
            compared.broken.push(new.clone());
        } else if old.verdict.is_fault() && new.verdict.is_pass() {
            compared.fixed.push(new.name.clone());
        }
    }
    let stops_building = new.verdict == Verdict::Ce && old.verdict != Verdict::Ce;
    if stops_building || !compared.broken.is_empty() {
        compared.regressions.push("verdict".to_owned());
    }
    if new.has_trouble() {
        compared.verdict = Verdict::Je;
    }
    if new.cases.is_empty() && new.verdict != Verdict::Skip || new.has_trouble() {
        compared.message = new
            .cases
            .iter()
            .find(|case| case.verdict == Verdict::Je)
            .map_or(&new.message, |case| &case.message)
            .clone();
    } else if new.verdict == Verdict::Skip {
        compared.notes.extend(new.message.clone());
    } else if old.cases.is_empty() {
        compared.notes.push(format!(
            "the earlier version gets {}, so there is nothing to compare",
            old.verdict
        ));
    }
    compared.again.clone_from(&new.again);
}
