//! Builds a problem's [`Space`] from its settings, or else from its cases.

use super::orders::Orders;
use super::space::source;
use super::written::Written;
use super::{Arena, Input, Space};
use crate::constraint::{Declaration, Design, Model, Operation, Source};
use crate::language::Entry;
use crate::project::{Reading, Style};
use crate::text::units::MIB;
use crate::value::{Arguments, Type, Value};
use anyhow::{Result, anyhow, bail};

/// How many cases are read to learn from and to mutate.
const CASES_READ: usize = 200;
/// How many solutions are read for the types of the parameters.
const SOLUTIONS_READ: usize = 8;

impl Arena<'_> {
    pub fn has_constraints(&self) -> bool {
        !Written::of(self.problem).is_empty()
    }

    /// `examples` are further inputs to learn from, such as a generator's.
    pub fn space(&self, examples: &[Input]) -> Result<Space> {
        let (problem, written) = (self.problem, Written::of(self.problem));
        let cases = problem.cases.iter().filter(|case| case.input_size() < MIB).take(CASES_READ);
        let stored = cases.filter_map(|case| case.read_input(Reading::Text).ok());
        let inputs: Vec<Input> = stored.map(Input::Text).chain(examples.iter().cloned()).collect();
        let entries = self.telling_entries();

        let is_function = self.takes_arguments(&entries);
        let orders = self.orders(entries.first());
        let sources: Vec<Source> =
            inputs.iter().filter_map(|input| source(input, is_function, &orders).ok()).collect();
        let calls: Vec<&[Value]> = sources.iter().filter_map(Source::arguments).collect();
        let mut declaration = Declaration::default();
        if !is_function {
            declaration.layout = written.layout_for(&inputs)?;
        } else if entries
            .first()
            .map_or(!problem.settings().operations.is_empty(), Entry::is_design)
        {
            declaration = Declaration::of_design(self.design(&entries, &calls)?);
        } else {
            declaration.parameters = self.parameters(&entries, &orders, &calls)?;
        }
        declaration.constraints = written.constraints();
        let build = if written.is_empty() { Model::from_cases } else { Model::build };
        let model = build(&declaration, &sources).map_err(|flaw| written.explain(flaw))?;
        let instances = sources.iter().filter_map(|source| model.read(source).ok());
        Ok(Space {
            seeds: instances.filter(|instance| model.is_valid(instance)).collect(),
            is_guessed: written.is_empty(),
            doubt: written.doubt(&model),
            names: declaration.parameters.iter().map(|(names, _)| names[0].clone()).collect(),
            places: written.lines().map(|line| written.place(line)).collect(),
            model,
            orders,
        })
    }

    /// Some solutions' entry points. A declared type says more than an annotation, so those lead.
    fn telling_entries(&self) -> Vec<Entry> {
        let others = self.problem.solutions.iter().chain(self.chosen).take(SOLUTIONS_READ);
        let solutions = self.reference().into_iter().chain(others);
        let mut entries: Vec<Entry> = solutions.filter_map(|it| self.entry_of(it)).collect();
        entries.sort_by_key(|entry| !entry.is_typed);
        entries
    }

    fn takes_arguments(&self, entries: &[Entry]) -> bool {
        let problem = self.problem;
        let is_named = self.samples.first().is_some_and(|sample| !sample.names.is_empty());
        match problem.style {
            Some(style) => style == Style::Function,
            None if !problem.settings().input.is_empty() => false,
            None => !entries.is_empty() || (problem.solutions.is_empty() && is_named),
        }
    }

    fn design(&self, entries: &[Entry], cases: &[&[Value]]) -> Result<Design> {
        let mut declared = Vec::new();
        for line in &self.problem.settings().operations {
            let cure = || self.problem.file.error(line.span(), "write it like \"put(key, value)\"");
            declared.push(Operation::parse(line.get_ref()).ok_or_else(cure)?);
        }
        declared.extend(entries.iter().flat_map(|entry| &entry.functions).map(|function| {
            Operation {
                name: if function.is_constructor { function.class() } else { &function.name }
                    .to_owned(),
                parameters: function
                    .parameters
                    .iter()
                    .map(|it| (it.name.clone(), it.kind.clone()))
                    .collect(),
            }
        }));
        let name = &self.problem.name;
        Design::learn(cases, &declared).ok_or_else(|| {
            anyhow!("{name} is a design problem; add a case that calls each of its methods")
        })
    }

    /// Each parameter's names and type.
    fn parameters(
        &self,
        entries: &[Entry],
        orders: &Orders,
        calls: &[&[Value]],
    ) -> Result<Vec<(Vec<String>, Type)>> {
        let main = orders.lists().next();
        let count = main.map(Vec::len).or(calls.first().map(|values| values.len())).unwrap_or(0);
        if count == 0 {
            bail!(
                "the parameters of {} are not known; add a case or a solution, or set `signature`",
                self.problem.name
            );
        }
        // A later list is another name for each place, unless it only orders the same names
        // otherwise.
        let is_renaming = |names: &&Vec<String>| {
            let named = Arguments { values: vec![Value::Null; count], names: (*names).clone() };
            names.len() == count && main.is_some_and(|main| named.positions_of(main).is_none())
        };
        let lists: Vec<_> = main.into_iter().chain(orders.lists().filter(is_renaming)).collect();
        let parameter = |index: usize| {
            let mut names: Vec<String> = lists.iter().map(|names| names[index].clone()).collect();
            if names.is_empty() {
                names.push(format!("arg{}", index + 1));
            }
            let signed = self.problem.signature.iter().map(|it| &it.parameters[index].1);
            let own = entries.iter().filter_map(|it| it.function().parameters.get(index));
            let declared = signed.chain(own.map(|it| &it.kind)).fold(Type::Any, |a, b| a.or(b));
            let column = calls.iter().filter_map(|values| values.get(index));
            let seen = Type::of_column(&names[0], column).widest();
            (names, if declared == Type::Any { seen } else { declared.or(&seen) })
        };
        Ok((0..count).map(parameter).collect())
    }
}
