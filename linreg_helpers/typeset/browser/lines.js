// The lines of a board, which boards.py has written as HTML, fitted to the width that they have.
import { add } from "../../widgets/browser/dom.js";

const SMALLEST_TYPE = 0.6;
const PROJECTED = 26; // pixels, from which a board's type can shrink further and still be read

/** @type {(part: Element) => NodeListOf<HTMLElement>} */
const formulasIn = (part) => part.querySelectorAll(".linreg-written, .linreg-numbers");

/**
 * Set a formula that cannot break in smaller type. If it is still too wide, it scrolls.
 * @param {HTMLElement} formula
 */
function shrinkToFit(formula) {
  const isTooWide = () => formula.scrollWidth > formula.clientWidth + 1;
  formula.style.removeProperty("--linreg-shrink");
  for (let size = 0.95; size > SMALLEST_TYPE && isTooWide(); size -= 0.05) {
    formula.style.setProperty("--linreg-shrink", `${size}`);
  }
  if (isTooWide()) formula.tabIndex = 0;
  else formula.removeAttribute("tabindex");
}

/**
 * Choose the first layout in which every line fits, with all of them showing, so that nothing
 * moves as they are revealed.
 * @param {HTMLElement} grid
 */
function fitWidth(grid) {
  grid.classList.add("linreg-measuring");
  const formulas = formulasIn(grid);
  for (const formula of formulas) formula.style.removeProperty("--linreg-shrink");
  const isProjected = parseFloat(getComputedStyle(grid).fontSize) >= PROJECTED;
  const aligned = [1, 0.92, 0.84, ...(isProjected ? [0.76] : [])];
  const layouts = { margin: aligned, stacked: aligned, flowing: [1] }; // the best comes first
  for (const [layout, scales] of Object.entries(layouts)) {
    grid.dataset.layout = layout;
    const fits = scales.some((scale) => {
      grid.style.setProperty("--linreg-scale", `${scale}`);
      return grid.scrollWidth <= grid.clientWidth + 1;
    });
    if (fits) break;
  }
  formulas.forEach(shrinkToFit);
  grid.classList.remove("linreg-measuring");
}

/**
 * Add a board with no lines to `parent`.
 * @param {Element} parent
 * @param {() => void} resized is called when the lines may have changed in size
 */
export function addLines(parent, resized = () => {}) {
  const root = add(parent, "div", { className: "linreg-board linreg-math" });
  const grid = add(root, "div", { className: "linreg-lines", ariaLive: "polite" });
  /** @type {string[]} */
  let shownLines = [];
  let measured = "";

  function refit(always = true) {
    const now = `${grid.clientWidth} ${getComputedStyle(grid).fontSize}`;
    if (always || now !== measured) fitWidth(grid);
    measured = now;
    resized();
  }

  /**
   * Show these lines. Those at the top that are already there stay as they are.
   * @param {string[]} lines
   */
  function show(lines) {
    let kept = 0;
    while (kept < lines.length && lines[kept] === shownLines[kept]) kept++;
    const onlyAdds = kept > 0 && kept === shownLines.length;
    for (const line of [...grid.children].slice(kept)) line.remove();
    grid.insertAdjacentHTML("beforeend", lines.slice(kept).join(""));
    shownLines = [...lines];
    // Trying every layout again is slow on a long board, and more lines never allow a better one.
    if (!onlyAdds || grid.scrollWidth > grid.clientWidth + 1) return refit();
    for (const line of [...grid.children].slice(kept)) formulasIn(line).forEach(shrinkToFit);
    resized();
  }

  grid.onclick = ({ target }) => {
    if (!(target instanceof Element && target.matches(".linreg-try"))) return;
    target.ariaPressed = `${!target.nextElementSibling?.toggleAttribute("hidden")}`;
    refit();
  };
  const sizes = new ResizeObserver(() => requestAnimationFrame(() => refit(false)));
  sizes.observe(root);
  document.fonts.load('1em "Linreg Math"').then(() => refit());
  return { root, grid, show, dispose: () => sizes.disconnect() };
}
