//! A change to one place of a source.

use judge_base::text::clip;
use judge_languages::syntax::Syntax;
use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    pub line: usize,
    /// For people: "`i < n` becomes `i <= n`".
    pub change: String,
    /// How seldom such an edit is what a person would write, from 1 to about 10.
    pub oddity: u8,
}

/// A family of edits.
pub trait Edits {
    /// Those that change this node itself, and not one inside it.
    fn of_node(&self, node: Syntax) -> Vec<Edit>;

    /// Those that only a whole statement can take.
    fn of_statement(&self, node: Syntax) -> Vec<Edit>;

    /// Whether the first values of a class's fields change too.
    fn changes_fields(&self) -> bool {
        false
    }
}

const USUAL_ODDITY: u8 = 6;

pub fn shown(code: &str) -> String {
    format!("`{}`", clip(&code.split_whitespace().collect::<Vec<_>>().join(" "), 60))
}

impl Edit {
    pub fn new(node: Syntax, text: &str, change: String) -> Self {
        let (range, line) = (node.range(), node.line());
        Self { range, text: text.to_owned(), line, change, oddity: USUAL_ODDITY }
    }

    /// `part` becomes `text`, shown within the smallest piece of code that says something.
    pub fn of(part: Syntax, text: &str) -> Self {
        let is_telling =
            |it: &Syntax| it.text().contains(|c: char| c.is_alphabetic()) && it.text().len() > 4;
        let is_short = |it: &Syntax| it.text().len() <= 56 && !it.text().contains('\n');
        let around = std::iter::successors(Some(part), |it| it.parent().filter(is_short));
        let whole = around.clone().find(is_telling).or(around.last()).unwrap_or(part);
        let mut after = whole.text().to_owned();
        let start = part.range().start - whole.range().start;
        after.replace_range(start..start + part.text().len(), text);
        Self::new(part, text, format!("{} becomes {}", shown(whole.text()), shown(&after)))
    }

    pub fn with_oddity(self, oddity: u8) -> Self {
        Self { oddity, ..self }
    }

    /// This part of the source, with the edit made in it.
    pub fn applied(&self, source: &str, part: Range<usize>) -> String {
        [&source[part.start..self.range.start], &self.text, &source[self.range.end..part.end]]
            .concat()
    }
}
