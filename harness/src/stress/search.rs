//! Runs the schedule on all threads. Each solution's find is its lowest-numbered failing trial,
//! whichever thread gets there first.

use super::examine::Examined;
use super::panel::{Find, Panel, Terms, refuse_trouble};
use super::schedule::Chunk;
use super::supply::{Sample, Supply};
use crate::check::Contestant;
use crate::process::cancelled;
use crate::progress::Progress;
use anyhow::Result;
use std::sync::{Mutex, MutexGuard, OnceLock};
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

impl Standing {
    fn is_open(&self, trial: u64) -> bool {
        self.find.is_none() || trial < self.trials
    }

    /// `numbers` are those of the trials that were examined.
    fn take(&mut self, examined: Examined, numbers: &[u64]) {
        self.leaks_state |= examined.leaks_state;
        match examined.find {
            Some((place, find)) if self.is_open(numbers[place]) => {
                (self.trials, self.find) = (numbers[place] + 1, Some(find));
            }
            None if self.find.is_none() && examined.is_complete => {
                self.trials += numbers.len() as u64
            }
            _ => {}
        }
    }
}

/// What the threads of one search share.
struct Search<'a> {
    panel: &'a Panel<'a>,
    supply: &'a Supply,
    entrants: &'a [&'a Contestant],
    terms: Terms,
    outcome: Mutex<Outcome>,
    progress: &'a dyn Progress,
}

impl Search<'_> {
    fn outcome(&self) -> MutexGuard<'_, Outcome> {
        self.outcome.lock().expect("no panic holds the lock")
    }

    fn is_wanted(&self, chunk: &Chunk) -> bool {
        self.outcome().standings.iter().any(|standing| standing.is_open(chunk.trials.start))
    }

    fn run(&self, Chunk { trials, phase }: Chunk) -> Result<()> {
        let (mut numbers, mut samples): (Vec<u64>, Vec<Sample>) = Default::default();
        for trial in trials.clone() {
            if let Some(sample) = self.supply.sample(self.panel.arena, phase, trial)? {
                numbers.push(trial);
                samples.push(sample);
            }
        }
        let rulings = self.panel.rulings(&samples, self.terms)?;
        let largest = samples.iter().map(|sample| sample.size).max().unwrap_or(0);
        for (entrant, contestant) in self.entrants.iter().enumerate() {
            if !self.outcome().standings[entrant].is_open(trials.start) {
                continue;
            }
            let examined = self.panel.examine(contestant, &samples, &rulings, self.terms)?;
            if let Some((_, find)) = &examined.find {
                refuse_trouble(contestant, &find.assessment)?;
            }
            let mut outcome = self.outcome();
            outcome.largest = outcome.largest.max(if examined.is_complete { largest } else { 0 });
            outcome.standings[entrant].take(examined, &numbers);
        }
        self.progress.advance(samples.len() as u64);
        self.progress.doing(&format!("size {largest}"));
        Ok(())
    }

    fn finish(self) -> Outcome {
        let Outcome { standings, largest, .. } = std::mem::take(&mut *self.outcome());
        // Threads run ahead of a find, and what they saw there must not show.
        let size = |it: &Standing| Some(self.supply.measure(it.find.as_ref()?.input.clone()).size);
        let sizes: Option<Vec<u64>> = standings.iter().map(size).collect();
        Outcome {
            trials: standings.iter().map(|standing| standing.trials).max().unwrap_or(0),
            largest: sizes.into_iter().flatten().max().unwrap_or(largest),
            standings,
        }
    }
}

pub fn search(
    panel: &Panel,
    supply: &Supply,
    entrants: &[&Contestant],
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Outcome> {
    progress.stage(&format!("stressing {}", panel.arena.problem.name), None);
    let standings = entrants.iter().map(|_| Standing::default()).collect();
    let outcome = Mutex::new(Outcome { standings, ..Outcome::default() });
    let search = Search { panel, supply, entrants, terms: budget.terms(), outcome, progress };
    let last = budget.trials.unwrap_or(u64::MAX);
    let chunks = supply.schedule.chunks().take_while(|chunk| chunk.trials.start < last);
    let chunks = Mutex::new(
        chunks.map(|it| Chunk { trials: it.trials.start..it.trials.end.min(last), ..it }),
    );
    let failure = OnceLock::new();
    rayon::broadcast(|_| {
        while !search.terms.is_over() && failure.get().is_none() {
            let next = chunks.lock().expect("no panic holds the lock").next();
            let Some(chunk) = next.filter(|chunk| search.is_wanted(chunk)) else { break };
            if let Err(error) = search.run(chunk) {
                failure.get_or_init(|| error);
            }
        }
    });
    match failure.into_inner() {
        Some(error) if !cancelled() => Err(error),
        _ => Ok(search.finish()),
    }
}
