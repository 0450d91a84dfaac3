//! The inputs on which edits are tried first: a few that the solution fails, and some like them that
//! it passes.

use crate::execute::Output;
use crate::inputs::{Inputs, Sample, Validity};
use crate::judging::{Assessment, Executor, Prepared, Trial};
use crate::oracle::Answer;
use crate::search::Search;
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_base::verdict::Verdict;
use judge_space::generate::mutate;
use std::collections::HashSet;
use std::time::Duration;

/// An edited solution is stopped after so many times what the original takes, and this much more.
const TIME_FACTOR: u32 = 6;
const SPARE_TIME: Duration = Duration::from_millis(80);
/// A longer input is too dear to give to every edit.
const SMALL_BYTES: usize = 1000;
const MOST_CASES: usize = 10;
const MOST_FAILING: usize = 12;
const MOST_PASSING: usize = 24;
/// How many inputs are drawn to find those, and how many together.
const DRAWS: u64 = 240;
const BATCH: usize = 24;

/// What a program does with an input.
#[derive(Debug, Clone, PartialEq)]
pub enum Reaction {
    Passes,
    /// With a digest of its output.
    Errs(String),
    /// It crashes, or runs out of something.
    Stops,
}

impl Reaction {
    pub fn of(run: &Assessment, output: Option<&Output>) -> Self {
        match run.verdict {
            verdict if verdict.is_pass() => Self::Passes,
            Verdict::Wa => Self::Errs(files::digest(output.and_then(|it| it.text().ok()))),
            _ => Self::Stops,
        }
    }
}

pub struct Probe {
    pub sample: Sample,
    pub answer: Option<Output>,
    /// The original's.
    pub reaction: Reaction,
    /// Whether a run on it costs too much for every edit to get one.
    pub is_dear: bool,
    limit: Duration,
}

impl Probe {
    pub fn new(original: &Prepared, sample: Sample, answer: Option<Output>) -> (Self, Assessment) {
        let run = original.assess(sample.trial(answer.as_ref()));
        (Self::of_run(original, sample, answer, &run), run)
    }

    pub fn of_run(
        original: &Prepared,
        sample: Sample,
        answer: Option<Output>,
        run: &Assessment,
    ) -> Self {
        let limit = (run.cpu() * TIME_FACTOR + SPARE_TIME).min(original.time_limit());
        let is_dear = sample.input.text().len() > SMALL_BYTES || run.verdict.is_out_of_resources();
        Self { reaction: Reaction::of(run, run.output()), sample, answer, is_dear, limit }
    }

    pub fn fails(&self) -> bool {
        self.reaction != Reaction::Passes
    }

    pub fn trial(&self) -> Trial<'_> {
        self.sample.trial(self.answer.as_ref())
    }

    pub fn hurried_trial(&self, deadline: Deadline) -> Trial<'_> {
        Trial { time_limit: Some(self.limit), deadline, ..self.trial() }
    }
}

/// Failing and passing ones in turn, so that any first few hold both.
pub fn gather(
    original: &Prepared,
    search: &Search,
    first: &Probe,
    deadline: Deadline,
) -> Vec<Probe> {
    let judge = original.judge;
    let cases = judge.cases().into_iter().filter(|case| case.input_size() <= SMALL_BYTES as u64);
    let cases = cases.filter_map(|case| Sample::of_case(case, judge.read_mode()).ok());
    let mut seen = HashSet::from([first.sample.input.text().into_owned()]);
    let mut samples =
        cases.take(MOST_CASES).chain(drawn(search, first, deadline)).filter(|sample| {
            sample.input.text().len() <= SMALL_BYTES
                && seen.insert(sample.input.text().into_owned())
        });
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    // The cases come before the deadline counts, since with no reference they are all that there is.
    while failing.len() < MOST_FAILING || passing.len() < MOST_PASSING {
        let is_first = failing.is_empty() && passing.is_empty();
        let batch: Vec<Sample> = samples.by_ref().take(if is_first { 4 } else { BATCH }).collect();
        if batch.is_empty() || (deadline.has_passed() && !is_first) {
            break;
        }
        let deadline = if is_first { search.end } else { deadline };
        for probe in probe_all(original, search, batch, first.limit, deadline) {
            if probe.fails() { &mut failing } else { &mut passing }.push(probe);
        }
    }
    let (mut failing, mut passing) =
        (failing.into_iter().take(MOST_FAILING), passing.into_iter().take(MOST_PASSING));
    let turns = (0..MOST_PASSING).flat_map(|_| [passing.next(), failing.next()]);
    turns.flatten().collect()
}

