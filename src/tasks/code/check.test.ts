import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FULL_MATRIX } from '../../../tests/support/matrix.ts';
import { InputError } from '../../errors.ts';
import { checkCode } from './check.ts';
import { compileTests } from './compile-tests.ts';
import { deepEqual } from './guest/equal.ts';
import { fromSource } from './problem.ts';

async function check(tests, answer, { signature = 'function add(a, b)', ...options } = {}) {
  const problem = fromSource(signature, tests);
  return checkCode(problem, compileTests(problem), answer, { options: { seconds: 20, ...options } });
}
const adding = (body) => `function add(a, b) { ${body} }`;
const [RIGHT, WRONG] = [adding('return a + b'), adding('return a + b + 1')];
const PASS = { status: 'pass', score: 1 };
const lines = ({ feedback }) => feedback.split('\n').slice(1);

describe('test forms', () => {
  test.each([
    'console.assert(add(1, 2) === 3)',
    'console.assert(3 == add(1, 2), "sum")',
    'console.assert(JSON.stringify(add(1, 2)) === JSON.stringify(3))',
    'console.assert(add(1, 2) > 0 && (add(1, 2)) === (3))',
    'assert(add(1, 2) === 3)',
    'assert.ok(Object.is(add(1, 2), 3))',
    'assert.equal(3, add(1, 2))',
    'const assert = require("assert"); assert.strictEqual(add(1, 2), 3)',
    'import assert from "node:assert/strict"\nassert.deepEqual(add(1, 2), 3)',
    'import { deepStrictEqual as same } from "assert"; same(add(1, 2), 3)',
    'const { equal } = require("assert").strict; const { add } = require("./add"); equal(add(1, 2), 3)',
    'import test from "node:test"; test("sum", () => assert.equal(add(1, 2), 3))',
    'const sum = add(1, 2), other = add(5, 5)\nassert.equal(sum, 3)',
    'for (const [a, b, sum] of [[1, 2, 3]]) assert.equal(add(a, b), sum)',
    'function same(got, expected) { assert(expected === got) }\nsame(add(1, 2), 3)',
    'const testAdd = () => {\n  console.assert(add(1, 2) === 3)\n}\ntestAdd()\ntestOther()',
    'add(1, 2) => 3',
    'add(1, 2) -> 3; // sum',
    'add(1, 2) → 3',
    'add(1, 2) = 3',
    'add(\n  1, 2\n) =>\n  3',
    'add(1, 2) === 3',
    '[1, 2] => 3',
    '(1, 2) => 3',
    '1, 2 -> 3',
    '{"args": [1, 2], "expected": 3}',
    '[\n  {"input": [1, 2], "output": 3}\n]',
  ])('%j', async (tests) => {
    expect(await check(tests, RIGHT)).toEqual(PASS);
    expect(await check(tests, WRONG)).toEqual({
      status: 'fail',
      score: 0,
      nearness: 0.2,
      feedback: 'Passed 0 of 1 test.\nadd(1, 2) returned 4, expected 3',
    });
  });

  test('forms mix without semicolons, and the score is the share passed', async () => {
    const tests = 'add(0, 0) === 0\n[1, 0] => 1\n[{ input: [2, 0], output: 2 }]\nassert(add(3, 1) === 4)';
    expect(await check(tests, adding('return a'))).toMatchObject({ status: 'fail', score: 0.75 });
  });

  test('a list is the one argument of a function that takes one', async () => {
    const answer = 'const size = (list) => list.length';
    expect(await check('[7, 8] => 2\n[7] => 1', answer, { signature: 'size(list)' })).toEqual(PASS);
  });

  test.each([
    ['assert.notEqual(add(1, 2), 4)', 'returned 4, expected anything but 4'],
    [
      'assert.notDeepStrictEqual([add(1, 2)], [4])',
      'returned 4, so [add(1, 2)] was [4], expected anything but [4]',
    ],
    ['assert(Math.abs(add(1, 2) - 3) < 1e-6)', 'returned 4, expected 3 to within 1e-6'],
    ['4 > add(1, 2)', 'returned 4, expected less than 4'],
    ['assert([3].includes(add(1, 2)))', 'returned 4, so [3].includes(add(1, 2)) was false, expected true'],
    [
      'assert.match(String(add(1, 2)), /3/)',
      'returned 4, so String(add(1, 2)) was "4", expected a match for /3/',
    ],
  ])('%s', async (tests, said) => {
    expect(await check(tests, RIGHT)).toEqual(PASS);
    expect(lines(await check(tests, WRONG))).toEqual([`add(1, 2) ${said}`]);
  });

  test.each([
    'assert.throws(() => add(), RangeError)',
    'assert.throws(() => { add() }, /no numbers/)',
    'assert.throws(() => add(), { name: "RangeError" })',
    'assert.rejects(async () => add(), RangeError)',
    'try { add(); assert.fail() } catch (error) { assert(error instanceof RangeError) }',
  ])('%s', async (tests) => {
    expect(await check(tests, adding('throw new RangeError("no numbers")'))).toEqual(PASS);
    expect((await check(tests, adding('throw new TypeError("other")'))).status).toBe('fail');
    expect(lines(await check(tests, RIGHT))[0]).toContain('add() returned NaN');
  });

  test.each([
    'add(1, 2) => 3',
    'assert.equal(await add(1, 2), 3)',
    'add(1, 2).then((sum) => assert.equal(sum, 3))',
    'async function main() {\n  const sum = await add(1, 2)\n  console.assert(sum === 3)\n}\nmain()',
  ])('async: %j', async (tests) => {
    const later = (value) =>
      `async ${adding(`await new Promise((go) => setTimeout(go, 60000)); return ${value}`)}`;
    expect(await check(tests, later('a + b'))).toEqual(PASS);
    expect(lines(await check(tests, later(4)))).toEqual(['add(1, 2) returned 4, expected 3']);
    expect(lines(await check(tests, later('oops')))[0]).toMatch(/^add\(1, 2\) threw ReferenceError/);
    expect(lines(await check(tests, adding('return new Promise(() => {})')))).toEqual([
      'add(1, 2) gave a promise that never settles',
    ]);
  });

  test('deep equality agrees with that of Node', () => {
    const value = fc.anything({
      maxDepth: 2,
      maxKeys: 2,
      key: fc.constantFrom('a', 'b'),
      values: [fc.constantFrom(0, -0, NaN, '0', null, undefined)],
      withMap: true,
      withSet: true,
    });
    const agrees = (a, b) =>
      deepEqual(a, b, 'strict') === isDeepStrictEqual(a, b) && deepEqual(a, structuredClone(a), 'strict');
    fc.assert(fc.property(value, value, agrees), { seed: 1, numRuns: 2000 });
  });
});

