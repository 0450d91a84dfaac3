//! JavaScript, on Node.js.

mod erase;
mod exports;
mod imports;
mod modules;
mod names;
mod outline;
mod queues;
mod typescript;

pub use typescript::TypeScript;

use super::recipe::words;
use super::toolchain::ask;
use super::{
    Choice, Crash, CrashKind, Debugger, Finder, Grammar, Idioms, Language, Outline, Recipe,
    Request, SourceFile, Toolchain, parameter_list, script,
};
use anyhow::Result;
use judge_base::text::pattern;
use judge_base::text::units::KIB;
use judge_base::value::{Signature, Type, Value};
use std::path::{Path, PathBuf};

const LACKS_LIBRARY: &[&str] = &[
    "Queue is not defined",
    "Deque is not defined",
    "Heap is not defined",
    "Stack is not defined",
    "_ is not defined",
];

const DRIVER_FILES: [(&str, &str); 16] = [
    ("channel.js", include_str!("channel.js")),
    ("driver.js", include_str!("driver.js")),
    ("realm.js", include_str!("realm.js")),
    ("stopwatch.js", include_str!("stopwatch.js")),
    ("supplied.js", include_str!("supplied.js")),
    ("values.js", include_str!("values.js")),
    ("graph.js", include_str!("library/graph.js")),
    ("heap.js", include_str!("library/heap.js")),
    ("linked-list.js", include_str!("library/linked-list.js")),
    ("priority-queue.js", include_str!("library/priority-queue.js")),
    ("search-tree-nodes.js", include_str!("library/search-tree-nodes.js")),
    ("search-tree.js", include_str!("library/search-tree.js")),
    ("sequences.js", include_str!("library/sequences.js")),
    ("set.js", include_str!("library/set.js")),
    ("trie.js", include_str!("library/trie.js")),
    ("usage.js", include_str!("library/usage.js")),
];

pub struct JavaScript;

