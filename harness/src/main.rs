//! judge: a local online judge. docs/architecture.md explains the layers.

mod bench;
mod build;
mod cli;
mod compare;
mod debug;
mod execute;
mod export;
#[cfg(test)]
mod fuzz;
mod helper;
mod inputs;
mod judging;
mod mutate;
mod mutation;
mod oracle;
mod project;
mod regress;
mod report;
mod run;
mod search;
mod stress;
mod suite;
mod timing;
mod why;

fn main() -> std::process::ExitCode {
    judge_sandbox::serve_if_asked();
    project::probe::serve_if_asked();
    let status = cli::main();
    judge_sandbox::shut_down();
    (status as u8).into()
}
