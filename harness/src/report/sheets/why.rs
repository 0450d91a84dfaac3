//! The sheet of `judge why`.

use super::stress;
use crate::report::sheet::{Finding, Row, Section, Sheet};
use crate::stress::SearchSummary;
use crate::why::{Explained, Fix, WhyReport};
use judge_base::text::{abridge, clip, count};
use judge_base::verdict::{Demand, HasOutcome, Outcome};

pub fn sheet(report: &WhyReport) -> Sheet<'_> {
    Sheet {
        command: "why",
        sections: report.solutions.iter().map(|it| section(it, report.seed)).collect(),
        summary: report.solutions.iter().map(summary).collect::<Vec<_>>().join("; "),
        is_interrupted: report.interrupted,
        is_idle: report.solutions.iter().all(|it| it.outcome() == Outcome::SKIPPED),
    }
}

fn section(explained: &Explained, seed: u64) -> Section<'_> {
    let mut facts =
        Vec::from_iter(explained.reference.iter().map(|name| format!("against {name}")));
    facts.push(format!("seed {seed}"));
    let (rows, notes) = (vec![row(explained)], explained.diagnosis.notes.clone());
    Section { title: explained.search.problem.clone(), facts, rows, notes, ..Section::default() }
}

fn row(explained: &Explained) -> Row<'_> {
    let mut row = stress::row(&explained.search, &SearchSummary::default());
    // Finding no failure is an answer too.
    if row.outcome == Outcome::INCONCLUSIVE {
        row.demand = Some(Demand::Sweep);
    }
    if explained.search.counterexample.is_none() {
        return row;
    }
    let finding = row.findings.remove(0);
    let diagnosis = &explained.diagnosis;
    let test = explained.test.as_ref().map(|test| {
        format!(
            "test {} of {}, which alone is\n{}",
            test.number,
            test.of,
            abridge(test.input.as_bytes(), 8, 160)
        )
    });
    let width = diagnosis.lines.iter().map(|it| it.line.to_string().len()).max().unwrap_or(0);
    let lines = diagnosis.lines.iter().map(|it| {
        format!("{:>width$} | {}\n{:width$} | ^ {}", it.line, clip(&it.source, 100), "", it.reason)
    });
    let lines = lines.collect::<Vec<_>>().join("\n");
    let mut finding =
        finding.with("fails at", test).with("lines", Some(lines).filter(|it| !it.is_empty()));
    for fix in &diagnosis.fixes {
        finding = finding.with(Finding::FIX, Some(patch(fix)));
    }
    row.remark = match (diagnosis.fixes.first(), diagnosis.lines.first()) {
        (Some(fix), _) => format!("line {}: {}", fix.line, fix.change),
        (_, Some(line)) => format!("likeliest at line {}", line.line),
        _ => row.remark,
    };
    Row { findings: vec![finding], ..row }
}

fn patch(fix: &Fix) -> String {
    let indent = fix.before.len() - fix.before.trim_start().len();
    let mut lines = Vec::new();
    for (sign, text) in [('-', &fix.before), ('+', &fix.after)] {
        for (number, line) in (fix.line..).zip(text.lines()) {
            let own = line.len() - line.trim_start().len();
            lines
                .push(format!("{sign} {number} | {}", line.get(own.min(indent)..).unwrap_or(line)));
        }
    }
    let cases = count(fix.cases, "case");
    lines.push(match (fix.compared, fix.trials) {
        (0, 0) => format!("passes {cases}; only they vouch for it"),
        (0, trials) => format!(
            "passes {cases}, and only they vouch for it; no crash in {}",
            count(trials as usize, "trial")
        ),
        (compared, _) => {
            format!("passes {cases} and {}", count(compared as usize, "generated input"))
        }
    });
    lines.join("\n")
}

fn summary(explained: &Explained) -> String {
    let diagnosis = &explained.diagnosis;
    let tried = count(diagnosis.edits_tried, "edit");
    match diagnosis.fixes.len() {
        _ if explained.search.verdict.is_pass() && explained.search.counterexample.is_none() => {
            "no failure was found".to_owned()
        }
        _ if explained.search.counterexample.is_none() => {
            format!("{} cannot be run", explained.search.name)
        }
        0 if diagnosis.cut_short => {
            format!("no fix among the {tried} that there was time for; --time gives more")
        }
        0 => format!("no edit of one place mends it; {tried} tried"),
        1 => format!("1 fix among {tried}; the file is unchanged"),
        fixes => format!("{fixes} fixes among {tried}; the file is unchanged"),
    }
}
