//! A solution in a warm worker behaves as it does in the site's fresh process.

use crate::support::*;
use judge_base::site::Rules;
use judge_languages::{Language, Recipe, Request, Toolchain, Variant};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

/// The files of tests/idioms, and how to run each as a plain program.
const IDIOMS: [(&str, &str); 5] = [
    ("Solution.java", "javac Solution.java && java -cp . Solution"),
    ("solution.py", "python3 solution.py"),
    ("solution.c", "gcc solution.c -lm -o plain && ./plain"),
    ("solution.cpp", "g++ -pthread solution.cpp -o plain && ./plain"),
    ("solution.rs", "rustc --edition 2021 solution.rs -o plain && ./plain"),
];

#[test]
fn idioms_give_the_same_warm_as_in_a_plain_program() {
    needs!(["javac", "python3", "gcc", "g++", "rustc"]);
    for (name, command) in IDIOMS {
        let source = std::fs::read(repository().join("harness/tests/idioms").join(name)).unwrap();
        let plain = Project::empty();
        let line = format!(
            "env -i PATH=\"$PATH\" HOME=\"$HOME\" RUSTUP_HOME=\"$RUSTUP_HOME\" sh -c '{command} 2>seen'"
        );
        plain.file(name, &source).shell(&line).exits(0);
        let seen = serde_json::to_string(&plain.read("seen")).unwrap();
        assert!(seen.len() > 20, "{name}: {seen}");
        let project = Project::new("signature = \"solution(n: int) -> string\"");
        ["1", "2", "3"].iter().for_each(|case| _ = project.case(case, "n = 0", &seen));
        let run = project.solution(name, &source).json("run -j1");
        assert_eq!(run.cases(name), "AC AC AC", "{}", run.stdout);
    }
}

