//! docs/architecture.md is true of the code.

use crate::support::*;
use regex::Regex;

#[test]
fn every_module_is_listed_and_uses_only_those_before_it() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let table = page.split("| layer | modules |").nth(1).unwrap().split("\n\n").next().unwrap();
    let without_remarks = Regex::new(r"\([^)]*\)").unwrap().replace_all(table, "");
    let order: Vec<&str> = without_remarks.split('`').skip(1).step_by(2).collect();
    let (paths, words) =
        (Regex::new(r"crate::(\{[^}]*\}|\w+)").unwrap(), Regex::new(r"\w+").unwrap());
    let source = repository().join("harness/src");
    let mut uses = 0;
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.extension().is_none_or(|it| it != "rs") || file.ends_with("src/main.rs") {
            continue;
        }
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let place = order.iter().position(|name| *name == top.trim_end_matches(".rs"));
        let allowed = &order[..=place.unwrap_or_else(|| panic!("{top} is not in the table"))];
        let text = std::fs::read_to_string(&file).unwrap();
        for path in paths.captures_iter(&text) {
            for used in words.find_iter(&path[1]).map(|word| word.as_str()) {
                assert!(allowed.contains(&used), "{} uses {used}", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > order.len());
}
