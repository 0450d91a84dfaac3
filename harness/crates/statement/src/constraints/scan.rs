//! Cuts a sentence into names, numbers, signs, quoted text and words.

use super::known::Known;
use super::maths;
use super::names::Names;
use super::term::{Place, expression};
use super::token::{FUNCTIONS, Token};
use crate::notation::subscripts;
use crate::vocabulary::{self, Meaning, Word, is_hangul, look_up, wording};
use judge_base::text::pattern;
use judge_base::value::Value;
use judge_space::constraint::syntax::Expr;
use std::sync::LazyLock;

const SIGNS: [&str; 22] = [
    "<=", ">=", "!=", "==", "=>", "**", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[",
    "]", "{", "}", "|",
];

/// A word that multiplies the digits before it.
struct Unit {
    word: &'static str,
    zeros: usize,
}

static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let mut units = Vec::new();
    for entry in vocabulary::entries("zeros") {
        let zeros = entry.name.parse().expect("a unit is named by its number of zeros");
        units.extend(entry.phrases().map(|word| Unit { word, zeros }));
    }
    units.sort_by_key(|unit| std::cmp::Reverse(unit.word.len()));
    units
});

pub fn scan(text: &str, names: &Names) -> Vec<Token> {
    let mut scanner =
        Scanner { names, rest: text, found: Vec::new(), brackets: 0, is_in_unknown: false };
    while let Some(first) = scanner.rest.chars().next() {
        let length = scanner.next(first).max(first.len_utf8());
        scanner.rest = &scanner.rest[length..];
    }
    scanner.found
}

struct Scanner<'a> {
    names: &'a Names<'a>,
    rest: &'a str,
    found: Vec<Token>,
    brackets: usize,
    /// Whether the last character is in a Korean word that the vocabulary lacks.
    is_in_unknown: bool,
}

