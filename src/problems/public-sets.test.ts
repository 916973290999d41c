// The public problem sets are not part of this repository. docs/internals/shipping.md lists them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readCodeProblem } from '../tasks/code/problem.ts';
import { readRegexProblem } from '../tasks/regex/problem.ts';
import { parseProblems } from './parse.ts';

const folder = process.env.GAME24_DATA;

function load(task, name) {
  const file = readFileSync(join(folder, name), 'utf8');
  const [items, lines] = [parseProblems(task, file), file.trim().split('\n')];
  expect(items).toHaveLength(lines.length);
  return items.map((item, index) => [item, JSON.parse(lines[index])]);
}

describe.runIf(folder)('the problem sets in GAME24_DATA', () => {
  test('Game of 24', () => {
    const ranked = parseProblems('game24', readFileSync(join(folder, 'game24.csv'), 'utf8'));
    expect(ranked.map(({ id }) => Number(id))).toEqual(Array.from({ length: 1362 }, (_, index) => index + 1));
    for (const [item, row] of load('game24', 'game24-answers.jsonl'))
      expect(item).toEqual({ text: row.puzzle });
  });

  test('GSM8K, as JSONL and as plain lines', () => {
    const rows = load('word', 'gsm8k-dev.jsonl');
    for (const [item, { question, answer }] of rows)
      expect(item).toEqual({ text: question.trim(), reference: answer.split('#### ')[1] });
    const questions = rows.map(([{ text }]) => ({ text }));
    for (const question of questions) expect(parseProblems('word', question.text)).toEqual([question]);
    expect(parseProblems('word', questions.map(({ text }) => text).join('\n'))).toEqual(questions);
  });

  test('HumanEval-X', () => {
    for (const [{ id, text, reference }, row] of load('code', 'humaneval-js-dev.jsonl')) {
      expect([id, readCodeProblem(text).tests, reference]).toEqual([
        row.task_id,
        row.example_test.trim(),
        row.test.trim(),
      ]);
    }
  });

  test('StructuredRegex', () => {
    for (const [{ text, ...rest }, { id, description, match, reject }] of load('regex', 'regex-dev.jsonl')) {
      expect(rest).toEqual({ id });
      expect(readRegexProblem(text)).toEqual({
        description: description.trim(),
        match: [...new Set(match)],
        reject: [...new Set(reject)],
      });
    }
  });
});
