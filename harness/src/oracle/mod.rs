//! The one source of answers. An [`Oracle`] takes a case's own file; else the reference's output;
//! and where the reference is too slow or absent, a vote. Its [`Policy`] says how far each goes.

mod doubt;
mod reach;
#[cfg(test)]
mod tests;
mod trust;
mod vote;

pub use reach::Slowness;
pub use vote::Voters;

use crate::build::Unbuilt;
use crate::execute::{Output, State};
use crate::inputs::{Origin, Sample, Space};
use crate::judging::{Assessment, Executor, Judge, Prepared, Trial};
use crate::project::Solution;
use anyhow::{Result, bail};
use judge_base::interrupt::Deadline;
use judge_base::text::closed_set;
use judge_base::verdict::Verdict;
use rayon::prelude::*;
use reach::Reach;
use std::sync::Arc;
use std::time::Duration;

closed_set!(Source { File, Reference, Interactor, Checker, Vote });

impl Source {
    /// Whether it rules on an output, and has none of its own to compare with.
    pub fn is_helper(self) -> bool {
        matches!(self, Self::Interactor | Self::Checker)
    }
}

pub struct Known {
    pub output: Output,
    pub source: Source,
    /// The solutions that gave it.
    pub by: Vec<String>,
    /// Whether as many solutions gave another answer.
    pub is_tied: bool,
}

pub enum Answer {
    Known(Known),
    /// Nobody can say, for this reason.
    Unknown(String),
    /// The reference fails on the input, as the reason says.
    Failed(String, Box<Assessment>),
    /// It would break a line on `answer`. Only a search tells that.
    Invalid,
}

impl Answer {
    fn of(output: Output, source: Source, by: Vec<String>) -> Self {
        Self::Known(Known { output, source, by, is_tied: false })
    }

    pub fn known(&self) -> Option<&Known> {
        if let Self::Known(known) = self { Some(known) } else { None }
    }

    pub fn into_output(self) -> Option<Output> {
        match self {
            Self::Known(known) if !known.source.is_helper() => Some(known.output),
            _ => None,
        }
    }

    /// What to compare with.
    pub fn output(&self) -> Option<&Output> {
        self.known().filter(|it| !it.source.is_helper()).map(|it| &it.output)
    }
}

#[derive(Clone, Copy)]
pub struct Policy {
    pub slowness: Slowness,
    /// Whether solutions vote where there is no reference at all.
    pub votes_alone: bool,
    /// Whether the first side of a tied vote answers, so that the disagreement shows.
    pub reports_ties: bool,
}

impl Policy {
    /// For cases that are judged or stored.
    pub fn for_cases(judge: &Judge) -> Self {
        let is_slow =
            judge.problem.reference.as_ref().is_some_and(|it| it.expectation.is_too_slow());
        let slowness = if is_slow { Slowness::Tolerated } else { Slowness::Fault };
        Self { slowness, votes_alone: false, reports_ties: false }
    }

    /// One other solution never stands in for a reference, so ties count only where there is none.
    pub fn for_search(reference: Option<&Solution>, uses_generator: bool) -> Self {
        let slowness = match reference {
            // The user chose these inputs for this reference.
            _ if uses_generator => Slowness::Tolerated,
            Some(it) if it.expectation.is_too_slow() => Slowness::CutShort,
            _ => Slowness::Avoided,
        };
        Self { slowness, votes_alone: true, reports_ties: reference.is_none() }
    }
}

pub struct Oracle<'a, E = Prepared<'a>> {
    pub reference: Option<Arc<E>>,
    /// Why the problem's reference cannot run.
    pub unbuilt: Option<Unbuilt>,
    pub reach: Reach,
    pub voters: Voters<'a, E>,
    policy: Policy,
    is_interactive: bool,
    /// For the stored answers that are in question.
    judge: Option<&'a Judge<'a>>,
}

impl<'a> Oracle<'a> {
    /// `on_trial` vote too, after the problem's other accepted solutions.
    pub fn new(judge: &'a Judge<'a>, policy: Policy, on_trial: Vec<&'a Solution>) -> Self {
        let built = judge.problem.reference.as_ref().map(|it| judge.prepare(it, State::Fresh));
        let unbuilt = built.as_ref().and_then(|built| built.as_ref().err().cloned());
        let reference = built.and_then(Result::ok).map(Arc::new);
        let voters = Voters::new(move || trust::voters(judge, &on_trial));
        let is_interactive = judge.problem.interactor.is_some();
        Self { unbuilt, is_interactive, judge: Some(judge), ..Self::of(reference, voters, policy) }
    }

