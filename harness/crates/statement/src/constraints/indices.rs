//! Constraints count from 0, and most statements of programs from 1.
//!
//! A line is built with its indices as the statement counts them. Here all the uses of each are
//! moved at once, so that none can be left behind.

use super::known::Known;
use super::names::Names;
use super::readings::{Reading, Readings};
use super::term::illegible;
use judge_space::constraint::syntax::{Claim, Expr, Line, Name, Operator};
use std::collections::HashMap;

pub fn from_zero(readings: &Readings, names: &Names) -> Readings {
    let moved = |Reading { lines, rank }: &Reading| Reading {
        lines: lines.iter().flat_map(|line| moved_lines(line, names)).collect(),
        rank: *rank,
    };
    Readings { all: readings.all.iter().map(moved).collect() }
}

/// Claims whose indices move by different amounts cannot share a guard, and then get a line each.
fn moved_lines(line: &Line, names: &Names) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for claim in &line.claims {
        let own = Line { claims: vec![claim.clone()], guards: line.guards.clone() };
        let shift = Shift::of(&own, names);
        let own = own.map(&|expr| shift.moved(expr));
        match lines.last_mut() {
            Some(last) if last.guards == own.guards => last.claims.extend(own.claims),
            _ => lines.push(own),
        }
    }
    lines
}

struct Shift<'a> {
    names: &'a Names<'a>,
    /// For each index, the number of the first element of the list that it ranges over. None where
    /// that differs from row to row: then the index can only stand for every cell of those rows.
    firsts: HashMap<String, Option<i128>>,
}

impl<'a> Shift<'a> {
    fn of(line: &Line, names: &'a Names) -> Self {
        let mut firsts = HashMap::new();
        for name in line.names() {
            let Some(variable) = names.variable(&name.name) else { continue };
            for (depth, step) in name.steps.iter().enumerate() {
                if let Some(index) = ranging_index(step, names) {
                    firsts.entry(index.to_owned()).or_insert(first(variable, depth, names));
                }
            }
        }
        Self { names, firsts }
    }

    fn moved(&self, expr: &Expr) -> Expr {
        let all = |items: &[Expr]| items.iter().map(|item| self.moved(item)).collect();
        match expr {
            Expr::Constant(_) => expr.clone(),
            Expr::Name(name) => self.name(name),
            Expr::Binary(operator, left, right) => {
                let (new_left, new_right) = (self.moved(left), self.moved(right));
                let is_moved = new_left != **left || new_right != **right;
                let ((first, own), (second, other)) =
                    (new_left.split_offset(), new_right.split_offset());
                let sum = Expr::binary(*operator, first.clone(), second.clone());
                // `i + 1 + (j + 1)` reads better as `i + j + 2`.
                match operator {
                    Operator::Add if is_moved => sum.offset(own + other),
                    Operator::Subtract if is_moved => sum.offset(own - other),
                    _ => Expr::binary(*operator, new_left, new_right),
                }
            }
            Expr::Call(function, arguments, at) => {
                Expr::Call(function.clone(), all(arguments), *at)
            }
            Expr::Tuple(items, at) => Expr::Tuple(all(items), *at),
            Expr::Count(claim, at) => {
                Expr::Count(Box::new(Claim::map(claim, &|side| self.moved(side))), *at)
            }
        }
    }

    fn name(&self, name: &Name) -> Expr {
        let mut moved = Name { is_literal: false, ..name.clone() };
        if let Some(list) = self.names.variable(&name.name) {
            for (depth, step) in moved.steps.iter_mut().enumerate() {
                *step = match (ranging_index(step, self.names), first(list, depth, self.names)) {
                    (Some(_), Some(first)) => self.moved(step).offset(-first),
                    (Some(index), None) if self.firsts[index].is_none() => step.clone(),
                    (_, None) => illegible(),
                    // Any other step was counted from 0 when it was scanned.
                    (None, Some(_)) => self.moved(step),
                };
            }
        }
        match self.firsts.get(&name.name) {
            Some(first) if name.steps.is_empty() && !name.is_literal => {
                first.map_or_else(illegible, |first| Expr::from(moved).offset(first))
            }
            _ => moved.into(),
        }
    }
}

fn first(list: &Known, depth: usize, names: &Names) -> Option<i128> {
    if list.origin.is_staggered && depth == 1 { None } else { Some(names.first(list, depth)) }
}

/// The index of a step such as `i` or `i + 1`.
fn ranging_index<'e>(step: &'e Expr, names: &Names) -> Option<&'e str> {
    let (index, _) = step.split_offset();
    index.as_word().filter(|word| names.variable(word).is_none())
}
