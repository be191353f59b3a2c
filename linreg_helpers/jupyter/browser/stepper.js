// A derivation, one line for each key press.
import { add, keepKeys } from "../../live/browser/dom.js";
import { turnOf } from "../../publish/slides/browser/keys.js";

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const root = add(el, "div", { className: "linreg-stepper linreg-math" });
    keepKeys(root);
    const board = add(root, "div", { className: "linreg-board", ariaLive: "polite" });
    /** @type {Record<string, string>[]} */
    const given = model.get("lines");
    const lines = given.map(({ formula, number, reason, status }) => {
      const line = add(board, "div", { className: "linreg-line" });
      add(line, "div", { className: "linreg-line-number", textContent: number });
      const written = add(line, "div", { className: "linreg-formula", innerHTML: formula });
      const aside = add(line, "div", { className: "linreg-reason", innerHTML: reason });
      add(aside, "small", { innerHTML: status });
      return { line, written };
    });
    const buttons = add(root, "div", { className: "linreg-buttons" });
    const back = add(buttons, "button", { type: "button", textContent: model.get("back") });
    const count = add(buttons, "span");
    const next = add(buttons, "button", { type: "button", textContent: model.get("next") });

    const draw = () => {
      const shown = model.get("shown");
      count.textContent = `${shown} / ${lines.length}`;
      back.ariaDisabled = `${shown === 1}`;
      next.ariaDisabled = `${shown === lines.length}`;
      lines.forEach(({ line, written }, n) => {
        line.dataset.state = n + 1 > shown ? "coming" : n + 1 < shown ? "past" : "current";
        written.style.fontSize = "";
        const excess = written.scrollWidth / written.clientWidth;
        if (excess > 1) written.style.fontSize = `${97 / excess}%`;
      });
      // Old lines leave at the top, whole, when the board is full.
      for (const { line } of lines.slice(0, shown - 1)) {
        if (board.scrollHeight > board.clientHeight + 1) line.dataset.state = "gone";
      }
    };
    /** @param {number} turn */
    const step = (turn) => {
      const shown = model.get("shown") + turn;
      if (!turn || shown < 1 || shown > lines.length) return false;
      model.set("shown", shown);
      model.save_changes();
      return true;
    };
    back.onclick = () => step(-1);
    next.onclick = () => step(1);
    root.addEventListener("keydown", (event) => step(turnOf(event)) && event.preventDefault());
    root.addEventListener("linreg-turn", (event) => {
      if (step(/** @type {CustomEvent} */ (event).detail)) event.preventDefault();
    });
    model.on("change:shown", draw);
    const sizes = new ResizeObserver(draw);
    sizes.observe(board);
    document.fonts.load('1em "Linreg Math"').then(draw);
    return () => {
      sizes.disconnect();
      model.off("change:shown", draw);
    };
  },
};
