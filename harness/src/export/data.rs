//! A package's data: the cases, and the groups' points.

use super::package::{Package, plain_name};
use super::{Part, Parts};
use crate::inputs::Sample;
use crate::oracle::{Answer, Oracle, Policy};
use crate::project::Case;
use anyhow::{Result, bail, ensure};
use judge_base::text::count;
use judge_base::{files, hint};
use regex::bytes::Regex;

/// The white space that an input validator refuses, unless some case has it.
const UNTIDY: [&str; 6] = [r"\t", r"\r", "  ", r"(?m:^ )", r"(?m:^\n)", r"(?m: $)"];

pub struct Data {
    pub cases: usize,
    /// A pattern for the white space that no case has.
    pub untidy: String,
}

fn is_sample(case: &Case) -> bool {
    case.name.starts_with("examples/") || case.name.starts_with("sample")
}

/// Without spaces at the ends of lines, and with a line break at the end.
fn tidied(bytes: &[u8]) -> Vec<u8> {
    if bytes.is_empty() {
        return Vec::new();
    }
    let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.flat_map(|line| [line.trim_ascii_end(), b"\n"]).flatten().copied().collect()
}

/// The part that a case belongs to, and its path below `data`. None if it is left out.
fn destination<'p, 'a>(parts: &'p Parts<'a>, case: &Case) -> Option<(&'p Part<'a>, String)> {
    for part in &parts.groups {
        if let Some(group) = part.judge.group
            && group.holds(&case.name)
        {
            let name = plain_name(&case.name[group.name.len()..]);
            return Some((part, format!("secret/{}/{name}", part.folder)));
        }
    }
    if is_sample(case) {
        let name = plain_name(case.name.trim_start_matches("examples/"));
        return Some((&parts.whole, format!("sample/{name}")));
    }
    parts.groups.is_empty().then(|| (&parts.whole, format!("secret/{}", plain_name(&case.name))))
}

pub fn write(package: &mut Package, parts: &Parts) -> Result<Data> {
    let (judge, problem) = (parts.whole.judge, parts.whole.judge.problem);
    ensure!(
        !problem.cases.iter().all(is_sample),
        "{} has no cases but examples; add some with `{}`",
        problem.name,
        hint::on_problem("gen", &problem.name, &[])
    );
    let oracle = Oracle::new(judge, Policy::for_cases(judge), Vec::new());
    let mut untidy: Vec<Regex> =
        UNTIDY.iter().map(|it| Regex::new(it)).collect::<Result<_, _>>()?;
    let mut cases = 0;
    for case in &problem.cases {
        let Some((part, path)) = destination(parts, case) else { continue };
        let (sample, file) = (Sample::of_case(case, judge.read_mode())?, files::show(&case.input));
        if let Some(complaint) = part.inputs.complaints(&sample.input)?.first() {
            bail!("{file}: {complaint}; mend it, or remove it");
        }
        let mut answer = match oracle.answer(&sample) {
            Answer::Known(known) => known.output.text()?.into_owned(),
            Answer::Invalid => bail!("{file}: its answer breaks a constraint"),
            Answer::Unknown(reason) if !case.answers.is_empty() => bail!(reason),
            Answer::Unknown(reason) | Answer::Failed(reason, _) => {
                bail!("{file} has no answer, since {reason}; give it one")
            }
        };
        if !problem.raw && answer.last().is_some_and(|&last| last != b'\n') {
            answer.push(b'\n');
        }
        let input = if problem.raw {
            sample.input.text().into_owned()
        } else {
            tidied(&sample.input.text())
        };
        untidy.retain(|pattern| !pattern.is_match(&input));
        let stem = package.claim_name(&format!("data/{path}"), ".in");
        package.write(&format!("{stem}.in"), input)?;
        package.write(&format!("{stem}.ans"), answer)?;
        cases += 1;
    }
    if cases < problem.cases.len() {
        let left = count(problem.cases.len() - cases, "case");
        package.notes.push(format!("left out: {left} in no group"));
    }
    write_groups(package, parts)?;
    let mut patterns: Vec<&str> = untidy.iter().map(Regex::as_str).collect();
    patterns.push(if problem.raw { "(?!)" } else { r"[^\n]\Z" });
    Ok(Data { cases, untidy: patterns.join("|") })
}

fn write_groups(package: &Package, parts: &Parts) -> Result<()> {
    let problem = parts.whole.judge.problem;
    let Some(total) = problem.scoring.as_ref().and_then(|it| it.max_score()) else {
        return Ok(());
    };
    if let Some(note) = problem.empty_groups().first() {
        bail!("{note}");
    }
    let whole =
        |flag: &str| format!("on_reject: continue\nrange: 0 {total}\ngrader_flags: {flag}\n");
    package.write("data/testdata.yaml", whole("ignore_sample"))?;
    package.write("data/secret/testdata.yaml", whole("first_error accept_if_any_accepted"))?;
    if problem.cases.iter().any(is_sample) {
        package.write(
            "data/sample/testdata.yaml",
            "on_reject: continue\nrange: 0 0\naccept_score: 0\ngrader_flags: first_error\n",
        )?;
    }
    for (group, Part { folder, .. }) in problem.groups().iter().zip(&parts.groups) {
        let points = group.points();
        let settings = format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n\
             input_validator_flags: \"{folder}\"\n"
        );
        package.write(&format!("data/secret/{folder}/testdata.yaml"), settings)?;
    }
    Ok(())
}
