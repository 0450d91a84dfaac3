//! The layout of a stdio input, as the `input` setting gives it line by line.

mod guess;
mod text;

pub use guess::guess_layout;

use super::model::Variable;
use super::parse::{Claim, Expr, Line, Name, Parser};
use super::resolve::Scope;
use super::rule::{Place, Relation, Rule, Term, Test};
use crate::text::{Fault, pattern};
use crate::value::{Type, Value};

const KINDS: &str = "int, long, double, char, string or line";

#[derive(Debug, Clone)]
pub struct Layout {
    rows: Vec<Row>,
    /// How many tests there are, and from which row on each of them reads.
    tests: Option<(Count, usize)>,
}

/// One entry of `input`.
#[derive(Debug, Clone)]
struct Row {
    number: usize,
    repeat: Option<Count>,
    items: Vec<Item>,
}

#[derive(Debug, Clone)]
struct Item {
    name: String,
    variable: usize,
    dimensions: Vec<Count>,
    /// Whether the last dimension is the length of one word.
    is_packed: bool,
    is_whole_line: bool,
}

/// An expression over what has been read before it.
#[derive(Debug, Clone)]
struct Count {
    written: Expr,
    term: Term,
    /// The names of the term's indices: the test's, and the repeated line's.
    indices: Vec<String>,
}

impl Count {
    fn new(written: Expr, variables: &[Variable]) -> Result<Self, Fault> {
        let mut scope = Scope::new(variables);
        Ok(Self { term: scope.number(&written)?, indices: scope.index_names(), written })
    }

    fn parse(text: &str, variables: &[Variable]) -> Result<Self, Fault> {
        let mut parser = Parser::new(text)?;
        let written = parser.expression()?;
        parser.finish()?;
        Self::new(written, variables)
    }
}

impl Layout {
    /// `claims` and `sample` tell the types that the layout leaves out.
    pub fn parse(
        lines: &[String],
        claims: &[&Claim],
        sample: Option<&str>,
        variables: &mut Vec<Variable>,
    ) -> Result<Self, (usize, Fault)> {
        let attempt = |packs: bool| {
            let (mut layout, mut variables) = (Self { rows: Vec::new(), tests: None }, Vec::new());
            for (number, line) in lines.iter().enumerate() {
                layout
                    .add(number, line, claims, packs, &mut variables)
                    .map_err(|fault| (number, fault))?;
            }
            Ok((layout, variables))
        };
        // `s[n]` of letters is one word, unless the cases show n words.
        let mut chosen = attempt(true)?;
        let fits = |(layout, variables): &(Self, Vec<Variable>)| {
            sample.is_none_or(|text| {
                layout.read(&super::Model::of_variables(variables), text).is_ok()
            })
        };
        if !fits(&chosen) {
            chosen = attempt(false).ok().filter(fits).unwrap_or(chosen);
        }
        *variables = chosen.1;
        Ok(chosen.0)
    }

    fn add(
        &mut self,
        number: usize,
        line: &str,
        claims: &[&Claim],
        packs: bool,
        variables: &mut Vec<Variable>,
    ) -> Result<(), Fault> {
        let mut start = 0;
        if let Some(head) =
            pattern!(r"^(.+?)\s+(?:tests?|test ?cases?|cases|times|blocks)\s*(?::|$)")
                .captures(line)
        {
            if self.tests.is_some() {
                return Err(Fault::new(
                    0,
                    "a file has only one group of tests; for repeated lines write \"q lines: …\"",
                ));
            }
            self.tests = Some((Count::parse(&head[1], variables)?, self.rows.len()));
            start = head[0].len();
        }
        for part in line[start..].split_inclusive([';', '|']) {
            let text = part.trim_end_matches([';', '|']);
            if !text.trim().is_empty() {
                let row = self
                    .row(number, text, claims, packs, variables)
                    .map_err(|fault| Fault { at: start + fault.at, ..fault })?;
                self.rows.push(row);
            }
            start += part.len();
        }
        Ok(())
    }

