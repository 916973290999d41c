// Replies as small models write them, and problems as people type them.
import { expect, test } from 'vitest';
import { checkAnswer } from '../../check.ts';
import { prepareAnswer } from './answer.ts';
import { readCodeProblem } from './problem.ts';
import { code } from './task.ts';

const ADD = 'Add.\nfunction add(a, b)\nadd(1, 2) => 3';
const RIGHT = 'function add(a, b) {\n  return a + b;\n}';
const TYPED = 'function add(a: number, b: number): number {\n  return a + b;\n}';
const fenced = (...blocks) => blocks.map((block) => `\`\`\`js\n${block}\n\`\`\``).join('\nAnd:\n');

test.each([
  fenced(TYPED),
  `Sure:\n${TYPED}\nThat is all.`,
  'Here is the body:\n  return a + b;',
  'Use `function add(a, b) { return a + b; }` for it.',
  'Here it is: function add(a, b) { return a + b; }',
  `\`\`\`js ${RIGHT}\n\`\`\``,
  'Sure:\nconst add = (a, b) => a + b\nThat is all.',
  `function add takes two numbers.\n${RIGHT}`,
  fenced('function add(a, b) { return sum(a, b) }', 'function sum(a, b) { return a + b }'),
  fenced('const ONE = 1;', 'function add(a, b) { return ONE * (a + b) }'),
  fenced(RIGHT, 'function add(a, b) {\n  // ...\n}'),
  fenced(RIGHT, 'const a = add(1, 2);\nwhile (true);'),
  fenced('npm install nothing', 'return a + b'),
])('reads the reply %j', async (reply) => {
  expect(await checkAnswer('code', ADD, reply)).toEqual({ correct: true });
});

test('a renamed function fails, and the feedback gives the name', async () => {
  expect((await checkAnswer('code', ADD, RIGHT.replace('add', 'sum'))).reason).toMatch(/function add\b/);
});

test('a typed signature takes a body alone, and a list of arguments', async () => {
  const problem = 'function add(a: number | string, b: Array<number>, c?: number)\n[1, 2] => 3';
  expect(await checkAnswer('code', problem, 'return a + b')).toEqual({ correct: true });
});

test.each(['- half(4) => 2', 'typeof half(4) => "number"', 'half(4) + 1 => 3', '-half(4) => -2'])(
  '%j calls the function once',
  async (line) => {
    const grade = await checkAnswer('code', `function half(n)\n${line}`, 'return n / 2');
    expect(grade).toEqual({ correct: true });
  },
);

test.each([
  'Add (carefully)\nadd(a, b)\nadd(1, 2) => 3',
  'Add (carefully)\nSignature: `function add(a, b)`\nTests: add(1, 2) => 3',
  'Add (carefully)\nfunction add(a, b)\n\nExamples:\nadd(1, 2) => 3',
  'Add (carefully)\nfunction add(a, b)\n**Test cases:**\nadd(1, 2) => 3',
])('reads the problem %j', (text) => {
  expect(readCodeProblem(text)).toEqual({ ...readCodeProblem(ADD), description: 'Add (carefully)' });
});

test('large sets are compared within the time limit', async () => {
  const problem = 'function f(n)\nf(3000) => new Set(Array(3000).keys())';
  const reply = 'const f = (n) => new Set([...Array(n).keys()].reverse())';
  expect(await checkAnswer('code', problem, reply, { taskOptions: { seconds: 2 } })).toEqual({
    correct: true,
  });
});

// Quadratic reading takes minutes on these, and so passes the test's time limit.
test.each([
  ['lines that parse', `${'word\n'.repeat(19_000)}${ADD}`],
  ['blank lines', `a${'\n'.repeat(95_000)}${ADD}`],
  ['open brackets', `${'f(\n'.repeat(30_000)}add(a, b)`],
  ['spaces after a colon', `f(a):${' '.repeat(95_000)}=\n${ADD}`],
  ['open comments', `${'/*\n'.repeat(30_000)}${ADD}`],
  ['spaces', `${ADD}\nassert(add(1,${' '.repeat(95_000)}2))`],
])('reads a long problem of %s', (_kind, text) => {
  expect(code.createWorld(text, {}).problem).toContain('function add(a, b) {');
});

test('reads an answer with a long chain of names, and drops only the examples', () => {
  const chain = (name) =>
    Array.from({ length: 10_000 }, (_, at) => `var ${name}${at + 1} = ${name}${at};`).join('');
  const { code: kept } = prepareAnswer(
    `${chain('a')}function f() { return a10000 }var b0 = f();${chain('b')}`,
    'f',
  );
  expect([kept.includes('var a1 ='), kept.includes('var b')]).toEqual([true, false]);
});

test('a test too deep to walk is refused', () => {
  expect(() => code.createWorld(`${ADD}\nassert(add(1, 2)${'.a'.repeat(40_000)})`, {})).toThrow(/too deeply/);
});
