// Shows matplotlib's SVG, and rewrites the marks in it.
import { contourLines } from "./contours.js";
import { addSvg } from "./dom.js";
import { clamp, rowsOf } from "./state.js";

const UNSEEN = 0.03; // a shift that no screen shows, in points

/**
 * A data value's place in the SVG.
 * @param {number[]} axis
 * @param {number} value
 */
function toPlace(axis, value) {
  const share = (value - axis[0]) / (axis[1] - axis[0]); // unpacking `axis` would be slow here
  return clamp(axis[2] + share * (axis[3] - axis[2]), -1e6, 1e6);
}

/**
 * The places x, y, x, y, … of the points in one row of a mark, or none where it is hidden.
 * @param {Panel} panel
 * @param {Mark} mark
 * @param {number[]} numbers
 */
export function places(panel, mark, numbers) {
  if (!numbers[0]) return [];
  const found = numbers.slice(1, 1 + 2 * mark.points);
  for (let n = 0; n < found.length; n++) {
    if (!Number.isFinite(found[n])) return [];
    found[n] = toPlace(n % 2 ? panel.y : panel.x, found[n]);
  }
  return found;
}

/**
 * Give each panel an SVG of its own, so that the panels can stack on a narrow screen.
 * @param {HTMLElement} parent
 * @param {Scene} scene
 */
export function showPanels(parent, scene) {
  const whole = new DOMParser().parseFromString(scene.svg, "image/svg+xml").documentElement;
  // Ids are global to the page, and the same figure may be shown twice.
  const prefix = `linreg${Math.random().toString(36).slice(2)}-`;
  for (const element of whole.querySelectorAll("*")) {
    if (element.id) element.setAttribute("data-name", element.id);
    for (const attribute of element.attributes) {
      if (attribute.name === "id") attribute.value = prefix + attribute.value;
      if (["href", "clip-path"].includes(attribute.localName)) {
        attribute.value = attribute.value.replace("#", `#${prefix}`);
      }
    }
  }
  const svgs = scene.panels.map(({ view }, index) => {
    const svg = addSvg(parent, "svg", { viewBox: view.join(" "), style: `flex: ${view[2]} 1 0` });
    svg.append(...whole.querySelectorAll(`[data-name="panel-${index}"]`));
    for (const drawing of svg.children) drawing.setAttribute("aria-hidden", "true");
    return svg;
  });
  svgs[0].append(...whole.querySelectorAll(":scope > defs"));
  return svgs;
}

/**
 * In whole hundredths, which are written several times as quickly as decimals.
 * @param {number[]} points
 */
