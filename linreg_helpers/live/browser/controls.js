// Readouts and buttons.
import { add, setIfNew } from "../../widgets/browser/dom.js";
import { showFilled } from "./numbers.js";
import { assign, changedBy, rowsOf } from "./state.js";

/**
 * @param {HTMLElement} parent
 * @param {Readout[]} readouts
 * @returns {Update}
 */
export function showReadouts(parent, readouts) {
  const lines = readouts.map((readout) => {
    const line = add(parent, "span");
    if (readout.colour) add(line, "i").style.background = readout.colour;
    const fill = showFilled(line, readout.text, readout.digits, readout.kind === "readout");
    return { readout, line, fill };
  });
  return (values, changed) => {
    const shown = lines.filter(({ readout }) => rowsOf(readout.when, values)()[0]);
    for (const each of lines) {
      const place = shown.indexOf(each);
      each.line.toggleAttribute(
        "hidden",
        each.readout.kind === "readout" ? place < 0 : place !== 0,
      );
      each.fill(values, changed);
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
  const updates = scene.buttons.map(({ kind, label, changes, name, when }) => {
    const button = add(parent, "button", { type: "button", textContent: label });
    button.onclick = {
      press: () => assign(model, changedBy(model, changes)),
      toggle: () => assign(model, { [name]: model.get(`value_${name}`) ? 0 : 1 }),
      play: () => play(name, button),
    }[kind];
    return (/** @type {Values} */ values) => {
      button.toggleAttribute("hidden", !rowsOf(when, values)()[0]);
      if (kind === "toggle") setIfNew(button, "aria-pressed", `${Boolean(values[name])}`);
    };
  });
  if (scene.sliders.length + scene.handles.length + scene.buttons.length) {
    add(parent, "button", { type: "button", textContent: scene.reset }).onclick = () => {
      stop();
      assign(model, scene.start);
    };
  }
  return (values) => updates.forEach((update) => update(values));
}
