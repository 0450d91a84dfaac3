//! The report of `judge why`.

use crate::stress::Stressed;
use judge_base::verdict::{HasOutcome, Outcome, with_outcomes};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct WhyReport {
    #[serde(default)]
    pub interrupted: bool,
    pub seed: u64,
    #[serde(serialize_with = "with_outcomes")]
    pub solutions: Vec<Explained>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Explained {
    /// The search for its failure, with the `counterexample`.
    #[serde(flatten)]
    pub search: Stressed,
    pub reference: Option<String>,
    /// Where the input holds several tests.
    pub test: Option<FailingTest>,
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Diagnosis {
    /// The likeliest first.
    pub lines: Vec<SuspectLine>,
    /// The best first.
    pub fixes: Vec<Fix>,
    pub edits_tried: usize,
    /// Whether time ran out with edits still to try.
    pub cut_short: bool,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FailingTest {
    /// From 1.
    pub number: usize,
    pub of: usize,
    /// A file that holds only this test.
    pub input: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SuspectLine {
    pub line: usize,
    pub source: String,
    /// Why it is suspected, in words.
    pub reason: String,
}

/// An edit of one place with which the solution passes all that it was tried on.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fix {
    pub line: usize,
    /// The whole lines that it changes.
    pub before: String,
    pub after: String,
    pub change: String,
    /// The whole changed file.
    pub source: String,
    pub cases: usize,
    /// The generated inputs that it passed, and how many of them had an answer to compare with.
    pub trials: u64,
    pub compared: u64,
}

impl HasOutcome for Explained {
    fn outcome(&self) -> Outcome {
        self.search.outcome()
    }
}
