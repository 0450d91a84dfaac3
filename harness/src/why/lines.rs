//! Ranks the lines by all that was seen of them.

use super::record::SuspectLine;
use super::screen::Tally;
use crate::mutation::Edit;
use std::collections::BTreeMap;

const SHOWN: usize = 3;

#[derive(Default)]
struct Signs {
    /// The place among the fixes of one that is here.
    fix: Option<usize>,
    /// How the program ends here, in words.
    ending: Option<&'static str>,
    /// Of the edit here that did best, and its score.
    best_edit: Option<(f64, Tally)>,
    coverage: Option<Tally>,
}

impl Signs {
    fn score(&self) -> f64 {
        let fix = self.fix.map_or(0.0, |place| 100.0 - 10.0 * place as f64);
        let ending = if self.ending.is_some() { 0.6 } else { 0.0 };
        let edit = self.best_edit.map_or(0.0, |(score, _)| score);
        fix + ending + edit + 0.3 * self.coverage.map_or(0.0, Tally::suspicion)
    }

    fn reason(&self) -> String {
        match (self.ending, self.best_edit) {
            _ if self.fix.is_some() => "an edit here mends it".to_owned(),
            (Some(ending), _) => ending.to_owned(),
            (_, Some((_, Tally { failing, failing_hit, passing_hit: 0, .. }))) => {
                format!("an edit here mends {failing_hit} of {failing} failing inputs")
            }
            (_, Some(_)) => "an edit here mends the input, and breaks others".to_owned(),
            _ if self.coverage.is_some_and(|it| it.passing > 0 && it.passing_hit == 0) => {
                "only failing inputs run it".to_owned()
            }
            _ => "the failing input runs it".to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Lines(BTreeMap<usize, Signs>);

impl Lines {
    pub fn note_ending(&mut self, line: usize, how: &'static str) {
        self.0.entry(line).or_default().ending = Some(how);
    }

    pub fn note_coverage(&mut self, line: usize, tally: Tally) {
        let known = &mut self.0.entry(line).or_default().coverage;
        if known.is_none_or(|known| known.suspicion() < tally.suspicion()) {
            *known = Some(tally);
        }
    }

    /// An odd edit that helps says less than a natural one.
    pub fn note_effect(&mut self, edit: &Edit, tally: Tally) {
        let score = tally.suspicion() * (1.0 - 0.02 * f64::from(edit.oddity));
        let known = &mut self.0.entry(edit.line).or_default().best_edit;
        if score > known.map_or(0.0, |(score, _)| score) {
            *known = Some((score, tally));
        }
    }

    pub fn note_fix(&mut self, line: usize, place: usize) {
        self.0.entry(line).or_default().fix = Some(place);
    }

    pub fn suspicion(&self, line: usize) -> f64 {
        self.0.get(&line).map_or(0.0, Signs::score)
    }

    /// Of lines that score alike, the later one is likelier: the first ones only read the input.
    pub fn likeliest(&self, source: &str) -> Vec<SuspectLine> {
        let mut all: Vec<_> =
            self.0.iter().rev().filter(|(_, signs)| signs.score() > 0.0).collect();
        all.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
        // Beside a fix, that a line is run says nothing.
        if all.first().is_some_and(|(_, signs)| signs.fix.is_some()) {
            all.retain(|(_, signs)| {
                signs.fix.is_some() || signs.ending.is_some() || signs.best_edit.is_some()
            });
        }
        let suspect = |(&line, signs): (&usize, &Signs)| {
            let source = source.lines().nth(line.checked_sub(1)?)?.trim().to_owned();
            Some(SuspectLine { line, source, reason: signs.reason() })
        };
        all.into_iter().filter_map(suspect).take(SHOWN).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fix_outranks_an_edit_that_helps_and_that_outranks_a_line_that_is_only_run() {
        let tally =
            |failing_hit, passing_hit| Tally { failing: 4, passing: 4, failing_hit, passing_hit };
        let edit = |line| Edit {
            range: 0..0,
            text: String::new(),
            line,
            change: String::new(),
            oddity: 4,
        };
        let mut lines = Lines::default();
        (1..=5).for_each(|line| lines.note_coverage(line, tally(4, 4)));
        lines.note_effect(&edit(1), tally(4, 0));
        lines.note_effect(&edit(2), tally(4, 4));
        lines.note_effect(&edit(5), tally(0, 0));
        lines.note_fix(3, 0);
        let ranked: Vec<usize> =
            lines.likeliest("a\nb\nc\nd\ne").iter().map(|it| it.line).collect();
        assert_eq!(ranked, [3, 1, 2]);
    }
}
