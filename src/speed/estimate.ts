import type { RunSettings } from '../runs/run.ts';
import { findTask } from '../settings.ts';
import type { DeviceSpeed } from '../models/fast/report.ts';

/** What a step costs, roughly, as the speed benchmark finds it on Game of 24. */
const A_STEP = {
  chosen: { passes: 2, computedTokens: 25, generatedTokens: 6, tokens: 280 },
  written: { passes: 24, computedTokens: 30, generatedTokens: 24, tokens: 120 },
};

/** About how many requests share a pass. */
function usualBatch({ method, options, budget }: RunSettings): number {
  const countsTokens = (budget.generatedTokens ?? budget.tokens) !== undefined;
  if (countsTokens && method !== 'tot-bfs') return 1;
  if (method === 'self-consistency' || method === 'repeated-sampling') return 12;
  return method === 'tot-bfs' ? 4 : Number(options.inFlight ?? 1);
}

function mostChains({ method, options }: RunSettings): number {
  if (method === 'direct' || method === 'cot') return 1;
  return (
    Number(method === 'self-consistency' ? options.samples : (options.trials ?? options.attempts)) || Infinity
  );
}

/** A rough time for a search on the fast path, if it spends its whole budget. */
export function estimateSeconds(settings: RunSettings, speed: DeviceSpeed): number {
  const { budget, options, task, problem, taskOptions } = settings;
  const world = findTask(task).createWorld(problem, taskOptions);
  const step = options.constrained === true && world.legal ? A_STEP.chosen : A_STEP.written;
  const steps = Math.min(
    budget.steps ?? Infinity,
    (budget.generatedTokens ?? Infinity) / step.generatedTokens,
    (budget.tokens ?? Infinity) / step.tokens,
    mostChains(settings) * world.stepsLeft(world.root),
  );
  const secondsAStep =
    step.passes / usualBatch(settings) / speed.decodeTokensPerSecond +
    step.computedTokens / speed.prefillTokensPerSecond;
  return Math.min(budget.seconds ?? Infinity, steps * secondsAStep);
}
