import { expect, test } from 'vitest';
import { scriptedModel } from '../../../tests/support/scripted-model.ts';
import { checkAnswer } from '../../check.ts';
import { solve } from '../../solve.ts';
import { testWriter } from './suggest-tests.ts';
import { code } from './task.ts';

const TEXT = 'Double a number.\nfunction double(x)\ndouble(2) => 4';
const fenced = (body) => `\`\`\`js\nfunction double(x) { ${body} }\n\`\`\``;
/** Wrong until it is told so, and then right on the visible test only. */
const learner = () =>
  scriptedModel((question) => fenced(question.includes('expected 4') ? 'return x * x' : 'return x'));
const search = (problem, rest) =>
  solve({ task: 'code', problem, method: 'deeper', model: learner(), ...rest });

test('a failure feeds the next attempt', async () => {
  const model = learner();
  expect(await search(TEXT, { model })).toMatchObject({
    status: 'verified',
    answer: expect.stringContaining('x * x'),
  });
  expect(model.requests.at(-1).messages.at(-1).content).toContain('double(2) returned 2, expected 4');
});

test('hidden tests alone grade, and leave the search as it was', async () => {
  const problems = ['double(0) => 0', 'double(3) => 6'].map((reference) => ({ text: TEXT, reference }));
  const [easy, hard] = await Promise.all(problems.map((problem) => search(problem)));
  expect(hard.events).toEqual(easy.events);
  expect(await checkAnswer('code', problems[0], fenced('return x'))).toEqual({ correct: true });
  expect(await checkAnswer('code', problems[1], hard.answer)).toMatchObject({ correct: false });
  await expect(checkAnswer('code', { text: TEXT, reference: 'triple(1) => 3' }, hard.answer)).rejects.toThrow(
    /hidden tests.*triple is not defined/,
  );
});

test('with no tests, the answer is unverified', async () => {
  expect(await search('function double(x)', { method: 'direct' })).toMatchObject({ status: 'unverified' });
});

test('a broken test is refused before the model is asked', async () => {
  const model = learner();
  await expect(search(`${TEXT}\ndoble(1) => 2`, { model })).rejects.toThrow('line 2, "doble(1) => 2"');
  expect(model.requests).toEqual([]);
});

test('a sandbox that cannot start fails the run', async () => {
  const sandbox = { evaluate: () => Promise.reject(new Error('The sandbox could not start.')) };
  expect(await search(TEXT, { sandbox })).toMatchObject({ status: 'failed' });
});

test.each([
  'const squeeze = (text) => text.replace(/(.)\\1+/g, (run, first) => first + run.length)',
  'const chunk = (items, size) => (items.length ? [items.slice(0, size), ...chunk(items.slice(size), size)] : [])',
  'const clock = (s) => `${Math.floor(s / 60)}:${String(s % 60).padStart(2, "0")}`',
  'const initials = (name) => name.replace(/\\s*(\\S)\\S*\\s*/g, "$1.").toUpperCase()',
  'const longestClimb = (xs, run = 0) => Math.max(0, ...xs.map((x, i) => (run = x > xs[i - 1] ? run + 1 : 1)))',
])('an example is solved by %s', async (answer) => {
  const example = code.examples.find((text) => text.includes(`${answer.split(' ')[1]}(`));
  expect(await code.gradeAnswer(example, answer)).toEqual({ correct: true });
});

test('suggested tests are the valid and distinct lines of a reply', async () => {
  const reply = `<think>\ndouble(9) => 1\n</think>Here are tests:
\`\`\`js
double(1) => 2
double( 1 ) => 3
- \`double(-1) => -2\`
2. assert.equal(double(0), 0);
double(5) => double(5)
double(6) => twelve
double(7)
triple(1) => 3
double([8`;
  const run = await solve({
    task: testWriter,
    problem: `${TEXT} oops`,
    method: 'direct',
    model: scriptedModel(() => reply),
  });
  expect(run).toMatchObject({
    status: 'unverified',
    answer: 'double(1) => 2\ndouble(-1) => -2\nassert.equal(double(0), 0)',
  });
});
