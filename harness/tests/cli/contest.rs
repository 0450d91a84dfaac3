//! A live contest: received problems, starters, short names and a quiet screen.

use crate::support::*;
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

const PAGE: &str = "Print the sum.\n\nConstraints\n1 <= N <= 100\n0 <= A_i <= 10^9\n\nInput\n\
    The input is given from Standard Input in the following format:\n\nN\nA_1 A_2 ... A_N\n\nOutput\n\
    Print the answer.\n\nSample Input 1\n2\n3 4\nSample Output 1\n7\n";

/// Sends one problem to `listen`, as the extension does.
fn receive(project: &Project, flags: &str, problem: &serde_json::Value) -> Run {
    let mut command = project.command(&format!("listen --port 0 --once {flags}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
    let address = said.next().unwrap().unwrap().split([' ', ';']).nth(2).unwrap().to_owned();
    let (mut stream, body) = (std::net::TcpStream::connect(address).unwrap(), problem.to_string());
    write!(stream, "POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(0)
}

fn sum() -> serde_json::Value {
    json!({"name": "D. Big Sum", "timeLimit": 3000, "tests": [{"input": "2\n3 4\n", "output": "7\n"}]})
}

#[test]
fn a_received_problem_comes_to_a_counterexample_with_no_edit_of_the_settings() {
    needs!(["python3"]);
    let project = Project::empty();
    receive(&project, "--lang python", &sum()).says("solutions/d-big-sum/attempt.py");
    project.pipe(PAGE, "new d - --lang python").exits(0).says("d-big-sum: ");
    let settings = project.read("judge.toml");
    assert!(settings.contains("3000ms") && settings.contains("A[N]"), "{settings}");
    let starter = project.read("solutions/d-big-sum/attempt.py");
    project.file("solutions/d-big-sum/attempt.py", starter + "print(sum(set(A)))\n");
    project.file("solutions/d-big-sum/brute.py", "def solve(A):\n    return sum(A)\n");
    project.judge("new other").exits(0);
    project.judge("run d").exits(0).says("brute.py is the reference");
    let run = project.json("-C solutions/d-big-sum stress --seed 1").exits(1);
    assert_eq!(run.solution("attempt.py")["counterexample"]["input"], "2\n1 1\n");
}

#[test]
fn listen_writes_the_users_template_and_has_built_it() {
    needs!(["g++"]);
    let project = Project::empty();
    let template = format!(
        "// {}\n#include <cstdio>\nint main() {{ puts(\"7\"); }}\n",
        project.path("").display()
    );
    project.file("template.cpp", &template);
    receive(&project, "--lang cpp", &sum());
    assert_eq!(project.read("solutions/d-big-sum/attempt.cpp"), template);
    assert!(project.json("run d").exits(0).solution("attempt.cpp")["build_ms"].is_null());
}

#[test]
fn a_transcript_is_no_case() {
    let (project, mut problem) = (Project::empty(), sum());
    problem["interactive"] = true.into();
    receive(&project, "", &problem).says("added 0 cases").says("interactor");
}

#[test]
fn a_program_that_uses_files_is_judged_or_told_why_not() {
    needs!(["python3"]);
    let files = "_, *a = open('sum.in').read().split()\nprint(sum(map(int, a)), file=open('sum.out', 'w'))\n";
    let (project, mut problem) = (Project::empty(), sum());
    problem["input"] = json!({"type": "file", "fileName": "sum.in"});
    problem["output"] = json!({"type": "file", "fileName": "sum.out"});
    receive(&project, "", &problem);
    let link = "import os\nos.symlink('sum.txt', 'sum.out')\nprint(7, file=open('sum.txt', 'w'))\n";
    let rows = [
        ("files.py", files, "AC"),
        ("streams.py", "input()\nprint(7)", "AC"),
        ("link.py", link, "WA"),
    ];
    for (name, source, verdict) in rows {
        project.file(&format!("solutions/d-big-sum/{name}"), source);
        assert_eq!(project.json("run d").solution(name)["verdict"], verdict, "{name}");
    }
    project.file("judge.toml", "").judge("run d").exits(1).says("set input_file = \"sum.in\"");
    project
        .file("judge.toml", "[defaults]\ninput_file = \"../x\"")
        .judge("run")
        .exits(2)
        .says("no folder");
}

#[test]
fn new_adds_the_keys_that_a_table_lacks_in_any_encoding() {
    let own = "[problems.p] # mine\r\ntime_limit = \"1s\"\r\n";
    let rest = "\r\n# next\r\n[problems.q]\r\nraw = true";
    let project = Project::empty();
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    project.file("judge.toml", wide(&format!("\u{feff}{own}{rest}")));
    project.pipe(PAGE, "new p -").exits(0);
    let bytes = std::fs::read(project.path("judge.toml")).unwrap();
    assert!(
        bytes.starts_with(&wide(&format!("\u{feff}{own}style = "))) && bytes.ends_with(&wide(rest))
    );
    project.case("bad", "1\n-1\n", "-1\n").judge("check p").exits(1).says("0 <= A[i]");

    for settings in
        ["problems.p.raw = false\n", "[problems.p.groups.g]\n", "[problems]\np = { raw = false }\n"]
    {
        project
            .file("judge.toml", settings)
            .pipe(PAGE, "new p -")
            .exits(0)
            .says("were not written");
        assert_eq!(project.read("judge.toml"), settings);
    }
    project
        .file("judge.toml", "[problems.p]\ninput = [\"k\", \"b[k]\"]")
        .pipe(PAGE, "new p -")
        .says("A[i]");
    assert!(!project.read("judge.toml").contains("constraints"));
}

#[test]
fn a_short_name_that_fits_several_problems_lists_them_and_makes_a_new_one() {
    let project = Project::empty();
    for name in ["a-one", "a-two", "bee"] {
        project.judge(&format!("new {name}")).exits(0);
    }
    project.judge("run a").exits(2).says("a-one\n  a-two");
    project.pipe("1", "add be --answer 1").exits(0).says("cases/bee/");
    project.pipe(PAGE, "new be -").exits(0).says("cases/be/");
}

#[test]
fn a_long_run_shows_only_what_needs_a_look() {
    needs!(["python3"]);
    let project = Project::empty();
    for number in 0..20 {
        project
            .file(&format!("cases/p{number}/1.in"), "1")
            .file(&format!("cases/p{number}/1.out"), "1");
        project.file(
            &format!("solutions/p{number}/a.py"),
            format!("print({})", 1 + u8::from(number == 7)),
        );
    }
    let run =
        project.judge("run").exits(1).says("p7 ·").says("19 problems with nothing to look at");
    assert!(run.stdout.lines().count() < 16, "{}", run.stdout);
    project.judge("run -v").says("p19 ·");
}

#[test]
fn a_lost_group_stops_and_the_others_still_count() {
    needs!(["python3"]);
    let project = Project::new("groups.a.points = 30\ngroups.b.points = 70");
    for (name, answer) in [("a/1", "1"), ("a/2", "2"), ("a/3", "1"), ("b/1", "1")] {
        project.case(name, "0", answer);
    }
    project.solution("a.py", "print(1)");
    let verdicts = |line| {
        let solution = project.json(line).exits(1).solution("a.py");
        assert_eq!(solution["score"], 70.0);
        Vec::from_iter(solution["cases"].as_array().unwrap().iter().map(|it| it["verdict"].clone()))
    };
    assert_eq!(verdicts("run p"), ["AC", "WA", "SKIP", "AC"]);
    assert_eq!(verdicts("run p -v"), ["AC", "WA", "AC", "AC"]);
}

#[test]
fn every_line_fits_a_terminal_of_80_columns() {
    needs!(["python3", "script"]);
    let project = Project::empty();
    let name = "a-problem-with-quite-a-long-name";
    project.pipe(PAGE, &format!("new {name} -")).exits(0);
    project.file(&format!("solutions/{name}/brute.py"), "def solve(A):\n    return sum(A)\n");
    project.file(
        &format!("solutions/{name}/attempt.py"),
        "input()\nprint(sum(set(map(int, input().split()))))",
    );
    let commands = "judge --help; judge stress --seed 1; judge run; judge run nothing-of-the-kind";
    let run = project.shell(&format!(
        "NO_COLOR=1 script -qec 'stty cols 80 rows 24; ({commands}) 2>/dev/null' /dev/null"
    ));
    for line in run.says("\\\r\n").says("Every day").stdout.lines() {
        assert!(line.chars().count() <= 80 && !line.contains("\\n"), "{line}");
    }
}

#[test]
fn a_page_of_help_lists_only_the_flags_that_act_there() {
    let project = Project::empty();
    assert!(!project.judge("new --help").says("-C <DIR>").stdout.contains("--sanitize"));
    project.judge("run --help").says("--sanitize");
    project.judge("new p --sanitize -j 1").exits(0);
}
