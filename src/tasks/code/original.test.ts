import { expect, test } from 'vitest';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../check.ts';
import { parseProblems } from '../../problems/parse.ts';
import { solve } from '../../solve.ts';
import { CODE_EXAMPLES } from './examples.ts';
import { readCodeProblem, writeCodeProblem } from './problem.ts';
import { readCode } from './reply.ts';

const TESTS = 'f(1) => 2';
const F = 'function f(a) {\n  return twice(a) + ONE;\n}';
const [TWICE, ONE] = ['function twice(a) {\n  return 2 * a;\n}', 'const ONE = 1;'];
const inTurn = (...replies) => scriptedModel(() => `It is so.\n\`\`\`js\n${replies.shift()}\n\`\`\``);

function read(source) {
  const problem = readCodeProblem(`Do it.\nSignature:\n${source}\nTests:\n${TESTS}`);
  expect(readCodeProblem(`Do it.\n${source}\n${TESTS}`)).toEqual(problem);
  expect(readCodeProblem(writeCodeProblem(problem))).toEqual(problem);
  return problem;
}

test.each([
  'function f(a) {\n  // TODO: round it\n  return a;\n}',
  'const f = (a) => {\n  return a + 2;\n};',
  'const f = a => a + 2',
  'const f = (a: number): number =>\n  [a]\n    .map((b) => b + 2)\n    .at(0)!;',
  'async function f(a) {\n  assert(a > 0);\n  return f(a - 1);\n}',
  'function f(a) {\n  return a +* 2;\n}',
  'function f(a) {\n  if (a) {\n    return a;\n}',
])('keeps the body of %j', (original) => {
  expect(read(`export ${original}`)).toMatchObject({ name: 'f', original, helpers: '', tests: TESTS });
});

test.each([
  '',
  '// TODO',
  'TODO',
  '...',
  'return;',
  '/* Your code here. */ return [];',
  'return "";',
  'throw new Error("Not implemented");',
])('takes the body %j for none', (body) => {
  expect(read(`function f(a) {\n  ${body}\n}`).original).toBeUndefined();
});

test.each([
  [`${TWICE}\n${ONE}\n${F}`, `${TWICE}\n${ONE}`],
  [`${F}\n${TWICE}\n${ONE}`, `${TWICE}\n${ONE}`],
  [`${ONE}\n${F}\n${TWICE}\nmodule.exports = { f };`, `${ONE}\n\n${TWICE}`],
  [`${ONE}\nconst twice = () => {};\n${F}\nexport default f;`, `${ONE}\nconst twice = () => {};`],
])('helpers above and below the function stay (%#)', (source, helpers) => {
  expect(read(source)).toMatchObject({ name: 'f', original: F, helpers, tests: TESTS });
});

test.each([
  'function same(a, b) {\n  if (a !== b) throw new Error("no");\n}\nsame(f(1), 2);',
  'function verify() {\n  assert.equal(f(1), 2);\n}\nverify();',
  'export function again(a) {\n  return f(f(a));\n}\nf(1) => 2',
])('the function that the tests are about is the one to fix, above %j', async (below) => {
  const run = await solve({
    task: 'code',
    problem: `function f(a) {\n  return a;\n}\n${below}`,
    model: inTurn('const f = (a) => 2 * a;'),
  });
  expect(run).toMatchObject({ status: 'verified', answer: 'const f = (a) => 2 * a;', spent: { steps: 1 } });
});

test.each([
  ['export function f(a) {\n  return a;\n}', 'export function f(a) {\n  return 2 * a;\n}'],
  ['export default function f(a) {\n  return a;\n}', 'export default function f(a) {\n  return 2 * a;\n}'],
  ['export default function f(a) {\n  return a;\n}', 'const f = (a) => 2 * a;\n\nexport default f;'],
  [
    'export type N = number;\nexport class Box {}\n\nexport const f = (a: N) => a;',
    'export type N = number;\nexport class Box {}\n\nexport const f = (a: N) => new Box() && 2 * a;',
  ],
  [
    "import assert from 'node:assert';\n\nexport const f = (a) => a;",
    "import assert from 'node:assert';\n\nexport const f = (a) => assert.ok(a) ?? 2 * a;",
  ],
])('the fix of %j is exported as it was', async (source, answer) => {
  const problem = `${source}\n${TESTS}`;
  const reply = answer.replace(/^(?:import .*|export default f;|export (?:default )?)/gm, '');
  const run = await solve({ task: 'code', problem, model: inTurn(reply) });
  expect(run).toMatchObject({ status: 'verified', answer });
  expect(readCode(answer, readCodeProblem(problem))).toBe(answer);
});

test('overloads stay with their function', () => {
  const [overloads, original] = [
    'function f(a: 1): 2;\nfunction f(a: 2): 4;',
    'function f(a: number) {\n  return a;\n}',
  ];
  expect(read(`${overloads}\n${original}`)).toMatchObject({ helpers: overloads, original });
});