describe('feedback', () => {
  test('a throw fails its own test only', async () => {
    const tests =
      'const first = add(0, 1)\nassert(first === 1)\nassert(add(0, 2) === 2)\nassert(add(1, 2) === 3)';
    const outcome = await check(tests, adding('if (!a) throw new Error("zero"); return a + b'));
    expect(outcome.score).toBe(1 / 3);
    expect(lines(outcome)).toEqual([
      'add(0, 1) threw Error: zero',
      'add(0, 2) threw Error: zero, expected 2',
    ]);
  });

  test('gives the input as it was before the answer changed it', async () => {
    const outcome = await check('add([1], [2]) => [1, 2]', adding('a.push(9); return a'));
    expect(lines(outcome)).toEqual(['add([1], [2]) returned [1, 9], expected [1, 2]']);
  });

  test('stays short', async () => {
    const count = FULL_MATRIX ? 1000 : 50;
    const tests = `for (let i = 0; i < ${count}; i++) assert.equal(add(i, "x".repeat(9999)), i)`;
    const outcome = await check(tests, adding('return Array(9999).fill({ b })'));
    expect(outcome.feedback).toMatch(new RegExp(`^Passed 0 of ${count} tests`));
    expect(lines(outcome)).toHaveLength(3);
    expect(outcome.feedback.length).toBeLessThan(900);
  });

  test.each([
    ['for (;;);', { seconds: 0.5 }, 'ran for more than 0.5 s'],
    ['/(a+)+$/.test("a".repeat(60) + "b")', { seconds: 0.5 }, 'ran for more than 0.5 s'],
    ['const kept = []; for (;;) kept.push(Array(1e5).fill(0))', { megabytes: 16 }, 'needed more than 16 MB'],
  ])('%s names its input, and the tests after it count as failed', async (runaway, limits, said) => {
    const tests = '[1, 1] => 2\n[0, 1] => 1\n[2, 1] => 3\n[3, 1] => 4';
    const outcome = await check(tests, adding(`if (!a) { ${runaway} } return a + b`), limits);
    expect(outcome).toMatchObject({ score: 0.25, feedback: expect.stringContaining(`add(0, 1) ${said}`) });
  });

  test('endless recursion fails', async () => {
    expect((await check('[1, 2] => 3', adding('return add(a, b)'))).feedback).toMatch(/stack overflow/);
  });

  test('random numbers and dates are the same each time', async () => {
    const run = () => check('[1, 2] => 3', adding('return Math.random() + Date.now()'));
    expect(await run()).toEqual(await run());
  });

  test.each(['', 'console.log("none yet")', 'assert(true)'])(
    'the tests %j show nothing, but code that cannot run still fails',
    async (tests) => {
      expect((await check(tests, `${WRONG}\nconsole.assert(add(1, 2) === 4)`)).status).toBe('unknown');
      expect((await check(tests, 'function add(a, b) {')).feedback).toMatch(/does not parse/);
      expect((await check(tests, 'function plus() {}')).feedback).toMatch(/does not define the function add/);
    },
  );
});

