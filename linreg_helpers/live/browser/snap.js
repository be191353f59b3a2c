// No hand can hit a solution exactly. So a move that ends near a place where a watched equation
// holds is taken to that place. Whether the equation holds is never judged more loosely.
import { currentValues, recomputed } from "./state.js";

const POINTER_REACH = 0.02; // of a slider's range
const ROUNDS = 20; // of Newton's method; a linear equation needs one

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);
addEventListener("keydown", () => (byPointer = false), true);

/** @typedef {{gap: string, slope: Pair, size: number}} Tangent `slope` is a unit vector. */

/**
 * The shortest shift that makes one or two gaps zero, if they were linear.
 * @param {Tangent[]} tangents
 * @param {Values} values
 * @returns {Pair}
 */
function newtonShift(tangents, values) {
  const [first, second] = tangents.map(({ gap, size }) => -values[gap] / size);
  const [[a, b], [c, d] = []] = tangents.map(({ slope }) => slope);
  if (c === undefined || d === undefined) return [first * a, first * b];
  const determinant = a * d - b * c;
  if (Math.abs(determinant) < 1e-6) return [Infinity, Infinity]; // the same line twice
  return [(first * d - second * b) / determinant, (second * a - first * c) / determinant];
}

/**
 * `moved`, or nearby values of the same parameters at which a watched equation holds.
 * @param {Model} model
 * @param {Values} moved
 * @param {(slider: Slider) => number} keyReach must be less than one key press moves, to let go
 * @returns {Values}
 */
export function snapped(model, moved, keyReach) {
  /** @type {Scene} */
  const scene = model.get("scene");
  const gaps = scene.watched.flatMap(({ gap }) => gap ?? []);
  const sliders = scene.sliders.filter(({ name }) => name in moved).slice(0, 2);
  if (!gaps.length || !sliders.length) return moved;

  /** @type {(from: Values, shift: number[]) => Values} A shift counts in reaches. */
  const shifted = (from, shift) => {
    const to = { ...from };
    sliders.forEach((slider, n) => {
      const reach = byPointer ? POINTER_REACH * (slider.high - slider.low) : keyReach(slider);
      to[slider.name] += shift[n] * reach;
    });
    return to;
  };
  const here = recomputed(scene, currentValues(model), moved);
  const across = recomputed(scene, here, shifted(moved, [0.01, 0]));
  const up = recomputed(scene, here, shifted(moved, [0, 0.01]));
  /** @type {Tangent[]} */
  const tangents = gaps.map((gap) => {
    const [x, y] = [across, up].map((beside) => 100 * (beside[gap] - here[gap]));
    const size = Math.hypot(x, y);
    return { gap, slope: [x / size, y / size], size };
  });

  const distance = (/** @type {Tangent[]} */ some) => Math.hypot(...newtonShift(some, here));
  const pairs = tangents.flatMap((one, n) => tangents.slice(0, n).map((other) => [one, other]));
  const [target] = [...pairs, ...tangents.map((one) => [one])]
    .filter((some) => distance(some) <= 1)
    .sort((some, others) => others.length - some.length || distance(some) - distance(others));
  for (let round = 0, place = moved, values = here; target && round < ROUNDS; round++) {
    if (target.every(({ gap }) => values[gap] === 0)) return place;
    place = shifted(place, newtonShift(target, values));
    values = recomputed(scene, values, place);
  }
  return moved;
}