function outline(points) {
  let text = "";
  for (const place of points) text += ` ${Math.round(100 * place)}e-2`;
  return text;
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
 * Returns the function that gives `element` new runs of points. It is spared a new layout and paint
 * for as long as each of them is within `UNSEEN` of where it was last drawn.
 * @param {Element} element
 * @param {string} attribute
 * @param {(points: number[]) => string} write
 */
function shaper(element, attribute, write) {
  /** @type {number[][] | undefined} */
  let drawn;
  return (/** @type {number[][]} */ runs) => {
    if (drawn && looksSame(runs, drawn)) return;
    drawn = runs;
    let text = "";
    for (const run of runs) if (run.length) text += write(run);
    element.setAttribute(attribute, text);
  };
}

/**
 * Replace the contents of a mark's group with `count` elements, inside the same clipping.
 * @param {Element} group
 * @param {string} tag
 * @param {number} count
 */
function refill(group, tag, count) {
  const clip = group.querySelector("[clip-path]")?.getAttribute("clip-path") ?? "none";
  group.replaceChildren(...group.querySelectorAll("defs")); // other marks may use its marker
  group.setAttribute("clip-path", clip);
  return Array.from({ length: count }, () => addSvg(group, tag));
}

/**
 * matplotlib's outline of a marker about (0, 0), in steps that start from wherever the pen is.
 * @param {string} d
 */
function relative(d) {
  let pen = [0, 0];
  return d.replace(/([MLCQ])([^A-Za-z]*)/g, (_, command, text) => {
    const numbers = `${text}`.trim().split(/\s+/).map(Number);
    const steps = numbers.map((value, n) => (value - pen[n % 2]).toFixed(3));
    pen = numbers.slice(-2);
    return command.toLowerCase() + steps.join(" ");
  });
}

/**
 * @param {number[][]} colours
 * @param {number} tone
 * @param {number} light
 */
function shade(colours, tone, light) {
  const along = clamp(tone || 0, 0, 1) * (colours.length - 1);
  const [from, to] = [colours[Math.floor(along)], colours[Math.ceil(along)]];
  const level = (/** @type {number} */ n) =>
    Math.round(255 * light * (from[n] + (to[n] - from[n]) * (along % 1)));
  return `rgb(${level(0)},${level(1)},${level(2)})`;
}

/** @typedef {(groups: Element[], mark: Mark, panel: Panel) => (row: Rows) => void} Painter */

/** @type {Record<Mark["kind"], Painter>} */
const painters = {
  path: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    const shape = shaper(path, "d", (run) => `M${outline(run)}${mark.closed ? "Z" : ""}`);
    return (row) => {
      const runs = [];
      for (let k = 0; k < mark.formula.pieces; k++) {
        let run;
        for (let t = 0; t < mark.formula.steps; t++) {
          const points = places(panel, mark, row(k, t));
          if (!points.length) run = undefined;
          else if (run) run.push(...points);
          else runs.push((run = points));
        }
      }
      shape(runs);
    };
  },
  contours: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    const shape = shaper(path, "d", (run) => `M${outline(run)}`);
    return (row) =>
      shape(
        contourLines(row, mark.formula, mark.levels).map((ends) =>
          ends.flatMap(([x, y]) => [toPlace(panel.x, x), toPlace(panel.y, y)]),
        ),
      );
  },
  dots: ([group], mark, panel) => {
    // Plain paths, which a browser paints several times as quickly as matplotlib's <use>.
    const [use] = group.querySelectorAll("use");
    const marker = group.closest(".linreg-panels")?.querySelector(use.href.baseVal);
    const shape = relative(marker?.getAttribute("d") ?? "");
    group.setAttribute("style", `${marker?.getAttribute("style")}; ${use.getAttribute("style")}`);
    const dots = refill(group, "path", mark.formula.pieces).map((dot) =>
      shaper(dot, "d", (place) => `M${outline(place)}${shape}`),
    );
    return (row) => dots.forEach((dot, k) => dot([places(panel, mark, row(k))]));
  },
  labels: (groups, mark, panel) => (row) => {
    const points = places(panel, mark, row());
    const parked = [(panel.x[2] + panel.x[3]) / 2, (panel.y[2] + panel.y[3]) / 2];
    groups.forEach((group, n) => {
      const [x = -1e4, y = -1e4] = points.slice(2 * n);
      group.setAttribute("transform", `translate(${x - parked[0]} ${y - parked[1]})`);
    });
  },
  faces: ([group], mark, panel) => {
    // Polygons, because the outline of a path is part of its style, which is slow to change.
    const faces = refill(group, "polygon", mark.formula.pieces);
    const shapes = faces.map((face) => shaper(face, "points", outline));
    const colours = faces.map(() => "");
    group.classList.add("linreg-faces");
    const extras = 1 + 2 * mark.points;
    return (row) =>
      faces
        .map((_, k) => row(k))
        .sort((one, other) => one[extras] - other[extras])
        .forEach((numbers, n) => {
          const colour = shade(mark.colours, numbers[extras + 1], numbers[extras + 2]);
          if (colour !== colours[n]) faces[n].setAttribute("color", (colours[n] = colour));
          shapes[n]([places(panel, mark, numbers)]);
        });
  },
};

/**
 * @param {SVGElement} svg
 * @param {Mark} mark
 * @param {Panel} panel
 * @returns {Update}
 */
export function bindMark(svg, mark, panel) {
  const groups = mark.ids.flatMap((id) => [...svg.querySelectorAll(`[data-name="${id}"]`)]);
  const paint = painters[mark.kind](groups, mark, panel);
  let painted = false;
  return (values, changed) => {
    if (painted && !mark.formula.reads.some((name) => changed.has(name))) return;
    paint(rowsOf(mark.formula, values));
    painted = true;
  };
}
