import { expect, test } from 'vitest';
import { scriptedModel } from '../../tests/support/scripted-model.ts';
import { solve } from '../solve.ts';
import { withoutThinking } from './reply-text.ts';

test.each([
  ['<Thinking>Lyon?</Thinking>Paris', 'Paris'],
  ['Lyon?</think>Paris', 'Paris'],
  ['<think>Lyon, or', ''],
  ['<think>Lyon?</think>Paris<think>Or Nice', 'Paris'],
])('%j answers %j', (reply, answer) => {
  expect(withoutThinking(reply)).toBe(answer);
});

test.each([
  ['game24', '4 9 10 13', 'Answer: (13-9)*(10-4)\n<think>Let me check.</think>\nDone.'],
  ['code', 'function f(s)\nTests:\nf("a") => "a"', 'function f(s) { return s.replace("</think>", ""); }'],
])('a search of %s keeps an answer that comes before a thinking tag', async (task, problem, reply) => {
  const run = await solve({ task, problem, method: 'direct', model: scriptedModel(() => reply) });
  expect(run.status).toBe('verified');
});
