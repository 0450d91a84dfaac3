//! Python that reads a stdio input into named variables.

use crate::Outline;
use crate::reading::Code;
use judge_base::input_format::{Amount, Field, InputFormat, Record, Repeat, Scalar};
use judge_base::text::fold_name;

const RESERVED: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield read closes int float range len sys re page position";

const WORDS: &str = "import sys\n\nread = iter(sys.stdin.read().split()).__next__\n\n";
const LINES: &str = r#"import re
import sys

page, position = sys.stdin.read(), 0


def read(pattern=r"\S+"):
    global position
    found = re.compile(rf"\s*({pattern})").match(page, position)
    position = found.end()
    return found[1]


def closes(line):
    global position
    found = re.compile(r"\s*(.*)").match(page, position)
    if found[1].split() != line.split():
        return False
    position = found.end()
    return True


"#;

/// The function that a reference may be in place of a program.
const SOLVE: &str = "solve";

fn code_for(format: &InputFormat) -> Code<'_> {
    let mut code = Code::new(format, RESERVED);
    code.division = "//";
    code
}

/// `body` is the line that runs once all of a test has been read.
pub fn program(format: &InputFormat, body: Option<&str>) -> String {
    let mut code = code_for(format);
    code.text += if format.is_of_words() { WORDS } else { LINES };
    format.head.iter().for_each(|record| read_record(&mut code, record));
    if let Some(tests) = &format.tests {
        code.line(match &tests.repeat {
            Repeat::Times(count) => format!("for _ in range({}):", code.amount(count)),
            Repeat::Until { closing, .. } => format!("while not closes({closing:?}):"),
        });
        code.depth += 1;
        tests.records.iter().for_each(|record| read_record(&mut code, record));
    }
    if let Some(body) = body {
        code.line(body);
    }
    code.text
}

fn read_record(code: &mut Code, record: &Record) {
    let names: Vec<String> = record.fields.iter().map(|field| code.name(&field.name)).collect();
    let Some(repeat) = &record.repeat else {
        for (name, field) in names.iter().zip(&record.fields) {
            code.line(format!("{name} = {}", value(code, field, &field.lengths)));
        }
        return;
    };
    let index = code.index(0);
    code.line(format!("{} = {}", names.join(", "), vec!["[]"; names.len()].join(", ")));
    match repeat {
        Repeat::Times(count) => code.line(format!("for {index} in range({}):", code.amount(count))),
        Repeat::Until { closing, .. } => {
            code.line(format!("while not closes({closing:?}):"));
            code.line(format!("    {index} = len({})", names[0]));
        }
    }
    code.depth += 1;
    // A column is None on the lines of a kind that lacks it.
    let plain = if record.kinds.is_empty() { names.len() } else { 1 };
    for (place, (name, field)) in names.iter().zip(&record.fields).enumerate() {
        let read =
            if place < plain { value(code, field, &field.lengths) } else { "None".to_owned() };
        code.line(format!("{name}.append({read})"));
    }
    for kind in record.kinds.iter().filter(|kind| !kind.fields.is_empty()) {
        let is_word = record.fields[0].scalar == Scalar::Word;
        let word = if is_word { format!("{:?}", kind.word) } else { kind.word.clone() };
        code.line(format!("if {}[{index}] == {word}:", names[0]));
        for &place in &kind.fields {
            let read = value(code, &record.fields[place], &record.fields[place].lengths);
            code.line(format!("    {}[{index}] = {read}", names[place]));
        }
    }
    code.depth -= 1;
    if let Repeat::Until { counter, .. } = repeat {
        code.line(format!("{} = len({})", code.name(counter), names[0]));
    }
}

fn value(code: &Code, field: &Field, lengths: &[Amount]) -> String {
    if let [length, inner @ ..] = lengths {
        return format!("[{} for _ in range({})]", value(code, field, inner), code.amount(length));
    }
    match (field.scalar, &field.letters) {
        (Scalar::Count | Scalar::Integer | Scalar::Huge, _) => "int(read())".to_owned(),
        (Scalar::Real, _) => "float(read())".to_owned(),
        (Scalar::Line, _) => "read(\".+\")".to_owned(),
        (Scalar::Word, None) => "read()".to_owned(),
        (Scalar::Word, Some(letters)) => format!("read() if {} else \"\"", code.amount(letters)),
    }
}

/// The variables of one test, as Python calls them.
fn variables(format: &InputFormat) -> Vec<String> {
    let (code, mut names) = (code_for(format), Vec::new());
    for record in format.records() {
        if let Some(Repeat::Until { counter, .. }) = &record.repeat {
            names.push(code.name(counter));
        }
        names.extend(record.fields.iter().map(|field| code.name(&field.name)));
    }
    names
}

/// The first line of a `solve` for this input. It has no use for the number of tests.
pub fn solve_head(format: &InputFormat) -> String {
    let mut names = variables(format);
    if let Some(Repeat::Times(Amount::Variable(count))) = format.tests.as_ref().map(|it| &it.repeat)
    {
        names.retain(|name| name != count);
    }
    format!("def {SOLVE}({}):", names.join(", "))
}

/// The parameters of `solve`, where a file has that function and is no program.
pub fn solve_parameters(outline: &Outline) -> Option<Vec<String>> {
    if outline.is_program || outline.reads_input {
        return None;
    }
    let solve = outline.functions.iter().find(|function| function.full_name() == SOLVE)?;
    let required = solve.parameters.iter().filter(|parameter| !parameter.is_optional);
    Some(required.map(|parameter| parameter.name.clone()).collect())
}

/// The source, and after it a program that calls its `solve` on each test. The lines keep their numbers.
pub fn calling_solve(
    source: &str,
    parameters: &[String],
    format: &InputFormat,
) -> Result<String, String> {
    let (known, mut arguments) = (variables(format), Vec::new());
    for parameter in parameters {
        let alike = || known.iter().find(|name| fold_name(name) == fold_name(parameter));
        let Some(name) = known.iter().find(|name| *name == parameter).or_else(alike) else {
            let known = known.join(", ");
            return Err(format!("`{parameter}` is no variable of the input; use any of {known}"));
        };
        arguments.push(name.as_str());
    }
    let call = format!("judge_solve({})", arguments.join(", "));
    let texts = [include_str!("judge_solve.py").to_owned(), program(format, Some(&call))];
    let [helper, reader] = texts.map(|text| serde_json::Value::from(text).to_string());
    // Each part has globals of its own, so no name of the input's hides one of the user's.
    Ok(format!(
        "{source}\njudge_names = {{}}\nexec({helper}, judge_names)\n\
         exec({reader}, {{'judge_solve': judge_names['wrap'](globals())}})\n"
    ))
}
