//! A checker says whether an output is right, where several are.

use super::program::{Program, said};
use super::ruling::{CaseFiles, Ruling};
use crate::execute::{Call, Output};
use crate::project::Protocol;
use anyhow::Result;
use judge_base::interrupt::Deadline;
use judge_base::value::{Returned, Value};
use judge_base::verdict::Verdict;

pub struct Checker<'a>(pub(super) &'a Program);

impl Checker<'_> {
    pub fn is_function(&self) -> bool {
        self.0.runner.entry().is_some()
    }

    /// Whether it never looks at the answer, and so can judge an input that has none.
    pub fn judges_alone(&self) -> bool {
        self.0.ignores_answer
    }

    /// A function is called as `check(input, output, answer)`.
    pub fn check_text(&self, case: &CaseFiles, output: &[u8]) -> Result<Ruling> {
        let checker = self.0;
        if self.is_function() {
            let texts = [case.input, output, case.answer]
                .map(|bytes| Value::Str(String::from_utf8_lossy(bytes).into_owned()));
            return self.call(Call::from_iter(texts.into_iter().take(if self.takes_answer() {
                3
            } else {
                2
            })));
        }
        let (own_file, stdin): ((&str, &[u8]), &[u8]) = match checker.protocol {
            Protocol::Testlib => (("output", output), b""),
            Protocol::Icpc => (("feedback/", b""), output),
        };
        let files = [("input", case.input), ("answer", case.answer), own_file];
        let arguments = checker.case_arguments(case);
        checker.ruling(&checker.runner.run_helper(&arguments, &files, stdin, Deadline::NONE)?)
    }

    /// Calls `check(arguments, result, expected)`, or with the arguments spread out in front.
    pub fn check_values(&self, arguments: Vec<Value>, results: [Value; 2]) -> Result<Ruling> {
        let entry = self.0.runner.entry().expect("the checker is a function");
        let parameters = &entry.function().parameters;
        let names_the_list = parameters
            .first()
            .is_some_and(|first| first.name.starts_with("arg") || first.name.starts_with("input"));
        let given = 1 + usize::from(self.takes_answer());
        let is_spread = parameters.len() == arguments.len() + given
            && (arguments.len() != 1 || !names_the_list);
        let values = if is_spread { arguments } else { vec![Value::List(arguments)] };
        self.call(Call::from_iter(values.into_iter().chain(results.into_iter().take(given))))
    }

    fn takes_answer(&self) -> bool {
        self.0.runner.entry().is_none_or(|entry| entry.function().parameters.len() != 2)
    }

    fn call(&self, call: Call) -> Result<Ruling> {
        let checker = self.0;
        let execution = checker.runner.call(&call, &checker.runner.limits)?;
        let Output::Value(Returned { value, .. }) = &execution.output else {
            return match execution.ending.failure().expect("a call that finishes has a value") {
                (Verdict::Skip, how) => Ok(Ruling::new(Verdict::Skip, Some(how.to_owned()))),
                (_, how) => Err(checker.failure(how, b"")),
            };
        };
        let rejection = match (value, value.items()) {
            (Value::Bool(true), _) | (_, [Value::Bool(true), _]) => None,
            (Value::Bool(false), _) => Some(format!("{} rejects the result", checker.name())),
            (Value::Str(reason), _) | (_, [Value::Bool(false), Value::Str(reason)]) => {
                Some(said(reason.as_bytes()))
            }
            _ => {
                let rule = "it must return True, False, or a string that says what is wrong";
                return Err(checker.failure(rule, b""));
            }
        };
        Ok(Ruling::new(if rejection.is_some() { Verdict::Wa } else { Verdict::Ac }, rejection))
    }
}
