//! Go.

mod gods;
mod outline;
mod package;

use super::recipe::words;
use super::toolchain::ask;
use super::{
    Choice, Crash, CrashKind, Debugger, Entry, Finder, Function, Grammar, Idioms, Language,
    Outline, Recipe, Request, SourceFile, Toolchain, Variant, parameter_list,
};
use anyhow::{Result, bail};
use judge_base::text::pattern;
use judge_base::value::{Signature, Type};
use outline::File;
use std::path::Path;

/// What a function may use without importing it, each with a member that counts as a use.
const SUPPLIED: [(&str, &str); 19] = [
    ("bytes", "Equal"),
    ("cmp", "Compare[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("unicode", "IsDigit"),
];
/// Built with those, so that nearly all solutions share one library.
const COMMON: [&str; 8] =
    ["bufio", "encoding/json", "io", "io/ioutil", "os", "runtime/debug", "syscall", "time"];
const NODES: [(&str, &str); 2] = [("ListNode", "Next"), ("TreeNode", "Left, Right")];

pub struct Go;

impl Language for Go {
    fn name(&self) -> &str {
        "go"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["go"]
    }

    fn programs(&self) -> Vec<&str> {
        vec!["go"]
    }

    fn install_hint(&self) -> &str {
        "install Go 1.21 or later (https://go.dev/dl, or brew install go)"
    }

    fn probe(&self, program: &Path) -> Result<Toolchain> {
        let said = ask(program, &["env", "GOVERSION", "GOROOT", "GOTOOLDIR"])?;
        let [version, root, tools] = said.lines().collect::<Vec<_>>()[..] else {
            bail!("{} is too old", program.display());
        };
        let real = Path::new(root).join("bin/go");
        let mut toolchain =
            Toolchain::at(if real.exists() { &real } else { program }, version.to_owned());
        // Debian links the sources in from elsewhere.
        let sources = Path::new(root).join("src").canonicalize().ok();
        toolchain.readable.extend([root.into(), tools.into()].into_iter().chain(sources));
        toolchain.packages = vec![tools.into(), root.into()];
        Ok(toolchain)
    }

    fn outline(&self, source: &str) -> Option<Outline> {
        Some(File::read(source).outline)
    }

    fn follow_imports(&self, file: &SourceFile, finder: &mut Finder) {
        package::follow(file, finder);
    }

    fn recipe(&self, request: &Request) -> Result<Recipe> {
        let mut file = File::read(request.source);
        let mut recipe = Recipe::default();
        let mut sources = request.sources.copy_into(&mut recipe, |other| {
            as_package(&File::read(&other.text), other.text.clone(), &[], &mut String::new())
        });
        sources.push("submitted.go".to_owned());
        let mut imported = file.imports.clone();
        for other in request.sources.files.iter().map(|other| File::read(&other.text)) {
            imported.extend(other.imports);
            file.names.extend(other.names);
            file.outline.classes.extend(other.outline.classes);
            file.has_globals |= other.has_globals;
        }
        recipe.supports.push(library(request.toolchain, &imported));
        let mut source = request.source.to_owned();
        if let Some(entry) = request.entry {
            let gets_imports = recipe.gets_imports(request, &["undefined: "]);
            let imports = if gets_imports { supplied_imports(&file) } else { Vec::new() };
            source = as_package(&file, source, &imports, &mut recipe.inserted);
            recipe.file("glue.go", glue(entry, &file, request.stack() / 2));
            sources.push("glue.go".to_owned());
        }
        let (mut flags, mut link) = (Vec::new(), "-s");
        if request.variant == Variant::Debug {
            source = format!("//line {}:1\n{source}", request.path.display());
            (flags, link) = (words!["-N", "-l"], "");
        }
        let mut fetched = "";
        if source.contains(&format!("\"{}", gods::MODULE))
            || imported.iter().any(|path| path.starts_with(gods::MODULE))
        {
            recipe.supports.push(gods::sources(request.toolchain));
            fetched = "{1}";
        }
        recipe.file("submitted.go", source);
        recipe.file("build.sh", include_str!("build.sh"));
        let tools = request.toolchain.packages[0].display();
        // With -e it lists every error, and not just ten.
        let arguments = [&flags[..], request.flags, &sources].concat();
        recipe.compile =
            words!["/bin/sh", "build.sh", tools, "{0}", fetched, link, "-e"; ..arguments];
        recipe.run = words!["{dir}/program"];
        // Garbage is collected before it counts against the limit.
        recipe.environment = words![format!("GOMEMLIMIT={}MiB", request.memory_mib() * 3 / 4)];
        Ok(recipe)
    }

    fn adapter(&self) -> Option<&'static str> {
        Some(include_str!("adapter.txt"))
    }

    fn debugger(&self) -> Option<Debugger> {
        Some(Debugger::Native)
    }

    fn grammar(&self) -> Option<Grammar> {
        Some(Grammar {
            parser: tree_sitter_go::LANGUAGE.into(),
            is_script: false,
            expressions: Choice {
                open: "(",
                branch: "(@TEST@) && (\n@CODE@) || ",
                last: "(@TEST@) && (\n@CODE@))",
            },
            chooses_values: false,
            statements: Choice {
                open: "",
                branch: "if @TEST@ {\n@CODE@ } else ",
                last: "{\n@CODE@ }",
            },
            has_bare_statements: false,
            is_indented: false,
            number: "judgeMutant",
            and_or: ["&&", "||"],
            abort: "judgeAbort()",
            before: "import judgeOs \"os\"",
            step: "judgeStep()",
            after: "var judgeLength = func() int64 { file, _ := judgeOs.Stat(judgeOs.Getenv(\"JUDGE_MUTANT\")); return file.Size() }()\n\
                var judgeMutant, judgeSteps = judgeLength & 0xFFFFF, int64(1) << uint(judgeLength >> 20)\n\
                func judgeStep() bool { judgeSteps--; return judgeSteps < 0 && judgeAbort() }\n\
                func judgeAbort() bool { panic(0) }",
            idioms: Idioms {
                abs: "max(@CODE@, -(@CODE@))",
                wider_words: &[["int32", "int64"]],
                ..Idioms::PLAIN
            },
            narrowing: Some("; @CODE@ = @CODE@ << 32 >> 32"),
        })
    }

    fn explain_crash(&self, log: &str) -> Option<Crash> {
        let found = pattern!(r"(?m)^(panic: .*|fatal error: .*)").find(log)?;
        let summary = found.as_str().trim_start_matches("fatal error: ");
        let kind = if summary.starts_with("panic: ") {
            CrashKind::Exception
        } else if summary.contains("out of memory") {
            CrashKind::OutOfMemory
        } else if summary == "stack overflow" {
            CrashKind::StackOverflow
        } else {
            CrashKind::Exception
        };
        Some(Crash::new(kind, summary, &log[found.end()..]))
    }

    fn explain_build_error(&self, _source: &str, log: &str) -> Option<&'static str> {
        pattern!(
            r#"undefined: (min|max|clear)\b|import "?(slices|maps|cmp)\b|cannot range over .*int\)"#
        )
        .is_match(log)
        .then_some("it needs a later Go; install one, or name it in `program` under [languages.go]")
    }

    fn starter(&self, signature: Option<&Signature>) -> Option<String> {
        let Some(signature) = signature else {
            return Some("package main\n\nfunc main() {\n}\n".to_owned());
        };
        let parameters = parameter_list(signature, |name, kind| format!("{name} {}", spell(kind)));
        let result = match &signature.returns {
            Type::Void => String::new(),
            kind => format!(" (result {})", spell(kind)),
        };
        Some(format!("func {}({parameters}){result} {{\n\treturn\n}}\n", signature.name))
    }
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Integer { bits: 64, .. } => "int64".into(),
        Type::Double => "float64".into(),
        Type::Char(_) => "byte".into(),
        Type::Bool | Type::Str => kind.to_string(),
        Type::Array(inner) => format!("[]{}", spell(inner)),
        Type::ListNode | Type::TreeNode => format!("*{kind}"),
        _ => "int".into(),
    }
}

