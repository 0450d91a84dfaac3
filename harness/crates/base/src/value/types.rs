//! The types of arguments and results, and which values fit them.

use super::Value;
use crate::text::clip;
use std::fmt;

#[derive(Debug, Clone, PartialEq, Default)]
pub enum Type {
    Integer {
        bits: u8,
        signed: bool,
    },
    Double,
    Bool,
    /// A character up to this code point: a C `char` holds fewer than a Rust one.
    Char(u32),
    Str,
    Array(Box<Type>),
    /// A boxed or optional type, for which null is a value too.
    Nullable(Box<Type>),
    ListNode,
    TreeNode,
    Void,
    /// Not declared.
    #[default]
    Any,
    /// Declared, but as something that judge cannot pass.
    Unsupported(String),
}

impl Type {
    pub const INT: Self = Self::Integer { bits: 32, signed: true };
    pub const LONG: Self = Self::Integer { bits: 64, signed: true };
    pub const CHAR: Self = Self::Char(char::MAX as u32);

    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }

    pub fn nested(self, depth: usize) -> Self {
        (0..depth).fold(self, |inner, _| inner.array())
    }

    /// What is left inside all arrays.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Array(inner) | Self::Nullable(inner) => inner.leaf(),
            leaf => leaf,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Array(inner) => 1 + inner.depth(),
            Self::Nullable(inner) => inner.depth(),
            _ => 0,
        }
    }

    pub fn is_node(&self) -> bool {
        matches!(self, Self::ListNode | Self::TreeNode)
    }

    /// The least and greatest value of an integer type.
    pub fn range(&self) -> Option<(i128, i128)> {
        let Self::Integer { bits, signed } = *self else { return None };
        let greatest = (u128::MAX >> (128 - u32::from(bits) + u32::from(signed)))
            .min(i128::MAX as u128) as i128;
        Some((if signed { -greatest - 1 } else { 0 }, greatest))
    }

    /// The narrowest type of the usual ones that holds `value`.
    fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Any,
            Value::Bool(_) => Self::Bool,
            Value::Int(number) if i32::try_from(*number).is_ok() => Self::INT,
            Value::Int(_) | Value::Huge(_) => Self::LONG,
            Value::Float(_) => Self::Double,
            Value::Str(_) => Self::Str,
            Value::List(_) | Value::Packed(_) => {
                value.elements().map(|item| Self::of(&item)).fold(Self::Any, Self::widen).array()
            }
        }
    }

    /// The type of a parameter, from its values and, for nodes, the name that the sites give it.
    pub fn of_column<'a>(name: &str, values: impl Iterator<Item = &'a Value> + Clone) -> Self {
        let kind = values.clone().map(Self::of).fold(Self::Any, Self::widen);
        let is_flat = kind == Self::INT.array() || kind == Self::Any.array();
        let has_gaps = values.clone().any(|value| value.items().contains(&Value::Null));
        match name {
            _ if is_flat
                && (has_gaps || name.to_lowercase().contains("root"))
                && values.clone().all(|value| Self::TreeNode.check(value).is_ok()) =>
            {
                Self::TreeNode
            }
            _ if is_flat && name.starts_with("head") => Self::ListNode,
            _ => kind,
        }
    }

    /// A type that was only seen in values, with room for larger ones.
    pub fn widest(&self) -> Self {
        if *self.leaf() == Self::INT { Self::LONG.nested(self.depth()) } else { self.clone() }
    }

    /// The type that holds the values of both.
    fn widen(self, other: Self) -> Self {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => known,
            (Self::Array(a), Self::Array(b)) => a.widen(*b).array(),
            (a, b) if a == b => a,
            (Self::Integer { .. }, Self::Integer { .. }) => Self::LONG,
            (Self::Integer { .. }, Self::Double) | (Self::Double, Self::Integer { .. }) => {
                Self::Double
            }
            _ => Self::Unsupported("mixed".to_owned()),
        }
    }

    /// This type, with what it leaves open taken from `other`.
    pub fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Any, Self::Unsupported(_)) => Self::Any,
            (Self::Any, known) => known.clone(),
            (Self::Array(a), Self::Array(b)) => a.or(b).array(),
            _ => self.clone(),
        }
    }

    /// Checks that `value` is of this type, without loss.
    pub fn check(&self, value: &Value) -> Result<(), Misfit> {
        let out_of_range = match (self, value) {
            (Self::Any | Self::Void, _)
            | (Self::Nullable(_), Value::Null)
            | (Self::Double, Value::Int(_) | Value::Float(_))
            | (Self::Bool, Value::Bool(_))
            | (Self::Str, Value::Str(_)) => return Ok(()),
            (Self::Nullable(inner), _) => return inner.check(value),
            (Self::Array(inner), _) if value.is_list() => return inner.check_each(value),
            (Self::ListNode, _) if value.is_list() => return Self::INT.check_each(value),
            (Self::TreeNode, _) if value.is_list() && is_level_order(value) => {
                return Self::Nullable(Box::new(Self::INT)).check_each(value);
            }
            (Self::Integer { .. }, Value::Int(number)) => match self.range() {
                Some((least, greatest)) if (least..=greatest).contains(number) => return Ok(()),
                _ => true,
            },
            (Self::Double, Value::Huge(_)) if value.as_float().is_some_and(f64::is_finite) => {
                return Ok(());
            }
            (Self::Integer { .. } | Self::Double, Value::Huge(_)) => true,
            (Self::Char(greatest), Value::Str(text)) if text.chars().count() == 1 => {
                if text.chars().all(|character| character as u32 <= *greatest) {
                    return Ok(());
                }
                true
            }
            _ => false,
        };
        let verb = if out_of_range { "does not fit" } else { "is not of type" };
        let reason = format!("{} {verb} {self}", clip(&value.to_string(), 40));
        Err(Misfit { path: String::new(), reason, out_of_range })
    }

    fn check_each(&self, list: &Value) -> Result<(), Misfit> {
        // The commonest list is checked without the bookkeeping that a message needs.
        if let (Some((least, greatest)), Value::List(items)) = (self.range(), list) {
            let fits = |item: &Value| matches!(item, Value::Int(number) if (least..=greatest).contains(number));
            if items.iter().all(fits) {
                return Ok(());
            }
        }
        list.elements().enumerate().try_for_each(|(index, item)| {
            self.check(&item)
                .map_err(|misfit| Misfit { path: format!("[{index}]{}", misfit.path), ..misfit })
        })
    }

    /// Whether `value` has this type's shape, whatever the size of its numbers.
    pub fn resembles(&self, value: &Value) -> bool {
        self.check(value).err().is_none_or(|misfit| misfit.out_of_range)
    }

    /// Converting a packed list copies it, which is seldom needed.
    fn may_convert(&self, value: &Value) -> bool {
        let is_integer = |leaf: &Value| matches!(leaf, Value::Int(_) | Value::Huge(_));
        self.leaf().is_node()
            || (*self.leaf() == Self::Double && value.find_leaf(&is_integer).is_some())
    }

    /// Turns integers into doubles where this type says double.
    pub fn convert(&self, value: &mut Value) {
        match (self, &mut *value) {
            (Self::Double, Value::Int(_) | Value::Huge(_)) => {
                *value = value.as_float().map_or(Value::Null, Value::Float)
            }
            (Self::Array(inner), Value::List(items)) => {
                items.iter_mut().for_each(|item| inner.convert(item))
            }
            (Self::Array(inner), Value::Packed(_)) => {
                if !self.may_convert(value) {
                    return;
                }
                let converted = value.elements().map(|item| {
                    let mut item = item.into_owned();
                    inner.convert(&mut item);
                    item
                });
                *value = Value::Packed(converted.collect());
            }
            (Self::Nullable(inner), _) => inner.convert(value),
            (Self::ListNode | Self::TreeNode, Value::Null) => *value = Value::List(Vec::new()),
            _ => {}
        }
    }
}

