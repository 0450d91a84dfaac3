//! The arguments and results of function-style problems.

mod case_file;
mod read;
mod signature;
mod types;
mod write;

pub use case_file::{Arguments, Returned};
pub use read::{Reader, parse};
pub use signature::{Signature, check_arguments};
pub use types::Type;
pub use write::{one_per_line, write_list};

#[derive(Debug, Clone, PartialEq, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    /// The digits of an integer too large for `Int`, as Python and BigInt can produce.
    Huge(String),
    Float(f64),
    Str(String),
    List(Vec<Value>),
}

impl Value {
    pub fn as_int(&self) -> Option<i128> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Huge(digits) => digits.parse().ok(),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The elements of a list; none for anything else.
    pub fn items(&self) -> &[Value] {
        self.as_list().unwrap_or_default()
    }

    /// The first value, at any depth, that is no list and passes `test`.
    pub fn find_leaf(&self, test: &impl Fn(&Value) -> bool) -> Option<&Value> {
        match self {
            Self::List(items) => items.iter().find_map(|item| item.find_leaf(test)),
            leaf => test(leaf).then_some(leaf),
        }
    }

    /// A total order: numbers by size, then by kind, and lists element by element.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        let rank = |value: &Self| match value {
            Self::Null => 0,
            Self::Bool(_) => 1,
            Self::Int(_) | Self::Huge(_) | Self::Float(_) => 2,
            Self::Str(_) => 3,
            Self::List(_) => 4,
        };
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Str(a), Self::Str(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => {
                let first = a.iter().zip(b).map(|(a, b)| a.order(b)).find(|order| order.is_ne());
                first.unwrap_or(a.len().cmp(&b.len()))
            }
            _ => match (self.as_float(), other.as_float()) {
                // Adding zero makes -0 equal to 0. Large numbers that round alike differ exactly.
                (Some(a), Some(b)) => {
                    (a + 0.0).total_cmp(&(b + 0.0)).then_with(|| self.exact().cmp(&other.exact()))
                }
                _ => rank(self).cmp(&rank(other)),
            },
        }
    }

    fn exact(&self) -> (i128, &str) {
        match self {
            Self::Int(number) => (*number, ""),
            Self::Float(number) => (*number as i128, ""),
            Self::Huge(digits) => (i128::MAX, digits),
            _ => (0, ""),
        }
    }
}
