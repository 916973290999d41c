import type { Comparison } from '../../src/compare/compare.ts';
import type { ComparedBudget } from '../../src/compare/plan.ts';
import type { RunSettings } from '../../src/runs/run.ts';
import type { PromptEdits } from '../../src/tasks/prompts.ts';
import type { Problem } from '../../src/tasks/task.ts';
import type { Listener } from '../search-api.ts';
import type { Accesses, Models } from './models.ts';

export interface CompareJob extends Models, Pick<RunSettings, 'task' | 'taskOptions' | 'seed'> {
  problems: Problem[];
  repeats: number;
  arms: { name: string; method: string; prompts?: PromptEdits }[];
  budgets: ComparedBudget[];
}

export interface CompareUpdate {
  type: 'comparing';
  done: number;
  total: number;
}

export interface CompareApi {
  /** The command `stop` cancels it. */
  compare(job: CompareJob, access: Accesses, onUpdate: Listener): Promise<Comparison>;
}
