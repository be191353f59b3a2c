// The slide runner, of an exported lecture and of JupyterLab alike.
// A turn is done by the time that its handler returns, so no press can overtake or lose another.
import { add } from "../../../widgets/browser/dom.js";
import { escapeFromBoxes, hearKeys, turnOf } from "./keys.js";

const SMALLEST = 0.6; // a slide that does not fit at this size scrolls
const LOWEST_FIGURE = 0.4; // of the stage's height
export const NARROW = 800; // pixels: a narrower screen shows a slide as a page, as in slides.css

/**
 * Sort cells into slides by their `data-role`. A fragment holds the plain cells that follow it.
 * @param {HTMLElement} stage
 * @param {Iterable<HTMLElement>} cells
 */
export function arrangeSlides(stage, cells) {
  /** @type {HTMLElement | undefined} */
  let slide;
  let part = stage;
  for (const cell of [...cells]) {
    const { role } = cell.dataset;
    if (!slide || role === "slide" || role === "subslide") part = slide = add(stage, "section");
    if (role === "fragment") part = add(slide, "div", { className: "fragment" });
    (role === "notes" ? add(slide, "div", { className: "notes" }) : part).append(cell);
  }
}

/**
 * Reveal or take back the next answer, or line of a derivation.
 * @param {Element} slide
 * @param {number} turn
 * @returns {boolean} whether there was one
 */
function stepWithin(slide, turn) {
  const parts = [...slide.querySelectorAll(".fragment, .linreg-board:not(.notes *)")];
  return (turn > 0 ? parts : parts.reverse()).some((part) => {
    const offer = new CustomEvent("linreg-turn", { detail: turn, cancelable: true });
    if (!part.matches(".fragment")) return !part.dispatchEvent(offer);
    if (part.matches(".revealed") === turn > 0) return false;
    part.classList.toggle("revealed");
    part.scrollIntoView({ block: "nearest" });
    return true;
  });
}

/**
 * Give the figure of a slide all the height that the rest leaves.
 * @param {HTMLElement} stage
 * @param {HTMLElement} slide
 */
function fitFigure(stage, slide) {
  const panels = slide.querySelector(".linreg-panels");
  if (!panels || innerWidth < NARROW) return;
  panels.parentElement?.classList.toggle("linreg-one-panel", panels.children.length === 1);
  slide.style.setProperty("--linreg-tallest", `${stage.clientHeight}px`);
  const height = panels.clientHeight - (stage.scrollHeight - stage.clientHeight);
  const least = LOWEST_FIGURE * stage.clientHeight;
  slide.style.setProperty("--linreg-tallest", `${Math.max(height - 1, least)}px`);
}

/**
 * Shrink the slide on the stage until it fits.
 * @param {HTMLElement} stage
 */
function fitSlide(stage) {
  const slide = /** @type {HTMLElement} */ (stage.querySelector(".current"));
  const wide = [stage, ...slide.querySelectorAll(".cell > *, .math.block, table, pre")];
  const overflows = () =>
    stage.scrollHeight > stage.clientHeight + 1 ||
    wide.some((part) => part.scrollWidth > part.clientWidth + 1);
  for (let percent = 100; percent >= 100 * SMALLEST; percent -= 5) {
    slide.style.setProperty("--fit", `${percent / 100}`);
    fitFigure(stage, slide);
    if (!overflows()) return;
  }
}

/**
 * A place is "3" for the start of the third slide, "3.2" for two turns later, or a heading's id.
 * @param {HTMLElement} root holds the stage, whose slides are ready, and a nav
 * @param {Record<string, string>} words
 * @param {(place: string) => void} remember
 * @param {AbortSignal} [signal] ends the lecture
 */
