//! `judge gen`: a suite of boundary, patterned, random and largest cases.

use super::manifest::{Manifest, digest};
use crate::build::Builder;
use crate::check::{Answer, Arena, Input, Oracle, Space, Trial};
use crate::files;
use crate::generate::{Pattern, Plan, Random, generate};
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{NewCase, Problem, Selection};
use crate::verdict::{Status, Verdict};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The size of the patterned cases, which people should be able to read.
const READABLE: u64 = 12;

#[derive(Debug, Serialize, Deserialize)]
pub struct GenReport {
    #[serde(default)]
    pub interrupted: bool,
    pub seed: u64,
    pub problems: Vec<Suite>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Suite {
    pub name: String,
    pub folder: String,
    pub written: Vec<String>,
    /// Cases that someone has changed or added, and that were left alone.
    pub kept: Vec<String>,
    /// Cases on which solutions disagree, each with how. They get no answer.
    pub disputed: Vec<(String, String)>,
    pub notes: Vec<String>,
}

impl GenReport {
    pub fn status(&self) -> Status {
        Status::of(
            self.problems.iter().any(|suite| !suite.disputed.is_empty()),
            self.problems.is_empty(),
            self.interrupted,
        )
    }
}

pub fn generate_suites(
    selections: &[Selection],
    builder: &Builder,
    seed: u64,
    count: usize,
    progress: &dyn Progress,
) -> Result<GenReport> {
    let mut problems = Vec::new();
    for Selection { problem, .. } in selections {
        let arena = Arena::new(problem, builder);
        let suite = match arena.has_constraints() || problem.generator.is_some() {
            true => write_suite(&arena, seed, count, progress)?,
            false if selections.len() > 1 => Suite {
                name: problem.name.clone(),
                notes: vec!["it has no `constraints` and no `generator`".to_owned()],
                ..Suite::default()
            },
            false => bail!(
                "{} has nothing to generate from; give it `constraints` or a `generator` in judge.toml",
                problem.name
            ),
        };
        problems.push(suite);
    }
    Ok(GenReport { interrupted: interrupted(), seed, problems })
}

/// The named shapes, in the order in which a small count takes them, and then random ones without end.
fn plans(space: &Space) -> impl Iterator<Item = (String, Plan)> {
    use Pattern::*;
    let sizes = space.model.sizes();
    let (least, most) = (sizes.low as u64, sizes.high as u64);
    let of = |prefix: &'static str, size: u64| {
        move |pattern: Pattern| {
            (format!("{prefix}-{}", pattern.name()), Plan::exactly(size, Some(pattern)))
        }
    };
    let (min, small, max) =
        (of("min", least), of("small", READABLE.min(most).max(least)), of("max", most));
    let shapes = [
        min(Low),
        max(Random),
        small(Ties),
        max(High),
        min(High),
        small(Ascending),
        max(Low),
        small(Descending),
        max(Ascending),
        small(Alternating),
        max(Descending),
        small(Extremes),
        max(Ties),
        small(Peak),
        small(Valley),
        max(Alternating),
        min(Random),
        small(Equal),
        small(Special),
        max(Sparse),
    ];
    // Sizes double from the least to the greatest, and start again.
    let steps = u64::from((most / least.max(1)).max(1).ilog2()) + 1;
    let random = (0..).map(move |number: u64| {
        (
            format!("random-{}", number + 1),
            Plan::up_to((least.max(2) << (number % steps + 1).min(60)).min(most)),
        )
    });
    let (mut shapes, mut random) = (shapes.into_iter(), random);
    (0..).filter_map(move |turn| {
        if turn % 3 == 2 { random.next() } else { shapes.next().or_else(|| random.next()) }
    })
}

/// Different inputs that the validator accepts, by name.
fn inputs(
    arena: &Arena,
    seed: u64,
    count: usize,
    notes: &mut Vec<String>,
) -> Result<Vec<(String, Input)>> {
    let space = arena.problem.generator.is_none().then(|| arena.space(&[])).transpose()?;
    space.as_ref().map(Space::require_inputs).transpose()?;
    notes.extend(space.as_ref().and_then(|space| space.doubt.clone()));
    let mut plans = space.as_ref().map(plans);
    let (mut found, mut seen, mut objection) = (Vec::new(), HashSet::new(), None);
    for stream in 0..4 * count as u64 + 40 {
        if found.len() == count || cancelled() {
            return Ok(found);
        }
        let (name, input) = match (&space, plans.as_mut().and_then(Iterator::next)) {
            (Some(space), Some((name, plan))) => (
                name,
                generate(&space.model, plan, &mut Random::new(seed, stream))
                    .ok()
                    .map(|instance| space.input(instance)),
            ),
            _ => (
                format!("seed-{}", seed.wrapping_add(stream)),
                Some(arena.generated(seed.wrapping_add(stream))?),
            ),
        };
        if let Some(input) = input.filter(|input| seen.insert(files::digest([input.text()]))) {
            match arena.objection(&input)? {
                None => found.push((name, input)),
                refusal => objection = refusal,
            }
        }
    }
    ensure!(
        !found.is_empty(),
        "no input could be generated for {}: {}",
        arena.problem.name,
        objection.unwrap_or_default()
    );
    notes.push(format!("only {} different valid inputs were found", found.len()));
    Ok(found)
}

