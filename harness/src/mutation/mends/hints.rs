//! The constants and the words that a problem suggests to a mend.

use judge_base::text::pattern;
use std::collections::HashSet;

/// With more different words than this, the answers are data and no fixed phrases.
const MOST_ANSWER_WORDS: usize = 6;

#[derive(Default)]
pub struct Hints {
    /// In the order of their first mention.
    pub numbers: Vec<u64>,
    pub words: Vec<String>,
    /// What the answers are made of, such as `Yes` and `No`.
    pub answer_words: Vec<String>,
}

fn unique<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}

impl Hints {
    /// `text` is the statement and the like. No number is taken from an answer, since that would
    /// only fit its own input.
    pub fn new(text: &str, answers: &[String]) -> Self {
        let numbers = pattern!(
            r"\b10\s*(?:\^|\*\*|<sup>)\W?(\d\d?)(?:\W{0,2}(?:/sup>)?\s*\+\s*(\d)\b)?|\b(\d+)\b"
        );
        let number = |found: regex::Captures| {
            let part = |place: usize| found.get(place)?.as_str().parse::<u64>().ok();
            part(3).or_else(|| Some(10_u64.checked_pow(part(1)? as u32)? + part(2).unwrap_or(0)))
        };
        let words = |text: &str| -> Vec<String> {
            let phrases = pattern!(r#"`([^`\n]{1,20})`|"([^"\n]{1,20})"|<code>([^<\n]{1,20})<"#)
                .captures_iter(text);
            let single = pattern!(r"[A-Za-z]\w{0,19}").find_iter(text).map(|word| word.as_str());
            unique(phrases.map(|found| found.extract::<1>().1[0]).chain(single).map(str::to_owned))
        };
        let answer_words = words(&answers.join("\n"));
        Self {
            numbers: unique(numbers.captures_iter(text).filter_map(number)),
            words: words(text),
            answer_words: if answer_words.len() <= MOST_ANSWER_WORDS {
                answer_words
            } else {
                Vec::new()
            },
        }
    }

    /// The large primes among the numbers.
    pub fn moduli(&self) -> impl Iterator<Item = u64> {
        let is_prime =
            |number: &u64| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
        self.numbers
            .iter()
            .copied()
            .filter(|number| (10_000..1 << 32).contains(number))
            .filter(is_prime)
    }
}
