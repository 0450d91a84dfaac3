//! The text format: a row for each solution, and the failures last.

use super::sheet::{Finding, Row, Section, Sheet, Tone, pad};
use super::{View, plot};
use crate::run::CaseRecord;
use anstyle::{AnsiColor, Style};
use judge_base::text::units::{show_millis, show_size};
use judge_base::text::{clip, count, escape, escape_line, pattern, wrap};
use judge_base::verdict::Outcome;
use judge_base::verdict::Verdict;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthStr;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
/// A run of more problems shows only those that need a look.
const MOST_SECTIONS: usize = 12;
const MOST_REASONS: usize = 4;
const BAR_WIDTH: usize = 5;
/// Room kept for the remark when the width of the case strip is chosen.
const REMARK_WIDTH: usize = 22;

fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

fn style_of(outcome: Outcome) -> Style {
    match outcome {
        Outcome::Passed => GREEN,
        Outcome::SKIPPED => DIM,
        Outcome::Undecided(_) => YELLOW,
        Outcome::Failed => RED,
    }
}

pub fn render(sheet: &Sheet, outcome: Outcome, view: View) -> String {
    let is_long = sheet.command == "run" && sheet.sections.len() > MOST_SECTIONS && !view.verbose;
    let mut blocks: Vec<String> = if is_long {
        vec![digest(sheet, view)]
    } else {
        sheet.sections.iter().map(|it| section(it, view)).collect()
    };
    blocks.extend(sheet.findings(view.verbose).map(|it| finding(it, view.wrap_width())));
    let reason = if sheet.is_interrupted { " interrupted ·" } else { "" };
    let mark = format!("{}{reason}", outcome.glyph());
    let summary = format!("{mark} {}", escape_line(&sheet.summary));
    let summary = wrap(&summary, view.wrap_width()).join("\n");
    blocks.push(summary.replacen(&mark, &paint(style_of(outcome), &mark), 1));
    blocks.join("\n\n") + "\n"
}

/// Whether there is nothing to look at in it.
fn is_quiet(row: &Row) -> bool {
    !row.is_wary && matches!(row.outcome, Outcome::Passed | Outcome::SKIPPED)
}

/// Of many problems: those that need a look, and a count of the others.
fn digest(sheet: &Sheet, view: View) -> String {
    let (quiet, shown): (Vec<_>, Vec<_>) =
        sheet.sections.iter().partition(|it| it.rows.iter().all(is_quiet));
    let mut lines: Vec<String> = shown.iter().map(|it| section(it, view)).collect();
    let mut skipped: BTreeMap<&str, usize> = BTreeMap::new();
    for row in quiet.iter().flat_map(|it| &it.rows).filter(|it| it.outcome == Outcome::SKIPPED) {
        *skipped.entry(&row.remark).or_default() += 1;
    }
    let mut skipped = Vec::from_iter(skipped);
    skipped.sort_by_key(|&(_, number)| Reverse(number));
    let mut rest =
        format!("{} with nothing to look at; -v lists them", count(quiet.len(), "problem"));
    for (reason, number) in skipped.into_iter().take(MOST_REASONS) {
        rest += &format!("\n  {number} skipped: {}", escape_line(reason));
    }
    if !quiet.is_empty() {
        lines.extend(wrap(&rest, view.wrap_width()).iter().map(|line| paint(DIM, line)));
    }
    lines.join("\n")
}

/// The widths of a section's columns.
struct Columns {
    name: usize,
    verdict: usize,
    strip: usize,
    figures: Vec<usize>,
    has_bar: bool,
}

impl Columns {
    fn fit(rows: &[Row], width: usize) -> Self {
        let widest = |measure: &dyn Fn(&Row) -> usize| rows.iter().map(measure).max().unwrap_or(0);
        let figures: Vec<usize> = (0..widest(&|row| row.figures.len()))
            .map(|column| widest(&|row| row.figures.get(column).map_or(0, |it| it.width())))
            .collect();
        let (name, verdict) =
            (widest(&|row| escape_line(&row.name).width()), widest(&|row| row.verdict.width()));
        let fixed = 4
            + name
            + 2
            + verdict
            + 2
            + figures.iter().map(|width| width + 2).sum::<usize>()
            + REMARK_WIDTH;
        let has_bar = rows.iter().any(|row| row.load.is_some_and(|load| load >= 0.01))
            && width >= fixed + BAR_WIDTH + 12;
        let room =
            width.saturating_sub(fixed + if has_bar { BAR_WIDTH + 2 } else { 0 }).clamp(6, 48);
        Self { name, verdict, strip: widest(&|row| row.cases.len()).min(room), figures, has_bar }
    }
}

fn section(section: &Section, view: View) -> String {
    let facts: String =
        section.facts.iter().map(|fact| format!(" · {}", escape_line(fact))).collect();
    let title = escape_line(&section.title);
    let heading = |line: &String| match line.strip_prefix(&*title) {
        Some(facts) => paint(BOLD, &title) + &paint(DIM, facts),
        None => paint(DIM, line),
    };
    let mut lines: Vec<String> =
        wrap(&format!("{title}{facts}"), view.wrap_width()).iter().map(heading).collect();
    let columns = Columns::fit(&section.rows, view.layout_width());
    for it in &section.rows {
        lines.push(row(it, &columns, view.wrap_width()));
        let width = it.cases.iter().map(|case| escape_line(&case.name).width()).max().unwrap_or(0);
        if view.verbose {
            lines.extend(it.cases.iter().map(|it| case(it, width)));
        }
    }
    let curves: Vec<_> =
        section.rows.iter().map(|row| (escape_line(&row.name), &row.curve[..])).collect();
    lines.extend(plot::in_text(&curves, view.layout_width()));
    for note in &section.notes {
        lines.extend(
            wrap(&escape(note.as_bytes()), view.wrap_width().saturating_sub(2))
                .iter()
                .map(|line| format!("  {}", paint(DIM, line))),
        );
    }
    lines.join("\n")
}