/// What a program of tests/idioms/endings does after printing `a`.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Fails,
    Prints(&'static str),
    /// A worker cannot know, and leaves the input to a run of its own.
    PrintsCold(&'static str),
}
use End::{Fails, Prints, PrintsCold};

const COMMON_ENDINGS: [(&str, End); 6] = [
    ("return", Prints("")),
    ("exit-0", Prints("b\n")),
    ("exit-3", Fails),
    ("exit-256", Prints("")),
    ("throw", Fails),
    ("unflushed", Prints("b")),
];

const PYTHON_ENDINGS: [(&str, End); 8] = [
    ("halt", Prints("")),
    ("handler", Prints("b\n")),
    ("exit-text", Fails),
    ("halt-3", Fails),
    ("halt-caught", Prints("")),
    ("halt-skips-handler", Prints("")),
    ("halt-in-thread", Prints("b\n")),
    ("fork", Prints("b\n")),
];

/// A recipe's command with no judge around it, so that a worker's own replies can be seen.
fn command(project: &Project, recipe: &Recipe, words: &[String], redirections: &str) -> Command {
    let fill = |word: &String| {
        let mut word = word.replace("{dir}", project.path("").to_str().unwrap());
        for index in 0..recipe.supports.len() {
            let folder = project.path(&format!("../support{index}"));
            word = word.replace(&format!("{{{index}}}"), folder.to_str().unwrap());
        }
        word
    };
    let mut command = project.program("sh");
    command.env_remove("PYTHONUNBUFFERED");
    command.args(["-c", &format!("exec env \"$@\" {redirections}"), "sh"]);
    command.args(&recipe.environment).args(words.iter().map(fill));
    command
}

fn hex(text: &str) -> String {
    text.bytes().map(|byte| format!("{byte:02x}")).collect()
}

/// One worker's result for each input, until it dies.
fn warm_results(project: &Project, recipe: &Recipe, inputs: &[String]) -> Vec<String> {
    let mut worker = command(project, recipe, &recipe.serve, "3<&0 4>&1 </dev/null >log 2>&1");
    let mut worker = worker.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut replies = BufReader::new(worker.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut results = Vec::new();
    for input in inputs {
        let request = format!("0[[\"{}\"]]\n", hex(input));
        if worker.stdin.as_mut().unwrap().write_all(request.as_bytes()).is_ok() {
            results.extend(replies.find_map(|line| line.strip_prefix("= 0 0 ").map(str::to_owned)));
        }
    }
    worker.wait().unwrap();
    results
}

fn stdio_recipe(language: &dyn Language, path: &Path, source: &str) -> Recipe {
    let program = language.programs().into_iter().find_map(Toolchain::find).unwrap();
    let request = Request {
        source,
        path,
        rules: Rules::of(None),
        extension: path.extension().unwrap().to_str().unwrap(),
        entry: None,
        toolchain: &language.probe(&program).unwrap(),
        flags: &[],
        sources: &judge_languages::Sources::default(),
        variant: Variant::Plain,
        memory_limit: 256 << 20,
    };
    language.recipe(&request).unwrap()
}

fn language(name: &str) -> Box<dyn Language> {
    judge_languages::built_in().into_iter().find(|language| language.name() == name).unwrap()
}

/// A program of tests/idioms.
fn build(name: &str, file: &str) -> (Project, Recipe) {
    let path = repository().join("harness/tests/idioms").join(file);
    let recipe = stdio_recipe(&*language(name), &path, &std::fs::read_to_string(&path).unwrap());
    let project = Project::empty();
    for (index, support) in recipe.supports.iter().enumerate() {
        let folder = format!("../support{index}");
        for (name, text) in &support.files {
            project.file(&format!("{folder}/{name}"), text);
        }
        let mut compiler = project.program(&support.compile[0]);
        Run::of(compiler.args(&support.compile[1..]).current_dir(project.path(&folder))).exits(0);
    }
    for (name, text) in &recipe.files {
        project.file(name, text);
    }
    Run::of(&mut command(&project, &recipe, &recipe.compile, "")).exits(0);
    (project, recipe)
}

fn check_endings(name: &str, file: &str, own: &[(&str, End)]) {
    let (project, recipe) = build(name, &format!("endings/{file}"));

    // The last shows that nothing of an earlier ending is left behind.
    let endings = [&COMMON_ENDINGS, own, &COMMON_ENDINGS[..1]].concat();
    let inputs: Vec<String> = endings.iter().map(|(way, _)| format!("{way}\n")).collect();
    let warm = warm_results(&project, &recipe, &inputs);
    assert_eq!(warm.len(), endings.len(), "{name}: {warm:?} {}", project.read("log"));
    for ((way, end), warm) in endings.into_iter().zip(warm) {
        project.file("input", format!("{way}\n"));
        let cold = Run::of(&mut command(&project, &recipe, &recipe.run, "<input"));
        match end {
            Fails => assert_ne!(cold.code, 0, "{name}: {way}"),
            Prints(text) | PrintsCold(text) => {
                assert_eq!((cold.code, &cold.stdout), (0, &format!("a\n{text}")), "{name}: {way}");
            }
        }
        let is_answered = matches!(end, Prints(_));
        let wanted = if is_answered { format!("\"{}\"", hex(&cold.stdout)) } else { "null".into() };
        assert_eq!(warm, wanted, "{name}: {way}");
    }
}

#[test]
fn a_python_program_ends_warm_as_it_does_cold() {
    needs!(["python3", "pypy3"]);
    let of_cpython = [("own-stream", Prints("b\n")), ("too-deep", Fails), ("exit-float", Fails)];
    check_endings("python", "main.py", &[&PYTHON_ENDINGS[..], &of_cpython].concat());
    check_endings("pypy", "main.py", &PYTHON_ENDINGS);
}

#[test]
fn a_node_program_ends_warm_as_it_does_cold() {
    needs!(["node"]);
    check_endings("typescript", "main.ts", &[("code", Fails)]);
    check_endings(
        "javascript",
        "main.js",
        &[
            ("handler", Prints("b\n")),
            ("code", Fails),
            ("code-then-exit", Fails),
            ("code-taken-back", Prints("")),
            ("code-in-handler", Fails),
            ("exit-caught", Prints("")),
            ("exit-before-timer", Prints("")),
            ("late-work", PrintsCold("b\n")),
            ("rejection", Fails),
            ("descriptor", Prints("b\n")),
            ("strict", Fails),
        ],
    );
}

#[test]
fn a_jvm_program_ends_warm_as_it_does_cold() {
    needs!(["javac", "kotlinc"]);
    let unflushed = [("byte", PrintsCold("")), ("writer", Prints(""))];
    let of_java =
        [("byte-and-line", Prints("b\n")), ("exit-caught", Prints("")), ("thread", Prints("b\n"))];
    check_endings("java", "Main.java", &[&unflushed[..], &of_java].concat());
    check_endings("kotlin", "main.kt", &unflushed);
}

#[test]
fn a_native_program_ends_warm_as_it_does_cold() {
    needs!(["gcc", "g++", "rustc", "go"]);
    let of_c = [("halt", Prints("")), ("handler", Prints("b\n"))];
    check_endings("c", "main.c", &of_c);
    check_endings("cpp", "main.cpp", &of_c);
    check_endings("rust", "main.rs", &[("writer", Prints(""))]);
    let go = stdio_recipe(&*language("go"), Path::new("main.go"), "package main\nfunc main() {}");
    assert!(go.serve.is_empty(), "Go has gained a worker, which needs its endings");
}

#[test]
fn a_native_program_finds_nothing_of_an_earlier_input_in_its_memory() {
    needs!(["g++"]);
    let (project, recipe) = build("cpp", "memory.cpp");
    let warm = warm_results(&project, &recipe, &["2", "3", "0", "4", "1", "5"].map(str::to_owned));
    let first = &warm[0];
    assert!(first.starts_with(&format!("\"{}", hex("5 0 0 7 0 0 0 0 "))), "{first}");
    assert_eq!(warm, [first, first, "null", first, "null", first]);
}

#[test]
fn stress_sees_a_bad_ending_on_one_input() {
    needs!(["python3", "node", "javac"]);
    let project =
        Project::new("reference = \"ref.py\"\ninput = [\"n\"]\nconstraints = [\"1 <= n <= 9\"]");
    project.case("1", "1\n", "1\n").solution("ref.py", "print(int(input()))");
    let rows = [
        ("halt.py", "import os\nn = int(input())\nprint(n)\nif n == 7: os._exit(0)", "WA"),
        ("text.py", "n = int(input())\nprint(n)\nif n == 7: exit('')", "RE"),
        (
            "code.js",
            "const n = +require('fs').readFileSync(0);\nconsole.log(n);\nif (n === 7) process.exitCode = 1;",
            "RE",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] w) throws Exception { int c = System.in.read(); System.out.write(c); if (c != '7') System.out.flush(); } }",
            "WA",
        ),
    ];
    for (name, source, _) in rows {
        project.solution(name, source);
    }
    let run = project.json("stress --seed 1 --trials 100 --no-save").exits(1);
    run.gives(rows.map(|(name, _, verdict)| (name, verdict, "")));
}

