import { describe, expect, test } from 'vitest';
import { replies } from '../../tests/fixtures/real-replies.json';
import { nodesOf, scriptedModel } from '../../tests/support/scripted-model.ts';
import { solve } from '../solve.ts';
import { tryParse } from './javascript-syntax.ts';

async function answerIn({ task, problem, reply, cutOff }, method) {
  const model = scriptedModel(() => ({ text: reply, cutOff }));
  const run = await solve({ task, problem, model, method, options: { maxTokens: 2000 } });
  return nodesOf(run)[run.best]?.answer ?? null;
}

describe.each(['cot', 'direct'])("under %s, a real model's reply", (method) => {
  const numbered = replies.map((recorded, index) => ({ ...recorded, index }));

  test.each(numbered.filter(({ task }) => task !== 'code'))('$index gives $expected', async (recorded) => {
    expect(await answerIn(recorded, method)).toBe(recorded.expected);
  });

  test.each(numbered.filter(({ task }) => task === 'code'))(
    '$index gives code that parses, if it is whole',
    async (recorded) => {
      const answer = await answerIn(recorded, method);
      const whole = answer !== null && tryParse(answer) ? answer : null;
      expect(whole).toEqual(recorded.expected && expect.stringContaining(`${recorded.expected}\n}`));
    },
  );
});
