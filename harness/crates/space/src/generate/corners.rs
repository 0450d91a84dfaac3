//! The inputs at which bounds meet, and the worst shapes of numbers, lists, graphs and grids. Chance
//! seldom makes any of them, so they are listed, in an order that depends on the model alone.

use super::profile::{EdgeOrder, Extent, Walls};
use super::{Pattern, Plan, Profile, maze};
use crate::constraint::{Condition, Instance, Kind, Model};
use judge_base::text::pattern;
use std::collections::BTreeSet;

/// Of the numbers and of the lengths, so many are each put at a bound against the others.
const MOST_APART: usize = 5;
/// The size of each test, in a file of the most tests.
const TINY: u64 = 4;
/// Chance comes upon every kind of number below this.
const WIDE: i128 = 1000;

#[derive(Debug, Clone)]
pub struct Corner {
    /// Fit for a file's name, like `low-k`.
    pub name: String,
    /// Whether it only puts numbers at their bounds, and gives no list a shape.
    pub is_of_bounds: bool,
    profile: Profile,
    has_most_tests: bool,
}

impl Corner {
    fn new(name: &str, profile: Profile) -> Self {
        Self { name: name.to_owned(), is_of_bounds: false, profile, has_most_tests: false }
    }

    pub fn plan(&self, size: u64) -> Plan {
        if self.has_most_tests {
            return Plan { tests: Some(size), ..Plan::up_to(TINY) };
        }
        Plan::of_profile(size, self.profile)
    }
}

/// A model's slots, by what a corner can do with them.
struct Parts<'a> {
    model: &'a Model,
    /// The numbers and letters that are free, but for the ends of edges.
    values: Vec<usize>,
    /// Those of them that stand in lists.
    elements: Vec<usize>,
    /// One slot for each free length.
    lengths: Vec<usize>,
    /// The lengths of the lists of edges.
    edge_counts: Vec<usize>,
}

/// The likeliest to break a solution come first.
pub fn corners(model: &Model) -> Vec<Corner> {
    let parts = Parts::of(model);
    let (mut bounds, mut paths) = (parts.bounds().into_iter(), parts.paths().into_iter());
    let mut all = Vec::from_iter(bounds.next());
    all.extend(paths.next());
    all.extend(bounds.chain(paths));
    all.extend(parts.narrow());
    all.extend(parts.mazes());
    all.extend(parts.lists());
    all.extend(parts.spread());
    all.extend(parts.factors());
    if (0..model.slots.len()).any(|slot| model.counts_tests(slot)) {
        let profile = Profile::all(Pattern::Random);
        all.push(Corner { has_most_tests: true, ..Corner::new("tests", profile) });
    }
    let mut names = BTreeSet::new();
    all.retain(|corner| names.insert(corner.name.to_lowercase()));
    all
}

impl<'a> Parts<'a> {
    fn of(model: &'a Model) -> Self {
        let (mut ends, mut edge_counts) = (Vec::new(), Vec::new());
        for rule in &model.rules {
            if let Condition::Has(property) = &rule.condition
                && property.elements_are_pointers()
            {
                ends.extend(property.places().into_iter().flat_map(|end| model.slots_of(end)));
                edge_counts.extend(model.slots_of(&property.places()[0].list()));
            }
        }
        let (covered, mut axes) = (model.covered_slots(), BTreeSet::new());
        let (mut values, mut lengths) = (Vec::new(), Vec::new());
        for (index, slot) in model.slots.iter().enumerate() {
            let is_fixed = slot.value_count() < 2 && slot.kind != Kind::Real;
            if is_fixed || covered[index] || model.counts_tests(index) || ends.contains(&index) {
                continue;
            } else if !slot.is_size || slot.choices.is_some() {
                values.push(index);
            } else if axes.insert(slot.axis) {
                lengths.push(index);
            }
        }
        // A column of kinds at one bound would leave only one kind of query.
        let selectors =
            model.variables.iter().filter_map(|it| Some(it.presence.as_ref()?.selector));
        let selectors: Vec<usize> = selectors.chain(model.calls()).collect();
        values.retain(|&slot| !selectors.contains(&model.variable_of(slot)));
        let mut elements = values.clone();
        elements.retain(|&slot| model.slots[slot].name.contains('['));
        Self { model, values, elements, lengths, edge_counts }
    }

