// Coins in a row on the negated stones, solved with a stack. O(n) time and space.
//
// The lead is the sum of the stones that the second player takes, so each player wants to take
// little. A peak x <= y >= z acts as one coin worth x - y + z. With no peak left the row falls
// and then rises, and taking the larger end is best. docs/problems.md has the argument.
impl Solution {
    pub fn stone_game_vii(mut stones: Vec<i32>) -> i32 {
        let total: i32 = stones.iter().sum();
        // The stack grows in the part of the row that has been read.
        let mut height = 0;
        for next in 0..stones.len() {
            let mut coin = -stones[next];
            while height >= 2 && stones[height - 1] >= coin.max(stones[height - 2]) {
                coin += stones[height - 2] - stones[height - 1];
                height -= 2;
            }
            stones[height] = coin;
            height += 1;
        }
        let (mut left, mut right) = (0, height);
        let (mut margin, mut sign) = (0, 1);
        while left < right {
            if stones[left] >= stones[right - 1] {
                margin += sign * stones[left];
                left += 1;
            } else {
                right -= 1;
                margin += sign * stones[right];
            }
            sign = -sign;
        }
        (total + margin) / 2
    }
}
