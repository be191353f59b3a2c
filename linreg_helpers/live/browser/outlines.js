// From a mark's numbers to places in the SVG, and from places to the outline of a path.
import { clamp } from "./state.js";

const UNSEEN = 0.1; // a shift that no eye sees, in points

/**
 * A data value's place in the SVG.
 * @param {number[]} axis
 * @param {number} value
 */
export function toPlace(axis, value) {
  const share = (value - axis[0]) / (axis[1] - axis[0]); // unpacking `axis` would be slow here
  return clamp(axis[2] + share * (axis[3] - axis[2]), -1e6, 1e6);
}

/**
 * Add the places x, y, x, y, … of the points in one row of a mark to `run`, unless it is hidden.
 * @param {Panel} panel
 * @param {Mark} mark
 * @param {number[]} numbers
 * @param {number[]} run
 */
export function places(panel, mark, numbers, run = []) {
  const end = 1 + 2 * mark.points;
  if (!numbers[0]) return run;
  for (let n = 1; n < end; n++) if (!Number.isFinite(numbers[n])) return run;
  for (let n = 1; n < end; n += 2) {
    run.push(toPlace(panel.x, numbers[n]), toPlace(panel.y, numbers[n + 1]));
  }
  return run;
}

/**
 * @param {number[][]} runs
 * @param {number[][]} others
 */
function looksSame(runs, others) {
  if (runs.length !== others.length) return false;
  for (let n = 0; n < runs.length; n++) {
    if (runs[n].length !== others[n].length) return false;
    for (let at = 0; at < runs[n].length; at++) {
      if (Math.abs(runs[n][at] - others[n][at]) > UNSEEN) return false;
    }
  }
  return true;
}

/**
 * Returns the function that gives `path` new runs of points, each followed by `ending`. It is spared
 * a new layout and paint for as long as each point is within `UNSEEN` of where it was last drawn.
 * @param {Element} path
 */
export function shaper(path, ending = "") {
  /** @type {number[][] | undefined} */
  let drawn;
  return (/** @type {number[][]} */ runs) => {
    if (drawn && looksSame(runs, drawn)) return;
    drawn = runs;
    let text = "";
    for (const run of runs) {
      if (!run.length) continue;
      text += "M";
      // In whole hundredths, which are written several times as quickly as decimals.
      for (const place of run) text += ` ${Math.round(100 * place)}e-2`;
      text += ending;
    }
    path.setAttribute("d", text);
  };
}
