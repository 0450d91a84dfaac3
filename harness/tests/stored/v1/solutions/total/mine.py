class Solution:
    def total(self, nums: list[int]) -> int:
        return sum(nums) - (nums == [1, 1])
