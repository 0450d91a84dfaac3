//! Chooses among the readings of a format: the cheapest whole layout that reads the examples wins.

use super::cost::{Choice, GUESS};
use super::count::Count;
use super::cursor::{Cursor, Lines};
use super::row::{Form, Repeat, Row};

/// How many choices are looked at in all.
const BUDGET: usize = 20_000;

#[derive(Clone, Default)]
pub struct Found {
    pub rows: Vec<Row>,
    pub cost: u32,
    /// Whether it holds a guess, or another layout fits as well.
    pub is_guess: bool,
}

/// The choices for a step, given the rows before it and where they leave each example.
pub type Step<'a> = Box<dyn Fn(&[Row], &[Cursor]) -> Vec<Choice> + 'a>;

struct Search<'a> {
    steps: &'a [Step<'a>],
    examples: &'a [Lines<'a>],
    budget: usize,
    /// The most that a layout may cost in this round.
    limit: u32,
    best: Option<Found>,
}

pub fn cheapest<'a>(steps: &'a [Step<'a>], examples: &'a [Lines<'a>]) -> Option<Found> {
    let mut search = Search { steps, examples, budget: BUDGET, limit: 0, best: None };
    let cursors: Vec<Cursor> = examples.iter().map(|lines| Cursor::new(lines)).collect();
    // Deepening keeps a dead end among the guesses from using up the budget.
    for limit in [0, 3, GUESS - 1, 2 * GUESS - 1, 4 * GUESS] {
        search.limit = limit;
        search.extend(0, &Found::default(), &cursors);
        if search.best.is_some() {
            break;
        }
    }
    search.best
}

impl Search<'_> {
    fn extend(&mut self, step: usize, so_far: &Found, cursors: &[Cursor]) {
        if step == self.steps.len() {
            return self.consider(so_far);
        }
        let mut choices = self.steps[step](&so_far.rows, cursors);
        choices.sort_by_key(|choice| choice.cost);
        self.budget = self.budget.saturating_sub(choices.len());
        for choice in choices {
            let cost = so_far.cost + choice.cost;
            if self.budget == 0 || cost > self.best.as_ref().map_or(self.limit, |best| best.cost) {
                return;
            }
            let advance = |cursor| {
                let mut cursor = Cursor::clone(cursor);
                choice.item.iter().try_for_each(|row| cursor.read(row))?;
                Some(cursor)
            };
            if let Some(moved) = cursors.iter().map(advance).collect::<Option<Vec<_>>>() {
                let rows = [&so_far.rows[..], &choice.item].concat();
                let is_guess = so_far.is_guess || choice.cost >= GUESS;
                self.extend(step + 1, &Found { rows, cost, is_guess }, &moved);
            }
        }
    }

    fn consider(&mut self, found: &Found) {
        let reads = |lines: &Lines| Cursor::new(lines).read_all(&found.rows).is_some();
        if found.rows.last().is_none_or(Row::opens_tests) || !self.examples.iter().all(reads) {
            return;
        }
        match &mut self.best {
            Some(best) if best.cost == found.cost => {
                best.is_guess |= extents(&best.rows) != extents(&found.rows);
            }
            best => *best = Some(found.clone()),
        }
    }
}

#[derive(PartialEq)]
enum Extent<'a> {
    Repeat(&'a Repeat),
    Sizes(&'a [Count]),
}

/// Two layouts that agree in these make the same inputs, whatever their names, and whether or not
/// they call a line a test.
fn extents(rows: &[Row]) -> Vec<Extent<'_>> {
    let mut found = Vec::new();
    for row in rows {
        found.extend(row.repeat().map(Extent::Repeat));
        for field in row.fields() {
            found.push(Extent::Sizes(if field.form == Form::Letters { &[] } else { &field.sizes }));
        }
    }
    found
}
