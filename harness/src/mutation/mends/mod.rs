//! The edits that mend: the slips, which mostly undo each other, and what else tells a faulty
//! submission from its author's corrected one. None adds a condition or puts a constant for a
//! variable, so none can special-case an input.

mod hints;
mod literals;
mod operations;
mod scope;
mod widening;
mod wrappings;

pub use hints::Hints;

use super::edit::shown;
use super::slips::{FUNCTIONS, NEVER, is_assignment, twin, with_brackets};
use super::spots::{is_text, is_written};
use super::{Edit, Edits, Slips};
use judge_base::text::pattern;
use judge_languages::Grammar;
use judge_languages::syntax::Syntax;
use scope::{Scope, callee, is_number_literal, is_subscript, sides};

/// How many other variables are tried in the place of one.
const MOST_NAMES: usize = 8;
const MOST_TEXTS: usize = 6;
/// Each member is taken for the other.
const MEMBERS: [[&str; 2]; 20] = [
    ["println", "print"],
    ["err", "out"],
    ["first", "second"],
    ["front", "back"],
    ["left", "right"],
    ["x", "y"],
    ["sort", "reverse"],
    ["pop", "popleft"],
    ["append", "appendleft"],
    ["push_back", "push_front"],
    ["pop_back", "pop_front"],
    ["pollFirst", "pollLast"],
    ["peekFirst", "peekLast"],
    ["addFirst", "addLast"],
    ["getKey", "getValue"],
    ["floorKey", "lowerKey"],
    ["ceilingKey", "higherKey"],
    ["indexOf", "lastIndexOf"],
    ["find", "rfind"],
    ["keys", "values"],
];

pub struct Mends<'a> {
    grammar: &'a Grammar,
    source: &'a str,
    hints: &'a Hints,
    slips: Slips<'a>,
    scope: Scope<'a>,
    /// The source's own first few strings.
    texts: Vec<&'a str>,
    moduli: Vec<u64>,
    may_have_modulus: bool,
}

impl<'a> Mends<'a> {
    /// From this oddity on an edit only shows where the fault is, and is no fix to offer.
    pub const UNNATURAL: u8 = 10;

    pub fn new(grammar: &'a Grammar, source: &'a str, root: Syntax<'a>, hints: &'a Hints) -> Self {
        let mut texts = Vec::new();
        for (_, text) in root
            .descendants()
            .filter(|it| is_text(*it))
            .filter_map(|it| literals::unquoted(it.text()))
        {
            if texts.len() < MOST_TEXTS && !texts.contains(&text) && !text.starts_with("__") {
                texts.push(text);
            }
        }
        Self {
            grammar,
            source,
            hints,
            slips: Slips::new(grammar, root),
            scope: Scope::new(root, grammar.is_indented),
            texts,
            moduli: hints.moduli().take(1).collect(),
            may_have_modulus: pattern!(r"(?i)\b(mod|md\b)").is_match(source),
        }
    }

    fn slips(&self, node: Syntax) -> Vec<Edit> {
        let mut slips = self.slips.of_node(node);
        let is_arithmetic = sides(node).is_some_and(|sides| self.is_arithmetic(sides));
        slips.retain(|slip| is_arithmetic || ![">=", "-", "-="].contains(&slip.text.as_str()));
        for slip in &mut slips {
            slip.oddity = match slip.text.as_str() {
                NEVER => Self::UNNATURAL,
                word if pattern!(r"^[A-Za-z_]+;?$").is_match(word) && slip.range.len() < 16 => 4,
                _ => slip.oddity,
            };
        }
        slips
    }

    fn other_names(&self, node: Syntax) -> Vec<Edit> {
        let Some(own) = self.scope.variable(node) else {
            // A function that is passed on, as in `accumulate(a, max)`.
            let is_argument = node.parent().is_some_and(|it| it.kind().starts_with("argument"));
            let other = twin(&FUNCTIONS, node.text()).filter(|_| is_argument);
            return Vec::from_iter(other.map(|other| Edit::of(node, other).with_oddity(4)));
        };
        let is_stepped = node.parent().is_some_and(|it| it.kind() == "update_expression");
        if self.scope.declares(node) || (is_written(node) && !is_stepped) {
            return Vec::new();
        }
        let others =
            self.scope.visible_at(node, self.source).into_iter().filter(|other| other.is_like(own));
        let edit = |other: &scope::Variable| {
            let is_alike = strsim::levenshtein(own.name, other.name) <= 1;
            Edit::of(node, other.name).with_oddity(if is_alike { 4 } else { 5 })
        };
        others.take(MOST_NAMES).map(edit).collect()
    }

    fn other_member(&self, node: Syntax) -> Option<Edit> {
        let name = if node.kind() == "method_invocation" { node.field("name") } else { None };
        let member =
            name.or(["attribute", "field", "property"].iter().find_map(|field| node.field(field)))?;
        let other = twin(&MEMBERS, member.text())?;
        let is_there = other.len() > 1 || self.source.contains(&format!(".{other}"));
        let has_arguments = node.text_of("arguments") != "()" || other != "print";
        (is_there && has_arguments).then(|| Edit::of(member, other).with_oddity(4))
    }

