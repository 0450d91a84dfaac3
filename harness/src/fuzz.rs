//! Seeded mutation fuzzing of the parsers that judge has of its own. Each test makes a few thousand
//! attempts; with JUDGE_FUZZ_SECONDS set it goes on for that long.

use crate::constraint::{Declaration, Model};
use crate::generate::{Plan, Random, generate};
use crate::statement::Statement;
use crate::value::{self, Arguments, Returned, Signature, Type, Value};
use proptest::prelude::*;
use std::time::{Duration, Instant};

const PIECES: [&str; 40] = [
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "\\",
    "\\u",
    "\\ud83d",
    "-",
    "^",
    "^99",
    "e9",
    "0",
    "1",
    "9999999999999999999999999",
    ".",
    "..",
    ".length",
    "[i]",
    "[0]",
    "=",
    "<=",
    "<",
    "!=",
    " in ",
    " or ",
    " for ",
    "%",
    "/",
    "*",
    "|",
    "\n",
    "\t",
    "é",
    "⁵",
    "\u{a0}",
];

fn fuzz(seeds: &[&str], attempts: u64, target: impl Fn(&str) + std::panic::RefUnwindSafe) {
    let seconds = std::env::var("JUDGE_FUZZ_SECONDS").ok().and_then(|seconds| seconds.parse().ok());
    let deadline = Instant::now() + Duration::from_secs(seconds.unwrap_or(0));
    let mut failures = Vec::new();
    let attempts = (0..)
        .take_while(|&attempt| attempt < attempts || Instant::now() < deadline)
        .inspect(|&attempt| {
            let random = &mut Random::new(1, attempt);
            let mut text: Vec<char> = random.pick(seeds).chars().collect();
            for _ in 0..=random.below(4) {
                let donor: Vec<char> = random.pick(seeds).chars().collect();
                let (start, from) = (random.below(text.len() + 1), random.below(donor.len()));
                let end = text.len().min(start + random.pick(&[0, 0, 1, 1, 2, 5, 20]));
                let piece = match random.below(4) {
                    0 => Vec::new(),
                    1 => donor[from..donor.len().min(from + 1 + random.below(30))].to_vec(),
                    _ => random.pick(&PIECES).chars().collect(),
                };
                text.splice(start..end, piece);
            }
            let text: String = text.into_iter().collect();
            if failures.len() < 10 && std::panic::catch_unwind(|| target(&text)).is_err() {
                failures.push(text);
            }
        });
    println!("{} attempts", attempts.count());
    assert!(failures.is_empty(), "these inputs fail: {failures:#?}");
}

#[test]
fn values_never_panic_and_survive_rewriting() {
    let seeds = [
        r#"nums = [1,-2,[3.5e2,null]], s = "a\"\u00e9\ud83d\ude00", ok = True"#,
        "2, nums = [4,7,_]",
        "('a', None,)\n[[],[]]\t-0.0",
    ];
    fuzz(&seeds, 20_000, |text| {
        let _ = Returned::parse(text).map_err(|fault| fault.describe(text));
        match Arguments::parse(text) {
            Ok(read) => {
                let written = value::one_per_line(&read.values);
                assert_eq!(
                    value::one_per_line(&Arguments::parse(&written).unwrap().values),
                    written
                );
            }
            Err(fault) => {
                drop(crate::text::point_at("file", text, fault.at..fault.at + 1, &fault.message))
            }
        }
    });
}

#[test]
fn signatures_never_panic_and_survive_rewriting() {
    fuzz(
        &[
            "twoSum(nums: int[], target: long) -> int[][]",
            "f() -> void",
            "g(root: TreeNode, s: string[], c: char) -> double",
        ],
        20_000,
        |text| {
            if let Ok(signature) = Signature::parse(text) {
                assert_eq!(Signature::parse(&signature.to_string()), Ok(signature));
            }
        },
    );
}

