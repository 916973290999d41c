import { describe, expect, test } from 'vitest';
import { nodesOf, scriptedModel, verdict } from '../../../tests/support/scripted-model.ts';
import { checkAnswer, solve } from '../../index.ts';
import { readOpenAnswer } from './answer.ts';
import { open } from './task.ts';

const checkOf = (check, answer = 'yes', options = {}) =>
  open.createWorld('Well?', { check, ...options }).check({ answer });

describe('a check function', () => {
  test.each([
    '(answer, question) => answer === "yes" && question === "Well?"; // done',
    'function check(answer) { return answer === "yes" }',
    'function (answer) { return answer === "yes" };',
    'function isYes(answer) { return answer === "yes" }',
    'const same = (a, b) => a === b\nconst check = (answer) => same(answer, "yes")',
    'const wanted = "yes"\nanswer => answer === wanted',
  ])('may be written as %j', async (check) => {
    expect([(await checkOf(check)).status, (await checkOf(check, 'no')).status]).toEqual(['pass', 'fail']);
  });

  test.each([
    ['1', { status: 'pass', score: 1 }],
    ['0.25', { status: 'fail', score: 0.25, feedback: expect.stringContaining('0.25') }],
    ['({ pass: true, score: 0.8 })', { status: 'pass', score: 1 }],
    ['({ score: 0.5, feedback: "Shorter." })', { status: 'fail', score: 0.5, feedback: 'Shorter.' }],
    [
      '{ throw new Error("no JSON") }',
      { status: 'fail', score: 0, feedback: expect.stringContaining('no JSON') },
    ],
  ])('may give %s', async (body, expected) => expect(await checkOf(`() => ${body}`)).toEqual(expected));

  test('that never ends fails only that answer', async () => {
    const check = '(answer) => { while (answer === "loop"); return true }';
    expect(await checkOf(check, 'loop', { seconds: 0.2 })).toMatchObject({
      status: 'fail',
      feedback: expect.stringContaining('did not finish'),
    });
    expect((await checkOf(check)).status).toBe('pass');
  });

  test('gets the answer as data', async () => {
    const answer = '"); `${1}` \\ \u2028 */ (\'';
    expect((await checkOf('(answer) => ({ pass: false, feedback: answer })', answer)).feedback).toBe(answer);
  });

  test.each([
    ['(answer) => {\n  return answer ===\n}', /check function has a syntax error: .*line 3/],
    ['answer.length < 5', /check function is not a function/],
    ['function a() {}\nfunction b() {}', /Name it check/],
    ['async () => true', /cannot be async/],
  ])('written as %j is refused before the run', async (check, message) => {
    const model = scriptedModel(() => 'yes');
    await expect(solve({ task: 'open', problem: 'Well?', taskOptions: { check }, model })).rejects.toThrow(
      message,
    );
    expect(model.requests).toEqual([]);
  });

  test.each([
    ['() => {}', /check function returned "undefined"/],
    ['() => 7', /returned "7"/],
    ['() => NaN', /returned "NaN"/],
    ['() => "false"', /returned "false"/],
    ['() => ({ ok: true })', /returned "\{"ok":true\}"/],
    ['const limit = missing\nconst check = () => true', /check function is broken: .*missing/],
  ])('written as %j fails the run by name', async (check, message) => {
    const run = await solve({
      task: 'open',
      problem: 'Well?',
      taskOptions: { check },
      model: scriptedModel(() => 'yes'),
    });
    expect([run.status, run.error]).toEqual(['failed', expect.stringMatching(message)]);
  });
});

test('the check’s feedback leads to a verified answer', async () => {
  const run = await solve({
    ...{ task: 'open', problem: 'Greet me.', method: 'deeper' },
    taskOptions: { check: '(answer) => ({ pass: answer === "HI", feedback: "Use capitals." })' },
    model: scriptedModel((question) => (question.includes('Use capitals.') ? 'HI' : 'hi')),
  });
  expect([run.status, run.answer, run.spent.steps]).toEqual(['verified', 'HI', 2]);
});

test('with no function, verdicts on the criteria pick an unverified answer', async () => {
  let drafts = 0;
  const model = scriptedModel((question, { readFirstToken }) =>
    readFirstToken ? verdict(question.endsWith('draft 3') ? 0.9 : 0.2) : `draft ${++drafts}`,
  );
  const run = await solve({
    task: 'open',
    problem: 'Name it.',
    taskOptions: { criteria: 'It rhymes.' },
    method: 'wider',
    model,
  });
  expect([run.status, run.answer, nodesOf(run).length]).toEqual(['unverified', 'draft 3', 9]);
  for (const { messages } of model.requests) expect(messages.at(-1).content).toContain('It rhymes.');
});

test.each([
  ['<think>Lyon?</think>\nParis', 'Paris'],
  ['<think>Lyon, or', ''],
  ['**Answer:** Paris', 'Paris'],
  ['```json\n{"a": 1}\n```', '{"a": 1}'],
  ['```\na\n```\nor\n```\nb\n```', '```\na\n```\nor\n```\nb\n```'],
])('the reply %j gives the answer %j', (reply, answer) => expect(readOpenAnswer(reply)).toBe(answer));

test('an expected answer grades, and without one or a check nothing does', async () => {
  const correct = async (reply) =>
    (await checkAnswer('open', { text: 'France?', reference: 'Paris' }, reply)).correct;
  expect(await Promise.all(['**paris.**', 'Let me see.\nAnswer: Paris', 'Not Paris'].map(correct))).toEqual([
    true,
    true,
    false,
  ]);
  expect(await checkAnswer('open', 'France?', 'Paris')).toMatchObject({ correct: false, ungraded: true });
});

test.each([
  'export default function check(answer) { return answer === "hi" }',
  'module.exports = (answer) => answer === "hi"',
  '```js\n(answer) => answer === "hi"\n```',
  '// A greeting.\nfunction (answer) { return answer === "hi" }',
  '(answer) => { console.log(answer); return answer === "hi" }',
])('takes the check %j as it was pasted', async (check) => {
  expect(await checkAnswer('open', 'Greet me.', 'hi', { taskOptions: { check } })).toEqual({ correct: true });
});
