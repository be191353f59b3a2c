// Asks whose the work in a saved notebook is, and offers the answers file where it will not last.
// See jupyter/keeping.py. An exported page has no "keeping", and gets none of this.
import { add } from "../../widgets/browser/dom.js";

const LARGEST_ANSWERS_FILE = 5e6; // bytes; a Jupyter server drops a message of 10 MB

/**
 * A sentence with a row of buttons under it.
 * @param {HTMLElement} root
 * @param {[string, () => void][]} buttons each one's label, and what it does
 */
function addKeepingNote(root, buttons) {
  const note = add(root, "div", { className: "linreg-notice linreg-keeping", role: "note" });
  const sentence = add(note, "p");
  const row = add(note, "p", { className: "linreg-buttons" });
  for (const [textContent, onclick] of buttons) {
    add(row, "button", { type: "button", textContent, onclick });
  }
  return (/** @type {boolean} */ isShown, /** @type {string} */ text) => {
    note.hidden = !isShown;
    sentence.textContent = text;
  };
}

/**
 * @param {HTMLElement} root
 * @param {Model} model
 */
export function addKeeping(root, model) {
  if (!model.get("keeping")) return;
  const { words, name } = model.get("keeping");

  const download = () => {
    const save = (/** @type {{file: string}} */ { file }) => {
      model.off("msg:custom", save);
      const href = URL.createObjectURL(new Blob([file]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
    };
    model.on("msg:custom", save);
    model.send({ action: "download" });
  };
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    model.send({ action: "load", text: file.size > LARGEST_ANSWERS_FILE ? "" : await file.text() });
    picker.value = "";
  };

  const showOffer = addKeepingNote(root, [
    [words.claim, () => model.send({ action: "claim" })],
    [words.disown, () => model.send({ action: "disown" })],
  ]);
  const showWarning = addKeepingNote(root, [
    [words.download, download],
    [words.load, () => picker.click()],
  ]);
  const draw = () => {
    const { offer, warning, offersFile } = model.get("keeping");
    showOffer(Boolean(offer), offer);
    showWarning(offersFile, warning);
  };
  model.on("change:keeping", draw);
  draw();
}