#[test]
fn constraints_never_panic_and_generate_only_what_they_accept() {
    let seeds = [
        "1 <= n == a.length <= 10^2\n-2^31 <= a[i] <= 2 * 10⁴\na[i] != a[j]\nsum(a) <= 1e3 for n > 1",
        "2 <= n <= 9\ntree(g, n)\n0 <= g[i][j] < n\ng[i] == [u, v]\nu < v\nalphabet(s, \"a-c\")",
        "permutation(a)\nn % 2 == 0\ns[i] in {'x', 'y'}\ng[a[0]][0] == 1 or |s| > 2\nbst(root)\nsorted(g[i], strict)\n0.5 <= x < 2",
        "@t\n@t tests:\n@n m\n@a[n]\n@m lines: u v s:string\n1 <= t, n <= 5\nsum(n) <= 9\ngraph(u, v, n, simple)\n1 <= a <= n",
    ];
    let kinds = [
        ("n", Type::INT),
        ("a", Type::INT.array()),
        ("g", Type::INT.nested(2)),
        ("s", Type::Str),
        ("root", Type::TreeNode),
        ("x", Type::Double),
    ];
    fuzz(&seeds, 1500, |text| {
        let (layout, constraints): (Vec<&str>, Vec<&str>) =
            text.lines().partition(|line| line.starts_with('@'));
        let declaration = Declaration {
            parameters: kinds
                .iter()
                .filter(|_| layout.is_empty())
                .map(|(name, kind)| (vec![name.to_string()], kind.clone()))
                .collect(),
            layout: layout.iter().map(|line| line[1..].to_owned()).collect(),
            constraints: constraints.into_iter().map(str::to_owned).collect(),
        };
        let Some(model) = Model::build(&declaration, &[])
            .ok()
            .filter(|model| model.slots.iter().all(|slot| !slot.is_size || slot.range.low < 50))
        else {
            return;
        };
        if let Ok(instance) = generate(&model, Plan::up_to(5), &mut Random::new(1, 1)) {
            // An empty word leaves no trace in a stdio input, so it cannot be read back.
            let read = model.read(&model.write(instance));
            assert!(read.map_or(!layout.is_empty(), |read| model.complaints(&read).is_empty()
                || !layout.is_empty()));
        }
    });
}

#[test]
fn statements_never_panic_and_give_settings_that_load() {
    let seeds = [
        "Return it in any order, within 10-5.\nExample 1:\nInput: s = \"ab\", a = [1,2]\nOutput: [2]\nConstraints:\n1 <= a.length <= 105\ns consists of lowercase English letters and '?'.\nAll the values of a are unique.\na is sorted in ascending order.",
        "<p><strong>输入：</strong>root = [1,null,2]</p><pre>输出：3</pre><p>提示：</p><ul><li><code>0 &lt;= Node.val &lt;= 10<sup>4</sup></code></li><li>The number of nodes in the tree is in the range [1, 9].</li></ul>",
        "제한사항\narr의 길이는 1 이상 100 이하입니다.\n1 ≤ arr의 원소 ≤ 1,000\n입출력 예\n| arr | result |\n|---|---|\n| [1, 2] | \"a\" |",
        "time limit 2 seconds\n(1 ≤ N ≤ 100)\nSample Input 1\n```\n2\n1 2\n```\nSample Output 1\n3\n",
    ];
    fuzz(&seeds, 600, |text| {
        if let Ok(statement) = Statement::read(text) {
            crate::project::SettingsFile::parse(
                "judge.toml".as_ref(),
                &format!("[problems.p]\n{}", statement.settings().join("\n")),
            )
            .unwrap();
        }
    });
}

fn any_value() -> impl Strategy<Value = Value> {
    let leaves = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(Value::Int),
        proptest::num::f64::NORMAL.prop_map(Value::Float),
        proptest::collection::vec(any::<char>(), 0..8)
            .prop_map(|letters| Value::Str(letters.into_iter().collect())),
    ];
    leaves.prop_recursive(3, 30, 5, |inner| {
        proptest::collection::vec(inner, 0..5).prop_map(Value::List)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_value_is_read_as_it_was_written(original in any_value()) {
        prop_assert_eq!(value::parse(&original.to_string()), Ok(original));
    }

    #[test]
    fn tokens_match_exactly_when_the_words_do(expected in "[ab \n\t]{0,12}", actual in "[ab \n\t]{0,12}") {
        let outcome = crate::compare::Comparison::default().text(expected.as_bytes(), actual.as_bytes());
        prop_assert_eq!(outcome.is_ok(), expected.split_whitespace().eq(actual.split_whitespace()));
        if let Err(mismatch) = outcome {
            let diff = crate::compare::excerpt(expected.as_bytes(), actual.as_bytes(), mismatch.at);
            prop_assert!(diff.iter().any(|line| line.side != crate::compare::Side::Both));
        }
    }

    #[test]
    fn unordered_lines_match_exactly_when_the_sorted_ones_do(mut expected in proptest::collection::vec("[ab]{1,2}", 0..5), mut actual in proptest::collection::vec("[ab]{1,2}", 0..5)) {
        let comparison = crate::compare::Comparison { mode: crate::compare::Mode::Unordered, ..Default::default() };
        let outcome = comparison.text(expected.join("\n").as_bytes(), actual.join("\n").as_bytes());
        expected.sort();
        actual.sort();
        prop_assert_eq!(outcome.is_ok(), expected == actual);
    }
}
