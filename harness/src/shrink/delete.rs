//! The passes that make an input shorter.

use super::Shrinker;
use crate::constraint::{Components, Graph, Instance, Kind, Model, Path, Test};
use crate::value::Value;
use std::ops::Range;

/// Up to this length, runs are tried at every offset, and not only at multiples of their length.
const SHORT: usize = 12;

/// What else is done when elements go, so that the failure may survive it.
#[derive(Clone, Copy)]
enum Amends {
    /// Positions that point past the gap move with their elements.
    MovePointers,
    Nothing,
    /// The numbers that go are added to a neighbour, which keeps a sum.
    Merge,
    /// An overflow needs the numbers that stay to be at a bound.
    Raise,
    Sink,
}

const AMENDS: [Amends; 5] =
    [Amends::MovePointers, Amends::Nothing, Amends::Merge, Amends::Raise, Amends::Sink];

/// Whether two cells lie in the same test of a file.
fn same_test(model: &Model, a: &[usize], b: &[usize]) -> bool {
    let test = |path: &[usize]| path.get(1).copied().filter(|_| model.variables[path[0]].in_tests);
    test(a).zip(test(b)).is_none_or(|(a, b)| a == b)
}

/// Keeps the marked positions of an axis: in every list along it, and in the numbers that count it.
/// `near` is one such list or number.
fn keep_positions(model: &Model, instance: &mut Instance, near: &Path, keep: &[bool]) {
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
fn move_pointers(model: &Model, instance: &mut Instance, near: &Path, new_place: &[usize]) {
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

/// The runs of `width` elements in a list of `length`, from the back.
fn run(length: usize, width: usize, number: usize) -> Option<Range<usize>> {
    let end = length
        .checked_sub(number * if length <= SHORT { 1 } else { width })
        .filter(|&end| end > 0)?;
    Some(end.saturating_sub(width)..end)
}

fn widths(length: usize) -> Vec<usize> {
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
        for list in lists {
            for width in widths(self.best.number(&list).unwrap_or(0) as usize) {
                let count = self.best.number(&list).unwrap_or(0) as usize;
                self.sweep(count * AMENDS.len(), |shrinker, number| {
                    shrinker.without(
                        &list,
                        width,
                        number / AMENDS.len(),
                        AMENDS[number % AMENDS.len()],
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
        amends: Amends,
    ) -> Option<Instance> {
        let (model, items) = (self.model, self.best.get(list)?.as_list()?);
        let gone = run(items.len(), width, number)
            .filter(|gone| (items.len() - gone.len()) as i128 >= model.slot_at(list).range.low)?;
        let mut instance = self.best.clone();
        match amends {
            Amends::MovePointers => {
                let new_place = |place: usize| {
                    if place < gone.end { place.min(gone.start) } else { place - gone.len() }
                };
                move_pointers(
                    model,
                    &mut instance,
                    list,
                    &(0..items.len()).map(new_place).collect::<Vec<_>>(),
                );
            }
            Amends::Merge => {
                let neighbour =
                    [&list[..], &[gone.start.checked_sub(1).unwrap_or(gone.end)]].concat();
                let sum = items[gone.clone()]
                    .iter()
                    .try_fold(instance.get(&neighbour)?.as_int()?, |sum, item| {
                        sum.checked_add(item.as_int()?)
                    })?;
                instance.set(&neighbour, Value::Int(model.slot_at(&neighbour).range.nearest(sum)));
            }
            // With every number at its bound, it hardly matters which ones went.
            Amends::Raise | Amends::Sink if number < 2 => {
                let is_plain = |path: &Path| {
                    model.slot_at(path).kind == Kind::Integer
                        && !model.slot_at(path).is_size
                        && model.slot_at(path).points_into.is_none()
                };
                for path in
                    instance.paths(|path, _| is_plain(path) && (number == 1 || path[0] == list[0]))
                {
                    let range = model.slot_at(&path).range;
                    instance.set(
                        &path,
                        Value::Int(if matches!(amends, Amends::Raise) {
                            range.high
                        } else {
                            range.low
                        }),
                    );
                }
            }
            Amends::Raise | Amends::Sink => return None,
            Amends::Nothing => {}
        }
        keep_positions(
            model,
            &mut instance,
            list,
            &(0..items.len()).map(|place| !gone.contains(&place)).collect::<Vec<_>>(),
        );
        Some(instance)
    }

    /// No run of a graph's edges can be contracted, and no unused vertex dropped.
    pub(super) fn contract_edges(&mut self) {
        let model = self.model;
        for rule in &model.rules {
            let Test::Graph(graph) = &rule.test else { continue };
            for indices in model.bindings(rule, &self.best, |_| true) {
                let count =
                    model.view(&self.best, &indices).edges(graph).map_or(0, |edges| edges.len());
                self.sweep(1, |shrinker, _| shrinker.contracted(graph, &indices, |_| Some(0..0)));
                for width in widths(count) {
                    self.sweep(count, |shrinker, number| {
                        shrinker.contracted(graph, &indices, |length| run(length, width, number))
                    });
                }
            }
        }
    }

    fn contracted(
        &self,
        graph: &Graph,
        indices: &[usize],
        choose: impl Fn(usize) -> Option<Range<usize>>,
    ) -> Option<Instance> {
        let (model, view) = (self.model, self.model.view(&self.best, indices));
        let (edges, vertices) = (
            view.edges(graph)?,
            view.vertex_count(graph).filter(|&count| count <= crate::constraint::MAX_CELLS)?,
        );
        let (list, count) = (
            view.paths(&graph.ends[0].list()).pop()?,
            view.paths(graph.vertices.places().first()?).pop()?,
        );
        let gone = choose(edges.len())?;
        let mut merged = Components::new(vertices);
        edges[gone.clone()].iter().for_each(|&(a, b)| _ = merged.join(a, b));
        let mut keep: Vec<bool> =
            (0..vertices).map(|vertex| !gone.is_empty() && merged.find(vertex) == vertex).collect();
        edges
            .iter()
            .filter(|_| gone.is_empty())
            .for_each(|&(a, b)| (keep[a], keep[b]) = (true, true));
        let kept_before: Vec<usize> = keep
            .iter()
            .scan(0, |so_far, &kept| Some(std::mem::replace(so_far, *so_far + usize::from(kept))))
            .collect();
        let new_place: Vec<usize> =
            (0..vertices).map(|vertex| kept_before[merged.find(vertex)]).collect();
        // Edges that have become loops or repeats go too.
        let mut seen = std::collections::HashSet::new();
        let mut stays = |&(a, b): &(usize, usize)| {
            let (a, b) = (new_place[a], new_place[b]);
            !graph.simple
                || (a != b
                    && seen.insert(if graph.directed { (a, b) } else { (a.min(b), a.max(b)) }))
        };
        let kept_edges: Vec<bool> = edges
            .iter()
            .enumerate()
            .map(|(index, edge)| !gone.contains(&index) && stays(edge))
            .collect();
        Some(self.edited(|instance| {
            move_pointers(model, instance, &count, &new_place);
            keep_positions(model, instance, &list, &kept_edges);
            if list != count {
                keep_positions(model, instance, &count, &keep);
            }
        }))
    }
}
