//! `judge bench`: ranks a problem's solutions, and measures how they grow.

mod fit;
mod growth;

use crate::build::Builder;
use crate::check::{Arena, Contestant, Input, Trial};
use crate::execute::State;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Selection, Solution};
use crate::run::{self, SolutionRecord};
use crate::statistics::median;
use crate::text::units::to_millis;
use crate::verdict::{Status, Verdict};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// Solutions are ranked on so many of the heaviest cases, in up to so many rounds.
const CASES_RANKED: usize = 3;
const ROUNDS: usize = 15;
const RANKING_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BenchReport {
    #[serde(default)]
    pub interrupted: bool,
    #[serde(default)]
    pub problems: Vec<BenchedProblem>,
    /// Each problem's solutions, fastest first.
    pub solutions: Vec<Benched>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BenchedProblem {
    pub name: String,
    /// The cases that the ranking rests on.
    pub ranked_on: Vec<String>,
    /// The largest size that the constraints allow.
    pub largest: Option<u64>,
    pub notes: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Benched {
    pub problem: String,
    pub name: String,
    pub verdict: Option<Verdict>,
    pub ok: bool,
    pub message: Option<String>,
    /// The median time of a ranked case, and half the range of the middle half of the rounds.
    pub cpu_ms: Option<f64>,
    pub spread_ms: Option<f64>,
    pub memory_kib: Option<u64>,
    /// Null where judge cannot tell.
    pub growth: Option<String>,
    pub exponent: Option<f64>,
    pub points: Vec<Point>,
    /// The time at the largest allowed size, measured or extrapolated.
    pub predicted_ms: Option<f64>,
    pub time_limit_ms: f64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Point {
    pub size: u64,
    pub cpu_ms: f64,
}

impl BenchReport {
    pub fn status(&self) -> Status {
        let measured_nothing = self
            .solutions
            .iter()
            .all(|it| it.verdict == Some(Verdict::Skip) && it.points.is_empty());
        let trouble =
            measured_nothing || self.solutions.iter().any(|it| it.verdict == Some(Verdict::Je));
        Status::of(self.solutions.iter().any(|solution| !solution.ok), trouble, self.interrupted)
    }
}

pub fn bench(
    selections: &[Selection],
    builder: &Builder,
    max_size: Option<usize>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<BenchReport> {
    let mut report = BenchReport::default();
    for selection in selections.iter().take_while(|_| !cancelled()) {
        let problem = &selection.problem;
        let is_right = |solution: &&Solution| {
            selection.is_explicit
                || solution.expectation.is_accepted()
                || solution.expectation.is_too_slow()
        };
        let solutions: Vec<Solution> =
            selection.solutions.iter().filter(is_right).cloned().collect();
        let records = run::judge_all(
            problem,
            builder,
            &solutions,
            &run::Options { fail_fast: true, ..run::Options::default() },
            progress,
        );
        let arena = Arena::new(problem, builder).with_solutions(&solutions);
        let contestants: Vec<Option<Contestant>> =
            solutions.iter().map(|solution| arena.prepare(solution, State::Fresh).ok()).collect();
        let mut benched: Vec<Benched> = records.iter().map(Benched::of).collect();
        let mut about = BenchedProblem {
            name: problem.name.clone(),
            ranked_on: rank(&arena, &contestants, &records, &mut benched, progress),
            ..BenchedProblem::default()
        };
        match arena.space(&[]).and_then(|space| space.require_inputs().map(|()| space)) {
            Err(error) if arena.has_constraints() => return Err(error),
            Err(error) => about.notes.push(format!("growth was not measured: {error:#}")),
            Ok(space) => {
                about.largest = (!space.is_guessed).then(|| space.model.sizes().high as u64);
                about.notes.extend(space.doubt.clone());
                let ladder = growth::Ladder::new(&space, max_size, seed);
                for (contestant, benched) in contestants
                    .iter()
                    .zip(&mut benched)
                    .filter_map(|(built, benched)| Some((built.as_ref()?, benched)))
                {
                    progress.stage(&format!("growing {}", contestant.solution.name), None);
                    benched.points = ladder.climb(&arena, contestant, progress);
                    let fit = fit::fit(&benched.points, contestant.runner.entry().is_none());
                    benched.predicted_ms =
                        about.largest.and_then(|size| fit.predict(&benched.points, size));
                    (benched.growth, benched.exponent) = (fit.class, fit.exponent);
                    contestant.runner.rest();
                }
            }
        }
        let key =
            |it: &Benched| (it.cpu_ms.unwrap_or(f64::MAX), it.predicted_ms.unwrap_or(f64::MAX));
        benched.sort_by(|a, b| key(a).0.total_cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
        report.solutions.extend(benched);
        report.problems.push(about);
    }
    Ok(BenchReport { interrupted: interrupted(), ..report })
}

impl Benched {
    fn of(record: &SolutionRecord) -> Self {
        Self {
            problem: record.problem.clone(),
            name: record.name.clone(),
            verdict: Some(if record.has_trouble() { Verdict::Je } else { record.verdict }),
            // That the cases are too weak for a brute force is a finding of `run`, not of `bench`.
            ok: record.ok || record.verdict.is_pass(),
            message: record.message.clone().filter(|_| !record.verdict.is_pass()),
            time_limit_ms: record.time_limit_ms,
            ..Self::default()
        }
    }
}

/// Times the solutions that pass, in turns, on the cases that cost most. Returns those cases.
fn rank(
    arena: &Arena,
    contestants: &[Option<Contestant>],
    records: &[SolutionRecord],
    benched: &mut [Benched],
    progress: &dyn Progress,
) -> Vec<String> {
    let runners: Vec<(usize, &Contestant)> = contestants
        .iter()
        .enumerate()
        .filter(|(index, _)| records[*index].verdict.is_pass())
        .filter_map(|(index, built)| Some((index, built.as_ref()?)))
        .collect();
    // By the logarithm, so that the slowest language does not choose for all.
    let weight = |case: usize| {
        runners
            .iter()
            .map(|(index, _)| (records[*index].cases[case].cpu_ms.unwrap_or(0.0) + 0.01).ln())
            .sum::<f64>()
    };
    let mut heaviest: Vec<usize> =
        (0..arena.problem.cases.len()).filter(|_| !runners.is_empty()).collect();
    heaviest.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    let cases: Vec<_> =
        heaviest.into_iter().take(CASES_RANKED).map(|case| &arena.problem.cases[case]).collect();
    let inputs: Vec<Input> = cases
        .iter()
        .filter_map(|case| case.read_input(arena.problem.raw).ok().map(Input::Text))
        .collect();
    progress.stage(&format!("ranking {}", arena.problem.name), None);
    let (mut times, started) = (vec![Vec::new(); records.len()], Instant::now());
    for _ in (0..ROUNDS).take_while(|round| {
        !cancelled() && !inputs.is_empty() && (*round < 3 || started.elapsed() < RANKING_TIME)
    }) {
        for &(index, contestant) in &runners {
            let total: Duration = inputs
                .iter()
                .map(|input| arena.assess(contestant, Trial::new(input, None)).cpu())
                .sum();
            times[index].push(to_millis(total / inputs.len() as u32));
            progress.advance(1);
        }
    }
    for (index, times) in times.iter_mut().enumerate().filter(|(_, times)| !times.is_empty()) {
        times.sort_by(f64::total_cmp);
        benched[index].cpu_ms = Some(median(times));
        benched[index].spread_ms =
            Some((times[times.len() * 3 / 4] - times[times.len() / 4]) / 2.0);
        benched[index].memory_kib =
            records[index].cases.iter().filter_map(|case| case.memory_kib).max();
    }
    cases.iter().map(|case| case.name.clone()).collect()
}
