// Interval DP over the whole table, by growing length. O(n^2) time and space.
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        let n = stones.len();
        let mut before = vec![0; n + 1];
        for (i, stone) in stones.iter().enumerate() {
            before[i + 1] = before[i] + stone;
        }
        let mut lead = vec![vec![0; n]; n];
        for length in 2..=n {
            for i in 0..=n - length {
                let j = i + length - 1;
                let take_left = before[j + 1] - before[i + 1] - lead[i + 1][j];
                let take_right = before[j] - before[i] - lead[i][j - 1];
                lead[i][j] = take_left.max(take_right);
            }
        }
        lead[0][n - 1]
    }
}
