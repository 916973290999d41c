import { expect, test } from 'vitest';
import { nodesOf, repliesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { solve } from '../index.ts';
import { labelProbabilities } from './text-model.ts';
import { readValueWord } from './values.ts';

const freeSearch = (respond, options = {}) =>
  solve({
    task: 'game24',
    problem: '1 8 16 17',
    model: scriptedModel(respond),
    options: { preset: 'paper', ...options },
  });
const isVerdict = ({ messages }) => messages[0].content.startsWith('Judge');

test.each([
  ['4 * 6 = 24\nsure', 'sure'],
  ['So it is **Likely**.\n\n', 'likely'],
  ['sure\nimpossible', 'impossible'],
  ['unsure', undefined],
  ['I am not sure', undefined],
  ["That isn't very likely", undefined],
  ['not possible', undefined],
  ['I cannot say for sure', undefined],
  ['No product works, so impossible', 'impossible'],
  ['Sure, I can help with that!', undefined],
  ['sure, likely or impossible', undefined],
  ['', undefined],
])('the verdict in %j is %s', (reply, word) => expect(readValueWord(reply)).toBe(word));

test('label probabilities add up spellings and pieces, and ignore other tokens', () => {
  const chances = { Yes: 0.2, ' yes': 0.1, N: 0.1, Nope: 0.3, ' ': 0.3, No: 0 };
  const tokens = Object.entries(chances).map(([token, chance]) => ({ token, logprob: Math.log(chance) }));
  expect(labelProbabilities(tokens, ['Yes', 'No'])).toEqual({
    Yes: expect.closeTo(0.75),
    No: expect.closeTo(0.25),
  });
  expect(
    labelProbabilities(
      [
        { token: 'The', logprob: 0 },
        { token: 'n', logprob: -9 },
      ],
      ['Yes', 'No'],
    ),
  ).toBeUndefined();
});

test('an unreadable verdict is asked for once more, then scores 0 and is flagged', async () => {
  const run = await freeSearch((_, request) => (isVerdict(request) ? 'Hmm.' : '1 + 8 = 9'));
  expect(repliesOf(run, 'value')[0]).toMatchObject({
    result: { value: 0, unreadable: true },
    cost: { calls: 2 },
  });
});

test('a line that was cut off is rejected, though it looks like a legal step', async () => {
  const run = await freeSearch(() => ({ text: '1 + 17 = 18\n8 + 1', cutOff: true }));
  expect(nodesOf(run).slice(1, 3)).toMatchObject([
    { state: '8 16 18' },
    { text: '8 + 1', rejected: expect.stringMatching(/cut off/) },
  ]);
});

test('thinking is not read as steps', async () => {
  const run = await freeSearch(() => '<think>\n1 + 17 = 18\n</think>\n8 + 16 = 24');
  expect(nodesOf(run)[1].text).toBe('8 + 16 = 24');
});

test('a model that ignores the mask and repeats itself is shown the untried steps', async () => {
  const model = scriptedModel((question, { choices, readFirstToken }) =>
    readFirstToken
      ? 'Yes'
      : (/one of: ([^,]+)/.exec(question)?.[1] ?? (question.includes('1 5 5 5') ? '1 + 5' : choices[0])),
  );
  const run = await solve({ task: 'game24', problem: '1 5 5 5', model, budget: { steps: 2000 } });
  expect(nodesOf(run)[2].duplicateOf).toBe(1);
  expect(run.status).toBe('verified');
});
