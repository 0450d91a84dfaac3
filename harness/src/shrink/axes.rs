//! Takes positions out of an input, together with all that runs along them or points at them.

use crate::constraint::{Instance, Model, Path};
use crate::value::Value;

/// Whether two cells lie in the same test of a file.
fn same_test(model: &Model, a: &[usize], b: &[usize]) -> bool {
    let test = |path: &[usize]| path.get(1).copied().filter(|_| model.variables[path[0]].in_tests);
    test(a).zip(test(b)).is_none_or(|(a, b)| a == b)
}

/// Keeps the marked positions of an axis: in every list along it, and in the numbers that count it.
/// `near` is one such list or number.
pub(super) fn keep_positions(model: &Model, instance: &mut Instance, near: &Path, keep: &[bool]) {
    let slot = model.slot_at(near);
    let is_along = |path: &Path, value: &Value| {
        model.slot_at(path).axis == slot.axis
            && same_test(model, near, path)
            && crate::constraint::Range::of(value).low == keep.len() as i128
    };
    let paths = if slot.is_on_shared_axis { instance.paths(is_along) } else { vec![near.clone()] };
    // From the back, so that the paths still to come stay right.
    for path in paths.into_iter().rev() {
        let mut marks = keep.iter();
        match instance.list_mut(&path) {
            Some(items) => items.retain(|_| marks.next() == Some(&true)),
            None => {
                instance.set(&path, Value::Int(keep.iter().filter(|&&kept| kept).count() as i128))
            }
        }
    }
}

/// Sends every position on an axis to its new place.
pub(super) fn move_pointers(
    model: &Model,
    instance: &mut Instance,
    near: &Path,
    new_place: &[usize],
) {
    let axis = Some(model.slot_at(near).axis);
    if model.slots.iter().all(|slot| slot.points_into != axis) {
        return;
    }
    for path in instance
        .paths(|path, _| model.slot_at(path).points_into == axis && same_test(model, near, path))
    {
        let base = model.slot_at(&path).range.low.clamp(0, 1);
        let place = instance
            .number(&path)
            .and_then(|number| new_place.get(usize::try_from(number - base).ok()?));
        place.into_iter().for_each(|&place| instance.set(&path, Value::Int(base + place as i128)));
    }
}
