// Copies a checked folder into the caches that WebLLM loads from.
import { messageOf, ModelError } from '../../errors.ts';
import { describeFolder } from './folder-address.ts';
import { bytesOf, checkLibrary, type ModelFolder } from './read-folder.ts';
import type { OwnDescription } from './source.ts';
import { CACHES, CONFIG_FILE, deleteFiles, holdingFiles, inspect, putFile } from './stored.ts';

const FINGERPRINT_BYTES = 16;

async function digest(bytes: BufferSource): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes), 0, FINGERPRINT_BYTES);
  return [...hash].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** If it fails or is cancelled, nothing of the copy is left. */
export async function storeFolder(
  { name, config, weights }: ModelFolder,
  library: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<OwnDescription> {
  await checkLibrary(library);
  const files = [config, library, ...weights.values()];
  // Each file is read twice: for the fingerprint, and for the copy.
  const work = 2 * files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const advance = ({ size }: File): void => {
    signal.throwIfAborted();
    onProgress((done += size) / work);
  };
  const digests = [name];
  for (const file of files) {
    digests.push(await digest(await bytesOf(file)));
    advance(file);
  }
  const description = describeFolder(await digest(new TextEncoder().encode(digests.join('/'))), name);
  const folder = description.model;
  if ((await inspect({ folder, library: description.library })).state === 'whole') return description;

  const copy = async (cacheName: string, url: string, file: File): Promise<void> => {
    await putFile(cacheName, url, file);
    advance(file);
  };
  try {
    await holdingFiles(folder, async () => {
      // The config goes first, so that a copy which a closed tab cuts short is listed, and can be deleted.
      await copy(CACHES.config, folder + CONFIG_FILE, config);
      await copy(CACHES.library, description.library, library);
      for (const [path, file] of weights) await copy(CACHES.weights, folder + path, file);
    });
    return description;
  } catch (cause) {
    await deleteFiles(folder, [description.library]);
    signal.throwIfAborted();
    const isFull = cause instanceof Error && cause.name === 'QuotaExceededError';
    const why = isFull ? 'It has too little storage left; private windows have least.' : messageOf(cause);
    throw new ModelError(`The browser could not store ${name}. ${why}`, { cause });
  }
}
