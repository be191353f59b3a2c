// An exported page: runs the same modules as JupyterLab, on a model that needs no kernel.
import { Answers, connectFileButtons } from "../checker/browser/answers.js";
import { newChecker } from "../checker/browser/client.js";
import { connectSheet } from "../checker/browser/sheet.js";
import { NARROW, arrangeSlides, runSlides } from "../slides/browser/slides.js";
import { linkCitations } from "./citations.js";
import { watchEdges } from "./edges.js";
import { watchProgress } from "./progress.js";
import { connectCodeSwitch, followReader, offerToContinue } from "./reading.js";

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

/**
 * @param {Element} el
 * @returns {Promise<void>}
 */
async function drawLive(el) {
  const item = page.live[Number(el.getAttribute("data-live"))];
  const model = standaloneModel(item.model);
  try {
    const source = encodeURIComponent(page.sources[item.module]);
    const { default: widget } = await import(`data:text/javascript;charset=utf-8,${source}`);
    const ask = checker?.ask;
    if (item.key) connectSheet(model, item, answers, ask, page.answers.words);
    widget.initialize?.({ model, ask });
    widget.render({ model, el, ask, answers });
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

/**
 * The parts that every page of a site has, and a report has not.
 * @param {Values} about see about.py
 */
async function startFrame({ kind, exercises }) {
  const menu = /** @type {HTMLElement} */ (document.getElementById("menu"));
  menu.onclick = ({ target }) => /** @type {Element} */ (target).closest("a") && menu.hidePopover();
  connectCodeSwitch();
  connectFileButtons(answers, page.answers);
  watchProgress(exercises, answers, checker?.ask, offerToContinue);
  if (kind !== "index") checker?.start();
  await drawn;
  linkCitations(main);
  if (kind === "lecture") startLecture();
  await document.fonts.ready;
  if (kind === "lecture") return;
  await new Promise(requestAnimationFrame); // boards fit themselves to their font
  const [{ type }] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  const named = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (type === "navigate") named?.scrollIntoView(); // the live parts above it have grown
  followReader(kind === "lesson");
}

/** @param {string} id */
const dataIn = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");
const [page, about] = ["live", "about"].map(dataIn);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const isLecture = about?.kind === "lecture";
const answers = new Answers();
if (isLecture) arrangeSlides(main, main.querySelectorAll(":scope > .cell"));
const drawn = Promise.all([...document.querySelectorAll("[data-live]")].map(drawLive));
/** @type {ReturnType<typeof newChecker> | undefined} */
const checker = page.checker ? newChecker(page.checker, drawn) : undefined;
if (about) await startFrame(about);
await document.fonts.ready;
if (!isLecture || innerWidth < NARROW) watchEdges(main); // a wider slide shrinks as a whole
document.body.dataset.ready = "true";
