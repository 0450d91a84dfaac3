//! The inputs that `judge gen` writes: boundary, patterned, random and largest ones.

use super::{Inputs, Sample, Space, Validity};
use anyhow::{Result, bail};
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_base::interrupt::cancelled;
use judge_space::generate::{Pattern, Plan, Random, corners, generate};
use std::collections::HashSet;

/// The size of the patterned cases, which people should be able to read.
const READABLE: u64 = 12;
/// Without the corners.
const USUAL_COUNT: usize = 30;

/// The named shapes among random ones, in the order in which a small count takes them; then the
/// corners, and random ones without end.
fn plans(space: &Space) -> impl Iterator<Item = (String, Plan)> {
    use Pattern::*;
    let sizes = space.model.sizes();
    let (least, most) = (sizes.low as u64, sizes.high as u64);
    let of = |prefix: &'static str, size: u64| {
        move |pattern: Pattern| {
            (format!("{prefix}-{}", pattern.name()), Plan::exactly(size, Some(pattern)))
        }
    };
    let (min, small, max) =
        (of("min", least), of("small", READABLE.min(most).max(least)), of("max", most));
    let shapes = [
        min(Low),
        max(Random),
        small(Ties),
        max(High),
        min(High),
        small(Ascending),
        max(Low),
        small(Descending),
        max(Ascending),
        small(Alternating),
        max(Descending),
        small(Extremes),
        max(Ties),
        small(Peak),
        small(Valley),
        max(Alternating),
        min(Random),
        small(Equal),
        small(Special),
        max(Sparse),
    ];
    // Sizes double from the least to the greatest, and start again.
    let steps = u64::from((most / least.max(1)).max(1).ilog2()) + 1;
    let random = (0..).map(move |number: u64| {
        (
            format!("random-{}", number + 1),
            Plan::up_to((least.max(2) << (number % steps + 1).min(60)).min(most)),
        )
    });
    let (mut shapes, mut random) = (shapes.into_iter(), random);
    let mut usual = (0..).filter_map(move |turn| {
        if turn % 3 == 2 { random.next() } else { shapes.next().or_else(|| random.next()) }
    });
    let first: Vec<(String, Plan)> = usual.by_ref().take(USUAL_COUNT).collect();
    first.into_iter().chain(corner_plans(space)).chain(usual)
}

/// Each at the largest size, and one of bounds at a small size too. The plainest are among the shapes.
fn corner_plans(space: &Space) -> Vec<(String, Plan)> {
    let (most, mut plans) = (space.model.sizes().high as u64, Vec::new());
    let is_shape = |name: &str| Pattern::ALL.iter().any(|pattern| pattern.name() == name);
    for corner in corners(&space.model).iter().filter(|corner| !is_shape(&corner.name)) {
        plans.push((format!("max-{}", corner.name), corner.plan(most)));
        if corner.is_of_bounds && most > READABLE {
            plans.push((format!("small-{}", corner.name), corner.plan(READABLE)));
        }
    }
    plans
}

impl Inputs<'_> {
    /// Enough for every corner.
    pub fn usual_count(&self) -> usize {
        USUAL_COUNT + self.own_space().map_or(0, |space| corner_plans(space).len())
    }

    /// Up to `count` different inputs that the validator accepts and that are `is_allowed`, by name.
    pub fn suite(
        &self,
        seed: u64,
        count: usize,
        is_allowed: impl Fn(&Sample) -> bool,
    ) -> Result<Vec<(String, Sample)>> {
        let space = self.own_space();
        let mut plans = space.into_iter().flat_map(|space| plans(space).map(move |it| (space, it)));
        let (mut found, mut seen, mut refused) = (Vec::new(), HashSet::new(), None);
        for stream in 0..4 * count as u64 + 40 {
            if found.len() == count || cancelled() {
                return Ok(found);
            }
            let own_seed = seed.wrapping_add(stream);
            let (name, sample) = match plans.next() {
                Some((space, (name, plan))) => {
                    let instance = generate(&space.model, plan, &mut Random::new(seed, stream));
                    (name, instance.ok().map(|instance| Self::of_instance(space, instance)))
                }
                None => {
                    (format!("seed-{own_seed}"), Some(self.generated(own_seed, Deadline::NONE)?))
                }
            };
            if let Some(sample) = sample.filter(|it| seen.insert(files::digest([it.input.text()])))
            {
                match self.validate(&sample, Deadline::NONE)? {
                    Validity::Invalid => refused = Some(sample.input),
                    _ if !is_allowed(&sample) => {}
                    // As a case it will be measured by its bytes.
                    validity => found.push((
                        name,
                        Sample { validity, ..Sample::valid(sample.input, sample.origin) },
                    )),
                }
            }
        }
        if found.is_empty() {
            let reason = match refused {
                Some(input) => self.complaints(&input)?.join("; "),
                None => "none has an answer that meets the constraints".to_owned(),
            };
            bail!("no input could be generated: {reason}");
        }
        Ok(found)
    }
}
