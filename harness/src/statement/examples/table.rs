//! Programmers' table of examples, whose last column is the result.

use super::case_text;
use crate::text::{Fault, clip, pattern};
use crate::value::{self, Arguments, Value};

type Row = Vec<String>;

pub fn table(text: &str, notes: &mut Vec<String>) -> Vec<(String, String)> {
    let heading = pattern!(r"(?m)^\W*(입출력 ?예|예제 ?입출력|예시)").find(text);
    let lines = text[heading.map_or(0, |found| found.start())..].lines();
    let all: Vec<Row> = lines.map(cells).filter(|row| !row.is_empty()).collect();
    let mut rows = turned(&all).unwrap_or(all).into_iter().skip_while(|row| !is_header(row));
    let Some(mut names) = rows.next() else { return Vec::new() };
    names.pop();
    let rows: Vec<Row> = rows.take_while(|row| row.len() == names.len() + 1).collect();
    // Older tables leave the quotes off strings. A column is text if any of its cells must be.
    let is_bare = |cell: &String| read(cell).is_err() && !cell.starts_with(['[', '"']);
    let is_text: Vec<bool> =
        (0..=names.len()).map(|at| rows.iter().any(|row| is_bare(&row[at]))).collect();
    let mut pairs = Vec::new();
    for row in &rows {
        let value = |(cell, is_text): (&String, &bool)| {
            if *is_text && !cell.starts_with('"') {
                Ok(Value::Str(cell.clone()))
            } else {
                read(cell)
            }
        };
        match row.iter().zip(&is_text).map(value).collect::<Result<Vec<Value>, _>>() {
            Ok(mut values) => {
                let result = values.pop().unwrap_or_default();
                pairs.push((
                    case_text(&Arguments { values, names: names.clone() }),
                    format!("{result}\n"),
                ));
            }
            Err(Fault { message, .. }) => {
                notes.push(format!(
                    "the example `{}` was left out: {message}",
                    clip(&row.join(" "), 40)
                ));
            }
        }
    }
    pairs
}

fn cells(line: &str) -> Row {
    let parts = line.split(if line.contains('\t') { "\t" } else { "  " });
    parts.map(|cell| cell.trim().to_owned()).filter(|cell| !cell.is_empty()).collect()
}

fn is_header(row: &Row) -> bool {
    let is_name = |name: &String| pattern!(r"^[^\W\d]\w*$").is_match(name);
    let Some((last, names)) = row.split_last() else { return false };
    !names.is_empty()
        && names.iter().all(is_name)
        && pattern!(r"(?i)^(results?|returns?|answers?|결과|출력|output)").is_match(last)
}

/// Older statements give each example a table of its own, with a row for each name.
fn turned(rows: &[Row]) -> Option<Vec<Row>> {
    let tables: Vec<&[Row]> = rows.split(|row| row.len() == 2 && row[1] == "값").skip(1).collect();
    let column = |table: &[Row], side: usize| -> Row {
        table.iter().take_while(|row| row.len() == 2).map(|row| row[side].clone()).collect()
    };
    Some(
        [column(tables.first()?, 0)]
            .into_iter()
            .chain(tables.iter().map(|it| column(it, 1)))
            .collect(),
    )
}

fn read(cell: &str) -> Result<Value, Fault> {
    let is_grouped = pattern!(r"^\d{1,3}(,\d{3})+$").is_match(cell);
    value::parse(&if is_grouped {
        cell.replace(',', "")
    } else {
        cell.replace(['“', '”'], "\"")
    })
}
