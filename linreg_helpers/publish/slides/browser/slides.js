// Pages through an exported lecture.
import { turnDerivation, turnOf } from "./keys.js";

export function startSlides() {
  const slides = [...document.querySelectorAll("main > section")];
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const asked = () => Math.min(Math.max(Number(location.hash.slice(1)) || 1, 1), slides.length) - 1;
  let current = 0;

  /** @param {number} index */
  const show = (index) => {
    current = index;
    slides.forEach((slide, n) => slide.classList.toggle("current", n === index));
    byId("place").textContent = `${index + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${index + 1}`);
    scrollTo(0, 0);
  };

  /** @param {number} turn */
  const move = (turn) => {
    const slide = slides[current];
    const answer = [...slide.querySelectorAll(".fragment.revealed")].at(-1);
    if (turnDerivation(turn)) return;
    const fragment = turn > 0 ? slide.querySelector(".fragment:not(.revealed)") : answer;
    if (fragment) fragment.classList.toggle("revealed");
    else if (slides[current + turn]) show(current + turn);
  };

  const toggleNotes = () => {
    byId("notes").ariaPressed = `${document.body.classList.toggle("with-notes")}`;
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "n" && !event.ctrlKey && !event.metaKey) toggleNotes();
    if (!turnOf(event)) return;
    event.preventDefault();
    event.stopPropagation();
    move(turnOf(event));
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("hashchange", () => show(asked()));
  byId("back").onclick = () => move(-1);
  byId("next").onclick = () => move(1);
  byId("notes").onclick = toggleNotes;
  show(asked());
}
