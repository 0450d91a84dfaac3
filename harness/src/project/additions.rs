//! Adds problems and cases to a project. Nothing that exists is ever changed, but for new lines
//! at the end of judge.toml.

use super::{Project, SettingsFile, check_problem_name};
use crate::files::{self, MAX_DATA, MAX_DOCUMENT};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct NewCase {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

impl NewCase {
    pub fn path(folder: &Path, name: &str, extension: &str) -> PathBuf {
        folder.join(format!("{name}.{extension}"))
    }

    pub fn is_taken(folder: &Path, name: &str) -> bool {
        ["in", "out", "ans", "IN", "OUT", "ANS"]
            .iter()
            .any(|extension| Self::path(folder, name, extension).symlink_metadata().is_ok())
    }

    /// Writes it under its own name, which must be free. Returns the input's path.
    pub fn create(&self, folder: &Path) -> Result<PathBuf> {
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.starts_with('.')
                && !part.contains(|c: char| c == '\\' || c.is_control())
        };
        ensure!(
            self.name.split('/').all(is_plain),
            "{} cannot name a case; use a name like edge/empty",
            crate::text::quote(&self.name)
        );
        let input = Self::path(folder, &self.name, "in");
        ensure!(
            !Self::is_taken(folder, &self.name),
            "{} exists already, and judge overwrites nothing; choose another name",
            files::show(&input)
        );
        files::create(&input, &self.input)?;
        if let Some(answer) = &self.answer {
            // Half a case would be judged against the reference, and not against this answer.
            files::create(&Self::path(folder, &self.name, "out"), answer)
                .inspect_err(|_| drop(std::fs::remove_file(&input)))?;
        }
        Ok(input)
    }

    /// Writes it under the first free name like its own, unless the same case is there already.
    /// Returns the input's path, and whether it is new.
    pub fn merge_into(&self, folder: &Path) -> Result<(PathBuf, bool)> {
        for name in (1..)
            .map(|copy| if copy == 1 { self.name.clone() } else { format!("{}-{copy}", self.name) })
        {
            if !Self::is_taken(folder, &name) {
                return Self { name, ..self.clone() }.create(folder).map(|path| (path, true));
            }
            let stored =
                |extension: &str| files::read(&Self::path(folder, &name, extension), MAX_DATA).ok();
            if stored("in").as_ref() == Some(&self.input)
                && (self.answer.is_none() || stored("out").or(stored("ans")) == self.answer)
            {
                return Ok((Self::path(folder, &name, "in"), false));
            }
        }
        unreachable!("some name is free")
    }
}

/// What adding a problem did.
pub struct Added {
    pub new_cases: usize,
    /// False if judge.toml has a table for the problem already, which is then left as it is.
    pub wrote_settings: bool,
}

impl Project {
    /// Makes a problem's folders, adds the cases that it lacks, and gives it a table in judge.toml.
    pub fn add_problem(&self, name: &str, settings: &[String], cases: &[NewCase]) -> Result<Added> {
        check_problem_name(name)?;
        let root = self.root()?;
        let wrote_settings = self.append_settings(name, settings)?;
        for folder in ["cases", "solutions"].map(|top| root.join(top).join(name)) {
            std::fs::create_dir_all(&folder)
                .with_context(|| format!("cannot make {}", files::show(&folder)))?;
        }
        let added = cases
            .iter()
            .map(|case| case.merge_into(&root.join("cases").join(name)))
            .collect::<Result<Vec<_>>>()?;
        Ok(Added { new_cases: added.iter().filter(|(_, is_new)| *is_new).count(), wrote_settings })
    }

    fn append_settings(&self, name: &str, settings: &[String]) -> Result<bool> {
        // Read again: a listener adds many problems in one life.
        let path = &SettingsFile::path_in(self.root()?);
        let current = SettingsFile::read(path)?;
        if current.values.problems.contains_key(name) {
            return Ok(false);
        }
        let mut bytes = if path.exists() { files::read(path, MAX_DOCUMENT)? } else { Vec::new() };
        let gap = if current.text.is_empty() {
            ""
        } else if current.text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        let is_bare = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_');
        let key = if is_bare { name.to_owned() } else { toml::Value::from(name).to_string() };
        let table = format!("{gap}[problems.{key}]\n{}\n", settings.join("\n"));
        let addition = if settings.is_empty() { String::new() } else { table };
        SettingsFile::parse(path, &format!("{}{addition}", current.text))
            .context("judge.toml cannot take another table; add the problem by hand")?;
        let addition =
            if bytes.contains(&b'\r') { addition.replace('\n', "\r\n") } else { addition };
        match bytes[..] {
            [0xff, 0xfe, ..] => bytes.extend(addition.encode_utf16().flat_map(u16::to_le_bytes)),
            [0xfe, 0xff, ..] => bytes.extend(addition.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => bytes.extend(addition.bytes()),
        }
        files::replace(path, &bytes).map(|()| true)
    }
}
