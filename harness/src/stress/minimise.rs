//! Shrinks a find, and confirms the result in a new process.

use super::panel::{Find, Panel, Terms};
use super::supply::{Sample, Supply};
use crate::check::{Contestant, Space, Trial};
use crate::constraint::Instance;
use crate::progress::Progress;
use crate::shrink::shrink;
use crate::verdict::Verdict;
use anyhow::Result;
use rayon::prelude::*;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// Every attempt on a time-out costs the limit itself, so those get fewer.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(5);

/// The smallest input found with the same verdict, and whether no single step makes it smaller.
pub fn minimise(
    panel: &Panel,
    supply: &Supply,
    contestant: &Contestant,
    find: Find,
    progress: &dyn Progress,
) -> Result<(Find, bool)> {
    let verdict = find.assessment.verdict;
    let start = supply.space.as_ref().and_then(|space| {
        Some((
            space,
            space.instance(&find.input).ok().filter(|instance| space.model.is_valid(instance))?,
        ))
    });
    if let Some((space, instance)) = start {
        // An endless loop shows under a short limit too. A slow solution is shrunk only as far as
        // it stays clearly slow, so that the saved case fails on every run.
        let limits = match verdict {
            Verdict::Tle => vec![
                Some(short_limit(panel, space, contestant)),
                Some(contestant.runner.limits.cpu * 5 / 4),
            ],
            _ => vec![None],
        };
        // Only what a generator made is known to be valid, and a program costs a process for each try.
        let fresh_tries = match contestant.runner.entry() {
            _ if supply.uses_generator() || verdict == Verdict::Tle => 0,
            Some(_) => 6000,
            None => 150,
        };
        for time_limit in limits {
            let deadline = Instant::now()
                + if time_limit.is_some() { TIME_FOR_TIME_OUTS } else { SHRINKING_TIME };
            let terms = Terms { verdict: Some(verdict), time_limit, deadline: Some(deadline) };
            let mut test = |candidates: &[Instance]| {
                progress.advance(candidates.len() as u64);
                first_failing(panel, space, contestant, candidates, terms)
            };
            let (smallest, is_minimal) =
                shrink(&space.model, instance.clone(), &mut test, deadline, fresh_tries);
            let sample = sample_of(space, smallest);
            if sample.input.text() == find.input.text() && verdict == Verdict::Tle {
                return Ok((panel.with_answer(find, &sample)?, is_minimal));
            }
            contestant.runner.rest();
            if let Some(confirmed) = panel
                .confirm(contestant, &sample, None)?
                .filter(|confirmed| confirmed.assessment.verdict == verdict)
            {
                return Ok((confirmed, is_minimal));
            }
        }
    }
    let sample = supply.measure(find.input.clone());
    Ok((if find.answer.is_some() { find } else { panel.with_answer(find, &sample)? }, false))
}

fn sample_of(space: &Space, instance: Instance) -> Sample {
    Sample { size: space.model.size_of(&instance), input: space.input(instance) }
}

/// A few times what the solution takes to start and do nothing.
fn short_limit(panel: &Panel, space: &Space, contestant: &Contestant) -> Duration {
    const LEAST: Duration = Duration::from_millis(20);
    const MOST: Duration = Duration::from_millis(500);
    let simplest = crate::generate::tiny(&space.model, 1)
        .instances
        .pop()
        .map(|instance| space.input(instance));
    let assessment = simplest.map(|input| {
        panel.arena.assess(contestant, Trial { time_limit: Some(MOST), ..Trial::new(&input, None) })
    });
    assessment
        .filter(|it| it.verdict.is_pass())
        .map_or(MOST, |it| (it.cpu() * 3).clamp(LEAST, MOST))
        .min(contestant.runner.limits.cpu)
}

fn first_failing(
    panel: &Panel,
    space: &Space,
    contestant: &Contestant,
    candidates: &[Instance],
    terms: Terms,
) -> Option<usize> {
    // A function takes a batch at once. Programs are started side by side, and the first in order wins.
    let together = if contestant.runner.entry().is_some() && terms.time_limit.is_none() {
        candidates.len()
    } else {
        1
    };
    let examine = |(part, candidates): (usize, &[Instance])| {
        let samples: Vec<Sample> =
            candidates.iter().map(|instance| sample_of(space, instance.clone())).collect();
        let examined = panel
            .examine(contestant, &samples, &panel.rulings(&samples, terms).ok()?, terms)
            .ok()?;
        examined.find.map(|(place, _)| part * together + place)
    };
    let parts: Vec<(usize, &[Instance])> = candidates.chunks(together).enumerate().collect();
    parts
        .chunks(rayon::current_num_threads())
        .find_map(|wave| wave.par_iter().copied().find_map_first(examine))
}
