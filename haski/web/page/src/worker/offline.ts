// A service worker that keeps one version of the site, for when there is no network.

// The build writes it above this script. Of the languages' files, those are kept that the script's address names.
declare const SITE: { version: string; files: string[]; languages: Record<string, string[]> };

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
};

const PATIENCE = 4000; // milliseconds, for a network that is there but does not answer
const { scope } = worker.registration;
const ofThisSite = `haski ${scope} `;
const cacheName = ofThisSite + SITE.version;

async function keep() {
  const cache = await caches.open(cacheName);
  const names = [...SITE.files, ...(SITE.languages[location.search.slice(1)] ?? [])];
  await cache.addAll(names.map((name) => new Request(name, { cache: name === "./" ? "no-cache" : "default" })));
  await worker.skipWaiting();
}

async function dropEarlierVersions() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(ofThisSite) && name !== cacheName);
  await Promise.all([...earlier.map((name) => caches.delete(name)), worker.clients.claim()]);
}

/** The network comes first, so that a teacher's change shows at the next visit. */
async function page(request: Request) {
  const kept = await caches.match("./", { cacheName });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.then((found) => (found.status >= 500 ? kept : found)).catch(() => kept), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.replace(/[?#].*/, "").slice(scope.length);
  if (name === "" || name === "index.html") event.respondWith(page(request));
  else if ([SITE.files, ...Object.values(SITE.languages)].flat().includes(name)) {
    event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(request)));
  }
});

export {};
