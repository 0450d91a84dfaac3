//! Trees, and what graphs have and have not.

use crate::constraints::known::Known;
use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{Place, compare, illegible, shape};
use crate::constraints::token::Token;
use crate::vocabulary::Word::*;
use crate::vocabulary::{Meaning, look_up, wording};
use judge_base::text::pattern;
use judge_base::value::Type;
use judge_space::constraint::syntax::{Expr, Line, Name, Relation};

/// A list that may hold edges.
pub struct Edges {
    /// Two columns, or one list of rows.
    pub ends: Vec<Expr>,
    /// What the number of vertices may be, the likeliest first.
    counts: Vec<Expr>,
}

impl Edges {
    pub fn is_called_edges(&self) -> bool {
        self.ends
            .iter()
            .filter_map(Place::stem)
            .any(|name| wording!("name of edges").is_match(name))
    }

    /// The shape for each number of vertices.
    pub fn shapes(&self, name: &str, words: &[Expr]) -> Vec<Line> {
        let with = |count| shape(name, self.ends.iter().chain([count]).chain(words));
        self.counts.iter().map(with).collect()
    }

    /// Where an edge starts, and where it ends.
    fn vertices(&self) -> [Expr; 2] {
        match &self.ends[..] {
            [from, to] => [from.clone(), to.clone()],
            [rows] => [0, 1].map(|end| rows.at(Expr::word("i")).at(Expr::int(end))),
            _ => [illegible(), illegible()],
        }
    }
}

/// The likeliest first.
pub fn edge_lists(names: &Names) -> Vec<Edges> {
    let is_named =
        |value: &Expr, usual: &regex::Regex| value.stem().is_some_and(|it| usual.is_match(it));
    let mut counts = names.all(|known| known.kind.range().is_some() && known.row.is_none());
    counts.sort_by_key(|count| !is_named(count, wording!("name of a count of vertices")));
    counts.truncate(3);
    if !names.is_program && !counts.iter().any(|count| is_named(count, pattern!("^n$|^num"))) {
        let defined = names.document.names.iter().rev().filter(|name| *name == "n" || *name == "m");
        counts.splice(..0, defined.map(|name| Expr::word(name)));
    }
    let mut rows = names.tuples();
    rows.sort_by_key(|row| !is_named(&row[0], wording!("name of links")));
    let edges = |row: Vec<Expr>| {
        let mut counts = counts.clone();
        if !names.is_program {
            counts.push(row[0].length().offset(1));
        }
        let numbers = row.into_iter().filter(|it| names.of(it).is_some_and(Known::holds_integers));
        Edges { ends: numbers.take(2).collect(), counts }
    };
    rows.into_iter().map(edges).collect()
}

fn is_directed(names: &Names) -> bool {
    let says_so = |text: &str| {
        let mut starts =
            pattern!(r"\b\w|[^\x00-\x7f]").find_iter(text).map(|it| &text[it.start()..]);
        starts.any(|rest| matches!(look_up(rest), Some((Meaning::Word(Directed | Acyclic), _))))
    };
    names.document.texts().any(says_so)
}

/// What a clause says of a graph.
struct Said {
    is_tree: bool,
    is_simple: bool,
    is_connected: bool,
    is_acyclic: bool,
}

pub fn read(clause: &mut Predicate) {
    if read_binary_trees(clause) {
        return;
    }
    let denies = clause.mentions(Not);
    let is_edge_list = |token: &Token| {
        let name = token.term().and_then(|term| term.expr.stem());
        matches!(name.and_then(look_up), Some((Meaning::Word(Edge), _)))
    };
    let is_of_edges = (clause.mentions(Edge)
        && (clause.subjects.is_empty() || !clause.mentions(Length)))
        || clause.left().any(is_edge_list);
    let is_single =
        is_of_edges && clause.find(AtMost).is_some_and(|at| clause.is_number(at + 1, 1));
    let denies_repeats = denies && (clause.mentions(Duplicate) || clause.mentions(Same));
    let are_distinct = clause.has(Distinct) && !clause.is_introduction;
    let has_no_repeats = is_single || (is_of_edges && (denies_repeats || are_distinct));
    let said = Said {
        is_tree: (clause.has(Tree) && !denies && !clause.has(In))
            || (clause.topic.contains(&Tree) && clause.has(Valid)),
        is_simple: clause.has(Simple) || has_no_repeats,
        is_connected: clause.has(Connected) && !denies && !is_single,
        is_acyclic: clause.has(Acyclic) || (denies && clause.has(Cycle)),
    };
    let has_no_loops = denies && clause.has(Loop);
    if !said.is_tree && !has_no_loops && said.words().is_empty() {
        return;
    }
    let readings = said.readings(clause);
    if readings.iter().any(Readings::is_empty) {
        return;
    }
    // More than `connected` says: that directed edges lead everywhere, or how long the way is.
    let says_more = said.is_connected
        && !said.is_tree
        && !has_no_repeats
        && (is_directed(clause.names) || clause.has(AtMost));
    clause.said.extend(readings);
    clause.take(&[
        Tree, Simple, Connected, Acyclic, Cycle, Loop, Duplicate, Edge, Graph, Directed, Valid,
        Not, Or, Node, Means,
    ]);
    clause.take_where(is_edge_list);
    if said.is_connected || has_no_repeats {
        // "between each pair of cities" and "by some roads" add nothing.
        clause.take(&[Distinct, Same, Pair, Between, AtMost, AtLeast, May, To]);
        clause.take_where(|token| match token {
            Token::Term(term) => term.is_constant() && term.width() == 1,
            other => matches!(other, Token::Unknown(_)),
        });
    }
    clause.topic.clear();
    if says_more {
        clause.tokens.push(Some(Token::Word(Cycle)));
    }
}
impl Said {
    fn words(&self) -> Vec<Expr> {
        let all = [
            ("simple", self.is_simple),
            ("connected", self.is_connected),
            ("acyclic", self.is_acyclic),
        ];
        all.into_iter().filter(|(_, is_said)| *is_said).map(|(word, _)| Expr::word(word)).collect()
    }

