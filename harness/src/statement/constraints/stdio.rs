//! The stock sentences of Codeforces, AtCoder and Baekjoon about an input.

use super::names::{Names, Readings};
use crate::text::pattern;
use crate::value::{Type, Value};
use std::collections::BTreeSet;

pub fn readings(line: &str, names: &Names) -> Readings {
    let readers = [sums, run_of_elements, shape_of_array, graph, formula_in_prose];
    readers.iter().filter_map(|read| read(line, names)).collect()
}

/// "The sum of n over all test cases does not exceed 2 * 10^5."
fn sums(line: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(
        r"(?i)\bsums? of (?:all )?(?:the )?(?:values (?:of )?)?(.+?) (?:over|overall|across|in|for|of|among|on) ",
        r"(?:all|the|one)\b.*?(?:(?:not|n't) exceeds?|at most|(?:not|no) (?:greater|more) than) (.+)$"
    )
    .captures(line)?;
    let subjects =
        pattern!(r",? and (?:the )?(?:sum of )?(?:values (?:of )?)?|, ").split(&found[1]);
    let bound = found[2].trim_end_matches(" each");
    Some(subjects.flat_map(|it| names.formula(&format!("sum({}) <= {bound}", it.trim()))).collect())
}

/// `1 ≤ a_1 < a_2 < … < a_n ≤ 10^9`, or with commas.
fn run_of_elements(line: &str, names: &Names) -> Option<Vec<String>> {
    let found = pattern!(
        r"^(.*?)\b([A-Za-z])_?[01] ?(,|<=|≤|<).*(?:…|\.\.\.|⋯) ?(?:,|<=|≤|<) ?[A-Za-z]_?\w+(.*)$"
    )
    .captures(line)?;
    let [before, array, between, after] = found.extract().1;
    let order = match between {
        "," => String::new(),
        "<" => format!(" and sorted({array}, strict)"),
        _ => format!(" and sorted({array})"),
    };
    Some(names.formula(&format!("{before}{array}[i]{after}{order}")))
}

/// A sentence about one array that calls it distinct, sorted or a permutation.
fn shape_of_array(line: &str, names: &Names) -> Option<Vec<String>> {
    let is_named = |name: &&str| {
        let words = pattern!(r"\b([A-Za-z]+?)(?:_\w+|[\di])\b").captures_iter(line);
        words.into_iter().any(|word| word[1].eq_ignore_ascii_case(name))
    };
    let arrays = names.all(|kind| kind.depth() == 1 && kind.leaf().range().is_some());
    let named: Vec<&str> = arrays.iter().copied().filter(is_named).collect();
    let [array] = if named.is_empty() { arrays } else { named }[..] else { return None };
    let shapes = [
        (pattern!(r"(?i)permutation|순열"), format!("permutation({array})")),
        (pattern!(r"(?i)distinct|unique|서로 다|중복.{0,8}(않|없)"), format!("distinct({array})")),
        (pattern!(r"(?i)non-?decreasing"), format!("sorted({array})")),
        (pattern!(r"(?i)strictly increasing"), format!("sorted({array}, strict)")),
    ];
    let is_plain =
        !pattern!(r"(?i)not necessarily|not guaranteed|\bmay\b|\bpairs\b|\bpoints\b|\bif\b")
            .is_match(line);
    let lines: Vec<String> =
        shapes.into_iter().filter(|(it, _)| it.is_match(line)).map(|it| it.1).collect();
    (is_plain && !lines.is_empty()).then_some(lines)
}

fn graph(line: &str, names: &Names) -> Option<Vec<String>> {
    let ends = names.edge_list()?;
    if pattern!(r"(?i)(forms?|is|describes?) a (valid )?tree|트리").is_match(line) {
        return Some(vec![format!("tree({ends})")]);
    }
    let words = [
        (
            pattern!(r"(?i)(no|not|n't|without) .*(multiple|parallel) edges|graph is simple"),
            ", simple",
        ),
        (pattern!(r"(?i)graph is (simple and )?connected"), ", connected"),
    ];
    let words: String = words.iter().filter(|(it, _)| it.is_match(line)).map(|it| it.1).collect();
    let direction = if names.is_directed() { ", directed" } else { "" };
    (!words.is_empty()).then(|| vec![format!("graph({ends}{words}{direction})")])
}

/// "단, 2 ≤ M ≤ 100 이다", or "It is guaranteed that k ≤ n".
fn formula_in_prose(line: &str, names: &Names) -> Option<Vec<String>> {
    let line = pattern!(r"\\sum (\w+)").replace(line, "sum($1)");
    let bare =
        pattern!(r"(?i)^(단,|it is guaranteed that|note that)|(이다|를 만족한다|을 만족한다)$")
            .replace_all(&line, "");
    Some(names.formula(bare.trim()))
}

/// What the description says in passing: that the edges form a tree, and what text is made of.
/// Each is kept only if the examples bear it out.
pub fn unstated(names: &Names, description: &str) -> Readings {
    let is_tree = pattern!(r"(?i)\btree\b|트리|木").is_match(description);
    let mut found =
        Vec::from_iter(names.edge_list().filter(|_| is_tree).map(|it| vec![format!("tree({it})")]));
    let alphabets = [
        (pattern!(r"(?i)binary string|characters '?0'? (and|or) '?1|0과 1"), "01"),
        (pattern!(r"(?i)(lower-?case|small) (english|latin)|lowercase letters|소문자"), "a-z"),
        (pattern!(r"(?i)(upper-?case|capital) (english|latin)|uppercase letters|대문자"), "A-Z"),
    ];
    let said: Vec<&str> =
        alphabets.iter().filter(|(it, _)| it.is_match(description)).map(|it| it.1).collect();
    // With several alphabets, or with "the first k letters", only the statement's reader can tell.
    let is_partial = pattern!(r"(?i)first \w+ (\w+ ){0,2}letters").is_match(description);
    let quoted = pattern!(r#"['"«]([^\s'"-])['"»]"#).captures_iter(description);
    let quoted: BTreeSet<&str> = quoted.map(|it| it.extract::<1>().1[0]).collect();
    let letters = match said[..] {
        [letters] if !is_partial => letters.to_owned(),
        [] => quoted.into_iter().collect(),
        _ => return found,
    };
    let texts = names.all(|kind| *kind.leaf() == Type::Str);
    let letters = Value::Str(letters);
    found.extend(texts.iter().map(|text| vec![format!("alphabet({text}, {letters})")]));
    found
}
