//! Builds a solution's mutants, and runs any one of them as if it were a solution of its own.

use super::Edit;
use super::schema::Schema;
use super::{Spot, Spots};
use crate::execute::{Output, Trace};
use crate::judging::{Assessment, Executor, Prepared, Trial};
use crate::project::Solution;
use anyhow::{Context, Result, bail};
use judge_base::verdict::Verdict;
use judge_languages::Grammar;
use std::sync::Mutex;
use std::time::Duration;
use tempfile::NamedTempFile;

/// A compiler names its complaints in phases: names, then types, then borrows.
const MOST_BUILDS: usize = 8;
/// How many steps a run may take, as a power of two. Only a build that counts them heeds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Steps(pub u8);

impl Steps {
    pub const ENDLESS: Self = Self(50);
}

pub fn grammar_of(solution: &Prepared) -> Result<Grammar> {
    let name = &solution.solution.name;
    let grammar = solution.runner.artifact.setup.language.grammar();
    grammar.with_context(|| format!("{name} is in no built-in language; name a solution that is"))
}

pub struct Numbered {
    /// The number of the mutant that ends the program here. The spot's edits have the next ones.
    pub trap: u64,
    pub spot: Spot,
}

/// One build with all the mutants in it. Number 0 is the unchanged code.
pub struct Mutants<'a> {
    pub spots: Vec<Numbered>,
    build: Prepared<'a>,
    /// Each has its own workers, and the file that tells them the number.
    idle: Mutex<Vec<(Prepared<'a>, NamedTempFile)>>,
}

impl<'a> Mutants<'a> {
    /// Without the edits that the compiler refuses.
    pub fn build(original: &Prepared<'a>, mut spots: Spots, counts_steps: bool) -> Result<Self> {
        let (grammar, name) = (grammar_of(original)?, &original.solution.name);
        // Settled on the original, since a mutant may well fail the examples.
        original.is_warm();
        for attempt in 1.. {
            let schema = Schema::write(&grammar, original.source(), &spots, counts_steps);
            match original.with_source(&schema.text) {
                Ok(build) => {
                    let pairs = schema.traps.into_iter().zip(spots.all);
                    let spots = pairs.map(|(trap, spot)| Numbered { trap, spot }).collect();
                    return Ok(Self { spots, build, idle: Mutex::default() });
                }
                Err(unbuilt)
                    if unbuilt.verdict == Verdict::Ce
                        && attempt < MOST_BUILDS
                        && schema.drop_refused(&mut spots, &unbuilt.lines) => {}
                Err(unbuilt) => bail!(
                    "the mutants of {name} cannot be built; name another solution\n{}",
                    unbuilt.message
                ),
            }
        }
        unreachable!("the last attempt returns")
    }

    pub fn edits(&self) -> impl Iterator<Item = (u64, &Edit)> {
        self.spots.iter().flat_map(|Numbered { trap, spot }| (trap + 1..).zip(&spot.edits))
    }

    pub fn get(&self, number: u64) -> Mutant<'_, 'a> {
        self.within(number, Steps::ENDLESS)
    }

    pub fn within(&self, number: u64, Steps(steps): Steps) -> Mutant<'_, 'a> {
        let own = &self.build.solution;
        let solution = Solution {
            name: format!("mutant {number}"),
            path: own.path.join(number.to_string()),
            ..own.clone()
        };
        Mutant::Numbered(self, number | u64::from(steps) << 20, solution)
    }

