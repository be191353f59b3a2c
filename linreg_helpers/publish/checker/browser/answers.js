// A student's answers, kept in the browser as the text of the file that JupyterLab writes.
// They are recorded here, not in Python, so that none depends on the checker having started.
import { recall, retain } from "../../browser/storage.js";

const STORE = "linreg-answers";
const IN_A_FILE = "linreg-answers-saved"; // how many lines there were when all were in a file

/** @param {string} line */
function attemptIn(line) {
  try {
    const attempt = JSON.parse(line);
    return typeof attempt.exercise === "string" && attempt.time ? attempt : null;
  } catch {
    return null;
  }
}

/** Sends "record" for an attempt made here, and "change" for those from a file or another tab. */
export class Answers extends EventTarget {
  /** @type {string[]} lines that the browser has refused to store */
  unkept = [];
  /** @type {Promise<boolean> | undefined} */
  persistence;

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
      // A browser may ask its user, so this waits until there is something to keep.
      this.persistence ??= navigator.storage?.persist?.().catch(() => false);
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
    this.dispatchEvent(new Event("record"));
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
 * The buttons that frame.py writes, and the notice that some answers are in no file.
 * @param {Answers} answers
 * @param {Values} data see program.py
 */
export function connectFileButtons(answers, { file, words }) {
  const [load, picker, report] = /** @type {[HTMLElement, HTMLInputElement, HTMLElement]} */ (
    [".load", "[type=file]", "output"].map((part) => document.querySelector(`.tools ${part}`))
  );
  let inFile = 0; // for a browser that stores nothing
  const isSaved = () => [0, inFile, recall(IN_A_FILE)].includes(answers.lines().length);
  const mark = () => document.body.classList.toggle("has-unsaved", !isSaved());
  const noteSaved = () => {
    retain(IN_A_FILE, (inFile = answers.lines().length));
    mark();
  };
  const save = () => {
    const blob = new Blob(answers.lines().map((line) => `${line}\n`));
    const href = URL.createObjectURL(blob.slice(0, blob.size, "application/jsonl"));
    Object.assign(document.createElement("a"), { href, download: file }).click();
    noteSaved();
  };
  for (const button of document.querySelectorAll("button.save")) {
    button.addEventListener("click", save);
  }
  load.onclick = () => picker.click();
  picker.onchange = async () => {
    const text = (await picker.files?.[0].text()) ?? "";
    const losesNothing = isSaved() || answers.lines().every((line) => text.includes(line));
    const { found, damaged } = answers.merge(text);
    if (losesNothing) noteSaved();
    const lost = damaged.length ? ` ${words.damaged} ${damaged.join(", ")}` : "";
    report.textContent = found ? words.loaded + lost : words.foreign;
    picker.value = "";
  };
  report.onclick = () => report.replaceChildren();
  for (const event of ["change", "record"]) answers.addEventListener(event, mark);
  mark();
}
