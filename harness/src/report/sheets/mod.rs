//! Each job's result as a sheet.

mod run;

pub use run::sheet as run;
mod suite;
pub use suite::{audit, generated};
