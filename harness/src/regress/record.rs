//! The report of `judge regress`.

use crate::run::CaseRecord;
use crate::stress::Counterexample;
use crate::verdict::{Status, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RegressReport {
    #[serde(default)]
    pub interrupted: bool,
    #[serde(default)]
    pub since: String,
    #[serde(default)]
    pub threshold: f64,
    pub solutions: Vec<Compared>,
    #[serde(default)]
    pub changes: Vec<Change>,
}

/// A file that came, went or changed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Change {
    pub problem: String,
    /// "solution", "case", "input" or "answer".
    pub subject: String,
    /// "added", "removed", "renamed" or "changed".
    pub change: String,
    pub name: String,
    /// The earlier name.
    pub from: Option<String>,
}

/// New against old: the median over the rounds, and its 99% confidence interval.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ratio {
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    /// In milliseconds or KiB.
    pub old: f64,
    pub new: f64,
    pub rounds: usize,
    pub inputs: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Difference {
    /// Its `expected` is the old result, and its `actual` the new one.
    #[serde(flatten)]
    pub example: Counterexample,
    /// "old", "new", "neither" or "both", if the reference can say.
    pub right: Option<String>,
    pub reference_answer: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Compared {
    pub problem: String,
    pub name: String,
    /// "changed", "unchanged" or "added".
    pub status: String,
    /// Any of "verdict", "behaviour", "time" and "memory".
    pub regressions: Vec<String>,
    /// Today's verdict on the cases; SKIP if it was not run.
    pub verdict: Verdict,
    pub message: Option<String>,
    pub time_ratio: Option<f64>,
    pub memory_ratio: Option<f64>,
    pub time: Option<Ratio>,
    pub memory: Option<Ratio>,
    /// The cases that went from passing to failing, and the other way.
    pub broken: Vec<CaseRecord>,
    pub fixed: Vec<String>,
    /// How many generated inputs old and new were compared on.
    #[serde(default)]
    pub trials: u64,
    pub behaviour: Option<Difference>,
    pub notes: Vec<String>,
    pub again: String,
}

impl Compared {
    pub(super) fn new(problem: &str, name: &str) -> Self {
        Self {
            problem: problem.to_owned(),
            name: name.to_owned(),
            status: "unchanged".to_owned(),
            regressions: Vec::new(),
            verdict: Verdict::Skip,
            message: None,
            time_ratio: None,
            memory_ratio: None,
            time: None,
            memory: None,
            broken: Vec::new(),
            fixed: Vec::new(),
            trials: 0,
            behaviour: None,
            notes: Vec::new(),
            again: String::new(),
        }
    }

    pub fn has(&self, regression: &str) -> bool {
        self.regressions.iter().any(|own| own == regression)
    }

    pub(super) fn flag(&mut self, regression: &str) {
        self.regressions.extend((!self.has(regression)).then(|| regression.to_owned()));
    }
}

impl RegressReport {
    pub fn status(&self) -> Status {
        let trouble = self.solutions.iter().any(|solution| solution.verdict == Verdict::Je);
        Status::of(
            self.solutions.iter().any(|solution| !solution.regressions.is_empty()),
            trouble,
            self.interrupted,
        )
    }
}
