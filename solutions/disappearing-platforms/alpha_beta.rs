// Negamax with alpha-beta on a bitboard. A game that ends after m moves scores WIN - m for the
// winner, so the search also cuts lines that cannot end sooner than a known win. Steps towards
// the centre come first, since they are usually best. O(3^cells) time at worst, O(cells) space.

/// Rows are this far apart, so that a step off the side lands on an empty column.
const STRIDE: usize = 6;
const WIN: i32 = 64;

/// The cells of a 5 by 5 board at each distance from its centre.
const RINGS: [u32; 5] = {
    let mut rings = [0; 5];
    let mut cell: usize = 0;
    while cell < 25 {
        let (row, column) = (cell / 5, cell % 5);
        rings[row.abs_diff(2) + column.abs_diff(2)] |= 1 << (row * STRIDE + column);
        cell += 1;
    }
    rings
};
const INNER: u32 = RINGS[0] | RINGS[1] | RINGS[2];

pub fn solution(board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    let bit = |row: usize, column: usize| 1 << (row * STRIDE + column);
    let cells = (0..board.len()).flat_map(|row| (0..board[0].len()).map(move |at| (row, at)));
    let platforms = cells.filter(|&(row, at)| board[row][at] == 1).map(|(r, c)| bit(r, c)).sum();
    let [a, b] = [aloc, bloc].map(|at| bit(at[0] as usize, at[1] as usize));
    // A narrow window first asks only who wins, and each later search asks for one move better.
    let mut score = search(platforms, a, b, 0, -1, 0);
    let step = if score < 0 { -1 } else { 1 };
    loop {
        let goal = score + step;
        let found = search(platforms, a, b, 0, goal.min(score), goal.max(score));
        if (found - goal) * step < 0 {
            return WIN - score.abs();
        }
        score = found;
    }
}

fn steps(platforms: u32, from: u32) -> u32 {
    platforms & (from << 1 | from >> 1 | from << STRIDE | from >> STRIDE)
}

fn search(platforms: u32, mover: u32, other: u32, played: i32, alpha: i32, beta: i32) -> i32 {
    let open = steps(platforms, mover);
    if open == 0 {
        return played - WIN;
    }
    // Any step wins at once if it takes the other player's platform or their last way out.
    let rest = platforms ^ mover;
    if mover == other || steps(rest, other) == 0 {
        return WIN - played - 1;
    }
    let (mut best, soonest_win) = (played + 2 - WIN, WIN - played - 3);
    if soonest_win <= alpha {
        return soonest_win;
    }
    let centre = RINGS[0] | RINGS[1];
    for mut group in [open & centre, open & INNER & !centre, open & !INNER] {
        while group != 0 {
            if best >= beta {
                return best;
            }
            let step = group & group.wrapping_neg();
            group ^= step;
            best = best.max(-search(rest, other, step, played + 1, -beta, -alpha.max(best)));
        }
    }
    best
}