test('tests pasted below the function stay tests', () => {
  const tests = 'function testF() {\n  if (f(1) !== 2) throw new Error("no");\n}\ntestF();';
  expect(readCodeProblem(`${F}\n${TWICE}\n${tests}`)).toMatchObject({ original: F, helpers: TWICE, tests });
});

const DURATION = CODE_EXAMPLES.find((example) => example.includes('parseDuration'));
const BROKEN = readCodeProblem(DURATION).original;
const FIXED = BROKEN.replace('(\\d)', '(\\d+)');
const REWRITTEN = `function parseDuration(text) {
  const parts = [...text.matchAll(/(\\d+)([hms])/g)];
  return parts.reduce((sum, [, n, unit]) => sum + n * 60 ** 'smh'.indexOf(unit), 0);
}`;

test('direct shows the function and how it fails, and returns the fix', async () => {
  const model = inTurn(FIXED);
  const run = await solve({ task: 'code', problem: DURATION, method: 'direct', model });
  expect(run).toMatchObject({ status: 'verified', answer: FIXED, spent: { steps: 1 } });
  const { content } = model.requests[0].messages.at(-1);
  expect(content).toContain(BROKEN);
  expect(content).toContain('parseDuration("45s") returned 5, expected 45');
});

test('the smaller change is returned, though a rewrite passed first', async () => {
  const model = inTurn(BROKEN, REWRITTEN, FIXED);
  const run = await solve({ task: 'code', problem: DURATION, model, rivals: 1 });
  expect(model.requests[1].messages.at(-1).content).not.toContain('matchAll');
  expect(run.answer).toBe(FIXED);
});

test('the bug may be in a helper', async () => {
  const problem = `${F}\n${TWICE}\n${ONE}\n${TESTS}`;
  const run = await solve({ task: 'code', problem, model: inTurn(`const ONE = 0;\n${F}`) });
  expect(run).toMatchObject({ status: 'verified', answer: `${TWICE}\n\nconst ONE = 0;\n${F}` });
});

test('a class, or a helper that has tests of its own, is tested as the fix has rewritten it', async () => {
  const withStep = (step) =>
    `class Box {}\nconst g = (n) => n + ${step};\nfunction f(n) {\n  return n ? g(n) : new Box();\n}`;
  const grade = (tests) => checkAnswer('code', `${withStep(3)}\nTests:\n${tests}`, withStep(1));
  expect(await grade('g(1) => 2\nassert(f(0) instanceof Box)')).toEqual({ correct: true });
  expect((await grade('g(1) => 4\nf(1) => 2')).reason).toContain('g(1) was 2');
  expect((await grade('assert.equal(f(1), g(1))')).reason).toContain('expected 4');
});

test('a function that passes needs no rivals', async () => {
  const run = await solve({
    task: 'code',
    problem: DURATION.replace(BROKEN, FIXED),
    model: inTurn(),
    rivals: 3,
  });
  expect(run).toMatchObject({ status: 'verified', answer: FIXED, spent: { steps: 0 } });
});

test('of attempts that pass nothing, the closest is the one whose results come nearest', async () => {
  const returning = (value) => `function f(a) {\n  return ${value};\n}`;
  const replies = ['(', 'a.b.c', 'null', '"a b-c"', '"abc def"'].map(returning);
  const request = { task: 'code', problem: 'function f(a)\nf("a b c") => "a-b-c"', budget: { steps: 5 } };
  const run = await solve({ ...request, model: inTurn(...replies) });
  expect(run.events.find(({ node }) => node?.id === run.best).node.answer).toBe(returning('"a b-c"'));
});

const ROW = {
  prompt: '/* Add one\n  to it.\n  */\nconst f = (a) => {\n',
  docstring: 'Add one\nto it.',
  buggy_solution: '  return a - 1;\n}\n',
  example_test: 'console.assert(f(1) === 2)',
  test: 'console.assert(f(2) === 3)',
};
const load = (row, repair) => parseProblems('code', JSON.stringify(row), { taskOptions: { repair } })[0];

test('a row is a repair only when that is asked for', () => {
  const parts = { description: 'Add one\nto it.', tests: ROW.example_test };
  const original = 'const f = (a) => {\n  return a - 1;\n}';
  expect(readCodeProblem(load(ROW, false).text)).toEqual({
    ...parts,
    name: 'f',
    helpers: '',
    signature: 'const f = (a) => {',
  });
  for (const row of [
    ROW,
    { ...ROW, buggy_solution: original },
    { ...ROW, prompt: undefined, buggy_solution: original },
  ]) {
    expect(readCodeProblem(load(row, true).text)).toMatchObject({ ...parts, original });
    expect(load(row, true).reference).toBe(ROW.test);
  }
  expect(() => load({ ...ROW, buggy_solution: undefined }, true)).toThrow('buggy_solution');
});
