//! Names that the bounds use and no variable has: `arr` for `matrix`, or `a[i]` for a list that an
//! earlier sentence gave no name.

use super::known::Known;
use super::token::is_english;
use crate::document::{Document, Section, Sentence};
use judge_base::text::pattern;

/// How many sentences after an unnamed line may name its values.
const REACH: usize = 2;

/// Gives each variable that the bounds do not name the stray name that must be its own.
pub fn match_up(variables: &mut [Known], document: &Document, is_program: bool) {
    let pairs =
        if is_program { unnamed(variables, document) } else { renamed(variables, document) };
    for (variable, name) in pairs {
        variables[variable].other_name = Some(name);
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[A-Za-z][A-Za-z0-9_]*").find_iter(text).map(|word| word.as_str())
}

/// In the order in which the sentences first use them.
fn strays<'d>(
    sentences: impl Iterator<Item = &'d Sentence>,
    variables: &[Known],
    document: &Document,
) -> Vec<String> {
    let mut found = Vec::new();
    for Sentence { text, .. } in sentences {
        let compared = pattern!(r"[<>]=? ?\|?[\w\[\], |]+[<>]|\|?[\w\[\]]+\|? ?[<>]");
        let bounded: Vec<&str> =
            compared.find_iter(text).flat_map(|it| words(it.as_str())).collect();
        for word in words(text) {
            let is_known = |known: &Known| {
                known.name == word || known.origin.written.split('[').next() == Some(word)
            };
            let is_name = !is_english(text) || document.names.iter().any(|name| name == word);
            let is_bounded = bounded.contains(&word) || text.contains(&format!("{word}.length"));
            if is_name
                && (is_bounded || !text.contains(['<', '>']) && !is_english(text))
                && !["i", "j", "length", "return"].contains(&word)
                && !variables.iter().any(is_known)
                && !found.iter().any(|earlier| earlier == word)
            {
                found.push(word.to_owned());
            }
        }
    }
    found
}

/// The values of a line that has no names take those that follow it, if there are as many.
fn unnamed(variables: &[Known], document: &Document) -> Vec<(usize, String)> {
    let mut places: Vec<usize> = (0..variables.len()).collect();
    places.retain(|&at| variables[at].is_stated && variables[at].origin.written.is_empty());
    let sentence = |at: usize| variables[at].origin.sentence;
    let mut pairs = Vec::new();
    for line in places.chunk_by(|&a, &b| sentence(a) == sentence(b)) {
        let Some(first) = sentence(line[0]) else { continue };
        let is_next_line = |at: usize| variables.iter().any(|it| it.origin.sentence == Some(at));
        let later = (first + 1..=first + REACH).take_while(|&at| !is_next_line(at));
        let near = [first].into_iter().chain(later).filter_map(|at| document.sentences.get(at));
        let names = strays(near.filter(|it| it.section == Section::Input), variables, document);
        if names.len() == line.len() && line.iter().all(|&at| !variables[at].is_text()) {
            pairs.extend(line.iter().copied().zip(names));
        }
    }
    pairs
}

/// A parameter that no bound names takes a name that begins as its own does, or the only one left.
fn renamed(variables: &[Known], document: &Document) -> Vec<(usize, String)> {
    let is_in = |section, name: &str| {
        document.section(section).any(|it| words(&it.text).any(|word| word == name))
    };
    let mut names = strays(document.section(Section::Constraints), variables, document);
    // What the task defines, such as the parts of a row, is no parameter.
    let is_defined = |name: &String| {
        let parts = document.texts().flat_map(|text| pattern!(r"\[[^=]*,[^=]*\]").find_iter(text));
        name.len() == 1 || parts.flat_map(|it| words(it.as_str())).any(|word| word == name)
    };
    names.retain(|name| !is_defined(name));
    let mut orphans: Vec<usize> = (0..variables.len()).collect();
    orphans
        .retain(|&at| variables[at].is_stated && !is_in(Section::Constraints, &variables[at].name));
    if let ([orphan], [name]) = (&orphans[..], &names[..])
        && variables.iter().all(|known| known.row.is_none())
    {
        return vec![(*orphan, name.clone())];
    }
    let mut pairs = Vec::new();
    for name in names {
        let is_alike =
            |&&at: &&usize| variables[at].name.get(..3).is_some_and(|it| name.starts_with(it));
        if let [only] = orphans.iter().filter(is_alike).collect::<Vec<_>>()[..] {
            pairs.push((*only, name));
        }
    }
    pairs
}
