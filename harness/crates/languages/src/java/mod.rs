//! Java.

mod compact;
pub(crate) mod imports;
mod junit;
mod outline;
mod reading;
mod trace;

use super::recipe::words;
use super::syntax::has_word;
use super::toolchain::ask;
use super::{
    Choice, Crash, CrashKind, Debugger, Entry, Finder, Function, Grammar, Idioms, Language,
    Outline, Recipe, Request, Sign, SourceFile, Toolchain, Variant, parameter_list,
};
use anyhow::{Context, Result};

use judge_base::input_format::InputFormat;
use judge_base::site::Rules;
use judge_base::text::pattern;
use judge_base::value::{Signature, Type};
use outline::File;
use std::path::{Path, PathBuf};

const SUPPLIED_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
     import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; import java.math.*; ";

const PAIR: &str = include_str!("Pair.java");

const SUPPLIED_CLASSES: [(&str, &str); 3] = [
    ("ListNode", include_str!("ListNode.java")),
    ("TreeNode", include_str!("TreeNode.java")),
    ("Pair", PAIR),
];

const STARTER_PROGRAM: &str = "import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
    }
}
";

pub struct Java;

impl Language for Java {
    fn name(&self) -> &str {
        "java"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["java"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["javac"]
    }

    fn install_hint(&self) -> &str {
        "install a JDK, version 11 or later (apt install default-jdk, or brew install openjdk)"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        // A JDK's own `release` file answers at once. Only a shim has to be started and asked.
        let beside = program.canonicalize()?.ancestors().nth(2).map(Path::to_owned);
        let home = match beside.filter(|home| home.join("release").is_file()) {
            Some(home) => home,
            None => {
                let settings = ask(
                    &program.with_file_name("java"),
                    &["-XshowSettings:properties", "-version"],
                )?;
                PathBuf::from(
                    &pattern!(r"java\.home = (.+)")
                        .captures(&settings)
                        .context("java does not say where it is")?[1],
                )
            }
        };
        let release = std::fs::read_to_string(home.join("release")).unwrap_or_default();
        let number = pattern!(r#"JAVA_VERSION="(.*)""#)
            .captures(&release)
            .and_then(|found| found.get(1))
            .map_or("", |number| number.as_str());
        let mut toolchain =
            Toolchain::at(&home.join("bin/javac"), format!("javac {number}\n{release}"));
        // Distributions link the JDK's settings into /etc.
        let settings = ["lib/jvm.cfg", "conf/security/java.security", "conf/logging.properties"]
            .map(|file| home.join(file));
        let folders =
            settings.iter().filter_map(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
        toolchain.readable.extend(folders.filter(|folder| folder != Path::new("/etc")));
        Ok(toolchain)
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(File::read(&compact::expand(&junit::without_tests(source)).source).outline)
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        imports::follow(file, finder);
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let is_traced = request.variant == Variant::Traced;
        let compact::Expanded { source, inserted } =
            compact::expand(&junit::without_tests(request.source));
        let file = File::read(&if is_traced { trace::rewrite(&source) } else { source });
        let mut recipe = Recipe {
            inserted,
            limits_own_heap: true,
            supports: vec![driver(request.toolchain)],
            ..Recipe::default()
        };
        let mut source = file.any_name_source.clone();
        let java = request.toolchain.program.with_file_name("java");
        let mut java = words![java.display(); ..runtime_flags(&mut recipe, request)];
        if is_traced {
            java.push("-Djudge.traced=true".to_owned());
        }
        if pattern!(r"\bIO\s*(\.|::)\s*(print|readln)").is_match(&source)
            && !pattern!(r"\b(class|interface|enum|import .*\.)\s*IO\b").is_match(&source)
        {
            recipe.file("IO.java", file.package_line() + include_str!("IO.java"));
        }
        let start = match request.entry {
            None => {
                let main = main_class(&mut recipe, request.rules, &file);
                recipe.serve = [java.clone(), serve_programs("{0}", &main)].concat();
                start_program(request, "", &main)
            }
            Some(entry) => {
                if recipe.gets_imports(request, &["cannot find symbol"]) {
                    recipe.inserted = SUPPLIED_IMPORTS.to_owned();
                    source.insert_str(file.imports_at, SUPPLIED_IMPORTS);
                }
                supply_classes(&mut recipe, request, &file);
                let erase =
                    |text: &str| pattern!(r"<.*>|\w+\.|\s").replace_all(text, "").into_owned();
                recipe.file(
                    "entry.txt",
                    entry_file(entry, &file.binary_name(&entry.function().owner), erase),
                );
                serve_calls("{0}")
            }
        };
        request.sources.copy_into(&mut recipe, |file| junit::without_tests(&file.text));
        recipe.file(&request.file_name("java"), source);
        let flags = match request.variant {
            Variant::Traced => words!["-cp", "{0}"],
            Variant::Debug => words!["-g"],
            _ => words!["-Xmaxerrs", "1000"],
        };
        recipe.compile = compile(request.toolchain, &[request.flags, &flags].concat(), &recipe);
        recipe.run = [java, start].concat();
        Ok(recipe)
    }

    fn builds(&self, variant: Variant) -> bool {
        matches!(variant, Variant::Traced | Variant::Checked)
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Runtime {
            flag: "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0",
            advice: "attach your editor to the port below, or in another terminal: jdb -attach PORT",
        })
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_java::LANGUAGE.into(),
            is_script: false,
            expressions: Choice::CONDITIONAL,
            chooses_values: true,
            statements: Choice::IF_ELSE,
            has_bare_statements: false,
            is_indented: false,
            number: "JudgeMutant.ID",
            and_or: ["&&", "||"],
            abort: "JudgeMutant.abort()",
            before: "",
            step: "JudgeMutant.step()",
            after: "class JudgeMutant { \
                static final long LENGTH = new java.io.File(System.getenv(\"JUDGE_MUTANT\")).length(), ID = LENGTH & 0xFFFFF; \
                static long steps = 1L << (LENGTH >> 20); \
                static boolean step() { return --steps < 0 && abort(); } \
                static boolean abort() { throw new Error(); } }",
            narrowing: Some("@CODE@ = (int) @CODE@;"),
            idioms: Idioms {
                widening: Some("(long) @CODE@"),
                wider_words: &[
                    ["int", "long"],
                    ["Integer", "Long"],
                    ["nextInt", "nextLong"],
                    ["parseInt", "parseLong"],
                    ["ni", "nl"],
                ],
                equality: Some("equals"),
                ..Idioms::MATH
            },
        })
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        let thrown = pattern!(r#"Exception in thread "[^"]*" (.*)"#).captures_iter(log).last()?;
        let trace = &log[thrown.get_match().end()..];
        let cause = pattern!(r"(?m)^Caused by: (.*)").captures_iter(trace).last();
        let summary = cause.as_ref().unwrap_or(&thrown)[1].trim_start_matches("java.lang.");
        let kind = match summary.split(':').next() {
            Some("OutOfMemoryError") => CrashKind::OutOfMemory,
            Some("StackOverflowError") => CrashKind::StackOverflow,
            Some("AssertionError") => CrashKind::Assertion,
            Some("ArithmeticException") if summary.ends_with(" overflow") => {
                CrashKind::IntegerOverflow
            }
            _ => CrashKind::Exception,
        };
        Some(Crash::new(kind, summary, trace))
    }

    fn explain_build_error(&self, source: &str, log: &str) -> Option<&'static str> {
        let recent = pattern!(
            r"\.(getFirst|getLast|removeLast|removeFirst|addFirst|addLast|reversed|repeat|clamp)\("
        );
        (log.contains("cannot find symbol") && recent.is_match(log) && recent.is_match(source))
            .then_some("it may need Java 21, which LeetCode uses")
    }