/// Whether every node of a tree in level order has a parent.
fn is_level_order(list: &Value) -> bool {
    let mut open_places = 1_usize;
    list.elements().all(|item| match *item {
        Value::Null => {
            open_places = open_places.saturating_sub(1);
            true
        }
        _ => {
            open_places += usize::from(open_places > 0);
            open_places > 0
        }
    })
}

#[derive(Debug)]
pub struct Misfit {
    /// Where inside the value: `[2][0]`.
    pub path: String,
    pub reason: String,
    /// The kind of value is right, but the type is too narrow for it.
    pub out_of_range: bool,
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer { bits: 32, signed: true } => write!(formatter, "int"),
            Self::Integer { bits: 64, signed: true } => write!(formatter, "long"),
            Self::Integer { bits, signed } => {
                write!(formatter, "{}int{bits}", if *signed { "" } else { "u" })
            }
            Self::Double => write!(formatter, "double"),
            Self::Bool => write!(formatter, "bool"),
            Self::Char(_) => write!(formatter, "char"),
            Self::Str => write!(formatter, "string"),
            Self::Array(inner) => write!(formatter, "{inner}[]"),
            Self::Nullable(inner) => write!(formatter, "{inner}"),
            Self::ListNode => write!(formatter, "ListNode"),
            Self::TreeNode => write!(formatter, "TreeNode"),
            Self::Void => write!(formatter, "void"),
            Self::Any => write!(formatter, "any"),
            Self::Unsupported(name) => write!(formatter, "{name}"),
        }
    }
}
