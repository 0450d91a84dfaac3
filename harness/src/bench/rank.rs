//! Times the solutions that pass, in turns, on the cases that cost most.

use super::Benched;
use crate::check::{Arena, Contestant, Input, Trial};
use crate::process::cancelled;
use crate::progress::Progress;
use crate::run::SolutionRecord;
use crate::statistics::median;
use crate::text::units::to_millis;
use std::time::{Duration, Instant};

/// Solutions are ranked on so many of the heaviest cases, in up to so many rounds.
const CASES_RANKED: usize = 3;
const ROUNDS: usize = 15;
const RANKING_TIME: Duration = Duration::from_secs(3);

/// A solution that passes, with its run on the cases.
pub struct Ranked<'a> {
    pub contestant: &'a Contestant,
    pub record: &'a SolutionRecord,
    pub benched: &'a mut Benched,
}

/// Returns the names of the cases.
pub fn rank(arena: &Arena, field: Vec<Ranked>, progress: &dyn Progress) -> Vec<String> {
    // By the logarithm, so that the slowest language does not choose for all.
    let weight = |case: usize| -> f64 {
        field.iter().map(|it| (it.record.cases[case].cpu_ms.unwrap_or(0.0) + 0.01).ln()).sum()
    };
    let mut heaviest: Vec<usize> = (0..arena.problem.cases.len()).collect();
    heaviest.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    let cases = heaviest.iter().take(CASES_RANKED).map(|&case| &arena.problem.cases[case]);
    let (names, inputs): (Vec<String>, Vec<Input>) =
        cases.filter_map(|case| Some((case.name.clone(), arena.input_of(case).ok()?))).unzip();
    if field.is_empty() || inputs.is_empty() {
        return Vec::new();
    }
    progress.stage(&format!("ranking {}", arena.problem.name), None);
    let (mut times, started) = (vec![Vec::new(); field.len()], Instant::now());
    let has_time = |round: &usize| !cancelled() && (*round < 3 || started.elapsed() < RANKING_TIME);
    for _ in (0..ROUNDS).take_while(has_time) {
        for (ranked, times) in field.iter().zip(&mut times) {
            let time = |input| arena.assess(ranked.contestant, Trial::new(input, None)).cpu();
            times.push(to_millis(inputs.iter().map(time).sum::<Duration>() / inputs.len() as u32));
            progress.advance(1);
        }
    }
    for (Ranked { record, benched, .. }, mut times) in field.into_iter().zip(times) {
        if !times.is_empty() {
            times.sort_by(f64::total_cmp);
            benched.cpu_ms = Some(median(&times));
            benched.spread_ms = Some((times[times.len() * 3 / 4] - times[times.len() / 4]) / 2.0);
            benched.memory_kib = record.cases.iter().filter_map(|case| case.memory_kib).max();
        }
    }
    names
}
