import { expect, test } from 'vitest';
import { checkAnswer } from '../../check.ts';
import { joinFields } from '../fields.ts';
import { CODE_FIELDS } from './problem.ts';
import { codeTryout } from './tryout.ts';

const signature = 'function abs(n)';
const [RIGHT, WRONG] = ['function abs(n) { return Math.abs(n) }', 'function abs(n) { return n }'];
const textOf = (fields) => joinFields(CODE_FIELDS, fields);
const tried = (body, typed, header = 'function f(a, b)') =>
  codeTryout.run(header, `${header.split('\n').at(-1)} { ${body} }`, typed, {
    options: { seconds: body.startsWith('for') ? 0.2 : 10 },
  });

test.each([
  ['return a + b', '1, 2', 'f(1, 2)', '3'],
  ['return a + b', ' f("a", "b"); ', 'f("a", "b")', '"ab"'],
  ['return [a, { b }]', '', 'f()', '[undefined, {b: undefined}]'],
  ['return a.reverse()', '[1, 2]', 'f([1, 2])', '[2, 1]'],
  ['return a + 1', 'f(f(1))', 'f(f(1))', '3'],
  ['return (c) => a + c', 'f(1)(2)', 'f(1)(2)', '3'],
  ['return Promise.resolve(a)', '7', 'f(7)', '7'],
  ['return "x".repeat(a)', '300', 'f(300)', `"${'x'.repeat(300)}"`],
])('runs { %s } on %j', async (body, typed, input, result) => {
  expect(await tried(body, typed)).toEqual({ input, result });
});

test('an input may use the helpers', async () => {
  const trial = await tried('return a.n', 'box(4)', 'const box = (n) => ({ n });\nfunction f(a)');
  expect(trial.result).toBe('4');
});

test.each([
  ['throw new RangeError("no")', /threw RangeError: no/],
  ['for (;;);', /endless loop/],
  ['return new Promise(() => {})', /never settles/],
  ['return (', /does not parse/],
])('says why { %s } gives no result', async (body, reason) => {
  expect(await tried(body, '1')).toMatchObject({ failed: true, result: expect.stringMatching(reason) });
});

test.each(['hello', 'two words', '1) // ', '1), f(2', '"open'])('refuses the input %j', async (typed) => {
  await expect(tried('return a', typed)).rejects.toThrow(/Put text in quotes/);
});

const STYLES = [
  '',
  'abs(1) => 1',
  '1 -> 1,\n2 → 2,',
  '(1) => 1',
  '[\n  { "input": 1, "output": 1 }\n]',
  'abs(1) === 1 // so far',
  'console.assert(abs(1) === 1)',
  "import assert from 'node:assert';\nimport { abs } from './abs.js';\nassert.equal(abs(1), 1)",
  "describe('abs', () => {\n  it('keeps 1', async () => assert.equal(await abs(1), 1));\n})",
  'function assert(ok) { if (!ok) throw new Error() }\nassert(abs(1) === 1)',
  'const check = () => { console.assert(abs(1) === 1) }\ncheck()\ntestAbs()',
  '```js\nabs(1) => 1\n```',
];

test.each(STYLES)('a test joins %j, and tells right from wrong', async (tests) => {
  const before = textOf({ signature, tests });
  const fields = codeTryout.withTest({ signature, tests }, 'abs(-2)', '2');
  const after = textOf(fields);
  expect(fields.tests).toContain(tests);
  expect([before, after].map((text) => codeTryout.hasTest(text, 'abs( -2 )'))).toEqual([false, true]);
  expect(await checkAnswer('code', after, RIGHT)).toEqual({ correct: true });
  expect((await checkAnswer('code', after, WRONG)).reason).toContain('abs(-2) returned -2, expected 2');
});

test.each(STYLES)('a test that it throws joins %j', async (tests) => {
  const after = textOf(codeTryout.withTest({ signature, tests }, 'abs(null)', 'throws'));
  expect(codeTryout.hasTest(after, 'abs(null)')).toBe(true);
  expect((await checkAnswer('code', after, 'return n.valueOf()')).correct).toBe(true);
  expect((await checkAnswer('code', after, WRONG)).correct).toBe(false);
});

test('an async function is expected to reject', async () => {
  const after = textOf(
    codeTryout.withTest({ signature: `async ${signature}`, tests: '' }, 'abs(null)', 'throws'),
  );
  expect((await checkAnswer('code', after, 'return n.valueOf()')).correct).toBe(true);
  expect((await checkAnswer('code', after, 'return n')).correct).toBe(false);
});

test.each([
  ['abs(2)', '', /Type the right result/],
  ['abs(2)', 'two', /two is not defined. Put text in quotes/],
  ['abs(2)', '1, 2', /not a JavaScript value/],
  ['abs(1)', '5', /has a test already/],
])('refuses to test that %s gives %j', (input, expected, reason) => {
  const fields = { signature, tests: 'assert.equal(abs(1), 1)' };
  expect(() => codeTryout.withTest(fields, input, expected)).toThrow(reason);
});
