// Numbers as `markup.py` writes them, and texts that hold them.
import { add } from "../../widgets/browser/dom.js";

/**
 * As `markup.format_number` writes it.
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
 * As `markup.readable_number` writes it.
 * @param {number} value
 * @param {number} digits
 */
export function readableNumber(value, digits) {
  const [lead, power] = formatNumber(value, digits).split("e");
  const grouped = lead.replace(/^−?\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, "\u202f"));
  if (!power) return grouped;
  const raised = [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
  return `${grouped}\u202f×\u202f10${raised}`.replace(/^(−?)1\u202f×\u202f/, "$1");
}

/**
 * Append a text with slots, as `controls.filled` reads them.
 * @param {Element} parent
 * @param {string} text
 * @param {number} digits
 * @returns {Update}
 */
export function showFilled(parent, text, digits, isReadout = false) {
  const slots = text.split(/\{([+(]?\w+)\)?\}/).flatMap((part, n) => {
    if (n % 2 === 0) return parent.append(part.replace(/(\S) = (?=\S)/g, "$1\u00a0=\u00a0")) ?? [];
    const slot = { name: part.replace(/^[+(]/, ""), form: part[0], node: add(parent, "b") };
    if (isReadout) slot.node.dataset.readout = slot.name;
    return [{ ...slot, text: slot.node.appendChild(new Text()) }];
  });
  return (values, changed) => {
    for (const { name, form, node, text } of slots.filter((slot) => changed.has(slot.name))) {
      const value = values[name];
      let shown = readableNumber(value, digits);
      if (form === "+" && shown !== "?") shown = (value < 0 ? "− " : "+ ") + shown.replace("−", "");
      if (form === "(" && /[−×]/.test(shown)) shown = `(${shown})`;
      // A new text node would have JupyterLab work out the style of all that is around it.
      text.data = shown;
      node.dataset.value = `${value}`;
    }
  };
}
