// On a narrow screen a wide formula shrinks a little. What is still too wide scrolls, and says so.

const SMALLEST_FORMULA = 0.75;

/** @param {HTMLElement} wide */
function markEdge(wide) {
  const unseen = wide.scrollWidth - wide.clientWidth;
  wide.toggleAttribute("data-more", unseen - wide.scrollLeft > 1);
  if (unseen > 1) wide.setAttribute("tabindex", "0"); // within reach of a keyboard too
}

/** @param {HTMLElement} main */
export function watchEdges(main) {
  /** @param {string} kinds */
  const all = (kinds) => /** @type {HTMLElement[]} */ ([...main.querySelectorAll(kinds)]);
  const fit = () => {
    // Each pass reads or writes, and never both, so that the page is laid out only three times.
    const formulas = all(".math");
    for (const formula of formulas) formula.style.fontSize = "";
    const shares = formulas.map(({ clientWidth, scrollWidth }) => clientWidth / scrollWidth);
    formulas.forEach(({ style }, n) => {
      if (shares[n] < 0.99) style.fontSize = `${Math.max(0.97 * shares[n], SMALLEST_FORMULA)}em`;
    });
    all(".math, .output, table, [data-more]")
      .filter((part) => part.scrollWidth > part.clientWidth || part.hasAttribute("data-more"))
      .forEach(markEdge);
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(main);
  main.addEventListener(
    "scroll",
    ({ target }) => target !== main && markEdge(/** @type {HTMLElement} */ (target)),
    { capture: true },
  );
  fit();
}
