//! What a search does beyond random inputs: warm programs, guidance, checked builds and slow shapes.

use crate::support::*;

const PAIR: &str = "input = [\"a b\"]\nconstraints = [\"0 <= a, b <= 10^9\"]";

/// `BUG` stands for 0 in a right program.
const PROGRAMS: [(&str, &str); 14] = [
    ("open.py", "a, b = map(int, open(0).read().split())\nprint(a + b + BUG)\nexit()"),
    (
        "raw.py",
        "import os, atexit\na, b = map(int, os.read(0, 99).split())\natexit.register(lambda: os.write(1, b'%d' % (a + b + BUG)))",
    ),
    (
        "deep.py",
        "import sys, threading\ndef main():\n    a, b = map(int, input().split())\n    print(a + b + BUG)\n    sys.stdout.close()\nthreading.stack_size(1 << 26)\nthreading.Thread(target=main).start()",
    ),
    (
        "mapped.py",
        "import mmap\na, b = map(int, mmap.mmap(0, 0, prot=mmap.PROT_READ).read().split())\nprint(a + b + BUG)",
    ),
    (
        "keeps.py",
        "import math\nmath.runs = getattr(math, 'runs', -1) + 1\na, b = map(int, input().split())\nprint(a + b + math.runs + BUG)",
    ),
    (
        "exits/Main.java",
        "public class Main { static long sum; public static void main(String[] x) { var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong(); sum += a + b + BUG; System.out.println(sum); System.out.close(); System.exit(0); } }",
    ),
    (
        "thread/Main.java",
        "public class Main { public static void main(String[] x) { new Thread(null, () -> { var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong(); System.out.println(a + b + BUG); }, \"\", 1 << 26).start(); } }",
    ),
    (
        "descriptor/Main.java",
        "import java.io.*;\npublic class Main { public static void main(String[] x) { var in = new java.util.Scanner(new FileInputStream(FileDescriptor.in)); long a = in.nextLong(), b = in.nextLong(); new PrintStream(new FileOutputStream(FileDescriptor.out)).println(a + b + BUG); } }",
    ),
    (
        "early.cpp",
        "#include <iostream>\nlong a, b, sum = (std::cin >> a >> b, a + b);\nstruct Last { ~Last() { std::cout << sum + BUG; } } last;\nint main() {}",
    ),
    (
        "closes.c",
        "#include <stdio.h>\n#include <stdlib.h>\nlong a, b, sum; int main() { scanf(\"%ld %ld\", &a, &b); fclose(stdin); printf(\"%ld\", sum += a + b + BUG); exit(0); }",
    ),
    (
        "exits.rs",
        "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); let v: Vec<i64> = line.split(' ').map(|x| x.parse().unwrap()).collect(); let (a, b) = (v[0], v[1]); println!(\"{}\", a + b + BUG); std::process::exit(0) }",
    ),
    (
        "file.js",
        "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);\nconsole.log(a + b + BUG);",
    ),
    (
        "lines.js",
        "require('readline').createInterface({ input: process.stdin }).on('line', line => { const [a, b] = line.split(' ').map(Number); globalThis.sum = (globalThis.sum || 0) + a + b + BUG; }).on('close', () => { process.stdout.write(String(sum)); process.exit(0); });",
    ),
    (
        "plain.c",
        "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\", a + b + BUG); }",
    ),
];

fn with_bug(bug: impl Fn(&str) -> &'static str) -> Project {
    let project = Project::sum(&format!("reference = \"ref.c\"\n{PAIR}"));
    project.solution("ref.c", SUM_C);
    PROGRAMS
        .iter()
        .for_each(|(name, source)| _ = project.solution(name, source.replace("BUG", bug(name))));
    project
}

#[test]
fn a_program_is_judged_alike_whatever_it_does_with_its_streams() {
    needs!(ALL_TOOLS);
    with_bug(|_| "0")
        .json("stress --seed 1 --trials 110")
        .exits(0)
        .gives(PROGRAMS.map(|(name, _)| (name, "AC", "")));
    let run = with_bug(|_| "(a & b & 1)").json("stress --seed 1 --trials 110 --no-save").exits(1);
    for (name, _) in PROGRAMS {
        assert_eq!(run.solution(name)["counterexample"]["input"], "1 1\n", "{name}");
    }
}

