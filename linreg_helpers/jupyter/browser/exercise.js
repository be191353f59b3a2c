// An exercise. Each thing that the student does is sent to a Sheet (exercises/saved/sheet.py), whose
// reply is the model's "shown". Choices are marked here as well, so that they never wait.
import { addLines } from "../../typeset/browser/lines.js";
import { add, keepKeys } from "../../widgets/browser/dom.js";
import { addSymbolKeys, addVerdict, filler } from "./desk.js";
import { addKeeping } from "./keeping.js";
import { addMoves } from "./moves.js";
import { addPasting, addProblem } from "./own_work.js";

/** @import {Desk, Shown, Verdict, Wish} from "./desk.js" */

const PATIENCE = 6000; // milliseconds until "Checking…" says what may be holding it up
const PAUSES = { preview: 120, draft: 1500 }; // after the last key

/** @param {Desk} desk */
function addChoices({ root, model, ask, pending, draw }) {
  /** @type {{number: number, html: string, verdict: Verdict}[]} */
  const choices = model.get("choices");
  const list = add(root, "div", { className: "linreg-choices", role: "group" });
  list.ariaLabel = model.get("words").answer;
  const buttons = choices.map(({ number, html }) => {
    const button = add(list, "button", { type: "button" });
    button.onclick = () => ask({ action: "answer", text: `${number}` });
    add(button, "span", { className: "linreg-choice-number", textContent: `${number}` });
    add(button, "span", { innerHTML: html });
    return button;
  });
  const show = addVerdict(root);
  draw(({ answer }) => {
    const text = pending().length ? pending().at(-1)?.text : answer;
    const chosen = choices.findIndex(({ number }) => `${number}` === text);
    buttons.forEach((button, n) => {
      button.ariaPressed = `${n === chosen}`;
      button.dataset.status = n === chosen ? choices[n].verdict.status : "";
    });
    show(choices[chosen]?.verdict);
  });
}

/**
 * The lines of a derivation so far, and under them its results.
 * @param {Desk} desk
 */
function addBoard({ root, draw }) {
  const board = addLines(root);
  const results = add(root, "div", { className: "linreg-results" });
  const fill = filler(results);
  let drawn = "";
  draw((shown) => {
    if (drawn !== shown.lines.join("")) board.show(shown.lines);
    drawn = shown.lines.join("");
    fill(shown.results);
    results.classList.toggle("linreg-solution", shown.finished);
  });
  return board;
}

/**
 * @param {Desk} desk
 * @param {HTMLElement} row
 */
function addUndo({ model, ask, draw }, row) {
  const undo = add(row, "button", { type: "button", textContent: model.get("words").undo });
  undo.onclick = () => undo.ariaDisabled === "true" || ask({ action: "undo" });
  draw(({ lines }) => (undo.ariaDisabled = `${lines.length < 2}`));
}

/**
 * The verdict on a typed answer, and the readings to pick from if it has several.
 * @param {Desk} desk
 * @param {HTMLInputElement} box
 */
function addFeedback({ root, model, ask, pending, draw }, box) {
  const words = model.get("words");
  const show = addVerdict(root);
  const list = add(root, "div", { className: "linreg-choices linreg-readings" });
  const fill = filler(list);
  let [timer, waited] = [0, false];
  draw(({ answer, verdict }) => {
    clearTimeout(timer);
    const waits = pending().some(({ action }) => action === "answer");
    const say = (/** @type {string} */ text) =>
      show({ status: "checking", html: `<p>${text}</p>` });
    if (waits) {
      say(words.checking);
      timer = window.setTimeout(() => say(words.waiting), PATIENCE);
    } else show(verdict);
    if (waited && !waits && document.activeElement === box) {
      list.previousElementSibling?.scrollIntoView({ block: "nearest" }); // as on a phone
    }
    waited = waits;
    const readings = waits ? [] : (verdict?.readings ?? []);
    fill(readings.map((html) => `<button>${html}<small>${words.pick}</small></button>`).join(""));
    list.querySelectorAll("button").forEach((button, reading) => {
      button.onclick = () => {
        box.focus();
        ask({ action: "answer", text: answer ?? "", reading });
      };
    });
  });
}

/**
 * @param {Desk} desk
 * @returns {HTMLElement} the row of buttons that holds "Check"
 */
