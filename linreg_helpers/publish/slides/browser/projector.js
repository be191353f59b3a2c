// Turns jupyterlab-deck's presentation into a lecture: a clicker, and derivations that step.
import { add } from "../../../live/browser/dom.js";
import { turnDerivation, turnOf } from "./keys.js";

const nextFrame = () => new Promise(requestAnimationFrame);
const activeCell = () => document.querySelector(".jp-Deck .jp-Cell.jp-mod-active");
const shownCells = () => [...document.querySelectorAll(".jp-Deck .jp-Cell.jp-deck-mod-visible")];

/** @param {string} name */
const deckButton = (name) =>
  document.querySelector(`.jp-deck-mod-${name}`)?.closest("button:not(.jp-mod-disabled)");

/**
 * Press the deck's own buttons until the screen changes: it also stops at cells already shown.
 * @param {number} turn
 */
async function turnSlide(turn) {
  const before = shownCells();
  const ways = turn > 0 ? ["down", "forward"] : ["up", "back"];
  const unchanged = (/** @type {Element[]} */ now) =>
    now.length === before.length && now[0] === before[0];
  while (unchanged(shownCells())) {
    const [from, button] = [
      activeCell(),
      ways.map((way) => deckButton(`direction-${way}`)).find(Boolean),
    ];
    if (!(button instanceof HTMLElement)) return;
    button.click();
    for (let frames = 0; activeCell() === from; frames++) {
      if (frames > 60) return;
      await nextFrame();
    }
    await nextFrame();
    await nextFrame();
  }
}

export default {
  initialize() {
    let turning = Promise.resolve();
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (document.body.dataset.jpDeckMode !== "presenting") return;
      const [turn, exit] = [turnOf(event), deckButton("stop")];
      if (event.key === "Escape" && exit instanceof HTMLElement) exit.click();
      if (!turn) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      turning = turning.then(() => (turnDerivation(turn) ? undefined : turnSlide(turn)));
    };
    addEventListener("keydown", onKey, { capture: true });
    return () => removeEventListener("keydown", onKey, { capture: true });
  },

  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    add(el, "p", { className: "linreg-projector", textContent: model.get("message") });
  },
};
