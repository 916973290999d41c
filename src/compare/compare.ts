import { describeModels } from '../models/model.ts';
import { findTask, problemText } from '../settings.ts';
import type { Problem, ProblemItem } from '../tasks/task.ts';
import { type Design, Plan } from './plan.ts';
import { type Cell, type Difference, difference, summariseCells } from './summary.ts';
import type { Trial } from './trial.ts';
import { type Finished, runTrials, type TrialOptions, type TrialsEnding } from './trials.ts';

export interface CompareRequest extends Design, TrialOptions {
  /** Called after each run. */
  onProgress?: (progress: Finished & { done: number; total: number }) => void;
}

/** Unless it finished, the figures cover only the problems that every arm had got through. */
export interface Comparison extends TrialsEnding {
  task: string;
  problems: number;
  /** The problems that the figures cover, in the order of each cell's `trials`. */
  problemList: Omit<ProblemItem, 'reference'>[];
  /** Arm by arm, and within an arm budget by budget. */
  cells: Cell[];
  /** At each budget, each arm against each earlier one. */
  differences: Difference[];
}

export function withoutReference(problem: Problem): Omit<ProblemItem, 'reference'> {
  const id = typeof problem === 'string' ? undefined : problem.id;
  return { ...(id !== undefined && { id }), text: problemText(problem) };
}

/** Runs every arm on the same problems, at each budget. Bad input throws an `InputError` before any run. */
export async function compare(request: CompareRequest): Promise<Comparison> {
  const { concurrency, signal, store, onProgress } = request;
  const plan = new Plan(request);
  await plan.vetSolutions();
  const trials: (Trial | undefined)[] = [];
  let done = 0;
  const ending = await runTrials(plan, { concurrency, signal, store }, (finished) => {
    trials[finished.index] = finished.trial;
    done++;
    onProgress?.({ ...finished, done, total: plan.size });
  });
  const arms = plan.names.map((name, arm) => ({
    arm: name,
    ...describeModels(plan.request({ problem: 0, arm, budget: 0, repeat: 0 })),
  }));
  const rows = summariseCells(arms, plan.budgets, plan.places(), trials);
  const differences = rows.flatMap((row, arm) =>
    rows.slice(0, arm).flatMap((earlier) => row.map((cell, at) => difference(cell, earlier[at] as Cell))),
  );
  const cells = rows.flat();
  const problemList = request.problems.slice(0, cells[0]?.trials.length ?? 0).map(withoutReference);
  const task = findTask(request.task).id;
  return { ...ending, task, problems: problemList.length, problemList, cells, differences };
}
