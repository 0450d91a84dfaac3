//! Checkers, interactors, validators and generators, under the testlib and ICPC conventions.
//! A helper that breaks its convention is an error, and so a JE, never a verdict on the solution.

use super::{Arena, Assessment, Contestant, Input, Trial};
use crate::execute::{Call, Ending, Finished, Output, Partner, Runner, State};
use crate::files;
use crate::language::{Entry, Hints};
use crate::process::Limits;
use crate::project::{Helper, Protocol};
use crate::text::abridge;
use crate::text::units::MIB;
use crate::value::{Returned, Value};
use crate::verdict::Verdict;
use anyhow::{Result, anyhow, bail};
use std::sync::OnceLock;
use std::time::Duration;

const ICPC_ACCEPTS: i32 = 42;
const ICPC_REJECTS: i32 = 43;
const TESTLIB_FAILS: i32 = 3;

/// Each is built when first needed, or fails with the same message every time.
#[derive(Default)]
pub(super) struct Helpers([OnceLock<Result<Runner, String>>; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Checker,
    Interactor,
    Validator,
    Generator,
}

struct Ready<'a> {
    runner: &'a Runner,
    protocol: Protocol,
    role: Role,
}

fn said(bytes: &[u8]) -> String {
    abridge(bytes.trim_ascii(), 6, 200)
}

impl Ready<'_> {
    fn failure(&self, what: &str, log: &[u8]) -> anyhow::Error {
        let log = Some(said(
            crate::build::restore_name(
                &String::from_utf8_lossy(log),
                &self.runner.artifact.file_name,
            )
            .as_bytes(),
        ))
        .filter(|log| !log.is_empty());
        let role = format!("{:?}", self.role).to_lowercase();
        anyhow!(
            "the {role} {} failed: {what}{}",
            self.runner.artifact.file_name,
            log.map_or(String::new(), |log| format!("\n{log}"))
        )
    }

    /// The error for a helper that did not end as its convention says.
    fn misbehaved(&self, finished: &Finished, convention: &str) -> anyhow::Error {
        let ending = Assessment::of_ending(&finished.execution.ending)
            .and_then(|it| it.message)
            .unwrap_or("exit code 0".to_owned());
        let what = if finished.code.is_some() { format!("{ending}; {convention}") } else { ending };
        self.failure(
            &what,
            &finished.file("feedback/judgemessage.txt").unwrap_or(finished.execution.log.clone()),
        )
    }

    /// The ruling of a checker or an interactor.
    fn ruling(&self, finished: &Finished) -> Result<Assessment> {
        if finished.execution.ending == Ending::Cancelled {
            return Ok(Assessment::new(Verdict::Skip, Some("interrupted".to_owned())));
        }
        let log = &finished.execution.log;
        let says = |start: &str| {
            log.split(|&byte| byte == b'\n').any(|line| line.starts_with(start.as_bytes()))
        };
        let verdict =
            match (self.protocol, finished.code) {
                (Protocol::Icpc, Some(ICPC_ACCEPTS)) => Verdict::Ac,
                (Protocol::Icpc, Some(ICPC_REJECTS)) => Verdict::Wa,
                (Protocol::Icpc, _) => {
                    return Err(
                        self.misbehaved(finished, "under the icpc protocol it must exit 42 or 43")
                    );
                }
                _ if says("partially correct") || says("points ") => {
                    return Err(self.failure("partial scores are not supported", log));
                }
                (_, Some(0)) => Verdict::Ac,
                (_, Some(1)) if says("wrong answer") => Verdict::Wa,
                (_, Some(2 | 4 | 8)) if says("wrong output format") || says("unexpected eof") => {
                    Verdict::Wa
                }
                _ => return Err(self.misbehaved(
                    finished,
                    "under the testlib protocol it must exit 0, or 1 with a `wrong answer` line",
                )),
            };
        let feedback = ["feedback/judgemessage.txt", "feedback/teammessage.txt"]
            .iter()
            .find_map(|name| finished.file(name));
        let message = said(feedback.as_ref().filter(|text| !text.is_empty()).unwrap_or(log));
        let message =
            if message.is_empty() { "rejected, with no message".to_owned() } else { message };
        Ok(Assessment::new(verdict, (verdict == Verdict::Wa).then_some(message)))
    }

    /// The command line, for files called input, output and answer.
    fn arguments(&self, trial: Trial) -> Vec<String> {
        let (files, flags) = match self.protocol {
            Protocol::Testlib => (["input", "output", "answer"], &[][..]),
            Protocol::Icpc => (["input", "answer", "feedback/"], trial.validator_flags()),
        };
        files.map(str::to_owned).into_iter().chain(flags.iter().cloned()).collect()
    }
}

