//! Which input each trial gets: the tiny ones and the corners, then rounds of small ones that grow,
//! with large ones spread among them. It depends on the trial's number alone, never on time or
//! threads.

use judge_space::constraint::Model;
use judge_space::generate::{Pattern, Plan, Random, generate};
use std::iter::{once, successors};
use std::ops::Range;

/// The cells that the inputs of one size get in the first round. An input with over half as many is
/// large.
const CELLS_PER_SIZE: usize = 2500;
/// The most trials of one size in the first round, and in the second. A program may have to be started
/// for each trial, so its first round is short.
const FOR_FUNCTIONS: (usize, usize) = (128, 256);
const FOR_PROGRAMS: (usize, usize) = (4, 64);
const GUIDED_CHUNK: u64 = 64;
/// From this round on a bug is a rare one, so cheap trials come in chunks so many times as long.
/// Each chunk costs as much again as some hundred of them.
const LONG_ROUND: u32 = 3;
const LONG_SCALE: u64 = 3;
/// The most small trials between two large ones.
const WIDEST_GAP: u64 = 400;
/// The corners are tried at these sizes too, where a brute force still answers.
const CORNER_SIZES: [u64; 2] = [7, 64];
/// The longest list of a small input, which people can read at a glance.
pub const SHORT: u64 = 12;
/// The greatest number of a small input that has no list.
const MODEST: u64 = 1000;
/// Beside the corners.
const LARGEST: [Pattern; 4] = {
    use Pattern::*;
    [Random, Ties, Extremes, NearHigh]
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phase {
    /// From this one on, of the tiny inputs.
    Tiny(u64),
    /// Of this size, and from this one on of the model's corners.
    Corners(u64, u64),
    Random(u64),
    /// Of up to this size, with no value much greater.
    LowValues(u64),
    /// Many tiny tests in one file.
    Packed,
    /// Changes to the earlier inputs that showed something new.
    Guided,
    /// Of exactly this size, with this pattern throughout or else a random profile.
    Exact(u64, Option<Pattern>),
    /// Of this size, and made for one solution.
    Aimed(u64, Aim),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    /// The shape that takes it the most steps.
    Steps,
    /// The shape that gives the greatest answer.
    Answer,
    /// Keys chosen against its hash table.
    Collisions,
}

/// Each kind of chunk gets its share of the time, in the order of its own trials.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Queue {
    /// Short lists of low values. A solution's time may grow with either, so only these are sure to
    /// be quick, and they must not wait behind the others.
    Cheap,
    Small,
    Guided,
    Large,
}

/// Trials that are made and run together.
#[derive(Debug, Clone)]
pub struct Chunk {
    pub trials: Range<u64>,
    pub phase: Phase,
    pub queue: Queue,
}

#[derive(Default)]
pub struct Schedule {
    tiny: u64,
    /// How many corners each size gets.
    corners: u64,
    /// Each small size, and how many trials it gets in the first round.
    steps: Vec<(u64, usize)>,
    /// The sizes beyond those.
    large: Vec<u64>,
    /// How many small trials come between two large ones.
    gap: u64,
    chunk: usize,
    has_model: bool,
    has_tests: bool,
    small_size: u64,
}

/// The greatest size of a small input.
pub fn small_size(model: &Model) -> u64 {
    let size = if model.has_free_length() { SHORT } else { MODEST };
    size.max(model.sizes().low as u64)
}

fn next_size(size: u64, is_large: bool) -> u64 {
    match size {
        _ if is_large => size.saturating_mul(4),
        0..32 => size + size / 3,
        32..0x10_0000 => size * 2,
        _ => size.saturating_mul(30),
    }
}

impl Schedule {
    /// For inputs that come in one size, as a generator's do.
    pub fn flat() -> Self {
        Self { steps: vec![(0, 8)], chunk: 32, gap: u64::MAX, ..Self::default() }
    }

