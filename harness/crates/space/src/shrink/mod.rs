//! Makes a failing input smaller until no single step can. It starts nothing itself: the caller
//! says which candidates still fail.
//!
//! Shorter beats lower: an input is smaller if it has fewer cells, and among equals if its numbers
//! are nearer to their simplest. Every candidate is repaired and validated before it is tried.

mod delete;
mod lower;

pub(crate) use delete::{run, widths};

use crate::constraint::{Condition, Evaluator, Instance, Model};
use crate::generate::{Pattern, Plan, Random, first_valid_draft};
use judge_base::interrupt::Deadline;
use judge_base::value::Value;
use std::collections::HashSet;
use std::time::Duration;

/// A batch is tried at once, and ends when it holds this many candidates or cells.
const BATCH_CANDIDATES: usize = 64;
const BATCH_CELLS: usize = 20_000;
/// Nobody reads an input of more cells, so it is only made shorter and flatter, while that goes well.
const READABLE_CELLS: usize = 1000;
/// A pass gives such an input up once it has made so many candidates, and so many cells in all,
/// without making it a tenth shorter.
const PATIENCE_CANDIDATES: usize = 60;
const PATIENCE_CELLS: usize = 1_000_000;

/// The first of these inputs that fails as the original did, of those that are tried by the deadline.
pub type FirstFailing<'a> = &'a mut dyn FnMut(&[Instance], Deadline) -> Option<usize>;

/// What may be spent on inputs that are not derived from the failing one, each time that it is stuck.
/// Their numbers may be far greater than its own, and so make each try slow.
#[derive(Clone, Copy)]
pub struct FreshTries {
    pub count: usize,
    pub time: Duration,
}

pub(crate) struct Shrinker<'a> {
    pub model: &'a Model,
    pub evaluator: &'a Evaluator<'a>,
    pub best: Instance,
    weight: Weight,
    first_failing: FirstFailing<'a>,
    /// That of the pass in hand.
    deadline: Deadline,
    tried: HashSet<u64>,
    effort: Effort,
}

/// What a pass has made since the input last became a tenth shorter.
#[derive(Default)]
struct Effort {
    cells_at_start: usize,
    candidates: usize,
    cells: usize,
}

fn is_much_shorter(cells: usize, before: usize) -> bool {
    cells * 10 <= before * 9
}

/// Inputs are compared by these fields, in order.
#[derive(Clone, PartialEq, PartialOrd)]
struct Weight {
    cells: usize,
    sum_of_distances: u128,
    /// Of each cell from its simplest value.
    distances: Vec<u128>,
}

/// A candidate that is about to be tried.
struct Origin {
    number: usize,
    weight: Weight,
    fingerprint: u64,
}

fn weigh(model: &Model, instance: &Instance) -> Weight {
    let (mut distances, simplest): (Vec<u128>, Vec<i128>) =
        (Vec::new(), model.slots.iter().map(|slot| slot.simplest()).collect());
    instance.walk(&mut |path, value| {
        let goal = simplest[model.slot_index(path)];
        distances.push(match value {
            // Of two numbers as near, the positive one is simpler.
            Value::Int(number) => {
                number.abs_diff(goal).saturating_mul(2).saturating_add((*number < goal).into())
            }
            Value::Float(real) => {
                ((real - goal as f64).abs().ceil() * 2.0) as u128 + real.to_string().len() as u128
            }
            list => list.items().len() as u128,
        });
    });
    let sum_of_distances = distances.iter().fold(0, |sum, distance| distance.saturating_add(sum));
    Weight { cells: distances.len(), sum_of_distances, distances }
}

/// The smallest failing input found, and whether no single step makes it smaller.
pub fn shrink(
    model: &Model,
    failing: Instance,
    first_failing: FirstFailing,
    deadline: Deadline,
    fresh_tries: FreshTries,
) -> (Instance, bool) {
    let best = model.settled(failing);
    let evaluator = &model.until(deadline);
    let mut shrinker = Shrinker {
        model,
        evaluator,
        weight: weigh(model, &best),
        best,
        first_failing,
        deadline,
        tried: HashSet::new(),
        effort: Effort::default(),
    };
    loop {
        let (earlier, before) = (shrinker.best.clone(), shrinker.weight.clone());
        shrinker.run(Shrinker::delete_elements);
        shrinker.run(Shrinker::shrink_properties);
        shrinker.run(Shrinker::flatten_runs);
        if !shrinker.is_readable() {
            shrinker.renew_patience();
            if !is_much_shorter(shrinker.weight.cells, before.cells) {
                shrinker.try_fresh_inputs(fresh_tries);
            }
            if is_much_shorter(shrinker.weight.cells, before.cells) || shrinker.is_readable() {
                continue;
            }
            return (shrinker.best, false);
        }
        shrinker.run(Shrinker::lower_equal_values);
        shrinker.run(Shrinker::lower_each_value);
        shrinker.run(Shrinker::shift_lists);
        shrinker.run(Shrinker::trade_neighbours);
        if shrinker.weight.cells == before.cells {
            shrinker.run(|shrinker| shrinker.extrapolate(&earlier));
        }
        let is_minimal = !shrinker.should_stop();
        if shrinker.weight == before && !shrinker.try_fresh_inputs(fresh_tries) {
            return (shrinker.best, is_minimal);
        }
    }
}

