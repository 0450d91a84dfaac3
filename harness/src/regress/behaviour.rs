//! Searches for a generated input on which old and new differ.

use super::record::{Compared, Difference};
use crate::check::{Answer, Arena, Contestant, Oracle, Trial};
use crate::execute::Output;
use crate::progress::Progress;
use crate::stress::{Budget, Counterexample, Find, Panel, Supply, minimise, search};
use crate::verdict::Verdict;
use anyhow::Result;
use std::time::Duration;

const SEARCH_TIME: Duration = Duration::from_secs(4);

pub fn compare(
    arena: &Arena,
    supply: &Supply,
    trials: u64,
    [old, new]: [&Contestant; 2],
    compared: &mut Compared,
    progress: &dyn Progress,
) -> Result<()> {
    let oracle = Oracle::new(arena);
    // A reference that has itself changed cannot rule on the change.
    let is_reference = arena.problem.is_reference(&new.solution);
    let differ_from = |authority: &Contestant| -> Result<Option<Difference>> {
        let panel = Panel::new(arena, Some(authority), false, None, &[], false);
        let Some(find) = search(
            &panel,
            supply,
            &[new],
            Budget { trials: Some(trials), time: Some(SEARCH_TIME) },
            progress,
        )?
        .standings
        .remove(0)
        .find
        else {
            return Ok(None);
        };
        // Slowness is for the timing to report.
        if matches!(find.assessment.verdict, Verdict::Tle | Verdict::Mle)
            && find.input.text().len() > 1000
        {
            return Ok(None);
        }
        let (find, is_minimal) = minimise(&panel, supply, new, find, progress)?;
        let truth = match is_reference {
            true => oracle.consensus(&find.input),
            false => Some(oracle.answer(Trial::new(&find.input, None))).and_then(|answer| {
                if let Answer::Known(output) = answer { Some(output) } else { None }
            }),
        };
        let passes = |version| {
            truth.as_ref().map(|truth| {
                arena.assess(version, Trial::new(&find.input, Some(truth))).verdict == Verdict::Ac
            })
        };
        let right = passes(old).zip(passes(new)).map(|(old, new)| {
            [["neither", "new"], ["old", "both"]][usize::from(old)][usize::from(new)].to_owned()
        });
        let find =
            Find { answer: arena.assess(old, Trial::new(&find.input, None)).into_output(), ..find };
        let reference_answer = truth.as_ref().map(Output::to_text).transpose()?;
        Ok(find
            .answer
            .is_some()
            .then(|| Counterexample::new(new, &find, is_minimal))
            .transpose()?
            .map(|example| Difference { example, right, reference_answer }))
    };
    let is = |difference: &Difference, side: &str| difference.right.as_deref() == Some(side);
    compared.behaviour = differ_from(old)?;
    // A fix that was found first could hide a break.
    if let (Some(true), Some(Ok(reference))) = (
        compared.behaviour.as_ref().map(|first| is(first, "new") && !is_reference),
        oracle.reference(),
    ) {
        compared.behaviour = differ_from(reference)?
            .filter(|second| is(second, "old"))
            .or(compared.behaviour.take());
    }
    if let Some(difference) = &compared.behaviour {
        compared.notes.extend(supply.doubt());
        if !is(difference, "new") && !is(difference, "both") {
            compared.flag("behaviour");
        }
    }
    Ok(())
}
