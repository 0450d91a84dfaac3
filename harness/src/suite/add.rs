//! `judge add`: one new case.

use crate::check::{Answer, Arena, Input, Oracle, Trial};
use crate::project::{NewCase, Style};
use crate::text::normalise;
use crate::value::Returned;
use anyhow::{Result, anyhow, bail, ensure};
use std::path::PathBuf;

pub struct AddedCase {
    pub path: PathBuf,
    pub answer: Option<String>,
    pub warnings: Vec<String>,
}

pub fn add(
    arena: Arena,
    name: Option<&str>,
    bytes: Vec<u8>,
    answer: Option<&str>,
) -> Result<AddedCase> {
    let problem = arena.problem;
    let mut bytes = if problem.raw { bytes } else { normalise(bytes) };
    let input = Input::Text(bytes.clone());
    let arena = arena.with_samples(std::slice::from_ref(&input));
    if problem.style == Some(Style::Function) || arena.reference_entry().is_some() {
        let mut arguments =
            input.arguments().map_err(|reason| anyhow!("standard input: {reason}"))?;
        arguments.arrange(&arena.orders(None));
        ensure!(
            !arguments.values.is_empty(),
            "standard input holds no arguments; pipe them in, as in `echo '[1,2] 3' | judge add …`"
        );
        if let Some(signature) = &problem.signature {
            signature
                .check(&arguments.values)
                .map_err(|reason| anyhow!("standard input: {reason}"))?;
        }
        answer
            .map(|text| {
                Returned::parse(text).map_err(|fault| anyhow!("--answer: {}", fault.describe(text)))
            })
            .transpose()?;
        bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
    }
    let mut warnings =
        if arena.has_constraints() { arena.space(&[])?.complaints(&input) } else { Vec::new() };
    warnings.extend(arena.objection(&input)?);
    let answer = match answer
        .map_or_else(|| Err(Oracle::new(&arena).answer(Trial::new(&input, None))), Ok)
    {
        Ok(text) => Some(format!("{}\n", text.strip_suffix('\n').unwrap_or(text))),
        Err(_) if problem.interactor.is_some() => None,
        Err(Answer::Known(output)) => Some(output.to_text()?),
        Err(Answer::Failed(reason)) => {
            bail!("the case was not added: {}", [warnings, vec![reason]].concat().join("; "))
        }
        Err(Answer::Unknown(reason)) => {
            warnings.push(format!("it has no answer, since {reason}; --answer gives one"));
            None
        }
    };
    let free = || {
        (1..)
            .map(|number| format!("added/{number}"))
            .find(|name| !NewCase::is_taken(&problem.cases_folder, name))
    };
    let name = name
        .map(|name| name.strip_suffix(".in").unwrap_or(name).to_owned())
        .or_else(free)
        .unwrap_or_default();
    let path = NewCase { name, input: bytes, answer: answer.clone().map(String::into_bytes) }
        .create(&problem.cases_folder)?;
    Ok(AddedCase { path, answer, warnings })
}
