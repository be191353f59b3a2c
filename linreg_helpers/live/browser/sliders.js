// The box beside each slider, and the sliders themselves in a page that has no ipywidgets.
import { formatNumber } from "./numbers.js";
import { add } from "../../widgets/browser/dom.js";
import { snapped } from "./snap.js";
import { assign, clamp } from "./state.js";

/**
 * A decimal or a fraction, from any keyboard. NaN for anything else: nothing typed is dropped.
 * @param {string} text
 */
function readNumber(text) {
  const narrow = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"));
  const plain = narrow.replace(/[−–]/g, "-").replaceAll("。", ".");
  const parts = plain.split("/").map((part) => part.trim());
  const decimal = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
  if (parts.length > 2 || !parts.every((part) => decimal.test(part))) return NaN;
  return Number(parts[0]) / Number(parts[1] ?? 1);
}

/** @type {(model: Model) => Slider[]} */
const slidersOf = (model) => model.get("scene").sliders;

/**
 * It is as wide as the figure's longest name, so that all tracks are equally long.
 * @param {Element} field
 * @param {Model} model
 * @param {Slider} slider
 */
export function showName(field, model, { label }) {
  const name = add(field, "span", { className: "linreg-slider-name", textContent: label });
  name.dataset.names = slidersOf(model)
    .map((each) => each.label)
    .join("\n");
  field.prepend(name);
}

/**
 * Shows a slider's value as it is, not its nearest step, and takes a typed one.
 * @param {Element} parent
 * @param {Model} model
 * @param {Slider} slider
 * @returns {Update}
 */
export function showNumber(parent, model, slider) {
  const { name, low, high, step } = slider;
  const box = add(parent, "input", { className: "linreg-number", ariaLabel: `${slider.label} =` });
  const digits = slidersOf(model).map((each) => each.digits);
  box.style.width = `${Math.max(...digits) + 3}ch`;
  let typed = false;
  const show = () => {
    typed = false;
    box.setCustomValidity("");
    box.value = formatNumber(model.get(`value_${name}`), slider.digits);
  };
  const take = () => {
    if (!typed) return;
    const value = readNumber(box.value);
    const inside = low <= value && value <= high && (step !== 1 || Number.isInteger(value));
    if (
      !Number.isFinite(value) ||
      (slider.confined && !inside) ||
      value < (slider.least ?? value)
    ) {
      return box.setCustomValidity(slider.demand);
    }
    assign(model, { [name]: value });
    show();
  };
  box.oninput = () => {
    typed = true;
    box.setCustomValidity("");
  };
  box.onfocus = () => box.select();
  box.onblur = () => {
    take();
    show();
  };
  box.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape") show();
    if (key !== "Enter" || isComposing) return;
    take();
    box.reportValidity();
  };
  show();
  return (_, changed) => changed.has(name) && show();
}

/**
 * @param {HTMLElement} parent
 * @param {Model} model
 * @param {Slider} slider
 * @returns {Update}
 */
export function showSlider(parent, model, slider) {
  const { name, label, low, high, step, colour } = slider;
  const field = add(parent, "div", { className: "linreg-slider" });
  showName(field, model, slider);
  // The input counts whole steps, which keeps tiny and huge ranges exact.
  const [min, max] = [low, high].map((end) => `${Math.round(end / step)}`);
  const input = add(field, "input", { type: "range", min, max, ariaLabel: label });
  input.style.color = colour;
  input.oninput = () => model.set(`slider_${name}`, input.valueAsNumber * step);
  // A finger that lands on the track moves it at once. If it goes on to scroll, that is undone.
  let before = 0;
  input.onpointerdown = () => (before = model.get(`value_${name}`));
  input.onpointercancel = () => assign(model, { [name]: before });
  const box = showNumber(field, model, slider);
  return (values, changed) => {
    if (!changed.has(name)) return;
    input.value = `${Math.round(values[name] / step)}`;
    input.ariaValueText = formatNumber(values[name], slider.digits);
    box(values, changed);
  };
}

/**
 * A slider follows its value, and a moved slider sets it. An ipywidgets slider answers every new
 * value with its nearest step; that echo is no move, so the exact best fit stays exact.
 * @param {Model} model
 * @param {Slider} slider
 */
export function tieSlider(model, { name, low, high, step }) {
  const shown = () => clamp(model.get(`value_${name}`), low, high);
  const differs = () => Math.abs(model.get(`slider_${name}`) - shown()) > 0.501 * step;
  const follow = () => {
    if (!differs()) return;
    model.set(`slider_${name}`, shown());
    model.save_changes();
  };
  model.on(`change:value_${name}`, follow);
  model.on(`change:slider_${name}`, () => {
    const steps = Math.round(model.get(`slider_${name}`) / step);
    const moved = { [name]: Number((steps * step).toPrecision(15)) };
    if (differs())
      assign(
        model,
        snapped(model, moved, () => 0.501 * step),
      );
  });
  follow();
}
