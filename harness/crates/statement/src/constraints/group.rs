//! Groups a sentence's terms and signs into larger terms, tuples and formulas.

use super::measures::fold;
use super::names::Names;
use super::scan::scan;
use super::token::{Token, is_english};
use super::{maths, runs};
use crate::vocabulary::{Word, wording};
use judge_base::text::pattern;
use regex::Captures;

const COMMA: Token = Token::Word(Word::Comma);

/// The tokens of the current sentence, or of a part of it.
pub fn tokens(text: &str, names: &Names) -> Vec<Token> {
    let text = reworded(text, names);
    let mut scanned = scan(&text, names);
    let orders = runs::collapse(&mut scanned, names);
    let mut scanned = fold(scanned, is_english(&text), names);
    mark_memberships(&mut scanned);
    let (mut found, mut start) = (Vec::new(), 0);
    while start < scanned.len() {
        match (start..scanned.len()).take_while(|&at| is_maths(&scanned, at)).last() {
            Some(last) => {
                found.extend(group(&scanned[start..=last]));
                start = last + 1;
            }
            None => {
                found.push(scanned[start].clone());
                start += 1;
            }
        }
    }
    found.retain(|token| *token != Token::Word(Word::Filler));
    // What follows a dash only explains.
    let end = found.iter().position(|token| token.is_any(&[Word::Dash])).unwrap_or(found.len());
    found.splice(end..end, orders.into_iter().flat_map(|order| [COMMA, Token::Formula(order)]));
    found
}

