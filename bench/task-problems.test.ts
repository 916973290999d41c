import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readRegexProblem } from '../src/tasks/regex/problem.ts';
import { loadTaskProblems } from './task-problems.ts';
import { failuresRemoved } from './task-report.ts';

function fileOf(rows) {
  const folder = mkdtempSync(join(tmpdir(), 'branchwork-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rows.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
  return join(folder, 'rows.jsonl');
}

test('no measured problem is a tuning problem, and the unsound ones are in neither set', () => {
  const file = fileOf(
    [30, 32, 34, 36, 38, 40].map((id) => ({
      task_id: `JavaScript/${id}`,
      prompt: `/* Gives ${id}. */\nconst f = () => {\n`,
      example_test: '',
      test: 'console.assert(f())',
    })),
  );
  const ids = (tuning) =>
    loadTaskProblems('code', file, tuning)
      .map(({ id }) => id.split('/')[1])
      .sort();
  expect([ids(true), ids(false)]).toEqual([['30'], ['34', '36', '40']]);
});

test('a third of the strings are held back from the search', () => {
  const file = fileOf([{ description: 'Digits.', match: [...'123456'], reject: [...'abc'] }]);
  const [{ text, reference }] = loadTaskProblems('regex', file, true);
  expect(readRegexProblem(text)).toMatchObject({ match: [...'1245'], reject: [...'ab'] });
  expect(readRegexProblem(reference)).toMatchObject({ match: [...'36'], reject: ['c'] });
});

test('failures removed are net of the successes lost', () => {
  const cell = (marks) => ({
    trials: [...marks].map((mark) => [{ solved: mark === '1' }]),
    solved: { value: marks.replaceAll('0', '').length / marks.length },
  });
  expect(failuresRemoved(cell('011100'), cell('110000'))).toMatch(/^25% /);
});
