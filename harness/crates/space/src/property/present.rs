//! `present(calls, x, ["add"], ["remove"], ["get"])`: what is removed or looked up is in the
//! container. An array after the lists is what it holds at first. With `unique`, what is added is
//! not there yet.

use super::operations::Operations;
use super::{Call, Form, Property, Python, Reading};
use crate::constraint::syntax::Expr;
use crate::constraint::{Edit, Model, Path, Place, Range, Scope, View};
use judge_base::value::Value;
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq)]
pub struct Present {
    kinds: Place,
    items: Place,
    operations: Operations,
    initial: Option<Place>,
    unique: bool,
}

fn read(scope: &mut Scope, call: Call) -> Reading {
    let ([kinds, items, rest @ ..], words) = call.split_words(&["unique"]) else { return Ok(None) };
    let (lists, initial) = match rest {
        [lists @ .., initial @ Expr::Name(_)] => (lists, Some(scope.numbers(initial, call.at)?)),
        lists => (lists, None),
    };
    let Some(operations) = Operations::read(lists) else { return Ok(None) };
    let (kinds, items) = (scope.numbers(kinds, call.at)?, scope.numbers(items, call.at)?);
    Ok(Some(vec![Present { kinds, items, operations, initial, unique: !words.is_empty() }.into()]))
}

/// How often each item is held.
#[derive(Default)]
struct Container(BTreeMap<i128, usize>);

impl Container {
    fn holds(&self, item: i128) -> bool {
        self.0.contains_key(&item)
    }

    fn add(&mut self, item: i128) {
        *self.0.entry(item).or_default() += 1;
    }

    fn remove(&mut self, item: i128) {
        match self.0.get_mut(&item) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.0.remove(&item),
        }
    }

    /// The next one that it holds, round in a circle.
    fn member_from(&self, item: i128) -> Option<i128> {
        self.0.range(item..).chain(&self.0).next().map(|(&member, _)| member)
    }

    /// Likewise the next one that it lacks.
    fn stranger_from(&self, item: i128, range: Range) -> Option<i128> {
        (item..=range.high).chain(range.low..item).find(|&other| !self.holds(other))
    }
}

/// One query or call that has an item.
struct Step {
    kind_path: Path,
    item_path: Path,
    kind: i128,
    item: i128,
}

impl Present {
    fn start(&self, view: &View) -> Container {
        let mut container = Container::default();
        for item in self.initial.iter().flat_map(|initial| view.numbers(initial)) {
            container.add(item);
        }
        container
    }

    fn steps(&self, view: &View) -> Vec<Step> {
        let kinds = view.paths(&self.kinds);
        let step = |item_path: Path| {
            let kind_path = kinds.get(item_path[self.items.list().steps.len() + 1])?.clone();
            let (kind, item) =
                (view.instance.number(&kind_path)?, view.instance.number(&item_path)?);
            Some(Step { kind_path, item_path, kind, item })
        };
        view.paths(&self.items).into_iter().filter_map(step).collect()
    }

    fn allows(&self, step: &Step, container: &Container) -> bool {
        if self.operations.needs_item(step.kind) {
            return container.holds(step.item);
        }
        !(self.unique && self.operations.adds.contains(&step.kind) && container.holds(step.item))
    }

    fn apply(&self, step: &Step, container: &mut Container) {
        if self.operations.adds.contains(&step.kind) {
            container.add(step.item);
        } else if self.operations.removes.contains(&step.kind) {
            container.remove(step.item);
        }
    }
}

impl Property for Present {
    fn forms() -> Vec<Form> {
        let usage = "present(calls, x, [\"add\"], [\"remove\"], [\"get\"], unique)";
        vec![Form::new("present", usage, read)]
    }

    fn places(&self) -> Vec<&Place> {
        [&self.kinds, &self.items].into_iter().chain(&self.initial).collect()
    }

    fn fault(&self, view: &View) -> Option<String> {
        let mut container = self.start(view);
        for step in self.steps(view) {
            if !self.allows(&step, &container) {
                let state = if container.holds(step.item) { "there already" } else { "not there" };
                let number = step.kind_path[step.kind_path.len() - 1] + 1;
                return Some(format!("at operation {number}, {} is {state}", step.item));
            }
            self.apply(&step, &mut container);
        }
        None
    }

    /// A step takes another item. Where none will do, it becomes one of another kind.
    fn mend(&self, edit: &mut Edit) -> bool {
        let (view, range) = (edit.view(), edit.slot(&self.items).range);
        let (mut container, steps) = (self.start(&view), self.steps(&view));
        // Going on from the last new item keeps a run of equal ones from taking quadratic time.
        let mut last_new = None;
        for mut step in steps {
            if !self.allows(&step, &container) {
                let Operations { adds, removes, looks } = &self.operations;
                let (item, other_kind) = if self.operations.needs_item(step.kind) {
                    (container.member_from(step.item), adds.first())
                } else {
                    last_new = container.stranger_from(last_new.unwrap_or(step.item), range);
                    (last_new, removes.iter().chain(looks).find(|&&kind| kind >= 0))
                };
                match (item, other_kind) {
                    _ if edit.evaluator.should_stop() => return false,
                    (Some(item), _) => step.item = item,
                    (None, Some(&kind)) => step.kind = kind,
                    (None, None) => return false,
                }
                edit.instance.set(&step.kind_path, Value::Int(step.kind));
                edit.instance.set(&step.item_path, Value::Int(step.item));
            }
            self.apply(&step, &mut container);
        }
        true
    }

    fn export(&self, model: &Model) -> Python {
        let Self { kinds, items, operations, initial, unique } = self;
        let takers = model.variables[items.variable].presence.as_ref().map(|it| &it.kinds);
        let fields = json!({
            "kinds": kinds, "items": items, "operations": operations,
            "initial": initial, "unique": unique, "takers": takers,
        });
        Python { source: PYTHON, fields }
    }
}

const PYTHON: &str = r#"
def is_present(rule: Any, at: At) -> bool:
    operations, takers = rule["operations"], rule["takers"]
    held: dict[int, int] = {}
    for item in at.values(rule["initial"]) if rule["initial"] else []:
        held[item] = held.get(item, 0) + 1
    kinds = [kind for kind in at.values(rule["kinds"]) if takers is None or kind in takers]
    for kind, item in zip(kinds, at.values(rule["items"])):
        count = held.get(item, 0)
        if kind in operations["removes"] + operations["looks"]:
            if not count:
                return False
        elif count and rule["unique"] and kind in operations["adds"]:
            return False
        held[item] = count + (kind in operations["adds"]) - (kind in operations["removes"])
    return True
"#;
