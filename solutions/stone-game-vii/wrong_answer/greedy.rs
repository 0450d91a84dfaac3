// Always takes the smaller end, which scores most now. O(n) time.
// Wrong: the move may uncover a small stone for the other player.
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        let mut row = &stones[..];
        let mut sum: i32 = row.iter().sum();
        let (mut lead, mut sign) = (0, 1);
        while let [first, .., last] = row {
            sum -= first.min(last);
            row = if first <= last { &row[1..] } else { &row[..row.len() - 1] };
            lead += sign * sum;
            sign = -sign;
        }
        lead
    }
}
