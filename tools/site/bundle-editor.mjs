// Bundles a script into FOLDER/editor.js, and lists what went into it in FOLDER/inputs.json.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [entry, folder] = process.argv.slice(2);
const { metafile } = await build({
  entryPoints: [entry],
  outfile: join(folder, "editor.js"),
  bundle: true,
  minify: true,
  format: "esm",
  target: "safari16",
  logLevel: "error",
  metafile: true,
});
writeFileSync(join(folder, "inputs.json"), JSON.stringify(metafile));
