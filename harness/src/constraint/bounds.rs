//! Narrows each slot to what the lines allow, and finds lines that contradict each other.

use super::range::{Knowledge, Range};
use super::rule::{Fold, Operator, Place, Relation, Rule, Step, Term, Test};
use super::{Kind, MAX_CELLS, Model};
use crate::value::Value;
use std::collections::BTreeSet;

/// Lines like `a < b` and `b < a` narrow by one a round. The generator names those.
const MAX_ROUNDS: usize = 30;

type Change<'a> = Box<dyn Fn(&mut super::Slot) + 'a>;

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
                && *self.variables[place.variable].inner.leaf() != crate::value::Type::Double)
    }
}

impl Model {
    /// On a contradiction, returns the slot that has no value left and the lines behind that.
    pub(super) fn narrow_slots(&mut self) -> Result<(), (String, BTreeSet<usize>)> {
        let rules = self.rules.clone();
        for (index, rule) in rules.iter().enumerate() {
            if !self.capture(rule) {
                let slots: BTreeSet<usize> = rule
                    .test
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
                for (place, range, mut lines) in self.consequences(rule) {
                    lines.insert(rule.line);
                    for slot in self.slots_of(&place) {
                        has_changed |= self.narrow(slot, range, &lines)?;
                    }
                }
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    /// Records what a rule says of one slot alone. True if that is all that it says.
    fn capture(&mut self, rule: &Rule) -> bool {
        let is_alone =
            |place: &Place| place.is_plain() && rule.guards.is_empty() && self.covers(rule, place);
        let (place, change): (&Place, Change) = match &rule.test {
            Test::In(Term::Place(place), members) if is_alone(place) && !place.length => (
                place,
                Box::new(|slot| {
                    slot.choices
                        .get_or_insert_with(|| members.clone())
                        .retain(|choice| members.binary_search_by(|it| it.order(choice)).is_ok())
                }),
            ),
            Test::Compare(
                Term::Binary(Operator::Remainder, left, modulus),
                Relation::Equal,
                Term::Constant(Value::Int(rest)),
            ) => match (&**left, &**modulus) {
                (Term::Place(place), Term::Constant(Value::Int(modulus @ 1..)))
                    if is_alone(place) =>
                {
                    self.slots_of(place)
                        .into_iter()
                        .for_each(|slot| self.slots[slot].stride = (*rest, *modulus));
                    return false;
                }
                _ => return false,
            },
            Test::Compare(Term::Place(place), relation, Term::Constant(bound))
            | Test::Compare(Term::Constant(bound), relation, Term::Place(place))
                if is_alone(place) =>
            {
                let (Some(bound), false) = (bound.as_float(), *relation == Relation::Unequal)
                else {
                    return false;
                };
                let is_upper = matches!(rule.test, Test::Compare(Term::Place(_), ..));
                let margin = if *relation == Relation::Below { 1e-5 } else { 0.0 };
                (
                    place,
                    Box::new(move |slot| {
                        if is_upper || *relation == Relation::Equal {
                            slot.real_range.1 = slot.real_range.1.min(bound - margin);
                        }
                        if !is_upper || *relation == Relation::Equal {
                            slot.real_range.0 = slot.real_range.0.max(bound + margin);
                        }
                    }),
                )
            }
            _ => return false,
        };
        self.slots_of(place).into_iter().for_each(|slot| change(&mut self.slots[slot]));
        true
    }

    /// Whether the rule binds this place wherever the place exists. `k <= a[i]` says nothing of
    /// `k` if `a` may be empty.
    fn covers(&self, rule: &Rule, place: &Place) -> bool {
        let is_own = |index: usize| place.steps.contains(&Step::At(Term::Index(index)));
        rule.indices
            .iter()
            .enumerate()
            .all(|(index, (_, list))| is_own(index) || self.range(list).low > 0)
    }

    fn reasons(&self, places: &[&Place]) -> BTreeSet<usize> {
        places
            .iter()
            .flat_map(|place| self.slots_of(place))
            .flat_map(|slot| self.slots[slot].reasons.iter().flatten().copied())
            .collect()
    }

    /// The ranges that follow from one rule, each with the other lines that it rests on.
    fn consequences(&self, rule: &Rule) -> Vec<(Place, Range, BTreeSet<usize>)> {
        let cells = rule.test.cells();
        let mut found = Vec::new();
        let has_offsets = cells
            .iter()
            .flat_map(|(_, place)| &place.steps)
            .any(|step| matches!(step, Step::At(Term::Binary(..))));
        for (term, place) in cells.iter().filter(|(_, place)| {
            place.is_plain()
                && !has_offsets
                && rule.differing.is_empty()
                && self.covers(rule, place)
        }) {
            let others: Vec<&Place> = cells
                .iter()
                .map(|(_, other)| *other)
                .filter(|other| other != place)
                .chain(rule.test.collections())
                .collect();
            found.push(((*place).clone(), self.needed(&rule.test, term), self.reasons(&others)));
        }
        for term in rule.test.terms().into_iter().filter(|_| matches!(rule.test, Test::Compare(..)))
        {
            let Term::Fold(fold, collection) = term else { continue };
            let (total, each, list) =
                (self.needed(&rule.test, term), self.range(collection), collection.list());
            let lines = self.reasons(
                &[cells.iter().map(|(_, place)| *place).collect(), vec![collection, &list]]
                    .concat(),
            );
            if *fold == Fold::Max || (*fold == Fold::Sum && each.low >= 0) {
                found.push((
                    collection.clone(),
                    Range { high: total.high, ..Range::ALL },
                    lines.clone(),
                ));
            }
            let is_flat = collection.steps.iter().filter(|step| **step == Step::Each).count() == 1;
            if *fold == Fold::Sum
                && each.low > 0
                && is_flat
                && self.is_integer(collection)
                && total != Range::ALL
            {
                let fewest =
                    if total.low > 0 { (total.low + each.high - 1) / each.high.max(1) } else { 0 };
                found.push((list, Range::new(fewest, total.high / each.low), lines));
            }
        }
        match &rule.test {
            Test::Distinct(collection) if self.is_integer(collection) => {
                let slot = &self.slots[self.slots_of(collection)[0]];
                let values = slot
                    .choices
                    .as_ref()
                    .map_or(slot.range.high - slot.range.low + 1, |choices| choices.len() as i128);
                found.push((collection.list(), Range::new(0, values), self.reasons(&[collection])));
            }
            Test::Permutation(collection) => {
                let list = collection.list();
                found.push((
                    collection.clone(),
                    Range { high: self.range(&list).high, ..Range::ALL },
                    self.reasons(&[&list]),
                ));
            }
            Test::Graph(graph) => {
                for end in &graph.ends {
                    found.push((
                        end.clone(),
                        Range { high: self.term(&graph.vertices).high, ..Range::ALL },
                        self.reasons(&graph.vertices.places()),
                    ));
                    if matches!(end.steps.last(), Some(Step::At(_))) {
                        found.push((
                            end.list_at(end.steps.len() - 1),
                            Range { low: 2, ..Range::ALL },
                            BTreeSet::new(),
                        ));
                    }
                }
            }
            _ => {}
        }
        found
    }

    fn narrow(
        &mut self,
        index: usize,
        range: Range,
        lines: &BTreeSet<usize>,
    ) -> Result<bool, (String, BTreeSet<usize>)> {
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
        let has_no_real = slot.kind == Kind::Real && slot.real_range.0 > slot.real_range.1;
        if allowed.is_empty() || has_no_real || slot.choices.as_ref().is_some_and(Vec::is_empty) {
            return Err((
                slot.name.clone(),
                slot.reasons.iter().flatten().chain(lines).copied().collect(),
            ));
        }
        Ok(slot.range != before)
    }
}
