//! Reads an ICPC or Kattis problem package, legacy or 2025-09, as a problem.

mod data;
mod submissions;

use super::discover::walk;
use super::{Helper, Languages, Problem, Project, Protocol, Solution, Style};
use crate::files;
use crate::process::Limits;
use crate::text::units::MIB;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;
use yaml_rust2::{Yaml, YamlLoader};

/// The time that accepted submissions get while the limit is being derived from them.
const PROVISIONAL_TIME_LIMIT: Duration = Duration::from_secs(60);

pub struct Package {
    /// Set where the package states no time limit.
    pub derivation: Option<Derivation>,
    pub validation_time: Duration,
    /// In 2025-09 the output limit covers both streams together.
    pub counts_both_streams: bool,
    pub notes: Vec<String>,
}

/// How the time limit follows from the slowest accepted run.
#[derive(Clone, Copy)]
pub struct Derivation {
    multiplier: f64,
    resolution: f64,
}

impl Derivation {
    pub fn limit(&self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution).ceil().max(1.0);
        Duration::from_secs_f64(steps * self.resolution)
    }
}

/// An absent or empty file reads as no settings.
fn read_yaml(path: &Path) -> Result<Yaml> {
    if !path.exists() {
        return Ok(Yaml::Null);
    }
    let text = files::read_text(path)?;
    // Aliases can make a short file expand without bound.
    ensure!(
        crate::text::pattern!(r"(?m)[\s\[,]\*\w+\s*([,\]]|$)").find_iter(&text).count() <= 20,
        "{} uses more than 20 YAML aliases; write them out",
        files::show(path)
    );
    let documents = YamlLoader::load_from_str(&text)
        .with_context(|| format!("{} is not valid YAML", files::show(path)))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// A string of words or a list of them.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Yaml::Real(text) => vec![text.clone()],
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items
            .iter()
            .flat_map(|item| {
                item.as_str().map_or_else(|| words(item), |word| vec![word.to_owned()])
            })
            .collect(),
        _ => Vec::new(),
    }
}

fn unsupported(feature: &str, place: &Path) -> anyhow::Error {
    anyhow!("{}: judge does not support {feature}", files::show(place))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = all
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '-']))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The one source file of a program, which may be a folder with headers.
fn sole_source(program: &Path, languages: &Languages) -> Result<PathBuf, &'static str> {
    if !program.is_dir() {
        return Ok(program.to_owned());
    }
    let files: Vec<PathBuf> = walk(program).map(|found| found.path).collect();
    if files.iter().any(|file| file.ends_with("build") || file.ends_with("run")) {
        return Err("programs with `build` or `run` scripts");
    }
    match &files.into_iter().filter(|file| languages.is_source(file)).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => Err("programs of several source files"),
    }
}

