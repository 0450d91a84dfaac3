//! Lines about the answer, such as `answer <= 2^31 - 1`. An input alone cannot break one, so they
//! stand apart from the rules, and whoever has the reference's answer asks.

use super::resolve::Scope;
use super::syntax::{Claim, Expr, Line, Name};
use super::{Model, Relation, Term};
use judge_base::text::{Fault, clip};
use judge_base::value::Value;

pub const ANSWER: &str = "answer";
const WIDE: f64 = 1e9;

#[derive(Debug, Clone)]
pub struct AnswerRule {
    /// Which of the model's lines it came from.
    line: usize,
    test: Test,
}

#[derive(Debug, Clone)]
enum Test {
    Compare(Subject, Relation, Value),
    Either(Vec<Vec<Test>>),
}

#[derive(Debug, Clone, Copy)]
enum Subject {
    /// Each number or word of the answer.
    Value,
    Magnitude,
    Length,
}

pub fn speaks_of_answer(line: &Line) -> bool {
    line.names().iter().any(|name| name.name == ANSWER)
}

/// What a program printed, as the list of its words.
pub fn answer_of_text(text: &str) -> Value {
    let word = |word: &str| match (word.parse(), word.parse::<f64>()) {
        (Ok(integer), _) => Value::Int(integer),
        (_, Ok(real)) if real.is_finite() => Value::Float(real),
        _ => Value::Str(word.to_owned()),
    };
    Value::List(text.split_whitespace().map(word).collect())
}

impl AnswerRule {
    pub fn of(line: &Line, number: usize) -> Result<Self, Fault> {
        let names = line.names();
        let refusal = |at: usize| {
            let cure = "`answer` can only be compared with constants, as in \
                        \"answer <= 2^31 - 1\"; for more, write a `validator`";
            Fault::new(at, cure)
        };
        let at = names.iter().find(|name| name.name == ANSWER).map_or(0, |name| name.at);
        match all(&line.claims) {
            Some(tests) if line.guards.is_empty() => {
                Ok(Self { line: number, test: Test::Either(vec![tests]) })
            }
            _ => Err(refusal(at)),
        }
    }
}

fn all(claims: &[Claim]) -> Option<Vec<Test>> {
    claims.iter().map(test).collect()
}

fn test(claim: &Claim) -> Option<Test> {
    match claim {
        Claim::Compare(left, relation, right) => match subject(left) {
            Some(own) => Some(Test::Compare(own, *relation, constant(right)?)),
            None => Some(Test::Compare(subject(right)?, relation.flipped(), constant(left)?)),
        },
        Claim::In(own, members) => {
            let equals = |member: &Expr| {
                Some(vec![Test::Compare(subject(own)?, Relation::Equal, constant(member)?)])
            };
            members.iter().map(equals).collect::<Option<_>>().map(Test::Either)
        }
        Claim::Either(alternatives) => {
            alternatives.iter().map(|claims| all(claims)).collect::<Option<_>>().map(Test::Either)
        }
        Claim::Shape(..) => None,
    }
}

fn subject(expr: &Expr) -> Option<Subject> {
    match expr {
        Expr::Name(Name { name, .. }) if name != ANSWER => None,
        Expr::Name(Name { steps, length: true, .. }) if steps.is_empty() => Some(Subject::Length),
        Expr::Name(Name { steps, length: false, .. })
            if steps.iter().all(|step| step.as_word().is_some()) =>
        {
            Some(Subject::Value)
        }
        Expr::Call(function, arguments, _) if function == "abs" || function == "|" => {
            let [only] = &arguments[..] else { return None };
            matches!(subject(only)?, Subject::Value).then_some(Subject::Magnitude)
        }
        _ => None,
    }
}

fn constant(expr: &Expr) -> Option<Value> {
    match (expr, Scope::new(&[]).term(expr)) {
        (Expr::Constant(value), _) => Some(value.clone()),
        (_, Ok(Term::Constant(value))) => Some(value),
        _ => None,
    }
}

