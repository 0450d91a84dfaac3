//! From a solution, an input and an answer to a verdict. A command makes one [`Judge`] for a
//! problem, has it prepare solutions, and gives those [`Trial`]s, so no two commands can disagree.

mod assessment;
mod call;
mod conversion;
mod evidence;
mod executor;
mod existence;
#[cfg(test)]
pub mod fake;

mod on_site;
mod orders;
mod prepare;
mod prepared;
mod review;
mod solve;
mod warm;

pub use assessment::Assessment;
pub use evidence::Evidence;
pub use executor::{Executor, Trial};
pub use on_site::is_finding;
pub use orders::Orders;
pub use prepared::{Prepared, as_returned};

use crate::build::Builder;
use crate::execute::{Input, Output};
use crate::helper::Helpers;
use crate::project::{Case, Group, Problem, ReadMode, Selection, Solution, Style};
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_base::text::units::MIB;
use judge_base::value::{Arguments, Value};
use judge_languages::Entry;
use judge_sandbox::Limits;
use std::collections::HashMap;
use std::sync::OnceLock;

/// How many cases are read to learn what the arguments look like.
const SAMPLES: usize = 8;
/// How much of each long list is looked at, where such a case is large.
const SAMPLE_ELEMENTS: usize = 100;

/// How many solutions are read for the style and the types of the parameters.
const SOLUTIONS_READ: usize = 8;

pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub limits: Limits,
    /// The group whose constraints hold too, for the inputs that are made or checked.
    pub group: Option<Group<'a>>,
    /// The first cases that can be read as arguments.
    pub samples: Vec<Arguments>,
    pub helpers: Helpers<'a>,
    /// Those that the command is about, which may come from outside the project.
    pub solutions: &'a [Solution],
    /// Where there are no cases: an input from the generator.
    generated_sample: Option<Input>,
    /// Why the cases that a checkout supplies could not be made.
    unsupplied: Option<String>,
    reference_entry: OnceLock<Option<Entry>>,
    entries: OnceLock<Vec<Entry>>,
    typical_answer: OnceLock<Option<Value>>,
    reviews: OnceLock<HashMap<String, review::Review>>,
}

impl<'a> Judge<'a> {
    pub fn new(Selection { problem, solutions, .. }: &'a Selection, builder: &'a Builder) -> Self {
        let cases = if problem.style == Some(Style::Stdio) { &[] } else { &problem.cases[..] };
        let small = cases.iter().take(SAMPLES * 4).filter(|case| case.input_size() < 8 * MIB);
        let samples = small.filter_map(|case| {
            let input = Input::Text(case.read_input(ReadMode::Values).ok()?);
            let Arguments { values, names } = input.packed_arguments().ok()?;
            let values = values.iter().map(|value| value.abridged(SAMPLE_ELEMENTS)).collect();
            Some(Arguments { values, names })
        });
        let helpers = Helpers::new(problem, builder);
        let supplied = if problem.skip.is_none() { helpers.supply_cases() } else { Ok(()) };
        Self {
            problem,
            builder,
            limits: problem.limits,
            unsupplied: supplied
                .err()
                .map(|error| format!("its cases could not be made: {error:#}")),
            group: None,
            samples: samples.take(SAMPLES).collect(),
            helpers,
            solutions,
            generated_sample: None,
            reference_entry: OnceLock::new(),
            entries: OnceLock::new(),
            typical_answer: OnceLock::new(),
            reviews: OnceLock::new(),
        }
    }

    pub fn within(self, group: Option<Group<'a>>) -> Self {
        Self { group, ..self }
    }

    /// Those of its group, if it has one.
    pub fn cases(&self) -> Vec<&'a Case> {
        self.problem
            .cases
            .iter()
            .filter(|case| self.group.is_none_or(|it| it.holds(&case.name)))
            .collect()
    }

    /// The name of a folder of cases that judge writes, from the problem's own.
    pub fn folder(&self, name: &str) -> String {
        self.group.map_or(name.to_owned(), |group| format!("{}/{name}", group.name))
    }

    /// Where there are inputs in hand, they tell as much as cases do.
    pub fn with_samples(mut self, inputs: &[Input]) -> Self {
        if self.samples.is_empty() {
            self.samples.extend(inputs.iter().filter_map(|input| input.arguments().ok()));
            (self.reference_entry, self.entries) = Default::default();
        }
        self
    }

    /// With no cases, a generator's input tells a function from a program.
    pub fn with_generated_sample(self) -> Result<Self> {
        let generators =
            if self.problem.cases.is_empty() { self.helpers.generators()? } else { Vec::new() };
        let input = generators
            .first()
            .map(|generator| generator.generate(1, Deadline::NONE))
            .transpose()?;
        Ok(Self { generated_sample: input.clone(), ..self.with_samples(input.as_slice()) })
    }

    /// Some solutions' entry points. A declared type says more than an annotation, so those lead.
    pub fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| {
            let others = self.problem.solutions.iter().chain(self.solutions).take(SOLUTIONS_READ);
            let solutions = self.problem.reference.iter().chain(others);
            let mut entries: Vec<Entry> = solutions.filter_map(|it| self.entry_of(it)).collect();
            entries.sort_by_key(|entry| !entry.is_typed);
            entries
        })
    }

    /// Whether the problem's inputs are a function's arguments.
    pub fn is_function(&self) -> bool {
        let is_named = self.samples.first().is_some_and(|sample| !sample.names.is_empty());
        match self.problem.style {
            Some(style) => style == Style::Function,
            None if !self.problem.settings().input.is_empty() => false,
            None => !self.entries().is_empty() || (self.problem.solutions.is_empty() && is_named),
        }
    }

    pub fn read_mode(&self) -> ReadMode {
        self.problem.read_mode(self.is_function())
    }

    pub fn input_of(&self, case: &Case) -> Result<Input> {
        case.read_input(self.read_mode()).map(Input::Text)
    }
}

/// A case's input, and its answer if it has a file for one.
pub fn read_case(case: &Case, reading: ReadMode) -> Result<(Input, Option<Output>)> {
    let input = Input::Text(case.read_input(reading)?);
    Ok((input, case.answer_path()?.map(|path| Output::of_file(path, reading)).transpose()?))
}
