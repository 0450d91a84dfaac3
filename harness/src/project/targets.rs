//! Turns what the user typed into problems and the solutions to judge.

use super::{CaseNaming, Problem, Project, Solution};
use anyhow::{Result, bail, ensure};
use judge_base::files;
use judge_base::text::natural_order;
use judge_base::verdict::Demand;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Default)]
pub struct Targets {
    /// Problems' names and solutions' paths.
    pub words: Vec<PathBuf>,
    pub problem: Option<String>,
    pub cases: Option<PathBuf>,
}

/// What the targets say of one problem.
#[derive(Default)]
struct Choice {
    is_whole: bool,
    paths: Vec<PathBuf>,
}

pub struct Selection {
    pub problem: Problem,
    pub solutions: Vec<Solution>,
    /// Whether the solutions were named one by one.
    pub is_explicit: bool,
}

impl Selection {
    /// The one solution that was meant: the only one, or the only one beside the reference.
    pub fn only_attempt(&self) -> Option<&Solution> {
        let mut attempts = self.solutions.iter().filter(|it| !self.problem.is_reference(it));
        match (&self.solutions[..], attempts.next(), attempts.next()) {
            ([only], ..) | (_, Some(only), None) => Some(only),
            _ => None,
        }
    }
    /// All the solutions or none, and then those at or below `paths`, and files from elsewhere.
    pub fn of(
        problem: Problem,
        is_whole: bool,
        paths: &[PathBuf],
        project: &Project,
    ) -> Result<Self> {
        let mut solutions = if is_whole { problem.solutions.clone() } else { Vec::new() };
        for path in paths {
            let inside = problem
                .solutions
                .iter()
                .filter(|solution| settled(&solution.path).starts_with(path));
            let mut found: Vec<Solution> = inside.cloned().collect();
            if found.is_empty() {
                found = if path.is_dir() {
                    Solution::find_all(path, &project.languages)
                } else {
                    vec![Solution::loose(path, &project.languages)]
                };
            }
            ensure!(
                !found.is_empty(),
                "{} holds no solutions; name a source file",
                files::show(path)
            );
            found.retain(|new| !solutions.iter().any(|old| old.path == new.path));
            for mut solution in found {
                // Two files of one name must stay apart in reports.
                if solutions.iter().any(|old| old.name == solution.name) {
                    solution.name = files::show(&solution.path);
                }
                solutions.push(solution);
            }
        }
        solutions.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(Self { problem, solutions, is_explicit: !is_whole })
    }
}

/// An absolute path whose folders are real. The file itself may still be a link.
pub(super) fn settled(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = match (absolute.is_dir(), absolute.parent(), absolute.file_name()) {
        (false, Some(folder), Some(name)) => folder.canonicalize().map(|folder| folder.join(name)),
        _ => absolute.canonicalize(),
    };
    real.unwrap_or(absolute)
}

fn problem_named(project: &Project, word: &Path) -> Option<String> {
    let name = word.to_str()?.trim_end_matches('/');
    (project.has_problem(name) && !word.is_file()).then(|| name.to_owned())
}

/// In place, a folder may hold many problems.
fn problems_below(project: &Project, word: &Path) -> Option<Vec<String>> {
    let folder = Some(settled(word)).filter(|it| project.is_in_place() && it.is_dir())?;
    let top = folder.strip_prefix(settled(project.root.as_ref()?)).ok()?;
    project.folder_names(top).ok().filter(|names| !names.is_empty())
}

impl Targets {
    /// In place, a folder of many problems is swept as the whole project is.
    pub fn demand(&self, project: &Project) -> Demand {
        let is_many =
            |word: &PathBuf| problems_below(project, word).is_some_and(|names| names.len() > 1);
        if self.problem.is_none() && self.words.iter().all(is_many) {
            Demand::Sweep
        } else {
            Demand::Named
        }
    }

