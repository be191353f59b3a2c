// Readouts and buttons.
import { add } from "../../widgets/browser/dom.js";
import { applyChanges, assign, rowsOf } from "./state.js";

/**
 * Written as `markup.format_number` writes it.
 * @param {number} value
 * @param {number} digits
 */
export function formatNumber(value, digits) {
  if (!Number.isFinite(value)) return "?";
  const up = 1 + Number.EPSILON;
  const steady = digits < 12 ? Number(value.toPrecision(digits + 5)) * up : value;
  const [size, rounded] = [Math.abs(value), Number(steady.toPrecision(digits))];
  let text = `${rounded}`;
  if (size >= 10 ** digits && size < 1e9) text = (value * up).toFixed(0);
  else if (Math.abs(rounded) >= 10 ** digits || (size && Math.abs(rounded) < 1e-4))
    text = rounded.toExponential();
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
      slot.node.append("");
      if (readout.kind === "readout") slot.node.dataset.readout = slot.name;
      return [slot];
    });
    return { readout, line, slots };
  });
  return (values, changed) => {
    const first = lines.find(({ readout }) => rowsOf(readout.when, values)()[0]);
    for (const { readout, line, slots } of lines) {
      line.toggleAttribute("hidden", readout.kind !== "readout" && line !== first?.line);
      for (const { name, signed, node } of slots.filter((slot) => changed.has(slot.name))) {
        const value = values[name];
        const sign = signed && Number.isFinite(value) ? (value < 0 ? "− " : "+ ") : "";
        const number = formatNumber(signed ? Math.abs(value) : value, readout.digits);
        // A new text node would have JupyterLab work out the style of all that is around it.
        /** @type {Text} */ (node.firstChild).data = sign + number;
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
