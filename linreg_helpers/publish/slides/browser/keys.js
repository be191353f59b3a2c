/** @type {Record<string, number>} */
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/**
 * Which way a key or a clicker's button turns the lecture: 1, -1, or 0 for not at all.
 * A slider or a handle keeps the arrows while it has the focus; a clicker's keys always turn.
 * @param {KeyboardEvent} event
 */
export function turnOf(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return 0;
  const controls = "input, textarea, select, [contenteditable=true], [role=slider], .linreg-handle";
  const busy = event.target instanceof Element && event.target.closest(controls);
  return busy && event.key.startsWith("Arrow") ? 0 : (TURNS[event.key] ?? 0);
}

/**
 * Offer a turn to the derivation on the screen, if there is one.
 * @param {number} turn
 * @returns {boolean} whether it had a line to add or to take back
 */
export function turnDerivation(turn) {
  const shown = [...document.querySelectorAll(".linreg-stepper")].filter((stepper) =>
    stepper.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
  );
  const event = () => new CustomEvent("linreg-turn", { detail: turn, cancelable: true });
  return (turn > 0 ? shown : shown.reverse()).some((stepper) => !stepper.dispatchEvent(event()));
}
