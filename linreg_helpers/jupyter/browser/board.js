// A derivation on one board. It can be revealed line by line, and copied as LaTeX.
import { addLines } from "../../typeset/browser/lines.js";
import { add, keepKeys } from "../../widgets/browser/dom.js";

/**
 * Say what is proved. Conditions that an earlier board has stated are folded behind that.
 * @param {HTMLElement} foot
 * @param {string} textContent
 * @param {string[]} conditions
 */
function addMark(foot, textContent, conditions) {
  const mark = add(foot, conditions.length ? "details" : "div", { className: "linreg-mark" });
  add(mark, conditions.length ? "summary" : "span", { textContent });
  for (const innerHTML of conditions) {
    add(mark, "div", { className: "linreg-condition", innerHTML });
  }
  return mark;
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const words = model.get("words");
    const total = model.get("lines").length;
    const { root, grid, show, dispose } = addLines(el, draw);
    keepKeys(root);
    const ending = add(root, "div", { className: "linreg-conclusion" });
    ending.innerHTML = model.get("conclusion");

    const foot = add(root, "div", { className: "linreg-board-foot" });
    const mark = addMark(foot, model.get("mark"), model.get("earlier_conditions"));
    const tools = add(foot, "div", { className: "linreg-buttons linreg-board-tools" });
    /** @param {string} textContent */
    const button = (textContent) => add(tools, "button", { type: "button", textContent });
    const copy = button(words.copy);
    const [back, count, next] = [button(words.back), add(tools, "span"), button(words.next)];
    const reveal = button(words.reveal);
    const source = add(root, "pre", { textContent: model.get("latex"), hidden: true, tabIndex: 0 });
    copy.className = "linreg-quiet";
    reveal.hidden = !(model.get("has_working") || model.get("line_by_line"));
    foot.hidden = total === 1 && !model.get("mark");

    let revealing = model.get("line_by_line");
    let shown = revealing ? 1 : total;
    function draw() {
      count.textContent = `${shown} / ${total}`;
      back.hidden = count.hidden = next.hidden = !revealing;
      back.ariaDisabled = `${shown === 1}`;
      next.ariaDisabled = `${shown === total}`;
      reveal.textContent = revealing ? words.all : words.reveal;
      ending.hidden = shown < total;
      mark.classList.toggle("linreg-not-yet", shown < total); // it speaks of the whole board
      root.classList.toggle("linreg-revealing", revealing);
      const lines = /** @type {HTMLElement[]} */ ([...grid.children]);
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
      if (!revealing || shown + turn < 1 || shown + turn > total) return false;
      shown += turn;
      draw();
      return true;
    };
    back.onclick = () => step(-1);
    next.onclick = () => step(1);
    reveal.onclick = () => {
      revealing = !revealing;
      shown = revealing ? 1 : total;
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

    show(model.get("lines"));
    return dispose;
  },
};
