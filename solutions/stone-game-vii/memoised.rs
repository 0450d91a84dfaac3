// The recurrence as it is written, with each interval remembered. O(n^2) time and space.
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        let n = stones.len();
        lead(&stones, 0, n - 1, stones.iter().sum(), &mut vec![None; n * n])
    }
}

fn lead(stones: &[i32], i: usize, j: usize, sum: i32, known: &mut [Option<i32>]) -> i32 {
    if i == j {
        return 0;
    }
    let slot = i * stones.len() + j;
    if let Some(best) = known[slot] {
        return best;
    }
    let (without_left, without_right) = (sum - stones[i], sum - stones[j]);
    let take_left = without_left - lead(stones, i + 1, j, without_left, known);
    let take_right = without_right - lead(stones, i, j - 1, without_right, known);
    *known[slot].insert(take_left.max(take_right))
}
