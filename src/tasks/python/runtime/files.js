// Finds Pyodide's files and the harness, from the sources, the library or the built page.
import { readRuntimeFiles } from '../../../sandbox/runtime-files.js';

/** The interpreter is started by Pyodide's inner interface, which any release may change. */
export const PYODIDE_VERSION = '314.0.8';
/** Roughly. A server that compresses the files does not say how large they are. */
export const RUNTIME_BYTES = 13.4e6;
export const INSTALL = `npm install pyodide@${PYODIDE_VERSION}`;

const HARNESS = '__init__ asserts calls collect examples guard lint main pytest recorder words'.split(' ');

/** @typedef {{ create: (settings: object) => Promise<import('./emscripten.ts').Emscripten>, wasm: Uint8Array<ArrayBuffer>, library: Uint8Array, harness: Map<string, Uint8Array> }} Files */

/** @type {() => URL[]} */
function pyodideInNode() {
  try {
    const names = ['pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip'];
    return names.map((name) => new URL(import.meta.resolve(`pyodide/${name}`)));
  } catch (cause) {
    throw new Error(`its runtime is not installed. Run "${INSTALL}"`, { cause });
  }
}

const pyodideInBundle = () => [
  new URL('pyodide/pyodide.asm.mjs', import.meta.url),
  new URL('pyodide/pyodide.asm.wasm', import.meta.url),
  new URL('pyodide/python_stdlib.zip', import.meta.url),
];

/** @type {(onProgress: (fraction: number) => void) => Promise<Files>} */
export async function readFiles(onProgress) {
  const inNode = globalThis.process?.versions?.node !== undefined;
  const pyodide = inNode ? pyodideInNode() : pyodideInBundle();
  const sources = HARNESS.map((name) => new URL(`../harness/${name}.py`, import.meta.url));
  let percent = 0;
  const [glue, wasm, library, ...harness] = await readRuntimeFiles([...pyodide, ...sources], (bytes) => {
    const now = Math.min(99, Math.floor((100 * bytes) / RUNTIME_BYTES));
    if (now > percent) onProgress((percent = now) / 100);
  }).catch((/** @type {Error} */ cause) => {
    const remedy =
      import.meta.env?.MODE === 'library'
        ? `Run "${INSTALL}", and build again`
        : 'Its first use needs a connection';
    throw new Error(`its files could not be fetched (${cause.message}). ${remedy}`, { cause });
  });
  if (!glue || !wasm || !library) throw new Error('a file is missing');
  // Some servers give .mjs a type that browsers refuse to import.
  const address = inNode
    ? String(pyodide[0])
    : URL.createObjectURL(new Blob([glue], { type: 'text/javascript' }));
  const { default: create } = await import(/* @vite-ignore */ address);
  return {
    create,
    wasm,
    library,
    harness: new Map(harness.map((bytes, at) => [`${HARNESS[at]}.py`, bytes])),
  };
}
