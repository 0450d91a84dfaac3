//! Fills in from the cases what the lines leave open, so that inputs stay like real ones.

use super::{Declaration, Instance, Kind, Model, Range, Source};
use crate::value::Value;

/// Where neither a line nor a case says how far a number goes.
const USUAL_SPAN: i128 = 100;

impl Model {
    /// Gives every open bound a value, and records which ones those were.
    pub(super) fn close_bounds(&mut self, cases: &[Instance]) {
        let mut seen: Vec<(Range, Vec<i128>, usize)> =
            vec![(Range::EMPTY, Vec::new(), 0); self.slots.len()];
        for case in cases {
            case.walk(&mut |path, value| {
                let slot = self.slot_index(path);
                let (range, codes, count) = &mut seen[slot];
                (*range, *count) = (range.join(Range::of(value)), *count + 1);
                codes.extend(value.as_int().filter(|code| {
                    self.slots[slot].kind == Kind::Character && !codes.contains(code)
                }));
            });
        }
        let is_covered = self.covered_slots();
        let ends = self.rules.iter().flat_map(|rule| match &rule.test {
            test @ (super::Test::Graph(_) | super::Test::Permutation(_)) => test.collections(),
            _ => Vec::new(),
        });
        let counted: Vec<usize> = ends.flat_map(|collection| self.slots_of(collection)).collect();
        for (index, (slot, (range, mut codes, count))) in
            self.slots.iter_mut().zip(seen).enumerate()
        {
            let [low_is_open, high_is_open] = [0, 1].map(|end| slot.reasons[end].is_empty());
            if slot.choices.is_some() || !(low_is_open || high_is_open) {
                continue;
            }
            let own = slot.range;
            if slot.kind == Kind::Character {
                codes.sort_unstable();
                codes =
                    if codes.is_empty() { ('a' as i128..='z' as i128).collect() } else { codes };
                codes.retain(|&code| own.contains(code));
                slot.choices = Some(codes.into_iter().map(Value::Int).collect())
                    .filter(|choices: &Vec<Value>| !choices.is_empty());
            } else if counted.contains(&index) && low_is_open {
                slot.range.low = if range.is_empty() {
                    i128::from(self.layout.is_some())
                } else {
                    range.low.clamp(0, 1)
                };
                continue;
            } else {
                let is_fixed = slot.kind == Kind::List
                    && range.low == range.high
                    && count > 2
                    && slot.name.contains('[');
                let low = match slot.kind {
                    _ if !low_is_open => own.low,
                    Kind::List if is_fixed => range.low,
                    Kind::List => range.low.min(1),
                    _ => range.low.min(if slot.is_size { range.low } else { 1 }).min(own.high),
                };
                let high = match slot.kind {
                    _ if !high_is_open => own.high,
                    _ if range.is_empty() => {
                        low.max(0)
                            + if slot.kind == Kind::List && low == 2 { 0 } else { USUAL_SPAN }
                    }
                    _ if slot.is_size && !is_fixed => (range.high * 2).max(12),
                    _ => range.high,
                };
                let low = own.nearest(if low == Range::EMPTY.low { 1 } else { low });
                slot.range = Range::new(low, own.nearest(high).max(low));
            }
            let is_harmless = slot.kind == Kind::List
                && (!high_is_open || slot.range.low == slot.range.high)
                && !slot.name.contains('#');
            if !is_harmless && !is_covered[index] && !slot.name.contains('#') {
                self.open_ends.push(slot.name.clone());
            }
        }
        self.open_ends.dedup();
    }

    /// The slots that no cell can have: "the other elements" of a pair, or the letters of a word
    /// that is chosen from a list.
    fn covered_slots(&self) -> Vec<bool> {
        let mut covered = vec![false; self.slots.len()];
        for (index, slot) in self.slots.iter().enumerate() {
            let is_inherited = covered[index] || slot.choices.is_some();
            let named = slot
                .specific
                .iter()
                .filter(|(position, _)| (*position as i128) < slot.range.high)
                .count();
            slot.others.into_iter().for_each(|others| {
                covered[others] = is_inherited || named as i128 == slot.range.high
            });
            slot.specific.iter().for_each(|&(_, child)| covered[child] = is_inherited);
        }
        covered
    }

    /// A model for a problem with no constraints, from the relations that all its cases satisfy.
    pub fn from_cases(declaration: &Declaration, cases: &[Source]) -> Result<Self, super::Flaw> {
        let plain = Self::build(declaration, cases)?;
        let instances: Vec<Instance> =
            cases.iter().filter_map(|case| plain.read(case).ok()).collect();
        let visible: Vec<_> = plain
            .variables
            .iter()
            .filter(|variable| !variable.name.contains('#'))
            .take(8)
            .collect();
        let depth = |variable: &super::model::Variable| {
            variable.inner.depth() - usize::from(variable.in_tests)
        };
        let mut candidates = Vec::new();
        for list in visible.iter().filter(|variable| depth(variable) > 0) {
            let name = &list.name;
            candidates
                .extend((depth(list) > 1).then(|| format!("{name}[i].length == {name}[0].length")));
            candidates.extend(
                (depth(list) == 1 && instances.len() > 2).then(|| format!("sorted({name})")),
            );
            for other in visible.iter().filter(|other| other.name != *name) {
                let own = &other.name;
                candidates.extend(match depth(other) {
                    0 => vec![
                        format!("{own} == {name}.length"),
                        format!("{own} < {name}.length"),
                        format!("{own} <= {name}.length"),
                        format!("tree({name}, {own})"),
                        format!("{name} < {own}"),
                        format!("{name} <= {own}"),
                    ],
                    _ if instances.len() > 1 => vec![
                        format!("{name}.length == {own}.length"),
                        format!("{own} < {name}.length"),
                    ],
                    _ => Vec::new(),
                });
            }
        }
        let with = |constraints: Vec<String>| {
            Self::build(&Declaration { constraints, ..declaration.clone() }, cases)
        };
        let holds = |line: &String| {
            with(vec![line.clone()])
                .is_ok_and(|model| instances.iter().all(|case| model.first_broken(case).is_none()))
        };
        Ok(with(candidates.into_iter().filter(holds).collect()).unwrap_or(plain))
    }
}
