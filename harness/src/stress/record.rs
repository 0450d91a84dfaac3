//! The report of `judge stress`.

use crate::build::Unbuilt;
use crate::project::Solution;
use crate::search::Counterexample;
use judge_base::verdict::{HasOutcome, Outcome, Verdict, with_outcomes};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct StressReport {
    #[serde(default)]
    pub interrupted: bool,
    pub seed: u64,
    /// Whether an inconclusive search is a finding.
    #[serde(default)]
    pub strict: bool,
    #[serde(default)]
    pub problems: Vec<SearchSummary>,
    #[serde(serialize_with = "with_outcomes")]
    pub solutions: Vec<Stressed>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SearchSummary {
    pub name: String,
    pub reference: Option<String>,
    /// In a merged report: its own, in place of the report's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// In a merged report: how many of the solutions are its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<usize>,
    pub trials: u64,
    /// How many of the trials were dropped as invalid, since the reference failed on them.
    pub dropped: u64,
    /// What the search covered, and what it could not, in words.
    pub covered: Vec<String>,
    pub error: Option<String>,
    /// Where nobody could answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unanswered: Option<Unanswered>,
}

/// What a search with no reference could do, and how to give it one.
#[derive(Debug, Serialize, Deserialize)]
pub struct Unanswered {
    /// The kinds of failure that could show.
    pub checked: String,
    /// The first line of a reference in Python.
    pub head: Option<String>,
    pub again: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stressed {
    pub problem: String,
    pub name: String,
    pub verdict: Verdict,
    /// Why it cannot be run, or why the search is inconclusive and what would help.
    pub message: Option<String>,
    /// False where too little was learnt to call it right or wrong.
    #[serde(default = "before_it_was_recorded")]
    pub conclusive: bool,
    /// How many inputs it was tried on, up to the first that it failed.
    pub trials: u64,
    /// Whether it gives other results when earlier inputs have run in the same process.
    #[serde(default)]
    pub leaks_state: bool,
    pub counterexample: Option<Counterexample>,
    /// Under `--slowest`, where it never failed.
    pub slowest: Option<Counterexample>,
    /// The command that looks for the faulty line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

fn before_it_was_recorded() -> bool {
    true
}

impl StressReport {
    /// Adds the searches of another run. Each keeps its own seed and its own solutions.
    pub fn merge(&mut self, mut other: Self) {
        for report in [&mut *self, &mut other] {
            for problem in report.problems.iter_mut().filter(|it| it.seed.is_none()) {
                let own = report.solutions.iter().filter(|it| it.problem == problem.name);
                (problem.seed, problem.solutions) = (Some(report.seed), Some(own.count()));
            }
        }
        self.strict |= other.strict;
        self.interrupted |= other.interrupted;
        self.problems.extend(other.problems);
        self.solutions.extend(other.solutions);
    }
}

impl HasOutcome for Stressed {
    fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Skip | Verdict::Je => self.verdict.into(),
            _ if self.conclusive => Outcome::of(self.verdict.is_pass()),
            _ if self.counterexample.is_some() => Outcome::SUSPECTED,
            _ => Outcome::INCONCLUSIVE,
        }
    }
}

impl Stressed {
    pub fn new(problem: &str, solution: &Solution, unbuilt: Option<&Unbuilt>) -> Self {
        Self {
            problem: problem.to_owned(),
            name: solution.name.clone(),
            verdict: unbuilt.map_or(Verdict::Ac, |unbuilt| unbuilt.verdict),
            message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
            conclusive: unbuilt.is_none_or(|unbuilt| unbuilt.verdict == Verdict::Ce),
            trials: 0,
            leaks_state: false,
            counterexample: None,
            slowest: None,
            why: None,
        }
    }
}
