//! The slips that people make, as changes to one node of a syntax tree. The kinds are those that
//! most often tell a faulty submission from its author's corrected one.

use super::edit::{Edit, Edits, shown};
use judge_base::text::pattern;
use judge_languages::Grammar;
use judge_languages::syntax::{Syntax, has_word};
use std::collections::HashSet;

const OPERATORS: [(&str, &[&str]); 21] = [
    ("<", &["<="]),
    ("<=", &["<"]),
    (">", &[">="]),
    (">=", &[">"]),
    ("==", &["!=", ">="]),
    ("!=", &["=="]),
    ("===", &["!==", ">="]),
    ("!==", &["==="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("//", &["/"]),
    ("+=", &["-=", "="]),
    ("-=", &["+="]),
    ("|=", &["="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("..", &["..="]),
    ("..=", &[".."]),
];
/// Each is a slip for the other.
pub(super) const FUNCTIONS: [[&str; 2]; 9] = [
    ["min", "max"],
    ["minOf", "maxOf"],
    ["fmin", "fmax"],
    ["min_element", "max_element"],
    ["floor", "ceil"],
    ["any", "all"],
    ["some", "every"],
    ["bisect_left", "bisect_right"],
    ["lower_bound", "upper_bound"],
];
/// A false condition in every language.
pub const NEVER: &str = "0 > 1";
const WORDS: [[&str; 2]; 3] = [["true", "false"], ["True", "False"], ["break", "continue"]];
/// The names that come in pairs. One is a slip for the other where both are in use.
const VARIABLES: &str = "i/j n/m N/M h/w H/W x/y l/r u/v a/b lo/hi left/right row/col rows/cols";

pub const OPERATIONS: [&str; 8] = [
    "binary_expression",
    "binary_operator",
    "comparison_operator",
    "boolean_operator",
    "range_expression",
    "assignment_expression",
    "augmented_assignment_expression",
    "compound_assignment_expr",
];

pub struct Slips<'a> {
    grammar: &'a Grammar,
    /// The variables that hold 64 bits, and those that are declared without a value.
    wide: HashSet<&'a str>,
    unset: HashSet<&'a str>,
}

impl<'a> Slips<'a> {
    pub fn new(grammar: &'a Grammar, root: Syntax<'a>) -> Self {
        let mut slips = Self { grammar, wide: HashSet::new(), unset: HashSet::new() };
        if !grammar.is_script {
            root.descendants().for_each(|node| slips.note_declaration(node));
        }
        slips
    }

    fn note_declaration(&mut self, node: Syntax<'a>) {
        let kinds = pattern!(
            r"^(|local_variable_|field_|let_|property_|short_var_)declaration$|^var_spec$"
        );
        if !kinds.is_match(node.kind()) {
            return;
        }
        let words = |text: &'a str| pattern!(r"\w+").find_iter(text).map(|it| it.as_str());
        let is_wide = is_wide(node.text());
        for part in node.text().split(',') {
            let (names, value) = part.split_once('=').unwrap_or((part, ""));
            if is_wide {
                self.wide.extend(words(names));
            }
            if value.is_empty() {
                self.unset.extend(words(names));
            }
        }
    }
}

impl Edits for Slips<'_> {
    fn of_node(&self, node: Syntax) -> Vec<Edit> {
        slips_of(node)
    }

    fn of_statement(&self, node: Syntax) -> Vec<Edit> {
        let text = node.text();
        // A compiler would refuse the loss of these at some later line, and so the whole build.
        if text.starts_with("return") {
            return Vec::new();
        }
        let dropped = Edit::new(node, "", format!("{} is dropped", shown(text)));
        let Some(found) = pattern!(r"^((\w+)(?:\[[^=]*\])?)\s*([-+*]?)=[^=]").captures(text) else {
            return vec![dropped];
        };
        let (target, variable, operator) = (&found[1], &found[2], &found[3]);
        if target == variable && operator.is_empty() && self.unset.contains(variable) {
            return Vec::new();
        }
        let mut slips = vec![dropped];
        let can_be_repeated = !pattern!(r"\+\+|--|\(").is_match(target);
        if let Some(narrowing) = self.grammar.narrowing
            && self.wide.contains(variable)
            && can_be_repeated
        {
            let narrowed = text.to_owned() + &narrowing.replace("@CODE@", target);
            slips.push(Edit::new(node, &narrowed, format!("{} has only 32 bits", shown(target))));
        }
        slips
    }
}

pub fn twin<'a>(pairs: &[[&'a str; 2]], word: &str) -> Option<&'a str> {
    pairs.iter().find_map(|pair| Some(pair[1 - pair.iter().position(|it| *it == word)?]))
}

pub fn is_assignment(node: Syntax) -> bool {
    node.kind().contains("assignment")
}

fn slips_of(node: Syntax) -> Vec<Edit> {
    let (kind, text) = (node.kind(), node.text());
    let mut slips = match kind {
        _ if OPERATIONS.contains(&kind) || is_assignment(node) => operation(node),
        "call" | "call_expression" | "method_invocation" => call(node),
        "cast_expression" | "type_cast_expression" if is_wide(node.text_of("type")) => {
            let narrower = if node.text_of("type") == "i64" { "i32 as i64" } else { "int" };
            Vec::from_iter(node.field("type").map(|wide| Edit::of(wide, narrower)))
        }
        "not_operator" | "unary_expression"
            if text.starts_with(['!', 'n']) && !text.ends_with('!') =>
        {
            Vec::from_iter(node.children().first().map(|inner| Edit::of(node, inner.text())))
        }
        "infix_expression" if text.contains(" until ") => {
            vec![Edit::of(node, &text.replacen(" until ", " .. ", 1))]
        }
        _ if node.children().is_empty() => leaf(node),
        _ => Vec::new(),
    };
    if let Some(never) = never(node) {
        slips.push(Edit::new(node, never, format!("the condition {} is never met", shown(text))));
    }
    slips
}

