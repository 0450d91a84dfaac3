//! Files as people save them, and files that are wrong.

use crate::support::*;

const JOIN: &str =
    "def solution(nums, word, flag):\n    return [sum(x or 0 for x in nums), word, flag]";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn arguments_may_be_written_in_any_usual_way() {
    needs!(["python3"]);
    let project = Project::new("");
    let spellings: [Vec<u8>; 11] = [
        "[1,2]\n\"a\u{a0} b\"\ntrue\n".into(),
        "\u{feff}[1,2]\r\n\r\n\"a\u{a0} b\"\r\ntrue".into(),
        utf16("[1,2]\r\n\"a\u{a0} b\"\r\ntrue\r\n"),
        "[1, 2,], \"a\u{a0} b\", true,".into(),
        "[1,2]\t\"a\u{a0} b\"\ttrue".into(),
        "[1,\u{a0}2,\u{200b} None]\n'a\u{a0} b'\nTrue".into(),
        "flag = true, nums = [1,2], word = \"a\u{a0} b\"".into(),
        "nums =\n[1,\n 2]\nword =\n\"a\u{a0} b\"\nflag =\ntrue".into(),
        "Input\nflag =\ntrue\n\nnums =\n[1,2]\n\nword =\n\"a\u{a0} b\"\n".into(),
        "\r\r[1,2]\r\"a\u{a0} b\"\rtrue\r".into(),
        "Input: nums = [1,2], word = \"a\u{a0} b\", flag = true".into(),
    ];
    spellings.iter().enumerate().for_each(|(index, input)| {
        _ = project.case(&index.to_string(), input, "[3,\"a\u{a0} b\",true]")
    });
    project
        .file("cases/p/notepad.IN.TXT", &spellings[0])
        .file("cases/p/notepad.out.txt", "Expected\n[3,\"a\u{a0} b\",true]")
        .file("cases/p/UPPER.IN", &spellings[0])
        .file("cases/p/UPPER.ANS", utf16("[3, 'a\u{a0} b', True]\r\n"));
    project
        .file("judge.toml", utf16("[problems.p]\r\ntime_limit\u{a0}=\u{200b} \"3s\"\r\n"))
        .solution("A.PY", JOIN);
    assert_eq!(project.json("run").exits(0).cases("A.PY"), ["AC"; 13].join(" "));
}

#[test]
fn a_bad_case_is_named_and_the_others_still_run() {
    needs!(["python3"]);
    let project = Project::new("signature = \"f(a: int[]) -> int\"");
    project.solution("a.py", "def f(a): return len(a)").case("z-good", "[1]", "1");
    let rows = [
        ("[1,", "1", "0.in: line 1, column 1: this array is never closed"),
        ("[2147483648]", "1", "a[0]: 2147483648 does not fit int"),
        ("[1]", "2147483648", "2.out: 2147483648 does not fit int"),
        ("[1] [2]", "1", "it has 2 arguments"),
        ("[“a”]", "1", "curly quote"),
        ("[1,000]", "1", "thousands commas"),
        (&"[".repeat(100_000), "1", "nested deeper than the limit"),
        ("[1]", "", "7.out"),
    ];
    rows.iter().enumerate().for_each(|(index, (input, answer, _))| {
        _ = project.case(&index.to_string(), input, answer)
    });
    project
        .file("cases/p/orphan.out", "1")
        .case("twins", "[1]", "1")
        .file("cases/p/twins.ans", "2");
    project
        .shell("mkfifo cases/p/pipe.in; ln -s . cases/p/circle; truncate -s 2G cases/p/huge.in")
        .exits(0);
    let run = rows.iter().fold(project.json("run").exits(2), |run, row| run.says(row.2));
    let run = run
        .says("orphan.out is an answer with no input")
        .says("twins.out differ")
        .says("not a regular file")
        .says("in a circle")
        .says("limit of 64 MiB");
    assert_eq!(run.cases("a.py"), ["JE"; 13].join(" ") + " AC");
}

#[test]
fn stdio_input_loses_only_its_bom_utf16_and_crlf() {
    needs!(["python3"]);
    let source = "import sys\nprint(sys.stdin.buffer.read().hex() or 'none')";
    let project = Project::new("");
    project
        .case("1", "\u{feff}a \r\n\r\u{a0}", "61200a0dc2a0")
        .case("2", utf16("a\r\n"), "610a")
        .case("3", "", "none")
        .case("4", b"\xff8", "ff38");
    project.judges("", &[("a.py", source, "AC", "")]);
    Project::new("raw = true")
        .case("1", "\u{feff}a\r\n", "efbbbf610d0a")
        .judges("", &[("a.py", source, "AC", "")]);
}

#[test]
fn an_ambiguous_or_unfitting_case_names_the_cause() {
    needs!(["python3"]);
    let project = Project::new("signature = \"f(a: double, b: double) -> double\"");
    project.solution("a.py", "def f(x, y): return x - y");
    project.case("1", "b = 1, a = 3", "2").case("2", "p = 3, q = 1", "2").case(
        "3",
        "a = 3, c = 1",
        "2",
    );
    project.case("4", "b = 1, c = 3", "2").case("5", "3\0 \x001\0", "2").case(
        "6",
        format!("1{} 1", "0".repeat(400)),
        "2",
    );
    let run = project.json("run").exits(2);
    assert_eq!(run.cases("a.py"), "AC AC AC JE JE JE");
    run.says("`c` is none of the parameters (a, b)")
        .says("UTF-16 without its mark")
        .says("does not fit double");
}

#[test]
fn settings_survive_old_line_endings_and_name_what_a_paste_left() {
    let project = Project::empty();
    project.file("judge.toml", "[problems.p]\rtime_limit = \"3s\"\r").case("1", "1", "1");
    project.judge("new q").exits(0);
    project.judge("run p").says("1 case · 3 s");
    project
        .file("judge.toml", "```toml\n[problems.p]\n```")
        .judge("run")
        .exits(2)
        .says("judge.toml:1:8: this line is Markdown");
    project
        .file("judge.toml", "[problems.p]\nstyle = “stdio”")
        .judge("run")
        .exits(2)
        .says("curly quotes");
}
