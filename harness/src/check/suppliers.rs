//! Validators and generators: the helpers that are about inputs.

use super::helpers::{ICPC_ACCEPTS, Role, said};
use super::{Arena, Input};
use crate::project::Protocol;
use anyhow::{Result, bail};

const TESTLIB_FAILS: i32 = 3;

impl Arena<'_> {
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
