//! Another number, or another word.

use super::Mends;
use super::scope::sides;
use crate::mutation::Edit;
use judge_base::text::pattern;
use judge_languages::syntax::Syntax;

const MOST_NAMES: usize = 4;
const MOST_CONSTANTS: usize = 6;
const MOST_WORDS: usize = 14;

impl Mends<'_> {
    pub(super) fn numbers(&self, node: Syntax) -> Vec<Edit> {
        let edit = |text: String, oddity: u8| Edit::of(node, &text).with_oddity(oddity);
        if let Some(found) = pattern!(r"^(-?)(\d)[eE](\d\d?)$").captures(node.text()) {
            let (_, [sign, digit, exponent]) = found.extract();
            let longer = exponent.parse::<u32>().unwrap_or(0) + 1;
            let others = [format!("2e{exponent}"), format!("{digit}e{longer}"), "1e18".to_owned()];
            return others.into_iter().map(|other| edit(format!("{sign}{other}"), 4)).collect();
        }
        let integer = pattern!(r"^(-?(?:0|[1-9][\d_']{0,24}))(|[lL]{1,2}|n|[iu](?:\d+|size))$");
        let Some(found) = integer.captures(node.text()) else { return Vec::new() };
        let (_, [digits, suffix]) = found.extract();
        let Ok(number) = digits.replace(['_', '\''], "").parse::<i128>() else { return Vec::new() };
        let is_narrow = !self.grammar.is_script && suffix.is_empty();
        let most = if is_narrow { i32::MAX.into() } else { i128::from(i64::MAX) };
        let others = self.other_numbers(node, number).into_iter();
        let fitting = others.filter(|(other, _)| *other != number && other.abs() <= most);
        let mut edits: Vec<Edit> =
            fitting.map(|(other, oddity)| edit(format!("{other}{suffix}"), oddity)).collect();
        let names =
            self.scope.visible_at(node, self.source).into_iter().filter(|it| it.is_small_integer());
        edits.extend(names.take(MOST_NAMES).map(|variable| edit(variable.name.to_owned(), 7)));
        edits
    }

    /// Each with its oddity.
    fn other_numbers(&self, node: Syntax, number: i128) -> Vec<(i128, u8)> {
        let parent = node.parent();
        // A power of ten that is too small needs another exponent: 11 ** 9 only passes more inputs.
        let is_base =
            |[left, sign, _]: [Syntax; 3]| sign.text() == "**" && left.range() == node.range();
        if number == 10 && parent.and_then(sides).is_some_and(is_base) {
            return Vec::new();
        }
        let sign_before =
            parent.and_then(sides).filter(|[_, _, right]| right.range() == node.range());
        let sign_before = sign_before.map_or("", |[_, sign, _]| sign.text());
        let is_signed = !sign_before.is_empty() && !sign_before.contains(['=', '<', '>'])
            || parent.is_some_and(|it| it.kind().starts_with("unary"));
        let mut others = vec![(number + 1, 3), (number - 1, 3), (number + 2, 7), (0, 6), (1, 6)];
        if is_signed {
            // `x + 0` and `x - -1` are said better by other mends.
            others.retain(|(other, _)| *other > 0 || (*other == 0 && sign_before.is_empty()));
        }
        if ["**", "<<"].contains(&sign_before) {
            let huge = if sign_before == "**" { 18 } else { 60 };
            others.extend([(number + 3, 6), (if number < huge { huge } else { number * 2 }, 4)]);
        } else if number >= 10 {
            others.extend([(number * 2, 5), (number * 10, 5), (number / 10, 7)]);
        }
        if number.abs() >= 100 {
            others.extend([
                (number.signum() * 2_000_000_000, 5),
                (number.signum() * 10_i128.pow(18), 4),
            ]);
        }
        let stated = self.hints.numbers.iter().map(|&stated| i128::from(stated));
        let digits = number.to_string();
        let is_misspelt = |other: &i128| {
            digits.len() >= 4
                && strsim::damerau_levenshtein(&digits, &other.to_string()) <= digits.len() / 4
        };
        others.extend(
            stated.clone().filter(is_misspelt).take(MOST_CONSTANTS).map(|other| (other, 2)),
        );
        if number > 2 {
            others.extend(
                stated.filter(|other| *other > 2).take(MOST_CONSTANTS).map(|other| (other, 7)),
            );
        }
        others
    }

    pub(super) fn words(&self, node: Syntax) -> Vec<Edit> {
        let Some((quote, own)) = unquoted(node.text()) else { return Vec::new() };
        let is_character = node.kind().contains("char") || node.kind() == "rune_literal";
        let mut others: Vec<(String, u8)> = Vec::new();
        let distance =
            |word: &str| strsim::damerau_levenshtein(&own.to_lowercase(), &word.to_lowercase());
        let spaceless = |word: &str| word.replace(' ', "");
        for word in &self.hints.answer_words {
            others.push((word.clone(), if distance(word) <= 1 { 1 } else { 4 }));
        }
        for word in &self.hints.words {
            match distance(word) {
                0 => others.push((word.clone(), 2)),
                _ if own.len() > 1 && spaceless(word) == spaceless(own) => {
                    others.push((word.clone(), 3))
                }
                1 if own.len() > 1 => others.push((word.clone(), 4)),
                2 if own.len() > 4 => others.push((word.clone(), 5)),
                _ => {}
            }
        }
        others.extend([(own.to_lowercase(), 4), (own.to_uppercase(), 4)]);
        if own.trim().is_empty() || own == "\\n" || own.len() == 1 {
            others.extend(["", " ", "\\n"].map(|gap| (gap.to_owned(), 4)));
        } else {
            others.extend([(format!("{own}\\n"), 5), (format!("{own} "), 6)]);
        }
        others.extend(self.texts.iter().map(|text| ((*text).to_owned(), 6)));
        others.retain(|(other, _)| {
            let is_one = other.chars().count() == 1 || other == "\\n";
            other != own
                && !other.contains(['"', '\'', '$'])
                && !other.ends_with('\\')
                && (is_one || !is_character)
        });
        others.sort_by_key(|(_, oddity)| *oddity);
        let edit = |(other, oddity): (String, u8)| {
            Edit::of(node, &format!("{quote}{other}{quote}")).with_oddity(oddity)
        };
        others.into_iter().take(MOST_WORDS).map(edit).collect()
    }

    /// Both words of a choice between two, in the letter case of the answers.
    pub(super) fn recasing(&self, node: Syntax) -> Option<Edit> {
        if !pattern!(r"^(conditional|ternary|if)_expression$").is_match(node.kind())
            || node.text().contains('\n')
        {
            return None;
        }
        let recase = |found: &regex::Captures| {
            let word =
                self.hints.answer_words.iter().find(|word| word.eq_ignore_ascii_case(&found[2]));
            format!("{}{}", &found[1], word.map_or(&found[2], String::as_str))
        };
        Some(
            Edit::of(node, &pattern!(r#"(["'])(\w+)"#).replace_all(node.text(), recase))
                .with_oddity(2),
        )
    }
}

/// A short literal's quote and text. A format for printing is none.
pub fn unquoted(literal: &str) -> Option<(&str, &str)> {
    let found = pattern!(r#"^(["'])([^"'%{\n]{0,30})["']$"#).captures(literal)?;
    let (_, [quote, text]) = found.extract();
    Some((quote, text))
}
