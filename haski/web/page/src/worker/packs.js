// How Python's files get into Pyodide. It is plain JavaScript, since the build runs it under Node too.

export const STDLIB = "stdlib.zip";

/** @param {string} language */
export const environment = (language) => ({ PYTHONPATH: "/haski", HASKI_LANGUAGE: language });

/**
 * The files of a pack that is no longer gzipped. `building/packs.py` describes it.
 * @param {Uint8Array<ArrayBuffer>} pack
 * @returns {Map<string, Uint8Array<ArrayBuffer>>}
 */
export function filesIn(pack) {
  let place = pack.indexOf(10) + 1;
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, place)))) {
    files.set(path, pack.subarray(place, place + size));
    place += size;
  }
  return files;
}

/**
 * @param {any} fileSystem Pyodide's
 * @param {Iterable<[string, Uint8Array]>} files
 */
export function writeFiles(fileSystem, files) {
  const folders = new Set();
  for (const [name, data] of files) {
    if (name === STDLIB) continue;
    const path = name.startsWith("/") ? name : `/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    fileSystem.writeFile(path, data, { canOwn: true });
  }
}
