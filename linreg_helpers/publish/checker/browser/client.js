// The page's side of the checker. Questions may be asked at once: they wait for it, in order.
import { add } from "../../../widgets/browser/dom.js";

/** @typedef {(question: Values) => Promise<any>} Ask */
/** @typedef {{value?: any, error?: string, lacking?: string}} Reply see worker.js */

/** @param {string} src one of the runtime's scripts */
async function loadRuntime(src) {
  await new Promise((onload, onerror) => add(document.head, "script", { src, onload, onerror }));
  const archives = Reflect.get(self, "linregRuntime");
  Reflect.deleteProperty(self, "linregRuntime");
  return archives;
}

/**
 * @param {Values} checker see program.py
 * @param {Promise<unknown>} drawn until then the page has better things to do
 * @returns {{start: () => void, ask: Ask}} The first question starts it too. A question's promise
 *   is rejected with a sentence for the student.
 */
export function newChecker({ scripts, worker: source, package: own, language, words }, drawn) {
  const status = /** @type {HTMLElement} */ (document.querySelector(".status"));
  /**
   * @param {"loading" | "ready" | "missing"} state
   * @param {string} [textContent]
   */
  const report = (state, textContent) => {
    document.body.dataset.checker = state;
    status.replaceChildren();
    if (textContent) add(status, "p", { className: "checker", textContent });
  };
  /** @type {Worker} */
  let worker;
  let trouble = ""; // why it could not start
  /**
   * @param {Values} message
   * @returns {Promise<Reply>}
   */
  const send = (message) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
      worker.postMessage(message);
    });

  /**
   * Python starts with the runtime's first script. If that lacks a module, it starts anew with both.
   * @param {string[]} files
   * @returns {Promise<void>}
   */
  const startWith = async (files) => {
    report("loading", words.loading);
    await drawn;
    try {
      const runtimes = [];
      for (const file of files) runtimes.push(await loadRuntime(file));
      worker?.terminate();
      const address = `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
      worker = new Worker(address, { type: "module" });
      const { error, lacking } = await send({ runtimes, own });
      if (lacking) return startWhole(lacking);
      if (error) throw error;
      report("ready");
    } catch (error) {
      console.warn(error);
      trouble = words.missing.replace("{file}", files.at(-1));
      report("missing", words.stopped);
    }
  };
  /** @param {string} lacking */
  const startWhole = (lacking) => {
    console.info(`The checker loads ${scripts[1]} for ${lacking}.`);
    return startWith(scripts);
  };

  /** @type {Ask} */
  const answer = async (question) => {
    if (trouble) throw trouble;
    const reply = await send({ ...question, language }).catch((error) => ({ error }));
    if ("lacking" in reply && reply.lacking) {
      await startWhole(reply.lacking);
      return answer(question);
    }
    if ("value" in reply) return reply.value;
    console.warn(reply.error);
    throw words.failed;
  };
  /** @type {Promise<unknown> | undefined} */
  let queue;
  const start = () => (queue ??= startWith(scripts.slice(0, 1)));
  /** @type {Ask} */
  const ask = (question) => {
    const reply = start().then(() => answer(question));
    queue = reply.catch(() => {}); // whoever asked hears of it
    return reply;
  };
  return { start, ask };
}
