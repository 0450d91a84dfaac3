//! A solution's score, from its verdicts on the groups of cases.

use super::{Grade, Grading};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

/// A folder of cases that is scored as one. Its parts, if it has any, stand in for its cases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Subtask {
    /// Empty for all the problem's cases.
    pub folder: String,
    /// None where there is no bound.
    pub points: Option<f64>,
    pub aggregation: Aggregation,
    /// The folders whose cases must all pass for it to count.
    pub requires: Vec<String>,
    pub parts: Vec<Subtask>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// judge.toml's groups, or those of a 2025-09 package.
    Subtasks(Subtask),
    Legacy(Grading),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
    pub max_score: Option<f64>,
}

/// One case's result, as scoring sees it.
pub struct Graded<'a> {
    pub name: &'a str,
    pub grade: Grade<Option<f64>>,
    /// The share of the case's points that a validator awarded.
    pub multiplier: Option<f64>,
}

/// Whether a case lies in a folder, at any depth.
pub fn lies_in(case: &str, folder: &str) -> bool {
    folder.is_empty() || case.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// To the six decimals that the package format keeps.
fn rounded(score: f64) -> f64 {
    (score * 1e6).round() / 1e6 + 0.0
}

impl Subtask {
    fn score(&self, cases: &[Graded]) -> f64 {
        let inside = |folder| cases.iter().filter(move |case| lies_in(case.name, folder));
        let passes = |folder| inside(folder).all(|case| case.grade.is_accepted);
        let (points, count) = (self.points.unwrap_or(0.0), inside(&self.folder).count());
        // A group with no cases has tested nothing.
        if count == 0 || !self.requires.iter().all(|folder| passes(folder)) {
            return 0.0;
        }
        let each =
            if self.aggregation == Aggregation::Sum { points / count as f64 } else { points };
        let of_case = |case: &Graded| match case.grade {
            Grade { is_accepted: true, score } => {
                score.unwrap_or(each * case.multiplier.unwrap_or(1.0))
            }
            _ => 0.0,
        };
        let scores: Vec<f64> = if self.parts.is_empty() {
            inside(&self.folder).map(of_case).collect()
        } else {
            self.parts.iter().map(|part| part.score(cases)).collect()
        };
        rounded(match self.aggregation {
            Aggregation::PassFail if passes(&self.folder) => points,
            Aggregation::PassFail => 0.0,
            Aggregation::Sum => scores.into_iter().sum(),
            Aggregation::Min => scores.into_iter().reduce(f64::min).unwrap_or(0.0),
        })
    }
}

impl Scoring {
    pub fn max_score(&self) -> Option<f64> {
        match self {
            Self::Subtasks(whole) => whole.points,
            Self::Legacy(grading) => grading.full_score,
        }
    }

    /// The folders that are scored apart, so that a time-out in one says nothing of another.
    pub fn folders(&self) -> Vec<&str> {
        match self {
            Self::Subtasks(whole) => whole.parts.iter().map(|part| part.folder.as_str()).collect(),
            Self::Legacy(grading) => {
                let folders = grading.groups.keys().map(String::as_str);
                folders
                    .filter(|it| it.starts_with("secret/") && it.matches('/').count() == 1)
                    .collect()
            }
        }
    }

    /// Whether a failure on this case leaves its group with no points.
    pub fn is_all_or_nothing(&self, case: &str) -> bool {
        let Self::Subtasks(whole) = self else { return false };
        whole.parts.iter().any(|it| lies_in(case, &it.folder) && it.aggregation != Aggregation::Sum)
    }

    /// The score, and that of each group.
    pub fn score(&self, cases: &[Graded]) -> (f64, Vec<GroupScore>) {
        let group = |folder: &str, score, max_score| GroupScore {
            name: folder.to_owned(),
            score,
            max_score,
        };
        match self {
            Self::Subtasks(whole) => {
                let parts =
                    whole.parts.iter().map(|it| group(&it.folder, it.score(cases), it.points));
                (whole.score(cases), parts.collect())
            }
            Self::Legacy(grading) => {
                let score = |folder: &str| {
                    let inside = cases.iter().filter(|case| lies_in(case.name, folder));
                    let grade = grading
                        .grade(folder, &Vec::from_iter(inside.map(|it| (it.name, it.grade))));
                    if grade.is_accepted { rounded(grade.score) } else { 0.0 }
                };
                (
                    score(""),
                    self.folders().into_iter().map(|it| group(it, score(it), None)).collect(),
                )
            }
        }
    }
}
