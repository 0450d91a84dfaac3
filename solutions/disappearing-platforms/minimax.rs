// The reference: depth-first minimax on (does the mover win, moves left). The winner takes the
// shortest win and the loser the longest loss. O(3^cells) time, O(cells) space.
type Place = (usize, usize);

pub fn solution(mut board: Vec<Vec<i32>>, aloc: Vec<i32>, bloc: Vec<i32>) -> i32 {
    let place = |at: Vec<i32>| (at[0] as usize, at[1] as usize);
    play(&mut board, place(aloc), place(bloc)).1
}

fn play(board: &mut [Vec<i32>], (row, column): Place, other: Place) -> (bool, i32) {
    if board[row][column] == 0 {
        return (false, 0);
    }
    let mut shortest_win: Option<i32> = None;
    let mut longest_loss = 0;
    board[row][column] = 0;
    for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        if board.get(next.0).and_then(|cells| cells.get(next.1)) != Some(&1) {
            continue;
        }
        match play(board, other, next) {
            (true, moves) => longest_loss = longest_loss.max(moves + 1),
            (false, moves) => shortest_win = Some(shortest_win.unwrap_or(i32::MAX).min(moves + 1)),
        }
    }
    board[row][column] = 1;
    shortest_win.map_or((false, longest_loss), |moves| (true, moves))
}
