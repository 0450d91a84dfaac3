//! `judge new`.

use super::arguments::New;
use super::context::Context;
use super::screen;
use super::starter::{self, Input};
use crate::helper::BLANK_VALID;
use crate::project::{
    CHECKER, Described, LanguageSetup, NewCase, Project, Style, check_problem_name,
};
use anyhow::{Context as _, Result};
use judge_base::files::{self, MAX_DOCUMENT};
use judge_base::hint;
use judge_base::text::{clip, decode_prose, escape_line, pattern};
use judge_base::verdict::Status;
use judge_statement::{Example, Statement, Topic};
use std::path::Path;

pub fn new(context: &Context, arguments: &New) -> Result<Status> {
    let project = context.project_or_new()?;
    check_problem_name(&arguments.problem)?;
    let language =
        arguments.lang.as_deref().map(|it| starter::language(&project, it)).transpose()?;
    let read = |path: &Path| {
        let bytes = screen::read_input(&context.locate(path), MAX_DOCUMENT, "the statement")?;
        let page = decode_prose(bytes);
        let statement = Statement::read(&page).with_context(|| files::show(path))?;
        anyhow::Ok((statement, page))
    };
    let given =
        arguments.statement.as_deref().or(arguments.file.as_deref()).map(read).transpose()?;
    let statement = given.as_ref().map(|(statement, _)| statement);
    let examples = statement.map(cases_of).unwrap_or_default();
    // A short name may as well be a new problem's, so a shared example must bear it out.
    let known =
        project.full_name(&arguments.problem).filter(|it| project.has_any_case(it, &examples));
    let name = known.as_ref().unwrap_or(&arguments.problem);
    let mut settings = Vec::new();
    if let Some(statement) = statement {
        let mut checker = None;
        if statement.needs_checker() {
            write_checker(&project, name, statement)?;
            checker = Some(CHECKER);
        }
        settings = statement.table(checker);
    }
    let added = project.add_problem(name, &settings, &examples)?;
    // `why` takes constants and words from it.
    if let Some((_, page)) = &given {
        write_once(&project.cases_folder(name)?.join("statement.txt"), page)?;
    }
    let [cases, solutions] =
        [project.cases_folder(name)?, project.solutions_folder(name)?].map(|it| files::show(&it));
    let mut lines = match statement {
        Some(statement) => understood(name, statement, &cases, added.new_cases),
        None => vec![format!("{name}: made {cases}/ and {solutions}/")],
    };
    if !added.left_out.is_empty() {
        lines.push(format!(
            "your own keys for {name} in judge.toml stay, so these were not written:"
        ));
        lines.extend(added.left_out.iter().map(|line| format!("  {line}")));
    }

    let mut steps = vec![match language {
        Some(language) => write_starter(context, name, statement, language)?,
        None => format!("save the file that you would submit under {solutions}/"),
    }];
    if statement.is_none() {
        let add = hint::on_problem("add", name, &hint::flag("--answer", "ANSWER"));
        steps.insert(0, format!("add a case: echo INPUT | {add}"));
    }
    steps.push(hint::on_problem("run", name, &[]));
    steps.extend(statement.into_iter().flat_map(|statement| further_steps(statement, &cases)));
    lines.push(format!("\nnext:\n  {}", steps.join("\n  ")));
    screen::say(&lines.join("\n")).map(|()| Status::Clean)
}

/// What a problem that lies in place takes from its statement.
pub fn describe(pasted: &str) -> Result<Described> {
    let statement = Statement::read(pasted)?;
    let (settings, needs_checker) = (statement.table(None), statement.needs_checker());
    Ok(Described { settings, examples: cases_of(&statement), needs_checker })
}

fn cases_of(statement: &Statement) -> Vec<NewCase> {
    let case = |(index, example): (usize, &Example)| NewCase {
        name: format!("examples/{}", index + 1),
        input: example.input.clone().into(),
        answer: Some(example.answer.clone().into()),
    };
    statement.examples.iter().enumerate().map(case).collect()
}

