// Shows matplotlib's SVG, and rewrites the marks in it.
import { contourLines } from "./contours.js";
import { addSvg, setIfNew } from "../../widgets/browser/dom.js";
import { readableNumber } from "./numbers.js";
import { places, shaper, toPlace } from "./outlines.js";
import { rowsOf } from "./state.js";
import { paintFaces, paintSurface } from "./surface.js";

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
 * Take the pattern out of a mark's group, but keep its clipping.
 * @param {Element} group
 */
function emptied(group) {
  const clip = group.querySelector("[clip-path]")?.getAttribute("clip-path") ?? "none";
  group.replaceChildren(...group.querySelectorAll("defs")); // other marks may use its marker
  group.setAttribute("clip-path", clip);
  return group;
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

/** @typedef {(groups: Element[], mark: Mark, panel: Panel) => (row: Rows) => void} Painter */

/** @type {Record<Mark["kind"], Painter>} */
const painters = {
  path: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    const shape = shaper(path, mark.closed ? "Z" : "");
    return (row) => {
      /** @type {number[][]} */
      const runs = [];
      for (let k = 0; k < mark.formula.pieces; k++) {
        /** @type {number[]} */
        let run = [];
        for (let t = 0; t < mark.formula.steps; t++) {
          const { length } = run;
          places(panel, mark, row(k, t), run);
          if (run.length === length) run = [];
          else if (!length) runs.push(run);
        }
      }
      shape(runs);
    };
  },
  contours: ([group], mark, panel) => {
    const [path] = group.querySelectorAll("path");
    const shape = shaper(path);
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
    emptied(group);
    const dots = Array.from({ length: mark.formula.pieces }, () =>
      shaper(addSvg(group, "path"), shape),
    );
    return (row) => dots.forEach((dot, k) => dot([places(panel, mark, row(k))]));
  },
  labels: (groups, mark, panel) => (row) => {
    const points = places(panel, mark, row());
    const parked = [(panel.x[2] + panel.x[3]) / 2, (panel.y[2] + panel.y[3]) / 2];
    groups.forEach((group, n) => {
      const [x = -1e4, y = -1e4] = points.slice(2 * n);
      setIfNew(group, "transform", `translate(${x - parked[0]} ${y - parked[1]})`);
    });
  },
  faces: ([group], mark, panel) => paintFaces(emptied(group), mark, panel),
  surface: ([group], mark, panel) => paintSurface(emptied(group), mark, panel),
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
  const text = mark.shows ? groups[0].querySelector("text")?.firstChild : undefined;
  return (values, changed) => {
    if (text && changed.has(mark.shows)) text.nodeValue = readableNumber(values[mark.shows], 4);
    if (painted && !mark.formula.reads.some((name) => changed.has(name))) return;
    paint(rowsOf(mark.formula, values));
    painted = true;
  };
}
