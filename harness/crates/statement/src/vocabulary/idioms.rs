//! The lines of `idioms.txt`, compiled.

use super::words::{Meaning, Word, is_hangul, look_up};
use judge_base::text::pattern;
use regex::{Captures, Regex};
use std::sync::LazyLock;

pub struct Idiom {
    pattern: Regex,
    /// What follows `=>`.
    pub text: String,
}

#[derive(Default)]
pub struct Idioms {
    pub rewordings: Vec<Idiom>,
    pub rules: Vec<Idiom>,
    pub harmless: Vec<Idiom>,
}

pub static IDIOMS: LazyLock<Idioms> = LazyLock::new(|| {
    let (mut idioms, mut parts) = (Idioms::default(), Vec::<(String, String)>::new());
    let form = pattern!(r"^([a-z]+) ([a-z ]+): /(.*)/(?: => ?(.*))?$");
    let lines = include_str!("idioms.txt").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let found = form.captures(line).unwrap_or_else(|| panic!("no idiom: {line}"));
        let mut source = found[3].to_owned();
        for (name, part) in &parts {
            source = source.replace(name, part);
        }
        let text = found.get(4).map_or("", |text| text.as_str());
        match &found[1] {
            "part" => parts.push((format!("{{{}}}", &found[2]), format!("(?:{source})"))),
            "reword" => idioms.rewordings.push(Idiom::new(&source, text)),
            "rule" => idioms.rules.push(Idiom::new(&format!("^(?:{source})$"), text)),
            "harmless" => idioms.harmless.push(Idiom::new(&format!("^(?:{source})$"), text)),
            kind => panic!("no idiom is of the kind {kind}"),
        }
    }
    idioms
});

impl Idiom {
    fn new(source: &str, text: &str) -> Self {
        // Unicode's classes take a millisecond each to compile, and these mean only ASCII.
        let classes = [(r"\w", "[[:word:]]"), (r"\d", "[0-9]"), (r"\b", r"(?-u:\b)")];
        let source = classes
            .iter()
            .fold(format!("(?i){source}"), |source, (short, ascii)| source.replace(short, ascii));
        let pattern = Regex::new(&source).unwrap_or_else(|error| panic!("{error}"));
        Self { pattern, text: text.replace('␣', " ") }
    }

    fn has_only_glosses(&self, found: &Captures) -> bool {
        let names = self.pattern.capture_names().flatten().filter(|it| it.starts_with("gloss"));
        names.filter_map(|name| found.name(name)).all(|words| is_gloss(words.as_str()))
    }

    pub fn find<'t>(&self, sentence: &'t str) -> Option<Captures<'t>> {
        self.pattern.captures(sentence).filter(|found| self.has_only_glosses(found))
    }

    pub fn reword(&self, sentence: &str) -> String {
        let replacement = |found: &Captures| {
            let mut text = String::new();
            found.expand(if self.has_only_glosses(found) { &self.text } else { "$0" }, &mut text);
            text
        };
        self.pattern.replace_all(sentence, replacement).into_owned()
    }
}

/// Whether some words bound nothing. Korean says "an obstacle" as "where it cannot go", so only an
/// English denial counts.
fn is_gloss(words: &str) -> bool {
    let restricts = |start: regex::Match| match look_up(&words[start.start()..]) {
        Some((Meaning::Word(Word::Not), _)) => !start.as_str().contains(is_hangul),
        Some((Meaning::Word(word), _)) => word.restricts() || word == Word::Only,
        _ => false,
    };
    !pattern!(r"[<>]|[0-9]{3}|\^").is_match(words)
        && !pattern!(r"[A-Za-z]+|[가-힣]").find_iter(words).any(restricts)
}
