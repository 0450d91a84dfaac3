//! Where a search's inputs come from: the constraints, the user's generator, or the cases.

use super::schedule::{Phase, Schedule};
use crate::check::{Arena, Input, Space};
use crate::constraint::Instance;
use crate::generate::{Pattern, Plan, Random, USUAL_CELLS, generate, mutate, tiny};
use crate::text::count;
use crate::text::units::grouped;
use anyhow::Result;

const MOST_TINY: u64 = 1000;
/// A stdio trial costs two processes, so the search moves on sooner.
const MOST_TINY_FOR_STDIO: u64 = 60;
/// How many of a generator's inputs are read to learn their form.
const EXAMPLES: u64 = 12;

pub struct Supply {
    /// None for a generator whose inputs judge cannot take apart.
    pub space: Option<Space>,
    pub schedule: Schedule,
    tiny: Vec<Instance>,
    seed: u64,
    /// Some inputs of the user's generator, if that is where they come from.
    examples: Vec<Input>,
}

/// An input, and its size as the model measures it.
pub struct Sample {
    pub input: Input,
    pub size: u64,
}

impl Sample {
    pub fn of(space: &Space, instance: Instance) -> Self {
        Self { size: space.model.size_of(&instance), input: space.input(instance) }
    }
}

impl Supply {
    pub fn new(arena: &Arena, seed: u64, trials: Option<u64>) -> Result<Self> {
        let mut supply = Self {
            space: None,
            schedule: Schedule::flat(),
            tiny: Vec::new(),
            seed,
            examples: Vec::new(),
        };
        if arena.problem.generator.is_some() {
            supply.examples = (0..EXAMPLES)
                .map(|trial| arena.generated(supply.generator_seed(trial)))
                .collect::<Result<_>>()?;
            let space = arena.space(&supply.examples);
            supply.space = if arena.has_constraints() { Some(space?) } else { space.ok() };
            return Ok(supply);
        }
        let space = arena.space(&[])?;
        space.require_inputs()?;
        let most = if space.is_function() { MOST_TINY } else { MOST_TINY_FOR_STDIO };
        supply.tiny =
            tiny(&space.model, most.min(trials.map_or(most, |trials| trials / 4 + 1)) as usize);
        supply.schedule =
            Schedule::new(&space.model, supply.tiny.len() as u64, trials, space.is_function());
        Ok(Self { space: Some(space), ..supply })
    }

    pub fn examples(&self) -> &[Input] {
        &self.examples
    }

    pub fn uses_generator(&self) -> bool {
        !self.examples.is_empty()
    }

    /// Within what `atoi` reads.
    fn generator_seed(&self, trial: u64) -> u64 {
        (self.seed.wrapping_mul(1_000_003).wrapping_add(trial) % i32::MAX as u64) + 1
    }

    /// Why its inputs, or what they shrink to, may be invalid.
    pub fn doubt(&self) -> Option<String> {
        self.space.as_ref().filter(|_| !self.uses_generator()).and_then(|space| space.doubt.clone())
    }

    /// None where no valid input came of it.
    pub fn sample(&self, arena: &Arena, phase: Phase, trial: u64) -> Result<Option<Sample>> {
        let Some(space) = self.space.as_ref().filter(|_| !self.uses_generator()) else {
            return arena
                .generated(self.generator_seed(trial))
                .map(|input| Some(self.measure(input)));
        };
        let (model, random) = (&space.model, &mut Random::new(self.seed, trial));
        let instance = match phase {
            Phase::Tiny => Some(self.tiny[trial as usize].clone()),
            Phase::Random(size)
                if space.doubt.is_some() && !space.seeds.is_empty() && trial.is_multiple_of(2) =>
            {
                let original = &space.seeds[random.below(space.seeds.len())];
                mutate(model, original, size, random).filter(|instance| instance.cells() < 100_000)
            }
            _ => generate(model, phase.plan(trial), random).ok(),
        };
        Ok(instance.map(|instance| Sample::of(space, instance)))
    }

    /// A few of the largest inputs, each with a name.
    pub fn largest(&self, arena: &Arena) -> Vec<(String, Input)> {
        let Some(space) =
            self.space.as_ref().filter(|space| !self.uses_generator() || !space.is_guessed)
        else {
            return self
                .examples
                .iter()
                .max_by_key(|input| input.text().len())
                .map(|input| ("the generator's largest".to_owned(), input.clone()))
                .into_iter()
                .collect();
        };
        let size = space.model.sizes().high as u64;
        let (mut inputs, mut cells) = (Vec::new(), USUAL_CELLS);
        for pattern in [Pattern::Random, Pattern::High, Pattern::Ascending, Pattern::Descending] {
            let plan = Plan { cells, ..Plan::exactly(size, Some(pattern)) };
            let Ok(instance) = generate(&space.model, plan, &mut Random::new(self.seed, 0)) else {
                continue;
            };
            let extent = if cells == USUAL_CELLS { "largest" } else { "large" };
            // Millions of numbers take seconds to make and to send, so one such input is enough.
            if instance.cells() > 3 * USUAL_CELLS / 2 {
                cells = USUAL_CELLS / 8;
            }
            let input = space.input(instance);
            if matches!(arena.objection(&input), Ok(None)) {
                inputs.push((format!("a {extent} input with {} values", pattern.name()), input));
            }
        }
        inputs
    }

    pub fn measure(&self, input: Input) -> Sample {
        let by_model = self
            .space
            .as_ref()
            .and_then(|space| Some(space.model.size_of(&space.instance(&input).ok()?)));
        Sample { size: by_model.unwrap_or(input.text().len() as u64), input }
    }

    /// What so many trials covered.
    pub fn describe(&self, trials: u64, largest: u64) -> Vec<String> {
        let Some(space) = self.space.as_ref().filter(|_| !self.uses_generator()) else {
            return vec![format!("{} from the generator", count(trials as usize, "input"))];
        };
        let tiny = trials.min(self.tiny.len() as u64);
        let mut covered = count(tiny as usize, "tiny input");
        if trials > tiny {
            let [others, largest, most] =
                [trials - tiny, largest, space.model.sizes().high as u64].map(grouped);
            covered += &format!(
                ", then {others} random and patterned ones, up to size {largest} of {most}"
            );
        }
        vec![covered]
    }
}
