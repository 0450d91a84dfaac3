//! Mends an instance after a change.

use super::{Edit, Evaluator};
use crate::constraint::{
    Condition, Instance, Kind, Knowledge, MAX_CELLS, Model, Place, Range, Relation, Rule, Term,
};
use judge_base::value::Value;
use std::cmp::Reverse;

const MAX_PASSES: usize = 8;
/// How far from the nearest value to look, for rules like `!=` that a range cannot express.
const NEIGHBOURS: i128 = 4;
/// How many of a slot's listed values are tried.
const CHOICES_TRIED: usize = 64;

impl Model {
    /// The simplest value of a slot.
    pub(crate) fn simplest(&self, slot: usize) -> Value {
        let slot = &self.slots[slot];
        match (slot.kind, &slot.choices) {
            (Kind::List | Kind::Real, Some(choices)) => choices[0].clone(),
            (Kind::List, None) => {
                let positions = 0..slot.range.low as usize;
                Value::List(positions.map(|index| self.simplest(slot.child(index))).collect())
            }
            (Kind::Real, None) => {
                Value::Float((slot.simplest() as f64).max(slot.least_real).min(slot.greatest_real))
            }
            _ => Value::Int(slot.simplest()),
        }
    }

    /// Sets a number, or cuts or pads a list to that length.
    pub(super) fn set_number(&self, instance: &mut Instance, path: &[usize], number: i128) {
        let slot = self.slot_at(path);
        if let Some(items) = instance.list_mut(path) {
            let length = number.clamp(0, MAX_CELLS as i128) as usize;
            items.truncate(length);
            items.extend((items.len()..length).map(|index| self.simplest(slot.child(index))));
        } else if slot.kind == Kind::Real {
            instance.set(path, Value::Float(number as f64));
        } else {
            instance.set(path, Value::Int(number));
        }
    }
}

impl Evaluator<'_> {
    /// Changes as little as it can to make the instance valid, and says whether it now is.
    pub(crate) fn repair(&self, instance: &mut Instance) -> bool {
        for _ in 0..MAX_PASSES {
            self.model.settle_kinds(instance);
            let (mut is_valid, mut is_stuck, mut before) = (true, false, None);
            for rule in &self.model.rules {
                if self.plainly_holds(rule, instance) {
                    continue;
                }
                let broken = self.bindings(rule, instance, |view| view.breaks(rule));
                // A rule that is broken for most pairs of elements is past mending cell by cell.
                if self.is_stopped() || (broken.len() > 100 && broken.len() > instance.cells()) {
                    return false;
                }
                for indices in broken {
                    is_valid = false;
                    before.get_or_insert_with(|| instance.fingerprint());
                    let mut edit = Edit::new(self, instance, &indices);
                    if self.should_stop() || (edit.view().breaks(rule) && !edit.mend(rule)) {
                        // A later rule's repair may be what this one needs.
                        is_stuck = true;
                        break;
                    }
                }
            }
            if is_valid || (is_stuck && Some(instance.fingerprint()) == before) {
                return is_valid && !self.is_stopped();
            }
        }
        false
    }
}

impl Edit<'_> {
    /// Whether the rule could be made to hold.
    pub(super) fn mend(&mut self, rule: &Rule) -> bool {
        let mut cells = rule.condition.cells();
        // A cell that others point at gives way first, and a list's length last.
        cells
            .sort_by_key(|(_, place)| (place.length, place.is_plain(), Reverse(place.steps.len())));
        if cells.into_iter().any(|(term, place)| self.mend_cell(rule, term, place)) {
            return true;
        }
        let has_changed = match &rule.condition {
            Condition::Has(property) => property.mend(self),
            Condition::Total(total) => self.fit_count(total, 0),
            condition => {
                self.fit_sums(condition) || self.copy(condition) || self.fit_variety(condition)
            }
        };
        has_changed && !self.view().breaks(rule)
    }

    /// Tries values near to the one that a cell has.
    fn mend_cell(&mut self, rule: &Rule, term: &Term, place: &Place) -> bool {
        let (model, view) = (self.evaluator.model, self.view());
        let Some(path) = view.paths(place).pop() else { return false };
        if !model.is_number(place) {
            return false;
        }
        let slot = model.slot_at(&path);
        let before = self.instance.get(&path).cloned().unwrap_or_default();
        let needed = view.needed(&rule.condition, term).meet(slot.range);
        let wanted = needed.meet(self.evaluator.domain(self.instance, &path)).or(needed);
        let mut candidates: Vec<i128> = match (&slot.choices, &rule.condition) {
            (Some(choices), _) => {
                choices.iter().filter_map(Value::as_int).take(CHOICES_TRIED).collect()
            }
            // The value that was refused decides which member comes first, so that they vary.
            (None, Condition::In(subject, members)) if subject == term => {
                let first = Range::of(&before).low.unsigned_abs() as usize % members.len();
                let members = members[first..].iter().chain(&members[..first]);
                members.filter_map(Value::as_int).take(CHOICES_TRIED).collect()
            }
            (None, _) => {
                let nearest = wanted.nearest(Range::of(&before).low);
                let near = (0..=NEIGHBOURS).flat_map(|gap| [nearest - gap, nearest + gap]);
                near.chain([slot.stride.at_or_below(nearest)]).collect()
            }
        };
        candidates.sort_by_key(|&number| slot.scarce.contains(&Value::Int(number)));
        for number in candidates.into_iter().filter(|&number| wanted.contains(number)) {
            model.set_number(self.instance, &path, number);
            if !self.view().breaks(rule) {
                return true;
            }
            self.instance.set(&path, before.clone());
        }
        false
    }

    /// Makes one list or text equal to another.
    fn copy(&mut self, condition: &Condition) -> bool {
        let Condition::Compare(Term::Place(own), Relation::Equal, other) = condition else {
            return false;
        };
        let view = self.view();
        let (Some(path), Ok(original)) = (view.paths(own).pop(), view.value(other)) else {
            return false;
        };
        if !original.is_list() {
            return false;
        }
        let copy = original.into_owned();
        self.instance.set(&path, copy);
        true
    }
}
