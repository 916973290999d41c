// Starts CPython once, and gives each attempt a copy of its memory as it then was. Pyodide's own loader is left out,
// since all that it adds is the bridge to JavaScript.
/** @import { JobEnding } from '../../../sandbox/protocol.ts' */
/** @import { Emscripten, Exports, Imports } from './emscripten.ts' */
/** @import { Files } from './files.js' */
import { INSTALL, PYODIDE_VERSION } from './files.js';
import { Gate } from './gate.js';

const MEGABYTE = 2 ** 20;
const PY_EVAL_INPUT = 258;
const PACKAGES = '/lib/python3.14/site-packages';
const STANDARD_STREAMS = 3;

/** @type {(files: Files, gate: Gate) => Promise<{ module: Emscripten, wasm: Exports, grow: Imports[string] }>} */
async function boot({ create, wasm: bytes, library, harness }, gate) {
  const compiled = await WebAssembly.compile(bytes);
  /** @type {Exports} */
  let wasm;
  /** @type {Imports[string] | undefined} */
  let grow;
  const errorMark = Symbol();
  /** @type {Emscripten} */
  const module = await new Promise((resolve, reject) => {
    create({
      API: { config: { jsglobals: {} }, runtimeEnv: {} },
      thisProgram: 'python',
      arguments: [],
      stdin: () => null,
      stdout: () => undefined,
      stderr: () => undefined,
      /** @type {((module: Emscripten) => void)[]} */
      preRun: [
        ({ FS, ENV }) => {
          Object.assign(ENV, { PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', LANG: 'C.UTF-8' });
          FS.mkdirTree('/lib/python3.14/lib-dynload');
          FS.mkdirTree(`${PACKAGES}/harness`);
          FS.writeFile('/lib/python314.zip', library);
          for (const [name, source] of harness) FS.writeFile(`${PACKAGES}/harness/${name}`, source);
        },
      ],
      /** @type {(imports: { env: Imports }, done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void) => void} */
      instantiateWasm(imports, done) {
        const { env } = imports;
        env.Jsv_GetError_import = () => errorMark;
        env.JsvError_Check = (/** @type {unknown} */ value) => value === errorMark;
        grow = env.emscripten_resize_heap;
        gate.guardImports(env, () => new Uint8Array(wasm.memory.buffer));
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            wasm = /** @type {never} */ (instance.exports);
            done(instance, compiled);
          })
          .catch(reject);
      },
    }).then(resolve, reject);
  });
  if (module.API.version !== PYODIDE_VERSION || !grow)
    throw new Error(`Pyodide ${module.API.version} is installed. Run "${INSTALL}"`);
  // @ts-expect-error It was assigned while the module was made.
  return { module, wasm, grow };
}

/**
 * @typedef {object} Interpreter
 * @property {number} megabytes
 * @property {(imports: string[]) => void} reset Undoes the last run, and has these modules loaded.
 * @property {(expression: string, seconds: number) => { ending: JobEnding, reusable: boolean }} run Its value must be JSON text.
 */

/** @type {(files: Files, megabytes: number) => Promise<Interpreter>} */
export async function startInterpreter(files, megabytes) {
  const gate = new Gate();
  const { module, wasm, grow } = await boot(files, gate);
  gate.guardFiles(module.FS);
  const heap = () => new Uint8Array(wasm.memory.buffer);
  const stack = wasm.emscripten_stack_get_current();
  const streams = module.FS.streams.slice(0, STANDARD_STREAMS);

  /** @type {(expression: string) => string} */
  function evaluate(expression) {
    const scope = wasm.PyDict_New();
    const value = wasm.PyRun_StringFlags(module.stringToNewUTF8(expression), PY_EVAL_INPUT, scope, scope, 0);
    const text = wasm.PyUnicode_AsUTF8(value || wasm.PyObject_Repr(wasm.PyErr_GetRaisedException()));
    if (!value) throw new Error(module.UTF8ToString(text));
    return module.UTF8ToString(text);
  }

  /** @type {(imports: string[]) => Uint8Array} */
  function snapshotWith(imports) {
    evaluate(`str([__import__(name) for name in ${JSON.stringify(imports)}])`);
    return heap().slice(0, wasm.sbrk(0));
  }

  /** @type {(snapshot: Uint8Array) => void} */
  function restore(snapshot) {
    heap().fill(0, snapshot.length).set(snapshot);
    wasm._emscripten_stack_restore(stack);
  }

  heap()[wasm.Py_EMSCRIPTEN_SIGNAL_HANDLING.value] = 1;
  const base = snapshotWith(['harness.main']);
  if (!grow(base.length + megabytes * MEGABYTE))
    throw new Error(`${megabytes} MB of memory could not be had`);
  let latest = { key: '', snapshot: base };

  return {
    megabytes,
    reset(imports) {
      gate.begin(Infinity, 0);
      const key = imports.join();
      restore(key === latest.key ? latest.snapshot : base);
      if (key !== latest.key && key !== '') latest = { key, snapshot: snapshotWith(imports) };
    },
    run(expression, seconds) {
      gate.begin(seconds, megabytes * MEGABYTE);
      /** @type {JobEnding} */
      let ending;
      try {
        const json = evaluate(expression);
        ending = gate.fault?.type === 'fault' ? { ...gate.fault, progress: json } : { type: 'value', json };
      } catch (error) {
        const kind = /call stack|too much recursion/i.test(String(error)) ? 'stack' : 'error';
        ending = gate.fault ?? { type: 'fault', kind, thrown: `It crashed Python: ${error}.` };
      }
      for (const stream of module.FS.streams.slice(STANDARD_STREAMS)) if (stream) module.FS.close(stream);
      const keptStreams = streams.every((stream, at) => module.FS.streams[at] === stream);
      return { ending, reusable: keptStreams && !gate.changedFiles };
    },
  };
}
