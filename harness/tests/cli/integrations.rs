//! Other tools' cases, the browser extension, watching, added languages and help.

use crate::support::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

#[test]
fn other_tools_folders_are_read_in_place_and_imported() {
    needs!(["python3"]);
    for [input, answer] in [
        ["s-1.in", "s-1.out"],
        ["in/01.txt", "out/01.txt"],
        ["in/a_00.in", "out/a_00.out"],
        ["in1.txt", "ans1.txt"],
        ["1/input.txt", "1/output.txt"],
        ["a_input0.txt", "a_output0.txt"],
        ["01", "01.a"],
    ] {
        let project = Project::empty();
        project
            .file("a.py", SUM_PY)
            .file(&format!("test/{input}"), "2 3")
            .file(&format!("test/{answer}"), "5");
        project.json("run a.py --cases test").gives([("a.py", "AC", "")]);
        project.judge("import test -p p").exits(0).says("added 1 case");
        project.judge("import test -p p").exits(0).says("1 there already");
        assert_eq!(project.json("run a.py").cases("a.py"), "AC");
    }
}

#[test]
fn leetgo_and_cph_are_imported() {
    let project = Project::empty();
    project
        .file(
            "0001.pair/testcases.txt",
            "input:\n[1,2]\n3\noutput:\n[0,1]\n\ninput:\n[]\n0\noutput:\n",
        )
        .judge("import 0001.pair")
        .exits(0);
    assert_eq!(project.read("cases/0001-pair/examples/1.in"), "[1,2]\n3\n");
    assert!(!project.path("cases/0001-pair/examples/2.out").exists());
    project.file("old/.cph/.a.cpp_0f.prob", r#"{"name":"A. Sum","timeLimit":1500,"memoryLimit":64,"tests":[{"id":1,"input":"1 2","output":"3"}]}"#).judge("import old").exits(0);
    assert!(project.read("judge.toml").contains(
        "[problems.a-sum]\nstyle = \"stdio\"\ntime_limit = \"1500ms\"\nmemory_limit = \"64MiB\""
    ));
    project
        .file("bad/testcases.txt", "input:\n1\noutput:\n1\n2")
        .judge("import bad")
        .exits(2)
        .says("line 5");
}

#[test]
fn listen_takes_problems_from_the_extension_alone() {
    let project = Project::empty();
    let mut child = project
        .command("listen --port 0 --once")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
    let address = said.next().unwrap().unwrap().split([' ', ';']).nth(2).unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    let post = |headers: &str, body: &str, length: usize| {
        let mut stream = std::net::TcpStream::connect(&address).unwrap();
        stream
            .write_all(
                format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}")
                    .as_bytes(),
            )
            .unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    };
    let problem =
        r#"{"name":"../../A. Up","tests":[{"input":"1\n","output":"2\n"}],"batch":{"size":1}}"#;
    let refused = [
        post("Origin: https://example.com", problem, problem.len()),
        post("Host: example.com", problem, problem.len()),
        post("Host: localhost", "", 1 << 30),
        post("Host: localhost", "{}", 2),
    ];
    let accepted = post("Origin: moz-extension://id", problem, problem.len());
    assert!(child.wait().unwrap().success());
    assert_eq!(
        (refused, accepted),
        (["403", "403", "413", "400"].map(String::from), "200".to_owned())
    );
    assert_eq!(project.read("cases/a-up/examples/1.out"), "2\n");
}

#[test]
fn watch_judges_what_a_save_affects_and_survives_broken_settings() {
    needs!(["python3"]);
    let project = Project::sum("time_limit = \"30s\"");
    project.solution("a.py", SUM_PY).solution("b.py", SUM_PY);
    let log = std::fs::File::create(project.path("../log")).unwrap();
    let mut child =
        project.command("watch").stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let sees = |text: &str, times: usize| {
        wait_until(text, || project.read("../log").matches(text).count() >= times)
    };
    let steps = std::panic::catch_unwind(|| {
        sees("2 solutions: 2 as expected", 1);
        project.solution("b.py", "import time\ninput()\nopen('started', 'w')\ntime.sleep(60)");
        project.wait_for_start();
        project.solution("b.py", "input()\nprint(6)");
        sees("1 solution: 1 not as expected", 1);
        project.file("judge.toml", "[oops");
        sees("judge.toml:1", 1);
        project.file("judge.toml", "");
        sees("2 solutions: 1 as expected", 1);
    });
    project.shell(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(steps.is_ok() && !project.read("../log").contains("TLE"), "{}", project.read("../log"));
}

#[test]
fn an_added_language_is_built_and_run() {
    needs!(["go"]);
    let project = Project::sum(
        "[languages.go]\nextensions = [\"go\"]\ncompile = \"go build -o {binary} {source}\"\nrun = \"{binary}\"\ntime_factor = 2",
    );
    let run = project.judges("", &[
        ("a.go", "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }", "AC", ""),
        ("b.go", "package main\nfunc main() { x }", "CE", "solutions/p/b.go:2"),
    ]);
    assert_eq!(run.solution("a.go")["time_limit_ms"], 4000.0);
}

#[test]
fn every_command_has_an_example_and_completes() {
    let project = Project::empty();
    let completions = project.judge("completions bash").exits(0).stdout;
    for command in "run new add check stress gen baseline regress bench watch import listen report doctor clean completions".split(' ') {
        project.judge(&format!("{command} --help")).exits(0).stdout.split_once("Example").unwrap().1.find(&format!("judge {command}")).unwrap();
        assert!(completions.contains(command));
    }
    project.judge("stres").exits(2).says("'stress'");
}
