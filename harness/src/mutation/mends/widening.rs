//! From 32 bits to 64. Such an edit changes a type, so it needs a build of its own.

use super::Mends;
use super::scope::sides;
use crate::mutation::Edit;
use judge_base::text::pattern;
use judge_languages::syntax::{Syntax, has_word};

impl Mends<'_> {
    /// The likeliest first: those that touch the line at which an integer overflowed, if that is known.
    pub fn widenings(&self, root: Syntax, line: Option<usize>) -> Vec<Edit> {
        let overflowing =
            line.and_then(|line| self.source.lines().nth(line - 1)).unwrap_or_default();
        let declarations = pattern!(
            r"^(|local_variable_|field_|let_|property_|parameter_)declaration$|^(var_spec|formal_parameter)$"
        );
        let mut edits = Vec::new();
        for node in root.descendants() {
            if declarations.is_match(node.kind()) {
                let mut names = node.descendants().filter(|it| self.scope.declares(*it));
                let is_near = Some(node.line()) == line
                    || names.any(|name| has_word(overflowing, name.text()));
                let is_counter = node.parent().is_some_and(|it| it.kind().starts_with("for"));
                let oddity = if is_near { 2 } else { 6 } + 2 * u8::from(is_counter);
                edits.extend(self.wider(node).map(|edit| edit.with_oddity(oddity)));
            } else if let Some(returns) = node.field("type")
                && node.field("body").is_some()
                && line.is_some_and(|line| {
                    (node.line()..node.line() + node.text().lines().count()).contains(&line)
                })
            {
                edits.extend(self.wider(returns).map(|edit| edit.with_oddity(4)));
            } else if let (Some([left, sign, _]), Some(cast)) =
                (sides(node), self.grammar.idioms.widening)
                && Some(sign.line()) == line
                && ["*", "+", "<<"].contains(&sign.text())
                && sides(left).is_none()
            {
                let oddity = if sign.text() == "*" { 1 } else { 3 };
                edits
                    .push(Edit::of(left, &cast.replace("@CODE@", left.text())).with_oddity(oddity));
            }
        }
        edits.sort_by_key(|edit| (edit.oddity, edit.line.abs_diff(line.unwrap_or(0))));
        edits
    }

    /// A cast and a length stay as they are.
    fn wider(&self, node: Syntax) -> Option<Edit> {
        let widen = |found: &regex::Captures| {
            let pair =
                self.grammar.idioms.wider_words.iter().find(|[narrow, _]| *narrow == &found[0]);
            pair.map_or(found[0].to_owned(), |[_, wide]| (*wide).to_owned())
        };
        let wider =
            pattern!(r"\[[^\]]*\]|(?:long|unsigned) int\b|\w+").replace_all(node.text(), widen);
        (wider != node.text() && node.text().lines().count() == 1).then(|| Edit::of(node, &wider))
    }
}
