//! The help pages: commands by job, and on each page only the flags that act on it.

use super::arguments::Arguments;
use clap::{Arg, Command, CommandFactory};
use judge_base::text::wrap;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Every day", &["run", "stress", "why", "debug", "watch"]),
    ("Get problems", &["new", "listen", "init", "import", "add"]),
    ("Check a refactor", &["regress", "baseline", "bench"]),
    ("Make cases", &["gen", "mutate", "check", "export"]),
    ("Upkeep", &["report", "doctor", "allow", "clean", "completions"]),
];
const NAME_WIDTH: usize = 13;
const WIDTH: usize = 80;

/// Every command takes all the common flags, so that one alias or script fits them all.
fn acts_on(flag: &str, command: &str) -> bool {
    let among = |commands: &str| commands.split(' ').any(|it| it == command);
    let judges = among("run watch stress why regress bench gen mutate check");
    let runs_programs = judges || among("baseline add export");
    match flag {
        "jobs" | "sanitize" => runs_programs,
        "no_sandbox" => runs_programs || among("debug listen doctor"),
        "format" => judges || among("report baseline doctor"),
        "output" => judges || among("report baseline doctor completions"),
        "verbose" => judges || among("report"),
        _ => true,
    }
}

pub fn command() -> Command {
    let whole = Arguments::command();
    let common: Vec<Arg> = whole.get_arguments().filter(|it| it.is_global_set()).cloned().collect();
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{}Options:\n{{options}}{{after-help}}",
        commands_by_job(&whole)
    );
    whole.help_template(template).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        let idle = common.iter().filter(|flag| !acts_on(flag.get_id().as_str(), &name));
        command.args(idle.map(|flag| flag.clone().hide(true)))
    })
}

fn commands_by_job(whole: &Command) -> String {
    let mut text = String::new();
    for (title, names) in GROUPS {
        text += &format!("{title}:\n");
        for command in names.iter().filter_map(|name| whole.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            let labels = [command.get_name()].into_iter().chain(std::iter::repeat(""));
            for (label, line) in labels.zip(wrap(&about, WIDTH - NAME_WIDTH - 2)) {
                text += &format!("  {label:NAME_WIDTH$}{}\n", line.trim_start());
            }
        }
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let whole = Arguments::command();
        let mut all: Vec<&str> = whole.get_subcommands().map(Command::get_name).collect();
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, all);
    }
}
