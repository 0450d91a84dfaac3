//! A problem that lies in place. Its examples and settings come from the statement beside its
//! solutions, and are kept under `.judge` until that changes.

use super::library::real;
use super::verification::Attributes;
use super::{Case, CaseNaming, NewCase, Project, SettingsFile, Site, find_cases, import, layout};
use super::{Supply, compete, flat};
use crate::compare::Tolerance;
use anyhow::{Result, ensure};
use judge_base::files::{self, MAX_DOCUMENT};
use judge_base::text::{decode_prose, pattern};
use path_clean::PathClean;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// In lower case and without the extension, best first.
const STATEMENTS: [&str; 6] =
    ["readme_en", "question", "statement", "problem", "description", "readme"];
const LEETGO_CASES: &str = "testcases.txt";
/// Where oj and atcoder-cli download samples.
const SAMPLE_FOLDERS: [&str; 2] = ["test", "tests"];
/// The file that a problem with several right answers is checked by.
pub const CHECKER: &str = "check.py";

/// What a statement gives.
#[derive(Default)]
pub struct Described {
    /// The lines of a table in judge.toml.
    pub settings: Vec<String>,
    pub examples: Vec<NewCase>,
    pub needs_checker: bool,
}

/// Statements are read by a later layer.
pub type StatementReader = fn(&str) -> Result<Described>;

/// The same as it is stored, with the examples in files beside it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stored {
    digest: String,
    settings: Vec<String>,
    needs_checker: bool,
}

#[derive(Default)]
pub(super) struct InPlace {
    /// judge.toml, with the statement's settings where the problem's table has none.
    pub file: SettingsFile,
    pub cases: Vec<Case>,
    pub needs_checker: bool,
    /// Why it cannot be judged unless the user adds cases.
    pub without_cases: &'static str,
    /// Why it is not judged in any case.
    pub skip: Option<&'static str>,
    pub tolerance: Option<Tolerance>,
    pub supply: Option<Supply>,
    pub checks_itself: bool,
}

pub(super) fn statement_in(folder: &Path) -> Option<PathBuf> {
    let rank = |path: &PathBuf| {
        let stem = path.file_stem()?.to_str()?.to_lowercase();
        let known = STATEMENTS.iter().position(|it| *it == stem);
        match &*files::extension(path) {
            "md" | "html" | "htm" if stem != "notes" => known.or(Some(STATEMENTS.len())),
            "txt" | "" => known,
            _ => None,
        }
    };
    let ranked = files::entries(folder).into_iter().filter_map(|it| Some((rank(&it)?, it)));
    ranked.filter(|(_, path)| path.is_file()).min().map(|(_, path)| path)
}

pub(super) fn has_statement_or_cases(folder: &Path) -> bool {
    let has_cases = |name: &&str| {
        find_cases(&folder.join(name), CaseNaming::Own).is_ok_and(|it| !it.is_empty())
    };
    statement_in(folder).is_some()
        || folder.join(LEETGO_CASES).exists()
        || SAMPLE_FOLDERS.iter().any(has_cases)
        || !samples_in(folder).is_empty()
}

/// A folder of cases that a file of the project names. Reports show cases, so it must be the project's.
pub(super) fn folder_within(root: &Path, folder: &Path, named_by: &Path) -> Result<PathBuf> {
    ensure!(
        real(folder).starts_with(real(root)),
        "{} takes cases from {}, outside the project; move them into it",
        files::show(named_by),
        files::show(&folder.clean())
    );
    Ok(folder.clean())
}

/// Another build of judge may read a statement otherwise.
fn reader_version() -> String {
    let metadata = std::env::current_exe().and_then(|it| it.metadata()).ok();
    format!("{:?}", metadata.map(|it| (it.len(), it.modified().ok())))
}

