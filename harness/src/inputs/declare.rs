//! Builds a problem's [`Space`] from its settings, or else from its cases.

use super::answers::oddities;
use super::space::{Space, source};
use super::written::Written;
use crate::execute::Input;
use crate::judging::{Judge, Orders};
use crate::project::{Case, ReadMode};
use anyhow::{Result, anyhow, bail};
use judge_base::text::units::MIB;
use judge_base::value::{Arguments, Type, Value};
use judge_languages::Entry;
use judge_space::constraint::{Declaration, Design, Model, Operation, Source};

/// How many cases are read to learn from and to mutate.
const CASES_READ: usize = 200;

/// `examples` are further inputs to learn from, such as a generator's.
pub fn space(judge: &Judge, examples: &[Input]) -> Result<Space> {
    let (problem, written) = (judge.problem, Written::of(judge));
    let cases = problem.cases.iter().filter(|case| case.input_size() < MIB).take(CASES_READ);
    let answer = |case: &Case| ReadMode::Text.file(case.answers.first()?).ok();
    let stored = cases.clone().filter_map(|case| case.read_input(ReadMode::Text).ok());
    let inputs: Vec<Input> = stored.map(Input::Text).chain(examples.iter().cloned()).collect();
    let entries = judge.entries();

    let is_function = judge.is_function();
    let orders = judge.orders(entries.first());
    let sources: Vec<Source> =
        inputs.iter().filter_map(|input| source(input, is_function, &orders).ok()).collect();
    let mut calls: Vec<&[Value]> = sources.iter().filter_map(Source::arguments).collect();
    // A first case that is being added shows the types before it is stored.
    if calls.is_empty() {
        calls.extend(judge.samples.iter().map(|sample| &sample.values[..]));
    }
    let mut declaration = Declaration::default();
    if !is_function {
        declaration.layout = written.layout_for(&inputs)?;
    } else if entries.first().map_or(!problem.settings().operations.is_empty(), Entry::is_design) {
        declaration = Declaration::of_design(design(judge, entries, &calls)?);
    } else {
        declaration.parameters = parameters(judge, entries, &orders, &calls)?;
    }
    declaration.constraints = written.constraints();
    let build = if written.is_empty() { Model::from_cases } else { Model::build };
    let model = build(&declaration, &sources).map_err(|flaw| written.explain(flaw))?;
    let instances = sources.iter().filter_map(|source| model.read(source).ok());
    let doubt = written.doubt(&model);
    let answers = if doubt.is_some() { cases.filter_map(answer).collect() } else { Vec::new() };
    Ok(Space {
        oddities: oddities(&answers),
        usual: doubt
            .as_ref()
            .and_then(|_| Model::usual(&declaration, &sources))
            .map(|(model, _)| model),
        unread: written.unread(),
        seeds: instances.filter(|instance| model.is_valid(instance)).collect(),
        is_guessed: written.is_empty(),
        doubt,
        names: declaration.parameters.iter().map(|(names, _)| names[0].clone()).collect(),
        places: written.lines().map(|line| written.place(line)).collect(),
        model,
        orders,
        convention: entries.first().and_then(|entry| entry.convention.clone()),
    })
}

fn design(judge: &Judge, entries: &[Entry], cases: &[&[Value]]) -> Result<Design> {
    let mut declared = Vec::new();
    for line in &judge.problem.settings().operations {
        let cure = || judge.problem.file.error(line.span(), "write it like \"put(key, value)\"");
        declared.push(Operation::parse(line.get_ref()).ok_or_else(cure)?);
    }
    declared.extend(entries.iter().flat_map(|entry| &entry.functions).map(|function| Operation {
        name: if function.is_constructor { function.class() } else { &function.name }.to_owned(),
        parameters:
            function.parameters.iter().map(|it| (it.name.clone(), it.kind.clone())).collect(),
    }));
    let name = &judge.problem.name;
    Design::learn(cases, &declared).ok_or_else(|| {
        anyhow!("{name} is a design problem; add a case that calls each of its methods")
    })
}

/// Each parameter's names and type.
fn parameters(
    judge: &Judge,
    entries: &[Entry],
    orders: &Orders,
    calls: &[&[Value]],
) -> Result<Vec<(Vec<String>, Type)>> {
    let main = orders.lists().next();
    let count = main.map(Vec::len).or(calls.first().map(|values| values.len())).unwrap_or(0);
    if count == 0 {
        bail!(
            "the parameters of {} are not known; add a case or a solution, or set `signature`",
            judge.problem.name
        );
    }
    // A later list is another name for each place, unless it only orders the same names
    // otherwise.
    let is_renaming = |names: &&Vec<String>| {
        let named = Arguments { values: vec![Value::Null; count], names: (*names).clone() };
        names.len() == count && main.is_some_and(|main| named.positions_of(main).is_none())
    };
    let lists: Vec<_> = main.into_iter().chain(orders.lists().filter(is_renaming)).collect();
    let parameter = |index: usize| {
        let mut names: Vec<String> = lists.iter().map(|names| names[index].clone()).collect();
        if names.is_empty() {
            names.push(format!("arg{}", index + 1));
        }
        let signed = judge.problem.signature.iter().map(|it| &it.parameters[index].1);
        let own = entries.iter().filter_map(|it| it.function().parameters.get(index));
        let declared = signed.chain(own.map(|it| &it.kind)).fold(Type::Any, |a, b| a.or(b));
        let column = calls.iter().filter_map(|values| values.get(index));
        let seen = Type::of_column(&names[0], column).widest();
        (names, if declared == Type::Any { seen } else { declared.or(&seen) })
    };
    Ok((0..count).map(parameter).collect())
}
