//! The variables of a source, and a guess at what each expression holds. A wrong guess costs only an
//! edit that the compiler refuses, or that crashes.

use crate::mutation::slips::OPERATIONS;
use judge_base::text::pattern;
use judge_languages::syntax::{Syntax, has_word};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub struct Variable<'a> {
    pub name: &'a str,
    /// As the source spells it. Empty where it does not.
    pub kind: String,
    /// Whether it is ever indexed, or asked for a member.
    pub is_collection: bool,
    pub declared_at: usize,
    visible_in: Range<usize>,
}

pub struct Scope<'a> {
    variables: Vec<Variable<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    declarations: HashSet<usize>,
    /// The source's own functions, and the type of what each returns.
    functions: HashMap<&'a str, &'a str>,
}

fn is_declaration(name: Syntax) -> bool {
    let Some(parent) = name.parent() else { return false };
    let declares = pattern!(
        r"declarator$|^(field_|parameter_|variable_|let_)?declaration$|parameters?$|^var_spec$",
        r"|^(pattern_list|(tuple|list|array|mut)_pattern)$"
    );
    if name.is_field(&["value", "right", "size", "type", "default_value"]) {
        return false;
    }
    match parent.kind() {
        "function_declarator" => false,
        "expression_list" => {
            let defines =
                |it: Syntax| matches!(it.kind(), "short_var_declaration" | "range_clause");
            parent.is_field(&["left"]) && parent.parent().is_some_and(defines)
        }
        // Only Python's assignment declares, and only it has this field's twin `right`.
        "assignment" => name.is_field(&["left"]) && parent.field("operator").is_none(),
        kind if kind.starts_with("for_") || kind == "enhanced_for_statement" => {
            name.is_field(&["left", "name", "pattern", "declarator"])
        }
        kind => declares.is_match(kind),
    }
}

fn written_type(name: Syntax) -> String {
    let mut brackets = String::new();
    for around in name.ancestors().take(4) {
        if matches!(around.kind(), "array_declarator" | "pointer_declarator") {
            brackets += "[]";
        }
        brackets += around.text_of("dimensions");
        let beside = around.children().into_iter().find(|it| it.kind() == "user_type");
        if let Some(kind) = around.field("type").or(beside) {
            let is_inferred = matches!(kind.text(), "auto" | "var");
            return if is_inferred {
                String::new()
            } else {
                kind.text().replace(' ', "") + &brackets
            };
        }
        if !pattern!(r"declarator$|pattern$").is_match(around.kind()) {
            break;
        }
    }
    String::new()
}

/// The part of the source in which a name means this declaration.
fn reach(name: Syntax, is_indented: bool) -> Range<usize> {
    let functions = pattern!(
        r"^(function_(definition|declaration|item|expression)|(method|constructor)_(declaration|definition))$",
        r"|lambda|closure_expression|arrow_function|func_literal|comprehension|generator_expression"
    );
    let blocks = pattern!(r"block$|compound_statement|_body$|declaration_list$|^(enhanced_)?for_");
    let is_scope = |it: &Syntax| {
        !it.kind().ends_with("parameters")
            && !it.kind().ends_with("_clause")
            && (functions.is_match(it.kind()) || (!is_indented && blocks.is_match(it.kind())))
    };
    let Some(scope) = name.ancestors().find(is_scope) else { return 0..usize::MAX };
    let is_whole =
        pattern!(r"class_body|declaration_list|comprehension|generator").is_match(scope.kind());
    // A variable's own first value cannot use it.
    let own_value = name.parent().and_then(|it| it.field("value").or(it.field("right")));
    let start = own_value.unwrap_or(name).range().end;
    if is_whole { scope.range() } else { start..scope.range().end }
}

fn is_numeric(kind: &str) -> bool {
    pattern!(r"(?i)\b((unsigned)?(long)*(int(eger|\d+(_t)?)?|long|ll)|double|float|size_t|[iuf](\d\d|size)|number)(Array)?\b")
        .is_match(kind)
}

/// How many indices lead to one of its values.
fn depth(kind: &str) -> usize {
    kind.matches(['[', '<']).count()
        + kind.matches("Array").count().min(usize::from(!kind.contains('<')))
}

pub fn is_subscript(node: Syntax) -> bool {
    matches!(
        node.kind(),
        "subscript" | "subscript_expression" | "array_access" | "index_expression"
    )
}

pub fn is_number_literal(node: Syntax) -> bool {
    node.children().is_empty()
        && node.text().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
}

/// The name of the function that a call calls, without what it belongs to.
pub fn callee<'a>(node: Syntax<'a>) -> Option<&'a str> {
    if !matches!(node.kind(), "call" | "call_expression" | "method_invocation") {
        return None;
    }
    let function = node.field("name").or(node.children().first().copied())?;
    function.text().rsplit(['.', ':', '>']).next()
}

/// A binary operation's two sides, and the sign between them.
pub fn sides<'a>(node: Syntax<'a>) -> Option<[Syntax<'a>; 3]> {
    let [left, right] = node.children()[..] else { return None };
    let is_operation = OPERATIONS.contains(&node.kind()) || node.kind().contains("assignment");
    if is_operation { Some([left, node.tokens().next()?, right]) } else { None }
}

