// Minimax in which the winner also plays for as long as possible. O(3^cells) time.
// Wrong: the winner must take the shortest win.
pub fn solution(mut board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    play(&mut board, [aloc[0], aloc[1]], [bloc[0], bloc[1]])
}

fn play(board: &mut [Vec<i32>], [row, column]: [i32; 2], other: [i32; 2]) -> i32 {
    if std::mem::take(&mut board[row as usize][column as usize]) == 0 {
        return 0;
    }
    let mut best = 0;
    for [r, c] in [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]] {
        if board.get(r as usize).and_then(|cells| cells.get(c as usize)) == Some(&1) {
            let moves = 1 + play(board, other, [r, c]);
            best = std::cmp::max_by_key(best, moves, |moves| (moves % 2, *moves));
        }
    }
    board[row as usize][column as usize] = 1;
    best
}
