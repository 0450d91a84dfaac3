//! Reads a pasted problem statement: its examples, how answers compare, and its limits.

mod constraints;
mod examples;
mod markup;
mod remarks;

pub use constraints::Reading;

use crate::project::{NewCase, Style, UNREAD_MARK};
use crate::value::{Arguments, Returned, Signature, Type};
use anyhow::{Result, bail};
use remarks::Remarks;

pub struct Statement {
    pub site: &'static str,
    pub style: Style,
    pub cases: Vec<NewCase>,
    /// The parameters and result that the examples show, under no name yet.
    pub signature: Option<Signature>,
    pub remarks: Remarks,
    pub reading: Reading,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
}

impl Statement {
    pub fn read(pasted: &str) -> Result<Self> {
        let text = markup::plain_text(pasted);
        let found = examples::find(&text);
        if found.pairs.is_empty() {
            let reasons: String = found.notes.iter().map(|note| format!("{note}\n")).collect();
            bail!(
                "no example was found\n{reasons}judge reads `Input:` and `Output:` lines, \
                 Programmers' 입출력 예 table, and `Sample Input` blocks; paste the whole statement"
            );
        }
        let (inputs, answers): (Vec<&str>, Vec<&str>) =
            found.pairs.iter().map(|(input, answer)| (&**input, &**answer)).unzip();
        let (mut signature, mut results) = (None, Vec::new());
        let reading = if found.style == Style::Function {
            let calls: Vec<_> = inputs.iter().filter_map(|it| Arguments::parse(it).ok()).collect();
            results.extend(answers.iter().filter_map(|it| Returned::parse(it).ok()));
            signature = signature_of(&calls, &results, found.site);
            constraints::of_function(&text, signature.as_ref(), &calls)
        } else {
            constraints::of_program(&text, &inputs)
        };
        let remarks = Remarks::find(&text, found.site, &results);
        let case = |(index, (input, answer)): (usize, (String, String))| NewCase {
            name: format!("examples/{}", index + 1),
            input: input.into(),
            answer: Some(answer.into()),
        };
        let cases = found.pairs.into_iter().enumerate().map(case).collect();
        Ok(Self {
            site: found.site,
            style: found.style,
            cases,
            signature,
            remarks,
            reading,
            notes: found.notes,
        })
    }

    /// The lines for its table in judge.toml.
    pub fn settings(&self) -> Vec<String> {
        let quoted = |text: &String| toml::Value::from(text.as_str()).to_string();
        let list = |items: &[String]| {
            format!("[{}]", items.iter().map(quoted).collect::<Vec<_>>().join(", "))
        };
        let mut lines = vec![format!(
            "style = \"{}\"",
            if self.style == Style::Function { "function" } else { "stdio" }
        )];
        lines.extend(
            self.signature
                .as_ref()
                .map(|signature| format!("parameters = {}", list(&signature.names()))),
        );
        lines.extend(self.remarks.settings());
        for (key, items) in
            [("operations", &self.reading.operations), ("input", &self.reading.layout)]
        {
            lines.extend((!items.is_empty()).then(|| format!("{key} = {}", list(items))));
        }
        if !self.reading.lines.is_empty() || !self.reading.unread.is_empty() {
            lines.push("constraints = [".to_owned());
            lines.extend(self.reading.lines.iter().map(|line| format!("  {},", quoted(line))));
            lines.extend(
                self.reading
                    .unread
                    .iter()
                    .map(|line| format!("  {UNREAD_MARK} {}", crate::text::escape_line(line))),
            );
            lines.push("]".to_owned());
        }
        lines
    }
}

fn signature_of(calls: &[Arguments], results: &[Returned], site: &str) -> Option<Signature> {
    let names = &calls.first().filter(|first| !first.names.is_empty())?.names;
    let parameter = |(index, name): (usize, &String)| {
        (name.clone(), Type::of_column(name, calls.iter().filter_map(|it| it.values.get(index))))
    };
    Some(Signature {
        name: if site == "Programmers" { "solution" } else { "" }.to_owned(),
        parameters: names.iter().enumerate().map(parameter).collect(),
        returns: Type::of_column("", results.iter().map(|result| &result.value)),
    })
}
