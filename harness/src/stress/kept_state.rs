//! A function that fails only after earlier calls, on a site that makes all calls in one process.

use super::problem::ProblemStress;
use crate::inputs::{Sample, Validity};
use crate::judging::{Executor, Prepared};
use crate::search::{Counterexample, Failure, Leak};
use anyhow::Result;

/// How many single earlier calls are tried in place of all of them.
const MOST_TRIED: usize = 16;

impl ProblemStress<'_, '_> {
    /// Repeats the calls in a new process, with as few earlier ones as will do. None where the
    /// site keeps no state, or the failure does not come again.
    pub fn failure_by_kept_state(
        &self,
        solution: &Prepared,
        leak: &Leak,
    ) -> Result<Option<Counterexample>> {
        let Some((last, earlier)) = leak.inputs.split_last() else { return Ok(None) };
        let validity = self.search.validate(last)?;
        if validity == Validity::Invalid {
            return Ok(None);
        }
        let answer = self.search.oracle.answer(last);
        let singles = earlier.iter().rev().take(MOST_TRIED).map(std::slice::from_ref);
        for before in singles.chain([earlier]) {
            let Some(keeping) = solution.keeping_state_as_on_site() else { return Ok(None) };
            for sample in before {
                keeping.assess(sample.trial(None));
            }
            if let Some(run) = keeping.failure_after_earlier_calls(last.trial(answer.output())) {
                let failure = Failure::new(Sample { validity, ..last.clone() }, Some(answer), run);
                let mut example =
                    Counterexample::new(solution, &failure, self.search.trials.inputs)?;
                example.after = before.iter().map(|sample| sample.input.to_text()).collect();
                example.unsaved = example.obstacle().map(str::to_owned);
                return Ok(Some(example));
            }
        }
        Ok(None)
    }
}
