//! Runs the examples of the README and docs/.
//!
//! In a page, a block whose fence names a file (```` ```python path ````) is written to that file,
//! and a `console` block is run, all in one folder and in order. A command must print every line
//! shown below it, but for figures. Every `toml` block must load as settings.

use crate::support::*;

/// A line without what differs from run to run.
fn skeleton(line: &str) -> String {
    let figures =
        regex::Regex::new(r"[\d.,]+ ?(ms|s|KiB|MiB)\b|\d[\d.,]*|[━─]| · \d+ builds? took.*|\s+")
            .unwrap();
    figures
        .replace_all(
            line.split(" · ")
                .filter(|part| !part.contains("took"))
                .collect::<Vec<_>>()
                .join(" · ")
                .as_str(),
            "",
        )
        .into_owned()
}

#[test]
fn the_documented_examples_work() {
    needs!(["python3"]);
    let pages = repository()
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([repository().join("README.md")]);
    let mut commands = 0;
    for page in pages {
        let project = Project::empty();
        for block in std::fs::read_to_string(&page).unwrap().split("\n```").skip(1).step_by(2) {
            let (fence, body) = block.split_once('\n').unwrap();
            match fence.split_once(' ') {
                Some((_, path)) => _ = project.file(path, format!("{body}\n")),
                None if fence == "toml" => {
                    _ = Project::empty().file("judge.toml", body).judge("baseline --list").exits(0)
                }
                None if fence == "console" => {
                    for step in format!("\n{body}").split("\n$ ").skip(1) {
                        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                        let run = project.shell(command);
                        let printed: Vec<String> =
                            run.stdout.lines().chain(run.stderr.lines()).map(skeleton).collect();
                        for line in shown.lines().filter(|line| line.trim() != "…") {
                            assert!(
                                printed.contains(&skeleton(line)),
                                "{}: `{command}` does not print {line:?}:\n{}{}",
                                page.display(),
                                run.stdout,
                                run.stderr
                            );
                        }
                        commands += 1;
                    }
                }
                None => {}
            }
        }
    }
    assert!(commands >= 6);
}
