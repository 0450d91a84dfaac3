//! Sentences on distinctness, order and graphs.

use super::subjects;
use crate::statement::constraints::names::{Names, Readings};
use crate::text::pattern;

pub fn uniqueness(line: &str, names: &Names) -> Option<Readings> {
    let claim = pattern!(
        r"(?i)\b(?:is|are) (?:all )?(?:unique|distinct|different)",
        r"(?: from each other| integers| strings)?$|",
        r"(?:consists? of|contains?) (?:only )?(?:unique|distinct) \w+$|",
        r"(?:contains?|has|have|are) no (?:duplicate|repeated)\w*(?: \w+)?(?: in \w+)?$|",
        r"does not contain (?:any )?duplicate\w*(?: \w+)?$|has a (?:unique|distinct) value$|",
        r"^no two \w+ .*are (?:the same|equal)$"
    );
    claim.find(line).filter(|_| !line.contains("combined") && !line.contains("edge"))?;
    let named = distinct_subjects(line, names)?;
    // "All words[i] are distinct" is about the words; "words[i] contains no duplicates" about each.
    let is_about_inside =
        pattern!(r"(?i)contains?|consists?|\b(?:of|in) (?:each )?\w+\[").is_match(line);
    let form = |subject: &str| {
        vec![format!(
            "distinct({})",
            if is_about_inside { subject } else { subject.strip_suffix("[i]").unwrap_or(subject) }
        )]
    };
    let mut readings = names.for_each(&named, form);
    if pattern!(r"(?i)pairs?").is_match(line) {
        let graphs = names.graphs().into_iter().filter(|(edges, _)| named == [*edges]);
        readings.splice(
            ..0,
            graphs.map(|(edges, count)| {
                vec![format!(
                    "graph({edges}, {count}, simple{})",
                    if names.is_directed() { ", directed" } else { "" }
                )]
            }),
        );
    }
    Some(readings)
}

/// What a sentence calls distinct: the lists that it names, or else the only ones that it can mean.
fn distinct_subjects(line: &str, names: &Names) -> Option<Vec<String>> {
    let words = pattern!(r"\w+(\[\w\])*(\.val)?").find_iter(line).map(|word| word.as_str());
    let mut lists: Vec<&str> =
        words.filter(|word| names.kind(word).is_some_and(|it| it.range().is_none())).collect();
    // In "all the words of dictionary", the first noun may be a parameter's name too.
    if lists.len() > 1
        && pattern!(r"^\w+ (?:the )?\w+ (?:of|in) ").is_match(line)
        && !line.contains(" and ")
    {
        lists.remove(0);
    }
    let part = pattern!(r"(?i)^(?:all|each) (?:the )?(?:values? (?:of )?)?(\w+i)\b").captures(line);
    let tables = names.all(|kind| kind.depth() == 2);
    let is_about_rows =
        pattern!(r"(?i)pairs?|points?|intervals|coordinates|positions|[\[(]").is_match(line);
    let sole = |lists: Vec<_>| (lists.len() == 1).then_some(lists);
    let lists = match part {
        _ if !lists.is_empty() => lists,
        Some(part) => part.extract::<1>().1.to_vec(),
        None if pattern!(r"(?i)node|tree|list").is_match(line) => names.nodes(),
        None if is_about_rows && !tables.is_empty() => sole(tables)?,
        None => sole(names.all(|kind| kind.depth() > 0))?,
    };
    Some(lists.into_iter().map(str::to_owned).collect())
}

pub fn order(line: &str, names: &Names) -> Option<Readings> {
    if pattern!(
        r"(?i)^(?:root|the (?:given )?tree) is (?:a )?(?:valid )?(?:binary search tree|BST)$"
    )
    .is_match(line)
    {
        return Some(vec![names.nodes().iter().map(|tree| format!("bst({tree})")).collect()]);
    }
    let sorted = pattern!(
        r"(?i)^(.+?) (?:is|are) (?:an? )?(sorted )?(?:by (\w+) )?(?:in )?(?:an? )?",
        r"(strictly )?(non-?(?:decreasing|descending|increasing|ascending)|increasing|",
        r"ascending|decreasing|descending)?(?: order| array)?(?: by (\w+))?$"
    );
    let found = sorted
        .captures(line)
        .or_else(|| sorted.captures(line.strip_suffix(" order")?))
        .filter(|found| found.get(2).or(found.get(5)).is_some())?;
    let direction = found.get(5).map_or("", |word| word.as_str());
    let is_descending =
        direction.starts_with("de") || (direction.starts_with("non") && !direction.contains("de"));
    let words = format!(
        "{}{}",
        if found.get(4).is_some() { ", strict" } else { "" },
        if is_descending { ", descending" } else { "" }
    );
    let lists = found
        .get(3)
        .or(found.get(6))
        .map(|key| vec![key.as_str().to_owned()])
        .or_else(|| subjects(&found[1], names))?;
    let lists = if lists == ["list"] {
        names.nodes().into_iter().map(str::to_owned).collect()
    } else {
        lists
    };
    Some(names.for_each(&lists, |list| vec![format!("sorted({list}{words})")]))
}

pub fn graph(line: &str, names: &Names) -> Option<Readings> {
    let says = |phrase: &regex::Regex| phrase.is_match(line);
    let is_tree = says(pattern!(
        r"(?i)(?:represents?|forms?|is|are) (?:an? )?(?:valid |undirected |rooted )*trees?\b"
    )) && !says(pattern!(r"(?i)parent|binary|\bpar\b"));
    let words = [
        (
            pattern!(
                r"(?i)no (?:self[- ]?(?:loops|edges) (?:or|and) (?:no )?)?",
                r"(?:repeated|duplicated?|multiple|multi-?|parallel) ?",
                r"(?:edges|roads|connections|flights)|at most one (?:\w+ )?(?:edge|road)|",
                r"edges are (?:unique|distinct)|",
                r"not contain (?:any )?(?:repeated|duplicate|multiple) edges"
            ),
            ", simple",
        ),
        (
            pattern!(
                r"(?i)graph is connected|at least one path between (?:any|every)|",
                r"reachable from each other|connected graph|can reach any \w+ from any other"
            ),
            ", connected",
        ),
        (pattern!(r"(?i)\bDAG\b|acyclic|no cycles"), ", acyclic"),
    ];
    let words: String =
        words.into_iter().filter(|(phrase, _)| says(phrase)).map(|(_, word)| word).collect();
    let graphs = names.graphs();
    let named: Vec<_> = graphs
        .iter()
        .filter(|(edges, _)| {
            crate::text::pattern!(r"\w+").find_iter(line).any(|word| word.as_str() == *edges)
        })
        .collect();
    let graphs = if named.is_empty() { graphs.iter().collect() } else { named };
    if graphs.is_empty() || (!is_tree && words.is_empty()) {
        return None;
    }
    let direction = if names.is_directed() { ", directed" } else { "" };
    let form = |edges: &str, count: &str| {
        if is_tree {
            format!("tree({edges}, {count})")
        } else {
            format!("graph({edges}, {count}{words}{direction})")
        }
    };
    let by_name = graphs.iter().map(|(edges, count)| form(edges, count)).collect();
    let by_letter =
        graphs.iter().zip(["n", "m"]).map(|((edges, _), count)| form(edges, count)).collect();
    let by_length =
        graphs.iter().map(|(edges, _)| form(edges, &format!("{edges}.length + 1"))).collect();
    Some([by_name, by_letter].into_iter().chain(is_tree.then_some(by_length)).collect())
}
