import { expect, test } from 'vitest';
import { solve } from '../solve.ts';
import { PromptedResponder } from './prompted.ts';
import { THINKING_TOKENS } from './thinking.ts';

const HAND = { task: 'game24', problem: '4 6', taskOptions: { count: 2 }, method: 'direct' };

async function search(reply, request = {}, thinking = true) {
  const asked = [];
  const text = async (one) => {
    asked.push(one);
    const usage = { generatedTokens: Math.min(700, one.maxTokens), promptTokens: 9, computedPromptTokens: 9 };
    return { cutOff: false, usage, ...reply };
  };
  const thinker = (tree, wording) => new PromptedResponder(text, tree, wording, { thinking });
  const model = { description: { kind: 'custom', name: 'thinker' }, concurrency: 1, thinker };
  return { asked, run: await solve({ ...HAND, model, ...request }) };
}

test('thinking is off unless asked for', async () => {
  const { asked } = await search({ text: 'Answer: 4 * 6' }, {}, false);
  expect([asked[0].think, asked[0].maxTokens]).toEqual([undefined, 500]);
});

test('it is logged and charged, and neither read as the answer nor ended by a stop string', async () => {
  const text = 'Answer: 4 + 6\nNo.\n</think>\n\nAnswer: 4 * 6\nAnswer: 4 - 6';
  const { asked, run } = await search({ text }, { prompts: { direct: { stop: ['\n'] } } });
  expect(asked[0]).toMatchObject({ think: true, stop: undefined, maxTokens: 500 + THINKING_TOKENS });
  expect(run).toMatchObject({ answer: '4 * 6', spent: { generatedTokens: 700 } });
  expect(run.events.find(({ calls }) => calls?.length).calls[0].reply).toMatch(/^<think>\nAnswer: 4 \+ 6/);
});

test('thinking that the budget cuts short gives no answer, even if it holds the right one', async () => {
  const { run } = await search(
    { text: 'Answer: 4 * 6\nBut', cutOff: true },
    { budget: { generatedTokens: 90 } },
  );
  expect(run).toMatchObject({ status: 'not-found', spent: { generatedTokens: 90 } });
});

test('a choice among legal steps comes without thinking', async () => {
  const { asked, run } = await search({ text: '4 * 6' }, { method: 'best-first' });
  expect([run.status, asked[0].think]).toEqual(['verified', undefined]);
});
