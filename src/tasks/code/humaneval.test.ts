import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkAnswer } from '../../check.ts';
import { fromSource, readCodeProblem, writeCodeProblem } from './problem.ts';

const folder = process.env.GAME24_DATA;

describe.runIf(folder)('the HumanEval-X rows in GAME24_DATA', () => {
  const rows = () =>
    readFileSync(`${folder}/humaneval-js-dev.jsonl`, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  /** The numbers of the problems whose reply is graded wrong. */
  async function failing(replyOf, { hidden }) {
    const failed = [];
    for (const row of rows()) {
      const text = writeCodeProblem(fromSource(row.prompt, row.example_test));
      const grade = await checkAnswer('code', hidden ? { text, reference: row.test } : text, replyOf(row));
      if (!grade.correct && !grade.ungraded) failed.push(Number(row.task_id.split('/')[1]));
    }
    return failed;
  }
  const canonical = (row) => row.prompt + row.canonical_solution;

  test('every row splits the same, labelled or not', () => {
    for (const row of rows()) {
      const problem = fromSource(row.prompt, row.example_test);
      expect(row.prompt.trim().endsWith(problem.signature), row.task_id).toBe(true);
      expect(problem.tests).toBe(row.example_test.trim());
      expect(readCodeProblem(row.prompt + row.example_test)).toEqual(problem);
      expect(readCodeProblem(writeCodeProblem(problem))).toEqual(problem);
    }
  });

  // The solution of 112 is wrong. That of 162 needs a package, so it gets no verdict.
  test.each([true, false])('the 80 sound canonical solutions pass (hidden tests: %s)', async (hidden) => {
    expect(await failing(canonical, { hidden })).toEqual([112]);
  });

  test('every emptied solution fails', async () => {
    expect(await failing((row) => `${row.prompt}}`, { hidden: true })).toHaveLength(82);
  });
});
