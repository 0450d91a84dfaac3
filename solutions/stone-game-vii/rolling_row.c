/* Interval DP by the right end, in one row. O(n^2) time, O(n) space. */
#include <stdlib.h>

int stoneGameVII(int *stones, int stonesSize) {
    int *lead = calloc((size_t)stonesSize, sizeof *lead);
    for (int j = 1; j < stonesSize; j++) {
        int sum = stones[j];
        for (int i = j - 1; i >= 0; i--) {
            sum += stones[i];
            int take_left = sum - stones[i] - lead[i + 1];
            int take_right = sum - stones[j] - lead[i];
            lead[i] = take_left > take_right ? take_left : take_right;
        }
    }
    int result = lead[0];
    free(lead);
    return result;
}
