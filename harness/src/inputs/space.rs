//! The inputs that a problem allows, and the way between them and its model's instances.

use super::answers::Oddity;
use crate::execute::Input;
use crate::judging::Orders;
use anyhow::{Result, bail};
use judge_languages::Convention;
use judge_space::constraint::{Instance, Kind, Model, Range, Slot, Source};
use judge_space::generate::probe;

#[derive(Default)]
pub struct Space {
    pub model: Model,
    /// The existing cases that the model accepts.
    pub seeds: Vec<Instance>,
    /// Whether the problem has no constraints, so that the model rests on the cases alone.
    pub is_guessed: bool,
    /// Why an input that the model accepts may still be invalid.
    pub doubt: Option<String>,
    pub unread: Vec<String>,
    /// Where there is doubt: the model narrowed to what all the cases have in common.
    pub usual: Option<Model>,
    /// And what none of their answers is like.
    pub(super) oddities: Vec<&'static Oddity>,
    /// The parameters' names, in order. Empty for stdio.
    pub names: Vec<String>,
    pub(super) orders: Orders,
    pub(super) convention: Option<Convention>,
    /// Where each of the model's lines stands in judge.toml.
    pub(super) places: Vec<String>,
}

impl Space {
    pub fn is_function(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn input(&self, instance: Instance) -> Input {
        match self.model.write(instance) {
            Source::Arguments(mut values) => {
                self.convention.iter().for_each(|convention| convention.repair(&mut values));
                Input::Values(values)
            }
            Source::Text(text) => Input::Text(text.into_bytes()),
        }
    }

    pub fn instance(&self, input: &Input) -> Result<Instance, String> {
        self.model.read(&source(input, self.is_function(), &self.orders)?)
    }

    /// The narrow model where there is one, or the wide one.
    pub fn model_for(&self, is_usual: bool) -> &Model {
        match &self.usual {
            Some(usual) if is_usual => usual,
            _ => &self.model,
        }
    }

    /// What all the cases have in common, and this input has not.
    pub fn unusual(&self, input: &Input) -> Vec<String> {
        let (Some(model), Ok(instance)) = (&self.usual, self.instance(input)) else {
            return Vec::new();
        };
        let broken = model.complaints(&instance).into_iter();
        broken.map(|(line, _)| model.lines[line].clone()).collect()
    }

    /// At least as many inputs as there are.
    pub fn count_bound(&self) -> u64 {
        fn values(model: &Model, slot: &Slot) -> u64 {
            let Range { low, high } = slot.range;
            let span =
                u64::try_from(high.saturating_sub(low).saturating_add(1)).unwrap_or(u64::MAX);
            match (&slot.choices, slot.others) {
                (Some(choices), _) => choices.len() as u64,
                (_, Some(element)) => {
                    let each = values(model, &model.slots[element]);
                    each.saturating_pow(high.min(64) as u32).saturating_mul(span)
                }
                _ if slot.kind == Kind::Real => u64::MAX,
                _ => span,
            }
        }
        let roots = (0..self.model.variables.len()).map(|it| self.model.slot_at(&[it]));
        roots.fold(1, |count, slot| count.saturating_mul(values(&self.model, slot)))
    }

    /// `judge.toml:12: 1 <= n <= 5`
    pub fn cite(&self, line: usize) -> String {
        format!("{}{}", self.places.get(line).map_or("", String::as_str), self.model.lines[line])
    }

    /// Each constraint that an input breaks, and how.
    pub fn complaints(&self, input: &Input) -> Vec<String> {
        match self.instance(input) {
            Ok(instance) => self
                .model
                .complaints(&instance)
                .into_iter()
                .map(|(line, how)| format!("it breaks {} ({how})", self.cite(line)))
                .collect(),
            Err(reason) => vec![reason],
        }
    }

    /// Fails, naming the lines, if no input can be made.
    pub fn require_inputs(&self) -> Result<()> {
        let Err(lines) = probe(&self.model) else { return Ok(()) };
        let lines: String = lines.iter().map(|&line| format!("\n  {}", self.cite(line))).collect();
        bail!(
            "no input was found that meets all of these constraints; they contradict each other, \
             or need a `generator`{lines}"
        )
    }
}

pub(super) fn source(input: &Input, is_function: bool, orders: &Orders) -> Result<Source, String> {
    if is_function {
        Ok(Source::Arguments(orders.arrange(input.arguments()?, &[])?.values))
    } else {
        Ok(Source::Text(input.to_text()))
    }
}

#[cfg(test)]
impl Space {
    /// Of a function of one list, `a`.
    pub fn of_list(lines: &[&str]) -> Self {
        let declaration = judge_space::constraint::Declaration {
            parameters: vec![(vec!["a".to_owned()], judge_base::value::Type::INT.array())],
            constraints: lines.iter().map(ToString::to_string).collect(),
            ..Default::default()
        };
        let model = Model::build(&declaration, &[]).unwrap();
        Self { model, names: vec!["a".to_owned()], ..Self::default() }
    }
}
