//! For tiny bounds, generation reaches exactly the inputs that validation accepts.

use super::candidates::candidates;
use super::fixture::{Case, cases, entries, stem};
use super::{declaration, model, text};
use crate::constraint::{Flaw, Instance, Model, Source};
use crate::generate::{Plan, Random, generate, mutate, tiny};
use crate::property::Form;
use judge_base::value::Value;
use std::collections::HashMap;

const LEAST_DRAWS: u64 = 100;
/// What has not come up after so many draws in a row that brought nothing new is out of reach.
const PATIENCE: u64 = 15_000;
/// For each case that has `also` lines.
const COMBINATIONS: u64 = 20;

fn valid_instances(model: &Model, candidates: &[Source]) -> Vec<Instance> {
    let instances = candidates.iter().filter_map(|source| model.read(source).ok());
    instances.filter(|instance| model.is_valid(instance)).collect()
}

/// Random drafts alone must reach every valid input, at the sizes that a search uses. The other
/// ways of making inputs must only stay among them.
fn compare(model: &Model, valid: Vec<Instance>) -> Result<(), String> {
    let mut missed: HashMap<u64, Instance> =
        valid.into_iter().map(|it| (it.fingerprint(), it)).collect();
    let all = missed.clone();
    let check = |instance: &Instance| {
        let read = model.read(&model.write(instance.clone())).map(|it| it.fingerprint());
        let known = read.ok().filter(|key| all.contains_key(key));
        known.ok_or_else(|| {
            format!("{:?} is made, and is no valid candidate", text(model, instance))
        })
    };
    for instance in tiny(model, 20) {
        check(&instance)?;
    }
    let largest = model.sizes().high as u64;
    let mut last_new = 0;
    for draw in 0.. {
        if draw > last_new + PATIENCE {
            break;
        }
        if draw >= LEAST_DRAWS && missed.is_empty() {
            return Ok(());
        }
        let random = &mut Random::new(1, draw);
        let size = largest.min(1 + draw % (4 * largest));
        let Ok(instance) = generate(model, Plan::up_to(size), random) else {
            if all.is_empty() {
                return Ok(());
            }
            continue;
        };
        if missed.remove(&check(&instance)?).is_some() {
            last_new = draw;
        }
        if draw < LEAST_DRAWS
            && let Some(changed) = mutate(model, &instance, size, random)
        {
            check(&changed)?;
        }
    }
    let mut texts: Vec<String> = missed.values().map(|instance| text(model, instance)).collect();
    texts.sort();
    Err(format!(
        "{} of {} are never made, such as {:?}",
        texts.len(),
        all.len(),
        &texts[..texts.len().min(3)]
    ))
}

#[test]
fn every_form_reaches_exactly_its_valid_inputs() {
    let mut faults = Vec::new();
    for case in cases().iter().filter(|case| case.is_tiny()) {
        let model = case.model();
        let candidates = candidates(case, &model);
        let valid = valid_instances(&model, &candidates);

        if valid.len() < 2 || valid.len() == candidates.len() {
            faults.push(format!(
                "{case}\n  {} candidates are valid, which shows nothing",
                valid.len()
            ));
        } else if let Err(fault) = compare(&model, valid) {
            faults.push(format!("{case}\n  {fault}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether the instance has a cell like `a[0]`, `a[i][j]` or `a.length`.
fn has_cell(model: &Model, instance: &Instance, subject: &str) -> bool {
    let mut parts = subject.trim_end_matches(".length").split('[');
    let name = parts.next().unwrap();
    let variable = model.variables.iter().position(|variable| variable.name == name).unwrap();
    let steps: Vec<Option<usize>> =
        parts.map(|step| step.trim_end_matches(']').parse().ok()).collect();
    let first = 1 + usize::from(model.variables[variable].in_tests);
    let cells = instance.paths(|path, value| {
        let fits =
            |(step, position): (&Option<usize>, &usize)| step.is_none_or(|it| it == *position);
        path[0] == variable
            && path.len() == first + steps.len()
            && steps.iter().zip(&path[first..]).all(fits)
            && *value != Value::Null
    });
    !cells.is_empty()
}

/// Where lines are said to leave a cell no value, no input that meets each alone may have that cell.
fn compare_with(case: &Case, candidates: &[Source], lines: &[&str]) -> Result<(), String> {
    let with = |lines: &str| format!("{}; {lines}", case.constraints);
    match Model::build(&declaration(&case.head, &with(&lines.join("; "))), &[]) {
        Ok(model) => compare(&model, valid_instances(&model, candidates)),
        Err(flaw) => {
            let models: Vec<Model> =
                lines.iter().map(|line| model(&case.head, &with(line))).collect();
            let mut valid = valid_instances(&models[0], candidates).into_iter();
            let Flaw::Contradiction { subject, .. } = &flaw else {
                return Err(format!("{flaw:?}"));
            };
            let shows_it = |instance: &Instance| {
                models.iter().all(|model| model.is_valid(instance))
                    && has_cell(&models[0], instance, subject)
            };
            match valid.find(shows_it) {
                Some(instance) => {
                    Err(format!("{flaw:?}, but {:?} is valid", text(&models[0], &instance)))
                }
                None => Ok(()),
            }
        }
    }
}

#[test]
fn combinations_reach_exactly_their_valid_inputs() {
    let mut faults = Vec::new();
    for case in cases().iter().filter(|case| !case.also.is_empty()) {
        let candidates = candidates(case, &case.model());
        let mut lines: Vec<&str> = case.also.iter().map(String::as_str).collect();
        let mut choices: Vec<Vec<&str>> = lines.iter().map(|&line| vec![line]).collect();
        for seed in 0..COMBINATIONS {
            let random = &mut Random::new(seed, 0);
            random.shuffle(&mut lines);
            choices.push(lines[..random.pick(&[2, 2, 3])].to_vec());
        }
        for lines in choices {
            if let Err(fault) = compare_with(case, &candidates, &lines) {
                faults.push(format!("{case}\n  and {}\n  {fault}", lines.join("; ")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_property_has_its_cases() {
    let cases = cases();
    for path in entries("src/property")
        .iter()
        .filter(|it| !["mod", "form", "operations"].contains(&stem(it)))
    {
        let own: Vec<&Case> = cases.iter().filter(|case| case.topic == stem(path)).collect();
        let needs = |what: &str, is_it: fn(&Case) -> bool| {
            assert!(
                own.iter().any(|case| is_it(case)),
                "fixtures/property/{}.txt needs {what}",
                stem(path)
            );
        };
        needs("a function with tiny bounds", |case| case.is_tiny() && !case.is_stdio());
        needs("a stdio input with tiny bounds", |case| case.is_tiny() && case.is_stdio());
        needs("a case with a `size`", |case| case.size.is_some());
        needs("a valid and an invalid input", |case| {
            !case.valid.is_empty() && !case.invalid.is_empty()
        });
    }
    for Form { name, .. } in Form::all() {
        let is_used = |case: &Case| {
            [format!("{name}("), format!(" {name} ")].iter().any(|it| case.constraints.contains(it))
        };
        assert!(
            cases.iter().any(|case| case.is_tiny() && is_used(case)),
            "no tiny case uses `{name}`"
        );
    }
}
