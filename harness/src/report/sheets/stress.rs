//! The sheet of `judge stress`.

use crate::oracle::Source;
use crate::report::sheet::{Finding, Row, Section, Sheet};
use crate::search::Counterexample;
use crate::stress::{SearchSummary, StressReport, Stressed};
use judge_base::text::count;
use judge_base::text::units::{grouped, show_millis};
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use judge_base::verdict::{Demand, HasOutcome};

/// An input up to this size is printed whole, so that it can be pasted.
const MOST_TO_PASTE: usize = 4000;

pub fn sheet(report: &StressReport) -> Sheet<'_> {
    let mut rest = &report.solutions[..];
    let sections = report.problems.iter().map(|problem| {
        let own = take_solutions(&mut rest, problem);
        let mut rows = Vec::new();
        for solution in own {
            let demand = (report.strict && !solution.conclusive).then_some(Demand::Strict);
            rows.push(Row { demand, ..mark_ties(row(solution, problem), solution, own) });
        }
        rows.sort_by_key(|row| row.outcome.is_alarm());
        if let (Some(row), Some(unanswered)) = (rows.last_mut(), &problem.unanswered) {
            let reason = format!(
                "It could check for {}, but not the answers. A slow and obvious solution can.",
                unanswered.checked
            );
            let finding = Finding::new(format!("{} · no reference", problem.name), reason);
            row.findings.push(
                finding
                    .with("in brute.py", unanswered.head.as_ref())
                    .with("then", Some(&unanswered.again)),
            );
        }
        rows.extend(problem.error.iter().map(|error| Row {
            outcome: Outcome::TROUBLE,
            name: "not stressed".to_owned(),
            findings: vec![Finding::new(&problem.name, error)],
            ..Row::default()
        }));
        let facts = problem
            .reference
            .iter()
            .map(|reference| format!("against {reference}"))
            .chain([format!("seed {}", problem.seed.unwrap_or(report.seed))])
            .collect();
        Section {
            title: problem.name.clone(),
            facts,
            rows,
            notes: problem.covered.clone(),
            ..Section::default()
        }
    });
    Sheet {
        command: "stress",
        sections: sections.collect(),
        summary: summary(report),
        is_interrupted: report.interrupted,
        is_idle: report.solutions.iter().all(|it| it.outcome() == Outcome::SKIPPED),
    }
}

/// Solutions lie in the order of their problems. A merged report may hold a problem twice, each time
/// with its own seed.
fn take_solutions<'a>(rest: &mut &'a [Stressed], problem: &SearchSummary) -> &'a [Stressed] {
    let is_own = |solution: &&Stressed| solution.problem == problem.name;
    let most = problem.solutions.unwrap_or(rest.len());
    let (own, others) = rest.split_at(rest.iter().take(most).take_while(is_own).count());
    *rest = others;
    own
}

fn summary(report: &StressReport) -> String {
    let tally = |wanted: Outcome| {
        let searched = report.solutions.iter().filter(|it| it.verdict != Verdict::Ce);
        searched.filter(|it| it.outcome() == wanted).count()
    };
    let found = match (tally(Outcome::Failed), tally(Outcome::SUSPECTED)) {
        _ if report.solutions.is_empty() => return "nothing was stressed".to_owned(),
        (0, 0) => "no counterexample".to_owned(),
        (sure, 0) => count(sure, "counterexample"),
        (0, unsure) => count(unsure, "suspicion"),
        (sure, unsure) => {
            format!("{} and {}", count(sure, "counterexample"), count(unsure, "suspicion"))
        }
    };
    let trials =
        count(report.problems.iter().map(|problem| problem.trials as usize).sum(), "trial");
    let mut summary = format!("{found} in {trials}");
    if let open @ 1.. = tally(Outcome::INCONCLUSIVE) {
        summary += &format!(", inconclusive for {}", count(open, "solution"));
    }
    if let skipped @ 1.. = tally(Outcome::SKIPPED) {
        summary += &format!(", {skipped} skipped");
    }
    if report.problems.iter().all(|problem| problem.seed.is_none_or(|seed| seed == report.seed)) {
        summary += &format!("; --seed {} repeats the search", report.seed);
    }
    summary
}

