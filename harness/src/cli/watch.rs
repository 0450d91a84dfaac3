//! `judge watch`: judges again whatever a save affects.

use super::arguments::Watch;
use super::context::Context;
use super::screen::{self, Meter};
use crate::process::{cancel, cancelled, catch_interrupts, interrupted, resume};
use crate::project::Selection;
use crate::report::Report;
use crate::run::{self, Options, RunReport};
use crate::verdict::Status;
use anyhow::{Context as _, Result};
use notify::{EventKind, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is several events, and they have all come after this long.
const SETTLING_TIME: Duration = Duration::from_millis(80);

pub fn watch(context: &Context, arguments: &Watch) -> Result<Status> {
    let here = std::env::current_dir()?;
    // The root must be found even while judge.toml cannot be read.
    let root = crate::project::Project::root_above(&here).map(Path::to_owned);
    let named = arguments
        .targets
        .targets
        .iter()
        .chain(&arguments.targets.cases)
        .filter_map(|path| context.locate(path).canonicalize().ok());
    let named: Vec<PathBuf> = named.collect();
    if root.is_none() {
        context.select(&arguments.targets)?;
    }
    let mut places = named.clone();
    places.extend(
        root.iter()
            .flat_map(|root| ["judge.toml", "cases", "solutions"].map(|name| root.join(name))),
    );
    let (sender, saves) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let paths = event
            .into_iter()
            .filter(|event| !matches!(event.kind, EventKind::Access(_)))
            .flat_map(|event| event.paths);
        for path in paths.filter(|path| matters(path, &places)) {
            cancel();
            let _ = sender.send(path);
        }
    })?;
    let folders = root
        .iter()
        .cloned()
        .chain(named.iter().filter(|path| path.is_dir()).cloned())
        .map(|folder| (folder, RecursiveMode::Recursive));
    let beside = named
        .iter()
        .filter(|path| path.is_file() && !root.as_ref().is_some_and(|root| path.starts_with(root)))
        .filter_map(|file| file.parent());
    for (folder, mode) in
        beside.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive)).chain(folders)
    {
        watcher
            .watch(&folder, mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    catch_interrupts()?;
    let mut options = Options { reuses: true, ..super::run::options(context, arguments) };
    // None stands for everything.
    let mut saved: Option<BTreeSet<PathBuf>> = None;
    while !interrupted() {
        if saved.as_ref().is_none_or(|paths| !paths.is_empty()) {
            resume();
            let outcome = judge(context, arguments, &options, saved.as_ref());
            // A run that a newer save cut short is dropped, and its files wait for the next.
            if !cancelled() {
                saved = show(context, outcome, &mut options)?.then(BTreeSet::new);
                screen::note("watching for changes; Ctrl-C ends");
                if saved.is_none() {
                    while !interrupted() && saves.recv_timeout(SETTLING_TIME).is_err() {}
                }
            }
        }
        while let Ok(path) = saves.recv_timeout(SETTLING_TIME) {
            saved.iter_mut().for_each(|paths| paths.extend([path.clone()]));
        }
    }
    Ok(Status::Interrupted)
}

fn matters(path: &Path, places: &[PathBuf]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Vim tests a folder by making a file called 4913 in it.
    let is_noise = crate::project::is_clutter(&name)
        || name == "4913"
        || ["swp", "swx", "tmp", "bak"].contains(&crate::files::extension(path).as_str());
    let is_header = crate::files::is_header(path)
        && !path.iter().any(|part| part == ".judge" || part == "target");
    !is_noise && (is_header || places.iter().any(|place| path.starts_with(place)))
}

/// None if the saves affect nothing.
fn judge(
    context: &Context,
    arguments: &Watch,
    options: &Options,
    saved: Option<&BTreeSet<PathBuf>>,
) -> Result<Option<RunReport>> {
    let (project, mut selections) = context.select(&arguments.targets)?;
    if let Some(saved) = saved {
        selections.retain_mut(|selection| {
            narrow(selection, saved, project.root.as_deref(), |path| {
                project.languages.is_source(path)
            })
        });
    }
    let builder = context.builder(&project)?;
    (saved.is_none() || !selections.is_empty())
        .then(|| run::run(&selections, &builder, options, &Meter::new(true)))
        .transpose()
}

/// Keeps the solutions that the saves affect, and says whether there are any.
fn narrow(
    selection: &mut Selection,
    saved: &BTreeSet<PathBuf>,
    root: Option<&Path>,
    is_source: impl Fn(&Path) -> bool,
) -> bool {
    let problem = &selection.problem;
    let affects_all = |path: &PathBuf| {
        let below = |top: &str| root.and_then(|root| path.strip_prefix(root.join(top)).ok());
        match (below("cases"), below("solutions")) {
            (Some(rest), _) => rest.starts_with(&problem.name),
            _ if is_source(path) => {
                problem.reference.as_ref().is_some_and(|reference| reference.path == *path)
            }
            (_, Some(rest)) => {
                rest.starts_with(&problem.name) && path.exists()
                    || rest.iter().count() == 1 && path.is_file()
            }
            _ => true,
        }
    };
    if !saved.iter().any(affects_all) {
        selection.solutions.retain(|solution| saved.contains(&solution.path));
    }
    !selection.solutions.is_empty()
}

/// Prints the outcome and remembers its failures. False after an error, when all is still to do.
fn show(
    context: &Context,
    outcome: Result<Option<RunReport>>,
    options: &mut Options,
) -> Result<bool> {
    match outcome {
        Err(error) => {
            screen::error(&error);
            return Ok(false);
        }
        Ok(None) => {}
        Ok(Some(report)) => {
            options.first.retain(|(problem, _)| {
                report.problems.iter().all(|judged| judged.name != *problem)
            });
            for solution in report.solutions.iter().filter(|solution| !solution.ok) {
                let failed = solution.cases.iter().filter(|case| case.verdict.is_fault()).take(20);
                options
                    .first
                    .extend(failed.map(|case| (solution.problem.clone(), case.name.clone())));
            }
            screen::clear();
            context.emit(&Report::Run(report))?;
        }
    }
    Ok(true)
}
