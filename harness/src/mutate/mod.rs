//! `judge mutate`: would the cases notice a slip in a solution?
//!
//! `cases` runs each mutant on the cases, and `survivors` searches on those that pass.

mod bounds;
mod cases;
mod corners;
mod record;
mod survivors;

pub use record::{MutateReport, Mutated, Survival, Survivor};

use crate::build::Builder;
use crate::execute::{Output, State};
use crate::inputs::{Inputs, Sample, Trials};
use crate::judging::{Executor, Judge, Prepared};
use crate::mutation::{Edit, Mutants, Slips, Spots, grammar_of};
use crate::oracle::{Oracle, Policy, Source};
use crate::project::{CaseFolder, NewCase, Selection, Solution};
use crate::search::Budget;
use anyhow::{Result, anyhow, bail, ensure};
use cases::Suite;
use judge_base::files;
use judge_base::interrupt::{cancelled, interrupted};
use judge_base::progress::Progress;
use judge_languages::syntax::Parsed;
use std::collections::BTreeSet;
use std::time::Duration;
use survivors::{Effort, Searched, TOGETHER};

/// For each group of survivors.
const USUAL_BUDGET: Budget = Budget { trials: Some(20_000), time: Some(Duration::from_secs(3)) };
const FOLDER: &str = "mutants";
const MOST_MUTANTS: usize = 5000;

pub struct Options {
    pub seed: u64,
    /// With the time for all of a solution's survivors. None for the usual one.
    pub budget: Option<Budget>,
    pub saves: bool,
    pub again_flags: Vec<String>,
}

pub fn mutate(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<MutateReport> {
    let mut problems = Vec::new();
    for selection in selections {
        let (judge, chosen) = (Judge::new(selection, builder), choose(selection));
        let blank = || Mutated {
            name: judge.problem.name.clone(),
            cases: judge.problem.cases.len(),
            ..Mutated::default()
        };
        if chosen.is_empty() {
            let error = "it has no solution that should be accepted; add one, or name a file";
            problems.push(Mutated { error: Some(error.to_owned()), ..blank() });
        }
        for solution in chosen.into_iter().take_while(|_| !cancelled()) {
            let mut record = Mutated {
                solution: solution.name.clone(),
                file: files::show(&solution.path),
                ..blank()
            };
            record.error = examine(&judge, solution, options, &mut record, progress)
                .err()
                .map(|it| format!("{it:#}"));
            if !cancelled() {
                problems.push(record);
            }
        }
    }
    Ok(MutateReport { interrupted: interrupted(), seed: options.seed, problems })
}

/// Those that are named; else the reference, or in place of a brute force the first accepted one.
fn choose(Selection { problem, solutions, is_explicit }: &Selection) -> Vec<&Solution> {
    if *is_explicit {
        return solutions.iter().collect();
    }
    let is_fit =
        |it: &&Solution| it.expectation.is_accepted() && crate::build::toolchain_of(it).is_ok();
    problem.reference.iter().chain(solutions).filter(is_fit).take(1).collect()
}

fn examine(
    judge: &Judge,
    solution: &Solution,
    options: &Options,
    record: &mut Mutated,
    progress: &dyn Progress,
) -> Result<()> {
    let name = &solution.name;
    ensure!(
        record.cases > 0,
        "it has no cases; write some with `{}`",
        judge_base::hint::on_problem("gen", &record.name, &[])
    );
    if let Some(path) = judge.helpers.blank_checker() {
        bail!("it has several right answers, so no case can catch a mutant; fill in {path}");
    }
    progress.stage(&format!("building the mutants of {name}"), None);
    let original = judge.prepare(solution, State::Fresh).map_err(|it| anyhow!(it.message))?;
    let mutants = build_mutants(&original)?;
    let all: Vec<u64> = mutants.edits().map(|(number, _)| number).collect();
    ensure!(!all.is_empty(), "{name} has nothing that judge can change; name another solution");
    (record.source, record.mutants) = (original.source().to_owned(), all.len());

    progress.stage(&format!("running the mutants of {name}"), Some(all.len() as u64));
    let oracle = Oracle::new(judge, Policy::for_cases(judge), Vec::new());
    let suite = Suite { original: &original, mutants: &mutants, oracle: &oracle, progress };
    let traps = mutants.spots.iter().map(|it| it.trap);
    let alive: BTreeSet<u64> =
        suite.survivors(all.iter().copied().chain(traps).collect())?.into_iter().collect();
    let survivors: Vec<u64> = all.into_iter().filter(|it| alive.contains(it)).collect();
    record.killed = record.mutants - survivors.len();
    let unreached = mutants.spots.iter().filter(|it| alive.contains(&it.trap));
    record.unreached_lines =
        BTreeSet::from_iter(unreached.flat_map(|it| it.spot.lines.clone())).into_iter().collect();

    let (mut searched, mut missing) = (Searched::default(), Vec::new());
    match Inputs::new(judge) {
        Err(error) => record.notes.push(format!("no search was made: {error:#}")),
        Ok(inputs) => {
            let space = inputs.space.as_ref().filter(|space| !space.is_guessed);
            record.unreached_bounds =
                space.map_or(Vec::new(), |space| bounds::unreached(judge, space));
            if !inputs.uses_generator() {
                record.notes.extend(inputs.doubt().map(str::to_owned));
            }
            missing = corners::missing(&original, &oracle, &inputs, options.seed)?;
            let groups = survivors.len().div_ceil(TOGETHER).max(1) as u32;
            let budget = options.budget.map_or(USUAL_BUDGET, |whole| Budget {
                time: whole.time.map(|time| time / groups),
                ..whole
            });
            let trials = Trials::new(&inputs, options.seed, budget.trials);
            progress.stage(
                &format!("searching on the survivors of {name}"),
                Some(survivors.len() as u64),
            );
            searched =
                survivors::search(&original, &mutants, &survivors, &trials, budget, progress)?;
        }
    }
    let surviving = mutants.edits().filter(|(number, _)| alive.contains(number));
    record.survivors = surviving.map(|(number, slip)| describe(number, slip, &searched)).collect();
    record.missing_corners = missing.iter().map(|corner| corner.name.clone()).collect();
    if options.saves && !cancelled() {
        let saver = Saver { original: &original, oracle: &oracle };
        for find in searched.cover() {
            let first = mutants.edits().find(|(number, _)| find.caught.contains_key(number));
            let name = format!("line-{}", first.map_or(0, |(_, slip)| slip.line));
            let answer = find.test.answer.as_ref().map(Output::to_text).transpose()?;
            saver.save(&name, &find.test.sample, answer, record)?;
        }
        for corner in missing {
            if saver.save(&corner.name, &corner.sample, Some(corner.answer), record)? {
                record.missing_corners.retain(|name| *name != corner.name);
            }
        }
    } else if !searched.cover().is_empty() || !missing.is_empty() {
        let flags = [&["--save".to_owned()], &options.again_flags[..]].concat();
        record.save = Some(judge.problem.hint("mutate", solution, &flags));
    }
    Ok(())
}

fn build_mutants<'a>(original: &Prepared<'a>) -> Result<Mutants<'a>> {
    let (grammar, source) = (grammar_of(original)?, original.source());
    let parsed = Parsed::new(grammar.parser.clone(), source);
    let spots = Spots::find(&grammar, source, parsed.root(), &Slips::new(&grammar, parsed.root()));
    let (name, count) = (&original.solution.name, spots.edit_count());
    ensure!(
        count <= MOST_MUTANTS,
        "{name} has {count} mutants, past the limit of {MOST_MUTANTS}; name a shorter solution"
    );
    Mutants::build(original, spots, false)
}

