// Runs scripts in QuickJS. It is JavaScript, checked by tsc, so that Node can start it from source with no loader.
/** @import { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from 'quickjs-emscripten-core' */
/** @import { JobEnding, Job, Report } from '../src/sandbox/protocol.ts' */
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant, newVariant, Scope } from 'quickjs-emscripten-core';

const PAGES_PER_MEGABYTE = 16;
/** QuickJS's build needs this much to start. */
const MIN_MEGABYTES = 16;
const STACK_BYTES = 2 * 1024 * 1024;
const START_TIME = Date.UTC(2025, 0, 1);

// QuickJS takes its clock, its time zone and the seed of Math.random from this thread's Date.
let clock = START_TIME;
Date.now = () => clock;
Date.prototype.getTimezoneOffset = () => 0;

/** Runs in QuickJS before each script, and keeps the built-ins that it needs from the script's reach. */
const PRELUDE = `(() => {
  const [stringify, text, timers, waiting] = [JSON.stringify, String, [], new Set()];
  let [now, lastId] = [0, 0];
  // The timers are sorted, with the next one last.
  globalThis.setTimeout = (act, delay, ...values) => {
    const at = now + (delay > 0 ? +delay : 0);
    let [low, high] = [0, timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (timers[middle].at > at) low = middle + 1;
      else high = middle;
    }
    timers.splice(low, 0, { id: ++lastId, at, act: () => act(...values) });
    waiting.add(lastId);
    return lastId;
  };
  globalThis.clearTimeout = (id) => void waiting.delete(id);
  globalThis.structuredClone = function copy(value, copies = new Map()) {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Date || value instanceof RegExp || ArrayBuffer.isView(value)) return new value.constructor(value);
    if (copies.has(value)) return copies.get(value);
    const made = new ([Array, Map, Set].find((type) => value instanceof type) ?? Object)();
    copies.set(value, made);
    if (made instanceof Map) for (const [key, item] of value) made.set(copy(key, copies), copy(item, copies));
    else if (made instanceof Set) for (const item of value) made.add(copy(item, copies));
    else for (const key of Object.keys(value)) made[key] = copy(value[key], copies);
    return made;
  };
  let due;
  return {
    toJson: (value) => stringify(value),
    describe: (error) => text(error).slice(0, 500),
    advance() {
      do due = timers.pop();
      while (due && !waiting.delete(due.id));
      return due ? (now = due.at) : -1;
    },
    fire: () => due.act(),
  };
})()`;

/** @typedef {{ quickjs: QuickJSWASMModule, megabytes: number, exhausted: boolean }} Engine */

/** @type {(megabytes: number) => Promise<Engine>} */
async function loadEngine(megabytes) {
  // QuickJS's own memory limit misses most allocations, so the cap is on the WebAssembly memory.
  const pages = Math.ceil(Math.max(megabytes, MIN_MEGABYTES) * PAGES_PER_MEGABYTE);
  const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const quickjs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  const engine = { quickjs, megabytes, exhausted: false };
  // A wish to grow shows that memory ran out, even if the script catches the error.
  wasmMemory.grow = () => {
    engine.exhausted = true;
    throw new RangeError('The memory is capped.');
  };
  // WebAssembly compiles on first use, which the first script should not pay for.
  quickjs.evalCode(`${PRELUDE}.toJson([/a+/.test('a'), [2, 1].sort(), 0.5])`);
  return engine;
}

/**
 * Emscripten miscounts the bytes of half a surrogate pair, and would cut off the end of the script.
 * @type {(script: string) => string}
 */
const escapeLoneSurrogates = (script) =>
  script.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);

/**
 * Runs the script, then its promise jobs and timers until its value is settled.
 * @type {(context: QuickJSContext, scope: Scope, script: string, mustStop: () => boolean) => JobEnding}
 */
