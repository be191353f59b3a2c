// The moves that a student may choose for the next line of a derivation, and the hint.
import { add } from "../../widgets/browser/dom.js";
import { filler } from "./desk.js";

/**
 * @param {import("./desk.js").Desk} desk
 * @returns {HTMLElement} the row of buttons that holds "Hint"
 */
export function addMoves({ root, model, ask, pending, draw }) {
  const words = model.get("words");
  const group = add(root, "div", { className: "linreg-moves", role: "group", tabIndex: -1 });
  group.ariaLabel = words.moves;
  const title = add(group, "div", { className: "linreg-moves-title" });
  const list = add(group, "div", { className: "linreg-offers linreg-buttons" });
  const tools = add(group, "div", { className: "linreg-buttons" });
  const advice = add(group, "div", { className: "linreg-move-hint", ariaLive: "polite" });
  const [fillList, fillAdvice] = [filler(list), filler(advice)];

  // A second tap would choose from the moves of a line that is about to change.
  const isBusy = () => pending().some(({ action }) => ["move", "answer", "undo"].includes(action));
  let isAwaited = false;
  /** @param {number} place */
  const play = (place) => {
    const offer = model.get("shown").offers[place];
    if (!offer || isBusy()) return;
    group.focus({ preventScroll: true }); // the button is about to go
    isAwaited = true;
    ask({ action: "move", text: offer.key });
  };
  add(tools, "button", { type: "button", textContent: words.hint }).onclick = () =>
    ask({ action: "hint" });
  root.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^[1-9]$/.test(event.key)) play(Number(event.key) - 1);
  });

  draw(({ offers, hint, finished }) => {
    const buttons = offers.map(({ html }, n) => {
      const key = n < 9 ? `<kbd aria-hidden="true">${n + 1}</kbd>` : "";
      const shortcut = key && ` aria-keyshortcuts="${n + 1}"`;
      return `<button type="button"${shortcut}>${key}${html}</button>`;
    });
    fillList(buttons.join(""));
    list.querySelectorAll("button").forEach((button, n) => {
      button.dataset.move = offers[n].key;
      button.classList.toggle("linreg-suggested", hint?.offer === n);
      button.onclick = () => play(n);
    });
    title.textContent = finished ? words.moreMoves : words.moves;
    title.hidden = !offers.length;
    group.ariaBusy = `${isBusy()}`;
    const waits = isBusy() || pending().some(({ action }) => action === "hint");
    advice.classList.toggle("linreg-waiting", waits);
    fillAdvice(waits ? `<p>${words.checking}</p>` : (hint?.html ?? ""));
    if (isAwaited && !isBusy()) {
      isAwaited = false;
      group.scrollIntoView({ block: "nearest" });
    }
  });
  return tools;
}