/// Only values that go up and down by turns make the count that large.
#[test]
fn the_shape_with_the_greatest_answer_is_tried_at_the_largest_size() {
    needs!(["python3"]);
    let source = "def solution(a):
    total = run = 0
    for x, y, z in zip(a, a[1:], a[2:]):
        run = run + 1 if (y - x) * (z - y) < 0 else 0
        total += run
    return total";
    let project = Project::new(
        "reference = \"ref.py\"\nsignature = \"solution(a: int[]) -> long\"\nconstraints = [\"3 <= a.length <= 3000\", \"1 <= a[i] <= 10^9\"]",
    );
    project.solution("ref.py", source).solution("a.py", format!("{source} % 2**22"));
    project.json("stress --seed 1 --trials 32 --no-save").exits(1).gives([("a.py", "WA", "")]);
}

/// No literal says what `a` must be, so only the comparison's operands lead there.
#[test]
fn a_comparison_that_chance_never_flips_is_flipped() {
    needs!(["gcc", "g++", "rustc", "python3", "javac"]);
    let sources = [
        (
            "a.c",
            "long solution(long a, long b) { volatile long c = b / 1000 * 777; if (b > 5000000 && a - 1234 == c) return 0; return a + b; }",
        ),
        (
            "a.cpp",
            "long long solution(long long a, long long b) { volatile long c = b / 1000 * 777; if (b > 5000000 && a - 1234 == c) return 0; return a + b; }",
        ),
        (
            "a.rs",
            "pub fn solution(a: i64, b: i64) -> i64 { if b > 5000000 && std::hint::black_box(a - 1234) == b / 1000 * 777 { 0 } else { a + b } }",
        ),
        (
            "a.py",
            "def solution(a, b):\n    return 0 if b > 5000000 and a - 1234 == b // 1000 * 777 else a + b",
        ),
        (
            "A.java",
            "class Solution { long solution(long a, long b) { return b > 5000000 && a - 1234 == b / 1000 * 777 ? 0 : a + b; } }",
        ),
        ("a.js", "function solution(a, b) { return a === 31415926 ? 0 : a + b; }"),
    ];
    for (name, source) in sources {
        let project = Project::new(
            "reference = \"ref.py\"\nsignature = \"solution(a: long, b: long) -> long\"\nconstraints = [\"0 <= a, b <= 10^9\"]",
        );
        project.solution("ref.py", "def solution(a, b): return a + b").solution(name, source);
        project.json("stress --seed 1 --trials 30000 --no-save").exits(1).gives([(name, "WA", "")]);
    }
}

#[test]
fn a_guided_find_is_the_same_for_any_number_of_jobs() {
    needs!(["python3"]);
    let project = Project::sum(&format!("reference = \"ref.py\"\n{PAIR}"));
    project.solution("ref.py", SUM_PY);
    project.solution(
        "a.py",
        "a, b = map(int, input().split())\nprint(a + b + (b > 9999 and a - 4321 == b // 5000))",
    );
    let report = |jobs| {
        timeless(
            project
                .json(&format!("stress --seed 5 --trials 20000 --no-save -j {jobs}"))
                .exits(1)
                .report(),
        )
    };
    assert_eq!(report(1), report(3));
}

fn with_list(name: &str, source: &str) -> Project {
    let project = Project::new(
        "reference = \"ref.py\"\nconstraints = [\"1 <= a.length <= 50\", \"1 <= a[i] <= 10^9\"]",
    );
    project
        .case("1", "[4,4]", "1")
        .solution("ref.py", "def solution(a): return len(set(a))")
        .solution(name, source);
    project
}

#[test]
fn an_error_that_only_a_checked_build_shows_is_reported_as_that() {
    needs!(["g++", "python3"]);
    let source = "int solution(vector<int> a) { vector<int> v; v.reserve(2); v[1] = 0; return set<int>(a.begin(), a.end()).size() + v[1]; }";
    let project = with_list("a.cpp", source);
    let run = project.judge("stress --trials 120").exits(1).says("only the checked build fails");
    project.judge("run").exits(0);
    project.shell(&run.hints().into_iter().find(|it| it.contains("--sanitize")).unwrap()).exits(1);
}

#[test]
fn an_overflow_counts_only_where_it_changes_the_answer() {
    needs!(["gcc", "rustc", "python3"]);
    let project = Project::new(
        "reference = \"ref.py\"\nconstraints = [\"1 <= a.length <= 12\", \"1 <= a[i] <= 9\"]",
    );
    project
        .case("1", "[2,1]", "3")
        .solution("ref.py", "def solution(a):\n    return int(''.join(map(str, a))) % 9 or 9");
    let digits = |result: &str| {
        format!(
            "int solution(int* a, int n) {{ volatile int x = 0; int sum = 0;\n for (int i = 0; i < n; i++) {{ sum += a[i];\n x = x * 10 + a[i]; }}\n return ({result} - 1) % 9 + 1; }}"
        )
    };
    project.solution("unused.c", digits("sum")).solution("used.c", digits("x"));
    project.solution("hash.rs", "pub fn solution(a: Vec<i32>) -> i32 { std::hint::black_box(a.iter().fold(0, |h, x| h * 31 + x)); (a.iter().sum::<i32>() - 1) % 9 + 1 }");
    // The checked builds do stop, so it is the answer that excuses them.
    project.case("long", "[9,9,9,9,9,9,9,9,9,9,9]", "9");
    project
        .json("run --sanitize")
        .gives(["unused.c", "used.c", "hash.rs"].map(|name| (name, "RE", "overflow")));
    project.json("stress --trials 400 --no-save").exits(1).gives([
        ("unused.c", "AC", ""),
        ("hash.rs", "AC", ""),
        ("used.c", "WA", ""),
    ]);
}

