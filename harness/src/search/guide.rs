//! Guided search. It keeps the inputs on which a solution did something new, and a few for each kind
//! of answer, and changes those. Each generation learns from all before it, so one thread at a time
//! leads it.

use crate::inputs::{AnswerClass, Inputs, Sample, Space};
use crate::judging::{Executor, Trial};
use crate::oracle::Answer;
use judge_base::interrupt::Deadline;

use judge_space::constraint::Instance;
use judge_space::generate::{Clues, Literals, Pattern, Plan, Random, generate, mutate_with};
use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::Range;

/// The trials that are made from the same kept inputs, while there is news.
const GENERATION: u64 = 64;
/// Tracing needs a build of its own, which most bugs are found without.
const UNTRACED_GENERATIONS: usize = 6;
/// After this many with nothing new, generations are longer, and only one in a few is traced.
const DULL_GENERATIONS: usize = 8;
const TRACED_WHEN_DULL: usize = 16;
const MOST_CELLS: usize = 400;
/// No list grows longer than this.
const LONGEST: u64 = 40;
const KEPT_PER_ANSWER: usize = 16;

#[derive(Clone)]
struct Kept {
    instance: Instance,
    operands: Vec<[i128; 2]>,
}

pub struct Guide<'a, E> {
    space: &'a Space,
    traced: Vec<&'a E>,
    may_trace: bool,
    literals: Literals,
    generations: usize,
    last_news: usize,
    /// By the solution's place in `traced`.
    features: HashSet<(usize, u64)>,
    novel: Vec<Kept>,
    by_answer: BTreeMap<AnswerClass, VecDeque<Kept>>,
}

impl<'a, E: Executor> Guide<'a, E> {
    pub fn new(space: &'a Space, traced: Vec<&'a E>, may_trace: bool) -> Self {
        let seeds = space.seeds.iter().filter(|seed| seed.cells() <= MOST_CELLS).take(20);
        Self {
            space,
            literals: Literals::of(traced.iter().map(|it| it.source())),
            traced,
            may_trace,
            generations: 0,
            last_news: UNTRACED_GENERATIONS,
            features: HashSet::new(),
            novel: seeds
                .map(|seed| Kept { instance: seed.clone(), operands: Vec::new() })
                .collect(),
            by_answer: BTreeMap::new(),
        }
    }

    pub fn sample(&self, trial: u64, random: &mut Random) -> Option<Sample> {
        Some(Inputs::of_instance(self.space, self.instance(trial, random)?))
    }

    fn instance(&self, trial: u64, random: &mut Random) -> Option<Instance> {
        let model = self.space.model_for(trial.is_multiple_of(2));
        let parent = match random.below(8) {
            0 => None,
            1..4 => {
                let kept = self.by_answer.values().nth(random.below(self.by_answer.len()));
                kept.map(|kept| &kept[random.below(kept.len())])
            }
            // The latest were the hardest to reach.
            _ => self.novel.get(random.below(self.novel.len()).max(random.below(self.novel.len()))),
        };
        let clues = Clues {
            literals: Some(&self.literals),
            operands: parent.map_or(&[], |it| &it.operands),
        };
        let size = random.pick(&[4, 8, 12, LONGEST]);
        if let Some(parent) = parent {
            return mutate_with(model, &parent.instance, size.max(12), clues, random);
        }
        let plan =
            Plan { pattern: random.pick(&[None, None, Some(Pattern::Small)]), ..Plan::up_to(size) };
        let fresh = generate(model, plan, random).ok()?;
        mutate_with(model, &fresh, size, clues, random).or(Some(fresh))
    }

    fn is_dull(&self) -> bool {
        self.generations > self.last_news + DULL_GENERATIONS
    }

    /// The first of these trials, as many as are to be made before it learns again.
    pub fn next_generation(&self, trials: &Range<u64>) -> Range<u64> {
        let end =
            if self.is_dull() { trials.end } else { trials.end.min(trials.start + GENERATION) };
        trials.start..end
    }

    /// Takes in one generation's inputs.
    pub fn learn(&mut self, samples: &[Sample], answers: &[Answer], deadline: Deadline) {
        self.generations += 1;
        let is_useful = |(_, answer): &(&Sample, &Answer)| {
            !matches!(answer, Answer::Failed(..) | Answer::Invalid)
        };
        let (samples, answers): (Vec<&Sample>, Vec<&Answer>) =
            samples.iter().zip(answers).filter(is_useful).unzip();
        let trials: Vec<Trial> =
            samples.iter().map(|sample| sample.trial(None).until(deadline)).collect();
        let is_traced = self.may_trace
            && self.generations > UNTRACED_GENERATIONS
            && (!self.is_dull() || self.generations.is_multiple_of(TRACED_WHEN_DULL));
        let traced = if is_traced { &self.traced[..] } else { &[] };
        let traces: Vec<_> =
            traced.iter().map(|it| it.traces(&trials).unwrap_or_default()).collect();
        for (place, (sample, answer)) in samples.iter().zip(answers).enumerate() {
            // An input that was not traced has no operands, so it displaces none that has.
            let mut classes = AnswerClass::all_of(answer.output(), &self.literals);
            if !is_traced {
                classes.retain(|class| {
                    self.by_answer
                        .get(class)
                        .and_then(VecDeque::back)
                        .is_none_or(|oldest| oldest.operands.is_empty())
                });
                if classes.is_empty() {
                    continue;
                }
            }
            let Some(instance) =
                self.space.instance(&sample.input).ok().filter(|it| it.cells() <= MOST_CELLS)
            else {
                continue;
            };
            let (mut kept, known) = (Kept { instance, operands: Vec::new() }, self.features.len());
            for (solution, trace) in
                traces.iter().enumerate().filter_map(|(at, all)| Some((at, all.get(place)?)))
            {
                self.features.extend(trace.features.iter().map(|&feature| (solution, feature)));
                kept.operands.extend(&trace.operands);
            }
            if self.features.len() > known {
                self.novel.push(kept.clone());
                self.last_news = self.generations;
            }
            for class in classes {
                let all = self.by_answer.entry(class).or_default();
                all.push_front(kept.clone());
                all.truncate(KEPT_PER_ANSWER);
            }
        }
    }
}
