//! Shares each thread's time between cheap, small, guided and large trials. What a trial costs is known
//! only afterwards: a large one may take as long as ten thousand small ones.

use super::aimed::Aimer;
use super::guide::Guide;
use super::{Run, Search};
use crate::inputs::{Aim, Chunk, Phase, Queue, Sample, Validity};
use crate::judging::Executor;
use crate::oracle::Answer;
use anyhow::Result;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Small trials find the most, so they have this long to themselves, or a tenth of the time.
const HEAD_START: Duration = Duration::from_millis(500);
const BATCH_TIME: Duration = Duration::from_millis(250);
/// A function's batch is at least this long, so that what it keeps between calls shows on every run.
const FEWEST_CALLS: u64 = 256;
/// How many solutions are traced, beside the reference.
const MOST_TRACED: usize = 3;

pub type Chunks<'a> = Box<dyn Iterator<Item = Chunk> + Send + 'a>;

pub struct Queues<'a, E> {
    cheap: Mutex<Chunks<'a>>,
    small: Mutex<Chunks<'a>>,
    large: Mutex<Chunks<'a>>,
    guided: Mutex<(Chunks<'a>, Option<Guide<'a, E>>)>,
    /// The threads that have run out of trials of their own, and take shares of the guided ones.
    idle_threads: AtomicU64,
    head_start: Duration,
    /// With nobody to answer, the large trials find the most: time-outs and crashes.
    is_large_first: bool,
}

impl<'a, E: Executor> Queues<'a, E> {
    pub fn new(
        search: &Search<'a, '_, E>,
        solutions: &[&'a E],
        reference: Option<&'a E>,
        budget: super::Budget,
    ) -> Self {
        let trials = search.trials;
        let chunks =
            |queue| Box::new(trials.chunks(queue, budget.trials.unwrap_or(u64::MAX))) as Chunks;
        let traced = solutions.iter().copied().take(MOST_TRACED).chain(reference).collect();
        let guide = |space| Guide::new(space, traced, search.traces);
        Self {
            cheap: Mutex::new(chunks(Queue::Cheap)),
            small: Mutex::new(chunks(Queue::Small)),
            large: Mutex::new(chunks(Queue::Large)),
            guided: Mutex::new((chunks(Queue::Guided), trials.space.map(guide))),
            idle_threads: AtomicU64::new(0),
            is_large_first: !search.oracle.can_answer(),
            head_start: budget.time.map_or(HEAD_START, |time| HEAD_START.min(time / 10)),
        }
    }
}

/// One thread's account of one queue.
struct Account {
    queue: Queue,
    spent: Duration,
    /// What its latest trial took.
    pace: Duration,
}

/// What one thread has tried of a generation of guided trials.
struct Share {
    samples: Vec<Sample>,
    answers: Vec<Answer>,
    pace: Duration,
}

/// In order, and fewer than `count` where they would be too short to gain from a batch.
fn split(trials: Range<u64>, count: u64) -> Vec<Range<u64>> {
    const SHORTEST: u64 = 16;
    let length = (trials.end - trials.start).div_ceil(count).max(SHORTEST);
    let starts = trials.clone().step_by(length as usize);
    starts.map(|start| start..trials.end.min(start + length)).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no panic holds the lock")
}

impl<E: Executor> Run<'_, '_, E> {
    /// One thread's work: always the queue that it has spent the least time on.
    pub(super) fn work_through(&self, queues: &Queues<E>) -> Result<()> {
        let large_delay = if queues.is_large_first { Duration::ZERO } else { queues.head_start };
        let account = |queue, spent| Account { queue, spent, pace: BATCH_TIME };
        let mut accounts = vec![
            account(Queue::Cheap, Duration::ZERO),
            account(Queue::Small, Duration::ZERO),
            account(Queue::Guided, queues.head_start / 4),
            account(Queue::Large, large_delay),
        ];
        while !accounts.is_empty() && !self.should_stop() {
            accounts.sort_by_key(|account| account.spent);
            let is_taken = accounts[0].queue == Queue::Guided && queues.guided.try_lock().is_err();
            let (place, started) = (usize::from(is_taken), Instant::now());
            // Only guided trials are left, and the thread that leads them hands out shares.
            let Some(Account { queue, spent, pace }) = accounts.get_mut(place) else { break };
            let has_more = match queue {
                Queue::Cheap => self.try_next(&queues.cheap, pace)?,
                Queue::Small => self.try_next(&queues.small, pace)?,
                Queue::Large => self.try_next(&queues.large, pace)?,
                Queue::Guided => self.try_guided(queues, pace)?,
            };
            *spent += started.elapsed();
            if !has_more {
                accounts.remove(place);
            }
        }
        queues.idle_threads.fetch_add(1, Relaxed);
        Ok(())
    }

