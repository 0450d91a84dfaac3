//! Reads phrases like "lowercase English letters, digits and '?'".

use crate::text::pattern;
use crate::value::Value;
use std::sync::LazyLock;

/// The phrases that name a class of characters, the more particular ones first.
const CLASSES: [(&str, &str); 13] = [
    (
        concat!(
            r"(?:lower|upper)[- ]?(?:case)? (?:English )?(?:letters )?(?:and/or|and|or|,) ",
            r"(?:lower|upper)[- ]?case(?: English)?(?: letters?| characters)?|大小写|대소문자"
        ),
        "a-zA-Z",
    ),
    (
        concat!(
            r"(?:English )?letters \((?:lower|upper)[- ]?case and (?:lower|upper)[- ]?case\)|",
            r"(?:English )?letters \(both[^)]*\)"
        ),
        "a-zA-Z",
    ),
    (
        concat!(
            r"(?:English )?(?:lower[- ]?case|small)(?:[ -]English| Latin| alphabet(?:ic)?)*",
            r"(?:[ -]letters?| characters?| alphabets?)?|小写(?:英文|英语)?字[母符]|(?:알파벳 |영문 |영어 |영)?소문자",
            r"(?: 알파벳)?"
        ),
        "a-z",
    ),
    (
        concat!(
            r"(?:English )?(?:upper[- ]?case|capital)(?:[ -]English| Latin| alphabet(?:ic)?)*",
            r"(?:[ -]letters?| characters?)?|大写(?:英文|英语)?字[母符]|(?:알파벳 |영문 |영어 |영)?대문자(?: 알파벳)?"
        ),
        "A-Z",
    ),
    (
        r"(?:English|Latin) (?:letters?|characters?)|alphabetic characters|英文字母|알파벳|영문자",
        "a-zA-Z",
    ),
    (r"alphanumeric", "a-zA-Z0-9"),
    (
        concat!(
            r"digits? (?:from |between |in the range )?['\x22\[]?1['\x22]? ?",
            r"(?:to|through|and|-|,) ?['\x22]?9['\x22\]]?"
        ),
        "1-9",
    ),
    (
        concat!(
            r"digits?(?: \(?(?:from |between )?['\x22]?0['\x22]? ?",
            r"(?:to|through|and|-) ?['\x22]?9['\x22]?\)?)?|数字|숫자"
        ),
        "0-9",
    ),
    (r"printable ascii", " -~"),
    (r"binary (?:string|digits)", "01"),
    (r"(?:white ?)?spaces?\b|空格|공백", " "),
    (r"parentheses", "()"),
    (r"underscores?", "_"),
];

static PATTERNS: LazyLock<[regex::Regex; CLASSES.len()]> = LazyLock::new(|| {
    CLASSES.map(|(phrase, _)| regex::Regex::new(&format!("(?i){phrase}")).expect("a valid pattern"))
});

/// What a phrase lists.
#[derive(Default)]
pub struct Listing {
    /// Ranges, as `alphabet` writes them.
    pub classes: String,
    /// Quoted strings and numbers.
    pub members: Vec<Value>,
}

impl Listing {
    /// None if any word of the phrase is not understood.
    pub fn read(phrase: &str) -> Option<Self> {
        let mut listing = Self::default();
        let mut rest = phrase.to_owned();
        // Quoted words such as "space" or "digit" are members, so they go first.
        let mut take_quoted = |text: &str, quoted: &regex::Regex| {
            quoted
                .replace_all(text, |found: &regex::Captures| {
                    listing
                        .members
                        .push(Value::Str(found[0][1..found[0].len() - 1].replace("\\\\", "\\")));
                    " "
                })
                .into_owned()
        };
        rest = take_quoted(&rest, pattern!(r#""[^"]{2,}?"|'\w{2,}'"#))
            .replace("0's", "0")
            .replace("1's", "1");
        let mut classes = String::new();
        for (pattern, (_, letters)) in PATTERNS.iter().zip(CLASSES) {
            if pattern.is_match(&rest) {
                classes += letters;
                rest = pattern.replace_all(&rest, " ").into_owned();
            }
        }
        let range = pattern!(r#"['"]?\b(\w)['"]? ?(?:to|through|-) ?['"]?(\w)\b['"]?"#);
        let ranges: String =
            range.captures_iter(&rest).map(|ends| format!("{}-{}", &ends[1], &ends[2])).collect();
        // "lowercase letters 'a' to 'f'" narrows the class.
        listing.classes = if ranges.is_empty() || classes.len() > 3 || !classes.contains('-') {
            classes + &ranges
        } else {
            ranges
        };
        rest = take_quoted(&range.replace_all(&rest, " "), pattern!(r#"'.'|"."|'\\\\'|"""#));
        let numbers = pattern!(r"-?\b\d+\b|\b(true|false)\b");
        listing.members.extend(
            numbers.find_iter(&rest).filter_map(|number| crate::value::parse(number.as_str()).ok()),
        );
        let filler = pattern!(
            r"(?i)\b(and|or|only|the|a|an|of|either|one|following|characters?|letters?|symbols?|",
            r"special|set|from|in|is|values?|integers?|numbers?|strings?|s|English|both|dots?|",
            r"commas?|signs?|plus|minus|slash|hyphens?|dash(es)?|stars?|periods?|brackets|square|",
            r"possibly|single|empty|vertical|bars?|asterisks?|question|marks?|among|just|equal|",
            r"to)\b|[\s,:/(){}\[\]和或、与及]|字符|字母|[과와]|또는|혹은|그리고|모두|들|문자"
        );
        let is_understood = filler.replace_all(&numbers.replace_all(&rest, ""), "").is_empty();
        (is_understood && (!listing.classes.is_empty() || !listing.members.is_empty()))
            .then_some(listing)
    }

    /// The constraints that could say that `subject` is made of these, best first.
    pub fn constraints(&self, subject: &str, is_whole: bool) -> Vec<String> {
        let texts: Vec<String> = self
            .members
            .iter()
            .map(|member| member.as_str().map_or_else(|| member.to_string(), str::to_owned))
            .collect();
        let listed = |members: Vec<String>| format!("{subject} in {{{}}}", members.join(", "));
        let one_of = listed(self.members.iter().map(|member| member.to_string()).collect());
        let as_text =
            listed(texts.iter().map(|text| Value::Str(text.clone()).to_string()).collect());
        // A dash stands for itself only at the end.
        let (dashes, others): (String, String) =
            texts.concat().chars().partition(|&letter| letter == '-');
        let alphabet = format!(
            "alphabet({subject}, {})",
            Value::Str(format!("{}{others}{dashes}", self.classes))
        );
        match (self.classes.is_empty(), texts.iter().all(|text| text.chars().count() == 1)) {
            (true, true) if is_whole => vec![one_of, as_text, alphabet],
            (true, true) => vec![alphabet, one_of],
            (true, false) => vec![one_of, as_text],
            (false, true) => vec![alphabet],
            (false, false) => Vec::new(),
        }
    }
}