    /// `edges[i][2]` as `edges-2`.
    fn name(&self, slot: usize) -> String {
        let name = pattern!(r"\[\D\]|\.length|\]|#").replace_all(&self.model.slots[slot].name, "");
        name.replace('[', "-")
    }

    fn at(&self, pattern: Pattern) -> Profile {
        Profile::all(Pattern::Random).with_pattern(&self.values, pattern)
    }

    fn with_axis(&self, profile: Profile, slot: usize, extent: Extent) -> Profile {
        let slots = &self.model.slots;
        let on_axis = (0..slots.len()).filter(|&other| slots[other].axis == slots[slot].axis);
        profile.with_extent(&on_axis.collect::<Vec<_>>(), extent)
    }

    /// The profile, with each of these slots in turn changed to `pattern`.
    fn each_alone(&self, profile: Profile, slots: &[usize], pattern: Pattern) -> Vec<Corner> {
        let corner = |&slot: &usize| {
            let name = format!("{}-{}", pattern.name(), self.name(slot));
            Corner::new(&name, profile.with_pattern(&[slot], pattern))
        };
        slots.iter().take(MOST_APART).map(corner).collect()
    }

    /// All the numbers at one end, and each of them alone at the other.
    fn bounds(&self) -> Vec<Corner> {
        let mut found = Vec::new();
        let sides = [(Pattern::High, Pattern::Low, 2), (Pattern::Low, Pattern::High, 3)];
        for (most, one, fewest_values) in sides {
            found.push(Corner::new(&most.name(), self.at(most)));
            if self.values.len() >= fewest_values {
                found.extend(self.each_alone(self.at(most), &self.values, one));
            }
        }
        found.into_iter().map(|corner| Corner { is_of_bounds: true, ..corner }).collect()
    }

    /// One length at its least and the others at their most, as in a grid of one row.
    fn narrow(&self) -> Vec<Corner> {
        if self.lengths.len() < 2 {
            return Vec::new();
        }
        let narrow = |&slot: &usize| {
            let profile = self.with_axis(self.at(Pattern::Random), slot, Extent::Least);
            Corner::new(&format!("least-{}", self.name(slot)), profile)
        };
        self.lengths.iter().take(MOST_APART).map(narrow).collect()
    }

    /// Graphs with no more edges than join their vertices. A pair of vertices is a path's two ends.
    fn paths(&self) -> Vec<Corner> {
        if self.edge_counts.is_empty() {
            return Vec::new();
        }
        let mut sparse = self.at(Pattern::High);
        for &slot in &self.edge_counts {
            sparse = self.with_axis(sparse, slot, Extent::OneLess);
        }
        let mut vertices = self.values.clone();
        vertices.retain(|&slot| self.model.slots[slot].points_into.is_some());
        let (sources, targets) = vertices.split_at(vertices.len().min(1));
        let onwards = sparse.with_pattern(sources, Pattern::Low);
        let backwards = sparse.with_pattern(&targets[..targets.len().min(1)], Pattern::Low);
        let mut shapes = vec![
            ("path-from-end", onwards, Pattern::High, EdgeOrder::FromLastVertex),
            ("path", onwards, Pattern::High, EdgeOrder::FromFirstVertex),
            ("path-shuffled", onwards, Pattern::High, EdgeOrder::Shuffled),
            ("star", onwards, Pattern::Low, EdgeOrder::FromFirstVertex),
        ];
        if !targets.is_empty() {
            shapes.push(("path-backwards", backwards, Pattern::High, EdgeOrder::FromFirstVertex));
        }
        let corner = |(name, profile, tree, edges)| {
            Corner::new(name, Profile::with_graph(profile, tree, edges))
        };
        shapes.into_iter().map(corner).collect()
    }

