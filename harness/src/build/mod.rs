//! Turns a source file into something that can be started, once for each content.

mod cache;
mod headers;

pub use cache::Cache;

use crate::files;
use crate::language::{Entry, Recipe, Request, Toolchain};
use crate::process::{Access, Breach, Cell, Command, Limits, Stream};
use crate::project::{LanguageSetup, Problem, Solution};
use crate::text::units::MIB;
use crate::text::{abridge, pattern};
use crate::verdict::Verdict;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const COMPILER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(180),
    memory: 4096 * MIB,
    output: 1024 * MIB,
};

pub struct Builder {
    pub cache: Cache,
    pub confined: bool,
    pub sanitize: bool,
}

pub struct Artifact {
    /// Names the build and the way that it is started.
    pub key: String,
    pub command: Command,
    pub setup: Arc<LanguageSetup>,
    pub entry: Option<Entry>,
    pub file_name: String,
    pub limits_own_heap: bool,
    /// None if the build was cached.
    pub build_time: Option<Duration>,
}

/// Why a solution cannot run: CE, SKIP or JE.
#[derive(Debug, Clone)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
}

impl Unbuilt {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }
}

impl From<anyhow::Error> for Unbuilt {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Verdict::Je, format!("{error:#}"))
    }
}

/// Puts the user's file name back where a message has the name that the file was built under.
pub fn restore_name(text: &str, name: &str) -> String {
    pattern!(r"(?:file://)?(?:[^\s\x22(]*/)?submitted\.[\w+]+")
        .replace_all(text, regex::NoExpand(name))
        .into_owned()
}

/// What every compiler run of one build shares.
struct Job<'a> {
    toolchain: &'a Toolchain,
    readable: Vec<PathBuf>,
    hidden: &'a [PathBuf],
}

impl Builder {
    pub fn build(
        &self,
        problem: &Problem,
        solution: &Solution,
        source: &str,
        entry: Option<Entry>,
        memory_limit: u64,
    ) -> Result<Artifact, Unbuilt> {
        let setup =
            solution.language.clone().map_err(|reason| Unbuilt::new(Verdict::Skip, reason))?;
        let toolchain = setup.toolchain().map_err(|reason| Unbuilt::new(Verdict::Skip, reason))?;
        let libraries = [&problem.include_dirs[..], &setup.include_dirs].concat();
        let headers = headers::find(source, &solution.path, &libraries);
        let recipe = setup.language.recipe(&Request {
            source,
            extension: &files::extension(&solution.path),
            entry: entry.as_ref(),
            toolchain,
            flags: &setup.flags,
            include_dirs: &headers.folders,
            sanitize: self.sanitize,
            memory_limit,
        })?;
        let readable = [&toolchain.readable[..], &setup.readable, &problem.readable].concat();
        let mut job = Job { toolchain, readable, hidden: &problem.hidden };
        let started = Instant::now();
        let mut supports = Vec::new();
        for support in &recipe.supports {
            let built = self.cache.shared(&key_of(support, toolchain, &[]), |into| {
                self.compile(support, &job, &[], &[], into)
            });
            supports.push(built.map_err(|failed| match failed.verdict {
                Verdict::Ce => Unbuilt::new(
                    Verdict::Je,
                    format!(
                        "the {} toolchain cannot build judge's driver; check its flags\n{}",
                        setup.language.name(),
                        failed.message
                    ),
                ),
                _ => failed,
            })?);
        }
        job.readable.extend(supports.iter().cloned());
        let support_keys = recipe.supports.iter().map(|support| key_of(support, toolchain, &[]));
        let key = key_of(
            &recipe,
            toolchain,
            &support_keys.chain([headers.digest, self.confined.to_string()]).collect::<Vec<_>>(),
        );
        let mut was_built = false;
        let built = self.cache.own(&key, |into| {
            was_built = true;
            self.compile(&recipe, &job, &supports, &[headers.files, libraries].concat(), into)
        });
        let folder = built.map_err(|failed| match failed.verdict {
            Verdict::Ce => Unbuilt::new(
                Verdict::Ce,
                diagnostics(&failed.message, &recipe, solution, &setup, source),
            ),
            _ => failed,
        })?;
        let stack = Request::stack_for(memory_limit);
        Ok(Artifact {
            key: files::digest([&key].into_iter().chain(&recipe.run).chain(&recipe.environment)),
            command: Command {
                stack,
                ..self.command(&recipe.run, &recipe, &job, &supports, &folder, &[])
            },
            entry,
            file_name: solution.name.rsplit('/').next().unwrap_or_default().to_owned(),
            limits_own_heap: recipe.limits_own_heap,
            build_time: was_built.then(|| started.elapsed()),
            setup: setup.clone(),
        })
    }

