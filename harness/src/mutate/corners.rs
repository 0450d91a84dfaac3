//! The corners of the constraints that no case comes near. Slips in other methods than the
//! original's hide there, so no mutant shows that they are missing.

use crate::inputs::{Inputs, Sample, Validity};
use crate::judging::{Executor, Prepared};
use crate::oracle::Oracle;
use anyhow::Result;
use judge_base::interrupt::{Deadline, cancelled};
use judge_base::verdict::Verdict;
use judge_space::generate::{Means, Random, corners, generate};

pub struct Missing {
    /// As `gen` would call its case.
    pub name: String,
    pub sample: Sample,
    /// The original's.
    pub answer: String,
}

/// Those that put numbers at their bounds, and that are valid and within the original's reach.
pub fn missing(
    original: &Prepared,
    oracle: &Oracle,
    inputs: &Inputs,
    seed: u64,
) -> Result<Vec<Missing>> {
    let (judge, Some(space)) = (original.judge, inputs.own_space()) else { return Ok(Vec::new()) };
    let (model, mut missing) = (&space.model, Vec::new());
    let cases = judge.problem.cases.iter().filter_map(|case| judge.input_of(case).ok());
    let instances = cases.filter_map(|input| space.instance(&input).ok());
    let mut reached: Vec<Means> = instances.map(|instance| Means::of(model, &instance)).collect();
    for corner in corners(model).into_iter().filter(|it| it.is_of_bounds && !cancelled()) {
        let plan = corner.plan(model.sizes().high as u64);
        let Ok(instance) = generate(model, plan, &mut Random::new(seed, 0)) else { continue };
        let means = Means::of(model, &instance);
        if reached.iter().any(|known| known.is_near(&means)) {
            continue;
        }
        let sample = Inputs::of_instance(space, instance);
        if inputs.validate(&sample, Deadline::NONE)? != Validity::Valid {
            continue;
        }
        let run = original.assess(sample.trial(None));
        if run.verdict == Verdict::Tle {
            break;
        }
        let Some(output) = run.into_output() else { continue };
        if space.answer_complaint(&output).is_none() && !oracle.overflows(space, &sample) {
            reached.push(means);
            let name = format!("max-{}", corner.name);
            missing.push(Missing { name, sample, answer: output.to_text()? });
        }
    }
    Ok(missing)
}
