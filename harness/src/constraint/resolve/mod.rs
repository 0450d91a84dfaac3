//! Gives the names in a line their meaning, and turns its claims into rules.

mod aliases;
mod shapes;
mod terms;

pub use aliases::Aliases;
pub use terms::Scope;

use super::model::Variable;
use super::parse::{Claim, Expr, Line, Name};
use super::rule::{Operator, Place, Relation, Rule, Step, Term, Test};
use crate::text::Fault;
use crate::value::{Type, Value};

pub fn rules(
    line: &Line,
    number: usize,
    variables: &[Variable],
    aliases: &Aliases,
) -> Result<Vec<Rule>, Fault> {
    let mut rules = Vec::new();
    let claims: Vec<Claim> = line.claims.iter().map(|claim| aliases.expand_claim(claim)).collect();
    let guards: Vec<Claim> = line.guards.iter().map(|claim| aliases.expand_claim(claim)).collect();
    for claim in &claims {
        let mut scope = Scope::new(variables);
        // An index may be used, as in `i < parent[i]`, before the brackets that introduce it.
        claims.iter().chain(&guards).for_each(|claim| scope.note_indices(claim));
        let Some(tests) = scope.tests(claim)? else { continue };
        let guards =
            guards.iter().map(|guard| scope.tests(guard)).collect::<Result<Vec<_>, _>>()?;
        let guards: Vec<Test> = guards.into_iter().flatten().flatten().collect();
        for test in tests {
            rules.extend(recognise(scope.rule(number, test, guards.clone())));
        }
    }
    Ok(rules)
}

impl Scope<'_> {
    /// None for a claim that only defines an alias.
    fn tests(&mut self, claim: &Claim) -> Result<Option<Vec<Test>>, Fault> {
        let test = match claim {
            Claim::Shape(name, arguments, at) => return self.shape(name, arguments, *at).map(Some),
            Claim::Compare(Expr::Name(list), Relation::Equal, Expr::Tuple(items, _)) => {
                let element = |index: usize| Name {
                    steps: [&list.steps[..], &[Expr::int(index as i128)]].concat(),
                    ..list.clone()
                };
                let length = Claim::Compare(
                    Expr::Name(Name { length: true, ..list.clone() }),
                    Relation::Equal,
                    Expr::int(items.len() as i128),
                );
                let fixed =
                    items.iter().enumerate().filter(|(_, item)| matches!(item, Expr::Constant(_)));
                let claims = fixed
                    .map(|(index, item)| {
                        Claim::Compare(Expr::Name(element(index)), Relation::Equal, item.clone())
                    })
                    .chain([length]);
                return self.all(&claims.collect::<Vec<_>>()).map(Some);
            }
            Claim::Compare(left, relation, right) => {
                let [left, right] = self.operands(left, right, *relation)?;
                if left == right && *relation == Relation::Equal {
                    return Ok(None);
                }
                Test::compare(left, *relation, right)
            }
            Claim::In(written, members) => {
                let longest = members.iter().max_by_key(|member| matches!(member, Expr::Constant(Value::Str(text)) if text.chars().count() != 1));
                let [subject, _] =
                    self.operands(written, longest.expect("a list has an item"), Relation::Equal)?;
                // Every member must be something that the subject can be compared with.
                members.iter().try_for_each(|member| {
                    self.clone().operands(written, member, Relation::Equal).map(drop)
                })?;
                let kind = self.type_of(&subject);
                let members = members
                    .iter()
                    .map(|member| self.term(member).map(|term| Scope::as_kind(term, &kind)))
                    .collect::<Result<Vec<_>, _>>()?;
                let constants = members.iter().map(|member| {
                    if let Term::Constant(value) = member { Some(value.clone()) } else { None }
                });
                match constants.collect::<Option<Vec<Value>>>() {
                    Some(values) => Test::one_of(subject, values),
                    None => Test::Either(
                        members
                            .into_iter()
                            .map(|member| {
                                vec![Test::Compare(subject.clone(), Relation::Equal, member)]
                            })
                            .collect(),
                    ),
                }
            }
            Claim::Either(alternatives) => Test::Either(
                alternatives.iter().map(|claims| self.all(claims)).collect::<Result<_, _>>()?,
            ),
        };
        Ok(Some(vec![test]))
    }

    fn all(&mut self, claims: &[Claim]) -> Result<Vec<Test>, Fault> {
        let tests = claims.iter().map(|claim| self.tests(claim)).collect::<Result<Vec<_>, _>>()?;
        Ok(tests.into_iter().flatten().flatten().collect())
    }

    /// Two sides that can be compared. A list beside a number stands for each of its elements.
    fn operands(
        &mut self,
        left: &Expr,
        right: &Expr,
        relation: Relation,
    ) -> Result<[Term; 2], Fault> {
        let terms = [self.term(left)?, self.term(right)?];
        let kinds = [self.type_of(&terms[0]), self.type_of(&terms[1])];
        let is_text = |side: usize| matches!(kinds[side].leaf(), Type::Char(_));
        if is_text(0) != is_text(1) {
            let at = [left, right]
                .iter()
                .find_map(|side| if let Expr::Name(name) = side { Some(name.at) } else { None });
            return Err(Fault::new(
                at.unwrap_or(0),
                "text cannot be compared with a number; for its size write `.length`, and put characters in quotes",
            ));
        }
        let is_constant = |side: usize| matches!(terms[side], Term::Constant(_));
        let is_letter = |side: usize| matches!(&terms[side], Term::Constant(Value::List(text)) if text.len() == 1);
        let is_word = |side: usize| is_constant(side) && is_text(side) && !is_letter(side);
        if let Some(side) =
            [0, 1].into_iter().find(|&side| is_word(side) && kinds[1 - side].depth() == 0)
        {
            let at = if let Expr::Name(name) = [left, right][1 - side] { name.at } else { 0 };
            return Err(Fault::new(
                at,
                "this is one character, so it cannot be compared with a longer or an empty string",
            ));
        }
        let depth = match [0, 1].into_iter().find(|&side| is_letter(side)) {
            Some(side) if self.is_made_of_characters(&terms[1 - side]) => 0,
            _ if matches!(relation, Relation::Equal | Relation::Unequal) || is_text(0) => {
                kinds[0].depth().min(kinds[1].depth())
            }
            _ => 0,
        };
        let is_constant = [is_constant(0), is_constant(1)];
        let mut sides =
            terms.into_iter().zip(is_constant).map(|(term, is_constant)| match is_constant {
                true => Scope::as_kind(term, &Type::CHAR.nested(depth)),
                false => self.spread(term, depth),
            });
        Ok([sides.next().expect("two sides"), sides.next().expect("two sides")])
    }
}

