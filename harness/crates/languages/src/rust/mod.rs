//! Rust.

mod cargo;
mod crates;
mod glue;
mod manifest;
mod modules;
mod outline;
mod reading;

use super::native::support;
use super::recipe::words;
use super::syntax::Parsed;
use super::toolchain::{ask, has_static_library, installation_of};
use super::{
    COPIES, Choice, Crash, CrashKind, Debugger, Finder, Grammar, Idioms, Language, Outline, Recipe,
    Request, Sign, SourceFile, Toolchain, Variant, parameter_list,
};
use anyhow::Result;
use judge_base::input_format::InputFormat;
use judge_base::text::pattern;
use judge_base::value::{Signature, Type};
use std::path::Path;

const STARTER_PROGRAM: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
}
";

pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &str {
        "rust"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["rs"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["rustc"]
    }

    fn install_hint(&self) -> &str {
        "install Rust from https://rustup.rs"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        // rustc is slow to start, so it is asked both at once.
        let (sysroot, version) = std::thread::scope(|scope| {
            let version = scope.spawn(|| ask(program, &["--version"]));
            (ask(program, &["--print", "sysroot"]), version.join().expect("asking does not panic"))
        });
        let sysroot = sysroot?;
        let real = Some(Path::new(&sysroot).join("bin/rustc")).filter(|real| real.exists());
        let program = real.as_deref().unwrap_or(program);
        let mut toolchain = Toolchain::at(program, version?);
        toolchain.readable.push(sysroot.into());
        if let Some(linker) = Toolchain::find("cc") {
            toolchain.links_statically = has_static_library(&linker, "libc.a");
            toolchain.readable.extend(installation_of(&linker));
        }
        Ok(toolchain)
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(outline::read(source))
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        modules::follow(file, finder);
    }

    fn imported_extensions(&self) -> &'static [&'static str] {
        modules::EXTENSIONS
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe { run: words!["{dir}/program"], ..Recipe::default() };
        // Threads get the same stack as the main one.
        recipe.environment.push(format!("RUST_MIN_STACK={}", request.stack()));
        let parsed = Parsed::new(tree_sitter_rust::LANGUAGE, request.source);
        let sources = request.sources;
        // rustc finds modules from the entry file, so that lies among their copies.
        let home = match sources.entry.parent() {
            Some(home) if !sources.files.is_empty() => sources.copy_of(home) + "/",
            _ => String::new(),
        };
        let entry_file = format!("{home}submitted.rs");
        let mut flags = flags_for(request, &entry_file);
        if let (None, Some(package)) = (request.entry, cargo::package_of(sources)) {
            recipe.file(&entry_file, request.source);
            let command = cargo::add(&mut recipe, request, package)?;
            flags.extend(linked_objects(&mut recipe, request));
            recipe.compile = [&command[..], &words!["--"], &flags, request.flags].concat();
            return Ok(recipe);
        }
        let edition = edition(&mut recipe, request, &parsed);
        match request.entry {
            None => recipe.file(&entry_file, request.source),
            Some(entry) => {
                // The glue joins the user's own module, so that it can call what is not `pub`.
                let source = outline::without_main(request.source) + "\ninclude!(\"glue.rs\");\n";
                recipe.file(&entry_file, source);
                recipe.file(&format!("{home}glue.rs"), glue::write(entry));
                let mut driver = include_str!("driver.rs").to_owned();
                // Edition 2024 demands a word here that older compilers refuse.
                if edition == "2024" {
                    driver = driver.replace("extern \"C\" {", "unsafe extern \"C\" {");
                }
                recipe.file(&format!("{home}judge_driver.rs"), driver);
            }
        }
        sources.copy_into(&mut recipe, |file| file.text.clone());
        if !request.flags.iter().any(|flag| flag.starts_with("--edition")) {
            flags.push(format!("--edition={edition}"));
        }
        let mut code = parsed.code();
        code.extend(
            sources
                .files
                .iter()
                .map(|file| Parsed::new(tree_sitter_rust::LANGUAGE, &file.text).code()),
        );
        flags.extend(crates::add(&mut recipe, request, &code));
        flags.extend(linked_objects(&mut recipe, request));
        flags.extend(words!["--color=never"; ..request.flags]);
        recipe.compile = words![request.toolchain.path(); ..flags; entry_file, "-o", "program"];
        Ok(recipe)
    }

    fn builds(&self, variant: Variant) -> bool {
        variant != Variant::Wrapping
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Native)
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_rust::LANGUAGE.into(),
            is_script: false,
            expressions: Choice {
                open: "(",
                branch: "if @TEST@ {\n@CODE@ } else ",
                last: "{\n@CODE@ })",
            },
            chooses_values: true,
            statements: Choice::IF_ELSE,
            has_bare_statements: false,
            is_indented: false,
            number: "judge_mutant!()",
            and_or: ["&&", "||"],
            abort: "std::process::abort()",
            before: include_str!("mutant.txt"),
            after: "",
            narrowing: Some("@CODE@ = @CODE@ as i32 as _;"),
            step: "judge_step!()",
            idioms: Idioms {
                abs: "(@CODE@).abs()",
                extremes: &["std::cmp::min", "std::cmp::max"],
                wider_words: &[["i32", "i64"], ["u32", "u64"]],
                ..Idioms::PLAIN
            },
        })
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        if let Some(failure) = pattern!(r"memory allocation of \d+ bytes failed").find(log) {
            return Some(Crash::new(CrashKind::OutOfMemory, failure.as_str(), ""));
        }
        if log.contains("has overflowed its stack") {
            return Some(Crash::new(CrashKind::StackOverflow, "stack overflow", ""));
        }
        let panic = pattern!(r"panicked at (.*):\n(.*)").captures(log)?;
        let (place, message) = (&panic[1], &panic[2]);
        let kind = if pattern!(r"^attempt to .* with overflow").is_match(message) {
            CrashKind::IntegerOverflow
        } else if message.starts_with("assertion ") {
            CrashKind::Assertion
        } else {
            CrashKind::Exception
        };
        Some(Crash::new(kind, format!("panic: {message}"), place))
    }

    fn explain_build_error(&self, _source: &str, log: &str) -> Option<&'static str> {
        pattern!(r"(?:undeclared|unlinked|missing) crate").is_match(log).then_some(
            "outside a Cargo package judge supplies only the crates that docs/languages.md lists",
        )
    }

    fn reading_starter(&self, format: &InputFormat) -> Option<String> {
        crate::typed_reading::program(format, &reading::SPELLING)
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else {
            return Some(STARTER_PROGRAM.to_owned());
        };
        let snake =
            |name: &str| pattern!(r"([a-z0-9])([A-Z])").replace_all(name, "${1}_$2").to_lowercase();
        let in_place = if signature.returns == Type::Void { "&mut " } else { "" };
        let parameters = parameter_list(signature, |name, kind| {
            format!(
                "{}: {}{}",
                snake(name),
                if kind.depth() > 0 { in_place } else { "" },
                spell(kind)
            )
        });
        let (name, returns) = (snake(&signature.name), spell(&signature.returns));
        Some(format!(
            "impl Solution {{\n    pub fn {name}({parameters}) -> {returns} {{\n        Default::default()\n    }}\n}}\n"
        ))
    }
}