enum Settled {
    Answer(Vec<u8>),
    Unanswered(String),
    Disputed(String),
}

/// The reference's answer, or without one the first accepted solution's, if no other disputes it.
fn settle(
    arena: &Arena,
    oracle: &Oracle,
    input: &Input,
    too_large: &AtomicUsize,
) -> Result<Settled> {
    let size = input.text().len();
    let asked = (size / 2 <= too_large.load(Relaxed))
        .then(|| oracle.ask_reference(Trial::new(input, None)))
        .flatten();
    let answer = match asked {
        Some(Answer::Known(output)) => output,
        Some(Answer::Failed(reason)) => return Ok(Settled::Disputed(reason)),
        None | Some(Answer::Unknown(_)) => {
            too_large.fetch_min(if asked.is_none() { size.max(50) } else { usize::MAX }, Relaxed);
            let outputs = oracle
                .accepted()
                .iter()
                .filter_map(|other| arena.assess(other, Trial::new(input, None)).into_output());
            match outputs.take(2).collect::<Vec<_>>() {
                mut two if two.len() == 2 => two.swap_remove(0),
                _ => {
                    return Ok(Settled::Unanswered(
                        "neither a reference nor two accepted solutions could answer them"
                            .to_owned(),
                    ));
                }
            }
        }
    };
    for other in oracle.accepted() {
        let assessment = arena.assess(other, Trial::new(input, Some(&answer)));
        if assessment.verdict == Verdict::Wa {
            return Ok(Settled::Disputed(format!(
                "{} disagrees: {}",
                other.solution.name,
                assessment.message.unwrap_or_default()
            )));
        }
    }
    Ok(Settled::Answer(answer.text()?.into_owned()))
}

fn write_suite(arena: &Arena, seed: u64, count: usize, progress: &dyn Progress) -> Result<Suite> {
    let problem: &Problem = arena.problem;
    let folder = problem.cases_folder.join("generated");
    let old = Manifest::read(&folder)?;
    let mut suite =
        Suite { name: problem.name.clone(), folder: files::show(&folder), ..Suite::default() };
    progress.stage(&format!("generating {}", problem.name), Some(count as u64));
    let inputs = inputs(arena, seed, count, &mut suite.notes)?;
    let (oracle, too_large) = (Oracle::new(arena), AtomicUsize::new(usize::MAX));
    if let Some(Err(unbuilt)) = oracle
        .reference()
        .filter(|built| built.as_ref().is_err_and(|unbuilt| unbuilt.verdict != Verdict::Skip))
    {
        bail!("the reference of {} cannot be built: {}", problem.name, unbuilt.message);
    }
    let answer = |(_, input): &(String, Input)| {
        let settled = if problem.interactor.is_some() {
            Ok(Settled::Answer(Vec::new()))
        } else {
            settle(arena, &oracle, input, &too_large)
        };
        progress.advance(1);
        settled
    };
    let answers: Vec<Settled> =
        inputs.par_iter().with_max_len(1).map(answer).collect::<Result<_>>()?;
    if cancelled() {
        return Ok(suite);
    }
    let mut cases = Vec::new();
    for ((name, input), settled) in inputs.into_iter().zip(answers) {
        let mut answer = None;
        match settled {
            _ if !old.owns(&folder, &name) => continue,
            Settled::Answer(bytes) => answer = Some(bytes),
            Settled::Disputed(how) => suite.disputed.push((name.clone(), how)),
            Settled::Unanswered(why) => suite.notes.extend(
                Some(format!("some cases have no answer file: {why}"))
                    .filter(|note| !suite.notes.contains(note)),
            ),
        }
        cases.push(NewCase { name, input: input.text().into_owned(), answer });
    }
    suite.kept = replace_cases(&folder, old, seed, &cases)?;
    suite.written = cases.into_iter().map(|case| case.name).collect();
    Ok(suite)
}

/// Swaps the files that `old` owns for the new cases, and returns the cases that it had to leave.
fn replace_cases(
    folder: &std::path::Path,
    old: Manifest,
    seed: u64,
    cases: &[NewCase],
) -> Result<Vec<String>> {
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    let listed = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let present: Vec<String> =
        listed.filter(|name| name.ends_with(".in") || name.ends_with(".out")).collect();
    let (own, foreign): (Vec<String>, Vec<String>) =
        present.into_iter().partition(|name| old.owns(folder, &stem(name)));
    for path in own.iter().map(|name| folder.join(name)) {
        std::fs::remove_file(&path)
            .with_context(|| format!("cannot replace {}", files::show(&path)))?;
    }
    // The manifest comes before its files, so that a run that is cut short can be repeated.
    let mut manifest = Manifest::default();
    manifest.seed = seed;
    for case in cases {
        let contents = [("in", Some(&case.input)), ("out", case.answer.as_ref())];
        manifest.files.extend(contents.into_iter().filter_map(|(extension, bytes)| {
            Some((format!("{}.{extension}", case.name), digest(bytes?.clone())))
        }));
    }
    manifest.write(folder)?;
    cases.iter().try_for_each(|case| case.create(folder).map(drop))?;
    let mut kept: Vec<String> = foreign.iter().map(|name| stem(name)).collect();
    kept.sort();
    kept.dedup();
    Ok(kept)
}
