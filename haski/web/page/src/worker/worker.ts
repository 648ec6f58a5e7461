// Runs Haski's Python. It is handed all its files, and can reach no host.

import { type Lockfile, loadPyodide } from "pyodide";
// @ts-expect-error: it comes without types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { FromWorker, ToWorker } from "./messages";
import { environment, filesIn, STDLIB, writeFiles } from "./packs";

interface Session {
  exchange(request: string, outside: string): { toJs(): [string, string]; destroy(): void };
  destroy(): void;
}

const HERE = "memory://haski/"; // where Pyodide looks for its files

let newSession: ((kept: string, route: string) => Session) | undefined;
let session: Session | undefined;

const gunzipped = (blob: Blob) => blob.stream().pipeThrough(new DecompressionStream("gzip"));
const unpacked = async (blob: Blob) => filesIn(new Uint8Array(await new Response(gunzipped(blob)).arrayBuffer()));

async function load(assets: { wasm: Blob; packs: Blob[] }, language: string) {
  const files = Promise.all(assets.packs.map(unpacked)).then((packs) => new Map(packs.flatMap((pack) => [...pack])));
  self.fetch = async (address) =>
    String(address).endsWith(STDLIB)
      ? new Response((await files).get(STDLIB))
      : new Response(gunzipped(assets.wasm), { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({
    indexURL: HERE,
    packageBaseUrl: HERE,
    stdLibURL: HERE + STDLIB,
    lockFileContents: { info, packages: {} } as Lockfile,
    createPyodideModule,
    env: environment(language),
    fsInit: async (fileSystem) => writeFiles(fileSystem, await files),
  });
  newSession = pyodide.pyimport("haski.web.inside.session").Session;
}

async function answer(message: ToWorker): Promise<[string, string] | null> {
  if ("load" in message) {
    await load(message.load, message.language);
  } else if ("begin" in message) {
    session?.destroy();
    session = newSession?.(JSON.stringify(message.begin), message.route);
  } else if (session) {
    const pair = session.exchange(JSON.stringify(message.request), JSON.stringify(message.outside));
    const texts = pair.toJs();
    pair.destroy();
    return texts;
  }
  return null;
}

const post = (message: FromWorker) => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  answer(data).then(
    (done) => post({ done }),
    (fault) => post({ fault: String(fault) }),
  );
