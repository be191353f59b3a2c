// The reader's place in the course, and the switch that shows the code.
import { recall, retain } from "./storage.js";

const PLACE = "linreg-place";
const SHOWS_CODE = "linreg-code";

/**
 * Mark the section that is being read in the list of contents.
 * @param {boolean} isLesson only a lesson is a place to continue from
 */
export function followReader(isLesson) {
  const links = [...document.querySelectorAll(".sections a")];
  const address = document.querySelector("[aria-current=page]")?.getAttribute("href");
  /** @param {Element} link */
  const hasBegun = (link) => {
    const id = decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "");
    return (document.getElementById(id)?.getBoundingClientRect().top ?? Infinity) < innerHeight / 3;
  };
  /** @type {Element | null | undefined} */
  let marked = null;
  const look = () => {
    const current = links.findLast(hasBegun);
    if (current === marked) return;
    marked?.removeAttribute("aria-current");
    (marked = current)?.setAttribute("aria-current", "location");
    if (isLesson) retain(PLACE, { address, section: current?.getAttribute("href") ?? "" });
  };
  addEventListener("scroll", look, { passive: true });
  look();
}

/** On the index, "Start" leads to where the reader left off, or on from a finished lesson. */
export function offerToContinue() {
  const [button, place] = [document.querySelector("a.continue"), recall(PLACE)];
  const cards = [...document.querySelectorAll(".cards .lesson")];
  const addressOf = (/** @type {Element} */ card) => card.querySelector("a")?.getAttribute("href");
  const last = cards.find((card) => addressOf(card) === place?.address);
  const ahead = cards.slice(last ? cards.indexOf(last) : 0);
  const next = ahead.find((card) => !card.hasAttribute("data-finished")) ?? last;
  if (!button || !next || (!last && next === cards[0])) return;
  button.setAttribute("href", addressOf(next) + (next === last ? place.section : ""));
  const [verb, title] = button.children;
  verb.textContent = button.getAttribute("data-word");
  title.textContent = next.getAttribute("data-title");
}

export function connectCodeSwitch() {
  const box = document.getElementById("show-code");
  if (!(box instanceof HTMLInputElement)) return;
  box.checked = recall(SHOWS_CODE) === true;
  document.body.classList.toggle("with-code", box.checked);
  box.onchange = () => retain(SHOWS_CODE, document.body.classList.toggle("with-code", box.checked));
}
