//! Turns a statement's limits into constraints. A reading counts only if it resolves, the
//! statement's own examples satisfy it, and inputs can still be generated.

mod character_sets;
mod east_asian;
mod english;
mod names;

use super::markup::{BLOCK_END, BLOCK_START};
use super::remarks::tolerance;
use crate::constraint::{Declaration, Model, Source, guess_layout};
use crate::generate::probe;
use crate::project::Style;
use crate::text::pattern;
use crate::value::{Arguments, Signature, Type};
use names::Names;

const MOST_LINES: usize = 60;

#[derive(Default)]
pub struct Reading {
    pub layout: Vec<String>,
    pub lines: Vec<String>,
    pub unread: Vec<String>,
    /// The powers that a paste had flattened, like "105 as 10^5".
    pub restored: Vec<String>,
}

pub fn read(
    text: &str,
    signature: Option<&Signature>,
    calls: &[Arguments],
    pairs: &[(String, String)],
    style: Style,
) -> Reading {
    let mut reading = Reading::default();
    let mut stated = stated_lines(text, style);
    // A line that only permits something, or that is about the tolerance, forbids no input.
    let permits = pattern!(
        r"(?i)^there (may|can|could|might) be (multiple|duplicate|repeated|two)[^,.;]*\.?$|^\w+ (may|can) contain duplicate\w*( \w+)?\.?$|^[^,.]*(있을|나올|들어있을) 수도? 있습니다\.?$"
    );
    stated.retain(|line| tolerance(line).is_none() && !permits.is_match(line));
    let sources: Vec<Source> = match style {
        Style::Function => {
            calls.iter().map(|call| Source::Arguments(call.values.clone())).collect()
        }
        Style::Stdio => pairs.iter().map(|(input, _)| Source::Text(input.clone())).collect(),
    };
    if style == Style::Stdio && !stated.is_empty() {
        reading.layout =
            guess_layout(&pairs.iter().map(|(input, _)| input.as_str()).collect::<Vec<_>>())
                .unwrap_or_default();
    }
    let widened = |(name, kind): &(String, Type)| (vec![name.clone()], kind.widest());
    let mut declaration = Declaration {
        parameters: signature.iter().flat_map(|it| &it.parameters).map(widened).collect(),
        layout: reading.layout.clone(),
        constraints: Vec::new(),
    };
    let Some(plain) =
        Model::build(&declaration, &sources).ok().filter(|model| !model.variables.is_empty())
    else {
        return Reading { unread: stated, ..Reading::default() };
    };
    let names = Names::new(&plain, text);
    let is_flattened =
        !stated.iter().any(|line| line.contains('^') || line.contains(|c| "²³⁴⁵⁶⁷⁸⁹".contains(c)));
    let mut pending: Vec<(String, String)> = stated
        .into_iter()
        .map(|line| {
            (
                if is_flattened {
                    restore_powers(&line, &mut reading.restored)
                } else {
                    line.clone()
                },
                line,
            )
        })
        .collect();
    // A line may need a name that a later one defines. The description's names are the last resort.
    for may_define in [false, false, true, true] {
        pending.retain(|(line, _)| {
            let accepted = names.readings(line).into_iter().find_map(|lines| {
                let definitions = if may_define { names.definitions(&lines) } else { Vec::new() };
                let lengths = definitions
                    .iter()
                    .map(|definition| vec![definition.clone()])
                    .chain([definitions.clone()]);
                std::iter::once(Vec::new()).chain(lengths).find_map(|defined| {
                    with_lines(&declaration, &[defined, lines.clone()].concat(), &sources)
                })
            });
            accepted.map(|longer| declaration = longer).is_none()
        });
    }
    reading.unread = pending.into_iter().map(|(_, original)| original).collect();
    reading.lines = declaration.constraints;
    reading
}

