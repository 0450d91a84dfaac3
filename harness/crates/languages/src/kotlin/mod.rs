//! Kotlin, on the JVM and with Java's drivers.

mod imports;
mod outline;
mod tokens;

use super::java::{self, Java};
use super::recipe::words;
use super::syntax::has_word;
use super::{
    Choice, Crash, Debugger, Finder, Grammar, Idioms, Language, Outline, Recipe, Request,
    SourceFile, Toolchain, Variant, parameter_list,
};
use anyhow::{Context, Result};
use judge_base::value::{Signature, Type};
use outline::File;
use std::path::Path;

const SUPPLIED_IMPORTS: &str = "import java.util.*; import kotlin.math.*; ";
const NODES: [(&str, &str); 2] = [
    ("ListNode", "var next: ListNode? = null"),
    ("TreeNode", "var left: TreeNode? = null; var right: TreeNode? = null"),
];
/// The class that holds a file's top-level functions.
const FILE_CLASS: &str = "SubmittedKt";

pub struct Kotlin;

impl Language for Kotlin {
    fn name(&self) -> &str {
        "kotlin"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["kt"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["kotlinc"]
    }

    fn install_hint(&self) -> &str {
        "install a JDK and Kotlin 1.9 or later (sdk install kotlin, or brew install kotlin)"
    }

    /// Its packages are Kotlin's folder of jars, and `javac`.
    fn probe(&self, program: &Path) -> Result<Toolchain> {
        let real = program.canonicalize()?;
        // The official archive, Homebrew and conda-forge.
        let homes = ["", "libexec", "libexec/kotlin"]
            .map(|it| real.ancestors().nth(2).map(|top| top.join(it)));
        let mut folders = homes.into_iter().flatten().map(|home| home.join("lib"));
        let jars = folders
            .find(|it| it.join("kotlin-compiler.jar").exists())
            .context("its jars were not found")?;
        let mut toolchain =
            Java.probe(&Toolchain::find("javac").context("javac was not found")?)?;
        let stamp = jars.join("kotlin-compiler.jar").metadata()?.len();
        let number = std::fs::read_to_string(jars.with_file_name("build.txt")).unwrap_or_default();
        toolchain.version = format!("kotlinc {}\n{stamp}\n{}", number.trim(), toolchain.version);
        toolchain.readable.extend(jars.parent().map(Path::to_owned));
        toolchain.packages = vec![jars, std::mem::replace(&mut toolchain.program, real)];
        Ok(toolchain)
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(File::read(source).outline)
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        imports::follow(file, finder);
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let file = File::read(request.source);
        let (jars, javac) = (&request.toolchain.packages[0], &request.toolchain.packages[1]);
        let jdk = Toolchain { program: javac.clone(), ..request.toolchain.clone() };
        let mut recipe = Recipe {
            limits_own_heap: true,
            supports: vec![java::driver(&jdk)],
            ..Recipe::default()
        };
        let (mut source, library) = (request.source.to_owned(), jars.join("kotlin-stdlib.jar"));
        let launcher = javac.with_file_name("java");
        let java = words![launcher.display(); ..java::runtime_flags(&mut recipe, request)];
        let classes = |own: &str| format!("{own}:{}", library.display());
        let start = match request.entry {
            None => {
                let main = format!("{}{FILE_CLASS}", file.package);
                recipe.serve =
                    [java.clone(), java::serve_programs(&classes("{0}"), &main)].concat();
                java::start_program(request, &classes(""), &main)
            }
            Some(entry) => {
                if recipe.gets_imports(request, &["nresolved reference"]) {
                    let separator = if file.imports_at > 0 { "; " } else { "" };
                    recipe.inserted = format!("{separator}{SUPPLIED_IMPORTS}");
                    source.insert_str(file.imports_at, &recipe.inserted);
                }
                for (node, links) in NODES {
                    let mut others = request.sources.files.iter();
                    let is_own = file.outline.classes.iter().any(|it| it == node)
                        || others.any(|other| imports::member(&other.text).declares.contains(node));
                    if has_word(request.source, node) && !is_own {
                        source += &format!("\nclass {node}(var `val`: Int = 0) {{ {links} }}\n");
                    }
                }
                let owner = Some(entry.function().owner.join("$")).filter(|it| !it.is_empty());
                let class = file.package.clone() + owner.as_deref().unwrap_or(FILE_CLASS);
                recipe.file("entry.txt", java::entry_file(entry, &class, |_| "?".to_owned()));
                java::serve_calls(&classes("{0}"))
            }
        };
        recipe.file("submitted.kt", source);
        let compiler = words![
            launcher.display(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xss16m",
            "-Djava.io.tmpdir=.",
            "-Duser.home=.",
            "-cp",
            jars.join("kotlin-compiler.jar").display(),
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-nowarn",
            "-no-stdlib",
            "-no-reflect",
            "-Xdisable-default-scripting-plugin",
            "-cp",
            library.display(),
            "-d",
            "."
        ];
        let others = request.sources.copy_into(&mut recipe, |file| file.text.clone());
        let arguments = compiler.iter().chain(request.flags).chain(&others);
        recipe.compile = words![; ..arguments; "submitted.kt"];
        recipe.run = [java, start].concat();
        Ok(recipe)
    }

    fn builds(&self, variant: Variant) -> bool {
        variant == Variant::Checked
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Java.debugger()
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_kotlin_ng::LANGUAGE.into(),
            is_script: false,
            expressions: Choice {
                open: "(when { ",
                last: "else -> {\n@CODE@ } })",
                ..Choice::WHEN
            },
            chooses_values: true,
            statements: Choice::WHEN,
            has_bare_statements: true,
            is_indented: false,
            number: "JudgeMutant.id",
            and_or: ["&&", "||"],
            abort: "JudgeMutant.abort()",
            before: "",
            step: "JudgeMutant.step()",
            after: "object JudgeMutant { \
                val length = java.io.File(System.getenv(\"JUDGE_MUTANT\")).length().toInt(); \
                val id = length and 0xFFFFF; var steps = 1L shl (length shr 20); \
                fun step() = --steps < 0 && abort(); fun abort(): Boolean = throw Error() }",
            narrowing: Some("; @CODE@ = @CODE@ shl 32 shr 32"),
            idioms: Idioms {
                extremes: &["minOf", "maxOf"],
                widening: Some("@CODE@.toLong()"),
                wider_words: &[
                    ["Int", "Long"],
                    ["IntArray", "LongArray"],
                    ["toInt", "toLong"],
                    ["0", "0L"],
                    ["1", "1L"],
                ],
                ..Idioms::MATH
            },
        })
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        Java.explain_crash(log)
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else { return Some("fun main() {\n}\n".to_owned()) };
        let parameters = parameter_list(signature, |name, kind| format!("{name}: {}", spell(kind)));
        let (name, returns) = (&signature.name, spell(&signature.returns));
        Some(format!(
            "class Solution {{\n    fun {name}({parameters}): {returns} {{\n        throw NotImplementedError()\n    }}\n}}\n"
        ))
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Integer { bits: 64, .. } => "Long".into(),
        Type::Double => "Double".into(),
        Type::Bool => "Boolean".into(),
        Type::Char(_) => "Char".into(),
        Type::Str => "String".into(),
        Type::Array(inner) => match **inner {
            Type::Str | Type::Array(_) | Type::ListNode | Type::TreeNode => {
                format!("Array<{}>", spell(inner))
            }
            _ => format!("{}Array", spell(inner)),
        },
        Type::ListNode | Type::TreeNode => format!("{kind}?"),
        Type::Void => "Unit".into(),
        _ => "Int".into(),
    }
}
