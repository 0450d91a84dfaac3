//! What lines accept, and what is said of those that are wrong.

use super::declaration;
use super::fixture::cases;
use crate::constraint::{Flaw, Model, Source};

/// Each broken line and how, or why the input cannot be read.
fn complaints(model: &Model, source: &Source) -> String {
    let instance = match model.read(source) {
        Ok(instance) => instance,
        Err(reason) => return reason,
    };
    let complaints = model.complaints(&instance).into_iter();
    complaints.map(|(line, how)| format!("{} ({how})\n", model.lines[line])).collect()
}

#[test]
fn valid_inputs_pass_and_invalid_ones_are_refused_for_their_reason() {
    let mut faults = Vec::new();
    for case in cases() {
        let model = case.model();
        let valid = case.valid.iter().map(|source| (source, None));
        for (source, reason) in
            valid.chain(case.invalid.iter().map(|(source, reason)| (source, Some(reason))))
        {
            let said = complaints(&model, source);
            if !reason.map_or(said.is_empty(), |reason| said.contains(reason)) {
                faults.push(format!("{case}\n  {source:?} gets {said:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_word_from_a_list_is_no_longer_than_the_longest_of_them() {
    let greatest_size = |head, constraints| super::model(head, constraints).sizes().high;
    assert_eq!(greatest_size("@S[3]:string", "S[i] in {\"R\", \"G\", \"B\"}"), 1);
    assert_eq!(greatest_size("s: string", "s in {\"Yes\", \"No\"}"), 3);
    assert_eq!(greatest_size("@n; s[n]:string", "1 <= n <= 9; s[i] in {\"up\", \"down\"}"), 9);
}

fn flaw(constraints: &str) -> Flaw {
    Model::build(&declaration("nums: int[], d: int[][], n: int", constraints), &[]).unwrap_err()
}

#[test]
fn a_mistake_is_explained_at_its_place() {
    for (line, place, message) in [
        ("1 <= num[i] <= 5", 5, "`num` is not known; did you mean `nums`?"),
        ("1 <= n <", 8, "expected a number or a name"),
        ("distinkt(nums)", 0, "did you mean `distinct`?"),
        ("permutation(nums, n, n)", 0, "write it like permutation(p), or permutation(b, a)"),
        ("tree(n)", 0, "write it like tree(edges, n)"),
        ("distinct(d[i][i])", 9, "whole rows or columns"),
    ] {
        let Flaw::Line(0, fault) = flaw(line) else { panic!("{line}") };
        assert!(fault.at == place && fault.message.contains(message), "{line}: {fault:?}");
    }
}

#[test]
fn a_contradiction_names_its_subject_and_only_its_lines() {
    for (constraints, expected_subject, expected_lines) in [
        ("n >= 5; nums.length < 9; n <= 3", "n", &[0, 2][..]),
        ("nums.length >= 9; 1 <= nums[i] <= 3; distinct(nums)", "nums.length", &[0, 1, 2]),
    ] {
        let Flaw::Contradiction { subject, lines } = flaw(constraints) else {
            panic!("{constraints}")
        };
        assert_eq!((subject.as_str(), &lines[..]), (expected_subject, expected_lines));
    }
}
