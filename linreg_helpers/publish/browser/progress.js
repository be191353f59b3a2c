// Which exercises are finished. Only the answers decide that: what is stored here are verdicts on
// them, each with the number of attempts that it has seen, so that no page needs Python to list them.
import { recall, retain } from "./storage.js";

const VERDICTS = "linreg-progress";
const REST = 1000; // milliseconds after an attempt, so that the student's own question goes first

/** @typedef {import("../checker/browser/answers.js").Answers} AnswerStore */

/**
 * Judge the exercises that have new attempts.
 * @param {Values[]} exercises see frame.py
 * @param {AnswerStore} answers
 * @param {import("../checker/browser/client.js").Ask | undefined} ask
 */
async function judgeNew(exercises, answers, ask) {
  for (const { key, question, recipe, finishing } of exercises) {
    const [name, attempts] = [`${key} ${question}`, answers.of(key)];
    if (attempts.length === (recall(VERDICTS)?.[name]?.attempts ?? 0)) continue;
    const last = attempts.at(-1);
    let finished = last?.question === question && finishing.includes(last.text);
    if (recipe && last) {
      const lines = attempts.map((attempt) => `${JSON.stringify(attempt)}\n`).join("");
      const request = { recipe, request: { action: "look" }, answers: lines };
      const shown = await ask?.(request).catch(() => null); // the checker says what is wrong
      if (!shown) continue;
      finished = shown.finished;
    }
    retain(VERDICTS, { ...recall(VERDICTS), [name]: { attempts: attempts.length, finished } });
  }
}

function markFinished() {
  const verdicts = recall(VERDICTS) ?? {};
  for (const entry of document.querySelectorAll("[data-exercises]")) {
    /** @type {string[]} */
    const names = JSON.parse(entry.getAttribute("data-exercises") ?? "");
    const done = names.filter((name) => verdicts[name]?.finished).length;
    entry.toggleAttribute("data-finished", done === names.length);
    const [bar, count] = [entry.querySelector("progress"), entry.querySelector(".progress small")];
    if (!bar || !count) continue;
    bar.value = done;
    count.textContent = count.getAttribute("data-words")?.replace("{done}", `${done}`) ?? "";
  }
}

/**
 * @param {Values[]} exercises
 * @param {AnswerStore} answers
 * @param {import("../checker/browser/client.js").Ask | undefined} ask
 * @param {() => void} marked is called whenever the page's lists have been marked
 */
export function watchProgress(exercises, answers, ask, marked) {
  const mark = () => (markFinished(), marked());
  const update = () => judgeNew(exercises, answers, ask).then(mark);
  let timer = 0;
  answers.addEventListener("change", update);
  answers.addEventListener("record", () => {
    clearTimeout(timer);
    timer = window.setTimeout(update, REST);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && update()); // after Back
  mark();
  update();
}
