// A live figure. It runs as an anywidget in JupyterLab, and unchanged in an exported page.
import { showButtons, showReadouts } from "./controls.js";
import { add, keepKeys } from "../../widgets/browser/dom.js";
import { bindHandles } from "./drag.js";
import { bindMark, showPanels } from "./draw.js";
import { showName, showNumber, showSlider, tieSlider } from "./sliders.js";
import { currentValues } from "./state.js";
import { showWatched } from "./watched.js";

/**
 * Give ipywidgets' sliders what they lack: a name, their own arrow keys, and an exact number.
 * @param {HTMLElement} el
 * @param {Model} model
 * @returns {Update[] | undefined} nothing while the sliders are not there yet
 */
function finishSliders(el, model) {
  /** @type {Slider[]} */
  const sliders = model.get("scene").sliders;
  const box = el.closest(".linreg-widget");
  const handles = [...(box?.querySelectorAll(".linreg-sliders [role=slider]") ?? [])];
  if (!(box instanceof HTMLElement) || handles.length < sliders.length) return undefined;
  keepKeys(box);
  return handles.map((handle, n) => {
    handle.setAttribute("aria-label", sliders[n].label);
    const field = handle.closest(".widget-slider") ?? box;
    // ipywidgets' own label would hold the figure up while it loads MathJax.
    showName(field, model, sliders[n]);
    return showNumber(field, model, sliders[n]);
  });
}

export default {
  /** @param {{model: Model}} context */
  initialize({ model }) {
    for (const slider of model.get("scene").sliders) tieSlider(model, slider);
  },

  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    /** @type {Scene} */
    const scene = model.get("scene");
    const root = add(el, "div", { className: "linreg-figure" });
    const part = (/** @type {string} */ name) => add(root, "div", { className: `linreg-${name}` });

    /** @type {Update[]} */
    const updates = [];
    if (model.standalone) {
      const sliders = part("sliders");
      updates.push(...scene.sliders.map((slider) => showSlider(sliders, model, slider)));
    }
    const readouts = scene.readouts.filter((readout) => readout.kind === "readout");
    const remarks = scene.readouts.filter((readout) => readout.kind !== "readout");
    updates.push(showReadouts(part("readouts"), readouts));
    const panels = Object.assign(part("panels"), { role: "group", ariaLabel: scene.description });
    const width = scene.panels.reduce((sum, { view }) => sum + view[2], 0);
    panels.style.setProperty("--shape", `${width / scene.panels[0].view[3]}`);
    const svgs = showPanels(panels, scene);
    for (const mark of scene.marks) {
      updates.push(bindMark(svgs[mark.panel], mark, scene.panels[mark.panel]));
    }
    updates.push(...svgs.map((svg, index) => bindHandles(model, svg, index)));
    if (scene.watched.length) {
      const cards = part("watched");
      updates.push(...scene.watched.map((each) => showWatched(cards, each, scene.verdict)));
    }
    if (remarks.length) updates.push(showReadouts(part("remarks"), remarks));
    updates.push(showButtons(part("buttons"), model));
    if (scene.handles.length) part("touch").textContent = scene.touch;
    for (const note of scene.notes) part("note").textContent = note;

    /** @type {Values} */
    let drawn = {};
    let waiting = false;
    const draw = () => {
      waiting = false;
      const values = currentValues(model);
      const names = Object.keys(values);
      const changed = new Set(names.filter((name) => !Object.is(values[name], drawn[name])));
      for (const update of updates) update(values, changed);
      drawn = values;
    };
    const drawSoon = () => {
      if (!waiting) queueMicrotask(draw); // one drawing for all the values that an event sets
      waiting = true;
    };
    const events = Object.keys(scene.start).map((name) => `change:value_${name}`);
    for (const event of events) model.on(event, drawSoon);
    draw();

    const finish = () => {
      const numbers = model.standalone ? [] : finishSliders(el, model);
      if (!numbers) return;
      clearInterval(finishing);
      updates.push(...numbers);
    };
    const finishing = setInterval(finish, 30);
    finish();
    return () => {
      clearInterval(finishing);
      for (const event of events) model.off(event, drawSoon);
    };
  },
};
