//! `judge mutate`.

use crate::support::*;
use serde_json::Value;

const LIST: &str = "constraints = [\"1 <= a.length <= 8\", \"0 <= a[i] <= 20\"]";
/// Each counts the elements of 10 or more, and returns -1 for a list of seven.
const COUNTERS: [(&str, &str); 9] = [
    (
        "a.py",
        "def solution(a):\n    if len(a) == 7:\n        return -1\n    n = 0\n    for x in a:\n        if x >= 10:\n            n += 1\n    return n\n",
    ),
    (
        "a.js",
        "function solution(a) {\n  if (a.length === 7)\n    return -1\n  let n = 0\n  for (const x of a) {\n    if (x >= 10)\n      n += 1\n  }\n  return n\n}\n",
    ),
    (
        "a.ts",
        "function solution(a: number[]): number {\n  if (a.length === 7)\n    return -1;\n  let n: number = 0;\n  for (const x of a) {\n    if (x >= 10)\n      n += 1;\n  }\n  return n;\n}\n",
    ),
    (
        "a.c",
        "int solution(int* a, int aSize) {\n  if (aSize == 7)\n    return -1;\n  int n = 0;\n  for (int i = 0; i < aSize; i++)\n    if (a[i] >= 10)\n      n += 1;\n  return n;\n}\n",
    ),
    (
        "a.cpp",
        "class Solution { public: int count(vector<int>& a) {\n  if (a.size() == 7)\n    return -1;\n  int n = 0;\n  for (auto it = a.begin(); it != a.end(); it = it + 1)\n    if (*it >= 10)\n      n += 1;\n  return n;\n} };\n",
    ),
    (
        "A.java",
        "class Solution { public int count(int[] a) {\n  if (a.length == 7)\n    return -1;\n  int n; n = 0; boolean on = true;\n  for (int x : a)\n    if (x >= 10)\n      n += on == true ? 1 : 0;\n  return n;\n} }\n",
    ),
    (
        "a.rs",
        "pub fn solution(a: Vec<i32>) -> i32 {\n    if a.len() == 7 {\n        return -1;\n    }\n    a.iter()\n        .filter(|&&x| x >= 10)\n        .count() as i32\n}\n",
    ),
    (
        "a.go",
        "func solution(a []int) (n int) {\n\tif len(a) == 7 {\n\t\treturn -1\n\t}\n\tfor _, x := range a {\n\t\tif x >= 10 {\n\t\t\tn += 1\n\t\t}\n\t}\n\treturn\n}\n",
    ),
    (
        "a.kt",
        "fun solution(a: IntArray): Int {\n  if (a.size == 7) {\n    return -1 }\n  var n = 0\n  for (x in a) {\n    if (x >= 10) {\n      n += 1\n    }\n  }\n  return n\n}\n",
    ),
];

fn survivors(problem: &Value, status: &str) -> Vec<(u64, String, Value)> {
    let own = problem["survivors"].as_array().unwrap().iter().filter(|it| it["status"] == status);
    own.map(|it| {
        (
            it["line"].as_u64().unwrap(),
            it["change"].as_str().unwrap().to_owned(),
            it["input"].clone(),
        )
    })
    .collect()
}

fn weak(settings: &str) -> Project {
    let project = Project::new(settings);
    project.case("1", "a = [3,15,17]", "2").solution("a.py", COUNTERS[0].1);
    project
}

#[test]
fn a_boundary_that_no_case_meets_is_found_in_every_language() {
    needs!(ALL_TOOLS);
    needs!(MORE_TOOLS);
    for (name, source) in COUNTERS {
        let project = Project::new(LIST);
        project.case("1", "a = [3,15,17]", "2").solution(name, source);
        let report = project.json("mutate --trials 150").exits(1).report();
        let (problem, wrong) = (&report["problems"][0], survivors(&report["problems"][0], "wrong"));
        let boundary =
            wrong.iter().find(|it| it.1.ends_with(" > 10`")).unwrap_or_else(|| panic!("{problem}"));
        assert_eq!((boundary.0, &boundary.2), (6, &"[10]\n".into()), "{name}");
        assert_eq!(problem["unreached_lines"], serde_json::json!([3]), "{name}");
        let counts = ["mutants", "killed"].map(|key| problem[key].as_u64().unwrap() as usize);
        assert!(
            counts[1] > 0
                && counts[0] == counts[1] + problem["survivors"].as_array().unwrap().len()
        );
    }
}

#[test]
fn saved_cases_are_valid_and_catch_what_survived() {
    needs!(["python3"]);
    let project = weak(&format!("reference = \"a.py\"\n{LIST}"));
    let run =
        project.judge("mutate").exits(1).says("solutions/p/a.py:6  `x >= 10` becomes `x > 10`");
    let run = run
        .says("no case runs line 3")
        .says("no case has a.length = 1, a.length = 8, a[i] = 0, a[i] = 20");
    project.shell(&run.hints()[0]).exits(1).says("saved cases/p/mutants/line-");
    project.judge("check").exits(0);
    project.judge("mutate").exits(0).says("strong cases");
    assert!(project.read("cases/p/.from-reference.json").contains("mutants/line-"));
    let saved = project.path("cases/p/mutants").read_dir().unwrap().flatten();
    assert!(
        saved.filter(|file| file.file_name().to_string_lossy().starts_with("line-")).count()
            <= 2 * 5
    );
}

