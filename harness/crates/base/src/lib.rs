//! What every part of judge shares: text, files, values, verdicts, the sites and statistics.
//!
//! It knows no project, language or constraint, starts no process and prints nothing.

pub mod files;
pub mod hint;
pub mod input_format;
pub mod interrupt;
pub mod progress;
pub mod site;
pub mod statistics;
pub mod text;
pub mod value;
pub mod verdict;
