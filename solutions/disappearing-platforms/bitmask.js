// Negamax over a bit mask of platforms; a game of m moves scores 100 - m for its winner.
// O(3^cells) time.
/**
 * @param {number[][]} board
 * @param {number[]} aloc
 * @param {number[]} bloc
 */
function solution(board, aloc, bloc) {
  // Rows lie 6 bits apart, so that a step off the side lands on no platform.
  const bit = (/** @type {number[]} */ [row, column]) => 1 << (6 * row + column);
  const all = board.flatMap((cells, row) => cells.map((cell, column) => cell * bit([row, column]))).reduce((a, b) => a | b);
  /** @type {(platforms: number, mover: number, other: number, played: number) => number} */
  const score = (platforms, mover, other, played) => {
    let best = played - 100;
    let open = platforms & mover ? platforms & ((mover << 1) | (mover >> 1) | (mover << 6) | (mover >> 6)) : 0;
    for (; open; open &= open - 1) best = Math.max(best, -score(platforms ^ mover, other, open & -open, played + 1));
    return best;
  };
  return 100 - Math.abs(score(all, bit(aloc), bit(bloc), 0));
}
