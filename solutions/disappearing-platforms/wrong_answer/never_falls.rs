// Minimax in which a player loses only by having no step. O(3^cells) time.
// Wrong: a player also loses when the other steps off the platform that they share.

/// The bits of a row. The spare ones keep a sideways step from wrapping round.
const WIDTH: i32 = 8;

pub fn solution(board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    let mut platforms = 0;
    for (row, cells) in (0..).zip(&board) {
        for (column, _) in (0..).zip(cells).filter(|(_, &cell)| cell == 1) {
            platforms |= bit(row, column);
        }
    }
    play(platforms, bit(aloc[0], aloc[1]), bit(bloc[0], bloc[1]))
}

fn bit(row: i32, column: i32) -> u64 {
    1 << (row * WIDTH + column)
}

fn play(platforms: u64, mover: u64, other: u64) -> i32 {
    let left = platforms & !mover;
    let (mut shortest_win, mut longest_loss) = (None, 0);
    for next in [mover >> WIDTH, mover << WIDTH, mover >> 1, mover << 1] {
        if left & next != 0 {
            let moves = 1 + play(left, other, next);
            if moves % 2 == 1 {
                shortest_win = Some(moves.min(shortest_win.unwrap_or(moves)));
            } else {
                longest_loss = moves.max(longest_loss);
            }
        }
    }
    shortest_win.unwrap_or(longest_loss)
}