impl Project {
    pub(super) fn read_in_place(&self, name: &str) -> Result<InPlace> {
        let folder = self.solutions_folder(name)?;
        let read = |path: &Path| files::read(path, MAX_DOCUMENT).map(decode_prose);
        let flat_solutions = self.flat_solutions(name);
        if let Some(first) = flat_solutions.iter().flatten().next() {
            if let Some(suite) = compete::suite_of(first) {
                return self.read_suite(name, &suite);
            } else if let Some(attributes) = Attributes::of(first) {
                return self.read_verification(name, first, &attributes);
            }
        }
        let statement_file = match &flat_solutions {
            Some(solutions) => flat::statement_beside(&solutions[0]),
            None => statement_in(&folder),
        };
        let statement = match statement_file {
            Some(path) => Some(read(&path)?),
            None => self.solutions_of(name)?.iter().find_map(|it| flat::statement_within(&it.path)),
        };
        // The cases that lie in a flat folder belong to no one problem.
        let has_folder = flat_solutions.is_none();
        let leetgo = if has_folder { read(&folder.join(LEETGO_CASES)).ok() } else { None };
        let texts = [statement.clone(), leetgo];
        let texts = texts.map(Option::unwrap_or_default);
        let (mut stored, mut cases) =
            self.keep_described(name, &[&texts[0], &texts[1]], || self.describe(&texts))?;
        if has_folder {
            for samples in SAMPLE_FOLDERS {
                cases.extend(cases_under(
                    samples,
                    find_cases(&folder.join(samples), CaseNaming::Own)?,
                ));
            }
            // BaekjoonHub saves them beside the solution.
            cases.extend(cases_under("samples", samples_in(&folder)));
        }
        // atcoder-cli saves no statement, only the addresses of the contest's tasks.
        if statement.is_none()
            && let Ok(contest) = read(&folder.with_file_name("contest.acc.json"))
        {
            stored
                .settings
                .extend(Site::linked_from(&contest).map(|it| format!("site = \"{it}\"")));
        }
        Ok(InPlace {
            file: self.settings.with_fallback(name, &stored.settings)?,
            cases,
            needs_checker: stored.needs_checker,
            without_cases: match statement {
                Some(_) => "its statement has no example that judge can read",
                None if has_folder => "its folder has no statement",
                None => "it has no statement of its name",
            },
            ..InPlace::default()
        })
    }

    /// What `texts` describe, with the examples as files. `describe` is asked only when they have changed.
    pub(super) fn keep_described(
        &self,
        name: &str,
        texts: &[&str],
        describe: impl FnOnce() -> Described,
    ) -> Result<(Stored, Vec<Case>)> {
        let digest = files::digest(texts.iter().chain([&&*reader_version()]));
        let kept = layout::own_folder(self.root()?, &Path::new("statements").join(name))?;
        let (record, examples) = (kept.join("settings.json"), kept.join("examples"));
        let _lock = files::lock(&kept)?;
        let stored = std::fs::read(&record).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let stored = match stored.filter(|it: &Stored| it.digest == digest) {
            Some(stored) => stored,
            None => {
                let Described { settings, examples: cases, needs_checker } = describe();
                let _ = std::fs::remove_file(&record);
                write_examples(&examples, &cases)?;
                let stored = Stored { digest, settings, needs_checker };
                files::replace_unsynced(&record, &serde_json::to_vec(&stored)?)?;
                stored
            }
        };
        Ok((stored, cases_under("examples", find_cases(&examples, CaseNaming::Own)?)))
    }

    fn describe(&self, [statement, leetgo]: &[String; 2]) -> Described {
        let mut described = (self.read_statement)(statement).unwrap_or_default();
        // leetgo's file begins with the statement's examples, and goes on with the user's own.
        let own = import::leetgo(leetgo).unwrap_or_default();
        described.examples.extend(own.into_iter().skip(described.examples.len()));
        if !described.settings.iter().any(|line| line.starts_with("site =")) {
            described
                .settings
                .extend(Site::linked_from(statement).map(|it| format!("site = \"{it}\"")));
        }
        described
    }
}

pub(super) fn cases_under(prefix: &str, cases: Vec<Case>) -> Vec<Case> {
    cases.into_iter().map(|case| Case { name: format!("{prefix}/{}", case.name), ..case }).collect()
}

/// `input1.txt` with `output1.txt`, or both with no number. An input alone is somebody's scratch file.
fn samples_in(folder: &Path) -> Vec<Case> {
    let sample = |input: PathBuf| {
        let name = files::name(&input);
        let number = pattern!(r"^input(\d*)\.txt$").captures(&name)?.get(1)?.as_str();
        let answer = Some(folder.join(format!("output{number}.txt"))).filter(|it| it.is_file())?;
        let name = if number.is_empty() { "sample" } else { number }.to_owned();
        Some(Case { name, input, answers: vec![answer], ..Case::default() })
    };
    files::entries(folder).into_iter().filter_map(sample).collect()
}

fn write_examples(folder: &Path, cases: &[NewCase]) -> Result<()> {
    let _ = std::fs::remove_dir_all(folder);
    for (number, case) in (1..).zip(cases) {
        files::replace_unsynced(&folder.join(format!("{number}.in")), &case.input)?;
        if let Some(answer) = &case.answer {
            files::replace_unsynced(&folder.join(format!("{number}.out")), answer)?;
        }
    }
    Ok(())
}
