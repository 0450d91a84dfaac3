//! The sheet of `judge run`.

use crate::report::sheet::{Finding, Row, Section, Sheet};
use crate::run::{CaseRecord, ProblemRecord, RunReport, SolutionRecord};
use judge_base::hint;
use judge_base::text::count;
use judge_base::text::units::{show_limit, show_millis, show_size};
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use judge_base::verdict::{Demand, HasOutcome};
use judge_languages::CrashKind;
use std::collections::HashMap;

/// How many failing cases of a solution are shown unasked, if each fails in its own way.
const FINDINGS_SHOWN: usize = 3;
const TROUBLES_SHOWN: usize = 10;

pub fn sheet(report: &RunReport) -> Sheet<'_> {
    let mut problems = report.problems.clone();
    let mut by_problem: HashMap<&str, Vec<&SolutionRecord>> =
        report.problems.iter().map(|problem| (problem.name.as_str(), Vec::new())).collect();
    for solution in &report.solutions {
        if !by_problem.contains_key(solution.problem.as_str()) {
            problems.push(ProblemRecord {
                name: solution.problem.clone(),
                cases: solution.cases.len(),
                ..ProblemRecord::default()
            });
        }
        by_problem.entry(&solution.problem).or_default().push(solution);
    }
    let mut troubles = Vec::new();
    let mut sections = Vec::new();
    for problem in &problems {
        let solutions = by_problem.remove(problem.name.as_str()).unwrap_or_default();
        sections.push(section(report, problem, solutions, &mut troubles));
    }
    Sheet {
        command: "run",
        sections,
        summary: summary(report),
        is_interrupted: report.interrupted,
        is_idle: report.judged_nothing(),
    }
}

/// `troubles` holds the JE messages shown so far: one bad case file meets every solution.
fn section<'a>(
    report: &'a RunReport,
    problem: &ProblemRecord,
    mut solutions: Vec<&'a SolutionRecord>,
    troubles: &mut Vec<&'a str>,
) -> Section<'a> {
    solutions.sort_by_key(|solution| (solution.outcome().is_alarm(), solution.expected != "AC"));
    let mut facts = vec![count(problem.cases, "case")];
    if problem.time_limit_ms > 0.0 {
        facts.extend([
            show_limit(problem.time_limit_ms),
            show_size(problem.memory_limit_kib * 1024),
        ]);
    }
    facts.extend(report.shard.map(|shard| format!("shard {}/{}", shard.index, shard.count)));
    let mut notes = problem.notes.clone();

    if solutions.is_empty() && !problem.is_package {
        notes.push(format!("no solutions yet; save one under solutions/{}/", problem.name));
    }
    if problem.cases == 0 && !problem.is_package && problem.skip.is_none() {
        let by_hand = format!("as NAME.in and NAME.out under cases/{}/", problem.name);
        let add = hint::on_problem("add", &problem.name, &[]);
        notes.push(format!("no cases yet; add one with `{add}`, or {by_hand}"));
    }
    // One shard sees only some of the cases, so only the merged report must be decided.
    let demand = report.shard.map(|_| Demand::Sweep);
    let row = |solution| Row { demand, ..row(solution, problem.is_package, troubles) };
    let rows = solutions.into_iter().map(row).collect();
    Section {
        title: problem.name.clone(),
        facts,
        rows,
        notes,
        time_limit_ms: Some(problem.time_limit_ms),
        ..Section::default()
    }
}

fn row<'a>(solution: &'a SolutionRecord, is_package: bool, troubles: &mut Vec<&'a str>) -> Row<'a> {
    let slowest = solution.slowest().and_then(|case| case.cpu_ms);
    let memory = solution.cases.iter().filter_map(|case| case.memory_kib).max();
    let differs =
        solution.verdict == Verdict::Ran && solution.cases.iter().any(|case| case.differs);
    Row {
        outcome: solution.outcome(),
        is_wary: solution.ok && solution.close_to_limit,
        demand: None,
        name: solution.name.clone(),
        verdict: if differs { "differs".to_owned() } else { solution.verdict.to_string() },
        cases: &solution.cases,
        permitted: &solution.rules.expectation.permitted,
        figures: slowest
            .map(show_millis)
            .into_iter()
            .chain(memory.map(|kib| show_size(kib * 1024)))
            .collect(),
        load: slowest.map(|millis| millis / solution.time_limit_ms).filter(|load| load.is_finite()),
        remark: remark(solution),
        score: solution.score,
        max_score: solution.max_score,
        failing_input: failing_input(solution),
        curve: Vec::new(),
        findings: findings(solution, is_package, troubles),
    }
}

