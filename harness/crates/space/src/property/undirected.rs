//! `undirected(g)`: adjacency lists in which every edge is listed from both ends. They may be
//! `connected` too.

use super::{Call, Form, Property, Python, Reading};
use crate::constraint::{Components, Edit, Model, Place, Scope, View};
use judge_base::value::Value;
use serde_json::json;
use std::collections::HashSet;

#[derive(Debug, PartialEq)]
pub struct Undirected {
    lists: Place,
    connected: bool,
}

fn read(scope: &mut Scope, call: Call) -> Reading {
    let ([lists], words) = call.split_words(&["connected"]) else { return Ok(None) };
    let lists = scope.collection(lists, call.at)?;
    if scope.type_at(&lists).depth() != 1 {
        return Ok(None);
    }
    Ok(Some(vec![Undirected { lists, connected: !words.is_empty() }.into()]))
}

impl Undirected {
    /// The vertices count from 1 where the lines allow no 0.
    fn base(&self, model: &Model) -> i128 {
        model.stated_base(&[&self.lists.each()]).unwrap_or(0)
    }

    /// As the lists have them. None if a neighbour is no vertex.
    fn edges(&self, view: &View) -> Option<Vec<(usize, usize)>> {
        let (lists, base) = (view.values(&self.lists), self.base(view.model));
        let mut edges = Vec::new();
        for (from, list) in lists.iter().enumerate() {
            for to in list.items() {
                let to =
                    usize::try_from(to.as_int()? - base).ok().filter(|&to| to < lists.len())?;
                edges.push((from, to));
            }
        }
        Some(edges)
    }

    /// Edges that would join the parts, where it must be connected.
    fn bridges(&self, view: &View, edges: &[(usize, usize)]) -> Vec<(usize, usize)> {
        if !self.connected {
            return Vec::new();
        }
        let count = view.values(&self.lists).len();
        let mut components = Components::new(count);
        for &(from, to) in edges {
            components.join(from, to);
        }
        let neighbours = (1..count).map(|vertex| (vertex - 1, vertex));
        neighbours.filter(|&(from, to)| components.join(from, to)).collect()
    }
}

/// Each list that lacks a neighbour, with that neighbour.
fn unmirrored(edges: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut listed: HashSet<(usize, usize)> = edges.iter().copied().collect();
    edges.iter().map(|&(from, to)| (to, from)).filter(|&edge| listed.insert(edge)).collect()
}

impl Property for Undirected {
    fn forms() -> Vec<Form> {
        vec![Form::new("undirected", "undirected(lists, connected)", read)]
    }

    fn places(&self) -> Vec<&Place> {
        vec![&self.lists]
    }

    fn fault(&self, view: &View) -> Option<String> {
        let reason = match self.edges(view) {
            None => "a neighbour is not a vertex",
            Some(edges) if !unmirrored(&edges).is_empty() => "an edge is listed from one end only",
            Some(edges) if !self.bridges(view, &edges).is_empty() => "it is not connected",
            Some(_) => return None,
        };
        Some(reason.to_owned())
    }

    fn mend(&self, edit: &mut Edit) -> bool {
        let view = edit.view();
        let Some(mut edges) = self.edges(&view) else { return false };
        let mut missing = self.bridges(&view, &edges);
        edges.extend(&missing);
        missing.extend(unmirrored(&edges));
        let (paths, base) = (view.paths(&self.lists), self.base(view.model));
        for (from, to) in missing {
            let Some(list) = edit.instance.list_mut(&paths[from]) else { return false };
            list.push(Value::Int(base + to as i128));
        }
        true
    }

    fn export(&self, model: &Model) -> Python {
        let Self { lists, connected } = self;
        let fields = json!({ "lists": lists, "base": self.base(model), "connected": connected });
        Python { source: PYTHON, fields }
    }
}

const PYTHON: &str = r#"
def is_undirected(rule: Any, at: At) -> bool:
    lists = dict(enumerate(at.values(rule["lists"]), rule["base"]))
    listed = {(vertex, other) for vertex, neighbours in lists.items() for other in neighbours}
    if not all((b, a) in listed for a, b in listed):
        return False
    waiting = list(lists)[:1]
    while waiting:
        waiting.extend(lists.pop(waiting.pop(), []))
    return not (rule["connected"] and lists)
"#;
