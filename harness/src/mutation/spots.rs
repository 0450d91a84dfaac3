//! Divides a source into spots: the statements and expressions in whose place a build can choose
//! among copies as it runs. No spot holds a block, so none lies inside another.

use super::slips::{is_assignment, with_brackets};
use super::{Edit, Edits};
use judge_base::text::pattern;
use judge_languages::Grammar;
use judge_languages::syntax::Syntax;
use std::collections::HashSet;
use std::ops::Range;

const BLOCKS: [&str; 5] =
    ["block", "compound_statement", "statement_block", "statement_list", "constructor_body"];
/// The top of a file, where a script has statements.
const FILES: [&str; 2] = ["module", "program"];
const LEADING: [&str; 8] = [
    "package_clause",
    "future_import_statement",
    "hash_bang_line",
    "inner_attribute_item",
    "preproc_include",
    "preproc_call",
    "import_statement",
    "import_from_statement",
];

/// In bytes. A spot is copied for each of its edits, so a long table is left to its elements.
const LONGEST_SPOT: usize = 1000;

#[derive(Debug, Clone)]
pub struct Spot {
    pub range: Range<usize>,
    pub lines: Range<usize>,
    pub is_statement: bool,
    /// Whether a choice in its place surely compiles: it is a statement or a condition.
    pub is_safe: bool,
    pub edits: Vec<Edit>,
}

#[derive(Clone)]
pub struct Spots {
    pub all: Vec<Spot>,
    /// Where the imports that must lead the file end.
    pub imports_end: usize,
}

struct Finder<'a> {
    grammar: &'a Grammar,
    source: &'a str,
    edits: &'a dyn Edits,
}

impl Spots {
    pub fn find(grammar: &Grammar, source: &str, root: Syntax, edits: &dyn Edits) -> Self {
        let finder = Finder { grammar, source, edits };
        let (mut all, mut pending) = (Vec::new(), vec![(root, grammar.is_script)]);
        while let Some((node, is_run)) = pending.pop() {
            if is_run && let Some(spot) = finder.spot(node) {
                all.push(spot);
                continue;
            }
            let is_run = is_run
                || node.kind() == "function_body"
                || BLOCKS.contains(&node.kind())
                || (node.kind() == "field_declaration" && edits.changes_fields());
            if !is_text(node) {
                let children = node.children().into_iter().rev().filter(|it| !is_fixed(*it));
                pending.extend(children.map(|child| (child, is_run)));
            }
        }
        let is_leading =
            |it: &Syntax| LEADING.contains(&it.kind()) || pattern!(r#"^['"]"#).is_match(it.text());
        let last = root.children().into_iter().take_while(is_leading).last();
        let imports_end = last.map_or(0, |it| it.range().end);
        all.retain(|spot| spot.range.start >= imports_end);
        Self { all, imports_end }
    }

    pub fn edit_count(&self) -> usize {
        self.all.iter().map(|spot| spot.edits.len()).sum()
    }
}

/// A string or a character. It changes only as a whole.
pub fn is_text(node: Syntax) -> bool {
    pattern!(r"string|char|^rune_literal$").is_match(node.kind())
}

/// Whether it must be a constant, or is no code at all.
fn is_fixed(node: Syntax) -> bool {
    let kinds = pattern!(
        r"pattern|^(template|type)_argument|^(array_declarator|switch_label|token_tree|static_item)$",
        r"|^const_(item|declaration)$|^(preproc_(def|function_def)|assert_statement|annotation|decorator|enum_specifier)$",
        r"|_type$|^type(_annotation)?$|parameters$|parameter_list$"
    );
    let parent = node.parent().map_or("", Syntax::kind);
    kinds.is_match(node.kind())
        || (node.kind() == "declaration" && pattern!(r"^(static |constexpr |const (int|long|ll|size_t)\b[^(\[]*$)").is_match(node.text()))
        || (matches!(parent, "case_statement" | "expression_case") && node.is_field(&["value"]))
        || (parent.starts_with("preproc_") && node.is_field(&["condition"]))
        || node.is_field(&["length"])
        // A compiler knows that only a `break` ends such a loop.
        || (matches!(node.text(), "(true)" | "true" | "True") && node.is_field(&["condition"]))
        || (node.kind() == "comparison_operator" && node.text().contains("__name__"))
}

fn holds_statements(node: Syntax) -> bool {
    BLOCKS.contains(&node.kind()) || FILES.contains(&node.kind())
}

fn is_function(node: Syntax) -> bool {
    pattern!(r"lambda|closure|arrow_function|func_literal").is_match(node.kind())
}

impl Finder<'_> {
    fn spot(&self, node: Syntax) -> Option<Spot> {
        let is_statement = self.is_statement(node);
        let is_safe = is_statement || is_condition(node);
        let is_value = self.grammar.chooses_values
            && !is_assignment(node)
            && !is_written(node)
            && !node.is_field(&["name", "function", "update"])
            && !pattern!(r"^(break|continue)").is_match(node.text());
        let is_spot =
            is_statement || ((is_safe || is_value) && !self.edits.of_node(node).is_empty());
        // Two copies of a closure have two types, so only a statement can hold one.
        let is_barrier = |inner: Syntax| {
            holds_statements(inner)
                || inner.kind().ends_with("_body")
                || inner.kind() == "lambda_literal"
                || (!is_statement && is_function(inner))
        };
        if !is_spot
            || node.text().len() > LONGEST_SPOT
            || node.is_broken()
            || node.descendants().any(is_barrier)
        {
            return None;
        }
        let inside = node.walk(|it| !is_fixed(it) && !is_text(it)).filter(|it| !is_fixed(*it));
        let mut edits: Vec<Edit> = inside.flat_map(|it| self.edits.of_node(it)).collect();
        if is_statement {
            edits.extend(self.edits.of_statement(node));
        }
        edits.sort_by_key(|edit| edit.oddity);
        let mut seen = HashSet::new();
        edits.retain(|edit| seen.insert((edit.range.clone(), edit.text.clone())));
        let lines = node.line()..node.line() + node.text().lines().count();
        Some(Spot { range: node.range(), lines, is_statement, is_safe, edits })
    }

