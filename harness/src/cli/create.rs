//! The commands that add to a project: `add` and `import`.

use super::arguments::{Add, Import};
use super::context::Context;
use super::screen;
use crate::judging::Judge;
use crate::project::import::{self, Imported};
use crate::project::{Added, Selection, Style};
use anyhow::{Result, ensure};
use judge_base::files::{self};
use judge_base::text::{abridge, count};
use judge_base::verdict::Status;
use std::path::Path;

pub fn add(context: &Context, arguments: &Add) -> Result<Status> {
    let project = context.project()?;
    let problem = project
        .problem(&project.full_name(&arguments.problem).unwrap_or(arguments.problem.clone()))?;
    let limit = problem.read_mode(problem.style == Some(Style::Function)).limit();
    let input = screen::read_input(Path::new("-"), limit, "the input")?;
    let builder = context.builder(&project)?;
    let added = crate::suite::add(
        Judge::new(&Selection { problem, solutions: Vec::new(), is_explicit: false }, &builder),
        arguments.name.as_deref(),
        input,
        arguments.answer.as_deref(),
    )?;
    added.warnings.iter().for_each(|warning| screen::warn(warning));
    let answer = added.answer.map_or(String::new(), |answer| {
        format!(" with the answer {}", abridge(answer.as_bytes(), 3, 60))
    });
    screen::say(&format!("added {}{answer}", files::show(&added.path))).map(|()| Status::Clean)
}

pub fn import(context: &Context, arguments: &Import) -> Result<Status> {
    let project = context.project_or_new()?;
    let problems = import::read(&context.locate(&arguments.path))?;
    ensure!(
        problems.len() == 1 || arguments.problem.is_none(),
        "{} holds several problems; leave out -p, or name one .prob file",
        files::show(&arguments.path)
    );
    for problem in problems {
        let added = match &arguments.problem {
            Some(name) => project.add_problem(name, &problem.settings, &problem.cases)?,
            None => project.add_imported(&problem)?,
        };
        announce(&problem, &added, None)?;
    }
    Ok(Status::Clean)
}

/// Says what became of another tool's problem.
pub fn announce(problem: &Imported, added: &Added, starter: Option<&Path>) -> Result<()> {
    let next = match starter {
        Some(path) => format!("write your solution in {}", files::show(path)),
        None => format!("save solutions under solutions/{}/", added.name),
    };
    let known = Some(problem.cases.len() - added.new_cases)
        .filter(|&known| known > 0)
        .map_or(String::new(), |known| format!(", {known} there already"));
    let notes = problem.notes.iter().map(|note| format!("\n  note: {note}"));
    screen::say(&format!(
        "{}: added {}{known}; {next}{}",
        added.name,
        count(added.new_cases, "case"),
        notes.collect::<String>()
    ))
}
