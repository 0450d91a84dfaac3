//! Rust that reads a stdio input into named variables.

use crate::typed_reading::Spelling;
use judge_base::input_format::Scalar;

const HEAD: &str = r#"#![allow(non_snake_case, unused_mut)]
use std::str::{FromStr, SplitWhitespace};

fn read<T: FromStr>(words: &mut SplitWhitespace) -> T {
    words.next().and_then(|word| word.parse().ok()).unwrap()
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let words = &mut input.split_whitespace();
"#;

pub const SPELLING: Spelling = Spelling {
    reserved: "abstract as async await become box break const continue crate do dyn else enum \
        extern false final fn for gen if impl in let loop macro match mod move mut override priv \
        pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
        virtual where while yield read words test Err None Ok Some",
    head: HEAD,
    tail: "}\n",
    depth: 1,
    scalar: |scalar| {
        let kind = match scalar {
            Scalar::Count => "usize",
            Scalar::Integer => "i64",
            Scalar::Real => "f64",
            Scalar::Huge | Scalar::Word | Scalar::Line => "String",
        };
        (kind, "read(words)")
    },
    list_of: |element| format!("Vec<{element}>"),
    new_list: |_, length| format!("vec![Default::default(); {length}]"),
    declare: |kind, name, value| format!("let mut {name}: {kind} = {value};"),
    count_to: |index, count| format!("for {index} in 0..{count}"),
    when: |condition| format!("if {condition}"),
    is_word: |variable, quoted| format!("{variable} == {quoted}"),
    no_word: "String::new()",
};
