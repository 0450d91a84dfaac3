//! C and C++, which share a compiler's conventions and one driver.

mod c;
mod c_convention;
mod c_glue;
mod cpp;
mod cpp_glue;
mod crash;
mod includes;
mod outline;
mod reading;
mod starter;
pub mod support;
mod windows;

pub use c::C;
pub use cpp::Cpp;

use super::recipe::words;
use super::toolchain::{ask, has_static_library};
use super::{Choice, CrashKind, Entry, Grammar, Idioms, Recipe, Request, Sign, Toolchain, Variant};
use anyhow::Result;
use judge_base::site::Rules;
use judge_base::text::units::MIB;
use outline::File;
use std::path::Path;

fn probe(program: &Path, libraries: &[&str]) -> Result<Toolchain> {
    let links_statically = libraries.iter().all(|library| has_static_library(program, library));
    Ok(Toolchain { links_statically, ..Toolchain::at(program, ask(program, &["--version"])?) })
}

fn grammar(parser: tree_sitter::Language, extremes: &'static [&'static str]) -> Grammar {
    Grammar {
        parser,
        is_script: false,
        expressions: Choice::CONDITIONAL,
        chooses_values: true,
        statements: Choice::IF_ELSE,
        has_bare_statements: false,
        is_indented: false,
        number: "judge_mutant()",
        and_or: ["&&", "||"],
        abort: "(__builtin_trap(), 0)",
        before: include_str!("mutant.h"),
        after: "",
        narrowing: Some("@CODE@ = (signed) @CODE@;"),
        step: "judge_step()",
        idioms: Idioms {
            extremes,
            widening: Some("(long long) @CODE@"),
            wider_words: &[["int", "long long"]],
            ..Idioms::PLAIN
        },
    }
}

/// Whether a function is given the standard headers. Programmers' files include for themselves, and
/// may use the names of other headers.
fn gets_headers(recipe: &mut Recipe, request: &Request, entry: &Entry) -> bool {
    let is_self_contained =
        entry.function().full_name() == "solution" && request.source.contains("#include");
    let signs = &["not declared", "undeclared", "does not name a type", "unknown type name"];
    recipe.gets_imports(request, signs) && !is_self_contained
}

/// Where a program with a 32-bit `long` is kept as it was written, in case that does not compile.
const WIDE: &str = "wide/";

/// Adds the user's file, as the site's compiler would read it. True if there is a copy in `WIDE`.
fn add_source(recipe: &mut Recipe, request: &Request, name: &str) -> bool {
    let Rules { name: site, builds, .. } = request.rules;
    let source = request.source_with_line_mark();
    if !builds.is_windows || request.entry.is_some() {
        if source.contains("%I64") {
            recipe.note(Sign::WrongAnswer, "%I64d works only on Windows; write %lld");
        }
        recipe.file(name, source);
        return false;
    }
    let wide = windows::with_wide_formats(&source);
    let narrow = windows::with_narrow_long(&wide);
    let is_narrowed = narrow != wide;
    recipe.file(name, narrow);
    if is_narrowed {
        recipe.file(&format!("{WIDE}{name}"), wide);
        let note = format!("`long` has 32 bits on {site}");
        recipe.note(Sign::WrongAnswer, &note);
        recipe.note(Sign::Crash(CrashKind::IntegerOverflow), note);
    }
    is_narrowed
}

/// The same command for the copy in `WIDE`.
fn with_wide_source(command: &[String]) -> Vec<String> {
    let redirect = |word: &String| {
        if word.starts_with("submitted.") { format!("{WIDE}{word}") } else { word.clone() }
    };
    command.iter().map(redirect).collect()
}

/// The flags that a precompiled header must share with the build that uses it.
fn optimisation(request: &Request) -> Vec<String> {
    let checks = words![
        "-O1",
        "-g",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-fno-omit-frame-pointer",
        "-D_GLIBCXX_ASSERTIONS"
    ];
    let level = match request.variant {
        Variant::Checked => checks,
        Variant::Wrapping => {
            [checks, words!["-fno-sanitize=signed-integer-overflow,shift"]].concat()
        }
        Variant::Plain | Variant::Traced => words!["-O2"],
        Variant::Debug => words!["-O0", "-g", "-D_GLIBCXX_ASSERTIONS"],
    };
    let place = if request.variant == Variant::Debug { "-DLOCAL" } else { "-DONLINE_JUDGE" };
    let common = words![place, "-pthread", "-pipe", "-w", "-fdiagnostics-color=never"];
    [&common[..], &level, request.flags].concat()
}

