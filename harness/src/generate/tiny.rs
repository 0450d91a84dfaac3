//! Every tiny input, simplest first.

use super::draft::Draft;
use super::{Plan, Random};
use crate::constraint::{Instance, Model, Range};
use std::collections::HashSet;

/// How far lengths go above their least, and how many values each cell takes, level by level.
const LEVELS: [(usize, usize); 9] =
    [(0, 1), (0, 2), (1, 2), (2, 2), (2, 3), (3, 3), (4, 3), (4, 6), (5, 16)];
/// An input with more cells than this is not tiny, however small the problem allows.
const MOST_CELLS: usize = 200;

/// Replays a draft's choices, and steps through all of them as an odometer's wheels do.
pub struct Odometer {
    /// Each choice made, and how many there were to make.
    wheels: Vec<(usize, usize)>,
    next: usize,
    extra_length: usize,
    values: usize,
}

impl Odometer {
    pub fn choice(&mut self, count: usize) -> usize {
        if self.next == self.wheels.len() {
            self.wheels.push((0, count.max(1)));
        }
        self.next += 1;
        self.wheels[self.next - 1].0
    }

    pub fn size(&mut self, range: Range) -> i128 {
        range.low
            + self.choice((range.high - range.low).min(self.extra_length as i128) as usize + 1)
                as i128
    }

    /// One of the values nearest to zero.
    pub fn value(&mut self, range: Range) -> i128 {
        let count = (range.high - range.low + 1).min(self.values as i128);
        let zero = range.nearest(0);
        let outwards =
            (0..=2 * count).map(|step| zero + (step + 1) / 2 * if step % 2 == 1 { 1 } else { -1 });
        outwards
            .filter(|&number| range.contains(number))
            .nth(self.choice(count as usize))
            .unwrap_or(zero)
    }

    fn advance(&mut self) -> bool {
        self.next = 0;
        while self.wheels.pop_if(|(choice, count)| *choice + 1 >= *count).is_some() {}
        self.wheels.last_mut().map(|(choice, _)| *choice += 1).is_some()
    }
}

/// At most `most` inputs.
pub fn tiny(model: &Model, most: usize) -> Vec<Instance> {
    let mut found = Vec::new();
    let (mut seen, mut drafts, mut random) = (HashSet::new(), 0, Random::new(0, 0));
    for (extra_length, values) in LEVELS {
        let mut odometer = Odometer { wheels: Vec::new(), next: 0, extra_length, values };
        loop {
            let mut instance =
                Draft::new(model, Plan::up_to(1), &mut random, Some(&mut odometer)).complete();
            let is_tiny = instance.cells() <= MOST_CELLS;
            if model.repair(&mut instance)
                && seen.insert(model.settled(instance.clone()).fingerprint())
            {
                found.push(instance);
            }
            drafts += 1;
            if found.len() >= most || drafts > 4 * most || !is_tiny {
                return found;
            }
            if !odometer.advance() {
                break;
            }
        }
    }
    found
}
