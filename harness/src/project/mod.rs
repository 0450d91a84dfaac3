//! A project on disk: its settings, problems, cases and solutions, and ways to add to them.

mod additions;
mod case;
mod case_folder;
mod checkout;
mod compete;
mod consent;
mod discover;
mod flat;
mod groups;
pub mod import;
mod in_place;
mod languages;
mod layout;
mod library;
pub mod package;
pub mod probe;
mod problem;
mod provenance;
mod settings;
mod settings_edit;
mod settings_file;
mod short_names;
mod slips;
mod solution;
mod targets;
mod verification;

pub use additions::Added;
pub use case::{Case, CaseRules, ReadMode};
pub use case_folder::{CaseFolder, NewCase};
pub use checkout::{Batch, Supply};
pub use discover::{
    CaseNaming, Found, MAX_LINKED_FOLDERS, case_file_role, find_cases, is_clutter, walk,
};
pub use groups::Group;
pub use in_place::{CHECKER, Described};
pub use judge_base::site::{Site, Style};
pub use languages::{LanguageSetup, Languages};
pub use layout::{has_folders, may_be_problem, state_folder};
pub use library::{Disk, Library, Stored, Texts};
pub use problem::{Helper, Problem};
pub use provenance::Questioned;
pub use settings::Protocol;
pub use settings_file::{SettingsFile, UNREAD_MARK};
pub use solution::{Solution, Version};
pub use targets::{Selection, Targets};

use anyhow::{Result, anyhow, ensure};
use judge_base::text::{natural_order, nearest};
use judge_base::{files, hint};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Project {
    /// None where files are judged with no project around them.
    pub root: Option<PathBuf>,
    pub settings: Arc<SettingsFile>,
    pub languages: Languages,
    /// For problems that lie in place.
    pub read_statement: in_place::StatementReader,
    flat_folders: flat::FlatFolders,
}

impl Project {
    pub fn root_above(start: &Path) -> Option<&Path> {
        start
            .ancestors()
            .find(|folder| SettingsFile::path_in(folder).exists() || has_folders(folder))
    }

    /// The project that `start` lies in, or else an empty one.
    pub fn find(start: &Path) -> Result<Self> {
        Self::root_above(start)
            .map_or_else(|| Self::with(None, SettingsFile::default()), Self::open)
    }

    pub fn open(root: &Path) -> Result<Self> {
        Self::with(Some(root.to_owned()), SettingsFile::read(&SettingsFile::path_in(root))?)
    }

    pub fn with(root: Option<PathBuf>, settings: SettingsFile) -> Result<Self> {
        let languages = Languages::configure(&settings, root.as_deref().unwrap_or(Path::new(".")))?;
        let read_statement = |_: &str| Ok(Described::default());
        Ok(Self {
            root,
            settings: Arc::new(settings),
            languages,
            read_statement,
            flat_folders: Default::default(),
        })
    }

    pub fn root(&self) -> Result<&Path> {
        self.root.as_deref().ok_or_else(|| {
            anyhow!(
                "no project here or above: no judge.toml, and no cases/ beside solutions/\n\
                 start one with `judge new PROBLEM --statement FILE`, or judge one file with `judge run FILE --cases DIR`"
            )
        })
    }

    pub fn problem_names(&self) -> Result<Vec<String>> {
        let mut names = self.folder_names(Path::new(""))?;
        names.extend(self.settings.values.problems.keys().cloned());
        names.sort_by(|a, b| natural_order(a, b));
        names.dedup();
        Ok(names)
    }

    /// Looks at this problem alone, however many the project has.
    pub fn has_problem(&self, name: &str) -> bool {
        let is_sound = if self.is_in_place() {
            may_be_problem(Path::new(name))
        } else {
            check_problem_name(name).is_ok()
        };
        is_sound && (self.settings.values.problems.contains_key(name) || self.has_folder(name))
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        let root = self.root()?;
        if !self.has_problem(name) {
            let names = self.problem_names()?;
            let meant = short_names::meanings(name, &names);
            if meant.len() > 1 {
                const MOST_LISTED: usize = 10;
                let more = if meant.len() > MOST_LISTED { "\n  …" } else { "" };
                let listed = meant[..meant.len().min(MOST_LISTED)].join("\n  ");
                return Err(anyhow!("`{name}` fits several problems; name one:\n  {listed}{more}"));
            }
            let advice = match nearest(name, names.iter().map(String::as_str)) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None => format!("add it with `{}`", hint::on_problem("new", name, &[])),
            };
            return Err(anyhow!(
                "there is no problem or file called `{name}` in {}; {advice}",
                files::show(root)
            ));
        }
        Problem::load(self, name, self.cases_folder(name)?, CaseNaming::Own)
    }
}

/// Whether it can name only a file or folder in the folder at hand.
fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= 200
        && !name.starts_with('.')
        && !name.contains(|c: char| c == '/' || c == '\\' || c.is_control())
}

/// A problem's name becomes a folder, so it must be able to name nothing else.
pub fn check_problem_name(name: &str) -> Result<()> {
    ensure!(
        is_plain_name(name),
        "{} cannot name a problem; use one folder name that does not start with a dot",
        judge_base::text::quote(name)
    );
    Ok(())
}
