//! Reads an ICPC or Kattis problem package, legacy or 2025-09, as a problem.

mod data;
mod submissions;
mod yaml;

use super::discover::walk;
use super::{Helper, Languages, Problem, Project, Protocol, Solution, Style};
use crate::files;
use crate::process::Limits;
use crate::text::units::MIB;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;
use yaml::{read_yaml, words};
use yaml_rust2::Yaml;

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

fn unsupported(feature: &str, place: &Path) -> anyhow::Error {
    anyhow!("{}: judge does not support {feature}", files::show(place))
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

/// A folder's files and folders, but for those that the format ignores.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files::entries(folder);
    paths.retain(|path| !files::name(path).starts_with(['.', '-']));
    paths
}

/// A package's problem.yaml.
struct Description {
    folder: PathBuf,
    path: PathBuf,
    yaml: Yaml,
    is_legacy: bool,
}

impl Description {
    fn read(folder: &Path) -> Result<Self> {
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
        Ok(Self { folder, path, yaml, is_legacy })
    }

    fn is(&self, kind: &str) -> bool {
        ["type", "validation"].iter().flat_map(|key| words(&self.yaml[*key])).any(|own| own == kind)
    }

    fn check_support(&self) -> Result<()> {
        let refusals = [
            (self.is("multi-pass"), "multi-pass problems"),
            (self.is("submit-answer"), "submit-answer problems"),
            (self.yaml["constants"].as_hash().is_some_and(|it| !it.is_empty()), "`constants`"),
            (!entries(&self.folder.join("include")).is_empty(), "the include/ folder"),
            (!entries(&self.folder.join("graders")).is_empty(), "custom graders"),
            (self.folder.join("static_validator").exists(), "static validators"),
        ];
        let refusal = refusals.iter().find(|(is_used, _)| *is_used);
        refusal.map_or(Ok(()), |(_, feature)| Err(unsupported(feature, &self.path)))
    }

    fn number(&self, value: &Yaml, default: f64) -> Result<f64> {
        match words(value).first().map(|text| text.parse::<f64>()) {
            None => Ok(default),
            Some(Ok(number)) if (0.001..=1e6).contains(&number) => Ok(number),
            Some(_) => bail!(
                "{}: the limit `{}` is not a positive number",
                files::show(&self.path),
                words(value).join(" ")
            ),
        }
    }

    /// The limits, and where no time is stated, how to derive it.
    fn limits(&self) -> Result<(Limits, Option<Derivation>)> {
        let limits = &self.yaml["limits"];
        let conventional =
            files::read_text(&self.folder.join(".timelimit")).map_or(Yaml::Null, Yaml::String);
        let stated =
            [&limits["time_limit"], &conventional].into_iter().find(|it| !words(it).is_empty());
        let derivation = match self.is_legacy {
            true => Derivation {
                multiplier: self.number(&limits["time_multiplier"], 5.0)?,
                resolution: 1.0,
            },
            false => Derivation {
                multiplier: self.number(&limits["time_multipliers"]["ac_to_time_limit"], 2.0)?,
                resolution: self.number(&limits["time_resolution"], 1.0)?,
            },
        };
        let seconds =
            self.number(stated.unwrap_or(&Yaml::Null), PROVISIONAL_TIME_LIMIT.as_secs_f64())?;
        let bytes =
            |key: &str, mib| self.number(&limits[key], mib).map(|it| (it * MIB as f64) as u64);
        let limits = Limits::new(
            Duration::from_secs_f64(seconds),
            bytes("memory", 2048.0)?,
            bytes("output", 8.0)?,
        );
        Ok((limits, stated.is_none().then_some(derivation)))
    }
}

pub fn load(folder: &Path, project: &Project) -> Result<Problem> {
    let description = Description::read(folder)?;
    description.check_support()?;
    let Description { folder, yaml, is_legacy, .. } = &description;
    let (name, data) = (files::name(folder), folder.join("data"));
    let (limits, derivation) = description.limits()?;
    let validator =
        output_validator(folder, *is_legacy, description.is("custom"), &project.languages)?;
    let is_interactive = description.is("interactive");
    ensure!(
        validator.is_some() || !is_interactive,
        "{} is interactive but has no output validator",
        files::show(folder)
    );
    let mut notes = Vec::new();
    if description.is("scoring") {
        notes.push("scores are not supported; this scoring problem is judged pass or fail".into());
    }
    // A project's problem of the same name has nothing to do with this one.
    let plain = Problem::configured(project, &format!("{name}/"), data.clone())?;
    let validation_time = description.number(&yaml["limits"]["validation_time"], 60.0)?;
    Ok(Problem {
        name,
        cases: data::cases(
            &data,
            *is_legacy,
            words(&yaml["validator_flags"]),
            validator.is_some(),
        )?,
        solutions: submissions::find(
            &folder.join("submissions"),
            *is_legacy,
            &project.languages,
            &mut notes,
        )?,
        limits,
        style: Some(Style::Stdio),
        raw: true,
        checker: validator.clone().filter(|_| !is_interactive),
        interactor: validator.filter(|_| is_interactive),
        hidden: [&plain.hidden[..], std::slice::from_ref(folder)].concat(),
        package: Some(Package {
            derivation,
            validation_time: Duration::from_secs_f64(validation_time),
            counts_both_streams: !is_legacy,
            notes,
        }),
        file: Default::default(),
        ..plain
    })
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
