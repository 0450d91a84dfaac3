//! Saves a counterexample as a case.

use super::{Counterexample, Find, Options};
use crate::check::{Arena, Contestant};
use crate::files;
use crate::project::NewCase;
use anyhow::Result;

/// A saved case fails every later run, so only a valid input with a trusted answer is saved unasked.
pub fn save(
    arena: &Arena,
    contestant: &Contestant,
    find: &Find,
    doubt: Option<String>,
    options: &Options,
    example: &mut Counterexample,
) -> Result<()> {
    let obstacle = match () {
        () if options.saves == Some(false) => return Ok(()),
        () if !find.is_by_reference => Some("no reference answered it"),
        () if doubt.is_some() => Some("it may be invalid"),
        () => None,
    };
    if let Some(obstacle) = obstacle.filter(|_| options.saves.is_none()) {
        example.unsaved = Some(format!("{obstacle}; --save saves it anyway"));
        return Ok(());
    }
    let stem = contestant
        .solution
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let name = format!("found/{}{stem}", if options.slowest { "slowest-" } else { "" });
    // Where solutions only disagree, either may be right, so neither answer is written down.
    let answer = example.expected.clone().filter(|_| find.is_by_reference).map(String::into_bytes);
    let folder = &arena.problem.cases_folder;
    let (path, _) =
        NewCase { name, input: example.input.clone().into_bytes(), answer }.merge_into(folder)?;
    let case = path.strip_prefix(folder)?.with_extension("").to_string_lossy().into_owned();
    example.again = Some(crate::run::command(
        "run",
        &contestant.solution,
        &[&options.again_flags[..], &["--case".to_owned(), case]].concat(),
    ));
    example.saved = Some(files::show(&path));
    Ok(())
}
