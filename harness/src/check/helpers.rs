//! Builds a problem's helper programs, which follow the testlib or the ICPC convention.
//! A helper that breaks its convention is an error, and so a JE, never a verdict on the solution.

use super::{Arena, Assessment};
use crate::build::restore_name;
use crate::execute::{Finished, Runner, State};
use crate::files;
use crate::language::{Entry, Hints};
use crate::process::Limits;
use crate::project::{Helper, Protocol};
use crate::text::abridge;
use crate::text::units::MIB;
use anyhow::{Result, anyhow};
use std::sync::OnceLock;
use std::time::Duration;

pub(super) const ICPC_ACCEPTS: i32 = 42;

/// Each is built when first needed, or fails with the same message every time.
#[derive(Default)]
pub(super) struct Helpers([OnceLock<Result<Runner, String>>; 4]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Checker,
    Interactor,
    Validator,
    Generator,
}

pub(super) struct Ready<'a> {
    pub runner: &'a Runner,
    pub protocol: Protocol,
    role: Role,
}

pub(super) fn said(bytes: &[u8]) -> String {
    abridge(bytes.trim_ascii(), 6, 200)
}

impl Ready<'_> {
    pub(super) fn failure(&self, what: &str, log: &[u8]) -> anyhow::Error {
        let name = &self.runner.artifact.file_name;
        let role = format!("{:?}", self.role).to_lowercase();
        let log = said(restore_name(&String::from_utf8_lossy(log), name).as_bytes());
        anyhow!(format!("the {role} {name} failed: {what}\n{log}").trim_end().to_owned())
    }

    /// The error for a helper that did not end as its convention says.
    pub(super) fn misbehaved(&self, finished: &Finished, convention: &str) -> anyhow::Error {
        let ending = Assessment::of_ending(&finished.execution.ending)
            .and_then(|it| it.message)
            .unwrap_or("exit code 0".to_owned());
        let what = if finished.code.is_some() { format!("{ending}; {convention}") } else { ending };
        self.failure(
            &what,
            &finished.file("feedback/judgemessage.txt").unwrap_or(finished.execution.log.clone()),
        )
    }
}

impl Arena<'_> {
    pub(super) fn helper(&self, role: Role) -> Result<Option<Ready<'_>>> {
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
        let entry = if role == Role::Checker { checking_function(helper, &source)? } else { None };
        let time = match &self.problem.package {
            Some(package) => package.validation_time,
            None => (self.limits.cpu * 2).max(Duration::from_secs(5)),
        };
        let limits = Limits {
            cpu: time,
            wall: time * 2,
            memory: self.limits.memory.max(2048 * MIB),
            output: self.limits.output.max(256 * MIB),
        };
        let built =
            self.builder.build(self.problem, &helper.program, &source, entry, limits.memory);
        Ok(Runner::new(built.map_err(|unbuilt| unbuilt.message)?, limits, State::Fresh))
    }
}

/// The function to call, where a checker is a bare function in a script and not a program.
fn checking_function(checker: &Helper, source: &str) -> Result<Option<Entry>, String> {
    let setup = checker.program.language.as_ref().ok().filter(|_| checker.protocol.is_none());
    let outline = setup.and_then(|setup| setup.language.outline(source));
    let Some(outline) = outline.filter(|it| !it.is_typed && !it.is_program) else {
        return Ok(None);
    };
    let named = outline.functions.iter().any(|it| it.name == "check").then_some("check");
    let entry = Entry::find(&outline, &Hints { named, ..Hints::default() });
    // It sees plain values, whatever its parameters are called.
    entry
        .map(|entry| Some(entry.without_types()))
        .map_err(|_| "call its function `check`".to_owned())
}
