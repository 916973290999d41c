// WebLLM's chat models. Reading its own list would mean loading all of WebLLM, so catalog.test.ts keeps a copy.
import type { Download } from '../storage.ts';
import RECORDS from './records.json' with { type: 'json' };
import { SHORTLIST, type Shortlisted } from './shortlist.ts';
import type { ModelFiles } from './source.ts';

export interface CatalogEntry extends Partial<Shortlisted> {
  /** WebLLM's id. For a four-bit model, it is without the suffix that names the precision. */
  id: string;
  label: string;
  /** Its full ids. */
  variants: string[];
}

const FOUR_BIT = /-q4f(?:16|32)_1-MLC$/;
const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base';
// Four bits a weight, and a 16-bit scale for each group of 32.
const BYTES_PER_PARAMETER = 4.5 / 8;
const TOKENIZER_AND_LIBRARY_BYTES = 16e6;

const records = new Map(Object.entries(RECORDS as Record<string, { library: string; megabytes: number }>));

const variantsById = new Map<string, string[]>(SHORTLIST.map(({ id }) => [id, []]));
for (const variant of records.keys()) {
  const id = variant.replace(FOUR_BIT, '');
  variantsById.set(id, [...(variantsById.get(id) ?? []), variant]);
}

/** The shortlist, and then the rest in WebLLM's order. */
export const CATALOG: readonly CatalogEntry[] = [...variantsById].map(([id, variants]) => ({
  id,
  label: id,
  ...SHORTLIST.find((chosen) => chosen.id === id),
  variants,
}));

export const precisionOf = (variant: string): 'f16' | 'f32' => (/q\df16/.test(variant) ? 'f16' : 'f32');

/** The variant that suits an adapter or, failing that, the only one. */
export function variantId({ variants }: CatalogEntry, hasF16: boolean): string {
  return variants.find((id) => (precisionOf(id) === 'f16') === hasF16) ?? variants[0] ?? '';
}

/** The entry that an id names, with or without its precision. */
export function findEntry(model: string): CatalogEntry | undefined {
  return CATALOG.find(({ id, variants }) => id === model || variants.includes(model));
}

export const gpuBytes = (variant: string): number => (records.get(variant)?.megabytes ?? 0) * 1e6;

/** An estimate, so that nothing is asked of the model's host before the user agrees. */
export function downloadOf(variant: string): Download {
  const { parameters } = findEntry(variant) ?? {};
  return parameters === undefined
    ? { bytes: gpuBytes(variant), atMost: true }
    : { bytes: parameters * BYTES_PER_PARAMETER + TOKENIZER_AND_LIBRARY_BYTES };
}

/** A model with a short context shares the weights of its full form. */
export const pageOf = (variant: string): string =>
  `https://huggingface.co/mlc-ai/${variant.replace(/-1k$/, '')}`;

export function listedFiles(variant: string): ModelFiles | undefined {
  const record = records.get(variant);
  return record && { folder: `${pageOf(variant)}/resolve/main/`, library: `${LIBRARIES}/${record.library}` };
}
