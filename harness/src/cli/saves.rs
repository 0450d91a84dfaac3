//! Notices saved files, and tells which solutions they affect.

use crate::process::cancel;
use crate::project::Selection;
use anyhow::{Context as _, Result};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

/// Watches the project and the paths that the user named. A save cancels the work in hand, and its
/// path is sent for as long as the watcher lives.
pub fn watch_for(
    root: Option<&Path>,
    named: &[PathBuf],
) -> Result<(RecommendedWatcher, mpsc::Receiver<PathBuf>)> {
    let own =
        root.iter().flat_map(|root| ["judge.toml", "cases", "solutions"].map(|it| root.join(it)));
    let places: Vec<PathBuf> = own.chain(named.iter().cloned()).collect();
    let (sender, saves) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let changes = event.into_iter().filter(|event| !matches!(event.kind, EventKind::Access(_)));
        for path in changes.flat_map(|event| event.paths).filter(|path| matters(path, &places)) {
            cancel();
            let _ = sender.send(path);
        }
    })?;
    let is_outside =
        |path: &&PathBuf| path.is_file() && !root.is_some_and(|it| path.starts_with(it));
    let beside = named.iter().filter(is_outside).filter_map(|file| file.parent());
    let trees = root.into_iter().chain(named.iter().map(PathBuf::as_path).filter(|it| it.is_dir()));
    let beside = beside.map(|folder| (folder, RecursiveMode::NonRecursive));
    for (folder, mode) in beside.chain(trees.map(|folder| (folder, RecursiveMode::Recursive))) {
        watcher
            .watch(folder, mode)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    Ok((watcher, saves))
}

fn matters(path: &Path, places: &[PathBuf]) -> bool {
    let name = crate::files::name(path);
    // Vim tests a folder by making a file called 4913 in it.
    let is_noise = crate::project::is_clutter(&name)
        || name == "4913"
        || ["swp", "swx", "tmp", "bak"].contains(&crate::files::extension(path).as_str());
    let is_header = crate::files::is_header(path)
        && !path.iter().any(|part| part == ".judge" || part == "target");
    !is_noise && (is_header || places.iter().any(|place| path.starts_with(place)))
}

/// Keeps the solutions that the saves affect, and says whether there are any.
pub fn narrow(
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
