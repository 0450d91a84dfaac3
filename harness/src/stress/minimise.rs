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
    if let Some(space) = &supply.space
        && let Ok(instance) = space.instance(&find.input)
        && space.model.is_valid(&instance)
    {
        // Only what a generator made is known to be valid, and a program costs a process for each
        // try.
        let fresh_tries = match contestant.runner.entry() {
            _ if supply.uses_generator() || verdict == Verdict::Tle => 0,
            Some(_) => 6000,
            None => 150,
        };
        for time_limit in time_limits(panel, space, contestant, verdict) {
            let time = if time_limit.is_some() { TIME_FOR_TIME_OUTS } else { SHRINKING_TIME };
            let deadline = Instant::now() + time;
            let terms = Terms { verdict: Some(verdict), time_limit, deadline: Some(deadline) };
            let mut test = |candidates: &[Instance]| {
                progress.advance(candidates.len() as u64);
                first_failing(panel, space, contestant, candidates, terms)
            };
            let (smallest, is_minimal) =
                shrink(&space.model, instance.clone(), &mut test, deadline, fresh_tries);
            let sample = Sample::of(space, smallest);
            if sample.input.text() == find.input.text() && verdict == Verdict::Tle {
                return Ok((panel.with_answer(&sample, find.assessment)?, is_minimal));
            }
            contestant.runner.rest();
            let confirmed = panel.confirm(contestant, &sample, None)?;
            if let Some(confirmed) = confirmed.filter(|it| it.assessment.verdict == verdict) {
                return Ok((confirmed, is_minimal));
            }
        }
    }
    if find.answer.is_some() {
        return Ok((find, false));
    }
    Ok((panel.with_answer(&supply.measure(find.input), find.assessment)?, false))
}

/// The limits to shrink under, in turn. An endless loop shows under a short one too. A slow
/// solution is shrunk only as far as it stays clearly slow, so that the saved case fails on every
/// run.
fn time_limits(
    panel: &Panel,
    space: &Space,
    contestant: &Contestant,
    verdict: Verdict,
) -> Vec<Option<Duration>> {
    if verdict != Verdict::Tle {
        return vec![None];
    }
    vec![Some(short_limit(panel, space, contestant)), Some(contestant.runner.limits.cpu * 5 / 4)]
}

/// A few times what the solution takes to start and do nothing.
fn short_limit(panel: &Panel, space: &Space, contestant: &Contestant) -> Duration {
    const LEAST: Duration = Duration::from_millis(20);
    const MOST: Duration = Duration::from_millis(500);
    let simplest =
        crate::generate::tiny(&space.model, 1).pop().map(|instance| space.input(instance));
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
    // A function takes a batch at once. Programs are started side by side, and the first in order
    // wins.
    let together = if contestant.runner.entry().is_some() && terms.time_limit.is_none() {
        candidates.len()
    } else {
        1
    };
    let examine = |(part, candidates): (usize, &[Instance])| {
        let samples: Vec<Sample> =
            candidates.iter().map(|instance| Sample::of(space, instance.clone())).collect();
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
