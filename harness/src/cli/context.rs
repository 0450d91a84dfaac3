//! What every command needs: the project, a builder, and somewhere to put its report.

use super::arguments::{self, Global};
use super::screen::{self, Meter};
use crate::build::{Builder, Cache};
use crate::project::{Project, Selection, Targets};
use crate::report::{Report, View};
use anyhow::{Context as _, Result};
use judge_base::progress::Progress;
use judge_base::verdict::Demand;
use judge_base::verdict::Status;
use judge_base::{files, hint};
use judge_sandbox::Sandbox;
use std::path::{Path, PathBuf};

pub struct Context {
    pub global: Global,
    /// Where the user typed the command, which under `-C` is not the current folder.
    started_in: PathBuf,
}

impl Context {
    pub fn enter(global: Global) -> Result<Self> {
        let started_in = std::env::current_dir().context("the current folder no longer exists")?;
        if let Some(folder) = &global.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("cannot enter {}", folder.display()))?;
            hint::set_directory(folder);
        }
        // Values and expressions nest, and the parsers that read them recurse.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(global.jobs.unwrap_or(0).into())
            .stack_size(16 << 20);
        pool.build_global().context("cannot start threads; try a smaller -j")?;
        Ok(Self { global, started_in })
    }

    /// A path to something that exists: from the `-C` folder, or else from where the user is.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let from_start = self.started_in.join(path);
        if !path.exists() && from_start.exists() { from_start } else { path.to_owned() }
    }

    pub fn started_in(&self) -> &Path {
        &self.started_in
    }

    pub fn project(&self) -> Result<Project> {
        Project::find(&std::env::current_dir()?).map(|project| self.with_reader(project))
    }

    pub fn with_reader(&self, mut project: Project) -> Project {
        if self.global.no_sandbox {
            project.languages.probe_unconfined();
        }
        project.read_statement = super::new::describe;
        project
    }

    /// The project, or a new one in the current folder.
    pub fn project_or_new(&self) -> Result<Project> {
        let project = self.project()?;
        if project.root.is_some() { Ok(project) } else { Project::open(&std::env::current_dir()?) }
    }

    pub fn targets(&self, project: &Project, typed: &arguments::Targets) -> Targets {
        let word = |word: &PathBuf| {
            let (name, path) = (word.to_string_lossy(), self.locate(word));
            if project.has_problem(&name) {
                word.clone()
            } else if path.exists() || typed.problem.is_some() {
                path
            } else {
                project.full_name(&name).map_or(path, PathBuf::from)
            }
        };
        let mut words: Vec<PathBuf> = typed.targets.iter().map(word).collect();
        if words.is_empty() && typed.problem.is_none() && typed.cases.is_none() {
            let here = std::env::current_dir().ok().and_then(|here| project.problem_at(&here));
            words.extend(here.map(|(name, _)| PathBuf::from(name)));
        }
        Targets {
            words,
            problem: typed.problem.as_ref().map(|it| project.full_name(it).unwrap_or(it.clone())),
            cases: typed.cases.as_ref().map(|folder| self.locate(folder)),
        }
    }

    pub fn select(&self, typed: &arguments::Targets) -> Result<(Project, Vec<Selection>)> {
        let project = self.project()?;
        let selections = select(&project, &self.targets(&project, typed), true)?;
        Ok((project, selections))
    }

    /// From here on Ctrl-C winds the work down and no longer ends judge at once.
    pub fn builder(&self, project: &Project) -> Result<Builder> {
        if !self.global.no_sandbox {
            project.require_consent()?;
            warn_of_open_doors();
        }
        judge_base::interrupt::catch_interrupts()?;
        Ok(Builder {
            cache: Cache::open(project.root.as_deref())?,
            confined: !self.global.no_sandbox,
            sanitize: self.global.sanitize,
        })
    }

    /// The flags that a suggested command needs to mean the same as this one.
    pub fn again_flags(&self, typed: &arguments::Targets) -> Vec<String> {
        let cases = typed.cases.as_ref().map(|path| path.to_string_lossy().into_owned());
        let valued = [("-p", typed.problem.clone()), ("--cases", cases)];
        let switches =
            [("--sanitize", self.global.sanitize), ("--no-sandbox", self.global.no_sandbox)];
        let valued = valued
            .into_iter()
            .filter_map(|(flag, value)| Some(hint::flag(flag, &value?)))
            .flatten();
        valued
            .chain(switches.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| (*flag).to_owned()))
            .collect()
    }

    /// Does a job with live progress, and then writes its report.
    pub fn report_on(
        &self,
        demand: Demand,
        job: impl FnOnce(&dyn Progress) -> Result<Report>,
    ) -> Result<Status> {
        let report = job(&Meter::new(false))?;
        self.emit(&report, demand)
    }

    pub fn emit(&self, report: &Report, demand: Demand) -> Result<Status> {
        let width = if self.global.output.is_none() { screen::width() } else { None };
        let view = View { verbose: self.global.verbose, width };
        let (text, status) = report.render(self.global.format, view, demand)?;
        self.write(&text)?;
        Ok(status)
    }

    pub fn demand(&self, project: &Project, typed: &arguments::Targets) -> Demand {
        self.targets(project, typed).demand(project)
    }

    pub fn write(&self, text: &str) -> Result<()> {
        match &self.global.output {
            Some(path) if path != Path::new("-") => {
                let plain = anstream::adapter::strip_str(text).to_string();
                // A result that cannot be saved is still shown.
                files::replace(path, plain.as_bytes()).inspect_err(|_| drop(screen::print(text)))
            }
            _ => screen::print(text),
        }
    }
}

/// Selects, and warns of what was probably meant to be among the selection.
pub fn select(project: &Project, targets: &Targets, needs_cases: bool) -> Result<Vec<Selection>> {
    let selections = targets.select(project, needs_cases)?;
    let warnings = project.warnings(selections.iter().map(|selection| &selection.problem));
    warnings.iter().for_each(|warning| screen::warn(warning));
    Ok(selections)
}

/// A tick means less where a solution can read the answers, so the run says so.
fn warn_of_open_doors() {
    // Where no sandbox can be had, the first program to run says why.
    let Ok(sandbox) = Sandbox::lease(true) else { return };
    let held = sandbox.protections();
    let doors = [
        (held.files, "read the answers and your files, and write anywhere"),
        (held.network, "use the network"),
        (held.signals, "signal your other processes"),
    ];
    let open: Vec<&str> =
        doors.iter().filter(|(is_shut, _)| !is_shut).map(|(_, what)| *what).collect();
    if !open.is_empty() {
        screen::warn(&format!(
            "confinement is not fully in force on this system: solutions can {}; `{}` says why",
            open.join("; "),
            hint::command("doctor", &[])
        ));
    }
}
