//! The one source of inputs, and the one place that says whether an input is valid.
//!
//! [`Inputs`] makes [`Sample`]s from a problem's generators, or else from its [`Space`]. A search
//! takes them in the order of [`Trials`]; `suite` and `sized` choose those of the other commands.

mod answer_class;
mod answers;
mod declare;
mod sample;
mod schedule;
mod sized;
mod space;
mod suite;
mod trials;
mod validation;
mod varied;
mod written;

pub use answer_class::AnswerClass;
pub use sample::{Origin, Sample, Validity};
pub use schedule::{Aim, Chunk, Phase, Queue};
pub use sized::Sizes;
pub use space::Space;
pub use trials::Trials;

use crate::helper::{Generator, Validator};
use crate::judging::Judge;
use crate::project::{Case, ReadMode};
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_space::constraint::Instance;
use written::Written;

/// How many of a generator's inputs are read to learn their form.
const EXAMPLES: u64 = 6;

#[derive(Default)]
pub struct Inputs<'a> {
    /// None where judge cannot take inputs apart, or has no need to.
    pub space: Option<Space>,
    validator: Option<Validator<'a>>,
    generators: Vec<Generator<'a>>,
    /// Whether a group's constraints hold too, of which the generators and the validator know nothing.
    is_narrowed: bool,
}

pub fn has_constraints(judge: &Judge) -> bool {
    !Written::of(judge).is_empty()
}

pub fn unread_lines(judge: &Judge) -> Vec<String> {
    Written::of(judge).unread()
}

impl<'a> Inputs<'a> {
    /// For checking inputs against what the problem declares. It guesses only what a validating
    /// function needs to be called.
    pub fn declared(judge: &'a Judge) -> Result<Self> {
        let validator = judge.helpers.validator()?;
        let needs_space =
            has_constraints(judge) || validator.iter().any(|it| it.parameters().is_some());
        Ok(Self {
            space: needs_space.then(|| declare::space(judge, &[])).transpose()?,
            validator,
            ..Self::default()
        })
    }

    /// For making inputs from the constraints, or else in the likeness of the cases.
    pub fn modelled(judge: &'a Judge) -> Result<Self> {
        let space = declare::space(judge, &[])?;
        space.require_inputs()?;
        Ok(Self { space: Some(space), validator: judge.helpers.validator()?, ..Self::default() })
    }

    /// For making inputs in the best way that the problem has.
    pub fn new(judge: &'a Judge) -> Result<Self> {
        let generators = judge.helpers.generators()?;
        if generators.is_empty() {
            return Self::modelled(judge);
        }
        let mut inputs = Self {
            space: None,
            validator: judge.helpers.validator()?,
            generators,
            is_narrowed: false,
        };
        let is_declared = has_constraints(judge);
        if is_declared || inputs.validator.is_some() {
            let examples = (1..=EXAMPLES)
                .map(|seed| inputs.generated(seed, Deadline::NONE).map(|it| it.input));
            let space = declare::space(judge, &examples.collect::<Result<Vec<_>>>()?);
            inputs.space = if is_declared { Some(space?) } else { space.ok() };
        }
        inputs.is_narrowed =
            judge.group.is_some_and(|group| !group.settings.constraints.is_empty());
        // A generator's inputs seldom fit a group, so judge makes its own where it can vouch for them.
        if inputs.is_narrowed && inputs.doubt().is_none() {
            inputs.generators.clear();
        }
        Ok(inputs)
    }

    #[cfg(test)]
    pub fn of_space(space: Space) -> Self {
        Self { space: Some(space), ..Self::default() }
    }

    /// Whether it can make any.
    pub fn has_source(&self) -> bool {
        self.uses_generator() || self.space.is_some()
    }

    pub fn uses_generator(&self) -> bool {
        !self.generators.is_empty()
    }

    pub fn restricts_answer(&self) -> bool {
        self.space.as_ref().is_some_and(|space| space.model.restricts_answer())
    }

    pub fn has_validator(&self) -> bool {
        self.validator.is_some()
    }

    /// Why an input of judge's own making may be invalid, whatever it is checked against.
    pub fn doubt(&self) -> Option<&str> {
        if self.has_validator() { None } else { self.space.as_ref()?.doubt.as_deref() }
    }

    /// The space to make or change inputs in. Beside a generator, only if they are vouched for.
    pub fn usable_space(&self) -> Option<&Space> {
        if self.uses_generator() && self.doubt().is_some() { None } else { self.space.as_ref() }
    }

    /// The space, where it and no generator makes the inputs.
    pub fn own_space(&self) -> Option<&Space> {
        if self.uses_generator() { None } else { self.space.as_ref() }
    }

    /// The generators take turns.
    pub fn generated(&self, seed: u64, deadline: Deadline) -> Result<Sample> {
        let generator = &self.generators[(seed % self.generators.len() as u64) as usize];
        let sample = Sample::valid(generator.generate(seed, deadline)?, Origin::Generator);
        let is_outside = self
            .space
            .iter()
            .any(|it| self.is_narrowed && !it.complaints(&sample.input).is_empty());
        Ok(if is_outside { Sample { validity: Validity::Invalid, ..sample } } else { sample })
    }

    pub fn of_instance(space: &Space, instance: Instance) -> Sample {
        let size = space.model.size_of(&instance);
        let is_usual = space.usual.as_ref().is_none_or(|model| model.is_valid(&instance));
        let input = space.input(instance);
        let validity = match &space.doubt {
            // A convention's repair may have broken a constraint.
            _ if space.convention.is_some() && !space.complaints(&input).is_empty() => {
                Validity::Invalid
            }
            Some(_) => Validity::Unverified,
            None => Validity::Valid,
        };
        Sample { size, origin: Origin::Model, validity, is_usual, input }
    }

    /// A case, measured as the inputs of a search are.
    pub fn of_case(&self, case: &Case, mode: ReadMode) -> Result<Sample> {
        let sample = Sample::of_case(case, mode)?;
        let space = self.own_space();
        let size = space.and_then(|it| Some(it.model.size_of(&it.instance(&sample.input).ok()?)));
        Ok(Sample { size: size.unwrap_or(sample.size), ..sample })
    }
}
