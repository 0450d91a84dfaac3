//! Builds a problem's [`Space`] from its settings, or else from its cases.

use super::Space;
use super::orders::Orders;
use super::space::source;
use super::{Arena, Input};
use crate::constraint::{Declaration, Flaw, Model, Source, guess_layout};
use crate::language::Entry;
use crate::project::{Problem, Reading};
use crate::project::{Style, UNREAD_MARK};
use crate::text::line_of;
use crate::text::units::MIB;
use crate::value::Value;
use crate::value::{Arguments, Type};
use anyhow::{Result, anyhow, bail};
use toml::Spanned;

/// How many cases are read to learn from and to mutate.
const CASES_READ: usize = 200;
/// How many solutions are read for the types of the parameters.
const SOLUTIONS_READ: usize = 8;

/// The lines of judge.toml that a model is built from, in the model's order: the constraints, and
/// then the layout.
struct Written<'a> {
    problem: &'a Problem,
    constraints: &'a [Spanned<String>],
    layout: &'a [Spanned<String>],
}

impl<'a> Written<'a> {
    fn of(problem: &'a Problem) -> Self {
        let settings = problem.settings();
        let constraints = settings.constraints.as_ref().map_or(&[][..], |lines| lines.get_ref());
        Self { problem, constraints, layout: &settings.input }
    }

    fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.layout.is_empty()
    }

    fn lines(&self) -> impl Iterator<Item = &'a Spanned<String>> {
        self.constraints.iter().chain(self.layout)
    }

    /// `judge.toml:12: `
    fn place(&self, line: &Spanned<String>) -> String {
        let file = &self.problem.file;
        format!("{}:{}: ", crate::files::show(&file.path), line_of(&file.text, line.span().start))
    }

    fn cite(&self, numbers: &[usize]) -> String {
        let lines = numbers.iter().filter_map(|&number| self.lines().nth(number));
        lines.map(|line| format!("\n  {}{}", self.place(line), line.get_ref())).collect()
    }

    fn explain(&self, flaw: Flaw) -> anyhow::Error {
        match flaw {
            Flaw::Line(number, fault) => match self.lines().nth(number) {
                Some(line) => self.problem.file.error_within(line, &fault),
                None => anyhow!(fault.message),
            },
            Flaw::Unsupported(reason) => {
                anyhow!("{}: {reason}; give the problem a `generator`", self.problem.name)
            }
            Flaw::Contradiction { subject, lines } => anyhow!(
                "these constraints contradict each other, or the type: no value is left for {subject}{}",
                self.cite(&lines)
            ),
        }
    }

    /// The layout of a stdio input: as written, or else as the cases show it.
    fn layout_for(&self, inputs: &[Input]) -> Result<Vec<String>> {
        if !self.layout.is_empty() {
            return Ok(texts_of(self.layout));
        }
        if let Some(first) = self.constraints.first() {
            let cure =
                "constraints on a stdio problem need its layout, like input = [\"n k\", \"a[n]\"]";
            return Err(self.problem.file.error(first.span(), cure));
        }
        let texts: Vec<String> = inputs.iter().map(Input::to_text).collect();
        guess_layout(&texts.iter().map(String::as_str).collect::<Vec<_>>()).ok_or_else(|| {
            anyhow!(
                "{} has no constraints, and no cases whose layout judge can tell; \
                 set `input` and `constraints`, or a `generator`",
                self.problem.name
            )
        })
    }

    /// Why an input that the model accepts may still be invalid.
    fn doubt(&self, model: &Model) -> Option<String> {
        let list = self.problem.settings().constraints.as_ref();
        if self.is_empty() {
            Some("the problem has no constraints, so inputs are modelled on its cases and may be invalid".to_owned())
        } else if list.is_some_and(|list| self.problem.file.text[list.span()].contains(UNREAD_MARK))
        {
            Some("judge.toml has `# unread` lines, so inputs may be invalid; delete each once it is covered".to_owned())
        } else {
            let open = model.open_ends.join(", ");
            (!open.is_empty())
                .then(|| format!("no constraint bounds {open}, so inputs may be invalid"))
        }
    }
}

fn texts_of(lines: &[Spanned<String>]) -> Vec<String> {
    lines.iter().map(|line| line.get_ref().clone()).collect()
}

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
        if entries.first().is_some_and(Entry::is_design) {
            bail!(
                "{} is a design problem, whose operations constraints cannot describe; give it a `generator`",
                problem.name
            );
        }
        let is_function = self.takes_arguments(&entries);
        let orders = self.orders(entries.first());
        let sources: Vec<Source> =
            inputs.iter().filter_map(|input| source(input, is_function, &orders).ok()).collect();
        let mut declaration =
            Declaration { constraints: texts_of(written.constraints), ..Declaration::default() };
        if is_function {
            declaration.parameters = self.parameters(&entries, &orders, &sources)?;
        } else {
            declaration.layout = written.layout_for(&inputs)?;
        }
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

    /// Each parameter's names and type.
    fn parameters(
        &self,
        entries: &[Entry],
        orders: &Orders,
        sources: &[Source],
    ) -> Result<Vec<(Vec<String>, Type)>> {
        let calls: Vec<&[Value]> = sources.iter().filter_map(Source::arguments).collect();
        let main = orders.lists().next();
        let count = main.map(Vec::len).or(calls.first().map(|values| values.len())).unwrap_or(0);
        if count == 0 {
            bail!(
                "the parameters of {} are not known; add a case or a solution, or set `signature`",
                self.problem.name
            );
        }
        // A later list is another name for each place, unless it only orders the same names otherwise.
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
