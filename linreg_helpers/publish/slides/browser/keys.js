/** @type {Record<string, number>} */
const TURNS = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

const TEXT = "textarea, select, input:not([type=range], [type=checkbox]), [contenteditable=true]";

/**
 * Esc in a box gives the keys back to the presenter. It does not close the lecture's dialog.
 * @param {HTMLElement} stage
 */
export function escapeFromBoxes(stage) {
  stage.addEventListener("keydown", (event) => {
    const isInBox = event.target instanceof Element && event.target.matches(TEXT);
    if (event.key !== "Escape" || event.isComposing || !isInBox) return;
    event.preventDefault();
    stage.focus({ preventScroll: true });
  });
}

/**
 * Which way a key or a clicker's button turns the lecture: 1, -1, or 0 for not at all.
 * @param {KeyboardEvent} event
 */
export function turnOf({ key, shiftKey }) {
  return key === " " && shiftKey ? -1 : (TURNS[key] ?? 0);
}

/**
 * Listen for the presenter's keys, ahead of JupyterLab and of the controls on the slide.
 * A text box keeps its keys, and so does a control that was reached by Tab; one that was dragged or
 * clicked does not. Page Up and Page Down, which clickers send, are always the presenter's.
 * @param {(event: KeyboardEvent) => boolean} take says whether the key meant something
 * @param {AbortSignal} [signal]
 */
export function hearKeys(take, signal) {
  const CONTROL = "a, button, input, summary, [tabindex='0']";
  let isTabbing = false;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, target } = event;
    if (key === "Tab") isTabbing = true;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isOn = (/** @type {string} */ kind) => target instanceof Element && target.matches(kind);
    const isKept = isOn(TEXT) || (isTabbing && isOn(CONTROL) && !/^[a-z.]$/i.test(key));
    if ((isKept && !key.startsWith("Page")) || !take(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("pointerdown", () => (isTabbing = false), { capture: true, signal });
}
