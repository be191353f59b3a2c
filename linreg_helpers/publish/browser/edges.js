// On a narrow screen a wide formula shrinks a little. What is still too wide scrolls, and says so.

const SMALLEST_FORMULA = 0.75;
const NARROWEST = 100; // pixels: a narrower box is in a line of text, and merely leans out of it

/** @param {HTMLElement} part */
const isTooWide = ({ clientWidth, scrollWidth }) =>
  clientWidth > NARROWEST && scrollWidth > clientWidth + 2;

/** @param {HTMLElement} part */
function markEdge(part) {
  const isAtEnd = part.scrollLeft + part.clientWidth > part.scrollWidth - 2;
  part.toggleAttribute("data-more", isTooWide(part) && !isAtEnd);
  part.setAttribute("tabindex", "0"); // within reach of a keyboard too
}

/** @param {HTMLElement} main */
export function watchEdges(main) {
  /** @param {string} kinds */
  const all = (kinds) => /** @type {HTMLElement[]} */ ([...main.querySelectorAll(kinds)]);
  const fit = () => {
    for (const formula of all(".math")) formula.style.fontSize = "";
    for (const formula of all(".math").filter(isTooWide)) {
      const share = (0.97 * formula.clientWidth) / formula.scrollWidth;
      formula.style.fontSize = `${Math.max(share, SMALLEST_FORMULA)}em`;
    }
    for (const part of [
      ...all(".math, .output, table, div[tabindex]").filter(isTooWide),
      ...all("[data-more]"),
    ]) {
      markEdge(part);
      part.onscroll = () => markEdge(part);
    }
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(main);
  fit();
}
