//! Tries the reference and the voters on the stored cases, before their word is taken on others.

use super::Oracle;
use crate::execute::{Input, Output, State};
use crate::judging::{Executor, Judge, Prepared, Trial, read_case};
use crate::project::{Case, Solution};
use anyhow::{Result, bail};
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_base::verdict::Verdict;

/// The most bytes of a case that a brute force is asked about.
const SMALL: u64 = 1000;
/// More voters cost time on every input, and change few votes.
const MOST_OTHER_VOTERS: usize = 8;

struct Example<'a> {
    case: &'a Case,
    input: Input,
    answer: Option<Output>,
}

impl Example<'_> {
    fn trial(&self) -> Trial<'_> {
        Trial { case: Some(self.case), ..Trial::new(&self.input, self.answer.as_ref()) }
    }
}

/// The first small cases that have answers which are not in question.
fn examples<'a>(judge: &Judge<'a>, most: usize) -> Vec<Example<'a>> {
    let is_sound = |case: &&Case| {
        !case.answers.is_empty() && case.input_size() < SMALL && judge.review_of(case).is_none()
    };
    let read = |case| {
        let (input, answer) = read_case(case, judge.read_mode()).ok()?;
        Some(Example { case, input, answer })
    };
    judge.problem.cases.iter().filter(is_sound).take(most).filter_map(read).collect()
}

/// The problem's other accepted solutions that pass its first cases, and then those on trial.
pub(super) fn voters<'a>(judge: &'a Judge<'a>, on_trial: &[&Solution]) -> Vec<Prepared<'a>> {
    let (problem, examples) = (judge.problem, examples(judge, 3));
    let prepare = |solution: &Solution| {
        if problem.is_reference(solution) {
            None
        } else {
            judge.prepare(solution, State::Fresh).ok()
        }
    };
    let is_other = |it: &&Solution| {
        it.expectation.is_accepted() && on_trial.iter().all(|own| own.path != it.path)
    };
    let passes =
        |voter: &Prepared| !examples.iter().any(|it| voter.assess(it.trial()).verdict.is_fault());
    let others = problem.solutions.iter().filter(is_other).filter_map(prepare).filter(passes);
    others.take(MOST_OTHER_VOTERS).chain(on_trial.iter().copied().filter_map(prepare)).collect()
}

impl Oracle<'_> {
    /// Fails if the reference crashes on one of the first cases, which are known to be valid.
    pub fn refuse_crashing_reference(&self, deadline: Deadline) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        for example in examples(reference.judge, 3) {
            let run = reference.assess(example.trial().until(deadline));
            if run.verdict.is_pass() {
                self.reach.note_answer(0, Some(run.cpu()));
            }
            if let (Verdict::Re, Some(how)) = (run.verdict, run.message) {
                let (name, file) = (&reference.solution.name, files::show(&example.case.input));
                bail!("the reference {name} crashes on {file}, so it cannot be trusted: {how}");
            }
        }
        Ok(())
    }

    /// Fails if a stored answer sides with `accused` against the reference.
    pub fn refuse_refuted_reference(&self, accused: &Prepared) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        for example in examples(reference.judge, 10) {
            let run = reference.assess(example.trial());
            match run.verdict {
                Verdict::Wa if accused.assess(example.trial()).verdict == Verdict::Ac => bail!(
                    "the reference {} gets WA on {}, which {} passes: {}\n\
                     mend the reference, or that case's answer",
                    reference.solution.name,
                    files::show(&example.case.input),
                    accused.solution.name,
                    run.message.unwrap_or_default()
                ),
                // Each further time-out would cost the whole limit again.
                Verdict::Tle => break,
                _ => {}
            }
        }
        Ok(())
    }
}
