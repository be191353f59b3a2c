// A derivation on one board. It can be revealed line by line, and tried on numbers.
import { add, keepKeys } from "../../widgets/browser/dom.js";

/**
 * @typedef {{left: string, right: string, number: string, reason: string, notes: string,
 *   conditions: string[], numbers: string[]}} BoardLine
 */

// From the best to the last resort, each with the smallest type that it may use.
const LAYOUTS = { margin: 0.82, stacked: 0.75, flowing: 0 };

/**
 * @param {HTMLElement} grid
 * @param {BoardLine} given
 * @param {string} aboutNumbers
 * @param {() => void} resized
 */
function addLine(grid, given, aboutNumbers, resized) {
  const line = add(grid, "div", { className: "linreg-line" });
  const written = add(line, "div", { className: "linreg-written" });
  add(written, "div", { className: "linreg-left", innerHTML: given.left });
  add(written, "div", { className: "linreg-right", innerHTML: given.right });
  add(line, "div", { className: "linreg-line-number", textContent: given.number });
  const margin = add(line, "div", { className: "linreg-reason", innerHTML: given.reason });
  for (const innerHTML of given.conditions) {
    add(margin, "div", { className: "linreg-condition", innerHTML });
  }
  add(margin, "div", { className: "linreg-notes", innerHTML: given.notes });
  if (given.numbers.length) {
    const button = add(line, "button", { type: "button", className: "linreg-try" });
    Object.assign(button, { textContent: "123", title: aboutNumbers, ariaLabel: aboutNumbers });
    const numbers = add(line, "div", { className: "linreg-numbers", hidden: true, tabIndex: 0 });
    add(numbers, "small", { textContent: aboutNumbers });
    for (const innerHTML of given.numbers) add(numbers, "span", { innerHTML });
    button.ariaPressed = "false";
    button.onclick = () => {
      button.ariaPressed = `${numbers.hidden}`;
      numbers.hidden = !numbers.hidden;
      resized();
    };
  }
  return line;
}

/**
 * Choose the first layout in which every line fits, with all of them showing, so that nothing
 * moves as they are revealed.
 * @param {HTMLElement} grid
 */
function fitWidth(grid) {
  const states = [...grid.children].map((line) => line.getAttribute("data-state") ?? "");
  for (const line of grid.children) line.removeAttribute("data-state");
  for (const [layout, smallest] of Object.entries(LAYOUTS)) {
    grid.dataset.layout = layout;
    const fits = [1, 0.92, smallest].some((scale) => {
      grid.style.setProperty("--linreg-scale", `${scale || 0.85}`);
      return grid.scrollWidth <= grid.clientWidth + 1;
    });
    if (fits) break;
  }
  for (const written of grid.querySelectorAll(".linreg-written")) {
    const scrolls = grid.dataset.layout === "flowing" && written.scrollWidth > written.clientWidth;
    if (scrolls) written.setAttribute("tabindex", "0");
    else written.removeAttribute("tabindex");
  }
  states.forEach((state, n) => grid.children[n].setAttribute("data-state", state));
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const words = model.get("words");
    const root = add(el, "div", { className: "linreg-board linreg-math" });
    keepKeys(root);
    const grid = add(root, "div", { className: "linreg-lines", ariaLive: "polite" });
    /** @type {BoardLine[]} */
    const given = model.get("lines");
    const lines = given.map((line) => addLine(grid, line, words.numbers, () => draw()));
    const ending = add(root, "div", { className: "linreg-conclusion" });
    ending.innerHTML = model.get("conclusion");

    const foot = add(root, "div", { className: "linreg-board-foot" });
    add(foot, "span", { className: "linreg-mark", textContent: model.get("mark") });
    const tools = add(foot, "div", { className: "linreg-buttons linreg-board-tools" });
    /** @param {string} textContent */
    const button = (textContent) => add(tools, "button", { type: "button", textContent });
    const [back, count, next] = [button(words.back), add(tools, "span"), button(words.next)];
    const [reveal, copy] = [button(words.reveal), button(words.copy)];
    const source = add(root, "pre", { textContent: model.get("latex"), hidden: true, tabIndex: 0 });
    reveal.hidden = lines.length === 1;
    foot.hidden = lines.length === 1 && !model.get("mark");

    let [shown, revealing] = [model.get("shown"), model.get("line_by_line")];
    function draw() {
      count.textContent = `${shown} / ${lines.length}`;
      back.hidden = count.hidden = next.hidden = !revealing;
      back.ariaDisabled = `${shown === 1}`;
      next.ariaDisabled = `${shown === lines.length}`;
      reveal.textContent = revealing ? words.all : words.reveal;
      ending.hidden = shown < lines.length;
      root.classList.toggle("linreg-revealing", revealing);
      lines.forEach((line, n) => {
        line.dataset.state = n + 1 > shown ? "coming" : n + 1 < shown ? "past" : "current";
      });
      // On a slide, old lines leave at the top, whole, when the board is full.
      for (const line of revealing ? lines.slice(0, shown - 1) : []) {
        if (grid.scrollHeight > grid.clientHeight + 4) line.dataset.state = "gone";
      }
    }
    /** @param {number} turn */
    const step = (turn) => {
      if (!revealing || shown + turn < 1 || shown + turn > lines.length) return false;
      shown += turn;
      draw();
      return true;
    };
    back.onclick = () => step(-1);
    next.onclick = () => step(1);
    reveal.onclick = () => {
      revealing = !revealing;
      shown = revealing ? 1 : lines.length;
      draw();
      if (revealing) next.focus();
    };
    copy.onclick = () => {
      source.hidden = !source.hidden;
      copy.ariaExpanded = `${!source.hidden}`;
      if (source.hidden) return;
      getSelection()?.selectAllChildren(source); // for a browser that keeps its clipboard shut
      navigator.clipboard?.writeText(model.get("latex")).catch(() => {});
    };
    root.addEventListener("linreg-turn", (event) => {
      if (step(/** @type {CustomEvent} */ (event).detail)) event.preventDefault();
    });

    let measured = "";
    const refit = () => {
      const now = `${grid.clientWidth} ${getComputedStyle(grid).fontSize}`;
      if (now !== measured) fitWidth(grid);
      measured = now;
      draw();
    };
    const sizes = new ResizeObserver(() => requestAnimationFrame(refit));
    sizes.observe(root);
    document.fonts.load('1em "Linreg Math"').then(() => {
      measured = "";
      refit();
    });
    refit();
    return () => sizes.disconnect();
  },
};
