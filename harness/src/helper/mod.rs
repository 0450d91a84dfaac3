//! A problem's helper programs, which follow the testlib or the ICPC convention. [`Helpers`] builds
//! each when it is first needed. One that breaks its convention is an error, and so a JE, never a
//! verdict on the solution.

mod checker;
mod generator;
mod interactor;
mod program;
mod ruling;
mod supply;
mod validator;

pub use checker::Checker;
pub use generator::Generator;
pub use interactor::Interactor;
pub use ruling::{Award, CaseFiles, Ruling};
pub use validator::Validator;

use crate::build::Builder;
use crate::project::{Helper, Problem};
use anyhow::{Result, anyhow};
use judge_base::files;
use judge_base::text::pattern;
use program::{Program, Role};
use std::sync::OnceLock;

/// The last line of a validating function that has no test yet.
pub const BLANK_VALID: &str = "return True  # Put your test in place of this line.";

/// A build that failed gives the same message every time.
type Built = OnceLock<Result<Program, String>>;

pub struct Helpers<'a> {
    problem: &'a Problem,
    builder: &'a Builder,
    /// Whether the checker is still as `judge new` wrote it.
    is_blank: OnceLock<bool>,
    checker: Built,
    interactor: Built,
    validator: Built,
    generators: Vec<Built>,
}

impl<'a> Helpers<'a> {
    pub fn new(problem: &'a Problem, builder: &'a Builder) -> Self {
        let [checker, interactor, validator] = Default::default();
        let generators = problem.generators.iter().map(|_| Built::new()).collect();
        Self {
            problem,
            builder,
            is_blank: OnceLock::new(),
            checker,
            interactor,
            validator,
            generators,
        }
    }

    fn get<'b>(&self, built: &'b Built, helper: &Helper, role: Role) -> Result<&'b Program> {
        let build = || Program::build(self.problem, self.builder, helper, role);
        let path = || files::show(&helper.program.path);
        built
            .get_or_init(build)
            .as_ref()
            .map_err(|why| anyhow!("{} cannot be built: {why}", path()))
    }

    /// The checker's path, if it is a function that has not been filled in.
    pub fn blank_checker(&self) -> Option<String> {
        let Some(checker) = &self.problem.checker else {
            return self.problem.wanted_checker.as_deref().map(files::show);
        };
        let path = &checker.program.path;
        let stub = pattern!(r"(?m)^def check\(.*:\s*(#.*\s*)*raise NotImplementedError\s*\z");
        let is_blank =
            self.is_blank.get_or_init(|| files::read_text(path).is_ok_and(|it| stub.is_match(&it)));
        is_blank.then(|| files::show(path))
    }

    pub fn checker(&self) -> Result<Option<Checker<'_>>> {
        match &self.problem.checker {
            Some(helper) if self.blank_checker().is_none() => {
                Ok(Some(Checker(self.get(&self.checker, helper, Role::Checker)?)))
            }
            _ => Ok(None),
        }
    }

    pub fn interactor(&self) -> Result<Option<Interactor<'_>>> {
        let get = |helper| self.get(&self.interactor, helper, Role::Interactor).map(Interactor);
        self.problem.interactor.as_ref().map(get).transpose()
    }

    /// One that is still as `judge new` printed it vouches for nothing.
    pub fn has_validator(&self) -> bool {
        let is_blank = |text: String| text.trim_end().ends_with(BLANK_VALID);
        let helper = self.problem.validator.as_ref();
        helper.is_some_and(|it| !files::read_text(&it.program.path).is_ok_and(is_blank))
    }

    pub fn validator(&self) -> Result<Option<Validator<'_>>> {
        if !self.has_validator() {
            return Ok(None);
        }
        let get = |helper| self.get(&self.validator, helper, Role::Validator).map(Validator);
        self.problem.validator.as_ref().map(get).transpose()
    }

    /// Builds one of a package's input validators, for the length of some work.
    pub fn with_validator<T>(
        &self,
        helper: &Helper,
        work: impl FnOnce(&Validator) -> T,
    ) -> Result<T> {
        Ok(work(&Validator(self.get(&Built::new(), helper, Role::Validator)?)))
    }

    pub fn generators(&self) -> Result<Vec<Generator<'_>>> {
        let get = |(built, helper)| self.get(built, helper, Role::Generator).map(Generator);
        self.generators.iter().zip(&self.problem.generators).map(get).collect()
    }

    /// Builds the checker and the interactor, and returns what identifies them.
    pub fn verdict_keys(&self) -> Vec<String> {
        let checker = self.checker().map(|found| found.map(|Checker(program)| program));
        let interactor = self.interactor().map(|found| found.map(|Interactor(program)| program));
        let key = |program: Result<&Program>| match program {
            Ok(program) => format!("{}{:?}", program.runner.artifact.key, program.protocol),
            Err(error) => error.to_string(),
        };
        [checker, interactor]
            .into_iter()
            .filter_map(Result::transpose)
            .map(key)
            .chain(self.blank_checker())
            .collect()
    }
}
