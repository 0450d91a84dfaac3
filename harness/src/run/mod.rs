//! `judge run`: every chosen solution on every chosen case.

mod answers;
mod heat;
mod one_input;
mod record;
mod reuse;
mod shard;

pub use one_input::on_input;
pub use record::{CaseRecord, ProblemRecord, RunReport, SolutionRecord};
pub use shard::{Shard, merge};

use crate::build::{Builder, Unbuilt};
use crate::check::{Arena, Contestant};
use crate::execute::State;
use crate::files;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Case, Problem, Selection, Solution};
use crate::text::shell_word;
use crate::text::units::{show_limit, to_millis};
use crate::verdict::Verdict;
use anyhow::{Context, Result, ensure};
use heat::Heat;
use rayon::prelude::*;
use record::Rules;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

#[derive(Default, Clone)]
pub struct Options {
    pub case_patterns: Vec<String>,
    pub fail_fast: bool,
    pub strict: bool,
    pub reuses: bool,
    /// A new process for every case, in place of warm workers.
    pub cold: bool,
    pub shard: Option<Shard>,
    /// The flags that a command needs to mean the same when it is typed again.
    pub again_flags: Vec<String>,
    /// Cases to judge before the others, as their problem and name.
    pub first: Vec<(String, String)>,
}

/// A problem while it is being judged.
struct Round<'a> {
    arena: Arena<'a>,
    solutions: &'a [Solution],
    cases: Vec<&'a Case>,
    notes: Vec<String>,
}

