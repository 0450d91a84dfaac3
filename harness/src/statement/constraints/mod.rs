//! Turns a statement's limits into constraints. A reading counts only if it resolves, the
//! statement's own examples satisfy it, and inputs can still be generated.

mod adopt;
mod character_sets;
mod chinese;
mod definitions;
mod english;
mod input_names;
mod korean;
mod names;
mod stated;
mod stdio;

use crate::constraint::{Declaration, Design, Operation, Source, guess_layouts};
use crate::text::pattern;
use crate::value::{Arguments, Signature, Type, Value};
use adopt::adopt;

/// How many of the layouts that fit the examples are tried against the statement.
const LAYOUTS_TRIED: usize = 4;

#[derive(Default)]
pub struct Reading {
    pub layout: Vec<String>,
    /// A design problem's constructor and methods, like `put(key, value)`.
    pub operations: Vec<String>,
    pub lines: Vec<String>,
    pub unread: Vec<String>,
    /// The powers that a paste had flattened, like "105 as 10^5".
    pub restored: Vec<String>,
}

pub fn of_function(text: &str, signature: Option<&Signature>, calls: &[Arguments]) -> Reading {
    let stated = stated::of_function(text);
    let cases: Vec<&[Value]> = calls.iter().map(|call| &call.values[..]).collect();
    let design = calls.first().filter(|call| call.design_class().is_some());
    let operations = design.map_or(Vec::new(), |_| operations(text, &cases));
    let widened = |(name, kind): &(String, Type)| (vec![name.clone()], kind.widest());
    let declaration = match design.and_then(|_| Design::learn(&cases, &operations)) {
        Some(design) => Declaration::of_design(design),
        None => Declaration {
            parameters: signature.iter().flat_map(|it| &it.parameters).map(widened).collect(),
            ..Declaration::default()
        },
    };
    let sources: Vec<Source> = cases.iter().map(|case| Source::Arguments(case.to_vec())).collect();
    Reading {
        operations: operations.iter().map(Operation::to_string).collect(),
        ..adopt(declaration, &stated, text, &sources)
            .unwrap_or(Reading { unread: stated, ..Reading::default() })
    }
}

/// The operations that the examples use, as the description first declares each.
fn operations(text: &str, cases: &[&[Value]]) -> Vec<Operation> {
    let used: Vec<&str> = cases
        .iter()
        .flat_map(|it| it.first())
        .flat_map(Value::items)
        .filter_map(Value::as_str)
        .collect();
    let mut found: Vec<Operation> = Vec::new();
    for declared in pattern!(r"\w+\([^()]{0,200}\)")
        .find_iter(text)
        .filter_map(|it| Operation::parse(it.as_str()))
    {
        if used.contains(&declared.name.as_str()) && found.iter().all(|it| it.name != declared.name)
        {
            found.push(declared);
        }
    }
    found
}

pub fn of_program(text: &str, inputs: &[&str]) -> Reading {
    let (format, stated) = stated::of_program(text);
    let sources: Vec<Source> =
        inputs.iter().map(|input| Source::Text((*input).to_owned())).collect();
    let layouts = if stated.is_empty() { Vec::new() } else { guess_layouts(inputs) };
    let read = |layout: &Vec<String>| {
        let layout = input_names::rename(layout, &format, &stated);
        adopt(Declaration { layout, ..Declaration::default() }, &stated, text, &sources)
    };
    let best = layouts.iter().take(LAYOUTS_TRIED).filter_map(read).min_by_key(|it| it.unread.len());
    best.unwrap_or(Reading { unread: stated, ..Reading::default() })
}