    /// With `trials` given, the first round is thinned to fit.
    pub fn new(
        model: &Model,
        tiny: u64,
        corners: u64,
        trials: Option<u64>,
        is_function: bool,
    ) -> Self {
        let (most_at_first, chunk) = if is_function { FOR_FUNCTIONS } else { FOR_PROGRAMS };
        let (least, most) = (model.sizes().low.max(3) as u64, model.sizes().high as u64);
        let (mut steps, mut size) = (Vec::new(), least.min(most));
        let first_large = loop {
            let plan = Plan::exactly(size, Some(Pattern::Random));
            let cells =
                generate(model, plan, &mut Random::new(0, 0)).map_or(1, |it| it.cells().max(1));
            if 2 * cells > CELLS_PER_SIZE && !steps.is_empty() {
                break Some(size);
            }
            steps.push((size, (CELLS_PER_SIZE / cells).clamp(1, most_at_first)));
            if size == most {
                break None;
            }
            size = next_size(size, false).min(most);
        };
        let large =
            successors(first_large, |&it| (it < most).then(|| next_size(it, true).min(most)));
        let round = steps.iter().map(|(_, count)| count).sum::<usize>();
        let corners = trials.map_or(corners, |trials| corners.min(trials / 16 + 1));
        let taken = tiny + 3 * corners;
        let room =
            trials.map_or(usize::MAX, |trials| (trials * 3 / 4).saturating_sub(taken) as usize);
        if round > room {
            steps.iter_mut().for_each(|(_, count)| *count = (*count * room / round / 2).max(1));
        }
        Self {
            tiny,
            corners,
            steps,
            large: large.collect(),
            gap: trials.map_or(WIDEST_GAP, |trials| (trials / 16).clamp(1, WIDEST_GAP)),
            chunk,
            has_model: true,
            has_tests: model.variables.iter().any(|variable| variable.in_tests),
            small_size: small_size(model),
        }
    }

    /// A function gets them all at once. A program gets a few in the first round, and more in each.
    fn tiny_in(&self, round: u32) -> impl Iterator<Item = (u64, Phase)> + use<> {
        let piece = self.chunk as u64 / 4;
        let before = |round: u32| match round {
            0 => 0,
            _ if self.chunk == FOR_FUNCTIONS.1 => self.tiny,
            _ => self.tiny.min((2 * piece) << (2 * (round - 1).min(8))),
        };
        let end = before(round + 1);
        (before(round)..end)
            .step_by(piece as usize)
            .map(move |first| (piece.min(end - first), Phase::Tiny(first)))
    }

    fn small_corners(&self) -> Vec<(u64, Phase)> {
        let (Some(&(least, _)), Some(&(most, _))) = (self.steps.first(), self.steps.last()) else {
            return Vec::new();
        };
        let mut sizes = Vec::from(CORNER_SIZES.map(|size| size.clamp(least, most)));
        if self.large.is_empty() {
            sizes.push(most);
        }
        sizes.dedup();
        sizes.into_iter().map(|size| (self.corners, Phase::Corners(size, 0))).collect()
    }

    fn small_round(&self, round: u32) -> Vec<(u64, Phase)> {
        let mut chunks: Vec<(u64, Phase)> = self.tiny_in(round).collect();
        let mut corners =
            if round == 0 && self.has_model { self.small_corners() } else { Vec::new() };
        chunks.extend(corners.drain(..corners.len().min(1)));
        for &(size, each) in &self.steps {
            // Small inputs are cheap and find the most, so later rounds have more of them.
            let count =
                (each << (2 * round.min(2))).min(self.chunk).min(8 * each.max(FOR_PROGRAMS.0));
            let is_cheap = each * 16 >= self.chunk && size <= 64;
            let repeats = if is_cheap { 1 + round.min(2) as usize } else { 1 };
            let scale = if is_cheap && round >= LONG_ROUND { LONG_SCALE } else { 1 };
            chunks.push(((count * repeats) as u64 * scale, Phase::Random(size)));
            if self.has_model && round > 0 && (is_cheap || size == self.steps[0].0) {
                let count = GUIDED_CHUNK * self.chunk.div_ceil(128) as u64;
                chunks.push((count * scale, Phase::Guided));
            }
            if self.has_model && round > 0 && size <= self.small_size {
                chunks.push((count as u64 * scale, Phase::LowValues(size)));
            }
        }
        chunks.extend(corners);
        if self.has_tests {
            chunks.push((if round == 0 { 4 } else { 32 }, Phase::Packed));
        }
        if let Some(&(most, each)) = self.steps.last()
            && self.has_model
            && self.large.is_empty()
        {
            match round {
                0 => chunks.extend(LARGEST.map(|pattern| (1, Phase::Exact(most, Some(pattern))))),
                _ => chunks.push((each.max(8) as u64, Phase::Exact(most, None))),
            }
        }
        chunks
    }

