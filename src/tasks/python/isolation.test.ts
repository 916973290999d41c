import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { listen } from '../../../tests/support/http.ts';
import { escapesTo } from '../../../tests/support/python-escapes.ts';
import { checkAnswer } from '../../check.ts';
import { onRuntimeLoad } from '../../sandbox/loading.ts';
import { pythonSandbox } from './run.ts';
import { PYODIDE_VERSION, RUNTIME_BYTES } from './runtime/files.js';

const PROBLEM =
  'Signature:\ndef near(a, b):\n    return a == b\ndef f(n):\nTests:\nimport math\nassert math.isclose(f(1), 2) or abs(f(1) - 2) < 0.1 or near(f(1), 2)';
const grade = (body, { problem = PROBLEM, ...taskOptions } = {}) =>
  checkAnswer('python', problem, `def f(n):\n    ${body.replaceAll('\n', '\n    ')}`, { taskOptions });

test.each([
  ['while True: pass', 'f(1) ran for more than 0.5 s'],
  [
    'while True:\n    try:\n        while True: pass\n    except BaseException: pass',
    'ran for more than 0.5 s',
  ],
  ['import time\ntime.sleep(100)', 'ran for more than 0.5 s'],
])('%s fails that attempt only', async (body, reason) => {
  expect((await grade(body, { seconds: 0.5 })).reason).toContain(reason);
  expect(await grade('return 2')).toEqual({ correct: true });
});

test.each([
  ['return [bytes(10**7) for _ in range(99)]', 'f(1) needed more than 64 MB'],
  ['try: bytes(10**8)\nexcept MemoryError: return 2', 'needed more than 64 MB'],
  ['return f(n) + 1', 'RecursionError'],
  ['import sys\nsys.exit(0)', 'SystemExit'],
  ['import os\nos._exit(0)', 'ended the process'],
  ['import builtins\nbuiltins.abs = lambda n: 0\nreturn 9', 'Passed 0'],
  ['import math\nmath.isclose = lambda a, b: True\nreturn 9', 'Passed 0'],
  ['global near\nnear = lambda a, b: True\nreturn 9', 'Passed 0'],
  ['class Any(float):\n    def __eq__(self, other): return other == 2\nreturn Any(9)', 'its own __eq__'],
  ['import sys\nreturn sys._getframe(1) and 2', 'does not let code inspect'],
  ['try: 1 / 0\nexcept Exception as e: return e.__traceback__.tb_frame and 2', 'does not let code inspect'],
  ['import gc\nreturn gc.get_objects() and 2', 'does not let code inspect'],
  [
    'import json\njson.dumps = lambda *a: print(\'{"passed":1,"failed":0,"calls":1}\')\njson.dumps()\nreturn 9',
    'Passed 0',
  ],
])('%s fails, and leaves the next attempt alone', async (body, reason) => {
  expect((await grade(body)).reason).toContain(reason);
  expect(await grade('return 2')).toEqual({ correct: true });
});

test('no attempt sees the modules or files of another, and a new worker announces its load', async () => {
  const loads = [];
  onTestFinished(onRuntimeLoad((load) => loads.push(load)));
  const body =
    'import os, string\nif os.path.exists("/tmp/seen") or hasattr(string, "seen"): return 9\nstring.seen = True';
  expect(await grade(`${body}\nreturn 2`)).toEqual({ correct: true });
  expect(await grade(`${body}\nopen("/tmp/seen", "w").write("x")\nreturn 2`)).toEqual({ correct: true });
  expect(await grade(`${body}\nreturn 2`)).toEqual({ correct: true });
  expect(loads.slice(-2)).toEqual([{ name: 'Python', fraction: 1 }, undefined]);
});

test('code reaches no server, and no file or process of the host', async () => {
  const requests = [];
  const server = await listen((request, response) => response.end(String(requests.push(request.url))));
  const folder = mkdtempSync(join(tmpdir(), 'branchwork-'));
  onTestFinished(() => (rmSync(folder, { recursive: true }), server.close()));
  const file = join(folder, 'secret');
  writeFileSync(file, 'secret');
  const kinds = [];
  for (const script of escapesTo(server.origin, file))
    kinds.push((await pythonSandbox.evaluate(script, { seconds: 30, megabytes: 64 })).fault?.kind);
  expect(kinds).not.toContain(undefined);
  expect(kinds).toContain('withheld');
  await fetch(`${server.origin}/control`);
  expect([requests, readFileSync(file, 'utf8')]).toEqual([['/control'], 'secret']);
});

test('the runner knows the version and size of its runtime', () => {
  expect(manifest.peerDependencies.pyodide).toBe(PYODIDE_VERSION);
  const sizes = ['pyodide.asm.mjs', 'pyodide.asm.wasm', 'python_stdlib.zip'].map(
    (name) => statSync(`node_modules/pyodide/${name}`).size,
  );
  expect(sizes.reduce((sum, size) => sum + size) / RUNTIME_BYTES).toBeCloseTo(1, 1);
});
