//! A failure as reports show it, and saving it as a case.

use super::Failure;
use crate::execute::Output;
use crate::inputs::{Inputs, Validity};
use crate::judging::{Evidence, Prepared};
use crate::oracle::Source;
use crate::project::{CaseFolder, NewCase};
use anyhow::Result;
use judge_base::text::units::to_millis;
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use judge_base::{files, hint};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Where failures are saved: below the problem's cases, or for loose files in the current folder.
const FOLDER: &str = "found";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub saved: Option<String>,
    pub message: Option<String>,
    /// Null only in a report that is older than the field.
    pub validity: Option<Validity>,
    /// For an unverified input: the statement's unread lines.
    #[serde(default)]
    pub unread: Vec<String>,
    /// For an unverified input: what all the cases have in common, and it has not.
    #[serde(default)]
    pub unusual: Vec<String>,
    /// The project's case that it is, or was shrunk from.
    pub case: Option<String>,
    pub source: Option<Source>,
    /// The solutions that gave the expected answer.
    pub answered_by: Option<String>,
    /// Whether it is a WA only by a tied vote, so that either side may be right.
    #[serde(default)]
    pub tied: bool,
    /// Whether no single step makes it smaller.
    #[serde(default)]
    pub minimal: bool,
    /// Whether the plain build passes it, and only one with sanitizers and overflow checks fails.
    #[serde(default)]
    pub only_checked: bool,
    /// Whether the site's own build has those checks.
    #[serde(default)]
    pub only_on_site: bool,
    /// Whether that build saw an overflow, on an input that nobody can answer.
    #[serde(default)]
    pub may_be_harmless: bool,
    /// Why the reference's answer may be the wrong one.
    pub doubt: Option<String>,
    /// The inputs of the earlier calls, where it fails only after those.
    #[serde(default)]
    pub after: Vec<String>,
    /// Whether it is a time-out of CPython on a large input, on a site that also offers PyPy.
    #[serde(default)]
    pub may_pass_on_pypy: bool,
    pub cpu_ms: Option<f64>,
    /// Why it was not saved.
    pub unsaved: Option<String>,
    pub again: Option<String>,
    #[serde(default)]
    pub evidence: Evidence,
}

impl Counterexample {
    pub fn new(solution: &Prepared, failure: &Failure, inputs: &Inputs) -> Result<Self> {
        let Failure { sample, answer, assessment, .. } = failure;
        let is_something = |output: &&Output| !matches!(output, Output::Nothing);
        let expected = answer.as_ref().map(|known| &known.output).filter(is_something);
        let doubted = if sample.validity == Validity::Valid { None } else { inputs.space.as_ref() };
        let mut unusual = doubted.map_or(Vec::new(), |space| space.unusual(&sample.input));
        if let (Some(space), Some(expected)) = (doubted, expected) {
            unusual.extend(space.unusual_answer(expected).map(str::to_owned));
        }
        Ok(Self {
            verdict: assessment.verdict,
            input: sample.input.to_text(),
            expected: expected.map(Output::to_text).transpose()?,
            actual: assessment.output().filter(is_something).map(Output::to_text).transpose()?,
            saved: None,
            message: assessment.message.clone(),
            validity: Some(sample.validity),
            unread: doubted.map_or(Vec::new(), |space| space.unread.clone()),
            unusual,
            case: failure.case.clone(),
            source: failure.source(),
            answered_by: answer.as_ref().filter(|it| !it.by.is_empty()).map(|it| it.by.join(", ")),
            tied: answer.as_ref().is_some_and(|it| it.is_tied) && assessment.verdict == Verdict::Wa,
            minimal: failure.is_minimal,
            only_checked: false,
            only_on_site: false,
            may_be_harmless: false,
            doubt: None,
            after: Vec::new(),
            may_pass_on_pypy: failure.is_only_slow(solution),
            cpu_ms: Some(to_millis(assessment.cpu())),
            unsaved: None,
            again: None,
            evidence: Evidence::gather(solution, sample.trial(expected), assessment),
        })
    }

