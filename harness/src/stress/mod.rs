//! `judge stress`: searches for an input on which a solution fails, and makes it small.

mod minimise;
mod panel;
mod record;
mod schedule;
mod search;
mod slowest;
mod supply;

pub use minimise::minimise;
pub use panel::{Find, Panel};
pub use record::{Counterexample, StressReport, Stressed};
pub use search::{Budget, search};
pub use supply::Supply;

use crate::build::{Builder, Unbuilt};
use crate::check::{Arena, Contestant, Oracle};
use crate::execute::State;
use crate::files;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{NewCase, Selection, Solution};
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use rayon::prelude::*;
use record::Coverage;

pub struct Options {
    pub reference: Option<Solution>,
    pub seed: u64,
    pub budget: Budget,
    /// None saves only what can be trusted.
    pub saves: Option<bool>,
    pub slowest: bool,
    pub again_flags: Vec<String>,
}

pub fn stress(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<StressReport> {
    let mut report = StressReport { seed: options.seed, ..StressReport::default() };
    for selection in selections.iter().take_while(|_| !cancelled()) {
        let mut coverage = Coverage { name: selection.problem.name.clone(), ..Coverage::default() };
        match stress_problem(selection, builder, options, &mut coverage, progress) {
            Ok(solutions) => report.solutions.extend(solutions),
            // One problem's trouble must not hide what the others show.
            Err(error) if selections.len() > 1 => coverage.error = Some(format!("{error:#}")),
            Err(error) => return Err(error),
        }
        report.problems.push(coverage);
    }
    Ok(StressReport { interrupted: interrupted(), ..report })
}

fn stress_problem(
    selection: &Selection,
    builder: &Builder,
    options: &Options,
    coverage: &mut Coverage,
    progress: &dyn Progress,
) -> Result<Vec<Stressed>> {
    let problem = &selection.problem;
    let arena = Arena::new(problem, builder)
        .with_reference(options.reference.clone())
        .with_solutions(&selection.solutions);
    let is_reference = |solution: &Solution| {
        arena.reference().is_some_and(|reference| reference.path == solution.path)
    };
    let mut chosen: Vec<&Solution> = selection
        .solutions
        .iter()
        .filter(|it| selection.is_explicit || it.expectation.is_accepted())
        .collect();
    if chosen.iter().any(|it| !is_reference(it)) && !options.slowest {
        chosen.retain(|it| !is_reference(it));
    }
    let supply = Supply::new(&arena, options.seed, options.budget.trials)?;
    let arena = arena.with_samples(supply.examples());
    progress.stage(&format!("building {}", problem.name), None);
    let oracle = Oracle::new(&arena);
    let (reference, built) = rayon::join(
        || oracle.reference(),
        || {
            chosen
                .par_iter()
                .with_max_len(1)
                .map(|solution| arena.prepare(solution, State::Fresh))
                .collect::<Vec<_>>()
        },
    );
    let reference = match reference {
        Some(Err(unbuilt)) => {
            bail!("the reference of {} cannot be run: {}", problem.name, unbuilt.message)
        }
        other => other.and_then(|built| built.as_ref().ok()),
    };
    let entrants: Vec<&Contestant> = built.iter().flatten().collect();
    let is_named = options.reference.is_some() || oracle.is_brute_force();
    let panel =
        Panel::new(&arena, reference, is_named, Some(&oracle), &entrants, supply.doubt().is_none());
    let mut records: Vec<Stressed> = chosen
        .iter()
        .zip(&built)
        .map(|(solution, built)| Stressed::new(&problem.name, solution, built.as_ref().err()))
        .collect();
    let finish = |record: &mut Stressed, contestant: &Contestant, find: Find, is_minimal: bool| {
        let mut example = Counterexample::new(contestant, &find, is_minimal)?;
        save(&arena, contestant, &find, supply.doubt(), options, &mut example)?;
        (record.verdict, record.counterexample) = (find.assessment.verdict, Some(example));
        anyhow::Ok(())
    };
    let mut running: Vec<&mut Stressed> = records
        .iter_mut()
        .zip(&built)
        .filter(|(_, built)| built.is_ok())
        .map(|(record, _)| record)
        .collect();
    if options.slowest {
        for (record, contestant) in running.iter_mut().zip(&entrants) {
            let (find, trials) = slowest::climb(
                &panel,
                &supply,
                contestant,
                options.budget.shared_by(entrants.len()),
                options.seed,
                progress,
            )?;
            let is_failure = find.assessment.verdict.is_fault();
            (record.trials, coverage.trials) = (trials, coverage.trials + trials);
            finish(record, contestant, find, false)?;
            if !is_failure {
                record.slowest = record.counterexample.take();
            }
        }
    } else if !entrants.is_empty() {
        let outcome = search(&panel, &supply, &entrants, options.budget, progress)?;
        (coverage.trials, coverage.covered) = (
            outcome.trials,
            [supply.describe(outcome.trials, outcome.largest), panel.notes()].concat(),
        );
        for ((record, contestant), standing) in
            running.iter_mut().zip(&entrants).zip(outcome.standings)
        {
            (record.trials, record.leaks_state) = (standing.trials, standing.leaks_state);
            record.verdict = if panel.has_compared() { Verdict::Ac } else { Verdict::Ran };
            if let Some(find) = standing.find {
                progress.stage(&format!("shrinking for {}", contestant.solution.name), None);
                let (find, is_minimal) = minimise(&panel, &supply, contestant, find, progress)?;
                finish(record, contestant, find, is_minimal)?;
            }
        }
        if let Some((reference, find)) = reference
            .zip(panel.reference_failure())
            .filter(|(it, _)| !chosen.iter().any(|own| own.path == it.solution.path))
        {
            let alone = Panel::new(&arena, None, false, None, &[], true);
            let (find, is_minimal) = minimise(&alone, &supply, reference, find, progress)?;
            let mut record = Stressed {
                trials: outcome.trials,
                ..Stressed::new(&problem.name, &reference.solution, None)
            };
            finish(&mut record, reference, find, is_minimal)?;
            records.push(record);
        }
    }
    coverage.reference = reference.map(|reference| reference.solution.name.clone());
    coverage.covered.extend(supply.doubt());
    Ok(records)
}

/// A saved case fails every later run, so only a valid input with a trusted answer is saved unasked.
fn save(
    arena: &Arena,
    contestant: &Contestant,
    find: &Find,
    doubt: Option<String>,
    options: &Options,
    example: &mut Counterexample,
) -> Result<()> {
    let obstacle = match () {
        () if options.saves == Some(false) => return Ok(()),
        () if !find.is_by_reference => Some("no reference answered it"),
        () if doubt.is_some() => Some("it may be invalid"),
        () => None,
    };
    if let Some(obstacle) = obstacle.filter(|_| options.saves.is_none()) {
        example.unsaved = Some(format!("{obstacle}; --save saves it anyway"));
        return Ok(());
    }
    let stem = contestant
        .solution
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let name = format!("found/{}{stem}", if options.slowest { "slowest-" } else { "" });
    // Where solutions only disagree, either may be right, so neither answer is written down.
    let answer = example.expected.clone().filter(|_| find.is_by_reference).map(String::into_bytes);
    let folder = &arena.problem.cases_folder;
    let (path, _) =
        NewCase { name, input: example.input.clone().into_bytes(), answer }.merge_into(folder)?;
    let case = path.strip_prefix(folder)?.with_extension("").to_string_lossy().into_owned();
    example.again = Some(crate::run::command(
        "run",
        &contestant.solution,
        &[&options.again_flags[..], &["--case".to_owned(), case]].concat(),
    ));
    example.saved = Some(files::show(&path));
    Ok(())
}

impl Stressed {
    fn new(problem: &str, solution: &Solution, unbuilt: Option<&Unbuilt>) -> Self {
        Self {
            problem: problem.to_owned(),
            name: solution.name.clone(),
            verdict: unbuilt.map_or(Verdict::Ac, |unbuilt| unbuilt.verdict),
            message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
            trials: 0,
            leaks_state: false,
            counterexample: None,
            slowest: None,
        }
    }
}
