// One worker, from its start to its death.

import type { FromWorker, ToWorker } from "../worker/messages";
import { type Asset, built } from "./built";
import { toBytes } from "./bytes";

export interface Assets {
  worker: Blob;
  wasm: Blob;
  packs: Blob[];
}

/** They are kept, so that a worker can start again when the network, or this version of the site, is gone. */
export async function loadAssets(): Promise<Assets> {
  const [worker, wasm, ...packs] = await Promise.all([
    load("worker"),
    load("wasm"),
    load("libraries"),
    load("haski"),
    load("tasks"),
    load(`language-${built.language}`),
  ]);
  return { worker, wasm, packs };
}

async function load(asset: Asset): Promise<Blob> {
  if (built.assets) {
    const response = await fetch(built.assets[asset] as string);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response.blob();
  }
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed));
  return new Blob([toBytes(atob(document.getElementById(`asset-${asset}`)?.textContent ?? ""))]);
}

export class Python {
  private death?: Error; // which may come between two questions

  private constructor(private readonly worker: Worker) {}

  /** A worker from a `blob:` or `data:` address is under the page's policy, and Chromium allows files only the latter. */
  static async start({ worker, ...load }: Assets, patience: number): Promise<Python> {
    const script = await new Response(worker.stream().pipeThrough(new DecompressionStream("gzip"))).text();
    const address =
      location.protocol === "file:"
        ? `data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`
        : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const python = new Python(new Worker(address, { type: "module" }));
    await python.ask({ load, language: built.language }, patience).finally(() => URL.revokeObjectURL(address));
    return python;
  }

  /** One at a time. After a fault, or so many seconds of silence, the worker is ended and this fails. */
  ask(message: ToWorker, patience: number): Promise<[string, string] | null> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => {
      const fail = (why: string) => {
        clearInterval(watch);
        this.worker.terminate();
        this.death = new Error(why);
        reject(this.death);
      };
      // Counted, and not read off a clock: a computer that has slept has not waited.
      let waited = 0;
      const watch = setInterval(() => !document.hidden && ++waited > patience && fail("silence"), 1000);
      this.worker.onerror = (event) => fail(event.message);
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("fault" in data) return fail(data.fault);
        clearInterval(watch);
        resolve(data.done);
      };
      this.worker.postMessage(message);
    });
  }
}
