//! What the statements under `fixtures/` read as. A file holds several, each under a line
//! `==== NAME`. After a change, look at the new snapshots and keep them with `INSTA_UPDATE=always`.

use judge_space::constraint::syntax::parse;
use judge_statement::{Statement, Topic};
use std::fmt::Write;

struct Fixture {
    name: String,
    page: String,
}

fn fixtures(file: &str) -> Vec<Fixture> {
    let path = format!("{}/tests/fixtures/{file}.txt", env!("CARGO_MANIFEST_DIR"));
    let mut found: Vec<Fixture> = Vec::new();
    for line in std::fs::read_to_string(path).unwrap().split_inclusive('\n') {
        match line.strip_prefix("==== ") {
            Some(name) => found.push(Fixture { name: name.trim().to_owned(), page: String::new() }),
            None => found.last_mut().expect("a file begins with a name").page += line,
        }
    }
    found
}

/// All that a user is told of a statement.
fn shown(page: &str) -> Result<String, std::fmt::Error> {
    let statement = match Statement::read(page) {
        Ok(statement) => statement,
        Err(error) => return Ok(format!("error: {}\n", error.to_string().lines().next().unwrap())),
    };
    let table = statement.table(statement.needs_checker().then_some("check.py")).join("\n");
    table.parse::<toml::Table>().expect("the table is TOML");
    let mut text = table + "\n";
    for example in &statement.examples {
        writeln!(text, "example: {:?} gives {:?}", example.input, example.answer)?;
    }
    for note in statement.notes.iter().chain(&statement.restored_powers) {
        writeln!(text, "note: {note}")?;
    }
    if statement.is_interactive {
        writeln!(text, "interactive")?;
    }
    for line in &statement.unread {
        writeln!(text, "advice: {}", statement.advice(line))?;
    }
    if statement.unread.iter().any(|line| line.topic == Topic::Input) {
        writeln!(text, "validator: {:?}", statement.validator_parameters())?;
    }
    for line in &statement.constraints {
        let written = line.to_string();
        assert_eq!(parse::line(&written).unwrap().to_string(), written);
    }
    Ok(text)
}

fn check(file: &str) {
    let each = |Fixture { name, page }| format!("==== {name}\n{}", shown(&page).unwrap());
    let all: String = fixtures(file).into_iter().map(each).collect();
    insta::with_settings!(
        { snapshot_path => "fixtures", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(file, all) }
    );
}

#[test]
fn leetcode_bounds() {
    check("leetcode-bounds");
}

#[test]
fn leetcode_shapes() {
    check("leetcode-shapes");
}

#[test]
fn programmers() {
    check("programmers");
}

#[test]
fn atcoder() {
    check("atcoder");
}

#[test]
fn codeforces() {
    check("codeforces");
}

#[test]
fn baekjoon() {
    check("baekjoon");
}

#[test]
fn answers() {
    check("answers");
}

#[test]
fn promises() {
    check("promises");
}

#[test]
fn samples() {
    check("samples");
}

#[test]
fn how_lines_end_makes_no_difference() {
    let files = ["leetcode-shapes", "programmers", "codeforces", "baekjoon", "samples"];
    let endings = [" \n", "\r\n", "  \r\n", "\r", "\u{a0}\n"].into_iter().cycle();
    for (Fixture { name, page }, ending) in files.into_iter().flat_map(fixtures).zip(endings) {
        assert_eq!(shown(&page.replace('\n', ending)), shown(&page), "{name}, with {ending:?}");
    }
}

#[test]
fn a_space_after_some_lines_joins_none() {
    let page = "Input: s = \"ab\", k = 1\nOutput: 1\nConstraints:\ns consists of lowercase letters \n\
        1 <= s.length <= 9 \nk is at most 5 \nAll the letters of s are distinct\n";
    let statement = Statement::read(page).unwrap();
    let lines: Vec<String> = statement.constraints.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["alphabet(s, \"a-z\")", "1 <= s.length <= 9", "k <= 5", "distinct(s)"]);
    assert_eq!(statement.unread, []);
}

#[test]
fn decomposed_hangul_reads_as_composed() {
    use unicode_normalization::UnicodeNormalization;
    for Fixture { name, page } in fixtures("programmers").into_iter().take(3) {
        assert_eq!(shown(&page.nfd().collect::<String>()), shown(&page), "{name}");
    }
}

/// KaTeX's copy has each subscript and each power on a line of its own.
#[test]
fn a_copy_of_rendered_formulas_is_mended() {
    let page = "A tree has \nN vertices.\n\nConstraints\n2≤N≤2×10 \n3\n \n1≤u_i<v_i≤N\n1≤w_i≤99\n\
        All input values are integers.\nInput\n\
        The input is given from Standard Input in the following format:\n\nN\nu_1 v_1 w_1\n⋮\nOutput\n\
        An error of at most \n10 \n−6\n is accepted.\n\n\
        Sample Input 1\nCopy\n3\n1 2 10\n2 3 21\nSample Output 1\nCopy\n15.5\nThe weights are \n10 and \n21.\n";
    let page = page.replace("_i", " \ni\n\u{200b}\n ").replace("_1", " \n1\n\u{200b}\n ");
    insta::assert_snapshot!(shown(&page).unwrap(), @r#"
    style = "stdio"
    site = "atcoder"
    memory_limit = "1024MiB"
    tolerance = 1e-6
    input = ["N", "N-1 lines: u v w"]
    constraints = [
      "2 <= N <= 2 * 10^3",
      "1 <= u[i] < v[i] <= N",
      "1 <= w[i] <= 99",
      "tree(u, v, N)",
    ]
    example: "3\n1 2 10\n2 3 21\n" gives "15.5\n"
    "#);
    assert_eq!(shown(&page.replace('\n', " \n")), shown(&page));
}
