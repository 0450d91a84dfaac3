//! What is missing around a number: one more or less, a sign, a bound or a modulus.

use super::Mends;
use super::scope::{callee, is_number_literal, is_subscript, sides};
use crate::mutation::Edit;
use judge_base::text::pattern;
use judge_languages::syntax::Syntax;

fn sign_of<'a>(node: Syntax<'a>) -> &'a str {
    sides(node).map_or("", |[_, sign, _]| sign.text())
}

fn is_argument(node: Syntax) -> bool {
    node.parent().is_some_and(|it| {
        pattern!(r"^(argument_list|arguments|value_argument)$").is_match(it.kind())
    })
}

/// Whether its value is stored, returned, printed or passed on.
fn is_result(node: Syntax) -> bool {
    let Some(parent) = node.parent() else { return false };
    is_argument(node)
        || parent.kind().starts_with("return")
        || (parent.kind() == "expression_list" && !parent.is_field(&["left"]))
        || (node.is_field(&["right", "value"])
            && pattern!(r"assignment|declarat").is_match(parent.kind()))
        || (sign_of(parent) == "<<" && parent.text().contains("cout"))
}

impl Mends<'_> {
    /// For a number that is no literal.
    pub(super) fn wrappings(&self, node: Syntax) -> Vec<Edit> {
        let edit = |text: String, oddity| Edit::of(node, &text).with_oddity(oddity);
        let (text, idioms) = (node.text(), &self.grammar.idioms);
        let is_sum = ["+", "-"].contains(&sign_of(node));
        let operand = if is_sum { format!("({text})") } else { text.to_owned() };
        let mut edits = self.shifts(node);
        if sign_of(node) == "-" {
            edits.push(edit(idioms.abs.replace("@CODE@", text), 4));
            edits.extend(idioms.extremes.last().map(|max| edit(format!("{max}(0, {text})"), 6)));
        }
        if is_result(node) && sign_of(node) != "%" {
            edits.extend(
                self.moduli_at(node)
                    .iter()
                    .map(|modulus| edit(format!("{operand} % {modulus}"), 3)),
            );
            edits.push(edit(format!("-{operand}"), 8));
        }
        edits
    }

    /// One more and one less, once for each sum.
    fn shifts(&self, node: Syntax) -> Vec<Edit> {
        let Some(parent) = node.parent() else { return Vec::new() };
        let has_own_constant = sides(node).is_some_and(|[_, sign, right]| {
            ["+", "-"].contains(&sign.text()) && is_number_literal(right)
        });
        let is_left = parent.range().start == node.range().start;
        let (needs_brackets, oddity) = match sign_of(parent) {
            _ if has_own_constant || node.kind() == "parenthesized_expression" => {
                return Vec::new();
            }
            "+" | "-" if self.scope.is_number(parent) => return Vec::new(),
            "<" | "<=" | ">" | ">=" | "==" | "!=" if is_left => return Vec::new(),
            "<" | "<=" | ">" | ">=" | "==" | "!=" => (false, 5),
            "*" | "/" | "//" | "%" | "**" | "+" | "-" => (true, 6),
            _ if parent.kind().contains("unary") || parent.kind().contains("cast") => (true, 7),
            _ if is_result(node) || is_subscript(parent) || parent.kind().contains("subscript") => {
                (false, 4)
            }
            _ if pattern!(
                r"slice|range|parenthesized|list|tuple|conditional|ternary|dimensions|binary|infix"
            )
            .is_match(parent.kind()) =>
            {
                (false, 5)
            }
            _ => return Vec::new(),
        };
        let shift = |sign| {
            let shifted = format!("{} {sign} 1", node.text());
            Edit::of(node, &if needs_brackets { format!("({shifted})") } else { shifted })
                .with_oddity(oddity)
        };
        ["+", "-"].map(shift).into()
    }

    /// By the source's own name for it where there is one.
    pub(super) fn moduli_at(&self, node: Syntax) -> Vec<String> {
        let is_modulus = |name: &&str| pattern!(r"(?i)^(mod(ulo|ulus)?\d*|md)$").is_match(name);
        let visible = if self.may_have_modulus {
            self.scope.visible_at(node, self.source)
        } else {
            Vec::new()
        };
        match visible.iter().map(|variable| variable.name).find(is_modulus) {
            Some(name) => vec![name.to_owned()],
            None => self.moduli.iter().map(u64::to_string).collect(),
        }
    }

    /// Of a call as a whole.
    pub(super) fn call(&self, node: Syntax) -> Vec<Edit> {
        let (Some(name), Some(list)) = (callee(node), node.children().pop()) else {
            return Vec::new();
        };
        let (arguments, mut edits) = (list.children(), Vec::new());
        for pair in arguments.windows(2) {
            let is_symmetric = pattern!(r"^(min|max|gcd|print|range)").is_match(name);
            let kind = |it: Syntax| self.scope.variable(it).map(|variable| &variable.kind);
            if !is_symmetric && kind(pair[0]).is_some() && kind(pair[0]) == kind(pair[1]) {
                edits.push(self.swap(list, pair[0], pair[1]));
            }
        }
        let is_python = self.grammar.is_indented;
        match (name, &arguments[..]) {
            ("print", [only]) if is_python && !only.text().starts_with(['*', '"', '\'']) => {
                edits.push(Edit::of(*only, &format!("*{}", only.text())).with_oddity(3));
            }
            ("set" | "list", [only]) if is_python => {
                let sorted = if name == "set" { node.text() } else { only.text() };
                edits.push(Edit::of(node, &format!("sorted({sorted})")));
            }
            ("sort" | "sorted", _)
                if is_python
                    && list.kind() == "argument_list"
                    && !list.text().contains("reverse") =>
            {
                let all: Vec<&str> =
                    arguments.iter().map(|it| it.text()).chain(["reverse=True"]).collect();
                edits.push(Edit::of(list, &format!("({})", all.join(", "))));
            }
            ("pow" | "sqrt" | "ceil" | "floor", _)
                if node.parent().is_some_and(|it| !it.kind().contains("cast")) =>
            {
                let cast =
                    self.grammar.idioms.widening.map(|cast| cast.replace("@CODE@", node.text()));
                edits.extend(cast.map(|cast| Edit::of(node, &cast).with_oddity(4)));
            }
            _ => {}
        }
        edits
    }

    /// Two parts of a node change places.
    pub(super) fn swap(&self, node: Syntax, first: Syntax, second: Syntax) -> Edit {
        let (source, whole, a, b) = (self.source, node.range(), first.range(), second.range());
        let parts = [whole.start..a.start, b.clone(), a.end..b.start, a, b.end..whole.end];
        Edit::of(node, &parts.map(|part| &source[part]).concat()).with_oddity(5)
    }
}
