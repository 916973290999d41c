// What a WebLLM model says when it fails.
import { messageOf, ModelError } from '../../errors.ts';
import { DOWNLOAD_AGAIN } from '../faults.ts';
import type { GpuFault } from './device-watch.ts';
import { folderAt } from './folder-address.ts';

export const GPU_WORDS: Record<GpuFault, string> = {
  memory:
    'The GPU has too little memory for this model. Close other tabs that use it, or pick a smaller model.',
  lost: 'The browser lost the GPU, as it may after sleep or a driver reset. The next try loads the model again.',
};

const STORAGE_WORDS: Record<string, string> = {
  QuotaExceededError:
    'The browser’s storage is full. Delete a model under Models, or free some disk space; private windows have least.',
  SecurityError:
    'The browser blocks this site’s storage, which a model needs. Allow site data, or use a server.',
};

export const notLoaded = (why: string, cause?: unknown): ModelError =>
  new ModelError(`The model could not be loaded. ${why}`, { cause });

/** For a failure that neither the GPU nor any check of the files explains. */
export const suspectFiles = (model: string, cause: unknown): string =>
  `${folderAt(model) ? 'Check that its library was compiled for these weights, and for WebLLM 0.2.86.' : DOWNLOAD_AGAIN} (${messageOf(cause)})`;

export function explainStorage(cause: unknown): never {
  if (cause instanceof ModelError) throw cause;
  const known = cause instanceof Error ? STORAGE_WORDS[cause.name] : undefined;
  throw notLoaded(
    known ?? `The browser’s storage failed. Check that the disk has room. (${messageOf(cause)})`,
    cause,
  );
}
