//! Stress with no reference, and the cheap ways to give it one.

use crate::support::*;

const PAIR: &str = "input = [\"a b\"]\nconstraints = [\"0 <= a, b <= 2 * 10^9\"]";

/// With a switch, a loop, a handler and an object under construction, whose offsets all move.
const JAVA: &str = "public class Main { public static void main(String[] w) {
var in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt(), zero = 0;
for (int i = 0; i < 3; i++) switch (i + 1) { case 1: zero += i * 2; break; case 2: case 3: zero -= zero; break; default: zero++; }
switch (zero * 1000) { case 0: break; case 1000: case 9000: zero = 5; }
try { zero = 1 / (zero + zero); } catch (ArithmeticException e) { zero = zero * 7; }
var text = new StringBuilder(zero + 1 > 0 ? \"\" : \"?\");
System.out.println(text.append(a + b + zero)); } }";

#[test]
fn an_overflow_on_the_jvm_is_shown_with_its_line_and_is_undecided() {
    needs!(["javac", "python3", "kotlinc"]);
    let kotlin =
        "fun main() {\nval (a, b) = readln().split(\" \").map { it.toInt() }\nprintln(a + b)\n}\n";
    for (name, source, line) in [("Main.java", JAVA, 7), ("a.kt", kotlin, 3)] {
        let project = Project::sum(PAIR);
        project.solution(name, source);
        project.judge(&format!("run solutions/p/{name} --sanitize")).exits(0);
        let run = project.json(&format!("stress solutions/p/{name} --trials 200")).exits(1);
        let found = run.solution(name);
        assert_eq!(found["undecided"], "suspected", "{found}");
        assert!(
            found["counterexample"]["message"]
                .as_str()
                .unwrap()
                .contains(&format!("overflow at {name}:{line}")),
            "{found}"
        );
        assert!(!project.path("cases/p/found").exists());
    }
}

#[test]
fn the_head_that_stress_prints_is_a_reference_and_debug_takes_the_unsaved_find() {
    needs!(["python3"]);
    let project = Project::sum(PAIR);
    project.solution("a.py", "a, b = map(int, input().split())\nprint(a + b + (a == 1))\n");
    let run = project.judge("stress p --trials 50").exits(2).says("It could check for crashes");
    let run = run.says("in brute.py  def solve(a, b):");
    project.file("brute.py", "def solve(a, b):\n    return a + b\n");
    project.shell(&format!("{} --no-save", run.hints()[0])).exits(1).says("1 0");
    project
        .judge("debug p")
        .exits(0)
        .says("the last find")
        .says("input     1 0")
        .says("expected  1");
    project.solution("a.py", SUM_PY);
    project.judge("debug p").exits(0).says("input     2 3");
    project.file("brute.py", "def solve(a, c):\n    return a\n");
    project
        .judge("stress p --reference brute.py")
        .exits(2)
        .says("`c` is no variable of the input; use any of a, b");
}

#[test]
fn solve_gets_the_variables_of_every_kind_of_layout() {
    needs!(["python3"]);
    for (layout, input, solve, answer) in [
        (
            r#""t", "t tests:", "n", "a[n]""#,
            "2\n1\n4\n2\n5 6\n",
            "(a):\n  return list(accumulate(a))",
            "4\n5 11\n",
        ),
        (
            r#""n m", "g[n][m]", "n-1 lines: u v""#,
            "2 1\n3\n4\n5 6\n",
            "(g, u, v):\n  return g + [u + v]",
            "3\n4\n5 6\n",
        ),
        (
            r#""n", "n lines: k a[k]""#,
            "2\n1 7\n2 8 9\n",
            "(k, a):\n  print(k, a)",
            "[1, 2] [[7], [8, 9]]\n",
        ),
        (
            r#""q", 'q lines: op="I" x or "D"'"#,
            "2\nI 4\nD\n",
            "(op, x):\n  print(op, x)",
            "['I', 'D'] [4, None]\n",
        ),
        (
            r#""n", "n lines: d[n-1-i]", "range:double""#,
            "3\n1 2\n3\n\n0.5\n",
            "(d, range_):\n  print(d, range_)",
            "[[1, 2], [3], []] 0.5\n",
        ),
        (
            r#"'t tests until ".":', "s:line""#,
            "a b\nc\n.\n",
            "(s):\n  return ' ' in s",
            "Yes\nNo\n",
        ),
        (
            r#""n", "a[2^n]", "m lines until end: x""#,
            "1\n4 5\n6\n7\n",
            "(a, m, x):\n  return a + [m] + x",
            "4 5 2 6 7\n",
        ),
    ] {
        let project = Project::new(&format!("input = [{layout}]\nreference = \"b.py\""));
        project.case("1", input, answer).solution("b.py", format!("def solve{solve}\n"));
        project.judge("run").exits(0).says("AC");
    }
}

#[test]
fn only_a_reference_may_leave_the_reading_to_judge() {
    needs!(["python3"]);
    let project = Project::sum(&format!("style = \"stdio\"\n{PAIR}"));
    project.judges("", &[("a.py", "def solve(a, b):\n    return a + b\n", "WA", "no output")]);
}

#[test]
fn a_checker_judges_alone_only_if_it_does_not_use_the_answer() {
    needs!(["python3"]);
    let project =
        Project::new("input = [\"n\"]\nconstraints = [\"2 <= n <= 99\"]\nchecker = \"check.py\"");
    project.case("1", "4\n", "1 3\n").solution("a.py", "n = int(input())\nprint(n // 2, n // 2)\n");
    let sums = "return sum(map(int, output.split())) == int(input)";
    project.file(
        "cases/p/check.py",
        format!("def check(input, output, answer):\n    assert answer\n    {sums}\n"),
    );
    project.judge("stress p --trials 20").exits(2).says("nothing was compared");
    for head in ["input, output, answer", "input, output"] {
        project.file("cases/p/check.py", format!("def check({head}):\n    # answer\n    {sums}\n"));
        let found = project.json("stress p --no-save").exits(1).solution("a.py");
        assert_eq!(
            (&found["counterexample"]["input"], &found["outcome"]),
            (&"3\n".into(), &"failed".into())
        );
    }
    project.judge("stress p").exits(1).says("saved");
    project.judge("run").exits(1);
    project.solution("a.py", "print(1, int(input()) - 1)\n");
    project.judge("run p").exits(0);
    project.judge("stress p --trials 120").exits(0).says("the checker judged alone");
}