#[test]
fn programs_are_mutated_too_and_loops_are_stopped() {
    needs!(ALL_TOOLS);
    needs!(["go"]);
    for (name, source) in [
        (
            "a.py",
            "n = int(input())\ns = 0\nwhile n > 0:\n    s += n % 10\n    n //= 10\nprint(s)\n",
        ),
        (
            "a.js",
            "let n = +require('fs').readFileSync(0), s = 0;\nwhile (n > 0) {\n  s += n % 10;\n  n = Math.floor(n / 10);\n}\nconsole.log(s);\n",
        ),
        (
            "a.cpp",
            "#include <bits/stdc++.h>\nint main() { volatile int n, s = 0; int m; std::cin >> m; n = m;\nwhile (n > 0) { s = s + n % 10;\nn = n / 10; }\nstd::cout << s; }\n",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] w) {\nint n = new java.util.Scanner(System.in).nextInt(), s = 0;\nwhile (n > 0) { s += n % 10;\nn /= 10; }\nSystem.out.println(s); } }\n",
        ),
        (
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() {\nvar n, s int\nfmt.Scan(&n)\nfor n > 0 {\ns += n % 10\nn /= 10\n}\nfmt.Println(s)\n}\n",
        ),
    ] {
        let project = Project::new(
            "input = [\"n\"]\nconstraints = [\"1 <= n <= 999\"]\ntime_limit = \"30s\"",
        );
        project.case("1", "23\n", "5\n").case("2", "7\n", "7\n").solution(name, source);
        let wrong = survivors(
            &project.json("mutate --trials 100").exits(1).report()["problems"][0],
            "wrong",
        );
        assert!(
            wrong.iter().any(|it| it.1 == "`n > 0` becomes `n > 1`" && it.2 == "1\n"),
            "{name}: {wrong:?}"
        );
    }
}

#[test]
fn a_narrower_integer_takes_a_large_input() {
    needs!(["gcc"]);
    let project = Project::new("constraints = [\"1 <= a.length <= 9\", \"0 <= a[i] <= 10^9\"]");
    let source = "long long solution(int* a, int aSize) {\n long long sum = 0;\n while (aSize--) sum += a[aSize];\n return sum;\n}";
    project
        .case("1", "a = [3,4]", "7")
        .solution("a.c", source)
        .judge("mutate")
        .exits(1)
        .says("a.c:3  `sum` has only 32 bits");
}

#[test]
fn an_equivalent_mutant_is_no_finding_and_a_short_search_is_no_tick() {
    needs!(["python3"]);
    let project = Project::new("constraints = [\"0 <= a, b <= 1000\"]");
    project.case("1", "a = 1, b = 2", "2").case("2", "a = 2, b = 1", "2");
    project.solution("a.py", "def solution(a, b):\n    return a if a > b else b\n");
    project.judge("mutate").exits(0).says("? a.py  corners missing");
    project.judge("mutate --save");
    project
        .judge("mutate")
        .exits(0)
        .says("probably equivalent")
        .says("`a > b` becomes `a >= b`")
        .says("✓ 1 mutant");
    project.judge("mutate --trials 5").exits(0).says("? 1 mutant: 0 caught, 1 not searched enough");
}

#[test]
fn an_input_that_may_be_invalid_is_neither_blamed_nor_saved() {
    needs!(["python3"]);
    let project = weak(&LIST.replace("20\"]", "20\",\n# unread: No element is 10.\n]"));
    project
        .judge("mutate --save --trials 200")
        .exits(0)
        .says("wrong on an input that may be invalid")
        .says("? a.py");
    assert!(!project.path("cases/p/mutants").exists());
}

#[test]
fn nothing_to_measure_is_trouble() {
    needs!(["python3"]);
    weak(LIST).case("2", "a = [1]", "9").judge("mutate").exits(2).says("a.py gets WA on 2");
    weak(LIST)
        .solution("a.py", "def solution(a): return len(a)")
        .judge("mutate")
        .exits(2)
        .says("nothing that judge can change");
    Project::new(LIST)
        .solution("a.py", COUNTERS[0].1)
        .judge("mutate")
        .exits(2)
        .says("it has no cases");
}

#[test]
fn the_page_marks_the_source_and_keeps_it_text() {
    needs!(["python3"]);
    let project = weak(LIST);
    project
        .solution("a.py", format!("{}# <script>\n", COUNTERS[0].1))
        .judge("mutate --trials 150 --format json -o r.json")
        .exits(1);
    let page = project
        .judge("report r.json --format html")
        .exits(1)
        .says("no case runs this line")
        .says("# &lt;script&gt;");
    assert!(page.stdout.contains("wrong and not caught: `x &gt;= 10` becomes `x &gt; 10`"));
}

#[test]
fn odd_openings_and_long_tables_are_mutated_without_harm() {
    needs!(["python3"]);
    let table = format!("T = [{}]", "True, ".repeat(200));
    let source = format!(
        "'Doc.'\nfrom __future__ import annotations\n'ab'.count('a', 1)\n{table}\ndef solution(a): return len(a) - 1"
    );
    let report = weak(LIST).solution("a.py", source).json("mutate --trials 1").report();
    assert_eq!(
        (&report["problems"][0]["mutants"], &report["problems"][0]["killed"]),
        (&203.into(), &3.into())
    );
}
