//! Runs a stdio program: a solution, or a helper with arguments and files.

use super::ending::{Facts, enforced, read_log};
use super::{Ending, Execution, Output, Runner, steady};
use crate::build::Artifact;
use anyhow::{Context, Result};
use judge_base::interrupt::Deadline;
use judge_sandbox::{Command, Ended, Limits, Sandbox, Stream};
use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub fn lease(artifact: &Artifact) -> Result<Sandbox> {
    Sandbox::lease(artifact.command.access.is_some())
}

pub fn run(
    artifact: &Artifact,
    input: &[u8],
    limits: &Limits,
    cut_off: &Limits,
) -> Result<Execution> {
    let mut sandbox = lease(artifact)?;
    if let Some(name) = &artifact.input_file {
        std::fs::write(sandbox.scratch().join(name), input)
            .with_context(|| format!("cannot write {name}"))?;
    }
    let (mut execution, _) =
        run_in(&mut sandbox, artifact, &artifact.command, input, limits, cut_off)?;
    if let Some(written) = artifact.output_file.as_ref().and_then(|name| file_in(&sandbox, name)) {
        execution.output = Output::Text(written);
    }
    Ok(execution)
}

/// A file that a program wrote. A link could lead judge to what the program itself may not read.
fn file_in(sandbox: &Sandbox, name: &str) -> Option<Vec<u8>> {
    let path = sandbox.scratch().join(name);
    if !path.symlink_metadata().ok()?.is_file() {
        return None;
    }
    judge_base::files::read(&path, judge_base::files::MAX_DATA).ok()
}

fn run_in(
    sandbox: &mut Sandbox,
    artifact: &Artifact,
    command: &Command,
    input: &[u8],
    limits: &Limits,
    cut_off: &Limits,
) -> Result<(Execution, Ended)> {
    let streams =
        || Ok::<_, std::io::Error>((Stream::holding(input)?, Stream::sink()?, Stream::sink()?));
    let (stdin, stdout, stderr) =
        streams().context("cannot make room for a program's input and output")?;
    let ended = sandbox.run(command, &enforced(artifact, cut_off), [&stdin, &stdout, &stderr])?;
    let size = stdout.size();
    let mut execution = conclude(artifact, &ended, &stderr, size, limits)?;
    // Of a flood, only a preview is wanted.
    execution.output =
        Output::of_stream(stdout, if size > limits.output { size.min(4096) } else { size })?;
    Ok((execution, ended))
}

/// All of an execution but its output.
pub fn conclude(
    artifact: &Artifact,
    ended: &Ended,
    stderr: &Stream,
    output_size: u64,
    limits: &Limits,
) -> Result<Execution> {
    let (exit, log_size) = (ended.exit, stderr.size());
    let log = read_log(stderr, log_size)?;
    let facts = Facts { exit, breach: ended.breach, written: output_size.max(log_size), log: &log };
    let ending = facts.ending(artifact, limits);
    Ok(Execution {
        ending,
        cpu: exit.cpu,
        wall: exit.wall,
        memory: Some(exit.memory),
        output: Output::Nothing,
        log,
        log_size,
    })
}

/// A helper that has ended. Its scratch folder lasts as long as this does.
pub struct Finished {
    pub execution: Execution,
    /// None if it was killed or broke a limit.
    pub code: Option<i32>,
    sandbox: Sandbox,
}

impl Finished {
    pub(super) fn new(execution: Execution, ended: &Ended, sandbox: Sandbox) -> Self {
        let ended_itself = ended.breach.is_none()
            && matches!(execution.ending, Ending::Finished | Ending::Crashed(_));
        let code = if ended_itself { ExitStatus::from_raw(ended.exit.status).code() } else { None };
        Self { code, execution, sandbox }
    }

    /// A file that the helper wrote.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        file_in(&self.sandbox, name)
    }
}

impl Runner {
    /// A sandbox with a helper's files in it, and its command. A name that ends in `/` is a folder.
    pub(super) fn set_up(
        &self,
        arguments: &[String],
        files: &[(&str, &[u8])],
    ) -> Result<(Sandbox, Command)> {
        let sandbox = lease(&self.artifact)?;
        for (name, bytes) in files {
            let path = sandbox.scratch().join(name);
            let written = if name.ends_with('/') {
                std::fs::create_dir(&path)
            } else {
                std::fs::write(&path, bytes)
            };
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let mut command = self.artifact.command.clone();
        command.words.extend(arguments.iter().map(OsString::from));
        Ok((sandbox, command))
    }

    pub fn run_helper(
        &self,
        arguments: &[String],
        files: &[(&str, &[u8])],
        input: &[u8],
        deadline: Deadline,
    ) -> Result<Finished> {
        let limits = self.limits.until(deadline);
        let _turn = steady::take_turn();
        let (mut sandbox, command) = self.set_up(arguments, files)?;
        let (execution, ended) =
            run_in(&mut sandbox, &self.artifact, &command, input, &limits, &limits)?;
        Ok(Finished::new(execution, &ended, sandbox))
    }
}
