// What a formula may call. `operations.py` has the same names and meanings.

const SCAN = 24;
const NARROWINGS = 48;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/**
 * @param {(index: number) => number} term
 * @param {number} first
 * @param {number} last
 */
function total(term, first, last) {
  let sum = 0;
  for (let index = first; index <= last; index++) sum += term(index);
  return sum;
}

/**
 * Where `height` is lowest between `low` and `high`: a scan, then a golden-section search.
 * @param {(place: number) => number} height
 * @param {number} low
 * @param {number} high
 */
function lowest(height, low, high) {
  const at = (/** @type {number} */ place) => {
    const found = height(place);
    return Number.isNaN(found) ? Infinity : found;
  };
  const scan = Array.from({ length: SCAN + 1 }, (_, n) => low + (n * (high - low)) / SCAN);
  const heights = scan.map(at);
  const best = heights.indexOf(Math.min(...heights));
  let [far, near] = [scan[Math.max(best - 1, 0)], scan[Math.min(best + 1, SCAN)]];
  let inner = far + GOLDEN * (near - far);
  let least = at(inner);
  for (let round = 0; round < NARROWINGS; round++) {
    const probe = far + GOLDEN * (inner - far);
    const found = at(probe);
    if (found < least) [near, inner, least] = [inner, probe, found];
    else [far, near] = [near, probe];
  }
  return inner;
}

const AS_IN_MATH =
  "abs acos acosh asin asinh atan atan2 atanh ceil cos cosh exp floor log max min sign sin sinh" +
  " sqrt tan tanh";

/** @type {Record<string, (...values: any[]) => unknown>} */
export const OPERATIONS = {
  ...Object.fromEntries(AS_IN_MATH.split(" ").map((name) => [name, Reflect.get(Math, name)])),
  all: (...conditions) => conditions.every(Boolean),
  any: (...conditions) => conditions.some(Boolean),
  entry: (array, index) => array[index] ?? NaN,
  // As in SymPy, the remainder has the sign of the divisor.
  mod: (value, divisor) => {
    const left = value % divisor;
    return left && left < 0 !== divisor < 0 ? left + divisor : left;
  },
  power: Math.pow,
  square: (value) => value * value,
  where: (condition, yes, no) => (condition ? yes : no),
  total,
  lowest,
  least: (height, low, high) => height(lowest(height, low, high)),
};
