// Typeset formulas with their current values, and a mark on each equation that holds.
import { add, setIfNew } from "../../widgets/browser/dom.js";
import { readableNumber, showFilled } from "./numbers.js";

/**
 * As `watched.compared` writes it.
 * @param {number[]} sides
 * @param {number} gap
 * @param {number} digits
 * @returns {string}
 */
export function compared(sides, gap, digits) {
  const [left, right] = sides.map((side) => readableNumber(side, digits));
  if (gap === 0) return `${right} = ${right}`;
  if (!Number.isFinite(gap)) return "?";
  return left === right && digits < 15 ? compared(sides, gap, digits + 1) : `${left} ≠ ${right}`;
}

/**
 * @param {HTMLElement} parent
 * @param {Watched} watched
 * @param {string} verdict what an equation that holds is marked with
 * @returns {Update}
 */
export function showWatched(parent, { label, mathml, working, sides, gap, digits }, verdict) {
  const card = add(parent, "div", { className: gap ? "linreg-equation" : "linreg-quantity" });
  const line = add(card, "span", { className: "linreg-typeset linreg-math", innerHTML: mathml });
  if (label) line.prepend(add(line, "span", { textContent: label }));
  const numbers = add(card, "span", { className: "linreg-values" });
  if (!gap) return showFilled(numbers, working, digits);

  const text = add(numbers, "b").appendChild(new Text());
  const mark = add(numbers, "span", { role: "status" }).appendChild(new Text());
  return (values) => {
    const holds = values[gap] === 0;
    const both = sides.map((side) => values[side]);
    text.data = compared(both, values[gap], digits);
    if (holds !== Boolean(mark.data)) mark.data = holds ? verdict : "";
    setIfNew(card, "data-holds", `${holds}`);
  };
}
