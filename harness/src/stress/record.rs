//! The report of `judge stress`.

use super::Find;
use crate::build::Unbuilt;
use crate::check::{Contestant, Evidence, Trial};
use crate::execute::Output;
use crate::project::Solution;
use crate::text::units::to_millis;
use crate::verdict::{Status, Verdict};
use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct StressReport {
    #[serde(default)]
    pub interrupted: bool,
    pub seed: u64,
    #[serde(default)]
    pub problems: Vec<Coverage>,
    pub solutions: Vec<Stressed>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Coverage {
    pub name: String,
    pub reference: Option<String>,
    pub trials: u64,
    /// How many of the trials were dropped as invalid, since the reference failed on them.
    pub dropped: u64,
    /// What the search covered, and what it could not, in words.
    pub covered: Vec<String>,
    pub error: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Stressed {
    pub problem: String,
    pub name: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    /// How many inputs it was tried on, up to the first that it failed.
    pub trials: u64,
    /// Whether it gives other results when earlier inputs have run in the same process.
    #[serde(default)]
    pub leaks_state: bool,
    pub counterexample: Option<Counterexample>,
    /// Under `--slowest`, where it never failed.
    pub slowest: Option<Counterexample>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub saved: Option<String>,
    pub message: Option<String>,
    /// The solutions that gave the expected answer.
    pub answered_by: Option<String>,
    /// Whether it is a WA only by a tied vote, so that either side may be right.
    #[serde(default)]
    pub tied: bool,
    /// Whether no single step makes it smaller.
    #[serde(default)]
    pub minimal: bool,
    pub cpu_ms: Option<f64>,
    /// Why it was not saved.
    pub unsaved: Option<String>,
    pub again: Option<String>,
    #[serde(default)]
    pub evidence: Evidence,
}

impl Counterexample {
    pub fn new(contestant: &Contestant, find: &Find, minimal: bool) -> Result<Self> {
        let assessment = &find.assessment;
        let actual = assessment.output().filter(|output| !matches!(output, Output::Nothing));
        Ok(Self {
            verdict: assessment.verdict,
            input: find.input.to_text(),
            expected: find.answer.as_ref().map(Output::to_text).transpose()?,
            actual: actual.map(Output::to_text).transpose()?,
            saved: None,
            message: assessment.message.clone(),
            answered_by: find.answered_by.clone(),
            tied: find.is_tied && assessment.verdict == Verdict::Wa,
            minimal,
            cpu_ms: Some(to_millis(assessment.cpu())),
            unsaved: None,
            again: None,
            evidence: Evidence::gather(
                contestant,
                Trial::new(&find.input, find.answer.as_ref()),
                assessment,
            ),
        })
    }
}

impl StressReport {
    pub fn status(&self) -> Status {
        let has =
            |verdict: Verdict| self.solutions.iter().any(|solution| solution.verdict == verdict);
        let did_nothing = self.solutions.iter().all(|solution| solution.verdict == Verdict::Skip);
        let trouble = did_nothing
            || has(Verdict::Je)
            || self.problems.iter().any(|problem| problem.error.is_some());
        Status::of(
            self.solutions.iter().any(|solution| solution.verdict.is_failure()),
            trouble,
            self.interrupted,
        )
    }
}

impl Stressed {
    pub(super) fn new(problem: &str, solution: &Solution, unbuilt: Option<&Unbuilt>) -> Self {
        Self {
            problem: problem.to_owned(),
            name: solution.name.clone(),
            verdict: unbuilt.map_or(Verdict::Ac, |unbuilt| unbuilt.verdict),
            message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
            trials: 0,
            leaks_state: false,
            counterexample: None,
            slowest: None,
        }
    }
}
