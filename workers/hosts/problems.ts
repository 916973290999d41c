import type { RunSettings } from '../../src/runs/run.ts';
import { findTask, gradingFor } from '../../src/settings.ts';
import { solve } from '../../src/solve.ts';
import { testWriter } from '../../src/tasks/code/suggest-tests.ts';
import type { Grade, ProblemItem } from '../../src/tasks/task.ts';
import type { Trial } from '../../src/tasks/tryout.ts';
import type { Accesses } from '../api/models.ts';
import type { ProblemApi } from '../api/problems.ts';
import type { Desk } from '../desk.ts';
import type { Listener } from '../search-api.ts';

export class ProblemHost implements ProblemApi {
  constructor(private readonly desk: Desk) {}

  grade({ task, taskOptions }: RunSettings, problem: ProblemItem, answer: string): Promise<Grade> {
    const [grader, grading] = [findTask(task), gradingFor({ task, problem, taskOptions })];
    return (
      grader.gradeAnswer?.(problem.text, answer, grading) ?? grader.checkAnswer(problem.text, answer, grading)
    );
  }

  tryOut({ task, problem, taskOptions }: RunSettings, answer: string, typed: string): Promise<Trial> {
    const { label, tryout } = findTask(task);
    if (!tryout) throw new Error(`An answer to the task ${label} cannot be run.`);
    // The options may come from an imported run, and they set the sandbox's limits.
    const { options = {} } = gradingFor({ task, problem, taskOptions });
    return tryout.run(problem, answer, typed, { options });
  }

  async suggestTests(
    settings: RunSettings,
    access: Accesses,
    onUpdate: Listener,
  ): Promise<string[] | undefined> {
    const signal = this.desk.begin(onUpdate);
    const { model } = await this.desk.shelf.take({ model: settings.model }, access);
    await model.load?.();
    await onUpdate({ type: 'suggesting' });
    const { problem, seed } = settings;
    const run = await solve({ task: testWriter, method: 'direct', problem, model, seed, signal });
    if (run.status === 'failed') throw new Error(run.error);
    return run.status === 'cancelled' ? undefined : (run.answer?.split('\n') ?? []);
  }
}