impl Test {
    fn has_wide_bound(&self) -> bool {
        match self {
            Self::Compare(_, _, bound) => bound.as_float().is_some_and(|it| it.abs() >= WIDE),
            Self::Either(alternatives) => alternatives.iter().flatten().any(Self::has_wide_bound),
        }
    }

    /// `value` is one number or word of an answer of this length.
    fn holds(&self, value: &Value, length: usize) -> bool {
        let (subject, relation, bound) = match self {
            Self::Compare(subject, relation, bound) => (subject, relation, bound),
            Self::Either(alternatives) => {
                let passes = |tests: &Vec<Self>| tests.iter().all(|it| it.holds(value, length));
                return alternatives.iter().any(passes);
            }
        };
        let measured = match (subject, value) {
            (Subject::Length, _) => Value::Int(length as i128),
            (Subject::Magnitude, Value::Int(number)) => Value::Int(number.saturating_abs()),
            (Subject::Magnitude, Value::Float(real)) => Value::Float(real.abs()),
            _ => value.clone(),
        };
        // A bound on numbers says nothing of the words between them.
        let is_alike = measured.as_float().is_some() == bound.as_float().is_some();
        let is_exempt = measured == Value::Null || (!is_alike && *relation != Relation::Equal);
        is_exempt || relation.holds(measured.order(bound))
    }
}

impl Model {
    pub fn restricts_answer(&self) -> bool {
        !self.answer_rules.is_empty()
    }

    /// Whether a line on the answer names a number so large that it may stand for a type's limit.
    pub fn bounds_answer_widely(&self) -> bool {
        self.answer_rules.iter().any(|rule| rule.test.has_wide_bound())
    }

    /// The first line that an answer breaks, with how.
    pub fn answer_complaint(&self, answer: &Value) -> Option<(usize, String)> {
        let length = answer.as_str().map_or(answer.length(), |text| text.chars().count());
        self.answer_rules.iter().find_map(|AnswerRule { line, test }| {
            if !test.holds(&Value::Null, length) {
                return Some((*line, format!("the answer's length is {length}")));
            }
            let culprit = answer.find_leaf(&|value| !test.holds(value, length))?;
            Some((*line, format!("the answer has {}", clip(&culprit.to_string(), 30))))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraint::{Declaration, Flaw};

    fn model(layout: &str, line: &str) -> Result<Model, Flaw> {
        let (layout, constraints) = (vec![layout.to_owned()], vec![line.to_owned()]);
        Model::build(&Declaration { layout, constraints, ..Declaration::default() }, &[])
    }

    #[test]
    fn a_line_holds_of_each_number_or_word() {
        for (line, good, bad) in [
            ("answer <= 2^31 - 1", "Yes 2147483647", "1 2147483648"),
            ("0 <= answer[i] < 5", "", "4 -1"),
            ("answer != -1", "0", "-1"),
            ("answer != 'No'", "Yes 3", "No"),
            ("abs(answer) < 1.5", "-1.25", "-2"),
            ("1 <= answer.length <= 2", "a b", ""),
            ("answer == -1 or answer >= 1", "-1 7", "0"),
            ("answer in {1, 2}", "2", "two"),
        ] {
            let model = model("n", line).unwrap();
            assert_eq!(model.answer_complaint(&answer_of_text(good)), None, "{line}");
            assert!(model.answer_complaint(&answer_of_text(bad)).is_some(), "{line}");
        }
    }

    #[test]
    fn a_variable_of_that_name_stays_a_variable() {
        assert!(!model("answer", "answer <= 5").unwrap().restricts_answer());
    }

    #[test]
    fn a_comparison_with_the_input_is_refused_with_its_cure() {
        let Err(Flaw::Line(0, fault)) = model("n", "1 <= answer <= n") else { panic!() };
        assert!(fault.at == 5 && fault.message.contains("`validator`"), "{fault:?}");
    }
}
