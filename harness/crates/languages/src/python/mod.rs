//! Python.

mod imports;
mod outline;
mod pypy;
pub mod reading;

use super::recipe::words;
use super::syntax::has_word;
use super::toolchain::ask;
use super::{
    Choice, Crash, CrashKind, Debugger, Dialect, Finder, Grammar, HashTable, Idioms, Language,
    Outline, Recipe, Request, Sign, SourceFile, Toolchain, Variant, parameter_list, script,
};
use anyhow::{Result, bail};
use judge_base::input_format::InputFormat;
use judge_base::site::Rules;
use judge_base::text::pattern;
use judge_base::value::{Signature, Type, Value};
use std::path::{Path, PathBuf};

/// Prints the real interpreter, its version, its installation and then its packages' folders.
const PROBE: &str = "import sys; print(sys.executable, \
     ('PyPy, ' if 'PyPy' in sys.version else '') + 'Python ' + sys.version.split()[0], sys.base_prefix, \
     *[path for path in sys.path[1:] if path.endswith('-packages')], sep='\\n')";

/// What Python 3 says of the names and the syntax that only Python 2 has.
const PYTHON_2_ERRORS: &[&str] = &[
    "Missing parentheses in call to",
    "multiple exception types must be parenthesized",
    "name 'xrange' is not defined",
    "name 'raw_input' is not defined",
    "name 'unichr' is not defined",
    "name 'unicode' is not defined",
    "name 'basestring' is not defined",
    "name 'long' is not defined",
    "no attribute 'iteritems'",
    "no attribute 'iterkeys'",
    "no attribute 'itervalues'",
    "no attribute 'has_key'",
    "no attribute 'maxint'",
    "'cmp' is an invalid keyword",
    "keyword argument 'cmp'",
    "'izip'",
    "'imap'",
    "No module named 'Queue'",
    "No module named 'cStringIO'",
    "No module named '__builtin__'",
];

#[derive(PartialEq)]
pub enum Python {
    CPython,
    PyPy,
}

impl Language for Python {
    fn name(&self) -> &str {
        match self {
            Self::CPython => "python",
            Self::PyPy => "pypy",
        }
    }

    fn extensions(&self) -> Vec<&str> {
        match self {
            Self::CPython => vec!["py", "py3"],
            Self::PyPy => vec!["pypy"],
        }
    }

    fn programs(&self) -> Vec<&str> {
        match self {
            Self::CPython => vec!["python3", "python"],
            Self::PyPy => vec!["pypy3"],
        }
    }

    fn install_hint(&self) -> &str {
        match self {
            Self::CPython => {
                "install Python 3.8 or later (apt install python3, or brew install python)"
            }
            Self::PyPy => "install PyPy (apt install pypy3, or brew install pypy3)",
        }
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        let said = ask(program, &["-E", "-c", PROBE])?;
        let [real, version, prefix, packages @ ..] = &said.lines().collect::<Vec<_>>()[..] else {
            bail!("{} is not Python 3", program.display());
        };
        let mut toolchain = Toolchain::at(&Path::new(real).canonicalize()?, (*version).to_owned());
        toolchain.packages = packages.iter().map(PathBuf::from).collect();
        toolchain
            .readable
            .extend(toolchain.packages.iter().cloned().chain([Path::new(prefix).join("lib")]));
        Ok(toolchain)
    }

    fn dialect(&self) -> Option<Dialect> {
        match self {
            Self::CPython => Some(Dialect { language: "pypy", is_needed_by: pypy::is_needed_by }),
            Self::PyPy => None,
        }
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(outline::read(source))
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        imports::follow(file, finder);
    }

