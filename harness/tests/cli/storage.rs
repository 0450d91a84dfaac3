//! What judge stores stays whole beside another judge, under SIGKILL and on a damaged disk.

use crate::support::*;
use std::process::Stdio;

const ARRAYS: &str =
    "reference = \"ref.py\"\nconstraints = [\"1 <= a.length <= 9\", \"1 <= a[i] <= 50\"]";
const DROPS_REPEATS: &str = "def solution(a): return sum(set(a))";

fn arrays() -> Project {
    let project = Project::new(ARRAYS);
    project.case("1", "[1,2]", "3").solution("ref.py", "def solution(a): return sum(a)");
    project
}

/// Every file below `cases/`, hidden ones too, with its content.
fn stored(project: &Project) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(project.path("cases")).sort_by_file_name().into_iter().flatten();
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(project.path("")).ok()?.display().to_string();
        Some((name, std::fs::read_to_string(&path).ok()?))
    };
    files.filter_map(|entry| read(entry.into_path())).collect()
}

fn together(project: &Project, lines: impl Iterator<Item = String>) {
    let start = |line: String| {
        project.command(&line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in lines.map(start).collect::<Vec<_>>() {
        Run::from(child.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
fn problems_that_are_added_at_once_all_keep_their_tables() {
    let project = Project::empty();
    project.file(
        "page.txt",
        "Example 1:\nInput: a = [1]\nOutput: 1\n\nConstraints:\n1 <= a.length <= 9\n",
    );
    for round in 0..3 {
        together(
            &project,
            (0..6).map(|number| format!("new p{round}-{} page.txt --lang python", number / 2)),
        );
    }
    let settings: toml::Table = project.read("judge.toml").parse().unwrap();
    assert_eq!(settings["problems"].as_table().unwrap().len(), 9);
    // An input, its answer and the statement for each.
    assert_eq!(stored(&project).len(), 27);
}

#[test]
fn cases_that_are_added_at_once_all_get_a_name() {
    let project = Project::new("");
    project
        .shell("for n in 1 2 3 4 5 6; do echo $n | judge add p --answer $n & done; wait")
        .exits(0);
    let files = stored(&project);
    assert_eq!(files.len(), 12);
    assert!(files.chunks(2).all(|case| case[0].1 == case[1].1), "{files:?}");
}

#[test]
fn gen_beside_gen_still_owns_its_files() {
    needs!(["python3"]);
    let (project, alone) = (arrays(), arrays());
    together(&project, (1..5).map(|seed| format!("gen --seed {seed} --count 60")));
    assert_eq!(project.json("gen").exits(0).report()["problems"][0]["kept"], serde_json::json!([]));
    alone.judge("gen").exits(0);
    assert_eq!(stored(&project), stored(&alone));
}

/// Ends judge with SIGKILL just before its Nth call that renames or removes a file under `cases/`.
const KILLER: &str = r#"
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
static int calls;
static void step(const char* path) {
    if (strstr(path, "/cases/") && ++calls == atoi(getenv("KILL_AT"))) raise(SIGKILL);
}
int rename(const char* from, const char* to) {
    step(to);
    return ((int (*)(const char*, const char*))dlsym(RTLD_NEXT, "rename"))(from, to);
}
int unlink(const char* path) {
    step(path);
    return ((int (*)(const char*))dlsym(RTLD_NEXT, "unlink"))(path);
}
int mkdir(const char* path, unsigned mode) {
    step(path);
    return ((int (*)(const char*, unsigned))dlsym(RTLD_NEXT, "mkdir"))(path, mode);
}"#;

#[test]
fn after_sigkill_at_any_step_cases_are_whole_and_the_same_command_leaves_nothing_over() {
    needs!(["gcc"]);
    let tools = Project::empty();
    tools.file("killer.c", KILLER).shell("gcc -shared -fPIC -o killer.so killer.c -ldl").exits(0);
    let prepare = || {
        let project = Project::sum(
            "reference = \"ref.c\"\ninput = [\"a b\"]\nconstraints = [\"0 <= a, b <= 9\"]",
        );
        project.solution("ref.c", SUM_C).file("wrong.c", SUM_C.replace("a+b", "a+b==1?0:a+b"));
        project.file("other/2.in", "1 1").file("other/2.out", "2");
        project.judge("gen --count 2 --seed 5").exits(0);
        project
    };
    for (line, code) in
        [("import other -p p", 0), ("gen --count 3", 0), ("stress wrong.c --seed 1 --trials 9", 1)]
    {
        let undisturbed = prepare();
        undisturbed.judge(line).exits(code);
        for step in 1.. {
            let project = prepare();
            let mut command = project.command(line);
            command.env("LD_PRELOAD", tools.path("killer.so")).env("KILL_AT", step.to_string());
            if Run::of(&mut command).code == code {
                assert!(step > 2, "{line} was never killed");
                break;
            }
            // A lone answer would be JE, and a lone input RAN.
            let verdicts = project.json("run").exits(0).cases("ref.c");
            assert!(verdicts.split(' ').all(|it| it == "AC"), "{line}, step {step}: {verdicts}");
            project.judge(line).exits(code);
            assert_eq!(stored(&project), stored(&undisturbed), "{line}, step {step}");
        }
    }
}

#[test]
fn what_a_killed_judge_left_beside_settings_and_builds_is_removed() {
    needs!(["python3"]);
    let project = arrays();
    let strays = [".judge-unfinished-a1B2c3", "cache/judge-cache/unfinished-work/x/a.out"];
    strays.iter().for_each(|name| _ = project.file(name, "half"));
    project
        .file(".judge-config", "mine")
        .shell("judge new q && JUDGE_CACHE_DIR=$PWD/cache judge run p")
        .exits(0);
    assert_eq!(strays.map(|name| project.path(name).exists()), [false; 2]);
    assert_eq!(project.read(".judge-config"), "mine");
}

#[test]
fn a_find_that_cannot_be_saved_is_still_shown() {
    needs!(["python3"]);
    let project = arrays();
    project.solution("a.py", "def solution(a): return sum(a)").judge("baseline").exits(0);
    project.solution("a.py", DROPS_REPEATS).file("cases/p/found", "not a folder");
    for line in ["stress --seed 7", "regress --save"] {
        project.judge(line).exits(1).says("[1,1]").says("warning: cannot write cases/p/found/a.in");
    }
    project.judge("stress --seed 7").says("--seed 7 repeats");
}

#[test]
fn a_damaged_build_is_made_again() {
    needs!(["python3", "gcc", "javac", "node"]);
    let project = Project::new("");
    project
        .case("1", "[1,2]", "3")
        .solution("a.py", "def solution(a): return sum(a)")
        .solution("b.c", "int solution(int a[], size_t a_len) { return a[0] + a[1]; }")
        .solution("c.java", "class Solution { int solution(int[] a) { return a[0] + a[1]; } }")
        .solution("d.js", "const solution = a => a[0] + a[1];");
    let files = "find cache -mindepth 2 -type f";
    for damage in [
        "true".to_owned(),
        format!("{files} ! -name .checksums -exec truncate -s 20 {{}} +"),
        format!("{files} ! -name .checksums -exec shred -n0 -z -x {{}} +"),
        format!("{files} -delete"),
    ] {
        project
            .shell(&format!("{damage} && JUDGE_CACHE_DIR=$PWD/cache judge run"))
            .exits(0)
            .says("4 builds");
    }
}

#[test]
fn problems_of_one_title_stay_apart() {
    let project = Project::empty();
    let prob = |title: &str, url: &str, answer: &str| {
        let test = format!(r#"{{"input":"3 1","output":"{answer}"}}"#);
        project.file("a.prob", format!(r#"{{"name":"{title}","url":"{url}","tests":[{test}]}}"#));
        project.judge("import a.prob").exits(0)
    };
    prob("A+B", "https://example.com/1000", "4").says("a-b: added 1 case");
    prob("A-B", "https://example.com/1001", "2").says("a-b-2: added 1 case");
    prob("A-B", "https://example.com/1001", "2").says("a-b-2: added 0 cases, 1 there already");
    // As an earlier release stored it.
    project.file("judge.toml", "[problems.a-b]\nstyle = \"stdio\"\n");
    prob("A+B", "https://example.com/1000", "4").says("a-b: added 0 cases");
    prob("A*B", "https://example.com/1002", "3").says("a-b-3: added 1 case");
}
