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
    ['new Date().toString()', 'Wed Jan 01 2025 00:00:00 GMT+0000 (Coordinated Universal Time)'],
    ['const start = Date.now(); while (performance.now() < 50); Date.now() - start', 50],
    ['const depth = (n) => (n ? depth(n - 1) + 1 : 0); depth(5000)', 5000],
  ])('%s has its value', async (script, value) => {
    expect(await evaluate(script)).toEqual({ value });
  });

  test('a script finds nothing of the host, or of the script before it', async () => {
    await evaluate('globalThis.left = 1; Object.prototype.behind = 1');
    const names = 'left behind std os host kit';
    const found = `${JSON.stringify(names.split(' '))}.filter((name) => name in Function('return this')())`;
    expect(await evaluate(found)).toEqual({ value: [] });
  });

  test.each([
    'new URL("a:b").searchParams',
    'Intl.NumberFormat().resolvedOptions()',
    'new TextEncoder().encode("a")',
    '(() => { try { atob("*") } catch (error) { return error } })()',
  ])('%s is made in the sandbox', async (made) => {
    expect(await evaluate(`(${made}).constructor.constructor === Function`)).toEqual({ value: true });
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
    ['time', '[].indexOf.call({ length: 2 ** 53 }, 1)'],
    ['time', 'for (const bytes = new Uint8Array(1e7); ; ) bytes.copyWithin(1, 0)'],
    ['time', 'for (;;) try { new Date().toLocaleString() } catch {}'],
    ['time', 'setInterval(() => {}, 5); new Promise(() => {})'],
    ['memory', 'const kept = []; for (;;) try { kept.push(new ArrayBuffer(1e6)) } catch {}'],
    ['memory', 'new ArrayBuffer(2 ** 31 - 1)'],
    ['stack', '(function deeper() { deeper() })()'],
    // This one overflows the worker's own stack.
    ['stack', 'eval("(".repeat(1e6))'],
  ])('%s: %s, and the next script runs', async (kind, script) => {
    const { fault } = await evaluate(
      `reportProgress("begun"); eval(${JSON.stringify(script)})`,
      kind === 'time' && { seconds: 0.05 },
    );
    expect(fault).toMatchObject({ kind, progress: 'begun' });
    expect(await evaluate('1 + 1')).toEqual({ value: 2 });
  });

  test('the time limit is an amount of work, which is the same in every run', async () => {
    const script =
      'for (let turn = 0; ; turn++) { Array(1e4).fill(0).indexOf(1); reportProgress(`${turn}`) }';
    const turns = async (seconds) => Number((await evaluate(script, { seconds })).fault.progress);
    const alone = await turns(0.05);
    const together = await Promise.all([0.05, 0.1].map(turns));
    expect(alone).toBeGreaterThan(50);
    expect(Math.abs(together[0] - alone)).toBeLessThanOrEqual(1);
    expect(together[1] / alone).toBeCloseTo(2, 1);
  });

  test('a second is enough to sort 5,000 words by locale', async () => {
    const script = `Array.from({ length: 5000 }, (_, at) => 'word' + ((at * 7919) % 5000))
      .sort((a, b) => a.localeCompare(b)).at(-1)`;
    expect(await evaluate(script, { seconds: 1 })).toEqual({ value: 'word999' });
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
    [{ metered: true }, 50, { value: 1 }],
    [{ metered: true }, 70, { fault: { kind: 'withheld', message: expect.stringContaining('after 60 s') } }],
    [{}, 3, { fault: { kind: 'time', message: 'It ran for more than 1 s.' } }],
  ])('a runner that starts with %j and takes %d s gives %j', async (started, seconds, expected) => {
    const outcome = sandbox.evaluate('1', LIMITS);
    await pass(0);
    threads[0].report({ type: 'started', ...started });
    await pass(seconds);
    threads[0].report(ONE);
    expect(await outcome).toEqual(expected);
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