    fn reading_starter(&self, format: &InputFormat) -> Option<String> {
        crate::typed_reading::program(format, &reading::SPELLING)
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else {
            return Some(STARTER_PROGRAM.to_owned());
        };
        let parameters = parameter_list(signature, |name, kind| format!("{} {name}", spell(kind)));
        let result = match signature.returns {
            Type::Void => "",
            Type::Bool => " false",
            Type::Integer { .. } | Type::Double | Type::Char(_) | Type::Any => " 0",
            _ => " null",
        };
        let (name, returns) = (&signature.name, spell(&signature.returns));
        Some(format!(
            "class Solution {{\n    public {returns} {name}({parameters}) {{\n        return{result};\n    }}\n}}\n"
        ))
    }
}

/// The class to start. A `main` in one of Java 25's newer forms gets a class that calls it.
fn main_class(recipe: &mut Recipe, rules: &Rules, file: &File) -> String {
    let takes_words = |main: &Function| main.types().eq([&Type::Str.array(), &Type::Void]);
    let is_classic = |main: &Function| takes_words(main) && !main.needs_instance;
    let mains = file.outline.functions.iter().filter(|function| function.name == "main");
    let mains = mains.filter(|main| takes_words(main) || main.parameters.is_empty());
    let preference = |main: &&Function| {
        (!is_classic(main), main.class() != "Main", main.owner.len(), !takes_words(main))
    };
    let Some(main) = mains.min_by_key(preference) else { return "Main".to_owned() };
    let class = file.binary_name(&main.owner);
    if class != "Main" && rules.builds.needs_main_class {
        recipe.refusal = Some(format!(
            "{} starts the class Main, and here `main` is in {class}; \
             call the class Main, and give it no package",
            rules.name
        ));
    }
    if is_classic(main) && !file.has_hidden_main {
        return class;
    }
    let owner = main.owner.join(".");
    let target = if main.needs_instance { format!("new {owner}()") } else { owner };
    let (package, words) = (file.package_line(), if takes_words(main) { "words" } else { "" });
    let launcher = format!(
        "{package}class JudgeMain {{ public static void main(String[] words) throws Throwable \
         {{ {target}.main({words}); }} }}\n"
    );
    recipe.file("JudgeMain.java", launcher);
    file.binary_name(&["JudgeMain".to_owned()])
}

