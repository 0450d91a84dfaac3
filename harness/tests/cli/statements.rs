//! `judge new`. What each wording reads as is tested in the statement crate.

use crate::support::*;

const LEETCODE: &str = "Return the positions of the pair in any order.\n\nExample 1:\n\nInput: nums = [4,1,6], goal = 7\nOutput: [1,2]\nExplanation: 1 + 6.\nExample 2:\n\nInput:\u{a0}nums = [2,2], goal = 4\u{200b}\nOutput: [0,1]\nThe only pair.\n\nConstraints:\n\n2 <= nums.length <= 104\n-231 <= nums[i] <= 231 - 1\n0 <= goal <= 100\nExactly one pair fits.\n\nFollow-up: Be quick.";

fn new(statement: impl AsRef<[u8]>, flags: &str) -> (Project, Run) {
    let project = Project::empty();
    let run = project
        .file("page.txt", statement)
        .judge(&format!("new p --statement page.txt {flags}"))
        .exits(0);
    (project, run)
}

#[test]
fn a_plain_paste_becomes_a_project() {
    let (project, run) = new(LEETCODE, "");
    run.says("104 as 10^4, 231 as 2^31")
        .says("not read     Exactly one pair fits\n")
        .says("judge run p");
    let settings = "[problems.p]\nstyle = \"function\"\nparameters = [\"nums\", \"goal\"]\nsite = \"leetcode\"\ncompare = \"unordered\"\nconstraints = [\n  \"2 <= nums.length <= 10^4\",\n  \"-2^31 <= nums[i] <= 2^31 - 1\",\n  \"0 <= goal <= 100\",\n]\nunread = [\n  \"Exactly one pair fits\",\n]\n";
    assert_eq!(project.read("judge.toml"), settings);
    assert_eq!(
        [project.read("cases/p/examples/2.in"), project.read("cases/p/examples/2.out")],
        ["nums = [2,2]\ngoal = 4\n", "[0,1]\n"]
    );
    project.judge("check").exits(0);
    let windows: Vec<u8> = format!("\u{feff}{}", LEETCODE.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(new(windows, "").0.read("judge.toml"), settings);
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::new("# mine\ntime_limit = \"1s\"");
    let own = project.read("judge.toml");
    project.case("examples/1", "mine", "mine").file("page.txt", LEETCODE);
    project.judge("new p --statement page.txt").exits(0);
    let before = project.read("judge.toml");
    assert!(before.starts_with(&own) && before.contains("constraints"), "{before}");
    project.judge("new 'q r' --statement page.txt").exits(0);
    assert_eq!(project.read("cases/p/examples/1.in"), "mine");
    assert!(project.read("judge.toml").starts_with(&format!("{before}\n[problems.\"q r\"]")));
    project.judge("new ../q").exits(2);
    project.pipe("no examples", "new s --statement -").exits(2).says("no example was found");
}

#[test]
fn every_starter_builds_and_runs() {
    needs!(ALL_TOOLS);
    let (project, _) = new(LEETCODE, "");
    for language in ["rust", "java", "python", "cpp", "c", "js"] {
        project.judge(&format!("new p --statement page.txt --lang {language}")).exits(0);
    }
    project.json("run").gives(
        ["attempt.rs", "attempt.java", "attempt.py", "attempt.cpp", "attempt.c", "attempt.js"]
            .map(|name| (name, "WA", "")),
    );
}

#[test]
fn what_the_description_promises_or_permits_is_not_lost() {
    let (project, run) = new(
        "You may assume that one value is in the majority. You may assume that you have time.\n\
         Example 1:\nInput: a = [1]\nOutput: 1\nExplanation: 0 is also a valid answer.",
        "",
    );
    run.says("not read     You may assume that one value is in the majority\n  generated")
        .says("fill in cases/p/check.py")
        .says("def valid(a):");
    assert!(project.read("judge.toml").contains("checker = \"check.py\""));
}

#[test]
fn a_class_without_its_list_of_methods_gives_a_project_that_loads() {
    needs!(["python3"]);
    let (project, run) = new(
        "Design a board of notices.\nExample 1:\nInput\n[\"Board\",\"pin\",\"top\"]\n[[],[1,5],[]]\n\
         Output\n[null,null,5]\nConstraints:\nAll the pins have unique IDs.\nAt most 30 calls will be made.",
        "",
    );
    run.says("not read     All the pins have unique IDs");
    let source = "class Board:\n def pin(self, user, notice): self.last = notice\n \
        def top(self): return getattr(self, 'last', 0)";
    project.solution("a.py", source).judge("check").exits(0);
    project.json("run").exits(0).gives([("a.py", "AC", "")]);
}

#[test]
fn the_advice_runs_as_it_is_printed() {
    needs!(["python3"]);
    let (project, run) = new(
        "Constraints\n1 <= Q, x, c <= 9\nThe total of x is modest.\nInput\n\
         The first line contains an integer Q. Each of the next Q lines contains a query:\n\
         1 x: add x.\n2 x c: take c of x.\nOutput\nPrint the size.\n\
         Sample Input 1\n2\n1 5\n2 5 1\nSample Output 1\n0\n",
        "",
    );
    let between = |start: &str, end: char| {
        let (_, rest) = run.stdout.split_once(start).expect(&run.stdout);
        rest.split(end).next().unwrap()
    };
    let (constraint, head) =
        (between("a constraint like ", '\n'), between("fill in\n", '\n').trim());
    assert_eq!([constraint, head], ["\"sum(x) <= 100000\"", "def valid(Q, kind, x, c):"]);
    let advised = format!("validator = \"valid.py\"\nconstraints = [{constraint},");
    project.file("judge.toml", project.read("judge.toml").replace("constraints = [", &advised));
    project.file("cases/p/valid.py", format!("{head} return Q > 1")).judge("check").exits(0);
    project.case("short", "1\n1 5\n", "1").judge("check").exits(1).says("valid.py");
}

#[test]
fn an_interactive_task_asks_for_an_interactor() {
    let (project, run) =
        new("This is an interactive task.\nSample Input 1\n3\nSample Output 1\n? 1", "");
    run.says("needs an interactor");
    assert!(!project.path("cases/p/examples/1.in").exists());
}
