/**
 * Append a new element to `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/**
 * Append a new SVG element to `parent`.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGGraphicsElement}
 */
export function addSvg(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return parent.appendChild(/** @type {SVGGraphicsElement} */ (element));
}

/**
 * Set an attribute if it differs. Even the same value again would have its panel painted anew.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setIfNew(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Stop JupyterLab's shortcuts from taking the keys pressed on a control inside `root`. Shortcuts
 * with Ctrl or Cmd still work. Shift + Enter is left to shell.js, and never reaches VS Code, which
 * would run a cell.
 * @param {HTMLElement} root
 */
export function keepKeys(root) {
  /** @param {KeyboardEvent} event */
  const claim = ({ target, ctrlKey, metaKey }) => {
    if (!(target instanceof Element)) return;
    const kept = root.contains(target) && !(ctrlKey || metaKey);
    target.toggleAttribute("data-lm-suppress-shortcuts", kept); // must be on the focused element
  };
  root.addEventListener("keydown", (event) => {
    // JupyterLab cancels the line break of any Enter that it sees in a cell, shortcut or not.
    if (event.key === "Enter" && !(event.ctrlKey || event.metaKey)) event.stopPropagation();
  });
  root.addEventListener("focusin", () => addEventListener("keydown", claim, true));
  root.addEventListener("focusout", () => removeEventListener("keydown", claim, true));
}
