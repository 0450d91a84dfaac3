# Interval DP by growing length, a whole row at a time. O(n^2) time, O(n) space.
from itertools import accumulate


class Solution:
    def stoneGameVII(self, stones: list[int]) -> int:
        before = [0, *accumulate(stones)]
        lead = [0] * len(stones)
        for left_over in range(1, len(stones)):
            # What leaving each run of this length is worth to the player who leaves it.
            gain = [end - start - reply for start, end, reply in zip(before, before[left_over:], lead)]
            lead = list(map(max, gain, gain[1:]))
        return lead[0]
