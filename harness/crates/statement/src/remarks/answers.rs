//! Which answers a statement accepts besides the one that its examples show.

use super::order::{self, FreeOrder};
use super::tolerance::{fractions, is_of_rounding, may_allow_error, tolerance};
use crate::document::{Document, Section, Sentence};
use crate::examples::Example;
use crate::unread::{Topic, Unread};
use crate::vocabulary::{phrases, wording};
use judge_base::site::Style;
use judge_base::text::clip;
use judge_base::value::Returned;

const LONGEST_UNREAD: usize = 600;

#[derive(Debug, Default)]
pub struct Answers {
    pub free_order: Option<FreeOrder>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Whether it accepts several that only a checker can judge.
    pub are_several: bool,
}

impl Answers {
    /// `text` is the whole page. `results` are the examples' answers, for a function.
    pub(crate) fn find(
        document: &Document,
        text: &str,
        examples: &[Example],
        results: &[Returned],
    ) -> Self {
        let of_task = || document.sentences.iter().filter(|it| it.section != Section::Input);
        let mut freeing = order::freeing(document);
        if freeing.is_empty() && document.style == Style::Function {
            freeing.extend(order::asking_for_set(document, examples));
        }
        let mut answers = Self {
            free_order: order::of_results(document, &freeing, results),
            tolerance: of_task().find_map(|sentence| tolerance(&sentence.text)),
            ignores_case: document.style == Style::Stdio && of_task().any(frees_case),
            are_several: false,
        };
        let is_open = match document.style {
            // Which of a program's words may change places, no comparison knows.
            Style::Stdio => !freeing.is_empty(),
            Style::Function => document.texts().any(|text| phrases!("by chance").are_in(text)),
        };
        // Where the result is one number, "another answer" is another way to reach it.
        let is_built = results.iter().any(|it| it.value.is_list() || it.value.as_str().is_some());
        let is_another =
            |text: &str| answers.tolerance.is_none() || !is_of_rounding(text, examples);
        let is_explained = is_built
            && answers.free_order.is_none()
            && text.lines().any(|line| explains_another(line) && is_another(line));
        let is_said = of_task().any(|it| answers.allows_several(it) && is_another(&it.text));
        answers.are_several = is_open || is_explained || is_said;
        answers
    }

    fn allows_several(&self, sentence: &Sentence) -> bool {
        let text = &sentence.text;
        if phrases!("other freedom").are_in(text) && !phrases!("if several").are_in(text) {
            return false;
        }
        let is_of_result = is_of_answer(sentence) || phrases!("solving").are_in(text);
        // With a free order, an explanation's other answer is the same one in another order.
        (is_of_result && phrases!("any answer").are_in(text))
            || (self.free_order.is_none() && phrases!("another answer").are_in(text))
    }

    /// The sentences that may free something of the answer, in words that were not understood.
    pub(crate) fn unread(&self, document: &Document, examples: &[Example]) -> Vec<Unread> {
        let has_letters = examples.iter().any(|it| it.answer.contains(char::is_alphabetic));
        let has_fractions = examples.iter().any(|it| fractions(&it.answer).next().is_some());
        let may_ignore_case = document.style == Style::Stdio && has_letters && !self.ignores_case;
        let is_exact = self.free_order.is_none() && !self.are_several;
        let has_parts = examples.iter().any(|it| it.answer.trim().contains([' ', ',', '"', '\n']));
        let freeing = if is_exact && has_parts { order::freeing(document) } else { Vec::new() };
        let mut unread = Vec::new();
        for sentence in &document.sentences {
            let text = clip(&sentence.text, LONGEST_UNREAD);
            let is_of_case = sentence.section == Section::Output
                && phrases!("of letter case").are_in(&text)
                && !wording!("case counts").is_match(&text);
            let is_of_error = is_of_answer(sentence)
                && sentence.section != Section::Notes
                && may_allow_error(&text);
            if may_ignore_case && is_of_case {
                unread.push(Unread::new(Topic::LetterCase, &text));
            } else if has_fractions && self.tolerance.is_none() && is_of_error {
                unread.push(Unread::new(Topic::Tolerance, &text));
            } else if freeing.contains(&sentence.text.as_str()) {
                unread.push(Unread::new(Topic::Order, &text));
            } else if is_exact
                && wording!("several answers").is_match(&text)
                && !wording!("a choice among answers").is_match(&text)
            {
                unread.push(Unread::new(Topic::SeveralAnswers, &text));
            }
        }
        unread
    }
}

fn is_of_answer(sentence: &Sentence) -> bool {
    sentence.section == Section::Output || phrases!("answering").are_in(&sentence.text)
}

fn frees_case(sentence: &Sentence) -> bool {
    let text = &sentence.text;
    (is_of_answer(sentence) && phrases!("any case").are_in(text))
        || (sentence.section == Section::Output && wording!("other spellings").is_match(text))
}

/// Whether an example's own explanation, which stands in its block, names another answer.
fn explains_another(line: &str) -> bool {
    wording!("explanation").is_match(line)
        && (phrases!("another answer").are_in(line) || phrases!("one answer of many").are_in(line))
        && !phrases!("other freedom").are_in(line)
}
