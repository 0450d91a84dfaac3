//! Guesses the layout of stdio inputs from examples of them.

use crate::constraint::{Declaration, Model, Source};

const MOST_ROWS: usize = 12;
const MOST_SINGLES: usize = 6;
const EXAMPLES_TRIED: usize = 6;

type Lines<'a> = [Vec<&'a str>];

/// The layout that reads the most of `texts`, and the simplest of those.
pub fn guess_layout(texts: &[&str]) -> Option<Vec<String>> {
    let mut candidates = Vec::new();
    let mut examples: Vec<&str> =
        texts.iter().copied().filter(|text| text.len() < 1 << 20).collect();
    // The longer an example, the less likely that a count fits by chance.
    examples.sort_by_key(|text| std::cmp::Reverse(text.len()));
    for text in examples.iter().take(EXAMPLES_TRIED) {
        let lines: Vec<Vec<&str>> = text
            .lines()
            .map(|line| line.split_whitespace().collect())
            .filter(|words: &Vec<&str>| !words.is_empty())
            .collect();
        candidates.extend(Guess::rows(&lines, usize::MAX));
        if lines.first().is_some_and(|first| first.len() == 1 && first[0].parse::<usize>().is_ok())
        {
            let tests = (1..=4).filter_map(|rows| Guess::rows(&lines[1..], rows));
            candidates.extend(tests.map(|rows| {
                ["t".to_owned(), "t tests:".to_owned()].into_iter().chain(rows).collect()
            }));
        }
    }
    let sources: Vec<Source> =
        examples.iter().map(|text| Source::Text((*text).to_owned())).collect();
    let score = |layout: &Vec<String>| {
        let model =
            Model::build(&Declaration { layout: layout.clone(), ..Declaration::default() }, &[])
                .ok()?;
        let read = sources
            .iter()
            .filter(|source| model.read(source).is_ok_and(|instance| model.is_valid(&instance)))
            .count();
        (read > 0).then_some((std::cmp::Reverse(read), model.variables.len(), layout.len()))
    };
    candidates
        .into_iter()
        .filter_map(|layout| Some((score(&layout)?, layout)))
        .min()
        .map(|(_, layout)| layout)
}

#[derive(Default)]
struct Guess {
    /// The integers read so far that could be counts, by name, with whether one has been used.
    counts: Vec<(String, usize, bool)>,
    names_used: [usize; 2],
}

fn kind_of<'a>(words: impl IntoIterator<Item = &'a str> + Clone) -> &'static str {
    let is_integer =
        |word: &str| word.parse::<i64>().is_ok() && !(word.len() > 1 && word.starts_with('0'));
    match words.clone().into_iter().all(is_integer) {
        true => "",
        false
            if words.into_iter().all(|word| {
                is_integer(word) || (word.contains('.') && word.parse::<f64>().is_ok())
            }) =>
        {
            ":double"
        }
        false => ":string",
    }
}

impl Guess {
    /// At most `most` rows from the top of `lines`.
    fn rows(mut lines: &Lines, most: usize) -> Option<Vec<String>> {
        let (mut guess, mut rows) = (Self::default(), Vec::new());
        while !lines.is_empty() && rows.len() < most {
            let (row, taken) = guess.row(lines).filter(|_| rows.len() < MOST_ROWS)?;
            rows.push(row);
            lines = &lines[taken..];
        }
        Some(rows).filter(|rows| !rows.is_empty())
    }

    /// The next of the names that statements usually give to single values, or to arrays.
    fn name(&mut self, is_array: bool) -> String {
        let names =
            if is_array { ["a", "b", "c", "d", "e", "f"] } else { ["n", "m", "k", "q", "x", "y"] };
        let used = &mut self.names_used[usize::from(is_array)];
        *used += 1;
        names
            .get(*used - 1)
            .map_or_else(|| format!("{}{used}", names[0]), |name| (*name).to_owned())
    }

    /// A count that equals `number`; one not yet used if there is such.
    fn count(&mut self, number: usize, less: usize) -> Option<String> {
        let (name, _, is_used) = self
            .counts
            .iter_mut()
            .filter(|(_, value, _)| *value == number + less)
            .min_by_key(|(_, _, is_used)| *is_used)?;
        *is_used = true;
        Some(if less == 0 { name.clone() } else { format!("{name}-{less}") })
    }

    /// The next row, and how many lines it takes.
    fn row(&mut self, lines: &Lines) -> Option<(String, usize)> {
        let width = lines[0].len();
        let alike = lines.iter().take_while(|line| line.len() == width).count();
        let repeats = self
            .counts
            .iter()
            .flat_map(|(_, value, _)| [(*value, 0), (value.saturating_sub(1), 1)]);
        let repeat = repeats
            .filter(|&(count, less)| count > 1 && count <= alike && (less == 0 || count == alike))
            .max_by_key(|&(count, less)| (count, 1 - less));
        if let Some((count, less)) = repeat {
            let (repeat, block) = (self.count(count, less)?, &lines[..count]);
            let columns = self.count(width, 0).filter(|name| {
                width > 3
                    || (width > 1
                        && *name != repeat
                        && !repeat.contains('-')
                        && kind_of(block.iter().flatten().copied()).is_empty()
                        && self.counts.len() > 1
                        && self.counts[0].0 == repeat)
            });
            let items = match columns {
                Some(columns) => format!(
                    "{}[{columns}]{}",
                    self.name(true),
                    kind_of(block.iter().flatten().copied())
                ),
                None if width > MOST_SINGLES => format!(
                    "{}[{width}]{}",
                    self.name(true),
                    kind_of(block.iter().flatten().copied())
                ),
                None => (0..width)
                    .map(|column| self.name(true) + kind_of(block.iter().map(|line| line[column])))
                    .collect::<Vec<_>>()
                    .join(" "),
            };
            return Some((format!("{repeat} lines: {items}"), count));
        }
        let kind = kind_of(lines[0].iter().copied());
        if let Some(length) =
            self.count(width, 0).or((width > MOST_SINGLES).then(|| width.to_string()))
        {
            return Some((format!("{}[{length}]{kind}", self.name(true)), 1));
        }
        let single = |word: &&str| {
            let name = self.name(false);
            self.counts.extend(word.parse().ok().map(|value| (name.clone(), value, false)));
            name + kind_of([*word])
        };
        Some((lines[0].iter().map(single).collect::<Vec<_>>().join(" "), 1))
    }
}
