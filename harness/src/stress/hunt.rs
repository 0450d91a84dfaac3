//! Takes one problem's solutions from the search to their records.

use super::record::{Counterexample, Coverage, Stressed};
use super::save::save_if_sound;
use super::{Find, Options, Panel, Supply, minimise, search, slowest};
use crate::check::Contestant;
use crate::progress::Progress;
use crate::text::count;
use crate::verdict::Verdict;
use anyhow::{Result, ensure};

/// Below this a search has seen little but the tiny inputs.
const FEW_TRIALS: u64 = 500;

#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub panel: &'a Panel<'a>,
    pub supply: &'a Supply,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

impl Hunt<'_> {
    /// A record for each entrant, and one for the reference if it failed itself.
    pub fn failures(
        self,
        entrants: &[&Contestant],
        coverage: &mut Coverage,
    ) -> Result<Vec<Stressed>> {
        let Self { panel, supply, options, progress } = self;
        let outcome = search(panel, supply, entrants, options.budget, progress)?;
        coverage.trials = outcome.trials;
        coverage.covered =
            [supply.describe(outcome.trials, outcome.largest), panel.notes()].concat();
        // A search that ends at its finds stops wherever the threads are, so it has no steady count.
        let is_whole = outcome.standings.iter().any(|standing| standing.find.is_none());
        if let Some((dropped, how)) = panel.dropped().filter(|_| is_whole) {
            ensure!(
                panel.has_compared(),
                "the reference fails on every input, so nothing was compared; {how}"
            );
            coverage.dropped = dropped;
            let inputs = count(dropped as usize, "input");
            coverage.covered.push(format!(
                "the reference failed on {inputs}, which were dropped as invalid; {how}"
            ));
        }
        if is_whole
            && outcome.trials < FEW_TRIALS
            && options.budget.trials.is_none_or(|most| outcome.trials < most / 2)
        {
            coverage.covered.push("that is few trials; --time 60s searches longer".to_owned());
        }
        let mut records = Vec::new();
        for (contestant, standing) in entrants.iter().zip(outcome.standings) {
            let mut record = self.record(contestant, standing.trials);
            record.leaks_state = standing.leaks_state;
            record.verdict = if panel.has_compared() { Verdict::Ac } else { Verdict::Ran };
            if let Some(find) = standing.find {
                self.shrink(panel, contestant, find, &mut record)?;
            }
            records.push(record);
        }
        if let Some((reference, find)) = panel.reference_failure()
            && !entrants.iter().any(|entrant| panel.is_reference(entrant))
        {
            let mut record = self.record(reference, 0);
            self.shrink(&Panel::empty(panel.arena), reference, find, &mut record)?;
            records.push(record);
        }
        Ok(records)
    }

    pub fn slowest(
        self,
        entrants: &[&Contestant],
        coverage: &mut Coverage,
    ) -> Result<Vec<Stressed>> {
        let Self { panel, supply, options, progress } = self;
        let budget = options.budget.shared_by(entrants.len());
        let mut records = Vec::new();
        for contestant in entrants {
            let (find, trials) =
                slowest::climb(panel, supply, contestant, budget, options.seed, progress)?;
            coverage.trials += trials;
            let mut record = self.record(contestant, trials);
            record.verdict = find.assessment.verdict;
            let example = Some(self.example(contestant, &find, false)?);
            if record.verdict.is_fault() {
                record.counterexample = example;
            } else {
                record.slowest = example;
            }
            records.push(record);
        }
        Ok(records)
    }

    fn record(self, contestant: &Contestant, trials: u64) -> Stressed {
        Stressed {
            trials,
            ..Stressed::new(&self.panel.arena.problem.name, &contestant.solution, None)
        }
    }

    fn shrink(
        self,
        panel: &Panel,
        contestant: &Contestant,
        find: Find,
        record: &mut Stressed,
    ) -> Result<()> {
        self.progress.stage(&format!("shrinking for {}", contestant.solution.name), None);
        let (find, is_minimal) = minimise(panel, self.supply, contestant, find, self.progress)?;
        record.verdict = find.assessment.verdict;
        record.counterexample = Some(self.example(contestant, &find, is_minimal)?);
        Ok(())
    }

    fn example(
        self,
        contestant: &Contestant,
        find: &Find,
        is_minimal: bool,
    ) -> Result<Counterexample> {
        let mut example = Counterexample::new(contestant, find, is_minimal)?;
        let is_doubtful = self.supply.doubt().is_some();
        save_if_sound(self.panel.arena, contestant, find, is_doubtful, self.options, &mut example)?;
        Ok(example)
    }
}
