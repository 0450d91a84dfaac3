//! Narrows each slot to what the lines allow, and finds lines that contradict each other.

use super::coverage::{Coverage, Lengths};
use crate::constraint::range::{Knowledge, Range};
use crate::constraint::rule::{Condition, Operator, Place, Relation, Rule, Term};
use crate::constraint::slot::Stride;
use crate::constraint::{Flaw, Kind, MAX_CELLS, Model, Slot};
use judge_base::value::Value;
use std::collections::BTreeSet;

/// Lines like `a < b` and `b < a` narrow by one a round. The generator names those.
const MAX_ROUNDS: usize = 30;

/// A range that a place must keep to, and the other lines that this rests on.
pub struct Consequence {
    pub place: Place,
    pub range: Range,
    pub lines: BTreeSet<usize>,
}

impl Consequence {
    pub fn new(place: &Place, range: Range, lines: BTreeSet<usize>) -> Self {
        Self { place: place.clone(), range, lines }
    }
}

impl Knowledge for Model {
    fn range(&self, place: &Place) -> Range {
        self.slots_of(place)
            .into_iter()
            .map(|slot| self.slots[slot].range)
            .fold(Range::EMPTY, Range::join)
    }

    fn index(&self, _index: usize) -> Range {
        Range::new(0, MAX_CELLS as i128)
    }

    fn is_number(&self, place: &Place) -> bool {
        place.length || place.steps.len() == self.variables[place.variable].inner.depth()
    }

    fn is_integer(&self, place: &Place) -> bool {
        place.length
            || (self.is_number(place)
                && *self.variables[place.variable].inner.leaf() != judge_base::value::Type::Double)
    }
}

