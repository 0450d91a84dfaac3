//! `judge debug`: a debug build and one case, as a folder with a script that runs without judge.

use crate::build::{Artifact, copy_products};
use crate::execute::{Call, Input, Output, State};
use crate::judging::{Evidence, Executor, Judge, Prepared, Trial, read_case};
use crate::project::{Case, Solution};
use crate::run;
use crate::stress::last_find;
use anyhow::{Context, Result, anyhow, bail};
use judge_base::progress::Progress;
use judge_base::text::{abridge, nearest, shell_word};
use judge_base::{files, hint};
use judge_languages::{Debugger, Variant};
use std::path::Path;

pub const SCRIPT: &str = "run.sh";
pub const UNDER_DEBUGGER: &str = "--debugger";

pub struct Session<'a> {
    /// The case's name, or what else the input is.
    pub name: String,
    /// The input, each argument under its name.
    pub shown: Vec<(String, String)>,
    pub expected: Option<String>,
    prepared: Prepared<'a>,
    /// None for a stdio program.
    call: Option<Call>,
    input: Vec<u8>,
}

impl<'a> Session<'a> {
    /// Without a name, the input is the last find, or the smallest case that the solution fails, or the first.
    pub fn new(
        judge: &'a Judge,
        solution: &Solution,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if judge.problem.interactor.is_some() {
            bail!(
                "{} is interactive, which debug cannot replay; `judge run -v` shows the dialogue",
                judge.problem.name
            );
        }
        let prepared = judge
            .prepare_as(solution, State::Shared, Variant::Debug)
            .map_err(|it| anyhow!(it.message))?;
        let find = if name.is_none() { standing_find(judge, solution) } else { None };
        let (name, input, answer, case) = match find {
            Some((input, answer)) => {
                let is_same = |case: &&Case| {
                    case.input_size() == input.text().len() as u64
                        && judge.input_of(case).is_ok_and(|own| own.text() == input.text())
                };
                let case = judge.problem.cases.iter().find(is_same);
                (
                    case.map_or("the last find".to_owned(), |case| case.name.clone()),
                    input,
                    answer,
                    case,
                )
            }
            None => {
                let name = name
                    .map(str::to_owned)
                    .or_else(|| smallest_failing_case(judge, solution, progress));
                let case = find_case(judge, name)?;
                let mode = judge.problem.read_mode(prepared.runner.entry().is_some());
                let (input, answer) = read_case(case, mode)?;
                (case.name.clone(), input, answer, Some(case))
            }
        };
        let trial = Trial { case, ..Trial::new(&input, answer.as_ref()) };
        let call = prepared.call_of(trial)?;
        Ok(Self {
            name,
            shown: Evidence::input_of(&prepared, trial),
            expected: answer
                .as_ref()
                .map(|it| it.text().map(|text| abridge(&text, 12, 160)))
                .transpose()?,
            input: call
                .as_ref()
                .map_or_else(|| input.text().into_owned(), |it| it.request().into()),
            call,
            prepared,
        })
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let Artifact { command, folders, setup, .. } = &self.prepared.runner.artifact;
        let mut words: Vec<String> =
            command.words.iter().map(|it| it.to_string_lossy().into_owned()).collect();
        for (number, built) in folders.iter().enumerate() {
            let old = built.to_string_lossy();
            let new = if number == 0 { "./build".to_owned() } else { format!("./driver{number}") };
            if words.iter().any(|word| word.contains(&*old)) {
                std::fs::create_dir_all(folder.join(&new))?;
                copy_products(built, &folder.join(&new))?;
                words.iter_mut().for_each(|word| *word = word.replace(&*old, &new));
            }
        }
        let (program, arguments) = (hint::words(&words[..1]), hint::words(&words[1..]));
        let streams = if self.call.is_some() { "3<input 4>reply" } else { "<input" };
        let debugged = match setup.language.debugger() {
            Some(Debugger::Native) => {
                format!("exec \"${{DEBUGGER:-gdb}}\" -q -ex 'set args {streams}' {program}")
            }
            Some(Debugger::Runtime { flag, advice }) => format!(
                "echo {} >&2\n    exec {program} {flag} {arguments} {streams}",
                shell_word(advice)
            ),
            None => "echo 'judge knows no debugger for this language' >&2\n    exit 2".to_owned(),
        };
        let is_kept = |it: &&String| !it.starts_with("PATH=") && !it.starts_with("ONLINE_JUDGE=");
        let own: Vec<String> = command.environment.iter().filter(is_kept).cloned().collect();
        let script = format!(
            "#!/bin/sh\n# Runs the case: `sh {SCRIPT}`, or `sh {SCRIPT} {UNDER_DEBUGGER}`. A function's result goes to `reply`.\n\
             cd \"$(dirname \"$0\")\" || exit\nexport {} LOCAL=1 JUDGE_SHARED_STATE=1\n\
             ulimit -s {} 2>/dev/null || ulimit -s \"$(ulimit -H -s)\"\n\
             if [ \"$1\" = {UNDER_DEBUGGER} ]; then\n    {debugged}\nfi\nexec {program} {arguments} {streams}\n",
            hint::words(&own),
            command.stack / 1024,
        );
        files::create(&folder.join("input"), &self.input)?;
        files::create(&folder.join(SCRIPT), script.as_bytes())
    }

    /// What a function returned when the folder's script last ran.
    pub fn result(&self, folder: &Path) -> Option<String> {
        let reply = std::fs::read_to_string(folder.join("reply")).ok()?;
        let result = self.call.as_ref()?.result(self.prepared.runner.entry(), &reply)?;
        Some(abridge(result.map_or_else(|reason| reason, |it| it.to_string()).as_bytes(), 12, 160))
    }
}

/// What stress or why last found, unless the solution has been mended since.
fn standing_find(judge: &Judge, solution: &Solution) -> Option<(Input, Option<Output>)> {
    let find = last_find(judge, solution)?;
    let (input, answer) =
        (Input::Text(find.input.into()), find.expected.map(|it| Output::Text(it.into())));
    let variant = if find.only_checked { Variant::Checked } else { judge.builder.variant() };
    let run = judge
        .prepare_as(solution, State::Fresh, variant)
        .ok()?
        .assess(Trial::new(&input, answer.as_ref()));
    run.verdict.is_fault().then_some((input, answer))
}

fn smallest_failing_case(
    judge: &Judge,
    solution: &Solution,
    progress: &dyn Progress,
) -> Option<String> {
    let solutions = std::slice::from_ref(solution);
    let record = run::judge_all(judge, solutions, &run::Options::default(), progress).pop()?;
    let failing = record.cases.into_iter().filter(|case| case.verdict.is_fault());
    failing.min_by_key(run::CaseRecord::input_bytes).map(|case| case.name)
}

fn find_case<'a>(judge: &Judge<'a>, name: Option<String>) -> Result<&'a Case> {
    let (problem, cases) = (&judge.problem.name, &judge.problem.cases);
    let Some(name) = name else {
        return cases.first().with_context(|| {
            format!(
                "{problem} has no case; add one with `{}`",
                hint::on_problem("add", problem, &[])
            )
        });
    };
    cases
        .iter()
        .find(|case| case.name == name || Some(&*case.name) == name.strip_suffix(".in"))
        .with_context(|| {
            let names = cases.iter().map(|case| case.name.as_str());
            let guess =
                nearest(&name, names.clone()).or(names.clone().next()).unwrap_or("examples/1");
            format!("{problem} has no case `{name}`; a name looks like `{guess}`")
        })
}
