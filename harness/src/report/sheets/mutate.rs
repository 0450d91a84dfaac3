//! The sheet of `judge mutate`.

use crate::mutate::{MutateReport, Mutated, Survival, Survivor};
use crate::report::sheet::{Finding, Row, Section, Sheet, SourceLine, SourceRemark};
use judge_base::text::{abridge, count};
use judge_base::verdict::Outcome;

/// How many inputs are shown unasked, and how many mutants are named beside each.
const INPUTS_SHOWN: usize = 6;
const MUTANTS_SHOWN: usize = 12;

pub fn sheet(report: &MutateReport) -> Sheet<'_> {
    let total =
        |figure: &dyn Fn(&Mutated) -> usize| report.problems.iter().map(figure).sum::<usize>();
    let mut parts = vec![format!("{} caught", total(&|it| it.killed))];
    parts.extend(tallies(&report.problems));
    let saved = total(&|it| it.saved.len());
    let summary = format!("{}: {}", count(total(&|it| it.mutants), "mutant"), parts.join(", "))
        + &if saved > 0 { format!(" · saved {}", count(saved, "case")) } else { String::new() };
    Sheet {
        command: "mutate",
        sections: report.problems.iter().map(section).collect(),
        summary,
        is_interrupted: report.interrupted,
        is_idle: report.problems.is_empty(),
    }
}

fn label(status: Survival) -> &'static str {
    match status {
        Survival::Wrong => "wrong and not caught",
        Survival::Suspect => "wrong on an input that may be invalid",
        Survival::Equivalent => "probably equivalent",
        Survival::Inconclusive => "not searched enough",
    }
}

fn tallies(problems: &[Mutated]) -> Vec<String> {
    let all = [Survival::Wrong, Survival::Suspect, Survival::Inconclusive, Survival::Equivalent];
    let tally = |status| {
        let number = problems.iter().flat_map(|it| it.with_status(status)).count();
        (number > 0).then(|| format!("{number} {}", label(status)))
    };
    all.into_iter().filter_map(tally).collect()
}

fn section(problem: &Mutated) -> Section<'_> {
    let has = |status| problem.with_status(status).next().is_some();
    let (outcome, verdict) = match &problem.error {
        Some(_) => (Outcome::TROUBLE, "not mutated"),
        _ if has(Survival::Wrong) => (Outcome::Failed, "weak cases"),
        _ if has(Survival::Suspect) || has(Survival::Inconclusive) => {
            (Outcome::INCONCLUSIVE, "inconclusive")
        }
        _ if !problem.missing_corners.is_empty() => (Outcome::INCONCLUSIVE, "corners missing"),
        _ => (Outcome::Passed, "strong cases"),
    };
    let caught = problem
        .error
        .is_none()
        .then(|| format!("{} of {} caught", problem.killed, problem.mutants));
    let row = Row {
        outcome,
        name: problem.solution.clone(),
        verdict: verdict.to_owned(),
        remark: caught
            .into_iter()
            .chain(tallies(std::slice::from_ref(problem)))
            .collect::<Vec<_>>()
            .join(" · "),
        findings: findings(problem),
        ..Row::default()
    };
    let lines: Vec<String> = problem.unreached_lines.iter().map(usize::to_string).collect();
    let lists = [
        ("no case runs line", &lines),
        ("no case has", &problem.unreached_bounds),
        ("no case is like", &problem.missing_corners),
        ("saved", &problem.saved),
    ];
    let listed = lists
        .into_iter()
        .filter(|(_, all)| !all.is_empty())
        .map(|(what, all)| format!("{what} {}", all.join(", ")));
    let save =
        problem.save.iter().map(|command| format!("to add the cases that are missing: {command}"));
    Section {
        title: problem.name.clone(),
        facts: vec![count(problem.cases, "case")],
        rows: vec![row],
        notes: listed.chain(problem.notes.clone()).chain(save).collect(),
        source: (1..)
            .zip(problem.source.lines())
            .map(|(number, text)| source_line(problem, number, text))
            .collect(),
        ..Section::default()
    }
}

fn source_line(problem: &Mutated, number: usize, text: &str) -> SourceLine {
    let outcome = |status| match status {
        Survival::Wrong => Outcome::Failed,
        Survival::Equivalent => Outcome::SKIPPED,
        _ => Outcome::INCONCLUSIVE,
    };
    let own = problem.survivors.iter().filter(|it| it.line == number);
    SourceLine {
        text: text.to_owned(),
        is_unreached: problem.unreached_lines.contains(&number),
        remarks: own
            .map(|survivor| SourceRemark {
                outcome: outcome(survivor.status),
                text: format!("{}: {}", label(survivor.status), survivor.change),
            })
            .collect(),
    }
}

fn listing(problem: &Mutated, survivors: &[&Survivor]) -> String {
    let shown = survivors.iter().take(MUTANTS_SHOWN);
    let lines = shown.map(|it| format!("{}:{}  {}", problem.file, it.line, it.change));
    let rest = (survivors.len() > MUTANTS_SHOWN).then(|| {
        format!("and {} more, which --format html shows", survivors.len() - MUTANTS_SHOWN)
    });
    lines.chain(rest).collect::<Vec<_>>().join("\n")
}

/// One for each kind of survivor with no input, and then one for each input.
fn findings(problem: &Mutated) -> Vec<Finding> {
    let mut findings =
        Vec::from_iter(problem.error.iter().map(|error| Finding::new(&problem.name, error)));
    for status in [Survival::Equivalent, Survival::Inconclusive, Survival::Suspect, Survival::Wrong]
    {
        let mut survivors: Vec<&Survivor> = problem.with_status(status).collect();
        survivors.sort_by_key(|it| it.input.as_ref().map(|input| (input.len(), input)));
        for (place, alike) in survivors.chunk_by(|a, b| a.input == b.input).enumerate() {
            let short = |text: &Option<String>| {
                text.as_ref().map(|it| abridge(it.trim_end().as_bytes(), 12, 160))
            };
            let (first, title) = (alike[0], format!("{} · {}", problem.solution, label(status)));
            let got = short(&first.actual)
                .filter(|it| !it.is_empty())
                .or(first.verdict.map(|it| it.to_string()));
            let finding = Finding {
                is_aside: place >= INPUTS_SHOWN,
                ..Finding::new(title, listing(problem, alike))
            };
            findings.push(
                finding
                    .with("input", short(&first.input))
                    .with("expected", short(&first.expected))
                    .with("got", if alike.len() == 1 { got } else { None }),
            );
        }
    }
    findings
}
