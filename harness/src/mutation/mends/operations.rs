//! Another operator, one operand less, or the operands the other way round.

use super::Mends;
use super::scope::{callee, is_number_literal, is_subscript};
use crate::mutation::Edit;
use crate::mutation::spots::is_text;
use judge_base::text::pattern;
use judge_languages::syntax::Syntax;

/// Between numbers: each operator, and the others with their oddity.
const OPERATORS: [(&str, &[(&str, u8)]); 24] = [
    ("<", &[("<=", 2), (">", 4), (">=", 6), ("!=", 7), ("==", 7)]),
    ("<=", &[("<", 2), (">=", 4), (">", 6), ("==", 6)]),
    (">", &[(">=", 2), ("<", 4), ("<=", 6), ("!=", 6), ("==", 7)]),
    (">=", &[(">", 2), ("<=", 4), ("<", 6), ("==", 6)]),
    ("==", &[("!=", 4), (">=", 4), ("<=", 4), (">", 7), ("<", 7)]),
    ("!=", &[("==", 4), ("<", 6), (">", 6)]),
    ("===", &[("!==", 4), (">=", 4), ("<=", 4)]),
    ("+", &[("-", 4), ("*", 6)]),
    ("-", &[("+", 4)]),
    ("*", &[("+", 6), ("/", 7)]),
    ("/", &[("%", 6), ("*", 6)]),
    ("//", &[("%", 6), ("*", 7)]),
    ("%", &[("/", 7)]),
    ("&", &[("|", 5), ("^", 6)]),
    ("|", &[("&", 5), ("^", 6)]),
    ("^", &[("|", 6), ("&", 6)]),
    ("<<", &[(">>", 5)]),
    (">>", &[("<<", 5)]),
    ("+=", &[("-=", 4), ("=", 4), ("*=", 7)]),
    ("-=", &[("+=", 4), ("=", 6)]),
    ("*=", &[("+=", 6), ("=", 7)]),
    ("/=", &[("%=", 6), ("*=", 6)]),
    ("|=", &[("&=", 5), ("^=", 6)]),
    ("^=", &[("|=", 6)]),
];
/// Only Python has these.
const PYTHON_OPERATORS: [(&str, &str, u8); 5] =
    [("/", "//", 2), ("/=", "//=", 2), ("in", "not in", 4), ("not in", "in", 4), ("is", "==", 3)];

impl Mends<'_> {
    pub(super) fn operation(&self, node: Syntax, [left, sign, right]: [Syntax; 3]) -> Vec<Edit> {
        let replace = |other: &str, oddity| Edit::of(sign, other).with_oddity(oddity);
        let whole = |text: String, oddity| Edit::of(node, &text).with_oddity(oddity);
        let (a, b, mut edits) = (left.text(), right.text(), Vec::new());
        let is_arithmetic = self.is_arithmetic([left, sign, right]);
        if is_arithmetic {
            edits.extend(self.other_operators(sign));
        }
        if self.grammar.is_indented {
            let own = PYTHON_OPERATORS.iter().filter(|(operator, ..)| *operator == sign.text());
            edits.extend(own.map(|&(_, other, oddity)| replace(other, oddity)));
        }
        match sign.text() {
            "==" | "!=" if self.is_object(left) && self.is_object(right) => {
                let not = if sign.text() == "!=" { "!" } else { "" };
                edits.extend(
                    self.grammar
                        .idioms
                        .equality
                        .map(|equals| whole(format!("{not}{a}.{equals}({b})"), 1)),
                );
            }
            "==" if node.parent().is_some_and(|it| it.kind() == "expression_statement") => {
                edits.push(replace("=", 1))
            }
            "=" if is_in_condition(node) => edits.push(replace("==", 1)),
            "&&" => edits.push(replace("||", 4)),
            "||" => edits.push(replace("&&", 4)),
            "+" | "-" | "*" | "/" | "//" if is_arithmetic => {
                let is_step = b == "1" && ["+", "-"].contains(&sign.text());
                edits.push(whole(a.to_owned(), if is_step { 3 } else { 7 }));
                if ["+", "*"].contains(&sign.text()) {
                    edits.push(whole(b.to_owned(), 7));
                } else if left.children().len() < 2 || is_subscript(left) || callee(left).is_some()
                {
                    edits.push(whole(format!("{b} {} {a}", sign.text()), 5));
                }
            }
            // The remainder of a difference may be negative.
            "%" if is_arithmetic && a.contains('-') && !self.grammar.is_indented => {
                edits.push(whole(format!("({a} % {b} + {b}) % {b}"), 4));
            }
            _ => {}
        }
        edits
    }

    pub(super) fn other_operators(&self, sign: Syntax) -> Vec<Edit> {
        let row = OPERATORS.iter().find(|(operator, _)| *operator == sign.text());
        let others = row.map_or(&[][..], |(_, others)| others);
        others.iter().map(|&(other, oddity)| Edit::of(sign, other).with_oddity(oddity)).collect()
    }

    /// Whether any operator on numbers could stand there.
    pub(super) fn is_arithmetic(&self, [left, sign, right]: [Syntax; 3]) -> bool {
        let is_number = |side| self.scope.is_number(side);
        match sign.text() {
            _ if self.grammar.is_script => !is_text(left) && !is_text(right),
            "<" | "<=" | ">" | ">=" | "-" | "*" | "/" | "%" | "-=" | "*=" | "/=" => true,
            "==" | "!=" => is_number(left) || is_number(right),
            "+=" => is_number(left),
            _ => is_number(left) && is_number(right),
        }
    }

    fn is_object(&self, node: Syntax) -> bool {
        let gives_object = pattern!(
            r"^(get\w*|substring|next|nextLine|readLine|toString|peek|poll|trim|valueOf)$"
        );
        let is_of_class =
            self.scope.indexed(node).is_some_and(|(it, _)| it.kind.starts_with(char::is_uppercase));
        is_of_class
            || node.kind() == "string_literal"
            || callee(node).is_some_and(|name| gives_object.is_match(name))
    }

    /// `i++` for `i--`, and `x` for `-x`.
    pub(super) fn unary(&self, node: Syntax) -> Vec<Edit> {
        let (Some(sign), [operand]) = (node.tokens().next(), &node.children()[..]) else {
            return Vec::new();
        };
        match sign.text() {
            "++" => vec![Edit::of(sign, "--").with_oddity(4)],
            "--" => vec![Edit::of(sign, "++").with_oddity(4)],
            "-" => {
                vec![Edit::of(node, operand.text()).with_oddity(if is_number_literal(*operand) {
                    4
                } else {
                    5
                })]
            }
            _ => Vec::new(),
        }
    }
}

fn is_in_condition(node: Syntax) -> bool {
    let is_logical = |it: &Syntax| {
        pattern!(r"^(parenthesized|binary)_expression$|^condition_clause$").is_match(it.kind())
    };
    node.ancestors().take_while(is_logical).chain([node]).any(|it| it.is_field(&["condition"]))
}