impl Scanner<'_> {
    fn push(&mut self, token: Token, length: usize) -> usize {
        self.found.push(token);
        length
    }

    /// Adds what the rest begins with, and returns its length.
    fn next(&mut self, first: char) -> usize {
        let rest = self.rest;
        if let Some(alias) = self.names.aliases.iter().find(|it| rest.starts_with(&it.phrase)) {
            return self.push(Token::of(Expr::word(&alias.name)), alias.phrase.len());
        } else if let Some(quoted) =
            pattern!(r#"^("""|"[^"]*"|'\\\\'|'.'|'\w{2,}'|'[()\[\]{}<>]{2,}')"#).find(rest)
        {
            let inner = rest[1..quoted.end() - 1].replace("\\\\", "\\");
            let inner = pattern!(r"^'(.+)'$").replace(&inner, "$1").into_owned();
            if !self.names.is_program && inner.len() > 3 && self.names.variable(&inner).is_some() {
                return self.push(Token::of(Expr::word(&inner)), quoted.end());
            }
            return self.push(Token::Literal(inner), quoted.end());
        }
        let phrase = match look_up(rest) {
            _ if first == '-' => None,
            found @ Some((Meaning::Word(word), _)) if word.is_suffix() => found,
            _ if is_hangul(first) && self.is_in_unknown => None,
            found => found,
        };
        self.is_in_unknown = phrase.is_none() && is_hangul(first);
        if let Some(length) = self.name(phrase.map(|(_, length)| length)) {
            return length;
        }
        let Some((meaning, length)) = phrase else {
            return self.number().unwrap_or_else(|| self.mark(first));
        };
        match meaning {
            Meaning::Word(word) if word.is_inflected() && is_hangul(first) => {
                self.verb(word, length)
            }
            Meaning::Word(word) => self.push(Token::Word(word), length),
            Meaning::Class(letters) => self.push(Token::Class(letters), length),
            // A number in words is no part of a formula.
            Meaning::Number(number) => {
                self.found.extend([Token::Word(Word::Filler), Token::of(Expr::int(number))]);
                self.push(Token::Word(Word::Filler), length)
            }
        }
    }

    fn mark(&mut self, first: char) -> usize {
        let word = match first {
            ',' | '、' => Word::Comma,
            ';' => Word::And,
            '~' | '〜' => Word::To,
            '—' | '–' => Word::Dash,
            ':' if self.found.iter().rev().nth(1) == Some(&Token::Sign("==")) => Word::Then,
            ':' | '\'' | '"' => Word::Filler,
            '…' => return self.push(Token::Sign("…"), 0),
            _ if first.is_whitespace() || first.is_control() => return 0,
            _ => return self.sign_or_unknown(first),
        };
        self.push(Token::Word(word), 0)
    }

    /// A Korean stem with its ending, which may join the next clause to it.
    fn verb(&mut self, word: Word, length: usize) -> usize {
        let end = self.rest.len() - self.rest[length..].trim_start_matches(is_hangul).len();
        self.found.push(Token::Word(word));
        if wording!("ending that joins").is_match(&self.rest[..end]) {
            self.found.push(Token::Word(Word::And));
        } else if wording!("ending of a condition").is_match(&self.rest[..end]) {
            self.found.push(Token::Word(Word::Then));
        }
        end
    }

    fn sign_or_unknown(&mut self, first: char) -> usize {
        let rest = self.rest;
        if let Some(dash) = wording!("dash").find(rest) {
            return self.push(Token::Word(Word::Dash), dash.len().min(3));
        }
        let joins_words = pattern!(r"^-[a-z]{2}").is_match(rest) && look_up(&rest[1..]).is_some();
        let joins_length = pattern!(r"^-\S").is_match(rest)
            && self.found.last() == Some(&Token::Word(Word::Length));
        if joins_words || joins_length {
            return self.push(Token::Word(Word::Filler), 1);
        }
        match SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            Some("=>") => self.push(Token::Word(Word::Then), 2),
            Some("=") => self.push(Token::Sign("=="), 1),
            Some(sign) => {
                match sign {
                    "[" | "{" => self.brackets += 1,
                    "]" | "}" => self.brackets = self.brackets.saturating_sub(1),
                    _ => {}
                }
                self.push(Token::Sign(sign), sign.len())
            }
            None => {
                let word = pattern!(r"^[A-Za-z_]+|^.").find(rest).map_or("", |it| it.as_str());
                match self.found.last_mut() {
                    Some(Token::Unknown(last)) if !first.is_ascii() && !last.is_ascii() => {
                        last.push(first)
                    }
                    _ => self.found.push(Token::Unknown(word.to_owned())),
                }
                word.len()
            }
        }
    }

    fn number(&mut self) -> Option<usize> {
        let digits = match pattern!(r"^[0-9]{1,3}(,[0-9]{3})+(?-u:\b)").find(self.rest) {
            Some(grouped) if self.brackets == 0 => grouped,
            _ => pattern!(r"^[0-9]+(\.[0-9]+)?([eE][0-9]+)?").find(self.rest)?,
        };
        let (mut text, mut length) = (digits.as_str().replace(',', ""), digits.end());
        let after = &self.rest[length..];
        let word = after.strip_prefix(' ').unwrap_or(after);
        // After one digit, the word for 10,000 may rather mean "only".
        let means_only = text.len() == 1 && wording!("only, after a digit").is_match(self.rest);
        if !means_only && let Some(unit) = UNITS.iter().find(|unit| word.starts_with(unit.word)) {
            length += after.len() - word.len() + unit.word.len();
            text += &if text.contains('.') {
                format!("e{}", unit.zeros)
            } else {
                "0".repeat(unit.zeros)
            };
        }
        // Digits that no integer gives back, such as `01`, may be meant as a text.
        let is_kept = text.bytes().all(|byte| byte.is_ascii_digit())
            && (text.len() > 30 || (text.len() > 1 && text.starts_with('0')));
        let number = if is_kept { Expr::Constant(Value::Huge(text)) } else { expression(&text) };
        Some(self.push(Token::of(number), length))
    }

    /// `phrase` is the length of the vocabulary's entry here, if it has one.
    fn name(&mut self, phrase: Option<usize>) -> Option<usize> {
        let (names, rest) = (self.names, self.rest);
        let letters = pattern!(r"^[A-Za-z_][A-Za-z0-9_]*").find(rest)?.end();
        let has_prime = pattern!(r"^'([^s']|$)").is_match(&rest[letters..]);
        let (stem, rest) = rest.split_at(letters + usize::from(has_prime));
        let (indices, length) = subscripts(rest);
        let member = pattern!(r"^\.(length|size\(\)|size|val(?:ue)?)(?-u:\b)?(\(\))?");
        let member = member.find(&rest[length..]).map_or("", |found| found.as_str());
        let after = &rest[length + member.len()..];
        let end = self.rest.len() - after.len();

        let is_method = !names.is_program
            && names.selector.iter().flat_map(|it| &it.words).any(|method| method == stem);
        if is_method {
            let arguments = pattern!(r"^\([^()]*\)").find(after).map_or(0, |found| found.len());
            return Some(self.push(Token::Literal(stem.to_owned()), end + arguments));
        }
        if names.variable(stem).is_none() {
            let is_applied =
                after.starts_with('(') || length > 0 || (stem == "sum" && begins_formula(after));
            match FUNCTIONS.into_iter().find(|function| *function == stem) {
                Some(function) if is_applied => return Some(self.push(Token::Sign(function), end)),
                None if stem == "mod" => return Some(self.push(Token::Sign("%"), end)),
                _ => {}
            }
        }
        let is_marked = end > stem.len()
            || pattern!(r"^ ?([<>]|[!=]?=)").is_match(after)
            || matches!(self.found.last(), Some(Token::Sign(sign)) if !")]}|".contains(sign));
        if let Some(length) = phrase
            && !is_marked
            && (length > end || self.is_used_as_word(stem, after))
        {
            return None;
        }
        let values = if !member.starts_with(".val") {
            let values = self.values(stem, &indices, is_marked)?;
            if member.is_empty() { values } else { values.iter().map(Place::length).collect() }
        } else if names.variable(stem).is_some_and(|known| known.kind.is_node()) {
            vec![Expr::word(stem).at(Expr::int(0))]
        } else {
            names.nodes().iter().map(|nodes| nodes.at(Expr::word("i"))).collect()
        };
        for (place, value) in values.into_iter().enumerate() {
            if place > 0 {
                self.found.push(Token::Word(Word::Comma));
            }
            self.found.push(Token::of(value));
        }
        Some(end)
    }

    /// Whether a word such as `a`, `words` or `digits` is not meant as the variable of that name.
    fn is_used_as_word(&self, stem: &str, after: &str) -> bool {
        if stem.eq_ignore_ascii_case("a") {
            return pattern!(r#"^ ([a-z]{2}|[0-9"]|[A-Z][a-z])"#).is_match(after)
                && !wording!("after the name a").is_match(after);
        }
        let is_in_predicate = self.found.iter().any(|token| token.is_any(&[Word::Is, Word::Has]));
        let last = self.found.iter().rfind(|token| **token != Token::Word(Word::Filler));
        let follows_link = last.is_some_and(|it| it.is_any(&[Word::In, Word::Same, Word::List]));
        let is_subject = wording!("after a subject").is_match(after);
        variables(stem, &[], self.names).is_none()
            || wording!("after a measure").is_match(after)
            || (is_in_predicate && !follows_link && !is_subject)
    }

    /// What a name and its subscripts stand for. None if it is a mere word.
    fn values(&self, stem: &str, indices: &[String], is_marked: bool) -> Option<Vec<Expr>> {
        let (names, whole) = (self.names, with_subscripts(stem, indices));
        let is_column =
            names.variables.iter().any(|it| it.origin.written == whole && it.row.is_some());
        let is_index = names.indices.contains(&whole)
            && !is_column
            && (whole.starts_with(['i', 'j', 'k']) || names.variable(stem).is_none());
        if is_index {
            return Some(vec![Expr::word(&names.index_name(&whole))]);
        }
        if let Some(found) = variables(stem, indices, names) {
            return Some(found);
        }
        // `NM` is a product.
        let factor = |letter: &str| variables(letter, &[], names)?.pop();
        if stem.len() == 2
            && (is_marked || names.is_program)
            && let (Some(left), Some(right)) = (factor(&stem[..1]), factor(&stem[1..]))
        {
            return Some(vec![left * right]);
        }
        // A copy has flattened `n²`.
        if let (true, Some(base)) = (is_marked, stem.strip_suffix('2'))
            && base.len() == 1
            && names.document.is_flattened
            && names.document.names.iter().any(|name| name == base)
            && names.variable(&format!("{base}1")).is_none()
            && !names.document.names.contains(&format!("{base}1"))
        {
            return Some(vec![expression(&format!("{base}^2"))]);
        }
        let is_in_formulas = stem.len() == 1 || names.document.names.iter().any(|it| it == stem);
        let is_defined_elsewhere = is_marked || (!names.is_program && is_in_formulas);
        if is_defined_elsewhere || ["i", "j"].contains(&stem) {
            return Some(vec![expression(&whole)]);
        }
        None
    }
}

