//! What a clause writes in signs.

use crate::constraints::condition::is_range;
use crate::constraints::demand::Demand;
use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{
    Formula, Place, compare, has_relation, illegible, is_rising, shape,
};
use crate::constraints::token::Token;
use crate::vocabulary::Word::{Length, Or, Same};
use judge_space::constraint::syntax::{Claim, Expr, Line, Operator, Relation};

/// A number of more digits is read as a text.
const MOST_DIGITS: i128 = 18;

/// The clause's own formulas: each on its own, or as alternatives where "or" joins them.
pub fn read(clause: &mut Predicate, demand: Demand) {
    let is_stated = |formula: &Formula| match demand {
        Demand::Everything => true,
        Demand::Restrictions => {
            formula.is_inequality() || matches!(formula.claims[..], [Claim::Shape(..)])
        }
        Demand::Shapes => false,
    };
    let (mut groups, mut is_alternative) = (Vec::<Vec<Formula>>::new(), false);
    for at in clause.places() {
        let is_value_next = matches!(
            clause.token(at + 1),
            Some(Token::Formula(_) | Token::Term(_) | Token::Literal(_))
        );
        match (clause.token(at), groups.last_mut()) {
            (Some(Token::Word(Or)), Some(_)) if is_value_next => is_alternative = true,
            (Some(Token::Formula(formula)), last) if is_stated(formula) => match last {
                Some(group) if std::mem::take(&mut is_alternative) => group.push(formula.clone()),
                _ => groups.push(vec![formula.clone()]),
            },
            (Some(value @ (Token::Term(_) | Token::Literal(_))), Some(group)) if is_alternative => {
                group.push(with_other_value(&group[0], value));
                is_alternative = false;
            }
            _ => continue,
        }
        clause.take_at([at]);
    }
    for formula in groups.into_iter().map(Formula::any) {
        if !is_range(&formula, clause.names) || formula.has_brackets() {
            clause.said.push(readings(&formula, clause.names));
        }
    }
}

/// The second half of "x = 1 or 2".
fn with_other_value(first: &Formula, value: &Token) -> Formula {
    let subject = match first.claims.first() {
        Some(Claim::Compare(subject, Relation::Equal, _)) => subject.clone(),
        _ => illegible(),
    };
    let value = match value {
        Token::Term(term) => term.expr.clone(),
        other => Expr::text(other.literal().unwrap_or_default()),
    };
    Formula { claims: vec![Claim::compare(subject, Relation::Equal, value)] }
}

/// "Each row is [from, to]" names the parts of a row.
pub fn row_parts(clause: &mut Predicate) {
    let ([subject], names) = (&clause.subjects[..], clause.names) else { return };
    let list = match &subject.list {
        Some(list) if names.depth(&subject.expr) == 0 => list.clone(),
        _ => subject.expr.clone(),
    };
    let row = match names.depth(&list) {
        0 => return,
        1 => list,
        _ => names.element(&list),
    };
    let is_part = |item: &Expr| {
        item.stem().is_some_and(|name| name.starts_with(char::is_alphabetic))
            && names.of(item).is_none()
            && !item.is_length()
            && item.steps().iter().all(|step| step.as_word() == Some("i"))
    };
    let tuples = clause.take_all(|token| match token {
        Token::Tuple('[', items) if items.iter().all(is_part) => {
            Some(Expr::Tuple(items.clone(), 0))
        }
        _ => None,
    });
    if let Some(parts) = tuples.first() {
        clause.said.push(Readings::one(compare(&row, Relation::Equal, parts)));
        clause.take_where(Token::is_constant);
        clause.take(&[Length, Same]);
    }
}

/// A formula as it stands, and then what else its signs may mean.
pub fn readings(formula: &Formula, names: &Names) -> Readings {
    if let Some(lines) = as_digits(&formula.claims) {
        return Readings::together(lines);
    }
    let written = Line::from(formula.claims.clone());
    let mut ways =
        vec![[written.clone()].into_iter().chain(in_each_test(&formula.claims)).collect()];
    let has_bars = formula.parts().any(|part| matches!(part, Expr::Call(name, ..) if name == "|"));
    if !has_bars && formula.claims.iter().any(|claim| has_relation(claim, &is_rising)) {
        ways.push(vec![written.map(&|side| with_texts_measured(side, names))]);
    } else {
        ways.push(vec![written]);
    }
    ways.dedup();
    // `x1 <= x2, y1 <= y2` is two comparisons, where `l <= a, b <= r` is one chain.
    if let [first @ Claim::Compare(a, rising, b), _, _, last @ Claim::Compare(c, again, _)] =
        &formula.claims[..]
        && matches!(&formula.claims[1], Claim::Compare(same, _, other) if same == a && other == c)
        && is_rising(*rising)
        && is_rising(*again)
        && let (Some(a), Some(b)) = (a.stem(), b.stem())
    {
        let place = if a.chars().next() == b.chars().next() { 0 } else { ways.len() };
        ways.insert(place, vec![first.clone().into(), last.clone().into()]);
    }
    ways.extend(with_digits_quoted(formula, names));
    ways.extend(solved(&formula.claims));
    Readings::ranked(ways)
}

