//! The passes that make an input's numbers simpler.

use super::Shrinker;
use crate::constraint::{Instance, Kind, Path, Slot};
use judge_base::value::Value;
use std::collections::BTreeMap;

/// Above this many numbers, one that cannot fall by one is not tried any lower.
const FEW: usize = 64;

/// Values between the simplest and `current`, simplest first.
fn simpler_values(slot: &Slot, current: &Value) -> Vec<Value> {
    let goal = slot.simplest();
    match (current, &slot.choices) {
        (Value::Float(real), None) => {
            let reals = [
                goal as f64,
                real.trunc(),
                (real / 2.0).trunc(),
                (real - real.signum()).trunc(),
                (real * 10.0).trunc() / 10.0,
                (real * 100.0).trunc() / 100.0,
            ];
            reals.map(Value::Float).to_vec()
        }
        (Value::Int(number), None) => {
            let distance = number - goal;
            let near = (0..3)
                .map(|step| goal + step * distance.signum())
                .chain((*number < 0).then_some(-number));
            let halves = (1..128)
                .map(|shift| distance / (1_i128 << shift.min(126)))
                .take_while(|&part| part != 0)
                .map(|part| number - part);
            near.chain(halves)
                .chain([number - 2 * distance.signum()])
                .filter(|&number| slot.range.contains(number))
                .map(Value::Int)
                .collect()
        }
        (Value::Int(_), Some(choices)) => [Value::Int(goal)]
            .into_iter()
            .chain(
                choices
                    .iter()
                    .skip_while(|choice| goal == 'a' as i128 && choice.as_int() < Some(goal))
                    .take(30)
                    .cloned(),
            )
            .collect(),
        (_, choices) => choices.iter().flatten().take(30).cloned().collect(),
    }
}

