// A model's files in the browser's cache. They are read without WebLLM, and with no request to any host.
import * as z from 'zod/mini';
import { ModelError } from '../../errors.ts';
import type { Stored } from '../storage.ts';
import { listedFiles } from './catalog.ts';
import { folderAt } from './folder-address.ts';
import type { ModelFiles, WebllmDescription } from './source.ts';

/** WebLLM's names. Other sites of one origin may keep their models there too. */
export const CACHES = { weights: 'webllm/model', config: 'webllm/config', library: 'webllm/wasm' };
export const CONFIG_FILE = 'mlc-chat-config.json';
export const INDEX_FILE = 'tensor-cache.json';
/** In the order that WebLLM prefers them. */
export const TOKENIZER_FILES = ['tokenizer.json', 'tokenizer.model'];

export const tensorIndex = z.object({
  records: z.array(z.object({ dataPath: z.string(), nbytes: z.number() })),
});

export const NOT_STORED: Stored = { state: 'none', bytes: 0 };

/** Nothing for a name without its precision, which depends on the adapter. */
export const knownFiles = ({ model, library }: WebllmDescription): ModelFiles | undefined =>
  library === undefined ? listedFiles(model) : { folder: model, library };

/** WebLLM fetches such a library at every load. */
export const isNeverCached = (library: string): boolean => library.includes('localhost');

async function urlsIn(cacheName: string): Promise<string[]> {
  if (!(await caches.has(cacheName))) return [];
  return (await (await caches.open(cacheName)).keys()).map(({ url }) => url);
}

const find = (cacheName: string, url: string): Promise<Response | undefined> =>
  caches.match(url, { cacheName });

export const putFile = async (cacheName: string, url: string, contents: BodyInit): Promise<void> =>
  (await caches.open(cacheName)).put(url, new Response(contents));

const sizeOf = async (cacheName: string, url: string): Promise<number | undefined> =>
  (await (await find(cacheName, url))?.blob())?.size;

/** The size of each shard by its address. Nothing if the index is absent or damaged. */
export async function shardsOf(folder: string): Promise<Map<string, number> | undefined> {
  const index = await find(CACHES.weights, folder + INDEX_FILE);
  const { data } = tensorIndex.safeParse(await index?.json().catch(() => undefined));
  const placed = data?.records.filter(({ dataPath }) => URL.canParse(dataPath, folder));
  return placed && new Map(placed.map(({ dataPath, nbytes }) => [new URL(dataPath, folder).href, nbytes]));
}

/** A sub-folder may hold another model, and so counts only as far as the index names it. */
async function weightFiles(folder: string): Promise<{ urls: string[]; shards?: Map<string, number> }> {
  const within = (await urlsIn(CACHES.weights)).filter((url) => url.startsWith(folder));
  const shards = await shardsOf(folder);
  return { urls: within.filter((url) => shards?.has(url) || !url.includes('/', folder.length)), shards };
}

export async function inspect({ folder, library }: ModelFiles): Promise<Stored> {
  const [{ urls, shards }, config] = await Promise.all([
    weightFiles(folder),
    sizeOf(CACHES.config, folder + CONFIG_FILE),
  ]);
  // A library alone says nothing, since models share them.
  if (urls.length === 0 && config === undefined) return NOT_STORED;
  const program = await sizeOf(CACHES.library, library);
  const sizes = await Promise.all(urls.map(async (url) => shards?.get(url) ?? sizeOf(CACHES.weights, url)));
  const held = new Set(urls);
  const isWhole =
    config !== undefined &&
    (program !== undefined || isNeverCached(library)) &&
    TOKENIZER_FILES.some((name) => held.has(folder + name)) &&
    shards !== undefined &&
    [...shards.keys()].every((url) => held.has(url));
  const bytes = [config, program, ...sizes].reduce<number>((sum, size = 0) => sum + size, 0);
  return { state: isWhole ? 'whole' : 'partly', bytes };
}

/** The address of every stored file that belongs to one model alone. */
export const storedUrls = async (): Promise<string[]> => [
  ...(await urlsIn(CACHES.config)),
  ...(await urlsIn(CACHES.weights)),
];

/** Keeps every tab from deleting the files while `use` reads or writes them. */
export const holdingFiles = <Value>(folder: string, use: () => Promise<Value>): Promise<Value> =>
  navigator.locks.request(`branchwork:${folder}`, { mode: 'shared' }, use);

/** WebLLM's own deletion fetches a missing index, and trusts a damaged one. */
export function deleteFiles(folder: string, libraries: string[]): Promise<void> {
  const remove = async (cacheName: string, urls: string[]): Promise<void> => {
    if (!(await caches.has(cacheName))) return;
    const cache = await caches.open(cacheName);
    await Promise.all(urls.map((url) => cache.delete(url)));
  };
  return navigator.locks.request(`branchwork:${folder}`, { ifAvailable: true }, async (lock) => {
    if (!lock)
      throw new ModelError('The model is being loaded, perhaps in another tab. Try again after that.');
    await remove(CACHES.library, libraries);
    await remove(CACHES.weights, (await weightFiles(folder)).urls);
    await remove(CACHES.config, [folder + CONFIG_FILE]);
  });
}

/** A model from a folder has no host to fetch a lost file from. */
export async function checkFolderIsStored(description: WebllmDescription): Promise<void> {
  const [folder, files] = [folderAt(description.model), knownFiles(description)];
  if (!folder || !files || (await inspect(files)).state === 'whole') return;
  throw new ModelError(`This browser does not hold all of ${folder.label}. Add its folder under Models.`);
}
