import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { defaultSandbox } from './default.ts';
import { pooledSandbox } from './pool.ts';

const evaluate = (script, limits) =>
  defaultSandbox().evaluate(script, { seconds: 20, megabytes: 64, ...limits });

describe('QuickJS', () => {
  test.each([
    ['({ a: [1, "é\\0"], b: NaN })', { a: [1, 'é\0'], b: null }],
    ['undefined', undefined],
    ['"\ud83d€😀".length + 100', 104],
    [
      `const order = [];
      const ids = [5, 1, 5, -1, 3, 1].map((delay, at) => setTimeout(() => order.push(at), delay));
      clearTimeout(ids[4]);
      new Promise((go) => setTimeout(go, 9, order))`,
      [3, 1, 5, 0, 2],
    ],
    ['JSON.stringify = () => "2"; 1', 1],
    ['new Promise((go) => setTimeout(go, 1e6, Date.now())).then((start) => Date.now() - start)', 1e6],
    ['new Date().toString()', 'Wed Jan 01 2025 00:00:00 GMT+0000'],
    ['const depth = (n) => (n ? depth(n - 1) + 1 : 0); depth(5000)', 5000],
  ])('%s has its value', async (script, value) => {
    expect(await evaluate(script)).toEqual({ value });
  });

  test('a script finds nothing of the host, or of the script before it', async () => {
    await evaluate('globalThis.left = 1; Object.prototype.behind = 1');
    const names =
      'left behind fetch XMLHttpRequest WebSocket document self indexedDB postMessage process require std os';
    const found = `${JSON.stringify(names.split(' '))}.filter((name) => name in Function('return this')())`;
    expect(await evaluate(found)).toEqual({ value: [] });
    expect(await evaluate('import("node:fs")')).toHaveProperty('fault.kind', 'error');
  });

  test('random numbers start the same in every script', async () => {
    const [first, second] = [
      await evaluate('[1, 2].map(Math.random)'),
      await evaluate('[1, 2].map(Math.random)'),
    ];
    expect(first).toEqual(second);
    expect(new Set(first.value).size).toBe(2);
  });

  test.each([
    ['error', 'throw new RangeError("no")'],
    ['error', '('],
    ['error', 'new Promise(() => {})'],
    ['time', 'for (;;) try { for (;;); } catch {}'],
    ['time', '(async () => { for (;;) await 0 })()'],
    ['time', '/(a+)+$/.test("a".repeat(60) + "b")'],
    // QuickJS cannot interrupt this built-in, so the worker is terminated.
    ['time', '[].indexOf.call({ length: 2 ** 53 }, 1)'],
    ['memory', 'const kept = []; for (;;) try { kept.push(new ArrayBuffer(1e6)) } catch {}'],
    ['memory', 'new ArrayBuffer(2 ** 31 - 1)'],
    ['stack', '(function deeper() { deeper() })()'],
    // This one overflows the worker's own stack.
    ['stack', 'eval("(".repeat(1e6))'],
  ])('%s: %s, and the next script runs', async (kind, script) => {
    expect(await evaluate(script, kind === 'time' && { seconds: 0.1 })).toHaveProperty('fault.kind', kind);
    expect(await evaluate('1 + 1')).toEqual({ value: 2 });
  });

  test('the memory limit is that of each call', async () => {
    const script = 'new Uint8Array(40e6).length';
    expect(await evaluate(script, { megabytes: 64 })).toEqual({ value: 40e6 });
    expect(await evaluate(script, { megabytes: 32 })).toEqual({
      fault: { kind: 'memory', message: 'It needed more than 32 MB of memory.' },
    });
  });

  test('under tsx, a process waits for its check and then ends', () => {
    const script = `import { checkAnswer } from './src/check.ts';
      console.log(JSON.stringify(await checkAnswer('code', 'function one()\\none() => 1', 'const one = () => 1')));`;
    const printed = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], {
      timeout: 50_000,
    });
    expect(JSON.parse(printed)).toEqual({ correct: true });
  });
});

describe('the pool', () => {
  const LIMITS = { seconds: 1, megabytes: 64 };
  const ONE = { type: 'ended', ending: { type: 'value', json: '1' }, reusable: true };
  let threads, sandbox;
  const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

  beforeEach(() => {
    vi.useFakeTimers();
    threads = [];
    sandbox = pooledSandbox(() => {
      const listen = (report, crash) => Object.assign(thread, { report, crash });
      const thread = { post: vi.fn(), terminate: vi.fn(), listen };
      threads.push(thread);
      return thread;
    }, 1);
  });
  afterEach(() => vi.useRealTimers());

  test('neither waiting nor starting is charged, and a sound worker is used again', async () => {
    const outcomes = Promise.all([sandbox.evaluate('1', LIMITS), sandbox.evaluate('1', LIMITS)]);
    for (const turn of [1, 2]) {
      await pass(100);
      expect(threads[0].post).toHaveBeenCalledTimes(turn);
      threads[0].report({ type: 'started' });
      await pass(0.9);
      threads[0].report(ONE);
    }
    expect(await outcomes).toEqual([{ value: 1 }, { value: 1 }]);
    expect(threads).toHaveLength(1);
  });

  test.each([
    ['cannot load QuickJS', (thread) => thread.report({ type: 'unavailable', reason: 'no wasm' })],
    ['crashes before it starts', (thread) => thread.crash('no file')],
    ['never answers', () => pass(200)],
  ])('a worker that %s throws, and is no fault of the script', async (_name, fail) => {
    const outcome = sandbox.evaluate('1', LIMITS).catch((error) => error.message);
    await pass(0);
    await fail(threads[0]);
    expect(await outcome).toMatch(/^The sandbox could not start/);
    expect(threads[0].terminate).toHaveBeenCalled();
  });
});