fn begins_formula(text: &str) -> bool {
    pattern!(r"^ ?\|?[A-Za-z][\]\[\w]?[^a-z]").is_match(text)
        && look_up(text.trim_start()).is_none()
}

fn with_subscripts(stem: &str, indices: &[String]) -> String {
    indices.iter().fold(stem.to_owned(), |name, index| format!("{name}[{index}]"))
}

/// The places in the input that a name and its subscripts mean. None if it is no variable's.
fn variables(stem: &str, indices: &[String], names: &Names) -> Option<Vec<Expr>> {
    let stated = || names.variables.iter().filter(|known| known.is_stated);
    let whole = with_subscripts(stem, indices);
    if !indices.is_empty()
        && let Some(single) = stated().find(|known| known.origin.written == whole)
    {
        return Some(vec![single.expr()]);
    }
    // `X[i][1]` is the column `X[1]` on line i.
    if let [line, column] = indices
        && let Some(own) =
            stated().find(|it| it.row.is_some() && it.is_written(&format!("{stem}[{column}]")))
    {
        return Some(vec![place(own, std::slice::from_ref(line), names)]);
    }
    let mut alike: Vec<&Known> = stated().filter(|known| known.is_written(stem)).collect();
    // `x[i]` stands for each of the single values `x[1]` and `x[2]`.
    let family = names.all(|known| known.origin.written.starts_with(&format!("{stem}[")));
    let are_single = alike.iter().all(|known| known.kind.depth() == 0);
    if !family.is_empty() && (alike.is_empty() || (are_single && !indices.is_empty())) {
        return Some(family);
    }
    if alike.is_empty() && names.is_program {
        alike.extend(stated().filter(|Known { origin, .. }| {
            origin.written.eq_ignore_ascii_case(stem)
                || origin.written.replace(['[', ']'], "") == stem
        }));
        // Some statements have a letter for the number that a query begins with.
        if alike.is_empty() && indices.len() == 1 && ["t", "T", "c"].contains(&stem) {
            alike.extend(names.selector.as_ref().and_then(|selector| names.of(&selector.column)));
        }
    }
    let fitting = alike.iter().find(|known| (known.kind.depth() > 0) != indices.is_empty());
    Some(vec![place(fitting.or(alike.first())?, indices, names)])
}

