// The open workbench: boxes in which a student states a problem, and one for pasted work.
import { add } from "../../widgets/browser/dom.js";
import { addSymbolKeys, addVerdict, filler } from "./desk.js";

const PASTE_PAUSE = 3000; // milliseconds after the last key, until the text is kept
const PLAIN_FIELD = { spellcheck: false, autocapitalize: "off" };

/** What the released page for checking derivations has kept in this browser. */
function earlierDraft() {
  try {
    return localStorage.getItem("linreg-scratch") ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} className
 * @param {string} textContent
 */
function addFold(root, className, textContent) {
  const fold = add(root, "details", { className });
  add(fold, "summary", { textContent });
  return fold;
}

/** @param {import("./desk.js").Desk} desk */
export function addProblem({ root, model, ask, pending, draw }) {
  const { boxes, course, words } = model.get("own");
  const fold = addFold(root, "linreg-problem", words.change);
  /** @type {(HTMLInputElement | HTMLTextAreaElement)[]} */
  const fields = boxes.map((/** @type {Values} */ { name, label, example }) => {
    const row = add(fold, "label", { textContent: label });
    const settings = { ...PLAIN_FIELD, name, placeholder: example };
    return example ? add(row, "textarea", { ...settings, rows: 2 }) : add(row, "input", settings);
  });
  addSymbolKeys(fold, model.get("words").symbols, fields);

  /** @param {Values} values */
  const fill = (values) => fields.forEach((field) => (field.value = values[field.name] ?? ""));
  const state = () => {
    const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    ask({ action: "state", text: JSON.stringify(values) });
  };
  fold.onkeydown = ({ key, target, isComposing }) =>
    void (key === "Enter" && target instanceof HTMLInputElement && !isComposing && state());
  const row = add(fold, "div", { className: "linreg-buttons" });
  add(row, "button", { type: "button", textContent: words.state, onclick: state });
  add(row, "button", { type: "button", textContent: words.course }).onclick = () => {
    fill(course);
    state();
  };
  const show = addVerdict(fold);

  let filled = "";
  draw(({ stated = "{}", objection = "" }) => {
    const waits = pending().some(({ action }) => action === "state");
    if (waits) return show({ status: "checking", html: `<p>${words.checking}</p>` });
    if (stated !== filled) fill(JSON.parse((filled = stated)));
    show({ status: "unreadable", html: objection });
    fold.open ||= Boolean(objection);
    root.classList.toggle("linreg-unposed", Boolean(objection));
  });
}

/** @param {import("./desk.js").Desk} desk */
export function addPasting({ root, model, ask, pending, draw }) {
  const { words } = model.get("own");
  const fold = addFold(root, "linreg-pasting", words.paste);
  fold.open = true;
  const label = add(fold, "label", { textContent: words.work });
  const box = add(label, "textarea", { ...PLAIN_FIELD, rows: 6 });
  addSymbolKeys(fold, model.get("words").symbols, [box]);
  const row = add(fold, "div", { className: "linreg-buttons" });
  const summary = add(fold, "p", { className: "linreg-summary", ariaLive: "polite" });
  const fillList = filler(add(fold, "ol"));

  let [timer, isUnsent] = [0, false];
  /** @param {string} action */
  const record = (action) => {
    clearTimeout(timer);
    isUnsent = false;
    ask({ action, text: box.value });
  };
  const keep = () => void (isUnsent && record("paste_draft"));
  box.oninput = () => {
    clearTimeout(timer);
    isUnsent = true;
    timer = window.setTimeout(keep, PASTE_PAUSE);
  };
  box.onblur = keep;
  addEventListener("pagehide", keep);
  box.onkeydown = ({ key, ctrlKey, metaKey }) =>
    void (key === "Enter" && (ctrlKey || metaKey) && model.standalone && record("paste"));
  add(row, "button", { type: "button", textContent: words.check }).onclick = () => record("paste");

  draw(({ pasted, checked }) => {
    const text = pasted ?? (model.standalone ? earlierDraft() : "");
    if (!isUnsent && !pending().length && box.value !== text) box.value = text;
    const waits = pending().some(({ action }) => action === "paste");
    summary.textContent = waits ? words.checking : (checked?.summary ?? "");
    const equations = waits ? [] : (checked?.equations ?? []);
    const items = equations.map(
      ({ status, html }) => `<li><div class="linreg-verdict" data-status="${status}">${html}</div>`,
    );
    fillList(items.join(""));
  });
}
