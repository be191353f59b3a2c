// Starts Pyodide from the archives in its first message. Each later one goes to judge.py.

/** @typedef {{sizes: [string, number][], base64: string}} Archive */
/** @typedef {{engine: Archive, libraries: Archive, absent: string[]}} Runtime see runtime.py */

// Notes an import of a module that is only in the runtime's second script.
const WATCH_IMPORTS = `
import sys

class Watcher:
    def find_spec(self, name, path, target=None):
        note_import(name)

sys.meta_path.append(Watcher())
`;
/** @type {string | undefined} */
let lacking;

/**
 * @param {Archive} archive
 * @param {(packed: Uint8Array<ArrayBuffer>) => Promise<Uint8Array<ArrayBuffer>>} decompress
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>} its files with their names
 */
async function unpack({ sizes, base64 }, decompress) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) packed[n] = text.charCodeAt(n);
  const bytes = await decompress(packed);
  let end = 0;
  return sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]);
}

/** @param {Uint8Array<ArrayBuffer>} packed */
async function gunzip(packed) {
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Runtime[]} runtimes a later one's files replace an earlier one's */
async function startPyodide(runtimes) {
  const archives = await Promise.all(runtimes.map(({ engine }) => unpack(engine, gunzip)));
  const engine = new Map(archives.flat());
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
  return loadPyodide({
    indexURL: "file:///", // never asked: `fetch` above answers by the file's name
    lockFileContents: textOf("pyodide-lock.json"),
    createPyodideModule,
  });
}

/** @param {{runtimes: Runtime[], own: Archive}} archives */
async function startJudge({ runtimes, own }) {
  const python = await startPyodide(runtimes);
  const { decompress } = python.pyimport("compression.zstd");
  /** @param {Uint8Array} packed */
  const unzstd = async (packed) => {
    const given = python.toPy(packed);
    const result = decompress(given);
    const bytes = result.toJs();
    for (const proxy of [given, result]) proxy.destroy();
    return bytes;
  };
  const folders = await Promise.all([
    unpack(own, gunzip),
    ...runtimes.map(({ libraries }) => unpack(libraries, unzstd)),
  ]);
  const home = python.runPython("import site; site.getsitepackages()[0]");
  for (const [name, bytes] of folders.flat()) {
    python.FS.mkdirTree(`${home}/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${home}/${name}`, bytes, { canOwn: true });
  }
  const absent = new Set(runtimes.at(-1)?.absent);
  python.globals.set("note_import", (/** @type {string} */ name) => {
    if (absent.has(name)) lacking = name;
  });
  python.runPython(WATCH_IMPORTS);
  return python.pyimport("linreg_helpers.publish.checker.judge").reply;
}

/** @type {Promise<(message: string) => string> | undefined} */
let started;
self.onmessage = async ({ data }) => {
  try {
    const isFirst = !started;
    const reply = await (started ??= startJudge(data));
    const value = isFirst ? null : JSON.parse(reply(JSON.stringify(data)));
    postMessage({ value, lacking });
  } catch (error) {
    postMessage({ error: `${error}`, lacking });
  }
};