fn place(variable: &Known, indices: &[String], names: &Names) -> Expr {
    let is_grid = variable.kind.depth() > 1;
    let indices: Vec<&str> = match indices {
        [both] if is_grid && pattern!(r"^([ij][A-Za-z0-9]|[0-9]{2}$)").is_match(both) => {
            vec![&both[..1], &both[1..]]
        }
        _ => indices.iter().map(String::as_str).collect(),
    };
    let mut place = variable.expr();
    // A column has one more dimension, that of the lines or the calls.
    if variable.row.is_some() && if indices.is_empty() { is_grid } else { !names.is_program } {
        place = place.at(Expr::word(if names.is_program { "i" } else { "call" }));
    }
    for (depth, index) in indices.into_iter().enumerate() {
        place = place.at(step(index, names.first(variable, depth), names));
    }
    place
}

/// One position is counted from 0 at once. An index such as `i` ranges over all, and waits until
/// its whole line is known.
fn step(index: &str, first: i128, names: &Names) -> Expr {
    let ranging = pattern!(r"^(([a-z])(?:'|\d|\[\d\])?)( ?[-+] ?\d+|)$").captures(index);
    if let Some((_, [written, letter, offset])) = ranging.map(|found| found.extract()) {
        let is_value = names.variable(letter).is_some_and(|known| known.row.is_none())
            && (letter != "k" || !names.is_program);
        if !is_value {
            return expression(&(names.index_name(written) + offset));
        }
    }
    if names.is_program {
        maths::expression(&scan(index, names)).offset(-first)
    } else {
        expression(index)
    }
}