impl Language for JavaScript {
    fn name(&self) -> &str {
        "javascript"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["js", "mjs", "cjs"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["node", "nodejs"]
    }

    fn install_hint(&self) -> &str {
        "install Node.js 18 or later (apt install nodejs, or brew install node)"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        // Starting node to ask where it is takes ten times as long as asking its version.
        const SMALLER_THAN_NODE: u64 = 20 << 20;
        let mut real = program.canonicalize()?;
        if !real.ends_with("node") || real.metadata()?.len() < SMALLER_THAN_NODE {
            real = PathBuf::from(ask(program, &["-p", "process.execPath"])?);
        }
        let mut toolchain = Toolchain::at(&real, format!("node {}", ask(&real, &["--version"])?));
        let global = real.ancestors().nth(2).map(|prefix| prefix.join("lib/node_modules"));
        toolchain.packages = global
            .into_iter()
            .chain(["/usr/local/lib/node_modules".into(), "/usr/share/nodejs".into()])
            .collect();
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
        let mut recipe = Recipe::default();
        // Without this, a package.json above the cache would decide what kind of module this is.
        recipe.file("package.json", "{}");
        let is_module = request.extension == "mjs"
            || pattern!(r"(?m)^import\s.*['\x22]").is_match(request.source);
        let name =
            if is_module && request.entry.is_none() { "submitted.mjs" } else { "submitted.js" };
        let modules =
            modules::Modules { sources: request.sources, is_native: name == "submitted.mjs" };
        let source = modules.add(&mut recipe, request.source)?;
        let start = match request.entry {
            None => {
                recipe.file(name, source);
                recipe.file("channel.js", include_str!("channel.js"));
                recipe.file("programs.js", include_str!("programs.js"));
                name
            }
            Some(entry) => {
                let source = imports::to_requires(&outline::without_trials(&source, entry));
                recipe.file("names.json", names::list(&source));
                let supplied = script::Supplied {
                    imports: recipe.gets_imports(request, LACKS_LIBRARY),
                    has_old_queues: queues::expects_version_5(&source),
                    ..Default::default()
                };
                recipe.file(name, source);
                recipe.file("entry.json", script::entry_file(entry, &supplied));
                for (name, text) in DRIVER_FILES {
                    recipe.file(name, text);
                }
                "driver.js"
            }
        };
        let mib = request.memory_mib();
        recipe.compile = words![request.toolchain.path(), "--check", name];
        recipe.run = words![
            request.toolchain.path(),
            // Short of the limit by node's own size, so that garbage is collected before it counts.
            format!("--max-old-space-size={}", mib.saturating_sub(64).max(mib / 2).max(16)),
            format!("--stack-size={}", request.stack() / KIB * 2 / 3);
            ..request.flags;
            format!("{{dir}}/{start}")
        ];
        // A worker could give neither fresh state nor its own streams to other modules.
        if start == "submitted.js" && request.sources.files.is_empty() {
            recipe.serve = words![recipe.run[0]; ..recipe.run[1..recipe.run.len() - 1].iter(); "{dir}/programs.js"];
        }
        recipe.environment = words![format!(
            "NODE_PATH={}",
            std::env::join_paths(&request.toolchain.packages)?.display()
        )];
        Ok(recipe)
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Runtime {
            flag: "--inspect-brk=127.0.0.1:0",
            advice: "attach your editor to the port below, or in another terminal: node inspect 127.0.0.1:PORT",
        })
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_javascript::LANGUAGE.into(),
            is_script: true,
            expressions: Choice::CONDITIONAL,
            chooses_values: true,
            statements: Choice::IF_ELSE,
            has_bare_statements: false,
            is_indented: false,
            number: "judgeMutant",
            and_or: ["&&", "||"],
            abort: "process.exit(1)",
            step: "(--judgeSteps < 0 && process.exit(1))",
            before: "const judgeLength = (typeof require == 'function' ? require : process.getBuiltinModule)('fs')\
                .statSync(process.env.JUDGE_MUTANT).size, judgeMutant = judgeLength & 0xFFFFF; \
                let judgeSteps = 2 ** (judgeLength >> 20);",
            idioms: Idioms::MATH,
            after: "",
            narrowing: None,
        })
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        if let Some(failure) =
            pattern!(r"heap out of memory|Array buffer allocation failed|invalid size error")
                .find(log)
        {
            return Some(Crash::new(CrashKind::OutOfMemory, failure.as_str(), ""));
        }
        let thrown = pattern!(r"(?m)^\w*(Error|Exception)\b.*").find_iter(log).last()?;
        let advice = if thrown.as_str().ends_with(" _ is not defined") {
            "; npm install --global lodash"
        } else {
            ""
        };
        let kind = match thrown.as_str() {
            "RangeError: Maximum call stack size exceeded" => CrashKind::StackOverflow,
            text if text.starts_with("AssertionError") => CrashKind::Assertion,
            _ => CrashKind::Exception,
        };
        Some(Crash::new(kind, format!("{}{advice}", thrown.as_str()), &log[thrown.end()..]))
    }

    fn convert(&self, result: &Value, like: &Value) -> Option<Value> {
        let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::Float(_));
        match (result, result.items(), like) {
            (Value::Int(number), _, Value::Bool(_)) => Some(Value::Bool(*number != 0)),
            (Value::Str(text), ..) if is_number(like) => {
                text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Float)).ok()
            }
            (_, [only], _) if is_number(like) && is_number(only) => Some(only.clone()),
            _ => None,
        }
    }

    fn cannot_hold(&self, value: &Value) -> Option<String> {
        let is_unsafe = |leaf: &Value| {
            let is_large = matches!(leaf, Value::Huge(_))
                || leaf.as_int().is_some_and(|it| it.unsigned_abs() > 1 << 53);
            is_large && !is_round_double(leaf)
        };
        value.find_leaf(&is_unsafe).map(|number| {
            format!("JavaScript's numbers cannot hold {number}; they are exact up to 2^53")
        })
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else {
            return Some(
                "const tokens = require(\"fs\").readFileSync(0, \"utf8\").trim().split(/\\s+/);\n"
                    .to_owned(),
            );
        };
        let tags: String = signature
            .parameters
            .iter()
            .map(|(name, kind)| format!(" * @param {{{}}} {name}\n", spell(kind)))
            .collect();
        let (name, returns) = (&signature.name, spell(&signature.returns));
        let parameters = parameter_list(signature, |name, _| name.to_owned());
        Some(format!(
            "/**\n{tags} * @return {{{returns}}}\n */\nfunction {name}({parameters}) {{\n}}\n"
        ))
    }
}

/// Whether an integer is a double written in full: too large for any site's integers, and round.
fn is_round_double(integer: &Value) -> bool {
    const MOST_ROUND_DIGITS: usize = 12;
    let size = integer.as_float().map_or(0.0, f64::abs);
    (2_f64.powi(64)..=f64::MAX).contains(&size)
        && integer.to_string().trim_matches(['-', '0']).len() <= MOST_ROUND_DIGITS
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Integer { .. } | Type::Double => "number".into(),
        Type::Bool => "boolean".into(),
        Type::Array(inner) => format!("{}[]", spell(inner)),
        same => same.to_string(),
    }
}
