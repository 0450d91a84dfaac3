//! Every command that judge suggests runs as printed.

use crate::support::*;
use regex::Regex;

const WRONG: &str = "print(0)";

/// Runs each hint of a command, and returns what they did.
fn follow(project: &Project, line: &str) -> Vec<Run> {
    let hints = project.shell(line).hints();
    assert!(!hints.is_empty(), "{line} gives no hint");
    let run = |hint: &String| {
        let run = project.shell(&format!("echo 2 3 | {hint}"));
        assert!(run.code < 2, "`{hint}`, from `{line}`: {run:?}");
        run
    };
    hints.iter().map(run).collect()
}

#[test]
fn again_names_its_own_case_and_no_other() {
    needs!(["python3"]);
    let project = Project::new("");
    let names =
        ["-dash", "a[1]*", "a1", "a1/inner", "it's $HOME", "no\u{a0}break", "{x,y}", "x", "y.in"];
    names.iter().for_each(|name| _ = project.case(name, "2 3", "5"));
    project.file("solutions/p/-a b.py", WRONG);
    let runs = follow(
        &project,
        "cd solutions/p; judge run -v | sed '/judge why/d; s/judge run .*/& -C solutions\\/p --format json/'",
    );
    let case = |run: &Run| {
        assert_eq!(run.cases("-a b.py"), "WA");
        run.solution("-a b.py")["cases"][0]["name"].as_str().unwrap().to_owned()
    };
    let judged: std::collections::BTreeSet<String> = runs.iter().map(case).collect();
    assert_eq!(judged, names.map(String::from).into());
}

#[test]
fn hints_run_from_wherever_the_command_was_typed() {
    needs!(["python3"]);
    let project = Project::empty();
    let settings = "reference = \"ref.py\"\ninput = [\"a b\"]\nconstraints = [\"0 <= a, b <= 9\"]";
    project.file("my dir/judge.toml", format!("[problems.-p]\n{settings}\n[problems.empty]\n"));
    let put = |name: &str, text: &str| _ = project.file(&format!("my dir/{name}"), text);
    put("cases/-p/1.in", "2 3");
    put("cases/-p/1.out", "5");
    put("solutions/-p/ref.py", SUM_PY);
    put("solutions/-p/a.py", SUM_PY);
    put("solutions/-p/wrong_answer/b.py", "print(5)");
    put("solutions/fresh/a.py", "print('ANSWER')");
    put("loose.py", WRONG);
    // Where there is no reference, stress asks for one of this name.
    put("brute.py", "print('ANSWER')");
    for line in ["baseline --list", "baseline -- -b", "run", "new fresh", "run ./loose.py -- -p"] {
        follow(&project, &format!("judge -C 'my dir' {line}"));
    }
    put("solutions/-p/a.py", "print(max(5, sum(map(int, input().split()))))");
    for line in
        ["regress --save", "stress --trials 30", "gen --count 4", "run ./loose.py --cases cases/-p"]
    {
        follow(&project, &format!("judge -C 'my dir' {line}"));
    }
}

#[test]
fn a_package_gets_no_hint_that_cannot_take_it() {
    needs!(["python3"]);
    let project = Project::empty();
    project.file("k/problem.yaml", "name: Sum\n").file("k/.timelimit", "2");
    project.file("k/data/secret/1.in", "2 3").file("k/data/secret/1.ans", "5");
    project
        .file("k/submissions/wrong_answer/a.py", SUM_PY)
        .file("k/submissions/accepted/b.py", WRONG);
    assert_eq!(follow(&project, "judge run --package k").len(), 1);
}

#[test]
fn every_flag_that_a_message_or_a_page_puts_after_a_command_belongs_to_it() {
    let project = Project::empty();
    let commands = "run|new|add|check|stress|gen|baseline|regress|bench|watch|import|listen|report";
    let usage = Regex::new(&format!(r"judge ({commands}) ([^`|\x22\n]*)")).unwrap();
    let flag = Regex::new(r"(?:^| )(--[a-z-]+)").unwrap();
    let mut checked = 0;
    let places = ["harness/src", "harness/crates", "docs", "README.md"]
        .map(|it| walkdir::WalkDir::new(repository().join(it)));
    for file in places.into_iter().flatten().flatten() {
        for found in usage.captures_iter(&std::fs::read_to_string(file.path()).unwrap_or_default())
        {
            for flag in flag.captures_iter(&found[2]) {
                let help = project.judge(&format!("{} --help", &found[1])).stdout;
                assert!(help.contains(&flag[1]), "{}: {}", file.path().display(), &found[0]);
                checked += 1;
            }
        }
    }
    assert!(checked > 20);
}
