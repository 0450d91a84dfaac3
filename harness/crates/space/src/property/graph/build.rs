//! Trees and graphs of the shapes that break solutions: paths, stars, caterpillars and random ones.

use super::{Edge, Graph};
use crate::constraint::MAX_CELLS;
use crate::generate::{Draft, EdgeOrder, Pattern, Random};
use crate::property::Property;
use judge_base::value::Value;
use std::collections::HashSet;

impl Graph {
    pub(super) fn build(&self, draft: &mut Draft, indices: &[usize]) {
        let view = draft.view(indices);
        let [from, to] = self.ends.each_ref().map(|ends| view.paths(ends));
        let Some(vertices @ 1..) = self.vertex_count(&view) else { return };
        if from.is_empty() {
            return;
        }
        let base =
            draft.model.stated_base(&self.places()).unwrap_or(draft.model.base(&self.places()));
        let edges = self.draw_edges(draft, vertices, from.len());
        for ((from, to), (a, b)) in from.iter().zip(&to).zip(edges) {
            if draft.evaluator.should_stop() {
                return;
            }
            let (a, b) = (base + a as i128, base + b as i128);
            draft.instance.set(from, Value::Int(a));
            draft.instance.set(to, Value::Int(b));
            // Lines like `u < v` fix which end comes first.
            if !self.directed && !draft.evaluator.domain(&draft.instance, from).contains(a) {
                draft.instance.set(from, Value::Int(b));
                draft.instance.set(to, Value::Int(a));
            }
        }
    }

    /// `count` edges on the vertices below `vertices`, or fewer if there cannot be so many.
    fn draw_edges(&self, draft: &mut Draft, vertices: usize, count: usize) -> Vec<Edge> {
        let mut edges = Vec::new();
        let order = draft.plan.profile.map(|profile| profile.edges);
        if self.connected || self.is_forest() || order.is_some() {
            let most = if order.is_some() { count + 1 } else { 4 * count + 4 };
            edges = tree(draft, if self.connected { vertices } else { vertices.min(most) });
            // However few the edges, a path ends at the last vertex.
            if order.is_some()
                && let Some((_, end)) = edges.last_mut()
            {
                *end = vertices - 1;
            }
            while edges.len() > count {
                edges.swap_remove(draft.choice(edges.len()));
            }
        }
        // Left as they are, the tree's edges all lead away from one vertex.
        if self.directed
            && self.connected
            && order.is_none()
            && !draft.is_enumerating()
            && draft.random.one_in(2)
        {
            relabel(&mut edges, vertices, false, draft.random);
            if self.acyclic {
                edges = edges.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
            }
        }
        if !self.is_forest() {
            self.add_edges(draft, &mut edges, vertices, count);
        }
        let is_shuffled = match order {
            _ if draft.is_enumerating() || vertices > MAX_CELLS => false,
            Some(order) => order == EdgeOrder::Shuffled,
            None => !draft.random.one_in(4),
        };
        if order == Some(EdgeOrder::FromLastVertex) {
            edges.reverse();
        } else if is_shuffled {
            relabel(&mut edges, vertices, self.directed, draft.random);
        }
        edges
    }

    /// Adds random edges until there are `count`.
    fn add_edges(&self, draft: &mut Draft, edges: &mut Vec<Edge>, vertices: usize, count: usize) {
        // An acyclic graph's edges all lead upwards, until the vertices are relabelled.
        let oriented =
            |a: usize, b: usize| if self.acyclic { (a.min(b), a.max(b)) } else { self.key((a, b)) };
        let mut used: HashSet<Edge> = edges.iter().copied().collect();
        let mut is_allowed = |(a, b): Edge| {
            let may_loop = !self.simple && !self.acyclic;
            (a != b || may_loop) && (!self.simple || used.insert((a, b)))
        };
        let evaluator = draft.evaluator;
        if self.simple && vertices.saturating_mul(vertices) < 8 * count {
            let pairs = (0..vertices * vertices).take_while(|_| !evaluator.should_stop());
            let all = pairs.map(|pair| oriented(pair / vertices, pair % vertices));
            let mut free: Vec<Edge> = all.filter(|&edge| is_allowed(edge)).collect();
            while edges.len() < count && !free.is_empty() {
                edges.push(free.swap_remove(draft.choice(free.len())));
            }
            return;
        }
        let attempts = if draft.is_enumerating() { count } else { 20 * count + 20 };
        for _ in 0..attempts {
            if edges.len() >= count || evaluator.should_stop() {
                break;
            }
            let edge = oriented(draft.choice(vertices), draft.choice(vertices));
            if is_allowed(edge) {
                edges.push(edge);
            }
        }
    }
}

fn relabel(edges: &mut [Edge], vertices: usize, is_directed: bool, random: &mut Random) {
    let mut labels: Vec<usize> = (0..vertices).collect();
    random.shuffle(&mut labels);
    random.shuffle(edges);
    for (a, b) in edges {
        let is_turned = !is_directed && random.one_in(2);
        (*a, *b) = if is_turned { (labels[*b], labels[*a]) } else { (labels[*a], labels[*b]) };
    }
}

/// Each vertex but the first, after its parent.
fn tree(draft: &mut Draft, vertices: usize) -> Vec<Edge> {
    let pattern = if draft.is_enumerating() {
        Pattern::Random
    } else {
        let chosen = draft.plan.profile.map(|profile| profile.tree).or(draft.plan.pattern);
        chosen.unwrap_or_else(|| Pattern::any(draft.random))
    };
    let mut parent = |vertex: usize| match pattern {
        Pattern::High | Pattern::Ascending | Pattern::Descending | Pattern::Special => vertex - 1,
        Pattern::Low | Pattern::Equal => 0,
        Pattern::Peak | Pattern::Valley => (vertex - 1) / 2,
        Pattern::Alternating | Pattern::Extremes => (vertex - 1) / 2 * 2,
        Pattern::Ties | Pattern::NearHigh => vertex - 1 - draft.choice(vertex.min(3)),
        _ => draft.choice(vertex),
    };
    (1..vertices).map(|vertex| (parent(vertex), vertex)).collect()
}
