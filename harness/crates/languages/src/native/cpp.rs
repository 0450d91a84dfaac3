//! C++.

use super::outline::File;
use super::{
    add_source, cpp_glue, crash, finish, gets_headers, optimisation, probe, starter, surround,
    with_driver, with_wide_source,
};
use crate::recipe::words;
use crate::{
    Crash, Debugger, Finder, Grammar, HashTable, Language, Outline, Recipe, Request, Sign,
    SourceFile, Toolchain, Variant,
};
use anyhow::Result;
use judge_base::input_format::InputFormat;
use judge_base::site::Rules;
use judge_base::text::pattern;
use judge_base::value::Signature;
use std::path::Path;

pub struct Cpp;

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

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        super::includes::follow(file, finder);
    }

    fn imported_extensions(&self) -> &'static [&'static str] {
        super::includes::EXTENSIONS
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        let is_narrowed = add_source(&mut recipe, request, "submitted.cpp");
        let Rules { name: site, builds, .. } = request.rules;
        let is_recent = is_at_least(request.toolchain, Versions { gcc: 11, clang: 13 });
        let mut flags = words![if is_recent { "-std=gnu++2b" } else { "-std=gnu++17" }; ..optimisation(request)];
        let is_bare = request.entry.is_some_and(|entry| gets_headers(&mut recipe, request, entry));
        if is_bare || request.source.contains("bits/stdc++.h") {
            recipe.supports.push(precompiled_header(request, &flags));
            flags.push("-I{0}".to_owned());
        }
        if builds.zeroes_locals && is_at_least(request.toolchain, Versions { gcc: 12, clang: 16 }) {
            flags.push("-ftrivial-auto-var-init=zero".to_owned());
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
        let mut recipe = finish(recipe, request, flags, inputs);
        let is_chosen = is_bare || request.flags.iter().any(|it| it.starts_with("-std="));
        if is_narrowed {
            recipe.compile_otherwise = with_wide_source(&recipe.compile);
        }
        if builds.has_one_standard {
            // C++20 took away `cin >> s + 1`, and added names that older files use for themselves.
            let signs = Sign::Log(&["operator>>", "is ambiguous"]);
            recipe.note(signs, format!("{site} builds C++ as C++23"));
        } else if is_recent && !is_chosen {
            let command = if is_narrowed { &recipe.compile_otherwise } else { &recipe.compile };
            recipe.compile_otherwise =
                command.iter().map(|word| word.replace("gnu++2b", "gnu++17")).collect();
        }
        Ok(recipe)
    }

    fn builds(&self, _: Variant) -> bool {
        true
    }

    fn hash_table(&self, source: &str) -> Option<HashTable> {
        source.contains("unordered_").then_some(HashTable::Chained)
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("cpp_adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Native)
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(super::grammar(tree_sitter_cpp::LANGUAGE.into(), &["min", "max"]))
    }

    fn has_sanitizers(&self) -> bool {
        true
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        crash::explain(log)
    }

    fn explain_build_error(&self, source: &str, log: &str) -> Option<&'static str> {
        if pattern!(r"atcoder/\w+.*(No such file|not found)").is_match(log) {
            return Some(
                "download github.com/atcoder/ac-library, and name its folder in `include_dirs` in judge.toml",
            );
        }
        let lacks_library = pattern!(
            r"error: .(format|to|fold_left|contains|enumerate|zip). ",
            r"(is not a member|was not declared)"
        );
        let has_explicit_this = pattern!(r"\(\s*this\s+(const\s+)?auto").is_match(source);
        (has_explicit_this || lacks_library.is_match(log)).then_some(
            "it needs more of C++23 than this compiler has; install GCC 14 or Clang 18, \
             and name it in `program` under [languages.cpp]",
        )
    }

    fn reading_starter(&self, format: &InputFormat) -> Option<String> {
        crate::typed_reading::program(format, &super::reading::SPELLING)
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        Some(starter::cpp(signature))
    }
}

struct Versions {
    gcc: u32,
    clang: u32,
}

fn is_at_least(toolchain: &Toolchain, least: Versions) -> bool {
    let version = pattern!(r"(\d+)\.\d+\.\d+").captures(&toolchain.version);
    let major: u32 = version.and_then(|found| found[1].parse().ok()).unwrap_or(0);
    major >= if toolchain.version.contains("clang") { least.clang } else { least.gcc }
}

fn precompiled_header(request: &Request, flags: &[String]) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.file("bits/stdc++.h", include_str!("everything.hpp"));
    // Clang would need to be told of the header, and could not then skip a stale one.
    if !request.toolchain.version.contains("clang") {
        recipe.file("all.hpp", "#include <bits/stdc++.h>\n");
        let flags =
            flags.iter().filter(|flag| !flag.starts_with("-l") && !flag.starts_with("-Wl,"));
        let job = words!["-I.", "-x", "c++-header", "all.hpp", "-o", "bits/stdc++.h.gch"];
        recipe.compile = words![request.toolchain.path(); ..flags.chain(&job)];
    }
    recipe
}
