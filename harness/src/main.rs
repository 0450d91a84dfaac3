//! judge: a local online judge. docs/architecture.md explains the layers.
#![deny(unsafe_code)]

mod build;
mod check;
mod cli;
mod compare;
mod constraint;
mod execute;
mod files;
mod generate;
mod language;
mod process;
mod progress;
mod project;
mod report;
mod run;
mod shrink;
mod statement;
mod suite;
mod text;
mod value;
mod verdict;

fn main() -> std::process::ExitCode {
    process::serve_if_asked();
    let status = cli::main();
    process::shut_down();
    (status as u8).into()
}
