//! What the size of an input means.

use crate::constraint::rule::{Condition, Relation, Term};
use crate::constraint::{Flaw, Instance, Kind, MAX_CELLS, Model, Range};
use judge_base::value::Value;

impl Model {
    /// The slots that an input's size is measured by: lengths, or where there are none, numbers.
    pub fn find_size_slots(&self) -> Vec<usize> {
        let is_free = |slot: &usize| {
            self.slots[*slot].range.low < self.slots[*slot].range.high && !self.counts_tests(*slot)
        };
        let sizes: Vec<usize> = (0..self.slots.len())
            .filter(|&slot| self.slots[slot].is_size)
            .filter(is_free)
            .collect();
        if sizes.is_empty() {
            (0..self.slots.len())
                .filter(|&slot| self.slots[slot].kind == Kind::Integer)
                .filter(is_free)
                .collect()
        } else {
            sizes
        }
    }

    /// Fails if even the least input is larger than judge makes them.
    pub fn check_size(&self) -> Result<(), Flaw> {
        for &root in &self.roots {
            let (mut cells, mut lines) = (1_i128, Vec::new());
            for slot in
                std::iter::successors(Some(&self.slots[root]), |it| Some(&self.slots[it.others?]))
            {
                if slot.kind == Kind::List {
                    cells = cells.saturating_mul(slot.range.low);
                    lines.extend(&slot.reasons[0]);
                }
            }
            if cells > MAX_CELLS as i128 {
                lines.dedup();
                return Err(Flaw::TooLarge { subject: self.slots[root].name.clone(), lines });
            }
        }
        Ok(())
    }

    pub fn counts_tests(&self, slot: usize) -> bool {
        let first = self.variables.iter().position(|variable| variable.in_tests);
        first.is_some_and(|variable| self.slots[self.roots[variable]].axis == self.slots[slot].axis)
    }

    /// Without one, an input's numbers are its size.
    pub fn has_free_length(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_size && slot.range.low < slot.range.high)
    }

    /// The least and the greatest size that an input may have.
    pub fn sizes(&self) -> Range {
        let ranges: Vec<Range> =
            self.size_slots.iter().copied().map(|slot| self.slots[slot].range).collect();
        let largest = ranges
            .iter()
            .map(|range| range.high.max(-range.low))
            .max()
            .unwrap_or(1)
            .clamp(1, i64::MAX.into());
        Range::new(
            ranges.iter().map(|range| range.nearest(1).abs()).min().unwrap_or(1).min(largest),
            largest,
        )
    }

    pub fn size_of(&self, instance: &Instance) -> u64 {
        let sizes =
            self.roots.iter().zip(&instance.0).map(|(&root, it)| self.largest_size(root, it));
        sizes.max().unwrap_or(0)
    }

    /// Of a cell of this slot, and of those inside it.
    fn largest_size(&self, slot: usize, value: &Value) -> u64 {
        let mut largest = 0;
        if self.size_slots.contains(&slot) && *value != Value::Null {
            largest = Range::of(value).high.unsigned_abs() as u64;
        }
        // A variable's slots follow its root, and each list's follow the list.
        let is_later_in_variable = |&other: &usize| {
            other > slot && self.roots.iter().all(|&root| root <= slot || root > other)
        };
        if self.slots[slot].others.is_some() && self.size_slots.iter().any(is_later_in_variable) {
            for (index, item) in value.items().iter().enumerate() {
                largest = largest.max(self.largest_size(self.slots[slot].child(index), item));
            }
        }
        largest
    }

    /// The same model, without the upper bounds on its largest sizes.
    pub fn stretched(&self, size: usize) -> Self {
        let mut model = self.clone();
        let largest = model.sizes().high;
        let grown: Vec<usize> = model
            .size_slots
            .iter()
            .copied()
            .filter(|&slot| model.slots[slot].range.high * 2 > largest)
            .collect();
        let rules = std::mem::take(&mut model.rules);
        for mut rule in rules {
            if let Condition::Compare(
                left,
                Relation::AtMost | Relation::Below,
                bound @ Term::Constant(_),
            ) = &mut rule.condition
            {
                let places = match &*left {
                    Term::Fold(_, collection) => vec![collection],
                    other => other.places(),
                };
                if places
                    .iter()
                    .any(|place| model.slots_of(place).iter().any(|slot| grown.contains(slot)))
                {
                    *bound = Term::int(i64::MAX.into());
                }
            }
            model.rules.push(rule);
        }
        let axes: Vec<usize> = grown.iter().map(|&slot| model.slots[slot].axis).collect();
        for (index, slot) in model.slots.iter_mut().enumerate() {
            if grown.contains(&index)
                || slot
                    .points_into
                    .is_some_and(|axis| axes.contains(&axis) && slot.range.high * 2 > largest)
            {
                slot.range.high = slot.range.high.max(size as i128);
            }
        }
        model
    }
}
