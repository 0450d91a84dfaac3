//! Verdicts, and which of them a solution is expected to get.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Je,
    Ran,
    Skip,
}

impl Verdict {
    /// The ways in which a solution that runs can fail a case.
    pub const FAULTS: [Self; 5] = [Self::Wa, Self::Tle, Self::Mle, Self::Ole, Self::Re];

    pub fn is_fault(self) -> bool {
        Self::FAULTS.contains(&self)
    }

    pub fn is_pass(self) -> bool {
        matches!(self, Self::Ac | Self::Ran)
    }

    pub fn is_failure(self) -> bool {
        !self.is_pass() && self != Self::Skip
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_uppercase())
    }
}

/// What a solution's folder promises about its verdicts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// At least one case must get one of these. Empty for a solution that need not fail.
    pub required: Vec<Verdict>,
    /// The faults that any case may get.
    pub permitted: Vec<Verdict>,
}

impl Expectation {
    pub fn only(verdicts: &[Verdict]) -> Self {
        Self { required: verdicts.to_vec(), permitted: verdicts.to_vec() }
    }

    /// The promise of the outermost folder in a solution's name that makes one.
    pub fn of_solution(name: &str) -> Self {
        let folders = name.rsplit_once('/').map_or("", |(folders, _)| folders);
        let promise = folders.split('/').find_map(|folder| match folder {
            "wrong_answer" => Some(&[Verdict::Wa][..]),
            "time_limit_exceeded" => Some(&[Verdict::Tle]),
            "memory_limit_exceeded" => Some(&[Verdict::Mle]),
            "run_time_error" => Some(&[Verdict::Re]),
            "rejected" => Some(&Verdict::FAULTS),
            _ => None,
        });
        Self::only(promise.unwrap_or_default())
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted.is_empty()
    }

    /// Whether the solution is a brute force, which stops at its first TLE.
    pub fn is_too_slow(&self) -> bool {
        self.required == [Verdict::Tle]
    }

    pub fn allows(&self, verdict: Verdict) -> bool {
        !verdict.is_failure() || self.permitted.contains(&verdict)
    }

    /// A verdict, or "rejected".
    pub fn label(&self) -> String {
        match self.required[..] {
            [] if self.is_accepted() => Verdict::Ac.to_string(),
            [verdict] => verdict.to_string(),
            _ => "rejected".to_owned(),
        }
    }
}

/// How a command ended, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Finding = 1,
    Trouble = 2,
    Interrupted = 130,
}

impl Status {
    /// The worst that applies.
    pub fn of(finding: bool, trouble: bool, interrupted: bool) -> Self {
        match (interrupted, trouble, finding) {
            (true, ..) => Self::Interrupted,
            (_, true, _) => Self::Trouble,
            (.., true) => Self::Finding,
            _ => Self::Clean,
        }
    }
}
