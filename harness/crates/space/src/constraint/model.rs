//! A problem's variables and rules.

use super::answer::AnswerRule;
use super::layout::Layout;
use super::rule::Rule;
use super::variable::Variable;
use super::{Design, Slot};
use judge_base::text::Fault;

/// Why a declaration gives no model. Lines are numbered through the constraints, then the layout.
#[derive(Debug)]
pub enum Flaw {
    Line(usize, Fault),
    Contradiction {
        subject: String,
        lines: Vec<usize>,
    },
    /// The least input that the lines allow has more cells than judge makes.
    TooLarge {
        subject: String,
        lines: Vec<usize>,
    },
    Unsupported(String),
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub(crate) rules: Vec<Rule>,
    pub(super) answer_rules: Vec<AnswerRule>,
    pub slots: Vec<Slot>,
    /// The numbers that no line bounds, for which the cases or a default stand in.
    pub open_ends: Vec<String>,
    pub lines: Vec<String>,
    pub(super) size_slots: Vec<usize>,
    pub(super) roots: Vec<usize>,
    pub(crate) layout: Option<Layout>,
    pub(super) design: Option<Design>,
    pub(super) parameter_count: usize,
    /// How many of the first `lines` are constraints.
    pub(super) constraint_count: usize,
}

impl Model {
    /// Which row of the layout reads a variable. A design's calls are all one row.
    pub fn row_of(&self, variable: usize) -> usize {
        let mut rows = self.layout.iter().flat_map(|layout| &layout.rows);
        rows.position(|row| row.items.iter().any(|item| item.variable == variable)).unwrap_or(0)
    }

    /// The variable that holds a design's methods.
    pub(crate) fn calls(&self) -> Option<usize> {
        self.design.as_ref().map(Design::first_column)
    }

    /// A variable's slots follow its root.
    pub(crate) fn variable_of(&self, slot: usize) -> usize {
        self.roots.partition_point(|&root| root <= slot) - 1
    }

    pub fn is_design(&self) -> bool {
        self.design.is_some()
    }

    /// Without those that judge adds for itself.
    pub fn written_variables(&self) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(|variable| !variable.name.contains('#'))
    }
}
