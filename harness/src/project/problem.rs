//! A problem with all that its settings and folders say.

use super::discover::{self, Layouts};
use super::languages::resolve;
use super::package::Package;
use super::settings::{HelperSettings, ProblemSettings, State};
use super::{Case, LanguageSetup, Languages, Project, Protocol, SettingsFile, Style};
use crate::compare::{Comparison, Tolerance};
use crate::files;
use crate::process::Limits;
use crate::text::{natural_order, nearest};
use crate::value::Signature;
use crate::verdict::Expectation;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use toml::Spanned;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone)]
pub struct Solution {
    pub name: String,
    pub path: PathBuf,
    /// Its language, or why judge cannot run it.
    pub language: Result<Arc<LanguageSetup>, String>,
    pub expectation: Expectation,
}

impl Solution {
    pub fn new(name: String, path: PathBuf, languages: &Languages) -> Self {
        let unknown = || {
            format!(
                "no language is set up for .{} files; add one under [languages.NAME] in judge.toml",
                files::extension(&path)
            )
        };
        Self {
            language: languages.of(&path).ok_or_else(unknown),
            expectation: Expectation::of_solution(&name),
            name,
            path,
        }
    }

    /// A file from anywhere, known by its own name.
    pub fn loose(path: &Path, languages: &Languages) -> Self {
        Self::new(
            path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            path.to_owned(),
            languages,
        )
    }

    pub fn language_name(&self) -> String {
        self.language
            .as_ref()
            .map_or_else(|_| files::extension(&self.path), |setup| setup.language.name().to_owned())
    }

    /// macOS saves names decomposed, and people type them composed.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.nfc().eq(name.nfc())
    }

    pub fn find_all(folder: &Path, languages: &Languages) -> Vec<Self> {
        let sources = discover::walk(folder).filter(|found| languages.is_source(&found.path));
        let mut solutions: Vec<Self> =
            sources.map(|found| Self::new(found.name, found.path, languages)).collect();
        solutions.sort_by(|a, b| natural_order(&a.name, &b.name));
        solutions
    }
}

/// A checker, interactor, validator or generator.
#[derive(Clone)]
pub struct Helper {
    pub program: Solution,
    pub protocol: Option<Protocol>,
}

pub struct Problem {
    pub name: String,
    pub cases_folder: PathBuf,
    pub cases: Vec<Case>,
    pub solutions: Vec<Solution>,
    pub reference: Option<Solution>,
    pub limits: Limits,
    pub style: Option<Style>,
    pub signature: Option<Signature>,
    pub comparison: Comparison,
    pub shares_state: bool,
    pub raw: bool,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    pub validator: Option<Helper>,
    pub generator: Option<Helper>,
    pub include_dirs: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// Folders that no solution may read.
    pub hidden: Vec<PathBuf>,
    pub package: Option<Package>,
    pub file: Arc<SettingsFile>,
}

