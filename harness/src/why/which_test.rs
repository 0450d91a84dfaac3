//! In a file of several tests, the first that goes wrong.

use super::probes::Probe;
use super::record::FailingTest;
use crate::execute::Output;
use crate::inputs::Inputs;
use crate::judging::{Executor, Prepared, Trial};
use crate::search::Search;

/// It runs the file's beginnings, since a test may fail only after the earlier ones.
pub fn first_failing(original: &Prepared, search: &Search, probe: &Probe) -> Option<FailingTest> {
    let space = search.trials.inputs.space.as_ref()?;
    let instance = space.instance(&probe.sample.input).ok()?;
    let count = space.model.test_count(&instance).filter(|count| *count > 1)?;
    let part = |tests| Inputs::of_instance(space, space.model.with_tests(&instance, tests));
    let passes = |&length: &usize| {
        let sample = part(0..length);
        let trial = sample.trial(None).until(search.end);
        let Some(output) = original.assess(trial).into_output() else { return false };
        let answer = search.oracle.answer_by(&sample, search.end).into_output();
        let answer = answer.or_else(|| beginning(probe.answer.as_ref()?, &output));
        let compared = original.compare(Trial { answer: answer.as_ref(), ..trial }, &output);
        compared.is_ok_and(|it| it.verdict.is_pass())
    };
    let number = 1 + Vec::from_iter(1..count).partition_point(passes);
    let input = part(number - 1..number).input.to_text();
    (!search.end.has_passed()).then_some(FailingTest { number, of: count, input })
}

/// As many of the answer's lines as the output has, and at least one.
fn beginning(answer: &Output, output: &Output) -> Option<Output> {
    let lines = output.to_text().ok()?.lines().count().max(1);
    let text: String = answer.to_text().ok()?.split_inclusive('\n').take(lines).collect();
    Some(Output::Text(text.into_bytes()))
}
