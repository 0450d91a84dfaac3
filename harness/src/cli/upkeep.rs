//! `judge doctor`, `judge clean` and `judge completions`.

use super::arguments::Arguments;
use super::context::Context;
use super::screen;
use crate::build::Cache;
use crate::files;
use crate::process::Cell;
use crate::report::Format;
use crate::text::units::show_size;
use crate::verdict::Status;
use anyhow::Result;
use clap::CommandFactory;
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
struct Item {
    name: String,
    ok: bool,
    detail: String,
}

pub fn doctor(context: &Context) -> Result<Status> {
    let project = context.project()?;
    let toolchains = project.languages.0.par_iter().map(|setup| {
        let found = setup
            .toolchain()
            .map(|it| format!("{} · {}", it.version.lines().next().unwrap_or_default(), it.path()));
        Item {
            name: setup.language.name().to_owned(),
            ok: found.is_ok(),
            detail: found.unwrap_or_else(str::to_owned),
        }
    });
    let toolchains: Vec<Item> = toolchains.collect();
    let held = Cell::lease(!context.global.no_sandbox)?.protections();
    let lack = |needs: &str| {
        if context.global.no_sandbox {
            "--no-sandbox turns this off".to_owned()
        } else {
            format!("this needs {needs}")
        }
    };
    let protections = [
        (
            "files",
            held.files,
            "Landlock: no reading of answers, solutions or home, no writing outside scratch",
            "Landlock, in Linux 5.13 or later",
        ),
        ("network", held.network, "seccomp: no sockets", "seccomp, on Linux"),
        (
            "signals",
            held.signals,
            "solutions cannot signal judge",
            "a PID namespace, or Linux 6.12 or later",
        ),
        (
            "orphans",
            held.orphans,
            "every descendant ends with its case, even after setsid",
            "Linux; only the process group is ended",
        ),
        (
            "namespace",
            held.namespace,
            "PID namespace: nothing survives even a killed supervisor",
            "user namespaces",
        ),
    ];
    let protections = protections.map(|(name, ok, meaning, needs)| Item {
        name: name.to_owned(),
        ok,
        detail: if ok { meaning.to_owned() } else { format!("not in force: {}", lack(needs)) },
    });
    let cache = Cache::open(project.root.as_deref())?.folder().to_owned();
    let text = if context.global.format == Format::Json {
        serde_json::json!({"schema": 1, "kind": "doctor", "toolchains": toolchains, "protections": protections, "cache": cache.to_string_lossy()}).to_string()
    } else {
        let lines = |items: &[Item]| {
            items
                .iter()
                .map(|item| {
                    format!(
                        "  {} {:<11} {}\n",
                        if item.ok { "✓" } else { "-" },
                        item.name,
                        item.detail
                    )
                })
                .collect::<String>()
        };
        let text = format!(
            "toolchains\n{}\nprotections\n{}\nbuild cache: {}",
            lines(&toolchains),
            lines(&protections),
            files::show(&cache)
        );
        crate::text::escape(text.as_bytes())
    };
    context.write(&(text + "\n"))?;
    Ok(Status::Clean)
}

pub fn clean(context: &Context) -> Result<Status> {
    let cache = Cache::open(context.project()?.root.as_deref())?;
    screen::say(&format!("dropped {} of cached builds and results", show_size(cache.clear()?)))?;
    Ok(Status::Clean)
}

pub fn completions(context: &Context, shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "judge", &mut script);
    context.write(&String::from_utf8_lossy(&script))?;
    Ok(Status::Clean)
}
