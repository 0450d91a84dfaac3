//! A solution that is ready to run, and the one path from an input to a verdict.

use super::call::Unfit;
use super::existence;
use super::{Assessment, Executor, Judge, Orders, Trial};
use crate::build::Artifact;
use crate::execute::{Call, Ending, Execution, Output, Runner, Trace, text_of_values};
use crate::helper::{CaseFiles, Checker, Interactor};
use crate::project::Solution;
use anyhow::{Result, anyhow};
use judge_base::text::pattern;
use judge_base::value::{Returned, Type, Value};
use judge_base::verdict::Verdict;
use judge_languages::{CrashKind, HashTable, Variant};
use judge_sandbox::Limits;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub struct Prepared<'a> {
    pub judge: &'a Judge<'a>,
    pub solution: Solution,
    pub runner: Runner,
    pub(super) orders: Orders,
    pub(super) variant: Variant,
    pub(super) source: String,
    /// For a stdio program: whether its worker prints what it prints when started the plain way.
    pub(super) is_faithful: Arc<OnceLock<bool>>,
    pub(super) traced: OnceLock<Option<Runner>>,
}

pub fn as_returned(output: &Output) -> Result<Cow<'_, Returned>> {
    if let Output::Value(returned) = output {
        return Ok(Cow::Borrowed(returned));
    }
    let bytes = output.text()?;
    let text = text_of_values(&bytes).map_err(|reason| anyhow!(reason))?;
    Returned::parse_packed(&text).map(Cow::Owned).map_err(|fault| anyhow!(fault.describe(&text)))
}

impl Judge<'_> {
    /// A function's answer, as a value of the signature's type.
    pub fn expected<'a>(&self, trial: Trial<'a>) -> Result<Option<Cow<'a, Returned>>> {
        let Some(answer) = trial.answer else { return Ok(None) };
        let mut expected =
            as_returned(answer).map_err(|error| anyhow!("{}: {error:#}", trial.answer_name()))?;
        if let (Some(signature), Cow::Owned(parsed)) = (&self.problem.signature, &mut expected) {
            if *signature.returns.leaf() != Type::Double {
                signature.returns.convert(&mut parsed.value);
            }
            if let Err(misfit) = signature.returns.check(&parsed.value) {
                return Err(anyhow!(
                    "{}: {}, the signature's result",
                    trial.answer_name(),
                    misfit.reason
                ));
            }
        }
        if let Some(number) = expected.value.as_int()
            && self.has_unquoted_answers()
        {
            expected.to_mut().value = Value::Str(number.to_string());
        }
        Ok(Some(expected))
    }
}

