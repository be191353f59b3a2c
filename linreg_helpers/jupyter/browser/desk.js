// What the parts of an exercise's view share.
import { add } from "../../widgets/browser/dom.js";

/** @typedef {{status: string, html: string, readings: string[]}} Verdict */
/** @typedef {{action: string, text?: string, reading?: number}} Wish */
/**
 * @typedef {object} Shown
 * @property {string | null} id of the request that this replies to
 * @property {string} typed
 * @property {string} preview
 * @property {string | null} answer the text that the verdict is on
 * @property {Verdict | null} verdict
 * @property {boolean} finished
 * @property {string[]} lines of the board
 * @property {string} results
 * @property {{key: string, html: string}[]} offers
 * @property {{offer: number | null, html: string} | null} hint
 * @property {string} notice
 * @property {string} [stated] the open workbench's boxes, as JSON
 * @property {string} [objection] to what they state
 * @property {string | null} [pasted]
 * @property {{summary: string, equations: {status: string, html: string}[]} | null} [checked]
 */
/**
 * @typedef {object} Desk
 * @property {HTMLElement} root
 * @property {Model} model
 * @property {(wish: Wish) => void} ask
 * @property {() => Wish[]} pending the requests that have no reply yet
 * @property {(draw: (shown: Shown) => void) => void} draw calls `draw` now, and after each change
 */

const SYMBOLS = ["Σ", "xᵢ", "yᵢ", "x̄", "ȳ", "(", ")", "²", "=", "+", "−", "/"];
const MORE_SYMBOLS = ["∂", "ŵ", "ᵀ", "⁻¹", "λ", "_", "^"];

/**
 * Leave what has not changed alone, so that it keeps the focus and is not read out again.
 * @param {HTMLElement} element
 * @returns {(html: string) => boolean} whether it has changed
 */
export function filler(element) {
  let held = "";
  return (html) => {
    if (html === held) return false;
    element.innerHTML = held = html;
    return true;
  };
}

/** @param {HTMLElement} root */
export function addVerdict(root) {
  const verdict = add(root, "div", { className: "linreg-verdict", role: "status" });
  verdict.ariaLive = "polite";
  const fill = filler(verdict);
  return (/** @type {{status: string, html: string} | null | undefined} */ shown) => {
    verdict.dataset.status = shown?.status ?? "";
    fill(shown?.html ?? "");
  };
}

/**
 * A row of keys for what a touch screen's keyboard lacks. They type into the field used last.
 * @param {HTMLElement} parent
 * @param {string} ariaLabel
 * @param {(HTMLInputElement | HTMLTextAreaElement)[]} fields
 */
export function addSymbolKeys(parent, ariaLabel, fields) {
  const className = "linreg-buttons linreg-symbols";
  const row = add(parent, "div", { className, role: "group", ariaLabel });
  let field = fields[0];
  for (const each of fields) each.addEventListener("focus", () => (field = each));
  for (const symbol of [...SYMBOLS, ...MORE_SYMBOLS]) {
    const key = add(row, "button", { type: "button", textContent: symbol });
    key.onmousedown = (event) => event.preventDefault(); // the screen's keyboard stays open
    key.onclick = () => {
      field.focus();
      field.setRangeText(symbol, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
      field.dispatchEvent(new Event("input"));
    };
  }
}
