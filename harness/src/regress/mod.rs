//! `judge regress`: each changed solution beside its earlier self, now and on this machine.

pub mod baseline;
mod behaviour;
mod changes;
mod git;
mod record;
mod snapshot;
mod timing;

pub use git::is_revision;
pub use record::{Compared, Difference, Ratio, RegressReport};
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
use behaviour::Search;
use changes::Pairing;
use snapshot::ProblemSnapshot;
use timing::Race;

pub struct Options {
    pub reference: Option<Solution>,
    /// Whether an input on which old and new differ becomes a case.
    pub saves: bool,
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
    let names: Vec<&str> = selections.iter().map(|it| it.problem.name.as_str()).collect();
    let (since, mut snapshot) =
        earlier.read(project.root()?, (!options.is_whole_project).then_some(&names))?;
    let mut report =
        RegressReport { since, threshold: options.threshold, ..RegressReport::default() };
    for Selection { problem, solutions, .. } in selections.iter().take_while(|_| !cancelled()) {
        let old = snapshot.remove(&problem.name).unwrap_or_default();
        let new = ProblemSnapshot::of(project, problem)?;
        let pairing = Pairing::new(&old, &new, &project.languages);
        report.changes.extend(pairing.changes(&problem.name));
        let folder = old.write_out()?;
        for solution in solutions {
            let mut compared = Compared::new(&problem.name, &solution.name);
            match pairing.earlier_name(&solution.name) {
                None => compared.status = "added".to_owned(),
                Some(name) if pairing.is_changed(name, &solution.name) && !cancelled() => {
                    compared.status = "changed".to_owned();
                    let before = Solution { path: folder.path().join(name), ..solution.clone() };
                    let arena =
                        Arena::new(problem, builder).with_reference(options.reference.clone());
                    compare(&arena, &[before, solution.clone()], &mut compared, options, progress)
                        .with_context(|| format!("cannot compare {}", solution.name))?;
                }
                Some(_) => {}
            }
            report.solutions.push(compared);
        }
    }
    let nothing = ProblemSnapshot::default();
    for (gone, old) in snapshot.iter().filter(|_| !cancelled()) {
        report.changes.extend(Pairing::new(old, &nothing, &project.languages).changes(gone));
    }
    Ok(RegressReport { interrupted: interrupted(), ..report })
}

/// `versions` are the old and the new.
fn compare(
    arena: &Arena,
    versions: &[Solution; 2],
    compared: &mut Compared,
    options: &Options,
    progress: &dyn Progress,
) -> Result<()> {
    let records = run::judge_all(arena, versions, &options.run, progress);
    compare_verdicts(&records[0], &records[1], compared);
    let [Ok(old), Ok(new)] = versions.each_ref().map(|it| arena.prepare(it, State::Fresh)) else {
        return Ok(());
    };
    let mut inputs = heaviest_cases(arena, &records[0], &records[1]);
    if options.trials > 0 && new.solution.expectation.is_accepted() {
        match Supply::new(arena, options.seed, Some(options.trials)) {
            Err(error) => compared.notes.push(format!("no inputs could be generated: {error:#}")),
            Ok(supply) => {
                if compared.regressions.is_empty() {
                    let search = Search { arena, supply: &supply, old: &old, new: &new, progress };
                    search.compare(options, compared)?;
                }
                inputs.extend(supply.largest(arena));
            }
        }
    }
    let race = Race { arena, versions: [&old, &new], threshold: options.threshold };
    race.compare(inputs, compared, progress);
    Ok(())
}

/// Of the cases that both versions pass, the slowest few and the one that takes most memory.
fn heaviest_cases(
    arena: &Arena,
    old: &SolutionRecord,
    new: &SolutionRecord,
) -> Vec<(String, Input)> {
    const SLOWEST: usize = 5;
    let passes = |case: &usize| [old, new].iter().all(|it| it.cases[*case].verdict.is_pass());
    let mut passed: Vec<usize> = (0..old.cases.len().min(new.cases.len())).filter(passes).collect();
    let time = |case: usize| new.cases[case].cpu_ms.unwrap_or(0.0);
    passed.sort_by(|&a, &b| time(b).total_cmp(&time(a)));
    let hungriest = passed.iter().max_by_key(|&&case| new.cases[case].memory_kib);
    let cases =
        passed.iter().take(SLOWEST).chain(hungriest).map(|&case| &arena.problem.cases[case]);
    cases.filter_map(|case| Some((case.name.clone(), arena.input_of(case).ok()?))).collect()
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
