//! `judge why`.

use crate::support::*;
use serde_json::Value;

const LIST: &str =
    "constraints = [\"1 <= a.length <= 8\", \"0 <= a[i] <= 20\"]\nreference = \"ref.py\"";
const PAIR: &str = "input = [\"a b\"]\nconstraints = [\"0 <= a, b <= 10^9\"]";

fn counting() -> Project {
    let project = Project::new(LIST);
    project.case("1", "a = [3,15,17]", "2");
    project.solution("ref.py", "def solution(a):\n    return sum(x >= 10 for x in a)\n");
    project
}

fn explain(project: &Project, name: &str, source: &str) -> Value {
    project.solution(name, source);
    let explained =
        project.json(&format!("why solutions/p/{name} --time 300s")).exits(1).solution(name);
    assert_eq!(project.read(&format!("solutions/p/{name}")), source);
    explained
}

#[test]
fn a_function_s_slip_is_mended_in_every_language() {
    needs!(ALL_TOOLS);
    needs!(MORE_TOOLS);
    let project = counting();
    for (name, source) in [
        ("a.py", "def solution(a):\n    n = 0\n    for x in a: n += x > 10\n    return n\n"),
        (
            "a.js",
            "function solution(a) {\n  let n = 0\n  for (const x of a) if (x > 10) n += 1\n  return n\n}\n",
        ),
        (
            "a.ts",
            "function solution(a: number[]): number {\n  let n = 0;\n  for (const x of a) if (x > 10) n += 1;\n  return n;\n}\n",
        ),
        (
            "a.c",
            "int solution(int* a, int aSize) {\n  int n = 0;\n  for (int i = 0; i < aSize; i++) if (a[i] > 10) n += 1;\n  return n;\n}\n",
        ),
        (
            "a.cpp",
            "class Solution { public: int count(vector<int>& a) {\n  int n = 0;\n  for (int x : a) if (x > 10) n += 1;\n  return n;\n} };\n",
        ),
        (
            "A.java",
            "class Solution { public int count(int[] a) {\n  int n = 0;\n  for (int x : a) if (x > 10) n += 1;\n  return n;\n} }\n",
        ),
        (
            "a.rs",
            "pub fn solution(a: Vec<i32>) -> i32 {\n    let mut n = 0;\n    for x in a { if x > 10 { n += 1; } }\n    n\n}\n",
        ),
        (
            "a.go",
            "func solution(a []int) int {\n\tn := 0\n\tfor _, x := range a { if x > 10 { n += 1 } }\n\treturn n\n}\n",
        ),
        (
            "a.kt",
            "fun solution(a: IntArray): Int {\n  var n = 0\n  for (x in a) { if (x > 10) { n += 1 } }\n  return n\n}\n",
        ),
    ] {
        let explained = explain(&project, name, source);
        assert_eq!(explained["counterexample"]["input"], "[10]\n", "{explained}");
        assert_eq!(explained["lines"][0]["line"], 3, "{explained}");
        assert_eq!(explained["fixes"][0]["source"], source.replace("> 10", ">= 10"), "{explained}");
    }
    assert!(!project.path("cases/p/found").exists());
}

#[test]
fn a_program_gets_a_wider_integer_and_loses_a_debugging_print() {
    needs!(ALL_TOOLS);
    let project = Project::new(&format!("{PAIR}\nreference = \"ref.py\""));
    project.case("1", "2 3\n", "6\n").solution("ref.py", "def solve(a, b):\n    return a * b\n");
    let java = "public class Main { public static void main(String[] w) {\nvar in = new java.util.Scanner(System.in);\nint a = in.nextInt(), b = in.nextInt();\nSystem.out.println(a * b); } }\n";
    let explained = explain(&project, "Main.java", java);
    assert_eq!(explained["fixes"][0]["after"], "System.out.println((long) a * b); } }");
    let cpp = "#include <cstdio>\nint main() { long long a, b;\nscanf(\"%lld %lld\", &a, &b);\nprintf(\"%lld\\n\", b);\nprintf(\"%lld\\n\", a * b); }\n";
    let explained = explain(&project, "a.cpp", cpp);
    assert_eq!(explained["fixes"][0]["source"], cpp.replace("printf(\"%lld\\n\", b);\n", ""));
}

