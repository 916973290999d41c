import { expect, test } from 'vitest';
import { splitThinking } from './reply-text.ts';

test.each([
  ['Paris', '', 'Paris'],
  ['<think>\nLyon?\n</think>\n\nParis', 'Lyon?', 'Paris'],
  ['<Thinking>Lyon?</Thinking>Paris', 'Lyon?', 'Paris'],
  ['Lyon?</think>Paris', 'Lyon?', 'Paris'],
  ['Lyon?</think>', 'Lyon?', ''],
  ['<think>Lyon, or', 'Lyon, or', ''],
  ['<think>Lyon?</think>Paris<think>Or Nice', 'Lyon?\nOr Nice', 'Paris'],
  ['Well. <think>Lyon?</think>Paris', 'Lyon?', 'Paris'],
  ['Paris<think>Or Lyon?</think>\n', 'Or Lyon?', 'Paris'],
])('%j thinks %j and answers %j', (reply, thinking, answer) => {
  expect(splitThinking(reply)).toEqual({ thinking, answer });
});