/// Neighbours of the failing input, between the first trials of a search.
fn drawn<'a>(
    search: &'a Search,
    first: &Probe,
    deadline: Deadline,
) -> impl Iterator<Item = Sample> + 'a {
    let (trials, inputs) = (search.trials, search.trials.inputs);
    let space = inputs.usable_space();
    let instance = space.and_then(|space| space.instance(&first.sample.input).ok());
    let instance = if first.is_dear { None } else { instance };
    let neighbour = move |trial: u64| {
        let model = space?.model_for(true).until(deadline);
        let changed = mutate(model, instance.as_ref()?, 12, &mut trials.random(trial))?;
        Some(Inputs::of_instance(space?, changed))
    };
    let count = if inputs.has_source() { DRAWS } else { 0 };
    let scheduled = trials.small_chunks(count * 20).flat_map(|chunk| {
        // A few of each size say more than all of the tiniest.
        chunk.trials.clone().take(6).map(move |trial| (chunk.clone(), trial))
    });
    let pairs = scheduled.take(DRAWS as usize / 2).take_while(move |_| !deadline.has_passed());
    let samples = pairs.flat_map(move |(chunk, trial)| {
        [neighbour(trial), trials.sample(&chunk, trial, deadline).ok().flatten()]
    });
    samples.flatten().filter(move |sample| {
        let validity = inputs.validate(sample, deadline).unwrap_or(Validity::Invalid);
        validity == Validity::Valid || (validity == Validity::Unverified && sample.is_usual)
    })
}

/// Without those that nobody answers, or that take the original long.
fn probe_all(
    original: &Prepared,
    search: &Search,
    mut samples: Vec<Sample>,
    limit: Duration,
    deadline: Deadline,
) -> Vec<Probe> {
    let answers = search.until(deadline).answers(&mut samples);
    let is_answered = |answer: &Answer| answer.known().is_some_and(|known| !known.is_tied);
    let answered = samples.into_iter().zip(answers).filter(|(_, answer)| is_answered(answer));
    let answered: Vec<_> =
        answered.map(|(sample, answer)| (sample, answer.into_output())).collect();
    let trials: Vec<Trial> = answered
        .iter()
        .map(|(sample, answer)| sample.trial(answer.as_ref()).until(deadline))
        .collect();
    // A function's calls in a batch would share their globals.
    let outputs = if original.is_function() { Vec::new() } else { original.quick_outputs(&trials) };
    let react = |(place, trial): (usize, &Trial)| match outputs.get(place) {
        Some(Some(output)) => {
            Some(Reaction::of(&original.compare(*trial, output).ok()?, Some(output)))
        }
        _ if deadline.has_passed() => None,
        _ => {
            let run = original.assess(Trial { time_limit: Some(limit), ..*trial });
            let counts = matches!(run.verdict, Verdict::Ac | Verdict::Wa | Verdict::Re);
            counts.then(|| Reaction::of(&run, run.output()))
        }
    };
    let reactions: Vec<_> = trials.iter().enumerate().map(react).collect();
    let probe = |((sample, answer), reaction): (_, Option<Reaction>)| {
        Some(Probe { sample, answer, reaction: reaction?, is_dear: false, limit })
    };
    answered.into_iter().zip(reactions).filter_map(probe).collect()
}
