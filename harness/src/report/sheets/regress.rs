//! The sheet of `judge regress`.

use super::stress::with_input;
use crate::regress::{Compared, Ratio, RegressReport};
use crate::report::sheet::{Finding, Mark, Row, Section, Sheet};
use crate::text::units::{show_millis, show_size};
use crate::text::{count, shell_word};
use crate::verdict::Verdict;

const NAMES_LISTED: usize = 6;

pub fn sheet(report: &RegressReport) -> Sheet<'_> {
    let changed: Vec<&Compared> =
        report.solutions.iter().filter(|solution| solution.status == "changed").collect();
    let mut problems: Vec<&String> = changed
        .iter()
        .map(|solution| &solution.problem)
        .chain(report.changes.iter().map(|change| &change.problem))
        .collect();
    problems.sort();
    problems.dedup();
    let section = |problem: &String| {
        let own = || changed.iter().filter(|solution| solution.problem == *problem);
        let notes = own().flat_map(|solution| {
            solution.notes.iter().map(|note| format!("{}: {note}", solution.name))
        });
        Section {
            title: problem.clone(),
            facts: vec![format!("since {}", report.since)],
            rows: own().map(|solution| row(solution)).collect(),
            notes: notes.chain(changes(report, problem)).collect(),
            ..Section::default()
        }
    };
    let regressed = changed.iter().filter(|solution| !solution.regressions.is_empty()).count();
    let summary = match changed.len() {
        0 => format!("no solution has changed since {}", report.since),
        number => format!(
            "{} since {}, {} regressed",
            count(number, "changed solution"),
            report.since,
            if regressed == 0 { "none".to_owned() } else { regressed.to_string() }
        ),
    };
    Sheet {
        command: "regress",
        sections: problems.into_iter().map(section).collect(),
        summary,
        status: report.status(),
    }
}

fn listing(names: &[String]) -> String {
    let more = Some(names.len().saturating_sub(NAMES_LISTED))
        .filter(|&more| more > 0)
        .map_or(String::new(), |more| format!(" and {more} more"));
    names[..names.len().min(NAMES_LISTED)].join(", ") + &more
}

fn changes(report: &RegressReport, problem: &str) -> Vec<String> {
    let mut groups: std::collections::BTreeMap<String, Vec<String>> = Default::default();
    for change in report.changes.iter().filter(|change| change.problem == problem) {
        let name = change
            .from
            .as_ref()
            .map_or(change.name.clone(), |from| format!("{from} → {}", change.name));
        groups.entry(format!("{} {}", change.subject, change.change)).or_default().push(name);
    }
    groups.into_iter().map(|(label, names)| format!("{label}: {}", listing(&names))).collect()
}

fn row(solution: &Compared) -> Row<'_> {
    let figure = |label: &str, ratio: &Option<Ratio>| {
        ratio.as_ref().map(|it| format!("{label} ×{:.2} ({:.2}–{:.2})", it.ratio, it.low, it.high))
    };
    let counts = [(solution.broken.len(), "broken"), (solution.fixed.len(), "fixed")];
    let remark: Vec<String> = counts
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{} {what}", count(*number, "case")))
        .collect();
    let (mark, verdict) = match solution.verdict {
        Verdict::Je => (Mark::Trouble, "JE".to_owned()),
        _ if !solution.regressions.is_empty() => (Mark::Bad, solution.regressions.join(", ")),
        Verdict::Skip if solution.time.is_none() => (Mark::Skipped, "SKIP".to_owned()),
        _ => (Mark::Good, "no regression".to_owned()),
    };
    let figures = figure("time", &solution.time)
        .into_iter()
        .chain(figure("memory", &solution.memory))
        .collect();
    Row {
        mark,
        name: solution.name.clone(),
        verdict,
        figures,
        remark: remark.join(", "),
        findings: findings(solution),
        ..Row::default()
    }
}

fn findings(solution: &Compared) -> Vec<Finding> {
    let title = |what: &str| format!("{} · {what}", solution.name);
    let mut findings: Vec<Finding> = solution
        .message
        .iter()
        .map(|message| Finding::new(title(&solution.verdict.to_string()), message))
        .collect();
    findings.extend(
        (!solution.fixed.is_empty())
            .then(|| Finding::new(title("fixed"), listing(&solution.fixed))),
    );
    if let Some(case) = solution.broken.iter().min_by_key(|case| case.input_bytes()) {
        let evidence =
            case.detail.as_ref().map(|detail| detail.evidence.clone()).unwrap_or_default();
        let names: Vec<String> = solution.broken.iter().map(|case| case.name.clone()).collect();
        let finding = Finding::new(
            title(&format!("verdict · {} passed, and now gets {}", case.name, case.verdict)),
            evidence.reason(case.message.as_deref()),
        )
        .with_evidence(&evidence);
        findings.push(
            finding.with("all", (names.len() > 1).then(|| listing(&names))).with(
                "again",
                Some(format!("{} --case {}", solution.again, shell_word(&case.name))),
            ),
        );
    }
    if let Some(difference) = &solution.behaviour {
        let (example, right) = (&difference.example, difference.right.as_deref());
        let ruling = match right {
            Some(side @ ("old" | "new")) => {
                format!("by the reference, the {side} version is right")
            }
            Some(side) => format!(
                "by the reference, {side} {} right",
                if side == "both" { "are" } else { "is" }
            ),
            None => "no reference can say which is right".to_owned(),
        };
        let new =
            if example.verdict == Verdict::Wa { example.evidence.actual.clone() } else { None }.or(
                example.message.as_ref().map(|message| format!("{}: {message}", example.verdict)),
            );
        let finding = with_input(
            Finding::new(
                title(if solution.has("behaviour") { "behaviour" } else { "fixed" }),
                format!("old and new differ; {ruling}"),
            ),
            example,
        );
        let answer = difference
            .reference_answer
            .as_ref()
            .map(|answer| crate::text::abridge(answer.as_bytes(), 6, 160));
        findings.push(
            finding
                .with("old", example.evidence.expected.as_ref())
                .with("new", new)
                .with("reference", answer),
        );
    }
    let show_kib: fn(f64) -> String = |kib| show_size(kib as u64 * 1024);
    let measures = [
        ("time", &solution.time, show_millis as fn(f64) -> String),
        ("memory", &solution.memory, show_kib),
    ];
    for (label, ratio, show) in measures.into_iter().filter(|(label, ..)| solution.has(label)) {
        findings.extend(ratio.iter().map(|it| {
            let reason = format!(
                "{:.2} times the {label}; 99% interval {:.2} to {:.2}, from {}",
                it.ratio,
                it.low,
                it.high,
                count(it.rounds, "interleaved round")
            );
            Finding::new(title(label), reason)
                .with("old", Some(show(it.old)))
                .with("new", Some(show(it.new)))
                .with("on", Some(it.inputs.join(", ")))
        }));
    }
    findings
}
