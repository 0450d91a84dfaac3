//! The inputs of a search, by their number.

use super::schedule::{Chunk, Phase, Queue, Schedule};
use super::{Inputs, Sample, Space};
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_base::text::count;
use judge_base::text::units::grouped;
use judge_space::constraint::{Instance, MAX_CELLS};
use judge_space::generate::{
    Corner, Pattern, Plan, Profile, Random, corners, generate, mutate, tiny,
};
use std::collections::HashSet;

const MOST_TINY: u64 = 1000;

pub struct Trials<'a> {
    pub inputs: &'a Inputs<'a>,
    /// None where the generators make the inputs.
    pub space: Option<&'a Space>,
    schedule: Schedule,
    tiny: Vec<Instance>,
    corners: Vec<Corner>,
    seed: u64,
}

impl<'a> Trials<'a> {
    /// With a `count`, the first round is thinned to fit it.
    pub fn new(inputs: &'a Inputs<'a>, seed: u64, count: Option<u64>) -> Self {
        let Some(space) = inputs.own_space() else {
            return Self {
                inputs,
                space: None,
                schedule: Schedule::flat(),
                tiny: Vec::new(),
                corners: Vec::new(),
                seed,
            };
        };
        let most = count.map_or(MOST_TINY, |count| MOST_TINY.min(count / 4 + 1)) as usize;
        let mut first = space.usual.as_ref().map_or(Vec::new(), |it| tiny(it, most.div_ceil(2)));
        let known: HashSet<u64> = first.iter().map(Instance::fingerprint).collect();
        first.extend(
            tiny(&space.model, most).into_iter().filter(|it| !known.contains(&it.fingerprint())),
        );
        first.truncate(most);
        let (tiny, corners) = (first, corners(&space.model));
        let counts = (tiny.len() as u64, corners.len() as u64);
        let schedule = Schedule::new(&space.model, counts.0, counts.1, count, space.is_function());
        Self { inputs, space: Some(space), schedule, tiny, corners, seed }
    }

    /// The chunks of corners among the trials before `end`.
    pub fn corners(&self, end: u64) -> Vec<Chunk> {
        let mut chunks = self.schedule.corner_chunks();
        chunks.retain(|chunk| chunk.trials.end <= end);
        chunks
    }

    /// One queue's chunks of the trials before `end`.
    pub fn chunks(&self, queue: Queue, end: u64) -> impl Iterator<Item = Chunk> + Send + '_ {
        let is_used = self.schedule.uses(queue);
        self.all_chunks(if is_used { end } else { 0 }).filter(move |chunk| chunk.queue == queue)
    }

    /// Those that are neither large nor guided.
    pub fn small_chunks(&self, end: u64) -> impl Iterator<Item = Chunk> + Send + '_ {
        self.all_chunks(end).filter(|chunk| matches!(chunk.queue, Queue::Cheap | Queue::Small))
    }

    fn all_chunks(&self, end: u64) -> impl Iterator<Item = Chunk> + Send + '_ {
        let chunks = self.schedule.chunks().take_while(move |chunk| chunk.trials.start < end);
        chunks.map(move |it| Chunk { trials: it.trials.start..it.trials.end.min(end), ..it })
    }

    pub fn random(&self, trial: u64) -> Random {
        Random::new(self.seed, trial)
    }

    /// A trial of a chunk that needs no knowledge of the solutions. None where no input came of it.
    pub fn sample(&self, chunk: &Chunk, trial: u64, deadline: Deadline) -> Result<Option<Sample>> {
        let Some(space) = self.space else { return self.generated(trial, deadline).map(Some) };
        // Where there is doubt, half the inputs keep to what the cases have in common, and half of
        // each half are changed cases.
        let model = space.model_for(trial.is_multiple_of(2)).until(deadline);
        let random = &mut self.random(trial);
        let instance = match chunk.phase {
            Phase::Tiny(first) => {
                Some(self.tiny[(first + trial - chunk.trials.start) as usize].clone())
            }
            Phase::Corners(size, first) => {
                let corner = &self.corners[(first + trial - chunk.trials.start) as usize];
                generate(space.model.until(deadline), corner.plan(size), random).ok()
            }
            Phase::Random(size)
                if space.doubt.is_some() && !space.seeds.is_empty() && trial % 4 < 2 =>
            {
                let original = &space.seeds[random.below(space.seeds.len())];
                mutate(model, original, size, random).filter(|instance| instance.cells() < 100_000)
            }
            phase => generate(model, plan(phase, random), random).ok(),
        };
        Ok(instance.map(|instance| Inputs::of_instance(space, instance)))
    }

    /// The generator's seed stays within what `atoi` reads.
    pub fn generated(&self, trial: u64, deadline: Deadline) -> Result<Sample> {
        let seed = self.seed.wrapping_mul(1_000_003).wrapping_add(trial) % i32::MAX as u64;
        self.inputs.generated(seed + 1, deadline)
    }

    /// What so many trials covered.
    pub fn describe(&self, trials: u64, largest: u64) -> String {
        let Some(space) = self.space else {
            return format!("{} from the generator", count(trials as usize, "input"));
        };
        let chunks = self
            .chunks(Queue::Cheap, trials.min(20 * MOST_TINY))
            .filter(|it| matches!(it.phase, Phase::Tiny(_)));
        let tiny: u64 = chunks.map(|it| it.trials.end - it.trials.start).sum();
        let mut covered = count(tiny as usize, "tiny input");
        if trials <= tiny {
            return covered;
        }
        covered += &format!(", then {} more", grouped(trials - tiny));
        // An input of a fixed shape and with no numbers has no size.
        if largest == 0 {
            return covered;
        }
        covered += &format!(", up to size {}", grouped(largest));
        let most = space.model.sizes().high as u64;
        // Where no line bounds the size, judge's own cap is no bound of the problem's.
        if largest < most && most.abs_diff(MAX_CELLS as u64) > 2 {
            covered += &format!(" of {}", grouped(most));
        }
        covered
    }
}

fn of_low_values(size: u64, random: &mut Random) -> Plan {
    if random.one_in(2) {
        // Two lists are most alike when they are as long as each other, and have the same few values.
        return Plan::exactly(size, Some(random.pick(&[Pattern::Small, Pattern::Few])));
    }
    Plan { pattern: Some(Pattern::Small), ..Plan::up_to(size) }
}

fn plan(phase: Phase, random: &mut Random) -> Plan {
    use Pattern::{Small, Special};
    // Some bugs need all values to be small at once, or all at a bound.
    let shared = [None, None, None, None, None, Some(Small), Some(Small), Some(Special)];
    match phase {
        Phase::Random(size) => match random.pick(&shared) {
            Some(Small) => of_low_values(size, random),
            pattern => Plan { pattern, ..Plan::up_to(size) },
        },
        Phase::LowValues(size) => of_low_values(size, random),
        Phase::Packed => {
            let pattern = random.pick(&shared);
            Plan {
                pattern,
                tests: Some(random.pick(&[20, 100])),
                ..Plan::up_to(random.pick(&[3, 5, 8]))
            }
        }
        Phase::Exact(size, None) if random.one_in(3) => Plan::exactly(size, None),
        Phase::Exact(size, None) => Plan::of_profile(size, Profile::any(random)),
        Phase::Exact(size, pattern) => Plan::exactly(size, pattern),
        Phase::Tiny(_) | Phase::Corners(..) | Phase::Guided | Phase::Aimed(..) => {
            unreachable!("{phase:?} has no plan")
        }
    }
}
