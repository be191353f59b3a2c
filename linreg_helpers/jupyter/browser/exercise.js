// An exercise. Choices are marked here; a typed answer goes to Python as a numbered request.
// Whatever the student has done is kept in the model, so that it outlives a reload of the page.
import { add, keepKeys } from "../../live/browser/dom.js";

/** @typedef {{status?: string, html?: string}} Feedback */
/** @typedef {(name: string, listener: () => void) => void} Watch */

const PATIENCE = 6000; // milliseconds until "Checking…" says what may be holding it up

/**
 * @param {Model} model
 * @param {string} name
 * @param {unknown} value
 */
function store(model, name, value) {
  model.set(name, value);
  model.save_changes();
}

/**
 * @param {HTMLElement} root
 * @returns {(feedback: Feedback, text?: string) => void} shows feedback, or else a line of text
 */
function addVerdict(root) {
  const verdict = add(root, "div", { className: "linreg-verdict", role: "status" });
  verdict.ariaLive = "polite";
  return ({ status = "", html = "" }, text = "") => {
    verdict.dataset.status = status;
    verdict.innerHTML = html;
    if (text) add(verdict, "p", { textContent: text });
  };
}

/**
 * @param {HTMLElement} root
 * @param {Model} model
 * @param {Watch} watch
 */
function addChoices(root, model, watch) {
  /** @type {{number: number, html: string, feedback: Feedback}[]} */
  const choices = model.get("choices");
  const list = add(root, "div", { className: "linreg-choices", role: "group" });
  list.ariaLabel = model.get("words").answer;
  const buttons = choices.map(({ number, html }, n) => {
    const button = add(list, "button", {
      type: "button",
      onclick: () => store(model, "chosen", n),
    });
    add(button, "span", { className: "linreg-choice-number", textContent: `${number}` });
    add(button, "span", { innerHTML: html });
    return button;
  });
  const show = addVerdict(root);
  watch("chosen", () => {
    const chosen = model.get("chosen");
    buttons.forEach((button, n) => {
      button.ariaPressed = `${n === chosen}`;
      button.dataset.status = n === chosen ? choices[n].feedback.status : "";
    });
    show(choices[chosen]?.feedback ?? {});
  });
}

/**
 * The lines of a derivation that have been accepted so far.
 * @param {HTMLElement} root
 * @param {Model} model
 * @param {Watch} watch
 */
function addLines(root, model, watch) {
  const list = add(root, "ol", { className: "linreg-accepted" });
  watch("progress", () => {
    list.replaceChildren();
    for (const { formula, note } of model.get("progress").lines) {
      const line = add(add(list, "li"), "div");
      add(line, "div", { innerHTML: formula });
      add(line, "small", { innerHTML: note });
    }
  });
}

/**
 * @param {HTMLElement} root
 * @param {Model} model
 * @param {Watch} watch
 */
function addAnswerBox(root, model, watch) {
  const words = model.get("words");
  const row = add(root, "div", { className: "linreg-answer linreg-buttons" });
  const label = add(row, "label", { textContent: words.answer });
  const box = add(label, "input", { type: "text", value: model.get("typed"), spellcheck: false });
  Object.assign(box, { autocomplete: "off", autocapitalize: "off" });
  const syntax = add(root, "div", { className: "linreg-syntax", innerHTML: model.get("syntax") });
  syntax.id = `linreg-syntax-${Math.random().toString(36).slice(2)}`;
  box.setAttribute("aria-describedby", syntax.id);
  const show = addVerdict(root);

  const isWaiting = () => model.get("request").id !== model.get("reply").id;
  /** @param {{text?: string, undo?: boolean}} request */
  const ask = (request) => {
    if (isWaiting() && request.text === model.get("request").text) return;
    store(model, "request", { ...request, id: model.get("request").id + 1 });
  };
  const check = () => ask({ text: box.value });
  box.oninput = () => store(model, "typed", box.value);
  box.onkeydown = (event) => {
    // An input method, as for Chinese, uses Enter to finish a word.
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    check();
  };
  add(row, "button", { type: "button", textContent: words.check, onclick: check });
  if (model.get("progress")) {
    const undo = add(row, "button", { type: "button", textContent: words.undo });
    undo.onclick = () => undo.ariaDisabled === "true" || ask({ undo: true });
    watch("progress", () => (undo.ariaDisabled = `${model.get("progress").lines.length < 2}`));
  }

  let timer = 0;
  const draw = () => {
    clearTimeout(timer);
    if (!isWaiting()) return show(model.get("reply"));
    show({ status: "checking" }, words.checking);
    timer = window.setTimeout(() => show({ status: "checking" }, words.waiting), PATIENCE);
  };
  watch("request", draw);
  watch("reply", draw);
}

/**
 * The hint and the solution, which are not in the page until they are asked for.
 * @param {HTMLElement} root
 * @param {Model} model
 * @param {Watch} watch
 */
function addAids(root, model, watch) {
  const row = add(root, "div", { className: "linreg-buttons" });
  /** @type {{label: string, html: string}[]} */
  const aids = model.get("aids");
  aids.forEach(({ label, html }, n) => {
    const button = add(row, "button", { type: "button", textContent: label });
    const panel = add(root, "div", { className: "linreg-aid", role: "note", ariaLabel: label });
    /** @returns {number[]} */
    const opened = () => model.get("opened");
    button.onclick = () =>
      store(model, "opened", panel.hidden ? [...opened(), n] : opened().filter((k) => k !== n));
    watch("opened", () => {
      panel.hidden = !opened().includes(n);
      panel.innerHTML = panel.hidden ? "" : html;
      if (!panel.hidden) panel.prepend(add(panel, "small", { textContent: label }));
      button.ariaExpanded = `${!panel.hidden}`;
    });
  });
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    /** @type {[string, () => void][]} */
    const listeners = [];
    /** @type {Watch} */
    const watch = (name, listener) => {
      listeners.push([`change:${name}`, listener]);
      model.on(`change:${name}`, listener);
      listener();
    };
    const className = "linreg-exercise linreg-math tex2jax_ignore mathjax_ignore";
    const root = add(el, "div", { className, role: "group", ariaLabel: model.get("title") });
    add(root, "div", { className: "linreg-exercise-title", textContent: model.get("title") });
    add(root, "div", { innerHTML: model.get("question") });
    if (model.get("progress")) addLines(root, model, watch);
    if (model.get("choices").length) addChoices(root, model, watch);
    else if (!model.standalone) addAnswerBox(root, model, watch);
    else
      add(root, "p", { className: "linreg-syntax", textContent: model.get("words").needsPython });
    addAids(root, model, watch);
    keepKeys(root);
    return () => listeners.forEach(([event, listener]) => model.off(event, listener));
  },
};
