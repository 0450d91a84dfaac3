//! Asks the reference for the answers that cases lack.

use crate::check::{Answer, Arena, Input, Oracle, Trial};
use crate::progress::Progress;
use crate::project::Case;
use rayon::prelude::*;
use std::collections::HashMap;

/// After so many time-outs in a row, a brute force is spared much larger inputs.
const PATIENCE: usize = 2;

/// By the case's name.
pub type Answers<'a> = HashMap<&'a str, Answer>;

pub fn find<'a>(arena: &Arena, cases: &[&'a Case], progress: &dyn Progress) -> Answers<'a> {
    let is_needed = arena.reference().is_some() && arena.problem.interactor.is_none();
    let mut open: Vec<&Case> =
        cases.iter().copied().filter(|case| is_needed && case.answers.is_empty()).collect();
    if open.is_empty() {
        return Answers::new();
    }
    progress.stage("asking the reference", Some(open.len() as u64));
    let oracle = Oracle::new(arena);
    let ask = |case: &'a Case, how: &mut dyn FnMut(Trial) -> Answer| {
        let input = Input::Text(
            case.read_input(arena.problem.raw).ok().filter(|_| !crate::process::cancelled())?,
        );
        let answer = how(Trial { case: Some(case), ..Trial::new(&input, None) });
        progress.advance(1);
        Some((case.name.as_str(), answer))
    };
    if !oracle.is_brute_force() {
        return open
            .into_par_iter()
            .filter_map(|case| ask(case, &mut |trial| oracle.answer(trial)))
            .collect();
    }
    open.sort_by_cached_key(|case| case.input_size());
    let (mut time_outs, mut size_at_time_out) = (0, 0);
    let mut in_order = |trial: Trial| {
        // A longer input is surely harder only when it is much longer.
        let size = trial.input.text().len();
        if time_outs >= PATIENCE && size > 2 * size_at_time_out + 100 {
            return oracle.beyond_reach(trial.input);
        }
        let answer = oracle.ask_reference(trial);
        time_outs = if answer.is_some() { 0 } else { time_outs + 1 };
        size_at_time_out = if time_outs == 1 { size } else { size_at_time_out };
        answer.unwrap_or_else(|| oracle.beyond_reach(trial.input))
    };
    open.into_iter().filter_map(|case| ask(case, &mut in_order)).collect()
}
