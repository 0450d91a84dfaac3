//! Counts which solutions agree on an input.

use super::{Arena, Contestant, Input, Trial};
use crate::execute::Output;
use crate::verdict::Verdict;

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
