//! `judge check`: whether settings, cases and answers agree with each other.

use crate::build::Builder;
use crate::check::{Arena, Contestant, Oracle, Space, Trial, read_case};
use crate::files;
use crate::process::{cancelled, interrupted};
use crate::progress::Progress;
use crate::project::{Case, Problem, Selection, Style};
use crate::verdict::{Status, Verdict};
use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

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
    check_entries(problem)?;
    let arena = Arena::new(problem, builder);
    let space = arena.has_constraints().then(|| arena.space(&[])).transpose()?;
    // A case that meets every line is proof enough that the lines can be met.
    space.as_ref().filter(|space| space.seeds.is_empty()).map(Space::require_inputs).transpose()?;
    let oracle = Oracle::new(&arena);
    let reference = oracle.sound_reference()?;
    let auditor = Auditor { arena: &arena, oracle: &oracle, space: space.as_ref(), reference };
    let check = |case: &Case| {
        let flaws = if cancelled() { Vec::new() } else { auditor.flaws(case) };
        progress.advance(1);
        flaws
    };
    let flaws = oracle.for_each(&problem.cases, Case::input_size, check);
    let against = [
        space.as_ref().map(|_| "constraints"),
        problem.validator.as_ref().map(|_| "validator"),
        reference.map(|_| "reference"),
    ];
    Ok(ProblemAudit {
        name: problem.name.clone(),
        cases: problem.cases.len(),
        against: against.into_iter().flatten().map(str::to_owned).collect(),
        notes: space.iter().filter_map(|it| it.doubt.clone()).chain(unchecked(&oracle)).collect(),
        flaws: flaws.into_iter().flatten().collect(),
    })
}

fn check_entries(problem: &Problem) -> Result<()> {
    for (name, entry) in &problem.settings().entry {
        if problem.solution_called(name).is_none() {
            let message = format!(
                "`entry` is set for `{name}`, but solutions/{}/ has no such file",
                problem.name
            );
            return Err(problem.file.error(entry.span(), &message));
        }
    }
    Ok(())
}

/// Which answers were left unchecked, and why.
fn unchecked(oracle: &Oracle) -> Option<String> {
    let larger =
        "the reference is a brute force, so the answers of the larger cases were not checked";
    match oracle.reference() {
        None => Some("the answers were not checked: it has no reference".to_owned()),
        Some(Err(unbuilt)) => Some(format!("the answers were not checked: {}", unbuilt.message)),
        Some(Ok(_)) => oracle.was_outgrown().then(|| larger.to_owned()),
    }
}

struct Auditor<'a> {
    arena: &'a Arena<'a>,
    oracle: &'a Oracle<'a>,
    space: Option<&'a Space>,
    reference: Option<&'a Contestant>,
}

impl Auditor<'_> {
    fn flaws(&self, case: &Case) -> Vec<CaseFlaw> {
        let (kind, messages) =
            self.objections(case).unwrap_or_else(|error| (UNREADABLE, vec![format!("{error:#}")]));
        let flaw = |message| CaseFlaw {
            case: case.name.clone(),
            file: files::show(&case.input),
            kind: kind.to_owned(),
            message,
        };
        messages.into_iter().map(flaw).collect()
    }

    /// The kind of flaw that the case may have, and a message for each.
    fn objections(&self, case: &Case) -> Result<(&'static str, Vec<String>)> {
        let (input, answer) = read_case(case, self.arena.reading())?;
        let trial = Trial { case: Some(case), ..Trial::new(&input, answer.as_ref()) };
        if self.arena.problem.style == Some(Style::Function)
            || self.space.is_some_and(Space::is_function)
        {
            let in_file = |reason| anyhow!("{}: {reason}", files::show(&case.input));
            self.arena.arguments(&input).map_err(in_file)?;
            self.arena.expected(trial)?;
        }
        let mut complaints = self.space.map(|space| space.complaints(&input)).unwrap_or_default();
        complaints.extend(self.arena.objection(&input)?);
        match self.reference.filter(|_| complaints.is_empty()) {
            Some(reference) => Ok(("disputed", Vec::from_iter(self.dispute(reference, trial)?))),
            None => Ok(("invalid", complaints)),
        }
    }

    fn dispute(&self, reference: &Contestant, trial: Trial) -> Result<Option<String>> {
        let Some(assessment) = self.oracle.assess(reference, trial) else { return Ok(None) };
        let (name, message) = (&reference.solution.name, assessment.message.unwrap_or_default());
        Ok(match assessment.verdict {
            Verdict::Je => bail!(message),
            Verdict::Wa => Some(format!("the reference {name} disputes the answer: {message}")),
            verdict if verdict.is_fault() => {
                Some(format!("the reference {name} gets {verdict}: {message}"))
            }
            _ => None,
        })
    }
}
