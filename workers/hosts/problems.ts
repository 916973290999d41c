import { gradeAnswer } from '../../src/check.ts';
import { findTask, gradingFor } from '../../src/settings.ts';
import { solve } from '../../src/solve.ts';
import type { ProblemApi } from '../api/problems.ts';
import type { CurrentJob } from '../current-job.ts';

export const problemHost = (currentJob: CurrentJob): ProblemApi => ({
  grade({ task, taskOptions }, problem, answer) {
    const withFiles = currentJob.files.taskFor(task, [problem.text]);
    return gradeAnswer(withFiles, problem.text, answer, gradingFor({ task, problem, taskOptions }));
  },

  tryOut({ task, problem, taskOptions }, answer, typed) {
    const { label, tryout } = findTask(task);
    if (!tryout) throw new Error(`An answer to the task ${label} cannot be run.`);
    // The options may come from an imported run, and they set the sandbox's limits.
    const { options = {} } = gradingFor({ task, problem, taskOptions });
    return tryout.run(problem, answer, typed, { options });
  },

  mark({ task, problem, taskOptions }, answer, text) {
    const { label, tryout } = findTask(task);
    if (!tryout?.mark) throw new Error(`An answer to the task ${label} has no matches to mark.`);
    const { options = {} } = gradingFor({ task, problem, taskOptions });
    return tryout.mark(problem, answer, text, { options });
  },

  async suggestTests(settings, access, onUpdate) {
    const { label, testWriter } = findTask(settings.task);
    if (!testWriter) throw new Error(`The task ${label} has no tests to write.`);
    const signal = currentJob.begin(onUpdate);
    const { model } = await currentJob.modelCache.open({ model: settings.model }, access);
    await model.load?.();
    await onUpdate({ type: 'suggesting' });
    const { problem, seed } = settings;
    const run = await solve({ task: testWriter.task, method: 'direct', problem, model, seed, signal });
    if (run.status === 'failed') throw new Error(run.error);
    return run.status === 'cancelled' ? undefined : (run.answer?.split('\n') ?? []);
  },
});
