//! Each solution's latest counterexample, saved as a case or not, for `judge debug`.

use crate::judging::Judge;
use crate::project::Solution;
use crate::search::Counterexample;
use judge_base::files;
use std::path::PathBuf;

fn place(judge: &Judge, solution: &Solution) -> PathBuf {
    let path = solution.path.canonicalize().unwrap_or_else(|_| solution.path.clone());
    judge.builder.cache.results_file(&files::digest(["last find", &path.to_string_lossy()]))
}

/// It is only a convenience, so a failure to write it is none of the search's.
pub fn remember(judge: &Judge, solution: &Solution, example: Option<&Counterexample>) {
    match example.and_then(|example| serde_json::to_vec(example).ok()) {
        Some(bytes) => _ = files::replace_unsynced(&place(judge, solution), &bytes),
        None => _ = std::fs::remove_file(place(judge, solution)),
    }
}

pub fn last_find(judge: &Judge, solution: &Solution) -> Option<Counterexample> {
    serde_json::from_slice(&std::fs::read(place(judge, solution)).ok()?).ok()
}
