// Shaded faces, and a surface as one ribbon for each row of its grid. A browser paints those few
// paths, each with a gradient along it, several times as quickly as one for each face.
import { addSvg, setIfNew } from "../../widgets/browser/dom.js";
import { places, shaper } from "./outlines.js";
import { clamp } from "./state.js";

const FAINT = 0.004; // a change of tone or light that no eye sees

/**
 * @param {number[][]} colours
 * @param {number} tone
 * @param {number} light
 */
function shade(colours, tone, light) {
  const along = clamp(tone, 0, 1) * (colours.length - 1);
  const [from, to] = [colours[Math.floor(along)], colours[Math.ceil(along)]];
  const levels = from.map((level, n) => 255 * light * (level + (to[n] - level) * (along % 1)));
  return `rgb(${levels.map(Math.round)})`;
}

/**
 * Returns the function that draws the ribbon between two rows of nodes.
 * @param {Element} group
 * @param {Mark} mark
 * @param {Panel} panel
 * @param {string} id
 */
function addRibbon(group, mark, panel, id) {
  const gradient = addSvg(group, "linearGradient", { id });
  const stops = Array.from({ length: mark.formula.steps }, () => ({
    element: addSvg(gradient, "stop"),
    offset: NaN,
    tone: NaN,
    light: NaN,
  }));
  const paint = { fill: `url(#${id})`, stroke: `url(#${id})`, "stroke-width": 0.5 }; // no seams
  const shape = shaper(addSvg(group, "path", paint), "Z");
  return (/** @type {number[][]} */ far, /** @type {number[][]} */ near) => {
    const exists = far.map((node, t) => Number.isFinite(node[2] + near[t][2]));
    const [first, last] = [exists.indexOf(true), exists.lastIndexOf(true)];
    const runs = [];
    for (let start = first, end = first; end <= last; start = ++end) {
      while (exists[end]) end++;
      /** @type {number[]} */
      const run = [];
      for (let t = start; t < end; t++) places(panel, mark, far[t], run);
      for (let t = end - 1; t >= start; t--) places(panel, mark, near[t], run);
      runs.push(run);
    }
    shape(runs);
    stops.forEach((stop, t) => {
      const offset = (t - first) / (last - first || 1);
      const tone = (far[t][3] + near[t][3]) / 2 || 0;
      const light = (far[t][4] + near[t][4]) / 2 || 1;
      if (offset !== stop.offset) stop.element.setAttribute("offset", `${(stop.offset = offset)}`);
      if (Math.abs(tone - stop.tone) + Math.abs(light - stop.light) < FAINT) return;
      Object.assign(stop, { tone, light });
      stop.element.setAttribute("stop-color", shade(mark.colours, tone, light));
    });
  };
}

/**
 * @param {Element} group
 * @param {Mark} mark
 * @param {Panel} panel
 */
export function paintSurface(group, mark, panel) {
  const { pieces, steps } = mark.formula;
  const ribbons = Array.from({ length: pieces - 1 }, (_, k) =>
    addRibbon(group, mark, panel, `${group.id}-${k}`),
  );
  return (/** @type {Rows} */ row) => {
    /** @type {number[][][]} */
    const grid = [];
    for (let k = 0; k < pieces; k++) {
      grid.push([]);
      for (let t = 0; t < steps; t++) grid[k].push(row(k, t));
    }
    ribbons.forEach((ribbon, k) => ribbon(grid[k], grid[k + 1]));
  };
}

/**
 * @param {Element} group
 * @param {Mark} mark
 * @param {Panel} panel
 */
export function paintFaces(group, mark, panel) {
  const paint = { fill: "currentColor", stroke: "currentColor", "stroke-width": 0.5 };
  const faces = Array.from({ length: mark.formula.pieces }, () => addSvg(group, "path", paint));
  const shapes = faces.map((face) => shaper(face, "Z"));
  const extras = 1 + 2 * mark.points;
  return (/** @type {Rows} */ row) =>
    faces
      .map((_, k) => row(k))
      .sort((one, other) => one[extras] - other[extras])
      .forEach((numbers, n) => {
        const [tone, light] = numbers.slice(extras + 1);
        setIfNew(faces[n], "color", shade(mark.colours, tone || 0, light));
        shapes[n]([places(panel, mark, numbers)]);
      });
}
