//! Looks things up in `vocabulary.txt`, which holds every wording that the reader knows. Code asks
//! for a wording by what it means, and holds no words of a statement's own.

mod entries;
mod idioms;
mod words;

pub use entries::entries;
pub use idioms::IDIOMS;
pub use words::{Meaning, Word, is_hangul, look_up};

use entries::Entry;
use regex::Regex;

/// How far apart the pieces of a phrase may be, in bytes.
const GAP: usize = 70;

fn named(kind: &'static str, name: &str) -> Vec<Entry> {
    let found: Vec<Entry> = entries(kind).filter(|entry| entry.name == name).collect();
    assert!(!found.is_empty(), "the vocabulary has no {kind} `{name}`");
    found
}

/// The `pattern` lines of one name, as one regular expression.
pub fn compile(name: &str) -> Regex {
    let group = |entry: &Entry| format!("(?:{})", &entry.text[1..entry.text.len() - 1]);
    let groups: Vec<String> = named("pattern", name).iter().map(group).collect();
    Regex::new(&groups.join("|")).expect("the vocabulary's patterns are valid")
}

/// Several ways to say one thing.
pub struct Phrases(Vec<&'static str>);

impl Phrases {
    pub fn of(phrases: impl Iterator<Item = &'static str>) -> Self {
        Self(phrases.collect())
    }

    pub fn named(name: &str) -> Self {
        Self::of(named("phrases", name).iter().flat_map(Entry::phrases))
    }

    pub fn are_in(&self, sentence: &str) -> bool {
        let (Self(phrases), sentence) = (self, sentence.to_lowercase());
        phrases.iter().any(|phrase| begins_within(&sentence, phrase, sentence.len()))
    }
}

fn begins_within(text: &str, phrase: &str, reach: usize) -> bool {
    let (first, rest) = phrase.split_once('…').unwrap_or((phrase, ""));
    // "any" is not the end of "many".
    let is_word = first.starts_with(|c: char| c.is_ascii_alphabetic()) && !first.starts_with("n'");
    let mut places = text.match_indices(first).map(|(at, _)| at).take_while(|&at| at <= reach);
    places.any(|at| {
        let is_inside_word = is_word && text[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        !is_inside_word && (rest.is_empty() || begins_within(&text[at + first.len()..], rest, GAP))
    })
}

/// The regular expression of this name, compiled on first use.
macro_rules! wording {
    ($name:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::vocabulary::compile($name));
        &*PATTERN
    }};
}
pub(crate) use wording;

/// The [`Phrases`] of this name.
macro_rules! phrases {
    ($name:literal) => {{
        static PHRASES: std::sync::LazyLock<$crate::vocabulary::Phrases> =
            std::sync::LazyLock::new(|| $crate::vocabulary::Phrases::named($name));
        &*PHRASES
    }};
}
pub(crate) use phrases;
