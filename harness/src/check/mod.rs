//! From a solution and an input to a verdict. Every command judges through an [`Arena`], so no
//! two can disagree.

mod assess;
mod contestant;
mod evidence;
mod helpers;
mod input;
mod oracle;
mod space;

pub use assess::{Assessment, Trial};
pub use contestant::Contestant;
pub use evidence::Evidence;
pub use input::Input;
pub use oracle::{Answer, Oracle};
pub use space::Space;

use crate::build::{Builder, Unbuilt};
use crate::execute::{Runner, State};
use crate::files;
use crate::language::{Entry, Hints, Outline, Refusal};
use crate::process::Limits;
use crate::project::{Problem, Solution, Style};
use crate::text::units::MIB;
use crate::value::Arguments;
use crate::verdict::Verdict;
use helpers::Helpers;
use std::sync::OnceLock;

/// How many cases are read to learn what the arguments look like.
const SAMPLES: usize = 8;
/// Sanitizers cost about this much time and memory.
const SANITIZER_FACTOR: u32 = 4;

pub struct Arena<'a> {
    pub problem: &'a Problem,
    pub builder: &'a Builder,
    pub limits: Limits,
    /// The first cases that can be read as arguments.
    pub samples: Vec<Arguments>,
    chosen: &'a [Solution],
    reference: Option<Solution>,
    reference_entry: OnceLock<Option<Entry>>,
    helpers: Helpers,
}

impl<'a> Arena<'a> {
    pub fn new(problem: &'a Problem, builder: &'a Builder) -> Self {
        let cases = problem.cases.iter().filter(|_| problem.style != Some(Style::Stdio));
        let small = cases.take(SAMPLES * 4).filter(|case| case.input_size() < 8 * MIB);
        let samples =
            small.filter_map(|case| Input::Text(case.read_input(false).ok()?).arguments().ok());
        Self {
            problem,
            builder,
            limits: problem.limits,
            samples: samples.take(SAMPLES).collect(),
            chosen: &[],
            reference: problem.reference.clone(),
            reference_entry: OnceLock::new(),
            helpers: Helpers::default(),
        }
    }

    /// Where there are inputs in hand, they tell as much as cases do.
    pub fn with_samples(mut self, inputs: &[Input]) -> Self {
        if self.samples.is_empty() {
            self.samples.extend(inputs.iter().filter_map(|input| input.arguments().ok()));
            self.reference_entry.take();
        }
        self
    }

    /// Files from outside the project can tell the parameters too.
    pub fn with_solutions(self, chosen: &'a [Solution]) -> Self {
        Self { chosen, ..self }
    }

    pub fn with_reference(self, reference: Option<Solution>) -> Self {
        Self { reference: reference.or(self.reference), ..self }
    }

    pub fn reference(&self) -> Option<&Solution> {
        self.reference.as_ref()
    }

    pub fn reference_entry(&self) -> Option<&Entry> {
        let read = || {
            let reference = self.reference.as_ref()?;
            self.entry(reference, &files::read_text(&reference.path).ok()?, None).ok()?
        };
        self.reference_entry.get_or_init(read).as_ref()
    }

    /// A solution's entry point, without building it. None for a stdio program.
    pub fn entry_of(&self, solution: &Solution) -> Option<Entry> {
        self.entry(solution, &files::read_text(&solution.path).ok()?, self.reference_entry())
            .ok()?
    }

    /// The function to call, or None for a stdio program.
    fn entry(
        &self,
        solution: &Solution,
        source: &str,
        reference: Option<&Entry>,
    ) -> Result<Option<Entry>, Refusal> {
        let hints = Hints {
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

    pub fn prepare(&self, solution: &Solution, state: State) -> Result<Contestant, Unbuilt> {
        let setup =
            solution.language.as_ref().map_err(|reason| Unbuilt::new(Verdict::Skip, reason))?;
        setup.toolchain().map_err(|reason| Unbuilt::new(Verdict::Skip, reason))?;
        let source = files::read_text(&solution.path)?;
        let mut limits = self.limits.with_time(self.limits.cpu.mul_f64(setup.time_factor));
        if self.builder.sanitize && matches!(setup.language.name(), "c" | "cpp") {
            limits = Limits::new(
                limits.cpu * SANITIZER_FACTOR,
                limits.memory * u64::from(SANITIZER_FACTOR) + 256 * MIB,
                limits.output,
            );
        }
        let build =
            |entry| self.builder.build(self.problem, solution, &source, entry, limits.memory);
        let entry = self.entry(solution, &source, self.reference_entry()).map_err(|refusal| {
            let is_broken =
                setup.language.outline(&source).is_some_and(|outline| outline.is_broken);
            let (verdict, reason) = match refusal {
                Refusal::Missing(reason) => (Verdict::Ce, reason),
                Refusal::Undecided(reason) => {
                    (Verdict::Je, reason.replace("\"FILE\"", &format!("{:?}", solution.name)))
                }
            };
            // A syntax error can hide the function, and the compiler explains that best.
            let by_compiler =
                (is_broken && verdict == Verdict::Ce).then(|| build(None).err()).flatten();
            by_compiler.unwrap_or_else(|| {
                Unbuilt::new(verdict, format!("{}: {reason}", files::show(&solution.path)))
            })
        })?;
        let orders = self.orders(entry.as_ref());
        Ok(Contestant {
            solution: solution.clone(),
            runner: Runner::new(build(entry)?, limits, state),
            orders,
        })
    }

    /// The lists of parameter names that may put named arguments in order, best first.
    pub fn orders(&self, own: Option<&Entry>) -> Vec<Vec<String>> {
        let declared = self
            .problem
            .signature
            .iter()
            .map(|signature| signature.names())
            .chain([self.problem.settings().parameters.clone()]);
        let written =
            self.reference_entry().into_iter().chain(own).map(|entry| entry.function().names());
        declared
            .chain(written)
            .chain(self.samples.iter().map(|sample| sample.names.clone()))
            .filter(|names| !names.is_empty())
            .collect()
    }
}
