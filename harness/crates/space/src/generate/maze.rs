//! Turns a grid into winding corridors, one of which leads from its first cell to its last.

use super::profile::Walls;
use super::{Draft, Random};
use crate::constraint::{Kind, Model, Path};
use judge_base::value::Value;

/// A narrower table is a list of pairs or triples.
const NARROWEST: i128 = 5;

pub fn is_grid(model: &Model, variable: usize) -> bool {
    let own = &model.variables[variable];
    let depth = own.inner.depth();
    if depth != 2 + usize::from(own.in_tests) {
        return false;
    }
    let row = model.slot_at(&[vec![variable], vec![usize::MAX; depth - 1]].concat());
    row.is_on_shared_axis
        && row.range.high >= NARROWEST
        && model.slots[row.child(usize::MAX)].kind != Kind::Real
}

/// Which cells are open. The rooms lie on even rows and columns, and a random walk joins them.
fn corridors(rows: usize, columns: usize, random: &mut Random) -> Vec<Vec<bool>> {
    let mut is_open = vec![vec![false; columns]; rows];
    is_open[0][0] = true;
    let mut trail: Vec<[usize; 2]> = vec![[0, 0]];
    while let Some(&[row, column]) = trail.last() {
        let mut rooms = vec![[row + 2, column], [row, column + 2]];
        rooms.extend([[row.wrapping_sub(2), column], [row, column.wrapping_sub(2)]]);
        rooms.retain(|&[r, c]| r < rows && c < columns && !is_open[r][c]);
        if rooms.is_empty() {
            trail.pop();
            continue;
        }
        let [r, c] = random.pick(&rooms);
        is_open[r][c] = true;
        is_open[(row + r) / 2][(column + c) / 2] = true;
        trail.push([r, c]);
    }
    // Where a side is even, the last cell is no room.
    is_open[rows - 1][columns - 1] = true;
    is_open[rows - 1][(columns - 1) / 2 * 2] = true;
    is_open
}

impl Draft<'_> {
    pub(super) fn carve_mazes(&mut self, variable: usize, walls: Walls) {
        if !is_grid(self.model, variable) {
            return;
        }
        let depth = self.model.variables[variable].inner.depth();
        let mut grids = Vec::new();
        self.instance.walk_from(vec![variable], &mut |path, _| {
            if path.len() + 1 == depth {
                grids.push(path.clone());
            }
        });
        for grid in grids {
            self.carve(&grid, walls);
        }
    }

    fn carve(&mut self, grid: &Path, walls: Walls) {
        let slot = self.model.slot_at(&[&grid[..], &[usize::MAX; 2]].concat());
        let mut values = vec![Value::Int(slot.range.low), Value::Int(slot.range.high)];
        if let Some(choices) = &slot.choices {
            values = choices.iter().filter(|it| !slot.scarce.contains(it)).cloned().collect();
        }
        if walls == Walls::Low {
            values.reverse();
        }
        let (Some(rows), [floor, .., wall]) = (self.instance.list_mut(grid), &values[..]) else {
            return;
        };
        let Some(width @ 1..) = rows.first().map(Value::length) else { return };
        let is_open = corridors(rows.len(), width, self.random);
        for (row, is_open) in rows.iter_mut().zip(is_open) {
            let cell = |is_open: bool| if is_open { floor } else { wall }.clone();
            *row = Value::List(is_open.into_iter().map(cell).collect());
        }
    }
}
