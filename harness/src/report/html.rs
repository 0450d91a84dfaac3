//! One self-contained page. It has no script: a cell links to its details, and CSS shows them.

use super::charts::{growth, timings};
use super::sheet::{Finding, Row, Section, Sheet, SourceLine, Tone};
use crate::run::CaseRecord;
use judge_base::text::units::show_millis;
use judge_base::text::{escape, escape_line};
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn render(sheet: &Sheet, outcome: Outcome) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "judge " (sheet.command) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "judge " (sheet.command) }
                p.summary.(class_of(outcome)) { (escape_line(&sheet.summary)) }
                @for (index, it) in sheet.sections.iter().enumerate() { (section(it, index)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn class_of(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Passed => "good",
        Outcome::SKIPPED => "skip",
        Outcome::Undecided(_) => "wary",
        Outcome::Failed => "bad",
    }
}

fn section(section: &Section, number: usize) -> Markup {
    let anchor = |row: usize| format!("f{number}-{row}");
    html! {
        section {
            h2 { (escape_line(&section.title)) " " small { (escape_line(section.facts.join(" · "))) } }
            div.scroll { table {
                @for (index, it) in section.rows.iter().enumerate() { (row(it, &anchor(index))) }
            } }
            @for note in &section.notes { p.note { (escape(note.as_bytes())) } }
            @for (index, row) in section.rows.iter().enumerate() {
                @for (place, it) in row.findings.iter().enumerate() {
                    (finding(it, &format!("{}-{place}", anchor(index))))
                }
            }
            @if !section.source.is_empty() { (source(&section.source)) }
            (timings(section))
            (growth(section))
        }
    }
}

fn row(row: &Row, anchor: &str) -> Markup {
    let class = if row.is_wary { "wary" } else { class_of(row.outcome) };
    let cell = |group: &[CaseRecord]| {
        let case = group
            .iter()
            .min_by_key(|case| (case.detail.is_none(), !case.verdict.is_failure()))
            .unwrap_or(&group[0]);
        let class = match case.verdict {
            Verdict::Ac => "good",
            Verdict::Ran | Verdict::Skip => "skip",
            verdict if row.permitted.contains(&verdict) || verdict == Verdict::Je => "wary",
            _ => "bad",
        };
        let place =
            row.findings.iter().position(|finding| finding.case.as_ref() == Some(&case.name));
        let hint = [
            Some(case.name.clone()),
            Some(case.verdict.to_string()),
            case.cpu_ms.map(show_millis),
            case.message.clone(),
        ];
        let hint = escape_line(hint.into_iter().flatten().collect::<Vec<_>>().join(" · "));
        html! {
            a class={ "cell " (class) } title=(hint) href=[place.map(|place| format!("#{anchor}-{place}"))] {
                @if case.verdict.is_failure() { (case.verdict.to_string()[..1]) }
            }
        }
    };
    html! {
        tr {
            th { span class=(class) { (row.outcome.glyph()) } " " (escape_line(&row.name)) }
            td class=(class) { (escape_line(&row.verdict)) }
            td { div.grid { @for group in row.groups() { (cell(group)) } } }
            td.figure { (row.joined_figures(" · ")) }
            td.note { (escape_line(&row.remark)) }
        }
    }
}

fn finding(finding: &Finding, id: &str) -> Markup {
    html! {
        article.aside[finding.is_aside] id=(id) {
            h3 { (escape_line(&finding.title)) }
            pre {
                @if !finding.reason.is_empty() { (escape(finding.reason.as_bytes())) "\n" }
                @for (label, tone, line) in finding.field_lines() {
                    span.note { (escape_line(label)) }
                    span.good[tone == Tone::Right].bad[tone == Tone::Wrong] { (escape(line.as_bytes())) } "\n"
                }
            }
        }
    }
}

fn source(lines: &[SourceLine]) -> Markup {
    html! {
        div.scroll { table.source {
            @for (number, line) in (1..).zip(lines) {
                tr.unreached[line.is_unreached].weak[line.remarks.iter().any(|it| it.outcome == Outcome::Failed)] {
                    td.note { (number) }
                    td {
                        pre { (escape(line.text.replace('\t', "    ").as_bytes())) }
                        @if line.is_unreached { p.wary { "no case runs this line" } }
                        @for it in &line.remarks { p class=(class_of(it.outcome)) { (escape_line(&it.text)) } }
                    }
                }
            }
        } }
    }
}
