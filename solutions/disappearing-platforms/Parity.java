// Minimax on the board in place. An odd number of moves left is a win for the mover.
// O(3^cells) time, O(cells) space.
class Solution {
    private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    public int solution(int[][] board, int[] aloc, int[] bloc) {
        return movesLeft(board, aloc[0], aloc[1], bloc[0], bloc[1]);
    }

    private static boolean stands(int[][] board, int row, int column) {
        return row >= 0 && row < board.length && column >= 0 && column < board[0].length && board[row][column] == 1;
    }

    private static int worth(int moves) {
        return moves % 2 == 1 ? 100 - moves : moves;
    }

    private int movesLeft(int[][] board, int row, int column, int otherRow, int otherColumn) {
        if (!stands(board, row, column)) {
            return 0;
        }
        int best = 0;
        board[row][column] = 0;
        for (int[] step : STEPS) {
            if (stands(board, row + step[0], column + step[1])) {
                int moves = 1 + movesLeft(board, otherRow, otherColumn, row + step[0], column + step[1]);
                best = worth(moves) > worth(best) ? moves : best;
            }
        }
        board[row][column] = 1;
        return best;
    }
}
