//! Reads the problems of other tools: oj and plain folders, leetgo, CPH and Competitive Companion.

use super::Site;
use super::{Case, CaseNaming, NewCase, ReadMode, find_cases};
use anyhow::{Context, Result, bail, ensure};
use judge_base::files::{self, MAX_DATA};
use judge_base::text::decode;
use serde::Deserialize;
use std::path::{Path, PathBuf};

pub struct Imported {
    pub name: String,
    pub url: Option<String>,
    pub settings: Vec<String>,
    pub cases: Vec<NewCase>,
    pub notes: Vec<String>,
}

/// A title as a folder's name. Only letters and digits survive, so it cannot leave the project.
fn slug(title: &str) -> String {
    let lower = title.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(48).collect();
    if slug.is_empty() { "problem".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}

/// The nearest folder whose name says more than that it holds tests.
fn name_of(folder: &Path) -> String {
    let names = folder.ancestors().filter_map(|folder| folder.file_name()?.to_str());
    slug(
        names
            .into_iter()
            .find(|name| {
                !["test", "tests", "testcases", "cases", "data", "samples", ".cph"].contains(name)
            })
            .unwrap_or_default(),
    )
}

pub fn read(path: &Path) -> Result<Vec<Imported>> {
    let path =
        &path.canonicalize().with_context(|| format!("cannot read {}", files::show(path)))?;
    let text = |path: &Path| files::read(path, MAX_DATA).map(decode);
    let read_prob = |path: &PathBuf| {
        Companion::parse(text(path)?.as_bytes())
            .map(Companion::into_problem)
            .with_context(|| format!("{} is not a CPH problem", files::show(path)))
    };
    let leetgo_file = if path.is_dir() { path.join("testcases.txt") } else { path.clone() };
    if files::extension(path) == "prob" {
        return Ok(vec![read_prob(path)?]);
    } else if leetgo_file.is_file() {
        let cases = leetgo(&text(&leetgo_file)?).with_context(|| {
            format!("{} is not leetgo's testcases.txt", files::show(&leetgo_file))
        })?;
        let name = name_of(leetgo_file.parent().unwrap_or(path));
        return Ok(vec![Imported {
            name,
            url: None,
            settings: vec!["style = \"function\"".to_owned(), "site = \"leetcode\"".to_owned()],
            cases,
            notes: Vec::new(),
        }]);
    }
    let mut stored = [files::entries(&path.join(".cph")), files::entries(path)].concat();
    stored.retain(|file| files::extension(file) == "prob");
    if !stored.is_empty() {
        return stored.iter().map(read_prob).collect();
    }
    let copy = |case: Case| {
        let answer = case.answer_path()?.map(|answer| ReadMode::Raw.file(answer)).transpose()?;
        Ok(NewCase {
            input: case.read_input(ReadMode::Raw)?,
            answer,
            name: case.name.trim_start_matches("test/").to_owned(),
        })
    };
    let cases =
        find_cases(path, CaseNaming::Any)?.into_iter().map(copy).collect::<Result<Vec<_>>>()?;
    ensure!(
        !cases.is_empty(),
        "{} holds no cases; judge reads NAME.in with NAME.out, in/ and out/ folders, \
         leetgo's testcases.txt and CPH's .prob files",
        files::show(path)
    );
    Ok(vec![Imported {
        name: name_of(path),
        url: None,
        settings: Vec::new(),
        cases,
        notes: Vec::new(),
    }])
}

/// Blocks of `input:`, an argument on each line, `output:`, and at most one line.
pub(super) fn leetgo(text: &str) -> Result<Vec<NewCase>> {
    let mut cases: Vec<NewCase> = Vec::new();
    let mut is_answer = false;
    for (number, line) in
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        let content = [line.as_bytes(), b"\n"].concat();
        match cases.last_mut() {
            _ if line.starts_with("input:") => {
                cases.push(NewCase {
                    name: format!("examples/{}", cases.len() + 1),
                    input: Vec::new(),
                    answer: None,
                });
                is_answer = false;
            }
            Some(_) if line.starts_with("output:") && !is_answer => is_answer = true,
            Some(case) if !is_answer => case.input.extend(content),
            Some(case) if case.answer.is_none() => case.answer = Some(content),
            _ => bail!(
                "line {number}: expected `input:`; a case is `input:`, its arguments, \
                 `output:` and one line"
            ),
        }
    }
    ensure!(!cases.is_empty(), "it has no `input:` line");
    Ok(cases)
}

/// What Competitive Companion sends, which is also what CPH stores.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Companion {
    name: String,
    url: Option<String>,
    tests: Vec<Sample>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
struct Stream {
    r#type: String,
    #[serde(rename = "fileName")]
    file_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Batch {
    pub size: usize,
}

impl Companion {
    pub fn parse(json: &[u8]) -> Result<Self> {
        Ok(serde_json::from_slice(json)?)
    }

    pub fn into_problem(self) -> Imported {
        // For a problem made by hand, CPH puts a file's path here.
        let url = self.url.filter(|url| url.starts_with("http"));
        let mut settings = vec!["style = \"stdio\"".to_owned()];
        if let Some(url) = &url {
            settings.extend(Site::linked_from(url).map(|site| format!("site = \"{site}\"")));
            settings.push(format!("url = {}", toml::Value::from(url.as_str())));
        }
        settings.extend(
            self.time_limit
                .filter(|millis| (1.0..8e7).contains(millis))
                .map(|millis| format!("time_limit = \"{millis:.0}ms\"")),
        );
        settings.extend(
            self.memory_limit
                .filter(|mib| (1.0..1e6).contains(mib))
                .map(|mib| format!("memory_limit = \"{mib:.0}MiB\"")),
        );
        let mut notes = Vec::new();
        for (key, stream) in [("input_file", self.input), ("output_file", self.output)] {
            let Some(stream) = stream.filter(|it| !it.r#type.starts_with("std")) else { continue };
            match stream.file_name.filter(|name| super::is_plain_name(name)) {
                Some(name) => settings.push(format!("{key} = {}", toml::Value::from(name))),
                None => notes.push(format!("the site uses a file of its own; name it in `{key}`")),
            }
        }
        let mut tests = self.tests;
        if self.interactive == Some(true) {
            // The two halves of a dialogue are no input and no answer.
            tests.clear();
            notes.push(
                "it is interactive, so its samples are no cases; write an `interactor` for it"
                    .to_owned(),
            );
        }
        let case = |(number, sample): (usize, Sample)| NewCase {
            name: format!("examples/{number}"),
            input: sample.input.into(),
            answer: sample.output.filter(|answer| !answer.is_empty()).map(String::into_bytes),
        };
        Imported {
            name: slug(self.name.trim_start_matches("Local: ")),
            url,
            settings,
            cases: (1..).zip(tests).map(case).collect(),
            notes,
        }
    }
}
