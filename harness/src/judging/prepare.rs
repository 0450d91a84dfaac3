//! From a solution's file to a [`Prepared`]: its style, its entry point, its limits and its build.

use super::{Judge, Prepared};
use crate::build::{Artifact, Unbuilt, toolchain_of};
use crate::execute::{Runner, State};
use crate::project::{LanguageSetup, Solution, Style};
use judge_base::files;
use judge_base::interrupt::cancelled;
use judge_base::text::units::MIB;
use judge_base::verdict::Verdict;
use judge_languages::{Entry, Hints, Outline, Refusal, Variant};
use judge_sandbox::Limits;
use std::path::Path;
use std::sync::OnceLock;

/// Sanitizers cost about this much time and memory.
const SANITIZER_FACTOR: u32 = 4;

impl Judge<'_> {
    pub(super) fn reference_entry(&self) -> Option<&Entry> {
        let read = || {
            let reference = self.problem.reference.as_ref()?;
            self.entry(reference, &reference.source().ok()?, None).ok()?
        };
        self.reference_entry.get_or_init(read).as_ref()
    }

    /// A solution's entry point, without building it. None for a stdio program.
    pub(super) fn entry_of(&self, solution: &Solution) -> Option<Entry> {
        self.entry(solution, &solution.source().ok()?, self.reference_entry()).ok()?
    }

    /// The function to call, or None for a stdio program.
    fn entry(
        &self,
        solution: &Solution,
        source: &str,
        reference: Option<&Entry>,
    ) -> Result<Option<Entry>, Refusal> {
        let hints = Hints {
            source,
            signature: self.problem.signature.as_ref(),
            named: self.problem.entry_of(solution),
            result: self.problem.settings().result.as_ref().map(|result| result.get_ref().as_str()),
            reference,
            samples: &self.samples,
        };
        let style = self.problem.style.or(hints.named.map(|_| Style::Function));
        let outline = || solution.language.as_ref().ok()?.language.outline(source);
        let outline: Option<Outline> = if style == Some(Style::Stdio) { None } else { outline() };
        match outline {
            Some(outline)
                if style == Some(Style::Function) || outline.looks_like_function(&hints) =>
            {
                Entry::find(&outline, &hints).map(Some)
            }
            None if style == Some(Style::Function) && solution.language.is_ok() => {
                Err(Refusal::Undecided(format!(
                    "{} is a stdio language, and this problem is function style",
                    solution.language_name()
                )))
            }
            _ => Ok(None),
        }
    }

    pub fn prepare(&self, solution: &Solution, state: State) -> Result<Prepared<'_>, Unbuilt> {
        self.prepare_as(solution, state, self.builder.variant())
    }

    /// None where the solution's language has no such build, or it fails.
    pub fn variant_of(&self, solution: &Solution, variant: Variant) -> Option<Prepared<'_>> {
        solution.language.as_ref().ok().filter(|setup| setup.language.builds(variant))?;
        self.prepare_as(solution, State::Fresh, variant).ok()
    }

    pub fn prepare_as(
        &self,
        solution: &Solution,
        state: State,
        variant: Variant,
    ) -> Result<Prepared<'_>, Unbuilt> {
        if let Some(reason) = &self.problem.skip {
            return Err(Unbuilt::new(Verdict::Skip, reason));
        }
        let (setup, _) = toolchain_of(solution)?;
        if let Some(reason) = &self.unsupplied {
            return Err(Unbuilt::new(
                if cancelled() { Verdict::Skip } else { Verdict::Je },
                reason,
            ));
        }
        let source = solution.source()?;
        let program = self.program_around_solve(solution, &source)?;
        let limits = self.limits_for(setup, variant);
        let build = |entry| {
            let source = program.as_ref().unwrap_or(&source);
            self.builder.build(self.problem, solution, source, entry, (limits.memory, variant))
        };
        let entry = if program.is_some() {
            Ok(None)
        } else {
            self.entry(solution, &source, self.reference_entry())
        };
        let entry = entry.map_err(|refusal| {
            let unbuilt = refused(solution, refusal, self.problem.unsupported());
            // A syntax error can hide the function, and the compiler explains that best.
            let is_broken = setup.language.outline(&source).is_some_and(|it| it.is_broken);
            let asks_compiler = is_broken && unbuilt.verdict == Verdict::Ce;
            if asks_compiler { build(None).err().unwrap_or(unbuilt) } else { unbuilt }
        })?;
        let orders = self.orders(entry.as_ref());
        let runner = Runner::new(build(entry)?, limits, state);
        Ok(Prepared {
            judge: self,
            solution: solution.clone(),
            runner,
            orders,
            variant,
            source,
            is_faithful: Default::default(),
            traced: OnceLock::new(),
        })
    }

    /// The problem's limits with what the site adds for a language. A `time_factor` of the user's
    /// own stands in for the site's extra time.
    fn with_bonus(&self, setup: &LanguageSetup) -> Limits {
        let Limits { mut cpu, mut memory, output, .. } = self.limits;
        let (own, defaults) = (self.problem.settings(), &self.problem.file.values.defaults);
        let bonus = self.problem.rules().bonus(setup.language.name());
        if let Some(factor) = setup.time_factor {
            cpu = cpu.mul_f64(factor);
        } else if let Some(bonus) = bonus
            && own.extra_time.or(defaults.extra_time) != Some(false)
        {
            cpu = cpu * bonus.time_factor + bonus.extra_time;
        }
        if let Some(bonus) = bonus
            && own.extra_memory.or(defaults.extra_memory) != Some(false)
        {
            memory = memory * bonus.memory_factor + bonus.extra_mib * MIB;
        }
        Limits::new(cpu, memory, output)
    }

    fn limits_for(&self, setup: &LanguageSetup, variant: Variant) -> Limits {
        let limits = self.with_bonus(setup);
        if !variant.is_checked() || !setup.language.has_sanitizers() {
            return limits;
        }
        let memory = limits.memory * u64::from(SANITIZER_FACTOR) + 256 * MIB;
        Limits::new(limits.cpu * SANITIZER_FACTOR, memory, limits.output)
    }
}

