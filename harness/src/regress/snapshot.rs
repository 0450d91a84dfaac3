//! A project's solutions and cases at one moment, from git, a baseline or the disk.

use super::{baseline, git};
use crate::files;
use crate::project::{Problem, Project, walk};
use crate::verdict::Verdict;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};

/// By the problem's name.
pub type Snapshot = BTreeMap<String, ProblemSnapshot>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ProblemSnapshot {
    /// The text of each solution and header, by its path below the problem.
    pub files: BTreeMap<String, String>,
    pub cases: BTreeMap<String, CaseDigests>,
    /// Each solution's verdict, where a baseline recorded it.
    #[serde(default)]
    pub verdicts: BTreeMap<String, Verdict>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseDigests {
    pub input: String,
    pub answer: Option<String>,
}

impl ProblemSnapshot {
    pub fn of(project: &Project, problem: &Problem) -> Result<Self> {
        let folder = project.root()?.join("solutions").join(&problem.name);
        let sources = walk(&folder).filter(|found| {
            found.fault.is_none()
                && (project.languages.is_source(&found.path) || files::is_header(&found.path))
        });
        let digests = |case: &crate::project::Case| {
            let (input, answer) = case.digests();
            (case.name.clone(), CaseDigests { input, answer })
        };
        Ok(Self {
            files: sources
                .map(|found| Ok((found.name, files::read_text(&found.path)?)))
                .collect::<Result<_>>()?,
            cases: problem.cases.par_iter().map(digests).collect(),
            verdicts: BTreeMap::new(),
        })
    }

    /// The files in a temporary folder, well away from the working tree.
    pub fn write_out(&self) -> Result<tempfile::TempDir> {
        let folder = tempfile::Builder::new()
            .prefix("judge-earlier-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        for (name, text) in &self.files {
            let stays_inside =
                Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(
                stays_inside,
                "the earlier version has a file called {}, which is no solution's name",
                crate::text::quote(name)
            );
            files::create(&folder.path().join(name), text.as_bytes())?;
        }
        Ok(folder)
    }
}

/// What to compare with.
pub enum Earlier {
    Revision(String),
    Baseline(String),
    /// HEAD; or where git does not track the solutions, the newest baseline.
    Latest,
}

impl Earlier {
    /// Its description, and its snapshot of these problems or of all.
    pub(super) fn read(
        &self,
        root: &Path,
        problems: Option<&[&str]>,
    ) -> Result<(String, Snapshot)> {
        let (label, mut snapshot) = match self {
            Self::Revision(revision) => {
                (revision.clone(), git::snapshot(root, revision, problems)?)
            }
            Self::Baseline(name) => {
                (format!("baseline {name}"), baseline::read(root, name)?.problems)
            }
            Self::Latest if git::tracks_solutions(root) => {
                return Self::Revision("HEAD".to_owned()).read(root, problems);
            }
            Self::Latest => {
                let advice = "there is nothing to compare with: git has no commit of solutions/, and there is no baseline\n\
                    commit, or run `judge baseline`, before the next change";
                return Self::Baseline(baseline::newest(root).context(advice)?)
                    .read(root, problems);
            }
        };
        snapshot
            .retain(|name, _| problems.is_none_or(|problems| problems.contains(&name.as_str())));
        Ok((label, snapshot))
    }
}
