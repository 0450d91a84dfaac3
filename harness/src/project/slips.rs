//! Notices a newcomer's slips: a misspelt name, or a file in the wrong place.

use super::{Problem, Project, Solution, is_clutter, walk};
use crate::files;
use crate::text::nearest;
use anyhow::anyhow;
use std::path::{Path, PathBuf};

impl Project {
    /// The error for a path that leads nowhere, with the file that was probably meant.
    pub fn missing(&self, path: &Path) -> anyhow::Error {
        let wanted = path.to_string_lossy().to_lowercase();
        let wanted = wanted.rsplit(['/', '\\']).next().unwrap_or_default();
        let beside = path.parent().filter(|it| it.is_dir()).unwrap_or(Path::new("."));
        let own = self
            .root
            .iter()
            .flat_map(|it| Solution::find_all(&it.join("solutions"), &self.languages));
        let mut known = files::entries(beside);
        known.retain(|file| self.languages.is_source(file));
        known.extend(own.map(|solution| solution.path));
        let names: Vec<String> = known.iter().map(|it| files::name(it).to_lowercase()).collect();
        let guess = nearest(wanted, names.iter().map(String::as_str))
            .and_then(|guess| names.iter().position(|name| name == guess))
            .map_or(String::new(), |at| format!("; did you mean {}?", files::show(&known[at])));
        anyhow!("{} does not exist{guess}", files::show(path))
    }

    /// What judge passes over, though it was probably meant for one of these problems.
    pub fn warnings<'a>(&self, problems: impl Iterator<Item = &'a Problem>) -> Vec<String> {
        let Some(root) = &self.root else { return Vec::new() };
        let is_source = |path: &PathBuf| self.languages.is_source(path);
        let mut stray = files::entries(&root.join("solutions"));
        stray.retain(|path| is_source(path) && !is_clutter(&files::name(path)) && path.is_file());
        let not_judged =
            |path: &Path, cure: &str| format!("{} is not judged; {cure}", files::show(path));
        let mut warnings: Vec<String> =
            stray.iter().map(|it| not_judged(it, "move it into solutions/PROBLEM/")).collect();
        for problem in problems {
            for found in walk(&root.join("solutions").join(&problem.name)) {
                if files::extension(&found.path) == "txt"
                    && is_source(&found.path.with_extension(""))
                {
                    warnings.push(not_judged(&found.path, "take the .txt off its name"));
                }
            }
            warnings.extend(self.misspelt_table(&problem.name));
        }
        warnings
    }

    fn misspelt_table(&self, problem: &str) -> Option<String> {
        let tables = &self.settings.values.problems;
        if tables.contains_key(problem) {
            return None;
        }
        let table = nearest(problem, tables.keys().map(String::as_str))?;
        (!self.has_folder(table)).then(|| {
            let file = files::show(&self.settings.path);
            format!(
                "{file}: [problems.{table}] has no cases and no solutions; \
                 did you mean `{problem}`?"
            )
        })
    }
}