/// `s[i] in {0, 1}`, of a text.
fn with_digits_quoted(formula: &Formula, names: &Names) -> Option<Vec<Line>> {
    if !formula.parts().any(|part| names.is_letter(part)) {
        return None;
    }
    let quoted = |side: &Expr| match side.as_integer() {
        Some(digit @ 0..10) => Expr::text(&digit.to_string()),
        _ => side.clone(),
    };
    Some(vec![Line::from(formula.claims.clone()).map(&quoted)])
}

/// A bound on a whole text is one on its length.
fn with_texts_measured(side: &Expr, names: &Names) -> Expr {
    side.map(&|leaf| {
        let is_whole_text =
            names.is_text(&leaf) && names.depth(&leaf) == 0 && !names.is_letter(&leaf);
        if is_whole_text { leaf.length() } else { leaf }
    })
}

/// Each test keeps to a bound on the sum of a product over all of them.
fn in_each_test(claims: &[Claim]) -> Option<Line> {
    let [Claim::Compare(Expr::Call(function, arguments, _), relation, most)] = claims else {
        return None;
    };
    let [summed] = &arguments[..] else { return None };
    let parts = summed.parts();
    let is_product =
        |part: &&Expr| matches!(part, Expr::Binary(Operator::Multiply | Operator::Power, ..));
    let is_wanted = function == "sum"
        && is_rising(*relation)
        && parts.iter().any(is_product)
        && parts.iter().all(|part| part.steps().is_empty());
    if is_wanted { Some(compare(summed, *relation, most).into()) } else { None }
}

/// `1 <= n < 10^100` is about a text of digits.
fn as_digits(claims: &[Claim]) -> Option<Vec<Line>> {
    let (mut lines, mut form) = (Vec::new(), "[1-9][0-9]*");
    for claim in claims {
        let Claim::Compare(left, relation, right) = claim else { return None };
        match (left.as_integer(), right) {
            _ if !is_rising(*relation) => return None,
            (Some(0), Expr::Name(_)) if *relation == Relation::AtMost => form = "0|[1-9][0-9]*",
            (Some(_), Expr::Name(_)) => {}
            (None, Expr::Binary(Operator::Power, ten, digits))
                if ten.as_integer() == Some(10)
                    && digits.as_integer() > Some(MOST_DIGITS)
                    && left.stem().is_some()
                    && !left.is_length() =>
            {
                let (length, digits) = (left.length(), &**digits);
                lines.push(shape("matches", [left, &Expr::text(form)]));
                if *relation == Relation::Below {
                    lines.push(compare(&length, Relation::AtMost, digits).into());
                } else {
                    let most = digits.clone() + Expr::int(1);
                    lines.push(compare(&length, Relation::AtMost, &most).into());
                    let guards = vec![compare(&length, Relation::Above, digits)];
                    lines.push(Line { guards, ..shape("matches", [left, &Expr::text("10*")]) });
                }
            }
            _ => return None,
        }
    }
    if lines.is_empty() { None } else { Some(lines) }
}

/// `a.length == n - 1` and `a.length == 2 * n`, as definitions of `n`.
fn solved(claims: &[Claim]) -> Option<Vec<Line>> {
    let [Claim::Compare(left, Relation::Equal, right)] = claims else { return None };
    let (length, size) = if right.is_length() { (right, left) } else { (left, right) };
    if !length.is_length() || !length.steps().is_empty() {
        return None;
    }
    let equal = |left: &Expr, right: &Expr| Line::from(compare(left, Relation::Equal, right));
    match (size, size.split_offset()) {
        (_, (name, offset)) if name.as_word().is_some() && offset != 0 => {
            Some(vec![equal(name, &length.offset(-offset))])
        }
        (Expr::Binary(Operator::Multiply, factor, name), _)
            if factor.as_integer().is_some() && name.as_word().is_some() =>
        {
            let factor = &**factor;
            Some(vec![
                equal(&(length.clone() % factor.clone()), &Expr::int(0)),
                equal(name, &(length.clone() / factor.clone())),
            ])
        }
        _ => None,
    }
}
