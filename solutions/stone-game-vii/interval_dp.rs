// The reference: interval DP in one rolling row. O(n^2) time, O(n) space.
//
// lead(i, j) is the mover's lead on stones i..=j. Taking an end scores the rest, and then the
// other player has the lead. While row i is being filled, lead[j] still holds lead(i + 1, j).
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        let n = stones.len();
        let mut lead = vec![0; n];
        for i in (0..n).rev() {
            let mut sum = stones[i];
            for j in i + 1..n {
                sum += stones[j];
                let take_left = sum - stones[i] - lead[j];
                let take_right = sum - stones[j] - lead[j - 1];
                lead[j] = take_left.max(take_right);
            }
        }
        lead[n - 1]
    }
}
