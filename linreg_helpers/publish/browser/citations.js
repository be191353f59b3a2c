// Makes "(9)" a link to that equation, with a preview. See navigation.py for the templates.
import { add } from "../../widgets/browser/dom.js";

const CITATION = /(?<![A-Za-z\d)\]])[(（]([\w.]+)[)）]/g; // so not f(1)
const NO_PROSE =
  "a, button, code, pre, math, svg, textarea, h1, h2, .linreg-line-number, .linreg-figure";
const LINGERING = 200; // milliseconds in which the pointer may cross over to the preview

/** @param {string} number */
function previewOf(number) {
  const template = document.querySelector(`template[data-cited="${CSS.escape(number)}"]`);
  return template instanceof HTMLTemplateElement ? template.content : undefined;
}

/** @param {Text} text */
function linkIn(text) {
  for (const { 0: label, 1: number, index } of [...text.data.matchAll(CITATION)].reverse()) {
    const href = previewOf(number)?.querySelector("a")?.getAttribute("href");
    if (!href) continue;
    const cited = text.splitText(index);
    cited.splitText(label.length);
    const link = Object.assign(document.createElement("a"), { href, textContent: label });
    link.dataset.cites = number;
    cited.replaceWith(link);
  }
}

/** @param {HTMLElement} main */
function addPreview(main) {
  const box = add(document.body, "div", { className: "preview", hidden: true });
  let timer = 0;
  let isTouch = false;
  /** @param {Event} event */
  const linkOf = ({ target }) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("a[data-cites]"));
  const hide = () => (box.hidden = true);
  /** @param {HTMLElement | null} link */
  const show = (link) => {
    if (!link) return;
    clearTimeout(timer);
    box.replaceChildren(previewOf(link.dataset.cites ?? "")?.cloneNode(true) ?? "");
    box.hidden = false;
    const { left, top, bottom, width } = link.getBoundingClientRect();
    const farthest = document.documentElement.clientWidth - box.offsetWidth - 8;
    const x = Math.max(8, Math.min(left + (width - box.offsetWidth) / 2, farthest));
    const y =
      bottom + box.offsetHeight + 16 > innerHeight ? top - box.offsetHeight - 6 : bottom + 6;
    Object.assign(box.style, { left: `${x + scrollX}px`, top: `${y + scrollY}px` });
  };

  addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
    if (!box.contains(/** @type {Node} */ (event.target))) hide();
  });
  main.addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") show(linkOf(event));
  });
  main.addEventListener("focusin", (event) => (linkOf(event) ? show(linkOf(event)) : hide()));
  main.addEventListener("click", (event) => {
    if (!(isTouch && linkOf(event) && event.detail)) return;
    event.preventDefault(); // a tap shows the preview, which holds the link
    show(linkOf(event));
  });
  /** @param {PointerEvent} event */
  const leave = ({ pointerType }) => {
    if (pointerType === "mouse") timer = window.setTimeout(hide, LINGERING);
  };
  main.addEventListener("pointerout", (event) => linkOf(event) && leave(event));
  box.onpointerenter = () => clearTimeout(timer);
  box.onpointerleave = leave;
  box.onclick = hide;
  addEventListener("hashchange", hide);
  addEventListener("keydown", ({ key }) => key === "Escape" && hide());
}

/** @param {HTMLElement} main its boards have been drawn */
export function linkCitations(main) {
  const texts = [];
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) if (!text.parentElement?.closest(NO_PROSE)) linkIn(text);
  for (const line of main.querySelectorAll("[data-equation]")) {
    const id = `eq-${line.getAttribute("data-equation")}`;
    if (document.getElementById(id)) continue;
    // A line that its board has yet to reveal cannot be scrolled to, so the board stands for it.
    if (line.getClientRects().length) line.id = id;
    else line.closest("[data-live]")?.before(add(main, "div", { id }));
  }
  addPreview(main);
}
