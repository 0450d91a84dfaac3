//! Takes the readings in, one by one, for as long as the examples bear them out.

use super::definitions::definitions;

use super::merge;
use super::names::Names;
use super::readings::{Reading, Readings};
use crate::inputs::Inputs;
use crate::unread::{Topic, Unread};
use judge_space::constraint::syntax::Line;

/// A sentence, and what was made of it.
#[derive(Default)]
pub struct Stated {
    pub text: String,
    pub said: Vec<Readings>,
    pub is_whole: bool,
    /// Whether what the examples refute was never meant of the input.
    pub is_optional: bool,
}

impl Stated {
    /// The same in other words: either wording will do.
    pub fn restate(&mut self, other: Self) {
        if !self.is_whole && other.is_whole && !other.said.is_empty() {
            self.is_whole = true;
            self.said.extend(other.said);
        }
    }
}

/// The constraints, and the sentences that they do not cover.
pub fn adopt(inputs: &Inputs, stated: &[Stated], names: &Names) -> (Vec<Line>, Vec<Unread>) {
    let mut adopter = Adopter { inputs, names, lines: Vec::new(), may_define: false };
    let mut pending: Vec<Vec<&Readings>> =
        stated.iter().map(|it| it.said.iter().collect()).collect();
    let mut is_in_doubt = vec![false; stated.len()];
    // A line may need a name or a bound that a later one gives. The description's names are the
    // last resort.
    for may_define in [false, true, true] {
        adopter.may_define = may_define;
        for (sentence, waiting) in pending.iter_mut().enumerate() {
            for readings in std::mem::take(waiting) {
                match adopter.take(readings) {
                    Fit::None => waiting.push(readings),
                    Fit::One => {}
                    Fit::Several => is_in_doubt[sentence] = true,
                }
            }
        }
    }
    let mut unread = Vec::new();
    for (at, sentence) in stated.iter().enumerate() {
        if !sentence.is_whole || !(sentence.is_optional || pending[at].is_empty()) {
            unread.push(Unread::new(Topic::Input, &sentence.text));
        } else if is_in_doubt[at] {
            unread.push(Unread::new(Topic::Ambiguity, &sentence.text));
        }
    }
    let mut seen = std::collections::HashSet::new();
    unread.retain(|line| seen.insert(line.text.clone()));
    (merge::without_weaker_bounds(&adopter.lines), unread)
}

/// How many of the likeliest readings the examples bear out.
enum Fit {
    None,
    One,
    Several,
}

struct Adopter<'a> {
    inputs: &'a Inputs,
    names: &'a Names<'a>,
    lines: Vec<Line>,
    may_define: bool,
}

impl Adopter<'_> {
    /// Takes the first reading that fits, even where a rival fits too.
    fn take(&mut self, readings: &Readings) -> Fit {
        for equals in readings.all.chunk_by(|a, b| a.rank == b.rank) {
            let mut fitting = equals.iter().filter_map(|reading| self.with(reading));
            if let Some(lines) = fitting.next() {
                let fit = if fitting.any(|rival| rival != lines) { Fit::Several } else { Fit::One };
                self.lines = lines;
                return fit;
            }
        }
        Fit::None
    }

    /// All the lines with those of a reading, and with as few definitions as it needs.
    fn with(&self, reading: &Reading) -> Option<Vec<Line>> {
        let own = &reading.lines;
        let defined = if self.may_define { definitions(own, self.names) } else { Vec::new() };
        let mut choices: Vec<&[Line]> = vec![&[]];
        choices.extend(defined.chunks(1));
        if defined.len() > 1 {
            choices.push(&defined);
        }
        choices.into_iter().find_map(|defined| {
            let mut lines = self.lines.clone();
            for line in defined.iter().chain(own) {
                merge::add(&mut lines, line.clone());
            }
            if lines == self.lines || self.inputs.bears_out(&lines) { Some(lines) } else { None }
        })
    }
}
