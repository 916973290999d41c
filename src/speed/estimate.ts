// Turns a budget into forward passes, and prices them by the times that were taken at load.
import { isForkable, roundOf } from '../methods/forking.ts';
import { BatchSizes } from '../models/fast/batch-sizes.ts';
import type { DeviceSpeed } from '../models/fast/report.ts';
import { THINKING_TOKENS } from '../models/thinking.ts';
import type { RunSettings } from '../runs/run.ts';
import type { World } from '../search/world.ts';
import { findTask } from '../settings.ts';

/** What a request costs, with the values that follow it. The figures are from recorded searches with real models. */
interface Request {
  steps: number;
  /** That it takes part in. */
  passes: number;
  generatedTokens: number;
  /** What a token budget sets aside before it may start early. */
  reservedTokens: number;
  promptTokens: number;
  /** Those of its prompts that no earlier one has. */
  newPromptTokens: number;
}

const PROMPT_TOKENS = 320;
const CHOSEN_STEP: Request = {
  steps: 1,
  passes: 1.7,
  generatedTokens: 8,
  reservedTokens: 10,
  promptTokens: PROMPT_TOKENS,
  newPromptTokens: 13,
};
/** Each task's limit on a reply is about four times its usual reply. A limit that is raised lengthens few. */
const USUAL_SHARE_OF_LIMIT = 0.25;
const LONGEST_USUAL_REPLY = 128;
/** Of an earlier attempt or step, in a later prompt. */
const QUOTED_TOKENS = 100;
const MAX_BATCH = 32;
const BEAM_BATCH = 6;

const SAMPLING = ['self-consistency', 'repeated-sampling'];
const ONE_TRY = ['direct', 'cot'];

function requestOf({ method, options, model }: RunSettings, world: World): Request {
  if (options.constrained === true && world.legal) return CHOSEN_STEP;
  const thinking = 'thinking' in model && model.thinking ? THINKING_TOKENS : 0;
  const limit = Number(options.maxTokens ?? Infinity);
  const tokens =
    Math.min(USUAL_SHARE_OF_LIMIT * limit, LONGEST_USUAL_REPLY) + USUAL_SHARE_OF_LIMIT * thinking;
  const writesChains = [...SAMPLING, ...ONE_TRY].includes(method);
  return {
    steps: Math.max(1, Math.min(world.stepsLeft(world.root), writesChains ? Infinity : 2)),
    passes: tokens,
    generatedTokens: tokens,
    reservedTokens: limit + thinking,
    promptTokens: PROMPT_TOKENS,
    newPromptTokens: writesChains ? 0 : QUOTED_TOKENS,
  };
}

function mostChains({ method, options }: RunSettings): number {
  if (ONE_TRY.includes(method)) return 1;
  return (
    Number(method === 'self-consistency' ? options.samples : (options.trials ?? options.attempts)) || Infinity
  );
}

/** About how many of a search's requests share a pass. */
function usualBatch(
  { method, options, budget }: RunSettings,
  world: World,
  request: Request,
  count: number,
): number {
  if (method === 'tot-bfs') return BEAM_BATCH;
  if (!SAMPLING.includes(method) || Number(options.revisions) > 0) return Number(options.inFlight ?? 1);
  const widest = Math.min(
    Number(options.forks) > 0 && options.greedyFirst && isForkable(world)
      ? roundOf(Number(options.forks))
      : MAX_BATCH,
    count,
    (budget.generatedTokens ?? Infinity) / request.reservedTokens,
    // A prompt is set aside at a token a byte.
    (budget.tokens ?? Infinity) / (request.reservedTokens + 4 * request.promptTokens),
  );
  // The last batch thins out, until only its longest reply is left.
  return Math.max(1, Math.round((widest * count) / (widest + count || 1)));
}

/** A rough time for a search on the fast path, if it spends its whole budget. */
export function estimateSeconds(settings: RunSettings, speed: DeviceSpeed): number {
  const { budget, task, problem, taskOptions } = settings;
  const world = findTask(task).createWorld(problem, taskOptions);
  const request = requestOf(settings, world);
  const count = Math.min(
    (budget.steps ?? Infinity) / request.steps,
    (budget.generatedTokens ?? Infinity) / request.generatedTokens,
    (budget.tokens ?? Infinity) / (request.generatedTokens + request.promptTokens),
    (mostChains(settings) * Math.max(1, world.stepsLeft(world.root))) / request.steps,
  );
  if (count === Infinity) return budget.seconds ?? Infinity;
  const rows = usualBatch(settings, world, request, count);
  const writing = ((count * request.passes) / rows) * new BatchSizes(speed.passTimes).secondsFor(rows);
  const reading = (PROMPT_TOKENS + count * request.newPromptTokens) / speed.prefillTokensPerSecond;
  return Math.min(budget.seconds ?? Infinity, writing + reading);
}
