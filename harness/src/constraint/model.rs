//! A problem's variables and rules, and the way from real inputs to instances and back.

use super::layout::Layout;
use super::parse::{self, Line};
use super::resolve::{self, Aliases, Scope};
use super::rule::{Rule, Term};
use super::{Instance, MAX_CELLS, Range, Slot, trees};
use crate::text::{Fault, count, fold_name};
use crate::value::{Type, Value};
use std::collections::BTreeSet;

/// What a model is built from.
#[derive(Debug, Clone, Default)]
pub struct Declaration {
    /// For function style: each parameter's names, the main one first, and its type.
    pub parameters: Vec<(Vec<String>, Type)>,
    /// For stdio: the lines of `input`.
    pub layout: Vec<String>,
    pub constraints: Vec<String>,
}

/// A real input.
#[derive(Debug, Clone)]
pub enum Source {
    Arguments(Vec<Value>),
    Text(String),
}

/// Why a declaration gives no model. Lines are numbered through the constraints, then the layout.
#[derive(Debug)]
pub enum Flaw {
    Line(usize, Fault),
    Contradiction { subject: String, lines: Vec<usize> },
    Unsupported(String),
}

#[derive(Debug, Clone)]
pub struct Variable {
    pub name: String,
    pub other_names: Vec<String>,
    /// Its type in real inputs.
    pub kind: Type,
    /// Its type in instances.
    pub inner: Type,
    /// Whether it has a value for each test of a file, as its first dimension.
    pub in_tests: bool,
    /// Whether it has a value for each of some repeated lines, as its next dimension.
    pub per_line: bool,
}

impl Variable {
    pub(super) fn new(name: &str, kind: Type) -> Self {
        let leaf = match kind.leaf() {
            Type::Str => Type::CHAR.array(),
            Type::ListNode | Type::TreeNode => Type::INT.array(),
            Type::Any => Type::INT,
            leaf => leaf.clone(),
        };
        Self {
            name: name.to_owned(),
            other_names: Vec::new(),
            inner: leaf.nested(kind.depth()),
            kind,
            in_tests: false,
            per_line: false,
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        // `N` and `n` may well be two things, but `maxSize` and `max_size` are one.
        [&self.name]
            .into_iter()
            .chain(&self.other_names)
            .any(|own| own == name || (name.len() > 1 && fold_name(own) == fold_name(name)))
    }

    pub fn describe(&self) -> String {
        format!(
            "of type {}",
            self.kind.leaf().clone().nested(self.kind.depth() - usize::from(self.in_tests))
        )
    }
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub rules: Vec<Rule>,
    pub slots: Vec<Slot>,
    /// The numbers that no line bounds, for which the cases or a default stand in.
    pub open_ends: Vec<String>,
    pub lines: Vec<String>,
    pub(super) size_slots: Vec<usize>,
    pub(super) roots: Vec<usize>,
    pub(super) layout: Option<Layout>,
    parameter_count: usize,
}

impl Model {
    pub fn build(declaration: &Declaration, cases: &[Source]) -> Result<Self, Flaw> {
        let first_layout_line = declaration.constraints.len();
        let parse = |(number, text): (usize, &String)| {
            parse::line(text).map_err(|fault| Flaw::Line(number, fault))
        };
        let mut lines: Vec<(usize, Line)> = declaration
            .constraints
            .iter()
            .enumerate()
            .map(|line| Ok((line.0, parse(line)?)))
            .collect::<Result<_, _>>()?;
        let mut texts = [&declaration.constraints[..], &declaration.layout].concat();
        let (mut variables, mut layout) = (Vec::new(), None);
        if declaration.layout.is_empty() {
            variables = parameters(declaration)?;
            for tree in variables.clone().iter().filter(|variable| variable.kind == Type::TreeNode)
            {
                let depths = Variable::new(&format!("{}#depths", tree.name), Type::INT.array());
                lines.push((
                    texts.len(),
                    Line {
                        claims: vec![parse::Claim::lengths_equal(&tree.name, &depths.name)],
                        guards: Vec::new(),
                    },
                ));
                texts.push(format!("{} is a tree", tree.name));
                variables.push(depths);
            }
        } else {
            let claims: Vec<&parse::Claim> =
                lines.iter().flat_map(|(_, line)| &line.claims).collect();
            let sample = cases.iter().find_map(|case| {
                if let Source::Text(text) = case { Some(text.as_str()) } else { None }
            });
            let read = Layout::parse(&declaration.layout, &claims, sample, &mut variables);
            let read =
                read.map_err(|(number, fault)| Flaw::Line(first_layout_line + number, fault))?;
            lines.extend(
                read.implied_lines()
                    .into_iter()
                    .map(|(number, line)| (first_layout_line + number, line)),
            );
            layout = Some(read);
        }
        let aliases = Aliases::find(
            &lines.iter().map(|(_, line)| line.clone()).collect::<Vec<_>>(),
            &variables,
        );
        let mut rules = Vec::new();
        for (number, line) in &lines {
            rules.extend(
                resolve::rules(line, *number, &variables, &aliases)
                    .map_err(|fault| Flaw::Line(*number, fault))?,
            );
        }
        rules.extend(
            layout.iter().flat_map(|layout| layout.test_rules(&variables, first_layout_line)),
        );
        let mut model = Self {
            variables,
            rules,
            lines: texts,
            layout,
            parameter_count: declaration.parameters.len(),
            ..Self::default()
        };
        model.lay_out_slots();
        model.narrow_slots().map_err(|(subject, lines)| Flaw::Contradiction {
            subject,
            lines: lines.into_iter().collect(),
        })?;
        model.relate_slots();
        let instances: Vec<Instance> =
            cases.iter().filter_map(|case| model.read(case).ok()).collect();
        model.close_bounds(&instances);
        model
            .slots
            .iter_mut()
            .filter(|slot| slot.name.ends_with("#depths[i]"))
            .for_each(|slot| slot.range = Range::new(0, MAX_CELLS as i128));
        model.size_slots = model.find_size_slots();
        Ok(model)
    }

