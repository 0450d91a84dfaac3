//! Adds lines to judge.toml. The bytes that are there stay as they are.

use super::SettingsFile;
use anyhow::{Context, Result};
use judge_base::files::{self, MAX_DOCUMENT};
use judge_base::text::{line_of, pattern};
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// These use each other's names, so the user's and a statement's do not mix.
const KEYS_OF_INPUT: [&str; 5] = ["input", "parameters", "operations", "constraints", "unread"];

/// One key with its value, as it is written.
struct Entry {
    key: String,
    value: Value,
    text: String,
}

fn entries(lines: &[String]) -> Result<Vec<Entry>> {
    let text = lines.join("\n") + "\n";
    let entry = |found: regex::Captures| {
        let value = found[0].parse::<Table>()?.remove(&found[1]).context("a key with no value")?;
        Ok(Entry { key: found[1].to_owned(), value, text: found[0].to_owned() })
    };
    pattern!(r"(?m)^(\w+) = .*\n(?:[ \]].*\n)*").captures_iter(&text).map(entry).collect()
}

impl SettingsFile {
    /// Gives a problem the keys that it lacks. Returns the lines that were left out, since the
    /// user's own say otherwise.
    pub(super) fn add_keys(&self, name: &str, lines: &[String]) -> Result<Vec<String>> {
        if !self.values.problems.contains_key(name) {
            return self.append_table(name, lines).map(|()| Vec::new());
        }
        let mut whole: Table = self.text.parse()?;
        let table = whole["problems"][name].as_table_mut().context("a problem is a table")?;
        let given = entries(lines)?;
        let is_users = |key: &str| {
            let given = given.iter().find(|entry| entry.key == key).map(|entry| &entry.value);
            table.get(key).is_some_and(|own| key == "constraints" || Some(own) != given)
        };
        let has_own_input = KEYS_OF_INPUT.into_iter().any(is_users);
        let (mut added, mut left_out) = (String::new(), String::new());
        for Entry { key, value, text } in given {
            match table.get(&key) {
                Some(own) if *own == value => {}
                None if !(has_own_input && KEYS_OF_INPUT.contains(&key.as_str())) => {
                    table.insert(key, value);
                    added += &text;
                }
                _ => left_out += &text,
            }
        }
        if !added.is_empty() && !self.insert_keys(name, &added, &whole)? {
            left_out += &added;
        }
        Ok(left_out.lines().map(str::to_owned).collect())
    }

    /// False where the lines would not give `wanted`, as in a table that is written inline.
    fn insert_keys(&self, name: &str, lines: &str, wanted: &Table) -> Result<bool> {
        let Some(end) = self.end_of_keys(name) else { return Ok(false) };
        let mut raw = RawText(files::read(&self.path, MAX_DOCUMENT)?);
        raw.insert_after(line_of(&self.text, end), lines);
        let edited = Self::parse(&self.path, &judge_base::text::decode(raw.0.clone()));
        if !edited.is_ok_and(|file| file.text.parse::<Table>().is_ok_and(|it| it == *wanted)) {
            return Ok(false);
        }
        files::replace(&self.path, &raw.0).map(|()| true)
    }

    /// Where the last value of a problem's own table ends, or else its heading.
    fn end_of_keys(&self, name: &str) -> Option<usize> {
        let whole = DeTable::parse(&self.text).ok()?;
        let problems = whole.get_ref().get("problems")?.get_ref().as_table()?;
        let (heading, table) = problems.get_key_value(name)?;
        let values = table.get_ref().as_table()?.values();
        let plain = values.filter(|value| !matches!(value.get_ref(), DeValue::Table(_)));
        plain.map(|value| value.span().end).chain([heading.span().end]).max().map(|end| end - 1)
    }

    fn append_table(&self, name: &str, lines: &[String]) -> Result<()> {
        let path = &self.path;
        let gap = if self.text.is_empty() {
            ""
        } else if self.text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        let is_bare = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_');
        let key = if is_bare { name.to_owned() } else { Value::from(name).to_string() };
        let table = format!("{gap}[problems.{key}]\n{}\n", lines.join("\n"));
        let addition = if lines.is_empty() { String::new() } else { table };
        Self::parse(path, &format!("{}{addition}", self.text))
            .context("judge.toml cannot take another table; add the problem by hand")?;
        let raw =
            RawText(if path.exists() { files::read(path, MAX_DOCUMENT)? } else { Vec::new() });
        files::replace(path, &[&raw.0[..], &raw.encode(&addition)].concat())
    }
}

/// A file's bytes, in whatever encoding and with whatever line endings it was saved.
struct RawText(Vec<u8>);

impl RawText {
    fn encode(&self, text: &str) -> Vec<u8> {
        let text = if self.0.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.into() };
        match self.0[..] {
            [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }

    /// Lines count from 1.
    fn insert_after(&mut self, line: usize, text: &str) {
        let ending = self.encode("\n");
        let found = memchr::memmem::find_iter(&self.0, &ending).nth(line - 1);
        let (at, bytes) = match found {
            Some(at) => (at + ending.len(), self.encode(text)),
            None => (self.0.len(), self.encode(&format!("\n{text}"))),
        };
        self.0.splice(at..at, bytes);
    }
}
