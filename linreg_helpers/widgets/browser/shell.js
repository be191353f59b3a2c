// Runs a module in a notebook (see canvas.py), and ties it to JupyterLab where that is the host.
// This file travels with every widget, so it imports nothing.

const HEARTBEAT = 250; // milliseconds between looks at the kernel

/** @param {Model} library */
async function load(library) {
  document.head.appendChild(document.createElement("style")).textContent = library.get("css");
  const file = new Blob([library.get("source")], { type: "text/javascript" });
  return (await import(URL.createObjectURL(file))).default;
}

/**
 * Replace a still, which marks the notebook as changed. The kernel's own way to do that, a display
 * update, goes unheard once the page has been reloaded.
 * @param {any} notebook JupyterLab's model of it
 * @param {{metadata: {linreg: {id: string}}}} still
 */
function replaceStill(notebook, still) {
  for (const { outputs } of notebook?.cells ?? []) {
    for (let n = 0; n < outputs?.length; n++) {
      if (outputs.get(n).metadata.linreg?.id === still.metadata.linreg.id) outputs.set(n, still);
    }
  }
}

/**
 * While Python is there, `el` has the class by which resume.css shows it in place of its still.
 * @param {HTMLElement} el
 * @param {any} canvas
 * @param {Set<string>} kernels all that have spoken; a second one is a restart from another tab
 */
function watchKernel(el, canvas, kernels) {
  const look = () => {
    const isCut = (canvas.widget_manager.kernel?.connectionStatus ?? "connected") !== "connected";
    const isGone =
      canvas.comm_live === false || canvas.comm?.jsServicesComm?.isDisposed || kernels.size > 1;
    el.toggleAttribute("inert", Boolean(isCut || isGone));
    el.classList.toggle("linreg-live", !(isCut || isGone));
  };
  look();
  const timer = setInterval(look, HEARTBEAT);
  return () => clearInterval(timer);
}

/**
 * Shift + Enter on a control goes on to the next cell, and does not run this one again.
 * @param {HTMLElement} el
 */
function passOn(el) {
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.key !== "Enter" || !event.shiftKey || event.isComposing) return;
    const output = el.closest(".jp-Cell .jp-OutputArea-child");
    if (event.defaultPrevented || !output?.contains(document.activeElement)) return;
    event.preventDefault();
    setTimeout(() => {
      const cell = /** @type {HTMLElement} */ (output.closest(".jp-Cell"));
      const down = { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true };
      cell.focus({ preventScroll: true });
      cell.dispatchEvent(new KeyboardEvent("keydown", down));
    });
  };
  addEventListener("keydown", press, true);
  return () => removeEventListener("keydown", press, true);
}

/**
 * Whatever is done once for a kernel, a module or a widget is noted on its model.
 * @param {any} shell
 */
async function start(shell) {
  const manager = shell.widget_manager;
  const part = (/** @type {number} */ n) => manager.get_model(shell.get("parts")[n]);
  const [library, channel] = await Promise.all([part(1), part(2)]);
  if (!channel.kernels) {
    channel.kernels = new Set();
    manager.kernel?.iopubMessage?.connect((/** @type {any} */ _, /** @type {any} */ { header }) => {
      if (header.msg_type === "status") channel.kernels.add(header.session);
    });
    channel.on("msg:custom", replaceStill.bind(null, manager.context?.model));
  }
  const module = await (library.loading ??= load(library));
  const canvas = await part(0);
  await (canvas.starting ??= Promise.resolve(module.initialize?.({ model: canvas })));
  return { canvas, module, kernels: channel.kernels };
}

export default {
  /** @param {{model: Model}} context */
  initialize({ model }) {
    start(model).catch(() => {}); // the canvas is often late; `render` tries again, and reports
  },

  /** @param {{model: Model, el: HTMLElement}} context */
  async render({ model, el }) {
    const { canvas, module, kernels } = await start(model);
    el.classList.add("linreg-shell");
    const ends = [
      await module.render({ model: canvas, el }),
      watchKernel(el, canvas, kernels),
      passOn(el),
    ];
    return () => ends.forEach((end) => end?.());
  },
};
