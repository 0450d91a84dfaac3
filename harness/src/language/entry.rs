//! Chooses the function that a file's cases call, and settles its types.

use super::{Function, Outline};
use crate::text::{count, fold_name};
use crate::value::{Arguments, Signature, Type, Value};

/// What the problem knows, apart from the file itself.
#[derive(Default, Clone, Copy)]
pub struct Hints<'a> {
    pub signature: Option<&'a Signature>,
    /// This file's value under the `entry` key.
    pub named: Option<&'a str>,
    /// The value of the `result` key.
    pub result: Option<&'a str>,
    pub reference: Option<&'a Entry>,
    /// The first few cases.
    pub samples: &'a [Arguments],
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// One function; or, for a design class, its constructor and then its methods.
    pub functions: Vec<Function>,
    /// The parameter that is the result of a function that works in place.
    pub changed: usize,
    pub is_typed: bool,
}

#[derive(Debug, Clone)]
pub enum Refusal {
    /// The file has no such function, which a site would call a compile error.
    Missing(String),
    /// judge cannot tell, or cannot pass a type.
    Undecided(String),
}

impl Entry {
    pub fn function(&self) -> &Function {
        &self.functions[0]
    }

    pub fn is_design(&self) -> bool {
        self.function().is_constructor
    }

    pub fn uses(&self, node: &Type) -> bool {
        self.functions.iter().flat_map(Function::types).any(|kind| kind.leaf() == node)
    }

    /// Whether an answer like `2, nums = [4,7,_]` can be meant.
    pub fn returns_count(&self) -> bool {
        let changed = self.function().parameters.get(self.changed).map(|parameter| &parameter.kind);
        matches!(self.function().returns, Type::Integer { .. } | Type::Any)
            && matches!(changed, Some(Type::Array(_) | Type::Any))
    }

    /// The same function, taking and returning plain values.
    pub fn without_types(mut self) -> Self {
        self.functions[0].parameters.iter_mut().for_each(|parameter| parameter.kind = Type::Any);
        self.functions[0].returns = Type::Any;
        self
    }

    pub fn find(outline: &Outline, hints: &Hints) -> Result<Self, Refusal> {
        let functions = match design(outline, hints) {
            Some(functions) => functions,
            None => vec![settle_types(choose(outline, hints)?.clone(), outline, hints)],
        };
        let function = &functions[0];
        if let Some(refusal) = unsupported(function) {
            return Err(refusal);
        }
        let changed = hints.result.map_or(Ok(0), |name| {
            let lists = [
                hints.signature.map(Signature::names),
                hints.samples.first().map(|sample| sample.names.clone()),
            ];
            let lists = lists
                .into_iter()
                .chain([hints.reference.map(|it| it.function().names()), Some(function.names())]);
            let found = lists
                .flatten()
                .find_map(|names| names.iter().position(|own| fold_name(own) == fold_name(name)));
            let known = function.names().join(", ");
            let refusal = Refusal::Undecided(format!(
                "`result = \"{name}\"` in judge.toml names no parameter; use one of {known}"
            ));
            found.filter(|&index| index < function.parameters.len()).ok_or(refusal)
        })?;
        Ok(Self { functions, changed, is_typed: outline.is_typed })
    }
}

fn unsupported(function: &Function) -> Option<Refusal> {
    let name = function.types().find_map(|kind| {
        if let Type::Unsupported(name) = kind.leaf() { Some(name) } else { None }
    })?;
    Some(Refusal::Undecided(format!(
        "{} (line {}) uses the type `{name}`, which is not supported; judge passes numbers, booleans, characters, \
         strings, arrays and lists of them, ListNode and TreeNode",
        function.full_name(),
        function.line
    )))
}

