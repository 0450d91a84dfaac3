//! The constraint language. One [`Model`] validates inputs, and tells a generator and a shrinker
//! what each number may be.
//!
//! Inside a model an input is an [`Instance`]: nested lists of numbers. A string is a list of code
//! points, a boolean is 0 or 1, and a tree is two lists (see `trees`). A *cell* is any node of an
//! instance; its number is its value, or for a list its length. Cells that the constraints treat
//! alike share a [`Slot`].
//!
//! `build` runs the pipeline: `syntax` parses the lines, `layout` or the parameters give the
//! variables, `resolve` makes rules, and `analysis` finds each slot's range. `evaluate` then checks
//! and repairs instances.

mod analysis;
mod answer;
mod build;
mod components;
mod design;
mod evaluate;
mod instance;
mod layout;
mod model;
mod observe;
mod range;
mod resolve;
mod rule;
mod slot;
mod source;
pub mod syntax;
mod trees;
mod variable;

pub use answer::{ANSWER, answer_of_text};
pub use build::Declaration;
pub use design::{Design, Operation};
pub use evaluate::Evaluator;
pub use instance::{Instance, MAX_CELLS, Path};
pub use layout::guess_layouts;
pub use model::{Flaw, Model};
pub use range::Range;
pub use slot::{Kind, Slot};
pub use source::Source;
pub use variable::Variable;

pub(crate) use analysis::Consequence;
pub(crate) use components::Components;
pub(crate) use evaluate::{Edit, View};
pub(crate) use instance::{fingerprint, fingerprints};
pub(crate) use range::Knowledge;
pub(crate) use resolve::Scope;
pub(crate) use rule::{Condition, Operator, Place, Relation, Rule, Step, Term, Total};
