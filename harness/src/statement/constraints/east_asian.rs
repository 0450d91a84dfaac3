//! The stock sentences of Korean statements, and the commonest Chinese ones.

use super::character_sets::Listing;
use super::english::for_each;
use super::names::Names;
use crate::text::pattern;
use crate::value::Type;

pub fn readings(line: &str, names: &Names) -> Vec<Vec<String>> {
    if line.is_ascii() {
        return Vec::new();
    }
    let plain = pattern!(r"\s*\([^()]*[가-힣][^()]*\)|입니다$| = [가-힣 ]+").replace_all(line, " ");
    let formula = names.formula(&in_symbols(&plain, names));
    [formula]
        .into_iter()
        .chain(korean(line, names))
        .chain(chinese(line, names).unwrap_or_default())
        .collect()
}

/// Writes "numbers의 길이" as `numbers.length`, and "numbers의 원소" as `numbers[i]`.
fn in_symbols(line: &str, names: &Names) -> String {
    let phrase = pattern!(
        r"([A-Za-z_][A-Za-z0-9_]*(?:\[\w\])*) ?(?:배열|문자열)?(의 (?:각 |모든 )?(?:원소|요소|수|숫자|값|행)(?:의 값|들)?)?(?:의? ?(세로 길이|행의 (?:길이|개수|수)|가로 길이|열의 (?:길이|개수|수)|길이|크기|원소의? 개수))?"
    );
    let symbols = |found: &regex::Captures| {
        let depth = names
            .kind(&found[1])
            .map_or(0, Type::depth)
            .saturating_sub(found[1].matches('[').count());
        let is_rows = found
            .get(2)
            .is_some_and(|part| part.as_str().contains('행') && !part.as_str().contains('각'));
        match (found.get(2).filter(|_| !is_rows), found.get(3).map(|measure| measure.as_str())) {
            (_, Some(measure)) if measure.starts_with(['가', '열']) => {
                format!("{}[i].length", &found[1])
            }
            (Some(_), Some(_)) => format!("{}[i].length", &found[1]),
            (None, Some(_)) => format!("{}.length", &found[1]),
            (Some(_), None) => {
                format!("{}{}", &found[1], ["[i]", "[j]", "[k]"][..depth.min(3)].concat())
            }
            (None, None) => found[0].to_owned(),
        }
    };
    phrase.replace_all(line, symbols).into_owned()
}

/// Each clause of a sentence about one subject must be understood.
fn korean(line: &str, names: &Names) -> Option<Vec<String>> {
    let line = in_symbols(&pattern!(r"\([^()]*\)").replace_all(line, ""), names);
    let term = pattern!(r"[A-Za-z_][A-Za-z0-9_]*(?:\[\w\])*(?:\.length)?");
    let mut subjects: Vec<String> = Vec::new();
    let mut lines = Vec::new();
    for clause in pattern!(r"며,? |고, |\. ").split(&line) {
        let head = &clause[..pattern!(r"[은는이가:] |에는|[은는]\d")
            .find(clause)
            .map_or(0, |marker| marker.start())];
        let named: Vec<String> = term
            .find_iter(head)
            .map(|found| found.as_str().to_owned())
            .filter(|found| names.kind(found).is_some())
            .collect();
        let rest = if named.is_empty() { clause } else { &clause[head.len()..] };
        subjects = if named.is_empty() { subjects } else { named };
        let before = lines.len();
        for subject in &subjects {
            lines.extend(korean_claims(subject, rest, names));
        }
        // "…을 나타내며" only says what the value means.
        if lines.len() == before
            && !pattern!(
                r"(나타내|나타냅니다|나타낸다|배열이다|의미하|의미합니다|배열이|배열입니다)$"
            )
            .is_match(clause.trim())
        {
            return None;
        }
    }
    Some(lines).filter(|lines| !lines.is_empty())
}