fn understood(name: &str, statement: &Statement, folder: &str, new_cases: usize) -> Vec<String> {
    let mut examples = format!("{new_cases} written to {folder}/examples/");
    if statement.examples.len() > new_cases {
        examples += &format!(", {} there already", statement.examples.len() - new_cases);
    }
    let parameters = statement.signature.iter().flat_map(|signature| &signature.parameters);
    let parameters = parameters.map(|(name, kind)| format!("{name}: {kind}"));
    let powers = on_one_line(&statement.restored_powers, ", ").into_iter();
    let powers = powers.map(|powers| format!("the paste had flattened them; read {powers}"));
    let generated = statement.generated_inputs().into_iter();
    let generated = generated.map(|input| clip(&input.trim_end().replace('\n', " ⏎ "), 64));
    let facts = [
        ("examples", vec![examples]),
        ("arguments", on_one_line(parameters, ", ")),
        ("operations", on_one_line(statement.operations(), ", ")),
        ("settings", statement.judging_settings()),
        ("input", on_one_line(statement.layout(), "; ")),
        ("constraints", statement.constraints.iter().map(ToString::to_string).collect()),
        ("powers", powers.collect()),
        ("not read", statement.unread.iter().map(|line| line.text.clone()).collect()),
        ("generated", generated.collect()),
        ("note", statement.notes.clone()),
    ];
    let kind = statement.site.map_or("stdio", |site| site.rules().name);
    let article = if kind.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    let mut lines = vec![format!("{name}: {article} {kind} statement")];
    for (label, texts) in facts {
        let labels = [label].into_iter().chain(std::iter::repeat(""));
        lines.extend(labels.zip(texts).map(|(label, text)| format!("  {label:<12} {text}")));
    }
    lines
}

/// No line if there are no items.
fn on_one_line(items: impl IntoIterator<Item = impl ToString>, between: &str) -> Vec<String> {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { Vec::new() } else { vec![items.join(between)] }
}

/// What the statement leaves for the user to do.
fn further_steps(statement: &Statement, cases: &str) -> Vec<String> {
    let mut steps = Vec::new();
    if statement.is_interactive {
        steps.push(
            "the problem is interactive, so it needs an interactor and cases for it; \
             docs/helpers.md says how"
                .to_owned(),
        );
    }
    if statement.needs_checker() {
        steps.push(format!(
            "several answers may be right, so fill in {cases}/{CHECKER}; \
             until then another answer only `differs`"
        ));
    }
    if !statement.unread.is_empty() {
        steps.push(
            "before you stress it, settle and delete each line of `unread` in judge.toml:"
                .to_owned(),
        );
    }
    for line in &statement.unread {
        steps.push(format!("  {}", clip(&escape_line(&line.text), 76)));
        steps.push(format!("    {}", statement.advice(line)));
    }
    if statement.unread.iter().any(|line| line.topic == Topic::Input)
        && let Some(names) = statement.validator_parameters()
    {
        steps.push(format!("  or set validator = \"valid.py\", and in {cases}/valid.py fill in"));
        steps.push(format!("    def valid({}):", names.join(", ")));
        for line in statement.unread.iter().filter(|line| line.topic == Topic::Input) {
            steps.push(format!("        # {}", escape_line(&line.text)));
        }
        steps.push(format!("        {BLANK_VALID}"));
    }
    steps
}

/// A file that is there already is left as it is.
pub fn write_once(path: &Path, text: &str) -> Result<()> {
    files::create(path, text.as_bytes())
        .or_else(|error| if path.exists() { Ok(()) } else { Err(error) })
}

fn write_checker(project: &Project, name: &str, statement: &Statement) -> Result<()> {
    let (parameters, meaning) = match statement.style {
        Style::Function => (
            "args, result, expected",
            "`args` is the list of arguments, and `expected` is one right result.",
        ),
        Style::Stdio => {
            ("input, output, answer", "All three are strings, and `answer` is one right output.")
        }
    };
    let text = format!(
        "def check({parameters}):\n    # {meaning}\n    \
         # Return True, or a string that says what is wrong.\n    raise NotImplementedError\n"
    );
    write_once(&project.cases_folder(name)?.join(CHECKER), &text)
}

/// `two-sum` as `twoSum`.
fn function_name(problem: &str) -> String {
    let capital =
        |found: &regex::Captures| found.get(1).map_or("", |it| it.as_str()).to_uppercase();
    let name = pattern!(r"^[^a-zA-Z]+|[^a-zA-Z0-9]+(.?)").replace_all(problem, capital);
    if name.is_ascii() && !name.is_empty() { name.into_owned() } else { "solve".to_owned() }
}

/// Returns the step to tell the user.
fn write_starter(
    context: &Context,
    name: &str,
    statement: Option<&Statement>,
    setup: &LanguageSetup,
) -> Result<String> {
    // With the keys that have just been added.
    let project = context.project_or_new()?;
    let settings = project.settings.values.problems.get(name);
    let declared = settings.map(|it| project.settings.signature(it)).transpose()?.flatten();
    let mut signature = declared.or(statement.and_then(|statement| statement.signature.clone()));
    if let Some(signature) = &mut signature
        && signature.name.is_empty()
    {
        signature.name = function_name(name);
    }
    if signature.is_none() && statement.is_some_and(|statement| statement.style == Style::Function)
    {
        let step =
            "the examples name no parameters, so there is no starter: save the site's own template";
        return Ok(step.to_owned());
    }
    let format = || project.problem(name).ok()?.input_format();
    let input = signature.map_or_else(|| Input::Text(format()), Input::Arguments);
    let path = starter::write(&project, name, setup, &input)?;
    Ok(format!("write your solution in {}", files::show(&path)))
}
