//! Turns a source file into something that can be started, once for each content.

mod cache;
mod checksums;
mod diagnostics;

mod job;
mod libraries;

pub use cache::{Cache, copy_products};
pub use diagnostics::restore_name;

use crate::project::{LanguageSetup, Problem, Solution};
use anyhow::Result;
use diagnostics::diagnostics;
use job::Job;
use judge_base::files;
use judge_base::site::Rules;
use judge_base::text::abridge;
use judge_base::verdict::Verdict;
use judge_languages::{Entry, Note, Recipe, Request, Toolchain, Variant};
use judge_sandbox::Command;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Builder {
    pub cache: Cache,
    pub confined: bool,
    pub sanitize: bool,
}

#[derive(Clone)]
pub struct Artifact {
    /// Names the build and the way that it is started.
    pub key: String,
    pub command: Command,
    /// Its own folder in the cache, and then those of the shared builds.
    pub folders: Vec<PathBuf>,
    /// For a stdio program: what starts a worker for it, if its language has one.
    pub server: Option<Command>,
    pub setup: Arc<LanguageSetup>,
    pub entry: Option<Entry>,
    pub file_name: String,
    /// The files that it may use in place of standard input and output.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub limits_own_heap: bool,
    /// What may explain a failure of its own.
    pub notes: Vec<Note>,
    /// None if the build was cached.
    pub build_time: Option<Duration>,
}

/// Why a solution cannot run: CE, SKIP or JE.
#[derive(Debug, Clone)]
pub struct Unbuilt {
    pub verdict: Verdict,
    pub message: String,
    /// The lines of the source that the compiler complains of.
    pub lines: Vec<usize>,
}

impl Unbuilt {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), lines: Vec::new() }
    }

    /// Puts the compiler's log in other words. Any other failure stays as it is.
    fn if_compile_error(self, verdict: Verdict, explain: impl Fn(&str) -> String) -> Self {
        if self.verdict == Verdict::Ce {
            Self { verdict, message: explain(&self.message), ..self }
        } else {
            self
        }
    }
}

impl From<anyhow::Error> for Unbuilt {
    fn from(error: anyhow::Error) -> Self {
        Self::new(Verdict::Je, format!("{error:#}"))
    }
}

/// A solution's language and its toolchain, or the SKIP that says which is missing.
pub fn toolchain_of(solution: &Solution) -> Result<(&Arc<LanguageSetup>, &Toolchain), Unbuilt> {
    let skip = |reason: &str| Unbuilt::new(Verdict::Skip, reason);
    let setup = solution.language.as_ref().map_err(|reason| skip(reason))?;
    Ok((setup, setup.toolchain().map_err(skip)?))
}

impl Builder {
    /// The variant that gives verdicts.
    pub fn variant(&self) -> Variant {
        if self.sanitize { Variant::Checked } else { Variant::Plain }
    }