pub(super) fn row<'a>(solution: &'a Stressed, problem: &SearchSummary) -> Row<'a> {
    // The count is that of the solution which got furthest.
    let dropped = if solution.trials == problem.trials { problem.dropped } else { 0 };
    let trials = count(solution.trials as usize, "trial");
    let mut findings = Vec::new();
    let remark = match (&solution.counterexample, &solution.slowest) {
        (Some(example), _) => {
            let title = format!("{} · {}", solution.name, heading(solution, example));
            findings.push(finding(title, example).with("why", solution.why.as_ref()));
            match (&example.case, solution.trials) {
                _ if example.doubt.is_some() => "from the reference, which is in doubt".to_owned(),
                _ if !example.after.is_empty() => "fails after an earlier call".to_owned(),
                (Some(case), _) => format!("failed the case {case}"),
                (_, 0) => "the reference fails".to_owned(),
                (_, trial) => format!("failed trial {trial}"),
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
        _ if !solution.conclusive => {
            format!("{trials}; {}", solution.message.as_deref().unwrap_or_default())
        }
        _ if solution.leaks_state => format!(
            "{trials}; right alone, but it keeps state between calls, which LeetCode does not reset"
        ),
        _ if dropped > 0 => {
            format!("{trials}, of which the reference failed on {}", grouped(dropped))
        }
        _ => trials,
    };
    let outcome = solution.outcome();
    let verdict = match (outcome, &solution.counterexample) {
        (Outcome::SUSPECTED, Some(example))
            if is_outvoted(solution, example) || example.doubt.is_some() =>
        {
            "differs".to_owned()
        }
        (Outcome::SUSPECTED, _) => "suspect".to_owned(),
        (Outcome::INCONCLUSIVE, _) => "inconclusive".to_owned(),
        _ => solution.verdict.to_string(),
    };
    let example = solution.counterexample.as_ref();
    let failing_input = example.map(|it| (it.saved.clone().unwrap_or_default(), it.input.clone()));
    Row {
        outcome,
        is_wary: outcome == Outcome::Passed && (solution.leaks_state || dropped > 0),
        name: solution.name.clone(),
        verdict,
        remark,
        failing_input,
        findings,
        ..Row::default()
    }
}

/// Whether it is wrong only by the word of other solutions, which does not settle it.
fn is_outvoted(solution: &Stressed, example: &Counterexample) -> bool {
    let is_by_vote = example.source == Some(Source::Vote) && example.verdict == Verdict::Wa;
    example.case.is_none() && (example.tied || (is_by_vote && !solution.conclusive))
}

/// A tied vote shows that two sides differ, and not which one is wrong.
fn mark_ties<'a>(row: Row<'a>, solution: &Stressed, all: &[Stressed]) -> Row<'a> {
    let tied_voters =
        |it: &Stressed| it.counterexample.as_ref().filter(|it| it.tied)?.answered_by.clone();
    let is_opponent = |other: &&Stressed| {
        tied_voters(other)
            .is_some_and(|voters| voters.split(", ").any(|name| name == solution.name))
    };

    match all.iter().find(is_opponent) {
        Some(other) if solution.verdict == Verdict::Ac => {
            let remark = format!("from {}", other.name);
            Row { outcome: Outcome::INCONCLUSIVE, verdict: "differs".to_owned(), remark, ..row }
        }
        _ => row,
    }
}

fn heading(solution: &Stressed, example: &Counterexample) -> String {
    let verdict = example.verdict;
    let answerers = example.answered_by.as_deref().unwrap_or_default();
    if example.doubt.is_some() {
        format!("differs from the reference {answerers}, which may be the wrong one")
    } else if is_outvoted(solution, example) {
        format!("differs from {answerers}; either may be the wrong one")
    } else if example.is_suspicion() {
        format!("suspicion · {verdict} on an input that may be invalid")
    } else if example.may_pass_on_pypy {
        "suspicion · TLE on CPython, and the site also offers PyPy".to_owned()
    } else if example.may_be_harmless {
        "suspicion · an overflow, and nobody can say whether it changes the answer".to_owned()
    } else if example.only_checked && !example.only_on_site {
        format!("{verdict} · only the checked build fails; the site may not notice")
    } else if !example.after.is_empty() {
        format!("{verdict} · after an earlier call")
    } else if example.minimal {
        format!("{verdict} · smallest failing input")
    } else {
        format!("{verdict} · failing input, not fully shrunk")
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
    let lines = |lines: &[String]| (!lines.is_empty()).then(|| lines.join("\n"));
    let is_stored =
        |case: &str| example.saved.as_ref().is_some_and(|it| it.ends_with(&format!("/{case}.in")));
    let earlier: Vec<String> = example.after.iter().map(|it| it.trim_end().to_owned()).collect();
    finding
        .with("answer of", example.answered_by.as_ref())
        .with("doubt", example.doubt.as_ref())
        .with("after", lines(&earlier))
        .with("shrunk from", example.case.as_ref().filter(|it| !is_stored(it)))
        .with("may break", lines(&example.unread))
        .with("unlike cases", lines(&example.unusual).map(|it| format!("all of them have {it}")))
        .with("saved", example.saved.as_ref())
        .with("not saved", example.unsaved.as_ref())
        .with("again", example.again.as_ref())
}