/// That of the user's flags, or else the site's. A file that only 2024 takes gets that anywhere.
fn edition(recipe: &mut Recipe, request: &Request, parsed: &Parsed) -> String {
    const FIRST_WITH_2024: u32 = 85;
    if let Some(found) = pattern!(r"--edition[= ](\d+)").captures(&request.flags.join(" ")) {
        return found[1].to_owned();
    }
    let minor = request.toolchain.version.split('.').nth(1).and_then(|minor| minor.parse().ok());
    let has_let_chain = || parsed.root().descendants().any(|node| node.kind() == "let_chain");
    let (site, edition) = (request.rules.name, request.rules.builds.rust_edition);
    if minor.is_some_and(|minor: u32| minor < FIRST_WITH_2024) {
        "2021".to_owned()
    } else if edition == 2024 {
        let signs = &["2024", "keyword `gen`", "mutable static", "must be unsafe", "implicitly"];
        recipe.note(Sign::Log(signs), format!("{site} builds Rust as edition 2024"));
        edition.to_string()
    } else if has_let_chain() {
        "2024".to_owned()
    } else {
        edition.to_string()
    }
}

/// rustc's flags for the C files that judge links in.
fn linked_objects(recipe: &mut Recipe, request: &Request) -> Vec<String> {
    let mut inputs =
        Toolchain::find("cc").map_or(Vec::new(), |cc| support::add(recipe, request, &cc));
    // They come after the C library on the linker's command line, so it is named again. There
    // `-lc` means the shared one, which a static program crashes with.
    if !inputs.is_empty() {
        inputs
            .push(if request.toolchain.links_statically { "-l:libc.a" } else { "-lc" }.to_owned());
    }
    inputs.iter().map(|input| format!("-Clink-arg={input}")).collect()
}

fn flags_for(request: &Request, entry_file: &str) -> Vec<String> {
    let mut flags = match request.variant {
        Variant::Debug => words![
            "-g",
            "-Copt-level=0",
            "-Cstrip=none",
            "--cfg=LOCAL",
            format!("--remap-path-prefix={COPIES}={}", request.sources.base.display()),
            format!("--remap-path-prefix={entry_file}={}", request.path.display())
        ],
        _ => words!["-Copt-level=3", "-Cstrip=debuginfo", "--cfg=ONLINE_JUDGE"],
    };
    flags.push("-Awarnings".to_owned());

    if request.toolchain.links_statically {
        flags.extend(words!["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]);
    }
    if request.variant == Variant::Checked {
        flags.extend(words!["-Coverflow-checks=on", "-Cdebug-assertions=on"]);
    }
    if request.variant == Variant::Traced {
        let options = ["level=3", "trace-pc", "trace-compares"]
            .map(|it| format!("-Cllvm-args=-sanitizer-coverage-{it}"));
        flags.extend(
            words!["-Copt-level=1", "-Cpasses=sancov-module", "--cfg=judge_traced"; ..options],
        );
    }
    flags
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Integer { bits, .. } => format!("i{bits}"),
        Type::Double => "f64".into(),
        Type::Bool | Type::Char(_) => kind.to_string(),
        Type::Str => "String".into(),
        Type::Array(inner) => format!("Vec<{}>", spell(inner)),
        Type::ListNode => "Option<Box<ListNode>>".into(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".into(),
        Type::Void => "()".into(),
        _ => "i32".into(),
    }
}
