// The files that tools/train writes, which come with the site and the package.
import { messageOf, ModelError } from '../../errors.ts';
import shape from './files/shape.json' with { type: 'json' };
import index from './files/tensor-cache.json' with { type: 'json' };
import { Llama } from './llama.ts';

/** `addresses.ts` is imported on demand, because the package holds these files inside it. */
export async function readFile(name: 'WEIGHTS' | 'LIBRARY'): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const url = (await import('./addresses.ts'))[name];
    // Node cannot fetch a file, which is what this is when run from the sources.
    if (url.protocol === 'file:')
      return new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(url));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    const why = `Check the connection, and try again. (${messageOf(cause)})`;
    throw new ModelError(`The built-in model could not be loaded. ${why}`, { cause });
  }
}

async function readLlama(): Promise<Llama> {
  const [{ buffer }, [shard]] = [await readFile('WEIGHTS'), index.records];
  if (buffer.byteLength !== shard?.nbytes)
    throw new ModelError('The built-in model’s weights arrived damaged. Reload the page.');
  const tensors = shard.records.map(({ name, byteOffset, nbytes }) => {
    const widened = new Uint32Array(new Uint16Array(buffer, byteOffset, nbytes / 2));
    // A bfloat16 is the upper half of a float32.
    return [name, new Float32Array(widened.map((bits) => bits << 16).buffer)] as const;
  });
  return new Llama(shape, new Map(tensors));
}

let llama: Promise<Llama> | undefined;

/** All of a thread's models share the weights. A failure is not remembered. */
export const loadLlama = (): Promise<Llama> =>
  (llama ??= readLlama().catch((error: unknown) => {
    llama = undefined;
    throw error;
  }));