    /// The targets as paths, where no project gives them another meaning.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        let existing = |word: &PathBuf| {
            ensure!(word.exists(), "{} does not exist", files::show(word));
            Ok(settled(word))
        };
        self.words.iter().map(existing).collect()
    }

    /// With `needs_cases` off, a file from elsewhere needs no problem.
    pub fn select(&self, project: &Project, needs_cases: bool) -> Result<Vec<Selection>> {
        // By the problem's name. The empty name is no problem.
        let mut chosen: BTreeMap<String, Choice> = BTreeMap::new();
        for word in &self.words {
            if self.problem.is_none()
                && let Some(names) = problems_below(project, word)
            {
                for name in names {
                    chosen.entry(name).or_default().is_whole = true;
                }
                continue;
            }
            let (name, path) = self.place(project, word, needs_cases)?;
            let Choice { is_whole, paths } = chosen.entry(name).or_default();
            *is_whole |= path.is_none();
            paths.extend(path);
        }
        if self.words.is_empty() {
            let names = self
                .problem
                .clone()
                .map_or_else(|| project.problem_names(), |name| Ok(vec![name]))?;
            chosen.extend(
                names.into_iter().map(|name| (name, Choice { is_whole: true, paths: Vec::new() })),
            );
        }
        let mut chosen = Vec::from_iter(chosen);
        chosen.sort_by(|(a, _), (b, _)| natural_order(a, b));
        let select = |(name, Choice { is_whole, paths }): (String, Choice)| {
            Selection::of(self.load(project, &name)?, is_whole, &paths, project)
        };
        // Collected twice, so that the error is that of the first problem with one.
        chosen.into_par_iter().map(select).collect::<Vec<_>>().into_iter().collect()
    }

    fn load(&self, project: &Project, name: &str) -> Result<Problem> {
        let Some(folder) = &self.cases else {
            return if name.is_empty() {
                Problem::configured(project, "input", PathBuf::new())
            } else {
                project.problem(name)
            };
        };
        ensure!(
            folder.is_dir(),
            "{} is not a folder; --cases takes the folder that holds the cases",
            files::show(folder)
        );
        let folder = settled(folder);
        if !name.is_empty() {
            project.problem(name)?;
            return Problem::load(project, name, folder, CaseNaming::Any);
        }
        let own_name = files::name(&folder);
        let is_own = project.cases_folder(&own_name).is_ok_and(|it| settled(&it) == folder);
        // A folder that only shares a problem's name must not take on its settings.
        let name = if is_own || !project.has_problem(&own_name) {
            own_name
        } else {
            files::show(&folder) + "/"
        };
        Problem::load(project, &name, folder, CaseNaming::Any)
    }

    /// The problem that a target belongs to, and its path unless it is the whole problem.
    fn place(
        &self,
        project: &Project,
        word: &Path,
        needs_cases: bool,
    ) -> Result<(String, Option<PathBuf>)> {
        if let Some(name) = problem_named(project, word) {
            return Ok((name, None));
        }
        let solutions = project.solutions_folder("").ok();
        let within_problem = solutions
            .as_ref()
            .zip(self.problem.as_ref())
            .map(|(top, problem)| top.join(problem).join(word));
        let candidates =
            [Some(word.to_owned()), within_problem, solutions.as_ref().map(|top| top.join(word))];
        let Some(path) =
            candidates.into_iter().flatten().find(|path| path.exists()).map(|path| settled(&path))
        else {
            let text = word.to_string_lossy();
            let name = text.trim_end_matches('/');
            if !project.is_in_place() && (word.extension().is_some() || name.contains('/')) {
                return Err(project.missing(word));
            }
            return project.problem(name).map(|problem| (problem.name, None));
        };
        if let Some(problem) = &self.problem {
            return Ok((problem.clone(), Some(path)));
        }
        if let Some((name, is_whole)) = project.problem_at(&path) {
            return Ok((name, (!is_whole).then_some(path)));
        }
        let mut named = self.words.iter().filter_map(|word| problem_named(project, word));
        if let (Some(only), None) = (named.next(), named.next()) {
            return Ok((only, Some(path)));
        }
        match project.problem_names().as_deref() {
            _ if self.cases.is_some() || !needs_cases => Ok((String::new(), Some(path))),
            Ok([only]) => Ok((only.clone(), Some(path))),
            Ok(_) => bail!(
                "{} is not under solutions/PROBLEM/; name its problem with -p PROBLEM",
                files::show(&path)
            ),
            Err(_) => bail!(
                "there is no project here, so {} has no cases; add --cases DIR, or --input FILE to run, or --generator FILE to stress",
                files::show(&path)
            ),
        }
    }
}
