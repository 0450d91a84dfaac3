//! Most rules only bound each element of a list. Going through their bindings takes many times as
//! long as looking at the elements, so that is tried first.

use super::Evaluator;
use crate::constraint::rule::{Condition, Place, Step, Term};
use crate::constraint::{Instance, Rule};
use judge_base::value::Value;

impl Evaluator<'_> {
    /// False says nothing: the rule may be of another form, or have guards that excuse a cell.
    pub(super) fn plainly_holds(&self, rule: &Rule, instance: &Instance) -> bool {
        let Condition::Compare(left, relation, right) = &rule.condition else { return false };
        match (left, self.bound(left, instance), right, self.bound(right, instance)) {
            (Term::Place(place), _, _, Some(bound)) => {
                all_numbers(instance, place, |number| relation.holds(number.cmp(&bound)))
            }
            (_, Some(bound), Term::Place(place), _) => {
                all_numbers(instance, place, |number| relation.holds(bound.cmp(&number)))
            }
            _ => false,
        }
    }

    /// The integer that a term is in every binding.
    fn bound(&self, term: &Term, instance: &Instance) -> Option<i128> {
        match term {
            Term::Constant(constant) => constant.as_int(),
            Term::Place(place) if place.steps.is_empty() => {
                self.view(instance, &[]).value(term).ok()?.as_int()
            }
            _ => None,
        }
    }
}

/// Whether every cell that the place may stand for is an integer, or a length, that passes the test.
fn all_numbers(instance: &Instance, place: &Place, test: impl Fn(i128) -> bool) -> bool {
    let passes = |cell: &Value| match cell {
        Value::Null => true,
        Value::Int(number) => test(*number),
        Value::List(items) => place.length && test(items.len() as i128),
        _ => false,
    };
    all_cells(&instance.0[place.variable], &place.steps, &passes)
}

fn all_cells(cell: &Value, steps: &[Step], passes: &impl Fn(&Value) -> bool) -> bool {
    match steps {
        [] => passes(cell),
        [Step::At(Term::Index(_))] => cell.items().iter().all(passes),
        [Step::At(Term::Index(_)), rest @ ..] => {
            cell.items().iter().all(|item| all_cells(item, rest, passes))
        }
        [Step::At(Term::Constant(Value::Int(position))), rest @ ..] => {
            cell.items().get(*position as usize).is_some_and(|item| all_cells(item, rest, passes))
        }
        _ => false,
    }
}
