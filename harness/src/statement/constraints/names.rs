//! What a statement's words can refer to, and the ways to read one of its lines.

use super::{chinese, english, korean, stdio};
use crate::constraint::Model;
use crate::text::pattern;
use crate::value::Type;

/// The ways to read a line, best first. Each is one or more constraints.
pub type Readings = Vec<Vec<String>>;

pub struct Names<'a> {
    /// Each with its type in one test.
    variables: Vec<(String, Type)>,
    /// Those that have a value on each of some repeated lines.
    columns: Vec<String>,
    pub description: &'a str,
    is_program: bool,
}

impl<'a> Names<'a> {
    pub fn new(model: &Model, description: &'a str, is_program: bool) -> Self {
        let columns = model.written_variables().filter(|variable| variable.per_line);
        Self {
            variables: model
                .written_variables()
                .map(|it| (it.name.clone(), it.kind_in_test()))
                .collect(),
            columns: columns.map(|variable| variable.name.clone()).collect(),
            description,
            is_program,
        }
    }

    /// A stdio graph as `tree` and `graph` take it: its first two columns, and its first number.
    pub fn edge_list(&self) -> Option<String> {
        let [from, to, ..] = &self.columns[..] else { return None };
        let numbers = self.all(|kind| kind.range().is_some());
        Some(format!("{from}, {to}, {}", numbers.iter().find(|name| **name != "t")?))
    }

    /// Constraints that no line states, but that the description implies.
    pub fn unstated(&self) -> Readings {
        if self.is_program { stdio::unstated(self, self.description) } else { Vec::new() }
    }

    /// One reading for each way that `forms` gives, applied to all the subjects alike.
    pub fn for_each(&self, subjects: &[String], forms: impl Fn(&str) -> Vec<String>) -> Readings {
        let ways: Vec<Vec<String>> = subjects.iter().map(|subject| forms(subject)).collect();
        let count = ways.iter().map(Vec::len).min().unwrap_or(0);
        (0..count)
            .map(|way| ways.iter().flat_map(|forms| self.formula(&forms[way])).collect())
            .collect()
    }

    pub fn kind(&self, name: &str) -> Option<&Type> {
        let name = name.split(['[', '.']).next()?;
        self.variables.iter().find(|(own, _)| own == name).map(|(_, kind)| kind)
    }

    pub fn all(&self, wanted: impl Fn(&Type) -> bool) -> Vec<&str> {
        self.variables
            .iter()
            .filter(|(_, kind)| wanted(kind))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// The trees and linked lists. Lists that are not called `head` look like any array.
    pub fn nodes(&self) -> Vec<&str> {
        Some(self.all(Type::is_node))
            .filter(|nodes| !nodes.is_empty())
            .unwrap_or_else(|| self.all(|kind| kind.depth() == 1))
    }

    /// The edge lists, each with its number of vertices.
    pub fn graphs(&self) -> Vec<(&str, String)> {
        let tables = self.all(|kind| kind.depth() == 2 && !matches!(kind.leaf(), Type::Str));
        let named: Vec<&str> = tables
            .iter()
            .copied()
            .filter(|name| {
                pattern!(r"(?i)edge|road|connection|relation|flight|path|prereq").is_match(name)
            })
            .collect();
        let count = self
            .all(|kind| kind.range().is_some())
            .into_iter()
            .find(|name| *name == "n" || name.starts_with("num"))
            .unwrap_or("n");
        if named.is_empty() { tables.into_iter().take(1).collect() } else { named }
            .into_iter()
            .map(|name| (name, count.to_owned()))
            .collect()
    }

    pub fn is_directed(&self) -> bool {
        pattern!(r"(?i)\bdirected\b|\bDAG\b|有向").is_match(self.description)
    }

    pub fn readings(&self, line: &str) -> Readings {
        let line = line
            .trim()
            .trim_end_matches(['.', '。', ';', ',', ' '])
            .replace(['‘', '’'], "'")
            .replace(['“', '”'], "\"");
        let line = pattern!(r"(\^-?\d+) ([,\])]|$)").replace_all(&line, "$1$2");
        let line = pattern!(
            r"\s+\((i\.e\.|that is|inclusive|0-indexed|1-indexed|in other words)[^()]*\)$"
        )
        .replace(&line, "");
        let mut readings = vec![self.formula(&line)];
        // `1 ≤ word ≤ 20` can only mean the length.
        let measured = |found: &regex::Captures| {
            format!(
                "{}{}",
                &found[0],
                if self.kind(&found[0]) == Some(&Type::Str) && !found[0].contains(['[', '.']) {
                    ".length"
                } else {
                    ""
                }
            )
        };
        readings.extend(
            line.contains(['<', '≤'])
                .then(|| self.formula(&pattern!(r"[\w.\[\]]+").replace_all(&line, measured))),
        );
        readings.extend(english::readings(&line, self));
        if self.is_program {
            readings.extend(stdio::readings(&line, self));
        }
        if !line.is_ascii() {
            readings.extend(korean::readings(&self.respell(&line), self));
            readings.extend(chinese::readings(&line, self).unwrap_or_default());
        }
        readings
    }

    /// Writes the variables as the model has them: `N` as `n`, and `Ai` or `a_i` as `a[i]`.
    fn respell(&self, line: &str) -> String {
        let own_spelling = |found: &regex::Captures| {
            let (word, subscript) = (&found[0], found.get(2).map_or("", |it| it.as_str()));
            let mut known =
                self.variables.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&found[1]));
            let stem = known.clone().find(|(name, _)| *name == found[1]).or(known.next());
            // LeetCode's `ui` in "edges[i] = [ui, vi]" is a name of its own.
            let is_part = !self.is_program
                && !subscript.starts_with('_')
                && self.description.contains(&format!("{word},"));
            match stem {
                _ if self.kind(word).is_some() => word.to_owned(),
                Some((name, _)) if subscript.is_empty() => name.clone(),
                Some((name, kind))
                    if !is_part && (kind.depth() > 0 || self.is_program && *kind == Type::Str) =>
                {
                    subscript
                        .trim_start_matches('_')
                        .chars()
                        .fold(name.clone(), |so_far, it| format!("{so_far}[{it}]"))
                }
                _ => word.to_owned(),
            }
        };
        if line.contains(['\'', '"']) {
            return line.to_owned();
        }
        pattern!(r"(?-u:\b)([A-Za-z]+?)(_?(?:ij|i|j))?(?-u:\b)")
            .replace_all(line, own_spelling)
            .into_owned()
    }

    /// A formula as it stands, but for `Node.val` and subscripts.
    pub fn formula(&self, line: &str) -> Vec<String> {
        let line = self.respell(line);
        let value = pattern!(r"(?i)\b(\w*node|root)\.val(ue)?\b");
        if !value.is_match(&line) {
            return vec![line];
        }
        self.nodes()
            .iter()
            .map(|name| value.replace_all(&line, format!("{name}[i]")).into_owned())
            .chain(self.nodes().is_empty().then(|| line.to_string()))
            .collect()
    }
}
