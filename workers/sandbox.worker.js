// Runs scripts in QuickJS. It is JavaScript, checked by tsc, so that Node can start it from source with no loader.
/** @import { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core' */
/** @import { JobEnding, Job, Report } from '../src/sandbox/protocol.ts' */
/** @import { Engine } from './sandbox/engine.js' */
import { Scope } from 'quickjs-emscripten-core';
import { loadEngine } from './sandbox/engine.js';
import { connectHost, FUEL_PER_SECOND, PLENTY } from './sandbox/host.js';
import { PRELUDE } from './sandbox/prelude.js';

const STACK_BYTES = 2 * 1024 * 1024;
const START_TIME = Date.UTC(2025, 0, 1);
/** The clock also moves as it is read, or a loop that waits for it would never end. */
const READS_PER_MILLISECOND = 1000;

// QuickJS takes its clock, its time zone and the seed of Math.random from this thread's Date.
let clock = { waited: 0, reads: 0 };
Date.now = () => START_TIME + clock.waited + Math.floor(clock.reads++ / READS_PER_MILLISECOND);
Date.prototype.getTimezoneOffset = () => 0;

/**
 * Emscripten miscounts the bytes of half a surrogate pair, and would cut off the end of the script.
 * @type {(script: string) => string}
 */
const escapeLoneSurrogates = (script) =>
  script.replace(/\p{Surrogate}/gu, (half) => `\\u${half.charCodeAt(0).toString(16)}`);

/**
 * Runs the script, then its promise jobs and timers until its value is settled.
 * @type {(context: QuickJSContext, scope: Scope, prelude: QuickJSHandle, script: string, isExhausted: () => boolean) => JobEnding}
 */
function settle(context, scope, prelude, script, isExhausted) {
  /** @type {(name: string, ...values: QuickJSHandle[]) => ReturnType<QuickJSContext['evalCode']>} */
  const call = (name, ...values) => context.callMethod(prelude, name, values);
  /** @type {(error: QuickJSHandle) => JobEnding} */
  function threw(error) {
    const described = scope.manage(call('describe', error));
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
  while (!isExhausted()) {
    const state = context.getPromiseState(result.value);
    if (state.type === 'rejected') return threw(scope.manage(state.error));
    if (state.type === 'fulfilled') {
      const json = scope.manage(call('toJson', state.notAPromise ? state.value : scope.manage(state.value)));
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
    advanced.dispose();
    if (elapsed < 0)
      return { type: 'fault', kind: 'error', thrown: 'It waits for a promise that never settles.' };
    clock.waited = elapsed;
    // As in a browser, a timer that throws does not end the script.
    call('fire').dispose();
  }
  return { type: 'fault', kind: 'memory' };
}

/** @type {(engine: Engine, job: Job) => Report} */
function run(engine, { script, limits }) {
  const { fuel } = engine;
  fuel.value = PLENTY;
  clock = { waited: 0, reads: 0 };
  const scope = new Scope();
  const runtime = scope.manage(engine.quickjs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
  const context = scope.manage(runtime.newContext());
  const isExhausted = () => engine.exhausted;
  runtime.setInterruptHandler(isExhausted);
  const [host, notes] = connectHost(context, scope, fuel, isExhausted);
  const install = scope.manage(context.unwrapResult(context.evalCode(PRELUDE)));
  const prelude = scope.manage(context.unwrapResult(context.callFunction(install, context.undefined, host)));

  port.postMessage({ type: 'started', metered: true });
  fuel.value = BigInt(Math.round(Math.min(limits.seconds * FUEL_PER_SECOND, Number(PLENTY))));
  /** @type {JobEnding} */
  let ending;
  let reusable = true;
  try {
    ending = settle(context, scope, prelude, script, isExhausted);
  } catch (error) {
    // The meter has trapped, or this thread's stack ran out before QuickJS's. Either leaves QuickJS in mid-call.
    const overflowed = /call stack|too much recursion/i.test(String(error));
    ending = {
      type: 'fault',
      kind: overflowed ? 'stack' : 'error',
      thrown: `It crashed the sandbox: ${error}.`,
    };
    reusable = false;
  }
  const { progress, lacking, spent } = notes;
  if (lacking !== undefined) ending = { type: 'fault', kind: 'withheld', lacking };
  else if (engine.exhausted) ending = { type: 'fault', kind: 'memory' };
  else if (spent || fuel.value < 0n) ending = { type: 'fault', kind: 'time' };
  reusable &&= !engine.exhausted;
  fuel.value = PLENTY;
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