fn failing_input(solution: &SolutionRecord) -> Option<(String, String)> {
    let failing = solution.cases.iter().filter(|case| case.verdict.is_fault());
    let case = failing.min_by_key(|case| case.input_bytes())?;
    let text = match &case.detail.as_ref()?.evidence.input[..] {
        [(label, text)] if label == "input" => text.clone(),
        named => named
            .iter()
            .map(|(name, text)| format!("{name} = {text}"))
            .collect::<Vec<_>>()
            .join(", "),
    };
    Some((case.name.clone(), text))
}

/// `30/100 points (small 30, large 0)`
fn points(solution: &SolutionRecord) -> Option<String> {
    let most = solution.max_score.map_or(String::new(), |most| format!("/{most}"));
    let groups: Vec<String> =
        solution.groups.iter().map(|it| format!("{} {}", it.name, it.score)).collect();
    let parts = if groups.is_empty() || solution.score == solution.max_score {
        String::new()
    } else {
        format!(" ({})", groups.join(", "))
    };
    Some(format!("{}{most} points{parts}", solution.score?))
}

fn remark(solution: &SolutionRecord) -> String {
    let tally =
        |test: fn(&CaseRecord) -> bool| solution.cases.iter().filter(|case| test(case)).count();
    let (failed, unanswered, reused) = (
        tally(|it| it.verdict.is_failure()),
        tally(|it| it.verdict == Verdict::Ran),
        tally(|it| it.reused),
    );
    let mut parts = vec![match solution.verdict {
        Verdict::Skip => solution.message.clone().unwrap_or_default(),
        Verdict::Ce => "does not build".to_owned(),
        _ if solution.cases.is_empty() => "cannot be run".to_owned(),
        _ if failed > 0 && solution.ok => "as expected".to_owned(),
        _ if failed > 0 => format!("{failed} of {} failed", solution.cases.len()),
        _ if solution.outcome() == Outcome::Failed => format!("should get {}", solution.expected),
        Verdict::Ac if !solution.ok => solution.message.clone().unwrap_or_default(),
        _ => {
            let slowest = solution.slowest().map_or("", |case| &case.name);
            if solution.close_to_limit {
                format!("close to the limit on {slowest}")
            } else {
                slowest.to_owned()
            }
        }
    }];
    parts.splice(0..0, points(solution));
    for (number, what) in [(unanswered, "not compared"), (reused, "reused")] {
        if number > 0 {
            parts.push(format!("{number} {what}"));
        }
    }
    parts.join(" · ")
}

