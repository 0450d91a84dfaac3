//! "exactly one `S`", "at least one query of the second type", "there is an i such that …".

use crate::constraints::condition::{kind, kind_tests};
use crate::constraints::known::Known;
use crate::constraints::measures::measure;
use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{Formula, Place, Term, compare, illegible, shape};
use crate::constraints::token::Token;
use crate::vocabulary::Word::{self, *};
use judge_space::constraint::syntax::{Claim, Expr, Line, Relation};

/// How many there are.
struct Quantity {
    relation: Relation,
    number: Expr,
    /// Of the tokens that say so.
    places: Vec<usize>,
}

impl Quantity {
    fn new(relation: Relation, number: Expr, places: Vec<usize>) -> Self {
        Self { relation, number, places }
    }

    /// That so many positions pass all of some tests.
    fn of(&self, mut tests: Vec<Claim>) -> Line {
        let test = if tests.len() == 1 { tests.remove(0) } else { Claim::Either(vec![tests]) };
        compare(&Expr::Count(Box::new(test), 0), self.relation, &self.number).into()
    }
}

fn quantity(clause: &Predicate) -> Option<Quantity> {
    if let Some(stated) = clause.places().find_map(|at| quantity_at(clause, at)) {
        Some(stated)
    } else if let Some(not) = clause.find(Not) {
        Some(Quantity::new(Relation::Equal, Expr::int(0), vec![not]))
    } else if clause.mentions(Exists) && clause.subjects.is_empty() {
        Some(Quantity::new(Relation::AtLeast, Expr::int(1), Vec::new()))
    } else {
        None
    }
}

fn quantity_at(clause: &Predicate, at: usize) -> Option<Quantity> {
    let number = clause.term(at)?;
    if clause.subjects.contains(number)
        || clause.names.depth(&number.expr) > 0
        || clause.has(Length)
    {
        return None;
    }
    let (before, after) = (clause.before(at, &[Exists, Has]), clause.after(at, &[Char]));
    let (relation, place) = match (clause.word(before), clause.word(after)) {
        // The 2 of "type 2" counts nothing.
        (word, Some(Query)) if !word.is_some_and(Word::compares) => return None,
        (Some(Exactly), _) => (Relation::Equal, before),
        (Some(Only), _) if number.is(1) && clause.word(at + 1) != Some(And) => {
            (Relation::Equal, before)
        }
        (Some(word), _) if word.before_bound().is_some() => (word.before_bound()?, before),
        (_, word) => (word?.after_bound()?, after),
    };
    Some(Quantity::new(relation, number.expr.clone(), vec![at, place]))
}

/// "At least one c[i] is greater than 0".
fn of_comparison(clause: &Predicate) -> Option<Line> {
    let relation = |at: usize| match clause.word(at)? {
        Exactly => Some(Relation::Equal),
        word => word.before_bound(),
    };
    let (count, cell, bound) = (clause.term(1)?, clause.term(2)?, clause.term(5)?);
    let is_element = cell.expr.parts().iter().any(|part| !part.steps().is_empty());
    if !is_element || clause.word(3) != Some(Is) {
        return None;
    }
    let quantity = Quantity::new(relation(0)?, count.expr.clone(), Vec::new());
    Some(quantity.of(vec![compare(&cell.expr, relation(4)?, &bound.expr)]))
}

/// "contains one `R`, one `M` and one `S`". The letters stay, since they are the alphabet too.
pub fn tallies(clause: &mut Predicate) {
    let tally = |at: usize| {
        let count = clause.term(at).filter(|count| count.is_constant())?;
        let letter = Expr::text(clause.token(at + 1)?.literal()?);
        Some((letter, Quantity::new(Relation::Equal, count.expr.clone(), vec![at])))
    };
    let tallies: Vec<_> = clause.places().filter_map(tally).collect();
    let is_compared = clause.left().filter_map(Token::word).any(Word::compares);
    if tallies.len() < 2 || clause.has(Not) || is_compared {
        return;
    }
    let counted = |text: &Term, _: &Names| {
        let each = text.expr.at(Expr::word("i"));
        let lines = tallies
            .iter()
            .map(|(letter, count)| count.of(vec![compare(&each, Relation::Equal, letter)]));
        Readings::together(lines.collect())
    };
    if clause.say_of_each(counted) {
        clause.take_at(tallies.into_iter().flat_map(|(_, count)| count.places));
        clause.take(&[Exactly]);
    }
}

pub fn read(clause: &mut Predicate) {
    let is_of_an_end = clause.has(First) && clause.has(Not) && !clause.mentions(Query);
    if is_of_an_end {
        return;
    }
    if let Some(line) = of_comparison(clause) {
        clause.said.push(Readings::one(line));
        clause.take_at(0..6);
        return;
    }
    let is_about_presence = clause.mentions(Exists)
        || clause.has(Has)
        || clause.mentions(Query)
        || (clause.has(Given) && clause.has(Not));
    if !is_about_presence || clause.is_introduction {
        return;
    }
    let Some(quantity) = quantity(clause) else { return };
    let saved = clause.tokens.clone();
    let end = quantity.places.iter().max().map_or(0, |last| last + 1);
    clause.take_at(quantity.places.iter().copied());
    // In "lowercase letters and exactly one `*`", the alphabet still needs all its parts.
    let is_in_alphabet =
        saved[..end].iter().flatten().any(|it| it.class().is_some()) && clause.has(And);
    if is_in_alphabet {
        clause.take_at(0..end);
    }
    if in_each_text(clause, &quantity) {
        return;
    }
    let mut found = [formulas, kinds, elements].into_iter().map(|read| read(clause, &quantity));
    let Some(said) = found.find(|said| !said.is_empty()) else {
        clause.tokens = saved;
        return;
    };
    clause.said.extend(said);
    clause.topic.retain(|&word| word != Query);
    if is_in_alphabet {
        clause.tokens = saved;
        clause.take_where(|it| it.term().is_some() || it.is_any(&[Exactly, AtLeast, AtMost]));
    }
}

