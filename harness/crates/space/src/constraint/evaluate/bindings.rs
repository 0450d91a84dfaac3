//! Goes through the values of a rule's indices. One such set of values is a *binding*.

use super::{Evaluator, View};
use crate::constraint::{Instance, Rule};
use std::ops::ControlFlow;

impl Evaluator<'_> {
    pub(crate) fn view<'a>(&'a self, instance: &'a Instance, indices: &'a [usize]) -> View<'a> {
        View { model: self.model, evaluator: self, instance, indices, open: None }
    }

    /// Calls `visit` for every value of the rule's indices, but for those that `fixed` gives.
    pub(super) fn each_binding<T>(
        &self,
        rule: &Rule,
        instance: &Instance,
        fixed: &[Option<usize>],
        visit: &mut impl FnMut(View) -> ControlFlow<T>,
    ) -> Option<T> {
        self.descend(rule, instance, fixed, &mut Vec::new(), visit).break_value()
    }

    fn descend<T>(
        &self,
        rule: &Rule,
        instance: &Instance,
        fixed: &[Option<usize>],
        indices: &mut Vec<usize>,
        visit: &mut impl FnMut(View) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (view, depth) = (self.view(instance, indices), indices.len());
        let Some(index) = rule.indices.get(depth) else { return visit(view) };
        let positions = match fixed.get(depth) {
            Some(&Some(only)) => only..only + 1,
            _ => 0..view.cell(&index.list).map_or(0, |list| list.items().len()),
        };
        for position in positions {
            if self.should_stop() {
                break;
            }
            indices.push(position);
            let flow = self.descend(rule, instance, fixed, indices, visit);
            indices.pop();
            flow?;
        }
        ControlFlow::Continue(())
    }

    /// The values of the rule's indices for which `wanted` holds.
    pub(crate) fn bindings(
        &self,
        rule: &Rule,
        instance: &Instance,
        wanted: impl Fn(&View) -> bool,
    ) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        self.each_binding::<()>(rule, instance, &[], &mut |view| {
            if wanted(&view) {
                found.push(view.indices.to_vec());
            }
            ControlFlow::Continue(())
        });
        found
    }

    /// False also where the work was stopped, since the check may then be partial.
    pub fn is_valid(&self, instance: &Instance) -> bool {
        self.first_broken(instance).is_none() && !self.is_stopped()
    }

    pub(crate) fn first_broken(&self, instance: &Instance) -> Option<&Rule> {
        let mut rules = self.model.rules.iter().take_while(|_| !self.is_stopped());
        rules.find(|rule| self.broken_at(rule, instance).is_some())
    }

    /// The first binding for which the rule is broken.
    pub(crate) fn broken_at(&self, rule: &Rule, instance: &Instance) -> Option<Vec<usize>> {
        if self.plainly_holds(rule, instance) {
            return None;
        }
        self.each_binding(rule, instance, &[], &mut |view| {
            if view.breaks(rule) {
                ControlFlow::Break(view.indices.to_vec())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
