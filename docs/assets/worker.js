// Runs Python for one page, off the page's own thread.

const runtime = new URL("../runtime/", import.meta.url);

async function download(name) {
  const response = await fetch(new URL(name, runtime));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

const lock = download("pyodide-lock.json").then((response) => response.json());
const wheelOf = async (name) => (await download((await lock).packages[name].file_name)).arrayBuffer();

function install(pyodide, wheel) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(wheel, "zip", { extractDir });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

async function startPython() {
  const { loadPyodide } = await import(new URL("pyodide.mjs", runtime));
  // Pyodide only logs a download that fails, and then waits for ever: make that an error.
  const broken = Promise.withResolvers();
  const plainFetch = fetch;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch((error) => broken.reject(error));
    if (!response?.ok) broken.reject(new Error(`${request[0]} did not arrive`));
    return response;
  };
  console.warn = (...words) => /wasm instantiation failed/.test(words[0]) && broken.reject(new Error(words[0]));
  const loading = loadPyodide({ indexURL: runtime.href, lockFileContents: lock });
  const everything = Promise.all([loading, wheelOf("goosekit")]);
  const [pyodide, ...wheels] = await Promise.race([everything, broken.promise]);
  for (const wheel of wheels) install(pyodide, wheel);
  return pyodide;
}

const python = startPython();
const page = python.then((pyodide) => pyodide.pyimport("goosekit.widgets.host.page"));
// NumPy comes second, so that a game can begin while it downloads.
const numpy = python.then(async (pyodide) => install(pyodide, await wheelOf("numpy")));
const lastLine = (error) => String(error?.message ?? error).trim().split("\n").at(-1);
for (const part of [page, numpy]) part.catch(() => {}); // each widget that needs it says so

onmessage = async ({ data: { number, event } }) => {
  let inPython = false;
  try {
    const { receive } = await page;
    if (event.numpy) await numpy;
    inPython = true;
    postMessage({ number, reply: JSON.parse(receive(JSON.stringify(event))) });
  } catch (error) {
    console.error(error);
    postMessage({ number, error: lastLine(error), inPython });
  }
};
