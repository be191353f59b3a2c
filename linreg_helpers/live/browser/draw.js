// Shows matplotlib's SVG, and rewrites the marks in it.
import { contourLines } from "./contours.js";
import { addSvg } from "./dom.js";
import { clamp, rowsOf } from "./state.js";

/**
 * A data value's place in the SVG.
 * @param {number[]} axis
 * @param {number} value
 */
function toPlace([low, high, start, end], value) {
  return clamp(start + ((value - low) / (high - low)) * (end - start), -1e6, 1e6);
}

/**
 * The places of the points in one row of a mark, or none where it is hidden.
 * @param {Panel} panel
 * @param {Mark} mark
 * @param {number[]} numbers
 * @returns {Pair[]}
 */
export function places(panel, mark, numbers) {
  /** @type {Pair[]} */
  const found = [];
  for (let n = 0; numbers[0] && n < mark.points; n++) {
    const [x, y] = [numbers[2 * n + 1], numbers[2 * n + 2]];
    if (!Number.isFinite(x) || !Number.isFinite(y)) return [];
    found.push([toPlace(panel.x, x), toPlace(panel.y, y)]);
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

/** @param {Pair[]} points */
function outline(points) {
  let d = "";
  for (const [x, y] of points) d += ` ${Math.round(100 * x) / 100} ${Math.round(100 * y) / 100}`;
  return d;
}

/**
 * An element that is set to what it was would still be laid out and painted again.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function change(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Replace the contents of a mark's group with `count` paths, inside the same clipping.
 * @param {Element} group
 * @param {number} count
 */
function refill(group, count) {
  const clip = group.querySelector("[clip-path]")?.getAttribute("clip-path") ?? "none";
  group.replaceChildren(...group.querySelectorAll("defs")); // other marks may use its marker
  group.setAttribute("clip-path", clip);
  return Array.from({ length: count }, () => addSvg(group, "path"));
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
  const mixed = from.map((value, n) => value + (to[n] - value) * (along % 1));
  return `rgb(${mixed.map((value) => Math.round(255 * value * light))})`;
}

/** @typedef {(groups: Element[], mark: Mark, panel: Panel) => (row: Rows) => void} Painter */

/** @type {Record<Mark["kind"], Painter>} */
const painters = {
  path: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    return (row) => {
      let d = "";
      for (let k = 0; k < mark.formula.pieces; k++) {
        let drawing = false;
        for (let t = 0; t < mark.formula.steps; t++) {
          const points = places(panel, mark, row(k, t));
          if (points.length) d += (drawing ? "L" : "M") + outline(points);
          drawing = points.length > 0;
        }
        if (mark.closed && drawing) d += "Z";
      }
      change(path, "d", d);
    };
  },
  contours: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    return (row) => {
      const lines = contourLines(row, mark.formula, mark.levels).map((ends) =>
        outline(ends.map(([x, y]) => [toPlace(panel.x, x), toPlace(panel.y, y)])),
      );
      path.setAttribute("d", lines.map((line) => `M${line}`).join(""));
    };
  },
  dots: ([group], mark, panel) => {
    // Plain paths, which a browser paints several times as quickly as matplotlib's <use>.
    const [use] = group.querySelectorAll("use");
    const marker = group.closest(".linreg-panels")?.querySelector(use.href.baseVal);
    const shape = relative(marker?.getAttribute("d") ?? "");
    group.setAttribute("style", `${marker?.getAttribute("style")}; ${use.getAttribute("style")}`);
    const dots = refill(group, mark.formula.pieces);
    return (row) =>
      dots.forEach((dot, k) => {
        const place = places(panel, mark, row(k));
        change(dot, "d", place.length ? `M${outline(place)}${shape}` : "");
      });
  },
  labels: (groups, mark, panel) => (row) => {
    const points = places(panel, mark, row());
    const parked = [(panel.x[2] + panel.x[3]) / 2, (panel.y[2] + panel.y[3]) / 2];
    groups.forEach((group, n) => {
      const [x, y] = points[n] ?? [-1e4, -1e4];
      group.setAttribute("transform", `translate(${x - parked[0]} ${y - parked[1]})`);
    });
  },
  faces: ([group], mark, panel) => {
    const faces = refill(group, mark.formula.pieces);
    group.classList.add("linreg-faces");
    const extras = 1 + 2 * mark.points;
    return (row) =>
      faces
        .map((_, k) => row(k))
        .sort((one, other) => one[extras] - other[extras])
        .forEach((numbers, n) => {
          const colour = shade(mark.colours, numbers[extras + 1], numbers[extras + 2]);
          const corners = places(panel, mark, numbers);
          change(faces[n], "d", corners.length ? `M${outline(corners)}Z` : "");
          change(faces[n], "color", colour);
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
