// The page's side of the checker. Questions may be asked at once: they wait for it, in order.
import { add } from "../../../widgets/browser/dom.js";

/** @typedef {(question: Values) => Promise<any>} Ask */

/**
 * @param {Values} checker see program.py
 * @param {Promise<unknown>} drawn until then the page has better things to do
 * @returns {Ask} its promise is rejected with a sentence for the student
 */
export function startChecker({ runtime, worker: source, package: own, language, words }, drawn) {
  const status = add(document.body, "p", { className: "checker", role: "status" });
  add(status, "progress", { ariaHidden: "true" }).after(words.loading);
  /** @type {{resolve: (value: any) => void, reject: (reason: unknown) => void}[]} */
  const waiting = [];
  /** @type {Worker} */
  let worker;
  /** @param {Values} message */
  const send = (message) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(message);
    });

  const start = async () => {
    await drawn;
    await new Promise((onload, onerror) =>
      add(document.head, "script", { src: runtime, onload, onerror }),
    );
    const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
    worker = new Worker(address, { type: "module" });
    worker.onerror = (error) => waiting.splice(0).forEach(({ reject }) => reject(error));
    worker.onmessage = ({ data }) =>
      data.error ? waiting.shift()?.reject(data.error) : waiting.shift()?.resolve(data.value);
    const archives = Reflect.get(self, "linregRuntime");
    Reflect.deleteProperty(self, "linregRuntime");
    await send({ ...archives, package: own });
  };
  const started = start();
  started.then(
    () => {
      document.body.dataset.checker = "ready";
      status.remove();
    },
    () => {
      document.body.dataset.checker = "missing";
      status.textContent = words.missing;
    },
  );
  return (question) =>
    started
      .then(() => send({ ...question, language }))
      .catch((error) => {
        console.warn(error);
        throw document.body.dataset.checker === "ready" ? words.failed : words.missing;
      });
}
