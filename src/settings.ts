import { AUTO, autoMethod } from './auto.ts';
import { InputError, quote } from './errors.ts';
import { LIMITS } from './limits.ts';
import { METHODS } from './methods/registry.ts';
import type { Backend } from './models/backend.ts';
import type { Models } from './models/model.ts';
import { backendOf, isSynthetic } from './models/registry.ts';
import { proberOf } from './questions/replies.ts';
import type { RunSettings } from './runs/run.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import { resolveBudget } from './search/budget.ts';
import type { Budget } from './search/events.ts';
import type { Method } from './search/method.ts';
import { lookUp, type Options, resolveOptions } from './search/options.ts';
import { MAX_SEED } from './search/random.ts';
import { mergeRoles, writersIn } from './search/roles.ts';
import type { World } from './search/world.ts';
import { fingerprintOf, type PromptEdits, resolveTemplates, type Wording } from './tasks/prompts.ts';
import { TASKS } from './tasks/registry.ts';
import type { Grading, Problem, Task, TaskWording } from './tasks/task.ts';

export const DEFAULT_METHOD = AUTO;

/** What a caller asks for, apart from the models. */
export interface SearchRequest {
  task: string | Task;
  problem: Problem;
  method?: string | Method;
  budget?: Budget;
  seed?: number;
  /**
   * For functions and patterns: after an answer passes, makes this many more attempts, and compares all that
   * pass on further inputs. `true` takes the task's usual number.
   */
  rivals?: number | boolean;
  /** The method's options. `preset` picks a published form, which the others then adjust. */
  options?: Partial<Options>;
  taskOptions?: Partial<Options>;
  /** Changes to the task's prompts. */
  prompts?: PromptEdits;
  /** Runs code and patterns, in place of the default for the browser or for Node. */
  sandbox?: Sandbox;
}

export function findTask(task: string | Task): Task {
  return typeof task === 'object' ? task : lookUp(TASKS, task, 'task');
}

/** A task's instructions, prompts and claim for a passed check, under these options and for this problem. */
export const wordingOf = (task: Task, options: Options, problem?: string): TaskWording =>
  task.wording?.(options, problem) ?? task;

/** Every method on offer for a task, `auto` first. */
export const methodsFor = (
  task?: string | Task,
  backend?: Pick<Backend, 'auto'>,
): Record<string, Method> => ({
  [AUTO]: autoMethod(task === undefined ? task : findTask(task), backend),
  ...METHODS,
});

/** The task and the back end matter to `auto` alone. */
export function findMethod(
  method: string | Method = DEFAULT_METHOD,
  task?: string | Task,
  backend?: Pick<Backend, 'auto'>,
): Method {
  if (typeof method === 'object') return method;
  return lookUp(Object.hasOwn(METHODS, method) ? METHODS : methodsFor(task, backend), method, 'method');
}

export function problemText(problem: Problem): string {
  const text =
    typeof problem === 'string' ? problem : (problem as Partial<{ text: unknown }> | undefined)?.text;
  if (typeof text !== 'string') throw new InputError('The problem must be text.');
  if (text.length > LIMITS.problemCharacters) throw new InputError('A problem may be at most 100 kB.');
  return text;
}

/** The one place where a problem's reference is read. */
export function referenceOf(problem: Problem): string | undefined {
  const reference = typeof problem === 'string' ? undefined : problem.reference;
  if (reference === undefined || typeof reference === 'string') return reference;
  throw new InputError("A problem's reference must be text.");
}

export function gradingFor({
  task,
  problem,
  taskOptions = {},
  sandbox,
}: Pick<SearchRequest, 'task' | 'problem' | 'taskOptions' | 'sandbox'>): Grading {
  const { id, options } = findTask(task);
  return { reference: referenceOf(problem), options: resolveOptions(options, taskOptions, id), sandbox };
}

export function checkSeed(seed = 1): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED) return seed;
  throw new InputError(`The seed must be a whole number from 0 to ${MAX_SEED}, not ${quote(String(seed))}.`);
}

