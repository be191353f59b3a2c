// Presents the open notebook, in a dialog over JupyterLab, so that no key can reach its cells.
import { add } from "../../../widgets/browser/dom.js";
import { cellsToShow, drawSlides } from "./notebook.js";
import { runSlides } from "./slides.js";

// The place is kept under the first name during a presentation, and under the second after it.
/** @param {any} manager */
const placeKey = (manager) => `linreg-lecture:${manager.context.path}`;
/** @param {any} manager */
const leftKey = (manager) => `linreg-lecture-left:${manager.context.path}`;
const presenter = new EventTarget(); // sends "leave"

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
    sessionStorage.setItem(leftKey(manager), sessionStorage.getItem(placeKey(manager)) ?? place);
    sessionStorage.removeItem(placeKey(manager));
    presenter.dispatchEvent(new Event("leave"));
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
 * @param {number} chosen
 */
function listSlides(list, manager, chosen) {
  const starts = cellsToShow(manager).filter(({ role }, n) => !n || role.endsWith("slide"));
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
    const left = () => sessionStorage.getItem(leftKey(manager)) ?? "1";
    const slideLeft = () => left().split(".")[0];
    const onclick = () => present(model, list.value === slideLeft() ? left() : list.value);
    add(root, "button", { type: "button", textContent: words.present, onclick });
    const list = add(add(root, "label", { textContent: words.from }), "select");
    const offerPlace = () => listSlides(list, manager, Number(slideLeft()) - 1);
    list.onfocus = () => listSlides(list, manager, list.selectedIndex);
    presenter.addEventListener("leave", offerPlace);
    offerPlace();
    return () => presenter.removeEventListener("leave", offerPlace);
  },
};