fn describe(number: u64, slip: &Edit, searched: &Searched) -> Survivor {
    let find = searched.find_of(number);
    let Effort { trials, is_enough } = searched.passed.get(&number).copied().unwrap_or_default();
    let text = |output: Option<&Output>| {
        output.filter(|it| !matches!(it, Output::Nothing))?.to_text().ok()
    };
    let run = find.map(|it| &it.caught[&number]);
    Survivor {
        line: slip.line,
        change: slip.change.clone(),
        status: match find {
            Some(find) if find.is_valid() => Survival::Wrong,
            Some(_) => Survival::Suspect,
            None if is_enough => Survival::Equivalent,
            None => Survival::Inconclusive,
        },
        trials,
        verdict: run.map(|it| it.verdict),
        input: find.map(|it| it.test.sample.input.to_text()),
        expected: text(find.and_then(|it| it.test.answer.as_ref())),
        actual: text(run.and_then(|it| it.output())),
    }
}

struct Saver<'s, 'a> {
    original: &'s Prepared<'a>,
    oracle: &'s Oracle<'a>,
}

impl Saver<'_, '_> {
    /// The answer is the original's. False if the problem's reference disputes it.
    fn save(
        &self,
        name: &str,
        sample: &Sample,
        answer: Option<String>,
        record: &mut Mutated,
    ) -> Result<bool> {
        let (problem, official) = (self.original.judge.problem, self.oracle.answer(sample));
        if self.original.assess(sample.trial(official.output())).verdict.is_fault() {
            let stress = problem.hint("stress", &self.original.solution, &[]);
            record.notes.push(format!(
                "the reference disputes the answer to {name}, so it was not saved; try `{stress}`"
            ));
            return Ok(false);
        }
        let case = NewCase {
            name: format!("{FOLDER}/{name}"),
            input: sample.input.to_text().into_bytes(),
            answer: answer.map(String::into_bytes),
        };
        let folder = CaseFolder::lock(&problem.cases_folder)?;
        let (path, _) = match official.known() {
            Some(known) if known.source == Source::Reference => {
                folder.merge_from_reference(problem, &case)?
            }
            _ => folder.merge(&case)?,
        };
        record.saved.push(files::show(&path));
        Ok(true)
    }
}