fn row(row: &Row, columns: &Columns, width: usize) -> String {
    let style = if row.is_wary { YELLOW } else { style_of(row.outcome) };
    let mut cells = vec![
        pad(&escape_line(&row.name), columns.name),
        paint(style, &pad(&escape_line(&row.verdict), columns.verdict)),
    ];
    // A row with nothing to measure gives its room to the remark.
    if row.outcome != Outcome::SKIPPED && (!row.cases.is_empty() || !row.figures.is_empty()) {
        if columns.strip > 0 {
            cells.push(strip(row, columns.strip));
        }
        for (column, width) in columns.figures.iter().enumerate() {
            let figure = row.figures.get(column).map_or("", String::as_str);
            cells.push(format!("{}{figure}", " ".repeat(width - figure.width())));
        }
        if columns.has_bar {
            cells.push(bar(row.load.unwrap_or(0.0)));
        }
    }
    let head = format!("  {} {}  ", paint(style, row.outcome.glyph()), cells.join("  "));
    let used = anstream::adapter::strip_str(&head).to_string().width();
    let remark = escape_line(&row.remark);
    let style = if is_quiet(row) { DIM } else { style };
    if used + remark.width() <= width {
        return (head + &paint(style, &remark)).trim_end().to_owned();
    }
    let below = wrap(&remark, width.saturating_sub(6))
        .into_iter()
        .map(|line| format!("\n      {}", paint(style, &line)));
    head.trim_end().to_owned() + &below.collect::<String>()
}

/// A glyph for each case. Where they do not fit, a glyph is the worst of several.
fn strip(row: &Row, width: usize) -> String {
    let shown = row.cases.len().min(width);
    let glyph = |cell: usize| {
        let group =
            &row.cases[cell * row.cases.len() / shown..(cell + 1) * row.cases.len() / shown];
        let worst = group.iter().map(|case| case.verdict).min_by_key(|verdict| {
            (!verdict.is_failure(), *verdict != Verdict::Ran, *verdict != Verdict::Ac)
        });
        match worst.unwrap_or(Verdict::Skip) {
            Verdict::Ac => paint(GREEN, "·"),
            Verdict::Ran => paint(DIM, "?"),
            Verdict::Skip => paint(DIM, "-"),
            failure => paint(
                if row.permitted.contains(&failure) { DIM } else { RED },
                &failure.to_string()[..1],
            ),
        }
    };
    (0..shown).map(glyph).collect::<String>() + &" ".repeat(width - shown)
}

/// The share of the time limit that was used.
fn bar(load: f64) -> String {
    let filled = ((load * BAR_WIDTH as f64).round() as usize).min(BAR_WIDTH);
    paint(if load > 0.5 { YELLOW } else { GREEN }, &"━".repeat(filled))
        + &paint(DIM, &"─".repeat(BAR_WIDTH - filled))
}

fn case(case: &CaseRecord, width: usize) -> String {
    let time = |label: &str, millis: Option<f64>| {
        millis.map_or(String::new(), |millis| format!("{:>9} {label}", show_millis(millis)))
    };
    let memory = case.memory_kib.map_or(String::new(), |kib| show_size(kib * 1024));
    let message = clip(
        &escape_line(case.message.as_deref().unwrap_or(if case.reused { "reused" } else { "" })),
        100,
    );
    let verdict =
        paint(if case.verdict.is_failure() { RED } else { DIM }, &format!("{:<4}", case.verdict));
    let figures = format!(
        "{} {} {memory:>8}  {message}",
        time("cpu", case.cpu_ms),
        time("wall", case.wall_ms)
    );
    format!("      {}  {verdict}{}", pad(&escape_line(&case.name), width), figures.trim_end())
}

fn finding(finding: &Finding, width: usize) -> String {
    let mut lines: Vec<String> =
        wrap(&escape_line(&finding.title), width).iter().map(|it| paint(BOLD, it)).collect();
    let reason = escape(finding.reason.as_bytes());
    // Several lines are a compiler's or a helper's own, and their columns must stay as they are.
    let room = if reason.contains('\n') { usize::MAX } else { width.saturating_sub(2) };
    lines.extend(wrap(&reason, room).iter().map(|line| format!("  {line}")));
    for (label, tone, line) in finding.field_lines() {
        let style = match tone {
            Tone::Right => GREEN,
            Tone::Wrong => RED,
            Tone::Plain => Style::new(),
        };
        let mut label = escape_line(label).to_string();
        for part in fit(&escape(line.as_bytes()), width.saturating_sub(label.width() + 2)) {
            lines.push(format!("  {}{}", paint(DIM, &label), paint(style, &part)));
            label = " ".repeat(label.width());
        }
    }
    lines.join("\n")
}

/// Breaks a field's line between words. A command can still be pasted, and a diff keeps its columns.
fn fit(line: &str, width: usize) -> Vec<String> {
    if line.width() <= width || line.contains(" | ") {
        return vec![line.to_owned()];
    }
    if !line.starts_with("judge ") {
        return wrap(line, width);
    }
    let mut lines = vec![String::new()];
    for word in
        pattern!(r#"('[^']*'|"(\\.|[^"\\])*"|\\.|\S)+"#).find_iter(line).map(|it| it.as_str())
    {
        let last = lines.last_mut().expect("there is a line");
        if !last.is_empty() && last.width() + word.width() + 2 > width {
            last.push('\\');
            lines.push(format!("  {word} "));
        } else {
            last.extend([word, " "]);
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
