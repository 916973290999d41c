import { expect, test } from 'vitest';
import { customModel, exportRun, importRun, solve, startRun } from '../../index.ts';
import { direct } from '../../methods/direct.ts';
import { oneAttempt } from '../../methods/shared/one-attempt.ts';

const HAND = { task: 'game24', problem: '4 6', taskOptions: { count: 2 } };
const THREE = { task: 'game24', problem: '2 3 4', taskOptions: { count: 3 }, budget: { steps: 4 } };

function listening(reply, options) {
  const asked = [];
  const generate = async (request) => (asked.push(request), reply(request));
  return { asked, model: customModel({ name: 'mine', generate, ...options }) };
}

test('a function that gives a string is a model, and its run names it', async () => {
  const { asked, model } = listening(() => '4 * 6');
  const run = await solve({ ...HAND, model });
  expect(importRun(exportRun(run))).toMatchObject({
    status: 'verified',
    settings: { model: { kind: 'custom', name: 'mine' } },
    notes: [expect.stringContaining('estimated')],
  });
  expect(Object.keys(asked[0]).sort()).toEqual([
    'maxTokens',
    'messages',
    'seed',
    'signal',
    'stop',
    'temperature',
  ]);
  expect(asked[0].messages.at(-1).content).toMatch(/Reply with one of: .*4 \* 6/);
});

test('the steps of a chain are listed too', async () => {
  const { asked, model } = listening(() => '4 * 6');
  await solve({ ...HAND, method: 'cot', options: { constrained: true }, model });
  expect(asked[0].messages.at(-1).content).toMatch(/Reply with one of: .*4 \* 6/);
});

test('one that honours choices is given them, and its usage and chances are used', async () => {
  const firstTokens = [0.8, 0.2].map((chance, at) => ({
    token: ['Yes', 'No'][at],
    logprob: Math.log(chance),
  }));
  const usage = { promptTokens: 10, generatedTokens: 1 };
  const { asked, model } = listening(
    ({ choices, readFirstToken }) => ({ text: choices[0], usage, ...(readFirstToken && { firstTokens }) }),
    { honoursChoices: true },
  );
  const run = await solve({ ...THREE, method: 'best-first', model });
  expect(asked[0].messages.at(-1).content).not.toContain('Reply with one of');
  expect(run).toMatchObject({ notes: [], spent: { promptTokens: 10 * asked.length } });
  expect(run.events.find(({ work }) => work?.kind === 'value').result.value).toBeCloseTo(0.8);
});

test('a reply ends at its stop string, though the function wrote on and changed its messages', async () => {
  const { model } = listening(({ messages }) => {
    messages[0].content = 'changed';
    return 'Answer: 4 * 6 END 4 + 6';
  });
  const run = await solve({ ...HAND, method: 'direct', prompts: { direct: { stop: ['END'] } }, model });
  expect(run.answer).toBe('4 * 6');
  expect(JSON.stringify(run)).not.toContain('changed');
});

test.each([
  [() => undefined, /must resolve to a string/],
  [() => ({ text: '', usage: { promptTokens: 1 } }), /usage.generatedTokens/],
  [() => Promise.reject(new Error('Out of credit.')), /Out of credit/],
])('a fault in the function fails the run with its cause', async (reply, error) => {
  const run = await solve({ ...HAND, model: listening(reply).model });
  expect(run).toMatchObject({ status: 'failed', error: expect.stringMatching(error) });
});

test('Stop reaches the function, and ends a run that it leaves waiting', async () => {
  const { asked, model } = listening(() => new Promise(() => undefined));
  const handle = startRun({ ...HAND, model });
  await expect.poll(() => asked).toHaveLength(1);
  handle.stop();
  expect([(await handle.result).status, asked[0].signal.aborted]).toEqual(['cancelled', true]);
});

test.each([
  [{ name: ' ' }, /name/],
  [{ generate: 'text' }, /must be a function/],
  [{ concurrency: 0 }, /concurrency/],
])('%j is refused', (options, message) => {
  expect(() => customModel({ name: 'mine', generate: async () => '', ...options })).toThrow(message);
});

test('work goes to the model of the role that it names', async () => {
  const [writer, judge] = [listening(() => 'Answer: 4 + 6'), listening(() => 'Answer: 4 * 6')];
  const start = ({ tree }) =>
    oneAttempt({ kind: 'direct', role: 'evaluator', node: tree.root, temperature: 0, maxTokens: 20 });
  const method = { ...direct, id: 'ask-the-evaluator', start };
  const run = await solve({ ...HAND, method, model: writer.model, evaluator: judge.model });
  expect([run.answer, writer.asked]).toEqual(['4 * 6', []]);
});
