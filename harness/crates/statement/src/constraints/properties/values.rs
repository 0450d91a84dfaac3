//! The values that a subject may take: those listed, those of another list, or those of its fellows.

use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{Place, Term, compare, shape};
use crate::constraints::token::Token;
use crate::vocabulary::Word::*;
use judge_base::value::Value;
use judge_space::constraint::syntax::{Claim, Expr, Line, Relation};

/// "is 0 or 1", "is `HOT` or `ICE`", "is not n", "have the same length".
pub fn read(clause: &mut Predicate) {
    if clause.is_introduction || !clause.has_any(&[Is, Has, Same, Given, In]) {
        return;
    }
    let is_of_text = clause.has_only_text_subjects();
    let is_bare_text = |word: &str| {
        is_of_text && word.is_ascii() && (word.len() == 1 || word == word.to_uppercase())
    };
    let values = |token: &Token| match token {
        Token::Literal(text) => Some(vec![Expr::text(text)]),
        Token::Unknown(word) if is_bare_text(word) => Some(vec![Expr::text(word)]),
        Token::Unknown(word) => Some(vec![Expr::Constant(Value::Bool(word.parse().ok()?))]),
        Token::Term(term) => Some(vec![term.expr.clone()]),
        Token::Tuple('{', items) => Some(items.clone()),
        _ => None,
    };
    let is_described = (clause.has(Promise) && !clause.has(Or) && clause.has(Text))
        || clause.left().any(|token| matches!(token, Token::Unknown(_)) && values(token).is_none())
        || clause.has_any(&[Means, Ordinal]);
    let mut members = Vec::new();
    if !clause.subjects.is_empty() && !is_described {
        members = clause.take_all(values).concat();
    }
    if members.is_empty() {
        return equal(clause);
    }
    let is_negated = clause.take(&[Not]);
    clause.take(&[Or, Same, Exactly]);
    let spellings = spellings(members);
    clause.say_of_each(|Term { expr: subject, .. }, names| {
        let mut lines: Vec<Line> =
            spellings.iter().map(|it| one_of(subject, it, is_negated).into()).collect();
        // "s is either 'a' or 'b'" may be said of each of its letters.
        let letters: Option<String> =
            spellings[0].iter().map(|it| it.as_text()?.parse::<char>().ok()).collect();
        if let (Some(letters), false) = (letters, is_negated)
            && names.is_text(subject)
            && letters.len() > 1
        {
            lines.push(shape("alphabet", [subject, &Expr::text(&letters)]));
        }
        Readings::ranked_lines(lines)
    });
}

/// Statements quote numbers and leave texts bare, so the subject's type must tell which is meant.
fn spellings(members: Vec<Expr>) -> Vec<Vec<Expr>> {
    let plain = |member: &Expr| member.as_text().map_or_else(|| member.to_string(), str::to_owned);
    let numbers: Option<Vec<Expr>> =
        members.iter().map(|member| plain(member).parse().ok().map(Expr::int)).collect();
    let texts = members.iter().map(|member| Expr::text(&plain(member))).collect();
    let mut all: Vec<Vec<Expr>> = numbers.into_iter().chain([members, texts]).collect();
    all.dedup();
    all
}

pub fn one_of(subject: &Expr, members: &[Expr], is_negated: bool) -> Vec<Claim> {
    match members {
        _ if is_negated => {
            members.iter().map(|it| compare(subject, Relation::Unequal, it)).collect()
        }
        [only] => vec![compare(subject, Relation::Equal, only)],
        _ => vec![Claim::In(subject.clone(), members.to_vec())],
    }
}

fn equal(clause: &mut Predicate) {
    if !clause.has(Same) || clause.has(Not) {
        return;
    }
    let measured = |it: &Term| if clause.has(Length) { it.expr.length() } else { it.expr.clone() };
    let mut values: Vec<Expr> = clause.subjects.iter().map(measured).collect();
    // Rows of one length are as long as the first.
    let each = Expr::word("i");
    if let [only] = &values[..]
        && only.is_length()
        && only.steps().last() == Some(&each)
    {
        values.push(only.map(&|leaf| if leaf == each { Expr::int(0) } else { leaf }));
    }
    if values.len() > 1 {
        clause.take(&[Same, Length]);
        let links = values.array_windows().map(|[a, b]| compare(a, Relation::Equal, b));
        clause.said.push(Readings::one(links.collect::<Vec<_>>()));
    }
}

/// "x is in a", "p and q exist in the tree", "target is not in the list".
pub fn membership(clause: &mut Predicate) {
    if clause.is_introduction {
        return;
    }
    let (names, is_link) = (clause.names, clause.has_any(&[In, Exists]));
    let pool = |token: &Token| match token {
        Token::Term(term) if clause.subjects.iter().any(|it| it.expr == term.expr) => None,
        Token::Term(term) if term.list.is_some() => term.list.clone(),
        Token::Term(term) if is_link && names.is_sequence(&term.expr) => Some(term.expr.clone()),
        Token::Word(Tree | Bst) if is_link => {
            names.nodes().into_iter().rfind(|it| names.of(it).is_some_and(|it| it.kind.is_node()))
        }
        _ => None,
    };
    let Some((at, list)) = clause.places().find_map(|at| Some((at, pool(clause.token(at)?)?)))
    else {
        return;
    };
    let sign = if clause.has(Not) { "not in" } else { "in" };
    let readings = |subject: &Term, _: &Names| Readings::one(shape(sign, [&subject.expr, &list]));
    if clause.say_of_each(readings) {
        clause.take_at([at]);
        clause.take(&[Not, Same, Node]);
        if let Some(least) = clause.find(AtLeast)
            && clause.is_number(least + 1, 1)
        {
            clause.take_at([least, least + 1]);
        }
    }
}
