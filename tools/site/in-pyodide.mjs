// Runs a Python script in the browser's own Python, under Node: node in-pyodide.mjs FOLDER.
// The script is FOLDER/script.py, and it sees the folder as /work.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // a sixth less to download
pyodide.mountNodeFS("/work", process.argv[2]);
try {
  pyodide.runPython("exec(open('/work/script.py').read())");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
