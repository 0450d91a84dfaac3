//! `judge run --input`: solutions on one input, to see what they produce.

use super::record::{CaseRecord, Detail};
use super::{Options, RunReport, describe, new_record, prepare};
use crate::build::Builder;
use crate::check::{Arena, Evidence, Input, Trial};
use crate::execute::Output;
use crate::process::interrupted;
use crate::project::{Selection, Solution};
use crate::text::normalise;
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
    let input = Input::Text(if problem.raw { bytes } else { normalise(bytes) });
    let arena = Arena::new(problem, builder).with_samples(std::slice::from_ref(&input));
    let judge = |solution: &Solution| {
        let built = prepare(&arena, solution, options);
        let mut record = new_record(&arena, solution, &built, options);
        if let Ok(contestant) = &built {
            let trial = Trial::new(&input, None);
            let assessment = arena.assess(contestant, trial);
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
        problems: vec![describe(&arena, 1, Vec::new())],
        solutions,
        ..RunReport::default()
    })
}