    fn is_statement(&self, node: Syntax) -> bool {
        let Some(parent) = node.parent() else { return false };
        let kinds = pattern!(r"^(expression|return|break|continue|assignment|inc|dec)_statement$");
        let is_in_block = holds_statements(parent);

        let is_bare = is_in_block
            && (node.kind() == "assignment"
                || (self.grammar.has_bare_statements
                    && matches!(
                        node.kind(),
                        "call_expression" | "return_expression" | "unary_expression"
                    )));
        let is_placed = is_in_block
            || node.is_field(&["body", "consequence", "alternative"])
            || matches!(
                parent.kind(),
                "else_clause" | "case_statement" | "switch_case" | "switch_block_statement_group"
            );
        let before = self.source[..node.range().start].rsplit('\n').next().unwrap_or_default();
        let after = self.source[node.range().end..].trim_start_matches(' ');
        let is_alone = before.trim().is_empty() && !after.starts_with(';');
        (is_bare || (kinds.is_match(node.kind()) && is_placed))
            && (is_alone || !self.grammar.is_indented)
            && !pattern!(r#"^(['";]|super\()"#).is_match(node.text())
    }
}

/// Whether it is, or is a step on, something that is assigned to.
pub fn is_written(node: Syntax) -> bool {
    let is_step =
        |it: Syntax| pattern!(r"^(update_expression|(inc|dec)_statement)$").is_match(it.kind());
    let assigns = |it: Syntax| {
        is_assignment(it) || !it.kind().contains("binary") && it.kind() != "boolean_operator"
    };
    let Some(parent) = node.parent() else { return false };
    is_step(node) || is_step(parent) || (node.is_field(&["left"]) && assigns(parent))
}

fn is_condition(node: Syntax) -> bool {
    let whole = with_brackets(node);
    let is_bare_loop = whole.parent().is_some_and(|it| it.kind() == "for_statement")
        && whole.kind() == "binary_expression"
        && !whole.is_field(&["right", "update"]);
    whole.is_field(&["condition"]) || is_bare_loop
}