impl Shrinker<'_> {
    /// The cells that hold values. A word from a list of choices is one value.
    fn values(&self) -> Vec<Path> {
        self.best.paths(|path, value| {
            let slot = self.model.slot_at(path);
            (slot.kind != Kind::List || slot.choices.is_some()) && *value != Value::Null
        })
    }

    fn with(&self, paths: &[Path], value: impl Fn(&Path) -> Option<Value>) -> Instance {
        self.edited(|instance| {
            for path in paths {
                if let Some(value) = value(path) {
                    instance.set(path, value);
                }
            }
        })
    }

    /// Lowers cells of one value together, for as long as that helps.
    fn lower_together(&mut self, paths: &[Path]) {
        while let Some(current) = self.best.get(&paths[0]) {
            let values = simpler_values(self.model.slot_at(&paths[0]), current);
            let lowered = |shrinker: &Self, number: usize| {
                Some(shrinker.with(paths, |_| Some(values[number].clone())))
            };
            if self.first(0..values.len(), lowered).is_none() {
                break;
            }
        }
    }

    /// No run of values can all be the simplest.
    pub(super) fn flatten_runs(&mut self) {
        let mut paths = self.values();
        paths.retain(|path| !self.model.slot_at(path).is_size);
        for width in std::iter::successors(Some(paths.len()), |&width| {
            (width > 2).then(|| width.div_ceil(2))
        })
        .filter(|&width| width > 1)
        {
            let runs: Vec<&[Path]> = paths.chunks(width).collect();
            self.sweep(runs.len(), |shrinker, number| {
                Some(shrinker.with(runs[number], |path| {
                    Some(shrinker.model.simplest(shrinker.model.slot_index(path)))
                }))
            });
        }
    }

    /// A tie survives only if its values fall together.
    pub(super) fn lower_equal_values(&mut self) {
        let mut groups: BTreeMap<(bool, i128), Vec<Path>> = BTreeMap::new();
        for path in self.values().into_iter().filter(|path| !self.model.slot_at(path).is_size) {
            if let Some(number) = self.best.get(&path).and_then(Value::as_int) {
                groups
                    .entry((self.model.slot_at(&path).kind == Kind::Character, number))
                    .or_default()
                    .push(path);
            }
        }
        groups
            .values()
            .filter(|group| group.len() > 1)
            .take(FEW)
            .for_each(|group| self.lower_together(group));
    }

    /// No single value can be simpler.
    pub(super) fn lower_each_value(&mut self) {
        let paths = self.values();
        if paths.len() <= FEW {
            return paths.chunks(1).for_each(|path| self.lower_together(path));
        }
        let one_step = |shrinker: &Self, number: usize| {
            let (path, slot) = (&paths[number], shrinker.model.slot_at(&paths[number]));
            let lower = match shrinker.best.get(path)? {
                Value::Int(current) if slot.choices.is_none() => {
                    Value::Int(current - (current - slot.simplest()).signum())
                }
                _ => shrinker.model.simplest(shrinker.model.slot_index(path)),
            };
            (shrinker.best.get(path) != Some(&lower))
                .then(|| shrinker.edited(|instance| instance.set(path, lower)))
        };
        let mut from = 0;
        while let Some(number) = self.first(from..paths.len(), one_step) {
            self.lower_together(&paths[number..=number]);
            from = number + 1;
        }
    }

    /// The integers cannot all fall together: to their ranks, by one amount, or by a factor.
    /// These keep the order, the differences or the ratios that a failure may depend on.
    pub(super) fn shift_lists(&mut self) {
        let mut all = self.values();
        all.retain(|path| {
            self.model.slot_at(path).kind == Kind::Integer && !self.model.slot_at(path).is_size
        });
        for paths in
            all.chunk_by(|a, b| a[0] == b[0]).chain([&all[..]]).filter(|paths| paths.len() > 1)
        {
            self.sweep(66, |shrinker, way| {
                let mut numbers: Vec<i128> = paths
                    .iter()
                    .map(|path| shrinker.best.get(path)?.as_int())
                    .collect::<Option<_>>()?;
                numbers.sort_unstable();
                numbers.dedup();
                let goal = shrinker.model.slot_at(&paths[0]).simplest();
                let slack = (numbers[0] - goal).max(0) + (numbers[numbers.len() - 1] - goal).min(0);
                let change = |number: i128| match way {
                    0 => goal + numbers.partition_point(|&other| other < number) as i128,
                    1 => goal + (number - goal) / 2,
                    _ => number - slack / (1 << (way - 2)),
                };
                Some(
                    shrinker
                        .with(paths, |path| Some(Value::Int(change(shrinker.best.number(path)?)))),
                )
            });
        }
    }

    /// The numbers cannot go on as they have moved since `earlier`. Those that a failure ties together,
    /// as in `a == b / 5000`, would otherwise fall by one step in each round of the passes.
    pub(super) fn extrapolate(&mut self, earlier: &Instance) {
        const DOUBLINGS: usize = 64;
        let mut steps = Vec::new();
        for path in self.values() {
            let [now, then] = [&self.best, earlier].map(|it| it.get(&path).and_then(Value::as_int));
            if let (Some(now), Some(then)) = (now, then)
                && now != then
            {
                steps.push((path, now - then));
            }
        }
        if steps.is_empty() {
            return;
        }
        self.sweep(DOUBLINGS, |shrinker, number| {
            let (mut instance, times) = (shrinker.best.clone(), 1_i128 << (DOUBLINGS - 1 - number));
            for (path, step) in &steps {
                let moved = instance.get(path)?.as_int()?.checked_add(step.checked_mul(times)?)?;
                if !shrinker.model.slot_at(path).range.contains(moved) {
                    return None;
                }
                instance.set(path, Value::Int(moved));
            }
            Some(instance)
        });
    }

    /// No two of a few values can change places, fall together, or pass an amount between them.
    pub(super) fn trade_neighbours(&mut self) {
        const WAYS: usize = 4;
        let paths = self.values();
        let count = if paths.len() <= FEW / 4 { paths.len() } else { 0 };
        self.sweep(count * count * WAYS, |shrinker, number| {
            let (first, second) = (&paths[number / WAYS / count], &paths[number / WAYS % count]);
            let (slot, other) = (shrinker.model.slot_at(first), shrinker.model.slot_at(second));
            let [a, b] =
                [first, second].map(|path| shrinker.best.get(path).and_then(Value::as_int));
            if first >= second || slot.kind != other.kind || slot.is_size || other.is_size {
                return None;
            }
            let (a, b) = (a?, b?);
            let slack = a - slot.simplest();
            let passed = other.range.nearest(b + slack) - b;
            let (a, b) = [
                (b, a),
                (a - passed, b + passed),
                (a - slack, b - slack),
                (a - slack.signum(), b - slack.signum()),
            ][number % WAYS];
            if !slot.range.contains(a) || !other.range.contains(b) {
                return None;
            }
            Some(shrinker.edited(|instance| {
                instance.set(first, Value::Int(a));
                instance.set(second, Value::Int(b));
            }))
        });
    }
}