impl Executor for Prepared<'_> {
    fn solution(&self) -> &Solution {
        &self.solution
    }

    fn is_function(&self) -> bool {
        self.runner.entry().is_some()
    }

    fn time_limit(&self) -> Duration {
        self.runner.limits.cpu
    }

    fn assess(&self, trial: Trial) -> Assessment {
        let mut assessment = self.try_assess(trial).unwrap_or_else(|it| Assessment::trouble(&it));
        // A package has no verdict for memory.
        if assessment.verdict == Verdict::Mle && self.judge.problem.package.is_some() {
            assessment.verdict = Verdict::Re;
        }
        assessment
    }

    fn outputs_in_bulk(&self, trials: &[Trial]) -> Option<Vec<(Output, Duration)>> {
        self.runner.entry()?;
        let calls: Vec<Call> = trials.iter().map(|it| self.call_for(it)).collect::<Option<_>>()?;
        self.make_calls(&calls, trials, &self.limits(*trials.first()?))
    }

    fn compare(&self, trial: Trial, output: &Output) -> Result<Assessment> {
        if self.judge.problem.checks_itself && trial.answer.is_none() {
            return Ok(Assessment::new(Verdict::Ac, None));
        }
        let Some(answer) = trial.answer else {
            return match self.judge.helpers.checker() {
                Ok(Some(checker)) if checker.judges_alone() => self.check(&checker, trial, output),
                _ => Ok(Assessment::new(Verdict::Ran, None)),
            };
        };
        let _room = Output::make_room(&[Some(answer), Some(output)]);
        if let Some(checker) = self.judge.helpers.checker()? {
            return self.check(&checker, trial, output);
        }
        let rules = trial.case.and_then(|case| case.rules.as_ref());
        let comparison = rules.map_or(&self.judge.problem.comparison, |rules| &rules.comparison);
        let is_design = self.runner.entry().is_some_and(|entry| entry.is_design());
        let compared = Assessment::of_comparison(match output {
            Output::Value(actual) if is_design => comparison.calls(&*as_returned(answer)?, actual),
            Output::Value(actual) => comparison.values(&*as_returned(answer)?, actual),
            _ => comparison.text(&answer.text()?, &output.text()?),
        });
        if compared.verdict != Verdict::Wa {
            return Ok(compared);
        }
        let Some(checker) = self.judge.helpers.blank_checker() else { return Ok(compared) };
        let (input, expected, actual) =
            (trial.input.to_text(), answer.to_text()?, output.to_text()?);
        let (verdict, message) = match existence::contradiction(&input, &expected, &actual) {
            Some(reason) => (Verdict::Wa, reason.to_owned()),
            None => (
                Verdict::Ran,
                format!("it differs from the answer, and may be right too; fill in {checker}"),
            ),
        };
        Ok(Assessment { verdict, message: Some(message), ..compared })
    }

    fn rest(&self) {
        self.runner.rest();
    }

    fn is_warm(&self) -> bool {
        self.is_function() || *self.is_faithful.get_or_init(|| self.agrees_with_worker())
    }

    fn quick_outputs(&self, trials: &[Trial]) -> Vec<Option<Output>> {
        // A single trial is one to be run alone.
        if trials.len() < 2 { Vec::new() } else { self.warm_outputs(trials) }
    }

    fn traces(&self, trials: &[Trial]) -> Option<Vec<Trace>> {
        self.traced_runs(trials)
    }

    fn overflows(&self, trial: Trial) -> bool {
        let checked = self.judge.variant_of(&self.solution, Variant::Checked);
        checked.is_some_and(|it| it.assess(trial).crash() == Some(CrashKind::IntegerOverflow))
    }

    fn hash_table(&self) -> Option<HashTable> {
        if !self.judge.problem.rules().takes_hacks {
            return None;
        }
        self.runner.artifact.setup.language.hash_table(&self.source)
    }

    fn source(&self) -> &str {
        &self.source
    }

    fn has_faster_runtime(&self) -> bool {
        let Artifact { setup, command, .. } = &self.runner.artifact;
        let is_cpython =
            setup.language.name() == "python" && !format!("{command:?}").contains("pypy");
        is_cpython && self.judge.problem.rules().offers_pypy
    }
}