#[test]
fn each_python_case_has_its_own_random_numbers() {
    needs!(["python3"]);
    let project = Project::new("");
    project.case("1", "0", "0").case("2", "0", "0");
    let run = project.solution("a.py", "def f(n): return getrandbits(60)").json("run -j1");
    assert_eq!(run.cases("a.py"), "WA WA");
    let cases = &run.solution("a.py")["cases"];
    assert_ne!(cases[0]["message"], cases[1]["message"]);
}

#[test]
fn supplied_python_names_are_those_of_the_sites_imports() {
    needs!(["python3"]);
    let modules = "string re datetime collections heapq bisect copy math random statistics itertools functools operator io sys json";
    let stars: String = modules.split(' ').map(|name| format!("from {name} import *\n")).collect();
    let preamble = format!(
        "{stars}from builtins import *\nimport {}\nfrom typing import *\n",
        modules.replace(' ', ", ")
    );
    // One solution for each group, since only the modules that a solution names are loaded.
    let groups = [
        "pow, abs, open, compile, L, inf, gcd, reduce",
        "random, copy, datetime, time, bisect, deepcopy",
        "Counter, OrderedDict, Match, List, cache, loads",
        "sub, add, repeat, escape, Template, mean, maxsize",
    ];
    let rows = groups.iter().enumerate().map(|(index, names)| {
        let site = format!("{preamble}same = [{names}]");
        let source = format!("def f(n):\n    site = {{}}\n    __builtins__['ex' + 'ec']({site:?}, site)\n    return [{names}] == site['same']");
        (format!("{index}.py"), source)
    });
    let project = Project::new("");
    rows.for_each(|(name, source)| _ = project.solution(&name, source));
    project.case("1", "0", "true").judge("run").exits(0);
}

