//! The pass that makes an input's lists shorter.

use super::Shrinker;
use crate::constraint::{Instance, Kind, Model, Path, Slot};
use judge_base::value::Value;
use std::ops::Range;

/// Up to this length, runs are tried at every offset, and not only at multiples of their length.
const SHORT: usize = 12;

/// What else is done when elements go, so that the failure may survive it.
#[derive(Clone, Copy)]
enum Adjustment {
    /// Positions that point past the gap move with their elements.
    MovePointers,
    Nothing,
    /// The numbers that go are added to a neighbour, which keeps a sum.
    Merge,
    /// A window or a capacity gets smaller by as many.
    Reduce,
    /// An overflow needs the numbers that stay to be at a bound.
    Raise,
    Lower,
}

const ADJUSTMENTS: [Adjustment; 6] = [
    Adjustment::MovePointers,
    Adjustment::Nothing,
    Adjustment::Merge,
    Adjustment::Reduce,
    Adjustment::Raise,
    Adjustment::Lower,
];

/// The runs of `width` elements in a list of `length`, from the back.
pub fn run(length: usize, width: usize, number: usize) -> Option<Range<usize>> {
    let end = length
        .checked_sub(number * if length <= SHORT { 1 } else { width })
        .filter(|&end| end > 0)?;
    Some(end.saturating_sub(width)..end)
}

pub fn widths(length: usize) -> Vec<usize> {
    let mut widths: Vec<usize> =
        std::iter::successors(Some(length), |&width| (width > 1).then(|| width.div_ceil(2)))
            .collect();
    // Some failures need an odd or an even length, and some a multiple of three.
    widths.extend([3, 2].into_iter().filter(|width| *width < length));
    widths.sort_unstable_by(|a, b| b.cmp(a));
    widths.dedup();
    widths
}

impl Shrinker<'_> {
    /// No run of any list can go.
    pub(super) fn delete_elements(&mut self) {
        let is_free = |path: &Path, _: &Value| {
            let slot = self.model.slot_at(path);
            slot.kind == Kind::List && slot.range.low < slot.range.high && slot.choices.is_none()
        };
        let mut lists = self.best.paths(is_free);
        lists.sort_by_key(Vec::len);
        let mut last_axis = None;
        for list in lists {
            // One list may have to stay long, and the next need not.
            let axis = Some(self.model.slot_at(&list).axis);
            if std::mem::replace(&mut last_axis, axis) != axis {
                self.renew_patience();
            }
            for width in widths(self.best.number(&list).unwrap_or(0) as usize) {
                let count = self.best.number(&list).unwrap_or(0) as usize;
                self.sweep(count * ADJUSTMENTS.len(), |shrinker, number| {
                    shrinker.without(
                        &list,
                        width,
                        number / ADJUSTMENTS.len(),
                        ADJUSTMENTS[number % ADJUSTMENTS.len()],
                    )
                });
            }
        }
    }

    fn without(
        &self,
        list: &Path,
        width: usize,
        number: usize,
        adjustment: Adjustment,
    ) -> Option<Instance> {
        let (model, items) = (self.model, self.best.get(list)?.as_list()?);
        let gone = run(items.len(), width, number)
            .filter(|gone| (items.len() - gone.len()) as i128 >= model.slot_at(list).range.low)?;
        let mut instance = self.best.clone();
        match adjustment {
            Adjustment::MovePointers => {
                let new_place = |place: usize| {
                    if place < gone.end { place.min(gone.start) } else { place - gone.len() }
                };
                model.move_pointers(
                    &mut instance,
                    list,
                    &(0..items.len()).map(new_place).collect::<Vec<_>>(),
                );
            }
            Adjustment::Merge => {
                let neighbour =
                    [&list[..], &[gone.start.checked_sub(1).unwrap_or(gone.end)]].concat();
                let sum = items[gone.clone()]
                    .iter()
                    .try_fold(instance.get(&neighbour)?.as_int()?, |sum, item| {
                        sum.checked_add(item.as_int()?)
                    })?;
                instance.set(&neighbour, Value::Int(model.slot_at(&neighbour).range.nearest(sum)));
            }
            Adjustment::Reduce => {
                for path in
                    instance.paths(|path, _| path.len() == 1 && is_plain(model.slot_at(path)))
                {
                    let lower = instance.number(&path)? - gone.len() as i128;
                    instance.set(&path, Value::Int(model.slot_at(&path).range.nearest(lower)));
                }
            }
            // With every number at its bound, it hardly matters which ones went.
            Adjustment::Raise | Adjustment::Lower if number < 2 => {
                let variable = (number == 0).then_some(list[0]);
                push_to_bounds(
                    model,
                    &mut instance,
                    variable,
                    matches!(adjustment, Adjustment::Raise),
                );
            }
            Adjustment::Raise | Adjustment::Lower => return None,
            Adjustment::Nothing => {}
        }
        model.keep_positions(
            &mut instance,
            list,
            &(0..items.len()).map(|place| !gone.contains(&place)).collect::<Vec<_>>(),
        );
        Some(instance)
    }
}

/// A number that is neither a length nor a position.
fn is_plain(slot: &Slot) -> bool {
    slot.kind == Kind::Integer && !slot.is_size && slot.points_into.is_none()
}

/// Sets the plain numbers of one variable, or of all, to their upper or their lower bound.
fn push_to_bounds(model: &Model, instance: &mut Instance, variable: Option<usize>, upwards: bool) {
    for path in instance.paths(|path, _| variable.is_none_or(|only| only == path[0])) {
        let slot = model.slot_at(&path);
        if is_plain(slot) {
            instance.set(&path, Value::Int(if upwards { slot.range.high } else { slot.range.low }));
        }
    }
}