impl Model {
    pub fn narrow_slots(&mut self) -> Result<(), Flaw> {
        let (rules, lengths) = (self.rules.clone(), Lengths::of(self));
        for (index, rule) in rules.iter().enumerate() {
            if !self.capture(rule, &lengths) {
                let slots: BTreeSet<usize> = rule
                    .condition
                    .cells()
                    .into_iter()
                    .flat_map(|(_, place)| self.slots_of(place))
                    .collect();
                slots.into_iter().for_each(|slot| self.slots[slot].ties.push(index));
            }
        }
        for _ in 0..MAX_ROUNDS {
            let mut has_changed = false;
            for rule in rules.iter().filter(|rule| rule.guards.is_empty()) {
                for Consequence { place, range, mut lines } in self.consequences(rule, &lengths) {
                    lines.insert(rule.line);
                    for slot in self.slots_of(&place) {
                        has_changed |= self.narrow(slot, range, &lines)?;
                    }
                }
            }
            for (slot, bound) in self.bounds_by_cases(&lengths) {
                if let Some(numbers) = &bound.listed {
                    self.slots[slot].keep_to(numbers);
                }
                has_changed |= self.narrow(slot, bound.range, &bound.lines)?;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    /// Records what a rule says of one slot alone. True if that is all that it says.
    fn capture(&mut self, rule: &Rule, lengths: &Lengths) -> bool {
        let is_alone = |place: &Place| {
            rule.guards.is_empty() && Coverage::new(self, lengths, rule, place).is_whole()
        };
        match &rule.condition {
            Condition::In(Term::Place(place), members) if is_alone(place) && !place.length => {
                let is_member =
                    |choice: &Value| members.binary_search_by(|it| it.order(choice)).is_ok();
                self.change(place, |slot| {
                    slot.choices.get_or_insert(members.clone()).retain(is_member)
                });
                true
            }
            Condition::Compare(
                Term::Binary(Operator::Remainder, left, modulus),
                Relation::Equal,
                Term::Constant(Value::Int(rest)),
            ) => {
                if let (Term::Place(place), Term::Constant(Value::Int(modulus @ 1..))) =
                    (&**left, &**modulus)
                    && is_alone(place)
                {
                    self.change(place, |slot| {
                        slot.stride = Stride { remainder: *rest, modulus: *modulus }
                    });
                }
                false
            }
            Condition::Has(property) => {
                if is_alone(property.places()[0]) {
                    property.mark_slots(self);
                }
                true
            }
            Condition::Total(total) => {
                let is_whole =
                    |place: &&Place| Coverage::new(self, lengths, &total.each, place).is_whole();
                if rule.guards.is_empty() && rule.condition.collections().iter().all(is_whole) {
                    self.mark_scarce(total);
                }
                true
            }
            Condition::Compare(Term::Place(place), relation, Term::Constant(bound))
            | Condition::Compare(Term::Constant(bound), relation, Term::Place(place))
                if is_alone(place) && *relation != Relation::Unequal =>
            {
                let Some(bound) = bound.as_float() else { return false };
                let is_upper = matches!(rule.condition, Condition::Compare(Term::Place(_), ..));
                let margin = if *relation == Relation::Below { 1e-5 } else { 0.0 };
                self.change(place, |slot| {
                    if is_upper || *relation == Relation::Equal {
                        slot.greatest_real = slot.greatest_real.min(bound - margin);
                    }
                    if !is_upper || *relation == Relation::Equal {
                        slot.least_real = slot.least_real.max(bound + margin);
                    }
                });
                true
            }
            _ => false,
        }
    }

    pub(crate) fn change(&mut self, place: &Place, change: impl Fn(&mut Slot)) {
        self.slots_of(place).into_iter().for_each(|slot| change(&mut self.slots[slot]));
    }

    pub(crate) fn reasons(&self, places: &[&Place]) -> BTreeSet<usize> {
        places
            .iter()
            .flat_map(|place| self.slots_of(place))
            .flat_map(|slot| self.slots[slot].reasons.iter().flatten().copied())
            .collect()
    }

    fn consequences(&self, rule: &Rule, lengths: &Lengths) -> Vec<Consequence> {
        let mut found = self.of_cells(rule);
        match &rule.condition {
            Condition::Has(property) => found.extend(property.consequences(self)),
            Condition::Compare(..) => found.extend(self.of_folds(&rule.condition)),
            // A word from a list of words has one of their lengths.
            Condition::In(Term::Place(place), words)
                if words.iter().all(|word| matches!(word, Value::List(_))) =>
            {
                let lengths = words.iter().map(Range::of).fold(Range::EMPTY, Range::join);
                found.push(Consequence::new(place, lengths, BTreeSet::new()));
            }
            _ => {}
        }
        let mut binding = Vec::new();
        for consequence in found {
            let coverage = Coverage::new(self, lengths, rule, &consequence.place);
            if coverage.is_whole() {
                binding.push(consequence);
            } else if coverage.unless_empty().is_whole() {
                // `a.length == a[i].length` binds `a.length` too, unless that is 0.
                let range = Range::up_to(consequence.range.high.max(0));
                binding.push(Consequence { range, ..consequence });
            }
        }
        binding
    }

    fn of_cells(&self, rule: &Rule) -> Vec<Consequence> {
        let cells = rule.condition.cells();
        let mut found = Vec::new();
        for &(term, place) in &cells {
            let others = cells.iter().map(|(_, other)| *other).filter(|other| *other != place);
            let others: Vec<&Place> = others.chain(rule.condition.collections()).collect();
            found.push(Consequence::new(
                place,
                self.needed(&rule.condition, term),
                self.reasons(&others),
            ));
        }
        found
    }

    fn narrow(
        &mut self,
        index: usize,
        range: Range,
        lines: &BTreeSet<usize>,
    ) -> Result<bool, Flaw> {
        let slot = &mut self.slots[index];
        let before = slot.range;
        slot.range = before.meet(range);
        // A line that only repeats the type's own limit still states a bound.
        for (end, is_new, is_same) in [
            (0, range.low > before.low, range.low == before.low),
            (1, range.high < before.high, range.high == before.high),
        ] {
            if is_new || (is_same && slot.reasons[end].is_empty()) {
                slot.reasons[end] = lines.clone();
            }
        }
        let allowed = slot.range;
        if let Some(choices) = &mut slot.choices {
            choices.retain(|choice| !Range::of(choice).meet(allowed).is_empty());
        }
        let has_no_real = slot.kind == Kind::Real && slot.least_real > slot.greatest_real;
        if allowed.is_empty() || has_no_real || slot.choices.as_ref().is_some_and(Vec::is_empty) {
            let all: BTreeSet<usize> =
                slot.reasons.iter().flatten().chain(lines).copied().collect();
            let (subject, lines) = (slot.name.clone(), all.into_iter().collect());
            let is_unbounded = slot.kind == Kind::List && allowed.high == MAX_CELLS as i128;
            return Err(if is_unbounded {
                Flaw::TooLarge { subject, lines }
            } else {
                Flaw::Contradiction { subject, lines }
            });
        }
        Ok(slot.range != before)
    }
}
