//! `judge stress`: searches for an input on which a solution fails, and makes it small.

mod examine;
mod hunt;
mod minimise;
mod panel;
mod record;
mod save;
mod schedule;
mod search;
mod slowest;
mod supply;

pub use minimise::minimise;
pub use panel::{Find, Panel};
pub use record::{Counterexample, StressReport, Stressed};
pub use search::{Budget, search};
pub use supply::Supply;

use crate::build::Builder;
use crate::check::{Arena, Contestant, Oracle};
use crate::execute::State;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Selection, Solution};
use anyhow::{Result, bail};
use hunt::Hunt;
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
    let chosen = choose(selection, &arena, options);
    let supply = Supply::new(&arena, options.seed, options.budget.trials)?;
    let arena = arena.with_samples(supply.examples());
    progress.stage(&format!("building {}", problem.name), None);
    let oracle = Oracle::new(&arena);
    let build = |solution: &&Solution| arena.prepare(solution, State::Fresh);
    let (reference, built): (_, Vec<_>) = rayon::join(
        || oracle.reference(),
        || chosen.par_iter().with_max_len(1).map(build).collect(),
    );
    if let Some(Err(unbuilt)) = reference {
        bail!("the reference of {} cannot be run: {}", problem.name, unbuilt.message);
    }
    if supply.doubt().is_some() {
        oracle.refuse_crashing_reference()?;
    }
    let entrants: Vec<&Contestant> = built.iter().flatten().collect();
    let panel =
        Panel::of(&oracle, &entrants, options.reference.is_some(), supply.doubt().is_none());
    let hunt = Hunt { oracle: &oracle, panel: &panel, supply: &supply, options, progress };
    let mut records = match &entrants[..] {
        [] => Vec::new(),
        _ if options.slowest => hunt.slowest(&entrants, coverage)?,
        _ => hunt.failures(&entrants, coverage)?,
    };
    for (index, (solution, built)) in chosen.iter().zip(&built).enumerate() {
        if let Err(unbuilt) = built {
            records.insert(index, Stressed::new(&problem.name, solution, Some(unbuilt)));
        }
    }
    coverage.reference = arena.reference().map(|reference| reference.name.clone());
    coverage.covered.extend(supply.doubt());
    Ok(records)
}

/// The solutions that should be accepted, or any that are named. The reference is tried only where
/// it is alone, or for its time.
fn choose<'a>(selection: &'a Selection, arena: &Arena, options: &Options) -> Vec<&'a Solution> {
    let is_wanted = |it: &&Solution| selection.is_explicit || it.expectation.is_accepted();
    let mut chosen: Vec<&Solution> = selection.solutions.iter().filter(is_wanted).collect();
    if chosen.iter().any(|it| !arena.is_reference(it)) && !options.slowest {
        chosen.retain(|it| !arena.is_reference(it));
    }
    chosen
}
