//! One source that holds every mutant, known in the field as a mutant schema.
//!
//! Each spot becomes a choice by number: the original unless the number is one of the spot's own.
//! The first of those is a trap, which ends the program and so shows that the spot is reached.

use super::Spots;
use judge_languages::{Choice, Grammar};
use std::ops::Range;

pub struct Schema {
    pub text: String,
    /// For each spot, the number of its trap. Its edits have the next ones.
    pub traps: Vec<u64>,
    /// For each spot, the lines of `text` that hold its original, and then each of its edits.
    places: Vec<Vec<Range<usize>>>,
}

impl Schema {
    /// With `counts_steps`, each spot that is run takes a step, so that an endless loop soon ends.
    pub fn write(grammar: &Grammar, source: &str, spots: &Spots, counts_steps: bool) -> Self {
        let (number, [and, or], abort) = (grammar.number, grammar.and_or, grammar.abort);
        let step = if counts_steps { format!("{} {or} ", grammar.step) } else { String::new() };
        let mut schema = Self { text: String::new(), traps: Vec::new(), places: Vec::new() };
        let (mut done, mut trap, mut line) = (spots.imports_end, 1, 1);
        let mut push = |text: &mut String, more: &str| {
            *text += more;
            line += more.matches('\n').count();
            line
        };
        push(&mut schema.text, &format!("{}\n{}\n", &source[..done], grammar.before));
        for spot in spots.all.iter() {
            let Choice { open, branch, last } =
                if spot.is_statement { grammar.statements } else { grammar.expressions };
            let end = trap + spot.edits.len() as u64;
            let original = (
                format!(
                    "{step}{trap} > {number} {or} {number} > {end} {or} {number} == {trap} {and} {abort}"
                ),
                source[spot.range.clone()].to_owned(),
            );
            let edits = (trap + 1..).zip(&spot.edits);
            let edits = edits.map(|(own, edit)| {
                (format!("{number} == {own}"), edit.applied(source, spot.range.clone()))
            });
            let mut copies: Vec<_> = [original.clone()].into_iter().chain(edits).collect();
            // A choice needs two branches.
            if spot.edits.is_empty() {
                copies.push(original);
            }
            let start = source[..spot.range.start].rfind('\n').map_or(0, |it| it + 1);
            push(&mut schema.text, &source[done..spot.range.start]);
            let (mut before, mut places) = (push(&mut schema.text, open), Vec::new());
            for (place, (test, code)) in copies.iter().enumerate() {
                let form = if place + 1 == copies.len() { last } else { branch };
                let form = form
                    .replace("@INDENT@", &source[start..spot.range.start])
                    .replace("@TEST@", test);
                let after = push(&mut schema.text, &form.replace("@CODE@", code));
                places.push(before + 1..after + 1);
                before = after;
            }
            schema.places.push(places);
            schema.traps.push(trap);
            (done, trap) = (spot.range.end, end + 1);
        }
        schema.text += &format!("{}\n{}\n", &source[done..], grammar.after);
        schema
    }

    /// Takes out what the compiler's complaints on these lines are about: some edits, or else whole
    /// spots, or else all that are not safe. False if nothing is left to take out.
    pub fn drop_refused(&self, spots: &mut Spots, lines: &[usize]) -> bool {
        let is_named = |place: &Range<usize>| lines.iter().any(|line| place.contains(line));
        let total =
            |spots: &Spots| spots.all.iter().map(|spot| spot.edits.len() + 1).sum::<usize>();
        let (before, mut places) = (total(spots), self.places.iter());
        spots.all.retain_mut(|spot| {
            let own = places.next().expect("each spot has its places");
            let mut copies = own[1..].iter();
            let count = spot.edits.len();
            spot.edits.retain(|_| !copies.next().is_some_and(is_named));
            // A complaint of the choice as a whole: its copies have no type in common.
            let is_mixed =
                !spot.is_safe && count == spot.edits.len() && lines.contains(&(own[0].start - 1));
            !is_named(&own[0]) && !is_mixed
        });
        if total(spots) == before {
            spots.all.retain(|spot| spot.is_safe);
        }
        if total(spots) == before {
            spots.all.iter_mut().for_each(|spot| spot.edits.retain(|edit| !edit.text.is_empty()));
        }
        total(spots) < before
    }
}
