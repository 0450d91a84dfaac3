//! Names with subscripts, and runs of them such as `A[1] A[2] … A[N]`.

use super::row::{Field, Form};

use crate::notation::subscripts;
use judge_base::text::pattern;

#[derive(Debug, Clone)]
pub struct Run {
    pub name: String,
    /// The subscripts of its first element and of its last.
    pub first: Vec<String>,
    pub last: Vec<String>,
    pub has_dots: bool,
    /// How many elements are written out.
    pub length: usize,
    /// Where it stands in the text.
    pub span: std::ops::Range<usize>,
}

/// The names of a text for which `is_name` holds, given the name and all that follows it.
pub fn runs(text: &str, is_name: impl Fn(&str, &str) -> bool) -> Vec<Run> {
    let (mut found, mut done): (Vec<Run>, _) = (Vec::new(), 0);
    for word in pattern!(r"[A-Za-z]+[0-9]?'?|…").find_iter(text) {
        if word.start() < done {
            continue;
        }
        let (indices, length) = subscripts(&text[word.end()..]);
        done = word.end() + length;
        let adjoins = |run: &&mut Run| {
            text[run.span.end..word.start()].trim_matches([' ', ',', '<', '=', '>']).is_empty()
        };
        match found.last_mut().filter(adjoins) {
            Some(run) if word.as_str() == "…" => (run.has_dots, run.span.end) = (true, done),
            Some(run) if run.name == word.as_str() && run.may_go_on() && !indices.is_empty() => {
                (run.last, run.length, run.span.end) = (indices, run.length + 1, done);
            }
            _ if word.as_str() != "…" && is_name(word.as_str(), &text[word.end()..]) => {
                let (name, span) = (word.as_str().to_owned(), word.start()..done);
                found.push(Run {
                    name,
                    first: indices.clone(),
                    last: indices,
                    has_dots: false,
                    length: 1,
                    span,
                });
            }
            _ => {}
        }
    }
    found
}

impl Run {
    fn may_go_on(&self) -> bool {
        self.first.last().is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()))
    }

    /// Reads `A[1W]` as `A[1][W]`.
    pub fn part_subscripts(&mut self) {
        for indices in [&mut self.first, &mut self.last].into_iter().filter(|it| it.len() == 1) {
            if let Some((row, column)) = indices[0].split_at_checked(1)
                && !column.is_empty()
            {
                *indices = vec![row.to_owned(), column.to_owned()];
            }
        }
    }

    pub fn is_array(&self) -> bool {
        self.length > 2 || (self.length == 2 && (self.has_dots || self.first.len() > 1))
    }

    /// Whether its elements are written with no gap, as the letters of a word are.
    pub fn is_packed(&self, text: &str) -> bool {
        pattern!(r"\][A-Za-z]").is_match(&text[self.span.clone()])
    }

    /// An array, or else a field for each element. The first `outer` subscripts number the lines.
    pub fn fields(&self, outer: usize, known: &[Field]) -> Option<Vec<Field>> {
        let firsts: Vec<i64> = self.first.iter().map(|it| it.parse().unwrap_or(1)).collect();
        if self.is_array() {
            let first = Field::count(self.first.last()?, known)?;
            let size = Field::count(self.last.last()?, known)?.counted_from(&first);
            let mut field = Field::new(&self.name, known).with(&[size], Form::Words);
            field.origin.firsts = firsts;
            return Some(vec![field]);
        }
        let single = |indices: &Vec<String>| {
            let own: String = indices.iter().skip(outer).map(|it| format!("[{it}]")).collect();
            let mut field = Field::new(&format!("{}{own}", self.name), known);
            field.origin.firsts = firsts.iter().copied().take(outer).collect();
            field
        };
        Some([&self.first, &self.last].into_iter().take(self.length).map(single).collect())
    }
}

/// The fields of one line, in which a count may be an earlier field of the same line.
pub fn line_fields(runs: &[Run], outer: usize, known: &[Field]) -> Option<Vec<Field>> {
    let mut all = known.to_vec();
    for run in runs {
        all.extend(run.fields(outer, &all)?);
    }
    Some(all.split_off(known.len()))
}
