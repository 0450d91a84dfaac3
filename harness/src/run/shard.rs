//! Splits a run among machines, and puts the parts together again.

use super::record::{RunReport, SolutionRecord};
use crate::text::natural_order;
use crate::verdict::Verdict;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 100_000)
            .ok_or("write it as K/N with K from 1 to N, like 2/4")
    }
}

impl Shard {
    /// Cases are dealt in turn. The problem's name picks who starts, so that small problems spread.
    pub fn takes(&self, problem: &str, position: usize) -> bool {
        let start = usize::from(blake3::hash(problem.as_bytes()).as_bytes()[0]);
        (start + position) % self.count == self.index - 1
    }
}

/// Merges all the shards of one run, or the reports of runs on different solutions.
pub fn merge(parts: Vec<(String, RunReport)>) -> Result<RunReport> {
    let (first_name, first) = (parts[0].0.clone(), &parts[0].1);
    let (count, fingerprint) = (first.shard.map(|shard| shard.count), first.fingerprint.clone());
    for (name, part) in &parts {
        let matches =
            part.shard.map(|shard| shard.count) == count && part.fingerprint == fingerprint;
        ensure!(
            matches,
            "{name} and {first_name} are not parts of one run; run every shard with the same files, options and N"
        );
    }
    for index in 1..=count.unwrap_or(0) {
        match &parts
            .iter()
            .filter(|(_, part)| part.shard.is_some_and(|shard| shard.index == index))
            .collect::<Vec<_>>()[..]
        {
            [_] => {}
            [] => bail!("shard {index}/{} is missing; name its report too", count.unwrap_or(0)),
            [(one, _), (other, _), ..] => {
                bail!("{one} and {other} are both shard {index}; name each shard once")
            }
        }
    }
    let mut whole = RunReport::default();
    for (name, part) in parts {
        whole.interrupted |= part.interrupted;
        for problem in part.problems {
            if !whole.problems.iter().any(|known| known.name == problem.name) {
                whole.problems.push(problem);
            }
        }
        for solution in part.solutions {
            match whole
                .solutions
                .iter_mut()
                .find(|known| known.problem == solution.problem && known.name == solution.name)
            {
                None => whole.solutions.push(solution),
                Some(known) if count.is_some() => join(known, solution, &name)?,
                Some(_) => bail!(
                    "{name} repeats {}/{}; merge the shards of one run, or runs of different solutions",
                    solution.problem,
                    solution.name
                ),
            }
        }
    }
    whole.problems.sort_by(|a, b| natural_order(&a.name, &b.name));
    for solution in
        whole.solutions.iter_mut().filter(|solution| count.is_some() && !solution.cases.is_empty())
    {
        let problem = whole.problems.iter().find(|problem| problem.name == solution.problem);
        solution.cases.sort_by_key(|case| case.position);
        let is_complete = solution
            .cases
            .iter_mut()
            .map(|case| case.position.take())
            .eq((0..problem.map_or(0, |it| it.cases as u32)).map(Some));
        ensure!(
            is_complete,
            "the shards do not hold every case of {}/{}; run them again on like machines",
            solution.problem,
            solution.name
        );
        solution.conclude(problem.is_some_and(|problem| problem.all_cases));
    }
    whole.solutions.sort_by(|a, b| natural_order(&a.problem, &b.problem));
    Ok(whole)
}

fn join(known: &mut SolutionRecord, part: SolutionRecord, file: &str) -> Result<()> {
    let is_unbuilt = |solution: &SolutionRecord| {
        solution.cases.is_empty() && matches!(solution.verdict, Verdict::Ce | Verdict::Je)
    };
    ensure!(
        is_unbuilt(known) == is_unbuilt(&part),
        "{}/{} builds in some shards and not in others; see {file}",
        part.problem,
        part.name
    );
    known.cases.extend(part.cases);
    Ok(())
}
