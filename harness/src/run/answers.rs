//! Asks the reference for the answers that cases lack.

use crate::check::{Answer, Arena, Oracle, Trial};
use crate::process::cancelled;
use crate::progress::Progress;
use crate::project::Case;
use std::collections::HashMap;

/// By the case's name.
pub type Answers<'a> = HashMap<&'a str, Answer>;

pub fn find<'a>(arena: &Arena, cases: &[&'a Case], progress: &dyn Progress) -> Answers<'a> {
    let is_needed = arena.reference().is_some() && arena.problem.interactor.is_none();
    let open: Vec<&Case> =
        cases.iter().copied().filter(|case| is_needed && case.answers.is_empty()).collect();
    if open.is_empty() {
        return Answers::new();
    }
    progress.stage("asking the reference", Some(open.len() as u64));
    let oracle = Oracle::new(arena);
    let ask = |&case: &&'a Case| {
        let input = arena.input_of(case).ok().filter(|_| !cancelled())?;
        let answer = oracle.answer(Trial { case: Some(case), ..Trial::new(&input, None) });
        progress.advance(1);
        Some((case.name.as_str(), answer))
    };
    oracle.for_each(&open, |case| case.input_size(), ask).into_iter().flatten().collect()
}
