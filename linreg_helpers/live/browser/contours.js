// Marching squares: the short lines along which a grid of heights crosses each level.

/**
 * @param {Rows} row gives (visible, x, y, height) at each node of the grid
 * @param {Formula} size
 * @param {number[]} levels
 * @returns {Pair[][]}
 */
export function contourLines(row, { pieces, steps }, levels) {
  const nodes = Array.from({ length: pieces * steps }, (_, n) => row((n / steps) | 0, n % steps));
  const lines = [];
  for (let n = 0; n < nodes.length - steps; n++) {
    if ((n + 1) % steps === 0) continue;
    const corners = [nodes[n], nodes[n + 1], nodes[n + steps + 1], nodes[n + steps]];
    const heights = corners.map((corner) => corner[3]);
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    if (!Number.isFinite(high - low)) continue;
    for (const level of levels) {
      if (level < low || level >= high) continue;
      /** @type {Pair[]} */
      const cuts = corners.flatMap(([, x, y, height], side) => {
        const [, nextX, nextY, next] = corners[(side + 1) % 4];
        if (height > level === next > level) return [];
        const share = (level - height) / (next - height);
        return [[x + share * (nextX - x), y + share * (nextY - y)]];
      });
      // Four cuts are a saddle. The corners on the same side as its middle stay joined.
      const middle = heights.reduce((sum, height) => sum + height) / 4;
      if (middle > level !== heights[0] > level) cuts.push(...cuts.splice(0, 1));
      while (cuts.length) lines.push(cuts.splice(0, 2));
    }
  }
  return lines;
}
