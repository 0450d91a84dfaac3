//! C and C++, which share a compiler's conventions and one driver.

mod c_convention;
mod c_glue;
mod cpp_glue;
mod outline;
mod starter;

use super::recipe::words;
use super::toolchain::{ask, has_static_library};
use super::{Crash, Entry, Language, Outline, Recipe, Request, Toolchain};
use crate::text::pattern;
use crate::value::{Signature, Value};
use anyhow::Result;
use outline::File;
use std::path::Path;

pub struct C;
pub struct Cpp;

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

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        recipe.file("submitted.c", request.source);
        let inputs = match request.entry {
            None => words!["submitted.c"],
            Some(entry) => {
                let file = File::read_c(request.source);
                // Programmers' files include for themselves, and may use the names of other headers.
                let supplied = if is_self_contained(entry, request.source) {
                    "#include <string.h>\n"
                } else {
                    include_str!("supplied.h")
                };
                let glue =
                    format!("{supplied}{}{}", surround(&file, "submitted.c"), c_glue::write(entry));
                with_driver(&mut recipe, request.toolchain, "glue.c", glue)
            }
        };
        // Recent compilers refuse what the sites' older ones only warn of.
        let flags = words!["-std=gnu11", "-Wno-error=implicit-function-declaration", "-Wno-error=incompatible-pointer-types", "-Wno-error=int-conversion"; ..optimisation(request)];
        Ok(finish(recipe, request, flags, inputs))
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        explain_crash(log)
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

impl Language for Cpp {
    fn name(&self) -> &str {
        "cpp"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["cpp", "cc", "cxx", "c++", "C"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["g++", "c++", "clang++"]
    }

    fn install_hint(&self) -> &str {
        "install a C++ compiler (apt install g++, or xcode-select --install)"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        probe(program, &["libc.a", "libstdc++.a"])
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(File::read_cpp(source).outline)
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        recipe.file("submitted.cpp", request.source);
        let major = pattern!(r"(\d+)\.\d+\.\d+")
            .captures(&request.toolchain.version)
            .and_then(|found| found[1].parse().ok());
        let is_recent = major.unwrap_or(0_u32)
            >= if request.toolchain.version.contains("clang") { 13 } else { 11 };
        let mut flags = words![if is_recent { "-std=gnu++2b" } else { "-std=gnu++17" }; ..optimisation(request)];
        let is_bare = request.entry.is_some_and(|entry| !is_self_contained(entry, request.source));
        if is_bare || request.source.contains("bits/stdc++.h") {
            recipe.supports.push(precompiled_header(request, &flags));
            flags.push("-I{0}".to_owned());
        }
        let inputs = match request.entry {
            None => words!["submitted.cpp"],
            Some(entry) => {
                let supplied =
                    if is_bare { "#include <bits/stdc++.h>\nusing namespace std;\n" } else { "" };
                let user = surround(&File::read_cpp(request.source), "submitted.cpp");
                let glue =
                    format!("{supplied}#include \"driver.hpp\"\n{user}{}", cpp_glue::write(entry));
                recipe.file("driver.hpp", include_str!("driver.hpp"));
                flags.push("-fno-access-control".to_owned());
                with_driver(&mut recipe, request.toolchain, "glue.cpp", glue)
            }
        };
        Ok(finish(recipe, request, flags, inputs))
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        explain_crash(log)
    }

    fn explain_build_error(&self, source: &str, log: &str) -> Option<&'static str> {
        let is_newer = pattern!(r"\(\s*this\s+(const\s+)?auto").is_match(source) || pattern!(r"error: .(format|to|fold_left|contains|enumerate|zip). (is not a member|was not declared)").is_match(log);
        is_newer.then_some("it needs more of C++23 than this compiler has; install GCC 14 or Clang 18, and name it in `program` under [languages.cpp]")
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        Some(starter::cpp(signature))
    }
}

