//! `judge check`: whether settings, cases and answers agree with each other.

use crate::build::Builder;
use crate::check::{Arena, Contestant, Input, Oracle, Space, Trial};
use crate::execute::Output;
use crate::files;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Case, Problem, Selection, Style};
use crate::verdict::{Status, Verdict};
use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Serialize, Deserialize)]
pub struct AuditReport {
    #[serde(default)]
    pub interrupted: bool,
    pub problems: Vec<ProblemAudit>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ProblemAudit {
    pub name: String,
    pub cases: usize,
    /// What each case was checked against.
    pub against: Vec<String>,
    pub notes: Vec<String>,
    pub flaws: Vec<CaseFlaw>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct CaseFlaw {
    pub case: String,
    pub file: String,
    /// "invalid", "disputed" or "unreadable".
    pub kind: String,
    pub message: String,
}

const UNREADABLE: &str = "unreadable";

impl ProblemAudit {
    pub fn has_trouble(&self) -> bool {
        self.flaws.iter().any(|flaw| flaw.kind == UNREADABLE)
    }
}

impl AuditReport {
    pub fn status(&self) -> Status {
        let trouble =
            self.problems.is_empty() || self.problems.iter().any(ProblemAudit::has_trouble);
        Status::of(
            self.problems.iter().any(|problem| !problem.flaws.is_empty()),
            trouble,
            self.interrupted,
        )
    }
}

pub fn audit(
    selections: &[Selection],
    builder: &Builder,
    progress: &dyn Progress,
) -> Result<AuditReport> {
    let problems = selections
        .iter()
        .map(|selection| audit_problem(&selection.problem, builder, progress))
        .collect::<Result<_>>()?;
    Ok(AuditReport { interrupted: interrupted(), problems })
}

fn audit_problem(
    problem: &Problem,
    builder: &Builder,
    progress: &dyn Progress,
) -> Result<ProblemAudit> {
    progress.stage(&format!("checking {}", problem.name), Some(problem.cases.len() as u64));
    if let Some((name, entry)) = problem
        .settings()
        .entry
        .iter()
        .find(|(name, _)| !problem.solutions.iter().any(|solution| solution.is_called(name)))
    {
        return Err(problem.file.error(
            entry.span(),
            &format!(
                "`entry` is set for `{name}`, but solutions/{}/ has no such file",
                problem.name
            ),
        ));
    }
    let arena = Arena::new(problem, builder);
    let space = arena.has_constraints().then(|| arena.space(&[])).transpose()?;
    // A case that meets every line is proof enough that the lines can be met.
    space.as_ref().filter(|space| space.seeds.is_empty()).map(Space::require_inputs).transpose()?;
    let mut notes: Vec<String> = space.iter().filter_map(|space| space.doubt.clone()).collect();
    let oracle = Oracle::new(&arena);
    let reference = match oracle.reference() {
        Some(Ok(reference)) => Some(reference),
        Some(Err(unbuilt)) if unbuilt.verdict != Verdict::Skip => {
            bail!("the reference of {} cannot be built: {}", problem.name, unbuilt.message)
        }
        other => {
            let reason = other
                .and_then(|built| built.as_ref().err())
                .map_or("it has no reference", |unbuilt| &unbuilt.message);
            notes.push(format!("the answers were not checked: {reason}"));
            None
        }
    };
    let auditor = Auditor {
        arena: &arena,
        space: space.as_ref(),
        reference,
        is_brute_force: oracle.is_brute_force(),
        too_large: AtomicU64::new(u64::MAX),
    };
    let check = |case: &Case| {
        let flaws = if cancelled() { Ok(Vec::new()) } else { auditor.flaws(case) };
        progress.advance(1);
        let flaws = flaws.unwrap_or_else(|error| vec![(UNREADABLE, format!("{error:#}"))]);
        flaws
            .into_iter()
            .map(|(kind, message)| CaseFlaw {
                case: case.name.clone(),
                file: files::show(&case.input),
                kind: kind.to_owned(),
                message,
            })
            .collect::<Vec<_>>()
    };
    let flaws = problem.cases.par_iter().with_max_len(1).flat_map_iter(check).collect();
    if auditor.too_large.load(Relaxed) < u64::MAX {
        notes.push(
            "the reference is a brute force, so the answers of the larger cases were not checked"
                .to_owned(),
        );
    }
    let against = [
        (space.is_some(), "constraints"),
        (problem.validator.is_some(), "validator"),
        (reference.is_some(), "reference"),
    ];
    let against = against
        .into_iter()
        .filter(|(is_used, _)| *is_used)
        .map(|(_, name)| name.to_owned())
        .collect();
    Ok(ProblemAudit {
        name: problem.name.clone(),
        cases: problem.cases.len(),
        against,
        notes,
        flaws,
    })
}

struct Auditor<'a> {
    arena: &'a Arena<'a>,
    space: Option<&'a Space>,
    reference: Option<&'a Contestant>,
    is_brute_force: bool,
    /// The size of the smallest input on which a brute force ran out of time.
    too_large: AtomicU64,
}

impl Auditor<'_> {
    fn flaws(&self, case: &Case) -> Result<Vec<(&'static str, String)>> {
        let problem = self.arena.problem;
        let input = Input::Text(case.read_input(problem.raw)?);
        let answer =
            case.answer_path()?.map(|path| Output::of_file(path, problem.raw)).transpose()?;
        let trial = Trial { case: Some(case), ..Trial::new(&input, answer.as_ref()) };
        if problem.style == Some(Style::Function)
            || self.space.is_some_and(|space| !space.names.is_empty())
        {
            let mut arguments = input
                .arguments()
                .map_err(|reason| anyhow!("{}: {reason}", files::show(&case.input)))?;
            arguments.arrange(&self.arena.orders(None));
            problem
                .signature
                .iter()
                .try_for_each(|signature| signature.check(&arguments.values))
                .map_err(|reason| anyhow!("{}: {reason}", files::show(&case.input)))?;
            self.arena.expected(trial)?;
        }
        let complaints = self
            .space
            .iter()
            .flat_map(|space| space.complaints(&input))
            .chain(self.arena.objection(&input)?);
        let invalid: Vec<_> = complaints.map(|complaint| ("invalid", complaint)).collect();
        let is_within_reach = case.input_size() / 2 <= self.too_large.load(Relaxed);
        let Some(reference) = self.reference.filter(|_| invalid.is_empty() && is_within_reach)
        else {
            return Ok(invalid);
        };
        let assessment = self.arena.assess(reference, trial);
        let (name, message) = (&reference.solution.name, assessment.message.unwrap_or_default());
        Ok(match assessment.verdict {
            Verdict::Je => bail!(message),
            Verdict::Tle | Verdict::Mle if self.is_brute_force => {
                self.too_large.fetch_min(case.input_size().max(50), Relaxed);
                Vec::new()
            }
            Verdict::Wa => {
                vec![("disputed", format!("the reference {name} disputes the answer: {message}"))]
            }
            verdict if verdict.is_fault() => {
                vec![("disputed", format!("the reference {name} gets {verdict}: {message}"))]
            }
            _ => Vec::new(),
        })
    }
}
