// The values of a figure: formulas over them.
import { OPERATIONS } from "./operations.js";

/** @type {WeakMap<Formula, (...values: unknown[]) => Rows>} */
const compiled = new WeakMap();
/** @type {WeakMap<Model, Values>} */
const latest = new WeakMap();

/**
 * The rows of a formula at these values. Its code never holds a user's text.
 * @param {Formula} formula
 * @param {Values} values
 */
export function rowsOf(formula, values) {
  let bind = compiled.get(formula);
  if (!bind) {
    const body = `return (${formula.reads.map((_, n) => `v${n}`)}) =>
      (k = 0, t = 0) => [${formula.code}];`;
    const made = new Function(...Object.keys(OPERATIONS), body)(...Object.values(OPERATIONS));
    bind = /** @type {(...values: unknown[]) => Rows} */ (made);
    compiled.set(formula, bind);
  }
  return bind(...formula.reads.map((name) => values[name]));
}

/**
 * Every parameter and definition, by name.
 * @param {Model} model
 * @returns {Values}
 */
export function currentValues(model) {
  /** @type {Scene} */
  const scene = model.get("scene");
  const state = Object.keys(scene.start).map((name) => [name, model.get(`value_${name}`)]);
  const values = recomputed(scene, latest.get(model) ?? {}, Object.fromEntries(state));
  latest.set(model, values);
  return values;
}

/**
 * The values after some parameters change. Only what reads a changed value is worked out again.
 * @param {Scene} scene
 * @param {Values} before
 * @param {Values} parameters
 * @returns {Values}
 */
export function recomputed(scene, before, parameters) {
  const values = { ...before, ...parameters };
  for (const [name, formula] of scene.definitions) {
    const same = formula.reads.every((read) => Object.is(values[read], before[read]));
    if (same && name in before) continue;
    const row = rowsOf(formula, values);
    const table = scene.tables.includes(name) ? new Float64Array(formula.pieces) : undefined;
    let sum = 0;
    for (let k = 0; k < formula.pieces; k++) {
      if (table) table[k] = row(k)[0];
      else sum += row(k)[0];
    }
    values[name] = table ?? sum;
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
 * The new values that a button or a drag gives. A formula for an array sets its k-th entry.
 * @param {Model} model
 * @param {Changes} changes
 */
export function changedBy(model, changes, pointer = {}, k = 0) {
  /** @type {Values} */
  const values = { ...currentValues(model), ...pointer };
  /** @type {Values} */
  const next = {};
  for (const [name, change] of Object.entries(changes)) {
    if (Array.isArray(change)) next[name] = change;
    else {
      const [value] = rowsOf(change, values)(k);
      if (!Number.isFinite(value)) return {};
      next[name] = Array.isArray(values[name]) ? values[name].with(k, value) : value;
    }
  }
  return next;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