/// The user's file, after the node types that it lacks, and with its macros and `main` contained.
fn surround(file: &File, name: &str) -> String {
    let nodes =
        [("ListNode", include_str!("list_node.h")), ("TreeNode", include_str!("tree_node.h"))];
    let supplied: String = nodes
        .iter()
        .filter(|(node, _)| !file.outline.classes.iter().any(|own| own == node))
        .map(|(_, text)| *text)
        .collect();
    let undone: String = file.macros.iter().map(|name| format!("#undef {name}\n")).collect();
    format!(
        "#include \"wire.h\"\n{supplied}#define main judge_unused_main\n#include \"{name}\"\n#undef main\n{undone}"
    )
}

/// Adds the glue and the shared driver, and returns the compiler's inputs.
fn with_driver(
    recipe: &mut Recipe,
    toolchain: &Toolchain,
    name: &str,
    glue: String,
) -> Vec<String> {
    // g++ applies -x to the next file only.
    let mut wire = Recipe {
        compile: words![toolchain.path(), "-O2", "-c", "-xc", "wire.c", "-xc", "log.c"],
        ..Recipe::default()
    };
    wire.file("wire.c", include_str!("wire.c"));
    wire.file("log.c", include_str!("log.c"));
    wire.file("wire.h", include_str!("wire.h"));
    recipe.file("wire.h", include_str!("wire.h"));
    recipe.file(name, glue);
    recipe.supports.push(wire);
    let folder = recipe.supports.len() - 1;
    words![name, format!("{{{folder}}}/wire.o"), format!("{{{folder}}}/log.o")]
}

fn finish(
    mut recipe: Recipe,
    request: &Request,
    mut flags: Vec<String>,
    inputs: Vec<String>,
) -> Recipe {
    flags.extend(includes::add(&mut recipe, request));
    if request.variant == Variant::Traced {
        flags.push("-fsanitize-coverage=trace-pc,trace-cmp".to_owned());
    }
    // No standard header reads these, so all sites share one precompiled header.
    let Rules { name: site, builds, .. } = request.rules;
    if let Some(name) = builds.defines
        && request.variant != Variant::Debug
    {
        flags.push(format!("-D{name}"));
    }
    if builds.is_windows {
        flags.push("-D__int64=long long".to_owned());
    }
    // The checks make stack frames several times larger.
    if let Some(mib) = builds.native_stack_mib
        && mib * MIB < request.stack()
        && !request.variant.is_checked()
    {
        recipe.stack = Some(mib * MIB);
        let note = format!("the stack has {mib} MB on {site}");
        recipe.note(Sign::Crash(CrashKind::StackOverflow), note);
    }
    let objects = support::add(&mut recipe, request, &request.toolchain.program);
    if request.variant.is_checked() {
        recipe.environment = words![
            "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:handle_abort=1",
            "UBSAN_OPTIONS=print_stacktrace=1"
        ];
    } else if request.toolchain.links_statically && request.variant != Variant::Debug {
        flags.extend(words!["-static", "-s"]);
    }
    // A linker reads libraries after the code that needs them.
    let (libraries, flags): (Vec<_>, Vec<_>) =
        flags.into_iter().partition(|flag| flag.starts_with("-l"));
    let arguments = [flags, inputs, objects, libraries].concat();
    recipe.compile = words![request.toolchain.path(); ..arguments; "-lm", "-o", "program"];
    recipe.run = words!["{dir}/program"];
    recipe
}

/// Glue that gives a count, and beside it the changed argument where judge asks for that.
fn count_and_argument(count: &str, argument: &str) -> String {
    format!(
        "if (judge_wants_argument) judge_begin();\n{count}\
         if (judge_wants_argument) {{ {argument} judge_end(); }}\n"
    )
}

/// Glue that serves a design case's remaining operations. Each arm is a method's number and call.
fn dispatch(arms: impl Iterator<Item = (usize, String)>) -> String {
    let arms: String =
        arms.map(|(number, call)| format!("case {number}: {{\n{call}break;\n}}\n")).collect();
    format!(
        "while (judge_more()) {{\njudge_open();\nswitch (judge_read_count()) {{\n{arms}}}\n}}\n\
         judge_end();\n"
    )
}