/// With ranges for what is listed with dots, and without the nouns that explain a formula.
fn reworded(text: &str, names: &Names) -> String {
    let counted = pattern!(
        r"[(\[{]?(?-u:\b)(\d+), ?(?:\d+, ?)*…,? ?(?:[^,()\[\]{}]{1,9}, ?)?",
        r"([0-9A-Za-z.^*]+(?: ?[-+] ?[0-9]+)?)[)\]}]?"
    );
    let pairs = pattern!(r"\((\w+)\[1\], ?(\w+)\[1\]\)(?:, ?\([^()]+\))*, ?…,? ?\([^()]+\)");
    let replacements = [
        (counted, " [$1, $2] "),
        (pairs, "($1[i], $2[i])"),
        (pattern!(r#""(.)",(?: ?".",)* ?…,? ?"(.)""#), "\"$1\" ~ \"$2\""),
    ];
    let mut text = text.to_owned();
    for (pattern, replacement) in replacements {
        text = pattern.replace_all(&text, replacement).into_owned();
    }
    // In `1 <= 상자의 수 = n <= 9` the noun only explains its neighbour.
    let without_noun = |found: &Captures| {
        let is_value = names.aliases.iter().any(|alias| found[0].contains(&alias.phrase))
            || wording!("a measure in a formula").is_match(&found[0]);
        let kept = if is_value { found.get(0) } else { found.get(1).or(found.get(3)) };
        kept.map_or("", |kept| kept.as_str()).to_owned()
    };
    let noun = pattern!(r"(?:^|([<=] ?))([가-힣 ]+ = )|= [가-힣][가-힣 ]*([<=])");
    noun.replace_all(&text, without_noun).into_owned()
}

/// Quoted text is part of a formula only beside a comparison, or in a set.
fn is_maths(tokens: &[Token], at: usize) -> bool {
    let Token::Literal(_) = tokens[at] else {
        return matches!(tokens[at], Token::Term(_) | Token::Sign(_)) || tokens[at] == COMMA;
    };
    let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|it| tokens.get(it));
    let brace = tokens[..at].iter().rfind(|token| matches!(token, Token::Sign("{" | "}")));
    neighbours.any(Token::relates) || brace == Some(&Token::Sign("{"))
}

/// `in` is a sign between a term and a set.
fn mark_memberships(tokens: &mut Vec<Token>) {
    for at in (1..tokens.len().saturating_sub(1)).rev() {
        let is_bare = at + 2 == tokens.len()
            && (at == 1 || (at == 2 && tokens[1] == Token::Word(Word::Not)))
            && matches!([&tokens[0], &tokens[at + 1]], [Token::Term(_), Token::Term(_)]);
        if tokens[at] == Token::Word(Word::In)
            && (is_bare || tokens.get(at + 1) == Some(&Token::Sign("{")))
        {
            tokens[at] = Token::Sign("in");
            if tokens[at - 1] == Token::Word(Word::Not) {
                tokens.splice(at - 1..=at, [Token::Sign("not in")]);
            }
        }
    }
}

/// The parts between the commas that stand outside all brackets.
fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let mut depth = 0_usize;
    let parts = tokens.split(|token| {
        match token {
            Token::Sign("(" | "[" | "{") => depth += 1,
            Token::Sign(")" | "]" | "}") => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && *token == COMMA
    });
    parts.collect()
}

fn group(tokens: &[Token]) -> Vec<Token> {
    let (parts, mut found) = (items(tokens), Vec::new());
    let mut rest = &parts[..];
    while !rest.is_empty() {
        let (chain, after) = rest.split_at(chain_length(rest));
        if relations(chain) > 0 {
            found.push(Token::Formula(maths::formula(chain)));
        } else {
            found.extend(single(chain[0]));
        }
        if !after.is_empty() {
            found.push(COMMA);
        }
        rest = after;
    }
    found
}

fn relations(parts: &[&[Token]]) -> usize {
    parts.iter().copied().flatten().filter(|token| token.relates()).count()
}

/// A comma lists the subjects of a chain, as in `1 <= x, y <= n`, until the chain has both ends.
fn chain_length(parts: &[&[Token]]) -> usize {
    let begins_with_number = |part: &[Token]| {
        part.iter().find(|token| **token != Token::Sign("-")).is_some_and(Token::is_constant)
    };
    let ends_with_number = |part: &[Token]| {
        let last_side = part.rsplit(Token::relates).next().unwrap_or_default();
        last_side.iter().all(|token| token.is_constant() || matches!(token, Token::Sign(_)))
    };
    let parts = &parts[..parts.iter().take_while(|part| !part.is_empty()).count()];
    let mut length = 1;
    while length < parts.len() && !begins_with_number(parts[length]) {
        let (chain, rest) = parts.split_at(length);
        let has_lower_end = begins_with_number(chain[0]);
        let is_equation =
            chain.iter().copied().flatten().any(|it| matches!(it, Token::Sign("==" | "!=")));
        let goes_on = match relations(chain) {
            0 => relations(rest) > 0 && !has_lower_end,
            1 if is_equation => false,
            // `N <= 10^6, Q <= 10^5`
            1 if !has_lower_end && ends_with_number(chain[length - 1]) => false,
            1 => has_lower_end || (relations(&rest[..1]) < 2 && relations(rest) > 0),
            _ => false,
        };
        if !goes_on {
            break;
        }
        length += 1;
    }
    length
}

/// What has no comparison in it.
fn single(tokens: &[Token]) -> Vec<Token> {
    // Only short names side by side are a product.
    let stands_apart = |next: &Token| match next {
        Token::Term(term) => term.is_constant() || term.width() > 3 || term.list.is_some(),
        other => *other == Token::Sign("["),
    };
    match tokens {
        [] => Vec::new(),
        [Token::Sign(sign)] => vec![Token::Unknown((*sign).to_owned())],
        [only] => vec![only.clone()],
        [Token::Sign(open @ ("(" | "[" | "{")), inner @ .., Token::Sign(")" | "]" | "}")]
            if items(inner).len() > 1 =>
        {
            let open = open.chars().next().expect("a bracket is one character");
            vec![Token::Tuple(open, items(inner).into_iter().map(maths::expression).collect())]
        }
        [list @ .., last @ Token::Term(_)] if list.last() == Some(&Token::Sign("]")) => {
            [single(list), vec![last.clone()]].concat()
        }
        [first @ Token::Term(_), rest @ ..] if stands_apart(&rest[0]) => {
            [vec![first.clone()], single(rest)].concat()
        }
        _ => vec![Token::of(maths::expression(tokens))],
    }
}