    /// Whether the solution may be right after all, since the input may be invalid.
    pub fn is_suspicion(&self) -> bool {
        self.validity == Some(Validity::Unverified) && self.case.is_none()
    }

    /// Where solutions only disagree, either may be right.
    pub fn has_trusted_answer(&self) -> bool {
        self.source.is_some_and(|source| source != Source::Vote)
    }

    /// Whether it proves the solution wrong. With no reference, a clear majority is the best word
    /// that there is; beside one, a vote only stands in on what is too large for it.
    pub fn outcome(&self, has_reference: bool) -> Outcome {
        let is_outvoted = self.source == Some(Source::Vote) && self.verdict == Verdict::Wa;
        let is_open = self.is_suspicion()
            || self.tied
            || (is_outvoted && has_reference)
            || self.may_pass_on_pypy;
        if self.doubt.is_some() || self.may_be_harmless || (is_open && self.case.is_none()) {
            Outcome::SUSPECTED
        } else {
            Outcome::Failed
        }
    }

    /// A saved case fails every later run, so only a proof on a valid input with a trusted answer
    /// is saved unasked. This says what stands in the way.
    pub fn obstacle(&self) -> Option<&'static str> {
        let is_sound = self.has_trusted_answer() && self.validity == Some(Validity::Valid);
        if is_sound && self.after.is_empty() && self.outcome(true) == Outcome::Failed {
            return None;
        }
        Some(if self.doubt.is_some() {
            "if the reference is right all the same, --save saves it"
        } else if !self.after.is_empty() {
            "as a case of its own it passes"
        } else if !self.has_trusted_answer() {
            "no reference answered it; --save saves it anyway"
        } else if self.validity != Some(Validity::Valid) {
            "it may be invalid. If it is valid, --save saves it\n\
                 if not, add a constraint, or make the reference throw on such inputs"
        } else {
            "PyPy may be fast enough. If you submit to CPython, --save saves it"
        })
    }

    /// Writes it as a case named after the solution, with the answer and who gave that. Where that
    /// fails, it says why.
    pub fn save(
        &mut self,
        prepared: &Prepared,
        prefix: &str,
        answer: Option<(String, Source)>,
        flags: &[String],
    ) {
        let (problem, solution) = (prepared.judge.problem, &prepared.solution);
        let stem = solution.path.file_stem().unwrap_or_default().to_string_lossy();
        let name =
            prefix.to_owned() + &stem.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        let (folder, name, place) = if problem.is_loose() {
            (Path::new(FOLDER), name, hint::flag("--cases", FOLDER))
        } else {
            (
                &*problem.cases_folder,
                format!("{}/{name}", prepared.judge.folder(FOLDER)),
                Vec::new(),
            )
        };
        let is_references = matches!(answer, Some((_, Source::Reference)));
        let case = NewCase {
            name,
            input: self.input.clone().into_bytes(),
            answer: answer.map(|(text, _)| text.into_bytes()),
        };
        let store = || -> Result<_> {
            let store = CaseFolder::lock(folder)?;
            let (path, _) = if is_references {
                store.merge_from_reference(problem, &case)?
            } else {
                store.merge(&case)?
            };
            let name = store.name_of(&path);
            Ok((path, name))
        };
        match store() {
            Ok((path, name)) => self.stored(prepared, &path, &name, &[flags, &place].concat()),
            Err(error) => self.unsaved = Some(format!("warning: {error:#}")),
        }
    }

    /// Notes the case that holds it.
    pub fn stored(&mut self, prepared: &Prepared, path: &Path, name: &str, flags: &[String]) {
        let flags = [flags, &hint::flag("--case", name)].concat();
        self.again = Some(prepared.judge.problem.hint("run", &prepared.solution, &flags));
        self.saved = Some(files::show(path));
    }
}