#[test]
fn the_supplied_pair_is_that_of_javafx() {
    needs!(["javac"]);
    let body = "class Solution { String f(int n) { Pair<Integer, String> p = new Pair<>(n, null);
        return p + \" \" + p.getKey() + p.getValue() + \" \" + p.hashCode() + \" \" + p.equals(new Pair<>(n, null)); } }";
    let project = Project::new("");
    project.case("1", "2", "\"2=null 2null 6789 true\"").solution("Bare.java", body);
    project.solution("Imported.java", format!("import javafx.util.Pair;\n{body}"));
    project.judge("run").exits(0);
}

#[test]
fn python_integers_of_any_length_pass_in_and_out() {
    needs!(["python3"]);
    let project = Project::new("");
    let digits =
        "import decimal; decimal.getcontext().prec = 9999; print(decimal.Decimal(2) ** 20000)";
    let power = Run::of(project.program("python3").args(["-c", digits])).exits(0).stdout;
    project.case("result", "0", &power).case("argument", &power, &power);
    project.judges("", &[("a.py", "def f(n): return n or 2**20000", "AC", "")]);
    let project = Project::new("");
    project.case("1", "0", format!("[0,{}]", power.trim()));
    project.judges("", &[("lazy.py", "def f(n): return (x << 20000 for x in (n, 1))", "AC", "")]);
    // A program prints for itself, under its interpreter's own limit.
    let project = Project::new("");
    let lifted =
        "import sys\ngetattr(sys, 'set_int_max_str_digits', int)(0)\nprint(2**int(input()))";
    project.case("1", "20000\n", &power).judges("", &[("a.py", lifted, "AC", "")]);
    project.file("judge.toml", "[languages.python]\nflags = \"-X int_max_str_digits=0\"");
    project.judges("", &[("b.py", "print(2**int(input()))", "AC", "")]);
}

#[test]
fn what_a_function_printed_is_shown_however_it_ends() {
    needs!(["javac", "python3", "gcc", "g++", "rustc"]);
    let rows = [
        ("loop.py", "def f(n):\n    print('at', n, end='')\n    while True: pass", "TLE", ""),
        ("builtin.py", "def f(n):\n    print('at', n)\n    return sum(repeat(0))", "TLE", ""),
        (
            "sleep.py",
            "import time\ndef f(n):\n    print('at', n, end='')\n    time.sleep(60)",
            "TLE",
            "",
        ),
        ("loop.c", "int f(int n) { printf(\"at %d\", n); for (;;); }", "TLE", ""),
        (
            "crash.c",
            "int f(int n) { printf(\"at %d\", n); return *(volatile int *)0; }",
            "RE",
            "SIGSEGV",
        ),
        ("abort.c", "int f(int n) { printf(\"at %d\", n); abort(); }", "RE", "SIGABRT"),
        (
            "loop.cpp",
            "int f(int n) { ios::sync_with_stdio(false); cout << \"at \" << n; for (volatile int m = n; m;); return 0; }",
            "TLE",
            "",
        ),
        (
            "wrong.cpp",
            "int f(int n) { ios::sync_with_stdio(false); cout << \"at \" << n; return 0; }",
            "WA",
            "",
        ),
        ("loop.rs", "pub fn f(n: i32) -> i32 { print!(\"at {n}\"); loop {} }", "TLE", ""),
        (
            "Loop.java",
            "class Solution { int f(int n) { System.out.print(\"at \" + n); for (;;); } }",
            "TLE",
            "",
        ),
    ];
    for state in ["fresh", "shared"] {
        let project = Project::new(&format!("time_limit = \"200ms\"\nstate = \"{state}\""));
        let run = project.case("1", "41", "1").judges("", &rows);
        for (name, ..) in rows {
            let detail = run.solution(name)["cases"][0]["detail"].to_string();
            assert!(detail.contains("at 41"), "{name} with {state} state: {detail}");
        }
        assert!(project.is_tidy());
    }
}

