//! What every report consists of, whatever job made it and whatever format shows it.
//! Text in a sheet is not yet escaped: each format does that in its own way.

use crate::compare::{DiffLine, Side};
use crate::judging::Evidence;
use crate::run::CaseRecord;
use judge_base::verdict::Demand;
use judge_base::verdict::Outcome;
use judge_base::verdict::Status;

pub struct Sheet<'a> {
    pub command: &'static str,
    pub sections: Vec<Section<'a>>,
    pub summary: String,
    pub is_interrupted: bool,
    /// Whether the job found nothing to work on.
    pub is_idle: bool,
}

/// One problem.
#[derive(Default)]
pub struct Section<'a> {
    pub title: String,
    pub facts: Vec<String>,
    pub rows: Vec<Row<'a>>,
    pub notes: Vec<String>,
    pub time_limit_ms: Option<f64>,
    /// A solution's text, for the formats that have room for it.
    pub source: Vec<SourceLine>,
}

pub struct SourceLine {
    pub text: String,
    pub is_unreached: bool,
    pub remarks: Vec<SourceRemark>,
}

pub struct SourceRemark {
    pub outcome: Outcome,
    pub text: String,
}

/// One solution.
#[derive(Default)]
pub struct Row<'a> {
    pub outcome: Outcome,
    /// Whether it passed with something to look at.
    pub is_wary: bool,
    /// In place of the command's own.
    pub demand: Option<Demand>,
    pub name: String,
    pub verdict: String,
    pub cases: &'a [CaseRecord],
    /// The faults that its folder permits.
    pub permitted: &'a [judge_base::verdict::Verdict],
    /// Short figures, shown in aligned columns.
    pub figures: Vec<String>,
    /// The share of the time limit that it used.
    pub load: Option<f64>,
    pub remark: String,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// The smallest that it fails: its case's name if it has one, and its text.
    pub failing_input: Option<(String, String)>,
    /// Milliseconds by input size.
    pub curve: Vec<(f64, f64)>,
    pub findings: Vec<Finding>,
}

impl Row<'_> {
    /// The figures in one cell, where there are no columns for an empty one to hold open.
    pub fn joined_figures(&self, separator: &str) -> String {
        let known = self.figures.iter().map(String::as_str).filter(|figure| !figure.is_empty());
        known.collect::<Vec<_>>().join(separator)
    }

    /// The cases one by one, or where there are too many to draw, in runs.
    pub fn groups(&self) -> impl Iterator<Item = &[CaseRecord]> {
        const MOST_DRAWN: usize = 600;
        self.cases.chunks(self.cases.len().div_ceil(MOST_DRAWN).max(1))
    }
}

/// Something to look into: why, the evidence, and what to type next.
#[derive(Default, Clone)]
pub struct Finding {
    pub title: String,
    /// The case that it is about, if any.
    pub case: Option<String>,
    pub reason: String,
    pub fields: Vec<(String, String)>,
    /// Whether it is only there to be looked up, like a failure that was expected.
    pub is_aside: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Right,
    Wrong,
}

impl Finding {
    /// The label of the field that holds a diff, whose lines begin with `-`, `+` or a space.
    pub const DIFF: &'static str = "diff";
    /// The same for a change to the source, where the new line is the good one.
    pub const FIX: &'static str = "fix";

    pub fn new(title: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { title: title.into(), reason: reason.into(), ..Self::default() }
    }

    pub fn with(mut self, label: &str, text: Option<impl ToString>) -> Self {
        if let Some(text) = text {
            self.fields.push((label.to_owned(), text.to_string()));
        }
        self
    }

    pub fn with_evidence(mut self, evidence: &Evidence) -> Self {
        self.fields.extend(evidence.input.iter().cloned());
        self.with_results(evidence)
    }

