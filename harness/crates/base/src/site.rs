//! What each site does. This is the one table of it: other code reads a column of [`Rules`] and
//! never asks which site it has. docs/sites.md gives the source of each fact.

use crate::text::closed_set;
use std::time::Duration;

closed_set!(Site { LeetCode, Programmers, Baekjoon, Codeforces, AtCoder });

closed_set!(
    /// Whether a solution is called, or reads standard input.
    Style { Function, Stdio }
);

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    /// As the site spells it, for messages.
    pub name: &'static str,
    /// What the address of each of its problems holds.
    pub address: &'static str,
    pub style: Style,
    /// The name that it gives every function. Empty where each problem has its own.
    pub function_name: &'static str,
    /// The limits that hold where a statement gives none, as judge.toml writes them.
    pub usual_time_limit: Option<&'static str>,
    pub usual_memory_limit: Option<&'static str>,
    /// Extra time and memory for slower languages.
    pub bonuses: &'static [Bonus],
    /// Whether white space at the start of a line of output counts.
    pub compares_leading_space: bool,
    /// Whether it calls all cases in one process, so that globals and statics carry over.
    pub keeps_state: bool,
    /// The languages that it builds with the address sanitizer, so that a bad access is a crash.
    pub checks_addresses: &'static [&'static str],
    /// Those of them that get the undefined-behaviour sanitizer too, so that an overflow is one.
    pub checks_undefined: &'static [&'static str],
    /// Whether its tables of examples leave the quotes off a string of digits.
    pub omits_quotes: bool,
    /// Whether it casts what an untyped function returns to the problem's type.
    pub converts_results: bool,
    /// Whether users may add tests that are aimed at one solution.
    pub takes_hacks: bool,
    /// Whether Python may be submitted to PyPy, which runs loops many times faster than CPython.
    pub offers_pypy: bool,
    pub builds: Builds,
}

/// How a site compiles and starts a solution.
#[derive(Debug, Clone, Copy)]
pub struct Builds {
    /// Its own macro or Java property, beside `ONLINE_JUDGE`.
    pub defines: Option<&'static str>,
    /// Whether a function gets LeetCode's imports and libraries without asking.
    pub supplies_imports: bool,
    /// The styles of Python solution for which it raises the recursion limit from 1,000.
    pub raises_recursion_limit: &'static [Style],
    /// Whether Python may read and print integers of any length.
    pub lifts_digit_limit: bool,
    /// Whether its Python is 3.8, and so refuses much of what a later one runs.
    pub has_python_3_8: bool,
    /// Whether it starts a Java program with `java Main`.
    pub needs_main_class: bool,
    pub jvm_stack_mib: Option<u64>,
    /// Of C and C++, where it is not just the memory limit.
    pub native_stack_mib: Option<u64>,
    /// Whether C and C++ get Windows' `%I64d`, `__int64` and 32-bit `long`.
    pub is_windows: bool,
    /// Whether it has one C++ standard, where the others let the user choose.
    pub has_one_standard: bool,
    /// Whether a C++ variable that is declared without a value starts as zero.
    pub zeroes_locals: bool,
    pub rust_edition: u32,
    /// The version of the `rand` crate.
    pub rand: &'static str,
}

/// A language's limit is the problem's times the factor, plus the extra.
#[derive(Debug, Clone, Copy)]
pub struct Bonus {
    pub languages: &'static [&'static str],
    pub time_factor: u32,
    pub extra_time: Duration,
    pub memory_factor: u64,
    pub extra_mib: u64,
}

/// With no site, a program behaves as it does when its user starts it.
const BY_HAND: Rules = Rules {
    name: "a plain run",
    address: "",
    style: Style::Stdio,
    function_name: "",
    usual_time_limit: None,
    usual_memory_limit: None,
    bonuses: &[],
    compares_leading_space: false,
    keeps_state: false,
    checks_addresses: &[],
    checks_undefined: &[],
    omits_quotes: false,
    converts_results: false,
    takes_hacks: true,
    offers_pypy: false,
    builds: Builds {
        defines: None,
        supplies_imports: true,
        raises_recursion_limit: &[Style::Function],
        lifts_digit_limit: false,
        has_python_3_8: false,
        needs_main_class: false,
        jvm_stack_mib: None,
        native_stack_mib: None,
        is_windows: false,
        has_one_standard: false,
        zeroes_locals: false,
        rust_edition: 2021,
        rand: "0.8",
    },
};