/// Stands in for GCC 14, whose errors are these warnings, and which `-w` does not silence.
const STRICT_COMPILER: &str = "#!/bin/sh
for word; do shift; [ \"$word\" = -w ] || set -- \"$@\" \"$word\"; done
exec gcc -Werror=implicit-int -Werror=implicit-function-declaration -Werror=int-conversion \\
    -Werror=incompatible-pointer-types -Werror=return-type \"$@\"
";

#[test]
fn old_c_builds_with_a_compiler_that_refuses_it_by_default() {
    needs!(["gcc"]);
    let source = "f(){return;} void g(){return 1;}\nmain(n,m){int*p=n;char*q=p;int b;scanf(\"%d%d\",&n,&b);printf(\"%d\",n+b);}";
    let project = Project::sum("");
    let compiler = project.file("tools/bin/strict", STRICT_COMPILER).path("tools/bin/strict");
    std::fs::set_permissions(&compiler, std::fs::Permissions::from_mode(0o755)).unwrap();
    project.file("old.c", source).shell("tools/bin/strict -w old.c").exits(1).says("implicit-int");
    project.file("judge.toml", format!("[languages.c]\nprogram = {compiler:?}"));
    project.judges("--no-sandbox", &[("old.c", source, "AC", "")]);
}

/// On one input these are right only in a process that was forked after their start, so a search
/// finds that input unless it forks them, with what they have printed and seeded.
#[test]
fn a_program_that_works_long_before_it_reads_is_forked_at_that_read() {
    needs!(["python3", "gcc"]);
    let python = "import os, random, time\nrandom.seed(5)\nprint('sum')\n\
        start, pid = time.process_time(), os.getpid()\nwhile time.process_time() < start + .2: pass\n\
        a = int(input())\nprint(a + (a == 3 and pid == os.getpid()) + int(random.random() * 1000) - 622)\n";
    // It loses a tick of the timer that looks for that read, as any program may by chance.
    let deaf = python.replace(
        "a = int",
        "import signal as s\ns.pthread_sigmask(s.SIG_BLOCK, [s.SIGALRM])\n\
         while time.process_time() < start + .25: pass\n\
         if s.SIGALRM in s.sigpending(): s.sigwait([s.SIGALRM])\n\
         s.pthread_sigmask(s.SIG_UNBLOCK, [s.SIGALRM])\na = int",
    );
    let c = "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\n\
        int main(void) { int a, pid = getpid(); puts(\"sum\"); fflush(stdout);\n\
        while (clock() < CLOCKS_PER_SEC / 5) {}\n\
        scanf(\"%d\", &a); printf(\"%d\\n\", a + (a == 3 && pid == getpid())); }\n";
    for (name, source) in [("a.py", python), ("a.py", &deaf), ("a.c", c)] {
        let project = Project::new("input = [\"a\"]\nconstraints = [\"0 <= a <= 10^9\"]");
        project.case("1", "2\n", "sum\n2\n").solution(name, source);
        project.file("ref.py", "print('sum')\nprint(input())\n");
        let stress = "stress p --reference ref.py --trials 16 --seed 1";
        project.judge(stress).says("no counterexample");
        project.case("2", "3\n", "sum\n3\n").judge("run p").exits(1);
    }
}