    /// With no other word, it says only that there are no loops.
    fn lines(&self, edges: &Edges, is_directed: bool) -> Vec<Line> {
        let ([from, to], mut words) = (edges.vertices(), self.words());
        if self.is_tree {
            return edges.shapes("tree", &[]);
        } else if words.is_empty() {
            return vec![compare(&from, Relation::Unequal, &to).into()];
        }
        if is_directed {
            words.push(Expr::word("directed"));
        }
        let mut lines = edges.shapes("graph", &words);
        if !self.is_connected && !self.is_acyclic {
            lines.push(shape("distinct", [&from, &to]));
        } else if let ([lists], false) = (&edges.ends[..], self.is_acyclic || is_directed) {
            lines.push(shape("undirected", [lists, &Expr::word("connected")]));
        }
        lines
    }

    /// For each graph that the clause speaks of.
    fn readings(&self, clause: &Predicate) -> Vec<Readings> {
        let names = clause.names;
        let (all, is_directed) = (edge_lists(names), is_directed(names));
        let of_edges = |edges: &Edges| Readings::ranked_lines(self.lines(edges, is_directed));
        let subjects: Vec<Expr> =
            clause.subjects.iter().filter_map(|it| names.of(&it.expr)).map(Known::expr).collect();
        let named = all.iter().filter(|edges| edges.ends.iter().any(|end| subjects.contains(end)));
        let named: Vec<Readings> = named.map(of_edges).collect();
        if !named.is_empty() {
            return named;
        }
        let mut lines: Vec<Line> = all.iter().flat_map(|it| self.lines(it, is_directed)).collect();
        if self.is_tree {
            lines.extend(by_parents(names));
        }
        let mut readings = vec![Readings::ranked_lines(lines)];
        if let Some(second) = all.get(1)
            && names.document.texts().any(|text| wording!("two graphs").is_match(text))
        {
            readings.push(of_edges(second));
        }
        readings
    }
}

/// The ways to say that a list of parents is a tree.
fn by_parents(names: &Names) -> Vec<Line> {
    let is_parents = |known: &Known| {
        known.kind.depth() == 1 && known.holds_integers() && known.name.starts_with(['p', 'P'])
    };
    let mut lines = Vec::new();
    for parents in names.all(is_parents) {
        if names.is_program {
            // A parent that comes before its child makes a tree by itself.
            let place = Expr::from(Name { is_literal: true, ..Name::bare("i") });
            lines.push(
                compare(&parents.at(Expr::word("i")), Relation::AtMost, &place.offset(1)).into(),
            );
        }
        lines.push(shape("parents", [&parents]));
    }
    lines
}

/// Whether the clause is about binary trees, and so about no list of edges.
fn read_binary_trees(clause: &mut Predicate) -> bool {
    let names = clause.names;
    let mut trees = names.all(|known| known.kind == Type::TreeNode);
    if trees.is_empty() {
        return false;
    }
    let is_subject = |tree: &Expr| clause.subjects.iter().any(|subject| subject.expr == *tree);
    let is_named = trees.iter().any(is_subject);
    if is_named {
        trees.retain(is_subject);
    }
    let is_unnamed = clause.subjects.is_empty() && !clause.mentions(Edge);
    let is_of_tree = is_named || is_unnamed || clause.is_introduction;
    if is_of_tree && clause.take(&[Bst]) {
        clause.take(&[Valid, Tree]);
        // Some search trees hold a value twice.
        let ways = |tree| Readings::ranked_lines([shape("bst", [tree]), shape("sorted", [tree])]);
        clause.said.extend(trees.iter().map(ways));
    }
    is_of_tree || edge_lists(names).is_empty()
}