    /// Which value is the wall, only the problem knows.
    fn mazes(&self) -> Vec<Corner> {
        if !(0..self.model.variables.len()).any(|variable| maze::is_grid(self.model, variable)) {
            return Vec::new();
        }
        let maze = |name, walls| Corner::new(name, self.at(Pattern::Random).with_walls(walls));
        vec![maze("maze", Walls::High), maze("maze-inverse", Walls::Low)]
    }

    /// A loop that ends at a near pair runs longest on elements that lie far apart, with the numbers
    /// beside the list at their most, or all but one.
    fn spread(&self) -> Vec<Corner> {
        let mut beside = self.values.clone();
        beside.retain(|slot| !self.elements.contains(slot));
        if self.elements.is_empty() || beside.is_empty() {
            return Vec::new();
        }
        let high = self.at(Pattern::High).with_pattern(&self.elements, Pattern::Ascending);
        let mut found = vec![Corner::new("high", high)];
        found.extend(self.each_alone(high, &beside, Pattern::Low));
        for corner in &mut found {
            corner.name.insert_str(0, "spread-");
        }
        found
    }

    /// An input of a few wide numbers is likely to be about their factors or their bits.
    fn factors(&self) -> Vec<Corner> {
        use Pattern::*;
        let is_wide = |&slot: &usize| {
            let slot = &self.model.slots[slot];
            slot.kind == Kind::Integer && slot.choices.is_none() && slot.range.high >= WIDE
        };
        if !self.lengths.is_empty() || !self.values.iter().any(is_wide) {
            return Vec::new();
        }
        let shapes = [Prime, PrimeSquare, PrimeProduct, PowerOfTwo, AllBitsSet, ManyDivisors];
        shapes.map(|shape| Corner::new(&shape.name(), self.at(shape))).into()
    }

    fn lists(&self) -> Vec<Corner> {
        use Pattern::*;
        let slots = &self.model.slots;
        let mut words = self.lengths.clone();
        words.retain(|&slot| slots[slot].name.contains('[') && !slots[slot].is_on_shared_axis);
        let mut shapes = vec![Counting, Ascending, Descending, LastHigh, FirstHigh, LastLow];
        shapes.extend([Plateau, Step, Countdown, Alternating]);
        if self.elements.iter().any(|&slot| slots[slot].range.contains(0)) {
            shapes.insert(1, CountingFromOne);
        }
        let shaped = |pattern: Pattern| {
            let mut profile = self.at(Random).with_pattern(&self.elements, pattern);
            if [LastHigh, FirstHigh, LastLow].contains(&pattern) {
                profile = profile.with_extent(&words, Extent::Like(pattern));
            }
            Corner::new(&pattern.name(), profile)
        };
        if self.elements.is_empty() { Vec::new() } else { shapes.into_iter().map(shaped).collect() }
    }
}

/// The mean number of each slot, by which two inputs are told to be near the same bounds.
pub struct Means(Vec<Option<f64>>);

impl Means {
    pub fn of(model: &Model, instance: &Instance) -> Self {
        let mut totals = vec![(0.0, 0.0); model.slots.len()];
        instance.walk(&mut |path, value| {
            let Some(number) = value.as_float().or(instance.number(path).map(|it| it as f64))
            else {
                return;
            };
            let (index, slot) = (model.slot_index(path), model.slot_at(path));
            let origin = if slot.kind == Kind::Character { slot.simplest() as f64 } else { 0.0 };
            let (sum, count) = &mut totals[index];
            (*sum, *count) = (*sum + number - origin, *count + 1.0);
        });
        let mut means = vec![None; totals.len()];
        let parts = Parts::of(model);
        for &slot in parts.values.iter().chain(&parts.lengths) {
            let (sum, count) = totals[slot];
            if count > 0.0 {
                means[slot] = Some(sum / count);
            }
        }
        Self(means)
    }

    /// Whether each is within a quarter of the other's.
    pub fn is_near(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|pair| match pair {
            (Some(a), Some(b)) => (a - b).abs() <= a.abs().max(b.abs()) / 4.0,
            _ => true,
        })
    }
}
