// The form's panel. It draws the `view` that Python sends, and sends back what the reader does.
import { add, keepKeys } from "../../../widgets/browser/dom.js";

const PAUSE = 500; // milliseconds without typing, after which pasted cells are read

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {() => void} onclick
 */
function addButton(parent, text, onclick) {
  const textContent = text[0].toUpperCase() + text.slice(1);
  return add(parent, "button", { type: "button", textContent, onclick });
}

/**
 * A control with its label. Its name lets it take the focus again once it has been redrawn.
 * @template {"select" | "input" | "textarea"} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {string} label
 * @param {string} name
 */
function addControl(parent, tag, label, name) {
  const control = add(add(parent, "label", { textContent: label }), tag);
  return Object.assign(control, { name, ariaLabel: label });
}

/**
 * @param {HTMLElement} root
 * @param {Model} model
 */
function addSources(root, model) {
  const words = model.get("words");
  const row = add(root, "div", { className: "linreg-form-row linreg-buttons" });
  const sets = addControl(row, "select", words.built_in, "built_in");
  for (const title of model.get("sets")) sets.add(new Option(title));
  sets.onchange = () => model.send({ built_in: sets.selectedIndex });

  const chooser = add(row, "input", { type: "file", hidden: true });
  addButton(row, words.upload, () => chooser.click());
  chooser.onchange = async () => {
    for (const file of chooser.files ?? []) {
      if (file.size > model.get("most_bytes")) model.send({ too_large: file.name });
      else model.send({ file: file.name }, undefined, [await file.arrayBuffer()]);
    }
    chooser.value = ""; // so that a corrected file of the same name is noticed
  };

  const box = addControl(row, "textarea", words.paste, "pasted");
  Object.assign(box, { rows: 3, placeholder: "x\ty\n1\t2.5\n2\t4.1" });
  box.value = model.get("view").pasted;
  let timer = 0;
  const send = () => {
    clearTimeout(timer);
    const fits = new Blob([JSON.stringify(box.value)]).size <= model.get("most_bytes");
    if (box.value.trim()) model.send(fits ? { pasted: box.value } : { too_large: words.paste });
  };
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE);
  };
  addButton(row, words.use_pasted, send);
  return sets;
}

/**
 * @param {HTMLElement} row
 * @param {Model} model
 * @param {{columns: string[], x: number[], y: number}} file
 */
function drawColumns(row, model, { columns, x, y }) {
  if (!columns.length) return;
  const group = add(row, "div", { className: "linreg-form-x", role: "group", ariaLabel: "x" });
  add(group, "b", { textContent: "x" });
  const target = addControl(row, "select", "y", "y");
  const boxes = columns.map((column, n) => {
    target.add(new Option(column, "", false, n === y));
    const label = add(group, "label");
    const box = add(label, "input", { type: "checkbox", name: `x${n}`, checked: x.includes(n) });
    label.append(column);
    return box;
  });
  row.onchange = () => {
    model.send({ x: boxes.flatMap((box, n) => (box.checked ? [n] : [])), y: target.selectedIndex });
  };
}

/**
 * @param {HTMLElement} row
 * @param {Model} model
 * @param {Values} file
 */
function drawSettings(row, model, file) {
  for (const { name, label, choices, value, example } of file.settings) {
    if (choices) {
      const list = addControl(row, "select", label, name);
      for (const [text, choice] of choices) list.add(new Option(text, "", false, choice === value));
      list.onchange = () => model.send({ option: name, value: choices[list.selectedIndex][1] });
    } else {
      const box = addControl(row, "input", label, name);
      Object.assign(box, { value, placeholder: example, size: 12 });
      box.onchange = () => model.send({ option: name, value: box.value });
    }
  }
  if (file.is_set) addButton(row, model.get("words").reset, () => model.send({ reset: true }));
}

/**
 * @param {HTMLElement} table
 * @param {Model} model
 * @param {Values} file
 */