    pub fn build(
        &self,
        problem: &Problem,
        solution: &Solution,
        source: &str,
        entry: Option<Entry>,
        (memory_limit, variant): (u64, Variant),
    ) -> Result<Artifact, Unbuilt> {
        let (setup, toolchain) = toolchain_of(solution)?;
        let sources = problem.library.sources_for(solution, source);
        if let Some(fault) = &sources.fault {
            return Err(Unbuilt::new(
                Verdict::Je,
                format!("{}: {fault}", files::show(&solution.path)),
            ));
        }
        let convention = entry.as_ref().and_then(|entry| entry.convention.as_ref());
        let adapted = convention.map(|it| it.adapt(&*setup.language, source)).transpose();
        let adapted = adapted.map_err(|reason| Unbuilt::new(problem.unsupported(), reason))?;
        let (compiled, driven) = match &adapted {
            Some((source, entry)) => (source.as_str(), Some(entry)),
            None => (source, entry.as_ref()),
        };
        let request = Request {
            source: compiled,
            path: &solution.path,
            rules: rules_for(problem, solution),
            extension: &files::extension(&solution.path),
            entry: driven,
            toolchain,
            flags: &setup.flags,
            sources: &sources,
            variant,
            memory_limit,
        };
        let recipe = setup.language.recipe(&request)?;
        let stack = recipe.stack.unwrap_or(request.stack());
        if let Some(reason) = &recipe.refusal {
            return Err(Unbuilt::new(
                Verdict::Ce,
                format!("{}: {reason}", files::show(&solution.path)),
            ));
        }
        let started = Instant::now();
        let job = self.job(problem, setup, toolchain, &recipe)?;
        let supports = recipe.supports.iter().map(|support| key_of(support, toolchain, &[]));
        let terms: Vec<String> =
            supports.chain([libraries::stamp(&setup.flags), self.confined.to_string()]).collect();
        let key = key_of(&recipe, toolchain, &terms);
        let mut was_built = false;
        let built = self.cache.own(&key, |into| {
            was_built = true;
            job.compile(&recipe, into)
        });
        let folder = built.map_err(|failed| {
            failed.if_compile_error(Verdict::Ce, |log| {
                diagnostics(log, &recipe, solution, setup, &request)
            })
        })?;
        let (own, defaults) = (problem.settings(), &problem.file.values.defaults);
        let input_file = own.input_file.clone().or(defaults.input_file.clone());
        let output_file = own.output_file.clone().or(defaults.output_file.clone());
        let start =
            recipe.run.iter().chain(&recipe.environment).chain(&input_file).chain(&output_file);
        // A worker stands in for the two streams only.
        let has_worker = !recipe.serve.is_empty() && input_file.is_none() && output_file.is_none();
        Ok(Artifact {
            key: files::digest([&key].into_iter().chain(start)),
            input_file,
            output_file,
            command: Command { stack, ..job.command(&recipe.run, &recipe, &folder) },
            server: has_worker
                .then(|| Command { stack, ..job.command(&recipe.serve, &recipe, &folder) }),
            folders: [std::slice::from_ref(&folder), &job.supports[..]].concat(),
            entry,
            file_name: solution.name.rsplit('/').next().unwrap_or_default().to_owned(),
            limits_own_heap: recipe.limits_own_heap,
            notes: [recipe.notes, sources.missing].concat(),
            build_time: was_built.then(|| started.elapsed()),
            setup: setup.clone(),
        })
    }

    /// With the recipe's supports built.
    fn job<'a>(
        &self,
        problem: &'a Problem,
        setup: &LanguageSetup,
        toolchain: &'a Toolchain,
        recipe: &Recipe,
    ) -> Result<Job<'a>, Unbuilt> {
        let mut job = Job {
            toolchain,
            confined: self.confined,
            readable: [&toolchain.readable[..], &setup.readable, &problem.readable].concat(),
            hidden: &problem.hidden,
            supports: Vec::new(),
        };
        if self.confined && setup.is_projects_own() && recipe.supports.iter().any(|it| it.fetches) {
            let reason = "its packages are fetched unconfined, and the compiler is the project's own; \
                          name an installed one as `program`, or use --no-sandbox";
            return Err(Unbuilt::new(Verdict::Skip, reason));
        }
        for support in &recipe.supports {
            let built = self.cache.shared(&key_of(support, toolchain, &[]), |into| {
                if support.fetches { job::fetch(support, into) } else { job.compile(support, into) }
            });
            let language = setup.language.name();
            let blame = |log: &str| {
                if support.builds_packages {
                    format!(
                        "the packages that it depends on do not build\n{}",
                        abridge(log.as_bytes(), 40, 300)
                    )
                } else {
                    format!(
                        "the {language} toolchain cannot build judge's driver; check its flags\n{log}"
                    )
                }
            };
            job.supports.push(built.map_err(|it| it.if_compile_error(Verdict::Je, blame))?);
        }
        Ok(job)
    }
}

fn rules_for(problem: &Problem, program: &Solution) -> &'static Rules {
    let singles = [&problem.checker, &problem.interactor, &problem.validator];
    let mut helpers = singles.into_iter().flatten().chain(&problem.generators);
    if helpers.any(|helper| helper.program.path == program.path) {
        &Rules::OF_HELPERS
    } else {
        problem.rules()
    }
}

fn key_of(recipe: &Recipe, toolchain: &Toolchain, more: &[String]) -> String {
    let files = recipe.files.iter().flat_map(|(name, text)| [name, text]);
    files::digest(
        files
            .chain(&recipe.compile)
            .chain(&recipe.compile_otherwise)
            .chain(more)
            .chain([&toolchain.version]),
    )
}