fn library(toolchain: &Toolchain, imports: &[String]) -> Recipe {
    let imports = imports.iter().map(String::as_str);
    let is_standard = |path: &&str| pattern!(r"^[a-z][a-z0-9/]*$").is_match(path);
    let all =
        SUPPLIED.map(|(path, _)| path).into_iter().chain(COMMON).chain(imports.filter(is_standard));
    let packages: std::collections::BTreeSet<&str> = all.collect();
    let mut recipe = Recipe {
        compile: words!["/bin/sh", "library.sh", toolchain.path(), toolchain.packages[0].display(); ..packages],
        environment: words![format!("GOROOT={}", toolchain.packages[1].display())],
        ..Recipe::default()
    };
    recipe.file("library.sh", include_str!("library.sh"));
    recipe.file("driver.go", include_str!("driver.go"));
    recipe.file("values.go", include_str!("values.go"));
    recipe
}

/// An import that the site adds.
struct Import {
    path: String,
    /// A member to use, where the name may turn out to be a variable's: an unused import is an error.
    member: Option<&'static str>,
}

fn package_name(path: &str) -> &str {
    path.trim_end_matches("/v2").rsplit('/').next().unwrap_or_default()
}

fn supplied_imports(file: &File) -> Vec<Import> {
    let members = pattern!(r"\b[a-z]+\.[A-Z]").find_iter(&file.code);
    let used: Vec<&str> = members.filter_map(|member| member.as_str().split('.').next()).collect();
    let standard =
        SUPPLIED.map(|(path, member)| Import { path: path.to_owned(), member: Some(member) });
    let of_gods = gods::named_in(&file.code).into_iter().map(|path| Import { path, member: None });
    let is_wanted = |import: &Import| {
        let name = package_name(&import.path);
        used.contains(&name)
            && !file.names.iter().any(|own| own == name)
            && !file.imports.iter().any(|own| package_name(own) == name)
    };
    standard.into_iter().chain(of_gods).filter(is_wanted).collect()
}

