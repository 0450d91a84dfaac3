//! Turns what the user typed into problems and the solutions to judge.

use super::{Layouts, Problem, Project, Solution};
use crate::files;
use crate::text::natural_order;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Default)]
pub struct Targets {
    /// Problems' names and solutions' paths.
    pub words: Vec<PathBuf>,
    pub problem: Option<String>,
    pub cases: Option<PathBuf>,
}

pub struct Selection {
    pub problem: Problem,
    pub solutions: Vec<Solution>,
    /// Whether the solutions were named one by one.
    pub is_explicit: bool,
}

impl Selection {
    /// The solutions at or below `paths`, and files from elsewhere. With no paths, all.
    pub fn of(problem: Problem, paths: &[PathBuf], project: &Project) -> Result<Self> {
        let mut solutions = if paths.is_empty() { problem.solutions.clone() } else { Vec::new() };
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
        Ok(Self { problem, solutions, is_explicit: !paths.is_empty() })
    }
}

/// An absolute path whose folders are real. The file itself may still be a link.
fn settled(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = match (absolute.is_dir(), absolute.parent(), absolute.file_name()) {
        (false, Some(folder), Some(name)) => folder.canonicalize().map(|folder| folder.join(name)),
        _ => absolute.canonicalize(),
    };
    real.unwrap_or(absolute)
}

impl Targets {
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
        // For each problem, its chosen paths; None for all of it. The empty name is no problem.
        let mut chosen: Vec<(String, Option<Vec<PathBuf>>)> = Vec::new();
        let words = self
            .words
            .iter()
            .map(|word| self.place(project, word, needs_cases))
            .collect::<Result<Vec<_>>>()?;
        for (name, path) in words {
            match chosen.iter_mut().find(|(earlier, _)| *earlier == name) {
                Some((_, paths)) => {
                    *paths =
                        paths.take().zip(path).map(|(paths, path)| [paths, vec![path]].concat())
                }
                None => chosen.push((name, path.map(|path| vec![path]))),
            }
        }
        if self.words.is_empty() {
            let names = self
                .problem
                .clone()
                .map_or_else(|| project.problem_names(), |name| Ok(vec![name]))?;
            chosen = names.into_iter().map(|name| (name, None)).collect();
        }
        chosen.sort_by(|a, b| natural_order(&a.0, &b.0));
        let select = |(name, paths): (String, Option<Vec<PathBuf>>)| {
            Selection::of(self.load(project, &name)?, &paths.unwrap_or_default(), project)
        };
        chosen.into_iter().map(select).collect()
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
            return Problem::load(project, name, folder, Layouts::Any);
        }
        let own_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_own = project
            .root
            .as_ref()
            .is_some_and(|root| settled(&root.join("cases").join(&own_name)) == folder);
        // A folder that only shares a problem's name must not take on its settings.
        let name = if is_own || !project.has_problem(&own_name) {
            own_name
        } else {
            files::show(&folder) + "/"
        };
        Problem::load(project, &name, folder, Layouts::Any)
    }

    /// The problem that a target belongs to, and its path unless it is the whole problem.
    fn place(
        &self,
        project: &Project,
        word: &Path,
        needs_cases: bool,
    ) -> Result<(String, Option<PathBuf>)> {
        let text = word.to_string_lossy();
        let name = text.trim_end_matches('/');
        if project.has_problem(name) && !word.is_file() {
            return Ok((name.to_owned(), None));
        }
        let solutions = project.root.as_ref().map(|root| root.join("solutions"));
        let within_problem = solutions
            .as_ref()
            .zip(self.problem.as_ref())
            .map(|(top, problem)| top.join(problem).join(word));
        let candidates =
            [Some(word.to_owned()), within_problem, solutions.as_ref().map(|top| top.join(word))];
        let Some(path) =
            candidates.into_iter().flatten().find(|path| path.exists()).map(|path| settled(&path))
        else {
            ensure!(
                word.extension().is_none() && !name.contains('/'),
                "{} does not exist",
                files::show(word)
            );
            return project.problem(name).map(|problem| (problem.name, None));
        };
        if let Some(problem) = &self.problem {
            return Ok((problem.clone(), Some(path)));
        }
        for (top, holds_solutions) in [("solutions", true), ("cases", false)] {
            let below = project
                .root
                .as_ref()
                .and_then(|root| path.strip_prefix(settled(&root.join(top))).ok());
            if let Some(name) = below
                .and_then(|below| below.iter().next()?.to_str())
                .filter(|name| project.has_problem(name))
            {
                let is_whole = !holds_solutions || below == Some(Path::new(name));
                return Ok((name.to_owned(), (!is_whole).then(|| path.clone())));
            }
        }
        match project.problem_names().as_deref() {
            _ if self.cases.is_some() || !needs_cases => Ok((String::new(), Some(path))),
            Ok([only]) => Ok((only.clone(), Some(path))),
            Ok(_) => bail!(
                "{} is not under solutions/PROBLEM/; name its problem with -p PROBLEM",
                files::show(&path)
            ),
            Err(_) => bail!(
                "there is no project here, so {} has no cases; add --cases DIR, or --input FILE",
                files::show(&path)
            ),
        }
    }
}