pub fn run(
    selections: &[Selection],
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<RunReport> {
    let is_wanted = case_filter(&options.case_patterns)?;
    let mut rounds: Vec<Round> = Vec::new();
    for Selection { problem, solutions, .. } in selections {
        let cases: Vec<&Case> = problem.cases.iter().filter(|case| is_wanted(&case.name)).collect();
        if !cases.is_empty() || options.case_patterns.is_empty() {
            let notes = problem.package.iter().flat_map(|package| package.notes.clone()).collect();
            let mut round = Round { arena: Arena::new(problem, builder), solutions, cases, notes };
            derive_time_limit(&mut round, progress);
            rounds.push(round);
        }
    }
    ensure!(
        !rounds.is_empty() || selections.is_empty(),
        "no case matches `{}`; a case's name is its path below the problem, without the extension",
        options.case_patterns.join("` or `")
    );
    let solutions = judge(&rounds, options, progress);
    Ok(RunReport {
        interrupted: interrupted(),
        shard: options.shard,
        fingerprint: options.shard.map(|_| fingerprint(&rounds, options)),
        problems: rounds
            .into_iter()
            .map(|round| describe(&round.arena, round.cases.len(), round.notes))
            .collect(),
        solutions,
    })
}

/// Some solutions of one problem on all its cases, for the jobs that build on a run.
pub fn judge_all(
    problem: &Problem,
    builder: &Builder,
    solutions: &[Solution],
    options: &Options,
    progress: &dyn Progress,
) -> Vec<SolutionRecord> {
    judge(
        &[Round {
            arena: Arena::new(problem, builder),
            solutions,
            cases: problem.cases.iter().collect(),
            notes: Vec::new(),
        }],
        options,
        progress,
    )
}

/// A pattern matches a case's whole name, or a folder that it lies in.
fn case_filter(patterns: &[String]) -> Result<impl Fn(&str) -> bool> {
    let mut globs = globset::GlobSetBuilder::new();
    for pattern in patterns {
        let pattern = pattern.trim_end_matches('/');
        let literal = globset::escape(pattern.strip_suffix(".in").unwrap_or(pattern));
        let spellings = [pattern.to_owned(), format!("{pattern}/*"), literal];
        for glob in spellings.iter().filter_map(|spelling| globset::Glob::new(spelling).ok()) {
            globs.add(glob);
        }
    }
    let globs = globs.build().context("--case is not a pattern that can be matched")?;
    Ok(move |name: &str| patterns.is_empty() || globs.is_match(name))
}

fn describe(arena: &Arena, cases: usize, notes: Vec<String>) -> ProblemRecord {
    ProblemRecord {
        name: arena.problem.name.clone(),
        cases,
        all_cases: cases == arena.problem.cases.len(),
        time_limit_ms: to_millis(arena.limits.cpu),
        memory_limit_kib: arena.limits.memory / 1024,
        notes,
    }
}

/// A package that states no time limit gets it from its accepted submissions.
fn derive_time_limit(round: &mut Round, progress: &dyn Progress) {
    let problem = round.arena.problem;
    let Some(derivation) = problem.package.as_ref().and_then(|package| package.derivation) else {
        return;
    };
    let accepted: Vec<Solution> = problem
        .solutions
        .iter()
        .filter(|solution| solution.expectation.is_accepted())
        .cloned()
        .collect();
    let records = judge_all(
        problem,
        round.arena.builder,
        &accepted,
        &Options { fail_fast: true, ..Options::default() },
        progress,
    );
    let passed =
        records.iter().flat_map(|solution| &solution.cases).filter(|case| case.verdict.is_pass());
    let slowest = passed.filter_map(|case| case.cpu_ms).fold(0.0, f64::max);
    round.arena.limits =
        problem.limits.with_time(derivation.limit(Duration::from_secs_f64(slowest / 1000.0)));
    round.notes.push(format!(
        "the time limit of {} is derived from the accepted submissions",
        show_limit(to_millis(round.arena.limits.cpu))
    ));
}

fn fingerprint(rounds: &[Round], options: &Options) -> String {
    let mut parts = vec![format!("{} {}", options.fail_fast, options.strict)];
    for Round { arena, solutions, cases, .. } in rounds {
        let problem = arena.problem;
        parts.push(format!(
            "{} {:?} {:?} {:?} {} {}",
            problem.name,
            problem.limits,
            problem.comparison,
            problem.signature,
            problem.shares_state,
            arena.builder.sanitize
        ));
        let helpers = [&problem.checker, &problem.interactor]
            .into_iter()
            .flatten()
            .map(|helper| &helper.program);
        let programs = solutions.iter().chain(helpers).chain(&problem.reference);
        parts.extend(programs.flat_map(|program| {
            [program.name.clone(), files::read_text(&program.path).unwrap_or_default()]
        }));
        parts
            .par_extend(cases.par_iter().map(|case| format!("{} {:?}", case.name, case.digests())));
    }
    files::digest(parts)
}

fn prepare(arena: &Arena, solution: &Solution, options: &Options) -> Result<Contestant, Unbuilt> {
    let state = match (arena.problem.shares_state, options.cold) {
        (true, _) => State::Shared,
        (_, true) => State::Cold,
        _ => State::Fresh,
    };
    if cancelled() {
        Err(Unbuilt::new(Verdict::Skip, "interrupted"))
    } else {
        arena.prepare(solution, state)
    }
}

fn judge(rounds: &[Round], options: &Options, progress: &dyn Progress) -> Vec<SolutionRecord> {
    let entrants: Vec<(usize, &Solution)> = rounds
        .iter()
        .enumerate()
        .flat_map(|(round, it)| it.solutions.iter().map(move |solution| (round, solution)))
        .collect();
    progress.stage("building", Some(entrants.len() as u64));
    let build = |&(round, solution): &(usize, &Solution)| {
        progress.doing(&solution.name);
        let built = prepare(&rounds[round].arena, solution, options);
        rounds[round].arena.referee_keys();
        progress.advance(1);
        built
    };
    let built: Vec<Result<Contestant, Unbuilt>> =
        entrants.par_iter().with_max_len(1).map(build).collect();

    // Under shared state all cases belong together, so they go to the shard of the first.
    let positions = |round: &Round| -> Vec<usize> {
        let problem = round.arena.problem;
        let is_here = |position: &usize| {
            options.shard.is_none_or(|shard| {
                shard.takes(&problem.name, if problem.shares_state { 0 } else { *position })
            })
        };
        (0..round.cases.len()).filter(is_here).collect()
    };
    let cases_of = |round: usize| {
        positions(&rounds[round])
            .into_iter()
            .map(|position| rounds[round].cases[position])
            .collect::<Vec<_>>()
    };
    let has_takers = |round: usize| {
        entrants.iter().any(|&(own, solution)| {
            own == round && !rounds[round].arena.problem.is_reference(solution)
        })
    };
    let answers: Vec<_> = (0..rounds.len())
        .map(|round| {
            answers::find(
                &rounds[round].arena,
                &if has_takers(round) { cases_of(round) } else { Vec::new() },
                progress,
            )
        })
        .collect();
    let heats: Vec<Heat> = entrants
        .iter()
        .zip(&built)
        .filter_map(|(&(round, solution), built)| {
            Some(Heat::new(
                &rounds[round].arena,
                built.as_ref().ok()?,
                cases_of(round),
                &answers[round],
                rules(solution, options),
                options.reuses,
            ))
        })
        .collect();
    work_through(&heats, options, progress);

    let mut heats = heats.into_iter();
    let record =
        |(&(round, solution), built): (&(usize, &Solution), &Result<Contestant, Unbuilt>)| {
            let round = &rounds[round];
            let mut record = new_record(&round.arena, solution, built, options);
            if built.is_ok() {
                record.cases = heats.next().expect("every contestant has a heat").finish();
                record.conclude(
                    options.shard.is_none() && round.cases.len() == round.arena.problem.cases.len(),
                );
                for (case, position) in record.cases.iter_mut().zip(positions(round)) {
                    case.position = options.shard.map(|_| position as u32);
                }
            }
            record
        };
    entrants.iter().zip(&built).map(record).collect()
}

/// Hands out the cases to every thread: long sequential work first, then solution by solution.
fn work_through(heats: &[Heat], options: &Options, progress: &dyn Progress) {
    let (sequential, parallel): (Vec<&Heat>, Vec<&Heat>) =
        heats.iter().partition(|heat| heat.is_sequential());
    let mut queue: Vec<(&Heat, Range<usize>)> =
        sequential.into_iter().map(|heat| (heat, 0..heat.cases.len())).collect();
    queue.extend(
        parallel
            .into_iter()
            .flat_map(|heat| (0..heat.cases.len()).map(move |index| (heat, index..index + 1))),
    );
    if !options.first.is_empty() {
        let is_first = |heat: &Heat, index: usize| {
            options.first.iter().any(|(problem, case)| {
                *problem == heat.arena.problem.name && *case == heat.cases[index].name
            })
        };
        queue.sort_by_key(|(heat, range)| !range.clone().any(|index| is_first(heat, index)));
    }
    progress.stage("judging", Some(heats.iter().map(|heat| heat.cases.len() as u64).sum()));
    let next = AtomicUsize::new(0);
    rayon::broadcast(|_| {
        while let Some((heat, range)) = queue.get(next.fetch_add(1, Relaxed)) {
            let solution = &heat.contestant.solution;
            progress.doing(&solution.name);
            for index in range.clone() {
                if let Some(record) =
                    heat.judge(index).filter(|record| !solution.expectation.allows(record.verdict))
                {
                    progress.failed(&solution.name, &record.name, record.verdict);
                }
                progress.advance(1);
            }
        }
    });
}

fn rules(solution: &Solution, options: &Options) -> Rules {
    Rules { expectation: solution.expectation.clone(), fail_fast: options.fail_fast }
}

/// A record with no cases yet. For a solution that cannot run, that is all there will be.
fn new_record(
    arena: &Arena,
    solution: &Solution,
    built: &Result<Contestant, Unbuilt>,
    options: &Options,
) -> SolutionRecord {
    let unbuilt = built.as_ref().err();
    let runner = built.as_ref().ok().map(|contestant| &contestant.runner);
    let verdict = unbuilt.map_or(Verdict::Skip, |unbuilt| unbuilt.verdict);
    SolutionRecord {
        problem: arena.problem.name.clone(),
        name: solution.name.clone(),
        language: solution.language_name(),
        expected: solution.expectation.label(),
        verdict,
        ok: verdict == Verdict::Skip && !options.strict,
        message: unbuilt.map(|unbuilt| unbuilt.message.clone()),
        close_to_limit: false,
        time_limit_ms: to_millis(runner.map_or(arena.limits, |runner| runner.limits).cpu),
        build_ms: runner.and_then(|runner| runner.artifact.build_time).map(to_millis),
        again: command("run", solution, &options.again_flags),
        shared_state: runner.is_some_and(|runner| runner.is_sequential()),
        rules: rules(solution, options),
        cases: Vec::new(),
    }
}

/// A command on one solution, as the user would type it here.
pub fn command(name: &str, solution: &Solution, flags: &[String]) -> String {
    let words = [files::show(&solution.path)].into_iter().chain(flags.iter().cloned());
    format!("judge {name} {}", words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" "))
}
