//! Writes values as compact JSON. Drivers rely on this form: no spaces, raw UTF-8, and no
//! escapes but `\"`, `\\`, `\n`, `\t` and `\u00XX`.

use super::Value;
use std::fmt::{self, Write};

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        write_value(self, &mut text);
        formatter.write_str(&text)
    }
}

/// The text of a case file.
pub fn one_per_line(values: &[Value]) -> String {
    let mut text = String::new();
    for value in values {
        write_value(value, &mut text);
        text.push('\n');
    }
    text
}

pub fn write_list(items: &[Value], text: &mut String) {
    text.push('[');
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.push(',');
        }
        write_value(item, text);
    }
    text.push(']');
}

fn write_value(value: &Value, text: &mut String) {
    match value {
        Value::Null => text.push_str("null"),
        Value::Bool(truth) => text.push_str(if *truth { "true" } else { "false" }),
        Value::Int(number) => match i64::try_from(*number) {
            Ok(small) => text.push_str(itoa::Buffer::new().format(small)),
            Err(_) => text.push_str(&number.to_string()),
        },
        Value::Huge(digits) => text.push_str(digits),
        Value::Float(number) => text.push_str(&format!("{number:?}").replace("inf", "Infinity")),
        Value::Str(string) => write_string(string, text),
        Value::List(items) => write_list(items, text),
    }
}

fn write_string(string: &str, text: &mut String) {
    text.push('"');
    for character in string.chars() {
        match character {
            '"' => text.push_str("\\\""),
            '\\' => text.push_str("\\\\"),
            '\n' => text.push_str("\\n"),
            '\t' => text.push_str("\\t"),
            '\0'..='\x1f' | '\x7f' => drop(write!(text, "\\u{:04x}", character as u32)),
            _ => text.push(character),
        }
    }
    text.push('"');
}
