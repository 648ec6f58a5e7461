// node bundle.js TOOLS OUT: the page's script and style, the worker, and the script that keeps the site offline.

import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [tools, out] = process.argv.slice(2);
const esbuild = createRequire(join(tools, "package.json"))("esbuild");

// A copy, so that no `node_modules` of a checkout stands in for those of the lock file.
const sources = join(out, "src");
cpSync(new URL("../src", import.meta.url), sources, { recursive: true });

const shared = {
  bundle: true,
  minify: true,
  target: ["es2022", "safari16.4"],
  nodePaths: [join(tools, "node_modules")],
  absWorkingDir: sources,
  outdir: out,
  logLevel: "error",
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
  loader: { ".svg": "dataurl", ".woff2": "dataurl" },
};
try {
  await Promise.all([
    esbuild.build({ ...shared, entryPoints: { page: "./main.tsx", offline: "./worker/offline.ts" } }),
    esbuild.build({
      ...shared,
      entryPoints: { worker: "./worker/worker.ts" },
      format: "esm",
      keepNames: true,
      external: ["node:*", "ws"],
    }),
  ]);
} catch {
  process.exitCode = 1; // esbuild has said why
}
rmSync(sources, { recursive: true });
