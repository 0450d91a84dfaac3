//! What the oracle, a search and timing need of a solution. Their tests put a fake behind it.

use super::Assessment;
use crate::execute::{Input, Output, Trace};
use crate::project::{Case, Solution};
use anyhow::Result;
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_languages::HashTable;
use std::time::Duration;

pub trait Executor: Send + Sync {
    fn solution(&self) -> &Solution;

    fn is_function(&self) -> bool;

    fn time_limit(&self) -> Duration;

    /// Runs it once, in fresh state.
    fn assess(&self, trial: Trial) -> Assessment;

    /// What a function returns on each trial, from one life of its globals, with the time of each
    /// call. None where that cannot be done or anything went wrong: assess them one by one then.
    fn outputs_in_bulk(&self, trials: &[Trial]) -> Option<Vec<(Output, Duration)>>;

    /// Whether `output`, which it produced, is right.
    fn compare(&self, trial: Trial, output: &Output) -> Result<Assessment>;

    /// Ends its warm workers.
    fn rest(&self);

    /// Whether a batch of inputs costs it much less than each of them alone.
    fn is_warm(&self) -> bool {
        false
    }

    /// Its outputs for the first few trials, or for all, from a warm worker. A trial that has none
    /// must be assessed alone.
    fn quick_outputs(&self, _trials: &[Trial]) -> Vec<Option<Output>> {
        Vec::new()
    }

    /// What it does on the first few trials, or on all. None if it cannot be traced.
    fn traces(&self, _trials: &[Trial]) -> Option<Vec<Trace>> {
        None
    }

    /// Whether its checked build sees an integer overflow.
    fn overflows(&self, _trial: Trial) -> bool {
        false
    }

    /// Whether it runs on CPython here, and may be submitted to PyPy.
    fn has_faster_runtime(&self) -> bool {
        false
    }

    /// The kind of hash table that it uses, where its site lets others choose keys against it.
    fn hash_table(&self) -> Option<HashTable> {
        None
    }

    fn source(&self) -> &str {
        ""
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub input: &'a Input,
    pub answer: Option<&'a Output>,
    /// The case that this is, for its file names and its group's rules.
    pub case: Option<&'a Case>,
    /// In place of the solution's own time limit.
    pub time_limit: Option<Duration>,
    /// A run that this cuts short is skipped.
    pub deadline: Deadline,
}

impl<'a> Trial<'a> {
    pub fn new(input: &'a Input, answer: Option<&'a Output>) -> Self {
        Self { input, answer, case: None, time_limit: None, deadline: Deadline::NONE }
    }

    pub fn until(self, deadline: Deadline) -> Self {
        Self { deadline, ..self }
    }

    pub(super) fn input_name(&self) -> String {
        self.case.map_or("the input".to_owned(), |case| files::show(&case.input))
    }

    pub(super) fn answer_name(&self) -> String {
        self.case
            .and_then(|case| case.answers.first())
            .map_or("the answer".to_owned(), |path| files::show(path))
    }

    pub(super) fn validator_flags(&self) -> &[String] {
        self.case.and_then(|case| case.rules.as_ref()).map_or(&[], |rules| &rules.validator_flags)
    }
}
