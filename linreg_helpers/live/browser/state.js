// The values of a figure: formulas over them, and their tie to the sliders.

/** @type {WeakMap<Formula, (values: Values, k: number, t: number) => number[]>} */
const compiled = new WeakMap();

/**
 * One row of a formula. Its code comes from SymPy, and never holds a user's text.
 * @param {Formula} formula
 * @param {Values} values
 */
export function row(formula, values, k = 0, t = 0) {
  let evaluate = compiled.get(formula);
  if (!evaluate) {
    const made = new Function("values", "k", "t", `return [${formula.code}];`);
    evaluate = /** @type {(values: Values, k: number, t: number) => number[]} */ (made);
    compiled.set(formula, evaluate);
  }
  return evaluate(values, k, t);
}

/**
 * Every parameter and definition, by name.
 * @param {Model} model
 * @returns {Values}
 */
export function currentValues(model) {
  /** @type {Scene} */
  const scene = model.get("scene");
  /** @type {Values} */
  const values = {};
  for (const name in scene.start) values[name] = model.get(`value_${name}`);
  for (const [name, formula] of scene.definitions) {
    values[name] = 0;
    for (let k = 0; k < formula.pieces; k++) values[name] += row(formula, values, k)[0];
  }
  return values;
}

/**
 * @param {Model} model
 * @param {Values} values
 */
export function assign(model, values) {
  for (const name in values) model.set(`value_${name}`, values[name]);
  model.save_changes();
}

/**
 * Make the changes of a button or a drag. A formula for an array sets its k-th entry.
 * @param {Model} model
 * @param {Changes} changes
 */
export function applyChanges(model, changes, pointer = {}, k = 0) {
  /** @type {Values} */
  const values = { ...currentValues(model), ...pointer };
  /** @type {Values} */
  const next = {};
  for (const [name, change] of Object.entries(changes)) {
    if (Array.isArray(change)) next[name] = change;
    else {
      const [value] = row(change, values, k);
      if (!Number.isFinite(value)) return;
      next[name] = Array.isArray(values[name]) ? values[name].with(k, value) : value;
    }
  }
  assign(model, next);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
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
    const value = model.get(`slider_${name}`);
    const steps = Math.round(value / step);
    if (Math.abs(value / step - steps) > 1e-4) {
      if (value !== shown()) assign(model, { [name]: value }); // typed into the slider's readout
    } else if (differs()) assign(model, { [name]: Number((steps * step).toPrecision(15)) });
  });
  follow();
}
