//! The report of `judge mutate`.

use judge_base::text::closed_set;
use judge_base::verdict::Verdict;
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct MutateReport {
    #[serde(default)]
    pub interrupted: bool,
    pub seed: u64,
    pub problems: Vec<Mutated>,
}

/// One solution of one problem.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mutated {
    pub name: String,
    pub solution: String,
    pub file: String,
    pub source: String,
    pub cases: usize,
    /// Those that compile.
    pub mutants: usize,
    pub killed: usize,
    pub survivors: Vec<Survivor>,
    pub unreached_lines: Vec<usize>,
    pub unreached_bounds: Vec<String>,
    /// The corners that no case comes near, by the names that `gen` gives them.
    pub missing_corners: Vec<String>,
    pub saved: Vec<String>,
    /// The command that saves cases for the wrong survivors.
    pub save: Option<String>,
    pub notes: Vec<String>,
    pub error: Option<String>,
}

closed_set!(Survival {
    /// A valid input tells it from the original.
    Wrong,
    /// An input does, which may be invalid.
    Suspect,
    /// No input of a conclusive search does.
    Equivalent,
    Inconclusive,
});

/// A mutant that passes every case.
#[derive(Debug, Serialize, Deserialize)]
pub struct Survivor {
    pub line: usize,
    pub change: String,
    pub status: Survival,
    pub trials: u64,
    pub verdict: Option<Verdict>,
    pub input: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Mutated {
    pub fn with_status(&self, status: Survival) -> impl Iterator<Item = &Survivor> {
        self.survivors.iter().filter(move |it| it.status == status)
    }
}
