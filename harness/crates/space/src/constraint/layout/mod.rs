//! The layout of a stdio input, as the `input` setting gives it line by line.

mod format;
mod guess;
mod parse;
mod read;
mod rows;
mod write;

pub use guess::guess_layouts;
pub use rows::Layout;
