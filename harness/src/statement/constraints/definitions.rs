//! The names that the constraints use and only the description defines.

use super::names::Names;
use crate::text::pattern;
use crate::value::Type;

impl Names<'_> {
    /// Lines that would define the unknown names in `lines`.
    pub fn definitions(&self, lines: &[String]) -> Vec<String> {
        let words = lines.iter().flat_map(|line| pattern!(r"[A-Za-z]\w*").find_iter(line));
        let unknown: Vec<&str> =
            words.map(|it| it.as_str()).filter(|it| self.kind(it).is_none()).collect();
        let mut found = self.row_parts(&unknown);
        if let Some(sides) = self.grid_sides(&unknown) {
            return [found, sides].concat();
        }
        for word in unknown.iter().filter(|word| ["n", "m", "N"].contains(word)) {
            found.extend(self.length_called(word).filter(|line| !found.contains(line)));
        }
        found
    }

    /// "edges[i] = [ui, vi]"
    fn row_parts(&self, unknown: &[&str]) -> Vec<String> {
        let mut found: Vec<String> = Vec::new();
        for row in
            pattern!(r"(\w+)\[\w\]\s*==?\s*[\[(]([\w\s,]+)[\])]").captures_iter(self.description)
        {
            let parts: Vec<&str> = row[2].split(',').map(str::trim).collect();
            let is_new = !found.iter().any(|line| line.starts_with(&row[1]));
            if is_new && self.kind(&row[1]).is_some() && parts.iter().any(|it| unknown.contains(it))
            {
                found.push(format!("{}[i] == [{}]", &row[1], parts.join(", ")));
            }
        }
        found
    }

    /// "an m x n grid"
    fn grid_sides(&self, unknown: &[&str]) -> Option<Vec<String>> {
        let grid = *self.all(|kind| kind.depth() == 2).first()?;
        let shapes = pattern!(r"\b([a-z]\w*) ?[x×*] ?([a-z]\w*)\b").captures_iter(self.description);
        let [rows, columns] = shapes
            .map(|it| it.extract().1)
            .find(|sides| sides.iter().any(|it| unknown.contains(it)))?;
        Some(vec![format!("{rows} == {grid}.length"), format!("{columns} == {grid}[i].length")])
    }

    /// "nums of length n"; else a tree's vertices; else the first list.
    fn length_called(&self, word: &str) -> Option<String> {
        let lists = self.all(|kind| kind.depth() > 0 || *kind == Type::Str || kind.is_node());
        let sized = pattern!(
            r"(\w+),? (?:each |both )?(?:of|with|has) (?:a |the same |equal )?",
            r"(?:length|size) (?:of )?(\w+)"
        );
        let mut said = sized.captures_iter(self.description).map(|it| it.extract().1);
        if let Some([list, _]) = said.find(|[list, length]| *length == word && lists.contains(list))
        {
            return Some(format!("{word} == {list}.length"));
        }
        let graphs = self.graphs();
        let are_all_tables = lists.len() == self.all(|kind| kind.depth() == 2).len();
        if let Some((edges, _)) =
            graphs.first().filter(|_| are_all_tables && self.description.contains("tree"))
        {
            return Some(format!("{word} == {edges}.length + 1"));
        }
        let is_edges = |list: &str| list.contains("edge") && graphs.iter().any(|it| it.0 == list);
        let list = lists.iter().find(|list| !is_edges(list)).filter(|_| word != "m")?;
        Some(format!("{word} == {list}.length"))
    }
}
