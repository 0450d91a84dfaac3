//! `judge bench`: ranks a problem's solutions, and measures how they grow.

mod fit;
mod growth;
mod rank;
mod record;

pub use record::{BenchReport, Benched};

use crate::build::Builder;
use crate::check::Arena;
use crate::execute::State;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Selection, Solution};
use crate::run::{self};
use anyhow::Result;
use rank::{Ranked, rank};
use record::{BenchedProblem, Point};

#[derive(Clone, Copy)]
pub struct Options {
    pub max_size: Option<usize>,
    pub seed: u64,
}

pub fn bench(
    selections: &[Selection],
    builder: &Builder,
    options: Options,
    progress: &dyn Progress,
) -> Result<BenchReport> {
    let mut report = BenchReport::default();
    for selection in selections.iter().take_while(|_| !cancelled()) {
        let mut solutions = selection.solutions.clone();
        solutions.retain(|it| {
            selection.is_explicit || it.expectation.is_accepted() || it.expectation.is_too_slow()
        });
        let arena = Arena::new(&selection.problem, builder).with_solutions(&solutions);
        let (about, mut benched) = bench_problem(&arena, &solutions, options, progress)?;
        let key = |it: &Benched| [it.cpu_ms, it.predicted_ms].map(|time| time.unwrap_or(f64::MAX));
        benched.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        report.solutions.extend(benched);
        report.problems.push(about);
    }
    Ok(BenchReport { interrupted: interrupted(), ..report })
}

fn bench_problem(
    arena: &Arena,
    solutions: &[Solution],
    options: Options,
    progress: &dyn Progress,
) -> Result<(BenchedProblem, Vec<Benched>)> {
    let records = run::judge_all(arena, solutions, &run::Options::failing_fast(), progress);
    let built: Vec<_> = solutions.iter().map(|it| arena.prepare(it, State::Fresh).ok()).collect();
    let mut benched: Vec<Benched> = records.iter().map(Benched::of).collect();
    let mut field = Vec::new();
    for ((built, record), benched) in built.iter().zip(&records).zip(&mut benched) {
        if let (Some(contestant), true) = (built, record.verdict.is_pass()) {
            field.push(Ranked { contestant, record, benched });
        }
    }
    let mut about = BenchedProblem {
        name: arena.problem.name.clone(),
        ranked_on: rank(arena, field, progress),
        ..BenchedProblem::default()
    };
    let space = match arena.space(&[]).and_then(|space| space.require_inputs().map(|()| space)) {
        Ok(space) => space,
        Err(error) if arena.has_constraints() => return Err(error),
        Err(error) => {
            about.notes.push(format!("growth was not measured: {error:#}"));
            return Ok((about, benched));
        }
    };
    about.largest = (!space.is_guessed).then(|| space.model.sizes().high as u64);
    about.notes.extend(space.doubt.clone());
    let ladder = growth::Ladder::new(&space, options.max_size, options.seed);
    for (built, benched) in built.iter().zip(&mut benched) {
        let Some(contestant) = built else { continue };
        progress.stage(&format!("growing {}", contestant.solution.name), None);
        benched.points = ladder.climb(arena, contestant, progress);
        let fit = fit::fit(&benched.points, contestant.runner.entry().is_none());
        benched.predicted_ms = about.largest.and_then(|size| fit.predict(&benched.points, size));
        (benched.growth, benched.exponent) = (fit.class, fit.exponent);
        contestant.runner.rest();
    }
    Ok((about, benched))
}
