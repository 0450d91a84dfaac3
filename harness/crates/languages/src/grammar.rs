//! What `mutate` and `why` must know of a language to put many mutants in one build.
//!
//! The build chooses one as it runs, by the length of the file that the variable `JUDGE_MUTANT`
//! names: every language reads that in one call, and a warm worker sees it change. The lowest 20
//! bits are the mutant's number, and the rest is the logarithm of how many steps it may take.

pub struct Grammar {
    pub parser: tree_sitter::Language,
    /// Whether it has no types to get wrong, and runs the statements at the top of a file.
    pub is_script: bool,
    pub expressions: Choice,
    /// False where `expressions` chooses only among conditions.
    pub chooses_values: bool,
    pub statements: Choice,
    /// Whether a call or a `return` in a block is a statement, with no node around it to say so.
    pub has_bare_statements: bool,
    /// Whether `statements` repeats the `@INDENT@`, and so can replace only a line's sole statement.
    pub is_indented: bool,
    /// An expression that gives the mutant's number.
    pub number: &'static str,
    pub and_or: [&'static str; 2],
    /// A condition that ends the program with an error.
    pub abort: &'static str,
    /// A condition that is false, and aborts once there is no step left.
    pub step: &'static str,
    /// What `number`, `abort` and `step` need. The first goes after the imports that must lead.
    pub before: &'static str,
    pub after: &'static str,
    /// A statement that cuts `@CODE@`, a variable, to 32 bits.
    pub narrowing: Option<&'static str>,
    pub idioms: Idioms,
}

/// How the language says what a mend may put in.
pub struct Idioms {
    pub not: &'static str,
    /// The absolute value of `@CODE@`.
    pub abs: &'static str,
    /// The functions for the lesser and the greater of two numbers.
    pub extremes: &'static [&'static str],
    /// `@CODE@` as an integer of 64 bits.
    pub widening: Option<&'static str>,
    /// The words of a declaration that change when it goes from 32 bits to 64.
    pub wider_words: &'static [[&'static str; 2]],
    /// The method that compares objects, where `==` only tells whether they are the same one.
    pub equality: Option<&'static str>,
}

impl Idioms {
    pub(super) const PLAIN: Self = Self {
        not: "!",
        abs: "abs(@CODE@)",
        extremes: &["min", "max"],
        widening: None,
        wider_words: &[],
        equality: None,
    };
    pub(super) const MATH: Self =
        Self { abs: "Math.abs(@CODE@)", extremes: &["Math.min", "Math.max"], ..Self::PLAIN };
}

/// `open`, then a `branch` for each piece of `@CODE@` with its `@TEST@`, but `last` for the last.
#[derive(Clone, Copy)]
pub struct Choice {
    pub open: &'static str,
    pub branch: &'static str,
    pub last: &'static str,
}

impl Choice {
    pub(super) const CONDITIONAL: Self =
        Self { open: "(", branch: "@TEST@ ? (\n@CODE@) : ", last: "(\n@CODE@))" };
    pub(super) const IF_ELSE: Self =
        Self { open: "{ ", branch: "if (@TEST@) {\n@CODE@ } else ", last: "{\n@CODE@ } }" };
    pub(super) const WHEN: Self =
        Self { open: "when { ", branch: "@TEST@ -> {\n@CODE@ } ", last: "else -> {\n@CODE@ } }" };
}
