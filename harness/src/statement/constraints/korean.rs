//! The stock sentences of Korean statements.

use super::character_sets::Listing;
use super::names::{Names, Readings};
use crate::text::pattern;
use crate::value::Type;

pub fn readings(line: &str, names: &Names) -> Readings {
    let plain = pattern!(r"\s*\([^()]*[가-힣][^()]*\)|입니다$| = [가-힣 ]+").replace_all(line, " ");
    let by_description =
        with_described_subject(line, names).and_then(|line| sentence(&line, names));
    [names.formula(&in_symbols(&plain, names))]
        .into_iter()
        .chain(sentence(line, names))
        .chain(by_description)
        .collect()
}

/// Older statements name nothing in their limits. "전체 학생의 수는 …" is then about the parameter
/// that the description brings in with the most of the same words: "전체 학생의 수 n".
fn with_described_subject(line: &str, names: &Names) -> Option<String> {
    let found = pattern!(r"^([가-힣 ]+?)(?:의 (수|개수|길이))?[은는] (.*\d.*)$").captures(line)?;
    let pairs = |text: &str| -> Vec<String> {
        let letters: Vec<char> =
            text.chars().filter(|letter| !matches!(letter, ' ' | '들')).collect();
        letters.windows(2).map(String::from_iter).collect()
    };
    let wanted = pairs(&found[1]);
    let mut scored: Vec<(usize, &str, &Type)> = pattern!(r"([가-힣 ]+) ([A-Za-z_]\w*?)(?-u:\b)")
        .captures_iter(names.description)
        .map(|phrase| phrase.extract().1)
        .filter_map(|[words, name]| {
            let own = pairs(words);
            Some((wanted.iter().filter(|pair| own.contains(pair)).count(), name, names.kind(name)?))
        })
        .collect();
    scored.sort_by_key(|(shared, ..)| std::cmp::Reverse(*shared));
    let &(shared, name, kind) = scored.first()?;
    let is_tied = scored.iter().any(|other| other.0 == shared && other.1 != name);
    let measure = if found.get(2).is_some() && (kind.depth() > 0 || *kind == Type::Str) {
        ".length"
    } else {
        ""
    };
    (!is_tied && 2 * shared >= wanted.len().max(1))
        .then(|| format!("{name}{measure}은 {}", &found[3]))
}

/// Writes "numbers의 길이" as `numbers.length`, and "numbers의 원소" as `numbers[i]`.
fn in_symbols(line: &str, names: &Names) -> String {
    let phrase = pattern!(
        r"([A-Za-z_][A-Za-z0-9_]*(?:\[\w\])*) ?(?:배열|문자열)?",
        r"(의 (?:각 |모든 )?(?:원소|요소|수|숫자|값|행)(?:의 값|들)?)?",
        r"(?:의? ?(세로 길이|행의 (?:길이|개수|수)|가로 길이|열의 (?:길이|개수|수)|길이|크기|원소의? 개수))?"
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
fn sentence(line: &str, names: &Names) -> Option<Vec<String>> {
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
            lines.extend(claims(subject, rest, names));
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

fn claims(subject: &str, clause: &str, names: &Names) -> Vec<String> {
    let is_text = names.kind(subject).is_some_and(|kind| *kind.leaf() == Type::Str);
    let whole = subject.trim_end_matches(".length");
    let list = whole.split('[').next().unwrap_or(whole);
    let measured = match subject {
        _ if subject.ends_with(']') && !is_text && clause.contains("길이가") => {
            format!("{list}[i].length")
        }
        _ if clause.contains("길이") => format!("{whole}.length"),
        _ => subject.to_owned(),
    };
    let mut lines = Vec::from_iter(bounds(&measured, clause));
    let made_of = pattern!(
        r"^[은는이가: ]*(?:.*[인,] )?(.+?)(?:으?로만|만으로|으?로) (?:이루어|구성)|",
        r"^[은는] (.+ 또는 .+?)(?:입니다|이)$"
    );
    if let Some(phrase) = made_of.captures(clause).and_then(|it| it.get(1).or(it.get(2))) {
        let Some(listing) = Listing::read(phrase.as_str()) else { return Vec::new() };
        let forms = listing.constraints(whole, false);
        lines.extend(forms.into_iter().find(|form| form.starts_with("alphabet") == is_text));
    }
    let shapes = [
        (pattern!(r"중복.{0,12}(않|없)|서로 다[른릅]"), format!("distinct({list})")),
        (pattern!(r"오름차순"), format!("sorted({list})")),
        (pattern!(r"내림차순"), format!("sorted({list}, descending)")),
        (pattern!(r"짝수"), format!("{measured} % 2 == 0")),
        (pattern!(r"홀수"), format!("{measured} % 2 == 1")),
    ];
    lines.extend(shapes.into_iter().filter(|(it, _)| it.is_match(clause)).map(|(_, line)| line));
    lines
}

/// "1 이상 n 미만", "m과 같다", or "m보다 1 작다".
fn bounds(subject: &str, clause: &str) -> Option<String> {
    if let Some(found) =
        pattern!(r"([A-Za-z_][A-Za-z0-9_.]*)보다 (\d+) (작|적|크|큽)").captures(clause)
    {
        let sign = if matches!(&found[3], "작" | "적") { '-' } else { '+' };
        return Some(format!("{subject} == {} {sign} {}", &found[1], &found[2]));
    }
    let bound = |pattern: &regex::Regex| {
        let [bound, word] = pattern.captures(clause)?.extract().1;
        let is_strict = matches!(word, "초과" | "미만" | "보다 큰" | "보다 작은");
        Some((bound.trim(), if is_strict { "<" } else { "<=" }))
    };
    let low = bound(pattern!(
        r"(-?\d[\d,]*(?:\.\d+)?(?:\^\d+)?|[A-Za-z_][\w.]*?) ?(?:개|명|자)? ?",
        r"(이상|초과|보다 크거나 같|보다 큰)"
    ));
    let high = bound(pattern!(
        r"(-?\d[\d,]*(?:\.\d+)?(?:\^\d+)?(?: ?- ?1)?|[A-Za-z_][\w.]*?) ?(?:개|명|자)? ?",
        r"(이하|미만|보다 작거나 같|보다 작은)"
    ));
    let low = low.or(clause.contains("자연수").then_some(("1", "<=")));
    if low.is_some() || high.is_some() {
        let low = low.map_or(String::new(), |(bound, sign)| format!("{bound} {sign} "));
        let high = high.map_or(String::new(), |(bound, sign)| format!(" {sign} {bound}"));
        return Some(format!("{low}{subject}{high}"));
    }
    let equal = pattern!(r"([A-Za-z_][A-Za-z0-9_.]*)[과와] 같|[은는이가] (\d+)(?:입니다|이)$")
        .captures(clause)?;
    Some(format!("{subject} == {}", equal.get(1).or(equal.get(2))?.as_str()))
}