    fn negation(&self, node: Syntax) -> Option<Edit> {
        let is_plain = node.kind() == "identifier" || is_subscript(node) || callee(node).is_some();
        let is_operand = node
            .parent()
            .and_then(sides)
            .is_some_and(|[_, sign, _]| ["&&", "||", "and", "or"].contains(&sign.text()));
        let negated = format!("{}{}", self.grammar.idioms.not, node.text());
        (is_plain && (is_operand || with_brackets(node).is_field(&["condition"])))
            .then(|| Edit::of(node, &negated).with_oddity(4))
    }

    /// `a[j][i]` for `a[i][j]`.
    fn transposition(&self, node: Syntax) -> Option<Edit> {
        let [row, second] = node.children()[..] else { return None };
        let [_, first] = row.children()[..] else { return None };
        let is_grid = is_subscript(node) && is_subscript(row) && first.text() != second.text();
        (is_grid && !is_written(node)).then(|| self.swap(node, first, second))
    }

    /// The statement is taken out, and something is left where one must stand.
    fn removal(&self, node: Syntax) -> Edit {
        let siblings = node.parent().filter(|it| {
            pattern!(r"block|compound|module|program|_list|_body").is_match(it.kind())
        });
        let filler = match siblings.map(|parent| parent.children().len()) {
            Some(1) if self.grammar.is_indented => "pass",
            Some(_) => "",
            None => "{}",
        };
        let prints =
            pattern!(r"^[\w.:]*\b(?i:print\w*|cout|puts|log|write)\b").is_match(node.text());
        let edit = Edit::new(node, filler, format!("{} is dropped", shown(node.text())));
        edit.with_oddity(if prints { 2 } else { 6 })
    }

    /// An assignment that should have kept something of the old value.
    fn accumulations(&self, [target, sign, value]: [Syntax; 3]) -> Vec<Edit> {
        let (old, new, mut edits) = (target.text(), value.text(), Vec::new());
        if let [first, second] = target.children()[..]
            && target.kind() == "pattern_list"
        {
            edits.push(self.swap(target, first, second));
        }
        if !self.scope.is_number(target) || pattern!(r"\+\+|--|\(").is_match(old) {
            return edits;
        }
        if sign.text() == "=" && self.scope.is_number(value) {
            edits.push(Edit::of(sign, "+=").with_oddity(4));
            let bounded = |name| Edit::of(value, &format!("{name}({old}, {new})")).with_oddity(5);
            edits.extend(
                self.grammar
                    .idioms
                    .extremes
                    .iter()
                    .filter(|_| !is_number_literal(value))
                    .map(bounded),
            );
        } else if let (Some(operator @ ("+" | "*")), Some(whole)) =
            (sign.text().strip_suffix('='), sign.parent())
        {
            let new = if operator == "*" && sides(value).is_some() {
                format!("({new})")
            } else {
                new.to_owned()
            };
            let reduced = |modulus| {
                Edit::of(whole, &format!("{old} = ({old} {operator} {new}) % {modulus}"))
                    .with_oddity(4)
            };
            edits.extend(self.moduli_at(value).into_iter().map(reduced));
        }
        edits
    }
}

impl Edits for Mends<'_> {
    fn of_node(&self, node: Syntax) -> Vec<Edit> {
        let mut edits = match node.kind() {
            _ if is_number_literal(node) => self.numbers(node),
            _ if is_text(node) => self.words(node),
            "identifier" => self.other_names(node),
            "cast_expression" | "type_cast_expression" => Vec::new(),
            _ => self.slips(node),
        };
        if let Some(sides) = sides(node) {
            edits.extend(self.operation(node, sides));
        } else if node.kind() == "comparison_operator" {
            edits.extend(node.tokens().flat_map(|sign| self.other_operators(sign)));
        } else if pattern!(r"^(unary_|update_expression|(inc|dec)_statement)").is_match(node.kind())
        {
            edits.extend(self.unary(node));
        }
        let is_read = !is_written(node) && !self.scope.declares(node) && !is_assignment(node);
        if is_read && !is_number_literal(node) && self.scope.is_number(node) {
            edits.extend(self.wrappings(node));
        }
        edits.extend(self.call(node));
        edits.extend(
            [
                self.other_member(node),
                self.negation(node),
                self.transposition(node),
                self.recasing(node),
            ]
            .into_iter()
            .flatten(),
        );
        edits.retain(|edit| edit.text != self.source[edit.range.clone()]);
        edits
    }

    fn of_statement(&self, node: Syntax) -> Vec<Edit> {
        // The slips know which statements a compiler lets go: not a variable's first value.
        if !self.slips.of_statement(node).iter().any(|slip| slip.text.is_empty()) {
            return Vec::new();
        }
        let inner = if is_assignment(node) { Some(node) } else { node.children().first().copied() };
        let assignment = inner.filter(|it| is_assignment(*it)).and_then(sides);
        let mut edits = assignment.map_or(Vec::new(), |sides| self.accumulations(sides));
        edits.push(self.removal(node));
        edits
    }

    fn changes_fields(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests;