function drawRows(table, model, { rows, columns, x, y }) {
  if (!rows.length) return;
  const words = model.get("words");
  const width = Math.max(...rows.map((/** @type {Values} */ row) => row.cells.length));
  const head = add(table, "tr");
  add(head, "th", { colSpan: 3, textContent: words.use, className: "linreg-form-remark" });
  for (let n = 0; n < width; n++) {
    const part = [x.includes(n) && "x", n === y && "y"].filter(Boolean).join(", ");
    add(head, "th", { textContent: columns.length ? part : "" });
  }
  for (const { line, cells, role, remark, is_doubtful, gap } of rows) {
    if (gap) {
      const className = "linreg-form-remark linreg-buttons";
      const cell = add(add(table, "tr"), "td", { colSpan: 3 + width, className });
      const more = addButton(cell, gap.label, () => model.send({ reveal: gap.line }));
      more.name = `line${gap.line}`; // the focus passes to the first row that appears
    }
    const row = add(table, "tr");
    const isHeading = role === "names" || role === "units";
    const isUsed = role === "" || role === "hidden";
    row.className = isHeading ? "is-heading" : is_doubtful ? "is-doubtful" : isUsed ? "" : "is-out";
    row.dataset.line = line;
    const first = add(row, "td");
    if (!isHeading) {
      const box = add(first, "input", { type: "checkbox", name: `line${line}`, checked: isUsed });
      Object.assign(box, { ariaLabel: `${words.use} ${line}` });
      box.disabled = role === "missing";
      box.onchange = () => model.send({ line, use: box.checked });
    }
    add(row, "td", { textContent: line });
    add(row, "td", { textContent: remark, className: "linreg-form-remark" });
    for (let n = 0; n < width; n++) {
      add(row, "td", { textContent: cells[n] ?? "", className: "linreg-form-cell" });
    }
  }
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const words = model.get("words");
    const root = add(el, "div", { className: "linreg-form-panel tex2jax_ignore mathjax_ignore" });
    keepKeys(root);
    const sets = addSources(root, model);
    const columns = add(root, "div", { className: "linreg-form-row" });
    const problem = add(root, "div", { className: "linreg-problem", role: "alert" });
    const notes = add(root, "div", { role: "status" });
    const details = add(root, "details", { open: true });
    const title = add(details, "summary");
    const settings = add(details, "div", { className: "linreg-form-row linreg-buttons" });
    const frame = add(details, "div", { className: "linreg-form-rows", tabIndex: 0 });
    const table = add(frame, "table");

    /** @param {string} name */
    const focus = (name) => {
      const control = root.querySelector(`[name="${name}"]`);
      if (control instanceof HTMLElement) control.focus();
    };

    /** @type {(parent: HTMLElement, note: Values, turn: number) => void} */
    const tell = (parent, { text, buttons }, turn) => {
      const line = add(parent, "div", { className: "linreg-form-row linreg-buttons" });
      add(line, "span", { textContent: text });
      for (const button of buttons) {
        addButton(line, button.label, () => {
          if (!button.focus) return model.send({ way: button.way, turn });
          details.open = true;
          return focus(button.focus);
        });
      }
    };

    const draw = () => {
      const view = model.get("view");
      const active = root.contains(document.activeElement) ? document.activeElement : null;
      const { scrollTop, scrollLeft } = frame;
      for (const part of [columns, problem, notes, settings, table]) part.replaceChildren();
      sets.selectedIndex = view.built_in ?? -1;
      if (view.finding) {
        tell(problem, view.finding, view.turn);
        add(problem, "div", { textContent: words.earlier });
      }
      for (const note of view.notes) tell(notes, note, view.turn);
      details.hidden = !view.file;
      if (view.file) {
        title.textContent = view.file.title;
        drawColumns(columns, model, view.file);
        drawSettings(settings, model, view.file);
        drawRows(table, model, view.file);
      }
      Object.assign(frame, { scrollTop, scrollLeft });
      if (active && !active.isConnected) focus(active.getAttribute("name") || "y");
    };
    draw();
    model.on("change:view", draw);
    return () => model.off("change:view", draw);
  },
};