/// stress takes no package, so that gets no hint of it.
fn findings<'a>(
    solution: &'a SolutionRecord,
    is_package: bool,
    troubles: &mut Vec<&'a str>,
) -> Vec<Finding> {
    let title = format!("{}/{}", solution.problem, solution.name);
    let is_unexpected = |case: &CaseRecord| {
        !solution.rules.expectation.allows_on(&case.name, case.verdict) && !solution.ok
    };
    let mut cases: Vec<&CaseRecord> = solution
        .cases
        .iter()
        .filter(|case| case.detail.is_some() || case.verdict == Verdict::Je)
        .collect();
    cases.sort_by_key(|case| case.input_bytes());
    let mut findings = Vec::new();
    let mut kinds = Vec::new();
    for case in cases {
        let message = case.message.as_deref().unwrap_or_default();
        let is_shown = match case.verdict {
            Verdict::Je => !troubles.contains(&message) && kinds.len() < TROUBLES_SHOWN,
            Verdict::Ran => !case.differs || !kinds.contains(&Verdict::Ran),
            verdict => {
                is_unexpected(case) && !kinds.contains(&verdict) && kinds.len() < FINDINGS_SHOWN
            }
        };
        let mut finding = Finding { is_aside: !is_shown, ..case_finding(solution, case) };
        if is_shown
            && kinds.is_empty()
            && case.verdict.is_fault()
            && !is_package
            && !solution.again.is_empty()
        {
            finding =
                finding.with("why", Some(solution.again.replacen("judge run", "judge why", 1)));
        }
        if is_shown {
            kinds.push(case.verdict);
            if case.verdict == Verdict::Je {
                troubles.push(message);
            }
        }
        findings.push(finding);
    }
    if matches!(solution.outcome(), Outcome::Failed | Outcome::TROUBLE)
        && !solution.cases.iter().any(|case| {
            is_unexpected(case) && (case.detail.is_some() || case.verdict == Verdict::Je)
        })
    {
        let can_search = solution.verdict.is_pass() && !is_package;
        let next = can_search.then(|| solution.again.replacen("judge run", "judge stress", 1));
        let finding = Finding::new(
            format!("{title} · {}", solution.verdict),
            solution.message.clone().unwrap_or_default(),
        );
        findings.insert(0, finding.with("find a case", next));
    }
    for case in solution.cases.iter().filter(|case| case.log.is_some()) {
        let finding =
            Finding::new(format!("{} · {} · {}", solution.name, case.verdict, case.name), "");
        findings.push(Finding { is_aside: true, ..finding.with("log", case.log.as_ref()) });
    }
    findings
}

fn case_finding(solution: &SolutionRecord, case: &CaseRecord) -> Finding {
    let place = case.detail.as_ref().map_or(&case.name, |detail| &detail.file);
    let mut reason = case.message.clone().unwrap_or_default();
    let mut finding = Finding {
        case: Some(case.name.clone()),
        ..Finding::new(format!("{} · {} · {place}", solution.name, case.verdict), "")
    };
    if let Some(detail) = &case.detail {
        let evidence = &detail.evidence;
        reason = evidence.reason(case.message.as_deref());
        finding = match &detail.output {
            Some(output) => {
                finding.with("output", Some(output.trim_end())).with("log", evidence.log.as_ref())
            }
            None => finding.with_evidence(evidence),
        };
    }
    if case.crash == Some(CrashKind::Signal(libc::SIGSEGV))
        && !solution.again.contains("--sanitize")
    {
        reason += "; --sanitize shows the line";
    }
    let is_case = case.detail.as_ref().is_none_or(|detail| detail.output.is_none());
    let again = if solution.shared_state {
        solution.again.clone()
    } else {
        hint::with_case(&solution.again, &case.name, solution.cases.iter().map(|it| &*it.name))
    };
    let can_repeat = is_case && case.verdict.is_failure() && !solution.again.is_empty();
    Finding { reason, ..finding }
        .with("rule", solution.breach(case))
        .with("again", can_repeat.then_some(again))
}

fn summary(report: &RunReport) -> String {
    let outcomes: Vec<Outcome> = report.solutions.iter().map(HasOutcome::outcome).collect();
    let tally = |wanted: Outcome| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    let runs = report
        .solutions
        .iter()
        .flat_map(|solution| &solution.cases)
        .filter(|case| case.verdict != Verdict::Skip)
        .count();
    let tallies = [
        (tally(Outcome::Passed), "as expected"),
        (tally(Outcome::NOT_COMPARED) + tally(Outcome::SUSPECTED), "undecided"),
        (tally(Outcome::Failed), "not as expected"),
        (tally(Outcome::TROUBLE), "not fully judged"),
        (tally(Outcome::SKIPPED), "skipped"),
    ];
    let parts: Vec<String> = tallies
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    let mut summary = if report.judged_nothing() && !report.interrupted {
        "nothing was judged".to_owned()
    } else {
        format!(
            "{}: {} · {}",
            count(report.solutions.len(), "solution"),
            parts.join(", "),
            count(runs, "run")
        )
    };
    let builds: Vec<f64> =
        report.solutions.iter().filter_map(|solution| solution.build_ms).collect();
    if !builds.is_empty() {
        summary += &format!(
            " · {} took {}",
            count(builds.len(), "build"),
            show_millis(builds.iter().sum())
        );
    }
    summary
}
