//! Kinds of answer. Inputs with a rare kind, such as the one `Yes` among many `No`s, take a rare way
//! through any solution, so a search and a suite both favour them.

use crate::execute::Output;
use judge_base::text::pattern;
use judge_space::generate::Literals;
use std::collections::BTreeSet;

/// What sets one word of an answer apart from most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerClass {
    /// The number itself near 0, and beyond that its magnitude.
    Number(i64),
    /// A truth value, or a literal of a solution.
    Word(String),
    Other,
    Nothing,
}

impl AnswerClass {
    /// Those of the answer's first few words.
    pub fn all_of(answer: Option<&Output>, literals: &Literals) -> BTreeSet<Self> {
        let bytes = answer.and_then(|output| output.text().ok()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let words = pattern!(r#"[^\s,"\[\]]+"#).find_iter(&text).take(4);
        let classes: BTreeSet<Self> = words.map(|word| Self::of(word.as_str(), literals)).collect();
        if classes.is_empty() { BTreeSet::from([Self::Nothing]) } else { classes }
    }

    fn of(word: &str, literals: &Literals) -> Self {
        match word.parse::<f64>() {
            Ok(number) if number.abs() <= 2.0 => Self::Number(number as i64),
            Ok(number) => {
                let magnitude = 3.0 + number.abs().log2().min(70.0) / 8.0;
                Self::Number((magnitude * number.signum()) as i64)
            }
            _ if ["true", "false"].contains(&word)
                || literals.words.iter().any(|it| it == word) =>
            {
                Self::Word(word.to_owned())
            }
            _ => Self::Other,
        }
    }
}
