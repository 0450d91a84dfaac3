//! Tries the reference on the stored cases, before its word is taken on generated ones.

use super::{Contestant, Oracle, Trial, read_case};
use crate::files;
use crate::project::Case;
use crate::verdict::Verdict;
use anyhow::{Result, bail};

/// The most bytes of a case that a brute force is asked about.
const SMALL: u64 = 1000;

impl Oracle<'_> {
    fn small_answered_cases(&self) -> impl Iterator<Item = &Case> {
        let cases = self.arena.problem.cases.iter();
        cases.filter(|case| !case.answers.is_empty() && case.input_size() < SMALL)
    }

    /// Fails if the reference crashes on one of the first cases, which are known to be valid.
    pub fn refuse_crashing_reference(&self) -> Result<()> {
        const CASES_TRIED: usize = 3;
        let Some(reference) = self.sound_reference()? else { return Ok(()) };
        for case in self.small_answered_cases().take(CASES_TRIED) {
            let Ok(input) = self.arena.input_of(case) else { continue };
            let assessment = self.arena.assess(reference, Trial::new(&input, None));
            if let (Verdict::Re, Some(how)) = (assessment.verdict, assessment.message) {
                let (name, file) = (&reference.solution.name, files::show(&case.input));
                bail!("the reference {name} crashes on {file}, so it cannot be trusted: {how}");
            }
        }
        Ok(())
    }

    /// Fails if a stored answer sides with `accused` against the reference.
    pub fn refuse_refuted_reference(&self, accused: &Contestant) -> Result<()> {
        const CASES_TRIED: usize = 10;
        let Some(reference) = self.sound_reference()? else { return Ok(()) };
        for case in self.small_answered_cases().take(CASES_TRIED) {
            let Ok((input, answer)) = read_case(case, self.arena.reading()) else { continue };
            let trial = Trial { case: Some(case), ..Trial::new(&input, answer.as_ref()) };
            let assessment = self.arena.assess(reference, trial);
            match assessment.verdict {
                Verdict::Wa if self.arena.assess(accused, trial).verdict == Verdict::Ac => bail!(
                    "the reference {} gets WA on {}, which {} passes: {}\n\
                     mend the reference, or that case's answer",
                    reference.solution.name,
                    files::show(&case.input),
                    accused.solution.name,
                    assessment.message.unwrap_or_default()
                ),
                // Each further time-out would cost the whole limit again.
                Verdict::Tle => break,
                _ => {}
            }
        }
        Ok(())
    }
}
