//! Searches for inputs that tell the surviving mutants from the original, and chooses a few that
//! catch them all.

use super::cases::Test;
use crate::inputs::{Trials, Validity};
use crate::judging::{Assessment, Prepared};
use crate::mutation::{Mutant, Mutants};
use crate::oracle::{Oracle, Policy, Slowness, Voters};
use crate::search::{Budget, Failure, Search};
use anyhow::Result;
use judge_base::interrupt::cancelled;
use judge_base::progress::{Progress, Silent};
use judge_base::verdict::Verdict;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// So many survivors are searched at once. They share the original's answers, and each other's finds.
pub const TOGETHER: usize = 8;

/// An input, and how each survivor that it catches fails it.
pub struct Find {
    pub test: Test,
    pub caught: BTreeMap<u64, Assessment>,
}

impl Find {
    pub fn is_valid(&self) -> bool {
        self.test.sample.validity == Validity::Valid
    }
}

#[derive(Default)]
pub struct Searched {
    pub finds: Vec<Find>,
    /// For each survivor that was searched.
    pub passed: BTreeMap<u64, Effort>,
}

#[derive(Default, Clone, Copy)]
pub struct Effort {
    pub trials: u64,
    /// Whether so many passes make it probably equivalent.
    pub is_enough: bool,
}

impl Searched {
    /// The best find for a survivor: a valid one if there is one, and the shortest.
    pub fn find_of(&self, number: u64) -> Option<&Find> {
        let own = self.finds.iter().filter(|it| it.caught.contains_key(&number));
        own.min_by_key(|it| (!it.is_valid(), it.test.sample.input.text().len()))
    }

    /// Valid inputs that between them catch all that any does, chosen greedily.
    pub fn cover(&self) -> Vec<&Find> {
        let (mut chosen, mut caught) = (Vec::new(), BTreeSet::new());
        loop {
            let gain = |find: &Find| find.caught.keys().filter(|it| !caught.contains(*it)).count();
            let useful = self.finds.iter().rev().filter(|it| it.is_valid() && gain(it) > 0);
            let Some(best) = useful.max_by_key(|it| gain(it)) else { return chosen };
            caught.extend(best.caught.keys().copied());
            chosen.push(best);
        }
    }
}

/// `budget` is for each group of survivors.
pub fn search<'a>(
    original: &Prepared<'a>,
    mutants: &Mutants<'a>,
    survivors: &[u64],
    trials: &Trials,
    budget: Budget,
    progress: &dyn Progress,
) -> Result<Searched> {
    let policy = Policy { slowness: Slowness::Avoided, votes_alone: false, reports_ties: false };
    let oracle =
        Oracle::of(Some(Arc::new(Mutant::Original(original))), Voters::new(Vec::new), policy);
    let oracle = oracle.with_interactor(original.judge.problem.interactor.is_some());
    let search = Search::new(trials, &oracle, &Silent);
    let (mut searched, mut left) = (Searched::default(), survivors.to_vec());
    let mut retried = BTreeSet::new();
    while !left.is_empty() && !cancelled() {
        let numbers: Vec<u64> = left.drain(..left.len().min(TOGETHER)).collect();
        let group: Vec<Mutant> = numbers.iter().map(|it| mutants.get(*it)).collect();
        let outcome =
            search.run(&Vec::from_iter(&group), (&[], original.judge.read_mode()), budget)?;
        for ((&number, mutant), mut standing) in numbers.iter().zip(&group).zip(outcome.standings) {
            let is_enough = standing.failure.is_none() && standing.shortfall(trials).is_none();
            searched.passed.insert(number, Effort { trials: standing.trials, is_enough });
            let is_open = !searched.find_of(number).is_some_and(Find::is_valid);
            if is_open && let Some(failure) = standing.failure.take() {
                let failure = search.minimise(mutant, failure, standing.trials)?;
                searched.finds.extend(try_on_all(mutants, survivors, number, failure));
            }
        }
        // Those that failed beside them may have taken their time, so they get one more search.
        let is_settled =
            |number: &u64| searched.passed[number].is_enough || searched.find_of(*number).is_some();
        let (settled, open): (Vec<u64>, Vec<u64>) = numbers.iter().partition(|it| is_settled(it));
        let before = left.len();
        if !settled.is_empty() && budget.time.is_some() {
            left.extend(open.into_iter().filter(|&number| retried.insert(number)));
        }
        left.retain(|number| !searched.find_of(*number).is_some_and(Find::is_valid));
        progress.advance((numbers.len() + before - left.len()) as u64);
    }
    Ok(searched)
}

/// None if the unchanged code fails the input too, so that it shows nothing of a mutant.
fn try_on_all(mutants: &Mutants, survivors: &[u64], own: u64, failure: Failure) -> Option<Find> {
    let answer = failure.answer.map(crate::oracle::Answer::Known).and_then(|it| it.into_output());
    let test = Test::new(mutants, failure.sample, answer).ok()?;
    // A short limit stops a mutant that is only slower, and that is not wrong.
    let is_shown = |run: &Assessment| {
        run.verdict.is_fault()
            && (run.verdict != Verdict::Tle || failure.assessment.verdict == Verdict::Tle)
    };
    let runs = survivors.par_iter().map(|&number| (number, test.run(&mutants.get(number))));
    let caught: BTreeMap<u64, Assessment> = runs.filter(|(_, run)| is_shown(run)).collect();
    caught.contains_key(&own).then_some(Find { test, caught })
}
