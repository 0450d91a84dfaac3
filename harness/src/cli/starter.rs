//! The file that a user begins with: their own template, or one for the problem's input.

use super::new::write_once;
use crate::project::{LanguageSetup, Project};
use anyhow::{Context, Result};
use judge_base::files;
use judge_base::input_format::InputFormat;
use judge_base::value::Signature;

use std::path::PathBuf;
use std::sync::Arc;

pub fn language<'a>(project: &'a Project, wanted: &str) -> Result<&'a Arc<LanguageSetup>> {
    let found = project.languages.named(wanted).filter(|it| it.language.starter(None).is_some());
    found.with_context(|| {
        format!("there is no starter for `{wanted}`; use rust, java, python, cpp, c, javascript, typescript, go or kotlin")
    })
}

/// In the project, or else among the user's settings.
fn template(project: &Project, extension: &str) -> Option<PathBuf> {
    let settings = std::env::var_os("XDG_CONFIG_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".config")));
    let folders = project.root.clone().into_iter().chain(settings.map(|it| it.join("judge")));
    folders.map(|folder| folder.join(format!("template.{extension}"))).find(|it| it.is_file())
}

/// What a solution is given.
pub enum Input {
    Arguments(Signature),
    Text(Option<InputFormat>),
}

/// A file that the user has written in is left as it is.
pub fn write(
    project: &Project,
    problem: &str,
    setup: &LanguageSetup,
    input: &Input,
) -> Result<PathBuf> {
    let (language, extension) = (&setup.language, setup.language.extensions()[0]);
    let blank = language.starter(None).unwrap_or_default();
    let text = match (input, template(project, extension)) {
        (Input::Arguments(signature), _) => language.starter(Some(signature)),
        (Input::Text(_), Some(template)) => Some(files::read_text(&template)?),
        (Input::Text(format), None) => format.as_ref().and_then(|it| language.reading_starter(it)),
    };
    let text = text.as_ref().unwrap_or(&blank);
    let path = project.solutions_folder(problem)?.join(format!("attempt.{extension}"));
    if files::read_text(&path).is_ok_and(|old| old == blank) {
        files::replace(&path, text.as_bytes())?;
    } else {
        write_once(&path, text)?;
    }
    Ok(path)
}
