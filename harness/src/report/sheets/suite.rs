//! The sheets of `judge check` and `judge gen`.

use crate::report::sheet::{Finding, Row, Section, Sheet};
use crate::suite::{AuditReport, GenReport};
use judge_base::hint;
use judge_base::text::count;
use judge_base::verdict::{Demand, Outcome};

pub fn audit(report: &AuditReport) -> Sheet<'_> {
    let sections = report.problems.iter().map(|problem| {
        let findings = problem
            .flaws
            .iter()
            .map(|flaw| Finding::new(format!("{} · {}", flaw.file, flaw.kind), &flaw.message));
        let row = Row {
            outcome: if problem.has_trouble() {
                Outcome::TROUBLE
            } else {
                Outcome::of(problem.flaws.is_empty())
            },
            name: count(problem.cases, "case"),
            verdict: if problem.flaws.is_empty() {
                "sound".to_owned()
            } else {
                count(problem.flaws.len(), "flaw")
            },
            remark: if problem.against.is_empty() {
                "only read".to_owned()
            } else {
                format!("checked against the {}", problem.against.join(" and the "))
            },
            findings: findings.collect(),
            ..Row::default()
        };
        Section {
            title: problem.name.clone(),
            rows: vec![row],
            notes: problem.notes.clone(),
            ..Section::default()
        }
    });
    let flaws: usize = report.problems.iter().map(|problem| problem.flaws.len()).sum();
    let summary =
        format!("{} checked, {}", count(report.problems.len(), "problem"), count(flaws, "flaw"));
    Sheet {
        command: "check",
        sections: sections.collect(),
        summary,
        is_interrupted: report.interrupted,
        is_idle: report.problems.is_empty(),
    }
}

pub fn generated(report: &GenReport) -> Sheet<'_> {
    let sections = report.problems.iter().map(|suite| {
        let next = hint::on_problem("stress", &suite.name, &[]);
        let disputes = suite.disputed.iter().take(3).map(|(case, how)| {
            let fate =
                if suite.answered.contains(case) { "the reference's answer" } else { "no answer" };
            Finding::new(format!("{}/{case}.in · {fate} written", suite.folder), how)
                .with("shrink it", Some(&next))
        });
        let row = Row {
            outcome: if suite.written.is_empty() {
                Outcome::SKIPPED
            } else if suite.disputed.is_empty() && suite.unanswered > 0 {
                Outcome::NOT_COMPARED
            } else {
                Outcome::of(suite.disputed.is_empty())
            },
            name: suite.folder.clone(),
            // Cases with no answer are still what was asked for.
            demand: (!suite.written.is_empty()).then_some(Demand::Sweep),
            verdict: count(suite.written.len(), "case"),
            remark: match (suite.disputed.len(), suite.unanswered) {
                (0, 0) => String::new(),
                (0, unanswered) => format!("{unanswered} with no answer"),
                (disputed, _) => format!("solutions disagree on {disputed}"),
            },
            findings: disputes.collect(),
            ..Row::default()
        };
        let mut notes = suite.notes.clone();
        if !suite.replaced.is_empty() {
            notes.push(format!(
                "replaced {} of the earlier suite",
                count(suite.replaced.len(), "case")
            ));
        }
        if !suite.removed.is_empty() {
            notes.push(format!(
                "removed {} of the earlier suite: {}",
                count(suite.removed.len(), "case"),
                suite.removed.join(", ")
            ));
        }
        if !suite.kept.is_empty() {
            notes.push(format!(
                "left alone, since someone changed or added them: {}",
                suite.kept.join(", ")
            ));
        }
        Section { title: suite.name.clone(), rows: vec![row], notes, ..Section::default() }
    });
    let written = report.problems.iter().map(|suite| suite.written.len()).sum();
    Sheet {
        command: "gen",
        sections: sections.collect(),
        summary: format!("wrote {} with seed {}", count(written, "case"), report.seed),
        is_interrupted: report.interrupted,
        is_idle: report.problems.is_empty(),
    }
}
