//! What a statement's words can refer to, and the names that only its description defines.

use super::{east_asian, english};
use crate::constraint::Model;
use crate::text::pattern;
use crate::value::Type;

pub struct Names<'a> {
    variables: Vec<(String, Type)>,
    description: &'a str,
}

impl<'a> Names<'a> {
    pub fn new(model: &Model, description: &'a str) -> Self {
        let visible = model.written_variables();
        Self {
            variables: visible
                .map(|variable| (variable.name.clone(), variable.kind.clone()))
                .collect(),
            description,
        }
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

    /// The ways to read a line, best first. Each is one or more constraints.
    pub fn readings(&self, line: &str) -> Vec<Vec<String>> {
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
        readings.extend(east_asian::readings(&line, self));
        readings
    }

    /// A formula as it stands, but for `Node.val` and subscripts.
    pub fn formula(&self, line: &str) -> Vec<String> {
        let own_spelling = |found: &regex::Captures| {
            let stem = self
                .variables
                .iter()
                .map(|(name, _)| name)
                .find(|name| name.eq_ignore_ascii_case(&found[1]));
            let is_joined = self.kind(&found[0]).is_some()
                || found.get(2).is_some_and(|index| !index.as_str().starts_with('_'))
                    && self.description.contains(&format!("{},", &found[0]));
            match (stem, found.get(2)) {
                (Some(name), Some(index))
                    if !is_joined && self.kind(name).is_some_and(|kind| kind.depth() > 0) =>
                {
                    format!("{name}[{}]", index.as_str().trim_start_matches('_'))
                }
                (Some(name), None) if !is_joined => name.clone(),
                _ => found[0].to_owned(),
            }
        };
        let line = if line.contains(['\'', '"']) {
            line.into()
        } else {
            pattern!(r"\b([A-Za-z]+?)(_?[ij])?\b").replace_all(line, own_spelling)
        };
        let value = pattern!(r"(?i)\b(\w*node|root)\.val(ue)?\b");
        if !value.is_match(&line) {
            return vec![line.into_owned()];
        }
        self.nodes()
            .iter()
            .map(|name| value.replace_all(&line, format!("{name}[i]")).into_owned())
            .chain(self.nodes().is_empty().then(|| line.to_string()))
            .collect()
    }

    /// Lines that would define the unknown names in `lines`, from the description.
    pub fn definitions(&self, lines: &[String]) -> Vec<String> {
        let words: Vec<&str> = lines
            .iter()
            .flat_map(|line| pattern!(r"[A-Za-z]\w*").find_iter(line))
            .map(|word| word.as_str())
            .filter(|word| self.kind(word).is_none())
            .collect();
        let mut found: Vec<String> = Vec::new();
        for row in
            pattern!(r"(\w+)\[\w\]\s*==?\s*[\[(]([\w\s,]+)[\])]").captures_iter(self.description)
        {
            let parts: Vec<&str> = row[2].split(',').map(str::trim).collect();
            if self.kind(&row[1]).is_some()
                && parts.iter().any(|part| words.contains(part))
                && !found.iter().any(|line| line.starts_with(&row[1]))
            {
                found.push(format!("{}[i] == [{}]", &row[1], parts.join(", ")));
            }
        }
        let (lists, grids) = (
            self.all(|kind| kind.depth() > 0 || *kind == Type::Str || kind.is_node()),
            self.all(|kind| kind.depth() == 2),
        );
        let shape = pattern!(r"\b([a-z]\w*) ?[x×*] ?([a-z]\w*)\b")
            .captures_iter(self.description)
            .find(|shape| words.contains(&&shape[1]) || words.contains(&&shape[2]));
        if let (Some(shape), Some(grid)) = (shape, grids.first()) {
            found.extend([
                format!("{} == {grid}.length", &shape[1]),
                format!("{} == {grid}[i].length", &shape[2]),
            ]);
            return found;
        }
        for word in words.iter().filter(|word| ["n", "m", "N"].contains(word)) {
            let sized = pattern!(r"(\w+),? (?:each |both )?(?:of|with|has) (?:a |the same |equal )?(?:length|size) (?:of )?(\w+)").captures_iter(self.description);
            let said = sized
                .filter(|sized| &sized[2] == *word && lists.contains(&&sized[1]))
                .map(|sized| format!("{word} == {}.length", &sized[1]))
                .next();
            let of_tree = self
                .graphs()
                .first()
                .filter(|_| lists.len() == grids.len() && self.description.contains("tree"))
                .map(|(edges, _)| format!("{word} == {edges}.length + 1"));
            let by_default = lists
                .iter()
                .find(|list| {
                    !self.graphs().iter().any(|(edges, _)| edges == *list && edges.contains("edge"))
                })
                .filter(|_| *word != "m")
                .map(|list| format!("{word} == {list}.length"));
            found.extend(said.or(of_tree).or(by_default).filter(|line| !found.contains(line)));
        }
        found
    }
}
