//! C.

use super::outline::File;
use super::{
    add_source, c_glue, crash, finish, gets_headers, optimisation, probe, starter, surround,
    with_driver, with_wide_source,
};
use crate::recipe::words;
use crate::{
    Crash, Debugger, Finder, Grammar, Language, Outline, Recipe, Request, SourceFile, Toolchain,
    Variant,
};
use anyhow::Result;
use judge_base::value::{Signature, Value};
use std::path::Path;

/// GCC 14 and Clang 16 refuse what the sites' older compilers only warn of. Older compilers reject
/// a name that they do not know, so GCC's newest, such as return-mismatch, are left to -fpermissive.
const ONCE_WARNINGS: [&str; 5] = [
    "implicit-function-declaration",
    "implicit-int",
    "incompatible-pointer-types",
    "int-conversion",
    "return-type",
];

pub struct C;

impl Language for C {
    fn name(&self) -> &str {
        "c"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["c"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["gcc", "cc", "clang"]
    }

    fn install_hint(&self) -> &str {
        "install a C compiler (apt install gcc, or xcode-select --install)"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        probe(program, &["libc.a"])
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(File::read_c(source).outline)
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        super::includes::follow(file, finder);
    }

    fn imported_extensions(&self) -> &'static [&'static str] {
        super::includes::EXTENSIONS
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        let is_narrowed = add_source(&mut recipe, request, "submitted.c");
        let inputs = match request.entry {
            None => words!["submitted.c"],
            Some(entry) => {
                let file = File::read_c(request.source);
                let supplied = if gets_headers(&mut recipe, request, entry) {
                    include_str!("supplied.h")
                } else {
                    "#include <string.h>\n"
                };
                let glue =
                    format!("{supplied}{}{}", surround(&file, "submitted.c"), c_glue::write(entry));
                with_driver(&mut recipe, request.toolchain, "glue.c", glue)
            }
        };
        let lenient = ONCE_WARNINGS.map(|warning| format!("-Wno-error={warning}"));
        let flags = words!["-std=gnu11", "-fpermissive"; ..lenient.into_iter().chain(optimisation(request))];
        let mut recipe = finish(recipe, request, flags, inputs);
        if is_narrowed {
            recipe.compile_otherwise = with_wide_source(&recipe.compile);
        }
        Ok(recipe)
    }

    fn builds(&self, _: Variant) -> bool {
        true
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("c_adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Native)
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(super::grammar(tree_sitter_c::LANGUAGE.into(), &[]))
    }

    fn has_sanitizers(&self) -> bool {
        true
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        crash::explain(log)
    }

    fn cannot_hold(&self, value: &Value) -> Option<String> {
        let has_nul =
            |leaf: &Value| leaf.as_str().is_some_and(|text| text.len() > 1 && text.contains('\0'));
        value.find_leaf(&has_nul).map(|_| "a C string cannot hold a NUL character".to_owned())
    }

    fn explain_build_error(&self, _source: &str, log: &str) -> Option<&'static str> {
        log.contains("UT_hash_handle")
            .then_some("it needs uthash, which LeetCode supplies (apt install uthash-dev)")
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        Some(starter::c(signature))
    }
}