/// It fails by its count of steps, so that the test needs no clock.
#[test]
fn the_shape_that_takes_the_most_steps_is_tried_at_the_largest_size() {
    needs!(["python3"]);
    let project = Project::new(
        "reference = \"ref.py\"\nconstraints = [\"2 <= a.length <= 3000\", \"0 <= a[i] <= 10^9\", \"1 <= k <= a.length\", \"0 <= t <= 10^9\"]",
    );
    project.case("1", "[1,2]\n1\n5", "0").solution("ref.py", "def solution(a, k, t): return 0");
    let source = "def solution(a, k, t):\n    steps = 0\n    for i in range(len(a)):\n        for j in range(max(0, i - k), i):\n            steps += 1\n            assert steps < 100 * len(a) + 1500000\n            if abs(a[i] - a[j]) <= t: return 0\n    return 0";
    let run =
        project.solution("a.py", source).json("stress --seed 1 --trials 150 --no-save").exits(1);
    run.gives([("a.py", "RE", "")]);
}

#[test]
fn a_time_out_that_pypy_may_not_have_hides_no_wrong_answer() {
    needs!(["python3", "gcc"]);
    let project = Project::sum(&format!(
        "reference = \"ref.c\"\ntime_limit = \"100ms\"\nsite = \"atcoder\"\n{PAIR}"
    ));
    let source =
        "a, b = map(int, input().split())\nwhile a == b == 7: pass\nprint(a + b + (a > 1000))";
    project.solution("ref.c", SUM_C).solution("a.py", source);
    project.json("stress --seed 1 --trials 400 --no-save").exits(1).gives([("a.py", "WA", "")]);
}

#[test]
fn a_suite_has_small_cases_with_the_rare_answer() {
    needs!(["python3"]);
    let project = Project::new(
        "reference = \"ref.py\"\ninput = [\"n\", \"a[n]\"]\nconstraints = [\"1 <= n <= 50\", \"1 <= a[i] <= 100\"]",
    );
    let source = "input()\nprint('Yes' if sum(map(int, input().split())) % 9 == 7 else 'No')";
    project.solution("ref.py", source).judge("gen --seed 1").exits(0);
    let answer = |number| {
        std::fs::read_to_string(project.path(&format!("cases/p/generated/varied-{number}.out")))
    };
    let answers: Vec<String> = (9..=24).flat_map(answer).collect();
    let rare = answers.iter().filter(|answer| *answer == "Yes\n").count();
    assert!(rare >= 6 && answers.len() - rare >= 6, "{answers:?}");
}

#[test]
fn a_time_out_of_cpython_is_a_suspicion_where_the_site_offers_pypy() {
    needs!(["python3", "gcc"]);
    for (site, is_saved) in [("", true), ("site = \"atcoder\"", false)] {
        let project =
            Project::sum(&format!("reference = \"ref.c\"\ntime_limit = \"100ms\"\n{site}\n{PAIR}"));
        project.solution("ref.c", SUM_C).solution(
            "a.py",
            "a, b = map(int, input().split())\nwhile max(a, b) > 9: pass\nprint(a + b)",
        );
        let found = project.json("stress --seed 1 --trials 200").exits(1).solution("a.py");
        assert_eq!(
            (&found["conclusive"], found["counterexample"]["saved"].is_string()),
            (&is_saved.into(), is_saved)
        );
    }
}

#[test]
fn a_search_of_a_few_words_from_a_list_is_conclusive() {
    needs!(["python3"]);
    let project = Project::new(
        "reference = \"ref.py\"\ninput = [\"S[3]:string\"]\nconstraints = ['S[i] in {\"R\", \"G\", \"B\"}']",
    );
    project.solution("ref.py", "print(input().count('R'))");
    project.solution("a.py", "print(input().split().count('R'))");
    project
        .judge("stress p --trials 200 --seed 1")
        .exits(0)
        .says("27 tiny inputs, then 173 more\n");
}