    /// [`Grammar`] says what the file's length means.
    fn with<T>(&self, length: u64, work: impl FnOnce(&Prepared<'a>) -> T) -> Result<T> {
        let idle = || self.idle.lock().expect("no panic holds the lock");
        let taken = idle().pop();
        let (prepared, file) = match taken {
            Some(taken) => taken,
            None => {
                let file = NamedTempFile::new()?;
                (self.build.with_variable("JUDGE_MUTANT", file.path()), file)
            }
        };
        file.as_file().set_len(length)?;
        let result = work(&prepared);
        idle().push((prepared, file));
        Ok(result)
    }
}

/// On an input shorter than this, a mutant that takes so long is taken to hang, if the unchanged code
/// takes a quarter of it.
const SMALL_BYTES: usize = 1000;
const HURRIED: Duration = Duration::from_millis(80);

/// A search needs its reference and its solutions to be of one type.
pub enum Mutant<'m, 'a> {
    Original(&'m Prepared<'a>),
    /// With the length of the file that chooses it.
    Numbered(&'m Mutants<'a>, u64, Solution),
}

impl<'a> Mutant<'_, 'a> {
    fn plain(&self) -> &Prepared<'a> {
        match self {
            Self::Original(original) => original,
            Self::Numbered(all, ..) => &all.build,
        }
    }

    fn with<T>(&self, work: impl FnOnce(&Prepared<'a>) -> T) -> Result<T> {
        match self {
            Self::Original(original) => Ok(work(original)),
            Self::Numbered(all, length, _) => all.with(*length, work),
        }
    }

    /// As [`Executor::quick_outputs`], but of a single trial too.
    pub fn warm_outputs(&self, trials: &[Trial]) -> Vec<Option<Output>> {
        self.with(|it| it.warm_outputs(trials)).unwrap_or_default()
    }
}

impl Executor for Mutant<'_, '_> {
    fn solution(&self) -> &Solution {
        match self {
            Self::Original(original) => &original.solution,
            Self::Numbered(_, _, solution) => solution,
        }
    }

    fn is_function(&self) -> bool {
        self.plain().is_function()
    }

    fn time_limit(&self) -> Duration {
        self.plain().time_limit()
    }

    /// Choosing among the copies takes time too, and that must not pass for the mutant's.
    fn assess(&self, trial: Trial) -> Assessment {
        let run_for = |time_limit| {
            let run = self.with(|it| it.assess(Trial { time_limit, ..trial }));
            run.unwrap_or_else(|error| Assessment::trouble(&error))
        };
        // One that hangs would use up the search of those beside it.
        if let (Self::Numbered(all, ..), None) = (self, trial.time_limit)
            && trial.input.text().len() < SMALL_BYTES
        {
            let run = run_for(Some(HURRIED));
            let is_quick = || {
                all.get(0).assess(Trial { time_limit: Some(HURRIED / 4), ..trial }).verdict
                    != Verdict::Tle
            };
            if run.verdict != Verdict::Tle || is_quick() {
                return run;
            }
        }
        let run = run_for(trial.time_limit);
        if let (Self::Numbered(all, ..), Verdict::Tle, None) = (self, run.verdict, trial.time_limit)
        {
            let unchanged =
                all.get(0).assess(Trial { time_limit: Some(self.time_limit() / 3), ..trial });
            if unchanged.verdict == Verdict::Tle {
                return Assessment::new(Verdict::Skip, None);
            }
        }
        run
    }

    fn outputs_in_bulk(&self, trials: &[Trial]) -> Option<Vec<(Output, Duration)>> {
        self.with(|it| it.outputs_in_bulk(trials)).ok()?
    }

    fn compare(&self, trial: Trial, output: &Output) -> Result<Assessment> {
        self.plain().compare(trial, output)
    }

    /// The workers serve every mutant, so they stay.
    fn rest(&self) {}

    fn is_warm(&self) -> bool {
        match self {
            Self::Original(original) => original.is_warm(),
            Self::Numbered(all, ..) => all.get(0).with(Executor::is_warm).unwrap_or(false),
        }
    }

    fn quick_outputs(&self, trials: &[Trial]) -> Vec<Option<Output>> {
        if self.is_warm() {
            self.with(|it| it.quick_outputs(trials)).unwrap_or_default()
        } else {
            Vec::new()
        }
    }

    fn traces(&self, trials: &[Trial]) -> Option<Vec<Trace>> {
        if let Self::Original(original) = self { original.traces(trials) } else { None }
    }

    fn source(&self) -> &str {
        if let Self::Original(original) = self { original.source() } else { "" }
    }
}
