//! A verdict on one run, with the facts behind it.

use crate::compare::Mismatch;
use crate::execute::{Ending, Execution, Output};
use crate::helper::{Award, Ruling};
use judge_base::verdict::Verdict;
use judge_languages::CrashKind;
use std::time::Duration;

#[derive(Debug)]
pub struct Assessment {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub award: Award,
    /// None if the solution never ran.
    pub execution: Option<Execution>,
    /// Where answer and output first differ.
    pub(super) at: Option<(usize, usize)>,
    pub(super) dialogue: Option<Vec<u8>>,
}

impl Assessment {
    pub fn new(verdict: Verdict, message: Option<String>) -> Self {
        Self {
            verdict,
            message,
            award: Award::default(),
            execution: None,
            at: None,
            dialogue: None,
        }
    }

    /// judge's own failure, as a verdict on one case.
    pub fn trouble(error: &anyhow::Error) -> Self {
        Self::new(Verdict::Je, Some(format!("{error:#}")))
    }

    pub(super) fn of_comparison(result: Result<(), Mismatch>) -> Self {
        match result {
            Ok(()) => Self::new(Verdict::Ac, None),
            Err(mismatch) => {
                Self { at: mismatch.at, ..Self::new(Verdict::Wa, Some(mismatch.reason)) }
            }
        }
    }

    /// Whether the output is not the answer, and nothing can tell if it is right too.
    pub fn differs(&self) -> bool {
        self.verdict == Verdict::Ran && self.message.is_some()
    }

    pub fn crash(&self) -> Option<CrashKind> {
        match &self.execution.as_ref()?.ending {
            Ending::Crashed(crash) => Some(crash.kind),
            _ => None,
        }
    }

    /// In the user's file.
    pub fn crash_line(&self) -> Option<usize> {
        match &self.execution.as_ref()?.ending {
            Ending::Crashed(crash) => crash.line,
            _ => None,
        }
    }

    pub fn cpu(&self) -> Duration {
        self.execution.as_ref().map_or(Duration::ZERO, |execution| execution.cpu)
    }

    pub fn memory(&self) -> u64 {
        self.execution.as_ref().and_then(|execution| execution.memory).unwrap_or(0)
    }

    pub fn output(&self) -> Option<&Output> {
        self.execution.as_ref().map(|execution| &execution.output)
    }

    /// What the solution produced, if it ran to its end.
    pub fn into_output(self) -> Option<Output> {
        self.execution
            .filter(|execution| execution.ending == Ending::Finished)
            .map(|execution| execution.output)
    }
}

impl From<Ruling> for Assessment {
    fn from(Ruling { verdict, message, award }: Ruling) -> Self {
        Self { award, ..Self::new(verdict, message) }
    }
}
