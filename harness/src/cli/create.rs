//! The commands that add to a project: `new`, `add` and `import`.

use super::arguments::{Add, Import, New};
use super::context::Context;
use super::screen;
use crate::check::Arena;
use crate::files::{self, MAX_DOCUMENT};
use crate::project::import::{self, Imported};
use crate::project::{LanguageSetup, Project, Style, check_problem_name};
use crate::statement::Statement;
use crate::text::{abridge, count, decode, shell_word};
use crate::value::Signature;
use crate::verdict::Status;
use anyhow::{Context as _, Result, anyhow, ensure};
use std::io::IsTerminal;
use std::path::Path;

fn read_input(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    if path == Path::new("-") && std::io::stdin().is_terminal() {
        screen::note(&format!("paste {what}, then press Ctrl-D on a line of its own"));
    }
    files::read_argument(path, limit)
}

pub fn new(context: &Context, arguments: &New) -> Result<Status> {
    let (project, name) = (context.project_or_new()?, &arguments.problem);
    check_problem_name(name)?;
    let unknown = |wanted: &str| {
        anyhow!("there is no starter for `{wanted}`; use rust, java, python, cpp, c or javascript")
    };
    let language = arguments
        .lang
        .as_deref()
        .map(|wanted| {
            project
                .languages
                .named(wanted)
                .filter(|it| it.language.starter(None).is_some())
                .ok_or_else(|| unknown(wanted))
        })
        .transpose()?;
    let read = |path: &Path| {
        let text = decode(read_input(&context.locate(path), MAX_DOCUMENT, "the statement")?);
        Statement::read(&text).with_context(|| files::show(path))
    };
    let statement = arguments.statement.as_deref().map(read).transpose()?;
    let settings = statement.as_ref().map(Statement::settings).unwrap_or_default();
    let added = project.add_problem(
        name,
        &settings,
        statement.as_ref().map_or(&[], |statement| &statement.cases),
    )?;
    let [cases, solutions] = ["cases", "solutions"].map(|top| {
        project.root().map(|root| files::show(&root.join(top).join(name))).unwrap_or_default()
    });
    let mut lines = statement
        .as_ref()
        .map_or(vec![format!("{name}: made {cases}/ and {solutions}/")], |statement| {
            understood(name, statement, &cases, added.new_cases)
        });
    if !added.wrote_settings && !settings.is_empty() {
        lines.push(format!("judge.toml has a table for {name} already, and it was left as it is. The statement gives:\n  {}", settings.join("\n  ")));
    }
    let starter = language
        .map(|language| write_starter(&project, name, statement.as_ref(), language))
        .transpose()?;
    let word = shell_word(name);
    lines.push("\nnext:".to_owned());
    lines.extend(
        statement
            .is_none()
            .then(|| format!("  add a case: echo INPUT | judge add {word} --answer ANSWER")),
    );
    lines.push(format!(
        "  {}",
        starter.unwrap_or(format!("save the file that you would submit under {solutions}/"))
    ));
    lines.push(format!("  judge run {word}"));
    screen::say(&lines.join("\n")).map(|()| Status::Clean)
}

