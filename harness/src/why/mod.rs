//! `judge why`: the smallest failing input, the likeliest lines, and edits of one place that pass.
//!
//! Stress finds the failure. `probes` gathers inputs like it, `screen` runs many edits on those in one
//! build, `vetting` stresses the few that pass, and `inquiry` decides what is tried when.

mod inquiry;
mod lines;
mod probes;
mod record;
mod screen;
mod vetting;
mod which_test;

pub use record::{Explained, Fix, WhyReport};

use crate::build::Builder;
use crate::execute::{Input, Output, State};
use crate::inputs::{Inputs, Origin, Sample, Trials};
use crate::judging::{Assessment, Executor, Judge, Prepared};
use crate::mutation::{Hints, Mends, Spots, grammar_of};
use crate::oracle::{Oracle, Policy};
use crate::project::{Selection, Solution};
use crate::search::{Budget, Counterexample, Search};
use crate::stress::{self, ProblemStress, SearchSummary, Stressed};
use anyhow::Result;
use inquiry::Inquiry;
use judge_base::interrupt::{Deadline, interrupted};
use judge_base::progress::{Progress, Silent};
use judge_base::text::pattern;
use judge_languages::syntax::Parsed;
use judge_languages::{CrashKind, Variant};
use probes::Probe;
use record::Diagnosis;
use std::time::Duration;
use vetting::Vetter;

/// The shares of the time for finding a failure and for shrinking it, and by which edits are screened.
const FINDING: f64 = 1.0 / 3.0;
const SHRINKING: f64 = 0.1;
const SCREENING: f64 = 0.85;
const GATHERING_TIME: Duration = Duration::from_millis(600);

pub struct Options {
    pub seed: u64,
    pub time: Duration,
    pub again_flags: Vec<String>,
}