/// A function's file as a part of `package main`, with these imports.
fn as_package(file: &File, mut source: String, added: &[Import], inserted: &mut String) -> String {
    if let Some(main) = &file.main {
        source.replace_range(main.clone(), "m4in");
    }
    let mut imports = String::new();
    for Import { path, member } in added {
        imports += &format!("; import \"{path}\"");
        if let Some(member) = member {
            source += &format!("\nvar _ = {}.{member}", package_name(path));
        }
    }
    match &file.package {
        Some(name) => {
            source.replace_range(name.clone(), &format!("main{imports}"));
            *inserted = imports;
        }
        None => {
            *inserted = format!("package main{imports}; ");
            source.insert_str(0, inserted);
        }
    }
    source + "\n"
}

fn glue(entry: &Entry, file: &File, stack: u64) -> String {
    let name = |function: &Function| {
        if !function.needs_instance {
            function.name.clone()
        } else if entry.is_design() {
            format!("(*{}).{}", function.class(), function.name)
        } else {
            format!("new({}).{}", function.class(), function.name)
        }
    };
    let nodes =
        NODES.iter().filter(|(node, _)| !file.outline.classes.iter().any(|own| own == node));
    let nodes: String = nodes
        .map(|(node, links)| format!("type {node} struct {{ Val int; {links} *{node} }}\n"))
        .collect();
    format!(
        "package main\nimport judgeDriver \"judge/driver\"\n{nodes}func main() {{\n\
         judgeDriver.Serve(judgeDriver.Entry{{Functions: []interface{{}}{{{}}}, \
         IsDesign: {}, Changed: {}, HasGlobals: {}, Stack: {stack}}})\n}}\n",
        entry.functions.iter().map(name).collect::<Vec<_>>().join(", "),
        entry.is_design(),
        entry.changed,
        file.has_globals,
    )
}