impl<'a> Scope<'a> {
    pub fn new(root: Syntax<'a>, is_indented: bool) -> Self {
        let uses = pattern!(r"(\w+)(?:\[|\.[A-Za-z]|->)|len\((\w+)\)|\bin +(\w+)\s*[:\])]")
            .captures_iter(root.text());
        let collections: HashSet<&str> = uses.map(|found| found.extract::<1>().1[0]).collect();
        let mut scope = Self {
            variables: Vec::new(),
            by_name: HashMap::new(),
            declarations: HashSet::new(),
            functions: HashMap::new(),
        };
        for node in root.descendants() {
            if pattern!(r"^(function_(definition|declaration|item)|method_declaration)$")
                .is_match(node.kind())
            {
                let name =
                    node.field("name").or_else(|| node.field("declarator")?.field("declarator"));
                scope.functions.extend(name.map(|name| (name.text(), node.text_of("type"))));
            } else if matches!(node.kind(), "identifier" | "field_identifier")
                && is_declaration(node)
            {
                let name = node.text();
                scope.declarations.insert(node.range().start);
                scope.by_name.entry(name).or_default().push(scope.variables.len());
                scope.variables.push(Variable {
                    name,
                    kind: written_type(node),
                    is_collection: collections.contains(name),
                    declared_at: node.range().start,
                    visible_in: reach(node, is_indented),
                });
            }
        }
        scope
    }

    pub fn declares(&self, name: Syntax) -> bool {
        self.declarations.contains(&name.range().start)
    }

    /// None where the node is no use of a variable.
    pub fn variable(&self, name: Syntax) -> Option<&Variable<'a>> {
        let is_member = name.is_field(&["name", "field", "attribute", "property", "function"]);
        if name.kind() != "identifier" || is_member {
            return None;
        }
        let all = self.by_name.get(name.text())?.iter().map(|&place| &self.variables[place]);
        let visible = all.filter(|it| it.visible_in.contains(&name.range().start));
        visible.min_by_key(|it| it.visible_in.len())
    }

    /// One of each name, those that are mentioned nearest to the node first.
    pub fn visible_at(&self, node: Syntax, source: &str) -> Vec<&Variable<'a>> {
        const NEARBY: usize = 400;
        let at = node.range().start;
        let mut visible: Vec<&Variable> = self
            .variables
            .iter()
            .filter(|it| it.visible_in.contains(&at) && it.name != "_")
            .collect();
        visible.sort_by_key(|it| (it.name, it.visible_in.len()));
        visible.dedup_by_key(|it| it.name);
        let around = source.floor_char_boundary(at.saturating_sub(NEARBY))
            ..source.ceil_char_boundary(at + NEARBY);
        visible.sort_by_cached_key(|it| {
            (!has_word(&source[around.clone()], it.name), it.declared_at.abs_diff(at))
        });
        visible
    }

    /// The variable that a name or its subscripts begin with, and how many subscripts there are.
    pub fn indexed(&self, mut node: Syntax) -> Option<(&Variable<'a>, usize)> {
        let mut indices = 0;
        while is_subscript(node) {
            let parts = node.children();
            if parts.last()?.kind() == "slice" {
                return None;
            }
            (node, indices) = (parts[0], indices + 1);
        }
        Some((self.variable(node)?, indices))
    }

    pub fn is_number(&self, node: Syntax) -> bool {
        if let Some((variable, indices)) = self.indexed(node) {
            let is_indexed_again = node
                .parent()
                .is_some_and(|it| is_subscript(it) && it.range().start == node.range().start);
            return match variable.kind.as_str() {
                "" => !is_indexed_again && (indices > 0 || !variable.is_collection),
                kind => is_numeric(kind) && depth(kind) == indices,
            };
        }
        if let Some(name) = callee(node) {
            let counts = pattern!(
                r"^(length|size|len|(next|parse|to)(Int|Long)|abs|min|max|sum|int|ord|count|index(Of)?|bisect\w*|gcd|isqrt)$"
            );
            let is_own = |kind: &&str| kind.is_empty() || (is_numeric(kind) && depth(kind) == 0);
            return counts.is_match(name) || self.functions.get(name).is_some_and(is_own);
        }
        if let Some([left, sign, right]) = sides(node) {
            return match sign.text() {
                "+" | "*" | "%" => self.is_number(left) && self.is_number(right),
                other => ["-", "/", "//", "**"].contains(&other),
            };
        }
        match (node.kind(), &node.children()[..]) {
            ("parenthesized_expression", [inner]) => self.is_number(*inner),
            ("cast_expression" | "type_cast_expression", _) => is_numeric(node.text_of("type")),
            ("unary_expression" | "unary_operator", _) => node.text().starts_with('-'),
            _ => {
                is_number_literal(node)
                    || pattern!(r"^[\w\[\]]+\.(length|size)$").is_match(node.text())
            }
        }
    }
}

impl Variable<'_> {
    /// Whether it could stand where the other does.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_small = |it: &Self| it.kind == "int";
        self.name != other.name
            && (self.kind == other.kind || (is_small(self) && other.kind == "long"))
            && (!self.kind.is_empty() || self.is_collection == other.is_collection)
    }

    pub fn is_small_integer(&self) -> bool {
        ["", "int", "Int", "usize", "i32", "number"].contains(&self.kind.as_str())
            && !self.is_collection
    }
}