pub fn why(
    selection: &Selection,
    solution: &Solution,
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<WhyReport> {
    let explained = explain(selection, solution, builder, options, progress)?;
    Ok(WhyReport { interrupted: interrupted(), seed: options.seed, solutions: vec![explained] })
}

fn explain(
    selection: &Selection,
    solution: &Solution,
    builder: &Builder,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Explained> {
    let (problem, end) = (&selection.problem, Deadline::after(options.time));
    let screening_end = Deadline::after(options.time.mul_f64(SCREENING));
    let reference = problem.reference.as_ref().map(|reference| reference.name.clone());
    let record =
        |search| Explained { search, reference, test: None, diagnosis: Diagnosis::default() };
    progress.stage(&format!("building {}", solution.name), None);
    let judge = Judge::new(selection, builder).with_generated_sample()?;
    // A case that fails is enough to go on.
    let (inputs, trouble) = match Inputs::new(&judge) {
        Ok(inputs) => (inputs, None),
        Err(error) if problem.cases.is_empty() => return Err(error),
        Err(error) => (Inputs::default(), Some(format!("no search was made: {error:#}"))),
    };
    let policy = Policy::for_search(problem.reference.as_ref(), inputs.uses_generator());
    let (oracle, built) = rayon::join(
        || Oracle::new(&judge, policy, vec![solution]),
        || judge.prepare(solution, State::Fresh),
    );
    oracle.require_sound_reference(&problem.name)?;
    let original = match built {
        Ok(original) => original,
        Err(unbuilt) => return Ok(record(Stressed::new(&problem.name, solution, Some(&unbuilt)))),
    };
    rayon::join(|| original.is_warm(), || oracle.reference.as_ref().map(|it| it.is_warm()));
    let trials = Trials::new(&inputs, options.seed, None);
    let mut search = Search::new(&trials, &oracle, progress);
    (search.end, search.shrinking_time) = (end, options.time.mul_f64(SHRINKING));
    let stress_options = stress::Options {
        seed: options.seed,
        saves: Some(false),
        again_flags: options.again_flags.clone(),
        ..stress::Options::default()
    };
    let budget = Budget {
        trials: Some(if inputs.has_source() { stress::USUAL_TRIALS } else { 0 }),
        time: Some(options.time.mul_f64(FINDING)),
    };
    let stress = ProblemStress { judge: &judge, search, options: &stress_options, budget };
    let mut explained =
        record(stress.failures(&[&original], &mut SearchSummary::default())?.remove(0));
    if let Some(example) = &explained.search.counterexample {
        oracle.voters.exclude(solution);
        let mut search = Search::new(&trials, &oracle, &Silent);
        (search.end, search.traces) = (end, false);
        // What only a checked build fails is mended in a checked build.
        let checked =
            if example.only_checked { judge.variant_of(solution, Variant::Checked) } else { None };
        let original = checked.as_ref().unwrap_or(&original);
        let (first, run) = probe_of(original, example);
        if first.fails() {
            explained.test = which_test::first_failing(original, &search, &first);
            explained.diagnosis = diagnose(
                Vetter { original, search: &search, first: &first },
                &run,
                screening_end,
                progress,
            );
        } else {
            explained
                .diagnosis
                .notes
                .push("it passes that input alone, so no edit was tried".to_owned());
        }
    }
    explained.diagnosis.notes.extend(trouble);
    Ok(explained)
}

fn probe_of(original: &Prepared, example: &Counterexample) -> (Probe, Assessment) {
    let sample = Sample::valid(Input::Text(example.input.clone().into_bytes()), Origin::Given);
    let answer = example.expected.clone().map(|text| Output::Text(text.into_bytes()));
    Probe::new(original, sample, answer)
}

/// What was learnt before any trouble still counts.
fn diagnose(
    vetter: Vetter,
    run: &Assessment,
    screening_end: Deadline,
    progress: &dyn Progress,
) -> Diagnosis {
    let Vetter { original, search, first } = vetter;
    progress.stage("gathering inputs", None);
    let others = probes::gather(
        original,
        search,
        first,
        Deadline::after(GATHERING_TIME).or_sooner(search.end),
    );
    let hints = hints(original, first, &others);
    let mut inquiry = Inquiry::new(vetter, &others, screening_end, progress);
    if let Some(line) = run.crash_line() {
        inquiry.lines.note_ending(line, "it crashes here");
    }
    let mut inquire = || {
        let (grammar, source) = (grammar_of(original)?, original.source());
        let parsed = Parsed::new(grammar.parser.clone(), source);
        let mends = Mends::new(&grammar, source, parsed.root(), &hints);
        if !grammar.idioms.wider_words.is_empty() && has_large_numbers(first, run) {
            match overflow(original, first) {
                Overflow::At(line) => {
                    inquiry.lines.note_ending(line, "an integer overflows here");
                    inquiry.try_apart(&mends.widenings(parsed.root(), Some(line)))?;
                }
                Overflow::Absent if run.crash_line().is_none() => {}
                _ => inquiry.try_apart(&mends.widenings(parsed.root(), run.crash_line()))?,
            }
        }
        if inquiry.is_over() {
            return Ok(());
        }
        inquiry.try_mends(
            Spots::find(&grammar, source, parsed.root(), &mends),
            &mends,
            parsed.root(),
        )
    };
    let trouble = inquire().err();
    let mut diagnosis = inquiry.conclude();
    if let (Some(error), false) = (trouble, search.end.has_passed()) {
        diagnosis.notes.push(format!("not every edit could be tried: {error:#}"));
    }
    diagnosis
}

fn hints(original: &Prepared, first: &Probe, others: &[Probe]) -> Hints {
    let problem = original.judge.problem;
    let constraints = problem.settings().constraints.iter().flat_map(|lines| lines.get_ref());
    let mut texts: Vec<String> = constraints.map(|line| line.get_ref().clone()).collect();
    texts.extend(problem.statement());
    texts.extend(problem.reference.as_ref().and_then(|reference| reference.source().ok()));
    let answers = others.iter().chain([first]).filter(|probe| !probe.is_dear);
    let answers: Vec<String> =
        answers.filter_map(|probe| probe.answer.as_ref()?.to_text().ok()).collect();
    Hints::new(&texts.join("\n"), &answers)
}

/// Whether 32 bits may be too few. Two numbers of five digits overflow when multiplied.
fn has_large_numbers(probe: &Probe, run: &Assessment) -> bool {
    let outputs = [probe.answer.as_ref(), run.output()].into_iter().flatten();
    let mut texts =
        outputs.filter_map(|output| output.to_text().ok()).chain([probe.sample.input.to_text()]);
    probe.is_dear || texts.any(|text| pattern!(r"\d{5}").is_match(&text))
}

enum Overflow {
    At(usize),
    Absent,
    /// The language has no checked build.
    Unknown,
}

fn overflow(original: &Prepared, probe: &Probe) -> Overflow {
    let Some(checked) = original.judge.variant_of(&original.solution, Variant::Checked) else {
        return Overflow::Unknown;
    };
    let run = checked.assess(probe.trial());
    match (run.crash(), run.crash_line()) {
        (Some(CrashKind::IntegerOverflow), Some(line)) => Overflow::At(line),
        _ => Overflow::Absent,
    }
}
