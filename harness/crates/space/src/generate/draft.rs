//! One attempt at an input, chosen cell by cell.

use super::enumerator::Enumerator;
use super::patterns::Picker;
use super::profile::Extent;
use super::{Pattern, Plan, Random};
use crate::constraint::{Edit, Evaluator, Instance, Kind, Model, Path, Range, Slot, View};
use judge_base::value::Value;

/// How often a cell is chosen again when a rule like `!=` refuses it.
const RETRIES: usize = 12;
/// Of a list that has scarce values.
const SHORT: usize = 40;
/// What the sites usually print.
const USUAL_DECIMALS: u8 = 5;

pub struct Draft<'a> {
    pub model: &'a Model,
    pub evaluator: &'a Evaluator<'a>,
    pub plan: Plan,
    pub random: &'a mut Random,
    pub instance: Instance,
    /// Makes the choices in place of chance, when tiny inputs are enumerated.
    enumerator: Option<&'a mut Enumerator>,
    pickers: Vec<Option<Picker>>,
    /// Whether plain numbers are the input's size, since it has no lists.
    numbers_are_sizes: bool,
    /// The first size that a profile decided.
    first_size: Option<i128>,
}

/// A cell's place in its list, and how many cells like it there are in all.
#[derive(Clone, Copy)]
pub struct Position {
    index: usize,
    length: usize,
    total: usize,
}

impl Position {
    pub const ALONE: Self = Self { index: 0, length: 1, total: 1 };

