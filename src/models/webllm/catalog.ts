import type { ModelFiles } from './stored.ts';

export interface CatalogEntry {
  /** WebLLM's id without the suffix that names the precision. */
  id: string;
  label: string;
  /** The model whose compiled library it runs on, if not its own. */
  libraryOf?: string;
  parameters: number;
  /** From WebLLM's own records. */
  gpuMegabytes: { f16: number; f32: number };
}

export const CATALOG: readonly [CatalogEntry, ...CatalogEntry[]] = [
  {
    id: 'SmolLM2-360M-Instruct',
    label: 'SmolLM2 360M',
    parameters: 362e6,
    gpuMegabytes: { f16: 376, f32: 580 },
  },
  {
    id: 'Qwen2.5-0.5B-Instruct',
    label: 'Qwen2.5 0.5B',
    libraryOf: 'Qwen2-0.5B-Instruct',
    parameters: 494e6,
    gpuMegabytes: { f16: 945, f32: 1060 },
  },
  {
    id: 'Llama-3.2-1B-Instruct',
    label: 'Llama 3.2 1B',
    parameters: 1236e6,
    gpuMegabytes: { f16: 879, f32: 1129 },
  },
  {
    id: 'Qwen2.5-1.5B-Instruct',
    label: 'Qwen2.5 1.5B',
    libraryOf: 'Qwen2-1.5B-Instruct',
    parameters: 1544e6,
    gpuMegabytes: { f16: 1630, f32: 1889 },
  },
  {
    id: 'Qwen2.5-Coder-1.5B-Instruct',
    label: 'Qwen2.5 Coder 1.5B',
    libraryOf: 'Qwen2-1.5B-Instruct',
    parameters: 1544e6,
    gpuMegabytes: { f16: 1630, f32: 1889 },
  },
  {
    id: 'SmolLM2-1.7B-Instruct',
    label: 'SmolLM2 1.7B',
    parameters: 1711e6,
    gpuMegabytes: { f16: 1774, f32: 2692 },
  },
];

// Four bits a weight, and a 16-bit scale for each group of 32.
const BYTES_PER_PARAMETER = 4.5 / 8;
const TOKENIZER_AND_LIBRARY_BYTES = 12e6;

/** An estimate, so that nothing is asked of the model's host before the user agrees. */
export function downloadBytes({ parameters }: CatalogEntry): number {
  return parameters * BYTES_PER_PARAMETER + TOKENIZER_AND_LIBRARY_BYTES;
}

export function variantId({ id }: CatalogEntry, hasF16: boolean): string {
  return `${id}-${hasF16 ? 'q4f16_1' : 'q4f32_1'}-MLC`;
}

/** The entry that an id names, with or without its precision. */
export function findEntry(model: string): CatalogEntry | undefined {
  return CATALOG.find((entry) => [entry.id, variantId(entry, true), variantId(entry, false)].includes(model));
}

const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base';

/** Where WebLLM's records place a listed model, by its full id. Reading them there would mean loading all of WebLLM. */
export function listedFiles(model: string): ModelFiles | undefined {
  const entry = findEntry(model);
  if (!entry || entry.id === model) return undefined;
  const precision = model.slice(entry.id.length, -'-MLC'.length);
  return {
    folder: `https://huggingface.co/mlc-ai/${model}/resolve/main/`,
    library: `${LIBRARIES}/${entry.libraryOf ?? entry.id}${precision}_cs1k-webgpu.wasm`,
  };
}
