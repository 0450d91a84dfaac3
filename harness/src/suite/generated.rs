//! `judge gen`: a suite of boundary, patterned, random and largest cases.

use super::manifest::{FOLDER, Manifest, Swap};
use crate::build::Builder;
use crate::execute::State;
use crate::inputs::{AnswerClass, Inputs, Sample, has_constraints, unread_lines};
use crate::judging::{Executor, Judge, Prepared};
use crate::oracle::{Answer, Oracle, Policy, Source};
use crate::project::{CaseFolder, NewCase, Selection, Solution};
use anyhow::{Context, Result, bail};
use judge_base::files;
use judge_base::interrupt::{Deadline, cancelled, interrupted};
use judge_base::progress::Progress;
use judge_base::text::quote;
use judge_base::verdict::Verdict;
use judge_space::generate::Literals;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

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
    /// Cases of the earlier suite that now have other contents, and those that are gone.
    #[serde(default)]
    pub replaced: Vec<String>,
    #[serde(default)]
    pub removed: Vec<String>,
    /// Cases that someone has changed or added, and that were left alone.
    pub kept: Vec<String>,
    /// Cases on which solutions disagree, each with how.
    pub disputed: Vec<(String, String)>,
    /// Those of them that got the reference's answer. The others get none.
    #[serde(default)]
    pub answered: Vec<String>,
    /// How many cases nobody could answer.
    #[serde(default)]
    pub unanswered: usize,
    pub notes: Vec<String>,
}

pub fn generate_suites(
    selections: &[Selection],
    builder: &Builder,
    seed: u64,
    count: Option<usize>,
    progress: &dyn Progress,
) -> Result<GenReport> {
    let mut problems = Vec::new();
    let parts = selections.iter().flat_map(|selection| match selection.problem.groups() {
        groups if groups.is_empty() => vec![(selection, None)],
        groups => groups.into_iter().map(|group| (selection, Some(group))).collect(),
    });
    for (selection @ Selection { problem, .. }, group) in parts {
        let judge = Judge::new(selection, builder).within(group);
        let suite = match obstacle(&judge) {
            None => write_suite(&judge.with_generated_sample()?, seed, count, progress)?,
            Some(reason) if selections.len() > 1 => Suite {
                name: problem.name.clone(),
                notes: vec![format!("it {reason}")],
                ..Suite::default()
            },
            Some(reason) => bail!("{} {reason}", problem.name),
        };
        problems.push(suite);
    }
    Ok(GenReport { interrupted: interrupted(), seed, problems })
}

/// Why no suite can be written. A case counts as valid from then on, so none is written on a guess.
fn obstacle(judge: &Judge) -> Option<String> {
    if !judge.problem.generators.is_empty() {
        return None;
    } else if !has_constraints(judge) {
        return Some(
            "has nothing to generate from; give it `constraints` or a `generator` in judge.toml"
                .to_owned(),
        );
    } else if judge.helpers.has_validator() {
        return None;
    }
    let unread = unread_lines(judge).into_iter().next()?;
    Some(format!(
        "has `unread` lines, such as {}, so its cases might be invalid and blame a right solution; \
         cover each with a constraint and delete it, or give it a `validator`",
        quote(unread)
    ))
}

#[derive(Default)]
struct Settled {
    /// The answer to write, and who gave it.
    answer: Option<(Vec<u8>, Source)>,
    /// How solutions dispute it.
    dissent: Vec<String>,
    /// Whether a checker judges it with no answer.
    is_checked: bool,
}

impl Settled {
    fn disputed(dissent: Vec<String>) -> Self {
        Self { dissent, ..Self::default() }
    }

    fn is_unanswered(&self) -> bool {
        self.answer.is_none() && self.dissent.is_empty() && !self.is_checked
    }
}

/// Whether the answer is known to meet the lines on it, if there are any.
fn meets_answer_lines(oracle: &Oracle, inputs: &Inputs, sample: &Sample) -> bool {
    let (Some(space), true) = (&inputs.space, inputs.restricts_answer()) else { return true };
    oracle.answer(sample).output().is_some_and(|answer| space.answer_complaint(answer).is_none())
        && !oracle.overflows(space, sample)
}

/// With no reference, all are of one class. A brute force is spared what is too large for it.
fn answer_classes(oracle: &Oracle, samples: &[Sample]) -> Vec<Option<BTreeSet<AnswerClass>>> {
    const BATCH: usize = 16;
    let Some(reference) = &oracle.reference else {
        return samples.iter().map(|_| Some(BTreeSet::new())).collect();
    };
    let literals = Literals::of([reference.source()].into_iter());
    let policy = Policy::for_search(Some(&reference.solution), false);
    let oracle = Oracle::trusting(reference.clone(), policy);
    let batches = samples.par_chunks(BATCH);
    let answers: Vec<Answer> =
        batches.flat_map(|batch| oracle.answers(batch, Deadline::NONE)).collect();
    let classes = |answer: &Answer| match answer {
        Answer::Unknown(_) => None,
        _ => Some(AnswerClass::all_of(answer.output(), &literals)),
    };
    answers.iter().map(classes).collect()
}

