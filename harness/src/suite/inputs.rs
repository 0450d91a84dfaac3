//! The inputs that `judge gen` writes: boundary, patterned, random and largest ones.

use crate::check::{Arena, Input, Space};
use crate::files;
use crate::generate::{Pattern, Plan, Random, generate};
use crate::process::cancelled;
use anyhow::{Result, ensure};
use std::collections::HashSet;

/// The size of the patterned cases, which people should be able to read.
const READABLE: u64 = 12;

/// The named shapes, in the order in which a small count takes them, and then random ones without
/// end.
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
    (0..).filter_map(move |turn| {
        if turn % 3 == 2 { random.next() } else { shapes.next().or_else(|| random.next()) }
    })
}

/// Different inputs that the validator accepts, by name.
pub fn inputs(
    arena: &Arena,
    seed: u64,
    count: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, Input)>> {
    let space = arena.problem.generator.is_none().then(|| arena.space(&[])).transpose()?;
    space.as_ref().map(Space::require_inputs).transpose()?;
    notes.extend(space.as_ref().and_then(|space| space.doubt.clone()));
    let mut plans = space.as_ref().map(plans);
    let (mut found, mut seen, mut objection) = (Vec::new(), HashSet::new(), None);
    for stream in 0..4 * count as u64 + 40 {
        if found.len() == count || cancelled() {
            return Ok(found);
        }
        let (name, input) = match (&space, plans.as_mut().and_then(Iterator::next)) {
            (Some(space), Some((name, plan))) => (
                name,
                generate(&space.model, plan, &mut Random::new(seed, stream))
                    .ok()
                    .map(|instance| space.input(instance)),
            ),
            _ => (
                format!("seed-{}", seed.wrapping_add(stream)),
                Some(arena.generated(seed.wrapping_add(stream))?),
            ),
        };
        if let Some(input) = input.filter(|input| seen.insert(files::digest([input.text()]))) {
            match arena.objection(&input)? {
                None => found.push((name, input)),
                refusal => objection = refusal,
            }
        }
    }
    ensure!(
        !found.is_empty(),
        "no input could be generated for {}: {}",
        arena.problem.name,
        objection.unwrap_or_default()
    );
    notes.push(format!("only {} different valid inputs were found", found.len()));
    Ok(found)
}
