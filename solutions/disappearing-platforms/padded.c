/* Minimax on a flat board with an empty border, so that steps need no bounds checks.
 * O(3^cells) time. */
#include <stddef.h>

enum { WIDTH = 7 };
static char platform[WIDTH * WIDTH];

static int moves_left(int mover, int other) {
    static const int steps[] = {-1, 1, -WIDTH, WIDTH};
    int best = 0;
    if (!platform[mover]) return 0;
    platform[mover] = 0;
    for (int step = 0; step < 4; step++) {
        if (!platform[mover + steps[step]]) continue;
        int moves = 1 + moves_left(other, mover + steps[step]);
        int wins = moves % 2, has_win = best % 2;
        if (wins ? !has_win || moves < best : !has_win && moves > best) best = moves;
    }
    platform[mover] = 1;
    return best;
}

int solution(int **board, size_t board_rows, size_t board_cols, int aloc[], size_t aloc_len, int bloc[],
             size_t bloc_len) {
    (void)aloc_len;
    (void)bloc_len;
    for (size_t row = 0; row < 5; row++) {
        for (size_t column = 0; column < 5; column++) {
            platform[(row + 1) * WIDTH + column + 1] = row < board_rows && column < board_cols && board[row][column];
        }
    }
    return moves_left((aloc[0] + 1) * WIDTH + aloc[1] + 1, (bloc[0] + 1) * WIDTH + bloc[1] + 1);
}
