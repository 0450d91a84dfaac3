//! The C files that judge links into a program: the worker for stdio, and the tracer.

use crate::recipe::words;
use crate::{Recipe, Request, Variant};
use std::path::Path;

/// Adds those that the request needs, and returns their object files.
pub fn add(recipe: &mut Recipe, request: &Request, compiler: &Path) -> Vec<String> {
    let is_foreign =
        request.flags.iter().any(|flag| flag.starts_with("-m32") || flag.starts_with("--target"));
    let mut objects = Vec::new();
    if request.entry.is_none() && !is_foreign {
        recipe.serve = words!["{dir}/program", "--judge-serve"];
        objects.push(add_object(recipe, compiler, "serve", include_str!("serve.c")));
        objects.push(add_object(recipe, compiler, "snapshot", include_str!("snapshot.c")));
    }
    if request.variant == Variant::Traced {
        objects.push(add_object(recipe, compiler, "trace", include_str!("trace.c")));
    }
    objects
}

fn add_object(recipe: &mut Recipe, compiler: &Path, name: &str, source: &str) -> String {
    let file = format!("{name}.c");
    let mut support = Recipe {
        compile: words![compiler.display(), "-O2", "-fPIC", "-w", "-c", "-xc", file],
        ..Recipe::default()
    };
    support.file(&file, source);
    support.file("snapshot.h", include_str!("snapshot.h"));
    recipe.supports.push(support);
    format!("{{{}}}/{name}.o", recipe.supports.len() - 1)
}
