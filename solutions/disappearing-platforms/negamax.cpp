// Negamax in which a game of m moves scores 100 - m for its winner. O(3^cells) time.
#include <algorithm>
#include <cstdlib>
#include <vector>

using Board = std::vector<std::vector<int>>;

static bool stands(const Board& board, size_t row, size_t column) {
    return row < board.size() && column < board[0].size() && board[row][column];
}

static int score(Board& board, int row, int column, int other_row, int other_column, int played) {
    int best = played - 100;
    if (!stands(board, row, column)) return best;
    board[row][column] = 0;
    for (auto [r, c] : {std::pair{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}}) {
        if (stands(board, r, c)) best = std::max(best, -score(board, other_row, other_column, r, c, played + 1));
    }
    board[row][column] = 1;
    return best;
}

int solution(Board board, std::vector<int> aloc, std::vector<int> bloc) {
    return 100 - std::abs(score(board, aloc[0], aloc[1], bloc[0], bloc[1], 0));
}