    pub fn among(total: usize) -> Self {
        Self { total, ..Self::ALONE }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(evaluator: &'a Evaluator<'a>, plan: Plan, random: &'a mut Random) -> Self {
        let model = evaluator.model;
        Self {
            model,
            evaluator,
            plan,
            random,
            instance: Instance(vec![Value::Null; model.variables.len()]),
            enumerator: None,
            pickers: vec![None; model.slots.len()],
            numbers_are_sizes: !model.has_free_length(),
            first_size: None,
        }
    }

    pub(super) fn enumerated_by(self, enumerator: &'a mut Enumerator) -> Self {
        Self { enumerator: Some(enumerator), ..self }
    }

    pub fn is_enumerating(&self) -> bool {
        self.enumerator.is_some()
    }

    /// A number below `count`, from the enumerator if there is one.
    pub fn choice(&mut self, count: usize) -> usize {
        match &mut self.enumerator {
            Some(enumerator) => enumerator.choice(count),
            None => self.random.below(count),
        }
    }

    /// For an [`Edit`].
    pub fn salt(&mut self) -> usize {
        if self.is_enumerating() { 0 } else { self.random.below(1 << 30) }
    }

    pub fn view<'b>(&'b self, indices: &'b [usize]) -> View<'b> {
        self.evaluator.view(&self.instance, indices)
    }

    pub fn edit<'b>(&'b mut self, indices: &'b [usize]) -> Edit<'b> {
        Edit::new(self.evaluator, &mut self.instance, indices)
    }

    /// Numbers that bound others come first, then the lengths of the lists, then all the rest.
    pub(super) fn complete(mut self) -> Instance {
        let model = self.model;
        let variables = || (0..model.variables.len()).map(|it| (it, model.slot_at(&[it])));
        for (variable, slot) in variables() {
            if slot.kind != Kind::List && slot.is_bound {
                self.fill(&mut vec![variable], Position::ALONE);
            }
        }
        for (variable, slot) in variables() {
            if slot.kind == Kind::List && slot.choices.is_none() {
                self.choose(&[variable], slot, Position::ALONE);
            }
        }
        for (variable, slot) in variables() {
            match self.instance.0[variable] {
                Value::Null => self.fill(&mut vec![variable], Position::ALONE),
                Value::List(_) => self.fill_elements(&mut vec![variable], slot, 1),
                _ => {}
            }
            if let Some(walls) = self.plan.profile.and_then(|profile| profile.walls) {
                self.carve_mazes(variable, walls);
            }
            self.impose_rules(variable);
        }
        self.instance
    }

    pub fn fill(&mut self, path: &mut Path, position: Position) {
        if self.model.is_absent(&self.instance, path) {
            return;
        }
        let slot = self.model.slot_at(path);
        self.choose(path, slot, position);
        if slot.kind == Kind::List && slot.choices.is_none() {
            self.fill_elements(path, slot, position.total);
        }
    }

    fn fill_elements(&mut self, path: &mut Path, list: &Slot, total: usize) {
        self.draw_elements(path, list, total);
        if let Some(pattern) = &list.pattern
            && let Some(letters) = self.instance.list_mut(path)
        {
            let codes: Vec<i128> = letters.iter().filter_map(Value::as_int).collect();
            let nearest = pattern.nearest(&codes, &self.model.slots[list.child(usize::MAX)]);
            *letters = nearest.into_iter().map(Value::Int).collect();
        }
    }

    fn draw_elements(&mut self, path: &mut Path, list: &Slot, total: usize) {
        let length = self.instance.number(path).unwrap_or(0) as usize;
        let position = |index| Position { index, length, total: total.saturating_mul(length) };
        let evaluator = self.evaluator;
        let indices = (0..length).take_while(|_| !evaluator.should_stop());
        let element = list.child(usize::MAX);
        let slot = &self.model.slots[element];
        let is_whole = self.model.variables[path[0]].presence.is_none();
        if list.specific.is_empty() && slot.ties.is_empty() && slot.kind != Kind::List && is_whole {
            let items =
                indices.map(|index| self.pick(element, slot.range, position(index))).collect();
            return self.instance.set(path, Value::List(items));
        }
        for index in indices {
            path.push(index);
            self.fill(path, position(index));
            path.pop();
        }
    }

    /// Sets one cell. A list gets its length, and nulls for elements.
    fn choose(&mut self, path: &[usize], slot: &Slot, position: Position) {
        let index = self.model.slot_index(path);
        let domain = self.evaluator.domain(&self.instance, path).or(slot.range);
        for retry in 0..RETRIES {
            // A pattern may give the same refused value every time.
            let value = match (self.pick(index, domain, position), &slot.choices) {
                (value, _) if retry == 0 => value,
                (_, Some(choices)) => choices[self.random.below(choices.len())].clone(),
                (Value::Int(number), None) => {
                    let distance = (retry as i128 + 1) / 2;
                    Value::Int(domain.nearest(if retry % 2 == 1 {
                        number + distance
                    } else {
                        number - distance
                    }))
                }
                (value, None) => value,
            };
            let value = match value {
                Value::Int(length) if slot.kind == Kind::List => {
                    Value::List(vec![Value::Null; length as usize])
                }
                value => value,
            };
            self.instance.set(path, value);
            if slot.ties.is_empty()
                || self.is_enumerating()
                || self.evaluator.admits(&self.instance, path)
            {
                break;
            }
        }
    }

    pub fn picker(&mut self, slot: usize) -> Picker {
        let (plan, random) = (&self.plan, &mut *self.random);
        *self.pickers[slot].get_or_insert_with(|| {
            let pattern = plan.profile.map(|profile| profile.pattern(slot)).or(plan.pattern);
            Picker::new(pattern.unwrap_or_else(|| Pattern::any(random)), random)
        })
    }

    /// From now on this slot's values are uniform.
    pub fn vary(&mut self, slot: usize) {
        self.pickers[slot] = Some(Picker::new(Pattern::Random, self.random));
        for child in self.model.slots[slot].children() {
            self.vary(child);
        }
    }

    /// A value for a slot, or a length for a list.
    fn pick(&mut self, index: usize, range: Range, position: Position) -> Value {
        let slot = &self.model.slots[index];
        if let Some(choices) = &slot.choices {
            return self.pick_listed(index, choices, range, position).clone();
        }
        if slot.kind == Kind::Real {
            return Value::Float(self.pick_real(index, range, position));
        }
        let number = if slot.is_size {
            self.size(index, range, position)
        } else {
            self.value(index, range, position)
        };
        let below = slot.stride.at_or_below(number);
        Value::Int(range.nearest(if below < range.low {
            below + slot.stride.modulus
        } else {
            below
        }))
    }

    fn pick_listed<'c>(
        &mut self,
        index: usize,
        choices: &'c [Value],
        range: Range,
        position: Position,
    ) -> &'c Value {
        let slot = &self.model.slots[index];
        let mut choices = choices;
        if slot.kind != Kind::List {
            let start = choices.partition_point(|choice| Range::of(choice).high < range.low);
            let start = start.min(choices.len() - 1);
            let end = choices.partition_point(|choice| Range::of(choice).low <= range.high);
            choices = &choices[start..end.max(start + 1)];
        }
        let place = self.value(index, Range::new(0, choices.len() as i128 - 1), position) as usize;
        // Some short lists take any values, so that every placing of the scarce ones comes up.
        if self.is_enumerating()
            || slot.scarce.is_empty()
            || (position.total <= SHORT && self.picker(index).pattern == Pattern::Random)
        {
            return &choices[place];
        }
        // In the others a count then puts in as many of those as it needs.
        let mut onwards = choices[place..].iter().chain(&choices[..place]);
        onwards.find(|choice| !slot.scarce.contains(choice)).unwrap_or(&choices[place])
    }

    fn pick_real(&mut self, index: usize, range: Range, position: Position) -> f64 {
        let slot = &self.model.slots[index];
        let low = (range.low as f64).max(slot.least_real);
        let high = (range.high as f64).min(slot.greatest_real);
        let is_whole = self.is_enumerating() || self.random.one_in(3);
        let decimals = if is_whole { 0 } else { slot.decimals.unwrap_or(USUAL_DECIMALS) };
        let scale = 10_f64.powi(decimals.into());
        // 0.07 * 100 is a little above 7, so the nearest step is tried first.
        let (first, last) = ((low * scale).round(), (high * scale).round());
        let steps = Range::new(
            first as i128 + i128::from(first / scale < low),
            last as i128 - i128::from(last / scale > high),
        );
        if steps.is_empty() { low } else { self.value(index, steps, position) as f64 / scale }
    }

    fn value(&mut self, index: usize, mut range: Range, position: Position) -> i128 {
        if let Some(enumerator) = &mut self.enumerator {
            return enumerator.value(range);
        }
        let slot = &self.model.slots[index];
        if self.numbers_are_sizes && slot.kind == Kind::Integer && slot.choices.is_none() {
            let size = i128::from(self.plan.size);
            range = Range::new(range.nearest(-size), range.nearest(size));
            if self.plan.is_exact && self.plan.pattern == Some(Pattern::Random) {
                return range.high;
            }
        }
        self.picker(index).pick(range, position.index, position.length, self.plan.size, self.random)
    }

    fn size(&mut self, slot: usize, range: Range, position: Position) -> i128 {
        if let Some(enumerator) = &mut self.enumerator {
            return enumerator.size(range);
        }
        let counts_tests = self.model.counts_tests(slot);
        let room = (self.plan.cells / position.total.max(1)) as i128;
        let most = range.nearest(i128::from(self.plan.size).min(room));
        if counts_tests && let Some(tests) = self.plan.tests {
            return range.nearest(tests.into());
        }
        if !counts_tests && let Some(profile) = &self.plan.profile {
            let size = match profile.extent(slot) {
                Extent::Full => most,
                Extent::Half => most / 2,
                Extent::Root => most.max(0).isqrt(),
                Extent::Least => 1,
                Extent::OneLess => self.first_size.map_or(most, |first| first - 1),
                Extent::Like(pattern) => {
                    let (picker, lengths) =
                        (Picker::new(pattern, self.random), Range::new(1, most));
                    picker.pick(lengths, position.index, position.length, 0, self.random)
                }
            };
            self.first_size.get_or_insert(range.nearest(size));
            return range.nearest(size);
        }
        match self.random.below(8) {
            _ if counts_tests && self.plan.is_exact => range.nearest(1),
            0 if counts_tests && range.low == 0 && self.random.one_in(4) => 0,
            1.. if counts_tests => {
                self.random.within(Range::new(range.nearest(1), range.nearest(3)))
            }
            _ if self.plan.is_exact => most,
            0 | 1 => most,
            2 | 3 => self.random.within(Range::new(range.low, most)),
            _ => self.random.within(Range::new(range.nearest(most / 2), most)),
        }
    }
}
