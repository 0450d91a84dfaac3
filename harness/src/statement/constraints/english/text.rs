//! Sentences on what strings are made of.

use super::subjects;
use crate::statement::constraints::character_sets::Listing;
use crate::statement::constraints::names::{Names, Readings};
use crate::text::pattern;

pub fn letters(line: &str, names: &Names) -> Option<Readings> {
    let verb = pattern!(
        r"(?i)^(.+?) (?:will |can |may |must |each |both |all )*(?:only )?",
        r"(?:(consists?|contains?|is consisting|(?:is|are) (?:composed|made up|made)|",
        r"includes?|comprises?|has|have)|is|are|be)\b(.*)$"
    );
    let found = verb.captures(line)?;
    let subjects = subjects(&found[1], names)?;
    let is_distinct = pattern!(r"\b(?:distinct|unique)\b");
    let listing = Listing::read(&is_distinct.replace(&found[3], "")).filter(|_| {
        !pattern!(r"\b(?:exactly|at least|at most|range|between)\b").is_match(&found[3])
            || found[3].contains("digit")
    })?;
    let mut readings =
        names.for_each(&subjects, |subject| listing.constraints(subject, found.get(2).is_none()));
    if is_distinct.is_match(&found[3]) {
        readings.iter_mut().for_each(|lines| {
            lines.extend(subjects.iter().map(|subject| format!("distinct({subject})")))
        });
    }
    Some(readings)
}

pub fn leading_zeros(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(
        r"(?i)^(.+?) (?:do(?:es)? not|don't|doesn't|will not|has no|have no|contains? no) ?",
        r"(?:have|contain)? (?:any )?leading (zero(?:e?s)?|or trailing spaces)",
        r"(?:,? except .*)?$"
    )
    .captures(line)?;
    let form = |text: &str| match found[2].starts_with("zero") {
        true => vec![
            format!("{text}[0] != \"0\" or {text}.length == 1"),
            format!("{text}[0] != 0 or {text}.length == 1"),
        ],
        false => vec![format!("{text}[0] != \" \" and {text}[{text}.length - 1] != \" \"")],
    };
    Some(names.for_each(&subjects(&found[1], names)?, form))
}
