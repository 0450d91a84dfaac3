//! `nonempty(calls, ["push"], ["pop"], ["top"])`: nothing is taken from an empty container.

use super::operations::Operations;
use super::{Call, Form, Property, Python, Reading};
use crate::constraint::{Edit, Model, Place, Scope, View};
use serde_json::json;

#[derive(Debug, PartialEq)]
pub struct NonEmpty {
    kinds: Place,
    operations: Operations,
}

fn read(scope: &mut Scope, call: Call) -> Reading {
    let [kinds, lists @ ..] = call.arguments else { return Ok(None) };
    let kinds = scope.numbers(kinds, call.at)?;
    Ok(Operations::read(lists).map(|operations| vec![NonEmpty { kinds, operations }.into()]))
}

impl NonEmpty {
    /// An operation that would find the container empty adds to it instead.
    fn kept_filled(&self, mut kinds: Vec<i128>) -> Vec<i128> {
        let (Operations { adds, removes, .. }, mut size) = (&self.operations, 0_usize);
        for kind in &mut kinds {
            if size == 0 && self.operations.needs_item(*kind) {
                *kind = adds[0];
            }
            size += usize::from(adds.contains(kind));
            size -= usize::from(removes.contains(kind));
        }
        kinds
    }
}

impl Property for NonEmpty {
    fn forms() -> Vec<Form> {
        vec![Form::new("nonempty", "nonempty(calls, [\"push\"], [\"pop\"], [\"top\"])", read)]
    }

    fn places(&self) -> Vec<&Place> {
        vec![&self.kinds]
    }

    fn fault(&self, view: &View) -> Option<String> {
        let kinds = view.numbers(&self.kinds);
        let holds = self.kept_filled(kinds.clone()) == kinds;
        (!holds).then(|| "an operation finds it empty".to_owned())
    }

    fn mend(&self, edit: &mut Edit) -> bool {
        let kinds = self.kept_filled(edit.view().numbers(&self.kinds));
        edit.set_numbers(&self.kinds, kinds);
        true
    }

    fn export(&self, _: &Model) -> Python {
        let fields = json!({ "kinds": self.kinds, "operations": self.operations });
        Python { source: PYTHON, fields }
    }
}

const PYTHON: &str = r#"
def stays_filled(rule: Any, at: At) -> bool:
    size, operations = 0, rule["operations"]
    for kind in at.values(rule["kinds"]):
        if size == 0 and kind in operations["removes"] + operations["looks"]:
            return False
        size += (kind in operations["adds"]) - (kind in operations["removes"])
    return True
"#;
