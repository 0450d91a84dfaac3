//! Reports. A job's result becomes a [`Sheet`], and each format is a function from a sheet to text.

mod charts;
mod csv;
mod html;
mod junit;
mod markdown;
mod plot;
mod sheet;
mod sheets;
mod terminal;

use crate::bench::BenchReport;
use crate::mutate::MutateReport;
use crate::regress::RegressReport;
use crate::run::{self, RunReport};
use crate::stress::StressReport;
use crate::suite::{AuditReport, GenReport};
use crate::why::WhyReport;
use anyhow::{Result, bail, ensure};
use judge_base::verdict::{Demand, Status};
use serde::{Deserialize, Serialize};
use sheet::Sheet;

/// The version of the JSON documents. Fields may be added without raising it.
const SCHEMA: u64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Markdown,
    Html,
    Csv,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Report {
    Run(RunReport),
    Stress(StressReport),
    Regress(RegressReport),
    Bench(BenchReport),
    Check(AuditReport),
    Gen(GenReport),
    Mutate(MutateReport),
    Why(WhyReport),
}

/// How much the text format shows, and how wide it may be.
#[derive(Clone, Copy)]
pub struct View {
    pub verbose: bool,
    /// None in a pipe or a file, where lines stay whole so that they can be searched.
    pub width: Option<usize>,
}

impl View {
    fn layout_width(self) -> usize {
        self.width.unwrap_or(100)
    }

    fn wrap_width(self) -> usize {
        self.width.unwrap_or(usize::MAX)
    }
}

#[derive(Serialize)]
struct Document<'a> {
    schema: u64,
    /// Whether the user named what was judged, so that all of it must be decided.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    named: bool,
    #[serde(flatten)]
    report: &'a Report,
}

impl Report {
    pub fn status(&self, demand: Demand) -> Status {
        self.sheet().status(demand)
    }

    fn sheet(&self) -> Sheet<'_> {
        match self {
            Self::Run(report) => sheets::run(report),
            Self::Stress(report) => sheets::stress(report),
            Self::Regress(report) => sheets::regress(report),
            Self::Bench(report) => sheets::bench(report),
            Self::Check(report) => sheets::audit(report),
            Self::Gen(report) => sheets::generated(report),
            Self::Mutate(report) => sheets::mutate(report),
            Self::Why(report) => sheets::why(report),
        }
    }

    /// Text holds colour codes, which the caller strips where they are not wanted.
    pub fn render(&self, format: Format, view: View, demand: Demand) -> Result<(String, Status)> {
        let sheet = self.sheet();
        let outcome = sheet.outcome(demand);
        let text = match format {
            Format::Json => {
                let document =
                    Document { schema: SCHEMA, named: demand == Demand::Named, report: self };
                serde_json::to_string(&document)? + "\n"
            }
            Format::Text => terminal::render(&sheet, outcome, view),
            Format::Junit => junit::render(&sheet)?,
            Format::Markdown => markdown::render(&sheet, outcome),
            Format::Html => html::render(&sheet, outcome),
            Format::Csv => csv::render(&sheet)?,
        };
        Ok((text, sheet.status(demand)))
    }

    pub fn parse(json: &[u8]) -> Result<(Self, Demand)> {
        #[derive(Deserialize)]
        struct Head {
            schema: u64,
            #[serde(default)]
            named: bool,
        }
        let Head { schema, named } = serde_json::from_slice(json)?;
        ensure!(
            schema <= SCHEMA,
            "it has schema {schema}, from a newer release; upgrade judge to read it"
        );
        Ok((serde_json::from_slice(json)?, if named { Demand::Named } else { Demand::Sweep }))
    }

    /// Merges reports of one kind, each given with its file's name.
    pub fn merge(parts: Vec<(String, Self)>) -> Result<Self> {
        let mut runs = Vec::new();
        let mut whole: Option<Self> = None;
        for (name, part) in parts {
            match (&mut whole, part) {
                (None, Self::Run(part)) => runs.push((name, part)),
                (None, part) if runs.is_empty() => whole = Some(part),
                (Some(Self::Stress(whole)), Self::Stress(part)) => whole.merge(part),
                (Some(Self::Bench(whole)), Self::Bench(part)) => {
                    whole.interrupted |= part.interrupted;
                    whole.problems.extend(part.problems);
                    whole.solutions.extend(part.solutions);
                }
                _ => bail!(
                    "{name} cannot be merged with the reports before it; \
                     merge reports of one command: run, stress or bench"
                ),
            }
        }
        whole.map_or_else(|| run::merge(runs).map(Self::Run), Ok)
    }
}
