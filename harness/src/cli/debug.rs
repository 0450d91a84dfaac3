//! `judge debug`.

use super::arguments::Debug;
use super::context::{Context, select};
use super::screen::{self, Meter};
use crate::debug::{SCRIPT, Session, UNDER_DEBUGGER};
use crate::judging::Judge;
use anyhow::{Context as _, Result, bail, ensure};
use judge_base::files;
use judge_base::text::shell_word;
use judge_base::verdict::Status;

pub fn debug(context: &Context, arguments: &Debug) -> Result<Status> {
    let project = context.project()?;
    // A loose file has no cases, but may have a find.
    let selections =
        select(&project, &context.targets(&project, &arguments.targets), project.root.is_some())?;
    let [selection] = &selections[..] else { bail!("debug runs one solution; name its file") };
    let solution = selection.only_attempt().context("debug runs one solution; name its file")?;
    let builder = context.builder(&project)?;
    let judge = Judge::new(selection, &builder);
    let session = Session::new(&judge, solution, arguments.case.as_deref(), &Meter::new(false))?;
    if let Some(folder) = &arguments.folder {
        ensure!(
            files::entries(folder).is_empty(),
            "{} is not empty; name a new folder",
            files::show(folder)
        );
        session.write(folder)?;
        let script = shell_word(&folder.join(SCRIPT).to_string_lossy()).to_string();
        screen::say(&format!(
            "wrote {}, with {}\n\nnext:\n  sh {script}\n  sh {script} {UNDER_DEBUGGER}",
            files::show(folder),
            session.name
        ))?;
        return Ok(Status::Clean);
    }
    let folder = tempfile::tempdir()?;
    session.write(folder.path())?;
    screen::note(&format!("{} · {} · no limits and no sandbox", solution.name, session.name));
    session.shown.iter().for_each(|(label, text)| show(label, text));
    let mut script = std::process::Command::new("sh");
    script.arg(folder.path().join(SCRIPT)).args(arguments.debugger.then_some(UNDER_DEBUGGER));
    let ending = script.status().context("sh does not start")?;
    ensure!(
        ending.code() != Some(127) || !arguments.debugger,
        "gdb was not found; install it, or use --folder with another debugger"
    );
    let fields = [
        ("expected", session.expected.clone()),
        ("got", session.result(folder.path())),
        ("ended by", (!ending.success()).then(|| ending.to_string())),
    ];
    for (label, text) in fields {
        if let Some(text) = text {
            show(label, &text);
        }
    }
    Ok(Status::Clean)
}

fn show(label: &str, text: &str) {
    screen::note(&format!("{label:9} {}", text.replace('\n', "\n          ")));
}
