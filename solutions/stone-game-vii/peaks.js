// The linear method: fold every peak of the negated row, then take coins from the largest down.
// O(n log n) time for the sort, O(n) space.
/**
 * @param {number[]} stones
 * @return {number}
 */
var stoneGameVII = function (stones) {
  /** @type {number[]} */
  const coins = [];
  for (const stone of stones) {
    let coin = -stone;
    while (coins.length >= 2 && coins[coins.length - 1] >= Math.max(coin, coins[coins.length - 2])) {
      const [before, peak] = coins.splice(-2);
      coin += before - peak;
    }
    coins.push(coin);
  }
  const margin = coins.sort((a, b) => b - a).reduce((sum, coin, turn) => (turn % 2 ? sum - coin : sum + coin), 0);
  return stones.reduce((sum, stone) => sum + stone, margin) / 2;
};
