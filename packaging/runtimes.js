// Part of the service worker. A language's runtime is kept once it has been used, and from then on through updates.
/* global RUNTIMES */

/** @typedef {Event & { request: Request, waitUntil(work: Promise<void>): void, respondWith(response: Promise<Response>): void }} WorkerEvent */

/** Runners add to it too. See src/sandbox/runtime-files.js. */
const CACHE = 'branchwork-runtimes';

/** @type {{ registration: { scope: string }, addEventListener(type: string, listener: (event: WorkerEvent) => void): void }} */
const worker = /** @type {never} */ (self);
/** @type {{ pattern: string, files: string[] }[]} */
// @ts-expect-error offline.ts puts it in front of this file.
const runtimes = RUNTIMES;
/** @type {(file: string) => string} */
const addressOf = (file) => new URL(file, worker.registration.scope).href;
const current = new Set(runtimes.flatMap(({ files }) => files.map(addressOf)));

/** Other copies of the site may share the origin. */
async function keptAddresses() {
  const requests = await (await caches.open(CACHE)).keys();
  return requests.map(({ url }) => url).filter((url) => url.startsWith(addressOf('assets/')));
}

/** Fetches this version's files of each runtime that has been used. */
async function renew() {
  const kept = await keptAddresses();
  const used = runtimes.filter(({ pattern }) => kept.some((url) => new RegExp(pattern).test(url)));
  const lacking = used.flatMap(({ files }) => files.map(addressOf)).filter((url) => !kept.includes(url));
  await (await caches.open(CACHE)).addAll(lacking);
}

async function dropOutdated() {
  const cache = await caches.open(CACHE);
  for (const url of await keptAddresses()) if (!current.has(url)) await cache.delete(url);
}

/** @type {(request: Request) => Promise<Response>} */
const keptOrFetched = async (request) =>
  (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);

worker.addEventListener('install', (event) => event.waitUntil(renew()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOutdated()));
worker.addEventListener('fetch', (event) => {
  if (current.has(event.request.url)) event.respondWith(keptOrFetched(event.request));
});
