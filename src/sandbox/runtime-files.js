// How a runner gets the large files of its runtime. It is JavaScript, so that Node can start a runner from source.

/** The service worker serves from it, and renews it on an update. See packaging/runtimes.js. */
const CACHE = 'branchwork-runtimes';

/** @type {(url: URL, onBytes: (count: number) => void) => Promise<Uint8Array<ArrayBuffer>>} */
async function read(url, onBytes) {
  if (url.protocol === 'file:') return new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url.pathname}`);
  const counted = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counted)).arrayBuffer());
}

/**
 * On a first visit, the service worker may not see these requests yet. The browser's own cache usually answers them.
 * @type {(urls: URL[]) => Promise<void>}
 */
async function keepOffline(urls) {
  const cache = await caches.open(CACHE);
  for (const url of [new URL(location.href), ...urls])
    if (url.protocol !== 'data:' && !(await cache.match(url))) await cache.add(url);
}

/**
 * Reads the files, and tells `onProgress` how many bytes have come over the network. The built page keeps them, with
 * the runner itself, for offline use.
 * @type {(urls: URL[], onProgress?: (bytes: number) => void) => Promise<Uint8Array<ArrayBuffer>[]>}
 */
export async function readRuntimeFiles(urls, onProgress) {
  let bytes = 0;
  const files = await Promise.all(urls.map((url) => read(url, (count) => onProgress?.((bytes += count)))));
  // Storage that is full or blocked costs only the offline use.
  if (import.meta.env?.MODE === 'production') await keepOffline(urls).catch(() => undefined);
  return files;
}