    /// Only the cases' own files answer.
    pub fn silent() -> Self {
        let policy = Policy { slowness: Slowness::Fault, votes_alone: false, reports_ties: false };
        Self::of(None, Voters::new(Vec::new), policy)
    }

    /// One solution answers, and nobody votes.
    pub fn trusting(authority: Arc<Prepared<'a>>, policy: Policy) -> Self {
        let is_interactive = authority.judge.problem.interactor.is_some();
        Self { is_interactive, ..Self::of(Some(authority), Voters::new(Vec::new), policy) }
    }
}

impl<'a, E: Executor> Oracle<'a, E> {
    pub fn of(reference: Option<Arc<E>>, voters: Voters<'a, E>, policy: Policy) -> Self {
        let reach = Reach::new(policy.slowness);
        Self { reference, unbuilt: None, reach, voters, policy, is_interactive: false, judge: None }
    }

    /// An interactor then gives the verdicts, and no answer is needed.
    pub fn with_interactor(self, is_interactive: bool) -> Self {
        Self { is_interactive, ..self }
    }

    /// Fails if the reference is broken. One whose language is not installed is only absent.
    pub fn require_sound_reference(&self, problem: &str) -> Result<()> {
        match self.unbuilt.as_ref().filter(|unbuilt| unbuilt.verdict != Verdict::Skip) {
            Some(unbuilt) => {
                bail!("the reference of {problem} cannot be built: {}", unbuilt.message)
            }
            None => Ok(()),
        }
    }

    pub fn is_reference(&self, solution: &E) -> bool {
        self.reference.as_ref().is_some_and(|it| it.solution().path == solution.solution().path)
    }

    pub fn is_silent(&self) -> bool {
        self.reference.is_none() && self.judge.is_none()
    }

    /// Whether the answer has a bound, and may meet it only because the reference has wrapped round.
    pub fn overflows(&self, space: &Space, sample: &Sample) -> bool {
        space.model.bounds_answer_widely()
            && self.reference.as_ref().is_some_and(|it| it.overflows(sample.trial(None)))
    }

    pub fn has_lone_checker(&self) -> bool {
        let checker = self.judge.and_then(|judge| judge.helpers.checker().ok()?);
        checker.is_some_and(|checker| checker.judges_alone())
    }

    /// Whether anyone can tell a right output from a wrong one on a new input.
    pub fn can_answer(&self) -> bool {
        self.reference.is_some()
            || self.is_interactive
            || self.has_lone_checker()
            || self.voters.eligible().len() >= 2
    }

    /// For one input, alone.
    pub fn answer(&self, sample: &Sample) -> Answer {
        self.answer_by(sample, Deadline::NONE)
    }

    pub fn answer_by(&self, sample: &Sample, deadline: Deadline) -> Answer {
        self.answers(std::slice::from_ref(sample), deadline).remove(0)
    }

    /// A function answers several inputs in one life of its globals.
    pub fn answers(&self, samples: &[Sample], deadline: Deadline) -> Vec<Answer> {
        let mut answers: Vec<Option<Answer>> = samples.iter().map(|it| self.given(it)).collect();
        if let Some(reference) = &self.reference {
            self.ask(reference, samples, &mut answers, deadline);
        }
        if self.has_lone_checker() {
            let checked = || Answer::of(Output::Nothing, Source::Checker, Vec::new());
            return answers.into_iter().map(|answer| answer.unwrap_or_else(checked)).collect();
        }
        let open: Vec<&Sample> = samples
            .iter()
            .zip(&answers)
            .filter(|(_, answer)| answer.is_none())
            .map(|(sample, _)| sample)
            .collect();
        let mut votes = self.voters.vote(&open, deadline).into_iter();
        let mut by_vote = || match votes.next().flatten() {
            Some(known) if !known.is_tied || self.policy.reports_ties => Answer::Known(known),
            _ if self.reference.is_none() => {
                Answer::Unknown("no two solutions answer it".to_owned())
            }
            _ => Answer::Unknown(
                "it is too large for the reference, and no two accepted solutions agree on it"
                    .to_owned(),
            ),
        };
        answers.into_iter().map(|answer| answer.unwrap_or_else(&mut by_vote)).collect()
    }

