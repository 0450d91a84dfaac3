//! The stock sentences of English statements.

use super::character_sets::Listing;
use super::names::Names;
use crate::text::pattern;
use crate::value::Type;

type Readings = Vec<Vec<String>>;

pub fn readings(line: &str, names: &Names) -> Readings {
    let preamble = pattern!(
        r"(?i)^(?:(?:it is|it's) guaranteed (?:that )?|(?:the )?(?:inputs?|test ?cases) (?:is|are|will be) (?:generated|given) (?:such|so) that:? ?|you (?:may|can) assume (?:that )?|note that )"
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
    for read in [letters, uniqueness, order, node_count, graph, arithmetic, leading_zeros] {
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
    let phrase = pattern!(r"(?i)\b(?:(?:all|each|every) )?(?:the )?(?:characters?|strings?|words?|elements?|values?|integers?) (?:of|in) |^(?:all|each|every|the) (?:of )?(?:the )?(?:given |input )?(?:strings? |arrays? )?").replace_all(phrase, "");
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

/// One reading for each way that `forms` gives, applied to all the subjects alike.
pub fn for_each(
    subjects: &[String],
    names: &Names,
    forms: impl Fn(&str) -> Vec<String>,
) -> Readings {
    let ways: Vec<Vec<String>> = subjects.iter().map(|subject| forms(subject)).collect();
    let count = ways.iter().map(Vec::len).min().unwrap_or(0);
    (0..count)
        .map(|way| ways.iter().flat_map(|forms| names.formula(&forms[way])).collect())
        .collect()
}

fn letters(line: &str, names: &Names) -> Option<Readings> {
    let verb = pattern!(
        r"(?i)^(.+?) (?:will |can |may |must |each |both |all )*(?:only )?(?:(consists?|contains?|is consisting|(?:is|are) (?:composed|made up|made)|includes?|comprises?|has|have)|is|are|be)\b(.*)$"
    );
    let found = verb.captures(line)?;
    let subjects = subjects(&found[1], names)?;
    let is_distinct = pattern!(r"\b(?:distinct|unique)\b");
    let listing = Listing::read(&is_distinct.replace(&found[3], "")).filter(|_| {
        !pattern!(r"\b(?:exactly|at least|at most|range|between)\b").is_match(&found[3])
            || found[3].contains("digit")
    })?;
    let mut readings =
        for_each(&subjects, names, |subject| listing.constraints(subject, found.get(2).is_none()));
    if is_distinct.is_match(&found[3]) {
        readings.iter_mut().for_each(|lines| {
            lines.extend(subjects.iter().map(|subject| format!("distinct({subject})")))
        });
    }
    Some(readings)
}

fn uniqueness(line: &str, names: &Names) -> Option<Readings> {
    let claim = pattern!(
        r"(?i)\b(?:is|are) (?:all )?(?:unique|distinct|different)(?: from each other| integers| strings)?$|(?:consists? of|contains?) (?:only )?(?:unique|distinct) \w+$|(?:contains?|has|have|are) no (?:duplicate|repeated)\w*(?: \w+)?(?: in \w+)?$|does not contain (?:any )?duplicate\w*(?: \w+)?$|has a (?:unique|distinct) value$|^no two \w+ .*are (?:the same|equal)$"
    );
    claim.find(line).filter(|_| !line.contains("combined") && !line.contains("edge"))?;
    let words = pattern!(r"\w+(\[\w\])*(\.val)?").find_iter(line).map(|word| word.as_str());
    let mut named: Vec<String> = words
        .filter(|word| names.kind(word).is_some_and(|kind| kind.range().is_none()))
        .map(str::to_owned)
        .collect();
    // In "all the words of dictionary", the first noun may be a parameter's name too.
    if pattern!(r"^\w+ (?:the )?\w+ (?:of|in) ").is_match(line)
        && named.len() > 1
        && !line.contains(" and ")
    {
        named.remove(0);
    }
    if named.is_empty() {
        let part = pattern!(r"(?i)^(?:all|each) (?:the )?(?:values? (?:of )?)?(\w+i)\b")
            .captures(line)
            .map(|part| vec![part[1].to_owned()]);
        let tables = names.all(|kind| kind.depth() == 2);
        let is_about_rows = pattern!(r"(?i)pairs?|points?|intervals|coordinates|positions|[\[(]")
            .is_match(line)
            && !tables.is_empty();
        let is_about_nodes = pattern!(r"(?i)node|tree|list").is_match(line);
        let lists = if is_about_nodes {
            names.nodes()
        } else if is_about_rows {
            tables
        } else {
            names.all(|kind| kind.depth() > 0)
        };
        named = part.or((is_about_nodes || lists.len() == 1)
            .then(|| lists.into_iter().map(str::to_owned).collect()))?;
    }
    // "All words[i] are distinct" is about the words; "words[i] contains no duplicates" about each.
    let is_about_inside =
        pattern!(r"(?i)contains?|consists?|\b(?:of|in) (?:each )?\w+\[").is_match(line);
    let form = |subject: &str| {
        vec![format!(
            "distinct({})",
            if is_about_inside { subject } else { subject.strip_suffix("[i]").unwrap_or(subject) }
        )]
    };
    let mut readings = for_each(&named, names, form);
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

fn order(line: &str, names: &Names) -> Option<Readings> {
    if pattern!(
        r"(?i)^(?:root|the (?:given )?tree) is (?:a )?(?:valid )?(?:binary search tree|BST)$"
    )
    .is_match(line)
    {
        return Some(vec![names.nodes().iter().map(|tree| format!("bst({tree})")).collect()]);
    }
    let sorted = pattern!(
        r"(?i)^(.+?) (?:is|are) (?:an? )?(sorted )?(?:by (\w+) )?(?:in )?(?:an? )?(strictly )?(non-?(?:decreasing|descending|increasing|ascending)|increasing|ascending|decreasing|descending)?(?: order| array)?(?: by (\w+))?$"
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
    Some(for_each(&lists, names, |list| vec![format!("sorted({list}{words})")]))
}

/// "in the range [1, 5]", "between 1 and 5", "at most 5", or just "n".
fn bounded(subject: &str, phrase: &str) -> String {
    let range = pattern!(
        r"^(?:(?:an? )?(?:integer|number) )?(?:(?:with)?in (?:the )?)?(?:inclusive )?(?:range|between)?(?: of| from)? ?(?:\[(.+?), ?(.+)\]|(.+?) (?:and|to) (.+?))(?:,? \(?inclusive\)?)?$"
    );
    let at_most = pattern!(
        r"^(?:at most|(?:less|smaller) than or equal(?: to)?|not? (?:more|greater) than|not exceed(?:ing)?|<=) (.+)$"
    );
    match (at_most.captures(phrase), range.captures(phrase)) {
        (Some(most), _) => format!("{subject} <= {}", &most[1]),
        (_, Some(ends)) => ends
            .iter()
            .skip(1)
            .flatten()
            .map(|end| end.as_str())
            .collect::<Vec<_>>()
            .join(&format!(" <= {subject} <= ")),
        _ => format!(
            "{subject} == {}",
            phrase
                .trim_start_matches("equal to ")
                .trim_start_matches("in the ")
                .trim_start_matches("exactly ")
        ),
    }
}

fn node_count(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(r"(?i)^(?:the )?(?:total )?number of (?:the )?nodes(?: (?:in|of) (.+?))? (?:is|are|does|will) (.+)$").captures(line)?;
    let place = found.get(1).map_or("", |place| place.as_str());
    let named: Vec<&str> = names
        .nodes()
        .into_iter()
        .filter(|name| pattern!(r"\w+").find_iter(place).any(|word| word.as_str() == *name))
        .collect();
    let nodes = if named.is_empty() { names.nodes() } else { named };
    Some(vec![nodes.iter().map(|name| bounded(&format!("{name}.length"), &found[2])).collect()])
        .filter(|_| !nodes.is_empty())
}

fn graph(line: &str, names: &Names) -> Option<Readings> {
    let says = |phrase: &regex::Regex| phrase.is_match(line);
    let is_tree = says(pattern!(
        r"(?i)(?:represents?|forms?|is|are) (?:an? )?(?:valid |undirected |rooted )*trees?\b"
    )) && !says(pattern!(r"(?i)parent|binary|\bpar\b"));
    let words = [
        (
            pattern!(
                r"(?i)no (?:self[- ]?(?:loops|edges) (?:or|and) (?:no )?)?(?:repeated|duplicated?|multiple|multi-?|parallel) ?(?:edges|roads|connections|flights)|at most one (?:\w+ )?(?:edge|road)|edges are (?:unique|distinct)|not contain (?:any )?(?:repeated|duplicate|multiple) edges"
            ),
            ", simple",
        ),
        (
            pattern!(
                r"(?i)graph is connected|at least one path between (?:any|every)|reachable from each other|connected graph|can reach any \w+ from any other"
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

fn arithmetic(line: &str, names: &Names) -> Option<Readings> {
    if let Some(found) = pattern!(r"(?i)^(?:the )?(?:total )?(?:sum|(length)) of (?:all )?(?:the )?(?:(lengths?) (?:of|in) (?:all )?(?:the )?)?(?:(?:elements|values|strings|words) (?:of|in) )?(\S+?)(?: (?:over|across|for) all \w+)? (?:is|does|will) (.+)$").captures(line) {
        let is_sum = found.get(1).is_none() || line.to_lowercase().contains("total");
        let measured = found.get(1).or(found.get(2)).map_or(found[3].to_owned(), |_| format!("{}{}.length", &found[3], if is_sum && !found[3].contains('[') { "[i]" } else { "" }));
        return Some(vec![names.formula(&bounded(&if is_sum { format!("sum({measured})") } else { measured }, &found[4]))]);
    }
    let found = pattern!(r"^(.+?) (?:is|are|has|have) (.+)$").captures(line)?;
    let (subjects, claim) = (subjects(&found[1], names)?, found[2].trim_start_matches("always "));
    let divisor = pattern!(r"^(?:an? )?(?:multiples? of|divisible by) (\w+)$").captures(claim);
    let parity =
        pattern!(r"^(?:an? )?(even|odd)(?: integers?| numbers?|( length))?$").captures(claim);
    let permutation =
        pattern!(r"^(?:an? )?permutations? of .*?(?:\b([01])\b|first)").captures(claim);
    Some(for_each(&subjects, names, |subject| {
        vec![match (&divisor, &parity, &permutation) {
            (Some(divisor), ..) => format!("{subject} % {} == 0", &divisor[1]),
            (_, Some(parity), _) => format!(
                "{subject}{} % 2 == {}",
                parity.get(2).map_or("", |_| ".length"),
                u8::from(&parity[1] == "odd")
            ),
            (.., Some(first)) => format!(
                "{} <= {subject}[i] and permutation({subject})",
                first.get(1).map_or("1", |base| base.as_str())
            ),
            _ if matches!(
                claim,
                "the same length" | "equal length" | "of the same length" | "of equal length"
            ) =>
            {
                format!("{subject}.length == {}.length", subjects[0])
            }
            _ => bounded(subject, claim),
        }]
    }))
}

fn leading_zeros(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(r"(?i)^(.+?) (?:do(?:es)? not|don't|doesn't|will not|has no|have no|contains? no) ?(?:have|contain)? (?:any )?leading (zero(?:e?s)?|or trailing spaces)(?:,? except .*)?$").captures(line)?;
    let form = |text: &str| match found[2].starts_with("zero") {
        true => vec![
            format!("{text}[0] != \"0\" or {text}.length == 1"),
            format!("{text}[0] != 0 or {text}.length == 1"),
        ],
        false => vec![format!("{text}[0] != \" \" and {text}[{text}.length - 1] != \" \"")],
    };
    Some(for_each(&subjects(&found[1], names)?, names, form))
}