/// A vote's answer is written only if nobody disputes it, and the reference's unless it is in doubt.
fn settle<'a>(oracle: &Oracle<'a>, accepted: &[Prepared<'a>], sample: &Sample) -> Result<Settled> {
    let known = match oracle.answer(sample) {
        Answer::Known(known) => known,
        Answer::Failed(reason, _) => return Ok(Settled::disputed(vec![reason])),
        Answer::Unknown(_) | Answer::Invalid => return Ok(Settled::default()),
    };
    let mut dissent = Vec::new();
    for other in accepted {
        if known.source.is_helper() || known.by.contains(&other.solution.name) {
            continue;
        }
        let run = other.assess(sample.trial(Some(&known.output)));
        let (Verdict::Wa, Some(output)) = (run.verdict, run.output()) else { continue };
        if known.source == Source::Reference {
            oracle.refuse_refuted_reference(other)?;
            if let Some(doubt) = oracle.doubt(sample, &known.output, other, output) {
                return Ok(Settled::disputed(vec![doubt]));
            }
        }
        dissent.push(format!(
            "{} disagrees: {}",
            other.solution.name,
            run.message.unwrap_or_default()
        ));
    }
    if known.source == Source::Vote && !dissent.is_empty() {
        return Ok(Settled::disputed(dissent));
    }
    if known.source == Source::Checker {
        return Ok(Settled { is_checked: true, ..Settled::default() });
    }
    let answer = Some((known.output.text()?.into_owned(), known.source));
    Ok(Settled { answer, dissent, is_checked: false })
}

fn write_suite(
    judge: &Judge,
    seed: u64,
    count: Option<usize>,
    progress: &dyn Progress,
) -> Result<Suite> {
    let problem = judge.problem;
    let folder = problem.cases_folder.join(judge.folder(FOLDER));
    // A damaged manifest should be reported before the work, not after it.
    Manifest::read(&folder)?;
    let mut suite =
        Suite { name: problem.name.clone(), folder: files::show(&folder), ..Suite::default() };
    let inputs = Inputs::new(judge)?;
    let count = count.unwrap_or_else(|| inputs.usual_count());
    progress.stage(&format!("generating {}", problem.name), Some(count as u64));
    let policy = Policy { votes_alone: true, reports_ties: true, ..Policy::for_cases(judge) };
    let oracle = Oracle::new(judge, policy, Vec::new());
    oracle.require_sound_reference(&problem.name)?;
    let is_allowed = |sample: &Sample| meets_answer_lines(&oracle, &inputs, sample);
    let classify = |samples: &[Sample]| answer_classes(&oracle, samples);
    let samples =
        inputs.suite(seed, count, is_allowed, &classify).with_context(|| problem.name.clone())?;
    if !inputs.uses_generator() {
        suite.notes.extend(inputs.doubt().map(str::to_owned));
    }
    if samples.len() < count {
        suite.notes.push(format!("only {} different valid inputs were found", samples.len()));
    }
    let is_other = |it: &&Solution| it.expectation.is_accepted() && !problem.is_reference(it);
    let others = problem.solutions.iter().filter(is_other);
    let accepted: Vec<Prepared> =
        others.filter_map(|it| judge.prepare(it, State::Fresh).ok()).collect();
    let answer = |(_, it): &(String, Sample)| {
        settle(&oracle, &accepted, it).inspect(|_| progress.advance(1))
    };
    let answers = oracle.for_each(&samples, |(_, sample)| sample.size, answer);
    let answers: Vec<Settled> = answers.into_iter().collect::<Result<_>>()?;
    suite.unanswered = answers.iter().filter(|settled| settled.is_unanswered()).count();
    if suite.unanswered > 0 {
        let note = "some cases have no answer file: neither a reference nor two accepted \
             solutions could answer them";
        suite.notes.push(note.to_owned());
    }
    if cancelled() {
        return Ok(suite);
    }
    let store = CaseFolder::lock(&problem.cases_folder)?;
    let (old, place) = (Manifest::read(&folder)?, judge.folder(FOLDER));
    let (mut cases, mut from_reference) = (Vec::new(), Vec::new());
    for ((name, sample), Settled { answer, dissent, .. }) in samples.into_iter().zip(answers) {
        if !old.owns(&folder, &name) {
            continue;
        }
        if matches!(answer, Some((_, Source::Reference))) {
            from_reference.push(cases.len());
        }
        if !dissent.is_empty() {
            suite.disputed.push((name.clone(), dissent.join("\n")));
            if answer.is_some() {
                suite.answered.push(name.clone());
            }
        }
        let answer = answer.map(|(text, _)| text);
        cases.push(NewCase { name, input: sample.input.text().into_owned(), answer });
    }
    Swap { kept: suite.kept, replaced: suite.replaced, removed: suite.removed } =
        old.replace_cases(&store, &place, seed, &cases)?;
    let answered = from_reference.iter().map(|&at| &cases[at]);
    let answers: Vec<(String, &[u8])> = answered
        .filter_map(|case| Some((format!("{place}/{}", case.name), case.answer.as_deref()?)))
        .collect();
    store.credit_reference(problem, &answers)?;
    suite.written = cases.into_iter().map(|case| case.name).collect();
    Ok(suite)
}
