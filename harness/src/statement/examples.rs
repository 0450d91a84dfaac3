//! Finds a statement's examples, in the forms that the sites give them.

use super::markup::{BLOCK_END, BLOCK_START};
use crate::project::Style;
use crate::text::{clip, pattern};
use crate::value::{self, Arguments, Reader, Returned, Value};

pub struct Examples {
    pub site: &'static str,
    pub style: Style,
    /// The text of each input file and its answer file.
    pub pairs: Vec<(String, String)>,
    pub notes: Vec<String>,
}

/// Finds the examples of one form, and notes those that it had to leave out.
type Finder = fn(&str, &mut Vec<String>) -> Vec<(String, String)>;

pub fn find(text: &str) -> Examples {
    let mut notes = Vec::new();
    let readers: [(&str, Style, Finder); 4] = [
        ("stdio", Style::Stdio, |text, _| blocks(text, false)),
        ("LeetCode", Style::Function, labelled),
        ("Programmers", Style::Function, table),
        ("stdio", Style::Stdio, |text, _| blocks(text, true)),
    ];
    let mut all_notes = Vec::new();
    for (site, style, read) in readers {
        let pairs = read(text, &mut notes);
        if !pairs.is_empty() {
            return Examples { site, style, pairs, notes };
        }
        all_notes.append(&mut notes);
    }
    Examples { site: "", style: Style::Stdio, pairs: Vec::new(), notes: all_notes }
}

fn case_text(arguments: &Arguments) -> String {
    match arguments.names.is_empty() || arguments.design_class().is_some() {
        true => value::one_per_line(&arguments.values),
        false => arguments
            .names
            .iter()
            .zip(&arguments.values)
            .map(|(name, value)| format!("{name} = {value}\n"))
            .collect(),
    }
}

/// `Input: a = 1` and `Output: 2`, in English or Chinese.
fn labelled(text: &str, notes: &mut Vec<String>) -> Vec<(String, String)> {
    let text = text
        .replace([BLOCK_START, BLOCK_END].map(|mark| mark.chars().next().unwrap_or_default()), "");
    let label = pattern!(r"(?m)(?:^[ \t*_-]*|\s)(Input|输入|Output|输出)[*_ ]*(?:[:：][*_]*|$)");
    let labels: Vec<_> = label.captures_iter(&text).collect();
    let mut pairs = Vec::new();
    for pair in labels
        .windows(2)
        .filter(|pair| matches!((&pair[0][1], &pair[1][1]), ("Input" | "输入", "Output" | "输出")))
    {
        let (input, rest) = (
            &text[pair[0].get_match().end()..pair[1].get_match().start()],
            &text[pair[1].get_match().end()..],
        );
        let input = input.trim().trim_end_matches(['.', '。']);
        let arguments = Arguments::parse(input).map_err(|fault| fault.message);
        let has_colon = pair[0][0].contains([':', '：']);
        let is_call = |it: &Arguments| {
            !it.names.is_empty()
                || it.design_class().is_some()
                || (has_colon && it.values.iter().any(|value| value.as_float().is_none()))
        };
        match arguments.and_then(|arguments| Ok((arguments, answer(rest)?))) {
            Ok((arguments, answer)) if is_call(&arguments) => {
                pairs.push((case_text(&arguments), format!("{answer}\n")))
            }
            Ok(_) => {}
            Err(reason) => notes.push(format!(
                "the example `{}` was left out: {reason}",
                clip(&input.replace('\n', " "), 40)
            )),
        }
    }
    pairs
}

/// The value at the start of `text`, as it is written. What follows may be any explanation.
fn answer(text: &str) -> Result<String, String> {
    let line =
        text.trim_start().lines().next().unwrap_or_default().trim().trim_end_matches(['.', '。']);
    if Returned::parse(line).is_ok() {
        return Ok(line.to_owned());
    }
    let mut reader = Reader::new(text);
    let value = reader.value().map_err(|fault| fault.message)?;
    let after = text[reader.offset()..].lines().next().unwrap_or_default().trim();
    if after.starts_with([',', '.', '-']) && after.len() > 1 {
        Err(format!("`{}` is not one value", clip(line, 40)))
    } else {
        Ok(value.to_string())
    }
}

