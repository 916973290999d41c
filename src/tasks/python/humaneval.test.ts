import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkAnswer } from '../../check.ts';
import { parseProblems } from '../../problems/parse.ts';
import { python } from './task.ts';

const folder = process.env.GAME24_DATA;

describe.runIf(folder)('the HumanEvalPack rows in GAME24_DATA', () => {
  const file = () => readFileSync(`${folder}/humanevalpack-python-dev.jsonl`, 'utf8');
  const problems = (repair = false) =>
    parseProblems('python', file(), { solutions: true, taskOptions: { repair } });

  test('all 82 canonical solutions pass their hidden tests, and fail no visible one', async () => {
    const faults = [];
    for (const problem of problems()) {
      const hidden = await checkAnswer('python', problem, problem.solution);
      const visible = await checkAnswer('python', problem.text, problem.solution);
      if (!hidden.correct || !(visible.correct || visible.ungraded))
        faults.push([problem.id, hidden, visible]);
    }
    expect(problems()).toHaveLength(82);
    expect(faults).toEqual([]);
  }, 180_000);

  test('all 82 buggy solutions load as repairs, and fail', async () => {
    const grades = [];
    for (const problem of problems(true)) {
      const { answer } = python.createWorld(problem.text, {}).original.state;
      // Some never end.
      const grade = await checkAnswer('python', problem, answer, { taskOptions: { seconds: 1 } });
      grades.push(grade.correct || grade.ungraded ? problem.id : 'failed');
    }
    expect(grades).toEqual(Array(82).fill('failed'));
  }, 180_000);
});