    /// Just enough of a model for a layout to read with.
    pub(super) fn of_variables(variables: &[Variable]) -> Self {
        Self { variables: variables.to_vec(), ..Self::default() }
    }

    pub fn read(&self, source: &Source) -> Result<Instance, String> {
        let values = match (source, &self.layout) {
            (Source::Text(text), Some(layout)) => return layout.read(self, text),
            (Source::Arguments(values), None) if values.len() == self.parameter_count => values,
            (Source::Arguments(values), None) => {
                return Err(format!(
                    "it has {}, not {}",
                    count(values.len(), "argument"),
                    self.parameter_count
                ));
            }
            _ => return Err("it is not of the problem's style".to_owned()),
        };
        let (mut instance, mut depths) = (Vec::new(), Vec::new());
        for (variable, value) in self.variables.iter().zip(values) {
            let kind = variable.kind.leaf().or(&Type::LONG).nested(variable.kind.depth());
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
        Source::Arguments(instance.0)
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

    pub fn is_valid(&self, instance: &Instance) -> bool {
        self.first_broken(instance).is_none()
    }

    /// These lines, and those that tie the same cells to others.
    pub fn related_lines(&self, mut lines: BTreeSet<usize>) -> BTreeSet<usize> {
        let rules = self.rules.iter().filter(|rule| lines.contains(&rule.line));
        let places = rules.flat_map(|rule| {
            rule.test.cells().into_iter().map(|(_, place)| place).chain(rule.test.collections())
        });
        let slots: Vec<&Slot> =
            places.flat_map(|place| self.slots_of(place)).map(|slot| &self.slots[slot]).collect();
        lines.extend(slots.iter().flat_map(|slot| {
            slot.ties
                .iter()
                .map(|&rule| self.rules[rule].line)
                .chain(slot.reasons.iter().flatten().copied())
        }));
        lines
    }

    /// Each line that the instance breaks, with how.
    pub fn complaints(&self, instance: &Instance) -> Vec<(usize, String)> {
        let mut complaints: Vec<(usize, String)> = Vec::new();
        for rule in &self.rules {
            let Some(indices) = self
                .broken_at(rule, instance)
                .filter(|_| complaints.iter().all(|(line, _)| *line != rule.line))
            else {
                continue;
            };
            let view = self.view(instance, &indices);
            let mut facts: Vec<String> = rule
                .test
                .cells()
                .into_iter()
                .filter_map(|(_, place)| self.describe(&view, place))
                .collect();
            facts.dedup();
            let folds = rule.test.terms().into_iter().filter(|term| matches!(term, Term::Fold(..)));
            facts.extend(
                folds.filter_map(|fold| Some(format!("it comes to {}", view.value(fold).ok()?))),
            );
            facts.extend(view.shape_fault(&rule.test));
            let test = rule
                .indices
                .iter()
                .position(|(name, _)| name == Scope::TEST_INDEX)
                .map(|index| format!("in test {}", indices[index] + 1));
            let facts: Vec<String> = test.into_iter().chain(facts).collect();
            complaints.push((
                rule.line,
                if facts.is_empty() {
                    "an index is out of range".to_owned()
                } else {
                    facts.join(", ")
                },
            ));
        }
        complaints
    }
}

fn parameters(declaration: &Declaration) -> Result<Vec<Variable>, Flaw> {
    let variable = |(names, kind): &(Vec<String>, Type)| match kind.leaf() {
        Type::Unsupported(_) | Type::Void => Err(Flaw::Unsupported(format!(
            "`{}` holds values of several types, which constraints cannot describe",
            names[0]
        ))),
        Type::TreeNode if kind.depth() > 0 => Err(Flaw::Unsupported(format!(
            "`{}` is an array of trees, which constraints cannot describe",
            names[0]
        ))),
        leaf => Ok(Variable {
            other_names: names[1..].to_vec(),
            ..Variable::new(&names[0], leaf.clone().nested(kind.depth()))
        }),
    };
    declaration.parameters.iter().map(variable).collect()
}

pub(super) fn inward(value: &Value, leaf: &Type) -> Value {
    match (value, leaf) {
        (Value::List(items), _) => {
            Value::List(items.iter().map(|item| inward(item, leaf)).collect())
        }
        (Value::Str(text), Type::Str) => {
            Value::List(text.chars().map(|letter| Value::Int(letter as i128)).collect())
        }
        (Value::Str(text), _) => Value::Int(text.chars().next().map_or(0, |letter| letter as i128)),
        (Value::Bool(truth), _) => Value::Int((*truth).into()),
        (_, Type::Double) => value.as_float().map_or(Value::Null, Value::Float),
        _ => value.clone(),
    }
}

pub(super) fn outward(value: &mut Value, leaf: &Type, depth: usize) {
    let letter =
        |code: &Value| code.as_int().and_then(|code| char::from_u32(code as u32)).unwrap_or('?');
    match (&mut *value, leaf) {
        (_, Type::Integer { .. } | Type::Any | Type::Double | Type::ListNode) => {}
        (Value::List(items), _) if depth > 0 => {
            items.iter_mut().for_each(|item| outward(item, leaf, depth - 1))
        }
        (Value::List(codes), _) => *value = Value::Str(codes.iter().map(letter).collect()),
        (_, Type::Bool) => *value = Value::Bool(*value != Value::Int(0)),
        _ => *value = Value::Str(letter(value).to_string()),
    }
}