/// The declaration with more lines, if it still makes sense.
fn with_lines(
    declaration: &Declaration,
    lines: &[String],
    sources: &[Source],
) -> Option<Declaration> {
    let mut longer = declaration.clone();
    for line in lines {
        // Two shapes of one graph must be built together.
        let same_graph = |old: &String| {
            graph_parts(old).zip(graph_parts(line)).is_some_and(|(old, new)| old.0 == new.0)
        };
        match longer.constraints.iter().position(same_graph) {
            Some(index) => {
                longer.constraints[index] = merged_graph(&longer.constraints[index], line)?
            }
            None if longer.constraints.contains(line) => {}
            None => longer.constraints.push(line.clone()),
        }
    }
    let model = Model::build(&longer, sources).ok()?;
    let holds = sources
        .iter()
        .filter_map(|source| model.read(source).ok())
        .all(|instance| model.is_valid(&instance));
    let is_possible = || model.sizes().low > 100_000 || probe(&model).is_ok();
    (holds && is_possible()).then_some(longer)
}

/// `edges, n` and the words after them.
fn graph_parts(line: &str) -> Option<(&str, Vec<&str>)> {
    let found = pattern!(r"^(tree|graph)\(([^,]+,[^,]+)(.*)\)$").captures(line)?;
    let [shape, subject, words] = found.extract().1;
    Some((
        subject,
        words.split(", ").chain([shape]).filter(|word| !matches!(*word, "" | "graph")).collect(),
    ))
}

fn merged_graph(old: &str, new: &str) -> Option<String> {
    let ((subject, mut words), (_, more)) = (graph_parts(old)?, graph_parts(new)?);
    words.extend(more);
    words.sort_unstable();
    words.dedup();
    Some(if words.contains(&"tree") {
        format!("tree({subject})")
    } else {
        format!("graph({subject}, {})", words.join(", "))
    })
}

fn stated_lines(text: &str, style: Style) -> Vec<String> {
    let heading = pattern!(
        r"(?im)^[\s\W]*(constraints?|提示|限制|约束(条件)?|数据范围|制約|제한 ?(사항|조건)?|notes?)\s*[:：\]]?\s*$"
    );
    let is_main = |found: &regex::Match| !found.as_str().to_lowercase().contains("note");
    let start = heading
        .find_iter(text)
        .find(is_main)
        .or(heading.find(text).filter(|_| style == Style::Function));
    let ending = pattern!(
        r"(?i)^\W*(follow[- ]?up|notes?\b|进阶|注意|입출력|예제|예시|입력 형식|출력 형식|(input|output|입력|출력)\W*$|sample|example|seen this question|accepted|related topics|similar questions|topics|hints?\b|discussion|※|출처|테스트 ?케이스 구성|제한시간)"
    );
    let section = start.into_iter().flat_map(|start| text[start.end()..].lines());
    let section = section
        .map(str::trim)
        .filter(|line| !["", "-", BLOCK_START, BLOCK_END].contains(line))
        .take_while(|line| !ending.is_match(line));
    let mut lines: Vec<String> = section
        .map(|line| {
            pattern!(r"^([-*•·+]\s+|[•·]|\d{1,2}\.\s+)+").replace(line, "").trim().to_owned()
        })
        .collect();
    if style == Style::Stdio {
        // Baekjoon and Codeforces put the limits in brackets, in the description of the input.
        let bracketed = pattern!(r"\(([^()]*(?:≤|<=)[^()]*)\)").captures_iter(text);
        lines.extend(bracketed.map(|found| found[1].trim().to_owned()));
    }
    lines.retain(|line| line.chars().any(char::is_alphanumeric));
    lines.truncate(MOST_LINES);
    lines
        .iter()
        .map(|line| crate::text::clip(&line.split_whitespace().collect::<Vec<_>>().join(" "), 400))
        .collect()
}

/// A plain-text paste turns 10⁵ into 105 and 2³¹ into 231.
fn restore_powers(line: &str, restored: &mut Vec<String>) -> String {
    let power = |found: &regex::Captures| {
        let Some(flat) = found.get(1).map(|flat| flat.as_str()) else { return found[0].to_owned() };
        let (base, exponent) = flat.split_at(if flat.starts_with('2') { 1 } else { 2 });
        let note = format!("{flat} as {base}^{exponent}");
        restored.extend((!restored.contains(&note)).then_some(note));
        format!("{base}^{exponent}")
    };
    pattern!(r"\d+[.,]\d+|\b(10[3-9]|101[0-8]|23[0-2]|253|26[34])\b")
        .replace_all(line, power)
        .into_owned()
}
