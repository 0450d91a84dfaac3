//! Small helpers over tree-sitter, shared by every language's outline.

use std::collections::HashSet;
use std::ops::Range;
use tree_sitter::{Node, Parser, Tree};

pub struct Parsed<'a> {
    tree: Tree,
    source: &'a str,
}

impl<'a> Parsed<'a> {
    pub fn new(grammar: impl Into<tree_sitter::Language>, source: &'a str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).expect("the grammar matches the library");
        Self { tree: parser.parse(source, None).expect("parsing is never cancelled"), source }
    }

    pub fn root(&self) -> Syntax<'_> {
        Syntax { node: self.tree.root_node(), source: self.source }
    }

    /// The source with its comments blanked.
    pub fn code(&self) -> String {
        let comments = self.root().descendants().filter(|node| node.kind().ends_with("comment"));
        blank(self.source, comments.map(|comment| comment.range()))
    }
}

/// A node together with its text.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    node: Node<'a>,
    source: &'a str,
}

impl<'a> Syntax<'a> {
    fn wrap(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.range()).unwrap_or_default()
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn line(self) -> usize {
        self.node.start_position().row + 1
    }

    pub fn is_broken(self) -> bool {
        self.node.has_error()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.node.child_by_field_name(name).map(|node| self.wrap(node))
    }

    /// The text of a field, or nothing.
    pub fn text_of(self, field: &str) -> &'a str {
        self.field(field).map_or("", Self::text)
    }

    /// The text from this node's start to a field's.
    pub fn text_before(self, field: &str) -> &'a str {
        let end = self.field(field).map_or(self.range().end, |field| field.range().start);
        self.source.get(self.range().start..end).unwrap_or_default()
    }

    pub fn previous(self) -> Option<Self> {
        self.node.prev_named_sibling().map(|node| self.wrap(node))
    }

    /// The named children but comments.
    pub fn children(self) -> Vec<Self> {
        let mut cursor = self.node.walk();
        let children = self.node.named_children(&mut cursor).map(|node| self.wrap(node));
        children.filter(|child| !child.kind().ends_with("comment")).collect()
    }

    /// The keywords and marks among its children.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let children: Vec<Node> = self.node.children(&mut self.node.walk()).collect();
        children.into_iter().filter(|node| !node.is_named()).map(move |node| self.wrap(node))
    }

    pub fn parent(self) -> Option<Self> {
        self.node.parent().map(|node| self.wrap(node))
    }

    /// From its parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Whether it is its parent's field of one of these names.
    pub fn is_field(self, names: &[&str]) -> bool {
        let mut fields = names.iter().filter_map(|name| self.parent()?.field(name));
        fields.any(|field| field.node == self.node)
    }

    pub fn children_of(self, field: &str) -> Vec<Self> {
        self.field(field).map(Self::children).unwrap_or_default()
    }

    /// This node and all below it, except below those that `enter` refuses.
    pub fn walk(self, enter: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if next.node == self.node || enter(next) {
                let first = pending.len();
                pending.extend(
                    next.node.named_children(&mut next.node.walk()).map(|node| self.wrap(node)),
                );
                pending[first..].reverse();
            }
            Some(next)
        })
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.walk(|_| true)
    }

    pub fn identifiers(self) -> HashSet<String> {
        self.descendants()
            .filter(|node| node.kind().ends_with("identifier"))
            .map(|node| node.text().to_owned())
            .collect()
    }

    /// The names of the functions that are called below this node.
    pub fn calls(self) -> HashSet<String> {
        let callees = self.descendants().filter_map(|node| match node.kind() {
            "call" | "call_expression" => node.field("function"),
            "method_invocation" => node.field("name"),
            _ => None,
        });
        callees
            .filter_map(|callee| {
                callee.text().rsplit(['.', ':', '>']).next().map(|name| name.trim().to_owned())
            })
            .collect()
    }
}

/// Turns the ranges into spaces, so that lines and offsets stay as they are.
pub fn blank(source: &str, ranges: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = source.as_bytes().to_vec();
    for range in ranges {
        bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
}

/// Writes out the type aliases in `text`.
pub fn expand(text: &str, aliases: &[(String, String)]) -> String {
    const MOST_ROUNDS: usize = 4;
    const LONG_ENOUGH: usize = 1000;
    let mut text = text.to_owned();
    for _ in 0..MOST_ROUNDS {
        let meaning = |word: &regex::Captures| {
            let alias = aliases.iter().find(|(name, _)| *name == word[0]);
            alias.map_or_else(|| word[0].to_owned(), |(_, meaning)| meaning.clone())
        };
        if text.len() < LONG_ENOUGH {
            text = judge_base::text::pattern!(r"\w+").replace_all(&text, meaning).into_owned();
        }
    }
    text
}

/// Splits `Outer<inner>` in two, without the path in front of `Outer`.
pub fn split_generic(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let (outer, inner) = text.strip_suffix(close)?.split_once(open)?;
    Some((outer.rsplit(['.', ':']).next()?.trim(), inner.trim()))
}
