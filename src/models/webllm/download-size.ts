import { ModelError } from '../../errors.ts';
import type { Download } from '../storage.ts';
import { downloadOf, findEntry, variantId } from './catalog.ts';
import type { WebllmDescription } from './source.ts';
import { INDEX_FILE, tensorIndex } from './stored.ts';

/** The catalog's estimate or, for a model at the user's own URL, the size that its index states. */
export async function downloadSize({ model }: WebllmDescription): Promise<Download> {
  const entry = findEntry(model);
  if (entry) return downloadOf(entry.id === model ? variantId(entry, false) : model);
  const url = model + INDEX_FILE;
  const response = await fetch(url, { cache: 'no-store' }).catch((cause: unknown) => {
    throw new ModelError(
      `Could not reach ${url}. Check the address, and that its server allows this page's origin.`,
      { cause },
    );
  });
  if (!response.ok)
    throw new ModelError(`${url} answered ${response.status}. The address must be a folder of MLC weights.`);
  const { data } = tensorIndex.safeParse(await response.json().catch(() => undefined));
  if (!data) throw new ModelError(`${url} is not an index of MLC weights.`);
  return { bytes: data.records.reduce((sum, { nbytes }) => sum + nbytes, 0) };
}
