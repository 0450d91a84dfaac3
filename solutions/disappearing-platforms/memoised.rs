// Minimax over bit masks, with every position remembered. The mover wins exactly when the number
// of moves left is odd, so one integer is the whole result. O(positions) time and space.
use std::collections::HashMap;

/// Rows are this far apart, so that a step off the side lands on an empty column.
const STRIDE: usize = 6;

pub fn solution(board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    let mut platforms = 0;
    for (row, cells) in board.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            platforms |= (cell as u32) << (row * STRIDE + column);
        }
    }
    let bit = |at: Vec<i32>| 1 << (at[0] as usize * STRIDE + at[1] as usize);
    moves_left(platforms, bit(aloc), bit(bloc), &mut HashMap::new())
}

fn moves_left(platforms: u32, mover: u32, other: u32, known: &mut HashMap<[u32; 3], i32>) -> i32 {
    if platforms & mover == 0 {
        return 0;
    }
    if let Some(&moves) = known.get(&[platforms, mover, other]) {
        return moves;
    }
    let steps = [mover << 1, mover >> 1, mover << STRIDE, mover >> STRIDE];
    let best = steps
        .into_iter()
        .filter(|step| platforms & step != 0)
        .map(|step| 1 + moves_left(platforms ^ mover, other, step, known))
        .max_by_key(|&moves| if moves % 2 == 1 { 100 - moves } else { moves })
        .unwrap_or(0);
    known.insert([platforms, mover, other], best);
    best
}
