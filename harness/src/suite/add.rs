//! `judge add`: one new case.

use crate::execute::Input;
use crate::inputs::{Inputs, Origin, Sample};
use crate::judging::Judge;
use crate::oracle::{Answer, Oracle, Policy};
use crate::oracle::{Known, Source};
use crate::project::{Case, CaseFolder, NewCase, ReadMode};
use anyhow::{Result, anyhow, bail, ensure};
use judge_base::value::{Returned, Type, Value};
use std::path::PathBuf;

/// How many answers are read to learn their type.
const ANSWERS_READ: usize = 8;

pub struct AddedCase {
    pub path: PathBuf,
    pub answer: Option<String>,
    pub warnings: Vec<String>,
}

pub fn add(
    judge: Judge,
    name: Option<&str>,
    bytes: Vec<u8>,
    answer: Option<&str>,
) -> Result<AddedCase> {
    let problem = judge.problem;
    let mut bytes = judge.read_mode().apply(bytes);
    let input = Input::Text(bytes.clone());
    let group = problem.groups().into_iter().find(|it| name.is_some_and(|name| it.holds(name)));
    let judge = judge.within(group).with_samples(std::slice::from_ref(&input));
    let mut warnings = Vec::new();
    if judge.is_function() {
        warnings.extend(check_values(&judge, &input, answer)?);
        if !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
    }
    warnings.extend(Inputs::declared(&judge)?.complaints(&input)?);
    let mut is_references = false;
    let answer = match answer {
        Some(text) => Some(format!("{}\n", text.strip_suffix('\n').unwrap_or(text))),
        None if problem.interactor.is_some() => None,
        None => {
            let known = ask_reference(&judge, &input, &mut warnings)?;
            is_references = known.as_ref().is_some_and(|known| known.source == Source::Reference);
            known.map(|known| known.output.to_text()).transpose()?
        }
    };
    let folder = CaseFolder::lock(&problem.cases_folder)?;
    let name = match name {
        Some(name) => name.strip_suffix(".in").unwrap_or(name).to_owned(),
        None => (1..)
            .map(|number| format!("added/{number}"))
            .find(|name| !folder.is_taken(name))
            .expect("some name is free"),
    };
    let case = NewCase { name, input: bytes, answer: answer.clone().map(String::into_bytes) };
    if is_references {
        folder.credit_new(problem, &case.name, &case)?;
    }
    let path = folder.create(&case.name, &case)?;
    Ok(AddedCase { path, answer, warnings })
}

/// Returns a warning if the answer is unlike the other cases'.
fn check_values(judge: &Judge, input: &Input, answer: Option<&str>) -> Result<Option<String>> {
    ensure!(
        !input.text().trim_ascii().is_empty(),
        "standard input holds no arguments; pipe them in, as in `echo '[1,2] 3' | judge add …`"
    );
    judge.arguments(input).map_err(|reason| anyhow!("standard input: {reason}"))?;
    let Some(text) = answer else { return Ok(None) };
    let given =
        Returned::parse(text).map_err(|fault| anyhow!("--answer: {}", fault.describe(text)))?;
    let stored = |case: &Case| {
        let bytes = ReadMode::Values.file(case.answers.first()?).ok()?;
        Some(Returned::parse(&String::from_utf8_lossy(&bytes)).ok()?.value)
    };
    let others: Vec<Value> =
        judge.problem.cases.iter().take(ANSWERS_READ).filter_map(stored).collect();
    let usual = Type::of_column("", others.iter());
    let together = Type::of_column("", others.iter().chain([&given.value]));
    let is_mixed = |kind: &Type| matches!(kind.leaf(), Type::Unsupported(_));
    Ok((is_mixed(&together) && !is_mixed(&usual))
        .then(|| format!("the other answers are of type {usual}, and this one is not")))
}

fn ask_reference(
    judge: &Judge,
    input: &Input,
    warnings: &mut Vec<String>,
) -> Result<Option<Known>> {
    let oracle = Oracle::new(judge, Policy::for_cases(judge), Vec::new());
    match oracle.answer(&Sample::valid(input.clone(), Origin::Given)) {
        Answer::Known(known) => Ok(Some(known)),
        Answer::Failed(reason, _) => {
            warnings.push(reason);
            bail!("the case was not added: {}", warnings.join("; "))
        }
        Answer::Invalid => bail!("the case was not added: its answer breaks a constraint"),
        Answer::Unknown(reason) => {
            warnings.push(format!("it has no answer, since {reason}; --answer gives one"));
            Ok(None)
        }
    }
}
