//! The keys of judge.toml, and how their values are written.

use crate::compare::{Comparison, Mode, Tolerance};
use anyhow::Result;
use judge_base::site::{Rules, Style};
use judge_base::text::units::{MIB, parse_duration, parse_size};
use judge_sandbox::Limits;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;
use toml::{Spanned, Value};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub layout: super::layout::Layout,
    pub defaults: ProblemSettings,
    pub problems: BTreeMap<String, ProblemSettings>,
    pub languages: BTreeMap<Spanned<String>, LanguageSettings>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemSettings {
    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "size")]
    pub memory_limit: Option<u64>,
    #[serde(deserialize_with = "size")]
    pub output_limit: Option<u64>,
    pub site: Option<super::Site>,
    pub style: Option<Style>,
    pub compare: Option<Mode>,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    pub state: Option<State>,
    pub raw: Option<bool>,
    /// Where programs read and write, on a site that uses files.
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    /// False where the problem denies slower languages the site's extra time.
    pub extra_time: Option<bool>,
    pub extra_memory: Option<bool>,
    pub ignore_case: Option<bool>,
    pub include_dirs: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// A checkout that supplies the cases of the tests that name its problems.
    pub library_checker: Option<Spanned<PathBuf>>,
    /// Where the problem came from, which tells it from another of the same title.
    pub url: Option<String>,
    /// Why the problem is not judged.
    pub skip: Option<Spanned<String>>,
    pub signature: Option<Spanned<String>>,
    pub parameters: Vec<String>,
    pub operations: Vec<Spanned<String>>,
    pub entry: BTreeMap<String, Spanned<String>>,
    pub result: Option<Spanned<String>>,
    pub reference: Option<Spanned<String>>,
    pub checker: Option<Spanned<HelperSettings>>,
    pub interactor: Option<Spanned<HelperSettings>>,
    pub validator: Option<Spanned<HelperSettings>>,
    pub generator: Option<Spanned<Generators>>,
    pub input: Vec<Spanned<String>>,
    pub constraints: Option<Spanned<Vec<Spanned<String>>>>,
    /// Sentences of the statement that may restrict the input, and that no constraint covers.
    pub unread: Option<Spanned<Vec<String>>>,
    pub groups: BTreeMap<Spanned<String>, GroupSettings>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupSettings {
    pub points: Option<Spanned<f64>>,
    /// On top of the problem's.
    pub constraints: Vec<Spanned<String>>,
    /// The solutions that should fail it. They must pass the groups that do not name them.
    pub fails: Vec<Spanned<String>>,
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
#[derive(Debug, Clone, Deserialize)]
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

/// One generator, or a list of them.
#[derive(Debug, Clone)]
pub struct Generators(pub Vec<HelperSettings>);

impl<'de> Deserialize<'de> for Generators {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let all = match Value::deserialize(deserializer)? {
            list @ Value::Array(_) => list,
            one => Value::Array(vec![one]),
        };
        all.try_into().map(Self).map_err(|error: toml::de::Error| D::Error::custom(error.message()))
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

fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = Some(String::deserialize(deserializer)?).filter(|name| super::is_plain_name(name));
    name.map(Some)
        .ok_or_else(|| D::Error::custom("write a file's name with no folder, like \"sum.in\""))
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
    /// With the spans of what a statement gives moved on by so many bytes.
    pub(super) fn moved_by(self, offset: usize) -> Self {
        fn moved<T>(value: Spanned<T>, offset: usize) -> Spanned<T> {
            Spanned::new(value.span().start + offset..value.span().end + offset, value.into_inner())
        }
        let each =
            |lines: Vec<Spanned<String>>| lines.into_iter().map(|it| moved(it, offset)).collect();
        let whole = |list: Spanned<Vec<_>>| {
            moved(Spanned::new(list.span(), each(list.into_inner())), offset)
        };
        Self {
            operations: each(self.operations),
            input: each(self.input),
            constraints: self.constraints.map(whole),
            ..self
        }
    }

    /// With the keys that a statement gives, where it has none of its own.
    pub(super) fn or(self, other: Self) -> Self {
        fn listed<T>(own: Vec<T>, other: Vec<T>) -> Vec<T> {
            if own.is_empty() { other } else { own }
        }
        // Constraints of the user's own stand in for all that the statement says of the input.
        let unread =
            if self.constraints.is_some() { self.unread } else { self.unread.or(other.unread) };
        Self {
            time_limit: self.time_limit.or(other.time_limit),
            memory_limit: self.memory_limit.or(other.memory_limit),
            output_limit: self.output_limit.or(other.output_limit),
            site: self.site.or(other.site),
            style: self.style.or(other.style),
            compare: self.compare.or(other.compare),
            tolerance: self.tolerance.or(other.tolerance),
            ignore_case: self.ignore_case.or(other.ignore_case),
            parameters: listed(self.parameters, other.parameters),
            operations: listed(self.operations, other.operations),
            input: listed(self.input, other.input),
            constraints: self.constraints.or(other.constraints),
            unread,
            extra_time: self.extra_time.or(other.extra_time),
            extra_memory: self.extra_memory.or(other.extra_memory),
            ..self
        }
    }

    /// A problem's address tells its site better than the default does.
    pub(super) fn site(&self, defaults: &Self) -> Option<super::Site> {
        self.site.or_else(|| super::Site::linked_from(self.url.as_ref()?)).or(defaults.site)
    }

    pub fn limits(&self, defaults: &Self) -> Limits {
        Limits::new(
            self.time_limit.or(defaults.time_limit).unwrap_or(Duration::from_secs(2)),
            self.memory_limit.or(defaults.memory_limit).unwrap_or(256 * MIB),
            self.output_limit.or(defaults.output_limit).unwrap_or(64 * MIB),
        )
    }

    pub(super) fn comparison(&self, defaults: &Self) -> Comparison {
        let mode = self.compare.or(defaults.compare);
        let tolerance = self.tolerance.or(defaults.tolerance).map(Tolerance::either);
        // A site reads an answer with an error bound as numbers, whatever the spacing.
        let is_sites_own = mode.is_none() && tolerance.is_none();
        Comparison {
            mode: mode.unwrap_or_default(),
            tolerance,
            ignore_case: self.ignore_case.or(defaults.ignore_case).unwrap_or(false),
            strict_space: false,
            strict_indent: is_sites_own && Rules::of(self.site(defaults)).compares_leading_space,
        }
    }

    /// Where it sets something that makes sense for one problem only.
    pub(super) fn particular_key(&self) -> Option<Range<usize>> {
        let texts =
            [&self.signature, &self.result, &self.reference, &self.skip].into_iter().flatten();
        let texts = texts
            .chain(self.entry.values())
            .chain(&self.input)
            .chain(&self.operations)
            .map(Spanned::span);
        let helpers = [&self.checker, &self.interactor, &self.validator].into_iter().flatten();
        texts
            .chain(helpers.map(Spanned::span))
            .chain(self.generator.as_ref().map(Spanned::span))
            .chain(self.constraints.as_ref().map(Spanned::span))
            .chain(self.unread.as_ref().map(Spanned::span))
            .chain(self.groups.keys().map(Spanned::span))
            .next()
    }
}
