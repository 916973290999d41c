// GPT-4's logged replies (Yao et al. 2023) are not part of this repository. docs/internals/shipping.md has their format.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkAnswer, checkStep } from '../../check.ts';

const folder = process.env.GAME24_DATA;
const rowsOf = (name) =>
  readFileSync(join(folder, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.runIf(folder)('the labelled rows in GAME24_DATA', () => {
  test('answers', async () => {
    for (const { puzzle, output, correct } of rowsOf('game24-answers.jsonl')) {
      expect((await checkAnswer('game24', puzzle, output)).correct, output).toBe(correct);
    }
  });

  test('steps, and the kind of each fault', () => {
    for (const { state, line, valid, reason } of rowsOf('game24-steps.jsonl')) {
      const found = checkStep('game24', state, line);
      expect([found.valid, found.reason?.split(':')[0]], line).toEqual([valid, reason]);
    }
  });
});
