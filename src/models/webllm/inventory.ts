// Which of WebLLM's models this browser holds.
import type { ModelItem, Stored } from '../storage.ts';
import {
  CATALOG,
  type CatalogEntry,
  downloadOf,
  gpuBytes,
  pageOf,
  precisionOf,
  variantId,
} from './catalog.ts';
import { folderAt } from './folder-address.ts';
import { savedOwnModels } from './own-models.ts';
import type { WebllmDescription } from './source.ts';
import { deleteFiles, inspect, knownFiles, NOT_STORED, storedUrls } from './stored.ts';

type Item = ModelItem<WebllmDescription>;

/** `urls` spares a look into the cache for each of the many models that were never downloaded. */
async function stored(model: WebllmDescription, urls: string[]): Promise<Stored> {
  const files = knownFiles(model);
  if (!files || !urls.some((url) => url.startsWith(files.folder))) return NOT_STORED;
  return inspect(files).catch(() => NOT_STORED);
}

async function listedItem(entry: CatalogEntry, hasF16: boolean, urls: string[]): Promise<Item> {
  const { id, licence, about, variants } = entry;
  const variant = variantId(entry, hasF16);
  const forms = variants.map((model): WebllmDescription => ({ kind: 'webllm', model }));
  const held = await Promise.all(forms.map((form) => stored(form, urls)));
  return {
    id,
    source: about === undefined ? 'list' : 'shortlist',
    model: { kind: 'webllm', model: variant },
    forms,
    state: held[variants.indexOf(variant)]?.state ?? 'none',
    bytes: held.reduce((sum, { bytes }) => sum + bytes, 0),
    listing: {
      ...{ licence, about, download: downloadOf(variant), url: pageOf(variant) },
      ...{ gpuBytes: gpuBytes(variant), precision: precisionOf(variant) },
    },
  };
}

export async function listModels(hasF16: boolean): Promise<Item[]> {
  // Where the cache is blocked nothing is stored, and a download reports the block.
  const urls = await storedUrls().catch(() => []);
  const folders = new Map(urls.flatMap((url) => folderAt(url)?.model ?? []).map((one) => [one.model, [one]]));
  const fromUrls = [...savedOwnModels().items].map(([model, libraries]) =>
    libraries.toReversed().map((library): WebllmDescription => ({ kind: 'webllm', model, library })),
  );
  const own: Item[] = [];
  for (const forms of [...folders.values(), ...fromUrls]) {
    const [model] = forms;
    if (!model) continue;
    const source = folders.has(model.model) ? 'folder' : 'url';
    own.push({ id: model.model, source, model, forms, ...(await stored(model, urls)) });
  }
  const listed = await Promise.all(CATALOG.map((entry) => listedItem(entry, hasF16, urls)));
  return [...listed, ...own.filter(({ state }) => state !== 'none')];
}

/** A library that another stored model needs is kept. */
export async function deleteItem({ id, forms }: Item, inventory: readonly Item[]): Promise<void> {
  const [urls, doomed] = [await storedUrls(), forms.flatMap((form) => knownFiles(form) ?? [])];
  const needed = new Set<string>();
  for (const form of inventory.flatMap((other) => (other.id === id ? [] : other.forms))) {
    const files = knownFiles(form);
    const staysStored = files && !doomed.some(({ folder }) => folder === files.folder);
    if (staysStored && (await stored(form, urls)).state !== 'none') needed.add(files.library);
  }
  for (const { folder, library } of doomed) await deleteFiles(folder, needed.has(library) ? [] : [library]);
  savedOwnModels().remove(id);
}