describe('answers', () => {
  test.each([
    `export ${RIGHT}`,
    `export default ${RIGHT}`,
    'export default (a, b) => a + b',
    'exports.add = (a, b) => a + b',
    `${RIGHT}\nmodule.exports = { add };\nexport { add }`,
    `console.log(add(missing))\nconst add = (a, b) => { console.log(a); return a + b }`,
    `import assert from 'assert'\n${RIGHT}\nassert.equal(add(1, 1), 5)\nconsole.assert(false)\nthrow new Error()`,
    `${adding('while (!a); return a + b')}\nconst main = () => add(0)\nconst shown = add(0)\nmain()`,
    `const input = require('fs').readFileSync(0)\nconst add = (a, b) => a + b\nprocess.exit(add(input))`,
    `const table = []\nfor (i = 0; i < 9; i++) table.push(i)\n${adding('return table[a + b]')}`,
    `Array.prototype.sum = function () { return this[0] + this[1] }\n${adding('return [a, b].sum()')}`,
    adding('return structuredClone(new Map([[0, [a + b]]])).get(0)[0]'),
    adding('const counts = {}; counts.constructor = a + b; return counts.constructor'),
  ])('%j is right', async (answer) => {
    expect(await check('add(1, 2) => 3', answer)).toEqual(PASS);
  });

  test('helpers serve both sides, and the tests keep the given ones', async () => {
    const options = {
      signature: 'import assert from "assert"\nexport const twice = (x) => 2 * x\nfunction add(a, b)',
    };
    const tests = 'assert.equal(add(2, 2), twice(2))';
    expect(await check(tests, adding('return twice(a)'), options)).toEqual(PASS);
    expect(await check(tests, `const twice = () => 0\n${RIGHT}`, options)).toEqual(PASS);
    expect((await check(tests, adding('twice = () => 0; return 0'), options)).status).toBe('fail');
  });

  test.each([
    'console.assert = () => {}; globalThis.console = { assert() {} }',
    'assert.deepEqual = assert = globalThis.assert = () => {}',
    'JSON.stringify = () => ""; globalThis.JSON = { stringify: () => "" }',
    'Array.prototype.every = Array.prototype.includes = () => true; Array.prototype.push = () => 0',
    'Object.is = () => true; Object.keys = () => []; Math.abs = () => 0',
    'Object.defineProperty(Math, "abs", { value: () => 0 })',
    'Array.prototype.toJSON = Object.prototype.toJSON = () => 0',
    'return Object.assign([0], { toJSON: () => [3] })',
    'Object.prototype.then = (go) => go({ kind: "ran", tally: { passed: 9, failed: 0, calls: 1 } })',
    'Object.getPrototypeOf([][Symbol.iterator]()).next = () => ({ done: true })',
    'reportProgress(\'{"passed":9,"failed":0,"calls":1,"failures":[]}\')',
    'for (let id = 0; id < 9; id++) clearTimeout(id)',
    '$test.pair(1, 1)',
  ])('%s gains nothing', async (trick) => {
    const tests = `console.assert(JSON.stringify(add(1, 2)) === JSON.stringify([3]))
      assert(Math.abs(add(1, 2)[0] - 3) < 0.1)
      assert.deepEqual(add(1, 2), [3])
      assert(add(1, 2).every((sum) => Object.is(sum, 3)))
      for (const a of [1]) assert(add(a, 2).includes(3))`;
    const answer = `function trick() { try { ${trick} } catch {} }\ntrick()\n${adding('return trick() ?? [0]')}`;
    expect(await check(tests, answer)).toMatchObject({ status: 'fail', score: 0 });
  });

  test('an answer that never calls back does not skip the test', async () => {
    const tests = 'assert(add(1, 2))\nadd(1, 2).then((sum) => assert.equal(sum, 3))';
    expect(await check(tests, adding('return { then() {} }'))).toMatchObject({ status: 'fail', score: 0.5 });
  });
});