/// Adds the site's classes that the solution names and does not declare.
fn supply_classes(recipe: &mut Recipe, request: &Request, file: &File) {
    let package = file.package_line();
    for (name, text) in SUPPLIED_CLASSES {
        let is_own = file.top_level_classes.iter().any(|own| own == name)
            || request
                .sources
                .files
                .iter()
                .any(|other| other.place.ends_with(format!("{name}.java")));
        if has_word(request.source, name) && !is_own {
            recipe.file(&format!("{name}.java"), format!("{package}{text}"));
        }
    }
    // The site's Pair can be imported too. Some JDKs come with it, and list it among their modules.
    if has_word(request.source, "javafx") && !request.toolchain.version.contains("javafx.base") {
        recipe.file("javafx/util/Pair.java", format!("package javafx.util; {PAIR}"));
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Bool => "boolean".into(),
        Type::Str => "String".into(),
        Type::Array(inner) => format!("{}[]", spell(inner)),
        Type::Any | Type::Unsupported(_) => "int".into(),
        same => same.to_string(),
    }
}

fn compile(toolchain: &Toolchain, flags: &[String], recipe: &Recipe) -> Vec<String> {
    let sources = recipe.files.iter().map(|(name, _)| name).filter(|name| name.ends_with(".java"));
    let own_runtime =
        ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss16m"];
    let options =
        ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline", "-d", "."];
    let head = words![toolchain.path(); ..own_runtime.map(|flag| format!("-J{flag}"))];
    [head, options.map(str::to_owned).into(), flags.to_vec(), sources.cloned().collect()].concat()
}

