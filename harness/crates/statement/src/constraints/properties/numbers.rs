//! Properties of numbers.

use crate::constraints::names::Names;
use crate::constraints::predicate::Predicate;
use crate::constraints::readings::Readings;
use crate::constraints::term::{Place, Term, compare, shape};
use crate::vocabulary::Word::{self, *};
use judge_base::value::Type;
use judge_space::constraint::syntax::{Claim, Expr, Operator, Relation};

const MOST_POWERS: usize = 41;

fn is_real(value: &Expr, names: &Names) -> bool {
    names.of(value).is_some_and(|known| *known.kind.leaf() == Type::Double)
}

fn has_remainder(value: &Expr, divisor: Expr, remainder: i128) -> Claim {
    Claim::compare(value.clone() % divisor, Relation::Equal, Expr::int(remainder))
}

/// What an adjective says of a number.
fn described(value: &Expr, adjective: Word, is_real: bool) -> Claim {
    match adjective {
        Positive if is_real => compare(value, Relation::Above, &Expr::int(0)),
        Positive => compare(value, Relation::AtLeast, &Expr::int(1)),
        NonNegative => compare(value, Relation::AtLeast, &Expr::int(0)),
        NonZero => compare(value, Relation::Unequal, &Expr::int(0)),
        _ => has_remainder(value, Expr::int(2), (adjective == Odd).into()),
    }
}

pub fn read(clause: &mut Predicate) {
    for adjective in [Positive, NonNegative, NonZero, Even, Odd] {
        let (Some(at), false) = (clause.find(adjective), clause.has(Not)) else { continue };
        let is_of_length =
            [at.wrapping_sub(1), at + 1].iter().any(|&it| clause.word(it) == Some(Length));
        let readings = |Term { expr: value, .. }: &Term, names: &Names| {
            if is_of_length {
                Readings::one(described(&value.length(), adjective, false))
            } else if !names.is_text(value) {
                Readings::one(described(value, adjective, is_real(value, names)))
            } else if adjective == Positive {
                Readings::one(shape("matches", [value, &Expr::text("[1-9][0-9]*")]))
            } else {
                Readings::default()
            }
        };
        // A task may be about even numbers without being given only such.
        let is_doubtful = matches!(adjective, Even | Odd)
            && !is_of_length
            && clause.is_introduction
            && !clause.has(Line)
            && !(clause.names.is_program && clause.has(Has));
        if !is_doubtful && clause.say_of_each(readings) {
            clause.take(&[adjective]);
            if is_of_length {
                clause.take(&[Length]);
            }
        }
    }
    let is_not_empty = |subject: &Term, names: &Names| {
        if !names.is_sequence(&subject.expr) {
            return Readings::default();
        }
        Readings::one(described(&subject.expr.length(), Positive, false))
    };
    if clause.has(NonEmpty) && clause.say_of_each(is_not_empty) {
        clause.take(&[NonEmpty]);
    }
}

pub fn prime(clause: &mut Predicate) {
    if clause.has(Prime)
        && !clause.has(Not)
        && clause.say_of_each(|subject, _| Readings::one(shape("prime", [&subject.expr])))
    {
        clause.take(&[Prime]);
    }
}

/// "is a multiple of k", "is a power of 2".
pub fn factors(clause: &mut Predicate) {
    for word in [Multiple, Power] {
        let (Some(at), false) = (clause.find(word), clause.has(Not)) else { continue };
        let mut sides = [at + 1, clause.before(at, &[Of])].into_iter();
        let Some((place, factor)) = sides.find_map(|it| Some((it, clause.term(it)?.expr.clone())))
        else {
            continue;
        };
        let readings = |subject: &Term, _: &Names| match (word, factor.as_integer()) {
            (Multiple, _) => Readings::one(has_remainder(&subject.expr, factor.clone(), 0)),
            (_, Some(base @ 2..)) => {
                let next =
                    |power: &i128| power.checked_mul(base).filter(|&it| it <= u64::MAX.into());
                let powers = std::iter::successors(Some(1), next).take(MOST_POWERS);
                Readings::one(Claim::In(subject.expr.clone(), powers.map(Expr::int).collect()))
            }
            _ => Readings::default(),
        };
        if clause.say_of_each(readings) {
            clause.take_at([place]);
            clause.take(&[word]);
        }
    }
}

/// "a 32-bit integer", and "with at most three decimal places".
pub fn precision(clause: &mut Predicate) {
    let number_beside = |word: Word| {
        let at = clause.find(word)?;
        let mut sides = [at.wrapping_sub(1), at + 1].into_iter();
        sides.find_map(|place| {
            Some((place, u8::try_from(clause.term(place)?.expr.as_integer()?).ok()?))
        })
    };
    if let Some((place, bits @ (32 | 64))) = number_beside(Bits) {
        let power = Expr::binary(Operator::Power, Expr::int(2), Expr::int(i128::from(bits) - 1));
        let readings = |subject: &Term, _: &Names| {
            Readings::one(vec![
                compare(&(Expr::int(0) - power.clone()), Relation::AtMost, &subject.expr),
                compare(&subject.expr, Relation::AtMost, &power.offset(-1)),
            ])
        };
        if clause.say_of_each(readings) {
            clause.take_at([place]);
            clause.take(&[Bits, Between]);
        }
    } else if let Some((place, digits)) = number_beside(Decimals) {
        let readings = |subject: &Term, names: &Names| {
            if !is_real(&subject.expr, names) {
                return Readings::default();
            }
            Readings::one(shape("decimals", [&subject.expr, &Expr::int(digits.into())]))
        };
        if clause.say_of_each(readings) {
            clause.take_at([place]);
            if matches!(clause.word(place.wrapping_sub(1)), Some(AtMost | Exactly)) {
                clause.take_at([place - 1]);
            }
            clause.take(&[Decimals]);
        }
    }
}
