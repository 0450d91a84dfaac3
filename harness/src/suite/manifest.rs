//! The record of what `judge gen` wrote, by which it knows what it may replace.

use crate::files::{self, MAX_DATA};
use crate::text::normalise;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const SCHEMA: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Manifest {
    schema: u64,
    pub seed: u64,
    /// The digest of each file, by its name.
    pub files: BTreeMap<String, String>,
}

/// A checkout that turns LF into CRLF changes nothing.
pub fn digest(bytes: Vec<u8>) -> String {
    files::digest([normalise(bytes)])
}

impl Manifest {
    fn path(folder: &Path) -> PathBuf {
        folder.join("manifest.json")
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = Self::path(folder);
        if !path.exists() {
            return Ok(Self::default());
        }
        let damaged = || {
            format!(
                "{} is damaged; restore it, or delete it together with the generated cases",
                files::show(&path)
            )
        };
        let manifest: Self = serde_json::from_slice(&normalise(files::read(&path, MAX_DATA)?))
            .with_context(damaged)?;
        ensure!(
            manifest.schema <= SCHEMA,
            "{} is from a newer release; upgrade judge",
            files::show(&path)
        );
        Ok(manifest)
    }

    pub fn write(&mut self, folder: &Path) -> Result<()> {
        self.schema = SCHEMA;
        files::replace(&Self::path(folder), (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// Whether every file of a case is absent, or is just as `judge gen` wrote it.
    pub fn owns(&self, folder: &Path, case: &str) -> bool {
        ["in", "out", "ans"].iter().map(|extension| format!("{case}.{extension}")).all(|name| {
            let path = folder.join(&name);
            path.symlink_metadata().is_err()
                || files::read(&path, MAX_DATA)
                    .is_ok_and(|bytes| self.files.get(&name) == Some(&digest(bytes)))
        })
    }
}
