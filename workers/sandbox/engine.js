// Loads QuickJS with a cap on its memory and a meter on its work.
/** @import { QuickJSWASMModule } from 'quickjs-emscripten-core' */
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';
import { metered } from './meter.js';

const PAGES_PER_MEGABYTE = 16;
/** QuickJS's build needs this much to start. */
const MIN_MEGABYTES = 16;

/** @typedef {{ value: bigint }} Fuel */
/** @typedef {{ quickjs: QuickJSWASMModule, fuel: Fuel, megabytes: number, exhausted: boolean }} Engine */

/** @type {Fuel} */
let latestFuel;

// Only Emscripten knows where a bundler has put its file, so the bytes are taken on their way to the compiler.
const { instantiate } = WebAssembly;
/** @type {(bytes: ArrayBuffer, imports: WebAssembly.Imports) => Promise<WebAssembly.WebAssemblyInstantiatedSource>} */
async function instantiateMetered(bytes, imports) {
  const made = await instantiate(metered(new Uint8Array(bytes)), imports);
  latestFuel = /** @type {Fuel} */ (made.instance.exports.fuel);
  return made;
}
Object.assign(WebAssembly, {
  instantiate: instantiateMetered,
  /** @type {(response: Promise<Response>, imports: WebAssembly.Imports) => Promise<unknown>} */
  instantiateStreaming: async (response, imports) =>
    instantiateMetered(await (await response).arrayBuffer(), imports),
});

/** @type {(megabytes: number) => Promise<Engine>} */
export async function loadEngine(megabytes) {
  // QuickJS's own memory limit misses most allocations, so the cap is on the WebAssembly memory.
  const pages = Math.ceil(Math.max(megabytes, MIN_MEGABYTES) * PAGES_PER_MEGABYTE);
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  const engine = { quickjs, fuel: latestFuel, megabytes, exhausted: false };
  // A wish to grow shows that memory ran out, even if the script catches the error.
  wasmMemory.grow = () => {
    engine.exhausted = true;
    throw new RangeError('The memory is capped.');
  };
  return engine;
}
