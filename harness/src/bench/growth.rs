//! Times a solution on inputs of growing size.

use super::Point;
use crate::check::{Arena, Contestant, Input, Space, Trial};
use crate::constraint::{MAX_CELLS, Model};
use crate::generate::{Pattern, Plan, Random, generate};
use crate::process::cancelled;
use crate::progress::Progress;
use crate::statistics::median;
use crate::text::units::to_millis;

/// One size gets about this much of the solution's time, so that a JIT has settled by its second
/// half.
const MILLIS_PER_SIZE: f64 = 60.0;
const CELLS_PER_SIZE: usize = 600_000;
const INPUTS_PER_SIZE: (usize, usize) = (3, 300);
/// Growth stops once a run takes this share of the time limit.
const SLOW_ENOUGH: f64 = 0.15;
const MOST_STEPS: usize = 14;
/// From this exponent on, doubling the size would run straight into the limit.
const STEEP: f64 = 4.0;

pub struct Ladder<'a> {
    space: &'a Space,
    model: Model,
    sizes: Vec<u64>,
    seed: u64,
}

impl<'a> Ladder<'a> {
    pub fn new(space: &'a Space, max_size: Option<usize>, seed: u64) -> Self {
        /// Without constraints, the cases say little of how large inputs get.
        const GUESSED_SIZE: usize = 4096;
        let max_size = max_size.or(space.is_guessed.then_some(GUESSED_SIZE));
        let model = max_size
            .filter(|&size| size as i128 > space.model.sizes().high)
            .map_or_else(|| space.model.clone(), |size| space.model.stretched(size));
        let (least, most) = (
            model.sizes().low.max(1) as u64,
            max_size.map_or(model.sizes().high as u64, |size| size as u64),
        );
        let smaller = |&size: &u64| {
            Some(if size <= 32 {
                size - size.div_ceil(4)
            } else if size <= 1 << 21 {
                size / 2
            } else {
                size / 8
            })
            .filter(|&size| size >= least)
        };
        let mut sizes: Vec<u64> = std::iter::successors(Some(most), smaller).collect();
        sizes.reverse();
        Self { space, model, sizes, seed }
    }

    pub fn climb(
        &self,
        arena: &Arena,
        contestant: &Contestant,
        progress: &dyn Progress,
    ) -> Vec<Point> {
        let (mut points, mut next): (Vec<Point>, _) = (Vec::new(), self.sizes.first().copied());
        let limit = to_millis(contestant.runner.limits.cpu);
        while let Some(size) = next.filter(|_| !cancelled()) {
            progress.doing(&format!("size {size}"));
            let Some(point) = self.measure(arena, contestant, size, points.last()) else { break };
            progress.advance(1);
            let exponent = points.last().map_or(0.0, |last| {
                (point.cpu_ms / last.cpu_ms).ln() / (point.size as f64 / last.size as f64).ln()
            });
            points.retain(|earlier| earlier.size < point.size);
            points.push(point);
            let rung = self
                .sizes
                .iter()
                .copied()
                .find(|&rung| rung > size)
                .filter(|_| point.cpu_ms < limit * SLOW_ENOUGH);
            next = rung.map(|rung| {
                if exponent > STEEP && point.cpu_ms > 0.01 && size < 100 {
                    rung.min(size + 2)
                } else {
                    rung
                }
            });
        }
        points.split_off(points.len().saturating_sub(MOST_STEPS))
    }

    /// Every input differs, so that a solution which remembers results gains nothing by it.
    fn measure(
        &self,
        arena: &Arena,
        contestant: &Contestant,
        size: u64,
        last: Option<&Point>,
    ) -> Option<Point> {
        let is_function = contestant.runner.entry().is_some();
        let wanted =
            last.map_or(20.0, |last| MILLIS_PER_SIZE / (last.cpu_ms * 3.0).max(1e-4)) as usize;
        let wanted =
            wanted.clamp(INPUTS_PER_SIZE.0, if is_function { INPUTS_PER_SIZE.1 } else { 9 });
        let plan = Plan { cells: MAX_CELLS, ..Plan::exactly(size, Some(Pattern::Random)) };
        let (mut inputs, mut cells, mut reached): (Vec<Input>, _, _) = (Vec::new(), 0, 0);
        while inputs.len() < wanted && (inputs.len() < INPUTS_PER_SIZE.0 || cells < CELLS_PER_SIZE)
        {
            let instance = generate(
                &self.model,
                plan,
                &mut Random::new(self.seed ^ size, inputs.len() as u64),
            )
            .ok()?;
            (cells, reached) = (cells + instance.cells(), self.model.size_of(&instance));
            inputs.push(self.space.input(instance));
        }
        let trials: Vec<Trial> = inputs.iter().map(|input| Trial::new(input, None)).collect();
        let alone = || {
            trials
                .iter()
                .take(9)
                .map(|trial| {
                    Some(arena.assess(contestant, *trial))
                        .filter(|it| it.verdict.is_pass())
                        .map(|it| it.cpu())
                })
                .collect::<Option<Vec<_>>>()
        };
        let together = arena
            .outputs_in_bulk(contestant, &trials)
            .map(|outputs| outputs.into_iter().map(|(_, cpu)| cpu).collect());
        let millis: Vec<f64> = together.or_else(alone)?.into_iter().map(to_millis).collect();
        // Noise only adds time, so of a few runs the least is nearest the truth.
        let cpu_ms = if millis.len() < 10 {
            millis.iter().copied().fold(f64::MAX, f64::min)
        } else {
            median(&millis[millis.len() / 2..])
        };
        Some(Point { size: reached.max(1), cpu_ms: cpu_ms.max(1e-4) })
    }
}