impl Prepared<'_> {
    /// Whether the two are builds of one text.
    pub fn is_twin(&self, other: &Prepared) -> bool {
        self.runner.artifact.key == other.runner.artifact.key
    }

    pub(super) fn with_state(&self, state: State) -> Self {
        let artifact = self.runner.artifact.clone();
        Self {
            runner: Runner::new(artifact.clone(), self.runner.limits, state),
            ..self.with_artifact(artifact)
        }
    }

    /// An edited text in the solution's place. It is called in the same way, and a worker suits it as well or as ill.
    pub fn with_source(&self, source: &str) -> Result<Self, Unbuilt> {
        let (Judge { builder, problem, .. }, entry) = (self.judge, self.runner.entry().cloned());
        let terms = (self.runner.limits.memory, self.variant);
        let program = self.judge.program_around_solve(&self.solution, source)?;
        let source = program.as_deref().unwrap_or(source);
        let artifact = builder.build(problem, &self.solution, source, entry, terms)?;
        Ok(self.with_artifact(artifact))
    }

    /// The same build with workers of its own, and one more variable in their environment.
    pub fn with_variable(&self, name: &str, path: &Path) -> Self {
        let mut artifact = self.runner.artifact.clone();
        for command in [&mut artifact.command].into_iter().chain(&mut artifact.server) {
            command.environment.push(format!("{name}={}", path.display()));
        }
        self.with_artifact(artifact)
    }

    fn with_artifact(&self, artifact: Artifact) -> Self {
        Self {
            judge: self.judge,
            solution: self.solution.clone(),
            runner: Runner::new(artifact, self.runner.limits, State::Fresh),
            orders: self.orders.clone(),
            variant: self.variant,
            source: self.source.clone(),
            is_faithful: self.is_faithful.clone(),
            traced: OnceLock::new(),
        }
    }
}

fn refused(solution: &Solution, refusal: Refusal, unsupported: Verdict) -> Unbuilt {
    let (verdict, reason) = match refusal {
        Refusal::Missing(reason) => (Verdict::Ce, reason),
        Refusal::Ambiguous(reason) => (Verdict::Je, reason),
        Refusal::Undecided(reason) => (unsupported, reason),
    };
    let reason = reason.replace("\"FILE\"", &format!("{:?}", solution.name));
    Unbuilt::new(verdict, format!("{}: {reason}", files::show(&solution.path)))
}