impl Shrinker<'_> {
    fn renew_patience(&mut self) {
        self.effort = Effort { cells_at_start: self.weight.cells, candidates: 0, cells: 0 };
    }

    fn run(&mut self, pass: impl FnOnce(&mut Self)) {
        self.renew_patience();
        if !self.should_stop() {
            pass(self);
        }
    }

    fn is_readable(&self) -> bool {
        self.weight.cells <= READABLE_CELLS
    }

    fn should_stop(&self) -> bool {
        let is_in_vain =
            self.effort.candidates >= PATIENCE_CANDIDATES && self.effort.cells >= PATIENCE_CELLS;
        (is_in_vain && !self.is_readable()) || self.deadline.has_passed()
    }

    fn shrink_properties(&mut self) {
        for rule in &self.model.rules {
            if let Condition::Has(property) = &rule.condition {
                property.shrink(self, rule);
            }
        }
    }

    /// The best input with one change made.
    fn edited(&self, edit: impl FnOnce(&mut Instance)) -> Instance {
        let mut instance = self.best.clone();
        edit(&mut instance);
        instance
    }

    /// Tries the candidates for `numbers` in order, takes the first that is smaller and still
    /// fails, and returns its number.
    fn first(
        &mut self,
        numbers: std::ops::Range<usize>,
        candidate: impl Fn(&Self, usize) -> Option<Instance>,
    ) -> Option<usize> {
        let mut numbers = numbers.peekable();
        let mut room = 4;
        while numbers.peek().is_some() && !self.should_stop() {
            let (mut batch, mut origins, mut cells) = (Vec::new(), Vec::new(), 0);
            while batch.len() < room && cells < BATCH_CELLS && !self.should_stop() {
                let Some(number) = numbers.next() else { break };
                let Some(mut instance) = candidate(self, number) else { continue };
                self.effort.candidates += 1;
                self.effort.cells += self.weight.cells;
                if instance == self.best || !self.evaluator.repair(&mut instance) {
                    continue;
                }
                let instance = self.model.settled(instance);
                let (weight, fingerprint) = (weigh(self.model, &instance), instance.fingerprint());
                if weight < self.weight && self.tried.insert(fingerprint) {
                    cells += weight.cells;
                    origins.push(Origin { number, weight, fingerprint });
                    batch.push(instance);
                }
            }

            if !batch.is_empty()
                && let Some(found) = (self.first_failing)(&batch, self.deadline)
            {
                // Those after the winner were not judged.
                for unjudged in origins.drain(found + 1..) {
                    self.tried.remove(&unjudged.fingerprint);
                }
                let winner = origins.swap_remove(found);
                (self.best, self.weight) = (batch.swap_remove(found), winner.weight);
                if is_much_shorter(self.weight.cells, self.effort.cells_at_start) {
                    self.renew_patience();
                }
                return Some(winner.number);
            }
            room = (room * 2).min(BATCH_CANDIDATES);
        }
        None
    }

    /// Goes through all the candidates, and after a success goes on from the same number.
    pub fn sweep(&mut self, count: usize, candidate: impl Fn(&Self, usize) -> Option<Instance>) {
        let mut from = 0;
        while let Some(number) = self.first(from..count, &candidate) {
            from = number;
        }
    }

    /// A local minimum need not be the shortest input: tries new ones that are shorter.
    fn try_fresh_inputs(&mut self, FreshTries { count: most, time }: FreshTries) -> bool {
        let (size, cells) = (self.model.size_of(&self.best), self.weight.cells);
        let tries = (most * 20 / cells.max(20)).max(most.min(Pattern::ALL.len()));
        let fresh = |shrinker: &Self, number: usize| {
            let mut random = Random::new(size, number as u64);
            // An input of the same size may have fewer cells, as a narrower grid has.
            let plan = match number % 4 {
                0 => Plan::exactly(size.saturating_sub(1).max(1), None),
                1 => Plan::exactly(1 + random.below(size as usize) as u64, None),
                _ => Plan::up_to(size.max(1)),
            };
            first_valid_draft(shrinker.evaluator, plan, &mut random)
                .ok()
                .filter(|instance| instance.cells() < cells)
        };
        let end = self.deadline;
        self.deadline = end.or_sooner(Deadline::after(time));
        let is_found = self.first(0..tries, fresh).is_some();
        self.deadline = end;
        is_found
    }
}
