//! Small edits to a source, many of them in one build. `mutate` puts slips in, and `why` takes them out.
//!
//! `slips` and `mends` say which edits there are, `spots` where a build can choose among them,
//! `schema` writes them all into one source, and `mutant` builds and runs that.

mod edit;
mod mends;
mod mutant;
mod schema;
mod slips;
mod spots;

pub use edit::{Edit, Edits};
pub use mends::{Hints, Mends};
pub use mutant::{Mutant, Mutants, Steps, grammar_of};
pub use slips::Slips;
pub use spots::{Spot, Spots};