pub fn load(folder: &Path, project: &Project) -> Result<Problem> {
    let folder = folder
        .canonicalize()
        .with_context(|| format!("cannot read the package {}", files::show(folder)))?;
    let path = folder.join("problem.yaml");
    ensure!(
        path.is_file(),
        "{} has no problem.yaml; --package takes the folder that holds it",
        files::show(&folder)
    );
    let yaml = read_yaml(&path)?;
    let is_legacy = match yaml["problem_format_version"].as_str().unwrap_or("legacy") {
        "legacy" | "legacy-icpc" => true,
        "2025-09" | "2023-07" | "2023-07-draft" => false,
        other => return Err(unsupported(&format!("the format version `{other}`"), &path)),
    };
    let kinds = [words(&yaml["type"]), words(&yaml["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|own| own == kind);
    let refusals = [
        (is("multi-pass"), "multi-pass problems"),
        (is("submit-answer"), "submit-answer problems"),
        (yaml["constants"].as_hash().is_some_and(|constants| !constants.is_empty()), "`constants`"),
        (!entries(&folder.join("include")).is_empty(), "the include/ folder"),
        (!entries(&folder.join("graders")).is_empty(), "custom graders"),
        (folder.join("static_validator").exists(), "static validators"),
    ];
    if let Some((_, feature)) = refusals.iter().find(|(used, _)| *used) {
        return Err(unsupported(feature, &path));
    }
    let number =
        |value: &Yaml, default: f64| match words(value).first().map(|text| text.parse::<f64>()) {
            None => Ok(default),
            Some(Ok(number)) if (0.001..=1e6).contains(&number) => Ok(number),
            Some(_) => Err(anyhow!(
                "{}: the limit `{}` is not a positive number",
                files::show(&path),
                words(value).join(" ")
            )),
        };
    let limits = &yaml["limits"];
    let conventional =
        files::read_text(&folder.join(".timelimit")).map_or(Yaml::Null, Yaml::String);
    let stated =
        [&limits["time_limit"], &conventional].into_iter().find(|value| !words(value).is_empty());
    let derivation = match is_legacy {
        true => {
            Derivation { multiplier: number(&limits["time_multiplier"], 5.0)?, resolution: 1.0 }
        }
        false => Derivation {
            multiplier: number(&limits["time_multipliers"]["ac_to_time_limit"], 2.0)?,
            resolution: number(&limits["time_resolution"], 1.0)?,
        },
    };
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut problem = Problem::configured(project, &format!("{name}/"), folder.join("data"))?;
    problem.name = name.into_owned();
    // A project's problem of the same name has nothing to do with this one.
    problem.file = Default::default();
    problem.limits = Limits::new(
        Duration::from_secs_f64(number(
            stated.unwrap_or(&Yaml::Null),
            PROVISIONAL_TIME_LIMIT.as_secs_f64(),
        )?),
        (number(&limits["memory"], 2048.0)? * MIB as f64) as u64,
        (number(&limits["output"], 8.0)? * MIB as f64) as u64,
    );
    (problem.style, problem.raw) = (Some(Style::Stdio), true);
    problem.hidden.push(folder.clone());
    let validator = output_validator(&folder, is_legacy, is("custom"), &project.languages)?;
    ensure!(
        validator.is_some() || !is("interactive"),
        "{} is interactive but has no output validator",
        files::show(&folder)
    );
    problem.cases = data::cases(
        &folder.join("data"),
        is_legacy,
        words(&yaml["validator_flags"]),
        validator.is_some(),
    )?;
    *if is("interactive") { &mut problem.interactor } else { &mut problem.checker } = validator;
    let mut notes = Vec::new();
    if is("scoring") {
        notes.push(
            "scores are not supported; this scoring problem is judged pass or fail".to_owned(),
        );
    }
    problem.solutions =
        submissions::find(&folder.join("submissions"), is_legacy, &project.languages, &mut notes)?;
    let validation_time = Duration::from_secs_f64(number(&limits["validation_time"], 60.0)?);
    problem.package = Some(Package {
        derivation: stated.is_none().then_some(derivation),
        validation_time,
        counts_both_streams: !is_legacy,
        notes,
    });
    Ok(problem)
}

fn output_validator(
    folder: &Path,
    is_legacy: bool,
    is_custom: bool,
    languages: &Languages,
) -> Result<Option<Helper>> {
    let (single, several) = (folder.join("output_validator"), folder.join("output_validators"));
    let program = match &entries(&several)[..] {
        _ if is_legacy && !is_custom => return Ok(None),
        _ if single.is_dir() => single,
        [] if is_custom => {
            bail!("{} asks for custom validation but has no output validator", files::show(folder))
        }
        [] => return Ok(None),
        [only] => only.clone(),
        _ => return Err(unsupported("several output validators", &several)),
    };
    let source =
        sole_source(&program, languages).map_err(|feature| unsupported(feature, &program))?;
    Ok(Some(Helper {
        program: Solution::loose(&source, languages),
        protocol: Some(Protocol::Icpc),
    }))
}
