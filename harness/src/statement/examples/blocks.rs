//! The sample blocks of stdio sites.

use crate::statement::markup::{BLOCK_END, BLOCK_START};
use crate::text::pattern;

/// Blocks under `Sample Input 1` or `예제 입력 1`; with `is_bare`, under plain `input` and `output`.
pub fn blocks(text: &str, is_bare: bool) -> Vec<(String, String)> {
    let named = pattern!(
        r"(?i)^(?:(?:sample|example) *(input|output)|예제 *(입력|출력)|(?:样例)(输入|输出)|(入力|出力)例)",
        r" *#?\d* *(?:copy|복사)? *[:：]?$"
    );
    let bare = pattern!(r"(?i)^(input|output|입력|출력) *#?\d* *(?:copy)? *:?$");
    let ending = pattern!(
        r"(?i)^(notes?|explanation.*|hints?|힌트|노트|출처.*|입출력 예.*|알고리즘 분류|constraints|",
        r"scoring|(sample|examples?) *#?\d*):?$"
    );
    // Above the examples, `Input` and `Output` head the description of the format.
    let examples = pattern!(r"(?im)^\s*(examples?|samples?|입출력 예|예시)\b.{0,12}$").find(text);
    let start = examples.filter(|_| is_bare).map_or(0, |found| found.start());
    let mut sections: Vec<(bool, Vec<&str>)> = Vec::new();
    let mut is_open = false;
    for line in text[start..].lines() {
        if let Some(heading) = if is_bare { bare } else { named }.captures(line.trim()) {
            let word = heading.iter().skip(1).flatten().next().map_or("", |word| word.as_str());
            let is_input =
                matches!(word.to_lowercase().as_str(), "input" | "입력" | "输入" | "入力");
            sections.push((is_input, Vec::new()));
            is_open = true;
        } else if let Some((_, lines)) = sections.last_mut().filter(|_| is_open) {
            is_open = line != BLOCK_END && !ending.is_match(line.trim());
            lines.extend(is_open.then_some(line));
        }
    }
    let is_atcoder =
        pattern!(r"from Standard Input in the following|標準入力から与え").is_match(text);
    let pair = |pair: &[(bool, Vec<&str>)]| {
        let [(true, input), (false, answer)] = pair else { return None };
        let mut lines = content(answer);
        if !answer.contains(&BLOCK_START) {
            lines.truncate(explanation(&lines, is_atcoder).unwrap_or(lines.len()));
        }
        Some((as_file(&content(input)), as_file(&lines))).filter(|(_, answer)| !answer.is_empty())
    };
    sections.windows(2).filter_map(pair).collect()
}

fn content<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let start = lines.iter().rposition(|line| *line == BLOCK_START).map_or(0, |mark| mark + 1);
    let is_furniture = |line: &&str| line.is_empty() || line.trim().eq_ignore_ascii_case("copy");
    lines[start..].iter().map(|line| line.trim_end()).skip_while(is_furniture).collect()
}

/// Where prose begins to explain an answer, in plain text: after a blank line, or on AtCoder at
/// once.
fn explanation(lines: &[&str], is_atcoder: bool) -> Option<usize> {
    let is_prose = |line: &str| {
        line.split_whitespace().count() > 3
            && line.chars().filter(|c| c.is_alphabetic()).count() > 12
    };
    let begins_sentence = |line: &str| pattern!(r"^[A-Z][a-z]*,? [a-z]+\b|[ぁ-ん]").is_match(line);
    (1..lines.len()).find(|&at| {
        (lines[at - 1].is_empty() && is_prose(lines[at]))
            || (is_atcoder
                && !begins_sentence(lines[0])
                && (begins_sentence(lines[at]) || is_prose(lines[at]) && lines[at].ends_with('.')))
    })
}

fn as_file(lines: &[&str]) -> String {
    let text = lines.join("\n").trim_end().to_owned();
    if text.is_empty() { text } else { text + "\n" }
}
