//! `judge run --package`.

use crate::support::*;

fn package(yaml: &str) -> Project {
    let project = Project::empty();
    project.file("problem.yaml", yaml);
    for (name, input, answer) in
        [("sample/1", "2 3", "5"), ("secret/t10", "7 1", "8"), ("secret/t2", "0 0", "0")]
    {
        project.file(&format!("data/{name}.in"), input).file(&format!("data/{name}.ans"), answer);
    }
    project
        .file("data/sample/1.out", "only an example")
        .file("data/invalid_input/x.in", "x")
        .file("submissions/accepted/a.py", SUM_PY);
    project
}

#[test]
fn folders_permit_what_the_format_version_says() {
    needs!(["python3"]);
    for (yaml, code) in
        [("name: legacy", 0), ("problem_format_version: 2025-09\nlimits:\n  time_limit: 0.5", 1)]
    {
        let project = package(yaml);
        project.file(
            "submissions/time_limit_exceeded/b.py",
            "while input().startswith('7'):\n    while True: pass\nprint(-1)",
        );
        let run = project.json("run --package .").exits(code);
        assert_eq!(run.cases("time_limit_exceeded/b.py"), "WA TLE SKIP");
        assert_eq!(run.solution("accepted/a.py")["cases"][1]["name"], "secret/t10");
    }
}

#[test]
fn the_default_validator_takes_its_flags_from_the_group() {
    needs!(["python3"]);
    let project = package("problem_format_version: 2025-09\nlimits: {time_limit: 5}");
    project
        .file("data/sample/1.ans", "YES 1000000000")
        .file("submissions/accepted/a.py", "print('yes  1000000001')");
    for (flags, code) in [
        ("[]", 1),
        ("[float_tolerance, 1e-6]", 0),
        ("[float_absolute_tolerance, '0.5']", 1),
        ("[float_tolerance, 1e-6, case_sensitive]", 1),
        ("[float_tolerance, 1e-6, space_change_sensitive]", 1),
        ("[fuzzy]", 2),
    ] {
        project
            .file("data/sample/test_group.yaml", format!("output_validator_args: {flags}"))
            .judge("run --package . --case sample")
            .exits(code);
    }
}

#[test]
fn custom_validators_get_their_flags_and_submissions_yaml_counts() {
    needs!(["python3"]);
    let project = package("validation: custom\nvalidator_flags: lenient");
    project.file(
        "output_validators/v/v.py",
        "import sys\nsys.exit(42 if sys.argv[4:] == ['lenient'] and input() != 'no' else 43)",
    );
    project
        .file("submissions/accepted/b.py", "print('anything')")
        .file("submissions/odd/c.py", "print('no')");
    project.file("submissions/submissions.yaml", "odd/*:\n  required: [WA]\n  permitted: [WA]");
    project
        .json("run --package .")
        .exits(0)
        .gives([("accepted/b.py", "AC", ""), ("odd/c.py", "WA", "")]);
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    package("problem_format_version: 2025-09\ntype: multi-pass")
        .judge("run --package .")
        .exits(2)
        .says("does not support multi-pass");
    package("problem_format_version: 2099-01").judge("run --package .").exits(2).says("`2099-01`");
    package("").file("include/c/x.h", "").judge("run --package .").exits(2).says("include/");
}
