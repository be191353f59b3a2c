// Readouts and buttons, and the sliders of a page that has no ipywidgets.
import { add } from "./dom.js";
import { applyChanges, assign, row } from "./state.js";

/**
 * @param {number} value
 * @param {number} digits
 */
function formatNumber(value, digits) {
  const [size, rounded] = [Math.abs(value), Number(value.toPrecision(digits))];
  let text = `${rounded}`;
  if (size >= 10 ** digits && size < 1e9) text = value.toFixed(0);
  else if (size >= 10 ** digits || (size && size < 1e-4)) text = rounded.toExponential();
  return text.replace("e+", "e").replace(/^-/, "−");
}

/**
 * @param {HTMLElement} parent
 * @param {Readout[]} readouts
 * @returns {Update}
 */
export function showReadouts(parent, readouts) {
  const lines = readouts.map((readout) => {
    const line = add(parent, "span");
    if (readout.colour) add(line, "i").style.background = readout.colour;
    const slots = readout.text.split(/\{(\+?\w+)\}/).flatMap((part, n) => {
      if (n % 2 === 0) return line.append(part) ?? [];
      const slot = { name: part.replace("+", ""), signed: part[0] === "+", node: add(line, "b") };
      if (!readout.is_remark) slot.node.dataset.readout = slot.name;
      return [slot];
    });
    return { readout, line, slots };
  });
  return (values) => {
    const first = lines.find(({ readout }) => row(readout.when, values)[0]);
    for (const { readout, line, slots } of lines) {
      line.hidden = readout.is_remark && line !== first?.line;
      for (const { name, signed, node } of slots) {
        const value = values[name];
        const sign = signed ? (value < 0 ? "− " : "+ ") : "";
        node.textContent = sign + formatNumber(signed ? Math.abs(value) : value, readout.digits);
        node.dataset.value = `${value}`;
      }
    }
  };
}

/**
 * @param {HTMLElement} parent
 * @param {Model} model
 * @returns {Update}
 */
export function showButtons(parent, model) {
  /** @type {Scene} */
  const scene = model.get("scene");
  let stop = () => {};
  /** @type {(name: string, button: HTMLElement) => void} */
  const play = (name, button) => {
    if (button.ariaPressed === "true") return stop();
    const [{ low, high, step }] = scene.sliders.filter((slider) => slider.name === name);
    const now = () => model.get(`value_${name}`);
    if (now() >= high) assign(model, { [name]: low });
    const tick = () =>
      now() < high && button.isConnected ? assign(model, { [name]: now() + step }) : stop();
    const timer = setInterval(tick, 120);
    button.ariaPressed = "true";
    stop = () => {
      clearInterval(timer);
      button.ariaPressed = "false";
    };
  };
  const toggles = scene.buttons.flatMap(({ kind, label, changes, name }) => {
    const button = add(parent, "button", { type: "button", textContent: label });
    button.onclick = {
      press: () => applyChanges(model, changes),
      toggle: () => assign(model, { [name]: model.get(`value_${name}`) ? 0 : 1 }),
      play: () => play(name, button),
    }[kind];
    return kind === "toggle" ? [{ button, name }] : [];
  });
  if (scene.sliders.length + scene.handles.length + scene.buttons.length) {
    add(parent, "button", { type: "button", textContent: scene.reset }).onclick = () => {
      stop();
      assign(model, scene.start);
    };
  }
  return (values) => {
    for (const { button, name } of toggles) button.ariaPressed = `${Boolean(values[name])}`;
  };
}

/**
 * @param {HTMLElement} parent
 * @param {Model} model
 * @param {Slider} slider
 * @returns {Update}
 */
export function showSlider(parent, model, { name, label, low, high, step, colour }) {
  const field = add(parent, "label");
  add(field, "span", { textContent: label });
  // The input counts whole steps, which keeps tiny and huge ranges exact.
  const [min, max] = [low, high].map((end) => `${Math.round(end / step)}`);
  const input = add(field, "input", { type: "range", min, max, ariaLabel: label });
  input.style.accentColor = colour;
  input.oninput = () => model.set(`slider_${name}`, input.valueAsNumber * step);
  const number = add(field, "span", { className: "linreg-number" });
  return (values) => {
    input.value = `${Math.round(values[name] / step)}`;
    input.ariaValueText = number.textContent = formatNumber(values[name], 4);
  };
}
