import { InputError } from './errors.ts';
import { findTask, gradingFor, problemText, type SearchRequest } from './settings.ts';
import type { Grade, Grading, Problem, Task } from './tasks/task.ts';

/** Grades a model's whole reply to a problem, by its reference answer or hidden tests where it has them. */
export async function checkAnswer(
  task: string | Task,
  problem: Problem,
  reply: string,
  settings: Pick<SearchRequest, 'taskOptions' | 'sandbox'> = {},
): Promise<Grade> {
  if (typeof reply !== 'string') throw new InputError('The reply must be text.');
  return findTask(task).checkAnswer(problemText(problem), reply, gradingFor({ ...settings, task, problem }));
}

/** Grades an answer that a search has already read from its reply. */
export const gradeAnswer = (task: Task, problem: string, answer: string, grading: Grading): Promise<Grade> =>
  task.gradeAnswer?.(problem, answer, grading) ?? task.checkAnswer(problem, answer, grading);

/** Says whether a line is a right step from `state`, exactly as written. */
export function checkStep(
  task: string | Task,
  state: Problem,
  line: string,
): { valid: boolean; reason?: string } {
  const found = findTask(task);
  if (!found.checkStep) throw new InputError(`The task ${found.id} has no steps to check.`);
  return found.checkStep(problemText(state), line);
}
