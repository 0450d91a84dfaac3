//! What judge knows of each language: how to find its toolchain, read a file's outline, and
//! build and start it.
//!
//! It describes commands and starts no solution. It knows no project, case or verdict.

mod added;
mod choice;
mod convention;
mod crash;
mod entry;
mod go;
mod grammar;
mod java;
mod javascript;
mod kept;
mod kotlin;
mod native;
mod note;
mod outline;
mod python;
mod reading;
mod recipe;
mod rust;
mod script;
mod sources;
mod style;
pub mod syntax;
mod toolchain;
mod typed_reading;

pub use added::Added;
pub use convention::Convention;
pub use crash::{Crash, CrashKind};
pub use entry::{Entry, Hints, Refusal};
pub use grammar::{Choice, Grammar, Idioms};
pub use kept::kept_variables;
pub use note::{Note, Sign, Symptom};
pub use outline::{Function, Outline};
pub use python::reading::{calling_solve, solve_head, solve_parameters};
pub use recipe::{Recipe, Request, Variant};
pub use sources::{COPIES, FileTree, Finder, SourceFile, Sources, Unread};
pub use toolchain::Toolchain;

use anyhow::Result;
use judge_base::input_format::InputFormat;
use judge_base::value::{Signature, Type, Value};

pub trait Language: Send + Sync {
    fn name(&self) -> &str;

    fn extensions(&self) -> Vec<&str>;

    /// The commands that may be its compiler or interpreter, best first.
    fn programs(&self) -> Vec<&str>;

    /// How to get the toolchain, as the end of a sentence.
    fn install_hint(&self) -> &str;

    /// Looks behind `program`, which may be a version manager's shim.
    fn probe(&self, program: &std::path::Path) -> Result<Toolchain>;

    /// Another language that some files with its extension are written for.
    fn dialect(&self) -> Option<Dialect> {
        None
    }

    /// None for a language that has only stdio style.
    fn outline(&self, source: &str) -> Option<Outline>;

    fn recipe(&self, request: &Request) -> Result<Recipe>;

    /// Has the finder take the user's files that this one names.
    fn follow_imports(&self, _file: &SourceFile, _finder: &mut Finder) {}

    /// The kinds of file, beside its own and headers, that its sources may name.
    fn imported_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether its recipe for this variant differs from the plain one.
    fn builds(&self, _variant: Variant) -> bool {
        false
    }

    /// The template of what is added to a solution for a [`Convention`].
    fn adapter(&self) -> Option<&'static str> {
        None
    }

    fn debugger(&self) -> Option<Debugger> {
        None
    }

    /// None for a language whose sources judge cannot mutate.
    fn grammar(&self) -> Option<Grammar> {
        None
    }

    /// The kind of hash table that a source uses, if chosen keys can make it slow.
    fn hash_table(&self, _source: &str) -> Option<HashTable> {
        None
    }

    /// Whether `--sanitize` makes its programs several times slower and larger.
    fn has_sanitizers(&self) -> bool {
        false
    }

    /// Finds the exception or panic in what a failed program wrote to standard error.
    fn explain_crash(&self, _log: &str) -> Option<Crash> {
        None
    }

    /// Why the language cannot be given a value that its declared type allows.
    fn cannot_hold(&self, _value: &Value) -> Option<String> {
        None
    }

    /// What LeetCode makes of a result that is not of the type of `like`, if it takes it.
    fn convert(&self, _result: &Value, _like: &Value) -> Option<Value> {
        None
    }

    /// Advice on a compile error whose cause is not in the user's file.
    fn explain_build_error(&self, _source: &str, _log: &str) -> Option<&'static str> {
        None
    }

    /// A stdio program to begin with, which reads the input into variables.
    fn reading_starter(&self, _format: &InputFormat) -> Option<String> {
        None
    }

    /// A file to begin with: a function of this signature, or else a stdio program.
    fn starter(&self, _signature: Option<&Signature>) -> Option<String> {
        None
    }
}

pub fn built_in() -> Vec<Box<dyn Language>> {
    vec![
        Box::new(rust::Rust),
        Box::new(java::Java),
        Box::new(python::Python::CPython),
        Box::new(native::Cpp),
        Box::new(native::C),
        Box::new(javascript::JavaScript),
        Box::new(javascript::TypeScript),
        Box::new(go::Go),
        Box::new(kotlin::Kotlin),
        Box::new(python::Python::PyPy),
    ]
}

#[cfg(test)]
fn named(name: &str) -> Box<dyn Language> {
    built_in().into_iter().find(|language| language.name() == name).expect("a built-in language")
}

#[derive(Debug, Clone, Copy)]
pub struct Dialect {
    pub language: &'static str,
    pub is_needed_by: fn(source: &str) -> bool,
}

/// How a debug build is put under a debugger.
#[derive(Debug, Clone, Copy)]
pub enum Debugger {
    /// gdb or lldb starts the program.
    Native,
    /// The runtime has one of its own, which `flag` switches on.
    Runtime { flag: &'static str, advice: &'static str },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HashTable {
    /// A prime number of buckets, as in libstdc++.
    Chained,
    /// CPython's `dict`.
    Probed,
}

/// A signature's parameters as a language writes them, joined by commas.
fn parameter_list(signature: &Signature, write: impl Fn(&str, &Type) -> String) -> String {
    signature.parameters.iter().map(|(name, kind)| write(name, kind)).collect::<Vec<_>>().join(", ")
}
