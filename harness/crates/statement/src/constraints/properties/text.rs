//! What a text is made of, and how it begins and ends.

use super::values::one_of;
use crate::constraints::known::Known;
use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{Place, Term, compare, shape};
use crate::constraints::token::Token;
use crate::vocabulary::Word::{self, *};
use crate::vocabulary::wording;
use judge_base::value::Type;
use judge_space::constraint::syntax::{Claim, Expr, Line, Operator, Relation};
use std::ops::Range;

/// A stdio text of digits looks like a number until a sentence calls it more than that.
fn is_about_text(clause: &Predicate) -> bool {
    let is_called_so =
        clause.has_any(&[Text, Char]) || (clause.has(Has) && !clause.is_introduction);
    let may_be_digits = clause.names.is_program
        && is_called_so
        && clause.left().any(Token::is_letters)
        && !clause.has(Integer);
    clause.has_text_subject() || may_be_digits
}

/// The one letter or digit that a text is, with or without quotes.
fn character_of(text: &impl ToString) -> Option<char> {
    text.to_string().trim_matches('"').parse().ok().filter(char::is_ascii_alphanumeric)
}

fn character(clause: &Predicate, at: usize) -> Option<char> {
    match clause.token(at)? {
        Token::Literal(text) | Token::Unknown(text) => character_of(text),
        Token::Term(term) => character_of(&term.expr),
        _ => None,
    }
}

/// The ends of a range of characters whose middle or whole is at a place, and the places it takes.
fn range_at(clause: &Predicate, at: usize) -> Option<([char; 2], Range<usize>)> {
    let around = || {
        Some(([character(clause, at.checked_sub(1)?)?, character(clause, at + 1)?], at - 1..at + 2))
    };
    let within =
        |first: &Expr, last: &Expr| Some(([character_of(first)?, character_of(last)?], at..at + 1));
    match clause.token(at)? {
        Token::Word(To) => around(),
        Token::Word(And) if clause.word(at.wrapping_sub(2)) == Some(Between) => around(),
        Token::Unknown(dash) if dash == "-" => around(),
        Token::Term(Term { expr: Expr::Binary(Operator::Subtract, first, last), .. }) => {
            within(first, last)
        }
        Token::Tuple('[', ends) if ends.len() == 2 => within(&ends[0], &ends[1]),
        _ => None,
    }
}

/// "digits from 1 to 9" narrows the class, so the two become one literal range.
pub fn ranges(clause: &mut Predicate) {
    if !is_about_text(clause) {
        return;
    }
    for at in clause.places() {
        let Some(([first, last], places)) = range_at(clause, at) else { continue };
        let class = Token::Class(match first {
            '0'..='9' => "0-9",
            'a'..='z' => "a-z",
            _ => "A-Z",
        });
        let named = clause.places().find(|&place| clause.token(place) == Some(&class));
        let is_quoted =
            places.clone().any(|it| matches!(clause.token(it), Some(Token::Literal(_))));
        let is_length =
            clause.word(clause.before(places.start, &[Between, Is, Of])) == Some(Length);
        if first < last && (named.is_some() || is_quoted) && !is_length {
            if clause.word(places.start.wrapping_sub(1)) == Some(Between) {
                clause.take_at([places.start - 1]);
            }
            clause.take_at(places.chain(named));
            clause.tokens.extend((first..=last).map(|letter| Some(Token::Literal(letter.into()))));
            clause.tokens.push(Some(Token::Class("")));
        }
    }
}

pub fn alphabet(clause: &mut Predicate) {
    let has_class = clause.has(Letter) || clause.left().any(|token| token.class().is_some());
    if !is_about_text(clause)
        || clause.has(Not)
        || !(has_class || clause.has_any(&[Has, Text, Char]))
    {
        return;
    }
    let may_be_bare = !clause.is_introduction;
    quote_listed_digits(clause);
    // In "two `*`" and "exactly once", the number is no character.
    let is_count = |at: usize| {
        clause.word(at.wrapping_sub(1)) == Some(Exactly)
            || clause.token(at + 1).is_some_and(Token::is_letters)
    };
    let has_counts = clause.places().any(|at| clause.term(at).is_some() && is_count(at));
    let member = |token: &Token| match token {
        Token::Literal(text) => Some(text.clone()),
        Token::Unknown(text) if may_be_bare && text.len() == 1 => Some(text.clone()),
        Token::Term(term) if may_be_bare && !has_counts => character_of(&term.expr)
            .filter(|c| matches!(c, '0'..='9' | 'i' | 'j'))
            .map(String::from),
        _ => None,
    };
    let members: Vec<String> = clause.left().filter_map(member).collect();
    let are_words = members.iter().any(|it| it.len() > 1 && it.contains(char::is_alphanumeric));
    if are_words || (members.is_empty() && !has_class) {
        return;
    }
    clause.take_all(member);
    let (members, mut classes) = (members.concat(), clause.take_all(Token::class));
    let has_letters =
        members.contains(char::is_alphabetic) || classes.concat().contains(['a', 'A']);
    if clause.take(&[Letter]) && !has_letters {
        classes.push("a-zA-Z");
    }
    clause.take(&[Or]);
    classes.dedup();
    let letters = alphabet_of(&classes.concat(), &members);
    // "c is a lowercase letter"
    let is_one_letter =
        clause.said.is_empty() && clause.has(Is) && !clause.has_any(&[Has, Text]) && may_be_bare;
    clause.say_of_each(|Term { expr: text, .. }, names| {
        let (line, mut ways) = (shape("alphabet", [text, &letters]), Vec::new());
        if is_one_letter && names.depth(text) == 0 && !names.is_letter(text) {
            ways.push(vec![line.clone(), has_one_letter(text).into()]);
        }
        if names.is_text(text) || may_be_bare {
            ways.push(vec![line]);
        }
        Readings::ranked(ways)
    });
}

