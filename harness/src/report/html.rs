//! One self-contained page. It has no script: a cell links to its details, and CSS shows them.

use super::plot::Scale;
use super::sheet::{Finding, Mark, Row, Section, Sheet};
use crate::run::CaseRecord;
use crate::text::units::{grouped, show_millis};
use crate::text::{escape, escape_line};
use crate::verdict::{Status, Verdict};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const CHART: (f64, f64) = (640.0, 220.0);
const MARGIN: (f64, f64) = (70.0, 24.0);
const COLOURS: usize = 8;
/// Past this many cases a cell is the worst of several, and a chart shows the slowest of several.
const MOST_CELLS: usize = 600;

pub fn render(sheet: &Sheet) -> String {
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
                p.summary.good[sheet.status == Status::Clean].bad[sheet.status != Status::Clean] { (escape_line(&sheet.summary)) }
                @for (index, it) in sheet.sections.iter().enumerate() { (section(it, index)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn class_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Good => "good",
        Mark::Wary | Mark::Trouble => "wary",
        Mark::Skipped => "skip",
        Mark::Bad => "bad",
    }
}

fn section(section: &Section, number: usize) -> Markup {
    let anchor = |row: usize| format!("f{number}-{row}");
    html! {
        section {
            h2 { (escape_line(&section.title)) " " small { (escape_line(section.facts.join(" · "))) } }
            div.scroll { table { @for (index, it) in section.rows.iter().enumerate() { (row(it, &anchor(index))) } } }
            @for note in &section.notes { p.note { (escape(note.as_bytes())) } }
            @for (index, row) in section.rows.iter().enumerate() {
                @for (place, it) in row.findings.iter().enumerate() { (finding(it, &format!("{}-{place}", anchor(index)))) }
            }
            (timings(section))
            (growth(section))
        }
    }
}

fn groups(cases: &[CaseRecord]) -> impl Iterator<Item = &[CaseRecord]> {
    cases.chunks(cases.len().div_ceil(MOST_CELLS).max(1))
}

fn row(row: &Row, anchor: &str) -> Markup {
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
            th { span class=(class_of(row.mark)) { (row.mark.glyph()) } " " (escape_line(&row.name)) }
            td class=(class_of(row.mark)) { (escape_line(&row.verdict)) }
            td { div.grid { @for group in groups(row.cases) { (cell(group)) } } }
            td.figure { (row.figures.join(" · ")) }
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
                @for (label, is_diff, line) in finding.field_lines() {
                    span.note { (escape_line(label)) }
                    span.good[is_diff && line.starts_with('-')].bad[is_diff && line.starts_with('+')] { (escape(line.as_bytes())) } "\n"
                }
            }
        }
    }
}

/// Curves of time on a logarithmic axis. `across` gives a point's place from 0 to 1.
fn chart(
    caption: &str,
    curves: &[(&str, Vec<(f64, f64)>)],
    ends: impl Fn(&Scale) -> [String; 2],
    across: impl Fn(&Scale, f64) -> f64,
) -> Markup {
    let Some(scale) = Scale::of(curves.iter().map(|(_, curve)| &curve[..])) else {
        return html! {};
    };
    let (left, top, right, bottom) =
        (MARGIN.0, MARGIN.1 / 2.0, CHART.0 - MARGIN.1, CHART.1 - MARGIN.1);
    let points = |curve: &[(f64, f64)]| {
        let place = |&point: &(f64, f64)| {
            format!(
                "{:.1},{:.1}",
                left + across(&scale, point.0) * (right - left),
                bottom - scale.place(point).1 * (bottom - top)
            )
        };
        curve.iter().map(place).collect::<Vec<_>>().join(" ")
    };
    let [first, last] = ends(&scale);
    let drawn = || curves.iter().filter(|(_, curve)| curve.len() > 1).enumerate();
    html! {
        figure {
            figcaption { (caption) }
            svg viewBox={ "0 0 " (CHART.0) " " (CHART.1) } role="img" aria-label=(caption) {
                path.axis d=(format!("M{left} {top}V{bottom}H{right}")) {}
                text x=(left - 6.0) y=(top + 4.0) text-anchor="end" { (show_millis(scale.times.1)) }
                text x=(left - 6.0) y=(bottom) text-anchor="end" { (show_millis(scale.times.0)) }
                text x=(left) y=(bottom + 16.0) { (first) }
                text x=(right) y=(bottom + 16.0) text-anchor="end" { (last) }
                @for (index, (name, curve)) in drawn() {
                    polyline class={ "c" (index % COLOURS) } stroke-dasharray=[(index >= COLOURS).then_some("4 3")] points=(points(curve)) { title { (escape_line(name)) } }
                }
            }
            p.legend { @for (index, (name, _)) in drawn() {
                span { b class={ "c" (index % COLOURS) } { (if index >= COLOURS { "╍╍ " } else { "━━ " }) } (escape_line(name)) }
            } }
        }
    }
}

fn timings(section: &Section) -> Markup {
    let curve = |row: &Row| {
        let mut times: Vec<f64> = groups(row.cases)
            .filter_map(|group| group.iter().filter_map(|case| case.cpu_ms).reduce(f64::max))
            .collect();
        times.sort_by(f64::total_cmp);
        times.into_iter().enumerate().map(|(rank, millis)| (rank as f64 + 1.0, millis)).collect()
    };
    let curves: Vec<_> = section.rows.iter().map(|row| (row.name.as_str(), curve(row))).collect();
    let limit = section
        .time_limit_ms
        .map_or(String::new(), |millis| format!("; the limit is {}", show_millis(millis)));
    let ends = |_: &Scale| ["fastest case".to_owned(), "slowest case".to_owned()];
    chart(
        &format!("CPU time of each case, in rising order{limit}"),
        &curves,
        ends,
        |scale, rank| (rank - 1.0) / (scale.sizes.1 - 1.0),
    )
}

fn growth(section: &Section) -> Markup {
    let curves: Vec<_> =
        section.rows.iter().map(|row| (row.name.as_str(), row.curve.clone())).collect();
    let ends = |scale: &Scale| {
        [scale.sizes.0, scale.sizes.1].map(|size| format!("n = {}", grouped(size as u64)))
    };
    chart("CPU time by input size, on log scales", &curves, ends, |scale, size| {
        scale.place((size, 0.0)).0
    })
}
