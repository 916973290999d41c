import * as z from 'zod/mini';
import { InputError } from '../../errors.ts';
import { parseHttpUrl } from '../url.ts';

export const webllmDescription = z.object({
  kind: z.literal('webllm'),
  /** One of WebLLM's prebuilt ids or, with `library`, the URL of the user's own weights. */
  model: z.string(),
  library: z.optional(z.string()),
  thinking: z.optional(z.literal(true)),
});
export type WebllmDescription = z.infer<typeof webllmDescription>;
export type OwnDescription = WebllmDescription & { library: string };

export interface ModelFiles {
  /** The address of the weights, with its closing slash. */
  folder: string;
  library: string;
}

export interface WebllmSource {
  /**
   * A name such as `Qwen3-1.7B`, whose precision is chosen to suit the adapter;
   * a full id from WebLLM's prebuilt list; or, with `library`, the URL of MLC weights.
   */
  model: string;
  /** The URL of the compiled `.wasm` library, for a model of one's own. */
  library?: string;
  /** Has a model such as Qwen3 think before each free reply. The thinking is charged like any other token. */
  thinking?: boolean;
}

/** The folder that WebLLM reads: it adds `resolve/main/` to any address without such a part. */
function weightsFolder(model: string): string {
  const { origin, pathname } = parseHttpUrl(model, 'The address of the weights');
  // Addresses copied from the Hugging Face file view, or of the model's config file, mean their folder.
  const folder = pathname
    .replace(/\/(?:mlc-chat-config\.json)?$/, '')
    .replace(/\/(?:tree|blob)\/([^/]+)$/, '/resolve/$1');
  return `${origin}${folder}${/\/resolve\/./.test(folder) ? '' : '/resolve/main'}/`;
}

export function describeWebllm({ thinking = false, ...source }: WebllmSource): WebllmDescription {
  if (typeof thinking !== 'boolean') throw new InputError('thinking must be true or false.');
  return { ...describeFiles(source), ...(thinking && { thinking }) };
}

function describeFiles({ model, library }: WebllmSource): WebllmDescription {
  if (library !== undefined) {
    const folder = weightsFolder(model);
    const { href } = parseHttpUrl(library, 'The address of the model library');
    return { kind: 'webllm', model: folder, library: href };
  }
  if (typeof model !== 'string' || model.trim() === '') throw new InputError('Name a WebLLM model.');
  if (/^https?:/i.test(model))
    throw new InputError('A model from a URL also needs `library`, the URL of its .wasm file.');
  return { kind: 'webllm', model: model.trim() };
}
