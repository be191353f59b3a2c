// The scratch page's box, and the verdict on each of its lines.
import { add } from "../../../widgets/browser/dom.js";

const DRAFT = "linreg-scratch";

/** @param {string} [text] to keep. Returns what is kept, if the browser keeps anything. */
function draft(text) {
  try {
    if (text !== undefined) localStorage.setItem(DRAFT, text);
    return localStorage.getItem(DRAFT);
  } catch {
    return null;
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement, ask: import("./client.js").Ask}} context */
  render({ model, el, ask }) {
    const words = model.get("words");
    const root = add(el, "div", { className: "linreg-scratch" });
    const label = add(root, "label", { textContent: words.label });
    const box = add(label, "textarea", { rows: 8, spellcheck: false, autocapitalize: "off" });
    box.value = draft() ?? model.get("example");
    const buttons = add(root, "div", { className: "linreg-buttons" });
    const summary = add(root, "p", { role: "status" });
    const list = add(root, "ol");
    /** @type {Record<string, unknown>} what the writer has said about a line, by its text */
    const picks = {};

    /**
     * @param {string} text
     * @param {string} status
     */
    const say = (text, status) => {
      summary.textContent = text;
      summary.dataset.status = status;
    };
    /** @param {Values} line */
    const showLine = ({ number, text, status, html, choices }) => {
      const item = add(list, "li", { value: number, innerHTML: html });
      item.dataset.status = status;
      for (const { pick, html } of choices) {
        const row = add(item, "div", { className: "linreg-buttons" });
        add(row, "button", { innerHTML: html }).onclick = () => {
          picks[text] = pick;
          check();
        };
      }
    };
    const check = async () => {
      const lines = box.value;
      say(words.checking, "checking");
      const judged = await ask({ lines, picks }).catch((trouble) => ({
        summary: trouble,
        status: "undecided",
        lines: [],
      }));
      if (lines !== box.value) return;
      say(judged.summary, judged.status);
      list.replaceChildren();
      judged.lines.forEach(showLine);
    };
    add(buttons, "button", { type: "button", textContent: words.check, onclick: check });
    box.onkeydown = ({ key, ctrlKey, metaKey }) =>
      void (key === "Enter" && (ctrlKey || metaKey) && check());
    box.oninput = () => {
      draft(box.value);
      say("", "stale");
    };
  },
};