fn has_one_letter(text: &Expr) -> Claim {
    compare(&text.length(), Relation::Equal, &Expr::int(1))
}

/// As `alphabet` takes it. A dash stands for itself only at the end.
pub fn alphabet_of(classes: &str, letters: &str) -> Expr {
    let mut own: Vec<char> =
        letters.chars().filter(|&c| !classes.contains(c) || c == '-').collect();
    own.sort_by_key(|&c| (c == '-', c));
    own.dedup();
    Expr::text(&(classes.to_owned() + &String::from_iter(own)))
}

/// "digits 0, 1 or 2" means those three, and not every digit.
fn quote_listed_digits(clause: &mut Predicate) {
    let Some(class) = clause.places().find(|&at| clause.token(at) == Some(&Token::Class("0-9")))
    else {
        return;
    };
    let digit = |at: usize| character(clause, at).filter(char::is_ascii_digit);
    let is_listed =
        |&at: &usize| matches!(clause.word(at), Some(Comma | And | Or)) || digit(at).is_some();
    let digits: Vec<_> =
        (class + 1..).take_while(is_listed).filter_map(|at| Some((at, digit(at)?))).collect();
    if digits.len() > 1 {
        for (at, digit) in digits {
            clause.tokens[at] = Some(Token::Literal(digit.into()));
        }
        clause.take_at([class]);
    }
}

/// "has no leading zeros", "does not end with a space", "ends with `er` or `ist`".
pub fn ends(clause: &mut Predicate) {
    let sides: Vec<Word> = [First, Last].into_iter().filter(|&side| clause.has(side)).collect();
    if sides.is_empty() {
        return;
    }
    if clause.subjects.is_empty() && clause.has(Exists) {
        clause.subjects = clause.names.all(Known::is_text).into_iter().map(Term::new).collect();
    }
    let is_negated = clause.has(Not);
    if (clause.is_introduction && !is_negated) || clause.has(Query) {
        return;
    }
    let edge = |token: &Token| match token {
        Token::Literal(text) => Some(text.clone()),
        Token::Class(" ") => Some(" ".to_owned()),
        _ if token.is_number(0) => Some("0".to_owned()),
        _ => None,
    };
    let mut edges: Vec<String> = clause.left().filter_map(edge).collect();
    edges.dedup();
    let readings = |Term { expr: text, .. }: &Term, names: &Names| {
        let line = |&side: &Word| {
            if is_negated {
                not_at_end(text, side, &edges, names)
            } else {
                Some(at_end(text, side, &edges))
            }
        };
        Readings::together(sides.iter().filter_map(line).collect())
    };
    if !edges.is_empty() && clause.say_of_each(readings) {
        clause.take_all(edge);
        clause.take_where(
            |it| matches!(it, Token::Unknown(word) if wording!("except").is_match(word)),
        );
        clause.take(&[First, Last, Not, Or]);
    }
}

fn at_end(text: &Expr, side: Word, edges: &[String]) -> Line {
    let choice = edges.iter().map(|edge| regex::escape(edge)).collect::<Vec<_>>().join("|");
    let pattern = if side == First { format!("({choice}).*") } else { format!(".*({choice})") };
    shape("matches", [text, &Expr::text(&pattern)])
}

/// None for a number, which has no leading zero anyway.
fn not_at_end(text: &Expr, side: Word, edges: &[String], names: &Names) -> Option<Line> {
    let place = text.at(if side == First { Expr::int(0) } else { text.length().offset(-1) });
    if edges != ["0"] {
        let edges: Vec<Expr> = edges.iter().map(|edge| Expr::text(edge)).collect();
        return Some(one_of(&place, &edges, true).into());
    } else if !names.is_sequence(text) {
        return None;
    }
    let zero = if names.is_text(text) { Expr::text("0") } else { Expr::int(0) };
    let is_not_zero = compare(&place, Relation::Unequal, &zero);
    Some(Claim::Either(vec![vec![is_not_zero], vec![has_one_letter(text)]]).into())
}

/// A stdio input is parted by spaces anyway. In a function's text, they stand singly.
pub fn separators(clause: &mut Predicate) {
    if !clause.has(Separated) || clause.names.is_program {
        clause.take(&[Separated]);
        return;
    }
    let mut texts = clause.names.all(|known| known.kind == Type::Str);
    if texts.len() > 1 {
        let terms = || clause.left().filter_map(Token::term).chain(&clause.subjects);
        texts.retain(|text| terms().any(|term| term.expr == *text && term.list.is_none()));
    }
    if texts.is_empty() || !clause.mentions(Text) {
        // It restricts something, though it is not clear what.
        clause.tokens.push(Some(Token::Word(Valid)));
        return;
    }
    let words = Expr::text("[^ ]+( [^ ]+)*");
    clause.said.extend(texts.iter().map(|text| Readings::one(shape("matches", [text, &words]))));
    clause.take_where(|token| token.term().is_some() || token.is_any(&[Separated, Text]));
}
