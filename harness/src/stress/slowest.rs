//! `--slowest`: climbs towards the input on which a solution takes longest.

use super::panel::{Find, Panel, refuse_trouble};
use super::schedule::Phase;
use super::search::Budget;
use super::supply::Supply;
use crate::check::{Contestant, Input, Trial};
use crate::constraint::Instance;
use crate::generate::{Pattern, Plan, Random, generate, mutate};
use crate::progress::Progress;
use crate::text::units::{show_millis, to_millis};
use anyhow::{Context, Result};
use std::time::Duration;

struct Best {
    input: Input,
    instance: Option<Instance>,
    cpu: Duration,
}

/// Every pattern at the largest size first; then mostly small changes to the slowest so far, and
/// now and then a new start. Returns the result and the number of trials.
pub fn climb(
    panel: &Panel,
    supply: &Supply,
    contestant: &Contestant,
    budget: Budget,
    seed: u64,
    progress: &dyn Progress,
) -> Result<(Find, u64)> {
    progress.stage(&format!("climbing for {}", contestant.solution.name), None);
    let (arena, terms) = (panel.arena, budget.terms());
    let (mut best, mut trials): (Option<Best>, u64) = (None, 0);
    while trials < budget.trials.unwrap_or(u64::MAX)
        && (best.is_none() && trials < 50 || !terms.is_over())
    {
        let Some((input, instance)) =
            propose(panel, supply, best.as_ref(), seed, trials).inspect(|_| trials += 1)?
        else {
            continue;
        };
        progress.advance(1);
        let assessment = arena.assess(contestant, Trial::new(&input, None));
        let is_slower = |cpu: Duration| best.as_ref().is_none_or(|best| cpu > best.cpu);
        refuse_trouble(contestant, &assessment)?;
        let is_fault = assessment.verdict.is_fault();
        if !(is_fault || is_slower(assessment.cpu())) || arena.objection(&input)?.is_some() {
            continue;
        } else if is_fault {
            return Ok((panel.with_answer(&supply.measure(input), assessment)?, trials));
        }
        // Noise only ever adds time, so a challenger is timed by its best of three.
        let mut cpu = assessment.cpu();
        for _ in 0..2 {
            if is_slower(cpu) {
                cpu = cpu.min(arena.assess(contestant, Trial::new(&input, None)).cpu());
            }
        }
        if is_slower(cpu) {
            progress.doing(&show_millis(to_millis(cpu)));
            best = Some(Best { input, instance, cpu });
        }
    }
    let failure = || format!("no valid input was found to time {} on", contestant.solution.name);
    let sample = supply.measure(best.with_context(failure)?.input);
    Ok((panel.confirm(contestant, &sample, None)?.with_context(failure)?, trials))
}

fn propose(
    panel: &Panel,
    supply: &Supply,
    best: Option<&Best>,
    seed: u64,
    trial: u64,
) -> Result<Option<(Input, Option<Instance>)>> {
    let Some(space) =
        supply.space.as_ref().filter(|space| !supply.uses_generator() || !space.is_guessed)
    else {
        return Ok(supply
            .sample(panel.arena, Phase::Random(0), trial)?
            .map(|sample| (sample.input, None)));
    };
    let (model, random) = (&space.model, &mut Random::new(seed, trial));
    let size = model.sizes().high as u64;
    let instance =
        match (Pattern::ALL.get(trial as usize), best.and_then(|best| best.instance.as_ref())) {
            (None, Some(slowest)) if !random.one_in(8) => mutate(model, slowest, size, random),
            (pattern, _) => generate(model, Plan::exactly(size, pattern.copied()), random).ok(),
        };
    Ok(instance.map(|instance| (space.input(instance.clone()), Some(instance))))
}
