//! A variable, as the readers of sentences know it.

use crate::variable::Origin;
use judge_base::value::Type;
use judge_space::constraint::syntax::Expr;

pub struct Known {
    pub name: String,
    /// Its type in one test.
    pub kind: Type,
    /// For a column: which of the repeated rows it is in.
    pub row: Option<usize>,
    pub origin: Origin,
    /// False for what judge adds or names itself, such as the column of kinds.
    pub is_stated: bool,
    /// What the bounds call it, if that is not its name.
    pub other_name: Option<String>,
    /// For a column that only some kinds of queries or calls have: those kinds.
    pub kinds: Vec<Expr>,
}

impl Known {
    pub fn expr(&self) -> Expr {
        Expr::word(&self.name)
    }

    /// Whether the statement spells it so.
    pub fn is_written(&self, word: &str) -> bool {
        self.origin.written == word || self.other_name.as_deref() == Some(word)
    }

    pub fn is_text(&self) -> bool {
        *self.kind.leaf() == Type::Str
    }

    pub fn holds_integers(&self) -> bool {
        self.kind.leaf().range().is_some()
    }
}
