// Borrows the parity argument of the first Stone Game: leave the other player all the odd
// places or all the even ones. O(n) time.
// Wrong: that is one strategy, and a player can do better by switching parity on the way.
impl Solution {
    pub fn stone_game_vii(stones: Vec<i32>) -> i32 {
        let even: i32 = stones.iter().step_by(2).sum();
        let odd: i32 = stones.iter().skip(1).step_by(2).sum();
        if stones.len() % 2 == 1 {
            odd
        } else {
            even.max(odd)
        }
    }
}
