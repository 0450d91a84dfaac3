//! Gives a guessed layout the names that the statement uses, in the order in which it brings them
//! in.

use crate::text::pattern;
use std::collections::HashMap;

struct Mention {
    name: String,
    /// Whether it has a subscript anywhere, as in `a_i` or `A1`.
    is_indexed: bool,
}

/// A word as a variable's name, and whether it has a subscript. A flattened one is a digit or an
/// `i`.
fn split(word: &str) -> (&str, bool) {
    match pattern!(r"^(?:([A-Za-z]+)_\w*|([A-Za-z])(?:\d|ij?))$").captures(word) {
        Some(found) => (found.get(1).or(found.get(2)).map_or(word, |it| it.as_str()), true),
        None => (word, false),
    }
}

fn mentions(format: &str, stated: &[String]) -> Vec<Mention> {
    let words = pattern!(r"\p{Latin}[\p{Latin}\p{M}0-9_]*(?:'[a-z]+)?");
    let is_formula = |line: &&String| !pattern!(r"[a-z]{2} +[a-z]{2}|[가-힣]").is_match(line);
    let limited: Vec<(&str, bool)> = stated
        .iter()
        .filter(is_formula)
        .flat_map(|it| words.find_iter(it))
        .map(|it| split(it.as_str()))
        .collect();
    let mut found: Vec<Mention> = Vec::new();
    for word in words.find_iter(format) {
        let ((name, is_indexed), after) = (split(word.as_str()), &format[word.end()..]);
        let is_article = name.eq_ignore_ascii_case("a")
            && !is_indexed
            && pattern!(r"^ +[a-z]{2}").is_match(after)
            && !pattern!(r"^ +(and|of)\b").is_match(after);
        let is_name = name.len() == 1 || is_indexed || limited.iter().any(|it| it.0 == name);
        let is_other = matches!(name, "i" | "j" | "I" | "min" | "max")
            || after.starts_with("-th")
            || after.starts_with(".e");
        if is_name && !is_article && !is_other {
            let is_indexed = is_indexed || limited.contains(&(name, true));
            match found.iter_mut().find(|it| it.name == name) {
                Some(known) => known.is_indexed |= is_indexed,
                None => found.push(Mention { name: name.to_owned(), is_indexed }),
            }
        }
    }
    found
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Number,
    Numbers,
    Text,
}

/// The names that a layout reads, in order.
fn variables(layout: &[String]) -> Vec<(&str, Shape)> {
    let mut found = Vec::new();
    for row in layout.iter().filter(|row| !row.ends_with("tests:")) {
        let items = row.rsplit("lines: ").next().unwrap_or(row);
        for item in items.split(' ') {
            let shape = match item {
                _ if item.ends_with(":string") || item.ends_with(":letters") => Shape::Text,
                _ if items.len() < row.len() || item.contains('[') => Shape::Numbers,
                _ => Shape::Number,
            };
            found.push((item.split(['[', ':']).next().unwrap_or(item), shape));
        }
    }
    found
}

pub fn rename(layout: &[String], format: &str, stated: &[String]) -> Vec<String> {
    let (variables, mut unused) = (variables(layout), mentions(format, stated));
    let all: Vec<String> = unused.iter().map(|mention| mention.name.clone()).collect();
    let mut names: HashMap<&str, String> = HashMap::new();
    for (place, &(old, shape)) in variables.iter().enumerate() {
        // Text and edges often go unnamed, so they take only a name that no later variable needs.
        let can_spare = |is_indexed: bool, claimant: Shape| {
            unused.iter().filter(|it| it.is_indexed == is_indexed).count()
                > variables[place..].iter().filter(|it| it.1 == claimant).count()
        };
        let fits = |mention: &Mention| match (shape, mention.is_indexed) {
            (Shape::Number, is_indexed) => !is_indexed,
            (_, false) => can_spare(false, Shape::Number),
            (Shape::Text, true) => can_spare(true, Shape::Numbers),
            (Shape::Numbers, true) => true,
        };
        if let Some(mention) = unused.iter().position(fits).map(|at| unused.remove(at)) {
            // Lower case is easier to type, where it keeps the names apart.
            let lower = mention.name.to_lowercase();
            names.insert(old, if all.contains(&lower) { mention.name } else { lower });
        }
    }
    for (old, _) in variables {
        let is_free = |name: &String| names.values().all(|taken| taken != name);
        let free =
            [old.to_owned()].into_iter().chain((2..).map(|it| format!("{old}{it}"))).find(is_free);
        names.entry(old).or_insert(free.expect("some name is free"));
    }
    let renamed =
        |found: &regex::Captures| names.get(&found[0]).map_or(&found[0], |it| it).to_owned();
    layout.iter().map(|row| pattern!(r":?\w+").replace_all(row, renamed).into_owned()).collect()
}