export function resolveRivals(task: Task, rivals: unknown = false): number | undefined {
  if (rivals === false) return undefined;
  if (rivals === true) return task.tryout?.prober?.usualRivals;
  if (typeof rivals !== 'number' || !Number.isInteger(rivals) || rivals < 0 || rivals > LIMITS.attempts)
    throw new InputError('The attempts after a pass (rivals) must be a whole number from 0 to 1,000.');
  proberOf(task);
  return rivals;
}

export function readAttempts(attempts: unknown = []): string[] {
  if (!Array.isArray(attempts) || !attempts.every((text) => typeof text === 'string'))
    throw new InputError('The attempts must be a list of answers, each as text.');
  if (attempts.length > LIMITS.attempts) throw new InputError('A run may start from at most 1,000 attempts.');
  if (attempts.some((text) => text.length > LIMITS.problemCharacters))
    throw new InputError('An attempt may be at most 100 kB.');
  return [...new Set(attempts)];
}

export function resolveMethodOptions(method: Method, { preset, ...given }: Partial<Options> = {}): Options {
  if (preset === undefined) return resolveOptions(method.options, given, method.id);
  const base = lookUp(method.presets, String(preset), `${method.id} preset`).options;
  const chosen = Object.entries(given).filter(([, value]) => value !== undefined);
  return { preset, ...resolveOptions(method.options, { ...base, ...Object.fromEntries(chosen) }, method.id) };
}

/** A checked request: its settings, and what they name. */
export interface Resolved {
  settings: RunSettings;
  task: Task;
  world: World;
  method: Method;
  wording: Wording;
  sandbox?: Sandbox;
}

/** Checks a request and fills in its defaults. Equal requests give settings with equal JSON. */
export function resolveSettings(request: SearchRequest, models: Models): Resolved {
  const task = findTask(request.task);
  const method = findMethod(request.method, task, backendOf(models.model));
  const taskOptions = resolveOptions(task.options, request.taskOptions ?? {}, task.id);
  const world = task.createWorld(problemText(request.problem), taskOptions, request.sandbox);
  const budget = resolveBudget(request.budget, task.budget);
  const synthetic = writersIn(models).find(isSynthetic);
  if (synthetic && (budget.steps ?? budget.seconds) === undefined) {
    throw new InputError(
      `The ${synthetic.kind} model spends no tokens, so give it a budget in steps or seconds.`,
    );
  }
  const { prompts: edits = {} } = request;
  const { instructions, prompts } = wordingOf(task, taskOptions, world.problem);
  const wording = { instructions, templates: resolveTemplates(prompts, edits) };
  const rivals = resolveRivals(task, request.rivals);
  const options = resolveMethodOptions(method, request.options);
  const settings = {
    task: task.id,
    problem: world.problem,
    taskOptions,
    prompts: fingerprintOf(wording, options),
    ...(Object.keys(edits).length > 0 && { promptEdits: structuredClone(edits) }),
    method: method.id,
    ...(method.standsFor !== undefined && { chosenMethod: method.standsFor }),
    methodVersion: method.version,
    options,
    ...mergeRoles(models),
    budget,
    seed: checkSeed(request.seed),
    ...(rivals !== undefined && { rivals }),
  };
  return { settings, task, world, method, wording, sandbox: request.sandbox };
}

/** The request that resolves to these settings. */
export function requestFor(settings: RunSettings): SearchRequest {
  const {
    task,
    problem,
    taskOptions,
    promptEdits,
    method,
    chosenMethod = '',
    budget,
    seed,
    rivals,
  } = settings;
  // An option that is newer than the run takes the method's own default, though `auto` may now choose another.
  const options = {
    ...resolveOptions(METHODS[chosenMethod]?.options ?? {}, {}, method),
    ...settings.options,
  };
  return { task, problem, taskOptions, prompts: promptEdits, method, options, budget, seed, rivals };
}
