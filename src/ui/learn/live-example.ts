import pLimit from 'p-limit';
import type { Models } from '../../models/model.ts';
import { resolveSettings } from '../../settings.ts';
import { runInto } from '../state/run-into.ts';
import { RunView } from '../state/run-view.ts';
import { WorkerClient } from '../state/worker-client.ts';
import { METHOD_LESSONS } from './lessons.ts';

const PROBLEM = 'Start with 47. Multiply by 9. Add 77. Multiply by 5. Subtract 41.';
/** Small enough to slip on most chains, so that there is something to search for. */
const MODELS: Models = { model: { kind: 'simulated', parameters: 1e9, wrongApproach: 0 } };
/** With this one, every method’s first attempt fails. */
export const FIRST_SEED = 28;
const BUDGET = { steps: 48 };

/** A worker of its own, so that a lesson neither waits for the user's search nor disturbs it. */
const worker = new WorkerClient();
const inTurn = pLimit(1);

async function search(method: string, seed: number): Promise<RunView> {
  const { taskOptions } = METHOD_LESSONS[method] ?? {};
  const request = { task: 'arithmetic', problem: PROBLEM, taskOptions, method, seed, budget: BUDGET };
  const { settings } = resolveSettings(request, MODELS);
  const view = RunView.empty(settings);
  await runInto(view, worker);
  return view;
}

/** Runs the method on the simulated model. The worker does one job at a time, so calls take turns. */
export const liveExample = (method: string, seed: number): Promise<RunView> => inTurn(search, method, seed);
