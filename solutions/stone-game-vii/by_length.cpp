// Interval DP by growing length, in one row. O(n^2) time, O(n) space.
#include <algorithm>
#include <numeric>
#include <vector>

class Solution {
public:
    int stoneGameVII(std::vector<int>& stones) {
        const size_t n = stones.size();
        std::vector<int> before(n + 1), lead(n);
        std::partial_sum(stones.begin(), stones.end(), before.begin() + 1);
        for (size_t rest = 1; rest < n; rest++) {
            const auto leave = [&](size_t start) { return before[start + rest] - before[start] - lead[start]; };
            for (size_t i = 0; i + rest < n; i++) lead[i] = std::max(leave(i), leave(i + 1));
        }
        return lead[0];
    }
};
