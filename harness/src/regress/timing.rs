//! Times old and new in turns, so that whatever else the machine does falls on both alike.

use super::record::{Compared, Ratio};
use crate::check::{Arena, Assessment, Contestant, Input, Trial};
use crate::process::cancelled;
use crate::progress::Progress;
use crate::statistics::{median, median_interval};
use crate::text::units::to_millis;
use crate::verdict::Verdict;
use std::time::{Duration, Instant};

/// How many of the slowest cases are tried before the workload is chosen.
pub const CANDIDATES: usize = 5;
const WORKLOAD: usize = 3;
/// The fewest rounds that give a 99% interval, and the most that are run.
const ROUNDS: (usize, usize) = (8, 48);
/// After this long a comparison ends as soon as it has some rounds.
const PATIENCE: Duration = Duration::from_secs(8);
/// A process keeps its luck in memory layout and compiled code, so workers are replaced often.
const ROUNDS_PER_WORKER: usize = 3;
/// Differences below these are not worth an alarm, whatever their ratio.
const LEAST_MILLIS: f64 = 0.1;
const LEAST_KIB: f64 = 4096.0;

/// For each round, the old figure and the new one.
#[derive(Default)]
struct Series(Vec<[f64; 2]>);

impl Series {
    fn ratio(&self, inputs: &[&(String, Input)]) -> Option<Ratio> {
        let ratios: Vec<f64> =
            self.0.iter().filter(|[old, _]| *old > 0.0).map(|[old, new]| new / old).collect();
        let side =
            |side: usize| median(&self.0.iter().map(|round| round[side]).collect::<Vec<_>>());
        (!ratios.is_empty()).then(|| {
            let (low, high) = median_interval(&ratios);
            Ratio {
                ratio: median(&ratios),
                low,
                high,
                old: side(0),
                new: side(1),
                rounds: ratios.len(),
                inputs: inputs.iter().map(|(name, _)| name.clone()).collect(),
            }
        })
    }
}

impl Ratio {
    /// The median must reach the threshold, and the whole interval must lie well above no change.
    fn is_regression(&self, threshold: f64, least: f64) -> bool {
        self.ratio >= threshold && self.low > threshold.sqrt() && self.new - self.old >= least
    }

    fn is_settled(&self, threshold: f64, least: f64) -> bool {
        self.low > threshold || self.high < threshold || self.old * (self.high - 1.0) < least
    }
}

pub fn compare(
    arena: &Arena,
    versions: [&Contestant; 2],
    mut inputs: Vec<(String, Input)>,
    threshold: f64,
    compared: &mut Compared,
    progress: &dyn Progress,
) {
    progress.stage(&format!("timing {}", versions[1].solution.name), None);
    let run = |side: usize, input: &Input| arena.assess(versions[side], Trial::new(input, None));
    let kib = |assessment: &Assessment| {
        assessment.execution.as_ref().and_then(|execution| execution.memory).unwrap_or(0) as f64
            / 1024.0
    };
    inputs.sort_by(|a, b| a.0.cmp(&b.0));
    inputs.dedup_by(|a, b| a.0 == b.0);
    let mut screened = Vec::new();
    for entry @ (name, input) in inputs.iter().take_while(|_| !cancelled()) {
        let Some(old) = Some(run(0, input)).filter(|old| old.verdict.is_pass()) else { continue };
        let new = run(1, input);
        if new.verdict.is_pass() {
            screened.push((entry, new.cpu().max(old.cpu()), kib(&new)));
        } else if let Some((_, regression, factor)) = [
            (Verdict::Tle, "time", new.cpu().div_duration_f64(old.cpu())),
            (Verdict::Mle, "memory", kib(&new) / kib(&old)),
        ]
        .into_iter()
        .find(|it| it.0 == new.verdict && it.2 >= threshold)
        {
            compared.flag(regression);
            compared.notes.push(format!(
                "on {name} it now gets {}, with at least {factor:.1} times the {regression}",
                new.verdict
            ));
            *if regression == "time" {
                &mut compared.time_ratio
            } else {
                &mut compared.memory_ratio
            } = Some(factor).filter(|factor| factor.is_finite());
            break;
        }
    }
    screened.sort_by_key(|(_, cpu, _)| std::cmp::Reverse(*cpu));
    // Light inputs would only dilute the ratio, and one heavy input is enough.
    let count = screened.first().map_or(0, |(_, slowest, _)| {
        if *slowest > PATIENCE / 80 {
            1
        } else {
            screened.iter().take(WORKLOAD).filter(|it| it.1 > *slowest / 4).count()
        }
    });
    let mut workload: Vec<&(String, Input)> = screened.iter().take(count).map(|it| it.0).collect();
    let hungriest = screened
        .iter()
        .max_by(|a, b| a.2.total_cmp(&b.2))
        .filter(|it| screened[..count].iter().all(|timed| it.2 > timed.2 + LEAST_KIB));
    workload.extend(hungriest.map(|it| it.0));
    let (mut time, mut memory, started) = (Series::default(), Series::default(), Instant::now());
    for round in (0..ROUNDS.1).take_while(|_| !cancelled() && !workload.is_empty()) {
        if round % ROUNDS_PER_WORKER == 0 {
            versions.iter().for_each(|version| version.runner.rest());
        }
        let (mut millis, mut peak) = ([0.0; 2], [0.0_f64; 2]);
        for (turn, (_, input)) in workload.iter().enumerate() {
            for side in [(round + turn) % 2, (round + turn + 1) % 2] {
                let assessment = run(side, input);
                (millis[side], peak[side]) =
                    (millis[side] + to_millis(assessment.cpu()), peak[side].max(kib(&assessment)));
            }
        }
        time.0.push(millis);
        memory.0.push(peak);
        progress.advance(1);
        let is_settled =
            [(&time, LEAST_MILLIS), (&memory, LEAST_KIB)].iter().all(|(series, least)| {
                series.ratio(&[]).is_none_or(|ratio| ratio.is_settled(threshold, *least))
            });
        let is_late = started.elapsed() > PATIENCE;
        if (round + 1 >= ROUNDS.0 && (is_settled || is_late))
            || (round >= 3 && is_settled && is_late)
        {
            break;
        }
    }
    (compared.time, compared.memory) = (time.ratio(&workload), memory.ratio(&workload));
    compared.time_ratio = compared.time_ratio.or(compared.time.as_ref().map(|time| time.ratio));
    compared.memory_ratio =
        compared.memory_ratio.or(compared.memory.as_ref().map(|memory| memory.ratio));
    for (regression, ratio, least) in [
        ("time", compared.time.clone(), LEAST_MILLIS),
        ("memory", compared.memory.clone(), LEAST_KIB),
    ] {
        if !cancelled() && ratio.is_some_and(|ratio| ratio.is_regression(threshold, least)) {
            compared.flag(regression);
        }
    }
}