    /// The first is the largest, since a slow program gets through only a few.
    fn large_round(&self, round: u32) -> Vec<Phase> {
        let Some((&most, lesser)) = self.large.split_last() else { return Vec::new() };
        let largest =
            |place: usize| Phase::Exact(most, LARGEST.get(round as usize * 2 + place).copied());
        let lesser = |pattern| lesser.iter().map(move |&size| Phase::Exact(size, pattern));
        let aimed = |aim| Phase::Aimed(most, aim);
        if round > 0 {
            let first = [largest(0), aimed(Aim::Answer), largest(1), aimed(Aim::Steps)];
            return first.into_iter().chain(lesser(None)).collect();
        }
        let mut corners = (0..self.corners).map(|number| Phase::Corners(most, number));
        let mut phases: Vec<Phase> = corners.by_ref().take(2).collect();
        phases.push(aimed(Aim::Answer));
        phases.extend(lesser(Some(Pattern::Random)));
        phases.extend([largest(0), aimed(Aim::Steps), aimed(Aim::Collisions)]);
        phases.extend(corners.chain(lesser(Some(Pattern::High))));
        phases.push(largest(1));
        phases
    }

    /// In order.
    pub fn corner_chunks(&self) -> Vec<Chunk> {
        if !self.has_model {
            return Vec::new();
        }
        let at_largest = if self.large.is_empty() { 0 } else { self.corners as usize };
        let all = self.chunks().filter(|chunk| matches!(chunk.phase, Phase::Corners(..)));
        all.take(self.small_corners().len() + at_largest).collect()
    }

    pub fn uses(&self, queue: Queue) -> bool {
        match queue {
            Queue::Small => true,
            Queue::Cheap | Queue::Guided => self.has_model,
            Queue::Large => !self.large.is_empty(),
        }
    }

    /// Without end.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk> + Send + '_ {
        let mut large =
            (0..).take_while(|_| !self.large.is_empty()).flat_map(|round| self.large_round(round));
        let mut since_large = 0;
        let with_large = move |(count, phase): (u64, Phase)| {
            since_large += count;
            let due: Vec<Phase> = large.by_ref().take((since_large / self.gap) as usize).collect();
            since_large %= self.gap;
            let queue = match phase {
                Phase::Tiny(_) | Phase::LowValues(_) => Queue::Cheap,
                Phase::Guided => Queue::Guided,
                _ => Queue::Small,
            };
            once((count, phase, queue)).chain(due.into_iter().map(|it| (1, it, Queue::Large)))
        };
        let all = (0..).flat_map(|round| self.small_round(round)).flat_map(with_large);
        all.scan(0_u64, |next, (count, phase, queue)| {
            let first = std::mem::replace(next, *next + count);
            Some(Chunk { trials: first..first + count, phase, queue })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inputs::Space;

    fn schedule(trials: Option<u64>, is_function: bool) -> Schedule {
        Schedule::new(
            &Space::of_list(&["1 <= a.length <= 100000", "0 <= a[i] <= 9"]).model,
            20,
            9,
            trials,
            is_function,
        )
    }

    #[test]
    fn every_trial_is_in_one_chunk_and_the_tiny_ones_come_first() {
        for is_function in [true, false] {
            let chunks: Vec<Chunk> = schedule(None, is_function).chunks().take(500).collect();
            assert!(chunks.windows(2).all(|it| it[0].trials.end == it[1].trials.start));
            let is_tiny = |it: &Chunk| matches!(it.phase, Phase::Tiny(_));
            assert!(chunks.iter().all(|it| is_tiny(it) == (it.trials.start < 20)));
        }
    }

    #[test]
    fn every_corner_is_tried_at_two_small_sizes_and_the_largest() {
        let chunks = schedule(None, false).corner_chunks();
        let at = |size: u64| -> u64 {
            let own = chunks
                .iter()
                .filter(|it| matches!(it.phase, Phase::Corners(own, _) if own == size));
            own.map(|it| it.trials.end - it.trials.start).sum()
        };
        assert_eq!([at(7), at(64), at(100_000)], [9; 3]);
    }

    #[test]
    fn short_lists_of_low_values_have_a_queue_of_their_own_in_every_round() {
        let schedule = schedule(None, false);
        let chunks = schedule.chunks().take_while(|it| it.trials.start < 100_000);
        let cheap: Vec<Chunk> = chunks.filter(|it| it.queue == Queue::Cheap).collect();
        assert!(
            cheap.iter().all(|it| matches!(it.phase, Phase::Tiny(_) | Phase::LowValues(..=SHORT)))
        );
        let count: u64 = cheap.iter().map(|it| it.trials.end - it.trials.start).sum();
        assert!((8_000..20_000).contains(&count), "{count}");
        assert!(cheap.last().unwrap().trials.start > 90_000);
    }

    #[test]
    fn a_small_count_still_reaches_the_largest_size() {
        for (trials, is_function) in [(80, true), (80, false), (300, true), (5000, true)] {
            let schedule = schedule(Some(trials), is_function);
            let mut chunks = schedule.chunks().take_while(|it| it.trials.start < trials);
            assert!(chunks.any(|it| it.phase == Phase::Corners(100_000, 0)), "{trials}");
        }
    }
}
