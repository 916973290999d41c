// Which models this browser holds, and how much room it has.
import { CATALOG, variantId } from '../../models/webllm/catalog.ts';
import type { WebllmDescription } from '../../models/webllm/source.ts';
import {
  deleteFiles,
  inspect,
  knownFiles,
  NOT_STORED,
  type Stored,
  storedFolders,
} from '../../models/webllm/stored.ts';
import { storageUse } from '../history/storage.ts';
import { ownModelShelf } from '../../models/webllm/own-models.ts';

export interface StockItem extends Stored {
  /** A name in the catalog, or the address of the user's own weights. */
  id: string;
  /** As this device would load it. `state` is of this form, and `bytes` of all. */
  model: WebllmDescription;
  /** Every form that it may be stored in: both precisions, or each library that it was used with. */
  forms: WebllmDescription[];
}

export interface Room {
  used: number;
  free: number;
}

/** The browser's own estimate, for the whole site. */
export async function measureRoom(): Promise<Room | undefined> {
  const use = await storageUse();
  return use && { used: use.usage, free: Math.max(0, use.quota - use.usage) };
}

async function stored(model: WebllmDescription): Promise<Stored> {
  const files = knownFiles(model);
  // Where the cache is blocked nothing is stored, and a download reports the block.
  return files ? inspect(files).catch(() => NOT_STORED) : NOT_STORED;
}

async function listedItem(entry: (typeof CATALOG)[number], hasF16: boolean): Promise<StockItem> {
  const variant = (f16: boolean): WebllmDescription => ({ kind: 'webllm', model: variantId(entry, f16) });
  const [model, other] = [variant(hasF16), variant(!hasF16)];
  const [ours, theirs] = await Promise.all([stored(model), stored(other)]);
  return { id: entry.id, model, forms: [model, other], state: ours.state, bytes: ours.bytes + theirs.bytes };
}

export async function takeStock(hasF16: boolean): Promise<{ listed: StockItem[]; own: StockItem[] }> {
  const fromUrls = [...ownModelShelf().items].map(([model, libraries]) =>
    libraries.toReversed().map((library): WebllmDescription => ({ kind: 'webllm', model, library })),
  );
  const fromFolders = (await storedFolders().catch(() => [])).map((model) => [model]);
  const own: StockItem[] = [];
  for (const forms of [...fromFolders, ...fromUrls]) {
    const [model] = forms;
    if (model) own.push({ id: model.model, model, forms, ...(await stored(model)) });
  }
  return {
    listed: await Promise.all(CATALOG.map((entry) => listedItem(entry, hasF16))),
    own: own.filter(({ state }) => state !== 'none'),
  };
}

/** A library that another stored model needs is kept. */
export async function deleteItem({ id, forms }: StockItem, all: StockItem[]): Promise<void> {
  const needed = new Set<string | undefined>();
  for (const form of all.flatMap((other) => (other.id === id ? [] : other.forms))) {
    if ((await stored(form)).state !== 'none') needed.add(knownFiles(form)?.library);
  }
  for (const { folder, library } of forms.flatMap((form) => knownFiles(form) ?? []))
    await deleteFiles(folder, needed.has(library) ? [] : [library]);
  ownModelShelf().remove(id);
}
