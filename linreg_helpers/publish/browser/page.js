// An exported page: runs the same modules as JupyterLab, on a model that needs no kernel.
import { Answers, addFileButtons } from "../checker/browser/answers.js";
import { startChecker } from "../checker/browser/client.js";
import { connectSheet } from "../checker/browser/sheet.js";
import { arrangeSlides, runSlides } from "../slides/browser/slides.js";
import { watchEdges } from "./edges.js";

/**
 * @param {Values} values
 * @returns {Model}
 */
function standaloneModel(values) {
  const events = new EventTarget();
  return {
    standalone: true,
    get: (name) => values[name],
    set(name, value) {
      if (values[name] === value) return;
      values[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
    save_changes() {},
    send() {},
  };
}

/** @param {Element} el */
async function drawLive(el) {
  const item = page.live[Number(el.getAttribute("data-live"))];
  const model = standaloneModel(item.model);
  try {
    const source = encodeURIComponent(page.sources[item.module]);
    const { default: widget } = await import(`data:text/javascript;charset=utf-8,${source}`);
    if (item.key) connectSheet(model, item, answers, ask, page.answers.words);
    widget.initialize?.({ model, ask });
    widget.render({ model, el, ask });
  } catch (error) {
    console.error(error);
    Object.assign(el, { className: "needs-python", textContent: page.words.broken });
  }
}

function startLecture() {
  const remember = (/** @type {string} */ place) => history.replaceState(null, "", `#${place}`);
  const goTo = runSlides(document.body, page.words, remember);
  const follow = () => goTo(decodeURIComponent(location.hash.slice(1)));
  addEventListener("hashchange", follow);
  follow();
}

const page = JSON.parse(document.getElementById("live")?.textContent ?? "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const isLecture = document.body.matches(".linreg-slides");
const answers = new Answers();
if (isLecture) arrangeSlides(main, main.querySelectorAll(":scope > .cell"));
const drawn = Promise.all([...document.querySelectorAll("[data-live]")].map(drawLive));
const ask = page.checker && startChecker(page.checker, drawn);
if (page.answers && !isLecture) {
  for (const nav of document.querySelectorAll("nav")) addFileButtons(nav, answers, page.answers);
}
document.getElementById("unfold")?.addEventListener("change", ({ target }) => {
  const open = /** @type {HTMLInputElement} */ (target).checked;
  for (const code of document.querySelectorAll(".source")) code.toggleAttribute("open", open);
});
await drawn;
if (isLecture) startLecture();
await document.fonts.ready;
if (!isLecture || innerWidth < 800) watchEdges(main); // a wider slide shrinks as a whole
document.body.dataset.ready = "true";
