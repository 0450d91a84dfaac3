//! `judge check`: whether settings, cases and answers agree with each other.

use crate::build::Builder;
use crate::execute::Output;
use crate::inputs::{Inputs, Origin, Sample, Space};
use crate::judging::{Judge, read_case};
use crate::oracle::{Oracle, Policy};
use crate::project::{Case, Problem, Selection};
use anyhow::{Result, anyhow, bail};
use judge_base::files;
use judge_base::interrupt::{cancelled, interrupted};
use judge_base::progress::Progress;
use judge_base::text::closed_set;
use judge_base::verdict::Verdict;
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
    pub kind: FlawKind,
    pub message: String,
}

closed_set!(FlawKind { Invalid, Disputed, Unreadable });

impl ProblemAudit {
    pub fn has_trouble(&self) -> bool {
        self.flaws.iter().any(|flaw| flaw.kind == FlawKind::Unreadable)
    }
}

pub fn audit(
    selections: &[Selection],
    builder: &Builder,
    progress: &dyn Progress,
) -> Result<AuditReport> {
    let problems = selections
        .iter()
        .map(|selection| audit_problem(selection, builder, progress))
        .collect::<Result<_>>()?;
    Ok(AuditReport { interrupted: interrupted(), problems })
}

fn audit_problem(
    selection: &Selection,
    builder: &Builder,
    progress: &dyn Progress,
) -> Result<ProblemAudit> {
    let (judge, problem) = (&Judge::new(selection, builder), &selection.problem);
    let narrowed = |group| Judge::new(selection, builder).within(Some(group));
    let judges: Vec<Judge> = problem.groups().into_iter().map(narrowed).collect();
    progress.stage(&format!("checking {}", problem.name), Some(problem.cases.len() as u64));
    check_entries(problem)?;
    let inputs = Inputs::declared(judge)?;
    let space = &inputs.space;
    // A case that meets every line is proof enough that the lines can be met.
    space.as_ref().filter(|space| space.seeds.is_empty()).map(Space::require_inputs).transpose()?;
    let oracle = Oracle::new(judge, Policy::for_cases(judge), Vec::new());
    oracle.require_sound_reference(&problem.name)?;
    let of_groups: Vec<Inputs> = judges.iter().map(Inputs::declared).collect::<Result<_>>()?;
    let check = |case: &Case| {
        let place =
            judges.iter().position(|it| it.group.is_some_and(|group| group.holds(&case.name)));
        let auditor =
            Auditor { judge, oracle: &oracle, inputs: place.map_or(&inputs, |it| &of_groups[it]) };
        let flaws = if cancelled() { Vec::new() } else { auditor.flaws(case) };
        progress.advance(1);
        flaws
    };
    let flaws = oracle.for_each(&problem.cases, Case::input_size, check);
    let against = [
        of_groups.iter().chain([&inputs]).find_map(|it| it.space.as_ref()).map(|_| "constraints"),
        problem.validator.as_ref().map(|_| "validator"),
        oracle.reference.as_ref().map(|_| "reference"),
    ];
    Ok(ProblemAudit {
        name: problem.name.clone(),
        cases: problem.cases.len(),
        against: against.into_iter().flatten().map(str::to_owned).collect(),
        notes: inputs
            .doubt()
            .map(str::to_owned)
            .into_iter()
            .chain(unchecked(&oracle))
            .chain(problem.empty_groups())
            .collect(),
        flaws: flaws.into_iter().flatten().collect(),
    })
}

fn check_entries(problem: &Problem) -> Result<()> {
    for (name, entry) in &problem.settings().entry {
        if problem.solution_called(name).is_none() {
            let message = format!(
                "`entry` is set for `{name}`, but {}/ has no such file",
                files::show(&problem.solutions_folder)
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
    match (&oracle.reference, &oracle.unbuilt) {
        (Some(_), _) => oracle.reach.was_exceeded().then(|| larger.to_owned()),
        (_, Some(unbuilt)) => Some(format!("the answers were not checked: {}", unbuilt.message)),
        _ => Some("the answers were not checked: it has no reference".to_owned()),
    }
}

struct Auditor<'a, 'j> {
    judge: &'j Judge<'j>,
    oracle: &'a Oracle<'j>,
    inputs: &'a Inputs<'j>,
}

impl Auditor<'_, '_> {
    fn flaws(&self, case: &Case) -> Vec<CaseFlaw> {
        let (kind, messages) = self
            .examine(case)
            .unwrap_or_else(|error| (FlawKind::Unreadable, vec![format!("{error:#}")]));
        let flaw = |message| CaseFlaw {
            case: case.name.clone(),
            file: files::show(&case.input),
            kind,
            message,
        };
        messages.into_iter().map(flaw).collect()
    }

    /// The kind of flaw that the case may have, and a message for each.
    fn examine(&self, case: &Case) -> Result<(FlawKind, Vec<String>)> {
        let mode = self.judge.read_mode();
        let (input, answer) = read_case(case, mode)?;
        let sample = Sample::valid(input, Origin::Case(Box::new(case.clone()), mode));
        if self.judge.is_function() {
            let in_file = |reason| anyhow!("{}: {reason}", files::show(&case.input));
            self.judge.arguments(&sample.input).map_err(in_file)?;
            self.judge.expected(sample.trial(answer.as_ref()))?;
        }
        let mut complaints = self.inputs.complaints(&sample.input)?;
        if let (Some(space), Some(answer)) = (&self.inputs.space, &answer) {
            complaints.extend(space.answer_complaint(answer));
        }
        Ok(match complaints {
            complaints if !complaints.is_empty() => (FlawKind::Invalid, complaints),
            _ => (FlawKind::Disputed, Vec::from_iter(self.dispute(&sample, answer.as_ref())?)),
        })
    }

    fn dispute(&self, sample: &Sample, answer: Option<&Output>) -> Result<Option<String>> {
        let Some(reference) = self.oracle.reference.as_deref() else { return Ok(None) };
        let run = self.oracle.reach.assess(
            reference,
            sample.trial(answer),
            sample,
            &mut Default::default(),
        );
        let Some(assessment) = run else { return Ok(None) };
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
