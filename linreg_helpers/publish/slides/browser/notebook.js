// Draws the open notebook's cells a second time, with JupyterLab's own renderers. So the slides hold
// unsaved edits and live widgets, whichever cells JupyterLab has in view.
import { add } from "../../../widgets/browser/dom.js";
import { arrangeSlides } from "./slides.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const PATIENCE = 20000; // milliseconds, after which the lecture starts without a faulty widget

/** @param {() => unknown} isDone */
async function until(isDone) {
  const deadline = performance.now() + PATIENCE;
  while (!isDone() && performance.now() < deadline) await new Promise((on) => setTimeout(on, 20));
}

/**
 * The cells as a saved notebook would hold them, but for those to be skipped.
 * @param {any} manager the notebook's widget manager
 * @returns {{cell: any, role: string}[]}
 */
export function cellsToShow(manager) {
  /** @type {any[]} */
  const cells = manager.context.model.toJSON().cells;
  return cells
    .map((cell) => ({ cell, role: cell.metadata.slideshow?.slide_type ?? "" }))
    .filter(({ role }) => role !== "skip");
}

/**
 * What a cell shows, as bundles of data by MIME type.
 * @param {any} cell
 * @param {any} manager
 * @returns {{data: Values, metadata?: Values, isOurs?: boolean}[]}
 */
function bundlesOf({ cell_type, source, outputs, attachments = {} }, manager) {
  if (cell_type === "raw") return [{ data: { "text/plain": source } }];
  if (cell_type === "markdown") {
    for (const [name, bundle] of Object.entries(attachments)) {
      const [type, picture] = Object.entries(bundle)[0];
      source = source.replaceAll(`attachment:${name}`, `data:${type};base64,${picture}`);
    }
    return [{ data: { "text/markdown": source } }];
  }
  /** @type {any[]} */
  const all = outputs;
  return all.flatMap((output, n) => {
    // One of our live things is three outputs: a still, a notice and a widget. Only one is wanted.
    const isMarked = (/** @type {number} */ step) => Boolean(all[n + step]?.metadata?.linreg);
    const isAlive = (/** @type {number} */ step) =>
      manager.has_model(all[n + step]?.data?.[WIDGET]?.model_id);
    if (isMarked(0)) return output.metadata.linreg.id && !isAlive(2) ? [output] : [];
    if (output.data?.[WIDGET] && isMarked(-1))
      return isAlive(0) ? [{ ...output, isOurs: true }] : [];
    if (output.data) return [output];
    const text = output.ename ? `${output.ename}: ${output.evalue}` : output.text;
    return output.name === "stderr" ? [] : [{ data: { "text/plain": text } }];
  });
}

/**
 * @param {any} manager
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
export async function drawSlides(manager, stage, signal) {
  await until(() => manager.restoredStatus); // after a reload, the widgets come back one by one
  const cells = cellsToShow(manager);
  const places = cells.map(({ role }) => {
    const place = add(stage, "div", { className: "cell" });
    place.dataset.role = role;
    return place;
  });
  arrangeSlides(stage, places);
  const drawings = cells.flatMap(({ cell }, n) =>
    bundlesOf(cell, manager).map(async ({ data, metadata, isOurs }) => {
      const trusted = Boolean(cell.cell_type === "code" && cell.metadata.trusted);
      const type = manager.rendermime.preferredMimeType(data, trusted ? "any" : "ensure");
      const renderer = manager.rendermime.createRenderer(type);
      renderer.constructor.attach(renderer, places[n]);
      signal.addEventListener("abort", () => renderer.dispose());
      await renderer.renderModel(manager.rendermime.createModel({ data, metadata, trusted }));
      if (isOurs) await until(() => renderer.node.querySelector(".linreg-live, [inert]"));
    }),
  );
  await Promise.allSettled(drawings);
}
