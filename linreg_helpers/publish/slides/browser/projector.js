// Presents the open notebook. Its cells are drawn a second time, over JupyterLab, by JupyterLab's
// own renderers: so the slides hold unsaved edits and live widgets, and the notebook is not touched.
import { add } from "../../../live/browser/dom.js";
import { arrangeSlides, runSlides } from "./slides.js";

/**
 * The cells as a saved notebook would hold them, but for those to be skipped.
 * @param {any} manager the notebook's widget manager
 * @returns {{cell: any, role: string}[]}
 */
function cellsToShow(manager) {
  /** @type {any[]} */
  const cells = manager.context.model.toJSON().cells;
  return cells
    .map((cell) => ({ cell, role: cell.metadata.slideshow?.slide_type ?? "" }))
    .filter(({ role }) => role !== "skip");
}

/** @param {any} output */
const isWidget = (output) => output.data?.["application/vnd.jupyter.widget-view+json"];

/**
 * What a cell shows, as bundles of data by MIME type.
 * @param {any} cell
 * @returns {{data: Values, metadata?: Values}[]}
 */
function bundlesOf({ cell_type, source, outputs, attachments = {} }) {
  if (cell_type === "raw") return [{ data: { "text/plain": source } }];
  if (cell_type === "markdown") {
    for (const [name, bundle] of Object.entries(attachments)) {
      const [type, picture] = Object.entries(bundle)[0];
      source = source.replaceAll(`attachment:${name}`, `data:${type};base64,${picture}`);
    }
    return [{ data: { "text/markdown": source } }];
  }
  return outputs.flatMap((/** @type {any} */ output, /** @type {number} */ n) => {
    const standsIn = output.metadata?.linreg && outputs.slice(n + 1).some(isWidget);
    if (standsIn) return []; // the still that a live output leaves for other viewers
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
async function drawSlides(manager, stage, signal) {
  const cells = cellsToShow(manager);
  const places = cells.map(({ role }) => {
    const place = add(stage, "div", { className: "cell" });
    place.dataset.role = role;
    return place;
  });
  arrangeSlides(stage, places);
  const drawings = cells.flatMap(({ cell }, n) =>
    bundlesOf(cell).map(async ({ data, metadata }) => {
      const trusted = Boolean(cell.cell_type === "code" && cell.metadata.trusted);
      const type = manager.rendermime.preferredMimeType(data, trusted ? "any" : "ensure");
      const renderer = manager.rendermime.createRenderer(type);
      renderer.constructor.attach(renderer, places[n]);
      signal.addEventListener("abort", () => renderer.dispose());
      await renderer.renderModel(manager.rendermime.createModel({ data, metadata, trusted }));
    }),
  );
  await Promise.allSettled(drawings);
}

/** @param {any} manager */
const placeKey = (manager) => `linreg-lecture:${manager.context.path}`;

/**
 * @param {Model & {widget_manager?: any}} model
 * @param {string} place
 */
async function present(model, place) {
  const [manager, words] = [model.widget_manager, model.get("words")];
  if (document.querySelector(".linreg-projection")) return;
  const dialog = add(document.body, "dialog", { className: "linreg-projection" });
  const root = add(dialog, "div", { className: "linreg-slides jp-ThemedContainer" });
  const stage = add(root, "div", { className: "linreg-stage" });
  const nav = add(root, "nav");
  add(nav, "button", { type: "button", textContent: words.leave, onclick: () => dialog.close() });
  const ending = new AbortController();
  dialog.onclose = () => {
    sessionStorage.removeItem(placeKey(manager));
    ending.abort();
    dialog.remove();
  };
  dialog.showModal();

  // Presses that come while the slides are being drawn are made again afterwards.
  /** @type {KeyboardEvent[]} */
  const early = [];
  dialog.onkeydown = (event) => void early.push(event);
  stage.tabIndex = -1;
  stage.focus();
  await drawSlides(manager, stage, ending.signal);
  dialog.onkeydown = null;
  if (ending.signal.aborted) return;
  const remember = (/** @type {string} */ now) => sessionStorage.setItem(placeKey(manager), now);
  runSlides(root, words, remember, ending.signal)(place);
  for (const event of early) stage.dispatchEvent(new KeyboardEvent("keydown", event));
}

/**
 * @param {HTMLSelectElement} list
 * @param {any} manager
 */
function listSlides(list, manager) {
  const starts = cellsToShow(manager).filter(({ role }, n) => !n || role.endsWith("slide"));
  const chosen = list.selectedIndex;
  const titles = starts.map(({ cell }) => cell.source.split("\n")[0].replace(/^#+|[$*]/g, ""));
  list.replaceChildren(...titles.map((title, n) => new Option(`${n + 1}. ${title}`, `${n + 1}`)));
  list.selectedIndex = Math.min(Math.max(chosen, 0), titles.length - 1);
}

export default {
  /** @param {{model: Model & {widget_manager?: any}}} context */
  initialize({ model }) {
    const manager = model.widget_manager;
    const place = manager?.context && sessionStorage.getItem(placeKey(manager));
    if (place) manager.context.ready.then(() => present(model, place)); // after a reload
  },

  /** @param {{model: Model & {widget_manager?: any}, el: HTMLElement}} context */
  render({ model, el }) {
    const [manager, words] = [model.widget_manager, model.get("words")];
    const root = add(el, "div", { className: "linreg-projector linreg-buttons" });
    if (!manager?.context) return void add(root, "p", { textContent: words.elsewhere });
    const onclick = () => present(model, list.value);
    add(root, "button", { type: "button", textContent: words.present, onclick });
    const list = add(add(root, "label", { textContent: words.from }), "select");
    list.onfocus = () => listSlides(list, manager);
    listSlides(list, manager);
  },
};