impl Arena<'_> {
    fn helper(&self, role: Role) -> Result<Option<Ready<'_>>> {
        let problem = self.problem;
        let Some(helper) =
            [&problem.checker, &problem.interactor, &problem.validator, &problem.generator]
                [role as usize]
        else {
            return Ok(None);
        };
        let runner =
            self.helpers.0[role as usize].get_or_init(|| self.build_helper(helper, role)).as_ref();
        let runner = runner.map_err(|reason| {
            anyhow!("{} cannot be built: {reason}", files::show(&helper.program.path))
        })?;
        Ok(Some(Ready { runner, protocol: helper.protocol.unwrap_or(Protocol::Testlib), role }))
    }

    fn build_helper(&self, helper: &Helper, role: Role) -> Result<Runner, String> {
        let source =
            files::read_text(&helper.program.path).map_err(|error| format!("{error:#}"))?;
        let outline = helper
            .program
            .language
            .as_ref()
            .ok()
            .filter(|_| role == Role::Checker)
            .and_then(|setup| setup.language.outline(&source));
        let function = outline.filter(|outline| {
            !outline.is_typed
                && !outline.functions.is_empty()
                && !outline.is_program
                && helper.protocol.is_none()
        });
        let entry = function.map(|outline| {
            let named = outline
                .functions
                .iter()
                .any(|function| function.name == "check")
                .then_some("check");
            Entry::find(&outline, &Hints { named, ..Hints::default() })
                .map_err(|_| "call its function `check`".to_owned())
        });
        // The checker sees plain values, whatever its parameters are called.
        let entry = entry.transpose()?.map(Entry::without_types);
        let time = self
            .problem
            .package
            .as_ref()
            .map_or((self.limits.cpu * 2).max(Duration::from_secs(5)), |package| {
                package.validation_time
            });
        let limits = Limits {
            cpu: time,
            wall: time * 2,
            memory: self.limits.memory.max(2048 * MIB),
            output: self.limits.output.max(256 * MIB),
        };
        let artifact = self
            .builder
            .build(self.problem, &helper.program, &source, entry, limits.memory)
            .map_err(|unbuilt| unbuilt.message)?;
        Ok(Runner::new(artifact, limits, State::Fresh))
    }

    /// Builds the checker and the interactor, and returns what identifies them.
    pub fn referee_keys(&self) -> Vec<String> {
        let key = |role| {
            self.helper(role).map_or_else(
                |error| Some(error.to_string()),
                |ready| ready.map(|it| format!("{}{:?}", it.runner.artifact.key, it.protocol)),
            )
        };
        [Role::Checker, Role::Interactor].into_iter().filter_map(key).collect()
    }

    /// `values` are the result and the expected value, if the contestant is a function.
    pub(super) fn consult_checker(
        &self,
        contestant: &Contestant,
        trial: Trial,
        output: &Output,
        values: Option<(&Returned, &Returned)>,
    ) -> Result<Assessment> {
        let Some(checker) = self.helper(Role::Checker)? else {
            return Ok(Assessment::new(Verdict::Ac, None));
        };
        if let Some(entry) = checker.runner.entry() {
            let Some((actual, expected)) = values else {
                return Err(
                    checker.failure("it is a function, and this solution is a stdio program", b"")
                );
            };
            let arguments =
                contestant.arguments(trial.input).map_err(|reason| anyhow!(reason))?.values;
            return call_checker(&checker, entry, arguments, actual, expected);
        }
        let (input, output, answer) =
            (trial.input.text(), output.text()?, trial.answer.unwrap_or(&Output::Nothing).text()?);
        let (own_file, stdin): ((&str, &[u8]), &[u8]) = match checker.protocol {
            Protocol::Testlib => (("output", &output), b""),
            Protocol::Icpc => (("feedback/", b""), &output),
        };
        checker.ruling(&checker.runner.run_helper(
            &checker.arguments(trial),
            &[("input", &input), ("answer", &answer), own_file],
            stdin,
        )?)
    }

    pub(super) fn interact(
        &self,
        contestant: &Contestant,
        trial: Trial,
        limits: &Limits,
    ) -> Result<Assessment> {
        let interactor = self.helper(Role::Interactor)?.expect("the problem has an interactor");
        let (input, answer) =
            (trial.input.text(), trial.answer.unwrap_or(&Output::Nothing).text()?);
        let partner = Partner {
            runner: interactor.runner,
            arguments: &interactor.arguments(trial),
            files: &[("input", &input), ("answer", &answer), ("feedback/", b"")],
            accepts: if interactor.protocol == Protocol::Icpc { ICPC_ACCEPTS } else { 0 },
        };
        let (execution, dialogue) = contestant.runner.converse(&partner, limits)?;
        let ruling = dialogue.interactor.as_ref().map(|finished| {
            interactor.ruling(finished).unwrap_or_else(|error| Assessment::trouble(&error))
        });
        let assessment = match (ruling, Assessment::of_ending(&execution.ending)) {
            (Some(ruling), _) if ruling.verdict != Verdict::Ac => ruling,
            (_, Some(failure)) if failure.verdict == Verdict::Tle && execution.cpu < limits.cpu => {
                Assessment::new(
                    Verdict::Tle,
                    Some(
                        "it and the interactor wait for each other; does it flush its output?"
                            .to_owned(),
                    ),
                )
            }
            (_, Some(failure)) => failure,
            _ => {
                let log = dialogue
                    .interactor
                    .and_then(|finished| finished.file("output"))
                    .unwrap_or_default();
                self.consult_checker(contestant, trial, &Output::Text(log), None)?
            }
        };
        Ok(Assessment {
            execution: Some(execution),
            dialogue: Some(dialogue.transcript),
            ..assessment
        })
    }

    /// Why the problem's validator refuses an input, if it has one and it does.
    pub fn objection(&self, input: &Input) -> Result<Option<String>> {
        let Some(validator) = self.helper(Role::Validator)? else { return Ok(None) };
        let finished = validator.runner.run_helper(&[], &[], &input.text())?;
        let log = &finished.execution.log;
        match (validator.protocol, finished.code) {
            (Protocol::Testlib, Some(0)) | (Protocol::Icpc, Some(ICPC_ACCEPTS)) => Ok(None),
            (Protocol::Testlib, Some(TESTLIB_FAILS)) | (Protocol::Icpc, Some(_)) => {
                let reason = Some(said(log))
                    .filter(|reason| !reason.is_empty())
                    .unwrap_or(format!("exit code {}", finished.code.unwrap_or(0)));
                Ok(Some(format!(
                    "the validator {} refuses it: {reason}",
                    validator.runner.artifact.file_name
                )))
            }
            _ => Err(validator.misbehaved(
                &finished,
                "under the testlib protocol it must exit 0, or 3 for an invalid input",
            )),
        }
    }

    /// The input that the problem's generator prints for a seed.
    pub fn generated(&self, seed: u64) -> Result<Input> {
        let Some(generator) = self.helper(Role::Generator)? else {
            bail!("{} has no generator", self.problem.name)
        };
        let finished = generator.runner.run_helper(&[seed.to_string()], &[], b"")?;
        if finished.code != Some(0) {
            return Err(generator.misbehaved(
                &finished,
                &format!("with the seed {seed} it must print an input and exit 0"),
            ));
        }
        Ok(Input::Text(finished.execution.output.text()?.into_owned()))
    }
}