    /// One thread's share of the chunks that are left.
    pub(super) fn finish(&self, chunks: &Mutex<Chunks>) -> Result<()> {
        let mut pace = BATCH_TIME;
        while !self.should_stop() && self.try_next(chunks, &mut pace)? {}
        Ok(())
    }

    /// False where there is none, or every solution has failed an earlier trial.
    fn try_next(&self, chunks: &Mutex<Chunks>, pace: &mut Duration) -> Result<bool> {
        let Some(chunk) = lock(chunks).next() else { return Ok(false) };
        let is_whole = self.in_batches(chunk.trials.clone(), pace, |trials| {
            let is_first = trials.start == chunk.trials.start;
            let (numbers, mut samples) = self.draw(trials, |trial| self.sample(&chunk, trial))?;
            self.try_batch(&numbers, &mut samples)?;
            self.note_largest(chunk.phase);
            self.note_progress(&samples, is_first)
        })?;
        if is_whole && !self.is_late() {
            self.searched().corners_left.retain(|left| left.trials != chunk.trials);
        }
        Ok(is_whole)
    }

    /// A batch hides its find until the reference has answered all of it, and at the deadline it is
    /// lost. So batches are only as long as fits in a short while.
    fn in_batches(
        &self,
        mut left: Range<u64>,
        pace: &mut Duration,
        mut try_all: impl FnMut(Range<u64>) -> Result<()>,
    ) -> Result<bool> {
        while !left.is_empty() {
            if !self.is_wanted(left.start) || self.is_late() {
                return Ok(false);
            }
            let length = match self.solutions.iter().find(|solution| solution.is_warm()) {
                None => 1,
                Some(solution) if solution.is_function() => {
                    ((BATCH_TIME / 10).div_duration_f64(*pace) as u64).max(FEWEST_CALLS)
                }
                // A single input would be run cold.
                Some(_) => (BATCH_TIME.div_duration_f64(*pace) as u64).max(2),
            };
            let (length, started) = (length.min(left.end - left.start), Instant::now());
            try_all(left.start..left.start + length)?;
            *pace = started.elapsed().div_f64(length as f64);
            left.start += length;
        }
        Ok(true)
    }

    fn sample(&self, chunk: &Chunk, trial: u64) -> Result<Option<Sample>> {
        let (trials, deadline) = (self.search.trials, self.search.deadline);
        let (Phase::Aimed(size, aim), Some(space)) = (chunk.phase, trials.space) else {
            return trials.sample(chunk, trial, deadline);
        };
        let random = &mut trials.random(trial);
        let first = random.below(self.solutions.len());
        let mut solutions = self.solutions.iter().cycle().skip(first).take(self.solutions.len());
        let mut aimer = Aimer { space, size, random, deadline };
        let aimed = match aim {
            Aim::Steps if !self.search.traces => None,
            Aim::Steps => solutions.next().and_then(|it| aimer.slowest(*it)),
            Aim::Answer => solutions.next().and_then(|it| aimer.greatest_answer(*it)),
            Aim::Collisions => solutions.find_map(|it| aimer.colliding(*it)),
        };
        let instead = Chunk { phase: Phase::Random(size / 8 + 1), ..chunk.clone() };
        aimed.map_or_else(|| trials.sample(&instead, trial, deadline), |sample| Ok(Some(sample)))
    }

