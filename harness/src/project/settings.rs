//! judge.toml: its keys, and mistakes shown at their line.

use crate::compare::Mode;
use crate::files;
use crate::text::units::{MIB, parse_duration, parse_size};
use crate::text::{Fault, is_blank, nearest, pattern, point_at};
use crate::value::Signature;
use anyhow::{Result, anyhow};
use serde::{Deserialize, Deserializer, de::Error as _};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::{Spanned, Value};

/// Begins a comment among the constraints that holds a line which `judge new` could not read.
pub const UNREAD_MARK: &str = "# unread:";

#[derive(Debug, Default)]
pub struct SettingsFile {
    pub path: PathBuf,
    pub text: String,
    pub values: Settings,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub defaults: ProblemSettings,
    pub problems: BTreeMap<String, ProblemSettings>,
    pub languages: BTreeMap<Spanned<String>, LanguageSettings>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemSettings {
    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "size")]
    pub memory_limit: Option<u64>,
    #[serde(deserialize_with = "size")]
    pub output_limit: Option<u64>,
    pub style: Option<Style>,
    pub compare: Option<Mode>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    pub state: Option<State>,
    pub raw: Option<bool>,
    pub include_dirs: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub signature: Option<Spanned<String>>,
    pub parameters: Vec<String>,
    pub entry: BTreeMap<String, Spanned<String>>,
    pub result: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub checker: Option<Spanned<HelperSettings>>,
    pub interactor: Option<Spanned<HelperSettings>>,
    pub validator: Option<Spanned<HelperSettings>>,
    pub generator: Option<Spanned<HelperSettings>>,
    pub input: Vec<Spanned<String>>,
    pub constraints: Option<Spanned<Vec<Spanned<String>>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Function,
    Stdio,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Fresh,
    Shared,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Icpc,
}

/// `{ program = "check.cpp", protocol = "testlib" }`, or just the program's name.
#[derive(Debug, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct HelperSettings {
    pub program: PathBuf,
    pub protocol: Option<Protocol>,
}

impl<'de> Deserialize<'de> for HelperSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(program) => Ok(Self { program: program.into(), protocol: None }),
            table => Self::deserialize(table).map_err(|error| D::Error::custom(error.message())),
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSettings {
    pub extensions: Vec<String>,
    #[serde(deserialize_with = "words")]
    pub compile: Vec<String>,
    #[serde(deserialize_with = "words")]
    pub run: Vec<String>,
    #[serde(deserialize_with = "words")]
    pub flags: Vec<String>,
    pub program: Option<String>,
    pub time_factor: Option<Spanned<f64>>,
    pub include_dirs: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
}

fn scalar_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(deserializer)? {
        Value::String(text) => text,
        other => other.to_string(),
    })
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    parse_duration(&scalar_text(deserializer)?).map(Some).map_err(D::Error::custom)
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    parse_size(&scalar_text(deserializer)?).map(Some).map_err(D::Error::custom)
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let number = scalar_text(deserializer)?
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.map(Some).ok_or_else(|| D::Error::custom("a tolerance is a number from 0 up, like 1e-6"))
}

/// A command, as a list of words or as one string that is split as a shell would.
fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let words = match Value::deserialize(deserializer)? {
        Value::String(line) => shlex::split(&line),
        Value::Array(items) => items.iter().map(|item| item.as_str().map(str::to_owned)).collect(),
        _ => None,
    };
    words.ok_or_else(|| {
        D::Error::custom("write a string with its quotes closed, or a list of strings")
    })
}

impl ProblemSettings {
    pub const TIME_LIMIT: Duration = Duration::from_secs(2);
    pub const MEMORY_LIMIT: u64 = 256 * MIB;
    pub const OUTPUT_LIMIT: u64 = 64 * MIB;

    /// Where it sets something that makes sense for one problem only.
    fn particular_key(&self) -> Option<Range<usize>> {
        let texts = [&self.signature, &self.result, &self.reference].into_iter().flatten();
        let texts = texts.chain(self.entry.values()).chain(&self.input).map(Spanned::span);
        let helpers = [&self.checker, &self.interactor, &self.validator, &self.generator]
            .into_iter()
            .flatten();
        texts
            .chain(helpers.map(Spanned::span))
            .chain(self.constraints.as_ref().map(Spanned::span))
            .next()
    }
}

impl SettingsFile {
    pub fn path_in(folder: &Path) -> PathBuf {
        let spellings = ["judge.toml", "judge.TOML", "JUDGE.TOML"].map(|name| folder.join(name));
        spellings.iter().find(|path| path.exists()).unwrap_or(&spellings[0]).clone()
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &if path.exists() { files::read_text(path)? } else { String::new() })
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut file = Self {
            path: path.to_owned(),
            text: with_plain_spaces(text),
            values: Settings::default(),
        };
        file.values = toml::from_str(&file.text)
            .map_err(|error| file.error(error.span().unwrap_or(0..0), &reword(error.message())))?;
        if let Some(span) = file.values.defaults.particular_key() {
            return Err(
                file.error(span, "this key is about one problem; move it under [problems.NAME]")
            );
        }
        for problem in file.values.problems.values() {
            file.signature(problem)?;
        }
        Ok(file)
    }

    pub fn signature(&self, problem: &ProblemSettings) -> Result<Option<Signature>> {
        let parse = |text: &Spanned<String>| {
            Signature::parse(text.get_ref()).map_err(|fault| self.error_within(text, &fault))
        };
        problem.signature.as_ref().map(parse).transpose()
    }

    pub fn error(&self, span: Range<usize>, message: &str) -> anyhow::Error {
        anyhow!(point_at(&files::show(&self.path), &self.text, span, message))
    }

    /// A fault inside a string value. Where escapes shift the offsets, all of it is marked.
    pub fn error_within(&self, string: &Spanned<String>, fault: &Fault) -> anyhow::Error {
        let written = self.text.get(string.span()).unwrap_or_default();
        let start =
            written.find(string.get_ref()).map(|offset| string.span().start + offset + fault.at);
        self.error(start.map_or(string.span(), |start| start..start + 1), &fault.message)
    }
}

/// Replaces the no-break and zero-width spaces of a paste, outside strings.
fn with_plain_spaces(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let plain = |found: &regex::Captures| match found[0].chars().next() {
        Some(character) if is_blank(character) => " ".repeat(character.is_whitespace().into()),
        _ => found[0].to_owned(),
    };
    pattern!(r#""(\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[^\x00-\x7f]"#)
        .replace_all(text, plain)
        .into_owned()
}

/// Turns serde's list of what it expected into a suggestion.
fn reword(message: &str) -> String {
    let Some(found) = pattern!(r"(?s)^unknown (field|variant) `(.*?)`, expected (?:one of )?(.*)")
        .captures(message)
    else {
        return message.trim_end().to_owned();
    };
    let noun = if &found[1] == "field" { "key" } else { "value" };
    match nearest(&found[2], found[3].split('`').skip(1).step_by(2)) {
        Some(guess) => format!("unknown {noun} `{}`; did you mean `{guess}`?", &found[2]),
        None => format!("unknown {noun} `{}`; use one of {}", &found[2], found[3].trim_end()),
    }
}