fn understood(name: &str, statement: &Statement, folder: &str, new_cases: usize) -> Vec<String> {
    let (reading, remarks) = (&statement.reading, &statement.remarks);
    let mut lines = vec![format!("{name}: a {} statement", statement.site)];
    let mut fact =
        |label: &str, texts: &[String]| {
            lines.extend(texts.iter().enumerate().map(|(index, text)| {
                format!("  {:<12} {text}", if index == 0 { label } else { "" })
            }));
        };
    let known = statement.cases.len() - new_cases;
    fact(
        "examples",
        &[format!(
            "{new_cases} written to {folder}/examples/{}",
            if known > 0 { format!(", {known} there already") } else { String::new() }
        )],
    );
    let parameters = statement.signature.iter().map(|it| {
        it.parameters
            .iter()
            .map(|(name, kind)| format!("{name}: {kind}"))
            .collect::<Vec<_>>()
            .join(", ")
    });
    fact("arguments", &parameters.collect::<Vec<_>>());
    fact("settings", &remarks.settings());
    fact(
        "input",
        &Vec::from_iter(
            (!reading.layout.is_empty())
                .then(|| format!("{} (guessed from the examples)", reading.layout.join("; "))),
        ),
    );
    fact("constraints", &reading.lines);
    fact(
        "powers",
        &Vec::from_iter((!reading.restored.is_empty()).then(|| {
            format!("the paste had flattened them; read {}", reading.restored.join(", "))
        })),
    );
    fact("not read", &reading.unread);
    let unread = (!reading.unread.is_empty()).then(|| {
        format!(
            "{} kept as comments in judge.toml; rewrite or delete them there",
            count(reading.unread.len(), "line")
        )
    });
    let several = remarks
        .has_several_answers
        .then(|| "several answers may be right; if so, the problem needs a `checker`".to_owned());
    fact("note", &statement.notes.iter().cloned().chain(unread).chain(several).collect::<Vec<_>>());
    lines
}

/// Returns the step to tell the user.
fn write_starter(
    project: &Project,
    name: &str,
    statement: Option<&Statement>,
    setup: &LanguageSetup,
) -> Result<String> {
    let own_name = || {
        crate::text::pattern!(r"^[^a-zA-Z]+|[^a-zA-Z0-9]+(.?)")
            .replace_all(name, |found: &regex::Captures| {
                found.get(1).map_or(String::new(), |it| it.as_str().to_ascii_uppercase())
            })
            .into_owned()
    };
    let named = |signature: &Signature| Signature {
        name: [signature.name.clone(), own_name(), "solve".to_owned()]
            .into_iter()
            .find(|it| it.is_ascii() && !it.is_empty())
            .unwrap_or_default(),
        ..signature.clone()
    };
    let declared = project
        .settings
        .values
        .problems
        .get(name)
        .map(|settings| project.settings.signature(settings))
        .transpose()?
        .flatten();
    let signature =
        declared.or(statement.and_then(|statement| statement.signature.as_ref()).map(named));
    if signature.is_none() && statement.is_some_and(|statement| statement.style == Style::Function)
    {
        return Ok("the examples name no parameters, so there is no starter: save the site's own template as a solution".to_owned());
    }
    let path = project
        .root()?
        .join("solutions")
        .join(name)
        .join(format!("attempt.{}", setup.language.extensions()[0]));
    if !path.exists() {
        files::create(
            &path,
            setup.language.starter(signature.as_ref()).unwrap_or_default().as_bytes(),
        )?;
    }
    Ok(format!("write your solution in {}", files::show(&path)))
}

pub fn add(context: &Context, arguments: &Add) -> Result<Status> {
    let project = context.project()?;
    let problem = project.problem(arguments.problem.trim_end_matches('/'))?;
    let limit = problem.reading(problem.style == Some(Style::Function)).limit();
    let input = read_input(Path::new("-"), limit, "the input")?;
    let builder = context.builder(&project)?;
    let added = crate::suite::add(
        Arena::new(&problem, &builder),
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
        store(
            &project,
            Imported { name: arguments.problem.clone().unwrap_or(problem.name), ..problem },
        )?;
    }
    Ok(Status::Clean)
}

/// Adds another tool's problem, and says so.
pub fn store(project: &Project, problem: Imported) -> Result<()> {
    let added = project.add_problem(&problem.name, &problem.settings, &problem.cases)?;
    let known = Some(problem.cases.len() - added.new_cases)
        .filter(|&known| known > 0)
        .map_or(String::new(), |known| format!(", {known} there already"));
    let notes: String = problem.notes.iter().map(|note| format!("\n  note: {note}")).collect();
    screen::say(&format!(
        "{}: added {}{known}; save solutions under solutions/{0}/{notes}",
        problem.name,
        count(added.new_cases, "case")
    ))
}
