//! Sentences that bound a number.

use super::subjects;
use crate::statement::constraints::names::{Names, Readings};
use crate::text::pattern;

use crate::constraint::Design;

/// "in the range [1, 5]", "between 1 and 5", "at most 5", or just "n".
fn bounded(subject: &str, phrase: &str) -> String {
    let range = pattern!(
        r"^(?:(?:an? )?(?:integer|number) )?(?:(?:with)?in (?:the )?)?(?:inclusive )?",
        r"(?:range|between)?(?: of| from)? ?(?:\[(.+?), ?(.+)\]|(.+?) (?:and|to) (.+?))",
        r"(?:,? \(?inclusive\)?)?$"
    );
    let at_most = pattern!(
        r"^(?:at most|(?:less|smaller) than or equal(?: to)?|not? (?:more|greater) than|",
        r"not exceed(?:ing)?|<=) (.+)$"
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

pub fn node_count(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(
        r"(?i)^(?:the )?(?:total )?number of (?:the )?nodes(?: (?:in|of) (.+?))? ",
        r"(?:is|are|does|will) (.+)$"
    )
    .captures(line)?;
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

/// "At most 3000 calls will be made to get and put."
pub fn call_count(line: &str, _names: &Names) -> Option<Readings> {
    let count = pattern!(
        r"(?i)^(?:there is )?at most (.+?) (?:total )?(?:calls|operations)\b|",
        r"\b(?:called|made) at most (.+?) times(?: in total)?$|^the (?:total )?number of calls.* (?:exceed|at most) (.+)$"
    );
    let most = count.captures(line)?.iter().skip(1).flatten().next()?;
    Some(vec![vec![format!("{}.length <= {}", Design::CALLS, most.as_str())]])
}

/// "The sum of words[i].length does not exceed 10^5", or "The length of s is at most 9".
pub fn total(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(
        r"(?i)^(?:the )?(?:total )?(?:sum|(length)) of (?:all )?(?:the )?",
        r"(?:(lengths?) (?:of|in) (?:all )?(?:the )?)?",
        r"(?:(?:elements|values|strings|words) (?:of|in) )?",
        r"(\S+?)(?: (?:over|across|for) all \w+)? (?:is|does|will) (.+)$"
    )
    .captures(line)?;
    let is_sum = found.get(1).is_none() || line.to_lowercase().contains("total");
    let mut subject = found[3].to_owned();
    if found.get(1).or(found.get(2)).is_some() {
        subject += if is_sum && !subject.contains('[') { "[i].length" } else { ".length" };
    }
    let subject = if is_sum { format!("sum({subject})") } else { subject };
    Some(vec![names.formula(&bounded(&subject, &found[4]))])
}

/// "n is even", "k is a multiple of 3", "p is a permutation of …", "x is in the range [1, 5]".
pub fn property(line: &str, names: &Names) -> Option<Readings> {
    let found = pattern!(r"^(.+?) (?:is|are|has|have) (.+)$").captures(line)?;
    let (subjects, claim) = (subjects(&found[1], names)?, found[2].trim_start_matches("always "));
    let divisor = pattern!(r"^(?:an? )?(?:multiples? of|divisible by) (\w+)$").captures(claim);
    let parity =
        pattern!(r"^(?:an? )?(even|odd)(?: integers?| numbers?|( length))?$").captures(claim);
    let permutation =
        pattern!(r"^(?:an? )?permutations? of .*?(?:\b([01])\b|first)").captures(claim);
    let is_alike = pattern!(r"^(of )?(the same|equal) length$").is_match(claim);
    // "p is prime" would read as giving p a second name.
    let is_adjective = pattern!(r"^[a-z]{3,}$").is_match(claim) && names.kind(claim).is_none();
    if is_adjective && parity.is_none() {
        return None;
    }
    let form = |subject: &str| match (&divisor, &parity, &permutation) {
        (Some(divisor), ..) => format!("{subject} % {} == 0", &divisor[1]),
        (_, Some(parity), _) => {
            let measure = parity.get(2).map_or("", |_| ".length");
            format!("{subject}{measure} % 2 == {}", u8::from(&parity[1] == "odd"))
        }
        (.., Some(first)) => {
            let base = first.get(1).map_or("1", |base| base.as_str());
            format!("{base} <= {subject}[i] and permutation({subject})")
        }
        _ if is_alike => format!("{subject}.length == {}.length", subjects[0]),
        _ => bounded(subject, claim),
    };
    Some(names.for_each(&subjects, |subject| vec![form(subject)]))
}
