// The lead is the sum of the stones that the second player takes, so no prefix sums are needed.
// DP by length in one row: O(n^2) time, O(n) space.
class Solution {
    public int stoneGameVII(int[] stones) {
        int n = stones.length;
        int[] lead = new int[n + 1];
        for (int length = 1; length <= n; length++) {
            boolean firstMoves = (n - length) % 2 == 0;
            for (int i = 0; i + length <= n; i++) {
                lead[i] = firstMoves
                        ? Math.max(lead[i + 1], lead[i])
                        : Math.min(stones[i] + lead[i + 1], stones[i + length - 1] + lead[i]);
            }
        }
        return lead[0];
    }
}
