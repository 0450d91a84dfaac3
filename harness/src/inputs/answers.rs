//! What an answer tells of its input: that it breaks a line on `answer`, or is unlike the cases.

use super::Space;
use crate::execute::Output;
use crate::judging::as_returned;
use judge_space::constraint::answer_of_text;
use regex::bytes::Regex;
use std::sync::LazyLock;

/// What a solution gives where it has found nothing, as it does on an input that breaks the promise
/// of an answer.
pub struct Oddity {
    /// What the other answers are, like "an answer other than -1".
    usual: &'static str,
    sign: Regex,
}

static ODDITIES: LazyLock<[Oddity; 3]> = LazyLock::new(|| {
    let oddity = |usual, sign| Oddity { usual, sign: Regex::new(sign).expect("a valid pattern") };
    [
        oddity("an answer other than -1", r"(?m)^[\[ ]*-1[-1, \]]*$"),
        oddity("an answer that is not empty", r#"\A\s*(\[\]|""|null|None)?\s*\z"#),
        oddity(
            "an answer that does not stand for infinity",
            r"(?m)^-?(inf|Infinity|214748364[78]|922337203685477580[78]|10{9}|10{18})$",
        ),
    ]
});

/// Those that none of the cases' answers has.
pub fn oddities(answers: &[Vec<u8>]) -> Vec<&'static Oddity> {
    let is_unseen = |oddity: &&Oddity| !answers.iter().any(|answer| oddity.sign.is_match(answer));
    if answers.is_empty() { Vec::new() } else { ODDITIES.iter().filter(is_unseen).collect() }
}

impl Space {
    /// The line that this answer breaks, and how.
    pub fn answer_complaint(&self, answer: &Output) -> Option<String> {
        if !self.model.restricts_answer() {
            return None;
        }
        let value = if self.is_function() {
            as_returned(answer).ok()?.into_owned().value
        } else {
            answer_of_text(&answer.to_text().ok()?)
        };
        let (line, how) = self.model.answer_complaint(&value)?;
        Some(format!("it breaks {} ({how})", self.cite(line)))
    }

    /// What all the cases' answers are, and this one is not.
    pub fn unusual_answer(&self, answer: &Output) -> Option<&'static str> {
        if self.oddities.is_empty() {
            return None;
        }
        let text = answer.text().ok()?;
        Some(self.oddities.iter().find(|oddity| oddity.sign.is_match(&text))?.usual)
    }
}
