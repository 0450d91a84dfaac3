//! What can be said of a whole collection, such as `sorted(a)` or `tree(edges, n)`.
//!
//! To add a property, copy `rotated.rs`, list it below, and give it cases in
//! `fixtures/property/NAME.txt`. The tests then try its check, its generation and its exported
//! validator against each other, and fail until it has those cases.

mod alphabet;
mod among;
mod balanced;
mod decimals;
mod disjoint;
mod distinct;
mod graph;
mod matches;
mod nonempty;
mod outside;
mod parents;
mod permutation;
mod present;
mod prime;
mod rearranged;
mod repeats;
mod rotated;
mod sorted;
mod undirected;

mod form;
mod operations;

pub use distinct::Distinct;
pub use form::{Call, Form, Reading, Subject};
pub use matches::Automaton;
pub use prime::prime_at_most;
pub use sorted::Sorted;

use crate::constraint::{Condition, Consequence, Edit, Model, Place, Rule, Term, View};
use crate::generate::Draft;
use crate::shrink::Shrinker;
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

const ALL: &[fn() -> Vec<Form>] = &[
    distinct::Distinct::forms,
    sorted::Sorted::forms,
    permutation::Permutation::forms,
    rearranged::Rearranged::forms,
    alphabet::forms,
    graph::Graph::forms,
    matches::Matches::forms,
    balanced::Balanced::forms,
    rotated::Rotated::forms,
    disjoint::Disjoint::forms,
    parents::Parents::forms,
    undirected::Undirected::forms,
    nonempty::NonEmpty::forms,
    present::Present::forms,
    repeats::Repeats::forms,
    prime::Prime::forms,
    decimals::Decimals::forms,
    among::Among::forms,
    outside::Outside::forms,
];

/// The first five methods are all that a property needs. The others make its inputs better.
pub trait Property: Comparable + Debug + Send + Sync {
    /// The ways to write it.
    fn forms() -> Vec<Form>
    where
        Self: Sized;

    /// The collections that it is about. Where the first is absent, it holds.
    fn places(&self) -> Vec<&Place>;

    /// What is wrong, if anything.
    fn fault(&self, view: &View) -> Option<String>;

    /// Changes as little as it can so that the property holds, and nothing where it does already:
    /// then every input that has it can be generated. False if it is out of reach.
    fn mend(&self, edit: &mut Edit) -> bool;

    fn export(&self, model: &Model) -> Python;

    fn stage(&self) -> Stage {
        Stage::Values
    }

    /// Gives the property to values that have just been drawn.
    fn impose(&self, draft: &mut Draft, indices: &[usize]) {
        let salt = draft.salt();
        self.mend(&mut Edit { salt, ..draft.edit(indices) });
    }

    /// The ranges that its elements and their number must keep to.
    fn consequences(&self, _model: &Model) -> Vec<Consequence> {
        Vec::new()
    }

    /// Notes in its slots what helps to draw values that nearly have it already.
    fn mark_slots(&self, _model: &mut Model) {}

    /// Set where its elements are numbers from 0 or 1 up to this count, and need no other bound.
    fn numbers_up_to(&self) -> Option<Term> {
        None
    }

    /// Whether that count is a size, whose positions the elements point at.
    fn elements_are_pointers(&self) -> bool {
        false
    }

    /// Tries smaller inputs that deleting elements and lowering values would not reach.
    fn shrink(&self, _shrinker: &mut Shrinker, _rule: &Rule) {}
}

/// The order in which rules are imposed on a variable. Each keeps what the earlier ones achieved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Sums,
    /// Replaces all the values.
    Structure,
    Repeats,
    Order,
    Values,
    Counts,
}

/// A property's check in an exported validator.
pub struct Python {
    /// Its first function is the check. That takes `fields` and an `At` of `export/validator.py`.
    pub source: &'static str,
    pub fields: serde_json::Value,
}

/// Equality between properties whose types are not known. Deriving `PartialEq` gives it.
pub trait Comparable: Any {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: Any + PartialEq> Comparable for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[derive(Debug, Clone)]
pub struct AnyProperty(Arc<dyn Property>);

impl AnyProperty {
    pub fn downcast<T: Property>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl std::ops::Deref for AnyProperty {
    type Target = dyn Property;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for AnyProperty {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0 as &dyn Any)
    }
}

impl<T: Property> From<T> for Condition {
    fn from(property: T) -> Self {
        Self::Has(AnyProperty(Arc::new(property)))
    }
}
