import { describeSimulated } from '../../models/simulated/model.ts';
import { resolveSettings } from '../../settings.ts';
import { RunView } from '../state/run-view.ts';
import { WorkerClient } from '../state/worker-client.ts';

const PROBLEM = 'Start with 47. Add 38. Multiply by 6. Subtract 95. Multiply by 4.';
/** Small enough to slip on most chains, so that there is something to search for. */
const MODEL = describeSimulated({ parameters: 1e9 });
const BUDGET = { steps: 48 };

/** A worker of its own, so that a lesson neither waits for the user's search nor disturbs it. */
const worker = new WorkerClient();
let latest: Promise<unknown> = Promise.resolve();

async function search(method: string, seed: number): Promise<RunView> {
  const { settings } = resolveSettings(
    { task: 'arithmetic', problem: PROBLEM, method, seed, budget: BUDGET },
    MODEL,
  );
  const view = RunView.empty(settings);
  await worker.follow(
    (update) => update.type === 'run' && view.advance(update),
    (api, listener) => api.runs.run({ settings }, {}, listener),
  );
  return view;
}

/** Runs the method on the simulated model. The worker does one job at a time, so calls take turns. */
export function liveExample(method: string, seed: number): Promise<RunView> {
  const view = latest.then(() => search(method, seed));
  latest = view.catch(() => undefined);
  return view;
}
