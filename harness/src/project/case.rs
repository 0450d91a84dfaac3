//! One case, and reading its files.

use crate::compare::Comparison;
use crate::files::{self, MAX_DATA};
use crate::text::normalise;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, Clone, Default)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    /// None, one, or a `.out` and a `.ans` that must agree.
    pub answers: Vec<PathBuf>,
    /// Why it cannot be run, as discovery found.
    pub fault: Option<String>,
    pub rules: Option<Arc<CaseRules>>,
}

/// What a package sets for a group of cases.
#[derive(Debug, Default)]
pub struct CaseRules {
    pub validator_flags: Vec<String>,
    pub comparison: Comparison,
}

impl Case {
    pub fn read_file(path: &Path, raw: bool) -> Result<Vec<u8>> {
        files::read(path, MAX_DATA).map(|bytes| if raw { bytes } else { normalise(bytes) })
    }

    pub fn read_input(&self, raw: bool) -> Result<Vec<u8>> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        Self::read_file(&self.input, raw)
    }

    pub fn answer_path(&self) -> Result<Option<&Path>> {
        for pair in self.answers.windows(2) {
            let [first, second] = [&pair[0], &pair[1]].map(|path| Self::read_file(path, false));
            let same = first?.trim_ascii_end() == second?.trim_ascii_end();
            ensure!(
                same,
                "{} and {} differ; delete the wrong one",
                files::show(&pair[0]),
                files::show(&pair[1])
            );
        }
        Ok(self.answers.first().map(PathBuf::as_path))
    }

    pub fn input_size(&self) -> u64 {
        self.input.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Digests of the input and of the answer, for telling whether either has changed.
    pub fn digests(&self) -> (String, Option<String>) {
        let digest = |path: &PathBuf| files::digest(Self::read_file(path, false));
        (digest(&self.input), self.answers.first().map(digest))
    }
}
