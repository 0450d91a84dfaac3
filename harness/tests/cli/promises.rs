//! Promises that no input shows by itself: lines on the answer, and rules that nobody wrote down.

use crate::support::*;

const PAIR: &str = "input = [\"a b\"]\nreference = \"ref.py\"\n";
const READ: &str = "a, b = map(int, input().split())\n";

fn project(settings: &str, reference: &str, solution: &str) -> Project {
    let project = Project::new(&format!("{PAIR}{settings}"));
    project.case("1", "2 3\n", "6\n");
    project.solution("ref.py", format!("{READ}{reference}"));
    project.solution("a.py", format!("{READ}{solution}"));
    project
}

#[test]
fn an_input_whose_answer_breaks_a_line_blames_nobody_and_is_no_case() {
    needs!(["python3"]);
    let lines = "constraints = [\"1 <= a, b <= 1000\", \"answer <= 255\"]";
    let project = project(lines, "print(a * b)", "assert a * b < 900\nprint(a * b % 256)");
    project.judge("stress p --trials 2000 --seed 1").exits(0).says("✓ a.py");
    project.judge("gen p --count 8").exits(0);
    project.judge("run p").exits(0);
    project.case("big", "20 20\n", "400\n");
    project.judge("check p").exits(1).says("answer <= 255 (the answer has 400)");
    let project = self::project(lines, "print(a * b)", "print(a * b % 200)");
    let found = project.json("stress p --trials 2000 --seed 1 --no-save");
    let found = found.report()["solutions"][0]["counterexample"].clone();
    assert_eq!((&found["validity"], &found["verdict"]), (&"valid".into(), &"WA".into()));
}

#[test]
fn a_reference_that_wraps_round_does_not_make_an_answer_fit() {
    needs!(["python3", "gcc"]);
    let lines = "constraints = [\"1 <= a, b <= 10^6\", \"-2^31 <= answer < 2^31\"]";
    let project = project(lines, "print(a * b)", "print(a * b)");
    let narrow = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a * b); }";
    project.file("ref.c", narrow);
    project
        .judge("stress solutions/p/a.py --reference ref.c --trials 150 --seed 1")
        .says("no counterexample");
}

#[test]
fn a_find_with_an_ordinary_answer_is_preferred_to_one_where_there_is_none() {
    needs!(["python3"]);
    let lines = "constraints = [\"0 <= a, b <= 50\"]\nunread = [\"An answer exists\"]";
    let project = project(lines, "print(a * b or -1)", "print(a * b + (a > 20))");
    let run = project.json("stress p --trials 1000 --seed 1").exits(1);
    // While a line is unread, shrinking keeps a < b, as the example has it.
    assert_eq!(run.solution("a.py")["counterexample"]["input"], "21 22\n");
}

#[test]
fn a_reference_that_hangs_on_invalid_inputs_drops_them_and_is_reported() {
    needs!(["python3"]);
    let lines =
        "time_limit = \"300ms\"\nconstraints = [\"0 <= a, b <= 50\"]\nunread = [\"a is not 0\"]";
    let project = project(lines, "while a == 0: pass\nprint(a * b)", "print(a * b + (a > 3))");
    let run = project.json("stress p --trials 100 --seed 1").exits(1);
    assert_eq!(run.solution("a.py")["counterexample"]["verdict"], "WA");
    project.solution("a.py", format!("{READ}print(b * a)"));
    project.judge("stress p --trials 12 --seed 1").says("does not finish on some small inputs");
}

#[test]
fn the_validator_that_new_prints_runs_and_vouches_only_once_it_is_filled_in() {
    needs!(["python3"]);
    let project = Project::empty();
    let page = "Input: n = 4\nOutput: 2\nConstraints:\n0 <= n <= 99\nn has a whole root.\n";
    let said = project.pipe(page, "new p -").exits(0).stdout;
    let stub = said.lines().skip_while(|line| !line.contains("def valid"));
    let stub: String = stub.map(|line| format!("{}\n", &line[6..])).collect();
    assert!(stub.contains("    # n has a whole root\n"), "{stub}");
    let settings = project.read("judge.toml").replace("style", "validator = \"valid.py\"\nstyle");
    project.file("judge.toml", settings).file("cases/p/valid.py", &stub);
    project.file("ref.py", "def solution(n):\n    return int(n ** .5)\n");
    project.solution("a.py", "def solution(n):\n    return round(n ** .5)\n");
    let stress = || project.judge("stress p --reference ref.py --trials 500 --seed 1");
    stress().exits(1).says("suspect");
    let (head, _) = stub.rsplit_once("return").unwrap();
    project.file("cases/p/valid.py", format!("{head}return n ** .5 % 1 == 0\n"));
    stress().says("no counterexample");
}