    /// What can be said without running anything.
    fn given(&self, sample: &Sample) -> Option<Answer> {
        if let Origin::Case(case, mode) = &sample.origin
            && let Some(path) = case.answer_path().transpose()
        {
            if let Some(review) = self.judge.and_then(|judge| judge.review_of(case)) {
                return Some(match review.renewed.clone() {
                    Some(text) => Answer::of(
                        Output::Text(text),
                        Source::Reference,
                        vec![review.reference.clone()],
                    ),
                    None => Answer::Unknown(review.explain(case)),
                });
            }
            return Some(match path.and_then(|path| Output::of_file(path, *mode)) {
                Ok(output) => Answer::of(output, Source::File, Vec::new()),
                Err(error) => Answer::Unknown(format!("{error:#}")),
            });
        } else if self.is_interactive {
            return Some(Answer::of(Output::Nothing, Source::Interactor, Vec::new()));
        }
        match &self.unbuilt {
            Some(Unbuilt { verdict, message, .. }) if *verdict != Verdict::Skip => {
                let reason = format!("the reference cannot be built: {message}");
                Some(Answer::Failed(reason, Box::new(Assessment::new(Verdict::Je, None))))
            }
            _ if self.reference.is_some() || self.policy.votes_alone || self.has_lone_checker() => {
                None
            }
            Some(unbuilt) => {
                Some(Answer::Unknown(format!("the reference is skipped: {}", unbuilt.message)))
            }
            None => Some(Answer::Unknown("the problem has no reference".to_owned())),
        }
    }

    fn ask(
        &self,
        reference: &E,
        samples: &[Sample],
        answers: &mut [Option<Answer>],
        deadline: Deadline,
    ) {
        let (name, limit) = (&reference.solution().name, self.reach.limit());
        let is_open = |(sample, answer): &(&Sample, &mut Option<Answer>)| {
            answer.is_none() && sample.size <= limit
        };
        let asked: Vec<_> = samples.iter().zip(answers).filter(is_open).collect();
        let trials: Vec<Trial> =
            asked.iter().map(|(sample, _)| sample.trial(None).until(deadline)).collect();
        let mut outputs = reference.quick_outputs(&trials).into_iter();
        let (known, mut spent) =
            (|it| Answer::of(it, Source::Reference, vec![name.clone()]), Default::default());
        for ((sample, answer), trial) in asked.into_iter().zip(trials) {
            if let Some(output) = outputs.next().flatten() {
                self.reach
                    .note_answer(sample.size, reference.is_function().then_some(Duration::ZERO));
                *answer = Some(known(output));
            } else if deadline.has_passed() {
                *answer = Some(Answer::Unknown("interrupted".to_owned()));
            } else if let Some(run) = self.reach.assess(reference, trial, sample, &mut spent) {
                let how = run.message.clone().unwrap_or_default();
                *answer = Some(match run.verdict {
                    Verdict::Skip => Answer::Unknown(how),
                    Verdict::Je => Answer::Failed(how, Box::new(run)),
                    verdict if verdict.is_fault() => Answer::Failed(
                        format!("the reference {name} gets {verdict}: {how}"),
                        Box::new(run),
                    ),
                    _ => known(run.into_output().unwrap_or_default()),
                });
            }
        }
    }

    /// Does some work with the reference on each item, in parallel. A brute force gets them one by
    /// one and smallest first, so that where it gives up does not depend on the threads.
    pub fn for_each<T: Sync, R: Send>(
        &self,
        items: &[T],
        size: impl Fn(&T) -> u64,
        work: impl Fn(&T) -> R + Send + Sync,
    ) -> Vec<R> {
        if self.policy.slowness == Slowness::Fault {
            return items.par_iter().with_max_len(1).map(work).collect();
        }
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_cached_key(|&index| size(&items[index]));
        let mut results: Vec<_> = order.into_iter().map(|at| (at, work(&items[at]))).collect();
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
