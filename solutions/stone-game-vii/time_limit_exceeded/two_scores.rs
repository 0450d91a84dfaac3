// Plays out every game as the rules tell it, keeping both scores. O(2^n) time.
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        play(&stones, 0, 0, true)
    }
}

fn play(row: &[i32], alice: i32, bob: i32, alice_moves: bool) -> i32 {
    if row.is_empty() {
        return alice - bob;
    }
    let [left, right] = [&row[1..], &row[..row.len() - 1]].map(|rest| {
        let points: i32 = rest.iter().sum();
        if alice_moves {
            play(rest, alice + points, bob, false)
        } else {
            play(rest, alice, bob + points, true)
        }
    });
    if alice_moves {
        left.max(right)
    } else {
        left.min(right)
    }
}