    fn imported_extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut recipe = Recipe::default();
        recipe.file("launch.py", include_str!("launch.py"));
        let mode = match request.entry {
            None => {
                recipe.file("submitted.py", request.source);
                recipe.file("judge_programs.py", include_str!("judge_programs.py"));
                recipe.file("judge_start_up.py", include_str!("judge_start_up.py"));
                "program"
            }
            Some(entry) => {
                let mut supplied = script::Supplied {
                    imports: recipe.gets_imports(request, &["NameError"]),
                    ..Default::default()
                };
                // Loaded once in the server, these cost the cases nothing.
                if request.source.contains("Sorted") {
                    supplied.packages.push("sortedcontainers");
                }
                if has_word(request.source, "numpy") {
                    supplied.packages.push("numpy");
                }
                recipe.file("submitted.py", outline::without_trials(request.source, entry));
                recipe.file("entry.json", script::entry_file(entry, &supplied));
                recipe.file("judge_driver.py", include_str!("judge_driver.py"));
                recipe.file("judge_values.py", include_str!("judge_values.py"));
                "function"
            }
        };
        let packages = std::env::join_paths(&request.toolchain.packages)?;
        note_python_2(&mut recipe, request.source);
        let mut options = site_options(&mut recipe, request);
        if !request.sources.files.is_empty() {
            request.sources.copy_into(&mut recipe, |file| file.text.clone());
            recipe
                .file("folders.txt", request.sources.search_path().collect::<Vec<_>>().join("\n"));
            options.push("-Xhas_modules".to_owned());
        }
        if request.variant == Variant::Debug {
            options.push(format!("-Xsource={}", request.path.display()));
        }
        let python =
            words![request.toolchain.path(), "-S", "-B"; ..options.iter().chain(request.flags)];
        let launch = |script: &str, mode: &str| {
            [python.clone(), words![script, mode, packages.display()]].concat()
        };
        recipe.compile = launch("./launch.py", "check");
        let traced = if request.variant == Variant::Traced { "-traced" } else { "" };
        if !traced.is_empty() {
            recipe.file("judge_trace.py", include_str!("judge_trace.py"));
        }
        if request.variant == Variant::Debug {
            recipe.file("judge_debug.py", include_str!("judge_debug.py"));
        }
        recipe.run = launch("{dir}/launch.py", &format!("{mode}{traced}"));
        if request.entry.is_none() {
            recipe.serve = launch("{dir}/launch.py", &format!("inputs{traced}"));
        }
        // A fixed hash seed keeps the order of sets, and so the verdict, the same on every run.
        recipe.environment = words!["PYTHONHASHSEED=0", "PYTHONUTF8=1", "OPENBLAS_NUM_THREADS=1"];
        Ok(recipe)
    }

    fn builds(&self, variant: Variant) -> bool {
        variant == Variant::Traced
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Runtime {
            flag: "-Xstop",
            advice: "pdb stops at the solution's first line; `help` lists its commands",
        })
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_python::LANGUAGE.into(),
            is_script: true,
            expressions: Choice {
                open: "(",
                branch: "\n(@CODE@) if @TEST@ else",
                last: "\n(@CODE@))",
            },
            chooses_values: true,
            statements: Choice {
                open: "if 0: pass",
                branch: "\n@INDENT@elif @TEST@: pass; @CODE@",
                last: "\n@INDENT@else: pass; @CODE@",
            },
            has_bare_statements: false,
            is_indented: true,
            number: "judge_mutant",
            and_or: ["and", "or"],
            abort: "__import__('os')._exit(1)",
            step: "judge_step()",
            before: "judge_mutant, judge_step = (lambda os, tools: (lambda length: (length & 0xFFFFF, \
                tools.chain(tools.repeat(0, 1 << (length >> 20)), map(os._exit, tools.repeat(1))).__next__))\
                (os.stat(os.environ['JUDGE_MUTANT']).st_size))(__import__('os'), __import__('itertools'))",
            idioms: Idioms { not: "not ", ..Idioms::PLAIN },
            after: "",
            narrowing: None,
        })
    }

    fn convert(&self, result: &Value, like: &Value) -> Option<Value> {
        let size = result.as_int().or(result.as_list().map(|items| items.len() as i128))?;
        matches!(like, Value::Bool(_)).then_some(Value::Bool(size != 0))
    }

    fn hash_table(&self, source: &str) -> Option<HashTable> {
        pattern!(r"dict\b|Counter|\{\}").is_match(source).then_some(HashTable::Probed)
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        let trace = log.rsplit_once("Traceback (most recent call last):\n")?.1;
        let mut summary = trace.lines().find(|line| !line.starts_with(' '))?.to_owned();
        if pattern!(r"name 'Sorted\w+'|'sortedcontainers'").is_match(&summary) {
            summary += "; pip install sortedcontainers";
        } else if let Some(module) =
            pattern!(r"^ModuleNotFoundError: No module named '(\w+)").captures(&summary)
            && !PYTHON_2_ERRORS.iter().any(|error| summary.contains(error))
        {
            let package = if &module[1] == "atcoder" { "ac-library-python" } else { &module[1] };
            summary += &format!("; if that is a package, pip install {package}");
        }
        let last_frame = pattern!(r#"submitted\.py", line (\d+)"#).captures_iter(trace).last();
        let line = last_frame.and_then(|frame| frame[1].parse().ok());
        let kind = match summary.split(':').next().unwrap_or_default() {
            "RecursionError" => CrashKind::StackOverflow,
            "AssertionError" => CrashKind::Assertion,
            class if class.ends_with("MemoryError") => CrashKind::OutOfMemory,
            _ => CrashKind::Exception,
        };
        Some(Crash { kind, summary, line })
    }

    fn reading_starter(&self, format: &InputFormat) -> Option<String> {
        Some(reading::program(format, None))
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else {
            return Some("import sys\n\ntokens = sys.stdin.read().split()\n".to_owned());
        };
        let parameters = parameter_list(signature, |name, kind| format!("{name}: {}", spell(kind)));
        let (name, returns) = (&signature.name, spell(&signature.returns));
        Some(match name.as_str() {
            // Programmers' Python 3.8 has no `list[int]`, and supplies no imports.
            "solution" => {
                let head =
                    format!("def solution({parameters}) -> {returns}:").replace("list[", "List[");
                let import =
                    if head.contains("List[") { "from typing import List\n\n\n" } else { "" };
                format!("{import}{head}\n    pass\n")
            }
            _ => format!(
                "class Solution:\n    def {name}(self, {parameters}) -> {returns}:\n        pass\n"
            ),
        })
    }
}