/// `check(arguments, result, expected)`, or with the arguments spread out in front.
fn call_checker(
    checker: &Ready,
    entry: &Entry,
    arguments: Vec<Value>,
    actual: &Returned,
    expected: &Returned,
) -> Result<Assessment> {
    let function = entry.function();
    let names_the_list = function
        .parameters
        .first()
        .is_some_and(|first| first.name.starts_with("arg") || first.name.starts_with("input"));
    let is_spread = function.parameters.len() == arguments.len() + 2
        && (arguments.len() != 1 || !names_the_list);
    let mut values = if is_spread { arguments } else { vec![Value::List(arguments)] };
    values.extend([actual.value.clone(), expected.value.clone()]);
    let execution = checker
        .runner
        .call(&Call { arguments: values.into(), wants_argument: false }, &checker.runner.limits)?;
    let Output::Value(Returned { value, .. }) = &execution.output else {
        let failure =
            Assessment::of_ending(&execution.ending).expect("a call that finishes has a value");
        return if failure.verdict == Verdict::Skip {
            Ok(failure)
        } else {
            Err(checker.failure(&failure.message.unwrap_or_default(), b""))
        };
    };
    match (value, value.items()) {
        (Value::Bool(true), _) | (_, [Value::Bool(true), _]) => {
            Ok(Assessment::new(Verdict::Ac, None))
        }
        (Value::Bool(false), _) => Ok(Assessment::new(
            Verdict::Wa,
            Some(format!("{} rejects the result", checker.runner.artifact.file_name)),
        )),
        (Value::Str(reason), _) | (_, [Value::Bool(false), Value::Str(reason)]) => {
            Ok(Assessment::new(Verdict::Wa, Some(said(reason.as_bytes()))))
        }
        _ => {
            Err(checker
                .failure("it must return True, False, or a string that says what is wrong", b""))
        }
    }
}