impl Problem {
    /// With its settings, and as yet no cases or solutions.
    pub(super) fn configured(project: &Project, name: &str, cases_folder: PathBuf) -> Result<Self> {
        let file = &project.settings;
        let (own, defaults) = (settings_of(file, name), &file.values.defaults);
        let root = project.root.as_deref().unwrap_or(Path::new("."));
        let signature = file.signature(own)?;
        if let (Some(signature), Some(Style::Stdio)) = (&own.signature, own.style) {
            return Err(file.error(
                signature.span(),
                "a signature makes a problem function style; remove it, or `style = \"stdio\"`",
            ));
        }
        let helper = |settings: &Option<Spanned<HelperSettings>>| {
            let Some(settings) = settings else { return Ok(None) };
            let path = cases_folder.join(&settings.get_ref().program);
            if !path.is_file() {
                return Err(file.error(
                    settings.span(),
                    &format!(
                        "{} does not exist; the path is relative to the problem's cases",
                        files::show(&path)
                    ),
                ));
            }
            Ok(Some(Helper {
                program: Solution::loose(&path, &project.languages),
                protocol: settings.get_ref().protocol,
            }))
        };
        let folders = project
            .root
            .iter()
            .flat_map(|root| [root.clone(), root.join("cases"), root.join("solutions")]);
        Ok(Self {
            name: name.to_owned(),
            cases: Vec::new(),
            solutions: Vec::new(),
            reference: None,
            limits: Limits::new(
                own.time_limit.or(defaults.time_limit).unwrap_or(ProblemSettings::TIME_LIMIT),
                own.memory_limit.or(defaults.memory_limit).unwrap_or(ProblemSettings::MEMORY_LIMIT),
                own.output_limit.or(defaults.output_limit).unwrap_or(ProblemSettings::OUTPUT_LIMIT),
            ),
            style: match (&signature, &own.interactor) {
                (Some(_), _) => Some(Style::Function),
                (_, Some(_)) => Some(Style::Stdio),
                _ => own.style.or(defaults.style),
            },
            signature,
            comparison: Comparison {
                mode: own.compare.or(defaults.compare).unwrap_or_default(),
                tolerance: own.tolerance.or(defaults.tolerance).map(Tolerance::either),
                ..Comparison::default()
            },
            shares_state: own.state.or(defaults.state) == Some(State::Shared),
            raw: own.raw.or(defaults.raw).unwrap_or(false),
            checker: helper(&own.checker)?,
            interactor: helper(&own.interactor)?,
            validator: helper(&own.validator)?,
            generator: helper(&own.generator)?,
            include_dirs: resolve(root, &[&own.include_dirs[..], &defaults.include_dirs].concat()),
            readable: resolve(root, &[&own.readable[..], &defaults.readable].concat()),
            hidden: folders.chain([cases_folder.clone()]).chain(std::env::home_dir()).collect(),
            package: None,
            file: file.clone(),
            cases_folder,
        })
    }

    /// `folder` stands in for the problem's own cases, where `--cases` names one.
    pub(super) fn load(
        project: &Project,
        name: &str,
        folder: PathBuf,
        layouts: Layouts,
    ) -> Result<Self> {
        let home = project.root.as_ref().filter(|_| project.has_problem(name));
        let mut problem = Self::configured(
            project,
            name,
            home.map_or(folder.clone(), |root| root.join("cases").join(name)),
        )?;
        problem.cases = discover::find_cases(&folder, layouts)?;
        problem.hidden.push(folder);
        if let Some(root) = home {
            problem.solutions =
                Solution::find_all(&root.join("solutions").join(name), &project.languages);
        }
        if let Some(wanted) = &problem.settings().reference {
            let found =
                problem.solutions.iter().find(|solution| solution.is_called(wanted.get_ref()));
            let missing = || {
                let guess = nearest(
                    wanted.get_ref(),
                    problem.solutions.iter().map(|solution| solution.name.as_str()),
                );
                let advice = guess
                    .map_or("add the file, or remove this line".to_owned(), |guess| {
                        format!("did you mean `{guess}`?")
                    });
                problem.file.error(
                    wanted.span(),
                    &format!("solutions/{name}/ has no `{}`; {advice}", wanted.get_ref()),
                )
            };
            problem.reference = Some(found.ok_or_else(missing)?.clone());
        }
        Ok(problem)
    }

    pub fn settings(&self) -> &ProblemSettings {
        settings_of(&self.file, &self.name)
    }

    pub fn is_reference(&self, solution: &Solution) -> bool {
        self.reference.as_ref().is_some_and(|reference| reference.path == solution.path)
    }

    /// A solution's value under the `entry` key.
    pub fn entry_of(&self, solution: &Solution) -> Option<&str> {
        self.settings()
            .entry
            .iter()
            .find(|(name, _)| solution.is_called(name))
            .map(|(_, entry)| entry.get_ref().as_str())
    }
}

fn settings_of<'a>(file: &'a SettingsFile, name: &str) -> &'a ProblemSettings {
    static NONE: LazyLock<ProblemSettings> = LazyLock::new(ProblemSettings::default);
    file.values.problems.get(name).unwrap_or(&NONE)
}