/// The interpreter's options that make it behave as the site's. launch.py reads those of its own.
fn site_options(recipe: &mut Recipe, request: &Request) -> Vec<String> {
    let Rules { name, builds, .. } = request.rules;
    let mut options = Vec::new();
    if builds.raises_recursion_limit.contains(&request.style()) {
        options.push("-Xdeep_recursion".to_owned());
    } else if !request.source.contains("setrecursionlimit") {
        let note = format!("{name} keeps Python's limit of 1,000 calls; use sys.setrecursionlimit");
        recipe.note(Sign::Crash(CrashKind::StackOverflow), note);
    }
    if builds.lifts_digit_limit {
        options.push("-Xint_max_str_digits=0".to_owned());
    }
    if builds.has_python_3_8 {
        options.push("-Xpython_3_8".to_owned());
        recipe.file("judge_older.py", include_str!("judge_older.py"));
        let signs = &["only supported in Python 3", "needs Python 3"];
        recipe.note(Sign::Log(signs), format!("{name} runs Python 3.8"));
    }
    options
}

fn note_python_2(recipe: &mut Recipe, source: &str) {
    recipe.note(Sign::Log(PYTHON_2_ERRORS), "this is Python 2, and judge runs Python 3");
    let first_line = source.lines().next().unwrap_or_default();
    let names_python_2 = first_line.starts_with("#!") && first_line.contains("python2");
    // LeetCode's template for Python 2. There `/` rounds down, and `map` gives a list.
    if names_python_2 || source.contains("class Solution(object)") {
        recipe.note(Sign::Any, "it looks written for Python 2, and judge runs Python 3");
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Double => "float".into(),
        Type::Bool => "bool".into(),
        Type::Str | Type::Char(_) => "str".into(),
        Type::Array(inner) => format!("list[{}]", spell(inner)),
        Type::ListNode | Type::TreeNode => format!("Optional[{kind}]"),
        Type::Void => "None".into(),
        _ => "int".into(),
    }
}
