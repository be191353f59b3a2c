// An exported page: runs the same modules as JupyterLab, on a model that needs no kernel.
import { startSlides } from "../slides/browser/slides.js";

/**
 * @param {Values} values
 * @returns {Model}
 */
function standaloneModel(values) {
  const events = new EventTarget();
  return {
    standalone: true,
    get: (name) => values[name],
    set(name, value) {
      if (values[name] === value) return;
      values[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
    save_changes() {},
    send() {},
  };
}

if (document.body.matches(".lecture")) startSlides();

const { sources, live } = JSON.parse(document.getElementById("live")?.textContent ?? "");
for (const el of document.querySelectorAll("[data-live]")) {
  const item = live[Number(el.getAttribute("data-live"))];
  const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(sources[item.module])}`;
  const { default: widget } = await import(address);
  const model = standaloneModel(item.model);
  widget.initialize?.({ model });
  widget.render({ model, el });
}

// What scrolls sideways on a phone must be within reach of a keyboard too.
await document.fonts.ready;
for (const wide of document.querySelectorAll(".code, .output, .math.block, table")) {
  if (wide.scrollWidth > wide.clientWidth) wide.setAttribute("tabindex", "0");
}
document.body.dataset.ready = "true";
