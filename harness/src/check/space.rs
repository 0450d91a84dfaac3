//! The inputs that a problem allows: its model, built from its settings or else from its cases.

use super::{Arena, Input};
use crate::constraint::{Declaration, Flaw, Instance, Model, Source, guess_layout};
use crate::generate::probe;
use crate::language::Entry;
use crate::project::{Style, UNREAD_MARK};
use crate::text::units::MIB;
use crate::text::{Fault, line_of};
use crate::value::{Arguments, Type};
use anyhow::{Result, anyhow, bail};
use toml::Spanned;

/// How many cases are read to learn from and to mutate.
const CASES_READ: usize = 200;

pub struct Space {
    pub model: Model,
    /// The existing cases that the model accepts.
    pub seeds: Vec<Instance>,
    /// Whether the problem has no constraints, so that the model rests on the cases alone.
    pub is_guessed: bool,
    /// Why an input that the model accepts may still be invalid.
    pub doubt: Option<String>,
    /// The parameters' names, in order. Empty for stdio.
    pub names: Vec<String>,
    orders: Vec<Vec<String>>,
    /// Where each of the model's lines stands in judge.toml.
    places: Vec<String>,
}

impl Space {
    pub fn input(&self, instance: Instance) -> Input {
        match self.model.write(instance) {
            Source::Arguments(values) => Input::Values(values),
            Source::Text(text) => Input::Text(text.into_bytes()),
        }
    }

    pub fn instance(&self, input: &Input) -> Result<Instance, String> {
        self.model.read(&source(input, !self.names.is_empty(), &self.orders)?)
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
        probe(&self.model).map_err(|lines| {
            let lines: String = lines.into_iter().map(|line| format!("\n  {}", self.cite(line))).collect();
            anyhow!("no input was found that meets all of these constraints; they contradict each other, or need a `generator`{lines}")
        })
    }
}

fn source(input: &Input, is_function: bool, orders: &[Vec<String>]) -> Result<Source, String> {
    if !is_function {
        return Ok(Source::Text(input.to_text()));
    }
    let mut arguments = input.arguments()?;
    arguments.arrange(orders);
    Ok(Source::Arguments(arguments.values))
}

