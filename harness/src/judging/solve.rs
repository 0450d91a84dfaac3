//! A stdio problem's reference that is only a Python function of the layout's variables.

use super::Judge;
use crate::build::Unbuilt;
use crate::execute::Input;
use crate::project::{Problem, Solution};
use judge_base::files;
use judge_base::input_format::InputFormat;
use judge_base::verdict::Verdict;
use judge_languages::{calling_solve, solve_parameters};
use judge_space::constraint::{Declaration, Model, Source};

impl Problem {
    /// How a program reads the problem's input, where its `input` says.
    pub fn input_format(&self) -> Option<InputFormat> {
        let settings = self.settings();
        let constraints = settings.constraints.iter().flat_map(|lines| lines.get_ref());
        let declaration = Declaration {
            layout: settings.input.iter().map(|line| line.get_ref().clone()).collect(),
            constraints: constraints.map(|line| line.get_ref().clone()).collect(),
            ..Declaration::default()
        };
        let smallest = self.cases.iter().min_by_key(|case| case.input_size());
        let sample = smallest.and_then(|case| case.read_input(self.read_mode(false)).ok());
        let samples =
            Vec::from_iter(sample.map(|input| Source::Text(Input::Text(input).to_text())));
        Model::build(&declaration, &samples).ok()?.input_format()
    }
}

impl Judge<'_> {
    /// None for any other solution.
    pub(super) fn program_around_solve(
        &self,
        solution: &Solution,
        source: &str,
    ) -> Result<Option<String>, Unbuilt> {
        let is_reference =
            self.problem.reference.as_ref().is_some_and(|it| it.path == solution.path);
        let is_python = ["python", "pypy"].contains(&solution.language_name().as_str());
        let (true, Ok(setup)) = (is_reference && is_python, &solution.language) else {
            return Ok(None);
        };
        let parameters = setup.language.outline(source).as_ref().and_then(solve_parameters);
        let (Some(parameters), false) = (parameters, self.is_function()) else { return Ok(None) };
        let refuse = |reason: &str| {
            Unbuilt::new(Verdict::Je, format!("{}: {reason}", files::show(&solution.path)))
        };
        let Some(format) = self.problem.input_format() else {
            return Err(refuse(
                "`solve` needs the problem's layout, like input = [\"n\", \"a[n]\"], with lengths \
                 that are sums or products; set that, or read the input in a program",
            ));
        };
        calling_solve(source, &parameters, &format).map(Some).map_err(|reason| refuse(&reason))
    }
}
