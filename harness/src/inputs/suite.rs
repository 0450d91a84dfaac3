//! The inputs that `judge gen` writes: boundary, patterned, random and largest ones.

use super::schedule::SHORT;
use super::varied::Classify;
use super::{Inputs, Sample, Space, Validity};
use anyhow::{Result, bail};
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_base::interrupt::cancelled;
use judge_space::generate::{Pattern, Plan, Random, corners, generate};
use std::collections::HashSet;
use std::iter::once_with;

/// Without the corners, and the small cases that are chosen by their answers.
const USUAL_COUNT: usize = 30;
const VARIED_COUNT: usize = 40;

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
        (of("min", least), of("small", SHORT.min(most).max(least)), of("max", most));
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
        if corner.is_of_bounds && most > SHORT {
            plans.push((format!("small-{}", corner.name), corner.plan(SHORT)));
        }
    }
    plans
}

impl Inputs<'_> {
    /// Enough for every corner, and for the varied cases after them.
    pub fn usual_count(&self) -> usize {
        USUAL_COUNT + self.own_space().map_or(0, |space| corner_plans(space).len() + VARIED_COUNT)
    }

    /// Without end, and with None where no input came of a plan.
    fn candidates(
        &self,
        space: &Space,
        seed: u64,
        classify: Classify,
    ) -> impl Iterator<Item = (String, Option<Sample>)> {
        let make = move |((name, plan), stream)| {
            let instance = generate(&space.model, plan, &mut Random::new(seed, stream));
            (name, instance.ok().map(|instance| Self::of_instance(space, instance)))
        };
        let shaped = USUAL_COUNT + corner_plans(space).len();
        let first = plans(space).zip(0..).take(shaped).map(make);
        let varied = once_with(move || self.varied(space, seed, classify)).flatten().zip(1..);
        let varied = varied.map(|(sample, number)| (format!("varied-{number}"), Some(sample)));
        first.chain(varied).chain(plans(space).zip(0..).skip(shaped).map(make))
    }

    /// Up to `count` different inputs that the validator accepts and that are `is_allowed`, by name.
    pub fn suite(
        &self,
        seed: u64,
        count: usize,
        is_allowed: impl Fn(&Sample) -> bool,
        classify: Classify,
    ) -> Result<Vec<(String, Sample)>> {
        let mut own = self.own_space().map(|space| self.candidates(space, seed, classify));
        let (mut found, mut seen, mut refused) = (Vec::new(), HashSet::new(), None);
        for attempt in 0..4 * count as u64 + 40 {
            if found.len() == count || cancelled() {
                return Ok(found);
            }
            let own_seed = seed.wrapping_add(attempt);
            let (name, sample) = match own.as_mut().and_then(Iterator::next) {
                Some(candidate) => candidate,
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
