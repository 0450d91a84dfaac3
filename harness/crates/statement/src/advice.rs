//! What to do about a line that was not read. All advice works as it is printed.

use crate::notation::without_asides;
use crate::statement::Statement;
use crate::table::quoted;
use crate::unread::{Topic, Unread};
use crate::vocabulary::{Phrases, phrases};
use judge_base::text::pattern;
use judge_space::constraint::Design;
use judge_space::constraint::syntax::{Claim, Expr, Line, Name, Relation};

/// No parameter of a Python function can have these names.
const PYTHON_KEYWORDS: &str = "False None True and as assert async await break class continue def \
    del elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";

/// Each try builds a model, so only the likeliest subjects get one.
const MOST_SUBJECTS: usize = 4;

/// Constraints of some kind on the first variable. They may use the others.
type Suggest = fn(&Expr, &[Expr]) -> Vec<Line>;

/// What a line may speak of, and the constraints that say such things.
fn suggestions() -> [(&'static Phrases, Suggest); 8] {
    [
        (phrases!("of distinctness"), |list, _| shape("distinct", &[list])),
        (phrases!("of sorting"), |list, _| shape("sorted", &[list])),
        (phrases!("of graphs"), graphs),
        (phrases!("of a format"), |text, _| shape("matches", &[text, &Expr::text("[1-9][0-9]*")])),
        (phrases!("of letters"), |text, _| shape("alphabet", &[text, &Expr::text("a-z")])),
        (phrases!("of a sum"), |list, _| {
            let sum = Expr::call("sum", [list.clone()]);
            vec![Claim::compare(sum, Relation::AtMost, Expr::int(100_000)).into()]
        }),
        (phrases!("of a count"), |list, _| {
            let element = Name::bare(&list.to_string()).indexed(Expr::word("i"));
            let is_one = Claim::compare(element, Relation::Equal, Expr::int(1));
            let count = Expr::Count(Box::new(is_one), 0);
            vec![Claim::compare(count, Relation::AtLeast, Expr::int(1)).into()]
        }),
        (phrases!("of a bound"), |value, _| {
            vec![Claim::compare(value.clone(), Relation::AtMost, Expr::int(100)).into()]
        }),
    ]
}

fn shape(name: &str, arguments: &[&Expr]) -> Vec<Line> {
    vec![Claim::shape(name, arguments.iter().copied().cloned()).into()]
}

/// The edges are one list of pairs, or two columns side by side.
fn graphs(edges: &Expr, all: &[Expr]) -> Vec<Line> {
    let is_count = |name: &&Expr| matches!(name.as_word(), Some("n" | "N"));
    let Some(count) = all.iter().find(is_count) else { return Vec::new() };
    let connected = Expr::word("connected");
    let mut lines = shape("graph", &[edges, count, &connected]);
    if let Some(next) = all.iter().skip_while(|name| *name != edges).nth(1) {
        lines.extend(shape("graph", &[edges, next, count, &connected]));
    }
    lines
}

impl Statement {
    /// One line. It guesses only at the kind of rule, so it says "like".
    pub fn advice(&self, unread: &Unread) -> String {
        let advice = match unread.topic {
            Topic::Layout => "correct `input` if need be",
            Topic::Ambiguity => "it has several readings; correct its constraint if need be",
            Topic::LetterCase => "if letters may be of either case, set ignore_case = true",
            Topic::Tolerance => "if numbers may be a little off, set one like tolerance = 1e-6",
            Topic::Order => "if the answer may be in any order, set `compare` or a `checker`",
            Topic::SeveralAnswers => "if any of them is right, set a `checker`",
            Topic::Input if phrases!("of the answer").are_in(&unread.text) => {
                "test it in the validator"
            }
            Topic::Input => match self.suggestion(&unread.text) {
                Some(line) => return format!("write a constraint like {}", quoted(line)),
                None => "write it as a constraint or in the validator, unless every input meets it",
            },
        };
        advice.to_owned()
    }

    /// The parameters that a validating function may take. None if there can be no such function.
    pub fn validator_parameters(&self) -> Option<Vec<String>> {
        if self.inputs.declaration.design.is_some() {
            return Some(vec!["operations".to_owned(), "arguments".to_owned()]);
        }
        let mut names = self.variable_names();
        names.retain(|name| !PYTHON_KEYWORDS.split_whitespace().any(|keyword| keyword == name));
        if names.is_empty() { None } else { Some(names) }
    }

    fn variable_names(&self) -> Vec<String> {
        let Some(model) = self.inputs.model(&[]) else { return Vec::new() };
        let mut names = Vec::new();
        for variable in model.written_variables() {
            if self.inputs.has_name(&variable.name) && !names.contains(&variable.name) {
                names.push(variable.name.clone());
            }
        }
        names
    }

    /// A new constraint of the kind that a sentence speaks of, which the examples satisfy.
    fn suggestion(&self, sentence: &str) -> Option<Line> {
        let (main, _) = without_asides(sentence);
        let (_, suggest) = suggestions().into_iter().find(|(signs, _)| signs.are_in(&main))?;
        let all: Vec<Expr> = self.variable_names().iter().map(|name| Expr::word(name)).collect();
        let words = pattern!(r"[A-Za-z][A-Za-z0-9_]*").find_iter(sentence);
        let mut subjects: Vec<Expr> = words.map(|word| Expr::word(word.as_str())).collect();
        subjects.retain(|word| all.contains(word));
        if subjects.is_empty() {
            subjects.clone_from(&all);
        }
        subjects.retain(|subject| subject.as_word() != Some(Design::CALLS));
        let lines = subjects.iter().take(MOST_SUBJECTS).flat_map(|subject| suggest(subject, &all));
        lines.filter(|line| !self.constraints.contains(line)).find(|line| {
            self.inputs.bears_out(&[&self.constraints[..], std::slice::from_ref(line)].concat())
        })
    }
}
