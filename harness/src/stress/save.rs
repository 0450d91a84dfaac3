//! Saves a counterexample as a case.

use super::{Counterexample, Find, Options};
use crate::check::{Arena, Contestant};
use crate::files;
use crate::project::{NewCase, Solution};
use anyhow::Result;

/// A saved case fails every later run, so only a valid input with a trusted answer is saved
/// unasked.
pub fn save_if_sound(
    arena: &Arena,
    contestant: &Contestant,
    find: &Find,
    is_doubtful: bool,
    options: &Options,
    example: &mut Counterexample,
) -> Result<()> {
    let obstacle = match options.saves {
        Some(false) => return Ok(()),
        None if !find.is_by_reference => "no reference answered it; --save saves it anyway",
        None if is_doubtful => {
            "it may be invalid. If it is valid, --save saves it\n\
             if not, add a constraint, or make the reference throw on such inputs"
        }
        _ => {
            // Where solutions only disagree, either may be right, so neither answer is written
            // down.
            let answer = example.expected.clone().filter(|_| find.is_by_reference);
            let prefix = if options.slowest { "slowest-" } else { "" };
            return example.save(arena, &contestant.solution, prefix, answer, &options.again_flags);
        }
    };
    example.unsaved = Some(obstacle.to_owned());
    Ok(())
}

impl Counterexample {
    /// Writes it under `found/`, named after the solution.
    pub fn save(
        &mut self,
        arena: &Arena,
        solution: &Solution,
        prefix: &str,
        answer: Option<String>,
        again_flags: &[String],
    ) -> Result<()> {
        let stem = solution.path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        let case = NewCase {
            name: format!("found/{prefix}{stem}"),
            input: self.input.clone().into_bytes(),
            answer: answer.map(String::into_bytes),
        };
        let folder = &arena.problem.cases_folder;
        let (path, _) = case.merge_into(folder)?;
        let name = path.strip_prefix(folder)?.with_extension("").to_string_lossy().into_owned();
        let flags = [again_flags, &["--case".to_owned(), name]].concat();
        self.again = Some(crate::run::command("run", solution, &flags));
        self.saved = Some(files::show(&path));
        Ok(())
    }
}
