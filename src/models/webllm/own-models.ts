// The user's own models from a URL. The cache does not say which of its files are theirs, so the page notes it.
import * as z from 'zod/mini';
import type { WebllmDescription } from './source.ts';
import { SavedItems } from '../../saved-items.ts';

const libraries = z.array(z.url());

/** By the address of the weights, every library that they were used with, the latest last. */
export const savedOwnModels = (): SavedItems<string[]> =>
  new SavedItems('branchwork:own-model:', {
    write: (urls) => JSON.stringify(urls),
    read: (text) => libraries.parse(JSON.parse(text)),
  });

export function noteOwnModel({ model, library }: WebllmDescription): void {
  if (library === undefined) return;
  const saved = savedOwnModels();
  try {
    saved.put(model, [...(saved.items.get(model) ?? []).filter((known) => known !== library), library]);
  } catch {
    // The model still runs, and is only missing from the list.
  }
}