impl Test {
    fn one_of(subject: Term, mut values: Vec<Value>) -> Self {
        values.sort_by(Value::order);
        values.dedup();
        Self::In(subject, values)
    }
}

/// Rewrites `a[i] != a[j]` and `a[i] <= a[i+1]` as the shapes that they are, which can be checked
/// in linear time and built directly.
fn recognise(rule: Rule) -> Vec<Rule> {
    let Test::Compare(Term::Place(left), relation, Term::Place(right)) = &rule.test else {
        return vec![rule];
    };
    let is_alike = left.variable == right.variable
        && left.length == right.length
        && left.steps.len() == right.steps.len();
    let unlike: Vec<usize> = (0..left.steps.len())
        .filter(|&depth| is_alike && left.steps[depth] != right.steps[depth])
        .collect();
    let [depth] = unlike[..] else { return vec![rule] };
    let offset = |place: &Place| match &place.steps[depth] {
        Step::At(Term::Index(index)) => Some((*index, 0)),
        Step::At(Term::Binary(operator @ (Operator::Add | Operator::Subtract), index, one))
            if **one == Term::int(1) =>
        {
            if let Term::Index(index) = **index {
                Some((index, if *operator == Operator::Add { 1 } else { -1 }))
            } else {
                None
            }
        }
        _ => None,
    };
    let (Some((first, shift)), Some((second, other_shift))) = (offset(left), offset(right)) else {
        return vec![rule];
    };
    let mut collection = left.clone();
    collection.steps[depth] = Step::Each;
    let is_last = first.min(second) + if first == second { 1 } else { 2 } == rule.indices.len();
    let is_about_index =
        |guard: &Test| guard.terms().iter().any(|term| matches!(term, Term::Index(_)));
    let is_every_pair = is_last && shift == 0 && rule.guards.iter().all(is_about_index);
    let precedes = |a: usize, b: usize| {
        rule.guards.contains(&Test::Compare(Term::Index(a), Relation::Below, Term::Index(b)))
    };
    let tests = match (*relation, other_shift - shift) {
        (Relation::Below | Relation::AtMost, 0) if is_every_pair && precedes(first, second) => {
            Test::sorted(collection, *relation)
        }
        (Relation::Below | Relation::AtMost, 0) if is_every_pair && precedes(second, first) => {
            Test::sorted(collection, relation.flipped())
        }
        (Relation::Unequal, 0) if is_every_pair => vec![Test::Distinct(collection)],
        (Relation::Below | Relation::AtMost, step @ (1 | -1))
            if is_last && first == second && rule.guards.is_empty() =>
        {
            Test::sorted(collection, if step == 1 { *relation } else { relation.flipped() })
        }
        _ => return vec![rule],
    };
    let indices = &rule.indices[..first.min(second)];
    tests
        .into_iter()
        .map(|test| Rule {
            line: rule.line,
            test,
            guards: Vec::new(),
            indices: indices.to_vec(),
            differing: Vec::new(),
        })
        .collect()
}