fn is_wide(declaration: &str) -> bool {
    pattern!(r"\b(long|Long|ll|int64(_t)?)\b|i64\b|\dLL?\b").is_match(declaration)
}

fn is_bracket(node: Syntax) -> bool {
    matches!(node.kind(), "parenthesized_expression" | "condition_clause")
}

/// Some grammars count a condition's brackets as part of it.
pub fn with_brackets(node: Syntax) -> Syntax {
    node.parent().filter(|parent| is_bracket(*parent)).unwrap_or(node)
}

/// For the condition of an `if`, a false one: a special case that was forgotten.
fn never(node: Syntax) -> Option<&'static str> {
    let condition = with_brackets(node);
    let is_if =
        matches!(condition.parent()?.kind(), "if_statement" | "if_expression" | "elif_clause");
    let is_plain = !is_bracket(node) && !pattern!(r"^let_|declaration").is_match(node.kind());
    (is_if && is_plain && condition.is_field(&["condition"])).then_some(NEVER)
}

fn operation(node: Syntax) -> Vec<Edit> {
    let (mut slips, operands) = (Vec::new(), node.children());
    let is_text = operands.iter().any(|it| it.kind().contains("string"));
    let mut tokens: Vec<Syntax> = node.tokens().collect();
    if tokens.is_empty() {
        tokens.extend(node.field("operator"));
    }
    for token in tokens {
        let row = OPERATORS.iter().find(|(operator, _)| *operator == token.text());
        let others = row.map_or(&[][..], |(_, others)| others);
        let fitting =
            others.iter().filter(|it| !is_text || it.contains(['!', '=']) && **it != ">=");
        slips.extend(fitting.map(|other| Edit::of(token, other)));
        let without = |kept: &Syntax, dropped: &str| {
            Edit::new(
                node,
                kept.text(),
                format!("{} is dropped from {}", shown(dropped), shown(node.text())),
            )
        };
        match (token.text(), &operands[..]) {
            ("&&" | "||" | "and" | "or", [left, right]) => {
                slips.extend([without(left, right.text()), without(right, left.text())]);
            }
            ("%", [left, right]) if !is_text => {
                slips.push(without(left, &format!("% {}", right.text())))
            }
            _ => {}
        }
    }
    slips
}

fn call(node: Syntax) -> Vec<Edit> {
    let (parts, mut slips) = (node.children(), Vec::new());
    let callee = node.field("name").or(parts.first().copied());
    let Some(name) = callee.and_then(|it| it.descendants().last()) else { return slips };
    slips.extend(twin(&FUNCTIONS, name.text()).map(|other| Edit::of(name, other)));
    let arguments = parts.last().map(|list| list.children()).unwrap_or_default();
    match (name.text(), &arguments[..]) {
        ("abs" | "fabs" | "llabs", [inner]) => {
            slips.push(Edit::of(node, &format!("({})", inner.text())))
        }
        ("range", [.., end]) if arguments.len() < 3 => {
            if arguments.len() == 1 {
                slips.push(Edit::of(*end, &format!("1, {}", end.text())));
            }
            // A number at the end has slips of its own.
            let has_number = pattern!(r"\b\d+$").is_match(end.text());
            if !has_number {
                slips.push(Edit::of(*end, &format!("{} - 1", end.text())));
            }
        }
        _ => {}
    }
    slips
}

fn leaf(node: Syntax) -> Vec<Edit> {
    let text = node.text();
    let mut others = Vec::new();
    if let Some(found) =
        pattern!(r"^(0|[1-9][\d_]{0,17})(|[lL]{1,2}|n|[iu](?:\d+|size))$").captures(text)
    {
        let (number, suffix): (u64, _) =
            (found[1].replace('_', "").parse().unwrap_or(0), &found[2]);
        others.extend(
            [Some(number + 1), number.checked_sub(1)]
                .into_iter()
                .flatten()
                .map(|it| format!("{it}{suffix}")),
        );
        if suffix.starts_with(['l', 'L']) && number == 1 {
            others.push("1".to_owned());
        }
    } else if let Some(other) = twin(&WORDS, text.trim_end_matches(';')) {
        others.push(other.to_owned() + if text.ends_with(';') { ";" } else { "" });
    } else if node.kind() == "identifier" {
        others.extend(other_variable(node).map(str::to_owned));
    }
    others.iter().map(|other| Edit::of(node, other)).collect()
}

/// Only in a comparison, a range or an index, and only where the other is surely in scope.
fn other_variable(node: Syntax) -> Option<&'static str> {
    let pairs: Vec<[&str; 2]> =
        VARIABLES.split(' ').filter_map(|it| it.split_once('/')).map(<[&str; 2]>::from).collect();
    let (other, parent) = (twin(&pairs, node.text())?, node.parent()?);
    let is_bound = parent.text().contains(['<', '>']) || parent.kind() == "range_expression";
    let is_used = (OPERATIONS.contains(&parent.kind())
        && is_bound
        && !parent.text().contains("<<")
        && !parent.text().contains(">>")
        && !is_assignment(parent))
        || parent.parent().is_some_and(|call| call.text_of("function") == "range");
    let mut around = std::iter::successors(Some(parent), |it| it.parent());
    let mentions =
        |it: Syntax| it.field("body").is_some() && has_word(it.text_before("body"), other);
    (is_used && !has_word(parent.text(), other) && around.any(mentions)).then_some(other)
}
