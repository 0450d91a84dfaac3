//! A helper that is built, and the errors for one that misbehaves.

use crate::build::{Builder, restore_name};
use crate::execute::{Finished, Runner, State};
use crate::project::{Helper, Problem, Protocol};
use anyhow::{Result, anyhow};
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_base::text::units::MIB;
use judge_base::text::{abridge, closed_set, pattern};
use judge_languages::{Entry, Hints};
use judge_sandbox::Limits;
use std::time::Duration;

pub const ICPC_ACCEPTS: i32 = 42;

closed_set!(Role { Checker, Interactor, Validator, Generator });

pub struct Program {
    pub runner: Runner,
    pub protocol: Protocol,
    /// Those that judge.toml gives it.
    pub arguments: Vec<String>,
    /// For a checker.
    pub ignores_answer: bool,
    role: Role,
}

/// A helper's words, short enough for a message.
pub fn said(bytes: &[u8]) -> String {
    abridge(bytes.trim_ascii(), 6, 200)
}

impl Program {
    pub fn build(
        problem: &Problem,
        builder: &Builder,
        helper: &Helper,
        role: Role,
    ) -> Result<Self, String> {
        let source =
            files::read_text(&helper.program.path).map_err(|error| format!("{error:#}"))?;
        let entry = match role {
            Role::Checker => bare_function(helper, &source, "check")?,
            Role::Validator => bare_function(helper, &source, "valid")?,
            Role::Interactor | Role::Generator => None,
        };
        let ignores_answer = role == Role::Checker && ignores_answer(&source, entry.as_ref());
        let time = match &problem.package {
            Some(package) => package.validation_time,
            None => (problem.limits.cpu * 2).max(Duration::from_secs(5)),
        };
        let limits = Limits {
            cpu: time,
            wall: time * 2,
            memory: problem.limits.memory.max(2048 * MIB),
            output: problem.limits.output.max(256 * MIB),
            deadline: Deadline::NONE,
        };
        let built = builder.build(
            problem,
            &helper.program,
            &source,
            entry,
            (limits.memory, builder.variant()),
        );
        Ok(Self {
            runner: Runner::new(built.map_err(|unbuilt| unbuilt.message)?, limits, State::Fresh),
            protocol: helper.protocol.unwrap_or(Protocol::Testlib),
            arguments: helper.arguments.clone(),
            ignores_answer,
            role,
        })
    }

    pub fn name(&self) -> &str {
        &self.runner.artifact.file_name
    }

    pub fn failure(&self, what: &str, log: &[u8]) -> anyhow::Error {
        let (role, name) = (self.role, self.name());
        let log = said(restore_name(&String::from_utf8_lossy(log), name).as_bytes());
        anyhow!(format!("the {role} {name} failed: {what}\n{log}").trim_end().to_owned())
    }

    /// The error for a helper that did not end as its convention says.
    pub fn misbehaved(&self, finished: &Finished, convention: &str) -> anyhow::Error {
        let ending = finished.execution.ending.failure().map_or("exit code 0", |(_, how)| how);
        let rule = finished.code.map_or(String::new(), |_| format!("; {convention}"));
        let feedback = finished.file("feedback/judgemessage.txt");
        self.failure(
            &format!("{ending}{rule}"),
            feedback.as_ref().unwrap_or(&finished.execution.log),
        )
    }
}

/// A function has no parameter for it, or never names that again. A program of testlib's never
/// names its stream. Of any other program, nothing can be told.
fn ignores_answer(source: &str, function: Option<&Entry>) -> bool {
    let code = pattern!(r"(?m)(#|//).*$").replace_all(source, "");
    let mentions =
        |name: &str| pattern!(r"\w+").find_iter(&code).filter(|word| word.as_str() == name).count();
    match function.map(|entry| &entry.function().parameters[..]) {
        Some([_, _]) => true,
        Some([.., answer]) => mentions(&answer.name) == 1,
        Some([]) => false,
        None => mentions("registerTestlibCmd") == 1 && mentions("ouf") > 0 && mentions("ans") == 0,
    }
}

/// The function to call, where a helper is a bare function in a script and not a program.
fn bare_function(helper: &Helper, source: &str, name: &str) -> Result<Option<Entry>, String> {
    let (Ok(setup), None) = (&helper.program.language, helper.protocol) else { return Ok(None) };
    let outline = setup.language.outline(source);
    let Some(outline) = outline.filter(|it| !it.is_typed && !it.is_program) else {
        return Ok(None);
    };
    let named = outline.functions.iter().any(|it| it.name == name).then_some(name);
    let entry = Entry::find(&outline, &Hints { named, ..Hints::default() });
    // It sees plain values, whatever its parameters are called.
    entry
        .map(|entry| Some(entry.without_types()))
        .map_err(|_| format!("call its function `{name}`"))
}