impl Prepared<'_> {
    fn limits(&self, trial: Trial) -> Limits {
        let limits = self.runner.limits.until(trial.deadline);
        trial.time_limit.map_or(limits, |cpu| limits.with_time(cpu))
    }

    fn try_assess(&self, trial: Trial) -> Result<Assessment> {
        let limits = self.limits(trial);
        if let Some(interactor) = self.judge.helpers.interactor()? {
            return self.interact(&interactor, trial);
        }
        let Some(entry) = self.runner.entry() else {
            let mut execution = self.runner.run(&trial.input.text(), &limits)?;
            self.count_both_streams(&mut execution, &limits)?;
            return self.conclude(trial, execution);
        };
        let expected = self.judge.expected(trial)?;
        let is_example = trial.case.is_some_and(|case| case.name.starts_with("examples/"));
        let mut execution = match self.call(entry, trial.input, expected.as_deref()) {
            Ok(call) => self.runner.call(&call, &limits)?,
            // In place an example is the statement's own, so a function that cannot take it is wrong.
            Err(Unfit::Parameters(reason)) if is_example && self.judge.problem.is_in_place => {
                return Ok(Assessment::new(Verdict::Re, Some(reason)));
            }
            Err(Unfit::Case(reason) | Unfit::Parameters(reason)) if is_example => {
                let message = format!("{}: {reason}", trial.input_name());
                return Ok(Assessment::new(self.judge.problem.unsupported(), Some(message)));
            }
            Err(Unfit::Case(reason) | Unfit::Parameters(reason)) => {
                return Err(anyhow!("{}: {reason}", trial.input_name()));
            }
            Err(Unfit::Solution(reason)) => return Ok(Assessment::new(Verdict::Re, Some(reason))),
        };
        if let Output::Value(returned) = &mut execution.output {
            self.convert_result(trial, returned);
        }
        match expected {
            Some(Cow::Owned(parsed)) => {
                self.conclude(Trial { answer: Some(&Output::Value(parsed)), ..trial }, execution)
            }
            _ => self.conclude(trial, execution),
        }
    }

    fn count_both_streams(&self, execution: &mut Execution, limits: &Limits) -> Result<()> {
        let applies =
            self.judge.problem.package.as_ref().is_some_and(|package| package.counts_both_streams)
                && execution.log_size > 0;
        if applies
            && execution.ending == Ending::Finished
            && execution.output.text()?.len() as u64 + execution.log_size > limits.output
        {
            execution.ending =
                Ending::TooMuchOutput("its two streams together pass the output limit".to_owned());
        }
        Ok(())
    }

    fn conclude(&self, trial: Trial, execution: Execution) -> Result<Assessment> {
        let mut assessment = match execution.ending.failure() {
            Some((verdict, how)) => Assessment::new(verdict, Some(how.to_owned())),
            None => self.compare(trial, &execution.output)?,
        };
        if assessment.verdict.is_fault()
            && let Some(advice) = self.advice_on_files(&execution)
        {
            *assessment.message.get_or_insert_default() += &advice;
        }
        Ok(Assessment { execution: Some(execution), ..assessment })
    }

    /// For a program that printed nothing, and names files that the problem does not.
    fn advice_on_files(&self, execution: &Execution) -> Option<String> {
        let artifact = &self.runner.artifact;
        if self.is_function() || artifact.input_file.is_some() || artifact.output_file.is_some() {
            return None;
        }
        let input = pattern!(r#"["']([\w-]+\.in|input\.txt)["']"#).captures(&self.source)?;
        let output = pattern!(r#"["']([\w-]+\.out|output\.txt)["']"#).captures(&self.source)?;
        execution.output.text().ok()?.is_empty().then(|| {
            format!(
                "; it printed nothing: if the site uses files, set input_file = {:?} and output_file = {:?} in judge.toml",
                &input[1], &output[1]
            )
        })
    }

    fn check(&self, checker: &Checker, trial: Trial, output: &Output) -> Result<Assessment> {
        let ruling = match (output, trial.answer) {
            (Output::Value(actual), answer) if checker.is_function() => {
                let arguments = self.arguments(trial.input).map_err(|reason| anyhow!(reason))?;
                let expected = answer.map(as_returned).transpose()?;
                let expected = expected.map_or(Value::Null, |it| it.into_owned().value);
                checker.check_values(arguments.values, [actual.value.clone(), expected])
            }
            _ => with_files(trial, |case| checker.check_text(case, &output.text()?)),
        };
        ruling.map(Assessment::from)
    }

    fn interact(&self, interactor: &Interactor, trial: Trial) -> Result<Assessment> {
        let limits = self.limits(trial);
        let run = with_files(trial, |case| interactor.interact(&self.runner, case, &limits))?;
        let mut assessment = Assessment::from(run.ruling);
        if assessment.verdict == Verdict::Ac
            && let Some(checker) = self.judge.helpers.checker()?
        {
            let checked = self.check(&checker, trial, &Output::Text(run.log))?;
            let award =
                if checked.verdict == Verdict::Ac { assessment.award } else { checked.award };
            assessment = Assessment { award, ..checked };
        }
        Ok(Assessment {
            execution: Some(run.execution),
            dialogue: Some(run.transcript),
            ..assessment
        })
    }
}

fn with_files<T>(trial: Trial, work: impl FnOnce(&CaseFiles) -> Result<T>) -> Result<T> {
    let (input, answer) = (trial.input.text(), trial.answer.unwrap_or(&Output::Nothing).text()?);
    work(&CaseFiles { input: &input, answer: &answer, flags: trial.validator_flags() })
}
