// Small notes in the browser's storage. Where that is switched off, a page works without them.

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function retain(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Only answers must not be lost, and answers.js says when they are not kept.
  }
}
