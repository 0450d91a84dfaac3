//! How large an input the reference can take.

use crate::inputs::{Sample, Validity};
use crate::judging::{Assessment, Executor, Trial};
use judge_base::text::quote;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// What a brute force may take in a search, beyond starting up.
const SHORT_LIMIT: Duration = Duration::from_millis(400);
/// From this size on, a reference that has never been too slow gets its whole time limit. It may be
/// an efficient solution in a slow language, and only it can answer the largest inputs.
const LARGE: u64 = 1000;
/// No reference is too slow for the first of these sizes, nor for one up to the second that it has
/// answered before. If it runs out of time there, the cause is that input.
const TINY: u64 = 3;
const SMALL: u64 = 32;
/// What it may take on such an input, beyond starting up, once it has hung on one.
const AFTER_HANG: Duration = Duration::from_millis(60);

/// What it means when the reference runs out of time or memory. One time-out may be the machine's
/// fault, so it takes two to set a limit.
#[derive(Clone, Copy, PartialEq)]
pub enum Slowness {
    /// It has failed.
    Fault,
    /// It is spared much longer inputs. Sizes are bytes, which say little of how hard one is.
    Tolerated,
    /// It is spared inputs of that size and above.
    Avoided,
    /// The same, and it is stopped long before its time limit.
    CutShort,
}

pub struct Reach {
    slowness: Slowness,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    /// The least time of any answer: what starting the program costs.
    start_up: Option<Duration>,
    largest_answered: u64,
    /// The sizes that were too much, in order.
    too_much: Vec<u64>,
    was_exceeded: bool,
    first_hang: Option<String>,
}

impl Reach {
    pub fn new(slowness: Slowness) -> Self {
        Self { slowness, seen: Mutex::default() }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("no panic holds the lock")
    }

    /// The largest size that the reference is still asked about.
    pub fn limit(&self) -> u64 {
        match (self.slowness, &self.seen().too_much[..]) {
            (Slowness::Tolerated, [first, _, ..]) => 2 * first + 100,
            (_, [_, second, ..]) => second.saturating_sub(1),
            _ => u64::MAX,
        }
    }

    /// Whether any input was too much for it.
    pub fn was_exceeded(&self) -> bool {
        self.seen().was_exceeded
    }

    /// The first small input on which it ran out of time or memory, quoted.
    pub fn first_hang(&self) -> Option<String> {
        self.seen().first_hang.clone()
    }

    /// `cpu` is None for a warm run of a program, which says nothing of its start.
    pub(super) fn note_answer(&self, size: u64, cpu: Option<Duration>) {
        let mut seen = self.seen();
        seen.start_up = seen.start_up.into_iter().chain(cpu).min();
        seen.largest_answered = seen.largest_answered.max(size);
        if self.slowness == Slowness::Tolerated {
            seen.too_much.retain(|&slow| slow > size);
        }
    }

    fn note_too_much(&self, size: u64) {
        let mut seen = self.seen();
        seen.was_exceeded = true;
        // Far below what it has answered, the cause is that input and not its size.
        if size.saturating_mul(2) >= seen.largest_answered {
            let place = seen.too_much.partition_point(|&slow| slow < size);
            seen.too_much.insert(place, size);
        }
    }

    /// In a search, whether only a loop without end would make this input too much.
    fn is_small(&self, sample: &Sample) -> bool {
        matches!(self.slowness, Slowness::Avoided | Slowness::CutShort)
            && sample.case().is_none()
            && sample.size <= self.seen().largest_answered.clamp(TINY, SMALL)
    }

    /// None for its own, which it gets on a small input until it has hung on one. A shorter one would
    /// take a reference that is only slow for one that hangs.
    fn time_limit(&self, size: u64, is_small: bool) -> Option<Duration> {
        let seen = self.seen();
        if is_small && seen.first_hang.is_none() {
            None
        } else if is_small {
            Some(2 * seen.start_up.unwrap_or_default() + AFTER_HANG)
        } else if self.slowness == Slowness::CutShort && (size < LARGE || seen.was_exceeded) {
            Some(2 * seen.start_up? + SHORT_LIMIT)
        } else {
            None
        }
    }

    /// Runs the reference. None where the input is too much for it. `spent` is what it has used on
    /// this batch so far: many inputs that are each a little slow hold up a search too.
    pub fn assess(
        &self,
        reference: &impl Executor,
        trial: Trial,
        sample: &Sample,
        spent: &mut Duration,
    ) -> Option<Assessment> {
        let size = sample.size;
        if size > self.limit() {
            return None;
        }
        let is_small = self.is_small(sample);
        let time_limit = self.time_limit(size, is_small).map(|it| it.min(reference.time_limit()));
        let is_cut_short =
            self.slowness == Slowness::CutShort && (time_limit.is_some() || is_small);
        let start_up = if is_cut_short { self.seen().start_up } else { None };
        let run = reference.assess(Trial { time_limit, ..trial });
        if run.verdict.is_out_of_resources() && self.is_small(sample) {
            self.seen()
                .first_hang
                .get_or_insert_with(|| quote(sample.input.text().trim_ascii_end()));
            // On an input that may be invalid, a hang says as much as a crash.
            return if sample.validity == Validity::Valid { None } else { Some(run) };
        } else if self.slowness != Slowness::Fault && run.verdict.is_out_of_resources() {
            self.note_too_much(size);
            return None;
        } else if run.verdict.is_pass() {
            self.note_answer(size, Some(run.cpu()));
        }
        let own = start_up.map_or(Duration::ZERO, |it| run.cpu().saturating_sub(2 * it));
        *spent += own;
        if *spent > 2 * SHORT_LIMIT && own > SHORT_LIMIT / 40 {
            self.note_too_much(size);
        }
        Some(run)
    }
}
