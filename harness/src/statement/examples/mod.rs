//! Finds a statement's examples, in the forms that the sites give them.

mod blocks;
mod labelled;
mod table;

use crate::project::Style;
use crate::value::{self, Arguments};
use blocks::blocks;
use labelled::labelled;
use table::table;

pub struct Examples {
    pub site: &'static str,
    pub style: Style,
    /// The text of each input file and its answer file.
    pub pairs: Vec<(String, String)>,
    pub notes: Vec<String>,
}

/// Finds the examples of one form, and notes those that it had to leave out.
type Finder = fn(&str, &mut Vec<String>) -> Vec<(String, String)>;

pub fn find(text: &str) -> Examples {
    let mut notes = Vec::new();
    let readers: [(&str, Style, Finder); 4] = [
        ("stdio", Style::Stdio, |text, _| blocks(text, false)),
        ("LeetCode", Style::Function, labelled),
        ("Programmers", Style::Function, table),
        ("stdio", Style::Stdio, |text, _| blocks(text, true)),
    ];
    let mut all_notes = Vec::new();
    for (site, style, read) in readers {
        let pairs = read(text, &mut notes);
        if !pairs.is_empty() {
            return Examples { site, style, pairs, notes };
        }
        all_notes.append(&mut notes);
    }
    Examples { site: "", style: Style::Stdio, pairs: Vec::new(), notes: all_notes }
}

fn case_text(arguments: &Arguments) -> String {
    match arguments.names.is_empty() || arguments.design_class().is_some() {
        true => value::one_per_line(&arguments.values),
        false => arguments
            .names
            .iter()
            .zip(&arguments.values)
            .map(|(name, value)| format!("{name} = {value}\n"))
            .collect(),
    }
}
