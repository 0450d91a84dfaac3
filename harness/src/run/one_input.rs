//! `judge run --input`: solutions on one input, to see what they produce.

use super::record::{CaseRecord, Detail};
use super::{Options, ProblemRecord, Round, RunReport};
use crate::build::Builder;
use crate::check::{Arena, Evidence, Input, Trial};
use crate::execute::Output;
use crate::process::interrupted;
use crate::project::{Selection, Solution};
use anyhow::{Result, bail};
use rayon::prelude::*;

pub fn on_input(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    name: &str,
    bytes: Vec<u8>,
) -> Result<RunReport> {
    let [Selection { problem, solutions, .. }] = selections else {
        bail!("--input is for one problem; name it, or one of its solutions")
    };
    let input = Input::Text(problem.reading(false).apply(bytes));
    let arena = Arena::new(problem, builder).with_samples(std::slice::from_ref(&input));
    let round = Round::new(arena, solutions, options);
    let judge = |solution: &Solution| {
        let built = round.prepare(solution);
        let mut record = round.record(solution, &built);
        if let Ok(contestant) = &built {
            let trial = Trial::new(&input, None);
            let assessment = round.arena.assess(contestant, trial);
            let output = assessment.output().map(Output::to_text).transpose()?;
            let detail = Detail {
                file: name.to_owned(),
                evidence: Evidence::gather(contestant, trial, &assessment),
                output,
            };
            record.cases.push(CaseRecord {
                detail: Some(Box::new(detail)),
                ..CaseRecord::new("input", &assessment)
            });
            record.conclude(false);
        }
        Ok(record)
    };
    let solutions = solutions.par_iter().map(judge).collect::<Result<_>>()?;
    Ok(RunReport {
        interrupted: interrupted(),
        problems: vec![ProblemRecord { cases: 1, all_cases: false, ..round.describe() }],
        solutions,
        ..RunReport::default()
    })
}
