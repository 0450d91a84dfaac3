//! Fills in from the cases what the lines leave open, so that inputs stay like real ones.

use crate::constraint::{Condition, Instance, Kind, Model, Range, Slot};
use judge_base::value::Value;
use std::collections::BTreeSet;

/// Where neither a line nor a case says how far a number goes.
const USUAL_SPAN: i128 = 100;

/// What the cases hold in one slot.
#[derive(Clone)]
struct Seen {
    range: Range,
    letters: BTreeSet<i128>,
    cells: usize,
}

impl Seen {
    fn letters(mut self, allowed: Range) -> Option<Vec<Value>> {
        if self.letters.is_empty() {
            self.letters.extend('a' as i128..='z' as i128);
        }
        self.letters.retain(|&code| allowed.contains(code));
        (!self.letters.is_empty()).then(|| self.letters.into_iter().map(Value::Int).collect())
    }

    /// The slot's range, with each open end taken from the cases.
    fn close(&self, slot: &Slot) -> Range {
        let (own, seen, is_list) = (slot.range, self.range, slot.kind == Kind::List);
        let [low_is_open, high_is_open] = slot.open_ends();
        // Rows that are always equally long are pairs or triples, and stay so.
        let is_fixed =
            is_list && seen.low == seen.high && self.cells > 2 && slot.name.contains('[');
        let low = if !low_is_open {
            own.low
        } else if is_fixed {
            seen.low
        } else if is_list {
            seen.low.min(1)
        } else if slot.is_size && !seen.is_empty() {
            seen.low.min(own.high)
        } else {
            seen.low.min(1).min(own.high)
        };
        let high = if !high_is_open {
            own.high
        } else if seen.is_empty() {
            low.max(0) + if is_list && low == 2 { 0 } else { USUAL_SPAN }
        } else if slot.is_size && !is_fixed {
            (seen.high * 2).max(12)
        } else {
            seen.high
        };
        let low = own.nearest(low);
        Range::new(low, own.nearest(high).max(low))
    }
}

impl Model {
    /// Gives every open bound a value, and records which ones those were.
    pub fn close_bounds(&mut self, cases: &[Instance]) {
        let (seen, is_covered) = (self.observe(cases), self.covered_slots());
        // A graph's ends and a permutation's numbers need only a base: their property bounds them.
        let mut counted = Vec::new();
        for rule in &self.rules {
            if let Condition::Has(property) = &rule.condition
                && property.numbers_up_to().is_some()
            {
                counted.extend(property.places().into_iter().flat_map(|it| self.slots_of(it)));
            }
        }
        let is_repeat_count = |slot: usize| {
            let counters = self.layout.iter().flat_map(|layout| layout.counters());
            self.counts_tests(slot)
                || counters
                    .into_iter()
                    .any(|it| self.slots[self.slots_of(&it)[0]].axis == self.slots[slot].axis)
        };
        let are_repeat_counts: Vec<bool> = (0..self.slots.len()).map(is_repeat_count).collect();
        for (index, (slot, seen)) in self.slots.iter_mut().zip(seen).enumerate() {
            let [low_is_open, high_is_open] = slot.open_ends();
            if slot.choices.is_some() || !(low_is_open || high_is_open) {
                continue;
            } else if slot.kind == Kind::Character {
                slot.choices = seen.letters(slot.range);
            } else if counted.contains(&index) && low_is_open {
                let usual = i128::from(self.layout.is_some());
                slot.range.low =
                    if seen.range.is_empty() { usual } else { seen.range.low.clamp(0, 1) };
                continue;
            } else {
                slot.range = seen.close(slot);
                // A file of one test is as good as any that the cases show.
                if are_repeat_counts[index] && low_is_open {
                    slot.range.low = slot.range.low.min(1);
                }
            }
            let is_harmless =
                slot.kind == Kind::List && (!high_is_open || slot.range.low == slot.range.high);
            if !is_harmless
                && !is_covered[index]
                && !are_repeat_counts[index]
                && !slot.name.contains('#')
            {
                self.open_ends.push(slot.name.clone());
            }
        }
        self.open_ends.dedup();
    }

    fn observe(&self, cases: &[Instance]) -> Vec<Seen> {
        let nothing = Seen { range: Range::EMPTY, letters: BTreeSet::new(), cells: 0 };
        let mut all = vec![nothing; self.slots.len()];
        for case in cases {
            case.walk(&mut |path, value| {
                if *value == Value::Null {
                    return;
                }
                let slot = self.slot_index(path);
                let seen = &mut all[slot];
                (seen.range, seen.cells) = (seen.range.join(Range::of(value)), seen.cells + 1);
                if self.slots[slot].kind == Kind::Character {
                    seen.letters.extend(value.as_int());
                }
            });
        }
        all
    }

    /// The slots that no cell can have: "the other elements" of a pair, or the letters of a word
    /// that is chosen from a list.
    pub(crate) fn covered_slots(&self) -> Vec<bool> {
        let mut covered = vec![false; self.slots.len()];
        for (index, slot) in self.slots.iter().enumerate() {
            let is_inherited = covered[index] || slot.choices.is_some();
            let named = slot
                .specific
                .iter()
                .filter(|(position, _)| (*position as i128) < slot.range.high)
                .count();
            if let Some(others) = slot.others {
                covered[others] = is_inherited || named as i128 == slot.range.high;
            }
            slot.specific.iter().for_each(|&(_, child)| covered[child] = is_inherited);
        }
        covered
    }
}