const LEETCODE: Rules = Rules {
    name: "LeetCode",
    address: "leetcode.c",
    style: Style::Function,
    keeps_state: true,
    checks_addresses: &["c", "cpp"],
    checks_undefined: &["cpp"],
    converts_results: true,
    takes_hacks: false,
    builds: Builds { has_one_standard: true, ..BY_HAND.builds },
    ..BY_HAND
};

const PROGRAMMERS: Rules = Rules {
    name: "Programmers",
    address: "programmers.co.kr/",
    style: Style::Function,
    function_name: "solution",
    usual_time_limit: Some("10s"),
    omits_quotes: true,
    takes_hacks: false,
    builds: Builds {
        supplies_imports: false,
        raises_recursion_limit: &[],
        has_python_3_8: true,
        ..BY_HAND.builds
    },
    ..BY_HAND
};

const BAEKJOON: Rules = Rules {
    name: "Baekjoon",
    address: "acmicpc.net/",
    bonuses: &[
        bonus(&["java", "kotlin"], (2, 1), (2, 16)),
        bonus(&["python"], (3, 2), (2, 32)),
        bonus(&["pypy"], (3, 2), (2, 128)),
        bonus(&["javascript", "typescript"], (3, 2), (2, 0)),
        bonus(&["go"], (1, 2), (1, 512)),
        bonus(&["rust"], (1, 0), (1, 16)),
    ],
    compares_leading_space: true,
    offers_pypy: true,
    builds: Builds {
        defines: Some("BOJ"),
        needs_main_class: true,
        jvm_stack_mib: Some(512),
        ..BY_HAND.builds
    },
    ..BY_HAND
};

const CODEFORCES: Rules = Rules {
    name: "Codeforces",
    address: "codeforces.com/",
    offers_pypy: true,
    builds: Builds {
        jvm_stack_mib: Some(64),
        native_stack_mib: Some(256),
        is_windows: true,
        ..BY_HAND.builds
    },
    ..BY_HAND
};

const ATCODER: Rules = Rules {
    name: "AtCoder",
    address: "atcoder.jp/",
    usual_memory_limit: Some("1024MiB"),
    takes_hacks: false,
    offers_pypy: true,
    builds: Builds {
        defines: Some("ATCODER"),
        lifts_digit_limit: true,
        needs_main_class: true,
        has_one_standard: true,
        zeroes_locals: true,
        rust_edition: 2024,
        rand: "0.9",
        ..BY_HAND.builds
    },
    ..BY_HAND
};

const TABLE: [(Site, Rules); 5] = [
    (Site::LeetCode, LEETCODE),
    (Site::Programmers, PROGRAMMERS),
    (Site::Baekjoon, BAEKJOON),
    (Site::Codeforces, CODEFORCES),
    (Site::AtCoder, ATCODER),
];

const fn bonus(
    languages: &'static [&'static str],
    (time_factor, extra_seconds): (u32, u64),
    (memory_factor, extra_mib): (u64, u64),
) -> Bonus {
    let extra_time = Duration::from_secs(extra_seconds);
    Bonus { languages, time_factor, extra_time, memory_factor, extra_mib }
}

impl Rules {
    /// For a checker, a validator or a generator, which no site ever builds.
    pub const OF_HELPERS: Self = Self {
        builds: Builds {
            raises_recursion_limit: &[Style::Function, Style::Stdio],
            ..BY_HAND.builds
        },
        ..BY_HAND
    };

    pub fn of(site: Option<Site>) -> &'static Self {
        match TABLE.iter().find(|(listed, _)| Some(*listed) == site) {
            Some((_, rules)) => rules,
            None => &BY_HAND,
        }
    }

    pub fn bonus(&self, language: &str) -> Option<&'static Bonus> {
        self.bonuses.iter().find(|bonus| bonus.languages.contains(&language))
    }
}

impl Site {
    pub fn rules(self) -> &'static Rules {
        Rules::of(Some(self))
    }

    /// The site that a page links to first, or that an address belongs to.
    pub fn linked_from(page: &str) -> Option<Self> {
        let links =
            TABLE.iter().filter_map(|(site, rules)| Some((page.find(rules.address)?, *site)));
        links.min_by_key(|(place, _)| *place).map(|(_, site)| site)
    }
}