function addAnswerBox(desk) {
  const { root, model, ask, pending, draw } = desk;
  const words = model.get("words");
  const row = add(root, "div", { className: "linreg-answer linreg-buttons" });
  const label = add(row, "label", { textContent: words.answer });
  const box = add(label, "input", { type: "text", spellcheck: false });
  Object.assign(box, { autocomplete: "off", autocapitalize: "off" });
  addSymbolKeys(root, words.symbols, [box]);
  const preview = add(root, "div", { className: "linreg-preview" });
  preview.dataset.label = words.reading;
  const fillPreview = filler(preview);
  const syntax = add(root, "div", { className: "linreg-syntax", innerHTML: model.get("syntax") });
  syntax.id = `linreg-syntax-${Math.random().toString(36).slice(2)}`;
  box.setAttribute("aria-describedby", syntax.id);

  /** @type {number[]} */
  let timers = [];
  let isUnsent = false; // the box holds text that the sheet has not recorded
  const record = (/** @type {string} */ action) => {
    timers.forEach(clearTimeout);
    isUnsent = false;
    ask({ action, text: box.value });
  };
  const isAsked = () =>
    pending().some((wish) => wish.action === "answer" && wish.text === box.value);
  const check = () => isAsked() || record("answer");
  box.oninput = () => {
    timers.forEach(clearTimeout);
    isUnsent = true;
    preview.classList.add("linreg-stale");
    timers = [
      window.setTimeout(() => ask({ action: "preview", text: box.value }), PAUSES.preview),
      window.setTimeout(() => record("draft"), PAUSES.draft),
    ];
  };
  box.onblur = () => isUnsent && record("draft");
  box.onkeydown = (event) => {
    // An input method, as for Chinese, uses Enter to finish a word.
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.shiftKey) {
      if (box.value && box.value !== model.get("shown").answer) check();
      return; // and on to the next cell, which is not run
    }
    event.preventDefault();
    event.stopPropagation();
    check();
  };
  add(row, "button", { type: "button", textContent: words.check, onclick: check });
  draw((shown) => {
    if (!isUnsent && !pending().length && box.value !== shown.typed) box.value = shown.typed;
    if (shown.typed !== box.value) return;
    // Half-typed text often cannot be read. The last reading then stays, faded.
    const isJudged = shown.answer === box.value; // and so has its reading in the verdict
    const keeps = !shown.preview && box.value !== "" && !isJudged;
    preview.classList.toggle("linreg-stale", keeps);
    if (!keeps) fillPreview(isJudged ? "" : shown.preview);
  });
  addFeedback(desk, box);
  return row;
}

/**
 * The hint and the solution, which are not in the page until they are asked for, and a fresh start.
 * @param {Desk} desk
 */
function addAids({ root, model, ask, pending, draw }) {
  const row = add(root, "div", { className: "linreg-buttons" });
  /** @type {{label: string, html: string}[]} */
  const aids = model.get("aids");
  /** @returns {number[]} */
  const opened = () => model.get("opened");
  const open = (/** @type {number[]} */ places) => {
    model.set("opened", places);
    model.save_changes();
  };
  aids.forEach(({ label, html }, n) => {
    const button = add(row, "button", { type: "button", textContent: label });
    const panel = add(root, "div", { className: "linreg-aid", role: "note", ariaLabel: label });
    const fill = filler(panel);
    button.onclick = () => open(panel.hidden ? [...opened(), n] : opened().filter((k) => k !== n));
    draw(() => {
      panel.hidden = !opened().includes(n);
      fill(panel.hidden ? "" : `<small>${label}</small>${html}`);
      button.ariaExpanded = `${!panel.hidden}`;
    });
  });
  const reset = add(row, "button", { type: "button", className: "linreg-afresh" });
  const words = model.get("words");
  reset.textContent = words.reset;
  reset.onblur = () => (reset.textContent = words.reset);
  reset.onclick = () => {
    if (reset.ariaDisabled === "true") return;
    // A whole derivation is too much to clear by one stray tap.
    const asksAgain = model.get("shown").lines.length && reset.textContent === words.reset;
    reset.textContent = asksAgain ? words.sure : words.reset;
    if (asksAgain) return;
    open([]);
    ask({ action: "reset" });
  };
  draw(({ typed, verdict, lines }) => {
    reset.ariaDisabled = `${!(typed || verdict || lines.length > 1 || pending().length)}`;
  });
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const className = "linreg-exercise linreg-math tex2jax_ignore mathjax_ignore";
    const root = add(el, "div", { className, role: "group", ariaLabel: model.get("title") });
    /** @type {(Wish & {id: string})[]} */
    const pending = [];
    /** @type {((shown: Shown) => void)[]} */
    const drawings = [];
    const redraw = () => {
      pending.splice(0, pending.findIndex(({ id }) => id === model.get("shown").id) + 1);
      for (const draw of drawings) draw(model.get("shown"));
    };
    /** @type {Desk} */
    const desk = {
      root,
      model,
      pending: () => pending,
      draw: (draw) => drawings.push(draw),
      ask(wish) {
        const request = { ...wish, id: Math.random().toString(36).slice(2) };
        pending.push(request);
        model.send(request);
        redraw();
      },
    };

    add(root, "div", { className: "linreg-exercise-title", textContent: model.get("title") });
    add(root, "div", { innerHTML: model.get("question") });
    const isJudged = !model.standalone || model.judges;
    if (model.get("own") && isJudged) addProblem(desk);
    const board = model.get("shown").lines.length ? addBoard(desk) : null;
    if (model.get("choices").length) addChoices(desk);
    else if (isJudged) {
      const besideHint = model.get("steered") ? addMoves(desk) : null;
      const besideCheck = addAnswerBox(desk);
      if (board) addUndo(desk, besideHint ?? besideCheck);
    } else
      add(root, "p", { className: "linreg-syntax", textContent: model.get("words").needsPython });
    const notice = add(root, "div", { className: "linreg-notice", role: "alert" });
    desk.draw((shown) => {
      if (notice.textContent !== shown.notice) notice.textContent = shown.notice;
      notice.hidden = !shown.notice;
    });
    addKeeping(root, model);
    addAids(desk);
    if (model.get("own") && isJudged) addPasting(desk);
    keepKeys(root);

    const events = ["change:shown", "change:opened"];
    for (const event of events) model.on(event, redraw);
    redraw();
    return () => {
      for (const event of events) model.off(event, redraw);
      board?.dispose();
    };
  },
};