fn probe(program: &Path, libraries: &[&str]) -> Result<Toolchain> {
    let links_statically = libraries.iter().all(|library| has_static_library(program, library));
    Ok(Toolchain { links_statically, ..Toolchain::at(program, ask(program, &["--version"])?) })
}

fn is_self_contained(entry: &Entry, source: &str) -> bool {
    entry.function().full_name() == "solution" && source.contains("#include")
}

/// The flags that a precompiled header must share with the build that uses it.
fn optimisation(request: &Request) -> Vec<String> {
    let level = match request.sanitize {
        true => words![
            "-O1",
            "-g",
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
            "-fno-omit-frame-pointer"
        ],
        false => words!["-O2"],
    };
    words!["-DONLINE_JUDGE", "-pthread", "-pipe", "-w", "-fdiagnostics-color=never"; ..level.iter().chain(request.flags)]
}

fn precompiled_header(request: &Request, flags: &[String]) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.file("bits/stdc++.h", include_str!("everything.hpp"));
    // Clang would need to be told of the header, and could not then skip a stale one.
    if !request.toolchain.version.contains("clang") {
        recipe.file("all.hpp", "#include <bits/stdc++.h>\n");
        let flags =
            flags.iter().filter(|flag| !flag.starts_with("-l") && !flag.starts_with("-Wl,"));
        recipe.compile = words![request.toolchain.path(); ..flags; "-I.", "-x", "c++-header", "all.hpp", "-o", "bits/stdc++.h.gch"];
    }
    recipe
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
    let mut wire = Recipe {
        compile: words![toolchain.path(), "-O2", "-x", "c", "-c", "wire.c"],
        ..Recipe::default()
    };
    wire.file("wire.c", include_str!("wire.c"));
    wire.file("wire.h", include_str!("wire.h"));
    recipe.file("wire.h", include_str!("wire.h"));
    recipe.file(name, glue);
    recipe.supports.push(wire);
    words![name, format!("{{{}}}/wire.o", recipe.supports.len() - 1)]
}

fn finish(
    mut recipe: Recipe,
    request: &Request,
    mut flags: Vec<String>,
    inputs: Vec<String>,
) -> Recipe {
    flags.extend(request.include_dirs.iter().map(|folder| format!("-I{}", folder.display())));
    if request.sanitize {
        recipe.environment = words![
            "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1",
            "UBSAN_OPTIONS=print_stacktrace=1"
        ];
    } else if request.toolchain.links_statically {
        flags.extend(words!["-static", "-s"]);
    }
    // A linker reads libraries after the code that needs them.
    let (libraries, flags): (Vec<_>, Vec<_>) =
        flags.into_iter().partition(|flag| flag.starts_with("-l"));
    recipe.compile = words![request.toolchain.path(); ..flags.iter().chain(&inputs).chain(&libraries); "-lm", "-o", "program"];
    recipe.run = words!["{dir}/program"];
    recipe
}

fn explain_crash(log: &str) -> Option<Crash> {
    if let Some(found) = pattern!(r"(?m)^.*runtime error: (.*)").captures(log) {
        return Some(Crash::new(
            format!("undefined behaviour: {}", &found[1]),
            &log[found.get_match().start()..],
            false,
        ));
    }
    if let Some(found) = pattern!(r"ERROR: AddressSanitizer: ([\w-]+)").captures(log) {
        return Some(Crash::new(
            format!("AddressSanitizer: {}", &found[1]),
            &log[found.get_match().end()..],
            false,
        ));
    }
    if let Some(found) = pattern!(r"(?:throwing an instance of '|uncaught exception of type )([\w:]+)(?:'\s+what\(\):\s+(.*))?").captures(log) {
        let what = found.get(2).map_or(String::new(), |what| format!(": {}", what.as_str()));
        return Some(Crash::new(format!("uncaught {}{what}", &found[1]), "", found[1].ends_with("bad_alloc")));
    }
    let assertion = pattern!(r"(?m)^.*(Assertion .*failed.*)").captures(log)?;
    Some(Crash::new(&assertion[1], &assertion[0], false))
}