fn design(outline: &Outline, hints: &Hints) -> Option<Vec<Function>> {
    let sample = hints.samples.first().filter(|_| hints.signature.is_none())?;
    let class = fold_name(hints.named.unwrap_or(sample.design_class()?));
    let members: Vec<&Function> =
        outline.functions.iter().filter(|it| fold_name(it.class()) == class).collect();
    let arity = sample.values.get(1)?.items().first()?.items().len();
    let constructors = members.iter().filter(|it| it.is_constructor);
    let mut constructor = match constructors.max_by_key(|it| it.takes(arity)) {
        Some(&declared) => declared.clone(),
        None => Function {
            name: "new".into(),
            owner: members.first()?.owner.clone(),
            is_constructor: true,
            ..Function::default()
        },
    };
    constructor.parameters.truncate(arity);
    // Helpers stay out: they may have types that cannot be passed.
    let operations: Vec<String> = hints
        .samples
        .iter()
        .flat_map(|it| it.values.first())
        .flat_map(Value::items)
        .filter_map(Value::as_str)
        .map(fold_name)
        .collect();
    let is_plain =
        |method: &Function| method.types().all(|kind| !kind.leaf().is_node()) && !method.is_private;
    let methods = members.into_iter().filter(|method| {
        let wanted = operations.contains(&fold_name(&method.name)) || is_plain(method);
        wanted && !method.is_constructor && method.needs_instance && unsupported(method).is_none()
    });
    Some([constructor].into_iter().chain(methods.cloned()).collect())
}

/// Whether a case's values have the shapes that the function declares, in either order.
fn fits(function: &Function, sample: &Arguments) -> bool {
    let mut by_name = sample.clone();
    by_name.arrange(&[function.names()]);
    function.takes(sample.values.len())
        && [sample, &by_name].iter().any(|arguments| {
            function
                .parameters
                .iter()
                .zip(&arguments.values)
                .all(|(parameter, value)| parameter.kind.resembles(value))
        })
}

fn choose<'a>(outline: &'a Outline, hints: &Hints) -> Result<&'a Function, Refusal> {
    let all: Vec<&Function> =
        outline.functions.iter().filter(|it| !it.is_constructor && it.name != "main").collect();
    let mut candidates = all.clone();
    if let Some(wanted) = hints.named {
        let wanted = format!(".{}", wanted.replace("::", "."));
        let (wanted, line) = wanted
            .split_once(':')
            .map_or((&*wanted, None), |(name, line)| (name, line.parse().ok()));
        candidates.retain(|it| {
            format!(".{}", it.full_name()).ends_with(wanted)
                && line.is_none_or(|line: usize| line == it.line)
        });
        if candidates.is_empty() {
            let message = format!(
                "the `entry` key names `{}`, which the file lacks; it has {}",
                &wanted[1..],
                listing(&all)
            );
            return Err(Refusal::Undecided(message));
        }
    }
    if candidates.is_empty() {
        return Err(Refusal::Missing("the file has no function to call".to_owned()));
    }
    let sample = hints.samples.first();
    let arity = hints.signature.map(|it| it.parameters.len()).or(sample.map(|it| it.values.len()));
    let called = |name: &str, function: &Function| fold_name(name) == fold_name(&function.name);
    let is_helper = |function: &Function| {
        all.iter().any(|other| {
            other.name != function.name
                && other.calls.contains(&function.name)
                && !other.parameters.is_empty()
        })
    };
    // Each test narrows the field only if something passes it.
    let preferences: [&dyn Fn(&Function) -> bool; 11] = [
        &|it| hints.signature.is_some_and(|signature| called(&signature.name, it)),
        &|it| it.name == "solution",
        &|it| it.class() == "Solution",
        &|it| arity.is_some_and(|arity| it.takes(arity)),
        &|it| hints.reference.is_some_and(|reference| called(&reference.function().name, it)),
        &|it| !it.is_private,
        &|it| !is_helper(it),
        &|it| hints.samples.iter().any(|sample| fits(it, sample)),
        &|it| unsupported(it).is_none(),
        &|it| {
            hints.signature.is_some_and(|signature| {
                it.parameters
                    .iter()
                    .map(|own| &own.kind)
                    .eq(signature.parameters.iter().map(|it| &it.1))
            })
        },
        &|it| it.owner.is_empty(),
    ];
    for preferred in preferences {
        if candidates.iter().any(|it| preferred(it)) {
            candidates.retain(|it| preferred(it));
        }
    }
    match (&candidates[..], hints.signature) {
        ([only], Some(signature)) if !only.takes(signature.parameters.len()) => {
            Err(Refusal::Missing(format!(
                "no function fits the signature `{signature}`: {} takes {}",
                listing(&candidates),
                count(only.parameters.len(), "parameter")
            )))
        }
        ([only], _) => Ok(only),
        _ => {
            let overloaded = candidates[0].full_name() == candidates[1].full_name();
            let line = if overloaded { format!(":{}", candidates[0].line) } else { String::new() };
            Err(Refusal::Undecided(format!(
                "several functions fit: {}; choose one in judge.toml with entry = {{ \"FILE\" = \"{}{line}\" }}",
                listing(&candidates),
                candidates[0].full_name(),
            )))
        }
    }
}