    fn command(
        &self,
        words: &[String],
        recipe: &Recipe,
        job: &Job,
        supports: &[PathBuf],
        folder: &Path,
        also_readable: &[PathBuf],
    ) -> Command {
        let fill = |word: &String| {
            let word = word.replace("{dir}", &folder.to_string_lossy());
            supports
                .iter()
                .enumerate()
                .fold(word, |word, (index, support)| {
                    word.replace(&format!("{{{index}}}"), &support.to_string_lossy())
                })
                .into()
        };
        let readable = [&job.readable[..], also_readable, &[folder.to_owned()]].concat();
        Command {
            words: words.iter().map(fill).collect(),
            environment: [
                job.toolchain.search_path(),
                "LANG=C.UTF-8".into(),
                "ONLINE_JUDGE=1".into(),
            ]
            .into_iter()
            .chain(recipe.environment.clone())
            .collect(),
            stack: 64 * MIB,
            access: self
                .confined
                .then(|| Arc::new(Access { readable, hidden: job.hidden.to_vec() })),
        }
    }

    /// Compiles in a scratch folder, and copies what it then holds to `into`.
    fn compile(
        &self,
        recipe: &Recipe,
        job: &Job,
        supports: &[PathBuf],
        headers: &[PathBuf],
        into: &Path,
    ) -> Result<(), Unbuilt> {
        let mut cell = Cell::lease(self.confined)?;
        let scratch = cell.scratch().to_owned();
        let attempt = |cell: &mut Cell| {
            for (name, text) in &recipe.files {
                files::create(&scratch.join(name), text.as_bytes())?;
            }
            if recipe.compile.is_empty() {
                return Ok(None);
            }
            let (nothing, log) = (Stream::holding(b"")?, Stream::sink()?);
            let command = self.command(&recipe.compile, recipe, job, supports, &scratch, headers);
            let outcome = cell.run(&command, &COMPILER_LIMITS, [&nothing, &log, &log])?;
            let said = String::from_utf8_lossy(&log.range(0, log.size().min(MIB))?).into_owned();
            ensure!(
                !said.contains("No space left on device"),
                "the disk that holds {} is full; free some space",
                scratch.display()
            );
            anyhow::Ok(match outcome.breach {
                None if outcome.exit.status == 0 => None,
                None => Some(Unbuilt::new(Verdict::Ce, said)),
                Some(Breach::Cancelled) => Some(Unbuilt::new(Verdict::Skip, "interrupted")),
                Some(_) => Some(Unbuilt::new(
                    Verdict::Ce,
                    "the compiler went past its limits of 60 s and 4 GiB",
                )),
            })
        };
        if let Some(failure) = attempt(&mut cell)? {
            return Err(failure);
        }
        Ok(cache::copy_products(&scratch, into)
            .with_context(|| format!("cannot write the build cache in {}", files::show(into)))?)
    }
}

fn key_of(recipe: &Recipe, toolchain: &Toolchain, more: &[String]) -> String {
    let files = recipe.files.iter().flat_map(|(name, text)| [name, text]);
    files::digest(files.chain(&recipe.compile).chain(more).chain([&toolchain.version]))
}

/// The compiler's words, as if it had compiled the user's own file.
fn diagnostics(
    log: &str,
    recipe: &Recipe,
    solution: &Solution,
    setup: &LanguageSetup,
    source: &str,
) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut shift = 0;
    for line in log.lines().filter(|line| {
        !line.starts_with("In file included from glue.") && !line.trim_start().starts_with("at ")
    }) {
        // The caret under a line that judge lengthened moves back by as much.
        let line = line.strip_prefix(&" ".repeat(shift)).unwrap_or(line);
        shift = if !recipe.inserted.is_empty() && line.contains(&recipe.inserted) {
            recipe.inserted.len()
        } else {
            0
        };
        lines.push(if shift > 0 { line.replace(&recipe.inserted, "") } else { line.to_owned() });
    }
    let text = restore_name(lines.join("\n").trim(), &files::show(&solution.path));
    let text = if text.is_empty() {
        "the compiler failed and said nothing".to_owned()
    } else {
        abridge(text.as_bytes(), 40, 300)
    };
    match setup.language.explain_build_error(source, log) {
        Some(advice) => format!("{text}\nnote: {advice}"),
        None => text,
    }
}
