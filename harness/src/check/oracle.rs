//! Answers for inputs that have none: from the reference, and beyond a brute force's reach from
//! two accepted solutions that agree.

use super::{Arena, Contestant, Input, Trial};
use crate::build::Unbuilt;
use crate::execute::{Output, State};
use crate::project::Solution;
use crate::verdict::Verdict;
use std::sync::OnceLock;

pub enum Answer {
    Known(Output),
    /// Nobody can say, for this reason.
    Unknown(String),
    /// The reference is broken.
    Failed(String),
}

pub struct Oracle<'a> {
    arena: &'a Arena<'a>,
    reference: OnceLock<Option<Result<Contestant, Unbuilt>>>,
    accepted: OnceLock<Vec<Contestant>>,
}

impl<'a> Oracle<'a> {
    pub fn new(arena: &'a Arena<'a>) -> Self {
        Self { arena, reference: OnceLock::new(), accepted: OnceLock::new() }
    }

    pub fn reference(&self) -> Option<&Result<Contestant, Unbuilt>> {
        self.reference
            .get_or_init(|| {
                self.arena.reference().map(|reference| self.arena.prepare(reference, State::Fresh))
            })
            .as_ref()
    }

    pub fn is_brute_force(&self) -> bool {
        self.arena.reference().is_some_and(|reference| reference.expectation.is_too_slow())
    }

    /// The solutions other than the reference that should be accepted and can be built.
    pub fn accepted(&self) -> &[Contestant] {
        self.accepted.get_or_init(|| {
            let is_other = |solution: &&Solution| {
                self.arena.reference().is_none_or(|reference| reference.path != solution.path)
            };
            let accepted = self
                .arena
                .problem
                .solutions
                .iter()
                .filter(is_other)
                .filter(|solution| solution.expectation.is_accepted());
            accepted
                .filter_map(|solution| self.arena.prepare(solution, State::Fresh).ok())
                .collect()
        })
    }

    /// The reference's own answer. None where it is a brute force and runs out of time.
    pub fn ask_reference(&self, trial: Trial) -> Option<Answer> {
        let reference = match self.reference() {
            Some(Ok(reference)) => reference,
            Some(Err(unbuilt)) if unbuilt.verdict == Verdict::Skip => {
                return Some(Answer::Unknown(format!(
                    "the reference is skipped: {}",
                    unbuilt.message
                )));
            }
            Some(Err(unbuilt)) => {
                return Some(Answer::Failed(format!(
                    "the reference cannot be built: {}",
                    unbuilt.message
                )));
            }
            None => return Some(Answer::Unknown("the problem has no reference".to_owned())),
        };
        let assessment = self.arena.assess(reference, Trial { answer: None, ..trial });
        let reason = assessment.message.clone().unwrap_or_default();
        Some(match assessment.verdict {
            Verdict::Tle | Verdict::Mle if self.is_brute_force() => return None,
            Verdict::Skip => Answer::Unknown(reason),
            Verdict::Je => Answer::Failed(reason),
            verdict if verdict.is_fault() => Answer::Failed(format!(
                "the reference {} gets {verdict}: {reason}",
                reference.solution.name
            )),
            _ => Answer::Known(assessment.into_output().unwrap_or_default()),
        })
    }

    /// The output that more accepted solutions share than any other, if at least two do.
    pub fn consensus(&self, input: &Input) -> Option<Output> {
        let run = |contestant| {
            Some((
                contestant,
                self.arena.assess(contestant, Trial::new(input, None)).into_output()?,
            ))
        };
        let tally = self.arena.tally(input, self.accepted().iter().filter_map(run).collect())?;
        (tally.voters.len() >= 2 && !tally.is_tied).then_some(tally.output)
    }

    pub fn beyond_reach(&self, input: &Input) -> Answer {
        let reason = "it is too large for the reference, and no two accepted solutions agree on it";
        self.consensus(input).map_or_else(|| Answer::Unknown(reason.to_owned()), Answer::Known)
    }

    pub fn answer(&self, trial: Trial) -> Answer {
        self.ask_reference(trial).unwrap_or_else(|| self.beyond_reach(trial.input))
    }
}

/// The output that the most solutions gave; of several such, the first.
pub struct Tally {
    pub output: Output,
    pub voters: Vec<String>,
    pub is_tied: bool,
}

impl Arena<'_> {
    pub fn tally(&self, input: &Input, ballots: Vec<(&Contestant, Output)>) -> Option<Tally> {
        let mut camps: Vec<Tally> = Vec::new();
        for (voter, output) in ballots {
            let agrees = |camp: &&mut Tally| {
                self.compare(voter, Trial::new(input, Some(&camp.output)), &output)
                    .is_ok_and(|it| it.verdict == Verdict::Ac)
            };
            let voters = vec![voter.solution.name.clone()];
            match camps.iter_mut().find(agrees) {
                Some(camp) => camp.voters.extend(voters),
                None => camps.push(Tally { output, voters, is_tied: false }),
            }
        }
        camps.sort_by_key(|camp| std::cmp::Reverse(camp.voters.len()));
        let is_tied =
            camps.get(1).is_some_and(|second| second.voters.len() == camps[0].voters.len());
        camps.into_iter().next().map(|camp| Tally { is_tied, ..camp })
    }
}