    /// The evidence without the input.
    pub fn with_results(self, evidence: &Evidence) -> Self {
        let shown = if evidence.diff.is_empty() {
            self.with("expected", evidence.expected.as_ref()).with("got", evidence.actual.as_ref())
        } else {
            self.with(Self::DIFF, Some(diff_text(&evidence.diff)))
        };
        let mut shown =
            shown.with("dialogue", evidence.dialogue.as_ref()).with("log", evidence.log.as_ref());
        for (name, picture) in &evidence.pictures {
            if let Some((_, text)) = shown.fields.iter_mut().find(|(label, _)| label == name) {
                *text += &format!("\n{picture}");
            }
        }
        shown
    }

    /// The reason and the fields, in aligned plain lines.
    pub fn body(&self) -> String {
        let mut lines: Vec<String> = self.reason.lines().map(str::to_owned).collect();
        lines.extend(self.field_lines().map(|(label, _, line)| format!("{label}{line}")));
        lines.join("\n")
    }

    /// Each line of each field: its padded label, its tone and its text.
    pub fn field_lines(&self) -> impl Iterator<Item = (String, Tone, &str)> {
        let width = self
            .fields
            .iter()
            .map(|(label, _)| unicode_width::UnicodeWidthStr::width(label.as_str()))
            .max()
            .unwrap_or(0)
            + 2;
        self.fields.iter().flat_map(move |(label, text)| {
            let lines = if text.is_empty() { "(empty)" } else { text }.split('\n').enumerate();
            lines.map(move |(index, line)| {
                let tone = match (label.as_str(), line.chars().next()) {
                    (Self::DIFF, Some('-')) | (Self::FIX, Some('+')) => Tone::Right,
                    (Self::DIFF, Some('+')) | (Self::FIX, Some('-')) => Tone::Wrong,
                    _ => Tone::Plain,
                };
                (pad(if index == 0 { label } else { "" }, width), tone, line)
            })
        })
    }
}

/// Pads by screen width, which for Korean and Chinese names is not the number of characters.
pub fn pad(text: &str, width: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(width.saturating_sub(unicode_width::UnicodeWidthStr::width(text)))
    )
}

fn diff_text(diff: &[DiffLine]) -> String {
    let width = diff.iter().map(|line| line.line.to_string().len()).max().unwrap_or(1);
    let mut lines = vec!["(- expected, + got)".to_owned()];
    for line in diff {
        let sign = match line.side {
            Side::Both => ' ',
            Side::Expected => '-',
            Side::Actual => '+',
        };
        lines.push(format!("{sign} {:>width$} | {}", line.line, line.text));
        lines.extend(
            line.column.map(|column| format!("  {:width$} | {}^", "", " ".repeat(column.min(200)))),
        );
    }
    lines.join("\n")
}

impl<'a> Sheet<'a> {
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.sections.iter().flat_map(|section| &section.rows)
    }

    pub fn status(&self, demand: Demand) -> Status {
        if self.is_interrupted {
            Status::Interrupted
        } else if self.is_idle {
            Status::Trouble
        } else {
            Status::of(self.rows().map(|row| (row.outcome, row.demand.unwrap_or(demand))))
        }
    }

    /// Of the whole report: the worst of its rows. Only a sweep passes with some of them skipped.
    pub fn outcome(&self, demand: Demand) -> Outcome {
        if self.is_interrupted || self.is_idle {
            return Outcome::TROUBLE;
        }
        let worst_first = [
            Outcome::TROUBLE,
            Outcome::Failed,
            Outcome::SUSPECTED,
            Outcome::INCONCLUSIVE,
            Outcome::NOT_COMPARED,
        ];
        match worst_first.into_iter().find(|&worst| self.rows().any(|row| row.outcome == worst)) {
            Some(worst) => worst,
            None if self.status(demand) == Status::Clean => Outcome::Passed,
            None => Outcome::INCONCLUSIVE,
        }
    }

    /// The findings to show after the rows.
    pub fn findings(&self, with_asides: bool) -> impl Iterator<Item = &Finding> {
        let mut rows: Vec<&Row> = self.rows().collect();
        rows.sort_by_key(|row| row.outcome.is_alarm());
        rows.into_iter()
            .flat_map(|row| &row.findings)
            .filter(move |finding| with_asides || !finding.is_aside)
    }
}
