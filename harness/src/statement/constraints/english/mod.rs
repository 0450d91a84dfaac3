//! The stock sentences of English statements.

mod numbers;
mod shapes;
mod text;

use super::names::{Names, Readings};
use crate::text::pattern;
use crate::value::Type;

pub fn readings(line: &str, names: &Names) -> Readings {
    let preamble = pattern!(
        r"(?i)^(?:(?:it is|it's) guaranteed (?:that )?|",
        r"(?:the )?(?:inputs?|test ?cases) (?:is|are|will be) (?:generated|given) ",
        r"(?:such|so) that:? ?|you (?:may|can) assume (?:that )?|note that )"
    );
    let line = preamble.replace(line, "");
    let line = pattern!(r"(?i)\b(?:is|are) guaranteed to be\b|\bwill (?:always )?be\b")
        .replace_all(&line, "is")
        .replace("pairwise ", "");
    let line = pattern!(r"(?i)^both ").replace(&line, "");
    let line =
        pattern!(r"(?i)^(?:each|every) node's value|^the value of each node(?: in the \w+)?")
            .replace(&line, "Node.val");
    let mut readings = vec![names.formula(&line)];
    let readers = [
        text::letters,
        shapes::uniqueness,
        shapes::order,
        numbers::node_count,
        shapes::graph,
        numbers::total,
        numbers::property,
        numbers::call_count,
        text::leading_zeros,
    ];
    for read in readers {
        readings.extend(read(&line, names).unwrap_or_default());
    }
    // Two sentences in one.
    for joint in pattern!(r",? and |\. |; ")
        .find_iter(&line)
        .take(3)
        .filter(|_| line.len() < 200 && line.matches(" and ").count() < 4)
    {
        let [first, second] =
            [&line[..joint.start()], &line[joint.end()..]].map(|half| self::readings(half, names));
        readings.extend(first.iter().take(4).flat_map(|first| {
            second.iter().take(4).map(move |second| [&first[..], second].concat())
        }));
    }
    readings
}

/// "s, t and words[i]" as its parts, or what "all strings" stands for.
fn subjects(phrase: &str, names: &Names) -> Option<Vec<String>> {
    let phrase = pattern!(
        r"(?i)\b(?:(?:all|each|every) )?(?:the )?",
        r"(?:characters?|strings?|words?|elements?|values?|integers?) (?:of|in) |",
        r"^(?:all|each|every|the) (?:of )?(?:the )?(?:given |input )?(?:strings? |arrays? )?"
    )
    .replace_all(phrase, "");
    if matches!(phrase.trim(), "strings" | "string" | "words" | "inputs")
        && names.kind(phrase.trim()).is_none()
    {
        return Some(
            names.all(|kind| *kind.leaf() == Type::Str).into_iter().map(str::to_owned).collect(),
        );
    }
    let parts = pattern!(r",? and |, ?").split(&phrase).map(|part| part.trim().to_owned());
    parts
        .map(|part| pattern!(r"^(sum\()?\w+(\[\w+\])*(\.\w+)?\)?$").is_match(&part).then_some(part))
        .collect()
}
