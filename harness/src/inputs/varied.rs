//! The small inputs of a suite. Most slips show on one of the first inputs that a search tries, so
//! these are chosen from among those, with as many of each kind of answer as there are to be had.

use super::schedule::small_size;
use super::{AnswerClass, Inputs, Phase, Sample, Space, Trials};
use judge_base::files;
use judge_base::interrupt::Deadline;
use judge_space::generate::Random;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// How many inputs of each phase there are to choose from. The reference has to answer them all.
const TINY: usize = 30;
const CORNERS: usize = 20;
const RANDOM: usize = 90;
/// The simplest inputs are taken whatever their answers.
const SIMPLEST: usize = 8;
/// Enough trials to hold that many.
const SEARCH_LENGTH: u64 = 4000;

/// The classes of each sample's answer. None where it is too much for the reference.
pub type Classify<'a> = &'a dyn Fn(&[Sample]) -> Vec<Option<BTreeSet<AnswerClass>>>;

impl Inputs<'_> {
    /// The most useful first.
    pub(super) fn varied(&self, space: &Space, seed: u64, classify: Classify) -> Vec<Sample> {
        let mut chosen = self.first_of_a_search(space, seed);
        let mut others = chosen.split_off(SIMPLEST.min(chosen.len()));
        Random::new(seed, 0).shuffle(&mut others);
        let mut by_class: BTreeMap<_, Vec<Sample>> = BTreeMap::new();
        for (class, sample) in classify(&others).into_iter().zip(others) {
            if let Some(class) = class {
                by_class.entry(class).or_default().push(sample);
            }
        }
        while !by_class.is_empty() {
            chosen.extend(by_class.values_mut().filter_map(Vec::pop));
            by_class.retain(|_, left| !left.is_empty());
        }
        chosen
    }

    fn first_of_a_search(&self, space: &Space, seed: u64) -> Vec<Sample> {
        let small = small_size(&space.model);
        let trials = Trials::new(self, seed, Some(SEARCH_LENGTH));
        let (mut tiny, mut corners, mut random) = (Vec::new(), Vec::new(), Vec::new());
        for chunk in trials.small_chunks(SEARCH_LENGTH) {
            let numbered = chunk.trials.clone().map(|trial| (chunk.clone(), trial));
            match chunk.phase {
                Phase::Tiny(_) => tiny.extend(numbered),
                Phase::Corners(size, _) if size <= small => corners.extend(numbered),
                Phase::Random(size) if size <= small => random.extend(numbered),
                _ => {}
            }
        }
        Random::new(seed, 1).shuffle(&mut random);
        let (mut samples, mut seen) = (Vec::new(), HashSet::new());
        for (numbered, most) in [(tiny, TINY), (corners, CORNERS), (random, RANDOM)] {
            for (chunk, trial) in numbered.into_iter().take(most) {
                let sample = trials.sample(&chunk, trial, Deadline::NONE).ok().flatten();
                samples.extend(sample.filter(|it| seen.insert(files::digest([it.input.text()]))));
            }
        }
        samples
    }
}