export function runSlides(root, words, remember, signal) {
  const [stage, nav] = /** @type {HTMLElement[]} */ (
    [".linreg-stage", ":scope > nav"].map((part) => root.querySelector(part))
  );
  const slides = [...stage.children];
  let [current, steps] = [0, 0];

  const settle = () => {
    count.textContent = `${current + 1} / ${slides.length}`;
    nav.style.setProperty("--progress", `${(100 * (current + 1)) / slides.length}%`);
    fitSlide(stage);
    remember(`${current + 1}${steps > 0 ? `.${steps}` : ""}`);
  };
  /**
   * @param {number} index
   * @param {number} turns
   */
  const show = (index, turns = 0) => {
    current = Math.min(Math.max(index, 0), slides.length - 1);
    slides.forEach((slide, n) => slide.classList.toggle("current", n === current));
    while (stepWithin(slides[current], -1));
    for (steps = 0; steps < turns && stepWithin(slides[current], 1);) steps++;
    const isAlone = slides[current].querySelectorAll(".linreg-exercise").length === 1;
    const moves = isAlone && slides[current].querySelector(".linreg-moves"); // digits choose a move
    slides[current].classList.toggle("with-moves", Boolean(moves));
    (moves instanceof HTMLElement ? moves : stage).focus({ preventScroll: true });
    stage.scrollTop = 0;
    settle();
  };
  /** @param {string} place */
  const goTo = (place) => {
    const id = CSS.escape(place);
    const named = slides.findIndex((slide) =>
      slide.querySelector(`[id="${id}"], [data-jupyter-id="${id}"]`),
    );
    const [ordinal, turns] = place.split(".").map(Number);
    if (named >= 0) show(named);
    else show(ordinal ? ordinal - 1 : current, turns);
  };
  /** @param {number} turn */
  const move = (turn) => {
    const unseen = stage.scrollHeight - stage.clientHeight - stage.scrollTop;
    if (root.matches(".blank")) root.classList.remove("blank");
    else if (stepWithin(slides[current], turn)) {
      steps += turn;
      settle();
    } else if (turn > 0 && unseen > 1) stage.scrollTop += 0.8 * stage.clientHeight;
    else if (slides[current + turn]) show(current + turn, turn > 0 ? 0 : Infinity);
  };

  const toggleNotes = () => {
    notes.ariaPressed = `${root.classList.toggle("with-notes")}`;
  };
  const toggleBlank = () => root.classList.toggle("blank");
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  /** @type {Record<string, () => unknown>} */
  const actions = {
    n: toggleNotes,
    b: toggleBlank,
    ".": toggleBlank,
    f: toggleFullScreen,
    home: () => show(0),
    end: () => show(Infinity),
  };
  hearKeys((event) => {
    const action = turnOf(event) ? () => move(turnOf(event)) : actions[event.key.toLowerCase()];
    action?.();
    return Boolean(action);
  }, signal);
  escapeFromBoxes(stage);

  /** @param {Partial<HTMLButtonElement>} properties */
  const button = (properties) => add(nav, "button", { type: "button", ...properties });
  const notes = button({ textContent: words.notes, ariaPressed: "false", onclick: toggleNotes });
  if (document.fullscreenEnabled) button({ textContent: words.full, onclick: toggleFullScreen });
  button({ textContent: "←", ariaLabel: words.back, onclick: () => move(-1) });
  const count = add(nav, "span", { className: "linreg-place" });
  button({ textContent: "→", ariaLabel: words.next, onclick: () => move(1) });

  /** @param {MouseEvent} event */
  const follow = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
    if (root.matches(".blank")) toggleBlank();
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    /** @type {HTMLElement | null} */ (link.closest("[popover]"))?.hidePopover();
    goTo(decodeURIComponent(link.getAttribute("href")?.slice(1) ?? ""));
  };
  root.addEventListener("click", follow, { capture: true });
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => fitSlide(stage)));
  for (const part of [stage, ...slides]) sizes.observe(part);
  signal?.addEventListener("abort", () => sizes.disconnect());
  stage.tabIndex = -1;
  return goTo;
}