    fn row(
        &self,
        number: usize,
        text: &str,
        claims: &[&Claim],
        packs: bool,
        variables: &mut Vec<Variable>,
    ) -> Result<Row, Fault> {
        let head = pattern!(r"^(.+?)\s+(?:lines?|rows?)\s*:").captures(text);
        let repeat = head.as_ref().map(|head| Count::parse(&head[1], variables)).transpose()?;
        // Blanking the head keeps the offsets of faults.
        let head_length = head.map_or(0, |head| head[0].len());
        let mut parser = Parser::new(&(" ".repeat(head_length) + &text[head_length..]))?;
        let mut items = Vec::new();
        while !parser.is_done() || items.is_empty() {
            let at = parser.at();
            let name = parser.word().ok_or_else(|| {
                parser.expected("a name; a line looks like \"n k\", \"a[n]\" or \"m lines: u v\"")
            })?;
            if variables.iter().any(|variable| variable.name == name) {
                return Err(Fault::new(at, format!("`{name}` is read twice; rename one")));
            }
            let dimensions = parser
                .steps()?
                .into_iter()
                .map(|written| Count::new(written, variables))
                .collect::<Result<Vec<_>, _>>()?;
            let written_kind = parser.eat(":").then(|| parser.word().unwrap_or_default());
            let leaf = match written_kind.as_deref() {
                None => {
                    implied_type(&name, dimensions.len() + usize::from(repeat.is_some()), claims)
                }
                Some("int" | "long") => Type::LONG,
                Some("double") => Type::Double,
                Some("char") => Type::CHAR,
                Some("string" | "line") => Type::Str,
                Some(_) => {
                    return Err(Fault::new(at, format!("the type of `{name}` must be {KINDS}")));
                }
            };
            if dimensions.len() > 3 {
                return Err(Fault::new(at, "an array has at most three dimensions"));
            }
            let is_packed =
                packs && written_kind.is_none() && leaf == Type::Str && !dimensions.is_empty();
            let (in_tests, per_line) = (self.tests.is_some(), repeat.is_some());
            let depth = dimensions.len() - usize::from(is_packed)
                + usize::from(in_tests)
                + usize::from(per_line);
            items.push(Item {
                name: name.clone(),
                variable: variables.len(),
                dimensions,
                is_packed,
                is_whole_line: written_kind.as_deref() == Some("line"),
            });
            variables.push(Variable {
                in_tests,
                per_line,
                ..Variable::new(&name, leaf.nested(depth))
            });
            parser.eat(",");
        }
        Ok(Row { number, repeat, items })
    }

    /// The lengths that the layout dictates, as constraints, each with its line's number.
    pub fn implied_lines(&self) -> Vec<(usize, Line)> {
        let mut lines = Vec::new();
        for row in &self.rows {
            // Said outright, so that the columns of "n-1 lines: u v" lose their elements together.
            let columns = row.items.windows(2).filter(|_| row.repeat.is_some());
            lines.push((
                row.number,
                Line {
                    claims: columns
                        .map(|pair| Claim::lengths_equal(&pair[0].name, &pair[1].name))
                        .collect(),
                    guards: Vec::new(),
                },
            ));
            for item in &row.items {
                for (depth, count) in row.repeat.iter().chain(&item.dimensions).enumerate() {
                    let steps = (0..depth)
                        .map(|level| Expr::Name(Name::bare(&format!("#{level}"))))
                        .collect();
                    let list =
                        Name { steps, length: true, is_literal: true, ..Name::bare(&item.name) };
                    lines.push((
                        row.number,
                        Line {
                            claims: vec![Claim::Compare(
                                Expr::Name(list),
                                Relation::Equal,
                                count.written.clone(),
                            )],
                            guards: Vec::new(),
                        },
                    ));
                }
            }
        }
        lines
    }

    /// That each variable of a test has a value for every test.
    pub fn test_rules(&self, variables: &[Variable], first_line: usize) -> Vec<Rule> {
        let Some((count, first)) = &self.tests else { return Vec::new() };
        let rule = |variable: usize| Rule {
            line: first_line + self.rows.get(*first).map_or(0, |row| row.number),
            test: Test::Compare(
                Term::Place(Place { variable, steps: Vec::new(), length: true }),
                Relation::Equal,
                count.term.clone(),
            ),
            guards: Vec::new(),
            indices: Vec::new(),
            differing: Vec::new(),
        };
        (0..variables.len()).filter(|&variable| variables[variable].in_tests).map(rule).collect()
    }
}

/// A name is text if the constraints treat it so, a double if a bound has a fraction, and else an
/// integer. `depth` is how many indices lead to one value.
fn implied_type(name: &str, depth: usize, claims: &[&Claim]) -> Type {
    let used = |expr: &Expr| match expr {
        Expr::Name(used) if used.name == name => Some((used.steps.len(), used.length)),
        Expr::Call(function, arguments, _) if function == "len" => {
            matches!(&arguments[..], [Expr::Name(used)] if used.name == name).then_some((0, true))
        }
        _ => None,
    };
    let is_text = |expr: &Expr| matches!(expr, Expr::Constant(Value::Str(_)));
    let is_fraction = |expr: &Expr| {
        matches!(expr, Expr::Constant(Value::Float(_)))
            || matches!(expr, Expr::Binary(_, _, right) if matches!(**right, Expr::Constant(Value::Float(_))))
    };
    let mut kind = Type::LONG;
    for claim in claims {
        let sides: Vec<&Expr> = match claim {
            Claim::Compare(left, _, right) => vec![left, right],
            Claim::In(subject, members) => [subject].into_iter().chain(members).collect(),
            Claim::Shape(_, arguments, _) => arguments.iter().collect(),
            Claim::Either(_) => Vec::new(),
        };
        for (steps, length) in sides.iter().filter_map(|side| used(side)) {
            if steps + usize::from(length) > depth || sides.iter().any(|side| is_text(side)) {
                return Type::Str;
            }
            kind = if sides.iter().any(|side| is_fraction(side)) { Type::Double } else { kind };
        }
    }
    kind
}