    fn try_guided(&self, queues: &Queues<E>, pace: &mut Duration) -> Result<bool> {
        let (chunks, guide) = &mut *lock(&queues.guided);
        let (Some(Chunk { trials: mut left, .. }), Some(guide)) = (chunks.next(), guide) else {
            return Ok(false);
        };
        while !left.is_empty() {
            let generation = guide.next_generation(&left);
            left.start = generation.end;
            let shares = split(generation, 1 + queues.idle_threads.load(Relaxed));
            let shares = shares.into_par_iter().map(|share| self.try_share(guide, share, *pace));
            let (mut samples, mut answers) = (Vec::new(), Vec::new());
            for share in shares.collect::<Result<Vec<_>>>()? {
                let Some(share) = share else { return Ok(false) };
                samples.extend(share.samples);
                answers.extend(share.answers);
                *pace = share.pace;
            }
            guide.learn(&samples, &answers, self.search.deadline);
        }
        Ok(true)
    }

    /// None where the search ends among these trials.
    fn try_share(
        &self,
        guide: &Guide<E>,
        trials: Range<u64>,
        mut pace: Duration,
    ) -> Result<Option<Share>> {
        let sample = |trial| Ok(guide.sample(trial, &mut self.search.trials.random(trial)));
        let (mut samples, mut answers) = (Vec::new(), Vec::new());
        let is_whole = self.in_batches(trials, &mut pace, |trials| {
            let (numbers, mut batch) = self.draw(trials, sample)?;
            answers.extend(self.try_batch(&numbers, &mut batch)?);
            self.note_progress(&batch, false)?;
            samples.extend(batch);
            Ok(())
        })?;
        Ok(is_whole.then_some(Share { samples, answers, pace }))
    }

    /// The inputs that come of these trials, with their numbers.
    fn draw(
        &self,
        trials: Range<u64>,
        sample: impl Fn(u64) -> Result<Option<Sample>>,
    ) -> Result<(Vec<u64>, Vec<Sample>)> {
        let numbered = |trial| Some(sample(trial).transpose()?.map(|it| (trial, it)));
        let mut drawn = trials
            .take_while(|_| !self.is_late())
            .filter_map(numbered)
            .collect::<Result<Vec<_>>>()?;
        let samples = drawn.iter().map(|(_, sample)| sample);
        let verdicts = self.search.trials.inputs.validate_quickly(samples, self.search.deadline)?;
        let standings = &mut self.searched().standings;
        for (validity, (_, sample)) in verdicts.into_iter().zip(&mut drawn) {
            standings.iter_mut().for_each(|it| it.note_refusal(validity));
            sample.validity = validity;
        }
        Ok(drawn.into_iter().filter(|(_, sample)| sample.validity != Validity::Invalid).unzip())
    }

    /// The largest size counts as tried even where no valid input came of it, since no time would help.
    fn note_largest(&self, phase: Phase) {
        if let (
            Phase::Exact(size, _) | Phase::Aimed(size, _) | Phase::Corners(size, _),
            Some(space),
        ) = (phase, self.search.trials.space)
            && size >= space.model.sizes().high as u64
            && !self.is_late()
        {
            self.searched().standings.iter_mut().for_each(|it| it.has_reached_largest = true);
        }
    }

    fn note_progress(&self, samples: &[Sample], spot_checks: bool) -> Result<()> {
        let (inputs, progress) = (self.search.trials.inputs, self.search.progress);
        if let Some(sample) = samples.first()
            && spot_checks
            && inputs.has_validator()
        {
            let validity = inputs.validate(sample, self.search.deadline)?;
            self.searched().standings.iter_mut().for_each(|it| it.note_spot_check(validity));
        }
        progress.advance(samples.len() as u64);
        if let Some(last) = samples.last() {
            progress.doing(&format!("size {}", last.size));
        }
        Ok(())
    }
}