fn korean_claims(subject: &str, clause: &str, names: &Names) -> Vec<String> {
    let kind = names.kind(subject).cloned().unwrap_or_default();
    let is_about_length = clause.contains("길이") && !subject.ends_with(".length");
    let is_row = subject.ends_with(']') && *kind.leaf() != Type::Str && clause.contains("길이가");
    let measured = match subject {
        _ if is_row => format!("{}[i].length", subject.split('[').next().unwrap_or(subject)),
        _ if is_about_length => format!("{subject}.length"),
        _ => subject.to_owned(),
    };
    let bound = |pattern: &regex::Regex| {
        pattern.captures(clause).map(|found| {
            (
                found[1].trim().to_owned(),
                matches!(&found[2], "초과" | "미만" | "보다 큰" | "보다 작은"),
            )
        })
    };
    let low = bound(pattern!(r"(-?\d[\d,]*(?:\.\d+)?(?:\^\d+)?|[A-Za-z_][\w.]*?) ?(?:개|명|자)? ?(이상|초과|보다 크거나 같|보다 큰)")).or(clause.contains("자연수").then(|| ("1".to_owned(), false)));
    let high = bound(pattern!(
        r"(-?\d[\d,]*(?:\.\d+)?(?:\^\d+)?(?: ?- ?1)?|[A-Za-z_][\w.]*?) ?(?:개|명|자)? ?(이하|미만|보다 작거나 같|보다 작은)"
    ));
    let sign = |is_strict: bool| if is_strict { "<" } else { "<=" };
    let mut lines = Vec::new();
    if low.is_some() || high.is_some() {
        let low =
            low.map_or(String::new(), |(bound, is_strict)| format!("{bound} {} ", sign(is_strict)));
        lines.push(format!(
            "{low}{measured}{}",
            high.map_or(String::new(), |(bound, is_strict)| format!(
                " {} {bound}",
                sign(is_strict)
            ))
        ));
    } else if let Some(equal) =
        pattern!(r"([A-Za-z_][A-Za-z0-9_.]*)[과와] 같|[은는이가] (\d+)(?:입니다|이)$")
            .captures(clause)
    {
        lines.extend(
            equal.get(1).or(equal.get(2)).map(|other| format!("{measured} == {}", other.as_str())),
        );
    }
    let text = subject.trim_end_matches(".length");
    let made_of = pattern!(r"^[은는이가: ]*(?:.*[인,] )?(.+?)(?:으?로만|만으로|으?로) (?:이루어|구성)|^[은는] (.+ 또는 .+?)(?:입니다|이)$").captures(clause);
    let listing =
        made_of.as_ref().and_then(|found| Listing::read(found.get(1).or(found.get(2))?.as_str()));
    if made_of.is_some() && listing.is_none() {
        return Vec::new();
    }
    let choose = |forms: Vec<String>| {
        forms.into_iter().find(|form| form.starts_with("alphabet") == (*kind.leaf() == Type::Str))
    };
    lines.extend(listing.and_then(|listing| choose(listing.constraints(text, false))));
    let list = text.split('[').next().unwrap_or(text);
    let shapes = [
        (pattern!(r"중복.{0,12}(않|없)|서로 다[른릅]"), format!("distinct({list})")),
        (pattern!(r"오름차순"), format!("sorted({list})")),
        (pattern!(r"내림차순"), format!("sorted({list}, descending)")),
        (pattern!(r"짝수"), format!("{measured} % 2 == 0")),
        (pattern!(r"홀수"), format!("{measured} % 2 == 1")),
    ];
    lines.extend(
        shapes.into_iter().filter(|(phrase, _)| phrase.is_match(clause)).map(|(_, line)| line),
    );
    lines
}

fn chinese(line: &str, names: &Names) -> Option<Vec<Vec<String>>> {
    if let Some(range) = pattern!(r"节点.*[数量目].*\[(.+), *(.+)\]").captures(line) {
        return Some(vec![
            names
                .nodes()
                .iter()
                .map(|name| format!("{} <= {name}.length <= {}", &range[1], &range[2]))
                .collect(),
        ]);
    }
    let found = pattern!(r"^([A-Za-z_][\w\[\], 、和]*?) ?(?:都|均)?(?:(?:[仅只]?由|[仅只]?包?含有?|(为|是))(.+?)(?:组成|构成)?|(中.*(?:互不相同|唯一).*))$").captures(line)?;
    let subjects: Vec<String> =
        found[1].split([',', '、', '和']).map(|subject| subject.trim().to_owned()).collect();
    let listing = found
        .get(3)
        .map(|phrase| Listing::read(phrase.as_str()))
        .map_or(Some(None), |listing| listing.map(Some))?;
    Some(for_each(&subjects, names, |subject| {
        listing.as_ref().map_or(vec![format!("distinct({subject})")], |listing| {
            listing.constraints(subject, found.get(2).is_some())
        })
    }))
}
