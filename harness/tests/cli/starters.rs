//! Starters that read a layout, on the examples of the statements' fixtures.

use crate::support::*;
use judge_base::input_format::InputFormat;
use judge_space::constraint::{Declaration, Model, Source};
use judge_statement::Statement;

/// The format and the first example of each stdio statement, one for each layout.
fn fixtures() -> Vec<(InputFormat, String)> {
    let (mut found, mut layouts) = (Vec::new(), Vec::new());
    for site in ["atcoder", "codeforces", "baekjoon", "promises"] {
        let path = repository().join(format!("harness/crates/statement/tests/fixtures/{site}.txt"));
        let text = std::fs::read_to_string(path).unwrap();
        let pages = text.split("==== ").filter_map(|page| Some(page.split_once('\n')?.1));
        for statement in pages.filter_map(|page| Statement::read(page).ok()) {
            let layout = statement.layout().to_vec();
            if layout.is_empty() || layouts.contains(&layout) {
                continue;
            }
            layouts.push(layout.clone());
            let constraints = statement.constraints.iter().map(ToString::to_string).collect();
            let declaration = Declaration { layout, constraints, ..Declaration::default() };
            let input = statement.examples[0].input.clone();
            let model = Model::build(&declaration, &[Source::Text(input.clone())]).unwrap();
            found.extend(model.input_format().map(|format| (format, input)));
        }
    }
    found
}

/// One program runs each starter's reading in a block of its own, and then prints the next word.
/// That is the mark after the example only if it read all of it and no more.
fn reads_each_example(name: &str, file: &str, print_next: &str) {
    let languages = judge_languages::built_in();
    let language = languages.iter().find(|it| it.name() == name).unwrap();
    let blank = language.reading_starter(&InputFormat::default()).unwrap();
    let head = if name == "python" {
        blank.clone()
    } else {
        blank.trim_end_matches(['}', ' ', '\n']).to_owned() + "\n"
    };
    let tail = &blank[head.len()..];
    let (mut source, mut input, mut answer) = (head.clone(), String::new(), String::new());
    for (number, (format, example)) in fixtures().iter().filter(|it| it.0.is_of_words()).enumerate()
    {
        let starter = language.reading_starter(format).unwrap();
        let body = starter.strip_prefix(&head).unwrap().strip_suffix(tail).unwrap();
        source += &if name == "python" { body.to_owned() } else { format!("{{\n{body}}}\n") };
        source += &format!("{print_next}\n");
        input += &format!("{example}\nmark{number}\n");
        answer += &format!("mark{number}\n");
    }
    assert!(answer.lines().count() >= 30, "{answer}");
    let project = Project::new("style = \"stdio\"");
    project.case("all", input, answer).solution(file, source + tail);
    project.judge("run p").exits(0);
}

#[test]
fn python() {
    needs!(["python3"]);
    reads_each_example("python", "a.py", "print(read())");
}

#[test]
fn cpp() {
    needs!(["g++"]);
    reads_each_example("cpp", "a.cpp", "cout << input<string>() << endl;");
}

#[test]
fn java() {
    needs!(["javac"]);
    reads_each_example("java", "Main.java", "System.out.println(next());");
}

#[test]
fn rust() {
    reads_each_example("rust", "a.rs", "println!(\"{}\", read::<String>(words));");
}

#[test]
fn a_starter_holds_values_past_32_bits_and_past_64() {
    needs!(["python3", "g++", "javac"]);
    let project = Project::new(
        "input = [\"n big\", \"int[n]\"]\nconstraints = [\"1 <= n <= 5\", \"0 <= big <= 10^20\", \"0 <= int[i] <= 10^18\"]",
    );
    let (big, long) = ("9".repeat(20), "1".repeat(18));
    project.case("1", format!("2 {big}\n1 {long}\n"), format!("{big} {long}\n"));
    let rows = [
        ("py", "print(big, int_[1])", ""),
        ("cpp", "cout << big << ' ' << int_[1];", "}\n"),
        ("java", "System.out.println(big + \" \" + int_[1]);", "    }\n}\n"),
        ("rs", "println!(\"{big} {}\", int[1]);", "}\n"),
    ];
    for (extension, line, tail) in rows {
        project.judge(&format!("new p --lang {extension}")).exits(0);
        let file = format!("attempt.{extension}");
        let starter = project.read(&format!("solutions/p/{file}"));
        project.solution(&file, format!("{}{line}\n{tail}", starter.strip_suffix(tail).unwrap()));
    }
    project.judge("run p").exits(0).says("4 as expected");
}