pub(super) fn driver(toolchain: &Toolchain) -> Recipe {
    let mut recipe = Recipe::default();
    recipe.file("Defaults.java", include_str!("Defaults.java"));
    recipe.file("Stopwatch.java", include_str!("Stopwatch.java"));
    recipe.file("Driver.java", include_str!("Driver.java"));
    recipe.file("Loader.java", include_str!("Loader.java"));
    recipe.file("Overflow.java", include_str!("Overflow.java"));
    recipe.file("Programs.java", include_str!("Programs.java"));
    recipe.file("Trace.java", include_str!("Trace.java"));
    recipe.file("Reader.java", include_str!("Reader.java"));
    recipe.file("Writer.java", include_str!("Writer.java"));
    recipe.compile = compile(toolchain, &[], &recipe);
    recipe
}

/// `library` goes at the end of the class path. A checked program's classes are rewritten as they load.
pub(super) fn start_program(request: &Request, library: &str, main: &str) -> Vec<String> {
    if request.variant == Variant::Checked {
        words!["-cp", format!("{{0}}{library}"), "judge.driver.Overflow", "{dir}", main]
    } else {
        words!["-cp", format!("{{dir}}{library}"), main]
    }
}

pub(super) fn serve_programs(classpath: &str, main: &str) -> Vec<String> {
    // Classes that live for one small input are not worth the optimising compiler.
    words!["-XX:TieredStopAtLevel=1", "-cp", classpath, "judge.driver.Programs", "{dir}", main]
}

pub(super) fn serve_calls(classpath: &str) -> Vec<String> {
    // A compiler thread that started later would be taken for the solution's.
    let fixed_compilers = "-XX:-UseDynamicNumberOfCompilerThreads";
    // The driver's time is nobody's, and optimising it fully costs a search more than it saves. With
    // so low a limit the optimising compiler gives it up at once, and leaves it to the quick one.
    let plain_driver = "-XX:CompileCommand=option,judge.driver.*::*,intx,MaxNodeLimit,100";
    words![
        fixed_compilers,
        "-XX:CompileCommand=quiet",
        plain_driver,
        "-cp",
        classpath,
        "judge.driver.Driver",
        "{dir}"
    ]
}

pub(super) fn runtime_flags(recipe: &mut Recipe, request: &Request) -> Vec<String> {
    let Rules { name: site, builds, .. } = request.rules;
    let heap = request.memory_mib().max(8);
    // Enough for a million calls. An endless recursion takes several times this much.
    let mut stack = (heap * 3 / 8).clamp(8, 128);
    if let Some(mib) = builds.jvm_stack_mib {
        if mib < stack {
            let note = format!("the JVM's stack has {mib} MB on {site}");
            recipe.note(Sign::Crash(CrashKind::StackOverflow), note);
        }
        stack = mib;
    }
    let mut flags = words![
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-XX:-OmitStackTraceInFastThrow",
        format!("-Xmx{heap}m"),
        // A small young generation leaves most of the heap to one large array.
        format!("-Xmn{}m", (heap / 16).clamp(2, 64)),
        format!("-Xss{stack}m"),
        "-Dfile.encoding=UTF-8",
        "-Djava.io.tmpdir=."
    ];
    if request.variant == Variant::Checked {
        flags.push("-Djudge.checked=true".to_owned());
    }
    if request.variant == Variant::Debug {
        flags.push("-DLOCAL=true".to_owned());
    } else {
        flags.push("-DONLINE_JUDGE=true".to_owned());
        flags.extend(builds.defines.map(|name| format!("-D{name}=1")));
    }
    flags
}

/// The entry point, as Driver.java reads it. `erase` gives a type's simple name, or `?` for any.
pub(super) fn entry_file(entry: &Entry, class: &str, erase: fn(&str) -> String) -> String {
    let describe = |function: &Function| {
        let erased = function.parameters.iter().map(|it| erase(&it.text));
        format!(
            "{}({})",
            if function.is_constructor { "new" } else { &function.name },
            erased.collect::<Vec<_>>().join(",")
        )
    };
    let head = words![class, entry.changed];
    head.into_iter().chain(entry.functions.iter().map(describe)).collect::<Vec<_>>().join("\n")
}
