//! What a report shows of one run: short, and safe to print.

use super::prepared::as_returned;
use super::{Assessment, Prepared, Trial};
use crate::build::restore_name;
use crate::compare::{DiffLine, excerpt};
use crate::execute::Output;
use judge_base::text::{abridge, clip, escape};
use judge_base::value::draw;
use judge_base::verdict::Verdict;
use judge_languages::Convention;
use serde::{Deserialize, Serialize};

const LINES: usize = 12;
const WIDTH: usize = 160;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// Each argument under its name, or all of a stdio input under "input".
    pub input: Vec<(String, String)>,
    /// Of small trees and grids: by an argument's name, or "expected" or "got".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<(String, String)>,
    pub input_bytes: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// Set where answer and output are too long to compare by eye.
    pub diff: Vec<DiffLine>,
    pub log: Option<String>,
    pub dialogue: Option<String>,
}

impl Evidence {
    /// A verdict's message, unless the expected and the actual value say it already.
    pub fn reason(&self, message: Option<&str>) -> String {
        let values = self.expected.as_ref().zip(self.actual.as_ref());
        let forms = values
            .iter()
            .flat_map(|(a, b)| {
                [format!("expected {a}, got {b}"), format!("line 1: expected `{a}`, got `{b}`")]
            })
            .collect::<Vec<_>>();
        message
            .filter(|message| !forms.iter().any(|form| form == message))
            .unwrap_or_default()
            .to_owned()
    }

    pub fn log_of(prepared: &Prepared, assessment: &Assessment) -> Option<String> {
        last_lines(&assessment.execution.as_ref()?.log, &prepared.runner.artifact.file_name)
    }

    pub fn input_of(prepared: &Prepared, trial: Trial) -> Vec<(String, String)> {
        let whole = || vec![("input".to_owned(), abridge(&trial.input.text(), LINES, WIDTH))];
        named_arguments(prepared, trial).unwrap_or_else(whole)
    }

    pub fn gather(prepared: &Prepared, trial: Trial, assessment: &Assessment) -> Self {
        let text = trial.input.text();
        let mut evidence = Self {
            input: Self::input_of(prepared, trial),
            input_bytes: text.len(),
            log: Self::log_of(prepared, assessment),
            dialogue: assessment.dialogue.as_ref().map(|dialogue| abridge(dialogue, 40, WIDTH)),
            ..Self::default()
        };
        if evidence.dialogue.is_some() {
            return evidence;
        }
        let output = assessment.output().filter(|output| !matches!(output, Output::Nothing));
        let _room = Output::make_room(&[trial.answer, output]);
        evidence.pictures = pictures(prepared, trial, output, &evidence.input).unwrap_or_default();
        // An answer file may be laid out in any way; the values must line up.
        let canonical = (assessment.verdict == Verdict::Wa
            && matches!(output, Some(Output::Value(_))))
        .then(|| Some(format!("{}\n", as_returned(trial.answer?).ok()?).into_bytes()))
        .flatten();
        let [expected, actual] =
            [trial.answer, output].map(|side| side.and_then(|side| side.text().ok()));
        let is_short = |text: &[u8]| text.len() <= 60 && !text.trim_ascii_end().contains(&b'\n');
        match (&expected, &actual) {
            (Some(expected), Some(actual))
                if assessment.verdict == Verdict::Wa
                    && !(is_short(expected) && is_short(actual)) =>
            {
                evidence.diff =
                    excerpt(canonical.as_deref().unwrap_or(expected), actual, assessment.at);
            }
            _ => {}
        }
        [evidence.expected, evidence.actual] =
            [expected, actual].map(|text| text.map(|text| abridge(&text, LINES / 2, WIDTH)));
        evidence
    }
}

fn named_arguments(prepared: &Prepared, trial: Trial) -> Option<Vec<(String, String)>> {
    let entry = prepared.runner.entry()?;
    let arguments = prepared.arguments(trial.input).ok()?;
    let design = entry.is_design().then(|| vec!["operations".to_owned(), "arguments".to_owned()]);
    let lists = [arguments.names].into_iter().chain(design).chain(prepared.orders.lists().cloned());
    let names = lists.into_iter().find(|names| names.len() == arguments.values.len())?;
    let show = |value: &judge_base::value::Value| {
        let text = value.to_string();
        let length = if value.is_list() && text.len() > WIDTH {
            format!(" ({})", judge_base::text::count(value.length(), "element"))
        } else {
            String::new()
        };
        escape(clip(&text, if length.is_empty() { WIDTH } else { WIDTH / 2 }).as_bytes()) + &length
    };
    Some(names.into_iter().zip(arguments.values.iter().map(show)).collect())
}

fn pictures(
    prepared: &Prepared,
    trial: Trial,
    output: Option<&Output>,
    named: &[(String, String)],
) -> Option<Vec<(String, String)>> {
    const SMALL: usize = 4096;
    let entry =
        prepared.runner.entry().filter(|it| !it.is_design() && trial.input.text().len() < SMALL)?;
    if !entry.convention.as_ref().is_none_or(Convention::has_plain_nodes) {
        return None;
    }
    let arguments = prepared.arguments(trial.input).ok()?.values;
    let inputs = named.iter().zip(&entry.function().parameters).zip(&arguments);
    let mut pictures: Vec<_> = inputs
        .filter_map(|(((name, _), own), value)| Some((name.clone(), draw(name, &own.kind, value)?)))
        .collect();
    let result = |(name, side): (&str, Option<&Output>)| {
        let side = side.filter(|it| it.text().is_ok_and(|text| text.len() < SMALL))?;
        Some((name.to_owned(), draw(name, entry.result_type(), &as_returned(side).ok()?.value)?))
    };
    pictures.extend([("expected", trial.answer), ("got", output)].into_iter().filter_map(result));
    Some(pictures)
}

/// The end of a log, without the runtime's own frames and with repeats folded.
fn last_lines(log: &[u8], file_name: &str) -> Option<String> {
    let text = restore_name(&escape(log), file_name);
    let is_noise = |line: &str| {
        line.starts_with("note: run with `RUST_BACKTRACE")
            || line.contains("(node:")
            || line.contains("at node:")
            || line.contains("/driver.js:")
    };
    let mut lines: Vec<&str> =
        text.lines().filter(|line| !is_noise(line)).skip_while(|line| line.is_empty()).collect();
    lines.dedup_by(|a, b| a == b && (a.trim_start().starts_with("at ") || a.starts_with("  File")));
    // A sanitizer's report says what matters first, and then draws memory for a page.
    let report = lines.iter().position(|line| line.contains("ERROR: AddressSanitizer"));
    let first = report.unwrap_or(lines.len().saturating_sub(LINES));
    let shown = lines[first..].iter().take(LINES).map(|line| clip(line, WIDTH));
    let text =
        (first > 0).then(|| "…".to_owned()).into_iter().chain(shown).collect::<Vec<_>>().join("\n");
    (!text.trim().is_empty()).then_some(text)
}
