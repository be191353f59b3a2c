// Does for an exercise in a page what its kernel does in JupyterLab.

/**
 * @param {Model} model
 * @param {Values} item the exercise's key, question (its fingerprint) and recipe
 * @param {import("./answers.js").Answers} answers
 * @param {import("./client.js").Ask | undefined} ask
 * @param {Record<string, string>} words
 */
export function connectSheet(model, { key, question, recipe }, answers, ask, words) {
  /** @param {Values} changes */
  const show = (changes) => {
    const notice = answers.unkept.length ? words.unkept : (changes.notice ?? "");
    model.set("shown", { ...model.get("shown"), ...changes, notice });
  };
  /** What was last typed or chosen. It needs no Python, and is all that a choice needs. */
  const latest = () => {
    const lastOf = (/** @type {string[]} */ ...actions) =>
      answers.of(key).findLast(({ action }) => actions.includes(action));
    const last = lastOf("answer", "draft", "reset");
    const text = last?.action === "reset" ? "" : (last?.text ?? "");
    /** @type {Values[]} */
    const choices = model.get("choices");
    if (model.get("own")) {
      const stated = lastOf("state")?.text ?? model.get("shown").stated;
      const pasted = lastOf("paste", "paste_draft");
      return { typed: text, stated, pasted: pasted ? (pasted.text ?? "") : null };
    }
    if (!choices.length) return { typed: text };
    const answer = last?.question === question ? text : null;
    const verdict = choices.find(({ number }) => `${number}` === answer)?.verdict;
    return { answer, verdict, finished: verdict?.status === "right" };
  };
  /** @param {Values} request */
  const respond = async (request) => {
    if (!ask || !recipe) return show({ id: request.id, ...latest() });
    const lines = answers.of(key).map((attempt) => `${JSON.stringify(attempt)}\n`);
    try {
      show(await ask({ recipe, request, answers: lines.join("") }));
    } catch (notice) {
      show({ id: request.id, ...latest(), verdict: null, notice });
    }
  };

  model.judges = Boolean(ask && recipe);
  model.send = (/** @type {any} */ { id, action, text, reading }) => {
    if (action === "preview" || action === "hint") return respond({ id, action, text });
    answers.record({ exercise: key, question, action, text, reading });
    return respond({ id, action: "look" });
  };
  const look = () => answers.of(key).length && respond({ action: "look" });
  answers.addEventListener("change", () => (show(latest()), look()));
  const isRestoring = model.judges && model.get("shown").lines.length && answers.of(key).length;
  show({ ...latest(), notice: isRestoring ? words.restoring : "" });
  look();
}