/// Programmers' table, whose last column is the result.
fn table(text: &str, notes: &mut Vec<String>) -> Vec<(String, String)> {
    let cells = |line: &str| -> Vec<String> {
        let parts: Vec<&str> = if line.contains('\t') {
            line.split('\t').collect()
        } else {
            line.split("  ").collect()
        };
        parts
            .into_iter()
            .map(|cell| cell.trim().to_owned())
            .filter(|cell| !cell.is_empty())
            .collect()
    };
    let is_header = |row: &Vec<String>| {
        let is_name = |name: &String| {
            name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && !name.starts_with(char::is_numeric)
        };
        row.len() > 1
            && row[..row.len() - 1].iter().all(is_name)
            && pattern!(r"(?i)^(results?|returns?|answers?|결과|출력|output)")
                .is_match(&row[row.len() - 1])
    };
    let start = pattern!(r"(?m)^\W*(입출력 ?예|예제 ?입출력|예시)")
        .find(text)
        .map_or(0, |found| found.start());
    let all: Vec<Vec<String>> =
        text[start..].lines().map(cells).filter(|row| !row.is_empty()).collect();
    // Older statements give each example a table of its own, with a row for each name.
    let upright = all
        .split(|row| row.len() == 2 && row[1] == "값")
        .skip(1)
        .map(|rows| rows.iter().take_while(|row| row.len() == 2));
    let column = |rows: std::iter::TakeWhile<_, _>, side: usize| {
        rows.map(|row: &Vec<String>| row[side].clone()).collect::<Vec<_>>()
    };
    let turned: Vec<Vec<String>> = upright
        .clone()
        .take(1)
        .map(|rows| column(rows, 0))
        .chain(upright.map(|rows| column(rows, 1)))
        .collect();
    let mut rows =
        if turned.is_empty() { all } else { turned }.into_iter().skip_while(|row| !is_header(row));
    let Some(mut names) = rows.next() else { return Vec::new() };
    names.pop();
    let rows: Vec<Vec<String>> = rows.take_while(|row| row.len() == names.len() + 1).collect();
    let read = |cell: &str| {
        value::parse(&cell.replace(['“', '”'], "\"")).or_else(|fault| {
            Some(cell)
                .filter(|cell| pattern!(r"^\d{1,3}(,\d{3})+$").is_match(cell))
                .map_or(Err(fault), |cell| value::parse(&cell.replace(',', "")))
        })
    };
    // Older tables leave the quotes off strings. A column is text if any of its cells must be.
    let is_text = |column: usize| {
        rows.iter().any(|row| read(&row[column]).is_err() && !row[column].starts_with(['[', '"']))
    };
    let mut pairs = Vec::new();
    for row in &rows {
        let values = row.iter().enumerate().map(|(column, cell)| {
            if is_text(column) && !cell.starts_with('"') {
                Ok(Value::Str(cell.clone()))
            } else {
                read(cell)
            }
        });
        match values.collect::<Result<Vec<Value>, _>>() {
            Ok(mut values) => {
                let result = values.pop().unwrap_or_default();
                pairs.push((
                    case_text(&Arguments { values, names: names.clone() }),
                    format!("{result}\n"),
                ));
            }
            Err(fault) => notes.push(format!(
                "the example `{}` was left out: {}",
                clip(&row.join(" "), 40),
                fault.message
            )),
        }
    }
    pairs
}

/// Blocks under `Sample Input 1` or `예제 입력 1`; with `is_bare`, under plain `input` and `output`.
fn blocks(text: &str, is_bare: bool) -> Vec<(String, String)> {
    let named = pattern!(
        r"(?i)^(?:(?:sample|example) *(input|output)|예제 *(입력|출력)|(?:样例)(输入|输出)|(入力|出力)例) *#?\d* *(?:copy|복사)? *[:：]?$"
    );
    let bare = pattern!(r"(?i)^(input|output|입력|출력) *#?\d* *(?:copy)? *:?$");
    let ending = pattern!(
        r"(?i)^(notes?|explanation.*|hints?|힌트|노트|출처.*|입출력 예.*|알고리즘 분류|constraints|scoring|(sample|examples?) *#?\d*):?$"
    );
    // Above the examples, `Input` and `Output` head the description of the format.
    let start = pattern!(r"(?im)^\s*(examples?|samples?|입출력 예|예시)\b.{0,12}$")
        .find(text)
        .filter(|_| is_bare)
        .map_or(0, |found| found.start());
    let mut sections: Vec<(bool, Vec<&str>)> = Vec::new();
    let mut is_open = false;
    for line in text[start..].lines() {
        if let Some(heading) = if is_bare { bare } else { named }.captures(line.trim()) {
            let word = heading.iter().skip(1).flatten().next().map_or("", |word| word.as_str());
            sections.push((
                matches!(word.to_lowercase().as_str(), "input" | "입력" | "输入" | "入力"),
                Vec::new(),
            ));
            is_open = true;
        } else if let Some((_, lines)) = sections.last_mut().filter(|_| is_open) {
            is_open = line != BLOCK_END && !ending.is_match(line.trim());
            lines.extend(is_open.then_some(line));
        }
    }
    let content = |lines: &[&str], is_answer: bool| {
        let block = lines.iter().rposition(|line| *line == BLOCK_START);
        let lines = lines[block.map_or(0, |start| start + 1)..]
            .iter()
            .skip_while(|line| line.trim().is_empty() || line.trim().eq_ignore_ascii_case("copy"));
        let mut lines: Vec<&str> = lines.map(|line| line.trim_end()).collect();
        // In plain text, prose after a blank line explains the answer.
        let is_prose = |line: &str| {
            line.split_whitespace().count() > 3
                && line.chars().filter(|c| c.is_alphabetic()).count() > 12
        };
        let prose = lines
            .windows(2)
            .position(|pair| pair[0].is_empty() && is_prose(pair[1]))
            .filter(|_| is_answer && block.is_none());
        lines.truncate(prose.unwrap_or(lines.len()));
        Some(lines.join("\n").trim_end().to_owned())
            .filter(|text| !text.is_empty())
            .map_or(String::new(), |text| text + "\n")
    };
    let pairs = sections.windows(2).filter(|pair| pair[0].0 && !pair[1].0);
    pairs
        .map(|pair| (content(&pair[0].1, false), content(&pair[1].1, true)))
        .filter(|(_, answer)| !answer.is_empty())
        .collect()
}
