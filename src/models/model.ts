import type * as z from 'zod/mini';
import { type Allowance, FREE } from '../search/budget.ts';
import type { Cost, LoggedCall, Message, Result, ModelWork } from '../search/events.ts';
import { type ByRole, mapRoles, modelsIn } from '../search/roles.ts';
import type { TreeReader } from '../search/tree.ts';
import type { Wording } from '../tasks/prompts.ts';
import type { Paths } from './fast/paths.ts';
import type { EngineReport } from './fast/report.ts';
import type { modelDescription } from './registry.ts';

/** Names a model in JSON. It is stored with each run, so it never holds a key. */
export type ModelDescription = z.infer<typeof modelDescription>;
export type Models = ByRole<ModelDescription>;

export interface LoadProgress {
  phase: 'starting' | 'downloading' | 'reading' | 'compiling';
  /** Of this phase, from 0 to 1. */
  fraction: number;
}

export type Call = Omit<LoggedCall, 'prefix'> & { prefix: Message[] };

export interface Reply {
  result: Result;
  cost: Cost;
  calls: Call[];
  /** The prompt tokens that no cache supplied. */
  computedPromptTokens: number;
  /** Where the model could not do as asked, and what stood in. */
  notes: string[];
}

export interface CallContext {
  seed: number;
  /** Never to be exceeded. At least the work's `least` cost. */
  limit: Allowance;
  signal: AbortSignal;
}

/** Does a method's work on one problem. */
export interface Responder {
  /** Work starts only if `least` fits the budget. Where `most` does not, it is cut short. */
  cost(work: ModelWork): { least: Cost; most: Cost };
  run(work: ModelWork, context: CallContext): Promise<Reply>;
}

export interface Model {
  readonly description: ModelDescription;
  /** How many requests may be in flight. It changes the speed of a search, never its events. */
  readonly concurrency: number;
  /** Makes its responder, under the name that the first release gave this. Throws an `InputError` if it cannot do the task. */
  thinker<State>(tree: TreeReader<State>, wording: Wording): Responder;
  /** Gets the model ready. The time that takes is not charged to a run. */
  load?(signal?: AbortSignal): Promise<void>;
  /** Frees the GPU. A model that has this stays loaded between runs. */
  unload?(): Promise<void>;
  /** Which path runs and why, with its speed and memory. Nothing unless the model is loaded. */
  report?(): Promise<EngineReport | undefined>;
  /** Loads the model, and gives the ways of calling it, so that they can be timed. */
  paths?(signal?: AbortSignal): Promise<Paths>;
}

export const describeModels = (cast: ByRole<Model>): Models =>
  mapRoles(cast, ({ description }) => description);

export const loadModels = (cast: ByRole<Model>, signal?: AbortSignal): Promise<unknown> =>
  Promise.all(modelsIn(cast).map(async (model) => model.load?.(signal)));

/** The reply of a responder that calls no model, and so pays in steps alone. */
export function replyWithoutCalls(result: Result, steps: number): Reply {
  return { result, cost: { ...FREE, steps }, calls: [], computedPromptTokens: 0, notes: [] };
}

export function costInSteps(least: number, most = least): { least: Cost; most: Cost } {
  return { least: { ...FREE, steps: least }, most: { ...FREE, steps: most } };
}
