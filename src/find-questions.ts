import { answersIn, probe } from './questions/probe.ts';
import { worldAfter } from './questions/replies.ts';
import type { Run } from './runs/run.ts';
import type { Check, Question } from './search/events.ts';
import { Log } from './search/log.ts';
import { resolveOptions } from './search/options.ts';
import { findTask, type SearchRequest } from './settings.ts';

/**
 * The inputs on which the answers that pass a run's tests differ, the best question first. It runs the answers,
 * those that the run never checked too, and needs no model. A task whose answers cannot be run has none.
 */
export async function findQuestions(
  { settings, events }: Run,
  given: Partial<Pick<SearchRequest, 'task' | 'sandbox'>> = {},
): Promise<Question[]> {
  const task = findTask(given.task ?? settings.task);
  const prober = task.tryout?.prober;
  if (!prober) return [];
  const { problem, taskOptions, budget } = settings;
  const context = { options: resolveOptions(task.options, taskOptions, task.id), sandbox: given.sandbox };
  const log = new Log(budget, events);
  const world = worldAfter(task, problem, log.questions, context);
  const checks = new Map<string, Check | undefined>();
  const answers = [];
  for (const { id, answer = '', check } of answersIn(log)) {
    if (!checks.has(answer)) {
      const read = world.readAnswer(answer, world.root);
      checks.set(answer, check ?? ('state' in read ? await world.check(read.state) : undefined));
    }
    answers.push({ id, answer, check: checks.get(answer) });
  }
  const { questions } = await probe({ prober, problem, context, world }, answers, log);
  return questions.filter(({ outputs }) => outputs.length > 1);
}
