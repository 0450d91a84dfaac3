//! The way from real inputs to instances and back.

use super::instance::{inward, outward};
use super::{Instance, Model, trees};
use judge_base::text::count;
use judge_base::value::{Type, Value};

/// A real input.
#[derive(Debug, Clone)]
pub enum Source {
    Arguments(Vec<Value>),
    Text(String),
}

impl Source {
    pub fn arguments(&self) -> Option<&[Value]> {
        if let Self::Arguments(values) = self { Some(values) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Model {
    pub fn read(&self, source: &Source) -> Result<Instance, String> {
        let values = match (source, &self.layout, &self.design) {
            (Source::Text(text), Some(layout), _) => return layout.read(self, text),
            (Source::Arguments(case), None, Some(design)) => &design.flatten(case)?,
            (Source::Arguments(values), None, None) => values,
            _ => return Err("it is not of the problem's style".to_owned()),
        };
        if values.len() != self.parameter_count {
            let (found, wanted) = (count(values.len(), "argument"), self.parameter_count);
            return Err(format!("it has {found}, not {wanted}"));
        }
        let (mut instance, mut depths) = (Vec::new(), Vec::new());
        for (variable, value) in self.variables.iter().zip(values) {
            let kind = variable.kind.leaf().or(&Type::LONG).nested(variable.kind.depth());
            let kind = match kind {
                Type::Array(each) if variable.presence.is_some() => Type::Nullable(each).array(),
                kind => kind,
            };
            kind.check(value)
                .map_err(|misfit| format!("{}{}: {}", variable.name, misfit.path, misfit.reason))?;
            if kind == Type::TreeNode {
                let [values, own_depths] = trees::flatten(value.items());
                instance.push(values);
                depths.push(own_depths);
            } else {
                instance.push(inward(value, kind.leaf()));
            }
        }
        Ok(Instance([instance, depths].concat()))
    }

    pub fn write(&self, mut instance: Instance) -> Source {
        if let Some(layout) = &self.layout {
            return Source::Text(layout.write(self, &instance));
        }
        let mut depths = instance.0.split_off(self.parameter_count).into_iter();
        for (variable, value) in self.variables.iter().zip(&mut instance.0) {
            match &variable.kind {
                Type::TreeNode => {
                    *value =
                        trees::level_order(value.items(), depths.next().unwrap_or_default().items())
                }
                kind => outward(value, kind.leaf(), kind.depth()),
            }
        }
        match &self.design {
            Some(design) => Source::Arguments(design.assemble(&instance.0)),
            None => Source::Arguments(instance.0),
        }
    }

    /// A stdio input's variables as real values, for each of its tests.
    pub fn values_by_test(&self, mut instance: Instance) -> Vec<Vec<Value>> {
        for (variable, value) in self.variables.iter().zip(&mut instance.0) {
            outward(value, variable.kind.leaf(), variable.kind.depth());
            with_labels(value, &variable.labels);
        }
        let all = || self.variables.iter().zip(&instance.0);
        let tests =
            all().find(|(variable, _)| variable.in_tests).map_or(1, |(_, it)| it.items().len());
        let of_test = |test: usize| {
            all()
                .map(|(variable, it)| {
                    if variable.in_tests { &it.items()[test] } else { it }.clone()
                })
                .collect()
        };
        (0..tests).map(of_test).collect()
    }

    /// How many tests a stdio input holds. None if its layout has no tests.
    pub fn test_count(&self, instance: &Instance) -> Option<usize> {
        let variable = self.variables.iter().position(|variable| variable.in_tests)?;
        Some(instance.0[variable].items().len())
    }

    /// The input with only some of its tests.
    pub fn with_tests(&self, instance: &Instance, tests: std::ops::Range<usize>) -> Instance {
        let mut part = instance.clone();
        for (variable, value) in self.variables.iter().zip(&mut part.0) {
            if variable.in_tests {
                *value = Value::List(value.items()[tests.clone()].to_vec());
            }
        }
        let counts = self.layout.iter().flat_map(|layout| &layout.tests);
        for place in counts.flat_map(|tests| tests.count.term.places()) {
            part.0[place.variable] = Value::Int(tests.len() as i128);
        }
        part
    }

    /// The instance as it would be read back, which settles the depths of trees.
    pub fn settled(&self, instance: Instance) -> Instance {
        let has_trees = self.layout.is_none() && self.variables.len() > self.parameter_count;
        if has_trees {
            self.read(&self.write(instance.clone())).unwrap_or(instance)
        } else {
            instance
        }
    }
}

fn with_labels(value: &mut Value, labels: &[String]) {
    match value {
        _ if labels.is_empty() => {}
        Value::List(items) => items.iter_mut().for_each(|item| with_labels(item, labels)),
        Value::Int(kind) => *value = Value::Str(labels[*kind as usize].clone()),
        _ => {}
    }
}
