import { InputError, messageOf } from '../errors.ts';
import type { Run } from '../runs/run.ts';
import { breakIfDue } from '../search/breather.ts';
import { findTask, gradingFor, problemText, resolveSettings } from '../settings.ts';
import { solve, type SolveRequest } from '../solve.ts';
import type { Problem, ProblemItem } from '../tasks/task.ts';
import { type Design, type Place, Plan } from './plan.ts';
import { type Cell, type Difference, difference, summariseCell } from './summary.ts';
import { gradeRun, type Trial } from './trial.ts';

export interface CompareRequest extends Design {
  /** How many runs go side by side. It changes the speed, never the result. The default is 1. */
  concurrency?: number;
  signal?: AbortSignal;
  /** Called after each run. */
  onProgress?: (progress: { done: number; total: number; place: Place; trial: Trial }) => void;
  /** Keeps finished trials by their settings, so that a comparison asked for again goes on where it was. */
  store?: { get(key: string): Trial | undefined; set(key: string, trial: Trial): unknown };
}

export interface Comparison {
  /** Unless it finished, the figures cover only the problems that every arm had got through. */
  status: 'finished' | 'cancelled' | 'failed';
  error?: string;
  task: string;
  problems: number;
  /** The problems that the figures cover, in the order of each cell's `trials`. */
  problemList: Omit<ProblemItem, 'reference'>[];
  /** Arm by arm, and within an arm budget by budget. */
  cells: Cell[];
  /** At each budget, each arm against each earlier one. */
  differences: Difference[];
}

function withoutReference(problem: Problem): Omit<ProblemItem, 'reference'> {
  const id = typeof problem === 'string' ? undefined : problem.id;
  return { ...(id !== undefined && { id }), text: problemText(problem) };
}

/** The settings decide the search, and the reference its grade. */
function storeKey(asked: SolveRequest): string {
  const { settings } = resolveSettings(asked, asked.model.description, asked.evaluator?.description);
  return JSON.stringify({ ...settings, reference: gradingFor(asked).reference });
}

function summarise(
  design: Design,
  plan: Plan,
  trials: readonly (Trial | undefined)[],
): Omit<Comparison, 'status'> {
  const grid = plan.names.map(() => plan.budgets.map((): Trial[][] => []));
  let [index, problems, repeats] = [0, Infinity, Infinity];
  for (const { problem, arm, budget, repeat } of plan.places()) {
    const [trial, byProblem = []] = [trials[index++], grid[arm]?.[budget]];
    if (!trial) {
      // Within the first problem, the repeats that every arm got through are all there is to show.
      if (problem === 0 && repeat > 0) [problems, repeats] = [1, repeat];
      else problems = problem;
      break;
    }
    (byProblem[problem] ??= []).push(trial);
  }
  const rows = plan.names.map((name, arm) => {
    const { model, evaluator } = plan.request({ problem: 0, arm, budget: 0, repeat: 0 });
    const models = { model: model.description, ...(evaluator && { evaluator: evaluator.description }) };
    return plan.budgets.map((budget, at) =>
      summariseCell(
        { arm: name, ...models, budget },
        (grid[arm]?.[at] ?? []).slice(0, problems).map((all) => all.slice(0, repeats)),
      ),
    );
  });
  const differences = rows.flatMap((row, arm) =>
    rows.slice(0, arm).flatMap((earlier) => row.map((cell, at) => difference(cell, earlier[at] as Cell))),
  );
  const cells = rows.flat();
  const problemList = design.problems.slice(0, cells[0]?.trials.length ?? 0).map(withoutReference);
  return { task: findTask(design.task).id, problems: problemList.length, problemList, cells, differences };
}

/** Runs every arm on the same problems, at each budget. Bad input throws an `InputError` before any run. */
export async function compare(request: CompareRequest): Promise<Comparison> {
  const { concurrency = 1, signal, onProgress, store } = request;
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > 1000) {
    throw new InputError('concurrency must be a whole number from 1 to 1000.');
  }
  const plan = new Plan(request);
  const failure = new AbortController();
  const stop = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
  const places = plan.places();
  const trials: (Trial | undefined)[] = [];
  let [started, done] = [0, 0];

  async function runTrial(place: Place): Promise<Trial | undefined> {
    const asked = plan.request(place);
    const key = store && storeKey(asked);
    const saved = key === undefined ? undefined : store?.get(key);
    if (saved) return saved;
    // A signal of its own, because Node warns when more than ten runs listen to one.
    const run: Run = await solve({ ...asked, signal: AbortSignal.any([stop]) });
    // Counting a broken model's runs as unsolved would pass a fault off as a result.
    if (run.status === 'failed') throw new Error(run.error);
    if (run.status === 'cancelled') return undefined;
    const trial = await gradeRun(asked, run).catch((error: unknown) => {
      throw new Error(`Problem ${place.problem + 1}: ${messageOf(error)}`);
    });
    if (key !== undefined) store?.set(key, trial);
    return trial;
  }

  async function work(): Promise<void> {
    for (let next = places.next(); !next.done && !stop.aborted; next = places.next()) {
      const index = started++;
      const trial = await runTrial(next.value);
      if (!trial) return;
      trials[index] = trial;
      done++;
      onProgress?.({ done, total: plan.size, place: next.value, trial });
      await breakIfDue();
    }
  }

  await Promise.all(
    Array.from({ length: concurrency }, () => work().catch((error: unknown) => failure.abort(error))),
  );
  const summary = summarise(request, plan, trials);
  if (failure.signal.aborted)
    return { status: 'failed', error: messageOf(failure.signal.reason), ...summary };
  return { status: done === plan.size ? 'finished' : 'cancelled', ...summary };
}
