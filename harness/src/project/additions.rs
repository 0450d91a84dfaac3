//! Adds problems and cases to a project. Nothing that exists is ever changed, but for new lines
//! in judge.toml.

use super::import::Imported;
use super::{
    CaseFolder, CaseNaming, NewCase, Project, ReadMode, SettingsFile, check_problem_name,
    find_cases,
};
use anyhow::{Context, Result};
use judge_base::files;
use judge_base::text::numbered;

/// What adding a problem did.
pub struct Added {
    pub name: String,
    pub new_cases: usize,
    /// The settings that were not written, since the problem's table says otherwise.
    pub left_out: Vec<String>,
}

impl Project {
    /// Makes a problem's folders, adds the cases that it lacks, and likewise its keys in judge.toml.
    pub fn add_problem(&self, name: &str, settings: &[String], cases: &[NewCase]) -> Result<Added> {
        check_problem_name(name)?;
        let (_lock, current) = self.lock_settings()?;
        self.write_problem(&current, name, settings, cases)
    }

    /// Like [`Self::add_problem`], but under a numbered name if another problem has the same title.
    pub fn add_imported(&self, problem: &Imported) -> Result<Added> {
        let (_lock, current) = self.lock_settings()?;
        let mut names = numbered(&problem.name);
        let name = names.find(|name| self.may_be_same(&current, name, problem));
        let name = name.expect("some name is free");
        self.write_problem(&current, &name, &problem.settings, &problem.cases)
    }

    /// Where the stored problem has no URL, a shared example tells.
    fn may_be_same(&self, current: &SettingsFile, name: &str, problem: &Imported) -> bool {
        let Some((url, folder)) = problem.url.as_ref().zip(self.cases_folder(name).ok()) else {
            return true;
        };
        if let Some(stored) = current.values.problems.get(name).and_then(|it| it.url.as_ref()) {
            return stored == url;
        }
        find_cases(&folder, CaseNaming::Own).unwrap_or_default().is_empty()
            || self.has_any_case(name, &problem.cases)
    }

    pub fn has_any_case(&self, name: &str, cases: &[NewCase]) -> bool {
        let stored = self.cases_folder(name).and_then(|it| find_cases(&it, CaseNaming::Own));
        let stored = stored.unwrap_or_default();
        let holds = |path: Option<&std::path::PathBuf>, bytes: Option<&Vec<u8>>| {
            let stored = path.and_then(|path| ReadMode::Text.file(path).ok());
            stored.as_deref().map(<[u8]>::trim_ascii) == bytes.map(|it| it.trim_ascii())
        };
        let is_shared = |case: &NewCase| {
            stored.iter().any(|it| {
                holds(Some(&it.input), Some(&case.input))
                    && holds(it.answers.first(), case.answer.as_ref())
            })
        };
        cases.iter().any(is_shared)
    }

    /// judge.toml as it is now, which no other judge changes while the lock is held. The lock is on
    /// `cases/`, since judge.toml itself is replaced by every write.
    fn lock_settings(&self) -> Result<(std::fs::File, SettingsFile)> {
        let root = self.root()?;
        let lock = files::lock(&self.cases_folder("")?)?;
        Ok((lock, SettingsFile::read(&SettingsFile::path_in(root))?))
    }

    fn write_problem(
        &self,
        current: &SettingsFile,
        name: &str,
        settings: &[String],
        cases: &[NewCase],
    ) -> Result<Added> {
        let left_out = current.add_keys(name, settings)?;
        let solutions = self.solutions_folder(name)?;
        std::fs::create_dir_all(&solutions)
            .with_context(|| format!("cannot make {}", files::show(&solutions)))?;
        let folder = CaseFolder::lock(&self.cases_folder(name)?)?;
        let mut new_cases = 0;
        for case in cases {
            new_cases += usize::from(folder.merge(case)?.1);
        }
        Ok(Added { name: name.to_owned(), new_cases, left_out })
    }
}
