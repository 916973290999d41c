// From the form to a run's settings, and back.
import { dequal } from 'dequal/lite';
import { selfConsistency } from '../../../methods/self-consistency.ts';
import type { Backend } from '../../../models/backend.ts';
import type { GpuSupport } from '../../../models/gpu.ts';
import type { Models } from '../../../models/model.ts';
import { backendOf } from '../../../models/registry.ts';
import type { RunSettings } from '../../../runs/run.ts';
import { BUDGET_UNITS, DEFAULT_BUDGET } from '../../../search/budget.ts';
import type { Budget } from '../../../search/events.ts';
import { type Options, resolveOptions } from '../../../search/options.ts';
import { mergeRoles, modelsIn } from '../../../search/roles.ts';
import type { World } from '../../../search/world.ts';
import {
  checkSeed,
  findTask,
  resolveMethodOptions,
  resolveSettings,
  wordingOf,
  type SearchRequest,
} from '../../../settings.ts';
import { TASKS } from '../../../tasks/registry.ts';
import type { Task, TaskWording } from '../../../tasks/task.ts';
import { typedNumber } from '../../../typed-number.ts';
import { draftOf, problemOf, withDraft } from './draft.ts';
import { type Form, methodOf, methodsIn, type TypedBudget, withTask, withUsableModels } from './form.ts';
import { ifReadable } from './if-readable.ts';
import { backendFor, SAME_MODEL } from './model-form.ts';
import { choicesIn, describeSlot, evaluatorSlot, writerSlots } from './slots.ts';
import { editsFrom, typedFrom } from './typed-prompts.ts';
import { optionsFrom, typedOptionsFor } from './typed.ts';

const CHAT_MODEL_SECONDS = 120;

/** The method's options before the user's changes. */
export const presetOptions = (form: Form): Options =>
  resolveMethodOptions(methodOf(form), { preset: form.preset || undefined });

export const taskOptionsFrom = (form: Form): Options =>
  optionsFrom(findTask(form.task).options, draftOf(form).options);

/** For display: every task option's value, or the defaults while one of them has a fault. */
export function shownOptions(form: Form): Options {
  const { id, options } = findTask(form.task);
  const typed = ifReadable(() => resolveOptions(options, taskOptionsFrom(form), id));
  return typed ?? resolveOptions(options, {}, id);
}

export const shownWording = (form: Form): TaskWording =>
  wordingOf(findTask(form.task), shownOptions(form), problemOf(form));

export const taskBudget = ({ task }: Pick<Form, 'task'>): Budget => findTask(task).budget ?? DEFAULT_BUDGET;

/**
 * On Solve, a chat model is given time, since what a step takes depends on the model and the machine.
 * A vote keeps the task's steps too: they tell it when its leader can no longer be caught.
 */
function budgetFor(task: string, method: string, backends: Backend[]): Budget {
  if (backends.every(({ quick }) => quick)) return taskBudget({ task });
  return { ...(method === selfConsistency.id && taskBudget({ task })), seconds: CHAT_MODEL_SECONDS };
}

export function solveBudget(form: Form): Budget {
  const { task, method } = form;
  const backends = choicesIn(form).flatMap((choice) => backendFor(choice) ?? []);
  return budgetFor(task, methodOf(form).standsFor ?? method, backends);
}

/** A borrowed budget was meant for one task and one kind of model, and lapses with either. */
export function withoutLapsedBudget(form: Form, before: Form): Form {
  const usual = (one: Form): unknown => [one.task, solveBudget(one).seconds];
  const hasLapsed =
    form.budget?.borrowed && form.budget === before.budget && !dequal(usual(form), usual(before));
  return hasLapsed ? { ...form, budget: undefined } : form;
}

function hasUsualBudget(settings: RunSettings): boolean {
  const { task, method, chosenMethod = method, budget } = settings;
  return dequal(budget, budgetFor(task, chosenMethod, modelsIn(settings).map(backendOf)));
}

/** The form has room for one unit. */
export function typedBudget(budget: Budget): TypedBudget {
  const unit = BUDGET_UNITS.findLast((known) => budget[known] !== undefined) ?? 'steps';
  return { amount: String(budget[unit] ?? ''), unit };
}

/** The problem in the one form that runs store. Nothing if the task cannot read it. */
export function canonicalProblem(task: Task, problem: string, options: Options = {}): string | undefined {
  return ifReadable(() => task.createWorld(problem, resolveOptions(task.options, options, task.id)).problem);
}

