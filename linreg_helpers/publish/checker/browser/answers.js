// A student's answers, kept in the browser as the text of the file that JupyterLab writes.
// They are recorded here, not in Python, so that none depends on the checker having started.
import { add } from "../../../widgets/browser/dom.js";

const STORE = "linreg-answers";

/** @param {string} line */
function attemptIn(line) {
  try {
    const attempt = JSON.parse(line);
    return typeof attempt.exercise === "string" && attempt.time ? attempt : null;
  } catch {
    return null;
  }
}

/** Sends "change" when attempts have come from a file or from another tab. */
export class Answers extends EventTarget {
  /** @type {string[]} lines that the browser has refused to store */
  unkept = [];

  constructor() {
    super();
    addEventListener("storage", ({ key }) => key === STORE && this.changed());
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  lines() {
    let stored = "";
    try {
      stored = localStorage.getItem(STORE) ?? "";
    } catch {
      // Storage is switched off, so every line is in `unkept`.
    }
    return [...new Set([...stored.split("\n"), ...this.unkept])].filter(Boolean);
  }

  /** @param {string[]} lines */
  store(lines) {
    try {
      localStorage.setItem(STORE, lines.join("\n"));
      this.unkept = [];
    } catch {
      this.unkept = lines;
    }
  }

  /** @param {string} key */
  of(key) {
    return this.lines()
      .map(attemptIn)
      .filter((attempt) => attempt?.exercise === key);
  }

  /** @param {Values} attempt */
  record(attempt) {
    const line = JSON.stringify({ version: 1, ...attempt, time: new Date().toISOString() });
    this.store([...this.lines(), line]);
  }

  /**
   * Add a file's attempts to ours, in the order of their times.
   * @param {string} text
   * @returns {{found: boolean, damaged: number[]}}
   */
  merge(text) {
    const lines = text.split("\n").map((line) => line.trim());
    const good = lines.filter(attemptIn);
    const timed = [...new Set([...this.lines(), ...good])].map((line) => ({
      line,
      time: Date.parse(attemptIn(line)?.time),
    }));
    this.store(timed.sort((a, b) => a.time - b.time).map(({ line }) => line));
    this.changed();
    const damaged = lines.flatMap((line, n) => (line && !attemptIn(line) ? [n + 1] : []));
    return { found: good.length > 0, damaged };
  }
}

/**
 * @param {Element} nav
 * @param {Answers} answers
 * @param {Values} data see program.py
 */
export function addFileButtons(nav, answers, { file, words }) {
  const save = () => {
    const blob = new Blob(answers.lines().map((line) => `${line}\n`));
    const href = URL.createObjectURL(blob.slice(0, blob.size, "application/jsonl"));
    Object.assign(document.createElement("a"), { href, download: file }).click();
  };
  add(nav, "button", { type: "button", textContent: words.save, onclick: save });
  add(nav, "button", { type: "button", textContent: words.load, onclick: () => picker.click() });
  const picker = add(nav, "input", { type: "file", hidden: true });
  const report = add(nav, "output");
  picker.onchange = async () => {
    const { found, damaged } = answers.merge((await picker.files?.[0].text()) ?? "");
    const lost = damaged.length ? ` ${words.damaged} ${damaged.join(", ")}` : "";
    report.textContent = found ? words.loaded + lost : words.foreign;
    picker.value = "";
  };
}
