//! Reads a sentence by the turns of phrase in `idioms.txt`, which its words alone would not explain.

use super::known::Known;
use super::names::Names;
use super::readings::{Reading, Readings};
use crate::vocabulary::{IDIOMS, wording};
use judge_base::text::pattern;
use judge_base::value::Type;
use judge_space::constraint::syntax::{Claim, Line, parse};
use regex::Captures;

/// The sentences that it comes to, in words that the reader knows.
pub fn reworded(sentence: &str) -> Vec<String> {
    let reworded =
        IDIOMS.rewordings.iter().fold(sentence.to_owned(), |it, idiom| idiom.reword(&it));
    let pieces = reworded.split('¶').map(str::trim).filter(|piece| !piece.is_empty());
    pieces.map(str::to_owned).collect()
}

/// Without "It is guaranteed that" and the like.
pub fn bare(sentence: &str) -> &str {
    let sentence = sentence.trim_matches([' ', '.', ';']);
    let inner = sentence.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let sentence = inner.filter(|inner| !inner.contains(')')).unwrap_or(sentence);
    let opening = wording!("opening of a promise").find(sentence);
    sentence[opening.map_or(0, |found| found.end())..].trim_end_matches('.')
}

pub fn is_harmless(sentence: &str) -> bool {
    let fits = |text: &str| IDIOMS.harmless.iter().any(|idiom| idiom.find(text).is_some());
    !wording!("promise beside an explanation").is_match(sentence)
        && (fits(bare(sentence)) || fits(sentence))
}

/// The readings of each thing that a rule says, with indices from 0. None if no rule fits.
pub fn by_rule(sentence: &str, names: &Names) -> Option<Vec<Readings>> {
    let sentence = bare(sentence);
    let (rule, found) = IDIOMS.rules.iter().find_map(|rule| Some((rule, rule.find(sentence)?)))?;
    let listed = found.name("each").map_or("", |list| list.as_str());
    let of_each = |each: &str| {
        let mut text = String::new();
        found.expand(&rule.text.replace("${each}", each), &mut text);
        let length = |found: &Captures| found[1].len().to_string();
        readings(&pattern!(r#"len\("([^"]*)"\)"#).replace_all(&text, length), names)
    };
    wording!("between names").split(listed).map(of_each).collect()
}

/// The variables that a placeholder may stand for are rivals.
fn readings(text: &str, names: &Names) -> Option<Readings> {
    let mut all = Vec::new();
    for (rank, way) in text.split(" || ").enumerate() {
        let placeholder = pattern!("TEXT|LIST|REAL|TESTS");
        let texts = match placeholder.find(way) {
            None => vec![way.to_owned()],
            Some(found) => {
                let fitting = names.all(|known| stands_for(found.as_str(), known, names));
                fitting.iter().map(|name| way.replace(found.as_str(), &name.to_string())).collect()
            }
        };
        for text in texts {
            let lines = text.split("; ").map(line).collect::<Option<_>>()?;
            all.push(Reading { lines, rank });
        }
    }
    if all.is_empty() { None } else { Some(Readings { all }) }
}

fn line(text: &str) -> Option<Line> {
    let Line { claims, guards } = parse::line(text).ok()?;
    let plain = |claims: &[Claim]| claims.iter().map(Claim::without_offsets).collect();
    Some(Line { claims: plain(&claims), guards: plain(&guards) })
}

fn stands_for(placeholder: &str, known: &Known, names: &Names) -> bool {
    match placeholder {
        "TEXT" => known.is_text(),
        "LIST" => known.kind.depth() == 1 && known.holds_integers(),
        "REAL" => *known.kind.leaf() == Type::Double,
        _ => names.test_count.as_ref() == Some(&known.name),
    }
}
