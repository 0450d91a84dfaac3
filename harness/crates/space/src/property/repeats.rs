//! `repeats(a, 1, 2)`: each value that occurs does so between two numbers of times.

use super::{Call, Form, Property, Python, Reading, Stage};
use crate::constraint::{
    Condition, Consequence, Edit, Model, Operator, Place, Range, Relation, Scope, Term, View,
};
use judge_base::value::Value;
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq)]
pub struct Repeats {
    values: Place,
    least: usize,
    most: usize,
}

fn read(scope: &mut Scope, call: Call) -> Reading {
    let [list, least, most] = call.arguments else { return Ok(None) };
    let times = [least, most].map(|it| u32::try_from(it.as_integer()?).ok());
    let [Some(least @ 1..), Some(most)] = times else { return Ok(None) };
    let values = scope.collection(list, call.at)?;
    if least > most || values.length || scope.type_at(&values).depth() > 0 {
        return Ok(None);
    }
    let mut conditions = Vec::new();
    if least == most && values.is_flat() {
        let length = Term::Place(values.list());
        let rest = Term::combine(Operator::Remainder, length, Term::int(most.into()))?;
        conditions.push(Condition::Compare(rest, Relation::Equal, Term::int(0)));
    }
    conditions.push(Repeats { values, least: least as usize, most: most as usize }.into());
    Ok(Some(conditions))
}

/// Where each value stands.
fn positions(values: &[i128]) -> BTreeMap<i128, Vec<usize>> {
    let mut positions = BTreeMap::<i128, Vec<usize>>::new();
    for (position, &value) in values.iter().enumerate() {
        positions.entry(value).or_default().push(position);
    }
    positions
}

impl Property for Repeats {
    fn forms() -> Vec<Form> {
        vec![Form::new("repeats", "repeats(a, 1, 2)", read)]
    }

    fn places(&self) -> Vec<&Place> {
        vec![&self.values]
    }

    fn fault(&self, view: &View) -> Option<String> {
        let all = positions(&view.numbers(&self.values));
        let odd = all.values().find(|own| !(self.least..=self.most).contains(&own.len()))?;
        Some(format!("the count of element {}'s value is {}", odd[0], odd.len()))
    }

    /// The commonest values stay, and unused ones join them if those cannot fill the list.
    fn mend(&self, edit: &mut Edit) -> bool {
        let mut values = edit.view().numbers(&self.values);
        let (length, slot) = (values.len(), edit.slot(&self.values));
        let used = positions(&values);
        let mut groups: Vec<(i128, Vec<usize>)> = used.clone().into_iter().collect();
        groups.sort_by_key(|(_, own)| std::cmp::Reverse(own.len()));
        let count = groups.len().min(length / self.least).max(length.div_ceil(self.most));
        let unused = slot.values(slot.range).filter_map(|value| Value::as_int(&value));
        let unused = unused.filter(|value| !used.contains_key(value));
        groups.extend(unused.take(count.saturating_sub(used.len())).map(|it| (it, Vec::new())));
        if groups.len() < count || count * self.least > length {
            return false;
        }
        let mut free: Vec<usize> = groups.drain(count..).flat_map(|(_, own)| own).collect();
        let mut spare = length - count * self.least;
        for (_, own) in &mut groups {
            let extra = own.len().min(self.most).saturating_sub(self.least).min(spare);
            spare -= extra;
            free.extend(own.drain(own.len().min(self.least + extra)..));
        }
        for times in [self.least, self.most] {
            for (value, own) in &mut groups {
                while own.len() < times
                    && let Some(position) = free.pop()
                {
                    values[position] = *value;
                    own.push(position);
                }
            }
        }
        edit.set_numbers(&self.values, values);
        true
    }

    fn export(&self, _: &Model) -> Python {
        let Self { values, least, most } = self;
        Python { source: PYTHON, fields: json!({ "values": values, "least": least, "most": most }) }
    }

    fn stage(&self) -> Stage {
        Stage::Repeats
    }

    fn consequences(&self, model: &Model) -> Vec<Consequence> {
        if !self.values.is_flat() || model.variables[self.values.variable].presence.is_some() {
            return Vec::new();
        }
        let longest = model.value_count(&self.values).saturating_mul(self.most as i128);
        let lines = model.reasons(&self.places());
        vec![Consequence::new(&self.values.list(), Range::new(0, longest), lines)]
    }
}

const PYTHON: &str = r#"
def repeats_enough(rule: Any, at: At) -> bool:
    counts: dict[Any, int] = {}
    for value in at.values(rule["values"]):
        counts[value] = counts.get(value, 0) + 1
    return all(rule["least"] <= count <= rule["most"] for count in counts.values())
"#;
