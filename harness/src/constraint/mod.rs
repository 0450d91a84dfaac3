//! The constraint language. One [`Model`] validates inputs, and tells a generator and a shrinker
//! what each number may be.
//!
//! Inside a model an input is an [`Instance`]: nested lists of numbers. A string is a list of code
//! points, a boolean is 0 or 1, and a tree is two lists (see `trees`). A *cell* is any node of an
//! instance; its number is its value, or for a list its length. Cells that the constraints treat
//! alike share a [`Slot`].

mod bounds;
mod design;
mod evaluate;
mod explain;
mod infer;
mod instance;
mod layout;
mod lex;
mod model;
mod observe;
mod parse;
mod range;
mod relations;
mod repair;
mod resolve;
mod rule;
mod shapes;
mod sizes;
mod slots;
mod source;
mod syntax;
mod trees;

pub use design::{Design, Operation};
pub use instance::{Instance, Path};
pub use layout::guess_layouts;
pub use model::{Declaration, Flaw, Model};
pub use range::Range;
pub use rule::{Graph, Place, Test};
pub use shapes::Components;
pub use slots::{Kind, Slot};
pub use source::Source;

/// The most numbers that judge puts into one input of its own making.
pub const MAX_CELLS: usize = 4_000_000;
