//! Splits a constraint into tokens, in all the ways that statements write them.

use crate::text::{Fault, is_blank, pattern, quote};
use crate::value::{Reader, Value};

const MAX_TOKENS: usize = 1000;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Longer spellings come before their prefixes.
const SYMBOLS: [(&str, &str); 40] = [
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("**", "^"),
    ("&&", "and"),
    ("||", "or"),
    ("..", ".."),
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("∈", "in"),
    ("<", "<"),
    (">", ">"),
    ("=", "=="),
    ("+", "+"),
    ("-", "-"),
    ("−", "-"),
    ("*", "*"),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
    (",", ","),
    ("，", ","),
    (".", "."),
    ("|", "|"),
    (":", ":"),
    (";", "and"),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Value(Value),
    Name(String),
    Symbol(&'static str),
}

/// Each token with its offset.
pub fn tokens(text: &str) -> Result<Vec<(Token, usize)>, Fault> {
    let mut tokens = Vec::new();
    let (mut rest, mut depth) = (text.trim_start_matches(is_blank), 0_usize);
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let mut push = |token| tokens.push((token, at));
        let is_name = |c: char| (c.is_alphanumeric() || c == '_') && !SUPERSCRIPTS.contains(c);
        let length = if first.is_ascii_digit() {
            let grouped = pattern!(r"^\d{1,3}(,\d{3})+\b").find(rest).filter(|_| depth == 0);
            let written = grouped
                .or(pattern!(r"^[0-9][0-9_]*(\.[0-9]+)?([eE][-+]?[0-9]+)?").find(rest))
                .map_or("", |found| found.as_str());
            push(Token::Value(
                number(&written.replace([',', '_'], ""))
                    .ok_or(Fault::new(at, "this number is too large"))?,
            ));
            // `2n` is a product.
            if rest[written.len()..].starts_with(|c: char| c.is_ascii_alphabetic()) {
                push(Token::Symbol("*"));
            }
            written.len()
        } else if let Some(power) = pattern!("^⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,4}").find(rest) {
            let digits = power
                .as_str()
                .chars()
                .filter_map(|digit| SUPERSCRIPTS.chars().position(|known| known == digit));
            let exponent = digits.fold(0, |number, digit| number * 10 + digit as i128);
            push(Token::Symbol("^"));
            push(Token::Value(Value::Int(if first == '⁻' { -exponent } else { exponent })));
            power.len()
        } else if first == '"' || first == '\'' {
            let mut reader = Reader::new(rest);
            push(Token::Value(
                reader.value().map_err(|fault| Fault::new(at + fault.at, fault.message))?,
            ));
            reader.offset()
        } else if is_name(first) {
            let word = &rest[..rest.find(|c| !is_name(c)).unwrap_or(rest.len())];
            push(
                match ["and", "or", "in", "not", "for"].into_iter().find(|keyword| *keyword == word)
                {
                    Some(keyword) => Token::Symbol(keyword),
                    None if matches!(word, "true" | "false" | "True" | "False") => {
                        Token::Value(Value::Int(word.starts_with(['t', 'T']).into()))
                    }
                    None => Token::Name(word.to_owned()),
                },
            );
            word.len()
        } else {
            let unknown = || {
                Fault::new(
                    at,
                    format!("{} has no meaning in a constraint", quote(first.to_string())),
                )
            };
            let (spelling, symbol) = SYMBOLS
                .iter()
                .find(|(spelling, _)| rest.starts_with(spelling))
                .ok_or_else(unknown)?;
            depth = (depth + usize::from("([{".contains(first)))
                .saturating_sub(")]}".contains(first).into());
            push(Token::Symbol(symbol));
            spelling.len()
        };
        if tokens.len() > MAX_TOKENS {
            return Err(Fault::new(
                at,
                format!("this line is longer than the limit of {MAX_TOKENS} tokens; split it"),
            ));
        }
        rest = rest[length..].trim_start_matches(is_blank);
    }
    Ok(tokens)
}

/// `1e9` is an integer, as statements mean it.
fn number(text: &str) -> Option<Value> {
    if let Ok(integer) = text.parse::<i128>() {
        return (integer < 1 << 100).then_some(Value::Int(integer));
    }
    let real = text.parse::<f64>().ok().filter(|real| real.abs() < 1e30)?;
    Some(if real.fract() == 0.0 && text.contains(['e', 'E']) {
        Value::Int(real as i128)
    } else {
        Value::Float(real)
    })
}
