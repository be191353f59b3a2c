// Sends a chosen file to the kernel.
import { add, keepKeys } from "../../../live/browser/dom.js";

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const root = add(el, "div", { className: "linreg-buttons" });
    keepKeys(root);
    const button = add(root, "button", { type: "button", textContent: model.get("label") });
    const input = add(root, "input", { type: "file", hidden: true });
    button.onclick = () => input.click();
    input.onchange = async () => {
      for (const file of input.files ?? []) {
        const fits = file.size <= model.get("most_bytes");
        model.send({ name: file.name, fits }, undefined, fits ? [await file.arrayBuffer()] : []);
      }
      input.value = ""; // so that a corrected file of the same name is noticed
    };
  },
};
