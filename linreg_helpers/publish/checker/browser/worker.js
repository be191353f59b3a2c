// Starts Pyodide from the archives in its first message. Each later one goes to judge.py.

/** @typedef {{sizes: [string, number][], base64: string}} Archive */

/**
 * @param {Archive} archive
 * @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} its files by name
 */
async function unpack({ sizes, base64 }) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) packed[n] = text.charCodeAt(n);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = 0;
  return new Map(sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
}

/** @param {Record<string, Archive>} archives */
async function startPython(archives) {
  const engine = await unpack(archives.engine);
  const textOf = (/** @type {string} */ name) => new TextDecoder().decode(engine.get(name));
  const load = (/** @type {string} */ name) =>
    import(`data:text/javascript;charset=utf-8,${encodeURIComponent(textOf(name))}`);
  self.fetch = async (address) => {
    const name = `${address}`.split("/").at(-1) ?? "";
    return new Response(engine.get(name), { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(load),
  );
  const [python, ...folders] = await Promise.all([
    loadPyodide({
      indexURL: "file:///", // never asked: `fetch` above answers by the file's name
      lockFileContents: textOf("pyodide-lock.json"),
      createPyodideModule,
    }),
    unpack(archives.libraries),
    unpack(archives.package),
  ]);
  const home = python.runPython("import site; site.getsitepackages()[0]");
  for (const [name, bytes] of folders.flatMap((files) => [...files])) {
    python.FS.mkdirTree(`${home}/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${home}/${name}`, bytes, { canOwn: true });
  }
  return python.pyimport("linreg_helpers.publish.checker.judge").reply;
}

/** @type {Promise<(message: string) => string> | undefined} */
let started;
self.onmessage = async ({ data }) => {
  try {
    const isFirst = !started;
    const reply = await (started ??= startPython(data));
    postMessage({ value: isFirst ? null : JSON.parse(reply(JSON.stringify(data))) });
  } catch (error) {
    postMessage({ error: `${error}` });
  }
};