const worlds = new WeakMap<Form, World | undefined>();

/** Nothing if the chosen task cannot read the problem. It is made once for a form, since reading compiles any tests. */
export function worldOf(form: Form): World | undefined {
  const create = (): World => findTask(form.task).createWorld(problemOf(form), shownOptions(form));
  if (!worlds.has(form)) worlds.set(form, ifReadable(create));
  return worlds.get(form);
}

/** Where the chosen task cannot read the problem, one that can. Only tasks that make problems are that strict. */
export function taskMeant(form: Form): Task | undefined {
  const [chosen, problem] = [findTask(form.task), problemOf(form)];
  if (!chosen.generate || worldOf(form)) return undefined;
  return Object.values(TASKS).find(
    (task) => task !== chosen && task.generate && canonicalProblem(task, problem) !== undefined,
  );
}

export function modelsFrom(form: Form, gpu: GpuSupport): Models {
  return mergeRoles({
    models: writerSlots(form).map((slot) => describeSlot(slot, gpu)),
    evaluator: form.evaluator.choice === SAME_MODEL ? undefined : describeSlot(evaluatorSlot(form), gpu),
  });
}

export function taskAndSeed(form: Form): Pick<RunSettings, 'task' | 'taskOptions' | 'seed'> {
  return {
    task: form.task,
    taskOptions: taskOptionsFrom(form),
    seed: checkSeed(typedNumber(form.seed, 'The seed')),
  };
}

/** Throws an `InputError` that names the first thing to mend. `usual` applies where no budget is typed. */
export function settingsFrom(
  form: Form,
  gpu: GpuSupport,
  usual?: Budget,
  rivals?: SearchRequest['rivals'],
): RunSettings {
  const { budget } = form;
  const changed = optionsFrom(methodOf(form).options, form.options, presetOptions(form));
  const request = {
    ...taskAndSeed(form),
    problem: problemOf(form),
    prompts: editsFrom(findTask(form.task), draftOf(form).prompts),
    method: form.method,
    options: { preset: form.preset || undefined, ...changed },
    budget: budget ? { [budget.unit]: typedNumber(budget.amount, 'The budget') } : usual,
    rivals,
  };
  return resolveSettings(request, modelsFrom(form, gpu)).settings;
}

/** On Solve, a search goes on for rivals wherever the task's answers can be run. */
export function solveSettings(form: Form, gpu: GpuSupport): RunSettings {
  const isTyped = form.rivals.trim() !== '' && findTask(form.task).tryout?.prober !== undefined;
  const rivals = isTyped ? typedNumber(form.rivals, 'The number of attempts after a pass') : true;
  return settingsFrom(form, gpu, solveBudget(form), rivals);
}

/** Nothing while the form has a fault. */
export function validSettings(form: Form, gpu: GpuSupport, usual?: Budget): RunSettings | undefined {
  return ifReadable(() => settingsFrom(form, gpu, usual));
}

function withMethodOf(form: Form, { method: asked, chosenMethod = asked, options }: RunSettings): Form {
  const methods = methodsIn(form);
  // The form's model may not be the run's, and `auto` may then stand for another method.
  const method = methods[asked]?.standsFor === chosenMethod ? asked : chosenMethod;
  const known = methods[method];
  if (!known) return form;
  const preset = String(options.preset ?? '');
  const chosen = { ...form, method, preset: preset in known.presets ? preset : '' };
  return { ...chosen, options: typedOptionsFor(known.options, options, presetOptions(chosen)) };
}

/** The form that asks for a run again. The models stay, since they depend on the device and on keys. */
export function formFor(form: Form, settings: RunSettings, gpu?: GpuSupport): Form {
  const task = TASKS[settings.task];
  if (!task) return form;
  const options = typedOptionsFor(task.options, settings.taskOptions);
  // A run does not name its custom task, but one with the chosen task's criteria and check is of that task.
  const isOfChosenTask = task.id === form.task && dequal(options, draftOf(form).options);
  const drafted = withDraft(isOfChosenTask ? form : withTask(form, task.id), {
    problem: settings.problem,
    options,
    prompts: typedFrom(settings.promptEdits),
  });
  return {
    ...withMethodOf(withUsableModels(drafted, gpu), settings),
    budget: hasUsualBudget(settings) ? undefined : { ...typedBudget(settings.budget), borrowed: true },
    seed: String(settings.seed),
    rivals: settings.rivals === task.tryout?.prober?.usualRivals ? '' : String(settings.rivals ?? ''),
  };
}