#[test]
fn an_edit_that_passes_only_the_small_inputs_is_no_fix() {
    needs!(["python3"]);
    let project = Project::sum(&format!("{PAIR}\nreference = \"ref.py\""));
    project.solution("ref.py", SUM_PY);
    let source =
        "a, b = map(int, input().split())\nif a > 10**8: a = str(a).count('0')\nprint(a + b + 1)\n";
    project.solution("a.py", source.replace("a > 10**8", "len(str(a)) == len('a long one')"));
    let run = project.judge("why p --time 300s").exits(1).says("no edit of one place mends it");
    run.says("likeliest at line 3").says("3 | print(a + b + 1)");
}

#[test]
fn with_no_reference_only_the_cases_vouch_and_every_format_shows_the_fix() {
    needs!(["python3"]);
    let project = Project::sum("");
    project
        .case("2", "10 4\n", "14\n")
        .solution("a.py", "a, b = map(int, input().split())\nprint(a - b)\n");
    let hint = project
        .judge("run")
        .exits(1)
        .hints()
        .into_iter()
        .find(|it| it.starts_with("judge why"))
        .unwrap();
    project.shell(&hint).exits(1).says("+ 2 | print(a + b)").says("only they vouch for it");
    project.judge("why p --format json -o why.json").exits(1);
    for format in ["text", "markdown", "html", "junit", "csv"] {
        project.judge(&format!("report why.json --format {format}")).exits(1).says("a + b");
    }
}

#[test]
fn a_right_solution_exits_0_and_a_crash_names_its_line() {
    needs!(["python3"]);
    let project = counting();
    project.solution("b.py", "def solution(a):\n    return len([x for x in a if x > 9])\n");
    project.judge("why p --time 3s").exits(0).says("no failure was found");
    let explained = explain(
        &project,
        "a.py",
        "def solution(a):\n    n = sum(x >= 10 for x in a)\n    assert sorted(a) == a and len(set(a)) == len(a), a[9]\n    return n\n",
    );
    assert_eq!((&explained["verdict"], &explained["lines"][0]["line"]), (&"RE".into(), &3.into()));
    project.judge("why p").exits(2).says("name its file");
}

#[test]
fn in_a_file_of_several_tests_it_says_which() {
    needs!(["python3"]);
    let project =
        Project::new("input = [\"t\", \"t tests:\", \"x\"]\nconstraints = [\"1 <= t, x <= 9\"]");
    project.case("1", "4\n1\n2\n5\n3\n", "0\n0\n1\n0\n");
    let source = "for _ in range(int(input())):\n    print(int(int(input()) > 5))\n";
    let test = &explain(&project, "a.py", source)["test"];
    assert_eq!(*test, serde_json::json!({"number": 3, "of": 4, "input": "1\n5\n"}));
}

#[test]
fn a_constant_of_the_statement_mends_and_an_endless_edit_does_not_hold_it_up() {
    needs!(["python3"]);
    let project = Project::empty();
    project.file("page.txt", "Print 2^N modulo 998244353.\n\nConstraints\n1 <= N <= 60\n\nInput\nN\n\nSample Input 1\n40\n\nSample Output 1\n444595123\n");
    project.judge("new p page.txt").exits(0);
    let source =
        "n = int(input())\nx = 1\nwhile n > 0:\n    x = x * 2 % 998244853\n    n -= 1\nprint(x)\n";
    assert_eq!(explain(&project, "a.py", source)["fixes"][0]["after"], "    x = x * 2 % 998244353");
}

#[test]
fn when_interrupted_it_reports_what_it_has() {
    needs!(["python3"]);
    let project = Project::sum("time_limit = \"20s\"");
    // Only a build of edits has this variable, so the failure is known by the time that the file appears.
    project.solution("a.py", "import os, time\nif 'JUDGE_MUTANT' in os.environ:\n    open('started', 'w'); time.sleep(20)\nprint(4)\n");
    let mut command = project.command("why p --time 300s");
    let child = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    project.wait_for_start();
    project.shell(&format!("kill -INT {}", child.id())).exits(0);
    Run::from(child.wait_with_output().unwrap()).exits(130).says("expected  5").says("interrupted");
}
