//! The commands. This is the only code that prints.

mod arguments;
mod baseline;
mod context;
mod create;
mod debug;
mod doctor;
mod help;
mod init;
mod jobs;
mod listen;
mod new;
mod run;
mod saves;
mod screen;
mod starter;
mod upkeep;
mod watch;

use crate::project::Project;
use anyhow::Result;
use arguments::{Arguments, Command};
use clap::FromArgMatches;
use clap::error::{ContextKind, ErrorKind};
use context::Context;
use judge_base::verdict::Status;
use std::ffi::OsString;

pub fn main() -> Status {
    let Arguments { command, global } = parse(std::env::args_os().collect());
    let status = Context::enter(global)
        .and_then(|context| dispatch(&context, &command))
        .unwrap_or_else(|error| {
            screen::error(&error);
            Status::Trouble
        });
    if judge_base::interrupt::interrupted() { Status::Interrupted } else { status }
}

/// A line that names no command means `run`, unless it holds what looks like a misspelt one.
fn parse(mut words: Vec<OsString>) -> Arguments {
    let read = |words: &[OsString]| {
        Arguments::from_arg_matches(&help::command().try_get_matches_from(words)?)
    };
    read(&words).unwrap_or_else(|error| {
        let names_command = words
            .iter()
            .skip(1)
            .any(|word| word.to_str().is_some_and(<Command as clap::Subcommand>::has_subcommand));
        let word =
            error.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
        let is_close = |guess: &clap::error::ContextValue| {
            guess
                .to_string()
                .split(", ")
                .any(|guess| strsim::damerau_levenshtein(guess, &word) <= 2)
        };
        let is_misspelt = word.len() > 2
            && error.get(ContextKind::SuggestedSubcommand).is_some_and(is_close)
            && !std::env::current_dir().is_ok_and(|here| {
                Project::find(&here).is_ok_and(|it| it.full_name(&word).is_some())
            });
        if names_command
            || is_misspelt
            || matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion)
        {
            error.exit();
        }
        words.insert(1.min(words.len()), "run".into());
        read(&words).unwrap_or_else(|error| error.exit())
    })
}

fn dispatch(context: &Context, command: &Command) -> Result<Status> {
    match command {
        Command::Run(arguments) => run::run(context, arguments),
        Command::Report { files } => run::report(context, files),
        Command::Debug(arguments) => debug::debug(context, arguments),
        Command::Doctor => doctor::doctor(context),
        Command::Allow => upkeep::allow(context),
        Command::Clean => upkeep::clean(context),
        Command::Completions { shell } => upkeep::completions(context, *shell),
        Command::Init => init::init(context),
        Command::New(arguments) => new::new(context, arguments),
        Command::Add(arguments) => create::add(context, arguments),
        Command::Import(arguments) => create::import(context, arguments),
        Command::Listen(arguments) => listen::listen(context, arguments),
        Command::Watch(arguments) => watch::watch(context, arguments),
        Command::Check(arguments) => jobs::check(context, arguments),
        Command::Gen(arguments) => jobs::generate(context, arguments),
        Command::Stress(arguments) => jobs::stress(context, arguments),
        Command::Why(arguments) => jobs::why(context, arguments),
        Command::Regress(arguments) => jobs::regress(context, arguments),
        Command::Mutate(arguments) => jobs::mutate(context, arguments),
        Command::Export { problem, folder } => jobs::export(context, problem, folder),
        Command::Bench(arguments) => jobs::bench(context, arguments),
        Command::Baseline(arguments) => baseline::baseline(context, arguments),
    }
}
