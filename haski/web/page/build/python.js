// node python.js TOOLS FOLDER LANGUAGE EXPRESSION PACK…
//
// Pyodide under Node, for the steps of the build that must see Python as the browser will: with the files of the packs,
// and with no other standard library than theirs. The expression, which may use compile.py, gives files for FOLDER.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { environment, filesIn, STDLIB, writeFiles } from "../src/worker/packs.js";

const [tools, folder, language, expression, ...packs] = process.argv.slice(2);
const files = new Map(packs.flatMap((pack) => [...filesIn(new Uint8Array(gunzipSync(readFileSync(pack))))]));
const { loadPyodide } = await import(pathToFileURL(join(tools, "node_modules/pyodide/pyodide.mjs")));
const stdlib = join(folder, STDLIB);
writeFileSync(stdlib, files.get(STDLIB));

try {
  const fsInit = async (fileSystem) => writeFiles(fileSystem, files);
  const pyodide = await loadPyodide({ stdLibURL: stdlib, env: environment(language), fsInit });
  rmSync(stdlib);
  pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
  for (const [path, data] of pyodide.runPython(`list(${expression}.items())`).toJs()) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
} catch (failure) {
  console.error(failure.message); // Python's own words alone
  process.exitCode = 1;
}
