//! What the kinds of queries or calls do to a container. `nonempty` and `present` share it.

use crate::constraint::syntax::Expr;
use serde::Serialize;

/// Each list holds the numbers of some kinds of operation.
#[derive(Debug, PartialEq, Serialize)]
pub struct Operations {
    pub adds: Vec<i128>,
    pub removes: Vec<i128>,
    pub looks: Vec<i128>,
}

impl Operations {
    /// From `[1], [2]`, with a third list if some only look.
    pub fn read(lists: &[Expr]) -> Option<Self> {
        let lists: Vec<Vec<i128>> = lists.iter().map(kinds).collect::<Option<_>>()?;
        let (adds, removes, looks) = match &lists[..] {
            [adds, removes] => (adds.clone(), removes.clone(), Vec::new()),
            [adds, removes, looks] => (adds.clone(), removes.clone(), looks.clone()),
            _ => return None,
        };
        Some(Self { adds, removes, looks })
    }

    /// Whether this kind needs something to be there.
    pub fn needs_item(&self, kind: i128) -> bool {
        self.removes.contains(&kind) || self.looks.contains(&kind)
    }
}

fn kinds(list: &Expr) -> Option<Vec<i128>> {
    let Expr::Tuple(items, _) = list else { return None };
    let fits = |kind: &i128| i64::try_from(*kind).is_ok();
    // A minus sign is parsed as a subtraction, which this works out.
    items.iter().map(|item| item.offset(0).as_integer().filter(fits)).collect()
}