/// Whether it stands for each whole text of a list, as `words[i]` does.
fn is_each_text(subject: &Term, names: &Names) -> bool {
    !subject.expr.steps().is_empty()
        && subject.list.is_none()
        && names.is_text(&subject.expr)
        && !names.is_letter(&subject.expr)
}

/// A count in each text of a list, which a pattern can say.
fn in_each_text(clause: &mut Predicate, quantity: &Quantity) -> bool {
    let letter = |token: &Token| token.literal()?.parse::<char>().ok();
    let letters: Vec<char> = clause.left().filter_map(letter).collect();
    let ([only], Some(number)) = (&letters[..], quantity.number.as_integer()) else { return false };
    if clause.subjects.is_empty()
        || !clause.subjects.iter().all(|it| is_each_text(it, clause.names))
    {
        return false;
    }
    let times = match quantity.relation {
        Relation::Equal => format!("{number}"),
        Relation::AtLeast => format!("{number},"),
        Relation::Above => format!("{},", number + 1),
        Relation::AtMost => format!("0,{number}"),
        Relation::Below => format!("0,{}", number - 1),
        Relation::Unequal => return false,
    };
    let only = regex::escape(&only.to_string());
    let pattern = Expr::text(&format!("([^{only}]*{only}){{{times}}}[^{only}]*"));
    clause.take_all(letter);
    clause.say_of_each(|text, _| Readings::one(shape("matches", [&text.expr, &pattern])))
}

fn formulas(clause: &mut Predicate, quantity: &Quantity) -> Vec<Readings> {
    let formulas = clause.take_all(|token| token.formula().cloned());
    if formulas.is_empty() {
        return Vec::new();
    }
    let names = clause.names;
    clause.take_where(|token| match token {
        Token::Tuple(_, items) => items.iter().all(|item| names.is_index(item)),
        other => *other == Token::Word(Pair),
    });
    let test = if clause.take(&[Or]) { Formula::any(formulas) } else { Formula::all(formulas) };
    vec![Readings::one(quantity.of(test.claims))]
}

fn kinds(clause: &mut Predicate, quantity: &Quantity) -> Vec<Readings> {
    if !clause.mentions(Query) {
        return Vec::new();
    }
    let kinds = clause.take_all(kind);
    clause.take(&[Query, Or]);
    let tests = kind_tests(&kinds, clause.names);
    if tests.is_empty() {
        return Vec::new();
    }
    vec![Readings::rivals(tests.into_iter().map(|test| quantity.of(vec![test])))]
}

/// A count of the subjects' elements for each literal, class or parity.
fn elements(clause: &mut Predicate, quantity: &Quantity) -> Vec<Readings> {
    let names = clause.names;
    let named =
        clause.take_all(|token| token.term().filter(|it| names.of(&it.expr).is_some()).cloned());
    let texts = names.all(Known::is_text).into_iter().map(Term::new).collect();
    let choices = [clause.subjects.clone(), named, texts];
    let subjects = choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or_default();
    let counted = clause.take_where(|token| !tests(token, &illegible()).is_empty());
    let mut said = Vec::new();
    for subject in &subjects {
        let whole = Term::new(subject.list.clone().unwrap_or(subject.expr.clone()));
        let is_text = names.is_text(&whole.expr) || names.depth(&whole.expr) == 0;
        let cell = match measure(&whole, &[if is_text { Char } else { Integer }], names) {
            Some(cell) if !is_each_text(subject, names) => cell.expr,
            _ => return Vec::new(),
        };
        for token in &counted {
            let ways = tests(token, &cell).into_iter().map(|tests| quantity.of(tests));
            said.push(Readings::ranked_lines(ways));
        }
    }
    said
}

/// The ways to test that a cell is what a token names. A digit may be a number or a character.
fn tests(token: &Token, cell: &Expr) -> Vec<Vec<Claim>> {
    let is = |relation: Relation, value: Expr| vec![compare(cell, relation, &value)];
    match token {
        Token::Literal(text) if text.chars().count() == 1 => {
            let values = [Expr::text(text)].into_iter().chain(text.parse().ok().map(Expr::int));
            values.map(|value| is(Relation::Equal, value)).collect()
        }
        Token::Term(term) if term.is_constant() && term.width() < 3 => {
            let values = [term.expr.clone(), Expr::text(&term.expr.to_string())];
            values.map(|value| is(Relation::Equal, value)).into()
        }
        Token::Class(range @ ("a-z" | "A-Z" | "0-9")) => vec![vec![
            compare(&Expr::text(&range[..1]), Relation::AtMost, cell),
            compare(cell, Relation::AtMost, &Expr::text(&range[2..])),
        ]],
        Token::Word(word @ (Even | Odd)) => {
            let remainder = Expr::int((*word == Odd).into());
            vec![vec![Claim::compare(cell.clone() % Expr::int(2), Relation::Equal, remainder)]]
        }
        Token::Unknown(truth) if truth == "true" || truth == "false" => {
            vec![is(Relation::Equal, Expr::int((truth == "true").into()))]
        }
        Token::Word(Positive) => vec![is(Relation::Above, Expr::int(0))],
        Token::Word(NonZero) => vec![is(Relation::Unequal, Expr::int(0))],
        _ => Vec::new(),
    }
}