impl Arena<'_> {
    pub fn has_constraints(&self) -> bool {
        let settings = self.problem.settings();
        !settings.input.is_empty()
            || settings.constraints.as_ref().is_some_and(|lines| !lines.get_ref().is_empty())
    }

    /// `examples` are further inputs to learn from, such as a generator's.
    pub fn space(&self, examples: &[Input]) -> Result<Space> {
        let (problem, settings) = (self.problem, self.problem.settings());
        let cases = problem.cases.iter().filter(|case| case.input_size() < MIB).take(CASES_READ);
        let inputs: Vec<Input> = cases
            .filter_map(|case| case.read_input(false).ok().map(Input::Text))
            .chain(examples.iter().cloned())
            .collect();
        // A declared type says more than an annotation does.
        let mut entries: Vec<Entry> = self
            .reference()
            .into_iter()
            .chain(problem.solutions.iter().chain(self.chosen).take(8))
            .filter_map(|solution| self.entry_of(solution))
            .collect();
        entries.sort_by_key(|entry| !entry.is_typed);
        let by_cases = problem.solutions.is_empty()
            && self.samples.first().is_some_and(|sample| !sample.names.is_empty());
        let is_function = problem
            .style
            .map_or(settings.input.is_empty() && (by_cases || !entries.is_empty()), |style| {
                style == Style::Function
            });
        if entries.first().is_some_and(Entry::is_design) {
            bail!(
                "{} is a design problem, whose operations constraints cannot describe; give it a `generator`",
                problem.name
            );
        }
        let orders = self.orders(entries.first());
        let sources: Vec<Source> =
            inputs.iter().filter_map(|input| source(input, is_function, &orders).ok()).collect();
        let constraints: Vec<&Spanned<String>> =
            settings.constraints.iter().flat_map(|lines| lines.get_ref()).collect();
        let written: Vec<&Spanned<String>> =
            constraints.iter().copied().chain(&settings.input).collect();
        let texts = |lines: &[&Spanned<String>]| {
            lines.iter().map(|line| line.get_ref().clone()).collect::<Vec<_>>()
        };
        let mut declaration =
            Declaration { constraints: texts(&constraints), ..Declaration::default() };
        if is_function {
            declaration.parameters = self.parameters(&entries, &orders, &sources)?;
        } else if let (true, Some(first)) = (settings.input.is_empty(), constraints.first()) {
            return Err(problem.file.error(
                first.span(),
                "constraints on a stdio problem need its layout, like input = [\"n k\", \"a[n]\"]",
            ));
        } else if settings.input.is_empty() {
            let texts: Vec<String> = inputs.iter().map(Input::to_text).collect();
            let layout = guess_layout(&texts.iter().map(String::as_str).collect::<Vec<_>>());
            declaration.layout = layout.ok_or_else(|| anyhow!("{} has no constraints, and no cases whose layout judge can tell; set `input` and `constraints`, or a `generator`", problem.name))?;
        } else {
            declaration.layout = texts(&written[constraints.len()..]);
        }
        let file = &problem.file;
        let places: Vec<String> = written
            .iter()
            .map(|line| {
                format!(
                    "{}:{}: ",
                    crate::files::show(&file.path),
                    line_of(&file.text, line.span().start)
                )
            })
            .collect();
        let is_guessed = written.is_empty();
        let built = if is_guessed {
            Model::from_cases(&declaration, &sources)
        } else {
            Model::build(&declaration, &sources)
        };
        let model = built.map_err(|flaw| match flaw {
            Flaw::Line(line, Fault { message, .. }) if line >= written.len() => anyhow!(message),
            Flaw::Line(line, fault) => file.error_within(written[line], &fault),
            Flaw::Unsupported(reason) => anyhow!("{}: {reason}; give the problem a `generator`", problem.name),
            Flaw::Contradiction { subject, lines } => {
                let lines: String = lines.into_iter().filter(|&line| line < written.len()).map(|line| format!("\n  {}{}", places[line], written[line].get_ref())).collect();
                anyhow!("these constraints contradict each other, or the type: no value is left for {subject}{lines}")
            }
        })?;
        let has_unread = settings
            .constraints
            .as_ref()
            .is_some_and(|lines| file.text[lines.span()].contains(UNREAD_MARK));
        let doubt = match &model.open_ends[..] {
            _ if is_guessed => Some("the problem has no constraints, so inputs are modelled on its cases and may be invalid".to_owned()),
            _ if has_unread => Some("some constraints are marked unread in judge.toml, so inputs may be invalid".to_owned()),
            [] => None,
            open => Some(format!("no constraint bounds {}, so inputs may be invalid", open.join(", "))),
        };
        let seeds = sources
            .iter()
            .filter_map(|source| model.read(source).ok())
            .filter(|instance| model.is_valid(instance))
            .collect();
        Ok(Space {
            model,
            seeds,
            is_guessed,
            doubt,
            names: declaration
                .parameters
                .into_iter()
                .map(|(mut names, _)| names.swap_remove(0))
                .collect(),
            orders,
            places,
        })
    }

    fn parameters(
        &self,
        entries: &[Entry],
        orders: &[Vec<String>],
        sources: &[Source],
    ) -> Result<Vec<(Vec<String>, Type)>> {
        let calls: Vec<_> = sources
            .iter()
            .filter_map(
                |source| if let Source::Arguments(values) = source { Some(values) } else { None },
            )
            .collect();
        let Some(count) = orders
            .first()
            .map(Vec::len)
            .or(calls.first().map(|values| values.len()))
            .filter(|&count| count > 0)
        else {
            bail!(
                "the parameters of {} are not known; add a case or a solution, or set `signature`",
                self.problem.name
            );
        };
        // A later list is another name for each place, unless it only orders the same names otherwise.
        let is_renaming = |names: &&Vec<String>| {
            names.len() == count
                && Arguments { values: vec![Default::default(); count], names: (*names).clone() }
                    .positions_of(&orders[0])
                    .is_none()
        };
        let parameter = |index: usize| {
            let mut names: Vec<String> = orders
                .iter()
                .take(1)
                .chain(orders.iter().skip(1).filter(is_renaming))
                .map(|names| names[index].clone())
                .collect();
            names.extend(names.is_empty().then(|| format!("arg{}", index + 1)));
            let declared =
                self.problem.signature.iter().map(|signature| &signature.parameters[index].1);
            let declared = declared.chain(
                entries
                    .iter()
                    .filter_map(|entry| Some(&entry.function().parameters.get(index)?.kind)),
            );
            let seen =
                Type::of_column(&names[0], calls.iter().filter_map(|values| values.get(index)))
                    .widest();
            let kind = declared.fold(Type::Any, |known, next| known.or(next));
            (names, if kind == Type::Any { seen } else { kind.or(&seen) })
        };
        Ok((0..count).map(parameter).collect())
    }
}
