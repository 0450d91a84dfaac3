//! Tests of the crate as a whole, most of them on the cases in `fixtures/`.

mod candidates;
mod corners;
mod export;
mod fixture;
mod generate;
mod language;
mod reach;
mod shrink;

use crate::constraint::{Declaration, Design, Instance, Model, Operation, Source};
use judge_base::value::{Arguments, Signature, Value};

fn lines(text: &str) -> Vec<String> {
    text.split_terminator(';').map(|line| line.trim().to_owned()).collect()
}

/// `head` is a function's parameters, or after `@` a layout, or after `class ` the operations of a
/// design, whose parameters are integers. `;` separates lines.
fn declaration(head: &str, constraints: &str) -> Declaration {
    let mut declaration = Declaration::default();
    if let Some(layout) = head.strip_prefix('@') {
        declaration.layout = lines(layout);
    } else if let Some(operations) = operations(head) {
        let names = operations.iter().map(|it| Value::Str(it.name.clone()));
        let arguments =
            operations.iter().map(|it| Value::List(vec![Value::Int(0); it.parameters.len()]));
        let case = [Value::List(names.collect()), Value::List(arguments.collect())];
        declaration = Declaration::of_design(Design::learn(&[&case], &operations).unwrap());
    } else {
        let parameters = Signature::parse(&format!("f({head}) -> int")).unwrap().parameters;
        declaration.parameters =
            parameters.into_iter().map(|(name, kind)| (vec![name], kind)).collect();
    }
    Declaration { constraints: lines(constraints), ..declaration }
}

fn operations(head: &str) -> Option<Vec<Operation>> {
    lines(head.strip_prefix("class ")?).iter().map(|line| Operation::parse(line)).collect()
}

#[track_caller]
fn model(head: &str, constraints: &str) -> Model {
    Model::build(&declaration(head, constraints), &[])
        .unwrap_or_else(|flaw| panic!("{constraints}: {flaw:?}"))
}

fn text(model: &Model, instance: &Instance) -> String {
    match model.write(instance.clone()) {
        Source::Text(text) => text,
        Source::Arguments(all) => all.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" "),
    }
}

/// In a stdio input, ` / ` stands for a line break.
fn source(head: &str, text: &str) -> Source {
    if head.starts_with('@') {
        Source::Text(text.replace(" / ", "\n"))
    } else {
        Source::Arguments(Arguments::parse(text).unwrap().values)
    }
}
