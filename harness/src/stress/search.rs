//! Runs the schedule on all threads. Each solution's find is its lowest-numbered failing trial,
//! whichever thread gets there first.

use super::panel::{Find, Panel, Terms};
use super::schedule::Chunk;
use super::supply::{Sample, Supply};
use crate::check::Contestant;
use crate::progress::Progress;
use crate::verdict::Verdict;
use anyhow::{Result, bail};
use std::sync::Mutex;
use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub trials: Option<u64>,
    pub time: Option<Duration>,
}

impl Budget {
    pub const USUAL: Self = Self { trials: Some(100_000), time: Some(Duration::from_secs(10)) };

    pub fn shared_by(self, count: usize) -> Self {
        Self { time: self.time.map(|time| time / count.max(1) as u32), ..self }
    }

    pub fn terms(self) -> Terms {
        Terms { deadline: self.time.map(|time| Instant::now() + time), ..Terms::default() }
    }
}

#[derive(Default)]
pub struct Standing {
    pub find: Option<Find>,
    /// With a find, its trial's number from 1.
    pub trials: u64,
    pub leaks_state: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub standings: Vec<Standing>,
    pub trials: u64,
    pub largest: u64,
}

pub fn search(
    panel: &Panel,
    supply: &Supply,
    entrants: &[&Contestant],
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Outcome> {
    progress.stage(&format!("stressing {}", panel.arena.problem.name), None);
    let (terms, last) = (budget.terms(), budget.trials.unwrap_or(u64::MAX));
    let chunks = Mutex::new(supply.schedule.chunks().take_while(|chunk| chunk.trials.start < last));
    let outcome = Mutex::new(Outcome {
        standings: entrants.iter().map(|_| Standing::default()).collect(),
        ..Outcome::default()
    });
    let state = || outcome.lock().expect("no panic holds the lock");
    let is_open = |entrant: usize, trial: u64| {
        let standing = &state().standings[entrant];
        standing.find.is_none() || trial < standing.trials
    };
    let run_chunk = |Chunk { trials, phase }: Chunk| -> Result<()> {
        let (mut numbers, mut samples): (Vec<u64>, Vec<Sample>) = Default::default();
        for trial in trials.start..trials.end.min(last) {
            if let Some(sample) = supply.sample(panel.arena, phase, trial)? {
                numbers.push(trial);
                samples.push(sample);
            }
        }
        let rulings = panel.rulings(&samples, terms)?;
        let largest = samples.iter().map(|sample| sample.size).max().unwrap_or(0);
        for (entrant, contestant) in
            entrants.iter().enumerate().filter(|(entrant, _)| is_open(*entrant, trials.start))
        {
            let examined = panel.examine(contestant, &samples, &rulings, terms)?;
            let mut outcome = state();
            outcome.largest = outcome.largest.max(if examined.is_complete { largest } else { 0 });
            let standing = &mut outcome.standings[entrant];
            standing.leaks_state |= examined.leaks_state;
            match examined.find {
                Some((_, find)) if find.assessment.verdict == Verdict::Je => bail!(
                    "{} cannot be judged on a generated input: {}",
                    contestant.solution.name,
                    find.assessment.message.unwrap_or_default()
                ),
                Some((place, find))
                    if standing.find.is_none() || numbers[place] < standing.trials =>
                {
                    (standing.trials, standing.find) = (numbers[place] + 1, Some(find))
                }
                None if standing.find.is_none() && examined.is_complete => {
                    standing.trials += samples.len() as u64
                }
                _ => {}
            }
        }
        progress.advance(samples.len() as u64);
        progress.doing(&format!("size {largest}"));
        Ok(())
    };
    let failure = Mutex::new(None);
    rayon::broadcast(|_| {
        while !terms.is_over() && failure.lock().is_ok_and(|failure| failure.is_none()) {
            let next = chunks.lock().expect("no panic holds the lock").next();
            let Some(chunk) = next.filter(|chunk| {
                (0..entrants.len()).any(|entrant| is_open(entrant, chunk.trials.start))
            }) else {
                break;
            };
            if let (Err(error), Ok(mut failure)) = (run_chunk(chunk), failure.lock()) {
                failure.get_or_insert(error);
            }
        }
    });
    if let Some(error) =
        failure.into_inner().ok().flatten().filter(|_| !crate::process::cancelled())
    {
        return Err(error);
    }
    let outcome = outcome.into_inner().expect("no panic holds the lock");
    // Threads run ahead of a find, and what they saw there must not show.
    let finds = outcome
        .standings
        .iter()
        .map(|standing| standing.find.as_ref().map(|find| supply.measure(find.input.clone()).size));
    let largest = finds
        .collect::<Option<Vec<u64>>>()
        .and_then(|sizes| sizes.into_iter().max())
        .unwrap_or(outcome.largest);
    Ok(Outcome {
        trials: outcome.standings.iter().map(|standing| standing.trials).max().unwrap_or(0),
        largest,
        ..outcome
    })
}
