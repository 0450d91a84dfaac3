//! The sheet of `judge stress`.

use crate::report::sheet::{Finding, Mark, Row, Section, Sheet};
use crate::stress::{Counterexample, StressReport, Stressed};
use crate::text::count;
use crate::text::units::{grouped, show_millis};
use crate::verdict::Verdict;

/// An input up to this size is printed whole, so that it can be pasted.
const MOST_TO_PASTE: usize = 4000;

pub fn sheet(report: &StressReport) -> Sheet<'_> {
    let sections = report.problems.iter().map(|problem| {
        let mut rows: Vec<Row> = report
            .solutions
            .iter()
            .filter(|solution| solution.problem == problem.name)
            .map(|solution| mark_ties(row(solution, problem.dropped), solution, report))
            .collect();
        rows.sort_by_key(|row| row.mark.is_failure());
        rows.extend(problem.error.iter().map(|error| Row {
            mark: Mark::Trouble,
            name: "not stressed".to_owned(),
            findings: vec![Finding::new(&problem.name, error)],
            ..Row::default()
        }));
        let facts = problem
            .reference
            .iter()
            .map(|reference| format!("against {reference}"))
            .chain([format!("seed {}", report.seed)])
            .collect();
        Section {
            title: problem.name.clone(),
            facts,
            rows,
            notes: problem.covered.clone(),
            ..Section::default()
        }
    });
    let found =
        report.solutions.iter().filter(|solution| solution.counterexample.is_some()).count();
    let trials = report.problems.iter().map(|problem| problem.trials as usize).sum();
    let found =
        if found == 0 { "no counterexample".to_owned() } else { count(found, "counterexample") };
    let summary = if report.solutions.is_empty() {
        "nothing was stressed".to_owned()
    } else {
        format!("{found} in {}; --seed {} repeats the search", count(trials, "trial"), report.seed)
    };
    Sheet { command: "stress", sections: sections.collect(), summary, status: report.status() }
}

fn row(solution: &Stressed, dropped: u64) -> Row<'_> {
    let trials = count(solution.trials as usize, "trial");
    let mut findings = Vec::new();
    let remark = match (&solution.counterexample, &solution.slowest) {
        (Some(example), _) => {
            findings.push(finding(format!("{} · {}", solution.name, heading(example)), example));
            match solution.trials {
                0 => "the reference fails".to_owned(),
                trial => format!("failed trial {trial}"),
            }
        }
        (_, Some(slowest)) => {
            findings.push(finding(format!("{} · slowest input", solution.name), slowest));
            format!("{} at most in {trials}", show_millis(slowest.cpu_ms.unwrap_or(0.0)))
        }
        _ if solution.verdict == Verdict::Skip => solution.message.clone().unwrap_or_default(),
        _ if solution.verdict.is_failure() => {
            findings.push(Finding::new(
                format!("{} · {}", solution.name, solution.verdict),
                solution.message.clone().unwrap_or_default(),
            ));
            "cannot be run".to_owned()
        }
        _ if solution.leaks_state => format!(
            "{trials}; right alone, but it keeps state between calls, which LeetCode does not reset"
        ),
        _ if dropped > 0 => {
            format!("{trials}, of which the reference failed on {}", grouped(dropped))
        }
        _ => trials,
    };
    let mark = match solution.verdict {
        Verdict::Skip => Mark::Skipped,
        Verdict::Je => Mark::Trouble,
        Verdict::Ac if solution.leaks_state || dropped > 0 => Mark::Wary,
        verdict => Mark::of(verdict.is_pass()),
    };
    Row {
        mark,
        name: solution.name.clone(),
        verdict: solution.verdict.to_string(),
        remark,
        findings,
        ..Row::default()
    }
}

/// A tied vote shows that two sides differ, and not which one is wrong.
fn mark_ties<'a>(row: Row<'a>, solution: &Stressed, report: &StressReport) -> Row<'a> {
    let tied_voters =
        |it: &Stressed| it.counterexample.as_ref().filter(|it| it.tied)?.answered_by.clone();
    let is_opponent = |other: &&Stressed| {
        other.problem == solution.problem
            && tied_voters(other)
                .is_some_and(|voters| voters.split(", ").any(|name| name == solution.name))
    };
    let verdict = "differs".to_owned();
    match report.solutions.iter().find(is_opponent) {
        _ if tied_voters(solution).is_some() => Row { verdict, ..row },
        Some(other) if solution.verdict == Verdict::Ac => {
            Row { mark: Mark::Wary, verdict, remark: format!("from {}", other.name), ..row }
        }
        _ => row,
    }
}

fn heading(example: &Counterexample) -> String {
    let size =
        if example.minimal { "smallest failing input" } else { "failing input, not fully shrunk" };
    match example.answered_by.as_ref().filter(|_| example.tied) {
        Some(voters) => format!("differs from {voters}; either may be the wrong one"),
        None => format!("{} · {size}", example.verdict),
    }
}

/// The input as the site's test box takes it, with each argument's line under its name.
pub(super) fn with_input(mut finding: Finding, example: &Counterexample) -> Finding {
    let (named, whole) = (&example.evidence.input, example.input.trim_end_matches('\n'));
    if whole.len() > MOST_TO_PASTE {
        finding.fields.extend(named.iter().cloned());
    } else if named.len() > 1 && named.len() == whole.lines().count() {
        let lines = named.iter().zip(whole.lines());
        finding.fields.extend(lines.map(|((name, _), line)| (name.clone(), line.to_owned())));
    } else {
        finding.fields.push(("input".to_owned(), whole.to_owned()));
    }
    finding
}

fn finding(title: String, example: &Counterexample) -> Finding {
    let reason = example.evidence.reason(example.message.as_deref());
    let finding = with_input(Finding::new(title, reason), example).with_results(&example.evidence);
    let voters = example.answered_by.as_ref().filter(|_| example.saved.is_none());
    finding
        .with("answer of", voters)
        .with("saved", example.saved.as_ref())
        .with("not saved", example.unsaved.as_ref())
        .with("again", example.again.as_ref())
}