function settle(context, scope, script, mustStop) {
  const prelude = scope.manage(context.unwrapResult(context.evalCode(PRELUDE)));
  /** @type {(name: string, ...values: QuickJSHandle[]) => ReturnType<QuickJSContext['evalCode']>} */
  const call = (name, ...values) => scope.manage(context.callMethod(prelude, name, values));
  /** @type {(error: QuickJSHandle) => JobEnding} */
  function threw(error) {
    const described = call('describe', error);
    const thrown = described.error ? undefined : context.getString(described.value);
    // A request beyond all of WebAssembly's 2 GB is refused with no attempt to grow.
    if (thrown === 'InternalError: out of memory') return { type: 'fault', kind: 'memory' };
    return {
      type: 'fault',
      kind: /^\w+Error: stack overflow$/.test(thrown ?? '') ? 'stack' : 'error',
      thrown,
    };
  }

  const result = scope.manage(
    context.evalCode(escapeLoneSurrogates(script), 'script.js', { type: 'global' }),
  );
  if (result.error) return threw(result.error);
  while (!mustStop()) {
    const state = context.getPromiseState(result.value);
    if (state.type === 'rejected') return threw(scope.manage(state.error));
    if (state.type === 'fulfilled') {
      const json = call('toJson', state.notAPromise ? state.value : scope.manage(state.value));
      if (json.error) return threw(json.error);
      const hasJson = context.typeof(json.value) === 'string';
      return { type: 'value', json: hasJson ? context.getString(json.value) : undefined };
    }
    if (context.runtime.hasPendingJob()) {
      context.runtime.executePendingJobs(100).dispose();
      continue;
    }
    const advanced = call('advance');
    const elapsed = advanced.error ? -1 : context.getNumber(advanced.value);
    if (elapsed < 0)
      return { type: 'fault', kind: 'error', thrown: 'It waits for a promise that never settles.' };
    clock = START_TIME + elapsed;
    // As in a browser, a timer that throws does not end the script.
    call('fire');
  }
  return { type: 'fault', kind: 'time' };
}

/** @type {(engine: Engine, job: Job) => Report} */
function run(engine, { script, limits }) {
  clock = START_TIME;
  const scope = new Scope();
  const runtime = scope.manage(engine.quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
  const context = scope.manage(runtime.newContext());

  let [deadline, late] = [Infinity, false];
  const mustStop = () => (late ||= performance.now() > deadline) || engine.exhausted;
  runtime.setInterruptHandler(mustStop);
  /** @type {string | undefined} */
  let progress;
  const reportProgress = context.newFunction('reportProgress', (text) => {
    if (!late && !engine.exhausted) progress = context.getString(text);
  });
  context.setProp(context.global, 'reportProgress', scope.manage(reportProgress));

  port.postMessage({ type: 'started' });
  deadline = performance.now() + limits.seconds * 1000;
  /** @type {JobEnding} */
  let ending;
  let reusable = true;
  try {
    ending = settle(context, scope, script, mustStop);
  } catch (error) {
    // This thread's stack can run out before QuickJS's, which leaves QuickJS in mid-call.
    const overflowed = /call stack|too much recursion/i.test(String(error));
    ending = {
      type: 'fault',
      kind: overflowed ? 'stack' : 'error',
      thrown: `It crashed the sandbox: ${error}.`,
    };
    reusable = false;
  }
  if (engine.exhausted || late) {
    ending = { type: 'fault', kind: engine.exhausted ? 'memory' : 'time' };
    reusable = false;
  }
  try {
    if (reusable) scope.dispose();
  } catch {
    reusable = false;
  }
  return { type: 'ended', ending: ending.type === 'fault' ? { ...ending, progress } : ending, reusable };
}

/** @type {{ postMessage(report: Report): void, addEventListener(type: 'message', listener: (event: MessageEvent<Job>) => void): void }} */
const port = /** @type {never} */ (
  globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? globalThis
);

/** @type {Engine | undefined} */
let engine;

port.addEventListener('message', async ({ data: job }) => {
  try {
    if (engine?.megabytes !== job.limits.megabytes) engine = await loadEngine(job.limits.megabytes);
    port.postMessage(run(engine, job));
  } catch (error) {
    port.postMessage({ type: 'unavailable', reason: error instanceof Error ? error.message : String(error) });
  }
});