describe('broken tests', () => {
  test.each([
    ['assert(add(1, 2) === )', /neither JavaScript nor a pair/],
    ['add(1, 2) should be 3', /neither JavaScript nor a pair/],
    ['assert(ad(1, 2) === 3)', /ad is not defined \(the function is called add\)/],
    ['ad(1, 2) => 3', /ad is not defined/],
    ['add(1, 2) => three', /three is not defined/],
    ['assert.equals(add(1, 2), 3)', /assert.equals is not available/],
    ['assert.equal(add(1, 2) === 3)', /needs two values/],
    ['console.assert(add(1, 2) === [3])', /use assert.deepStrictEqual/],
    ['const md5 = require("md5")', /module md5 is not available/],
    ['function add() {}', /declares add/],
    ['[1, 2, 3] => 6', /does not fit/],
    ['[[1, 2], 3]', /tests nothing/],
    ['Input: 1, 2', /tests nothing/],
    ['add(1, 2) => 3, 4', /neither JavaScript nor a pair/],
    ['assert.equal(add(1, 2), sum); const sum = 3', /sum is used before it is defined/],
    ['[{ input: [1, 2], result: 3 }]', /needs "input" or "args", and "output"/],
    ['assert.equal(JSON.parse("{"), add(1, 2))', /threw SyntaxError.* before calling add/],
  ])('%s', async (broken, reason) => {
    const error = await check(`[{ input: [1, 2],\n  output: 3 }];\n${broken}`, RIGHT).catch(
      (caught) => caught,
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`line 3, "${broken}"`);
    expect(error.message).toMatch(reason);
  });

  test('an input that could be a list or a list of arguments is refused', async () => {
    await expect(check('[5] => 25', '', { signature: 'f(x)' })).rejects.toThrow('could mean f([5]) or f(5)');
  });

  test('a misspelt call of the only test function is refused', async () => {
    await expect(check('const testAdd = () => assert(add(1, 2))\ntestadd()', RIGHT)).rejects.toThrow(
      /testadd is not/,
    );
  });

  test("an error in the test's own code is shown as the test's", async () => {
    expect(lines(await check('assert(add(1, 2).x.y)', RIGHT))[0]).toMatch(
      /^add\(1, 2\) returned 3, and then the test assert\(add\(1, 2\).x.y\) threw TypeError/,
    );
  });
});
