//! A package's submissions, and what their folders and submissions.yaml permit.

use super::{entries, read_yaml, sole_source, unsupported, words};
use crate::files;
use crate::project::{Languages, Solution};
use crate::verdict::Expectation;
use crate::verdict::Verdict::{self, Ole, Re, Tle, Wa};
use anyhow::{Context, Result, bail};
use std::path::Path;
use yaml_rust2::Yaml;

/// The keys of submissions.yaml that say nothing about verdicts.
const IGNORED_KEYS: [&str; 6] =
    ["authors", "model_solution", "use_for_time_limit", "score", "language", "entrypoint"];

fn folder_expectation(folder: &str, is_legacy: bool) -> Option<Expectation> {
    let (required, permitted): (&[Verdict], &[Verdict]) = match (folder, is_legacy) {
        ("accepted", _) => (&[], &[]),
        ("wrong_answer", _) => (&[Wa], &[Wa]),
        ("time_limit_exceeded", true) => (&[Tle], &[Tle, Wa]),
        ("time_limit_exceeded", false) => (&[Tle], &[Tle]),
        ("run_time_error", true) => (&[Re], &Verdict::FAULTS),
        ("run_time_error", false) => (&[Re], &[Re]),
        ("brute_force", _) => (&[Tle, Re], &[Tle, Re]),
        ("rejected" | "partially_accepted", _) => (&Verdict::FAULTS, &Verdict::FAULTS),
        _ => return None,
    };
    Some(Expectation { required: required.to_vec(), permitted: permitted.to_vec() })
}

pub fn find(
    folder: &Path,
    is_legacy: bool,
    languages: &Languages,
    notes: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let settings_path = folder.join("submissions.yaml");
    let settings = read_yaml(&settings_path)?;
    let mut solutions = Vec::new();
    for group in entries(folder).into_iter().filter(|group| group.is_dir()) {
        let group_name = files::name(&group);
        for program in entries(&group) {
            let name = format!("{group_name}/{}", files::name(&program));
            let by_folder = folder_expectation(&group_name, is_legacy);
            let Some(expectation) = refine(by_folder, &name, &settings, &settings_path)? else {
                notes.push(format!(
                    "submissions/{name} is left out: its folder promises no verdict"
                ));
                continue;
            };
            let source = sole_source(&program, languages);
            let mut solution = Solution {
                expectation,
                ..Solution::new(name, source.clone().unwrap_or(program), languages)
            };
            let is_python_2 = || {
                files::read_text(&solution.path).is_ok_and(|text| {
                    text.starts_with("#!")
                        && text.lines().next().is_some_and(|line| line.contains("python2"))
                })
            };
            if let Some(feature) = source.err().or_else(|| is_python_2().then_some("Python 2")) {
                solution.language = Err(format!("judge does not support {feature}"));
            }
            solutions.push(solution);
        }
    }
    Ok(solutions)
}

/// Applies each entry of submissions.yaml whose pattern matches the submission or its folder.
fn refine(
    mut expectation: Option<Expectation>,
    name: &str,
    settings: &Yaml,
    path: &Path,
) -> Result<Option<Expectation>> {
    let group = name.split('/').next().unwrap_or_default();
    for (pattern, rules) in settings.as_hash().into_iter().flatten() {
        let pattern = pattern.as_str().unwrap_or_default();
        let glob = globset::GlobBuilder::new(pattern).literal_separator(true).build();
        let matcher = glob
            .with_context(|| format!("{}: `{pattern}` is not a pattern", files::show(path)))?
            .compile_matcher();
        if !matcher.is_match(name) && !matcher.is_match(group) {
            continue;
        }
        for (key, value) in rules.as_hash().into_iter().flatten() {
            let key = key.as_str().unwrap_or_default();
            if IGNORED_KEYS.contains(&key) {
                continue;
            }
            if key != "permitted" && key != "required" {
                return Err(unsupported(&format!("`{key}` under `{pattern}`"), path));
            }
            let verdicts = verdicts(value, path)?;
            let expectation = expectation.get_or_insert(Expectation {
                required: Vec::new(),
                permitted: Verdict::FAULTS.to_vec(),
            });
            match key {
                // Only the folder's own entry replaces its defaults. Any other adds to them.
                "permitted" if pattern == group => expectation.permitted = verdicts,
                "permitted" => expectation.permitted.retain(|verdict| verdicts.contains(verdict)),
                _ if words(value).iter().any(|word| word == "AC") => expectation.required.clear(),
                _ => {
                    expectation.required =
                        verdicts.into_iter().filter(|verdict| *verdict != Ole).collect()
                }
            }
        }
    }
    Ok(expectation)
}

/// The faults that a list of the format's verdicts stands for.
fn verdicts(list: &Yaml, path: &Path) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for word in words(list) {
        verdicts.extend_from_slice(match word.as_str() {
            "AC" => &[],
            "WA" => &[Wa, Ole],
            "TLE" => &[Tle],
            "RTE" => &[Re],
            _ => bail!("{}: `{word}` is not a verdict; use AC, WA, TLE or RTE", files::show(path)),
        });
    }
    Ok(verdicts)
}
