//! Runs the mutants of one build on the probes, to see which are worth a build of their own.

use super::probes::{Probe, Reaction};
use crate::judging::{Executor, Prepared, Trial};
use crate::mutation::{Mutants, Spots, Steps};
use anyhow::{Result, ensure};
use judge_base::interrupt::Deadline;

/// The least step limits that are tried on the unchanged code. A mutant gets eight times as many.
const STEP_LIMITS: [u8; 4] = [11, 14, 18, 22];
const SPARE_STEPS: u8 = 3;
/// So many probes are run together, and after so many misses a mutant gets no more.
const BATCH: usize = 12;
const MOST_MISSES: usize = 4;
/// How many probes show whether a spot is run by failing inputs or by passing ones.
const COVERING: usize = 8;

/// On some failing and some passing inputs: how many it was tried on, and how many it did something to.
#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub failing: usize,
    pub passing: usize,
    /// A mutant mends these, or a spot is run by them.
    pub failing_hit: usize,
    /// A mutant breaks these, or a spot is run by them.
    pub passing_hit: usize,
}

impl Tally {
    fn count(&mut self, probe: &Probe, is_hit: bool) {
        let (tried, hit) = if probe.fails() {
            (&mut self.failing, &mut self.failing_hit)
        } else {
            (&mut self.passing, &mut self.passing_hit)
        };
        *tried += 1;
        *hit += usize::from(is_hit);
    }

    fn misses(self) -> usize {
        self.failing - self.failing_hit + self.passing_hit
    }

    pub fn is_perfect(self) -> bool {
        self.failing > 0 && self.misses() == 0
    }

    /// From 0 to 1: how well the hits tell the failing inputs from the passing ones. It is Ochiai's
    /// measure, with both kinds weighed alike.
    pub fn suspicion(self) -> f64 {
        let failing = self.failing_hit as f64 / self.failing.max(1) as f64;
        let passing = self.passing_hit as f64 / self.passing.max(1) as f64;
        if self.failing_hit == 0 { 0.0 } else { failing / (failing + passing).sqrt() }
    }
}

pub struct Screen<'p, 'a> {
    pub mutants: Mutants<'a>,
    /// The smallest failing input.
    first: &'p Probe,
    others: Vec<&'p Probe>,
    steps: Steps,
    /// Whether a program's worker gives what the original gave.
    is_warm: bool,
    deadline: Deadline,
}

impl<'p, 'a> Screen<'p, 'a> {
    pub fn new(
        original: &Prepared<'a>,
        mut spots: Spots,
        (first, others): (&'p Probe, &'p [Probe]),
        deadline: Deadline,
    ) -> Result<Self> {
        loop {
            let mutants = Mutants::build(original, spots.clone(), true)?;
            let is_warm = !original.is_function() && mutants.get(0).is_warm();
            let others = others.iter().collect();
            let mut screen =
                Self { mutants, first, others, steps: Steps::ENDLESS, is_warm, deadline };
            if screen.calibrate() || deadline.has_passed() {
                return Ok(screen);
            }
            // A choice among values may have changed their type.
            let count = spots.all.len();
            spots.all.retain(|spot| spot.is_safe);
            ensure!(spots.all.len() < count, "it behaves otherwise once edits are built into it");
        }
    }

    /// Finds how many steps the unchanged code takes. False if it does not do what the original does.
    fn calibrate(&mut self) -> bool {
        let mut probes = self.others.clone();
        probes.extend([self.first].iter().filter(|probe| !probe.is_dear));
        probes.truncate(if self.is_warm { probes.len() } else { 4 });
        for steps in STEP_LIMITS.map(Steps).into_iter().chain([Steps::ENDLESS]) {
            self.steps = steps;
            let is_same = |batch: &[&Probe]| {
                self.react(0, batch).iter().eq(batch.iter().map(|it| &it.reaction))
            };
            if probes.chunks(BATCH).all(is_same) {
                // Where nothing has finished, nothing is known of how long that takes.
                let has_finished = probes.iter().any(|probe| probe.reaction != Reaction::Stops);
                self.steps =
                    Steps(if has_finished { steps.0 + SPARE_STEPS } else { STEP_LIMITS[3] });
                return true;
            }
        }
        std::mem::take(&mut self.is_warm) && self.calibrate()
    }

    fn react(&self, number: u64, probes: &[&Probe]) -> Vec<Reaction> {
        let is_dear = probes.iter().any(|probe| probe.is_dear);
        let mutant = self.mutants.within(number, if is_dear { Steps::ENDLESS } else { self.steps });
        let trials: Vec<Trial> =
            probes.iter().map(|probe| probe.hurried_trial(self.deadline)).collect();
        let mut reactions = Vec::new();
        if self.is_warm && !is_dear {
            for (trial, output) in trials.iter().zip(mutant.warm_outputs(&trials)) {
                let run = output.as_ref().and_then(|output| mutant.compare(*trial, output).ok());
                reactions
                    .push(run.map_or(Reaction::Stops, |run| Reaction::of(&run, output.as_ref())));
            }
        } else {
            for trial in &trials {
                let run = mutant.assess(*trial);
                reactions.push(Reaction::of(&run, run.output()));
                if run.verdict.is_out_of_resources() {
                    break;
                }
            }
        }
        reactions.resize(probes.len(), Reaction::Stops);
        reactions
    }

    /// Which probes run a spot. None if the smallest failing one surely does not.
    pub fn coverage(&self, trap: u64) -> Option<Tally> {
        let mut tally = Tally::default();
        // A trap stops the program, which shows nothing where it stops anyway.
        let shows = |probe: &&Probe| probe.reaction != Reaction::Stops && !probe.is_dear;
        if shows(&self.first) && self.react(trap, &[self.first])[0] == self.first.reaction {
            return None;
        }
        tally.count(self.first, true);
        let most = if self.is_warm { COVERING } else { COVERING / 4 };
        let probes: Vec<&Probe> = self.others.iter().copied().filter(shows).take(most).collect();
        for (probe, reaction) in probes.iter().zip(self.react(trap, &probes)) {
            tally.count(probe, reaction != probe.reaction);
        }
        Some(tally)
    }

    /// What an edit mends and breaks. Most get no further than the smallest failing input.
    pub fn effect(&self, number: u64) -> Tally {
        let mut tally = Tally::default();
        let try_on = |probes: &[&Probe], tally: &mut Tally| {
            for (probe, reaction) in probes.iter().zip(self.react(number, probes)) {
                tally.count(probe, (reaction == Reaction::Passes) == probe.fails());
            }
        };
        if !self.first.is_dear {
            try_on(&[self.first], &mut tally);
            if tally.misses() > 0 {
                return tally;
            }
        }
        let most_misses = if self.first.is_dear { 1 } else { MOST_MISSES };
        for batch in self.others.chunks(if self.is_warm { BATCH } else { 2 }) {
            try_on(batch, &mut tally);
            if tally.misses() >= most_misses {
                return tally;
            }
        }
        if self.first.is_dear {
            try_on(&[self.first], &mut tally);
        }
        tally
    }

    pub fn passes(&self, number: u64, probe: &Probe) -> bool {
        let run = self.mutants.get(number).assess(probe.trial().until(self.deadline));
        run.verdict.is_pass()
    }
}
