//! What a problem's input is made of, before any constraint: a function's parameters, a design's
//! operations, or a layout.

use crate::document::{Document, Section};
use crate::examples::Example;
use crate::layout;
use crate::variable::{Origin, Variable};
use crate::vocabulary::wording;
use judge_base::text::pattern;
use judge_base::value::{Arguments, Returned, Signature, Type, Value};
use judge_space::constraint::syntax::Line;
use judge_space::constraint::{Declaration, Design, Model, Operation, Source, answer_of_text};
use judge_space::generate::probe;

/// An input that is larger at its least is not tried, as that would take long.
const LARGEST_PROBE: i128 = 100_000;

#[derive(Default)]
pub struct Inputs {
    /// It builds, and reads every example.
    pub declaration: Declaration,
    /// The examples.
    pub sources: Vec<Source>,
    /// Their answers.
    pub answers: Vec<Value>,
    /// Those that the statement introduces.
    pub variables: Vec<Variable>,
    /// Whether the examples, and not the statement, decided the layout.
    pub is_guess: bool,
    pub operations: Vec<Operation>,
}

impl Inputs {
    pub fn of_program(document: &Document, examples: &[Example]) -> Self {
        let texts: Vec<&str> = examples.iter().map(|example| example.input.as_str()).collect();
        let layout = layout::read(document, &texts).unwrap_or_default();
        Self {
            declaration: Declaration { layout: layout.lines, ..Declaration::default() },
            sources: examples.iter().map(|example| Source::Text(example.input.clone())).collect(),
            answers: examples.iter().map(|example| answer_of_text(&example.answer)).collect(),
            variables: layout.variables,
            is_guess: layout.is_guess,
            operations: Vec::new(),
        }
    }

    pub fn of_function(
        document: &Document,
        signature: Option<&Signature>,
        calls: &[Arguments],
        results: &[Returned],
    ) -> Self {
        let cases: Vec<&[Value]> = calls.iter().map(|call| &call.values[..]).collect();
        let answers = results.iter().map(|result| result.value.clone()).collect();
        let mut inputs = Self { answers, ..Self::default() };
        for (name, kind) in signature.iter().flat_map(|signature| &signature.parameters) {
            inputs.declaration.parameters.push((vec![name.clone()], kind.widest()));
        }
        if calls.first().is_some_and(|call| call.design_class().is_some()) {
            inputs.operations = operations(document, &cases);
            if let Some(design) = Design::learn(&cases, &inputs.operations) {
                inputs.declaration = Declaration::of_design(design);
            }
        }
        let names = inputs.declaration.parameters.iter().map(|(names, _)| &names[0]);
        let variables =
            names.filter(|name| inputs.has_name(name)).map(|it| described(it, document));
        inputs.variables = variables.collect();
        inputs.sources = cases.iter().map(|case| Source::Arguments(case.to_vec())).collect();
        inputs
    }

    /// Whether a variable has this name in every command. The parameter of a method that the
    /// statement does not declare takes its name from the solutions, so no line may use it.
    pub fn has_name(&self, name: &str) -> bool {
        let mut declared = self.operations.iter().flat_map(|operation| &operation.parameters);
        // Two parameters of one name and different types are told apart by a 2.
        let is_same =
            |own: &str| name.strip_prefix(own).is_some_and(|it| it.trim_matches('2').is_empty());
        self.declaration.design.is_none()
            || name == Design::CALLS
            || declared.any(|(own, _)| is_same(own))
    }

    /// The model with these constraints, if they load and it has any variable.
    pub fn model(&self, lines: &[Line]) -> Option<Model> {
        let constraints = lines.iter().map(Line::to_string).collect();
        let declaration = Declaration { constraints, ..self.declaration.clone() };
        Model::build(&declaration, &self.sources).ok().filter(|model| !model.variables.is_empty())
    }

    /// Whether these constraints load, every example satisfies them, and inputs can be made.
    pub fn bears_out(&self, lines: &[Line]) -> bool {
        let Some(model) = self.model(lines) else { return false };
        let holds = |source: &Source| match model.read(source) {
            Ok(instance) => model.is_valid(&instance),
            // A function's example may be of another type than the others.
            Err(_) => self.declaration.layout.is_empty(),
        };
        self.sources.iter().all(holds)
            && self.answers.iter().all(|answer| model.answer_complaint(answer).is_none())
            && (model.sizes().low > LARGEST_PROBE || probe(&model).is_ok())
    }
}

/// A parameter, with the words before its first mention in the description.
fn described(name: &str, document: &Document) -> Variable {
    let mut origin = Origin { written: name.to_owned(), ..Origin::default() };
    for (at, sentence) in document.sentences.iter().enumerate() {
        let mut words = pattern!(r"[A-Za-z_][A-Za-z_0-9]*").find_iter(&sentence.text);
        if sentence.section == Section::Description
            && let Some(word) = words.find(|word| word.as_str() == name)
        {
            let before = wording!("between parameters").split(&sentence.text[..word.start()]);
            origin.phrase = before.last().unwrap_or_default().trim().to_owned();
            origin.sentence = Some(at);
            break;
        }
    }
    Variable { name: name.to_owned(), origin }
}

/// The parameters and result that the examples show.
pub fn signature(
    function: &str,
    document: &Document,
    calls: &[Arguments],
    results: &[Returned],
) -> Option<Signature> {
    let names = &calls.first().filter(|first| !first.names.is_empty())?.names;
    let parameter = |(index, name): (usize, &String)| {
        let values = calls.iter().filter_map(move |call| call.values.get(index));
        let is_fit = |kind: &Type| values.clone().all(|value| kind.check(value).is_ok());
        let node = node_type(name, document).filter(is_fit);
        (name.clone(), node.unwrap_or_else(|| Type::of_column(name, values)))
    };
    Some(Signature {
        name: function.to_owned(),
        parameters: names.iter().enumerate().map(parameter).collect(),
        returns: Type::of_column("", results.iter().map(|result| &result.value)),
    })
}

/// An example writes a tree or a linked list as an array, so only the description tells them apart:
/// "two binary trees p and q", "the heads of two linked lists list1 and list2".
fn node_type(name: &str, document: &Document) -> Option<Type> {
    let introduction = wording!("nodes and their names");
    let sentences = document.section(Section::Description);
    let mut found = sentences.flat_map(|sentence| introduction.captures_iter(&sentence.text));
    let is_named = |names: &str| {
        names.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
    };
    let found = found.find(|found| is_named(&found[2]))?;
    Some(if found.get(1).is_some() { Type::TreeNode } else { Type::ListNode })
}

/// The operations that the examples use, as the description first declares each.
fn operations(document: &Document, cases: &[&[Value]]) -> Vec<Operation> {
    let lists = cases.iter().filter_map(|case| case.first());
    let used: Vec<&str> = lists.flat_map(Value::items).filter_map(Value::as_str).collect();
    let call = pattern!(r"[A-Za-z_0-9]+\([^()]{0,200}\)");
    let calls = document.sentences.iter().flat_map(|sentence| call.find_iter(&sentence.text));
    let mut found: Vec<Operation> = Vec::new();
    for declared in calls.filter_map(|call| Operation::parse(call.as_str())) {
        let is_new = found.iter().all(|known| known.name != declared.name);
        if is_new && used.contains(&declared.name.as_str()) {
            found.push(declared);
        }
    }
    found
}