fn listing(functions: &[&Function]) -> String {
    let names: Vec<String> =
        functions.iter().map(|it| format!("{} (line {})", it.full_name(), it.line)).collect();
    if names.is_empty() { "no functions".to_owned() } else { names.join(", ") }
}

/// Fills in what a declaration leaves open, from the signature and then the reference.
fn settle_types(mut function: Function, outline: &Outline, hints: &Hints) -> Function {
    let given = hints
        .signature
        .map(|it| it.parameters.len())
        .or(hints.samples.first().map(|it| it.values.len()));
    if let Some(given) = given.filter(|&given| function.takes(given)) {
        function.parameters.truncate(given);
    }
    let from_signature = hints
        .signature
        .map(|it| it.parameters.iter().map(|it| &it.1).chain([&it.returns]).collect());
    let from_reference =
        hints.reference.filter(|it| !it.is_design()).map(|it| it.function().types().collect());
    for known in [from_signature, from_reference].into_iter().flatten() {
        let known: Vec<&Type> = known;
        if known.len() == function.parameters.len() + 1 {
            let own = function
                .parameters
                .iter_mut()
                .map(|it| &mut it.kind)
                .chain([&mut function.returns]);
            own.zip(known).for_each(|(own, known)| *own = own.or(known));
        }
    }
    if !outline.is_typed {
        let has_array = hints
            .samples
            .first()
            .is_some_and(|it| it.values.iter().any(|it| it.as_list().is_some()));
        if function.returns == Type::Any
            && function.returns_nothing
            && function.name != "solution"
            && has_array
        {
            function.returns = Type::Void;
        }
        let node = function.parameters.iter().map(|it| it.kind.leaf()).find(|kind| kind.is_node());
        if let (Type::Any, Some(node)) = (&function.returns, node) {
            // Null then means no node, and any other result is written as it is.
            function.returns = node.clone();
        }
    }
    function
}

impl Outline {
    /// Whether the file is to be called as a function, where no setting says.
    pub fn looks_like_function(&self, hints: &Hints) -> bool {
        if !self.is_program && !self.reads_input {
            return !self.functions.is_empty() && (!self.is_broken || !hints.samples.is_empty());
        }
        let is_structured = |sample: &Arguments| {
            !sample.names.is_empty()
                || sample.values.iter().any(|it| it.as_list().is_some() || it.as_str().is_some())
        };
        let Some(sample) = hints.samples.first() else { return !self.is_program };
        if design(self, hints).is_some() {
            return true;
        }
        let conventional = |it: &Function| it.name == "solution" || it.class() == "Solution";
        let fitting: Vec<&Function> = self
            .functions
            .iter()
            .filter(|it| it.name != "main" && !it.parameters.is_empty() && fits(it, sample))
            .collect();
        // A program that reads JSON itself may have helpers that happen to fit.
        let plain = hints.samples.iter().any(is_structured) && !fitting.is_empty();
        let by_convention = fitting.iter().any(|it| conventional(it));
        !self.is_program
            || if self.reads_input {
                plain && (by_convention || !sample.names.is_empty())
            } else {
                plain || by_convention
            }
    }
}
