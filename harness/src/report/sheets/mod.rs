//! Each job's result as a sheet.

mod bench;
mod mutate;
mod regress;
mod run;
mod stress;
mod suite;
mod why;

pub use bench::sheet as bench;
pub use mutate::sheet as mutate;
pub use regress::sheet as regress;
pub use run::sheet as run;
pub use stress::sheet as stress;
pub use suite::{audit, generated};
pub use why::sheet as why;
